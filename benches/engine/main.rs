//! A crowded world, beside the same one on bracket-pathfinding; then scripts, scale and undo.

mod peer;
#[path = "../timing/mod.rs"]
mod timing;

use std::hint::black_box;
use std::time::Instant;

use duskcast::colour::ColourLevel;
use duskcast::engine::{Action, Loader, Play, World};
use duskcast::grid::{Cell, Facing, Grid, Size};
use duskcast::mapgen::{self, Generator, Settings};
use duskcast::random::{Dice, Seed};
use duskcast::term::{Options, Stage};

const TURNS: usize = 400;
/// Both worlds have these, in cells.
const SIGHT: i32 = 8;
const IN_DARK: i32 = 3;
const LAMP: i32 = 5;
const NOISE: i32 = 20;
/// Steps that end where they began.
const WALK: [Facing; 4] = [Facing::Right, Facing::Down, Facing::Left, Facing::Up];

fn main() {
    println!("1,000 creatures and 200 lamps on 256x256, over {TURNS} turns");
    println!(
        "{:<8}{:>10}{:>12}{:>10}{:>12}{:>16}{:>10}",
        "map", "ours, µs", "99th %, µs", "roused", "peer, µs", "roused in peer", "speed-up"
    );
    let maps =
        [("open", None), ("cave", Some(Generator::Cave)), ("rooms", Some(Generator::Interior))];
    let speed_ups = maps.map(|(name, generator)| race(name, &crowded(256, generator, 1000)));

    let open = |side, creatures| world(&crowded(side, None, creatures), "");
    let ms = |ns: timing::Time| ns / 1e6;
    let [few, many] =
        timing::race([&mut waiting(open(256, 1000)), &mut waiting(open(810, 10_000))]);
    println!(
        "\na turn of 1,000 creatures {:.2} ms; of 10,000 {:.2} ms: {:.1} times",
        ms(few),
        ms(many),
        many / few
    );

    let cells = crowded(256, None, 1000);
    let vast = Grid::from_fn(Size::new(4096, 4096), |cell| cells.get(cell).copied().unwrap_or('.'));
    let mut returned = world(&cells, "");
    returned
        .travel("crowd", None)
        .and_then(|()| returned.travel("here", None))
        .expect("the maps load");
    let [plain, vast, left] = timing::race([
        &mut waiting(world(&cells, "")),
        &mut waiting(world(&vast, "")),
        &mut waiting(returned),
    ]);
    println!(
        "on 4096x4096: {:.2} times; with 10,000 more on a map that was left: {:.2} times",
        vast / plain,
        left / plain
    );

    let scripted = |side, count| world(&crowded(side, None, count).map(|&c| only(c, 'c', 's')), "");
    let [few, many] =
        timing::race([&mut waiting(scripted(256, 1000)), &mut waiting(scripted(810, 10_000))]);
    println!(
        "a turn of 1,000 scripted things {:.2} ms; of 10,000 {:.2} ms: {:.1} times",
        ms(few),
        ms(many),
        many / few
    );

    let failing = |side, count| {
        let mut world = world(
            &crowded(side, None, count).map(|&c| only(c, 'c', 'r')),
            "set_tile(player.at, \"#\"); roll(0);",
        );
        move || assert!(world.apply(&Action::Wait).is_err())
    };
    let [few, many] = timing::race([&mut failing(256, 1000), &mut failing(810, 10_000)]);
    println!(
        "a failed turn, undone, among 1,000 things {:.1} µs; among 10,000 {:.1} µs",
        few / 1e3,
        many / 1e3
    );

    println!("least speed-up: {:.1}", speed_ups.into_iter().fold(f64::MAX, f64::min));
}

