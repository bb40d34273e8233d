//! A new campaign: a world, with guards, treasure and a party put into it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Event, Game, HOME, Mark, Standing};
use crate::crawl::data::{Data, Difficulty, Unit};
use crate::crawl::member::Member;
use crate::crawl::world::World;
use crate::crawl::{Id, List, share};
use crate::hex::HexGrid;
use crate::random::{Dice, Seed};

/// All that the player chooses before the first day.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Opening {
    pub seed: Seed,
    pub difficulty: Id<Difficulty>,
    pub captain: Id<Unit>,
}

impl Game {
    pub fn new(data: &Arc<Data>, opening: Opening) -> Self {
        Self::in_world(data, opening, World::generate(data, data.campaign.world_size, opening.seed))
    }

    /// The book peoples worlds of any size with this, so that it agrees with the campaign.
    pub fn in_world(data: &Arc<Data>, opening: Opening, world: World) -> Self {
        let campaign = &data.campaign;
        let mut random = opening.seed.stream("peopling");
        let World { land, zones, sites, start, .. } = world;
        let invader = random.any_of(data.hordes.such_that(|horde| horde.omen.is_some()));
        let mut game = Self {
            data: Arc::clone(data),
            opening,
            marks: HexGrid::from_fn(land.size(), |_| Mark::default()),
            land,
            zones,
            places: List::default(),
            roamers: List::default(),
            invader: invader.unwrap_or_default(),
            at: start,
            party: Vec::new(),
            pack: Vec::new(),
            gold: campaign.start.gold,
            notice: None,
            relics: 0,
            crowns_needed: 0,
            dilemma: None,
            ending: None,
            journal: Vec::new(),
            engagement: None,
            hours: 0,
            hosts_marched: 0,
            delay: 0,
            draws: 0,
        };
        for site in sites {
            let place = game.furnish(site, &mut random);
            game.places.add(place);
        }
        game.party.push(game.enlist(opening.captain, &mut random));
        game.party.extend(campaign.start.companies.iter().map(|&unit| Member::new(data, unit)));

        game.town_mut(HOME).standing = Standing::Ally;
        let crowns: i32 = game.towns().map(|(_, town)| town.size).sum();
        game.crowns_needed = share(crowns, campaign.union_share).max(game.crowns() + 1);

        game.look_round();
        game.journal.clear();
        game.tell(Event::ActBegan(1));
        game.arrive();
        game
    }
}
