//! What each job costs in time and memory, at its usual size and at ten times as many cells.

mod subjects;
mod timing;

use std::hint::black_box;
use std::path::Path;

use duskcast::bench::{self, Catan};
use duskcast::content::Mask;
use duskcast::grid::{BitGrid, Cell, Grid, Size};
use duskcast::sight::View;
use subjects::{WALK, press};

/// It is given a seed, which it may have no use for.
type Job = Box<dyn FnMut(u64)>;

fn main() {
    let folder = tempfile::tempdir().expect("a temporary folder");
    println!(
        "{:<34}{:>15}{:>15}{:>8}{:>12}{:>12}",
        "", "µs", "µs at 10x", "times", "peak KiB", "KiB at 10x"
    );
    compare("sight, radius 17 and 54", 2000, [17, 54], sight);
    compare("a step, 231x63 and 730x200", 32, [Size::new(231, 63), Size::new(730, 200)], |size| {
        let mut stage = subjects::explored(size);
        let mut keys = WALK.into_iter().cycle();
        Box::new(move |_| press(&mut stage, keys.next().as_slice()))
    });
    compare("fill and undo, 648 and 2048 square", 1, [648, 2048], |side| {
        let mut stage = subjects::editor(folder.path(), side, true);
        press(&mut stage, &["f"]);
        Box::new(move |_| press(&mut stage, &["space", "ctrl-u"]))
    });
    let floors = [(Size::new(128, 64), 20), (Size::new(405, 202), 200)];
    compare("a Heist turn, 20 and 200 guards", 10, floors, |(size, guards)| {
        let mut stage = subjects::heist(size, guards);
        Box::new(move |_| press(&mut stage, &["space"]))
    });
    compare("classic, 231x63 and 730x200", 10, [Size::new(231, 63), Size::new(730, 200)], |size| {
        Box::new(move |seed| drop(black_box(bench::classic(size, false, seed))))
    });
    compare("Catan, 63 and 630 hexes", 40, [1, 10], |times| {
        let board = catan(folder.path(), times);
        Box::new(move |seed| _ = black_box(board.deal(seed)))
    });
}

/// The peak is of the heap, from before a job is set up until it has run 20 times. A round is
/// `runs` runs.
fn compare<S>(name: &str, runs: u32, sizes: [S; 2], set_up: impl Fn(S) -> Job) {
    let [(mut small, small_peak), (mut large, large_peak)] = sizes.map(|size| {
        let mut job = None;
        let memory = allocation_counter::measure(|| {
            let job = job.insert(set_up(size));
            (0..20).for_each(job);
        });
        (job.expect("it was set up"), memory.bytes_max.div_ceil(1024))
    });
    let [small, large] = timing::race_seeds(runs, [&mut small, &mut large]).map(|ns| ns / 1000.0);
    let times = large / small;
    println!("{name:<34}{small:>15.1}{large:>15.1}{times:>8.1}{small_peak:>12}{large_peak:>12}");
}

/// From the middle of a 256x256 map with scattered pillars.
fn sight(radius: i32) -> Job {
    let solid =
        BitGrid::from_fn(Size::new(256, 256), |cell| (cell.x * 7 + cell.y * cell.y * 3) % 20 == 1);
    let mask = Mask::ellipse(radius, radius);
    let mut view = View::new();
    let mut seen = Grid::new(solid.size(), false);
    Box::new(move |_| {
        view.cast(black_box(&solid), Cell::new(128, 128), &mask);
        view.write_to(black_box(&mut seen));
    })
}

/// The board of the Catan benchmark, with `times` the hexes, pieces and islands.
fn catan(folder: &Path, times: u64) -> Catan {
    let mut board: serde_json::Value =
        serde_json::from_str(include_str!("catan.json")).expect("JSON");
    let scale =
        |count: &mut serde_json::Value| *count = (count.as_u64().expect("a count") * times).into();
    for (key, value) in board.as_object_mut().expect("an object") {
        match (key.as_str(), value.as_array_mut()) {
            ("board", Some(heights)) if times == 10 => {
                *heights = [22, 23].repeat(14).into_iter().map(Into::into).collect()
            }
            ("chits", Some(counts)) => counts.iter_mut().for_each(scale),
            ("rules", Some(rules)) => {
                rules.iter_mut().filter_map(|rule| rule.get_mut("min")).for_each(scale)
            }
            _ if key.ends_with("_count") => scale(value),
            _ => {}
        }
    }
    let path = folder.join("board.json");
    std::fs::write(&path, board.to_string()).expect("the board is written");
    Catan::open(&path)
}
