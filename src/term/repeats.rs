//! Tells a key that is tapped from one that is held. A terminal reports no release, so time tells.

use std::time::Duration;

use super::Key;

/// No keyboard repeats this fast, so keys that come this close together were held up on the way.
const BURST: Duration = Duration::from_millis(3);
/// A held key repeats faster than this.
const REPEAT: Duration = Duration::from_millis(120);
/// Its first repeat comes sooner than this.
const FIRST_REPEAT: Duration = Duration::from_millis(750);

/// So many presses in a row always count as taps.
const SURE_TAPS: u32 = 3;
/// So many do, as long as the scene is no further behind than [`BACKLOG`].
const MOST_TAPS: u32 = 8;
const BACKLOG: Duration = Duration::from_millis(250);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Pressed,
    /// A repeat that came before the player could see what the last one did.
    Stale,
    /// A key that has been stopped, and is not yet known to have been let go.
    Stopped,
}

#[derive(Default)]
pub struct Repeats {
    last: Option<(Key, Duration)>,
    /// How often that key has come with no pause.
    in_a_row: u32,
    drawn: Option<Duration>,
    hold: Hold,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Hold {
    #[default]
    Free,
    Stopped,
    /// The stopped key came again after a pause. It was a new press, unless a repeat follows.
    InDoubt,
}

impl Repeats {
    pub fn judge(&mut self, key: Key, arrived: Duration, now: Duration) -> Verdict {
        let last = self.last.replace((key, arrived));
        let earlier = last.filter(|&(last, _)| last == key).map(|(_, earlier)| earlier);
        let is_within = |time| earlier.is_some_and(|earlier| arrived < earlier + time);
        self.in_a_row = if is_within(REPEAT) { self.in_a_row.saturating_add(1) } else { 1 };

        if self.hold != Hold::Free && is_within(FIRST_REPEAT) {
            self.hold = if is_within(REPEAT) { Hold::Stopped } else { Hold::InDoubt };
            return Verdict::Stopped;
        }
        self.hold = Hold::Free;

        let is_tap =
            self.in_a_row <= SURE_TAPS || (self.in_a_row <= MOST_TAPS && now < arrived + BACKLOG);
        let is_unseen = self.drawn.is_none_or(|drawn| Some(drawn) < earlier || arrived < drawn);
        if !is_tap && (is_within(BURST) || is_unseen) { Verdict::Stale } else { Verdict::Pressed }
    }

    /// Makes the last key count for nothing until it is let go.
    pub fn stop(&mut self) {
        if self.hold == Hold::Free {
            self.hold = Hold::Stopped;
        }
    }

    /// When a key in doubt will have proved to be a new press.
    pub fn wake_at(&self) -> Option<Duration> {
        self.last.filter(|_| self.hold == Hold::InDoubt).map(|(_, arrived)| arrived + REPEAT)
    }

    /// The key in doubt, if the time or another key has shown that it was a new press.
    pub fn settle(&mut self, now: Duration, next: Option<Key>) -> Option<Key> {
        let due = self.wake_at()?;
        let (key, _) = self.last?;
        if now < due && next.is_none_or(|next| next == key) {
            return None;
        }
        self.hold = Hold::Free;
        Some(key)
    }

    pub fn frame_drawn(&mut self, at: Duration) {
        self.drawn = Some(at);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const fn ms(count: u64) -> Duration {
        Duration::from_millis(count)
    }

    fn key(name: &str) -> Key {
        name.parse().unwrap()
    }

    /// How many of the presses at these times count, if each that does takes `cost` to play and draw.
    fn counted(times: impl IntoIterator<Item = u64>, cost: u64) -> usize {
        let mut repeats = Repeats::default();
        let mut now = 0;
        let counts = |&arrived: &u64| {
            now = arrived.max(now);
            let counts = repeats.judge(key("d"), ms(arrived), ms(now)) == Verdict::Pressed;
            if counts {
                now += cost;
                repeats.frame_drawn(ms(now));
            }
            counts
        };
        times.into_iter().filter(counts).count()
    }

    #[test]
    fn a_short_burst_is_taps_and_a_long_one_is_a_held_key() {
        assert_eq!(counted([0; 3], 1), 3);
        assert_eq!(counted([0; 1500], 1), 8);
        assert_eq!(counted([[0; 6], [200; 6]].concat(), 1), 12);
    }

    #[test]
    fn a_held_key_counts_each_time_only_while_the_scene_keeps_up() {
        let a_second = || (0..1000).step_by(25);
        assert_eq!(counted(a_second(), 1), 40);
        assert_eq!(counted(a_second(), 500), 3);
    }

    #[test]
    fn a_stopped_key_stays_stopped_through_the_pause_before_its_first_repeat() {
        let mut repeats = Repeats::default();
        repeats.judge(key("d"), ms(0), ms(0));
        repeats.stop();
        for at in (500..2000).step_by(30).map(ms) {
            assert_eq!(repeats.settle(at, Some(key("d"))), None);
            assert_eq!(repeats.judge(key("d"), at, at), Verdict::Stopped);
        }
        assert_eq!(repeats.wake_at(), None);
        assert_eq!(repeats.judge(key("d"), ms(3000), ms(3000)), Verdict::Pressed);
    }

    #[test]
    fn a_stopped_key_that_is_tapped_again_counts_once_no_repeat_follows() {
        let in_doubt = || {
            let mut repeats = Repeats::default();
            repeats.judge(key("d"), ms(0), ms(0));
            repeats.stop();
            repeats.judge(key("d"), ms(300), ms(300));
            repeats
        };
        assert_eq!(in_doubt().settle(ms(419), None), None);
        assert_eq!(in_doubt().settle(ms(420), None), Some(key("d")));
        assert_eq!(in_doubt().settle(ms(310), Some(key("a"))), Some(key("d")));
    }
}
