//! `duskcast anim`.

use std::path::PathBuf;

use super::{Globals, print};
use crate::files::Diagnostic;
use crate::scenes::player::{Player, frame_text};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Play an animation; any key ends it
    Play {
        /// A name in animations/, or a file
        animation: PathBuf,
    },
    /// Print one frame; needs no terminal
    Frame {
        /// A name in animations/, or a file
        animation: PathBuf,
        /// The frame, counted from 1
        number: usize,
    },
}

pub fn run(command: Command, globals: &Globals) -> anyhow::Result<()> {
    let setup = globals.setup(None)?;
    match command {
        Command::Play { animation } => globals.play(
            Player::new(setup.content.animation(animation)?, None),
            &setup.settings,
            "anim frame",
        ),
        Command::Frame { animation: name, number } => {
            let animation = setup.content.animation(&name)?;
            let frames = animation.frames();
            let frame =
                number.checked_sub(1).and_then(|index| frames.get(index)).ok_or_else(|| {
                    Diagnostic::error(format!(
                        "there is no frame {number}: the frames are 1 to {}",
                        frames.len()
                    ))
                    .in_file(name)
                })?;
            print(&frame_text(frame, globals.options(&setup.settings).display))
        }
    }
}
