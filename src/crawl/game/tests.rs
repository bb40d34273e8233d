use std::path::Path;

use rand::RngExt;

use super::*;
use crate::crawl::data::{Role, Stance, Terrain};
use crate::crawl::players::{Careful, Player, simulate};
use crate::crawl::tests::{band, damaged, data, game, with_numbers};
use crate::random::{Dice, effort};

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
fn a_host_wastes_the_land_razes_settlements_and_ends_the_campaign_at_home() {
    let mut game = quiet(Terrain::Plains, &[("regrowth", 0), ("days", 99)]);
    let towns = game.towns().count();
    while game.ending.is_none() {
        wait(&mut game, 1);
    }
    assert_eq!(game.ending, Some(Ending::HomeFell));
    assert!(game.towns().count() <= towns - 3 && count(&game, Terrain::Ash) > 25);
    assert_eq!(game.act(Command::Camp), Err(Refusal::NotNow));
}

#[test]
fn breaking_a_host_weakens_the_source_and_taking_that_wins() {
    let mut game = quiet(Terrain::Plains, &[]);
    let days = game.next_host().unwrap() + 1;
    wait(&mut game, days);
    let source = game.source().unwrap();
    let at = game.roamers[Id::new(0)].at;
    let guards = game.places[source].guard.len();
    overwhelm(&mut game, Foe::Roamer(Id::new(0)), at);
    assert_eq!(game.places[source].guard.len(), guards - 1);
    assert!(take(&mut game, source).contains(&Event::Ended(Ending::Source)));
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
fn a_union_takes_crowns_and_a_broken_host_in_either_order() {
    let mut early = quiet(Terrain::Plains, &[]);
    early.crowns_needed = 3;
    let mut late = early.clone();
    let break_host = |game: &mut Game| {
        let days = game.next_host().unwrap() - game.day();
        wait(game, days);
        let at = game.roamers[Id::new(0)].at;
        overwhelm(game, Foe::Roamer(Id::new(0)), at);
        game.ending
    };
    assert!(take(&mut early, NEIGHBOUR).contains(&Event::UnionWaits));
    assert_eq!((early.ending, break_host(&mut early)), (None, Some(Ending::Union)));
    assert_eq!(break_host(&mut late), None);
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
fn envoys_are_stalled_until_the_host_is_broken() {
    let mut game = quiet(Terrain::Plains, &[]);
    let days = game.next_host().unwrap() - 1;
    wait(&mut game, days);
    game.post_envoy(NEIGHBOUR);
    let goodwill = game.town_mut(NEIGHBOUR).goodwill;
    wait(&mut game, 2);
    assert_eq!(game.town_mut(NEIGHBOUR).goodwill, goodwill);
    let at = game.roamers[Id::new(0)].at;
    overwhelm(&mut game, Foe::Roamer(Id::new(0)), at);
    let goodwill = game.town_mut(NEIGHBOUR).goodwill;
    wait(&mut game, 1);
    assert!(game.town_mut(NEIGHBOUR).goodwill > goodwill);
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
fn retreat_costs_a_fifth_of_the_purse_and_a_rout_costs_the_companies() {
    let mut game = quiet(Terrain::Plains, &[("parting_blows", 0)]);
    let source = game.source().unwrap();
    game.at = game.places[source].site.at;
    game.gold = 500;
    game.act(Command::Attack(Foe::Guard(source))).unwrap();
    assert_eq!(game.act(Command::Camp), Err(Refusal::NotNow));
    game.act(Command::Give(Order::Retreat)).unwrap();
    assert_eq!((game.gold, game.party.len()), (400, 3));
    game.act(Command::Attack(Foe::Guard(source))).unwrap();
    game.act(Command::Resolve).unwrap();
    assert_eq!((game.party.len(), game.at, game.day()), (1, game.places[HOME].site.at, 3));
}

#[test]
fn an_unpaid_company_deserts() {
    let mut game = quiet(Terrain::Plains, &[("upkeep", 100)]);
    game.gold = 0;
    assert!(wait(&mut game, 1).contains(&Event::Deserted("Spearmen".into())));
    assert_eq!((game.party.len(), game.gold), (2, 0));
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
fn a_loaded_campaign_goes_on_as_the_unsaved_one_does() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = game(&data(), 5);
    let mut player = Careful::new(Seed(5));
    let mut twin = game.clone();
    let mut reloads_in_battle = 0;
    for turn in 0..220 {
        let command = match (game.battle(), player.command(&game)) {
            (Some(battle), _) if battle.round == 1 => Command::Give(Order::Take(Stance::Brace)),
            (_, command) => command,
        };
        let is_in_battle = game.battle().is_some_and(|battle| battle.round == 2);
        if turn % 50 == 0 || is_in_battle {
            crate::crawl::tests::save(&twin, folder.path());
            twin = Game::read(&save::save_path(folder.path())).unwrap().unwrap();
            reloads_in_battle += i32::from(is_in_battle);
        }
        assert_eq!(game.act(command), twin.act(command));
    }
    assert!(reloads_in_battle > 2 && game.day() > 15);
    assert_eq!(serde_json::to_string(&game).unwrap(), serde_json::to_string(&twin).unwrap());
}

#[test]
fn the_version_1_save_opens_and_one_that_is_damaged_is_refused() {
    let fixture = Path::new("tests/fixtures/v1/crawl.json");
    let mut game = Game::read(fixture).unwrap().unwrap();
    assert!(game.seed() == Seed(7) && game.battle().is_some_and(|battle| battle.round == 2));
    game.act(Command::Resolve).unwrap();

    let folder = tempfile::tempdir().unwrap();
    let text = std::fs::read_to_string(fixture).unwrap().replacen("\"unit\":", "\"unit\":99", 1);
    std::fs::write(folder.path().join("crawl.json"), text).unwrap();
    assert!(
        Game::read(&save::save_path(folder.path()))
            .is_err_and(|fault| fault.message().contains("checksum"))
    );
}

#[test]
fn a_damaged_save_is_refused_by_name_or_else_is_the_same_campaign() {
    let folder = tempfile::tempdir().unwrap();
    let (rounds, seed) = effort(80);
    let path = folder.path().join("crawl.json");
    let random = &mut seed.stream("saves");
    let sample = std::fs::read_to_string("tests/fixtures/v1/crawl.json").unwrap();
    let read = |text: &str| {
        std::fs::write(&path, text).unwrap();
        Game::read(&path).map(|game| serde_json::to_string(&game).unwrap())
    };
    let whole = read(&sample).unwrap();
    let mut refused = 0;
    for round in 0..rounds {
        // The heading is a tiny part of the file, and has a reader of its own.
        let (head, rest) = sample.split_at(if round % 4 == 0 { 90 } else { sample.len() });
        match read(&(damaged(head, random) + rest)) {
            Ok(game) => assert!(game == whole, "round {round} of {seed}"),
            Err(fault) => {
                assert_eq!(fault.file(), Some(&*path), "round {round} of {seed}");
                refused += 1;
            }
        }
    }
    assert!(refused > rounds / 2);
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
        ];
        let before = state(&game);
        if game.act(random.any_of(some).unwrap()).is_err() {
            assert!(state(&game) == before);
            refused += 1;
        }
    }
    assert!(refused > 100 && game.gold >= 0);
}

#[test]
fn care_wins_and_idleness_and_haste_do_not() {
    let data = data();
    let won = |player, games| {
        simulate(&data, player, data.campaign.usual_difficulty(), games, Seed(1)).won
    };
    assert_eq!([won(Player::Idle, 2), won(Player::Rush, 1)], [0, 0]);
    assert!(won(Player::Careful, 4) > 0);
}
