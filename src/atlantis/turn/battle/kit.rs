//! What one man picks up: the best that is left of his unit's gear.

use super::healing::Healer;
use super::muster::Ground;
use crate::atlantis::game::{Stock, Unit};
use crate::atlantis::rules::words::Word;
use crate::atlantis::rules::{
    Armor, Attack, Class, EffectId, ItemId, ItemTrait, Mode, Mount, Mounts, Rules, SkillId, Trait,
    Weapon,
};

#[derive(Default)]
pub struct Kit<'r> {
    pub healer: Option<Healer>,
    pub weapon: Option<(ItemId, &'r Weapon)>,
    pub armor: Option<(ItemId, &'r Armor)>,
    pub mount: Option<(ItemId, &'r Mount)>,
    /// What he does each round, and at what level.
    pub effects: Vec<(EffectId, i64)>,
    /// The least that his defence is, for what he carries.
    pub wards: [Option<i64>; Attack::Unstoppable as usize],
    pub is_invulnerable: bool,
    spell: Option<SkillId>,
    battle_items: Vec<ItemId>,
}

/// A man of one race in a unit, and the gear that those before him have left.
#[derive(Clone, Copy)]
pub struct UnarmedMan<'a> {
    pub unit: &'a Unit,
    pub race: ItemId,
    pub gear: &'a Stock,
    pub ground: Ground,
}

impl<'r> Kit<'r> {
    pub fn choose(man: UnarmedMan, rules: &'r Rules) -> Self {
        let mount = man.mount(rules);
        let mut kit = Self {
            healer: Healer::among(man.unit, man.gear, rules),
            weapon: man.weapon(mount.is_some(), rules),
            armor: man.armor(rules),
            mount,
            ..Self::default()
        };
        if let Some(spell) = man.unit.combat_spell
            && let Some(effect) = rules[spell].battle
            && let level @ 1.. = man.unit.level(spell, rules)
        {
            kit.take_up((effect, level), rules);
            kit.spell = Some(spell);
        }
        for (item, effect) in man.battle_items(rules) {
            if kit.take_up(effect, rules) {
                kit.battle_items.push(item);
            }
        }
        for effect in kit.worn().filter_map(|item| rules[item].effect) {
            kit.take_up(effect, rules);
        }
        kit
    }

    /// Says whether he has a use for it. What he has none for is left to the next man.
    fn take_up(&mut self, (id, level): (EffectId, i64), rules: &Rules) -> bool {
        let effect = &rules[id];
        let is_busy = rules.settings.battle.one_effect_each && !self.effects.is_empty();
        if is_busy && !effect.is_protection() {
            return false;
        }
        let before = (self.wards, self.is_invulnerable);
        for (kind, ward) in Attack::ALL.iter().zip(&mut self.wards) {
            *ward = effect.wards.has(*kind).then_some(level).max(*ward);
        }
        self.is_invulnerable |= effect.shields.has(Attack::Unstoppable);
        if effect.is_protection() {
            return before != (self.wards, self.is_invulnerable);
        }
        self.effects.push((id, level));
        true
    }

    fn worn(&self) -> impl Iterator<Item = ItemId> + use<> {
        let worn =
            [self.weapon.map(|it| it.0), self.armor.map(|it| it.0), self.mount.map(|it| it.0)];
        worn.into_iter().flatten()
    }

    /// What he takes out of the unit's gear.
    pub fn taken(&self, rules: &Rules) -> Stock {
        let items = self.worn().chain(self.battle_items.iter().copied());
        let mut taken: Stock = self.healer.and_then(Healer::supplies).into_iter().collect();
        items.filter(|&item| !rules[item].is_soldier()).for_each(|item| taken.set(item, 1));
        taken
    }

    /// In the order in which he would gain by practice.
    pub fn skills_used(&self, unit: &Unit, rules: &Rules) -> Vec<SkillId> {
        let mut skills = Vec::from_iter(self.spell);
        if self.battle_items.iter().any(|&item| rules[item].has(ItemTrait::MagesOnly)) {
            skills.extend(unit.skills.iter().map(|it| it.0).filter(|&it| rules[it].apprentice));
        }
        skills.extend(self.mount.map(|_| rules.known.riding));
        let for_weapon = self.weapon.iter().flat_map(|(_, weapon)| &weapon.skills);
        skills.extend(for_weapon.min_by_key(|&&skill| -unit.level(skill, rules)));
        skills.push(rules.known.combat);
        skills
    }
}

impl UnarmedMan<'_> {
    fn has(&self, item: ItemId) -> bool {
        self.gear.count(item) > 0
    }

    /// No one rides a centaur but the centaur.
    fn mount<'r>(&self, rules: &'r Rules) -> Option<(ItemId, &'r Mount)> {
        if self.ground.is_duel && !rules.settings.battle.assassins_ride {
            return None;
        }
        let riding = self.unit.level(rules.known.riding, rules);
        let is_own_mount = rules.mounts.iter().any(|&(item, _)| item == self.race);
        let is_at_hand = |item| match is_own_mount {
            true => item == self.race,
            false => self.has(item) && rules[item].race.is_none(),
        };
        let suits_ground = |item: ItemId| match self.ground.mounts {
            Mounts::All => true,
            Mounts::Flying => rules[item].capacity[Mode::Fly.index()] > 0,
            Mounts::None => false,
        };
        rows(&rules.mounts).find(|&(item, mount)| {
            is_at_hand(item) && suits_ground(item) && riding >= mount.least_riding
        })
    }

    fn weapon<'r>(&self, is_mounted: bool, rules: &'r Rules) -> Option<(ItemId, &'r Weapon)> {
        let usable = rows(&rules.weapons).filter(|&(item, weapon)| {
            self.has(item)
                && (is_mounted || !weapon.traits.has(Trait::MountedOnly))
                && self.unit.level_with(weapon, rules).is_some()
        });
        usable.min_by_key(|&(item, _)| rank(&self.unit.weapons, item))
    }

    fn armor<'r>(&self, rules: &'r Rules) -> Option<(ItemId, &'r Armor)> {
        let usable = rows(&rules.armor)
            .filter(|&(item, armor)| self.has(item) && (armor.light || !self.ground.is_duel));
        usable.min_by_key(|&(item, _)| rank(&self.unit.armor, item))
    }

    /// Those that he may use, with the best first.
    fn battle_items(&self, rules: &Rules) -> Vec<(ItemId, (EffectId, i64))> {
        let is_usable = |id: ItemId, effect: EffectId| {
            rules[id].is(Class::Battle)
                && rules.weapon(id).is_none()
                && self.unit.can_use(id, rules)
                && (rules[effect].is_protection() || self.unit.prepared.is_none_or(|it| it == id))
        };
        let items = self.gear.iter().filter_map(|(item, _)| Some((item, rules[item].effect?)));
        let mut items: Vec<_> =
            items.filter(|&(item, (effect, _))| is_usable(item, effect)).collect();
        items.sort_by_key(|&(_, (effect, level))| (effect, -level));
        items
    }
}

fn rows<T>(table: &[(ItemId, T)]) -> impl Iterator<Item = (ItemId, &T)> {
    table.iter().map(|(item, row)| (*item, row))
}

/// What a unit has made ready comes before all else.
fn rank(ready: &[ItemId], item: ItemId) -> usize {
    ready.iter().position(|&it| it == item).unwrap_or(usize::MAX)
}
