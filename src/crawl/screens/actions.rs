//! The hex-crawl's own actions, on the keys that do the like in Explore and the map lab.

use crate::term::Action;

pub const LEADS: Action = Action::new("leads", "travel to a lead", &["t"]);
pub const SCOUT: Action = Action::new("scout", "explore", &["o"]);
pub const CAMP: Action = Action::new("camp", "camp until dawn", &["space", "5"]);
pub const PARTY: Action = Action::new("party", "who is who", &["i"]);
pub const REALM: Action =
    Action::new("realm", "your settlements: build, and keep them loyal", &["r"]);
pub const GOALS: Action = Action::new("goals", "goals, and how to play", &["g"]);
pub const RESOLVE: Action = Action::new("resolve", "leave the fight to the captain", &["f"]);

pub const NEW_WORLD: Action = Action::new("new-world", "another seed", &["r"]);
pub const WORLD_SETTINGS: Action = Action::new("world-settings", "set size and seed", &["m"]);

pub fn all() -> Vec<Action> {
    vec![LEADS, SCOUT, CAMP, PARTY, REALM, GOALS, RESOLVE, NEW_WORLD, WORLD_SETTINGS]
}
