//! The commonest mistake with each order.

use super::scenario::Scenario;
use crate::atlantis::game::{FactionId, UnitId};
use crate::atlantis::orders::{OrderFile, SYNTAX};

/// The order's name, what unit 11 is told, and words of the error.
const MISTAKES: &[(&str, &str, &str)] = &[
    ("ADDRESS", "address a@b;c, address $(x)@y", "is not an email address"),
    ("ADVANCE", "advance up", "ADVANCE: Warning, bad direction 'up'."),
    ("ANNIHILATE", "annihilate region 1 1", "ANNIHILATE is not a valid order."),
    ("ARMOR", "armor sword", "ARMOR: Unknown item."),
    ("ASSASSINATE", "assassinate", "ASSASSINATE: No target given."),
    ("ATTACK", "attack 99", "ATTACK: Non-existent unit."),
    ("AUTOTAX", "autotax", "AUTOTAX: Invalid value."),
    ("AVOID", "avoid 2", "AVOID: Invalid value."),
    ("BEHIND", "behind maybe", "BEHIND: Invalid value."),
    ("BUILD", "build tower", "BUILD: Can't build Tower."),
    ("BUY", "buy peasants", "BUY: Number to buy not given."),
    ("CAST", "cast luck", "CAST: Invalid skill."),
    ("CLAIM", "claim 1001", "CLAIM: Don't have that much unclaimed silver."),
    ("COMBAT", "combat fire", "COMBAT: That unit is not a mage."),
    ("CONSUME", "consume grain", "CONSUME: Invalid value."),
    ("DECLARE", "declare 9 ally", "DECLARE: Non-existent faction 9."),
    ("DESCRIBE", "enter 1, describe city big", "DESCRIBE: Can't describe that."),
    ("DESTROY", "destroy", "DESTROY: Not inside a structure."),
    ("DISTRIBUTE", "distribute 12 1 silver", "TRANSPORT: Target Unit (12) is not a quartermaster."),
    ("END", "end", "END: without FORM."),
    ("ENDTURN", "endturn", "ENDTURN: without TURN."),
    ("ENTER", "enter 7", "ENTER: Can't enter that."),
    ("ENTERTAIN", "work, entertain", "ENTERTAIN: Overwriting previous month-long order."),
    ("EVICT", "evict 12", "EVICT: Can only evict inside structures."),
    ("EXCHANGE", "exchange 13 1 silv 1 wood", "did not issue a matching exchange order."),
    ("FACTION", "faction war 3 trade 3", "FACTION: Bad faction type."),
    ("FIND", "find 9", "FIND: 9 is not a valid faction number."),
    ("FORGET", "forget", "FORGET: No skill given."),
    ("FORM", "form 1, end, form 1, end", "Alias multiply defined."),
    ("GIVE", "give 13 1 wood", "GIVE: Target is not a member of a friendly faction."),
    ("GIVE", "give 0 all men except 1", "GIVE: EXCEPT only valid with specific items."),
    ("GUARD", "guard 1", "Must be combat ready to be on guard."),
    ("HOLD", "hold", "HOLD: Invalid value."),
    ("IDLE", "work, idle", "IDLE: Overwriting previous month-long order."),
    ("JOIN", "join 99", "JOIN: No such unit."),
    ("LEAVE", "unit, leave", "Order given without a unit selected."),
    ("MOVE", "take from 12 all stone, move n", "MOVE: Unit is overloaded and cannot move."),
    ("NAME", "name city Rome", "NAME: Unit is not in a village, town or city."),
    ("NOAID", "noaid", "NOAID: Invalid value."),
    ("NOCROSS", "nocross", "NOCROSS: Invalid value."),
    ("NOSPOILS", "nospoils 1", "NOSPOILS: This command is deprecated.  Use"),
    ("OPTION", "option template wide", "OPTION: Invalid template type."),
    ("PASSWORD", "password a\u{7}b", "plain characters"),
    ("PASSWORD", "password secret”", "no quotes"),
    ("PILLAGE", "tax, pillage", "PILLAGE: The unit is already taxing."),
    ("PREPARE", "prepare runesword", "PREPARE is not a valid order."),
    ("PRODUCE", "produce longship", "PRODUCE: Use BUILD for ships."),
    ("PROMOTE", "promote 12", "PROMOTE: Can only promote inside structures."),
    ("QUIT", "password a, quit b", "QUIT: Must give the correct password."),
    ("RESTART", "password a, restart", "RESTART: Must give the correct password."),
    ("REVEAL", "reveal all", "REVEAL: Invalid value."),
    ("SACRIFICE", "sacrifice 1 viking", "SACRIFICE is not a valid order."),
    ("SAIL", "sail n", "SAIL: Must be on a ship."),
    ("SELL", "sell 1", "SELL: Item not given."),
    ("SHARE", "share", "SHARE: Invalid value."),
    ("SHOW", "show item ring", "SHOW: You don't know anything about that item."),
    ("SPOILS", "spoils gold", "SPOILS: Bad argument."),
    ("STEAL", "steal 13 viking", "STEAL: Can't steal that."),
    ("STUDY", "study luck", "STUDY: Unknown skill 'luck'."),
    ("TAKE", "take from 13 1 silver", "TAKE: 13 is not a member of your faction."),
    ("TAX", "pillage, tax", "TAX: The unit is already pillaging."),
    ("TEACH", "teach", "TEACH: No students given."),
    ("TRANSPORT", "transport 12 1 viking", "TRANSPORT: Invalid item 'viking'."),
    ("TURN", "turn, work", "TURN: without ENDTURN."),
    ("UNIT", "unit 13, work", "13 is not your unit.\nOrder given without a unit selected."),
    ("WEAPON", "weapon unicorn", "WEAPON: Unknown item."),
    ("WITHDRAW", "withdraw mithril", "WITHDRAW: Invalid item."),
    ("WORK", "idle, work", "WORK: Overwriting previous month-long order."),
];

