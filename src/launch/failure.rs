//! The ways in which a command can fail, and the exit code of each.

use std::io;
use std::process::ExitCode;

use super::note;
use crate::files::{Diagnostic, Diagnostics, printable};

pub const BAD_INPUT: u8 = 1;
pub const BAD_USAGE: u8 = 2;
pub const IMPOSSIBLE: u8 = 3;
pub const OUT_OF_TIME: u8 = 4;

/// A command that cannot work as it was given.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct Usage(pub Diagnostic);

/// Bad input that the command has already explained.
#[derive(Debug, thiserror::Error)]
#[error("the input has errors")]
pub struct Reported;

/// A search that found nothing, and why.
#[derive(Debug, thiserror::Error)]
pub enum NotFound {
    #[error("{0}")]
    Impossible(String),
    #[error("{0}")]
    OutOfTime(String),
}

/// Explains `error` on standard error.
pub fn report(error: &anyhow::Error) -> ExitCode {
    if error
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
    {
        return ExitCode::SUCCESS;
    }
    if error.is::<Reported>() {
        return ExitCode::from(BAD_INPUT);
    }
    let is_drawn = error.is::<Diagnostics>() || error.is::<Diagnostic>() || error.is::<Usage>();
    note(&if is_drawn {
        error.to_string()
    } else {
        format!("error: {}", printable(&format!("{error:#}")))
    });
    ExitCode::from(match error.downcast_ref() {
        Some(NotFound::Impossible(_)) => IMPOSSIBLE,
        Some(NotFound::OutOfTime(_)) => OUT_OF_TIME,
        None if error.is::<Usage>() => BAD_USAGE,
        None => BAD_INPUT,
    })
}
