//! What the engine makes of the text as it is now: a picture of it, and its faults.

use toml_edit::Document;

use super::file::{GameFile, Part};
use super::outline::{PLAYER, SCREEN};
use crate::content::toml_edits::Address;
use crate::engine::screens::sample::{Picture, Sample, Subject};
use crate::files::{Diagnostic, Diagnostics};
use crate::grid::Size;
use crate::launch::Setup;
use crate::term::Context;

pub struct Fault {
    /// `None` if it lies in another file.
    pub address: Option<Address>,
    pub words: String,
}

#[derive(Default)]
pub struct Preview {
    /// Of the last text that could be loaded.
    pub sample: Option<Sample>,
    pub picture: Option<Picture>,
    /// Whether the picture is of older text, because of a fault.
    pub is_behind: bool,
    pub faults: Vec<Fault>,
    pictured: Option<Subject>,
    load_faults: Diagnostics,
    is_loadable: bool,
    loaded_revision: Option<u64>,
    drawn: Option<(Option<Subject>, Size)>,
}

/// What shows the effect of the value at `address`.
pub fn subject(part: Part, address: &Address) -> Option<Subject> {
    let name = address.key_at(0).to_owned();
    let key = address.key_at(1);
    Some(match part {
        _ if address.is_empty() => return None,
        Part::Talks => Subject::Page(name, address.index_at(2)),
        Part::Things => Subject::Kind(name, key.to_owned()),
        Part::Manifest if name == PLAYER => Subject::Kind(name, key.to_owned()),
        Part::Manifest if name == SCREEN => match key {
            "pack" => Subject::Inventory,
            "hints" | "foot" => Subject::Foot,
            "won" | "summary" => Subject::Ending { is_won: true },
            "lost" => Subject::Ending { is_won: false },
            "resumed" => Subject::Resumed,
            "square" | "lead" | "lantern-reach" | "faintest" | "remembered" => Subject::Map,
            _ => Subject::Panel(None),
        },
        Part::Manifest => Subject::Panel(address.index_at(1)),
    })
}

impl Preview {
    /// Has the game read again, since some other file of it may have changed.
    pub fn expire(&mut self) {
        self.loaded_revision = None;
    }

    /// Loads and draws only what has changed since the last call.
    pub fn follow(
        &mut self,
        file: &GameFile,
        subject: Option<Subject>,
        setup: &Setup,
        context: &Context,
    ) {
        if self.loaded_revision.replace(file.revision()) != Some(file.revision()) {
            self.load(file);
        }
        let wanted = (subject, context.size());
        if self.drawn.as_ref() == Some(&wanted) {
            return;
        }
        let drawn = self.sample.as_mut().zip(wanted.0.as_ref());
        let drawn = drawn.map(|(sample, subject)| sample.draw(subject, setup, context));
        let mut faults: Vec<_> = self.load_faults.iter().cloned().collect();
        self.is_behind = !self.is_loadable;
        match drawn.transpose() {
            Ok(picture) => {
                self.picture = picture;
                self.pictured = wanted.0.clone();
            }
            Err(found) => {
                // A picture that came and went with each half-typed script would be hard to watch.
                self.picture.take_if(|_| self.pictured != wanted.0);
                self.is_behind = true;
                if faults.is_empty() {
                    faults.extend(found.iter().cloned());
                }
            }
        }
        self.faults = placed(&faults, file);
        self.drawn = Some(wanted);
    }

    fn load(&mut self, file: &GameFile) {
        let loader = file.loader();
        self.load_faults = Diagnostics::default();
        // What only a check finds does not stand in the way of a picture.
        let game = loader.check().or_else(|faults| {
            self.load_faults = faults;
            loader.load()
        });
        self.is_loadable = game.is_ok();
        self.sample = game.ok().map(Sample::of).or(self.sample.take());
        self.drawn = None;
    }
}

fn placed(faults: &[Diagnostic], file: &GameFile) -> Vec<Fault> {
    let text = file.text();
    let spans = (!faults.is_empty()).then(|| Document::parse(text).ok()).flatten();
    let own_path = file.root.join(file.name());
    let place = |fault: &Diagnostic| {
        let (line, column) = fault.position().filter(|_| fault.file() == Some(&own_path))?;
        let start: usize = text.split_inclusive('\n').take(line - 1).map(str::len).sum();
        let along: usize = text[start..].chars().take(column - 1).map(char::len_utf8).sum();
        Address::at_offset(spans.as_ref()?, start + along)
    };
    let fault = |fault: &Diagnostic| {
        let address = place(fault);
        // `things` and `talks` often have files of the same name.
        let folder = fault.file().and_then(|file| file.parent()?.file_name()?.to_str());
        let folder =
            folder.filter(|it| ["things", "talks"].contains(it)).map(|it| format!("{it}/"));
        let elsewhere = folder.unwrap_or_default() + &*fault.brief();
        let cause = if address.is_some() { fault.message().to_owned() } else { elsewhere };
        let words = fault.help().map_or(cause.clone(), |help| format!("{cause}; {help}"));
        Fault { address, words }
    };
    faults.iter().map(fault).collect()
}
