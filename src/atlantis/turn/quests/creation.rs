//! Makes new quests, in the parts of the world that players have seen.

use std::collections::BTreeSet;

use super::news::Exploration;
use crate::atlantis::game::{FactionId, Game, Goal, Quest, Stock, UnitId};
use crate::atlantis::rules::geography::RegionId;
use crate::atlantis::rules::{Class, Item, ItemId, ItemTrait, KindId, Rules};
use crate::atlantis::turn::Turn;
use crate::random::{Dice, Stream};

/// A world may have too little in it for the least number of quests, so the search for each ends.
const TRIES: i64 = 100;
/// The provinces of a pilgrimage, and the percent chance of one more.
const SHRINES: usize = 3;
const LONG_PILGRIMAGE: i64 = 20;

/// What quests can be about.
struct Subjects {
    monsters: Vec<UnitId>,
    harvests: Vec<(ItemId, RegionId)>,
    provinces: Vec<String>,
    /// Each kind of shrine that a province has.
    shrines: BTreeSet<(KindId, String)>,
}

pub fn add_quests(turn: &mut Turn) {
    let settings = &turn.rules.settings.victory;
    let explored = Exploration::of(turn.game);
    let land = explored.seen + explored.unseen;
    if explored.seen < land * settings.quest_exploration_percent / 100 {
        return;
    }

    let subjects = Subjects::of(turn.game);
    let count = |turn: &Turn| turn.game.quests.len() as i64;
    for _ in 0..settings.quest_spawn_rate {
        if count(turn) < settings.maximum_active_quests
            && turn.random.percent(settings.quest_spawn_chance)
        {
            try_quest(turn, &subjects);
        }
    }
    for _ in 0..TRIES * settings.minimum_active_quests {
        if count(turn) < settings.minimum_active_quests {
            try_quest(turn, &subjects);
        }
    }
}

fn try_quest(turn: &mut Turn, subjects: &Subjects) {
    let game = &*turn.game;
    let goal = subjects.draw(turn.rules, &mut turn.random);
    let goal = goal.filter(|new| game.quests.iter().all(|old| !clash(game, &old.goal, new)));
    let reward = draw_reward(turn.rules, &mut turn.random);
    turn.game.quests.extend(goal.zip(reward).map(|(goal, reward)| Quest { goal, reward }));
}

/// A province has one harvest and one pilgrimage at a time.
fn clash(game: &Game, old: &Goal, new: &Goal) -> bool {
    match (old, new) {
        (Goal::Harvest { region, .. }, Goal::Harvest { region: other, .. }) => {
            game[*region].name == game[*other].name
        }
        (Goal::Visit { provinces, .. }, _) => provinces.iter().any(|it| new.leads_through(it)),
        _ => old == new,
    }
}

fn draw_reward(rules: &Rules, random: &mut Stream) -> Option<Stock> {
    let worth = rules.settings.victory.quest_max_reward;
    let is_prize = |item: &Item| {
        (item.is(Class::Advanced) || item.is(Class::Magic))
            && (1..=worth).contains(&item.price)
            && !item.is(Class::Special)
            && !item.is(Class::Ship)
            && !item.is_soldier()
            && !item.has(ItemTrait::NoSpoils)
    };
    let (id, item) = random.any_of(rules.all_items().filter(|(_, item)| is_prize(item)))?;
    Some([(id, (worth + random.below(worth / 2)) / item.price)].into_iter().collect())
}

impl Subjects {
    fn of(game: &Game) -> Self {
        let is_anywhere = game.rules.settings.victory.quest_exploration_percent == 0;
        let known = game.region_ids().filter(|&id| is_anywhere || game[id].is_visited);

        let ashore = known.clone().filter(|&id| !game.is_water(id));
        let units = ashore.flat_map(|id| game.units_in(id));
        let monsters = units.filter(|(_, unit)| unit.faction == FactionId::MONSTERS);

        let inland = known.clone().filter(|&id| game[id].terrain != game.rules.known.ocean);
        let harvests = |id: RegionId| game[id].products.iter().map(move |(item, _)| (item, id));

        let peopled = known.map(|id| &game[id]).filter(|region| region.race.is_some());
        let provinces: BTreeSet<_> = peopled.clone().map(|region| region.name.clone()).collect();
        let shrines = peopled.flat_map(|region| {
            region.structures.iter().map(|structure| (structure.kind, region.name.clone()))
        });
        Self {
            monsters: monsters.map(|(id, _)| id).collect(),
            harvests: inland.flat_map(harvests).collect(),
            provinces: provinces.into_iter().collect(),
            shrines: shrines.collect(),
        }
    }

    fn draw(&self, rules: &Rules, random: &mut Stream) -> Option<Goal> {
        let settings = &rules.settings.victory;
        if random.percent(settings.quest_slay_percent) {
            random.pick(&self.monsters).map(|monsters| Goal::Slay { monsters })
        } else if random.percent(settings.quest_harvest_percent) {
            random.pick(&self.harvests).map(|(item, region)| Goal::Harvest { item, region })
        } else {
            self.draw_devotion(random.pick(&settings.quest_shrines.structures(rules))?, random)
        }
    }

    /// A pilgrimage through a few provinces, unless one of them needs its shrine built first.
    fn draw_devotion(&self, kind: KindId, random: &mut Stream) -> Option<Goal> {
        let has_shrine = |province: &String| self.shrines.contains(&(kind, province.clone()));
        let mut left: Vec<_> = self.provinces.iter().collect();
        let mut provinces = BTreeSet::new();
        for _ in 0..SHRINES + usize::from(random.percent(LONG_PILGRIMAGE)) {
            let mut index = random.any_index(left.len())?;
            // A second draw favours the provinces that have a shrine.
            if !has_shrine(left[index]) {
                index = random.any_index(left.len())?;
            }
            provinces.insert(left.swap_remove(index).clone());
        }
        Some(match random.any_of(provinces.iter().filter(|it| !has_shrine(it))) {
            Some(province) => Goal::Build { kind, province: province.clone() },
            None => Goal::Visit { kind, provinces },
        })
    }
}
