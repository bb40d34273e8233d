//! `duskcast atlantis edit`.

use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use crate::atlantis::amend;
use crate::atlantis::folder::{self, Folder, GAME_OUT};
use crate::atlantis::orders::read_mail;
use crate::cli::{Globals, note, print};
use crate::files::{MIB, Text};
use crate::scenes::atlantis::Client;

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
    let script = match args.script.filter(|path| path != Path::new("-")) {
        Some(path) => read_mail(&path)?,
        None => {
            let mut bytes = Vec::new();
            io::stdin().take(8 * MIB + 1).read_to_end(&mut bytes)?;
            anyhow::ensure!(bytes.len() as u64 <= 8 * MIB, "a script can have at most 8 MiB");
            Text::decode("(standard input)", &bytes)?
        }
    };
    let folder = Folder::open(Path::new(""))?;
    let mut game = folder::latest(Path::new(""))?;
    let (before, had_output) = (game.to_bytes()?, Path::new(GAME_OUT).exists());
    let done = amend::script(&mut game, &script)?;
    if game.to_bytes()? != before {
        folder.save(&game)?;
        note(if had_output {
            "wrote game.out"
        } else {
            "wrote game.out; rename it to game.in before `run`"
        });
    }
    print(&done.iter().map(|said| format!("{}\n", said.trim_end())).collect::<String>())
}
