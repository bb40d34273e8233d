//! The `duskcast` program, run as a user runs it.

mod authoring;
mod classic;
mod catan;
mod commands;
mod home;
mod media;
#[cfg(unix)]
mod pty;
#[cfg(unix)]
mod terminal;
