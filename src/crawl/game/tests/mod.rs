mod hosts;
mod realm;
mod saves;

use std::collections::BTreeSet;

use rand::RngExt;

use super::*;
use crate::crawl::data::{Role, Stance, Terrain, Work};
use crate::crawl::tests::{band, changed, data, game, with_numbers};
use crate::random::Dice;

/// A land of one terrain with no rivers or roads, where nothing happens unless `numbers` say so.
fn quiet(terrain: Terrain, numbers: &[(&str, i32)]) -> Game {
    let calm = [("flood", 0), ("fire", 0), ("raid", 0), ("dilemma", 0), ("upkeep", 0)];
    let mut game = game(&with_numbers(&[&calm, numbers].concat()), 1);
    for hex in game.land.hexes() {
        game.land[hex] = Plot { terrain, has_river: false, has_road: false, ..game.land[hex] };
        game.marks[hex].is_seen = true;
    }
    game.places.iter_mut().for_each(|place| (place.is_known, place.is_scouted) = (true, true));
    game
}

fn wait(game: &mut Game, days: i32) -> Vec<Event> {
    (0..days).flat_map(|_| game.act(Command::Camp).unwrap()).collect()
}

fn count(game: &Game, terrain: Terrain) -> usize {
    game.land.iter().filter(|(_, plot)| plot.terrain == terrain).count()
}

fn hazards(game: &Game) -> usize {
    game.marks.iter().filter(|(_, mark)| mark.hazard.is_some()).count()
}

const MIDDLE: Hex = Hex::new(18, 9);
const NEIGHBOUR: Id<Place> = Id::new(1);

/// Puts an unbeatable party at `place`, and has it fight there.
fn overwhelm(game: &mut Game, foe: Foe, at: Hex) -> Vec<Event> {
    game.party.truncate(1);
    game.party.extend(
        band(&game.data, &["Templars"; 6]).into_iter().map(|it| Member { level: 99, ..it }),
    );
    game.at = at;
    game.act(Command::Attack(foe)).unwrap();
    game.act(Command::Resolve).unwrap()
}

fn take(game: &mut Game, id: Id<Place>) -> Vec<Event> {
    let at = game.places[id].site.at;
    overwhelm(game, Foe::Guard(id), at)
}

#[test]
fn a_flood_covers_the_banks_slows_the_march_and_leaves_marsh() {
    let mut game = quiet(Terrain::Plains, &[]);
    (-5..=5).for_each(|r| game.land[Hex::new(18, 9 + r)].has_river = true);
    game.flood(MIDDLE);
    // Five hexes of river, and four on each bank.
    assert_eq!(hazards(&game), 13);
    assert_eq!(game.hours_between(Hex::new(16, 9), Hex::new(17, 9), Default::default()), 2 + 5);
    wait(&mut game, 4);
    assert!(hazards(&game) == 0 && (1..13).contains(&count(&game, Terrain::Marsh)));
}

#[test]
fn a_fire_spreads_a_hex_a_day_and_burns_out_to_ash() {
    let mut game =
        quiet(Terrain::Forest, &[("fire_spread", 100), ("fire_days", 2), ("regrowth", 0)]);
    game.ignite(MIDDLE, HOME);
    let days = [(); 3].map(|()| (wait(&mut game, 1), hazards(&game), count(&game, Terrain::Ash)));
    assert_eq!(days.map(|(_, burning, ash)| (burning, ash)), [(6, 1), (12, 7), (0, 19)]);
}

#[test]
fn a_fire_takes_a_hamlet_unless_the_party_beats_it_out() {
    let mut game = quiet(Terrain::Farmland, &[("fire_spread", 100), ("fire_days", 1)]);
    let hamlet = game.places[NEIGHBOUR].site.at;
    let spark = game.land.around(hamlet).next().unwrap();
    game.ignite(spark, NEIGHBOUR);
    let mut saved = game.clone();
    let goodwill = game.town_mut(NEIGHBOUR).goodwill;
    assert!(wait(&mut game, 2).contains(&Event::Razed(NEIGHBOUR)));
    saved.at = hamlet;
    assert!(saved.act(Command::Step(spark)).unwrap().contains(&Event::Doused));
    wait(&mut saved, 2);
    assert_eq!((hazards(&saved), saved.town_mut(NEIGHBOUR).goodwill), (0, goodwill + 25));
}

#[test]
fn the_wild_takes_back_a_ruin_and_makes_a_lair_of_it() {
    let mut game = quiet(Terrain::Farmland, &[("regrowth", 100)]);
    let ruin = game.places[NEIGHBOUR].site.at;
    game.land[ruin].has_road = true;
    game.raze(NEIGHBOUR);
    wait(&mut game, 1);
    assert!(game.land[ruin].terrain == Terrain::Plains && !game.land[ruin].has_road);
    assert!(wait(&mut game, 7).contains(&Event::Overgrown(NEIGHBOUR)));
    assert_eq!(count(&game, Terrain::Forest), game.land.within(ruin, 2).count());
    assert!(game.kind(NEIGHBOUR).role == Role::Lair && !game.places[NEIGHBOUR].guard.is_empty());
}

