use super::*;
use crate::atlantis::game::{FactionId, UnitId};
use crate::atlantis::rules::geography::Direction;
use crate::atlantis::rules::{Class, Rules};
use crate::atlantis::testing::rules;
use crate::files::Text;

fn parse(text: &str) -> OrderFile {
    parse_with(&[], text)
}

fn order(text: &str, rules: &Rules) -> Order {
    match parse_line(text, rules) {
        Ok(Line::Order(order)) => order,
        other => panic!("{text}: {other:?}"),
    }
}

fn orders(block: &Block) -> Vec<Order> {
    block.orders.iter().map(|written| written.order.clone()).chain(block.levy.clone()).collect()
}

fn parse_with(changes: &[&str], text: &str) -> OrderFile {
    OrderFile::parse(&Text::new("orders.3", text), &rules(changes))
}

fn mistakes(file: &OrderFile) -> Vec<(usize, &str)> {
    file.mistakes.iter().map(|mistake| (mistake.line, mistake.text.as_str())).collect()
}

#[test]
fn an_item_goes_by_any_of_its_names() {
    let rules = rules(&[]);
    let armor = Order::Sell(Amount::Exactly(2), rules.item("PARM").unwrap());
    for name in ["parm", "plate_armor", "\"Plate Armor\"", "“plate armor”", "plate armor ; cheap"]
    {
        assert_eq!(order(&format!("@SeLL 2 {name}"), &rules), armor);
    }
}

#[test]
fn a_gift_is_an_item_a_class_or_the_unit() {
    let rules = rules(&[]);
    let to = Target::New { faction: Some(FactionId(4)), alias: 2 };
    let all_but = Gift::Item(Amount::All { except: 20 }, rules.known.silver);
    assert_eq!(
        order("give faction 4 new 2 all silver except 20", &rules),
        Order::Give(to, all_but)
    );
    let gifts = ["all weapons", "all men", "all items", "unit"].map(|gift| {
        match order(&format!("give 7 {gift}"), &rules) {
            Order::Give(_, gift) => gift,
            other => panic!("{other:?}"),
        }
    });
    let class = |class| Gift::All(Some(class));
    assert_eq!(gifts, [class(Class::Weapon), class(Class::Men), Gift::All(None), Gift::WholeUnit]);
}

#[test]
fn every_listed_order_is_known_and_refuses_nonsense() {
    let rules = rules(&["TRANSPORT=ALLOW_TRANSPORT"]);
    for syntax in SYNTAX {
        let why = parse_line(&format!("{} ? ? ?", syntax.name), &rules).unwrap_err();
        assert!(!why.starts_with(&format!("{} is not a valid order. Did", syntax.name)), "{why}");
        assert!(!why.contains("no such order"), "{why}");
    }
    let why = parse_line("stduy comb", &rules).unwrap_err();
    assert_eq!(why, "stduy is not a valid order. Did you mean STUDY?");
}

#[test]
fn moves_chain_and_a_second_month_long_order_replaces_the_first() {
    let file = parse("#atlantis 3\nunit 1\nmove n\nmove 2 in\nunit 2\nwork\nidle\n#end");
    let steps = vec![Step::Go(Direction::N), Step::Enter(2), Step::In];
    assert_eq!(file.units[&UnitId(1)].month, Some(Month::Travel(Gait::Move, steps)));
    assert_eq!(file.units[&UnitId(2)].month, Some(Month::Idle));
    assert_eq!(mistakes(&file), [(7, "IDLE: Overwriting previous month-long order.")]);
}

#[test]
fn text_round_the_orders_is_ignored_and_quoted_orders_are_read() {
    let mail = "From: a@b\nSubject: unit 9\n\n#ATLANTIS 3 \"pw\"\nunit 1\ntax\n#end\n> #atlantis 3\n> unit 2";
    let file = parse(mail);
    assert_eq!(
        (file.password.as_deref(), file.units.len(), file.mistakes.len()),
        (Some("pw"), 1, 0)
    );
    let file = parse("> #atlantis 3\n> unit 1\ntax\n> #end");
    assert_eq!(orders(&file.units[&UnitId(1)]), [Order::Tax]);
    assert!(mistakes(&file)[0].1.contains("quoted"));
}

#[test]
fn an_unclosed_form_is_closed_by_the_next_unit() {
    let file = parse("#atlantis 3\nunit 1\nform 5\ntax\nunit 2\nturn\nform 1\n#end");
    assert_eq!(orders(&file.units[&UnitId(1)].forms[0].1), [Order::Tax]);
    assert_eq!(file.units[&UnitId(2)].queue[0].lines, ["form 1", "END"]);
    assert_eq!(
        mistakes(&file),
        [(5, "FORM: without END."), (8, "FORM: without END."), (8, "TURN: without ENDTURN.")]
    );
}

