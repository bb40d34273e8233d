use std::sync::Arc;

use rand::RngExt;

use super::*;
use crate::crawl::Id;
use crate::crawl::game::Command;
use crate::crawl::players::{Player, simulate};
use crate::crawl::tests::{changed, damaged, data, game};
use crate::files::printable;
use crate::random::{Dice, Seed, effort};

fn faults(file: &str, old: &str, new: &str) -> Vec<String> {
    let change = |name: &str, text: &str| {
        if name == file { text.replacen(old, new, 1) } else { text.to_owned() }
    };
    changed(change).unwrap_err().iter().map(Diagnostic::brief).collect()
}

#[test]
fn there_is_enough_of_everything_and_no_two_units_or_items_do_the_same() {
    let data = data();
    assert!(data.zones.len() >= 8 && data.sites.len() >= 16);
    assert!(data.units.len() >= 60 && data.items.len() >= 50);
    let units: Vec<_> = data.units.iter().map(|unit| (&unit.name, &unit.traits)).collect();
    let items: Vec<_> = data.items.iter().map(|it| (&it.boon.name, &it.boon.traits)).collect();
    for all in [units, items] {
        for (index, (name, traits)) in all.iter().enumerate() {
            let is_alike = |other: &[Id<Trait>]| {
                other.len() == traits.len() && other.iter().all(|it| traits.contains(it))
            };
            assert_eq!(all[..index].iter().find(|(_, other)| is_alike(other)), None, "{name}");
        }
    }
    assert!(data.traits.iter().all(|it| !it.meaning(&data).is_empty()));
}

#[test]
fn a_bad_reference_is_reported_by_file_and_line() {
    let line = |file: &str, word| {
        1 + data().sources[file].lines().position(|it| it.contains(word)).unwrap()
    };
    for (file, old, new, message) in [
        ("hordes", "\"Wolves\"", "\"Wolfs\"", "unknown unit `Wolfs`"),
        ("sites", "\"Root Crown\"", "\"Crown\"", "unknown item `Crown`"),
        ("units", "\"pikes\"", "\"pokes\"", "unknown trait `pokes`"),
        ("skills", "\"Strong arm\"", "\"hardy\"", "there is already a `hardy` in this list"),
        ("campaign", "[\"Marshal\"", "[\"Wolves\"", "every captain must be a hero"),
        ("campaign", "\"storms_on\": 52", "\"storms_on\": 38", "on which the host marches"),
        ("campaign", "\"swift\"", "\"sails\"", "only the party has any use for this knack"),
        (
            "world",
            "\"version\": 1",
            "\"version\": 3, \"x\": 0",
            "this file is version 3; this duskcast reads up to version 2",
        ),
    ] {
        let found = faults(file, old, new);
        let place = format!("{file}.json:{}:", line(file, old));
        assert!(
            found.len() == 1 && found[0].starts_with(&place) && found[0].ends_with(message),
            "{found:?}"
        );
    }
}

#[test]
fn a_trait_explains_itself_from_its_numbers() {
    let odd = r#"[{"name": "odd", "knack": "heals", "amount": 9,
                   "against": {"giant": 250}, "ground": {"hill": 80},
                   "stances": {"advance": 130, "brace": 90}},"#;
    let change =
        |file: &str, text: &str| text.replacen('[', if file == "traits" { odd } else { "[" }, 1);
    let data = changed(change).unwrap();
    let meaning = "heals the worst hurt by 9 a round, +150% against giant, -20% on hill, \
                   +30% in an advance, -10% in a brace";
    assert_eq!(data.traits[Id::new(0)].meaning(&data), meaning);
}

#[test]
fn the_version_1_mod_loads() {
    let data = Data::load(&Content::open("tests/fixtures/v1/crawl-mod").unwrap()).unwrap();
    assert_eq!(data.skills[Id::new(0)].stats, Stats { health: 3, attack: -1, armour: 2 });
    assert_eq!((data.dilemmas.len(), data.dilemmas[Id::new(0)].answers[0].delay), (1, 2));
}

#[test]
fn the_version_2_mod_loads() {
    let data = Data::load(&Content::open("tests/fixtures/v2/crawl-mod").unwrap()).unwrap();
    let rules = &data.campaign;
    let host = &rules.war.hosts[0];
    assert_eq!(
        (host.prey, host.temper, host.knack),
        (Prey::Yours, Some(Temper::Sly), Some((Knack::Swift, 1)))
    );
    assert_eq!(rules.blueprint(Work::Farms).map(|farms| farms.ready_in), Some(8));
    assert!(rules.loyalty.is_some() && rules.tactics.signs.is_some());
    assert_eq!(
        (data.hordes[Id::new(0)].temper, data.factions[Id::new(2)].temper),
        (Temper::Sly, Temper::Dogged)
    );
}

/// Each mod has some numbers pushed to extremes, or a list emptied.
#[test]
fn any_mod_that_loads_can_be_played_to_its_end() {
    let (mods, seed) = effort(60);
    let mut random = seed.stream("mods");
    let sources = data().sources.clone();
    let mut played = 0;
    for _ in 0..mods {
        let file = [
            "campaign",
            "campaign",
            "world",
            FILES[random.random_range(0..FILES.len() as u32) as usize],
        ][random.random_range(0..4_u32) as usize];
        let mut text = sources[file].clone();
        for _ in 0..random.random_range(1..3) {
            let wanted =
                if random.random_ratio(1, 6) { |c| c == '[' } else { |c: char| c.is_ascii_digit() };
            let places: Vec<_> = text.match_indices(wanted).map(|(at, _)| at).collect();
            let Some(start) = random.any_of(places) else { continue };
            let (length, new) = match &text[start..] {
                list if list.starts_with('[') => (list.find(']').unwrap_or(0), "["),
                number => (
                    number.find(|c: char| !c.is_ascii_digit()).unwrap_or(0),
                    ["0", "1", "24", "99", "400", "9999"][random.random_range(0..6_u32) as usize],
                ),
            };
            text.replace_range(start..start + length, new);
        }
        let shorten = |text: &str| {
            text.replace("\"days\": 56", "\"days\": 6")
                .replace("\"world_size\": 36", "\"world_size\": 24")
        };
        if let Ok(data) = changed(|name, old| shorten(if name == file { &text } else { old })) {
            let data = Arc::new(data);
            let tally =
                simulate(&data, Player::Careful, data.campaign.usual_difficulty(), 1, Seed(played));
            assert_eq!(tally.endings.values().sum::<u32>(), 1);
            played += 1;
        }
    }
    assert!(played > mods as u64 / 6, "only {played} loaded");
}

#[test]
fn a_damaged_file_is_reported_in_plain_text_or_else_can_be_played() {
    let (rounds, seed) = effort(360);
    let mut random = seed.stream("damage");
    let sources = data().sources.clone();
    let mut loaded = 0;
    for file in FILES.into_iter().cycle().take(rounds) {
        let text = damaged(&sources[file], &mut random);
        match changed(|name, old| if name == file { &text } else { old }.to_owned()) {
            Ok(data) => {
                assert!(game(&Arc::new(data), loaded).act(Command::Camp).is_ok(), "{text}");
                loaded += 1;
            }
            Err(faults) => {
                for fault in faults.iter() {
                    let shown = fault.to_string();
                    let is_plain = shown.lines().all(|line| line == printable(line));
                    assert!(fault.file().is_some() && is_plain, "{shown:?}");
                }
            }
        }
    }
    assert!((1..rounds as u64).contains(&loaded), "{loaded} loaded");
}
