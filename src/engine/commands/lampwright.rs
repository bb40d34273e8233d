//! `duskcast lampwright`.

use crate::engine::loader::Loader;
use crate::engine::screens::Play;
use crate::launch::{Globals, MenuEntry, Setup};

pub const MENU_ENTRY: MenuEntry = MenuEntry {
    label: "Lampwright",
    about: "relight a dead lighthouse",
    open: |setup| Ok(Box::new(Play::open(setup, loader(setup), None)?)),
};

fn loader(setup: &Setup) -> Loader {
    Loader::built_in("lampwright").with_mod(setup.content())
}

pub fn run(globals: &Globals) -> anyhow::Result<()> {
    let setup = globals.setup(None)?;
    let play = Play::open(&setup, loader(&setup), None)?;
    globals.play(play, &setup.settings, "play lampwright --actions LIST")
}
