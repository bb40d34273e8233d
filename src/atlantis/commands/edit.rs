//! `duskcast atlantis edit`.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use crate::atlantis::game::Game;
use crate::atlantis::master::folder::{Folder, GAME_OUT};
use crate::atlantis::master::{amend, folder};
use crate::atlantis::screens::Client;
use crate::files::{self, MIB, Text};
use crate::launch::{Globals, note, print};

#[derive(clap::Args)]
pub struct Args {
    /// A file of commands, all or none of which are carried out; `help` in it lists them [default: standard input, or at a terminal, the map]
    script: Option<PathBuf>,
}

pub fn run(args: Args, globals: &Globals) -> anyhow::Result<()> {
    if args.script.is_none() && io::stdin().is_terminal() {
        let settings = globals.setup(None)?.settings;
        return globals.play(Client::amending(Path::new(""))?, &settings, "atlantis edit SCRIPT");
    }
    let path = args.script.unwrap_or("-".into());
    let name = if files::is_standard_stream(&path) { Path::new("(standard input)") } else { &path };
    let script = Text::decode(name, &files::read_argument(&path, 8 * MIB)?)?;
    let folder = Folder::open(Path::new(""))?;
    let mut game = folder::latest(Path::new(""))?;
    let before = game.to_bytes()?;
    let done = amend::script(&mut game, &script)?;
    if game.to_bytes()? != before {
        save(&folder, &game)?;
    }
    print(&done.iter().map(|said| format!("{}\n", said.trim_end())).collect::<String>())
}

pub fn save(folder: &Folder, game: &Game) -> anyhow::Result<()> {
    let had_output = Path::new(GAME_OUT).exists();
    folder.save(game)?;
    note(if had_output {
        "wrote game.out"
    } else {
        "wrote game.out; rename it to game.in before `run`"
    });
    Ok(())
}
