//! Atlantis: a turn of a grown game beside the C++ engine, the memory of a turn in the largest
//! world, a battle, and making a world.
//!
//! `ATLANTIS_PEER` is the path of that engine's `standard` game. Each engine is started as a game
//! master starts it, on a fresh copy of the same `game.in`, `players.in` and orders.

mod timing;

use std::collections::BTreeSet;
use std::hint::black_box;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use duskcast::bench::atlantis::Rules;
use tempfile::TempDir;
use timing::Time;

const OURS: &str = env!("CARGO_BIN_EXE_duskcast");
const ROUNDS: usize = 7;
/// The side of each world, its factions, and the turns that they have played.
const GAMES: [(i32, usize, u32); 2] = [(32, 16, 48), (80, 100, 48)];
/// Each kind of work, with the phrases by which the players' reports tell of it.
const ACTIVITIES: [(&str, &[&str]); 7] = [
    ("battles", &[") attacks "]),
    ("sales", &["): Sells "]),
    ("buys", &["): Buys "]),
    ("builds", &[" construction ", "): Finishes building "]),
    ("sailings", &[" sails from "]),
    ("spells", &["): Casts ", "): Summons ", "): Creates ", "): Enchants ", "): Sends birds "]),
    ("marches", &["): Walks ", "): Rides ", "): Flies "]),
];

struct Engine {
    name: &'static str,
    program: PathBuf,
    run: &'static [&'static str],
}

fn main() {
    let ours = Engine { name: "duskcast", program: OURS.into(), run: &["atlantis", "run"] };
    let peer = env::var_os("ATLANTIS_PEER").map(|path| Engine {
        name: "C++",
        program: fs::canonicalize(path).expect("ATLANTIS_PEER names the C++ engine's program"),
        run: &["run"],
    });
    let rules = Rules::with("GM_REPORT=1");
    let engines: Vec<_> = [&ours].into_iter().chain(&peer).collect();
    for (side, factions, turns) in GAMES {
        let inputs = TempDir::new().unwrap();
        let units = rules.grow(inputs.path(), side, factions, turns);
        println!("{side}x{side}, {factions} factions, {units} units, after {turns} turns:");
        compare(&engines, inputs.path());
    }
    if peer.is_none() {
        println!("The C++ engine was NOT run: set ATLANTIS_PEER to its `standard` program.\n");
    }

    largest_world(&ours);
    let [small, large] =
        timing::race([&mut rules.battle(2000), &mut rules.battle(20_000)]).map(|ns| ns / 1e6);
    println!("a battle: {small:.1} ms with 2,000 a side, {large:.1} ms with 20,000");
    worlds();
}

fn compare(engines: &[&Engine], inputs: &Path) {
    let mut rounds = vec![Vec::new(); engines.len()];
    let mut busy = vec![0.0; engines.len()];
    let mut bare_rounds = Vec::new();
    let sample = copy_of(inputs);
    assert!(engines[0].command(engines[0].run, sample.path()).status().unwrap().success());
    for _ in 0..ROUNDS {
        bare_rounds.push(bare_ms(engines[0], inputs, &outputs(inputs, sample.path())));
        for (index, engine) in engines.iter().enumerate() {
            let folder = copy_of(inputs);
            let before = childrens_ms();
            let start = Instant::now();
            assert!(engine.command(engine.run, folder.path()).status().unwrap().success());
            rounds[index].push(start.elapsed().as_secs_f64() * 1e3);
            busy[index] += (childrens_ms() - before) / ROUNDS as f64;
        }
    }
    let times: Vec<_> = rounds.into_iter().map(Time::of).collect();

    let activities = ACTIVITIES.map(|(name, _)| format!("{name:>9}")).concat();
    println!(
        "{:8}{:>12}{:>8}{:>6}{:>7}{:>7}{activities}",
        "", "ms", "CPU ms", "MiB", "files", "MB"
    );
    for ((engine, time), busy) in engines.iter().zip(&times).zip(busy) {
        let folder = copy_of(inputs);
        let peak = engine.peak_mib(engine.run, folder.path());
        let outputs = outputs(inputs, folder.path());
        let bytes: u64 = outputs.iter().map(|path| path.metadata().unwrap().len()).sum();
        let (files, megabytes) = (outputs.len(), bytes as f64 / 1e6);
        let activities = count_activities(&outputs).map(|count| format!("{count:>9}")).concat();
        println!(
            "{:8}{time:>12}{busy:>8.0}{peak:>6.0}{files:>7}{megabytes:>7.1}{activities}",
            engine.name
        );
    }
    println!("{:8}{:>12}", "no game", Time::of(bare_rounds));
    if let [ours, peer] = times[..] {
        let cores = thread::available_parallelism().unwrap();
        println!("speed-up: {:.1}, on {cores} cores against one", peer / ours);
    }
    println!();
}

