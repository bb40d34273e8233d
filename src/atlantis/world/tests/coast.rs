//! The settings that shape land and water.

use super::super::coast::{Ground, luck, weather};
use super::*;

/// The percent of the `watched` hexes that become `kind`, on a level whose land is drawn by hand.
fn weathered(
    changes: &str,
    is_raised: impl Fn(i32, i32) -> bool,
    is_watched: impl Fn(i32, i32) -> bool,
    kind: Ground,
) -> f64 {
    let rules = rules(changes);
    let data = Data::load(&Content::built_in(), &rules).unwrap();
    let level = levels::lay_out(&rules.settings, 256, 256).swap_remove(Level::SURFACE);
    let grid = LevelGrid::new(level);
    let plan =
        LevelContext { rules: &rules, data: &data, seed: Seed(1), grid, has_barren_centre: false };
    let hexes = |test: &dyn Fn(i32, i32) -> bool| -> Vec<_> {
        let places = plan.grid.hexes().map(|hex| (hex, plan.grid.coordinates(hex)));
        places.filter(|&(_, (x, y))| test(x, y)).map(|(hex, _)| hex).collect()
    };
    let ground = weather(&plan, &hexes(&is_raised), &luck(&plan));
    let watched = hexes(&is_watched);
    100.0 * watched.iter().filter(|&&hex| ground[hex] == kind).count() as f64 / watched.len() as f64
}

fn land_masses(changes: &str) -> Vec<usize> {
    let games = worlds(64, 4, changes);
    games.iter().flat_map(|game| bodies(game, |id| is_land(game, id))).map(|it| it.len()).collect()
}

#[test]
fn the_share_of_water_is_within_five_points_whatever_else_is_set() {
    let others = ["", FRACTAL, "SEA_LIMIT=1000", "LAKES=100 SEA_LIMIT=20", "ARCHIPELAGO=100"];
    for ocean in [10, 30, 60, 90] {
        for other in others {
            for game in worlds(32, 3, &format!("OCEAN_PERCENT={ocean} {other}")) {
                assert_near(percent(&[game], |_, _| true, Game::is_water), ocean.into(), 5.0);
            }
        }
    }
}

#[test]
fn a_lower_continent_size_gives_more_and_smaller_continents() {
    for coast in ["", FRACTAL] {
        let [small, usual, large] = [4, 16, 64]
            .map(|size| land_masses(&format!("CONTINENT_SIZE={size} ARCHIPELAGO=0 {coast}")).len());
        assert!(small > usual && usual > large && small > 2 * large, "{small} {usual} {large}");
    }
}

#[test]
fn archipelago_turns_new_land_into_islands() {
    for coast in ["", FRACTAL] {
        let [none, some, all] = [0, 50, 100].map(|chance| {
            let masses = land_masses(&format!("ARCHIPELAGO={chance} {coast}"));
            masses.into_iter().filter(|&hexes| hexes <= 5).count()
        });
        assert!(none < some && some < all && 2 * none < all, "{none} {some} {all}");
    }
}

#[test]
fn inland_seas_under_the_limit_are_filled_and_wider_ones_stay() {
    let inland_seas = |limit| -> Vec<_> {
        let changes = format!("SEA_LIMIT={limit} OCEAN_PERCENT=35 CONTINENT_SIZE=8");
        let widths = |game: &Game| -> Vec<_> {
            let mut seas = bodies(game, |id| is(game, id, "ocean"));
            seas.sort_by_key(Vec::len);
            seas.pop();
            let across = |sea: &Vec<_>| {
                let pairs = sea.iter().flat_map(|&a| sea.iter().map(move |&b| (a, b)));
                pairs.filter_map(|(a, b)| game.distance(a, b)).max().unwrap() + 1
            };
            seas.iter().map(across).collect()
        };
        worlds(48, 8, &changes).iter().flat_map(widths).collect()
    };
    for (limit, narrowest) in [(0, Some(1)), (3, Some(3)), (6, Some(6)), (1_000_000, None)] {
        assert_eq!(inland_seas(limit).into_iter().min(), narrowest);
    }
}

#[test]
fn a_strand_is_cut_as_often_as_the_setting_says() {
    // Islands of three hexes in a line, the middle one a bridge.
    let is_island = |x, y| x % 4 == 0 && y % 8 < 6;
    for chance in [0, 30, 100] {
        let changes = format!("SEVER_LAND_BRIDGES={chance}");
        let cut =
            |row| weathered(&changes, is_island, |x, y| x % 4 == 0 && y % 8 == row, Ground::Sea);
        assert_near(cut(2), chance.into(), if chance == 30 { 3.0 } else { 0.0 });
        assert_eq!(cut(4), 0.0);
    }
}

#[test]
fn a_filled_sea_is_a_lake_as_often_as_the_setting_says() {
    let is_pond = |x, y| y > 16 && x % 4 == 0 && y % 8 == 0;
    for (lakes, tolerance) in [(0, 0.0), (40, 3.0), (100, 0.0)] {
        let is_raised = |x, y| y > 8 && !is_pond(x, y);
        let share = weathered(&format!("LAKES={lakes}"), is_raised, is_pond, Ground::Lake);
        assert_near(share, lakes.into(), tolerance);
    }
}

#[test]
fn other_land_is_lake_a_tenth_as_often_plus_one() {
    for (lakes, share, tolerance) in [(0, 0.0, 0.0), (1, 1.0, 0.4), (50, 6.0, 0.9)] {
        let games = worlds(64, 6, &format!("LAKES={lakes} SEA_LIMIT=0"));
        let measured = percent(&games, |game, id| !is(game, id, "ocean"), Game::is_water);
        assert_near(measured, share, tolerance);
    }
}
