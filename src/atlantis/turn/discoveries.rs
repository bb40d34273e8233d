//! Notes what each faction has come across for the first time, so that its report describes it.

use super::Turn;
use crate::atlantis::game::{FactionId, Game, UnitId};
use crate::atlantis::orders::Lore;
use crate::atlantis::rules::{ItemId, Rules, Skill, SkillId, lore};

pub fn run(turn: &mut Turn) {
    for region in turn.peopled() {
        turn.prefetch_from(region);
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
    let knower = &turn.game[faction];
    let is_new = |&(skill, days): &(SkillId, i64)| {
        knower.known_skills.get(&skill).is_none_or(|&known| known < rules.level(days))
    };
    let skills: Vec<_> = unit.skills.iter().copied().filter(is_new).collect();
    let items: Vec<_> =
        unit.items.iter().filter(|it| !knower.known_items.contains(&it.0)).collect();
    let granted = granted_to(turn.game, id);

    for (skill, days) in skills {
        learn(turn, faction, skill, rules.level(days));
    }
    if let Some((skill, level)) = granted {
        learn(turn, faction, skill, level);
    }
    for (item, _) in items {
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

/// The skill that a unit has from the structure that it owns.
fn granted_to(game: &Game, id: UnitId) -> Option<(SkillId, i64)> {
    let kind = game.structure_around(&game[id])?.kind;
    let grants = |skill: &Skill| skill.granted_in.is_some_and(|(place, _)| place == kind);
    let (skill, _) = game.rules.all_skills().find(|(_, skill)| grants(skill))?;
    Some((skill, game.skill_level(id, skill)))
}

/// One description brings others: an item those of the skills that it lends, and a level of a
/// skill those of all that it lets a unit make or build.
fn follow_up(turn: &mut Turn, faction: FactionId, items: &[ItemId]) {
    let mut next = 0;
    while let Some(&lore) = turn.inbox(faction).lore.get(next) {
        match lore {
            Lore::Item(item) => examine(turn, faction, item),
            Lore::Skill(skill, level) => show_works(turn, faction, (skill, level), items),
            Lore::Structure(_) => {}
        }
        next += 1;
    }
}

/// A faction that has never had an item, and could not make one, is told of it only in brief.
fn examine(turn: &mut Turn, faction: FactionId, item: ItemId) {
    let rules = turn.rules;
    let skills = &turn.game[faction].known_skills;
    let can_make = skills.iter().any(|(&skill, &known)| {
        (1..=known.min(rules.top_level())).any(|level| makes(rules, skill, level, item))
    });
    if can_make {
        turn.discover(faction, item);
    }
    if !turn.game[faction].known_items.contains(&item) {
        turn.game[faction].glimpsed_items.insert(item);
        return;
    }
    for (id, skill) in rules.all_skills() {
        for grant in skill.granted_by.iter().filter(|grant| grant.item == item) {
            learn(turn, faction, id, grant.most.min(rules.top_level()));
        }
    }
}

fn show_works(
    turn: &mut Turn,
    faction: FactionId,
    (skill, level): (SkillId, i64),
    items: &[ItemId],
) {
    let rules = turn.rules;
    for &item in items.iter().filter(|&&item| makes(rules, skill, level, item)) {
        turn.discover(faction, item);
        show(turn, faction, Lore::Item(item));
    }
    for (kind, _) in rules.all_structures().filter(|(_, it)| it.skill == Some((skill, level))) {
        turn.game[faction].known_structures.insert(kind);
        show(turn, faction, Lore::Structure(kind));
    }
}

fn makes(rules: &Rules, skill: SkillId, level: i64, item: ItemId) -> bool {
    let conjures = rules[skill].makes.iter().any(|it| it.item == item && it.level == level);
    conjures || rules[item].recipe.skills.contains(&(skill, level))
}
