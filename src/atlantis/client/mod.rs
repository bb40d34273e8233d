//! A player's side of the game, with no terminal: what the faction has seen, the orders that it
//! is writing, and what will come of them. It knows only what the faction's reports say.

mod advice;
mod archive;
mod casting;
mod chart;
mod draft;
mod enclosures;
mod funding;
mod host;
mod learning;
mod ledger;
mod odds;
mod offers;
mod order_slot;
mod parsing;
mod plan;
mod planner;
mod route;
mod shipping;
mod studies;
#[cfg(test)]
mod tests;
mod warnings;
mod works;

pub use crate::atlantis::chart::Spot;
pub use advice::{Advice, TAUGHT_TURNS};
pub use archive::Archive;
pub use chart::{Chart, KnownHex};
pub use draft::{Draft, UnitRef};
pub use funding::FUNDING;
pub use host::{Ending, Host, NewGameOptions};
pub use learning::rules_for;
pub use ledger::{barring_guard, times};
pub use offers::Offering;
pub use plan::{Member, Projection};
pub use planner::{TurnPlanner, UnitOrders};
pub use route::Route;
pub use studies::purpose;
pub use warnings::Warning;