fn raid(game: &mut Game, units: &[&str]) -> Id<Roamer> {
    let gates = game.places[HOME].site.at;
    let from = game.land.within(gates, 7).find(|hex| hex.distance(gates) == 7).unwrap();
    game.roamers.add(Roamer::new("Gnashers", Errand::Raid, from, band(&game.data, units), HOME))
}

#[test]
fn a_patrol_meets_raiders_and_leaves_a_battlefield() {
    let mut game = quiet(Terrain::Plains, &[]);
    let raiders = raid(&mut game, &["Goblins"]);
    let places = game.places.len();
    game.send_patrol(HOME, &mut Seed(1).stream("patrol"));
    assert!(
        wait(&mut game, 3).iter().any(|it| matches!(it, Event::Clash { did_order_win: true, .. }))
    );
    assert!(game.roamers[raiders].band.is_empty());
    assert_eq!(game.kind(Id::new(places)).role, Role::Battlefield);
}

#[test]
fn raiders_pillage_on_the_day_foretold() {
    let mut game = quiet(Terrain::Farmland, &[("regrowth", 0)]);
    let raiders = raid(&mut game, &["Troll"; 8]);
    // Seven hexes at two a day, a day at the gates, and the dawn after.
    assert_eq!(game.day_of_assault(raiders), 1 + 4 + 1 + 1);
    assert!(!wait(&mut game, 5).contains(&Event::Pillaged(HOME)));
    assert!(wait(&mut game, 1).ends_with(&[Event::Pillaged(HOME), Event::Dwindled(HOME)]));
    assert_eq!((game.crowns(), count(&game, Terrain::Ash)), (1, 7));
}

#[test]
fn three_relics_win() {
    let mut game = quiet(Terrain::Plains, &[]);
    let vaults: Vec<_> =
        game.places.ids().filter(|&id| game.kind(id).role == Role::Vault).collect();
    let endings = [0, 1, 2].map(|n| (take(&mut game, vaults[n]), game.ending).1);
    assert_eq!(endings, [None, None, Some(Ending::Relics)]);
}

#[test]
fn friendship_pays_later_and_conquest_pays_now() {
    let mut friend = quiet(Terrain::Plains, &[]);
    friend.at = friend.places[NEIGHBOUR].site.at;
    let mut tyrant = friend.clone();
    let income = friend.income();
    assert_eq!(friend.act(Command::LeaveEnvoy), Err(Refusal::NoEnvoy));
    friend.act(Command::Buy(Offer::Envoy)).unwrap();
    let days = friend.days_to_treaty(friend.town_at(friend.at).unwrap().1);
    assert!(!wait(&mut friend, days - 1).contains(&Event::Allied(NEIGHBOUR)));
    assert!(wait(&mut friend, 1).contains(&Event::Allied(NEIGHBOUR)));

    let gold = tyrant.gold;
    let plunder = tyrant.places[NEIGHBOUR].gold;
    take(&mut tyrant, NEIGHBOUR);
    assert!(plunder > 0 && tyrant.gold == gold + plunder);
    assert_eq!([friend.income(), tyrant.income()], [income + 5, income + 2]);
}

#[test]
fn a_union_takes_crowns_and_a_broken_host_that_razes_in_either_order() {
    let mut early = quiet(Terrain::Plains, &[("subject_wear", 0), ("favour_goodwill", 0)]);
    early.crowns_needed = 3;
    let mut late = early.clone();
    let break_host = |game: &mut Game| {
        let days = game.next_host().unwrap() - game.day();
        wait(game, days);
        let host = game.roamers.ids().last().unwrap();
        let at = game.roamers[host].at;
        overwhelm(game, Foe::Roamer(host), at);
        game.ending
    };
    assert!(take(&mut early, NEIGHBOUR).contains(&Event::UnionWaits));
    assert_eq!([break_host(&mut early), break_host(&mut early)], [None, Some(Ending::Union)]);
    assert_eq!([break_host(&mut late), break_host(&mut late)], [None, None]);
    assert!(take(&mut late, NEIGHBOUR).contains(&Event::Ended(Ending::Union)));
}

