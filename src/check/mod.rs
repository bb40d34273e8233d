//! Finds the faults in content: errors that stop it loading, and warnings about what is likely a slip.

mod atlantis;
mod boards;
mod classic;
mod crawl;
mod maps;
mod masks;

use std::path::Path;

use crate::atlantis::world;
use crate::content::animation::Animation;
use crate::content::materials::read_list;
use crate::content::{Content, Kind, Map, Mask, Shelf, legend};
use crate::edit::Origin;
use crate::explore::{Rules, heist};
use crate::files::{self, Diagnostic, Diagnostics, Severity, Text};
use crate::mapgen::catan;
use crate::mapgen::classic::{missions, presets};
use crate::media;
use crate::scenes::settings::Settings;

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
        path.metadata().map_err(|error| Diagnostic::io("read this file", path, &error))?;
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
            Rules::FILE => return Rules::default().overlaid(&text(Shelf::Rules)?).map(drop),
            _ if media::is_picture(path) => {
                return media::import(&[path.to_owned()], None).map(drop);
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
            Kind::Animation => drop::<Animation>(content.animation(main)?),
            Kind::Map => {
                let map: Map = content.map(&main)?;
                if !map.notes().guards.is_empty() {
                    let rules = heist::Rules::load(content)?;
                    let unknown = map
                        .notes()
                        .guards
                        .iter()
                        .filter_map(|guard| rules.check_kind(guard.kind.as_deref()?).err());
                    unknown.for_each(|fault| {
                        self.add(fault.in_file(map.path().with_extension("toml")))
                    });
                }
                maps::inspect(&map, &content.pair(Shelf::Maps, &main)?.0.read(Shelf::Maps)?, self);
            }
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

fn unread(path: &Path, name: &str, shelf: Shelf) -> Diagnostic {
    let help = files::suggestion(name, shelf.built_in().filter_map(|(known, _)| known.to_str()));
    Diagnostic::warning(format!("nothing reads a file of this name in {}/", shelf.name()))
        .in_file(path)
        .with_help(help)
}
