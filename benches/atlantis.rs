//! Atlantis: making a world, a battle, and a whole turn with its files.
//!
//! The turn's baseline is writing the bytes that it wrote, which no engine can do without.

mod timing;

use std::fs;
use std::hint::black_box;
use std::path::Path;
use std::time::Instant;

use duskcast::bench::atlantis::{Rules, run};

fn main() {
    worlds();
    let rules = Rules::with("GM_REPORT=1");
    let [small, large] =
        timing::race([&mut rules.battle(2000), &mut rules.battle(20_000)]).map(|ns| ns / 1e6);
    println!("a battle: {small:.1} ms with 2,000 a side, {large:.1} ms with 20,000");

    println!(
        "{:>8}{:>10}{:>10}{:>14}{:>10}",
        "units", "ms a turn", "MB out", "ms to write", "peak MiB"
    );
    for units_each in [200, 2000] {
        let folder = tempfile::tempdir().unwrap();
        rules.crowd(folder.path(), units_each);
        let turn = median_ms(|| run(folder.path()));
        let peak = timing::peak_mib("self").unwrap_or(f64::NAN);
        let sizes = written(folder.path());
        let bytes = vec![b'x'; sizes.iter().copied().max().unwrap()];
        let writing = median_ms(|| {
            let copies = tempfile::tempdir().unwrap();
            for (index, &size) in sizes.iter().enumerate() {
                fs::write(copies.path().join(index.to_string()), &bytes[..size]).unwrap();
            }
        });
        let megabytes = sizes.iter().sum::<usize>() / 1_000_000;
        println!("{:>8}{turn:>10.0}{megabytes:>10}{writing:>14.0}{peak:>10.0}", 100 * units_each);
    }
}

fn worlds() {
    let make = |change, side| {
        let rules = Rules::with(change);
        move |seed| _ = black_box(rules.world(side, seed))
    };
    let cases = [
        ("SEA_LIMIT=0", 128),
        ("SEA_LIMIT=6", 128),
        ("SEA_LIMIT=1000000", 128),
        ("FRACTAL_TERRAIN=1", 128),
        ("SEA_LIMIT=6", 408),
    ];
    let mut jobs = cases.map(|(change, side)| make(change, side));
    let times = timing::race_seeds(1, jobs.each_mut().map(|job| job as &mut dyn FnMut(u64)));
    for ((change, side), ns) in cases.into_iter().zip(times) {
        println!("a world of {side}x{side} with {change}: {:.1} ms", ns / 1e6);
    }
}

fn median_ms(mut job: impl FnMut()) -> f64 {
    let mut times = [(); 7].map(|()| {
        let start = Instant::now();
        job();
        start.elapsed()
    });
    times.sort();
    times[3].as_secs_f64() * 1e3
}

/// The sizes of the files that a turn writes.
fn written(folder: &Path) -> Vec<usize> {
    let files = fs::read_dir(folder).unwrap().flatten().filter(|file| {
        let name = file.file_name().to_string_lossy().into_owned();
        !name.starts_with("orders") && !name.ends_with(".in")
    });
    files.map(|file| file.metadata().unwrap().len() as usize).collect()
}
