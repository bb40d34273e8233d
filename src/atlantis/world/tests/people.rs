//! The settings for races, towns and wages.

use super::*;

/// Every peopled hex would have a town, but for what is set beside this.
const CROWDED: &str = "TOWN_SPREAD=100 TOWN_PROBABILITY=10000";

fn has_town(game: &Game, id: RegionId) -> bool {
    game[id].town.is_some() && !game[id].is_haven()
}

fn is_ordinary_land(game: &Game, id: RegionId) -> bool {
    is_land(game, id) && !game[id].is_haven()
}

fn is_race(game: &Game, id: RegionId, race: &str) -> bool {
    game[id].race == game.rules.item(race)
}

#[test]
fn town_probability_scales_the_number_of_towns() {
    let towns = |it| count(&worlds(64, 8, &format!("TOWN_PROBABILITY={it}")), has_town);
    let usual = towns(100);
    assert_eq!(towns(0), 0.0);
    assert_near(towns(50) / usual, 0.5, 0.1);
    assert_near(towns(300) / usual, 3.0, 0.4);
}

#[test]
fn towns_follow_the_economy_until_they_are_spread() {
    // Plains have an economy of 40, and swamps, deserts and tundra of 10.
    for (spread, ratio, tolerance) in [(0, 4.0, 0.6), (100, 1.0, 0.15)] {
        let games = worlds(64, 12, &format!("TOWN_SPREAD={spread} TOWN_PROBABILITY=400"));
        let on = |terrains: &[&str]| {
            percent(&games, |game, id| terrains.iter().any(|it| is(game, id, it)), has_town)
        };
        assert_near(on(&["plain"]) / on(&["swamp", "desert", "tundra"]), ratio, tolerance);
    }
}

#[test]
fn a_town_next_to_another_is_dropped_as_often_as_the_setting_says() {
    let with = |chance, others| worlds(64, 2, &format!("TOWNS_NOT_ADJACENT={chance} {others}"));
    let is_crowded = |game: &Game, id| game.exits(id).any(|(_, next)| has_town(game, next));
    assert_eq!(percent(&with(100, CROWDED), has_town, is_crowded), 0.0);
    assert_eq!(percent(&with(0, CROWDED), is_ordinary_land, has_town), 100.0);
    // Of the seven hexes round an inland one, it is itself settled first one time in seven. That
    // town is safe, and so is one whose earlier neighbours were all dropped, which is rarer.
    let is_inland = |game: &Game, id| is_ordinary_land(game, id) && !game.is_coastal(id);
    let dropped = 100.0 - percent(&with(30, CROWDED), is_inland, has_town);
    assert_near(dropped, 30.0 * 6.0 / 7.0, 4.0);
}

#[test]
fn arctic_towns_are_cut_by_the_figures_in_the_rules() {
    let cuts = [(22.0, 53.0), (36.0, 69.0), (46.0, 77.0), (53.0, 82.0), (58.0, 85.0)];
    for (setting, (at_six, at_three)) in (1..).zip(cuts) {
        let changes = format!("LESS_ARCTIC_TOWNS={setting} OCEAN_PERCENT=10 {CROWDED}");
        let games = [world(768, 24, 1, &changes)];
        let at = |rows| {
            move |game: &Game, id| is_ordinary_land(game, id) && rows_from_edge(game, id) == rows
        };
        for (rows, cut, tolerance) in [(9, 0.0, 0.0), (6, at_six, 5.0), (3, at_three, 5.0)] {
            assert_near(100.0 - percent(&games, at(rows), has_town), cut, tolerance);
        }
        let [arctic, mild] = [3, 9].map(|rows| {
            let is_town_there = |game: &Game, id| at(rows)(game, id) && has_town(game, id);
            percent(&games, is_town_there, |game, id| game.town_size(id) > Some(TownSize::Village))
        });
        assert!(arctic < mild * 2.0 / 3.0, "{arctic} {mild}");
    }
}

