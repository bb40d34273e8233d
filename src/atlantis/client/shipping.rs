//! Sending goods to and from quartermasters.

use super::{Member, TurnPlanner};
use crate::atlantis::orders::Order;
use crate::atlantis::rules::Transport;
use crate::atlantis::rules::geography::hexes_between;

impl TurnPlanner {
    /// Whether it has the skill, and owns a finished caravanserai.
    pub fn is_quartermaster(&self, member: &Member) -> bool {
        let rules = &*self.rules;
        let mut structures = self.region_of(member).structures.iter();
        let depot = structures.find(|it| Some(it.number) == member.inside && it.needs == 0);
        member.before.level(rules.known.quartermaster, rules) > 0
            && depot.is_some_and(|it| rules.structure(&it.kind) == Some(rules.known.caravanserai))
            && self.skipper(member).is_some_and(|owner| owner.who == member.who)
    }

    /// Why one unit of ours cannot send goods to another, if it cannot.
    pub fn bar_to_transport(&self, from: &Member, to: &Member) -> Option<String> {
        let rules = &*self.rules;
        let travel = &rules.settings.travel;
        let range = match [from, to].map(|it| self.is_quartermaster(it)) {
            _ if from.who == to.who => return Some("It cannot send goods to itself.".into()),
            [false, false] => {
                let depot = &rules[rules.known.caravanserai].name;
                return Some(format!(
                    "Goods go only to or from a quartermaster who owns a {depot}."
                ));
            }
            [true, true] if travel.nonlocal_transport == 0 => return None,
            [true, true] if travel.transport.has(Transport::SkillAffectsDistance) => {
                travel.nonlocal_transport
                    + (from.before.level(rules.known.quartermaster, rules) + 1) / 3
            }
            [true, true] => travel.nonlocal_transport,
            _ => travel.local_transport,
        };
        let (here, there) = (from.destination(), to.destination());
        let width = self.chart.levels[here.level].width;
        let distance = hexes_between((here.x, here.y), (there.x, there.y), width.unwrap_or(0));
        // Until the map is seen to wrap, what looks far to the east may be near to the west.
        let is_sure = width.is_some() || i64::from(here.x.min(there.x)) >= range;
        (here.level != there.level || distance > range && is_sure)
            .then(|| format!("{} is too far away: goods go {range} hexes.", to.label()))
    }

    /// What is wrong with a unit's `TRANSPORT` orders, unless the like worked last month.
    pub(super) fn missent(&self, member: &Member) -> Option<String> {
        member.orders.iter().find_map(|order| {
            let &Order::Transport(target, ..) = order else { return None };
            let to = self.plan.members.iter().find(|it| it.who.target() == target)?;
            let naming = format!("({target})");
            let has_worked =
                ["Transports ", "Distributes "].iter().any(|verb| self.did(member, verb, &naming));
            self.bar_to_transport(member, to).filter(|_| !has_worked)
        })
    }
}
