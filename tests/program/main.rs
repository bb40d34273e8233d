//! The `duskcast` program, run as a user runs it.

mod authoring;
mod catan;
mod classic;
mod commands;
mod home;
mod media;
#[cfg(unix)]
mod pty;
#[cfg(unix)]
mod terminal;
