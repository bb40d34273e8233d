mod allies;
mod foresight;
mod new_origins;

use std::fs;
use std::path::Path;

use super::*;
use crate::atlantis::game::{Date, UnitId};
use crate::atlantis::orders::{Gait, OrderFile};
use crate::atlantis::report::Report;
use crate::atlantis::testing;
use crate::files::Text;

const KING: UnitRef = UnitRef { unit: UnitId(10), alias: None };
const FOREIGN: &str = include_str!("../../../../tests/fixtures/atlantis/report.7");
const REPORT: &str = include_str!("../../../../tests/fixtures/atlantis/report.3");

fn open(folder: &Path) -> TurnPlanner {
    TurnPlanner::open(Archive::open(folder, None).unwrap(), testing::rules(&[])).unwrap()
}

fn planner_with(report: &str) -> (TurnPlanner, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("report.3"), report).unwrap();
    (open(folder.path()), folder)
}

fn order(planner: &mut TurnPlanner, who: UnitRef, lines: &[&str]) {
    planner.change(|planner| planner.perform(&UnitOrders::new(who, lines.iter().copied())));
    planner.save().unwrap();
}

fn lines(planner: &TurnPlanner, who: UnitRef) -> Vec<&str> {
    planner.draft.orders(who).map(|(_, row)| row.text.trim()).collect()
}

fn warnings(planner: &TurnPlanner, who: UnitRef) -> Vec<Warning> {
    planner.warnings(planner.plan.member(who).unwrap())
}

#[test]
fn a_new_long_order_replaces_the_old_and_leaves_comments_and_later_turns() {
    let (mut planner, _folder) = planner_with(REPORT);
    order(&mut planner, UnitRef::old(11), &["; to the coast", "MOVE N"]);
    let expected = ["@TURN", "move S", "ENDTURN", "; to the coast", "MOVE N"];
    assert_eq!(lines(&planner, UnitRef::old(11)), expected);
}

#[test]
fn a_recruit_is_paid_for_by_its_neighbours_and_then_by_a_claim() {
    let (mut planner, _folder) = planner_with(REPORT);
    let race = planner.rules.item("PLAI").unwrap();
    let combat = planner.rules.known.combat;
    let unit_orders = UnitOrders::forming(
        KING,
        planner.enlistment(&planner.plan.members[0], "Pikes", (race, 10), Some(combat)),
    );
    let who = planner.change(|planner| planner.perform(&unit_orders));
    assert_eq!(lines(&planner, who)[4..], ["TAKE FROM 11 117 SILV ; to pay", "CLAIM 483 ; to pay"]);
    assert_eq!(warnings(&planner, who), []);
    let file = OrderFile::parse(&Text::new("orders.3", planner.draft.text()), &planner.rules);
    assert_eq!((&file.mistakes[..], file.units[&KING.unit].forms.len()), (&[][..], 1));
    assert_eq!(file.password.as_deref(), Some("secret"));
}

#[test]
fn a_claim_goes_when_the_order_that_needed_it_does() {
    let (mut planner, _folder) = planner_with(&REPORT.replace(", 200 silver [SILV]", ""));
    order(&mut planner, KING, &["STUDY FORC"]);
    assert_eq!(lines(&planner, KING), ["STUDY FORC", "CLAIM 100 ; to pay"]);
    order(&mut planner, KING, &["WORK"]);
    assert_eq!(lines(&planner, KING), ["WORK"]);
}

#[test]
fn the_idle_the_overloaded_the_poor_and_the_starving_are_warned_of() {
    let (mut planner, _folder) = planner_with(REPORT);
    assert_eq!(warnings(&planner, KING), [Warning::Idle]);
    order(&mut planner, KING, &["WITHDRAW 1 STON", "MOVE N"]);
    assert_eq!(warnings(&planner, KING), [Warning::Overloaded { weight: 60, capacity: 15 }]);
    planner.change(|planner| planner.draft.clear(KING));
    order(&mut planner, KING, &["BUY 15 LEAD", "MOVE N"]);
    assert_eq!(warnings(&planner, KING), [Warning::Starving(320), Warning::CannotPay(300)]);
}

#[test]
fn a_rash_attack_is_warned_of() {
    let (mut planner, _folder) = planner_with(REPORT);
    order(&mut planner, UnitRef::old(11), &["ATTACK 1"]);
    assert_eq!(
        warnings(&planner, UnitRef::old(11))[0].text(),
        "The odds of its attack look hopeless."
    );
}

