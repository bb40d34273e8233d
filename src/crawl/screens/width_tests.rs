//! Nothing is cut off at 80 by 24, with the fullest party and pack and the longest names.

use std::sync::Arc;

use super::*;
use crate::crawl::Id;
use crate::crawl::data::{Data, Role};
use crate::crawl::game::{Foe, HOME};
use crate::crawl::member::{Gear, Member};
use crate::crawl::tests::{changed, data, game};
use crate::term::testing::{press, stage};

/// The built-in rules, and the same with every name as long as a mod may make it.
fn rule_sets() -> [Arc<Data>; 2] {
    let load = || changed(|_, text| text.to_owned()).unwrap();
    let mut long = load();
    let names = (long.units.iter_mut().map(|it| &mut it.name))
        .chain(long.traits.iter_mut().map(|it| &mut it.name))
        .chain(long.items.iter_mut().map(|it| &mut it.boon.name))
        .chain(long.modifiers.iter_mut().chain(long.skills.iter_mut()).map(|it| &mut it.name))
        .chain(long.factions.iter_mut().map(|it| &mut it.name))
        .chain(long.hordes.iter_mut().map(|it| &mut it.name));
    names.for_each(|name| *name = format!("{name:x<18}"));
    [load(), long].map(Arc::new)
}

/// Late in a campaign that has gone well, with everything known.
fn laden(data: &Arc<Data>) -> Game {
    let mut game = game(data, 11);
    while game.next_host().is_some() {
        let command = match (game.engaged(), game.dilemma) {
            (Some(_), _) => Command::Resolve,
            (_, Some(id)) => Command::Answer(data.dilemmas[id].answers.len() - 1),
            _ => Command::Camp,
        };
        game.act(command).unwrap();
    }
    game.dilemma = None;
    game.gold = 9999;
    game.places.iter_mut().for_each(|place| (place.is_known, place.is_scouted) = (true, true));
    let gear = |(n, item)| Gear { item, modifier: Some(Id::new(n % data.modifiers.len())) };
    game.pack = data.items.ids().skip(data.items.len() - 6).enumerate().map(gear).collect();
    let captain = &mut game.party[0];
    (captain.level, captain.wounds) = (10, 1);
    captain.skills = data.skills.ids().skip(3).take(9).collect();
    captain.gear = game.pack[3..].to_vec();
    let mut units: Vec<_> = data.units.ids().filter(|&id| !data.units[id].is_hero).collect();
    units.sort_by_key(|&id| (data.units[id].price > 0, data.units[id].name.len()));
    game.party.truncate(1);
    game.party.extend(units.iter().rev().take(8).map(|&unit| Member::new(data, unit)));
    game
}

fn scene(game: &Game) -> Crawl {
    Crawl { is_greeted: true, ..Crawl::new(&Setup::default(), None, game.clone()) }
}

#[track_caller]
fn assert_whole(screen: &str, text: &str) {
    let missing = text.split([' ', '-', '\n']).find(|word| !screen.contains(word));
    assert!(missing.is_none(), "{missing:?} of {text:?} is not in\n{screen}");
}

/// Asks a question, and looks at it with the cursor on each answer.
#[track_caller]
fn assert_asked_whole(game: &Game, ask: impl Fn(&mut Crawl)) {
    let mut crawl = scene(game);
    ask(&mut crawl);
    let words = crawl.question.as_ref().unwrap().words();
    let mut stage = stage(crawl);
    for words in words {
        assert_whole(&stage.text(), &words);
        press(&mut stage, "down");
    }
}

#[test]
fn every_question_shows_all_its_words() {
    for data in rule_sets() {
        let mut game = laden(&data);
        assert_asked_whole(&game, Crawl::offer_leads);
        assert_asked_whole(&game, |crawl| crawl.offer_realm(None));
        assert_asked_whole(&game, |crawl| crawl.govern(HOME, None));
        assert_asked_whole(&game, |crawl| crawl.offer_changes(0));
        let who = game.roamers.such_that(|it| it.is_host()).last().unwrap();
        assert_asked_whole(&game, |crawl| crawl.raise_alarm(&Event::Marches { who, on: HOME }));
        for dilemma in data.dilemmas.ids() {
            assert_asked_whole(&game, |crawl| crawl.pose(dilemma));
        }
        for id in game.places.ids() {
            game.at = game.places[id].site.at;
            if id.index() % 6 == 0 && game.places[id].town.is_some() {
                assert_asked_whole(&game, |crawl| crawl.open_market(0));
            }
            if matches!(game.kind(id).role, Role::Vault | Role::Source) {
                assert_asked_whole(&game, |crawl| crawl.offer_fight(Foe::Guard(id)));
            }
        }
        game.party[0].skills.pop();
        assert_asked_whole(&game, |crawl| crawl.offer_skills(0));
    }
}

#[test]
fn the_party_its_pack_and_both_sides_of_a_battle_are_named_in_full() {
    for data in rule_sets() {
        let mut game = laden(&data);
        let names =
            |band: &[Member]| band.iter().map(|it| it.title(&data)).collect::<Vec<_>>().join(" ");
        let pack: Vec<_> = game.pack.iter().map(|gear| gear.name(&data)).collect();
        let mut map = stage(scene(&game));
        assert_whole(&map.text(), &format!("{} {}", names(&game.party), words::forewarning(&game)));
        let roster = press(&mut map, "i");
        assert_whole(&roster, &format!("{} {} For the rest", names(&game.party), pack.join(" ")));
        assert!(!roster.contains('…'), "{roster}");

        let host = game.roamers.such_that(|it| it.is_host()).last().unwrap();
        game.roamers[host].at = game.at;
        let looked_at = press(&mut stage(scene(&game)), "x");
        assert_whole(&looked_at, &words::account(&game, Goal::Roamer(host)));

        let foe = Foe::Roamer(host);
        game.act(Command::Attack(foe)).unwrap();
        let battle = stage(scene(&game)).text();
        let sides = format!("{} {}", names(&game.our_side(foe)), names(game.band(foe)));
        assert_whole(&battle, &format!("{sides} great host round 1 of 12 Advance they will"));
        assert!(!battle.contains('…'), "{battle}");
    }
}

#[test]
fn a_heros_long_name_runs_over_rows_in_a_battle_and_never_crowds_out_the_orders() {
    let battle_of = |name: &str, heroes: usize| {
        let mut game = game(&data(), 1);
        game.party = vec![Member { name: Some(name.to_owned()), ..game.party[0].clone() }; heroes];
        let hamlet = Id::new(1);
        game.at = game.places[hamlet].site.at;
        game.places[hamlet].is_scouted = true;
        game.act(Command::Attack(Foe::Guard(hamlet))).unwrap();
        stage(scene(&game)).text()
    };
    for name in
        ["Ysabeau of Underbridge", "Ysabeau Thrice-crowned, Warden of the Uttermost Marches"]
    {
        assert_whole(&battle_of(name, 3), &format!("{name} 34 Advance Retreat"));
    }
    assert_whole(&battle_of(&"Y".repeat(96), 9), "YYY… 34 Advance Charge Brace");
}
