//! How the things of the game are described.

use std::collections::BTreeSet;

use unicode_width::UnicodeWidthStr;

use crate::crawl::battle::{Manner, Odds};
use crate::crawl::data::{Answer, Boon, Data, Muster, Prey, Rank, Role, Stats, Trait};
use crate::crawl::game::{
    Errand, Foe, Game, Goal, HOME, Hazard, Place, Refusal, Roamer, Standing, TREATY, Town,
};
use crate::crawl::member::{Gear, Member};
use crate::crawl::{Id, List, share};
use crate::english::{capital, counted, listed};
use crate::hex::Hex;

pub const ACTS: [&str; 3] = ["Omens", "The Gathering", "The March"];

pub fn date(game: &Game) -> String {
    format!("Day {} of {}, {}h left", game.day(), game.last_day(), game.hours_to_dawn())
}

/// The nearest danger from the invasion.
pub fn forewarning(game: &Game) -> String {
    if let Some(ending) = game.ending {
        return capital(ending.name());
    }
    let hosts = game.known_roamers().filter(|&id| game.roamers[id].is_host());
    let assaults = hosts.map(|id| (game.day_of_assault(id), id));
    match (assaults.min(), game.next_host()) {
        (Some((day, id)), _) => {
            let town = name(game, game.roamers[id].target);
            format!("The {} storms {town} on day {day}", host_name(game.muster_of(id)))
        }
        (None, Some(day)) => {
            format!("The {} marches on day {day}", host_name(game.hosts_to_come().first()))
        }
        (None, None) => ACTS[game.act_number() - 1].to_owned(),
    }
}

pub fn host_name(muster: Option<&Muster>) -> &str {
    muster.and_then(|muster| muster.name.as_deref()).unwrap_or("host")
}

/// How a host marches, and what it does to a settlement.
pub fn ways_of_a_host(game: &Game, muster: &Muster) -> String {
    let war = &game.data.campaign.war;
    let prey = match muster.prey {
        _ if muster.seeks_home => "your home",
        Prey::Nearest => "the nearest settlement",
        Prey::Yours => "settlements that you hold or court",
        Prey::Largest => "large settlements",
    };
    let pace = match game.due_day(muster) {
        Some(day) => format!("to storm it on day {day}"),
        None => format!("at {}h a day", muster.pace.unwrap_or(war.host_pace)),
    };
    let sacks = war.sacks_of(muster);
    let harm = match muster.pillages {
        true => format!(", until it has pillaged {sacks}. Each loses a crown, which ends a hamlet"),
        false if muster.seeks_home => String::new(),
        false => format!(", until it has razed {sacks}"),
    };
    format!("It makes for {prey}, {pace}{harm}.")
}

pub fn manner(Manner { temper, knack }: Manner) -> String {
    let knack = knack.map(|(it, amount)| format!(" Each has a knack: {}.", it.described(amount)));
    format!("They are {}, and {}.{}", temper.name(), temper.habit(), knack.unwrap_or_default())
}

pub fn cost_of_a_rout(game: &Game) -> String {
    let spoils = &game.data.campaign.spoils;
    let companies = match spoils.rally[1] {
        0 => "every company".to_owned(),
        rally => format!("about {}% of your companies", 100 - rally),
    };
    format!(
        "A rout costs {} gold, {} and {companies}.",
        share(game.gold, spoils.rout_gold),
        counted(spoils.rout_days, "day")
    )
}

pub fn rest(game: &Game) -> String {
    format!("{}h, heals {}%", game.hours_to_dawn(), game.rest_to_be_had().min(100))
}

/// `text`, with spaces after it if it is narrower than `width`.
pub fn padded(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(text.width())))
}

pub fn span(game: &Game, hours: i32) -> String {
    let day = game.data.campaign.hours_a_day;
    match (hours / day, hours % day) {
        (0, hours) => format!("{hours}h"),
        (days, 0) => format!("{days}d"),
        (days, hours) => format!("{days}d {hours}h"),
    }
}

