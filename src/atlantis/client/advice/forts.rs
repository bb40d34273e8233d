//! Advice on a fort: building it, and who should stand in it.

use super::Advice;
use crate::atlantis::client::{Member, Spot, TurnPlanner};
use crate::atlantis::report::StructureReport;
use crate::atlantis::rules::{ItemId, SkillId, StructureKind};

/// The months that the masons should take.
const MONTHS: i64 = 4;
/// With no town held by this turn, the fort is built where the mage is.
const LAST_TURN: i64 = 8;
const TOWER: &str = "Tower";

impl TurnPlanner {
    pub(super) const FORT: &str = "Fort";

    /// A building, with the skill and the material that it takes.
    pub(super) fn stronghold(&self, name: &str) -> Option<(&StructureKind, SkillId, ItemId)> {
        let kind = &self.rules[self.rules.structure(name)?];
        Some((kind, kind.skill?.0, *kind.materials.first()?))
    }

    /// Finished walls that no other faction is in.
    fn walls(&self, spot: Spot) -> Option<&StructureReport> {
        let shelters =
            |kind: &str| self.rules.structure(kind).is_some_and(|it| self.rules[it].shelters > 0);
        let is_ours = |it: &StructureReport| it.units.iter().all(|it| it.is_own);
        let mut structures = self.chart.region(spot)?.structures.iter();
        structures.find(|it| it.needs == 0 && shelters(&it.kind) && is_ours(it))
    }

    pub(super) fn hire_masons(&self, member: &Member) -> Option<Advice> {
        let is_for_mage =
            member.after.is_mage(&self.rules) && member.path.is_empty() && self.turn() >= LAST_TURN;
        if !(self.has_settled(member) || is_for_mage) || self.walls(member.spot).is_some() {
            return None;
        }

        // A tower is the poor faction's fort, but of no use to a mage.
        let choices: &[_] = if is_for_mage { &[Self::FORT] } else { &[Self::FORT, TOWER] };
        let supplied = |name: &&str| {
            let (kind, skill, stone) = self.stronghold(name)?;
            Some((kind, skill, stone, self.procure(member, stone, kind.cost)?))
        };
        let (kind, skill, stone, (purchase, price)) = choices.iter().find_map(supplied)?;
        let men = (kind.cost + MONTHS - 1) / MONTHS;
        let more = price - self.savings_for_fort();
        let (mut lines, cost) = self.new_tradesmen(member, ("Masons", men), skill, more)?;
        lines.push(purchase);
        let name = kind.name.to_lowercase();
        let why = match is_for_mage {
            true => format!(
                "A mage needs a {name} for its higher studies, and it shelters {} men.",
                kind.shelters
            ),
            false => format!(
                "Rivals will want {}, and {} men in a {name} are far harder to kill.",
                self.chart.name(member.spot),
                kind.shelters
            ),
        };
        let stones = format!("{} {}", kind.cost, self.rules[stone].plural);
        let text =
            format!("{why} Recruit {men} masons for ${cost}, and get them {stones} for ${price}.");
        Some(Advice::hiring("masons", member, text, lines))
    }

    pub(super) fn build_fort(&self, member: &Member) -> Option<Advice> {
        let (_, skill, stone) = self.stronghold(Self::FORT)?;
        if !self.is_idle_in(member, skill) || self.walls(member.spot).is_some() {
            return None;
        }
        let is_supplied = |name: &&str| {
            self.stronghold(name).is_some_and(|(kind, ..)| self.supply(member, stone) >= kind.cost)
        };
        let name = [Self::FORT, TOWER].into_iter().find(is_supplied)?;
        let offer = self.buildings(member).into_iter().find(|offer| offer.label == name)?;
        let text = format!(
            "Have {} build a {} ({}). Each man lays one stone a month for each level of his \
             skill, until it is done.",
            member.label(),
            name.to_lowercase(),
            offer.detail
        );
        Some(Advice::new("fort", member, text, &offer.lines))
    }

    pub(super) fn man_the_walls(&self, member: &Member) -> Option<Advice> {
        let walls = self
            .walls(member.spot)
            .filter(|_| member.inside.is_none() && member.path.is_empty())?;
        let why = match () {
            _ if self.holds_town(member) => "walls protect only those who are inside",
            _ if member.after.is_mage(&self.rules) && walls.kind != TOWER => {
                "a mage learns the higher levels slowly out of doors"
            }
            _ => return None,
        };
        let text =
            format!("The {} stands. Move {} in: {why}.", walls.kind.to_lowercase(), member.label());
        Some(Advice::new("enter", member, text, &[format!("ENTER {}", walls.number)]))
    }

    pub(super) fn house_the_mage(&self, member: &Member) -> Option<Advice> {
        let is_homeless = member.after.is_mage(&self.rules) && self.walls(member.spot).is_none();
        let is_fort = |spot| self.walls(spot).is_some_and(|it| it.kind != TOWER);
        let is_home = |spot| is_fort(spot) && self.plan.at(spot).any(|it| self.holds_town(it));
        let route =
            (is_homeless && member.month.is_none()).then(|| self.way_to(member, is_home))??;
        let text = format!(
            "Send {} to your walls in {}. The taxes there will pay for its studies, and its \
             spells will defend the town.",
            member.label(),
            self.goal(&route)
        );
        Some(Advice::walking("house", member, text, &route))
    }
}
