//! A unit's goods, orders and prospects, in a few words each.

use crate::atlantis::client::{FUNDING, Member, TurnPlanner, UnitRef};
use crate::atlantis::game::Flag;
use crate::atlantis::orders::{Month, Project};
use crate::atlantis::report::Goods;
use crate::atlantis::rules::Mode;

/// "10 nomads, sword".
pub fn plainly(goods: &[Goods]) -> String {
    let one = |goods: &Goods| goods.to_string().replace(&format!(" [{}]", goods.label.abbr), "");
    goods.iter().map(one).collect::<Vec<_>>().join(", ")
}

pub fn written(planner: &TurnPlanner, who: UnitRef) -> Vec<String> {
    planner.draft.orders(who).map(|(_, row)| row.text.trim().replace(FUNDING, "")).collect()
}

/// How a unit should stand when the month is over.
pub fn outlook(planner: &TurnPlanner, member: &Member) -> String {
    let rules = &*planner.rules;
    let unit = &member.after;
    let capacity = member.capacity(member.mode(rules).unwrap_or(Mode::Walk), rules);
    let men = match unit.men(rules) {
        1 => "1 man".into(),
        men => format!("{men} men"),
    };
    format!(
        "Then: {men}, ${}, load {}/{capacity}",
        unit.items.count(rules.known.silver),
        member.weight(rules)
    )
}

/// What a unit does this month, in a word.
pub fn verb(member: &Member) -> &'static str {
    match &member.month {
        Some(Month::Travel(..)) => "moves",
        Some(Month::Study { .. }) => "studies",
        Some(Month::Teach(_)) => "teaches",
        Some(Month::Produce { .. }) => "produces",
        Some(Month::Build { project: Project::Help(_), .. }) => "helps",
        Some(Month::Build { .. }) => "builds",
        Some(Month::Entertain) => "performs",
        Some(Month::Work) => "works",
        Some(Month::Tax) => "taxes",
        Some(Month::Idle) => "rests",
        None if member.taxes() => "taxes",
        None if member.after.is(Flag::Guard) => "guards",
        None => "idle",
    }
}
