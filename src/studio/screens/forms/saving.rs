//! Saving a form, leaving it, and following the disk.

use std::rc::Rc;

use super::catalogue::Catalogue;
use super::editor::FormEditor;
use super::file::GameFile;
use crate::content::Content;
use crate::term::prompt::{Prompt, Reply, stay};
use crate::term::reload::Reload;
use crate::term::{Context, Input, Next};

/// Watches the whole game, since the preview is made from all of it.
pub fn watch(file: &GameFile) -> Reload {
    Reload::of(&Content::open(&file.root).unwrap_or_default(), Some(file.path()))
}

impl FormEditor {
    pub(super) fn offer_backup(&mut self) {
        let work = match self.backup.offer() {
            Ok(None) => return,
            Ok(Some(work)) => work,
            Err(fault) => {
                let why = fault.brief();
                return self.warn(format!("Earlier unsaved work is left as it is. {why}"));
            }
        };
        let mut question = "This was being edited, and the work was not saved.".to_owned();
        if work.base != self.file.base() {
            question +=
                " The file has changed since; saving that work would replace those changes.";
        }
        let restore = stay(move |editor: &mut Self| {
            let before = editor.file.text().to_owned();
            match editor.file.set_text(work.text.clone()) {
                Ok(()) => editor.backup.accept(),
                Err(fault) => editor.warn(fault.brief()),
            }
            editor.end_step(before);
        });
        let answers = [
            ("Bring it back", restore),
            ("Throw it away", stay(|editor: &mut Self| editor.backup.discard())),
        ];
        let prompt = Prompt::choose("Unsaved work", &question, answers);
        self.prompt = Some(prompt.or_else(Rc::new(|_, _| Next::Back)));
    }

    pub(super) fn follow_files(&mut self, input: &Input, context: &Context) {
        match self.reload.is_due(input, context) {
            Err(fault) => return self.warn(fault.brief()),
            Ok(false) if *input != Input::Shown => return,
            Ok(_) => {}
        }
        self.catalogue = Catalogue::read(&self.file.root, Some((self.file.part, self.file.path())));
        self.preview.expire();
        // What is being typed, or asked, rests on the text as it is.
        let is_busy = self.typing.is_some() || self.prompt.is_some();
        match self.file.has_changed_on_disk() {
            true if is_busy || self.file.is_unsaved() => {
                self.warn("This has changed on disk too. Saving will ask which to keep.");
            }
            true => self.read_again(),
            false if is_busy => {}
            false => self.relist(),
        }
    }

    fn read_again(&mut self) {
        if !self.file.path().exists() {
            return self.warn("The file is gone from the disk. Saving will write it again.");
        }
        let before = self.file.text().to_owned();
        match GameFile::open(self.file.path()) {
            Ok(file) => self.file = file,
            Err(faults) => {
                let why = faults.brief();
                return self.warn(format!("It changed on disk, and is broken there. {why}"));
            }
        }
        self.preview.expire();
        self.backup.discard();
        self.end_step(before);
        self.say("Read again: it changed on disk.");
    }

    pub(super) fn leave(&mut self, go: Reply<Self>, context: &Context) -> Next {
        if !self.file.is_unsaved() {
            return go(self, context);
        }
        let then = Rc::clone(&go);
        let save: Reply<Self> =
            Rc::new(move |editor, context| editor.save(Rc::clone(&then), context));
        let discard: Reply<Self> = Rc::new(move |editor, context| {
            editor.backup.abandon();
            go(editor, context)
        });
        let answers = [
            ("Save and leave", save),
            ("Leave without saving", discard),
            ("Keep editing", stay(|_| ())),
        ];
        let fault = self.preview.faults.first();
        let fault = fault.map(|fault| format!(" The game has a fault: {}", fault.words));
        let question = format!("Your changes are not saved.{}", fault.unwrap_or_default());
        self.prompt = Some(Prompt::choose("Unsaved work", &question, answers));
        Next::Stay
    }

    /// Saves, asking first if the disk has changed, and goes on to `then` once it is done.
    pub(super) fn save(&mut self, then: Reply<Self>, context: &Context) -> Next {
        if self.file.has_changed_on_disk() && self.file.path().exists() {
            let answers: [(_, Reply<Self>); 3] = [
                ("Keep editing", stay(|_| ())),
                ("Replace it with mine", Rc::new(move |it, context| it.write(&then, context))),
                ("Take the one on disk; undo brings mine back", stay(Self::read_again)),
            ];
            let question = format!("{} has changed since you opened it.", self.shown_name());
            self.prompt = Some(Prompt::choose("Changed on disk", &question, answers));
            return Next::Stay;
        }
        if !self.file.is_unsaved() && self.file.path().exists() {
            self.say("Nothing has changed.");
            return then(self, context);
        }
        self.write(&then, context)
    }

    fn write(&mut self, then: &Reply<Self>, context: &Context) -> Next {
        if let Err(fault) = self.file.save() {
            let then = Rc::clone(then);
            let again: Reply<Self> = Rc::new(move |it, context| it.save(Rc::clone(&then), context));
            let question = format!("{}. Neither the file nor your work is lost.", fault.brief());
            let answers = [("Keep editing", stay(|_| ())), ("Try again", again)];
            self.prompt = Some(Prompt::choose("Not saved", &question, answers));
            return Next::Stay;
        }
        self.backup.discard();
        self.say(format!("Saved {}", self.file.name()));
        then(self, context)
    }

    pub(super) fn shown_name(&self) -> String {
        crate::files::printable(&self.file.name())
    }
}
