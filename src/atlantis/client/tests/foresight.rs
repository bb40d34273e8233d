//! What the client foresees, against what the game does.

use super::*;
use crate::atlantis::client::odds::Odds;
use crate::atlantis::game::{FactionId, Game, Unit, UnitId};
use crate::atlantis::report::{News, Reporter};
use crate::atlantis::rules::geography::{Direction, RegionId};
use crate::atlantis::rules::words::Word;
use crate::atlantis::turn::battle;
use crate::atlantis::{turn, world};
use crate::content::Content;
use crate::random::Seed;

/// A faction, and the region where its units are put.
struct Setting {
    game: Game,
    region: RegionId,
    faction: FactionId,
}

impl Setting {
    /// On an empty coast.
    fn new() -> Self {
        let rules = testing::rules(&["UNDERWORLD_LEVELS=1"]);
        let mut game = world::create(&Content::built_in(), rules, 16, 16, Seed(1)).unwrap();
        let is_empty = |&it: &RegionId| {
            !game.is_water(it) && game.is_coastal(it) && game.units_in(it).next().is_none()
        };
        let region = (1..).map(RegionId).find(is_empty).unwrap();
        let faction = game.add_faction();
        Self { game, region, faction }
    }

    fn add(&mut self, faction: FactionId, items: &[(i64, &str)], skills: &[(&str, i64)]) -> UnitId {
        let rules = self.game.rules.clone();
        let items = testing::stock(&rules, items);
        let mut unit = Unit { items, ..Unit::new(faction, self.region) };
        for &(skill, level) in skills {
            unit.set_days(rules.skill(skill).unwrap(), rules.days(level));
        }
        self.game.add_unit(unit).unwrap()
    }

    fn report(&self) -> Report {
        Reporter::new(&self.game, &News::default()).report(self.faction)
    }

    fn planner(&self) -> TurnPlanner {
        let report = self.report();
        let mut chart = Chart::default();
        chart.learn(&report);
        TurnPlanner::viewing(report, chart, self.game.rules.clone())
    }

    fn way_to_sea(&self) -> (Direction, RegionId) {
        self.game.exits(self.region).find(|&(_, next)| self.game.is_water(next)).unwrap()
    }
}

fn complaint(planner: &TurnPlanner, unit: UnitId) -> String {
    let is_grave = |it: &Warning| matches!(it, Warning::Futile(_));
    warnings(planner, UnitRef::old(unit.0))
        .into_iter()
        .find(is_grave)
        .map(|it| it.text())
        .unwrap_or_default()
}

#[test]
fn the_odds_agree_with_the_battle_even_against_hellfire() {
    let mut sure = 0;
    let mut doomed = 0;
    let foes = [(4, "DEVL"), (1, "BALR"), (30, "WOLF"), (1, "DRAG"), (60, "SKEL")];
    for (monsters, men) in
        foes.into_iter().flat_map(|it| [10, 60, 400, 1500, 4000].map(|men| (it, men)))
    {
        let mut setting = Setting::new();
        let ours = setting.add(
            setting.faction,
            &[(men, "LEAD"), (men, "SWOR")],
            &[("COMB", 3), ("OBSE", 5)],
        );
        let theirs = setting.add(FactionId::MONSTERS, &[monsters], &[]);
        let planner = setting.planner();
        let spot = planner.plan.member(UnitRef::old(ours.0)).unwrap().spot;
        let odds = planner.odds(
            spot,
            planner.chart.region(spot).unwrap().all_units().find(|it| !it.is_own).unwrap(),
        );
        let sides = [vec![ours], vec![theirs]];
        let wins = (1..=10).filter(|&seed| battle::attackers_win(&setting.game, &sides, seed));
        let wins = wins.count();
        assert!(
            odds < Odds::Good || wins >= 7,
            "{men} against {monsters:?}: {odds:?}, {wins} wins"
        );
        assert!(odds > Odds::Hopeless || wins <= 2, "{men} against {monsters:?}: {wins} wins");
        sure += usize::from(odds >= Odds::Good);
        doomed += usize::from(odds == Odds::Hopeless);
    }
    assert!(sure >= 8 && doomed >= 8, "{sure} sure and {doomed} doomed");
}

