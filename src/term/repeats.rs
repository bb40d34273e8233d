//! Tells a key that was pressed again from one that only queued up while it was held.

use std::time::{Duration, Instant};

use super::Key;

/// No keyboard repeats this fast, so keys that come this close together were held up on the way.
const BURST: Duration = Duration::from_millis(3);

#[derive(Default)]
pub struct Repeats {
    last: Option<(Key, Instant)>,
    drawn: Option<Instant>,
}

impl Repeats {
    /// Whether `key` repeats the last key, and came before the player could see what that did.
    pub fn is_stale(&mut self, key: Key, arrived: Instant) -> bool {
        let last = self.last.replace((key, arrived));
        let unseen = |earlier| self.drawn.is_none_or(|drawn| drawn < earlier || arrived < drawn);
        last.is_some_and(|(last, earlier)| {
            last == key && (arrived < earlier + BURST || unseen(earlier))
        })
    }

    pub fn frame_drawn(&mut self, at: Instant) {
        self.drawn = Some(at);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_repeat_that_waited_is_stale() {
        let start = Instant::now();
        let at = |ms| start + Duration::from_millis(ms);
        let (left, right) = ("a".parse().unwrap(), "d".parse().unwrap());
        let mut repeats = Repeats::default();
        assert!(!repeats.is_stale(left, at(0)));
        repeats.frame_drawn(at(1));
        assert!(!repeats.is_stale(left, at(30)), "it came after the last step was drawn");
        repeats.frame_drawn(at(100));
        assert!(repeats.is_stale(left, at(60)), "it came while a slow frame was drawn");
        assert!(!repeats.is_stale(right, at(61)), "it is another key");
    }
}
