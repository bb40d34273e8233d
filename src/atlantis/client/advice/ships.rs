//! Advice on a first ship: building it, finding its crew, and exploring the coasts.

use super::{Advice, RESERVE};
use crate::atlantis::client::{Member, TurnPlanner};
use crate::atlantis::orders::{Gait, Month};
use crate::atlantis::rules::{ItemId, SkillId};

const SHIPWRIGHTS: i64 = 5;
/// From this turn a ship is built in a town of ours, and from the next figure on any coast.
const FIRST_TURN: i64 = 6;
const ANY_COAST: i64 = 8;

impl TurnPlanner {
    /// The fastest that a beginner can build, with the skill and the material that it takes.
    pub(super) fn first_ship(&self) -> Option<(ItemId, SkillId, ItemId)> {
        let ships = self.rules.all_items().filter_map(|(id, item)| {
            let plan = (id, self.trade_for(id)?, item.recipe.materials.first()?.0);
            Some((item.ship.as_ref()?.speed, plan))
        });
        ships.max().map(|(_, plan)| plan)
    }

    pub(super) fn hire_shipwrights(&self, member: &Member) -> Option<Advice> {
        let rules = &*self.rules;
        let is_home =
            self.has_settled(member) || member.after.is_mage(rules) && member.path.is_empty();
        let is_due = self.turn() >= if is_home { FIRST_TURN } else { ANY_COAST };
        let (ship, skill, wood) =
            self.first_ship().filter(|_| is_due && self.is_coast(member.spot))?;
        let (purchase, price) = self.procure(member, wood, rules[ship].ship_cost())?;
        let more = price - self.savings_for_ship();
        let (mut lines, cost) =
            self.new_tradesmen(member, ("Shipwrights", SHIPWRIGHTS), skill, more)?;
        lines.push(purchase);
        let text = format!(
            "This is a coast, and a ship finds towns that no scout can walk to. Recruit \
             {SHIPWRIGHTS} shipwrights for ${cost}, and get them {} for ${price}.",
            rules[wood].plural
        );
        Some(Advice::hiring("shipwrights", member, text, lines))
    }

    pub(super) fn build_ship(&self, member: &Member) -> Option<Advice> {
        let (ship, skill, wood) = self.first_ship()?;
        let ship = &self.rules[ship];
        if !self.is_idle_in(member, skill) || member.after.items.count(wood) < ship.ship_cost() {
            return None;
        }
        let offer = self.buildings(member).into_iter().find(|offer| offer.label == ship.name)?;
        let text = format!(
            "Have {} build a {} ({}). It is the fastest that beginners can make.",
            member.label(),
            ship.name,
            offer.detail
        );
        Some(Advice::new("ship", member, text, &offer.lines))
    }

    pub(super) fn hire_sailors(&self, member: &Member) -> Option<Advice> {
        let rules = &*self.rules;
        let (ship, skill, wood) = self.first_ship()?;
        let crew = rules[ship].ship.as_ref()?.crew;
        // They train while the last of the work is done.
        let is_finishing = matches!(member.month, Some(Month::Build { .. }))
            && member.after.items.count(wood) <= member.after.men(rules);
        let is_due = member.after.knows(skill) && (is_finishing || self.berth(member).is_some());
        let sailing = is_due.then_some(rules.known.sailing)?;
        let (lines, cost) =
            self.new_tradesmen(member, ("Sailors", crew), sailing, -self.plan.unclaimed)?;
        let text = format!(
            "A {} needs {crew} levels of sailing aboard, and shipwrights have none. Recruit {crew} \
             sailors, for ${cost}.",
            rules[ship].name
        );
        (cost <= self.means(member)).then(|| Advice::hiring("sailors", member, text, lines))
    }

    /// The number of a ship here that no other faction is aboard.
    fn berth(&self, member: &Member) -> Option<u32> {
        let is_ship =
            |kind: &str| self.rules.item(kind).is_some_and(|it| self.rules[it].ship.is_some());
        let mut structures = self.region_of(member).structures.iter();
        let ship =
            structures.find(|it| is_ship(&it.kind) && it.units.iter().all(|it| it.is_own))?;
        Some(ship.number)
    }

    pub(super) fn board(&self, member: &Member) -> Option<Advice> {
        let is_ashore =
            self.is_idle_in(member, self.rules.known.sailing) && member.inside.is_none();
        let number = self.berth(member).filter(|_| is_ashore)?;
        let text = format!(
            "Put {} aboard the ship. Entering takes no time, and the first unit aboard sets the \
             course.",
            member.label()
        );
        Some(Advice::new("board", member, text, &[format!("ENTER {number}")]))
    }

    pub(super) fn voyage(&self, member: &Member) -> Option<Advice> {
        let fleet =
            self.fleet(member).filter(|_| self.is_idle_in(member, self.rules.known.sailing))?;
        let is_skipper = self.skipper(member).is_some_and(|it| it.who == member.who);
        if !is_skipper || fleet.sailors < fleet.crew || fleet.load > fleet.capacity {
            return None;
        }
        let is_land = |spot| !self.chart.hexes[&spot].is_water(&self.rules);
        let is_new = |spot| self.chart.region(spot).is_none();
        let is_poor = self.provisions(member) < RESERVE * member.after.upkeep(&self.rules);
        let way =
            |is_wanted: &dyn Fn(_) -> bool| self.nearest(member, Gait::Sail, false, is_wanted);
        let route = match is_poor {
            true => way(&is_land).filter(|_| !is_land(member.spot)),
            false => way(&|it| is_new(it) && is_land(it)).or_else(|| way(&is_new)),
        }?;
        let text = format!(
            "Sail {} to {}. A ship goes {} hexes a month, and shows you each shore where it stops.",
            member.label(),
            self.goal(&route),
            fleet.speed
        );
        Some(Advice::new("sail", member, text, &[route.order(Gait::Sail)]))
    }
}
