//! Whether a game holds something that its rules have taken out.

use super::{Game, Structure, Unit};

impl Game {
    /// The first such thing, and where it is.
    pub fn disabled_in_use(&self) -> Option<String> {
        let of_unit = |(id, unit)| Some(format!("unit {id} has {}", self.disabled_in_unit(unit)?));
        let of_region = |id| {
            let goods = self.wanted(id).into_iter().chain(self.for_sale(id)).map(|it| it.item);
            let mut goods =
                goods.chain(self.products(id).map(|(item, _)| item)).chain(self[id].race);
            let item = goods.find(|&item| self.rules[item].disabled);
            let item = item.map(|item| self.rules[item].plural.as_str());
            let mut structures = self[id].structures.iter();
            let found =
                item.or_else(|| structures.find_map(|it| self.disabled_in_structure(it)))?;
            Some(format!("{} has {found}", self.place_name(id)))
        };
        self.units.iter().find_map(of_unit).or_else(|| self.region_ids().find_map(of_region))
    }

    fn disabled_in_unit(&self, unit: &Unit) -> Option<&str> {
        let rules = &self.rules;
        let mut items = unit.items.iter().chain(unit.unfinished.iter()).map(|(it, _)| &rules[it]);
        let mut skills = unit.skills.iter().map(|&(skill, _)| &rules[skill]);
        let item = items.find(|item| item.disabled).map(|item| item.plural.as_str());
        item.or_else(|| Some(&skills.find(|skill| skill.disabled)?.name))
    }

    fn disabled_in_structure(&self, structure: &Structure) -> Option<&str> {
        let kind = &self.rules[structure.kind];
        let mut ships = structure.ships.iter().map(|(ship, _)| &self.rules[ship]);
        let ship = ships.find(|ship| ship.disabled).map(|ship| ship.plural.as_str());
        ship.or(kind.disabled.then_some(&kind.name))
    }
}