/// Ours is timed from the key to the finished frame buffer. The peer draws nothing.
fn race(name: &str, cells: &Grid<char>) -> f64 {
    let mut options = Options::default();
    options.display.colours = ColourLevel::True;
    options.display.ascii = false;
    let play = Play::new(loader(cells, ""), Seed(1)).expect("the game loads");
    let mut stage = Stage::new(play, options);
    let mut peer = peer::World::new(cells);
    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    let mut unseen = world(cells, "");
    let (mut roused, mut roused_in_peer) = (0, 0);
    // In spells, so that a slow moment of the machine's falls on both, and neither finds its caches cold each turn.
    for _ in 0..TURNS / 100 {
        for facing in WALK.into_iter().cycle().take(100) {
            let key = facing.word().parse().expect("a key");
            let start = Instant::now();
            stage.press(key);
            black_box(stage.draw());
            ours.push(start.elapsed().as_secs_f64() * 1e6);
        }
        for facing in WALK.into_iter().cycle().take(100) {
            let start = Instant::now();
            peer.turn(facing);
            theirs.push(start.elapsed().as_secs_f64() * 1e6);
            unseen.apply(&Action::Step(facing)).expect("the step is taken");
        }
        let count = unseen.evaluate("things(\"creature\").filter(|it| it.state != it.duty).len()");
        roused += count.expect("the script runs").whole().expect("a count") as usize;
        roused_in_peer += peer.roused();
    }
    ours.sort_by(f64::total_cmp);
    theirs.sort_by(f64::total_cmp);
    let (median, worst, peer) = (ours[TURNS / 2], ours[TURNS * 99 / 100], theirs[TURNS / 2]);
    let [roused, roused_in_peer] = [roused, roused_in_peer].map(|sum| sum / (TURNS / 100));
    println!(
        "{name:<8}{median:>10.0}{worst:>12.0}{roused:>10}{peer:>12.0}{roused_in_peer:>16}{:>10.1}",
        peer / median
    );
    peer / median
}

/// Walls, the player `@` in the middle, creatures `c`, and a fifth as many lamps `l`, of which a
/// quarter are carried about `m`.
fn crowded(side: i32, generator: Option<Generator>, creatures: usize) -> Grid<char> {
    let size = Size::new(side, side);
    let walls =
        generator.map(|it| mapgen::generate(&Settings::of(it).scaled_to(size), Seed(1)).cells);
    let is_wall = |cell: Cell| {
        !size.area().grown(-1, -1).contains(cell)
            || walls.as_ref().is_some_and(|it| it[cell] == '#')
    };
    let mut cells = Grid::from_fn(size, |cell| if is_wall(cell) { '#' } else { '.' });
    let mut floor: Vec<_> = size.cells().filter(|&cell| !is_wall(cell)).collect();
    let is_roomy = |cell: &Cell| !cell.neighbours().into_iter().any(is_wall);
    let start = floor
        .iter()
        .copied()
        .filter(is_roomy)
        .min_by_key(|cell| cell.steps_to(size.area().centre()));
    floor.retain(|&cell| Some(cell) != start);
    cells[start.expect("there is floor")] = '@';

    let mut random = Seed(1).stream("crowd");
    for (c, count) in [('c', creatures), ('l', creatures * 3 / 20), ('m', creatures / 20)] {
        for _ in 0..count {
            cells[random.take_any(&mut floor).expect("there is room")] = c;
        }
    }
    cells
}

/// `c`, with `old` made `new`, and no lamps.
fn only(c: char, old: char, new: char) -> char {
    match c {
        'l' | 'm' => '.',
        _ if c == old => new,
        _ => c,
    }
}

fn loader(cells: &Grid<char>, each_turn: &str) -> Loader {
    let text = |cells: &Grid<char>| {
        cells.rows().flat_map(|row| row.iter().chain(&['\n'])).collect::<String>()
    };
    let game = format!(
        "start = 'here'\ndark = true\nscreen.square = true\n\
         player = {{ health = 1000000000, light = {LAMP}, mask = {SIGHT}, in-dark = {IN_DARK} }}\n\
         things = {{ c = 'creature', l = 'lamp', m = 'bearer', s = 'clock', r = 'rock' }}\n\
         on.turn = '{each_turn} noise(player.at, {NOISE}, \"steps\")'"
    );
    let things = format!(
        "creature = {{ blocks = true, mind = 'wander', mask = {SIGHT}, in-dark = {IN_DARK} }}\n\
         lamp.light = {LAMP}\n\
         bearer = {{ blocks = true, light = {LAMP}, mind = {{ rest = 'wander', reaction = 'none' }} }}\n\
         rock.blocks = true\n\
         clock.vars.ticks = 0\n\
         clock.on.turn = 'me.vars.ticks += 1; if me.at == player.at {{ say(\"Tick.\") }}'"
    );
    let maps = [text(cells), text(&crowded(810, None, 10_000))];
    Loader::files([
        ("game.toml", &*game),
        ("things/all.toml", &things),
        ("maps/here.txt", &maps[0]),
        ("maps/crowd.txt", &maps[1]),
    ])
}

fn world(cells: &Grid<char>, each_turn: &str) -> World {
    World::new(&loader(cells, each_turn).load().expect("the game loads"), Seed(1))
        .expect("it starts")
}

fn waiting(mut world: World) -> impl FnMut() {
    move || _ = black_box(world.apply(&Action::Wait).expect("the turn is taken"))
}
