//! Loading settings, and saving them or the map.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::Lab;
use super::panel::Row;
use super::view::View;
use crate::content::Subfolder;
use crate::english;
use crate::files::{self, Destination, Diagnostics, Written, printable};
use crate::mapgen::classic::{self, Recipe, Settings, Stage, missions, presets};
use crate::media;
use crate::term::prompt::{Prompt, Reply, stay, typed_path};
use crate::term::widgets::{ALARM, Menu, Page};
use crate::term::{Context, Next};

/// Writes the files, once any that are there may be lost, and says what comes after.
type Save = Rc<dyn Fn(&mut Lab) -> Result<Next, Diagnostics>>;

pub fn describe(recipe: &Recipe) -> String {
    match recipe.about.as_str() {
        "" => recipe.name.clone(),
        about => format!("{}: {about}", recipe.name),
    }
}

impl Lab {
    pub(super) fn offer_presets(&mut self) -> Next {
        let usual = Recipe {
            name: "default".to_owned(),
            about: "some of everything, on a large map".to_owned(),
            file: PathBuf::new(),
            settings: Settings::default(),
            drawn: None,
        };
        match presets::all(&self.setup.content()) {
            Ok(presets) => self.offer("Presets", presets.into_iter().chain([usual]).collect()),
            Err(faults) => return Next::push(Page::faults("The presets cannot be read", &faults)),
        }
        Next::Stay
    }

    pub(super) fn ask_for_mission(&mut self) {
        let submit = |lab: &mut Self, [text]: [&str; 1], _: &Context| {
            match Recipe::offered(&typed_path(text)?).map_err(|faults| explained(&faults))? {
                recipes if recipes.len() == 1 => lab.adopt(&recipes[0]),
                recipes => lab.offer("Which one", recipes),
            }
            Ok(Next::Stay)
        };
        let text = "A C-Dogs missions.json or .cdogscpn folder, or saved settings.";
        self.prompt = Some(Prompt::form("Load", text, [("File", String::new())], submit));
    }

    fn offer(&mut self, title: &str, recipes: Vec<Recipe>) {
        let entries = recipes.into_iter().map(|recipe| {
            let name = recipe.name.clone();
            let about = recipe.about.clone();
            (stay(move |lab: &mut Self| lab.adopt(&recipe)), name, about)
        });
        self.prompt = Some(Prompt::menu(title, "", Menu::new(entries)));
    }

    fn adopt(&mut self, recipe: &Recipe) {
        let (settings, mends) = recipe.mended();
        self.view = View::of(settings.size());
        self.settings = settings;
        self.origin = describe(recipe);
        self.drawn = recipe.drawn.clone();
        self.row = Row::SEED;
        if self.drawn.is_some() {
            self.stage = Stage::Walls;
        }
        self.tell_of(&mends);
        self.remake();
    }

    pub(super) fn ask_to_save_settings(&mut self) {
        let submit = |lab: &mut Self, [text]: [&str; 1], _: &Context| {
            let mut path = typed_path(text)?;
            // It is by this ending that they are told from a mission.
            if !files::has_extension(&path, "toml") {
                path.as_mut_os_string().push(".toml");
            }
            let targets = [path.clone()];
            let save = move |lab: &mut Self| {
                presets::save(&lab.settings, &Destination::new(&path).forced(true))?;
                let name = file_names(std::slice::from_ref(&path));
                let seed = lab.seed;
                lab.say(format!(
                    "Saved. `duskcast classic --preset {name} --seed {seed}` makes this map."
                ));
                Ok(Next::Stay)
            };
            lab.save(&targets, Rc::new(save))
        };
        let field = ("File", "classic-settings.toml".to_owned());
        self.prompt = Some(Prompt::form("Where to save the settings", "", [field], submit));
    }

    pub(super) fn ask_to_save_campaign(&mut self) {
        let submit = |lab: &mut Self, [text]: [&str; 1], _: &Context| {
            let mut path: PathBuf = typed_path(text)?.components().collect();
            if !missions::is_campaign(&path) {
                path.as_mut_os_string().push(format!(".{}", missions::EXTENSION));
            }
            let targets = missions::targets(&path);
            let save = move |lab: &mut Self| {
                let to = Destination::new(&path).forced(true);
                let made = match &lab.drawn {
                    Some(drawn) => missions::export(&drawn.map, &lab.setup.content(), &to)?,
                    None => missions::export_settings(&lab.settings, &to)?,
                };
                let name = file_names(std::slice::from_ref(&path));
                let notes = made.remarks.iter().map(|remark| format!(" Note: {remark}."));
                lab.say(format!("Saved {name}.{}", String::from_iter(notes)));
                Ok(Next::Stay)
            };
            lab.save(&targets, Rc::new(save))
        };
        let text = match self.drawn {
            Some(_) => "A folder for C-Dogs, with this map as its one mission.",
            None => "A folder for C-Dogs, with these settings as its one mission.",
        };
        let field = ("Folder", format!("{}.{}", self.suggested_name(), missions::EXTENSION));
        self.prompt = Some(Prompt::form("Where to save the campaign", text, [field], submit));
    }

