//! `duskcast test`.

use std::path::PathBuf;

use super::find_game;
use crate::content::Subfolder;
use crate::engine::playthrough::Playthrough;
use crate::english::counted;
use crate::files::{Diagnostic, Diagnostics, printable};
use crate::launch::{Globals, Reported, note, print};

#[derive(clap::Args)]
pub struct Args {
    /// A folder, a .zip of one, or the name of a built-in game
    game: PathBuf,
}

pub fn run(args: &Args, globals: &Globals) -> anyhow::Result<()> {
    let loader = find_game(&args.game, globals)?;
    let game = loader.load()?;
    // A game that is built on another has changed it, so that one's tests no longer hold.
    let mut layers = &game.design.layers[..];
    if let (false, [own @ .., base]) = (loader.is_built_in(), layers)
        && base.is_built_in()
    {
        layers = own;
    }
    let layer = layers.iter().find(|layer| !layer.stems("tests", "toml").is_empty());
    let Some(layer) = layer else {
        let fault =
            Diagnostic::error("this game has no tests").with_help("write one in tests/NAME.toml");
        return Err(fault.in_file(&args.game).into());
    };

    let names = layer.stems("tests", "toml");
    let mut failed = 0;
    for name in &names {
        let test = || -> Result<(), Diagnostics> {
            let Some(source) = layer.find(&format!("tests/{name}.toml")) else { return Ok(()) };
            let text = source.read(Subfolder::Rules)?;
            let path = text.path().to_owned();
            let test = Playthrough::parse(text)?;
            if test.expects_nothing() {
                return Err(Diagnostic::error("this test has no `expect`").in_file(path).into());
            }
            test.test(&game)
        };
        let outcome = test();
        print(&format!(
            "{:<7}{}\n",
            if outcome.is_ok() { "ok" } else { "FAILED" },
            printable(name)
        ))?;
        if let Err(faults) = outcome {
            note(&faults.to_string());
            failed += 1;
        }
    }
    print(&format!("{}, {failed} failed\n", counted(names.len(), "test")))?;
    if failed > 0 { Err(Reported.into()) } else { Ok(()) }
}
