//! Advice on leaving the Nexus, and on scouting the land.

use super::{Advice, PURSE};
use crate::atlantis::client::{Member, Route, TurnPlanner};
use crate::atlantis::game::{Flag, Unit};
use crate::atlantis::orders::Gait;
use crate::atlantis::rules::geography::Direction;
use crate::atlantis::rules::words::Word;

/// So many are kept at first, and one more for each town that is held, up to the second figure.
const SCOUTS: usize = 2;
const MOST_SCOUTS: usize = 5;
/// The months of upkeep that a scout sets out with.
const RATIONS: i64 = 15;
pub const SCOUT: &str = "Scout";

impl TurnPlanner {
    pub(super) fn leave_nexus(&self, member: &Member) -> Option<Advice> {
        if !self.chart.is_nexus(member.spot) || member.month.is_some() {
            return None;
        }
        let (text, go) = self.best_exit(member).or_else(|| self.best_gateway(member))?;
        let naming = (member.after.name == "Unit").then(|| "NAME UNIT \"Archmage\"".to_owned());
        let lines: Vec<_> = naming.into_iter().chain([go]).collect();
        Some(Advice::new("nexus", member, text, &lines))
    }

    fn worth(&self, terrain: &str) -> Option<i64> {
        self.rules.terrains.find(terrain).map(|it| self.rules[it].economy)
    }

    fn best_exit(&self, member: &Member) -> Option<(String, String)> {
        let exits = &self.region_of(member).exits;
        // Factions that start together should not all be sent the same way.
        let turned = exits.iter().cycle().skip(self.report.faction.number as usize % 6);
        let exit = turned.take(exits.len()).max_by_key(|exit| self.worth(&exit.place.terrain))?;
        let text = format!(
            "Your leader is in the Nexus, whose six exits lead one way, each to a safe city. \
             Go to {}: no other stands on richer land than its {}.",
            exit.town.as_ref()?.name,
            exit.place.terrain
        );
        Some((text, format!("MOVE {}", exit.direction.word())))
    }

    /// A gateway is named for the terrain that it leads to.
    fn best_gateway(&self, member: &Member) -> Option<(String, String)> {
        let gateways = self.passages(member).into_iter();
        let best =
            gateways.max_by_key(|it| it.label.rsplit(' ').next().and_then(|it| self.worth(it)))?;
        let text = format!(
            "Your leader is in the Nexus, whose gateways lead one way, each to a kind of land. \
             Take the {}: no land is richer.",
            best.label
        );
        Some((text, best.lines.into_iter().next()?))
    }

    pub(super) fn way_to_the_unknown(&self, member: &Member) -> Option<Route> {
        let is_new = |spot| {
            self.chart.region(spot).is_none()
                && !self.plan.members.iter().any(|it| it.destination() == spot)
        };
        let unseen = |spot| {
            let next = Direction::ALL.iter().filter_map(|&way| self.chart.step(spot, way));
            next.filter(|next| !self.chart.hexes.contains_key(next)).count()
        };
        let way = |least| self.way_to(member, |it| is_new(it) && unseen(it) >= least);
        // The edge of the map shows most, unless it is a long way off.
        way(3).filter(|route| route.months <= 1).or_else(|| way(1)).or_else(|| way(0))
    }

    pub(super) fn hire_scout(&self, member: &Member) -> Option<Advice> {
        let market = self.for_hire(member).filter(|_| member.after.name != SCOUT);
        let (race, _, price) = market.filter(|&(_, for_sale, _)| for_sale > 0)?;
        let scouts = self.plan.members.iter().filter(|it| it.after.name == SCOUT).count();
        let towns = self.plan.members.iter().filter(|it| self.has_settled(it)).count();
        let rations = RATIONS * self.rules.upkeep(race);
        let cost = price + rations;
        if scouts >= MOST_SCOUTS.min(SCOUTS + towns) || self.spare(member) + PURSE / 2 < cost {
            return None;
        }
        let way = self.way_to_the_unknown(member).filter(|route| route.months <= 3)?;
        let mut lines = self.enlistment(member, SCOUT, (race, 1), None);
        lines.retain(|line| line != "SHARE 1" && line != "AVOID 0");
        lines.extend(member.after.is(Flag::Share).then(|| "SHARE 0".into()));
        lines.extend(["AVOID 1".into(), way.order(Gait::Move)]);
        let held = |unit: &Unit| unit.items.count(self.rules.known.silver);
        let unclaimed = self.plan.unclaimed - self.plan.drawn - self.savings() - PURSE / 2;
        lines.push(match held(&member.before).min(held(&member.after)) >= cost {
            true => format!("TAKE FROM {} {cost} SILV", member.who.target()),
            false if unclaimed >= cost => format!("CLAIM {cost}"),
            false => return None,
        });
        let text = match scouts {
            0 => format!(
                "Hire one man as a scout, for ${price}. You see only where you have a unit, and \
                 you need to find towns."
            ),
            _ => format!("Hire another scout, for ${price}, to look another way."),
        };
        Some(Advice::hiring("scout", member, text, lines))
    }

    pub(super) fn explore(&self, member: &Member) -> Option<Advice> {
        let is_waiting = member.after.name == SCOUT && member.month.is_none();
        let route = is_waiting.then(|| self.way_to_the_unknown(member))??;
        let label = member.label();
        let place = self.goal(&route);
        let text = format!("Send {label} on to {place}, to see what lies beyond it.");
        Some(Advice::walking("explore", member, text, &route))
    }
}
