//! Creatures know only what they have seen or heard.

use duskcast::engine::{Danger, World};
use duskcast::grid::{Cell, Facing};
use duskcast::random::{Dice, Seed};

use crate::{after, ask, loader, play, state};

const GAME: &str = "player.health = 9\nthings = { w = 'wolf', d = 'dog', l = 'lamp' }";

fn world(wolf: &str, map: &str, actions: &str) -> World {
    let things = format!(
        "lamp.light = 2\ndog = {{ side = 'player', health = 5, mind = 'follow' }}\n[wolf]\nhealth = 2\n{wolf}"
    );
    after(&loader(GAME, &things, map), actions)
}

fn wolf(world: &World) -> Cell {
    world.things().find(|thing| thing.kind() == "wolf").unwrap().at()
}

#[test]
fn a_hunter_goes_to_where_it_last_saw_the_player_and_no_farther() {
    let corner = "@......w\n.#######\n.#######\n........";
    let world = world(
        "mind = 'hunt'\nmask = '@________'\nfacing = 'left'",
        corner,
        "wait down*2 right-down right*5 wait*20",
    );
    assert_eq!(wolf(&world).x, 0);
    assert_eq!(world.player().health(), Some(9));
}

#[test]
fn a_plain_hunter_stands_until_it_sees_even_when_struck() {
    let world = world("mind = 'hunt'\nmask = '@___'", "@w..", "right wait*3");
    assert_eq!((wolf(&world).x, world.player().health()), (1, Some(9)));
}

#[test]
fn speed_is_steps_in_a_hundred_turns() {
    let gap = |speed| {
        wolf(&world(&format!("mind = 'hunt'\nspeed = {speed}"), "@............w", "wait*4")).x
    };
    assert_eq!([50, 100, 150].map(gap), [11, 9, 7]);
}

#[test]
fn a_noise_goes_round_a_wall_and_not_through_it() {
    let hears =
        |map| ask(&mut world("mind = 'sleep'", map, ""), "noise(player.at, 4, \"a\").len()");
    assert_eq!(hears("@#w\n..."), "1");
    assert_eq!(hears("@#w\n.#.\n.#.\n.#.\n..."), "0");
}

#[test]
fn one_flees_and_one_keeps_its_distance() {
    assert_eq!(wolf(&world("mind = 'flee'", "@w........", "wait*5")).x, 6);
    for map in ["@w........", "@........w"] {
        assert_eq!(wolf(&world("mind = 'keep-distance'", map, "wait*8")).x, 4);
    }
}

#[test]
fn one_seeks_light_and_one_shuns_it() {
    assert_eq!(wolf(&world("mind = 'seek-light'\nblocks = false", "@.l.....w", "wait*9")).x, 2);
    assert_eq!(wolf(&world("mind = 'shun-light'", "@.lw.....", "wait*9")).x, 5);
}

#[test]
fn sides_fight_each_other_and_an_ally_makes_way() {
    let mut world = world("mind = 'hunt'", "@d....w", "wait*8");
    assert_eq!((world.things_of("wolf").unwrap().len(), world.player().health()), (0, Some(9)));
    let dog = world.things().next().unwrap().at().x;
    play(&mut world, &format!("right*{dog}"));
    assert_eq!(
        (world.player().at().x, ask(&mut world, "things(\"dog\")[0].exists")),
        (dog, "true".into())
    );
}

#[test]
fn with_foresight_a_blow_falls_only_where_it_was_marked() {
    let game = "foresight = true\nplayer.health = 9\nthings.a = 'archer'";
    let archer = "archer = { mind = 'keep-distance', blow = '@______', facing = 'left' }";
    let mut world = after(&loader(game, archer, "@...a\n....."), "wait");
    assert_eq!(
        (world.danger(Cell::new(0, 0)), world.player().health()),
        (Some(Danger::Struck), Some(9))
    );
    let mut dodger = world.clone();
    play(&mut world, "wait");
    play(&mut dodger, "down");
    assert_eq!([world, dodger].map(|it| it.player().health()), [Some(8), Some(9)]);
}

#[test]
fn a_hunter_goes_round_things_that_block() {
    let things = "rock.blocks = true\nwolf.mind = 'hunt'";
    let cup = "..rrr...\n@.r....w\n..rrr...\n........";
    let world = after(
        &loader("player.health = 9\nthings = { r = 'rock', w = 'wolf' }", things, cup),
        "wait*7",
    );
    assert_eq!(world.player().health(), Some(8));
}

