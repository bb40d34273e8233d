//! The Heist's rules, which are all in `games/heist`.

use duskcast::Diagnostics;
use duskcast::content::Content;
use duskcast::engine::{Action, ComputerPlayer, Danger, Event, Loader, World};
use duskcast::grid::{Cell, Facing};
use duskcast::random::{Dice, Seed};
use duskcast::walk;

use crate::{ask, play, refusal, start};

/// A guard on watch would turn, so this one patrols, on the spot.
const STARING_LEFT: &str = "facing = 'left'\nroute = [[20, 0]]";

fn modded(files: &[(&str, &str)]) -> Result<World, Diagnostics> {
    crate::modded("heist", files)
}

fn floor(picture: &str, notes: &str) -> World {
    modded(&[("maps/a.txt", picture), ("maps/a.toml", notes)])
        .unwrap_or_else(|faults| panic!("{faults}"))
}

/// A corridor of 40 with the thief at `x`, and a guard at 20.
fn corridor(x: usize, torch: Option<usize>, guard: &str) -> World {
    let row = |place, mark, rest| {
        (0..40).map(|x| if Some(x) == place { mark } else { rest }).collect::<String>()
    };
    floor(
        &format!("{}\n{}", row(Some(x), '@', ':'), row(torch, 'L', '#')),
        &format!("[[guard]]\nat = [20, 0]\n{guard}"),
    )
}

/// What is said during `actions`.
fn said(world: &mut World, actions: &str) -> String {
    let before = world.messages().count();
    play(world, actions);
    world.messages().skip(before).collect::<Vec<_>>().join(" ")
}

fn is_noticed(mut world: World) -> bool {
    said(&mut world, "wait").contains("glimpse")
}

fn guard(world: &mut World, property: &str) -> String {
    ask(world, &format!("things(\"guard\")[0].{property}"))
}

#[test]
fn a_guard_sees_ahead_but_not_behind() {
    assert!(is_noticed(corridor(19, None, STARING_LEFT)));
    assert!(!is_noticed(corridor(21, None, STARING_LEFT)));
}

/// The rules give a watchman 6 columns in the dark, and its mask is 14 long.
#[test]
fn darkness_shortens_a_guards_sight_and_so_does_putting_out_a_torch() {
    assert_eq!([14, 13].map(|x| is_noticed(corridor(x, None, STARING_LEFT))), [true, false]);
    assert_eq!([6, 5].map(|x| is_noticed(corridor(x, Some(x), STARING_LEFT))), [true, false]);
    assert_eq!(
        said(&mut corridor(8, Some(8), STARING_LEFT), "put-out wait"),
        "The torch goes out."
    );
}

#[test]
fn a_passing_guard_lights_a_torch_again() {
    let mut world = corridor(10, Some(10), "facing = 'left'\nroute = [[9, 0]]");
    play(&mut world, "put-out left*9 wait*2");
    assert_eq!(ask(&mut world, "is_burning(cell(10, 1))"), "true");
}

#[test]
fn redrawing_a_guards_mask_changes_what_it_sees() {
    let notes = "[[guard]]\nat = [2, 0]\nfacing = 'left'\nroute = [[2, 0]]";
    assert!(is_noticed(
        modded(&[("FOVs/watchman.txt", "_@"), ("maps/a.txt", ":::@:"), ("maps/a.toml", notes)])
            .unwrap()
    ));
}

#[test]
fn a_thief_who_stays_in_view_is_suspected_then_hunted_then_warned_then_caught() {
    let mut world = corridor(15, None, STARING_LEFT);
    assert_eq!(said(&mut world, "wait*2").matches("glimpse you in the dark").count(), 2);
    assert!(said(&mut world, "wait").contains("hunts you!"));
    while world.danger(Cell::new(15, 0)) != Some(Danger::Struck) {
        assert_eq!(said(&mut world, "wait"), "");
    }
    assert!(said(&mut world, "wait").contains("seizes you") && !world.ending().unwrap().won);
}

#[test]
fn a_guard_searches_where_it_last_saw_the_thief_and_gives_up() {
    let mut world = corridor(14, None, STARING_LEFT);
    play(&mut world, "wait");
    let places = (0..60).map(|turn| {
        play(&mut world, if turn < 13 { "left" } else { "wait" });
        guard(&mut world, "at.x").parse::<i32>().unwrap()
    });
    assert_eq!(places.min(), Some(15));
    assert_eq!(["state", "at.x"].map(|property| guard(&mut world, property)), ["patrol", "20"]);
}