/// A turn with no game in it: the program starts, the inputs are read, and copies of the `outputs`
/// are written and synced, many at once.
fn bare_ms(engine: &Engine, inputs: &Path, outputs: &[PathBuf]) -> f64 {
    const THREADS: usize = 16;
    let folder = copy_of(inputs);
    let copy = |path: &PathBuf| (folder.path().join(path.file_name().unwrap()), fs::read(path));
    let copies: Vec<_> = outputs.iter().map(copy).collect();
    let write_some = |first| {
        for (path, bytes) in copies.iter().skip(first).step_by(THREADS) {
            let mut file = fs::File::create(path).unwrap();
            file.write_all(bytes.as_ref().unwrap()).unwrap();
            file.sync_all().unwrap();
        }
    };

    let start = Instant::now();
    assert!(engine.command(&["--version"], folder.path()).status().unwrap().success());
    files(folder.path()).into_iter().for_each(|path| _ = black_box(fs::read(path).unwrap()));
    thread::scope(|scope| {
        (0..THREADS).for_each(|first| _ = scope.spawn(move || write_some(first)))
    });
    // Not every platform can sync a folder.
    let _ = fs::File::open(folder.path()).and_then(|folder| folder.sync_all());
    start.elapsed().as_secs_f64() * 1e3
}

impl Engine {
    fn command(&self, args: &[&str], folder: &Path) -> Command {
        let mut command = Command::new(&self.program);
        command.args(args).current_dir(folder).stdout(Stdio::null());
        command
    }

    /// Runs a turn, and watches its resident memory.
    fn peak_mib(&self, args: &[&str], folder: &Path) -> f64 {
        let mut child = self.command(args, folder).spawn().unwrap();
        let mut peak = f64::NAN;
        while child.try_wait().unwrap().is_none() {
            thread::sleep(Duration::from_millis(1));
            peak = timing::peak_mib(&child.id().to_string()).unwrap_or(peak);
        }
        assert!(child.wait().unwrap().success());
        peak
    }
}

/// The processor time of all the programs that have been run, where the system tells.
fn childrens_ms() -> f64 {
    const MS_A_TICK: f64 = 10.0;
    let Ok(status) = fs::read_to_string("/proc/self/stat") else { return f64::NAN };
    let ticks = status.rsplit(')').next().unwrap().split_whitespace().skip(13).take(2);
    MS_A_TICK * ticks.map(|it| it.parse::<f64>().unwrap()).sum::<f64>()
}

fn files(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).unwrap().map(|file| file.unwrap().path()).collect()
}

/// The files that a turn has added to a copy of the `inputs`.
fn outputs(inputs: &Path, folder: &Path) -> Vec<PathBuf> {
    let mut outputs = files(folder);
    outputs.retain(|path| !inputs.join(path.file_name().unwrap()).exists());
    outputs
}

/// It is on the disk before a clock starts, so that no engine pays for syncing it.
fn copy_of(inputs: &Path) -> TempDir {
    let folder = TempDir::new().unwrap();
    for original in files(inputs) {
        let copy = folder.path().join(original.file_name().unwrap());
        fs::copy(original, &copy).unwrap();
        fs::File::options().write(true).open(copy).unwrap().sync_all().unwrap();
    }
    folder
}

/// What several players are told counts once.
fn count_activities(outputs: &[PathBuf]) -> [usize; ACTIVITIES.len()] {
    let is_players = |path: &&PathBuf| {
        path.file_stem() == Some("report".as_ref()) && !path.ends_with("report.1")
    };
    let mut lines = BTreeSet::new();
    for report in outputs.iter().filter(is_players) {
        let text = fs::read_to_string(report).unwrap().replace("\n  ", " ");
        let news = text.lines().take_while(|line| !line.ends_with(" reports:"));
        lines.extend(news.take_while(|line| !line.starts_with("Declared")).map(String::from));
    }
    ACTIVITIES.map(|(_, phrases)| {
        lines.iter().filter(|line| phrases.iter().any(|it| line.contains(it))).count()
    })
}

/// Its first turn, with 100 new factions and the game master's report. Then that turn again, and
/// the next, which also files the first.
fn largest_world(ours: &Engine) {
    let folder = TempDir::new().unwrap();
    let path = |name| folder.path().join(name);
    let new = ["atlantis", "new", "--width", "768", "--height", "768", "--seed", "1"];
    assert!(ours.command(&new, folder.path()).output().unwrap().status.success());
    fs::rename(path("game.out"), path("game.in")).unwrap();
    let players = fs::read_to_string(path("players.out")).unwrap();
    fs::write(path("players.in"), players + "Faction: new\n".repeat(100).as_str()).unwrap();
    fs::remove_file(path("players.out")).unwrap();

    for command in ["run", "run", "turn"] {
        let start = Instant::now();
        let peak = ours.peak_mib(&["atlantis", command], folder.path());
        println!("`{command}` at 768x768: {peak:.0} MiB at its peak, {:.1?}", start.elapsed());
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
