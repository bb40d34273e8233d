//! Who lives in a lair.

use crate::atlantis::game::{Flag, Game, Stock, UnitId};
use crate::atlantis::rules::geography::RegionId;
use crate::atlantis::rules::{Company, ItemId, KindId, Monster};
use crate::random::{Dice, Stream};

impl Game {
    /// Fills `percent` of the empty lairs where no one guards. The Black Keep is filled only once.
    pub(super) fn refill_lairs(&mut self, percent: i64, random: &mut Stream) {
        for region in self.region_ids() {
            let lairs = self[region].structures.iter().filter(|it| self.rules[it.kind].is_lair());
            for (number, kind) in lairs.map(|it| (it.number, it.kind)).collect::<Vec<_>>() {
                let is_due = match kind == self.rules.known.black_keep {
                    true => self.turn == 0,
                    false => !self.is_guarded(region) && random.percent(percent),
                };
                if is_due && self.owner(region, number).is_none() {
                    self.fill_lair(region, number, kind, random);
                }
            }
        }
    }

    /// Puts a lair's monsters in it.
    pub fn fill_lair(&mut self, region: RegionId, number: u32, kind: KindId, random: &mut Stream) {
        let rules = self.rules.clone();
        for &(named, groups) in &rules[kind].monsters {
            let seated = rules[named].monster.as_ref().filter(|it| it.seat == Some(kind));
            let dwellers = match seated.filter(|_| groups == 1) {
                Some(monster) => self.fill_seat(region, named, monster, random),
                None => Vec::from_iter(self.add_groups(region, named, groups, random)),
            };
            for id in dwellers {
                self[id].inside = Some(number);
            }
        }
    }

    /// A monster's own seat holds its court, if it has one.
    fn fill_seat(
        &mut self,
        region: RegionId,
        named: ItemId,
        monster: &Monster,
        random: &mut Stream,
    ) -> Vec<UnitId> {
        let is_alone = monster.court.len() == 1;
        let add = |company| self.add_company(region, company, is_alone, random);
        let mut units: Vec<_> = monster.court.iter().filter_map(add).collect();
        if let Some(dweller) = self.dweller(region, named, monster, random)
            && monster.court.is_empty()
        {
            units.extend(self.add_groups(region, dweller, 1, random));
        }
        units
    }

    /// Adds one unit of so many groups.
    fn add_groups(
        &mut self,
        region: RegionId,
        kind: ItemId,
        groups: i64,
        random: &mut Stream,
    ) -> Option<UnitId> {
        let count = (0..groups).map(|_| self.group_of(kind, random)).sum();
        self.add_monsters(region, kind, count)
    }

    /// What lives in the seat of the monster that is `named`, if anything does in this terrain.
    fn dweller(
        &self,
        region: RegionId,
        named: ItemId,
        monster: &Monster,
        random: &mut Stream,
    ) -> Option<ItemId> {
        if monster.stands_in {
            let natives = &self.rules[self[region].terrain].monsters;
            return natives.iter().copied().find(|&it| self.rank(it) == Some(monster.rank));
        }
        let cousin = monster.cousin.filter(|&(it, _)| self.whole_group(it) > 0);
        Some(cousin.filter(|&(_, percent)| random.percent(percent)).map_or(named, |(it, _)| it))
    }

    /// Those who share a lair do not avoid combat, so that they always fight together.
    fn add_company(
        &mut self,
        region: RegionId,
        company: &Company,
        is_alone: bool,
        random: &mut Stream,
    ) -> Option<UnitId> {
        let mut monsters: Stock =
            company.groups.iter().map(|&kind| (kind, self.group_of(kind, random))).collect();
        for &kind in &company.some {
            monsters.add(kind, random.below(self.whole_group(kind) + 1));
        }
        let (first, count) = monsters.iter().next()?;
        let name = match company.name.as_str() {
            "" => self.rules[first].group_name(count),
            name => name.to_owned(),
        };
        let id = self.add_band(region, name, monsters)?;
        self[id].flags.set(Flag::Behind, company.behind);
        self[id].flags.set(Flag::Avoid, is_alone);
        Some(id)
    }
}