pub fn bearing(from: Hex, to: Hex) -> &'static str {
    // A column is 26 wide where half a hex is 15 high.
    let (east, south) = (26 * (to.q - from.q), 15 * (to.y() - from.y()));
    let lean = |along: i32, across: i32| {
        if 5 * along.abs() > 2 * across.abs() { along.signum() + 1 } else { 1 }
    };
    [["NW", "N", "NE"], ["W", "here", "E"], ["SW", "S", "SE"]][lean(south, east) as usize]
        [lean(east, south) as usize]
}

pub fn name(game: &Game, place: Id<Place>) -> &str {
    &game.places[place].site.name
}

pub fn whereabouts(game: &Game, hex: Hex) -> String {
    let plot = &game.land[hex];
    let zone = game.zone(hex);
    let feature = match game.marks[hex].hazard {
        _ if !game.marks[hex].is_seen => return "Unknown ground".to_owned(),
        Some(Hazard::Fire { .. }) => ", burning",
        Some(Hazard::Flood { .. }) => ", flooded",
        None if plot.has_road => ", road",
        None if plot.has_river => ", river",
        None => "",
    };
    format!("{}, danger {}: {}{feature}", zone.name, zone.danger, plot.terrain.name())
}

pub fn band_name(game: &Game, id: Id<Roamer>) -> String {
    let roamer = &game.roamers[id];
    match roamer.errand {
        Errand::Patrol => format!("a patrol of the {}", roamer.name),
        Errand::Raid => format!("raiders of the {}", roamer.name),
        Errand::Host { .. } => {
            format!("the {} of the {}", host_name(game.muster_of(id)), roamer.name)
        }
    }
}

pub fn foe_name(game: &Game, foe: Foe) -> String {
    match foe {
        Foe::Guard(id) => format!("the guard of {}", name(game, id)),
        Foe::Roamer(id) => band_name(game, id),
    }
}

/// Such as "2 Wolves, Cave bear".
pub fn band(data: &Data, members: &[Member]) -> String {
    let mut counts: Vec<(&str, i32)> = Vec::new();
    for title in members.iter().map(|member| member.title(data)) {
        match counts.iter_mut().find(|(seen, _)| *seen == title) {
            Some((_, count)) => *count += 1,
            None => counts.push((title, 1)),
        }
    }
    let each = counts
        .iter()
        .map(|&(title, n)| if n == 1 { title.to_owned() } else { format!("{n} {title}") });
    each.collect::<Vec<_>>().join(", ")
}

/// Hundredths, to one decimal place.
pub fn tenths(hundredths: i32) -> String {
    format!("{:.1}", f64::from(hundredths) / 100.0)
}

pub fn odds(Odds { win, losses, .. }: Odds) -> String {
    match losses {
        // Heroes are never lost, but that is no comfort in a rout.
        ..10 if win < Odds::CLOSE => format!("{win}% to win"),
        ..10 => format!("{win}% to win, losses unlikely"),
        _ => format!("{win}% to win, losing {} companies", tenths(losses)),
    }
}

pub fn standing(game: &Game, id: Id<Place>, town: &Town) -> String {
    match town.standing {
        _ if id == HOME => "your home".to_owned(),
        _ if town.revolts_on.is_some() => "RESTLESS".to_owned(),
        Standing::Ally => "your ally".to_owned(),
        Standing::Subject => "your subject".to_owned(),
        Standing::Free if town.has_envoy && game.is_envoy_stalled(id) => {
            format!("stalled {}/{TREATY}", town.goodwill)
        }
        Standing::Free if town.has_envoy => {
            format!("treaty in {}", counted(game.days_to_treaty(town), "day"))
        }
        Standing::Free if town.is_open() => format!("goodwill {}/{TREATY}", town.goodwill),
        Standing::Free => format!("shut, goodwill {}", town.goodwill),
    }
}

/// What a union takes besides crowns, to follow the count of them.
pub fn proof(game: &Game) -> String {
    if game.union_awaits_victory() {
        format!(", and break {}", hosts_that_count(game))
    } else {
        String::new()
    }
}

/// Such as "the siege train or the great host".
pub fn hosts_that_count(game: &Game) -> String {
    let hosts = &game.data.campaign.war.hosts;
    let names = hosts
        .iter()
        .filter(|host| !host.pillages)
        .map(|host| Some(format!("the {}", host.name.as_ref()?)));
    names.collect::<Option<Vec<_>>>().map_or("a host".to_owned(), |names| listed(names, "or"))
}

