//! Finds the faults in content: errors that stop it loading, and warnings about what is likely a slip.

mod animations;
mod atlantis;
mod boards;
mod classic;
mod crawl;
mod maps;
mod masks;
mod notes;
mod placeholders;
mod places;

use std::path::Path;

use crate::atlantis::world;
use crate::content::animation::{layout, styling};
use crate::content::glyph::code_page_remark;
use crate::content::materials::read_list;
use crate::content::{Content, Kind, Mask, Shelf, legend};
use crate::edit::Origin;
use crate::explore::{Rules, heist};
use crate::files::{self, Diagnostic, Diagnostics, Severity, Text};
use crate::mapgen::catan;
use crate::mapgen::classic::{missions, presets};
use crate::media;
use crate::scenes::settings::Settings;

/// Of each kind of warning about one map, no more than this are given.
const MOST: usize = 8;

#[derive(Default)]
pub struct Report {
    pub findings: Vec<Diagnostic>,
    pub files: usize,
}

impl Report {
    pub fn count(&self, severity: Severity) -> usize {
        self.findings.iter().filter(|finding| finding.severity() == severity).count()
    }

    /// Checks a content folder, one of the folders in it, or a single file.
    /// `content` serves a file that lies in no content folder.
    pub fn check(&mut self, path: &Path, content: &Content) {
        if !path.is_dir() || missions::is_mission_file(path) {
            self.file(path, &Content::around(path).unwrap_or_else(|| content.clone()));
        } else if let Some(content) = Content::found_in(path) {
            self.folder(&content);
        } else if let Some(content) = Content::around(&path.join("any")) {
            self.shelf(path, &content);
        } else {
            let help = format!(
                "a content folder holds any of: {}",
                Shelf::ALL.map(Shelf::name).join(", ")
            );
            self.add(
                Diagnostic::error("this is not a content folder").in_file(path).with_help(help),
            );
        }
    }

    pub fn folder(&mut self, content: &Content) {
        for folder in Shelf::ALL.into_iter().filter_map(|shelf| content.shelf(shelf)) {
            self.shelf(&folder, content);
        }
        masks::compare(content, self);
        maps::find_unused_materials(content, self);
    }

    fn shelf(&mut self, folder: &Path, content: &Content) {
        for path in
            files::entries(folder).into_iter().filter(|path| !files::stem(path).starts_with('.'))
        {
            if path.is_dir() && Shelf::holding(&path) == Some(Shelf::Rules) {
                self.shelf(&path, content);
            } else if files::has_extension(&path, "txt")
                || files::has_extension(&path, "toml")
                || crawl::is_data_file(&path)
                || world::check_data(&path).is_some()
                || catan::Config::is_meant_by(&path)
            {
                self.file(&path, content);
            }
        }
    }

    fn file(&mut self, path: &Path, content: &Content) {
        self.files += 1;
        if let Err(faults) = self.read(path, content) {
            faults.iter().for_each(|fault| self.add(fault.clone()));
        }
    }

