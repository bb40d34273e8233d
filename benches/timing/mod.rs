//! Times rivals side by side.

use std::time::{Duration, Instant};

const ROUNDS: usize = 25;
/// A quick job is repeated for this long in each round.
const TURN: Duration = Duration::from_millis(5);

/// Each job's median nanoseconds in its best round. The jobs take turns, and a shared machine has
/// slow spells, so only their best rounds are comparable.
pub fn medians<const JOBS: usize>(mut jobs: [&mut dyn FnMut(); JOBS]) -> [f64; JOBS] {
    let mut best = [Duration::MAX; JOBS];
    for _ in 0..ROUNDS {
        for (job, best) in jobs.iter_mut().zip(&mut best) {
            let turn = Instant::now();
            let mut samples = Vec::new();
            while turn.elapsed() < TURN {
                let start = Instant::now();
                job();
                samples.push(start.elapsed());
            }
            samples.sort();
            *best = samples[samples.len() / 2].min(*best);
        }
    }
    best.map(|time| time.as_nanos() as f64)
}

/// The most memory that a process has had, in MiB, where the system tells. It can be "self".
#[allow(dead_code, reason = "each benchmark takes what it needs of this module")]
pub fn peak_mib(process: &str) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kib: f64 = status.split("VmHWM:").nth(1)?.split_whitespace().next()?.parse().ok()?;
    Some(kib / 1024.0)
}