/// What stops an envoy's work, if anything does.
pub fn stall(game: &Game) -> String {
    let rules = &game.data.campaign.towns;
    match rules.stall_reach {
        _ if !rules.hosts_stall_envoys => String::new(),
        Some(reach) => {
            format!("An envoy earns nothing while a host is within {}.", counted(reach, "hex"))
        }
        None => "An envoy earns nothing while a host is in the field.".to_owned(),
    }
}

pub fn settlement(game: &Game, id: Id<Place>, town: &Town) -> String {
    let kind = &game.kind(id).name;
    let folk = &game.data.factions[town.faction].name;
    let crowns = counted(town.size, "crown");
    format!("{}, {kind} of the {folk}, {crowns}: {}.", name(game, id), standing(game, id, town))
}

/// What is to be had by taking a place.
pub fn prize(game: &Game, id: Id<Place>) -> String {
    let at = game.places[id].site.at;
    let near = game.free_towns_within(at, game.data.campaign.towns.favour_reach);
    let is_favour = game.kind(id).role == Role::Lair && !near.is_empty();
    prize_in_brief(game, id) + if is_favour { ", goodwill" } else { "" }
}

pub fn prize_in_brief(game: &Game, id: Id<Place>) -> String {
    let place = &game.places[id];
    let kind = game.kind(id);
    let special = match kind.role {
        Role::Source => Some("victory".to_owned()),
        Role::Vault => Some("a RELIC".to_owned()),
        Role::Mine => Some(format!("{} a day", game.data.campaign.spoils.mine)),
        Role::Shrine => Some("healing, experience".to_owned()),
        Role::Lookout => Some("a wide view".to_owned()),
        _ => None,
    };
    let items = place.loot.len() as i32 - i32::from(kind.relic.is_some());
    let parts = [
        special,
        (place.gold > 0).then(|| format!("{} gold", place.gold)),
        (items > 0).then(|| counted(items, "item")),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

/// All that beating `foe` at these odds would bring.
pub fn winnings(game: &Game, foe: Foe, odds: Odds) -> String {
    let prize = match foe {
        Foe::Guard(id) => prize(game, id),
        Foe::Roamer(id) => format!("{} gold, goodwill nearby", game.bounty(id)),
    };
    let experience = format!("{} experience", game.glory(foe, odds.win));
    if prize.is_empty() { experience } else { format!("{prize} and {experience}") }
}

/// All that is known of a goal, in a few sentences.
pub fn account(game: &Game, goal: Goal) -> String {
    let fight = goal.foe().and_then(|foe| {
        let chances = odds(game.odds(foe, Odds::TRIALS)?);
        Some(format!(" {}: {chances}.", band(&game.data, game.band(foe))))
    });
    let what = match goal {
        Goal::Roamer(id) => match &game.roamers[id] {
            Roamer { errand: Errand::Patrol, .. } => {
                format!("{}.", capital(&band_name(game, id)))
            }
            roamer => {
                let who = capital(&band_name(game, id));
                let day = game.day_of_assault(id);
                let town = name(game, roamer.target);
                let hold = game.chance_to_hold(id);
                format!(
                    "{who} will storm {town} at dawn on day {day}. Alone, its chance to hold \
                     is {hold}%."
                )
            }
        },
        Goal::Place(id) => {
            let place = &game.places[id];
            match &place.town {
                Some(town) => settlement(game, id, town),
                None if place.is_spent => format!("{}: nothing is left here.", place.site.name),
                None if place.is_scouted => {
                    format!("{}, for {}.", place.site.name, prize(game, id))
                }
                None => format!("{}. Go nearer to learn what it holds.", place.site.name),
            }
        }
        Goal::Fire(id) => {
            format!("A fire is spreading near {}. March into it to beat it out.", name(game, id))
        }
        Goal::Hex(_) => String::new(),
    };
    what + fight.unwrap_or_default().as_str()
}

pub fn trait_names(traits: &[Id<Trait>], all: &List<Trait>) -> String {
    traits.iter().map(|&id| all[id].name.as_str()).collect::<Vec<_>>().join(", ")
}

pub fn trait_meaning(data: &Data, id: Id<Trait>) -> String {
    format!("{}: {}", data.traits[id].name, data.traits[id].meaning(data))
}

/// What each of some traits means, once each and in order.
pub fn glossary(data: &Data, traits: impl Iterator<Item = Id<Trait>>) -> String {
    let meanings: BTreeSet<_> = traits.map(|id| capital(&trait_meaning(data, id)) + ".").collect();
    Vec::from_iter(meanings).join(" ")
}

/// A row for each kind of member, with the numbers of the first of them.
pub fn builds<'a>(data: &Data, members: impl Iterator<Item = &'a Member> + Clone) -> Vec<String> {
    let mut seen = BTreeSet::new();
    let kinds = members.clone().filter(|member| seen.insert(member.unit));
    let row = |first: &Member| {
        let name = match members.clone().filter(|member| member.unit == first.unit).count() {
            1 => first.title(data).to_owned(),
            count => format!("{count} {}", first.title(data)),
        };
        format!("  {} {}", padded(&name, 16), build(data, first))
    };
    kinds.map(row).collect()
}

/// Such as "22hp 6atk 1arm; pikes".
pub fn build(data: &Data, member: &Member) -> String {
    let Stats { health, attack, armour } = member.stats(data);
    let armour = if armour > 0 { format!(" {armour}arm") } else { String::new() };
    let rank = if member.rank == Rank::Back { " back" } else { "" };
    let health = match member.health(data) {
        left if left < health => format!("{left}/{health}"),
        _ => health.to_string(),
    };
    format!(
        "{health}hp {attack}atk{armour}{rank}; {}",
        trait_names(&member.traits(data), &data.traits)
    )
}

/// The bonuses of some boons, and their traits by name or else in full.
pub fn boons<'a>(data: &Data, boons: impl Iterator<Item = &'a Boon>, is_in_full: bool) -> String {
    let mut sum = Stats::default();
    let mut traits = Vec::new();
    for boon in boons {
        sum = sum + boon.stats;
        traits.extend(&boon.traits);
    }
    let bonuses = [(sum.health, "hp"), (sum.attack, "atk"), (sum.armour, "arm")];
    let bonuses =
        bonuses.into_iter().filter(|&(n, _)| n != 0).map(|(n, what)| format!("{n:+}{what}"));
    let traits = traits.into_iter().map(|id: Id<Trait>| match &data.traits[id] {
        it if is_in_full => it.meaning(data),
        it => it.name.clone(),
    });
    bonuses.chain(traits).collect::<Vec<_>>().join(if is_in_full { "; " } else { " " })
}