#[test]
fn leaving_a_town_unguarded_and_a_gift_to_nobody_here_are_warned_of() {
    let held = REPORT.replace("Warden (10),", "Warden (10), on guard,");
    assert_eq!(warnings(&planner_with(&held).0, KING), []);
    let held = held.replace("attacks Runner (12)", "attacks City Guard (1)");
    let (planner, _folder) =
        planner_with(&held.replace("on guard, The Guardsmen", "The Guardsmen"));
    assert!(warnings(&planner, KING)[0].text().starts_with("City Guard will take the town back"));

    let (mut planner, _folder) =
        planner_with(&held.replace("on guard, The Guardsmen (1)", "Elves (9)"));
    order(&mut planner, KING, &["MOVE N"]);
    assert!(warnings(&planner, KING)[0].text().starts_with("Tallow is lost"));
    order(&mut planner, UnitRef::old(11), &["GUARD 1", "GIVE 99 5 SILV"]);
    assert_eq!(warnings(&planner, KING), []);
    assert_eq!(warnings(&planner, UnitRef::old(11))[0].text(), "No unit 99 can be seen here.");
}

#[test]
fn a_course_goes_to_the_fleets_owner_whoever_points_it_out() {
    let ship = "Longship; Load: 100/150; Sailors: 4/4; MaxSpeed: 4.";
    let (mut planner, _folder) = planner_with(&REPORT.replace("Tower, needs 4.", ship));
    order(&mut planner, KING, &["ENTER 1", "SAIL SE"]);
    assert_eq!(warnings(&planner, KING)[0].text(), "Only the fleet's owner can set its course.");
    planner.set_sail(KING, "SAIL SE".into());
    assert_eq!(lines(&planner, KING), ["ENTER 1", "@SAIL"]);
    assert_eq!(lines(&planner, UnitRef::old(11)).last(), Some(&"SAIL SE"));
}

#[test]
fn a_route_goes_round_the_world_and_not_through_water() {
    let (planner, _folder) = planner_with(REPORT);
    let to = |x, y| {
        let route =
            planner.route(planner.plan.member(KING).unwrap(), Gait::Move, Spot { level: 0, x, y });
        route.map(|route| (route.order(Gait::Move), route.months))
    };
    assert_eq!(to(15, 3), Some(("MOVE NW".into(), 1)));
    assert_eq!(to(1, 5), None);
}

#[test]
fn orders_are_resumed_and_last_months_are_set_aside() {
    let (mut planner, folder) = planner_with(REPORT);
    order(&mut planner, KING, &["MOVE N"]);
    planner.let_go();
    assert_eq!(open(folder.path()).draft.text(), planner.draft.text());

    fs::write(folder.path().join("june.txt"), REPORT.replace("May,", "June,")).unwrap();
    let mut next = open(folder.path());
    assert_eq!((next.report.date, lines(&next, KING).len()), (Date { year: 1, month: 6 }, 0));
    order(&mut next, KING, &["WORK"]);
    let kept = fs::read_to_string(folder.path().join("old-orders-3-1.txt")).unwrap();
    assert_eq!(kept, planner.draft.text());
}

#[test]
fn a_race_that_the_rules_lack_counts_as_men() {
    let (planner, _folder) =
        planner_with(&REPORT.replace("plainsmen", "fauns").replace("PLAI", "FAUN"));
    let farmhands = planner.plan.member(UnitRef::old(11)).unwrap();
    assert_eq!(farmhands.after.men(&planner.rules), 10);
    assert_eq!(planner.products(farmhands)[1].lines, ["@PRODUCE GRAI", "@SELL ALL GRAI"]);
}

#[test]
fn the_largest_numbers_that_a_report_can_hold_overflow_nothing() {
    let most = "1000000000000 ";
    let text = (REPORT.replace("10 plainsmen", &format!("{most}plainsmen")))
        .replace("200 silver", &format!("{most}silver"))
        .replace("(30)", "(5000000)")
        .replace("at $100.", "at $1000000000.");
    assert!(Report::read(&Text::new("report.3", &text)).is_ok());
    let (mut planner, _folder) = planner_with(&text);
    order(
        &mut planner,
        UnitRef::old(11),
        &["BUY ALL LEAD", "GIVE 10 ALL MEN", "STUDY TACT", "TAX"],
    );
    for member in &planner.plan.members {
        let offers = [planner.studies(member), planner.buildings(member), planner.products(member)];
        assert!(offers.iter().flatten().all(|offer| !offer.detail.contains("$-")));
    }
    assert!(planner.advice(&[]).is_none_or(|advice| !advice.text.contains("$-")));
}

#[test]
fn a_rivals_name_does_not_start_the_template() {
    let event = "Errors during turn:\n";
    assert!(REPORT.contains(event));
    let (planner, _folder) =
        planner_with(&REPORT.replace(event, &format!("{event}#atlantis fans (9): Waves.\n")));
    assert_eq!(planner.draft.text(), planner_with(REPORT).0.draft.text());
}