#[test]
fn orders_under_a_bad_unit_or_form_line_go_to_no_one() {
    let file = parse("#atlantis 3\nunit 1\nform a\ntax\nend\nleave\n#end");
    let block = &file.units[&UnitId(1)];
    assert_eq!(
        (&orders(block)[..], block.forms.len(), file.mistakes.len()),
        (&[Order::Leave][..], 0, 1)
    );
    let file = parse("#atlantis 3\nunit 1\nunit x\ntax\n#end");
    assert_eq!(orders(&file.units[&UnitId(1)]), []);
    assert_eq!(file.mistakes.len(), 2);
}

#[test]
fn huge_numbers_and_deep_nesting_are_mistakes() {
    let file = parse("#atlantis 3\nunit 1\nclaim 99999999999999999999999\nclaim -5\n#end");
    assert!(file.mistakes.iter().all(|mistake| mistake.text == "CLAIM: No amount given."));
    assert_eq!(file.mistakes.len(), 2);
    let text = format!("#atlantis 3\nunit 1\n{}#end", "form 1\n".repeat(100_000));
    let file = parse_with(&["NESTED_FORMS=1"], &text);
    assert!(file.mistakes[0].text.contains("16 deep") && file.mistakes.len() < 20);
}

#[test]
fn one_end_closes_any_number_of_turn_blocks_that_were_left_open() {
    let turns = "turn\n".repeat(20_000);
    let text = format!("#atlantis 3\nunit 1\nform 1\n{turns}end\n#end");
    let file = parse_with(&["NESTED_FORMS=1"], &text);
    assert_eq!(file.mistakes[0].text, "TURN: without ENDTURN.");
    assert_eq!(file.units[&UnitId(1)].forms.len(), 1);
}

#[test]
fn the_echo_puts_each_error_above_its_line() {
    let text = Text::new("orders.3", "#atlantis 3\nunit 1\nguard\x1b 2\n#end\n");
    let file = OrderFile::check(&text, &rules(&[]));
    let error = "*** Error: guard? is not a valid order. Did you mean GUARD? ***";
    let expected = format!("#atlantis 3\nunit 1\n{error}\nguard? 2\n#end\n\n1 error found!\n");
    assert_eq!(echo(&text, &file.mistakes), expected);
}

#[test]
fn a_second_set_of_orders_is_pointed_out_unless_it_is_quoted() {
    let first = "#atlantis 3\nunit 1\nwork\n#end\nOops:\n";
    assert_eq!(mistakes(&parse(&format!("{first}> #atlantis 3\n> #end"))), []);
    assert_eq!(
        mistakes(&parse(&format!("{first}#atlantis 3\n#end"))),
        [(6, "Another set of orders starts here, and was not read.")]
    );
}

#[test]
fn a_repeating_form_goes_whole_into_the_template_of_the_unit_that_forms() {
    let file = parse_with(
        &["NESTED_FORMS=1"],
        "#atlantis 3\nunit 1\n@form 1\nclaim 5\n@work\nform 2\ntax\nend\nturn\nidle\nendturn\nend\n\
         form 3\n@form 4\nwrok\nleave\n#end",
    );
    let block = &file.units[&UnitId(1)];
    let expected =
        "@form 1\n  claim 5\n  @work\n  form 2\n    tax\n  end\n  turn\n  idle\n  endturn\nend";
    assert_eq!(block.repeats.join("\n"), expected);
    assert_eq!(block.forms[0].1.repeats, ["@work"]);
    assert_eq!(block.forms[1].1.repeats, ["@form 4", "  leave", "END"]);
}

#[test]
fn a_rivals_words_in_a_report_above_the_orders_do_not_start_them() {
    let report =
        "Atlantis Report For:\n#atlantis 9 (12) attacks\n- Spy (12); long\n  #atlantis 9\n";
    for header in ["#atlantis 3 \"pw\"", " #ATLANTIS 3 pw"] {
        let file = parse(&format!("{report}{header}\nunit 1\ntax\n#end"));
        assert_eq!(file.faction, Some((FactionId(3), 5)));
        assert_eq!(mistakes(&file), []);
    }
}