#[test]
fn a_fleet_is_judged_by_who_and_what_will_be_aboard() {
    let mut setting = Setting::new();
    let crew = setting.add(setting.faction, &[(4, "VIKI"), (30, "WOOD")], &[("SAIL", 1)]);
    let ships = testing::stock(&setting.game.rules, &[(1, "LONG")]);
    let ship = setting.game.launch(setting.region, ships);
    let mut planner = setting.planner();
    let who = UnitRef::old(crew.0);
    order(
        &mut planner,
        who,
        &[&format!("ENTER {ship}"), &format!("SAIL {}", setting.way_to_sea().0.word())],
    );
    // Men weigh 10 and wood 5.
    assert_eq!(complaint(&planner, crew), "Its fleet is overloaded: 190, and it carries 150.");
    order(&mut planner, who, &["GIVE 0 8 WOOD"]);
    assert_eq!(complaint(&planner, crew), "");
    order(&mut planner, who, &["GIVE 0 1 VIKI"]);
    assert_eq!(
        complaint(&planner, crew),
        "Its fleet needs 4 levels of sailing at work, and has 3."
    );
}

#[test]
fn a_ship_at_sea_cannot_be_left_and_is_no_longer_in_port() {
    let mut setting = Setting::new();
    let crew = setting.add(setting.faction, &[(4, "VIKI")], &[("SAIL", 1)]);
    let ships = testing::stock(&setting.game.rules, &[(1, "LONG")]);
    let ship = setting.game.launch(setting.region, ships);
    setting.game.put_inside(crew, ship);
    let mut chart = Chart::default();
    chart.learn(&setting.report());
    let orders = format!(
        "#atlantis {}\nunit {crew}\nSAIL {}\n#end",
        setting.faction,
        setting.way_to_sea().0.word()
    );
    let orders = OrderFile::parse(&Text::new("orders", orders), &setting.game.rules);
    turn::run(&mut setting.game, [(setting.faction, orders)].into());
    chart.learn(&setting.report());
    let regions = chart.hexes.values().filter_map(|known| known.region());
    let berths = regions.filter(|it| it.structures.iter().any(|it| it.number == ship));
    assert_eq!(Vec::from_iter(berths.map(|it| it.place.terrain.as_str())), ["ocean"]);

    let mut planner = setting.planner();
    let who = UnitRef::old(crew.0);
    assert!(planner.doors(planner.plan.member(who).unwrap()).is_empty());
    order(&mut planner, who, &["LEAVE"]);
    assert_eq!(complaint(&planner, crew), "It cannot leave a fleet at sea.");
    order(&mut planner, who, &[&format!("ENTER {ship}"), "MOVE N"]);
    assert!(complaint(&planner, crew).starts_with("It cannot walk from a ship at sea."));
}

#[test]
fn a_spell_is_warned_of_exactly_where_the_game_would_refuse_it() {
    let mut setting = Setting::new();
    let mage = setting.add(setting.faction, &[(1, "LEAD")], &[("TELE", 3), ("FARS", 1)]);
    let mut chart = Chart::default();
    chart.learn(&Reporter::new(&setting.game, &News::default()).report(FactionId::GUARDS));
    let spots: Vec<_> = chart.hexes.keys().copied().skip(1).step_by(2).collect();
    assert!(spots.iter().any(|spot| chart.levels[spot.level].name == "underworld"));
    let mut planner = TurnPlanner::viewing(setting.report(), chart, setting.game.rules.clone());
    let mut refusals = 0;
    for (spell, &spot) in
        ["TELE", "FARS"].iter().flat_map(|it| spots.iter().map(move |to| (it, to)))
    {
        let who = UnitRef::old(mage.0);
        let line = planner.cast_at(
            planner.plan.member(who).unwrap(),
            planner.rules.skill(spell).unwrap(),
            spot,
        );
        order(&mut planner, who, &[&line]);
        let orders = OrderFile::parse(&Text::new("orders", planner.draft.text()), &planner.rules);
        let news = turn::run(&mut setting.game.clone(), [(setting.faction, orders)].into());
        let is_refused =
            news.inboxes[&setting.faction].errors.iter().any(|it| it.text.starts_with("CAST"));
        assert_eq!(!complaint(&planner, mage).is_empty(), is_refused, "{line}");
        refusals += usize::from(is_refused);
    }
    assert!((1..2 * spots.len()).contains(&refusals));
}

#[test]
fn earth_lore_is_expected_to_earn_twice_the_wage() {
    let (mut planner, _folder) =
        planner_with(&REPORT.replace("pattern [PATT]", "earth lore [EART]"));
    let before = planner.plan.income;
    order(&mut planner, KING, &["CAST EART"]);
    assert_eq!(planner.plan.income - before, 25);
}