    fn read(&mut self, path: &Path, content: &Content) -> Result<(), Diagnostics> {
        if !files::is_descriptor(path) {
            path.metadata().map_err(|error| Diagnostic::io("read this file", path, &error))?;
        }
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let text = |shelf: Shelf| shelf.read(path);
        if let Some(checked) = atlantis::read(path, content) {
            return checked;
        }
        match name.as_str() {
            _ if crawl::is_data_file(path) => return crawl::read(path, content),
            _ if presets::is_preset_file(path) => {
                return presets::read(path).map(|found| classic::inspect(&found, self));
            }
            _ if missions::is_mission_file(path) => {
                return missions::read(path).map(|found| classic::inspect(&found, self));
            }
            "settings.toml" => return Settings::load(Some(path.to_owned())).map(drop),
            heist::Rules::FILE => {
                return heist::Rules::read(&text(Shelf::Rules)?, content).map(drop);
            }
            Rules::FILE => return Rules::read(&text(Shelf::Rules)?).map(drop),
            _ if media::is_picture(path) => {
                let (_, remarks) = media::import(&[path.to_owned()], None)?;
                remarks.into_iter().for_each(|remark| self.add(remark));
                return Ok(());
            }
            _ if catan::Config::is_meant_by(path) => {
                return boards::inspect(&Text::read(path, files::MIB)?, self);
            }
            _ if files::has_extension(path, "json") => return Ok(self.save(path)?),
            _ if Shelf::holding(path) == Some(Shelf::Rules) => {
                self.add(unread(path, &name, Shelf::Rules));
                return Ok(());
            }
            _ => {}
        }
        let origin = Origin::of_file(path)?;
        let main = origin.path().unwrap_or_else(|| origin.name().into());
        if !files::has_extension(path, "toml") {
            code_page_remark(&text(origin.kind.shelf())?).into_iter().for_each(|it| self.add(it));
        }
        match origin.kind {
            Kind::Mask if files::has_extension(path, "toml") => self.add(
                Diagnostic::warning("masks have no TOML file, so this is not read").in_file(path),
            ),
            Kind::Mask => drop(Mask::read(&text(Shelf::Masks)?)?),
            Kind::Materials if !Kind::MATERIAL_FILES.contains(&name.as_str()) => {
                self.add(unread(path, &name, Shelf::Materials))
            }
            Kind::Materials if files::has_extension(path, "toml") => {
                drop(legend::read_file(&text(Shelf::Materials)?)?)
            }
            Kind::Materials => drop(read_list(&text(Shelf::Materials)?)?),
            Kind::Animation => self.animation(&main, content)?,
            Kind::Map => self.map(&main, content)?,
        }
        Ok(())
    }

    fn animation(&mut self, name: &Path, content: &Content) -> Result<(), Diagnostics> {
        let animation = content.animation(name)?;
        let (text, toml) = texts(Shelf::Animations, name, content)?;
        let stated = styling::read(&toml, &layout::Header::read(&text)?)?.blanks;
        animations::inspect(&animation, &text, stated.is_some(), self);
        Ok(())
    }

    fn map(&mut self, name: &Path, content: &Content) -> Result<(), Diagnostics> {
        let map = content.map(name)?;
        let (text, toml) = texts(Shelf::Maps, name, content)?;
        maps::inspect(&map, &text, &toml, self);
        if !map.notes().guards.is_empty() {
            notes::check_kinds(map.notes(), &heist::Rules::load(content)?, &toml, self);
        }
        Ok(())
    }

    fn save(&mut self, path: &Path) -> Result<(), Diagnostic> {
        match files::save::format_of(path)?.as_str() {
            crate::explore::SAVE_NAME => crate::explore::Saved::read(path).map(drop),
            crate::crawl::SAVE_NAME => crate::crawl::check_save(path),
            heist::SAVE_NAME => heist::check_save(path),
            crate::edit::RECOVERY_NAME => crate::edit::Recovery::check(path),
            other => {
                Err(Diagnostic::error(format!("`{other}` is not a kind of save that we read"))
                    .in_file(path))
            }
        }
    }

    /// A file's faults are met again through each file that leans on it, and are told once.
    fn add(&mut self, finding: Diagnostic) {
        if !self.findings.contains(&finding) {
            self.findings.push(finding);
        }
    }
}

/// A grid file, and the TOML file beside it, which is empty if there is none.
fn texts(shelf: Shelf, name: &Path, content: &Content) -> Result<(Text, Text), Diagnostic> {
    let (text, toml) = content.pair(shelf, name)?;
    let toml = toml.map(|toml| toml.read(shelf)).transpose()?;
    Ok((text.read(shelf)?, toml.unwrap_or_else(|| Text::new("", ""))))
}

fn unread(path: &Path, name: &str, shelf: Shelf) -> Diagnostic {
    let help = files::suggestion(name, shelf.built_in().filter_map(|(known, _)| known.to_str()));
    Diagnostic::warning(format!("nothing reads a file of this name in {}/", shelf.name()))
        .in_file(path)
        .with_help(help)
}
