//! Games of random orders, in which nothing may appear, vanish or show unless the rules say so.

use std::collections::BTreeMap;

use super::scenario::{HOME, Scenario};
use crate::atlantis::game::{Flag, Game, Market, Reveal, UnitId};
use crate::atlantis::report::Report;
use crate::random::{Dice, Stream, effort};

/// `U` is any unit, `N` a number, `I` an item, `S` a skill, `D` a direction and `F` a faction.
const PEACE: [&str; 33] = [
    "give U N I",
    "give U all I",
    "give U all men",
    "give U all items",
    "give 0 N I",
    "take from U N I",
    "give U unit",
    "exchange U 1 silv 1 silv",
    "claim N",
    "withdraw N I",
    "buy N I",
    "buy all peasants",
    "sell N I",
    "sell all I",
    "tax",
    "pillage",
    "guard 1",
    "share 1",
    "consume faction",
    "steal U I",
    "form 1, claim N, buy 1 peasant, end, give new 1 N I",
    "study S",
    "teach U",
    "work",
    "entertain",
    "move D D",
    "enter 1",
    "leave",
    "produce iron",
    "declare F ally",
    "declare F friendly",
    "reveal unit",
    "forget S",
];
const WAR: [&str; 22] = [
    "attack U",
    "assassinate U",
    "advance D D",
    "declare F hostile",
    "declare default unfriendly",
    "behind 1",
    "avoid 1",
    "spoils walk",
    "build tower",
    "build longship",
    "build help U",
    "destroy",
    "evict U",
    "promote U",
    "join U merge",
    "enter 100",
    "sail D D",
    "give U 1 longship",
    "cast wolf",
    "combat fire",
    "cast invisibility units U",
    "cast gate_lore random units U",
];
const UNITS: [&str; 7] = [
    "8 VIKI 900 SILV 3 SWOR 9 GRAI comb=90",
    "1 LEAD 500 SILV 2 IRON stea=90",
    "4 ORC 300 SILV 1 HORS mini=30",
    "1 LEAD 700 SILV obse=30 ente=90 comb=180",
    "6 VIKI 20 WOOD ship=30",
    "2 LEAD 9 STON buil=30 sail=90",
    "1 LEAD wolf=30 fire=90 invi=180 gate=180",
];

fn scenario(random: &mut Stream) -> Scenario {
    static EMPTY: std::sync::OnceLock<Game> = std::sync::OnceLock::new();
    let game = EMPTY
        .get_or_init(|| Scenario::with(&["MAINTENANCE_COST=10", "LEADER_COST=20"], &[]).game)
        .clone();
    let mut scenario =
        Scenario { game, news: Default::default() }.seeded(random.below(1000) as u64);
    for faction in [3, 4, 5].repeat(5) {
        scenario.add(&format!("{faction}: {}", random.pick(&UNITS).unwrap()));
    }
    let item = |name| scenario.game.rules.item(name).unwrap();
    let market = |name| Market::steady(item(name), 5, 30);
    let wanted = vec![market("GRAI"), market("IRON")];
    let for_sale = vec![market("SWOR")];
    let iron = item("IRON");
    let home = scenario.region(HOME);
    home.wanted = wanted;
    home.for_sale = for_sale;
    home.products.add(iron, 6);
    scenario.launch(HOME, 2, "LONG").build(HOME, "tower");
    [HOME, (8, 8)].into_iter().for_each(|place| scenario.game.open_gate(scenario.at(place)));
    scenario
}

fn orders(game: &Game, forms: &[&str], random: &mut Stream) -> String {
    let units: Vec<_> = game
        .units
        .iter()
        .filter(|(id, it)| id.0 > 10 && it.faction.is_player())
        .map(|it| it.0)
        .collect();
    let mut text = String::new();
    for id in units.iter().flat_map(|id| [id; 3]) {
        let words = random.pick(forms).unwrap().split(' ').map(|word| match word.trim_end_matches(',') {
            "U" => random.pick(&units).unwrap().to_string(),
            "N" => random.pick(&[0, 1, 2, 5, 100, 1_000_000_000]).unwrap().to_string(),
            "I" => random.pick(&["silv", "silv", "viki", "lead", "swor", "grai", "iron"]).unwrap().into(),
            "S" => random.pick(&["comb", "stea", "obse"]).unwrap().into(),
            "D" => random.pick(&["n", "s", "se", "nw"]).unwrap().into(),
            "F" => (3 + random.below(3)).to_string(),
            plain => plain.into(),
        } + if word.ends_with(',') { "," } else { "" });
        text += &format!("{id}: {} |", words.collect::<Vec<_>>().join(" "));
    }
    text
}

type Ledger = BTreeMap<String, i64>;

/// All that the players have, by abbreviation, with all races as one.
fn wealth(game: &Game) -> Ledger {
    let mut ledger =
        Ledger::from([("SILV".into(), game.factions.values().map(|it| it.unclaimed).sum())]);
    for (item, count) in game.units.iter().flat_map(|(_, unit)| unit.items.iter()) {
        *ledger.entry(account(&game.rules[item].abbr)).or_default() += count;
    }
    ledger.retain(|_, count| *count != 0);
    ledger
}

fn account(abbr: &str) -> String {
    if ["VIKI", "ORC", "LEAD"].contains(&abbr) { "MEN" } else { abbr }.into()
}