pub fn gear(data: &Data, gear: Gear) -> String {
    format!("{}: {}", data.items[gear.item].slot.name(), boons(data, gear.boons(data), false))
}

pub fn answer(game: &Game, answer: &Answer) -> String {
    let signed = [
        (answer.gold, " gold"),
        (answer.goodwill, " goodwill"),
        (answer.health, "% health"),
        (answer.experience, " experience"),
        (answer.delay, "d on the clock"),
    ];
    let parts = ((answer.hours > 0).then(|| span(game, answer.hours)).into_iter())
        .chain(signed.into_iter().filter(|&(n, _)| n != 0).map(|(n, what)| format!("{n:+}{what}")))
        .chain((answer.rumours > 0).then(|| "rumours".to_owned()))
        .chain(answer.gives_item.then(|| "an item".to_owned()))
        .chain(answer.recruit.map(|unit| {
            format!("{} join at {} a day", game.data.units[unit].name, game.wage(unit))
        }));
    parts.collect::<Vec<_>>().join(", ")
}

pub fn refusal(refusal: Refusal) -> &'static str {
    match refusal {
        Refusal::NotNow => "That cannot be done now.",
        Refusal::TooDear => "You have too little gold.",
        Refusal::PartyFull => "The party is full. Dismiss someone first.",
        Refusal::TooManyHeroes => "No more heroes will serve together.",
        Refusal::NoRoomToBuild => "There is no room to build more.",
        Refusal::CannotGrow => "It is as large as a settlement can be.",
        Refusal::NoEnvoy => "You have no envoy. Any open settlement hires them.",
    }
}