#[test]
fn every_order_explains_its_commonest_mistake() {
    let units = ["3: 2 VIKI 1 WOOD 1 SILV", "3: 1 VIKI 5 STON", "4: 1 VIKI"];
    let game = Scenario::with(&["TRANSPORT=ALLOW_TRANSPORT"], &units).game;
    for (_, orders, words) in MISTAKES {
        Scenario { game: game.clone(), news: Default::default() }
            .refuses(&format!("11: {orders}"), words);
    }
    for syntax in SYNTAX {
        assert!(MISTAKES.iter().any(|&(name, ..)| name == syntax.name), "{}", syntax.name);
    }
}

#[test]
fn a_wrong_password_or_number_means_no_orders_and_one_error() {
    for header in
        ["#atlantis 3", "#atlantis 3 \"guess\"", "#atlantis 4 \"open\"", "#atlantis", "Hello"]
    {
        let mut scenario = Scenario::new(&["3: 1 VIKI"]);
        scenario.faction(3).password = Some("open".into());
        scenario.send(&format!("{header}\nunit 11\nclaim 5\n#end"));
        assert_eq!(
            (scenario.errors().lines().count(), scenario.faction(3).unclaimed),
            (1, 1000),
            "{header}"
        );
        assert_eq!(scenario.faction(3).last_orders, 1);
    }
}

#[test]
fn a_bad_line_costs_only_itself() {
    let mut scenario = Scenario::new(&["3: 1 VIKI"]);
    scenario.send("#atlantis 3\nunit 11\nfly away\nclaim 5\nidle\n#end");
    assert_eq!(scenario.errors(), "Unit (11): fly is not a valid order.\n");
    assert_eq!(scenario.silver([11]), [5]);
}

#[test]
fn errors_come_in_the_order_of_the_file_and_a_new_units_are_its_own() {
    let mut scenario = Scenario::new(&["3: 1 VIKI", "3: 1 VIKI"]);
    scenario.send("#atlantis 3\nunit 12\nclaim 2000\nhold\nunit 11\nform 1\nshare\nend\n#end");
    assert_eq!(
        scenario.errors(),
        "Unit (12): CLAIM: Don't have that much unclaimed silver.\n\
         Unit (12): HOLD: Invalid value.\nUnit (13): SHARE: Invalid value.\n"
    );
}

#[test]
fn the_game_masters_lines_need_no_file_and_no_password() {
    let mut scenario = Scenario::new(&["3: 1 VIKI", "4: 1 VIKI"]);
    scenario.faction(3).password = Some("open".into());
    let decrees = [(11, "@claim 5"), (11, "move n"), (12, "claim 7")];
    let decrees = decrees.map(|(unit, line)| (UnitId(unit), line.to_owned())).into();
    let dismissal = OrderFile { is_dismissed: true, ..OrderFile::default() };
    let file = OrderFile { decrees, ..OrderFile::default() };
    scenario.run([(FactionId(3), file), (FactionId(5), dismissal)].into());
    assert_eq!((scenario.silver([11]), scenario.place(11)), ([5], (4, 6)));
    assert_eq!(
        (scenario.template(11), scenario.errors()),
        ("@claim 5".into(), "12 is not your unit.\n".into())
    );
    assert_eq!(scenario.game.players().map(|id| id.0).collect::<Vec<_>>(), [3, 4]);
}
