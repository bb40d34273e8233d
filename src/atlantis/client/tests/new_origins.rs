//! Estimates and menus under the rules that New Origins adds.

use super::*;

const DROVERS: UnitRef = UnitRef { unit: UnitId(40), alias: None };

fn planner_under(changes: &[&str], report: &str) -> (TurnPlanner, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("may.txt"), report).unwrap();
    let archive = Archive::open(folder.path(), None).unwrap();
    (TurnPlanner::open(archive, testing::rules(changes)).unwrap(), folder)
}

#[test]
fn where_taxing_takes_the_month_it_takes_the_place_of_work() {
    let soldiers = FOREIGN.replace("Skills: weaving [WEAV]", "Skills: combat [COMB]");
    let income = |is_long: &str, orders: &[&str]| {
        let (mut planner, _folder) =
            planner_under(&[&format!("TAX_PILLAGE_MONTH_LONG={is_long}")], &soldiers);
        order(&mut planner, DROVERS, orders);
        // Two others work for $13 each.
        (planner.plan.income - 26, lines(&planner, DROVERS).len())
    };
    assert_eq!(income("0", &["WORK", "TAX"]), (630, 2));
    assert_eq!(income("1", &["WORK", "TAX"]), (500, 1));
    assert_eq!(income("1", &["AUTOTAX 1"]), (500, 1));
    assert_eq!(income("1", &["AUTOTAX 1", "WORK"]), (130, 2));
}

#[test]
fn a_sacrifice_is_offered_to_a_unit_that_has_what_is_asked() {
    let (mut planner, _folder) = planner_under(&[], FOREIGN);
    let offers = |planner: &TurnPlanner, who| planner.sacrifices(planner.plan.member(who).unwrap());
    assert_eq!(offers(&planner, DROVERS)[0].lines, ["SACRIFICE 2 YAK"]);
    assert!(offers(&planner, UnitRef::old(42)).is_empty());
    order(&mut planner, DROVERS, &["SACRIFICE 2 YAK", "WORK"]);
    assert_eq!(warnings(&planner, DROVERS), []);
}

#[test]
fn silver_that_is_transported_feeds_whoever_gets_it() {
    let (mut planner, _folder) = planner_under(&[], FOREIGN);
    order(&mut planner, DROVERS, &["CLAIM 500", "TRANSPORT 41 300 SILV"]);
    let factor = planner.plan.member(UnitRef::old(41)).unwrap();
    assert_eq!(factor.after.items.count(planner.rules.known.silver), 300 + 13 - 10);
}

#[test]
fn no_route_leads_through_a_wall_that_was_seen_from_its_other_side() {
    let (planner, _folder) = planner_under(&[], FOREIGN);
    let south = Spot { level: 0, x: 4, y: 6 };
    let north = Spot { y: 2, ..south };
    use crate::atlantis::rules::geography::Direction;
    assert_eq!(planner.chart.step(south, Direction::N), None);
    assert_eq!(planner.chart.step(north, Direction::S), Some(Spot { y: 4, ..south }));
}