#[test]
fn a_full_party_can_post_an_envoy_but_must_bring_one_to_gates_that_are_shut() {
    let mut game = quiet(Terrain::Plains, &[("party", 4)]);
    game.act(Command::Buy(Offer::Company(game.data.campaign.start.envoy))).unwrap();
    game.at = game.places[NEIGHBOUR].site.at;
    let mut full = game.clone();
    full.party[3] = full.party[1].clone();
    full.act(Command::Buy(Offer::Envoy)).unwrap();
    assert!(full.town_mut(NEIGHBOUR).has_envoy && full.party.len() == 4 && full.gold < game.gold);

    game.town_mut(NEIGHBOUR).goodwill = -1;
    game.act(Command::LeaveEnvoy).unwrap();
    assert!(game.town_mut(NEIGHBOUR).has_envoy && game.party.len() == 3);
}

#[test]
fn only_a_host_close_by_stalls_an_envoy() {
    let earned = [3, 4].map(|distance| {
        let mut game = quiet(Terrain::Mountain, &[("host_pace", 1)]);
        let gates = game.places[NEIGHBOUR].site.at;
        let at =
            game.land.within(gates, distance).find(|hex| hex.distance(gates) == distance).unwrap();
        let goblins = band(&game.data, &["Goblins"]);
        game.roamers.add(Roamer::new("Gnashers", Errand::Host { sacks: 1 }, at, goblins, HOME));
        game.post_envoy(NEIGHBOUR);
        game.town_mut(NEIGHBOUR).goodwill = 0;
        wait(&mut game, 1);
        game.town_mut(NEIGHBOUR).goodwill
    });
    assert_eq!(earned, [0, 12]);
}

#[test]
fn raiders_storm_before_a_treaty_is_signed() {
    let mut game = quiet(Terrain::Plains, &[]);
    let gates = game.places[NEIGHBOUR].site.at;
    let trolls = band(&game.data, &["Troll"; 8]);
    game.roamers.add(Roamer::new("Gnashers", Errand::Raid, gates, trolls, NEIGHBOUR));
    wait(&mut game, 1);
    game.post_envoy(NEIGHBOUR);
    game.town_mut(NEIGHBOUR).goodwill = TREATY - 1;
    game.crowns_needed = 3;
    assert!(wait(&mut game, 1).contains(&Event::Razed(NEIGHBOUR)) && game.ending.is_none());
}

#[test]
fn breaking_a_host_earns_twice_the_goodwill_of_beating_raiders() {
    let earned = [Errand::Raid, Errand::Host { sacks: 1 }].map(|errand| {
        let mut game = quiet(Terrain::Plains, &[]);
        let gates = game.places[NEIGHBOUR].site.at;
        let goblins = band(&game.data, &["Goblins"]);
        let foe = game.roamers.add(Roamer::new("Gnashers", errand, gates, goblins, NEIGHBOUR));
        game.town_mut(NEIGHBOUR).goodwill = 0;
        overwhelm(&mut game, Foe::Roamer(foe), gates);
        game.town_mut(NEIGHBOUR).goodwill
    });
    assert_eq!(earned, [25, 50]);
}

#[test]
fn a_lead_across_unseen_ground_is_a_guess() {
    let mut game = quiet(Terrain::Plains, &[]);
    assert!(game.leads().iter().all(|lead| !lead.is_guess));
    for hex in game.land.hexes() {
        game.marks[hex].is_seen = hex.distance(game.at) != 1;
    }
    assert!(game.leads().iter().all(|lead| lead.is_guess == (lead.at != game.at)));
}

#[test]
fn a_conquest_angers_kin_and_arms_every_free_settlement() {
    let mut game = quiet(Terrain::Plains, &[("conquest_fear", 100)]);
    let other = game.towns().last().unwrap().0;
    let faction = game.town_mut(NEIGHBOUR).faction;
    game.town_mut(other).faction = faction;
    game.town_mut(other).goodwill = 10;
    let garrison = |game: &Game| crate::crawl::member::might(&game.places[other].guard, &game.data);
    let before = garrison(&game);
    take(&mut game, NEIGHBOUR);
    assert!(garrison(&game) > before * 3 / 2 && game.town_mut(other).goodwill == 10 - 35);
}

#[test]
fn retreat_costs_a_tenth_of_the_purse_and_a_rout_a_day_and_some_companies() {
    let mut start = quiet(Terrain::Plains, &[("parting_blows", 0)]);
    let source = start.source().unwrap();
    start.at = start.places[source].site.at;
    start.gold = 500;
    start.act(Command::Attack(Foe::Guard(source))).unwrap();
    assert_eq!(start.act(Command::Camp), Err(Refusal::NotNow));
    start.act(Command::Give(Order::Retreat)).unwrap();
    assert_eq!((start.gold, start.party.len()), (450, 3));

    start.party.extend(band(&start.data, &["Bowmen"; 3]));
    let rallied = (0..40).map(|draws| {
        let mut game = Game { draws, ..start.clone() };
        game.act(Command::Attack(Foe::Guard(source))).unwrap();
        game.act(Command::Resolve).unwrap();
        assert_eq!((game.at, game.day()), (game.places[HOME].site.at, 2));
        game.party.len() - 1
    });
    // Seven in ten of 200, give or take three standard errors.
    assert!((120..=160).contains(&rallied.sum::<usize>()));
}

