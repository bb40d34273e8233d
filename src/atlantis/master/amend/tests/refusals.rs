//! Commands that are wrong, and commands at random.

use std::collections::BTreeSet;

use super::*;
use crate::random::Dice;

#[test]
fn a_refused_command_says_why_and_changes_nothing() {
    let mut game = after(
        "region 1,1 unit 3 10 orcs\nunit 141 skill combat 1\nregion 1,1 build ruin
         region 7,1 fleet 1 cog\nunit 140 move 7,1 100\nregion 3,3 race none",
    );
    let before = state(&game);
    for (line, cause) in [
        ("regoin 1,1 name X", "did you mean `region`"),
        ("show region 1,2", "x + y is even"),
        ("show region 9,1", "x runs from 0 to 7"),
        ("show region 1, 1", "with no spaces"),
        ("show region 1,1,underwold", "did you mean `underworld`"),
        ("show unit 999", "there is no unit 999"),
        ("show faction 9", "there is no faction 9"),
        ("help zebra", "no command mentions"),
        ("region 0,0,nexus terrain plain", "the Nexus has no land"),
        ("region 1,1 terrain forrest", "did you mean `forest`"),
        ("region 1,1 terrain ocean", "no town, structure, unit or gate"),
        ("region 4,4 terrain tunnels", "there is a town here"),
        ("region 1,1 name High Moor", "goes in quotes"),
        ("region 1,1 name \"High Moor", "never closed"),
        ("region 1,1 name Moor(2)", "no brackets"),
        ("region 1,1 race horses", "horses are not a race"),
        ("region 7,3 race orcs", "on water"),
        ("region 4,4 race none", "a town needs people"),
        ("region 3,3 people 5", "nobody lives here"),
        ("region 1,1 people -5", "from 0 to 1000000"),
        ("region 1,1 wage 13.55", "as 13 or 13.5"),
        ("region 1,1 product 5 swords", "from the land"),
        ("region 1,1 gate off", "no gate here"),
        ("region 7,3 gate on", "needs land"),
        ("region 1,1 wants 5 orcs", "not goods"),
        ("region 1,1 sells 5 wood 0", "a price from 1"),
        ("region 1,1 sells 0 wood", "sells no wood"),
        ("region 4,4 town add city Ely", "a town here already"),
        ("region 1,1 town name Ely", "no town here"),
        ("region 1,1 town people 50", "no town here"),
        ("region 4,4 town remove", "the Nexus leads to this city"),
        ("region 1,1 build towr", "did you mean `tower`"),
        ("region 7,3 build tower", "only a lair"),
        ("region 1,1 shaft 7,3", "land at both ends"),
        ("region 2,2 fleet 1 cog", "water or a shore"),
        ("region 7,3 fleet 1 cog 2 horses", "not ships"),
        ("region 1,1 structure 2 name X", "no structure 2"),
        ("region 7,1 structure 100 remove", "would drown"),
        ("region 1,1 unit 3 5 wolves", "no men"),
        ("unit 141 name", "needs a name"),
        ("unit 141 give 1 leader", "never share a unit"),
        ("unit 140 give 1 leader", "a mage is a single leader"),
        ("unit 141 give 999991 orcs", "over 1000000"),
        ("unit 141 give 5 silver now", "one word too many"),
        ("unit 141 take 11 orcs", "only 10 orcs"),
        ("unit 141 take all orcs", "no men"),
        ("unit 141 skill combat 5", "cannot pass level"),
        ("unit 141 skill mining 1", "only leaders"),
        ("unit 141 move 7,3", "would drown"),
        ("unit 141 move 1,1 1", "closed to players"),
        ("unit 142 faction 3", "no men"),
        ("unit 141 remove all", "one word too many"),
        ("faction 3 give 99999999999999999999", "from 1 to"),
        ("faction 3 take 5071", "only 5070"),
    ] {
        let fault = command(&mut game, line).expect_err(line).to_string();
        assert!(fault.contains(cause), "{line}: {fault}");
        assert!(state(&game) == before, "{line}");
    }
}

#[test]
fn a_script_with_faults_names_each_one_and_does_nothing() {
    let mut game = game();
    let before = state(&game);
    let text =
        Text::new("edits", "faction 3 give 5\n# fine\nunit 140 give 5 sords\nunit 999 remove");
    let faults = script(&mut game, &text).unwrap_err();
    let places: Vec<_> = faults.iter().filter_map(Diagnostic::position).collect();
    assert_eq!(places, [(3, 17), (4, 6)]);
    assert!(state(&game) == before);
    let done = script(&mut game, &Text::new("edits", "; thanks\nfaction 3 give 5\n")).unwrap();
    assert_eq!(done, ["Faction (3) has 5075 unclaimed silver, from 5070."]);
}

/// Fills in the usages at random, so this also shows that each of them can be obeyed.
#[test]
fn random_commands_leave_no_flaw_and_refused_ones_no_trace() {
    let choices = |word| match word {
        "PLACE" => "1,1|1,1|5,1|7,1|4,4|0,0,nexus|1,1,2|-1,1",
        "UNIT" => "140|141|142|143|144|145|146|147|1",
        "FACTION" => "1|2|3|3",
        "NUMBER" | "LEVEL" | "[STRUCTURE]" | "SILVER" | "[PRICE]" => "0|1|1|2|100|1000000",
        "NUMBER|all" => "1|all",
        "TERRAIN" => "ocean|plain|tunnels|nexus",
        "ITEM" | "MEN" | "RACE|none" => "orcs|leader|wolf|iron|silver|cog|none",
        "SHIP..." => "cog",
        "KIND" => "fort|ruin|shaft",
        "SKILL" => "combat|force",
        "[WORD]" => "town",
        _ => word,
    };
    let junk = ["", "\"", "é\u{1b}", "-1", "9223372036854775807", ",,", ";", "_"];
    let random = &mut Seed(1).stream("commands");
    let mut obeyed = BTreeSet::new();
    let fresh = after("unit 140 give 1000 silver\nregion 1,1 build fort");
    for _ in 0..12 {
        let mut game = fresh.clone();
        let mut before = state(&fresh);
        for _ in 0..250 {
            let (usage, _) = random.pick(COMMANDS).unwrap();
            let fill = |word| match random.percent(3) {
                true => random.pick(&junk),
                false => random.pick(&choices(word).split('|').collect::<Vec<_>>()),
            };
            let line = usage.split(' ').filter_map(fill).collect::<Vec<_>>().join(" ");
            let line = line.replace(['[', ']'], "");
            let outcome = command(&mut game, &line);
            let now = state(&game);
            assert!(outcome.is_ok() || now == before, "{line}");
            assert_eq!(game.flaw(), None, "{line}");
            obeyed.extend(outcome.is_ok_and(|said| !said.is_empty()).then_some(usage));
            before = now;
        }
    }
    assert_eq!(obeyed, COMMANDS.iter().map(|&(usage, _)| usage).collect());
}

#[test]
fn a_faction_gets_no_more_mages_than_its_points_allow() {
    let mut game = after("region 1,1 unit 3 1 leader\nregion 1,1 unit 1 1 leader");
    game[FactionId(3)].points.magic = 0;
    for allowed in ["unit 140 skill force 1", "unit 142 skill force 1"] {
        command(&mut game, allowed).unwrap();
    }
    for refused in ["unit 141 skill force 1", "unit 142 faction 3"] {
        let fault = command(&mut game, refused).unwrap_err();
        assert_eq!(fault.message(), "Faction (3) can have no more mages");
    }
    game[FactionId(3)].points.magic = 3;
    command(&mut game, "unit 142 faction 3").unwrap();
}
