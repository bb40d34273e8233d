//! The commonest mistake with each order.

use super::scenario::Scenario;
use crate::atlantis::orders::SYNTAX;

/// The order's name, what unit 11 is told, and words of the error.
const MISTAKES: &[(&str, &str, &str)] = &[
    ("ADDRESS", "address a@b;c, address $(x)@y", "is not an email address"),
    ("ADVANCE", "advance up", "is not N, NE"),
    ("ARMOR", "armor sword", "sword [SWOR] is not armor"),
    ("ASSASSINATE", "assassinate 13", "one man"),
    ("ATTACK", "attack 99", "There is no unit 99 here"),
    ("AUTOTAX", "autotax", "0 or 1"),
    ("AVOID", "avoid 2", "0 or 1"),
    ("BEHIND", "behind maybe", "0 or 1"),
    ("BUILD", "build tower", "It takes building [BUIL] 1"),
    ("BUY", "buy 5 peasants", "can afford only 0 vikings"),
    ("CAST", "cast earth_lore", "does not know that spell"),
    ("CLAIM", "claim 1001", "not that much unclaimed"),
    ("COMBAT", "combat fire", "does not know that spell"),
    ("CONSUME", "consume grain", "is not NOTHING, UNIT or FACTION"),
    ("DECLARE", "declare 9 ally", "There is no faction 9"),
    ("DESCRIBE", "describe object big", "does not own a structure"),
    ("DESTROY", "destroy", "does not own a structure"),
    ("DISTRIBUTE", "distribute 12 1 silver", "must be a quartermaster"),
    ("END", "end", "no FORM to end"),
    ("ENDTURN", "endturn", "no TURN to end"),
    ("ENTER", "enter 7", "There is no structure 7 here"),
    ("ENTERTAIN", "entertain", "no skill in entertainment"),
    ("EVICT", "evict 12", "does not own a structure"),
    ("EXCHANGE", "exchange 13 1 silv 1 wood", "gave no matching order"),
    ("FACTION", "faction war 3 trade 3", "only 5 points"),
    ("FIND", "find 9", "There is no faction 9"),
    ("FORGET", "forget combat", "does not know that skill"),
    ("FORM", "form 1, end, form 1, end", "already have a NEW 1"),
    ("GIVE", "give 13 1 wood", "is not friendly to you"),
    ("GUARD", "guard 1", "could tax"),
    ("HOLD", "hold", "0 or 1"),
    ("IDLE", "work, idle", "replaces an earlier one"),
    ("JOIN", "join 12 merge", "owns no fleet"),
    ("LEAVE", "leave", "not in a structure"),
    ("MOVE", "give 0 all men except 1, move n", "one word too many"),
    ("MOVE", "take from 12 all stone, move n", "overloaded"),
    ("NAME", "name city Rome", "no town here"),
    ("NOAID", "noaid", "0 or 1"),
    ("NOCROSS", "nocross", "0 or 1"),
    ("OPTION", "option template wide", "is not LONG, SHORT, MAP or OFF"),
    ("PASSWORD", "password a\u{7}b", "plain characters"),
    ("PASSWORD", "password secret”", "no quotes"),
    ("PILLAGE", "pillage", "combat skill or weapons"),
    ("PRODUCE", "produce livestock", "isn't skilled enough to produce livestock"),
    ("PROMOTE", "promote 12", "does not own a structure"),
    ("QUIT", "password a, quit b", "password is wrong"),
    ("RESTART", "password a, restart", "password is wrong"),
    ("REVEAL", "reveal all", "is not NOTHING, UNIT or FACTION"),
    ("SAIL", "sail n", "not in a fleet"),
    ("SELL", "sell 1 wood", "No one here wants wood"),
    ("SHARE", "share", "0 or 1"),
    ("SHOW", "show item unicorn", "no item called"),
    ("SPOILS", "spoils gold", "is not ALL, NONE"),
    ("STEAL", "steal 13 silver", "one man"),
    ("STUDY", "study combat", "It needs 20 silver"),
    ("TAKE", "take from 13 1 silver", "not yours"),
    ("TAX", "tax", "combat skill or weapons"),
    ("TEACH", "teach 12", "Only leaders can teach"),
    ("TRANSPORT", "transport 12 1 viking", "cannot be sent"),
    ("TURN", "turn, work", "ENDTURN is missing"),
    ("UNIT", "unit 13, work", "Unit 13 is not one of yours"),
    ("WEAPON", "weapon horse", "is not a weapon"),
    ("WITHDRAW", "withdraw mithril", "Only basic items"),
    ("WORK", "work hard", "one word too many"),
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
    assert_eq!(scenario.errors(), "Unit (11): Line 3: \"fly\" is not a valid order.\n");
    assert_eq!(scenario.silver([11]), [5]);
}