#[test]
fn the_more_doubt_the_more_glory() {
    let game = quiet(Terrain::Plains, &[]);
    let foe = Foe::Guard(game.source().unwrap());
    let might = crate::crawl::member::might(game.band(foe), &game.data);
    let percentages =
        [100, 80, 50, 10].map(|odds| (game.glory(foe, odds) * 100 + might / 2) / might);
    assert_eq!(percentages, [25, 111, 240, 240]);
}

#[test]
fn an_unpaid_company_gives_three_days_notice_and_stays_if_it_is_paid() {
    let mut game = quiet(Terrain::Plains, &[("upkeep", 100)]);
    game.gold = 0;
    assert!(wait(&mut game, 1).contains(&Event::Unpaid { who: "Spearmen".into(), leaves_on: 5 }));
    wait(&mut game, 2);
    let mut paid = Game { gold: game.upkeep(), ..game.clone() };
    assert!(wait(&mut game, 1).contains(&Event::Deserted("Spearmen".into())));
    assert_eq!((game.day(), game.party.len(), game.gold), (5, 2, 0));
    assert!(wait(&mut game, 1).contains(&Event::Unpaid { who: "Spearmen".into(), leaves_on: 9 }));
    wait(&mut paid, 4);
    assert_eq!(paid.party.len(), 3);
}

#[test]
fn no_two_heroes_share_a_name_however_few_names_there_are() {
    let few = |file: &str, text: &str| match file {
        "names" => r#"{"places": [["A"]], "heroes": [["Ver"], ["win", "da"]]}"#.to_owned(),
        _ => text.to_owned(),
    };
    for data in [data(), Arc::new(changed(few).unwrap())] {
        let mut game = game(&data, 11);
        let mut names = Vec::new();
        for _ in 0..40 {
            game.recruit(game.opening.captain);
            names.extend(game.party.pop().unwrap().name);
        }
        game.welcome(game.party[0].clone());
        let heroes = game.towns().filter_map(|(_, town)| town.hero.as_ref()).chain(&game.party);
        names.extend(heroes.filter_map(|hero| hero.name.clone()));
        assert!(names.len() > 45 && BTreeSet::from_iter(&names).len() == names.len(), "{names:?}");
    }
}

#[test]
fn what_has_not_been_seen_changes_no_lead_or_route() {
    let game = game(&data(), 3);
    let mut other = game.clone();
    for hex in other.land.hexes().filter(|&hex| !game.marks[hex].is_seen) {
        other.land[hex].terrain = Terrain::Ocean;
    }
    other.places.iter_mut().filter(|place| !place.is_scouted).for_each(|place| place.guard.clear());
    let view = |game: &Game| {
        let leads = game.leads().into_iter().chain(game.frontier());
        leads
            .map(|it| (it.at, it.hours, it.goal.foe().and_then(|foe| game.odds(foe, 9))))
            .collect::<Vec<_>>()
    };
    assert!(view(&game).len() > 2 && view(&game) == view(&other));
}

#[test]
fn a_refused_command_changes_nothing() {
    let mut game = game(&data(), 8);
    let random = &mut Seed(8).stream("commands");
    let state = |game: &Game| {
        (
            game.party.clone(),
            game.pack.clone(),
            [game.gold, game.hours],
            game.at,
            game.journal.len(),
        )
    };
    let mut refused = 0;
    while game.ending.is_none() {
        let [member, item] = [(); 2].map(|()| random.random_range(0..9_u32) as usize);
        let near = random.any_of(game.at.within(2)).unwrap();
        let some = [
            Command::Step(near),
            Command::Give(Order::Take(Stance::Charge)),
            Command::Resolve,
            Command::Answer(item),
            Command::Buy(random.any_of(game.offers()).unwrap_or(Offer::Hero)),
            Command::Attack(random.any_of(game.foes_here()).unwrap_or(Foe::Guard(HOME))),
            Command::Sell { item },
            Command::Equip { member, item },
            Command::Learn { member, skill: Id::new(item) },
            Command::SwapRank { member },
            Command::Dismiss { member },
            Command::LeaveEnvoy,
            Command::Build { town: Id::new(item * member * 2), work: Work::Market },
            Command::Feast(Id::new(item * member * 2)),
        ];
        let before = state(&game);
        if game.act(random.any_of(some).unwrap()).is_err() {
            assert!(state(&game) == before);
            refused += 1;
        }
    }
    assert!(refused > 100 && game.gold >= 0);
}
