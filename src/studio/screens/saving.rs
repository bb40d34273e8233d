//! Saving, leaving, and all that stands between an author and lost work.

use std::path::Path;
use std::rc::Rc;
use std::time::Duration;

use super::Editing;
use super::editor::Editor;
use crate::content::Content;
use crate::files::{Destination, Diagnostic, Diagnostics, Written};
use crate::launch::Setup;
use crate::studio::document::{Document, Recovery, SaveError};
use crate::term::prompt::{Prompt, Reply, stay, typed_path};
use crate::term::reload::Reload;
use crate::term::{Context, Input, Next};

/// How long work may go unkept.
const KEEP_AFTER: Duration = Duration::from_secs(2);

/// Keeps unsaved work safe, and watches the files.
pub struct WorkSaver {
    /// `None` once the author has thrown their work away.
    recovery: Option<Recovery>,
    /// Whether it holds work from before, which waits for the author's answer.
    is_offering: bool,
    kept_revision: Option<u64>,
    keep_at: Option<Duration>,
    reload: Reload,
}

impl WorkSaver {
    pub fn new(setup: &Setup, document: &Document) -> Self {
        Self {
            recovery: setup
                .data_folder
                .as_ref()
                .map(|folder| Recovery::claim(folder, document.origin())),
            is_offering: false,
            kept_revision: (!document.is_unsaved()).then(|| document.revision()),
            keep_at: None,
            reload: Reload::of(&setup.content(), document.origin().path().as_deref()),
        }
    }

    pub fn keep(&mut self, document: &Document) -> Result<(), Diagnostic> {
        self.keep_by(Recovery::keep, document)
    }

    fn keep_by(
        &mut self,
        keep: fn(&Recovery, &Document) -> Result<(), Diagnostic>,
        document: &Document,
    ) -> Result<(), Diagnostic> {
        self.kept_revision = Some(document.revision());
        self.keep_at = None;
        match self.recovery.as_ref().filter(|_| !self.is_offering) {
            Some(recovery) if document.is_unsaved() => return keep(recovery, document),
            Some(recovery) => recovery.discard(),
            None => {}
        }
        Ok(())
    }

    pub fn wake_at(&self) -> Option<Duration> {
        self.keep_at.into_iter().chain(self.reload.wake_at()).min()
    }

    fn forget(&mut self) {
        self.recovery.take().iter().for_each(Recovery::discard);
    }
}

impl<C: Editing> Editor<C> {
    pub(super) fn keep_work(&mut self, context: &Context) {
        if self.saver.kept_revision == Some(self.document.revision())
            || *self.saver.keep_at.get_or_insert(context.now() + KEEP_AFTER) > context.now()
        {
            return;
        }
        if self.saver.recovery.as_ref().is_some_and(Recovery::is_busy) {
            self.saver.keep_at = Some(context.now() + KEEP_AFTER / 10);
        } else if let Err(fault) = self.saver.keep_by(Recovery::start_keeping, &self.document) {
            self.warn(format!("Unsaved work is not safe from a crash. {}", fault.brief()));
        }
    }

    pub(super) fn offer_recovery(&mut self) {
        let work = match self.saver.recovery.as_ref().map(Recovery::read) {
            None | Some(Ok(None)) => return,
            Some(Ok(Some(work))) => work,
            Some(Err(fault)) => {
                self.saver.recovery = None;
                return self.warn(format!(
                    "Earlier unsaved work cannot be read, and is left as it is. {}",
                    fault.brief()
                ));
            }
        };
        self.saver.is_offering = true;
        let changed = if work.is_based_on(&self.document) {
            ""
        } else {
            " The file has changed since; saving that work would replace those changes."
        };
        let restore = stay(move |editor: &mut Self| match work.restore(&mut editor.document) {
            Ok(()) => editor.start_afresh(),
            Err(faults) => editor.warn(faults.brief()),
        });
        let discard = stay(|editor: &mut Self| {
            editor.start_afresh();
            editor.saver.recovery.iter().for_each(Recovery::discard);
        });
        let question = format!("The editor ended with work on this that was not saved.{changed}");
        self.ask(
            Prompt::choose(
                "Unsaved work",
                &question,
                [("Bring it back", restore), ("Throw it away", discard)],
            )
            .or_else(Rc::new(|_, _| Next::Back)),
        );
    }

    pub(super) fn follow_files(&mut self, input: &Input, context: &Context) {
        match self.saver.reload.is_due(input, context) {
            Err(fault) => self.warn(fault.brief()),
            Ok(true) if !self.document.has_changed_on_disk() => C::refresh(self),
            Ok(true) if self.document.is_unsaved() => {
                self.warn("This has changed on disk too. Saving will ask which to keep.")
            }
            Ok(true) => self.read_again(),
            Ok(false) if *input == Input::Shown => C::refresh(self),
            Ok(false) => {}
        }
    }

    fn read_again(&mut self) {
        if self.document.is_on_disk()
            && self.document.origin().path().is_some_and(|path| !path.exists())
        {
            return self.warn("The file is gone from the disk. Saving will write it again.");
        }
        match Document::open(self.document.origin().clone(), &self.setup.content()) {
            Ok(document) => {
                self.document = document;
                self.canvas.let_go();
                self.canvas.fit(&self.document);
                self.saver.kept_revision = None;
                C::refresh(self);
                self.say("Read again: it changed on disk.");
            }
            Err(faults) => {
                self.warn(format!("It changed on disk, and is broken there. {}", faults.brief()))
            }
        }
    }

