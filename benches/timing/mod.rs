//! Times rivals side by side.

use std::time::{Duration, Instant};

const ROUNDS: usize = 15;
/// A quick job is repeated for this long in each round.
const TURN: Duration = Duration::from_millis(10);

/// The median nanoseconds of each job. They take turns, so a busy machine slows them all alike.
pub fn medians<const JOBS: usize>(mut jobs: [&mut dyn FnMut(); JOBS]) -> [f64; JOBS] {
    let mut samples = [(); JOBS].map(|()| Vec::new());
    for _ in 0..ROUNDS {
        for (job, samples) in jobs.iter_mut().zip(&mut samples) {
            let turn = Instant::now();
            while turn.elapsed() < TURN {
                let start = Instant::now();
                job();
                samples.push(start.elapsed());
            }
        }
    }
    samples.map(|mut samples| {
        samples.sort();
        samples[samples.len() / 2].as_nanos() as f64
    })
}