/// Books what a line of a report says came into the world or left it.
fn book(ledger: &mut Ledger, line: &str, game: &Game) {
    let words: Vec<_> = line.split([' ', '$', '.', ',']).filter(|word| !word.is_empty()).collect();
    let numbers: Vec<i64> = words.iter().filter_map(|word| word.parse().ok()).collect();
    let count = words[1].parse().unwrap_or(1);
    let item = words
        .iter()
        .find_map(|word| word.strip_prefix('[')?.strip_suffix(']'))
        .map(account)
        .unwrap_or_default();
    let last = numbers.last().copied().unwrap_or(0);
    let (goods, silver) = match words[0] {
        "Buys" => (count, -count * last),
        "Sells" => (-count, count * last),
        "Withdraws" => {
            let price = game.rules.withdrawal_price(game.rules.item(&item).unwrap());
            (count, -count * price.unwrap())
        }
        "Produces" => (count, 0),
        "Discards" | "Disbands" | "Consumes" => (-count, 0),
        "Borrows" => (-count, 0),
        "Collects" | "Pillages" | "Earns" => (0, count),
        "Studies" => (0, -last),
        "Claims" if line.ends_with("maintenance.") => (0, -count),
        _ if line.ends_with("starve to death.") => {
            return *ledger.entry("MEN".into()).or_default() -= last;
        }
        _ => return,
    };
    *ledger.entry(item).or_default() += goods;
    *ledger.entry("SILV".into()).or_default() += silver;
}

#[test]
fn in_peace_all_that_appears_or_vanishes_is_in_the_reports() {
    let (games, seed) = effort(25);
    let random = &mut seed.stream("peace");
    let mut checked = 0;
    for _ in 0..games {
        let mut scenario = scenario(random);
        for _ in 0..4 {
            let mut ledger = wealth(&scenario.game);
            let orders = orders(&scenario.game, &PEACE, random);
            let present = |game: &Game| -> std::collections::BTreeSet<_> {
                game.units.iter().map(|(_, unit)| (unit.region, unit.faction)).collect()
            };
            let before = present(&scenario.game);
            scenario.play(&orders);
            let inboxes = scenario.news.inboxes.values();
            let lines: Vec<_> = inboxes
                .flat_map(|it| it.events.notes(&scenario.game).chain(it.errors.clone()))
                .map(|it| it.text)
                .collect();
            // Goods that no one is left to carry are lost uncounted.
            if !before.is_subset(&present(&scenario.game)) {
                continue;
            }
            lines.iter().for_each(|line| book(&mut ledger, line, &scenario.game));
            ledger.retain(|_, count| *count != 0);
            assert_eq!(wealth(&scenario.game), ledger, "{orders}\n{lines:#?}");
            checked += 1;
        }
    }
    assert!(checked > 3 * games);
}

#[test]
fn a_battle_makes_no_one_richer_in_all() {
    let (games, seed) = effort(25);
    let random = &mut seed.stream("battle");
    let mut battles = 0;
    for _ in 0..games {
        let mut scenario = scenario(random);
        let before = wealth(&scenario.game);
        let orders = orders(&scenario.game, &WAR[..8], random);
        let after = wealth(&scenario.play(&orders).game);
        assert!(after.iter().all(|(item, count)| *count <= before[item]), "{orders}");
        let totals = scenario
            .news
            .battles
            .iter()
            .flat_map(|it| it.lines.iter().skip_while(|line| *line != "Total Casualties:"));
        let dead = totals.filter_map(|line| {
            line.rsplit_once(" loses ")?.1.trim_end_matches('.').parse::<i64>().ok()
        });
        assert_eq!(before["MEN"] - after["MEN"], dead.sum::<i64>(), "{orders}");
        battles += scenario.news.battles.len();
    }
    assert!(battles > games);
}

/// Holds a report against the rules of stealth, written out afresh.
fn assert_shows_only_what_is_seen(game: &Game, report: &Report) -> usize {
    let rules = &*game.rules;
    let reader = report.faction.number;
    let mut hidden = 0;
    for region in &report.regions {
        let id = game.region_ids().find(|&id| game.place(id) == region.place).unwrap();
        let own = game.units_in(id).filter(|(_, unit)| unit.faction.0 == reader);
        let observation =
            own.map(|(_, unit)| unit.observation(rules)).max().expect("it has a unit there");
        for (number, unit) in game.units_in(id).filter(|(_, unit)| unit.faction.0 != reader) {
            let stealth = unit.stealth(rules);
            let is_seen = observation >= stealth
                || unit.is(Flag::Guard)
                || unit.inside.is_some()
                || unit.reveal != Reveal::Nothing;
            let Some(seen) = region.all_units().find(|seen| UnitId(seen.unit.number) == number)
            else {
                assert!(!is_seen);
                hidden += 1;
                continue;
            };
            assert!(is_seen && !seen.is_own && seen.unit.details.is_none());
            assert_eq!(
                seen.unit.faction.is_some(),
                observation > stealth || unit.reveal == Reveal::Faction
            );
            assert!(seen.unit.items.iter().all(|goods| goods.label.abbr != "SILV"));
        }
    }
    let text = report.text();
    assert!(text.lines().all(|line| line.chars().count() <= 70) && !text.contains("secret"));
    hidden
}

#[test]
fn no_report_shows_what_its_faction_cannot_see_and_the_same_orders_give_the_same_game() {
    let (games, seed) = effort(12);
    let random = &mut seed.stream("war");
    let mut hidden = 0;
    for _ in 0..games {
        let mut scenario = scenario(random);
        scenario.terrain((4, 6), "ocean").faction(4).password = Some("secret".into());
        for _ in 0..6 {
            let orders = orders(&scenario.game, &[&PEACE[..], &WAR].concat(), random);
            let mut twin = Scenario { game: scenario.game.clone(), news: Default::default() };
            assert_eq!(scenario.play(&orders).text(1), twin.play(&orders).text(1));
            for faction in scenario.game.players() {
                hidden +=
                    assert_shows_only_what_is_seen(&scenario.game, &scenario.report(faction.0));
            }
        }
    }
    assert!(hidden > games);
}
