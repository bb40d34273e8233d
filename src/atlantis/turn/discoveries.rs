//! Notes what each faction has come across for the first time, so that its report describes it.

use super::Turn;
use crate::atlantis::game::{FactionId, UnitId};
use crate::atlantis::orders::Lore;
use crate::atlantis::rules::{ItemId, Rules, SkillId, lore};

pub fn run(turn: &mut Turn) {
    for region in turn.peopled() {
        for id in turn.game.in_report_order(region) {
            take_stock(turn, id);
        }
    }
    let items = lore::items_in_order(turn.rules);
    for faction in turn.game.players().collect::<Vec<_>>() {
        follow_up(turn, faction, &items);
    }
}

impl Turn<'_> {
    /// Has an item described to a faction, unless it has been before.
    pub fn discover(&mut self, faction: FactionId, item: ItemId) {
        let Some(knower) = self.game.factions.get_mut(&faction) else { return };
        if faction.is_player() && knower.known_items.insert(item) {
            knower.glimpsed_items.remove(&item);
            show(self, faction, Lore::Item(item));
        }
    }
}

fn show(turn: &mut Turn, faction: FactionId, lore: Lore) {
    let shown = &mut turn.inbox(faction).lore;
    if !shown.contains(&lore) {
        shown.push(lore);
    }
}

/// Has each level of a skill described, up to this one, that has not been before.
fn learn(turn: &mut Turn, faction: FactionId, skill: SkillId, level: i64) {
    let known = turn.game[faction].known_skills.get(&skill).copied().unwrap_or(0);
    for level in known.saturating_add(1).max(1)..=level {
        turn.game[faction].known_skills.insert(skill, level);
        show(turn, faction, Lore::Skill(skill, level));
    }
}

/// Whatever a unit knows, has or stands beside, however it came by that.
fn take_stock(turn: &mut Turn, id: UnitId) {
    let rules = turn.rules;
    let unit = &turn.game[id];
    let faction = unit.faction;
    if !faction.is_player() {
        return;
    }
    let region = unit.region;
    let skills = unit.skills.clone();
    let items = unit.items.clone();

    for (skill, days) in skills {
        learn(turn, faction, skill, rules.level(days));
    }
    for (item, _) in items.iter() {
        turn.discover(faction, item);
    }
    if rules.settings.reports.describe_structures_seen {
        for index in 0..turn.game[region].structures.len() {
            let kind = turn.game[region].structures[index].kind;
            if turn.game[faction].known_structures.insert(kind) {
                show(turn, faction, Lore::Structure(kind));
            }
        }
    }
}

/// With a level of a skill comes all that it lets a unit make or build.
fn follow_up(turn: &mut Turn, faction: FactionId, items: &[ItemId]) {
    let rules = turn.rules;
    for lore in turn.inbox(faction).lore.clone() {
        let Lore::Skill(skill, level) = lore else { continue };
        for &item in items.iter().filter(|&&item| makes(rules, skill, level, item)) {
            turn.discover(faction, item);
            show(turn, faction, Lore::Item(item));
        }
        let kinds = rules.all_structures().filter(|(_, it)| it.skill == Some((skill, level)));
        for (kind, _) in kinds {
            turn.game[faction].known_structures.insert(kind);
            show(turn, faction, Lore::Structure(kind));
        }
    }
}

fn makes(rules: &Rules, skill: SkillId, level: i64, item: ItemId) -> bool {
    let conjures = rules[skill].makes.iter().any(|it| it.item == item && it.level == level);
    conjures || rules[item].recipe.skills.contains(&(skill, level))
}