#[test]
fn a_lake_adds_one_to_the_wages_that_the_setting_names() {
    let with = |effect| {
        world(48, 48, 1, &format!("LAKES=60 TOWN_PROBABILITY=300 LAKE_WAGE_EFFECT={effect}"))
    };
    let none = with("none");
    let effects: [(_, &dyn Fn(RegionId) -> bool); 4] = [
        ("all", &|_| true),
        ("towns", &|id| none[id].town.is_some()),
        ("non-plains", &|id| !is(&none, id, "plain")),
        ("desert", &|id| is(&none, id, "desert")),
    ];
    for (effect, applies) in effects {
        let game = with(effect);
        let gains = |id| is_land(&none, id) && borders(&none, id, "lake") && applies(id);
        assert!(surface(&game).any(gains));
        assert!(
            surface(&game).all(|id| game[id].wage == none[id].wage + 10 * i64::from(gains(id)))
        );
    }
}

#[test]
fn a_lakeside_has_coastal_races_only_when_it_is_coastal() {
    let sea_elves = |setting| {
        let games = worlds(64, 2, &format!("LAKES=60 LAKESIDE_IS_COASTAL={setting}"));
        let is_lakeside = |game: &Game, id| {
            is_land(game, id) && borders(game, id, "lake") && !borders(game, id, "ocean")
        };
        percent(&games, is_lakeside, |game, id| is_race(game, id, "SELF"))
    };
    assert_eq!(sea_elves(0), 0.0);
    // They are one of the three to five races of a coast.
    assert_near(sea_elves(1), 25.0, 7.0);
}

#[test]
fn races_grow_wider_as_their_anchors_part() {
    let [scattered, near, far] = [0, 1, 6].map(|setting| {
        let games = worlds(64, 2, &format!("GROW_RACES={setting}"));
        assert_eq!(percent(&games, is_land, |game, id| game[id].race.is_some()), 100.0);
        let is_frontier = |game: &Game, id: RegionId| {
            game.exits(id).any(|(_, next)| is_land(game, next) && game[next].race != game[id].race)
        };
        percent(&games, is_land, is_frontier)
    });
    assert!(scattered > 90.0 && near < scattered - 10.0 && far < near - 10.0, "{near} {far}");
}

#[test]
fn a_grown_race_shuns_foreign_terrain_and_is_fewer_there() {
    let games = worlds(64, 4, "GROW_RACES=4");
    let is_at_home = |game: &Game, id: RegionId| {
        let terrain = &game.rules[game[id].terrain];
        let coastal = terrain.coastal_races.iter().filter(|_| game.is_coastal(id));
        terrain.races.iter().chain(coastal).any(|&race| game[id].race == Some(race))
    };
    assert!((55.0..95.0).contains(&percent(&games, is_land, is_at_home)));
    let people = |at_home| {
        let is_counted = move |game, id| is(game, id, "plain") && is_at_home(game, id) == at_home;
        let of = |game| {
            surface(game).filter(move |&id| is_counted(game, id)).map(move |id| game[id].peasants)
        };
        let people: Vec<_> = games.iter().flat_map(of).collect();
        people.iter().sum::<i64>() as f64 / people.len() as f64
    };
    // A race that calls the plains its home has an eighth more there, besides.
    assert_near(people(false) / people(true), 0.57, 0.04);
}

#[test]
fn seafarers_cross_water() {
    let vikings_and_sea_elves = |setting| {
        let games =
            worlds(64, 4, &format!("GROW_RACES={setting} ARCHIPELAGO=100 OCEAN_PERCENT=80"));
        percent(&games, is_land, |game, id| is_race(game, id, "VIKI") || is_race(game, id, "SELF"))
    };
    assert!(vikings_and_sea_elves(8) > 1.5 * vikings_and_sea_elves(0));
}

#[test]
fn population_percent_scales_the_peasants() {
    let people = |percent| -> i64 {
        let game = world(32, 32, 1, &format!("POPULATION_PERCENT={percent}"));
        game.regions.iter().map(|region| region.peasants).sum()
    };
    assert_near(people(300) as f64 / people(100) as f64, 3.0, 0.1);
}