#[test]
fn a_hunter_calls_those_in_earshot() {
    let mut world = corridor(19, None, &format!("{STARING_LEFT}\n[[guard]]\nat = [39, 0]"));
    assert!(said(&mut world, "wait*2").contains("with 1 more"));
}

#[test]
fn walking_is_silent_but_running_and_doors_are_heard() {
    assert_eq!(said(&mut corridor(14, None, "duty = 'sleep'"), "right"), "");
    let mut world = corridor(14, None, "duty = 'sleep'");
    assert!(
        said(&mut world, "run@right").contains("hears you running") && world.player().at().x == 16
    );
    assert!(
        said(&mut floor("@+::::::", "[[guard]]\nat = [5, 0]\nduty = 'sleep'"), "right")
            .contains("door creak")
    );
}

#[test]
fn running_takes_breath_and_walking_wins_it_back() {
    let mut world = floor(&format!("@{}", ":".repeat(40)), "");
    play(&mut world, "run@right*10");
    assert!(refusal(&mut world, "run@right").contains("out of breath"));
    play(&mut world, "wait*4");
    assert_eq!(ask(&mut world, "vars.breath"), "2");
}

#[test]
fn a_stone_draws_a_guard_to_where_it_lands() {
    let mut world = corridor(12, None, "duty = 'sleep'");
    assert!(refusal(&mut world, "throw@39,0").contains("in range"));
    play(&mut world, "throw@30,0");
    assert_eq!([guard(&mut world, "spot"), ask(&mut world, "vars.stones")], ["30,0", "2"]);
}

#[test]
fn a_knock_out_comes_from_behind_and_uses_a_cosh() {
    assert!(refusal(&mut corridor(19, None, STARING_LEFT), "right").contains("from behind"));
    let sleepers = "duty = 'sleep'\n[[guard]]\nat = [19, 0]\nduty = 'sleep'\n[[guard]]\nat = [18, 0]\nduty = 'sleep'";
    let mut world = corridor(21, None, sleepers);
    assert_eq!(said(&mut world, "left*4").matches("crumples").count(), 2);
    assert!(refusal(&mut world, "left").contains("no knock-outs"));
}

#[test]
fn a_guard_looks_into_a_body() {
    let mut world = corridor(21, None, "duty = 'sleep'\n[[guard]]\nat = [9, 0]\nroute = [[15, 0]]");
    play(&mut world, "left right*3 wait*5");
    assert_eq!([guard(&mut world, "state"), guard(&mut world, "spot")], ["search", "20,0"]);
}

#[test]
fn smoke_dazes_a_hunter_and_goes_round_a_corner_but_not_through_a_wall_a_window_or_a_shut_door() {
    let mut world = corridor(19, None, STARING_LEFT);
    play(&mut world, "wait*2 smoke");
    assert!(world.ending().is_none() && world.danger(Cell::new(19, 0)).is_none());

    let is_dazed = |middle_row: &str| {
        let mut world = floor(
            &format!("@::::::\n{middle_row}\n:::::::"),
            "[[guard]]\nat = [0, 2]\nroute = [[0, 2]]",
        );
        play(&mut world, "smoke");
        guard(&mut world, "has(\"dazed\")")
    };
    assert_eq!(
        ["####:##", "#######", "WWWWWWW", "####+##"].map(is_dazed),
        ["true", "false", "false", "false"]
    );
}

#[test]
fn a_peek_shows_a_guard_round_a_corner() {
    let mut world = floor("@:#\n#:#\n#::::", "[[guard]]\nat = [1, 2]");
    assert!(!world.in_view(Cell::new(1, 2)));
    play(&mut world, "peek");
    assert!(world.in_view(Cell::new(1, 2)));
}

#[test]
fn the_way_out_needs_the_prize_and_the_prize_its_key() {
    let mut world = floor("y@Y:", "");
    assert!(said(&mut world, "left right").contains("not without the prize"));
    play(&mut world, "right*2 left*2");
    assert_eq!(
        (world.ending().unwrap().won, ask(&mut world, "score()")),
        (true, (100 + 100).to_string())
    );
}

