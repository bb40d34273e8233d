//! What a faction is told each turn: first as data, and then as text.

mod build;
mod data;
mod news;
mod read;
mod sketch;
mod template;
mod text;
mod topic;
mod units;
mod wrap;

pub use build::Reporter;
pub use data::*;
pub use news::{Inbox, News, Perception};
pub use text::{ATTITUDE_MARKS, UnitLine, Whereabouts};
pub use topic::Topic;
pub use units::{Detail, unit_report};
