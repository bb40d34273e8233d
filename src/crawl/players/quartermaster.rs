//! How a computer player kits out its party. It goes by might alone.

use crate::crawl::Id;
use crate::crawl::data::{Knack, Rank, Unit};
use crate::crawl::game::{Command, Game, Offer};
use crate::crawl::member::{Gear, Member};

/// A skill to choose or gear to put on, if there is any.
pub fn chore(game: &Game) -> Option<Command> {
    let learn = game.party.iter().enumerate().find_map(|(member, hero)| {
        let might_with = |&skill: &Id<_>| {
            Member { skills: [&hero.skills[..], &[skill]].concat(), ..hero.clone() }
                .might(&game.data)
        };
        Some(Command::Learn {
            member,
            skill: game.skills_offered(hero).into_iter().max_by_key(might_with)?,
        })
    });
    let mut pack = game.pack.iter().enumerate();
    learn.or_else(|| {
        pack.find_map(|(item, &gear)| {
            Some(Command::Equip { member: best_wearer(game, gear)?, item })
        })
    })
}

/// The hero who would gain most by `gear`, if any would. Bows go to the back rank.
fn best_wearer(game: &Game, gear: Gear) -> Option<usize> {
    let gain = |hero: &Member| {
        let mut changed = hero.clone();
        changed.gear.retain(|&worn| Some(worn) != game.worn_instead(hero, gear));
        changed.gear.push(gear);
        let is_misplaced = hero.rank == Rank::Front && changed.knack(&game.data, Knack::Shoots) > 0;
        if is_misplaced { 0 } else { changed.might(&game.data) - hero.might(&game.data) }
    };
    let heroes = (0..game.party.len()).filter(|&place| game.party[place].is_hero());
    heroes
        .map(|place| (gain(&game.party[place]), place))
        .max()
        .filter(|&(gain, _)| gain > 0)
        .map(|(_, place)| place)
}

/// The next thing to do in a market, keeping back a few days' wages.
pub fn shop(game: &Game) -> Option<Command> {
    game.town_at(game.at).filter(|(_, town)| town.is_open())?;
    if !game.pack.is_empty() {
        return Some(Command::Sell { item: 0 });
    }
    let data = &*game.data;
    let purse = game.gold - 5 * (game.upkeep() - game.income()).max(0);
    let offers: Vec<_> =
        game.offers().into_iter().filter(|&offer| game.price(offer) <= purse).collect();
    let heroes = game.party.iter().filter(|member| member.is_hero()).count() as i32;
    let has_hero = offers.contains(&Offer::Hero) && heroes < data.campaign.growth.heroes;

    let in_front = game.party.iter().filter(|member| member.rank == Rank::Front).count();
    let wanted = if in_front * 5 < game.party.len() * 3 { Rank::Front } else { Rank::Back };
    let might = |unit: Id<Unit>| game.fresh_company(unit).might(data);
    let troops = offers.iter().filter_map(|offer| match *offer {
        Offer::Company(unit) if unit != data.campaign.start.envoy => Some(unit),
        _ => None,
    });
    let best = troops
        .max_by_key(|&unit| might(unit) * if data.units[unit].rank == wanted { 4 } else { 3 });
    let recruit = if has_hero { Some(Offer::Hero) } else { best.map(Offer::Company) };

    let companies =
        (1..game.party.len()).filter(|&n| !game.party[n].is_hero() && Some(n) != game.envoy());
    let weakest = companies.min_by_key(|&place| game.party[place].might(data));
    let is_outclassed = |&place: &usize| {
        has_hero || best.is_some_and(|unit| might(unit) * 3 > game.party[place].might(data) * 4)
    };
    let ware = offers
        .iter()
        .find(|offer| matches!(offer, Offer::Ware(gear) if best_wearer(game, *gear).is_some()));
    match recruit {
        Some(offer) if game.check_purchase(offer).is_ok() => Some(Command::Buy(offer)),
        _ => (weakest.filter(is_outclassed).map(|member| Command::Dismiss { member }))
            .or(ware.copied().map(Command::Buy)),
    }
}