    /// Follows the document after it has been replaced or moved.
    fn start_afresh(&mut self) {
        let recovery = self.saver.recovery.take();
        let saver = WorkSaver::new(
            &Setup {
                data_folder: self.setup.data_folder.clone().filter(|_| recovery.is_none()),
                ..self.setup.clone()
            },
            &self.document,
        );
        self.saver = WorkSaver { recovery: recovery.or(saver.recovery), ..saver };
        self.canvas.fit(&self.document);
        C::refresh(self);
    }

    pub(super) fn leave(&mut self, go: Reply<Self>, context: &Context) -> Next {
        if !self.document.is_unsaved() {
            return go(self, context);
        }
        let after_saving = Rc::clone(&go);
        let answers: [(_, Reply<Self>); 3] = [
            (
                "Save and leave",
                Rc::new(move |editor, context| editor.save(Rc::clone(&after_saving), context)),
            ),
            (
                "Leave without saving",
                Rc::new(move |editor, context| {
                    editor.saver.forget();
                    go(editor, context)
                }),
            ),
            ("Keep editing", stay(|_| ())),
        ];
        self.ask(Prompt::choose("Unsaved work", "Your changes are not saved.", answers));
        Next::Stay
    }

    /// Saves, asking whatever has to be asked, and goes on to `then` once it is done.
    pub(super) fn save(&mut self, then: Reply<Self>, context: &Context) -> Next {
        self.canvas.let_go();
        match self.document.save() {
            Ok(written) => {
                self.saver.recovery.iter().for_each(Recovery::discard);
                self.saver.reload =
                    Reload::of(&self.setup.content(), self.document.origin().path().as_deref());
                let names: Vec<_> = written.iter().map(|path| path.display().to_string()).collect();
                self.say(if names.is_empty() {
                    "Nothing has changed.".to_owned()
                } else {
                    format!("Saved {}", names.join(", "))
                });
                return then(self, context);
            }
            Err(SaveError::Homeless) => self.ask_for_folder(then),
            Err(SaveError::ChangedOnDisk(path)) => {
                let question = format!("{} has changed since you opened it.", path.display());
                let overrule = move |document: &mut Document| document.overrule_disk(&path);
                let answers = [
                    ("Save mine in another folder", Self::elsewhere(&then)),
                    ("Replace it with mine", Self::save_after(&then, overrule)),
                    ("Take the one on disk, and lose mine", stay(Self::read_again)),
                ];
                self.ask(Prompt::choose("Changed on disk", &question, answers));
            }
            Err(SaveError::Unencodable(name, c)) => {
                let question = format!(
                    "{name} is in code page 437, which cannot hold {c:?} here. UTF-8 can, but older programs may not read it."
                );
                let answers = [
                    (
                        "Save it as UTF-8",
                        Self::save_after(&then, move |document| document.use_utf8(&name)),
                    ),
                    ("Keep editing", stay(|_| ())),
                ];
                self.ask(Prompt::choose("This character does not fit", &question, answers));
            }
            Err(SaveError::Failed(fault)) => {
                let question =
                    format!("{}. The old file and your work are both as they were.", fault.brief());
                let answers = [
                    ("Keep editing", stay(|_| ())),
                    ("Try again", Self::save_after(&then, |_| ())),
                    ("Save in another folder", Self::elsewhere(&then)),
                ];
                self.ask(Prompt::choose("Not saved", &question, answers));
            }
        }
        Next::Stay
    }

    pub(super) fn ask_where_to_export(
        &mut self,
        text: &str,
        extensions: &'static [&'static str],
        write: fn(&mut Self, &Destination) -> Result<Written, Diagnostics>,
    ) {
        let suggested = format!("{}.{}", self.document.origin().name(), extensions[0]);
        self.ask(Prompt::export(text, suggested, extensions, move |editor: &mut Self, to| {
            write(editor, to).map(|written| editor.say(format!("Wrote {}", written.names())))
        }));
    }

    fn save_after(then: &Reply<Self>, prepare: impl Fn(&mut Document) + 'static) -> Reply<Self> {
        let then = Rc::clone(then);
        Rc::new(move |editor, context| {
            prepare(&mut editor.document);
            editor.save(Rc::clone(&then), context)
        })
    }

    fn elsewhere(then: &Reply<Self>) -> Reply<Self> {
        let then = Rc::clone(then);
        stay(move |editor: &mut Self| editor.ask_for_folder(Rc::clone(&then)))
    }

    fn ask_for_folder(&mut self, then: Reply<Self>) {
        let content = self.setup.content();
        let origin = self.document.origin();
        let current = content
            .folder()
            .filter(|_| origin.folder.is_none())
            .map(|folder| Path::new(".").join(folder));
        let suggested = current.map_or("my-mod".to_owned(), |folder| {
            content
                .folder()
                .filter(|own| !own.as_os_str().is_empty())
                .unwrap_or(&folder)
                .display()
                .to_string()
        });
        let text = format!(
            "Name a content folder, new or old. This goes in its {}/, and `duskcast --content FOLDER` plays it.",
            origin.kind.subfolder().name()
        );
        let submit = move |editor: &mut Self, [folder]: [&str; 1], context: &Context| {
            let root = typed_path(folder)?;
            std::fs::create_dir_all(&root)
                .map_err(|error| Diagnostic::io("make this folder", &root, &error).brief())?;
            editor.saver.forget();
            editor.document.move_to(editor.document.kind().subfolder().within(&root));
            editor.setup.adopt(Content::open(root).map_err(|faults| faults.brief())?);
            editor.start_afresh();
            Ok(editor.save(Rc::clone(&then), context))
        };
        self.ask(Prompt::form("Where to save", &text, [("Folder", suggested)], submit));
    }
}
