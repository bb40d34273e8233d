//! Quests: how each kind is completed and rewarded.

mod creation;
mod news;

use super::Turn;
use crate::atlantis::game::{FactionId, Game, Goal, Stock, UnitId};
use crate::atlantis::report::Topic;
use crate::atlantis::rules::{ItemId, KindId, Rules};
use crate::random::Dice;

/// The month's end: quests that no one can complete are dropped, new ones made, and all announced.
pub fn proclaim(turn: &mut Turn) {
    forget_old_visits(turn.game);
    let quests = std::mem::take(&mut turn.game.quests);
    turn.game.quests = quests.into_iter().filter(|it| is_possible(turn.game, &it.goal)).collect();
    if turn.rules.settings.victory.quest_spawn_rate > 0 {
        creation::add_quests(turn);
        let hint = news::hint(turn.game, &mut turn.random);
        turn.news.headlines.extend(hint);
    }
    let game = &*turn.game;
    turn.news.headlines.extend(game.quests.iter().map(|it| news::call(game, &it.goal)));
}

/// A unit has been wiped out in battle. Gives what is added to the spoils, and the battle's line.
pub fn slain(turn: &mut Turn, monsters: UnitId) -> Option<(Stock, String)> {
    let reward = claim(turn.game, &Goal::Slay { monsters })?;
    let line = format!("Quest completed! {}", rewards(turn.rules, &reward));
    Some((reward, line))
}

/// A unit has produced its `share` of the `supply` that its region had left, which is its chance.
pub fn harvested(turn: &mut Turn, id: UnitId, item: ItemId, share: i64, supply: i64) {
    let goal = Goal::Harvest { item, region: turn.game[id].region };
    if turn.game.quests.iter().any(|it| it.goal == goal) && turn.random.below(supply) < share {
        complete(turn, id, &goal, "You have completed a quest! ");
    }
}

/// A unit has finished a structure.
pub fn built(turn: &mut Turn, id: UnitId, kind: KindId) {
    let province = turn.game[turn.game[id].region].name.clone();
    complete(turn, id, &Goal::Build { kind, province }, "You have completed a quest! ");
}

/// A unit has pulled down the last of a structure.
pub fn demolished(turn: &mut Turn, id: UnitId, structure: u32) {
    let goal = Goal::Demolish { structure, region: turn.game[id].region };
    complete(turn, id, &goal, "You have completed a quest!");
}

/// Players' units end the month where they are, which counts as exploring and as pilgrimage.
pub fn visit(turn: &mut Turn) {
    for region in turn.peopled() {
        let has_player = turn.game.units_in(region).any(|(_, unit)| unit.faction.is_player());
        turn.game[region].is_visited |= has_player;

        let here = &turn.game[region];
        let passes_here = |goal: &&Goal| {
            matches!(goal, Goal::Visit { kind, provinces } if provinces.contains(&here.name)
                && here.structures.iter().any(|it| it.kind == *kind))
        };
        let goals = turn.game.quests.iter().map(|quest| &quest.goal).filter(passes_here);
        for goal in goals.cloned().collect::<Vec<_>>() {
            let is_pilgrim = |id: UnitId| turn.game[id].faction.is_player();
            for id in turn.game.some_in_report_order(region, is_pilgrim) {
                pay_homage(turn, id, &goal);
            }
        }
    }
}

fn pay_homage(turn: &mut Turn, id: UnitId, goal: &Goal) {
    let province = turn.game[turn.game[id].region].name.clone();
    let visited = &mut turn.game[id].visited;
    visited.insert(province);
    if matches!(goal, Goal::Visit { provinces, .. } if provinces.is_subset(visited)) {
        complete(turn, id, goal, "You have completed a pilgrimage!");
    }
}

/// A visit counts only toward a pilgrimage that had been called by then.
fn forget_old_visits(game: &mut Game) {
    let pilgrims = game.units.iter().filter(|(_, unit)| !unit.visited.is_empty());
    for id in pilgrims.map(|(id, _)| id).collect::<Vec<_>>() {
        let mut visited = std::mem::take(&mut game[id].visited);
        visited.retain(|province| game.quests.iter().any(|it| it.goal.leads_through(province)));
        game[id].visited = visited;
    }
}

fn is_possible(game: &Game, goal: &Goal) -> bool {
    match *goal {
        Goal::Slay { monsters } => {
            game.units.get(monsters).is_some_and(|unit| unit.faction == FactionId::MONSTERS)
        }
        Goal::Demolish { structure, region } => game[region].structure(structure).is_some(),
        Goal::Harvest { region, .. } => !game.is_annihilated(region),
        Goal::Build { .. } | Goal::Visit { .. } => true,
    }
}

fn complete(turn: &mut Turn, id: UnitId, goal: &Goal, praise: &str) {
    if let Some(reward) = claim(turn.game, goal) {
        turn.game[id].items.extend(reward.iter());
        reward.iter().for_each(|(item, _)| turn.discover(turn.game[id].faction, item));
        turn.event(id, Topic::Quest, format!("{praise}{}", rewards(turn.rules, &reward)));
    }
}

/// Ends the quest that has this goal, if there is one, and gives its reward.
fn claim(game: &mut Game, goal: &Goal) -> Option<Stock> {
    let index = game.quests.iter().position(|quest| quest.goal == *goal)?;
    Some(game.quests.remove(index).reward)
}

fn rewards(rules: &Rules, reward: &Stock) -> String {
    let items: Vec<_> = reward.iter().map(|(item, count)| rules[item].counted(count)).collect();
    format!("Quest rewards: {}.", if items.is_empty() { "none".into() } else { items.join(", ") })
}
