//! A turn of the Heist on a 128x64 floor, from the key to the frame buffer, with 50 guards and with none.

mod subjects;

use std::hint::black_box;
use std::time::Instant;

use duskcast::grid::Size;
use duskcast::term::Stage;

const TURNS: usize = 2000;

fn main() {
    println!("µs for a turn at 80x24, over {TURNS} turns");
    println!("{:<22}{:>8}{:>8}", "", "median", "99th %");
    for (name, guards, noisy) in
        [("no guards", 0, false), ("50 on patrol", 50, false), ("50, with stones", 50, true)]
    {
        let mut times = turns(subjects::heist(Size::new(128, 64), guards), noisy);
        times.sort_unstable();
        println!("{name:<22}{:>8}{:>8}", times[TURNS / 2], times[TURNS * 99 / 100]);
    }
}

fn turns(mut stage: Stage, noisy: bool) -> Vec<u128> {
    let press = |stage: &mut Stage, keys: &[&str]| {
        keys.iter().for_each(|key| stage.press(key.parse().expect("a key")))
    };
    let turn = |n: usize| {
        let is_throw = noisy && n.is_multiple_of(10);
        if is_throw {
            press(&mut stage, &["r", ["W", "A", "S", "D"][n / 10 % 4]]);
        }
        let start = Instant::now();
        press(&mut stage, &[if is_throw { "enter" } else { "space" }]);
        black_box(stage.draw());
        let time = start.elapsed().as_micros();
        if stage.text().contains("Enter throw") {
            press(&mut stage, &["esc"]);
        }
        time
    };
    (0..TURNS).map(turn).collect()
}
