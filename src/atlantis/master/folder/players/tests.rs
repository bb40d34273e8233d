use std::collections::BTreeMap;

use super::*;
use crate::atlantis::report::Reporter;
use crate::atlantis::rules::geography::Level;
use crate::atlantis::{testing, turn, world};
use crate::content::Content;
use crate::random::Seed;

struct Played {
    game: Game,
    remarks: String,
    /// Faction 3's, with its wrapping undone.
    report: String,
}

/// Runs a turn with `lines` under the block of faction 3, whose leader is `LEADER`.
/// `START` is the first start city.
fn play(lines: &str) -> Played {
    let mut game = world::create(&Content::built_in(), testing::rules(&[]), 8, 8, Seed(1)).unwrap();
    game.add_faction();
    game[FactionId(3)].email = Some("ada@example.org".into());
    let (x, y) = game.levels[Level::SURFACE].coordinates(game.starts[0]);
    let lines = lines.replace("LEADER", &game.last_unit.to_string());
    let text = write(&game) + lines.replace("START", &format!("{x} {y}")).as_str();
    let applied = Players::parse(Text::new("players.in", text)).unwrap().apply(&mut game).unwrap();
    let news = turn::run_with(&mut game, BTreeMap::new(), applied.decrees);
    let report = Reporter::new(&game, &news).report(FactionId(3)).text();
    let report = report.split_whitespace().collect::<Vec<_>>().join(" ");
    Played { game, remarks: applied.remarks.join("\n"), report }
}

#[test]
fn each_reward_is_paid_and_reported() {
    let unclaimed = |played: &Played| played.game[FactionId(3)].unclaimed;
    let paid = play("Reward: 500\nRewardTimes\nFaction: 3\nReward: -20\n");
    assert_eq!(unclaimed(&paid) - unclaimed(&play("")), 500 + 50 - 20);
    let told = "Reward of 500 silver. Times reward of 50 silver. Reward of -20 silver.";
    assert!(paid.report.contains(told), "{}", paid.report);
}

#[test]
fn a_new_unit_gets_its_items_skills_and_orders() {
    let played = play(
        "Loc: 0 0 0\nNewUnit: 7\nItem: gm7 5 LEAD\nItem: gm7 900 silver\nSkill: gm7 combat 30\n\
         Order: gm7 name unit Gift\nOrder: gm7 @study combat\nItem: LEADER 2 \"plate armor\"\n",
    );
    let (_, gift) = played.game.units.iter().find(|(_, unit)| unit.name == "Gift").unwrap();
    let rules = &played.game.rules;
    assert_eq!((gift.men(rules), gift.days(rules.known.combat)), (5, 60));
    assert!(played.report.contains("Is given to your faction."));
    assert!(played.report.contains("Is given 2 plate armor [PARM] by the gods."));
    assert_eq!(played.remarks, "");
    assert_eq!(played.game[FactionId(3)].last_orders, 1);
}

#[test]
fn a_faction_can_start_elsewhere_or_with_no_leader() {
    let game =
        play("Faction: new START 1\nFaction: new NoLeader\nNewUnit: 1\nItem: gm1 3 LEAD\n").game;
    let units = |id| {
        let units = game.units_of(FactionId(id));
        units.map(|(_, unit)| (unit.region, unit.men(&game.rules))).collect::<Vec<_>>()
    };
    assert_eq!(units(4), [(game.starts[0], 1)]);
    assert_eq!(units(5), [(Game::NEXUS, 3)]);
}

#[test]
fn one_who_leaves_is_listed_once_more_and_then_passed_over() {
    let mut game = play("Order: quit\n").game;
    assert_eq!(game.players().count(), 0);
    let listed = write(&game);
    assert!(listed.contains("Faction: 3\nName: Faction (3)\nEmail: ada@example.org\n"));

    let applied = Players::parse(Text::new("", listed)).unwrap().apply(&mut game).unwrap();
    assert!(applied.remarks.is_empty());
    turn::run_with(&mut game, BTreeMap::new(), applied.decrees);
    assert!(!write(&game).contains("Faction: 3"));
}

#[test]
fn a_line_that_cannot_be_done_is_named_and_the_turn_goes_on() {
    for (lines, warning) in [
        (
            "Pasword: x",
            "`Pasword` is an unknown key, and is carried over. Did you mean `Password`?",
        ),
        ("Faction: 9\nName: Gone (9)", "The game has no faction 9"),
        ("Item: 1 5 SWOR", "Faction 3 has no unit 1."),
        ("Item: LEADER 5 gloop", "There is no item `gloop`."),
        ("NewUnit: 1", "needs a `Loc` line"),
        ("Loc: 1 2 1", "There is no region at (1,2) on level 1."),
        ("Skill: gm2 COMB 30", "No `NewUnit: 2` above"),
        ("Order: LEADER form 1", "Only an order of one line"),
    ] {
        let remarks = play(lines).remarks;
        assert!(remarks.starts_with("Warning: players.in:33: "), "{remarks}");
        assert!(remarks.contains(warning), "{remarks}");
    }
}

#[test]
fn a_line_that_could_be_misread_is_refused() {
    for (lines, fault) in [
        ("Name: A\nFaction: 3\nName: B", "`Name` is given twice"),
        ("Item: gm1 LEAD", "`Item` must be a unit, an amount and an item"),
        ("Faction: new 1 2", "`Faction` must be a number, or `new`"),
        ("Reward: lots", "`Reward` must be a number"),
    ] {
        let text = Text::new("", format!("{MARK}\nTurnNumber: 1\nFaction: 3\n{lines}\n"));
        assert!(Players::parse(text).err().unwrap().brief().contains(fault), "{lines}");
    }
}
