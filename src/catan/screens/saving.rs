//! Picking a board, and saving one to open again.

use std::cell::RefCell;
use std::path::{Path, PathBuf};

use super::Catan;
use crate::catan::{Config, write};
use crate::files::{self, Destination};
use crate::term::Next;
use crate::term::prompt::{Prompt, stay, typed_path};
use crate::term::widgets::Menu;

impl Catan {
    pub(super) fn offer_boards(&mut self) {
        let named = Config::names(&self.content).into_iter().map(|name| {
            let path = PathBuf::from(&name);
            let title = Config::load(&self.content, &path).map(|config| config.title);
            let open = stay(move |scene: &mut Self| {
                scene.load(&path).unwrap_or_else(|why| scene.message = Some((why, true)))
            });
            (open, files::printable(&name), title.unwrap_or_default())
        });
        let from_file = stay(|scene: &mut Self| {
            scene.prompt = Some(Prompt::form(
                "Open a configuration, or a saved board",
                "",
                [("File", String::new())],
                |scene: &mut Self, [file], _| scene.load(&typed_path(file)?).map(|()| Next::Stay),
            ));
        });
        let menu = Menu::new(named.chain([(from_file, "a file...".to_owned(), String::new())]));
        let warning = if self.has_unsaved_work() {
            "This board is partly by hand, and is not saved."
        } else {
            ""
        };
        self.prompt = Some(Prompt::menu("Board", warning, menu));
    }

    fn load(&mut self, name: &Path) -> Result<(), String> {
        let config = Config::load(&self.content, name).map_err(|faults| faults.brief())?;
        self.take_up(config, name);
        Ok(())
    }

    /// To replace a file takes a second Enter.
    pub(super) fn offer_save(&mut self) {
        let fresh = || format!("{}-{}.json", self.config.name, self.state.board.seed);
        let suggested = self.file.as_ref().map_or_else(fresh, |path| path.display().to_string());
        let text =
            "The board is saved with its pins, ports and rules, and with what lies under any fog.";
        let warned_of = RefCell::new(PathBuf::new());
        let save = move |scene: &mut Self, [file]: [&str; 1], _: &_| {
            let path = typed_path(file)?;
            if !files::has_extension(&path, "json") {
                return Err("The name must end in .json.".to_owned());
            }
            if path.exists() && warned_of.replace(path.clone()) != path {
                return Err("That file exists. Confirm again to replace it.".to_owned());
            }
            scene.save(path).map(|()| Next::Stay)
        };
        self.prompt = Some(Prompt::form("Where to save", text, [("File", suggested)], save));
    }

    fn save(&mut self, path: PathBuf) -> Result<(), String> {
        let text = write::saved(&self.config, &self.state);
        let to = Destination::new(&path).forced(true);
        let written = to.write_content(text.as_bytes(), None).map_err(|fault| fault.brief())?;
        self.message = Some((format!("Saved {}", written.names()), false));
        self.file = Some(path);
        self.saved_text = text;
        Ok(())
    }

    /// Whether leaving would lose what no seed brings back.
    pub(super) fn has_unsaved_work(&self) -> bool {
        self.state.board.is_by_hand && write::saved(&self.config, &self.state) != self.saved_text
    }
}