#[test]
fn every_generated_floor_has_all_that_its_plan_asks_for_within_reach() {
    let game = Loader::built_in("heist").load().unwrap();
    for seed in 0..12 {
        let mut world = World::new(&game, Seed(seed)).unwrap();
        for (number, (guards, loot)) in (1..).zip([(4, 4), (6, 5), (5, 6), (5, 7), (8, 8)]) {
            world.travel(&format!("floor:{number}"), None).unwrap();
            let reached = walk::reachable(world.map(), world.player().at());
            assert_eq!(
                ["guard", "purse"].map(|it| world.things_of(it).unwrap().len()),
                [guards, loot]
            );
            assert_eq!(ask(&mut world, "errands().len()"), ["1", "3", "3", "1", "1"][number - 1]);
            assert!(world.things().all(|thing| reached.contains(thing.at())), "seed {seed}");
        }
    }
}

/// The promise behind "being caught is your own mistake".
#[test]
fn no_one_is_seized_off_a_marked_cell_nor_seen_off_one_by_a_guard_who_is_not_hunting() {
    let game = Loader::built_in("heist").load().unwrap();
    let mut random = Seed(4).stream("walk");
    let (mut sightings, mut seizures) = (0, 0);
    for seed in 0..60 {
        let mut world = World::new(&game, Seed(seed)).unwrap();
        for _ in 0..400 {
            let guard = world.thing(world.things_of("guard").unwrap()[0]).at();
            let way = Facing::towards(world.player().at(), guard).unwrap_or(Facing::Up);
            let before = world.clone();
            let Ok(events) = world.apply(&Action::Step(way.turned(random.below(5) as i32 - 2)))
            else {
                continue;
            };
            let is_glimpsed = events
                .iter()
                .any(|it| matches!(it, Event::Said { text, .. } if text.contains("glimpse")));
            let at = world.player().at();
            if world.ending().is_some() {
                seizures += 1;
                assert_eq!(before.danger(at), Some(Danger::Struck), "seed {seed}");
                break;
            }
            // A door that the thief opens is their own doing.
            if is_glimpsed
                && ask(&mut world, "([player.at] + player.at.neighbours()).some(|it| is_door(it))")
                    == "false"
            {
                sightings += 1;
                assert!(before.danger(at).is_some(), "seed {seed}, turn {}", world.turn());
            }
        }
    }
    assert!(sightings > 30 && seizures > 10, "{sightings} {seizures}");
}

#[test]
fn care_wins_and_haste_does_not() {
    let won = |player: ComputerPlayer| {
        player.simulate(&Loader::built_in("heist"), Seed(100), 6, 15_000).unwrap().won
    };
    assert_eq!(won(ComputerPlayer::Rush), 0);
    assert!(won(ComputerPlayer::Careful) >= 2);
}

#[test]
fn the_fence_sells_what_can_be_afforded_and_plans_show_the_next_floor() {
    let stock = r#"vars.stock = ["stones", "shoes", "plans"]"#;
    let game = format!("on.start = 'equip_thief(); vars.gold = 40; visit_fence(); {stock}'");
    let mut world = modded(&[("game.toml", &game)]).unwrap();
    assert!(refusal(&mut world, "choose:3").contains("too little gold"));
    play(&mut world, "choose:4");
    assert!(refusal(&mut world, "choose:4").contains("already"));
    play(&mut world, "choose:2 choose:1");
    assert_eq!(ask(&mut world, "[depth, vars.gold, vars.stones, percent_seen()]"), "[2,5,6,100]");
}

#[test]
fn the_fences_stock_changes() {
    let mut world = start(&Loader::built_in("heist"));
    let stocks =
        "let all = #{}; for n in 0..9 { visit_fence(); all[`${vars.stock}`] = vars.stock.len() }";
    assert_eq!(
        ask(&mut world, &format!("{stocks}; all.len() > 5 && all.values().all(|n| n == 4)")),
        "true"
    );
}

#[test]
fn looking_round_takes_a_turn_and_a_wall_gives_no_free_look() {
    let mut world = corridor(5, None, "");
    play(&mut world, "face@left down");
    assert_eq!((world.turn(), world.player().facing()), (1, Facing::Left));
}

