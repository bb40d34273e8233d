//! The order language: from a player's file to orders that the turn can carry out.

mod cast;
mod echo;
mod file;
mod line;
pub mod mail;
mod order;
mod ritual;
mod stamp;
mod starts;
mod syntax;
#[cfg(test)]
mod tests;
mod tokens;
mod vetting;

pub use echo::{echo, is_echo};
pub use file::{Block, MOST_BYTES, Mistake, OrderFile, Queued, read_mail};
pub use line::{Line, parse_line};
pub use order::*;
pub use stamp::{STAMP, Stamp};
pub use starts::{has_orders, is_template_header};
pub use syntax::SYNTAX;
pub use tokens::QUOTES;
