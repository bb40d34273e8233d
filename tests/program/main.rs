//! The `duskcast` program, run as a user runs it.

mod atlantis;
mod atlantis_months;
mod atlantis_routine;
mod atlantis_secrets;
mod atlantis_takeover;
mod authoring;
mod catan;
mod classic;
mod commands;
mod crawl;
mod crawl_book;
mod docs;
mod home;
#[cfg(unix)]
mod keys;
#[cfg(unix)]
mod kills;
mod limits;
mod media;
mod names;
mod new;
mod outputs;
mod packs;
mod pinned;
#[cfg(unix)]
mod pty;
#[cfg(unix)]
mod saves;
mod slips;
#[cfg(unix)]
mod terminal;
mod text_editors;
