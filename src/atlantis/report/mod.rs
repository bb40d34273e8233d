//! What a faction is told each turn: first as data, and then as text and as JSON.

mod blocks;
mod build;
mod census;
mod data;
mod events;
mod json;
mod master;
mod name;
mod news;
mod pieces;
mod read;
mod regions;
mod reminders;
mod sight;
mod sketch;
mod standing;
mod stories;
mod template;
mod text;
mod topic;
mod treasury;
mod units;
mod wrap;

pub use build::Reporter;
pub use census::Census;
pub use data::*;
pub use master::{Form, Sink};
pub use name::Name;
pub use news::{Inbox, News, Perception};
pub use pieces::Whereabouts;
pub use reminders::Ending;
pub use stories::{Clash, Party};
pub use text::{ATTITUDE_MARKS, UnitLine};
pub use topic::Topic;
pub use units::{Detail, listed_goods, unit_report};