    fn suggested_name(&self) -> String {
        if self.drawn.is_some() { "mission".to_owned() } else { format!("classic-{}", self.seed) }
    }

    fn write(&self, to: &Destination) -> Result<Written, Diagnostics> {
        self.drawn.as_ref().map_or_else(|| classic::write(&self.level, to), |it| it.write(to))
    }

    pub(super) fn ask_to_save_map(&mut self, then_edit: bool) {
        let submit = move |lab: &mut Self, [text]: [&str; 1], _: &Context| {
            let mut path = typed_path(text)?;
            if path.extension().is_none() {
                path.set_extension("txt");
            }
            let to = Destination::new(&path).forced(true);
            let format = to.format(&classic::FORMATS).map_err(|fault| explained(&fault.into()))?;
            let is_picture = format == media::Format::Png;
            if is_picture && then_edit {
                return Err("The editor opens text, so end the name with .txt.".to_owned());
            }
            let targets = media::targets(&path);
            let save = move |lab: &mut Self| {
                let written = lab.write(&to)?;
                lab.say(format!("Saved {}", written.names()));
                if !is_picture {
                    lab.saved_as = Some(path.clone());
                }
                Ok(if then_edit { lab.edit() } else { Next::Stay })
            };
            lab.save(&targets, Rc::new(save))
        };
        let text = match then_edit {
            true => "The editor works on a file. Its legend goes in a TOML file beside it.",
            false => {
                "Its legend goes in a TOML file beside it. A name that ends in .png makes a picture."
            }
        };
        let folder = self.setup.content().folder().map(|folder| Subfolder::Maps.within(folder));
        let path = folder.unwrap_or_default().join(self.suggested_name() + ".txt");
        let field = ("File", file_names(&[path]));
        self.prompt = Some(Prompt::form("Where to save the map", text, [field], submit));
    }

    pub(super) fn ask_to_export(&mut self) {
        let write = |lab: &mut Self, to: &Destination| {
            let written = lab.write(to)?;
            lab.say(format!("Saved {}", written.names()));
            Ok(())
        };
        let name = self.suggested_name() + ".png";
        self.prompt = Some(Prompt::export("A picture of the whole map.", name, &["png"], write));
    }

    pub(super) fn edit(&mut self) -> Next {
        let Some(open) = self.setup.editor() else {
            self.message = Some(("This build of duskcast has no editors.".into(), ALARM));
            return Next::Stay;
        };
        let Some(path) = self.saved_as.as_deref().filter(|path| Path::exists(path)) else {
            self.ask_to_save_map(true);
            return Next::Stay;
        };
        open(&self.setup, path).map_or_else(
            |faults| Next::push(Page::faults("This cannot be opened", &faults)),
            Next::Push,
        )
    }

    /// Saves at once, or after asking if that would replace any of `targets`.
    fn save(&mut self, targets: &[PathBuf], save: Save) -> Result<Next, String> {
        let existing: Vec<_> = targets.iter().filter(|path| path.is_file()).cloned().collect();
        if existing.is_empty() {
            return save(self).map_err(|faults| explained(&faults));
        }
        let replace: Reply<Self> = Rc::new(move |lab, _| {
            save(lab).unwrap_or_else(|faults| {
                lab.message = Some((explained(&faults), ALARM));
                Next::Stay
            })
        });
        let question = format!("This would replace {}.", file_names(&existing));
        let answers = [("Keep what is there", stay(|_| ())), ("Replace it", replace)];
        self.prompt = Some(Prompt::choose("Already there", &question, answers));
        Ok(Next::Stay)
    }
}

fn file_names(paths: &[PathBuf]) -> String {
    printable(&english::listed(paths.iter().map(|path| path.display()), "and"))
}

fn explained(faults: &Diagnostics) -> String {
    let help = faults.iter().next().and_then(|fault| fault.help());
    faults.brief() + help.map(|help| format!("; {help}")).unwrap_or_default().as_str()
}