#[test]
fn smoke_works_once_on_a_man_and_never_on_a_hound() {
    let is_dazed_after = |kind: &str, actions: &str| {
        let game = ("game.toml", "on.start = 'equip_thief(); vars.smoke = 2'");
        let notes = format!("[[guard]]\nat = [5, 0]\nroute = [[5, 0]]\nkind = '{kind}'");
        let mut world =
            modded(&[game, ("maps/a.txt", "@::::::"), ("maps/a.toml", &notes)]).unwrap();
        play(&mut world, actions);
        guard(&mut world, "has(\"dazed\")")
    };
    assert_eq!(is_dazed_after("watchman", "smoke"), "true");
    assert_eq!(is_dazed_after("watchman", "smoke wait*6 smoke"), "false");
    assert_eq!(is_dazed_after("hound", "smoke"), "false");
}

#[test]
fn one_who_lingers_meets_the_relief() {
    let rules = "alarm.relief-every = 5\n[[floor]]\nname = 'a'\nrelief = 10";
    let mut world = modded(&[("rules/heist.toml", rules)]).unwrap();
    let guards = [9, 1, 4, 1].map(|turns| {
        play(&mut world, &format!("wait*{turns}"));
        world.things_of("guard").unwrap().len()
    });
    assert_eq!(guards, [0, 1, 1, 2]);
}

#[test]
fn a_cone_behind_the_thiefs_back_is_not_shown_until_they_look() {
    let picture = "::::::::@::::::::::::";
    let mut world = floor(
        picture,
        "facing = 'right'\n[[guard]]\nat = [0, 0]\nfacing = 'left'\nroute = [[0, 0]]",
    );
    assert_eq!(world.danger(Cell::new(0, 0)), None);
    play(&mut world, "face@left");
    assert_eq!(world.danger(Cell::new(0, 0)), Some(Danger::SeenNow));
}

/// The viewport is 55x20, with the thief in its middle unless the map ends sooner.
#[test]
fn no_guard_sees_from_off_the_screen() {
    let mut world = floor(&vec![":".repeat(81); 41].join("\n"), "");
    let reach = "let far = [0, 0];
        for kind in rules.heist.kind { for turns in 0..8 {
            for at in cells_under(kind.mask, cell(40, 20), turned(\"up\", turns)) {
                far = [max(far[0], abs(at.x - 40)), max(far[1], abs(at.y - 20))];
            }
        } }
        far[0] <= 27 && far[1] <= 9";
    assert_eq!(ask(&mut world, reach), "true");
}

#[test]
fn version_1_rules_open_whole() {
    let content = Content::open("tests/fixtures/v1/content").unwrap();
    let mut world = start(&Loader::built_in("heist").with_mod(content));
    let facts = "[vars.stones, vars.coshes, rules.heist.prices.cosh, vars.floors, map.width, things(\"guard\")[0].glyph]";
    assert_eq!(ask(&mut world, facts), "[9,2,5,1,40,\"P\"]");
}

#[test]
fn an_empty_list_of_floors_keeps_the_built_in_ones() {
    assert_eq!(
        ask(&mut modded(&[("rules/heist.toml", "floor = []\nkind = []")]).unwrap(), "vars.floors"),
        "5"
    );
}

#[test]
fn a_slip_in_the_rules_or_in_a_maps_guards_is_placed() {
    for (path, text, place, words) in [
        (
            "rules/heist.toml",
            "[[floor]]\nname = 'a'\npatrol = ['hond']",
            (3, 10),
            "did you mean `hound`?",
        ),
        ("rules/heist.toml", "[thief]\nstones = -1", (2, 10), "from 0 to 200"),
        ("rules/heist.toml", "[thief]\nstone = 1", (2, 1), "did you mean `stones`?"),
        ("rules/heist.toml", "[torch]\nreach = 99", (2, 9), "from 1 to 30"),
        ("maps/a.toml", "[[guard]]\nat = [2, 0]\nkind = 'hond'", (3, 8), "did you mean `hound`?"),
        ("maps/a.toml", "[[guard]]\nat = [3, 0]", (2, 6), "cannot stand"),
    ] {
        let faults = modded(&[(path, text), ("maps/a.txt", "@::#")]).map(drop).unwrap_err();
        assert_eq!(faults.iter().next().unwrap().position(), Some(place), "{faults}");
        assert!(faults.to_string().contains(words), "{faults}");
    }
}
