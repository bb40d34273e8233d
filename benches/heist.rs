//! A turn of the Heist on a 128x64 floor, from the key to the frame buffer, with 50 guards and with none.

use std::hint::black_box;
use std::time::Instant;

use duskcast::term::Stage;

const TURNS: usize = 2000;

fn main() {
    println!("µs for a turn at 80x24, over {TURNS} turns");
    println!("{:<22}{:>8}{:>8}", "", "median", "99th %");
    for (name, guards, noisy) in
        [("no guards", 0, false), ("50 on patrol", 50, false), ("50, with stones", 50, true)]
    {
        let mut times = turns(floor(guards), noisy);
        times.sort_unstable();
        println!("{name:<22}{:>8}{:>8}", times[TURNS / 2], times[TURNS * 99 / 100]);
    }
}

/// Pillars and torches, and the thief in a cell of windows in the middle, where they can see all and not be reached.
fn floor(guards: usize) -> Stage {
    let cell = |x: i32, y: i32| match ((x - 64).abs().max((y - 32).abs()), x % 8, y % 4) {
        (0, ..) => '@',
        (1, ..) => ':',
        (2, ..) => 'W',
        (_, 3, 1) if x % 16 == 3 && y % 8 == 1 => 'L',
        (_, 3, 1) => 'O',
        _ => ':',
    };
    let rows: String =
        (0..64).flat_map(|y| (0..128).map(move |x| cell(x, y)).chain(['\n'])).collect();
    let post = |n: usize| {
        format!("[[guard]]\nat = [{}, {}]\nduty = 'patrol'\n", 8 + n % 10 * 12, 4 + n / 10 * 12)
    };
    let folder = tempfile::tempdir().expect("a temporary folder");
    for (name, text) in [
        ("maps/hall.txt", rows),
        ("maps/hall.toml", (0..guards).map(post).collect()),
        ("rules/heist.toml", "thief.stones = 200".to_owned()),
    ] {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().expect("a folder"))
            .and_then(|()| std::fs::write(&path, text))
            .expect("the file is written");
    }
    duskcast::bench::heist(folder.path(), "hall")
}

fn turns(mut stage: Stage, noisy: bool) -> Vec<u128> {
    let press = |stage: &mut Stage, keys: &[&str]| {
        keys.iter().for_each(|key| stage.press(key.parse().expect("a key")))
    };
    let turn = |n: usize| {
        let is_throw = noisy && n.is_multiple_of(10);
        if is_throw {
            press(&mut stage, &["]", "t", ["W", "A", "S", "D"][n / 10 % 4]]);
        }
        let start = Instant::now();
        press(&mut stage, &[if is_throw { "enter" } else { "space" }]);
        black_box(stage.draw());
        let time = start.elapsed().as_micros();
        if stage.text().contains("arrows aim") {
            press(&mut stage, &["esc"]);
        }
        time
    };
    (0..TURNS).map(turn).collect()
}