/// The engine takes a short cut through a quiet turn, but not for a kind that has an `on.think`.
#[test]
fn a_hook_that_does_nothing_changes_no_creatures_course() {
    let map = "w..#..w.......l....\n.w.#...^..w...#..w.\n...+.w..##...w#....\n.w.#..^..d.......@.";
    let game = "player.health = 999\ndark = true\n\
                things = { w = 'wolf', d = 'dog', l = 'lamp', '^' = 'trap' }";
    let wolves = [
        "mind = 'wander'",
        "mind = 'wander'\nspeed = 150\nnoise = 3",
        "mind = 'wander'\nlight = 1\nfuel = 9",
        "mind = { rest = 'wander', squeezes = true, swing = 1, shuns-light = true }",
        "mind = { rest = 'watch', squeezes = true }",
        "mind = 'sleep'",
        "mind = 'seek-light'",
    ];
    for wolf in wolves {
        let [mut plain, mut hooked] = ["", "on.think = 'false'"].map(|hook| {
            let things = format!(
                "lamp.light = 2\ntrap.on.enter = 'noise(me.at, 6, \"snap\")'\n\
                 [dog]\nside = 'player'\nhealth = 50\nmind = 'follow'\n{hook}\n\
                 [wolf]\nhealth = 20\nmask = 4\n{wolf}\n{hook}"
            );
            let mut world = after(&loader(game, &things, map), "");
            // A sleeper has to find its way back to bed.
            let first = world.things_at(Cell::new(0, 0))[0];
            world.move_to(first, Cell::new(2, 3)).unwrap();
            world
        });
        let poses = |world: &World| Vec::from_iter(world.things().map(|it| (it.at(), it.facing())));
        let start = poses(&plain);
        for action in ["wait", "left", "wait"].repeat(15) {
            play(&mut plain, action);
            play(&mut hooked, action);
            assert_eq!(
                (poses(&plain), plain.events()),
                (poses(&hooked), hooked.events()),
                "{wolf}"
            );
        }
        assert_ne!(poses(&plain), start);
    }
}

#[test]
fn a_cell_is_free_just_when_nothing_on_it_blocks_however_blockers_pile_up() {
    let mut world = after(&loader("", "rock.blocks = true", "@....................."), "");
    let cells = [1, 15, 16].map(|x| Cell::new(x, 0));
    let mut random = Seed(1).stream("rocks");
    let mut rocks = Vec::new();
    for _ in 0..500 {
        let cell = random.pick(&cells).unwrap();
        match (random.take_any(&mut rocks), random.below(5)) {
            (None, _) => rocks.extend([(); 3].map(|()| world.place("rock", cell).unwrap())),
            (Some(rock), 0) => world.remove(rock).unwrap(),
            (Some(rock), way) => {
                rocks.push(rock);
                match way {
                    1 => world.move_to(rock, cell).unwrap(),
                    2 => _ = world.step(rock, Facing::Left).unwrap(),
                    3 => _ = world.step(rock, Facing::Right).unwrap(),
                    _ => world.set(rock, "blocks", random.percent(70).into()).unwrap(),
                }
            }
        }
        for cell in (1..20).map(|x| Cell::new(x, 0)) {
            let mut here = rocks.clone();
            here.retain(|&rock| world.thing(rock).at() == cell);
            here.sort();
            let blocks = |&rock: &_| world.get(rock, "blocks").unwrap() == true.into();
            assert_eq!(world.is_free(cell), !here.iter().any(blocks));
            assert_eq!(world.things_at(cell), here);
        }
    }
}

#[test]
fn a_failed_action_undoes_what_was_heard_however_many_noises_it_made() {
    let mut world = world("mind = 'wander'\nblind = true", "@........\n.wwwwwww.", "");
    world.noise(Cell::new(0, 1), 20, "drip").unwrap();
    let before = state(&world);
    for noises in [3, 10_000] {
        let script =
            format!("for n in 0..{noises} {{ noise(cell(n % 9, 0), 20, \"drip\"); }} roll(0)");
        assert!(world.evaluate(&script).unwrap_err().to_string().contains("0 sides"));
        assert_eq!(state(&world), before);
    }
}