#[test]
fn chat_that_starts_like_orders_does_not_start_them() {
    for chat in ["#atlantis is fun", "#atlantis 3 is me\nunit 1 is hungry", "#atlantis\nunit 2"] {
        let file = parse(&format!("{chat}\n#atlantis 3 pw\nunit 1\ntax\n#end\n#atlantis for ever"));
        assert_eq!(file.password.as_deref(), Some("pw"), "{chat}");
        assert_eq!(orders(&file.units[&UnitId(1)]), [Order::Tax]);
        assert_eq!(mistakes(&file), []);
    }
    let file = parse("#atlantis 3 is me\n> #atlantis 3 pw\n> unit 1\n> #end");
    assert_eq!(file.password.as_deref(), Some("pw"));
    assert!(mistakes(&parse("#atlantis three\n#end"))[0].1.starts_with("#atlantis: "));
}

#[test]
fn a_stamp_is_for_the_turn_after_its_report() {
    let turn = |date: &str| {
        let file = parse(&format!("#atlantis 3\n;In answer to the report of {date}\n#end"));
        file.stamp.map(|stamp| stamp.turn)
    };
    assert_eq!(turn("January, Year 1"), Some(2));
    assert_eq!(turn("December, Year 2"), Some(25));
    assert_eq!(turn("May, Year 4000000000"), None);
}

#[test]
fn an_order_with_a_damaged_character_is_pointed_out() {
    let file = parse("#atlantis 3\nunit 1\n; caf\u{fffd}\nname unit Caf\u{fffd}\n#end");
    assert_eq!(mistakes(&file), [(4, "A character on this line was damaged on its way here.")]);
}

#[test]
fn a_form_does_not_nest() {
    let file = parse("#atlantis 3\nunit 1\nform 1\nform 2\nleave\nend\nend\n#end");
    assert_eq!(mistakes(&file), [(4, "FORM: cannot nest."), (7, "END: without FORM.")]);
    assert_eq!(orders(&file.units[&UnitId(1)].forms[0].1), [Order::Leave]);
}

#[test]
fn the_turn_passes_over_what_only_a_check_points_out() {
    let text = "#atlantis 3\nunit 1\nname unit Young Blood\nturn\nstduy\nendturn\nwork\nunit 1";
    let file = parse(text);
    assert_eq!(mistakes(&file), []);
    assert_eq!(orders(&file.units[&UnitId(1)]), [Order::Name(Subject::Unit, "Young".into())]);
    assert_eq!(file.units[&UnitId(1)].month, None);
    let checked = OrderFile::check(&Text::new("orders.3", text), &rules(&[]));
    let starts =
        ["NAME: \"Blood\" is one", "stduy is not", "UNIT: Naming 1 again", "The #end line"];
    assert_eq!(checked.mistakes.len(), starts.len());
    for (mistake, start) in checked.mistakes.iter().zip(starts) {
        assert!(mistake.text.starts_with(start), "{mistake:?}");
    }
}

#[test]
fn the_steps_before_a_bad_one_are_kept_and_a_bad_repeat_is_still_repeated() {
    let file = parse("#atlantis 3\nunit 1\nmove n up s\n@give 2\n@frob\n#end");
    let block = &file.units[&UnitId(1)];
    assert_eq!(block.month, Some(Month::Travel(Gait::Move, vec![Step::Go(Direction::N)])));
    assert_eq!(block.repeats, ["@give 2"]);
    assert_eq!(mistakes(&file)[0], (3, "MOVE: Warning, bad direction 'up'."));
}

#[test]
fn tax_can_take_the_month() {
    let text = "#atlantis 3\nunit 1\nwork\ntax\npillage\nunit 2\ntax\nwork\n#end";
    let already = (5, "PILLAGE: The unit is already taxing.");
    assert_eq!(mistakes(&parse(text)), [already]);
    let file = parse_with(&["TAX_PILLAGE_MONTH_LONG=1"], text);
    let tax = (4, "TAX: Overwriting previous month-long order.");
    assert_eq!(
        mistakes(&file),
        [tax, already, (8, "WORK: Overwriting previous month-long order.")]
    );
    assert_eq!((&file.units[&UnitId(1)].month, &file.units[&UnitId(2)].levy), (&None, &None));
}

#[test]
fn a_renamed_structure_is_found_by_its_new_name() {
    let rules = rules(&[
        "structures.magical-fort={ disabled = false, name = 'Magical Fortress', cost = 40 }",
        "structures.magical-fortress.name='Magical Castle'",
    ]);
    let cost = |name| rules[rules.structure(name).unwrap()].cost;
    assert_eq!([cost("magical_fortress"), cost("Magical Castle")], [40, 300]);
}
