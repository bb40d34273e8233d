//! How a computer player keeps its settlements, and builds them up.

use crate::crawl::Id;
use crate::crawl::data::Work;
use crate::crawl::game::{Command, Game, HOME, Place, Standing, Town};

/// A feast or a work that is worth its price, if any is. Crowns count for more in a `union`.
pub fn chore(game: &Game, is_for_union: bool) -> Option<Command> {
    let days_left = game.last_day() - game.day();
    let feast = game.holdings().find(|&(id, town)| {
        let stake =
            game.tribute(town) * (days_left - 8) + i32::from(is_for_union) * 200 * town.size;
        town.revolts_on.is_some()
            && game.feast_price(id).is_some_and(|price| price <= game.gold.min(stake))
    });
    if let Some((id, _)) = feast {
        return Some(Command::Feast(id));
    }

    let room = game.party_limit().saturating_sub(game.party.len()) as i32;
    let purse = game.gold - 60 * room - 5 * (game.upkeep() - game.income()).max(0);
    let affordable = game.data.campaign.works.iter().filter(|(_, it)| it.price <= purse);
    let choices = affordable.flat_map(|&(work, blueprint)| {
        let open = game.holdings().filter(move |&(id, _)| game.check_building(id, work).is_ok());
        open.map(move |(id, town)| {
            let days = days_left - 8 - blueprint.ready_in;
            let worth = worth(game, (id, town), work, is_for_union) * days / 10;
            (worth - blueprint.price * 3 / 2, Command::Build { town: id, work })
        })
    });
    choices.filter(|&(gain, _)| gain > 0).max_by_key(|&(gain, _)| gain).map(|(_, command)| command)
}

/// In gold, over ten days.
fn worth(game: &Game, (id, town): (Id<Place>, &Town), work: Work, is_for_union: bool) -> i32 {
    let amount = game.data.campaign.blueprint(work).map_or(0, |it| it.amount);
    let has = |town: &Town| town.works.iter().any(|&(it, _)| it == work);
    match work {
        Work::Market => 10 * amount * town.size,
        Work::Barracks if game.holdings().any(|(_, town)| has(town)) => 0,
        Work::Barracks => 40 * amount,
        Work::Walls if id == HOME && game.next_host().is_none() => 300,
        Work::Walls => {
            let mut threats = game.known_roamers().filter(|&who| game.roamers[who].is_host());
            100 * i32::from(is_for_union && threats.any(|who| game.roamers[who].target == id))
        }
        Work::Hall if is_for_union => {
            let near = game.free_towns_within(game.places[id].site.at, game.hall_reach());
            let known = near.into_iter().filter(|&id| game.places[id].is_known).count() as i32;
            15 * amount * known + 40 * town.size * i32::from(town.standing == Standing::Subject)
        }
        Work::Farms if is_for_union && game.crowns() < game.crowns_needed => 400 * amount,
        Work::Hall | Work::Farms => 0,
    }
}
