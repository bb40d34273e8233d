//! One seed, split into named streams, so that adding a stream reshuffles no other.
//!
//! ```
//! use duskcast::random::{Dice, Seed};
//!
//! let roll = |seed| Seed(seed).stream("loot").below(6) + 1;
//! assert_eq!(roll(7), roll(7));
//! assert!((1..=6).contains(&roll(8)));
//! ```

mod dice;

use std::fmt;
use std::num::ParseIntError;
use std::str::FromStr;
use std::time::SystemTime;

use rand::rngs::{SysRng, Xoshiro256PlusPlus};
use rand::{SeedableRng, TryRng};
use serde::{Deserialize, Serialize};

pub use dice::Dice;
pub(crate) use dice::shares;

/// A source of rolls. Its algorithm is named, because `StdRng` may change between versions of its crate.
pub type Stream = Xoshiro256PlusPlus;

/// The number from which all of a game's chance follows, on every machine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seed(pub u64);

impl Seed {
    /// A new seed, short enough to read out.
    pub fn draw() -> Self {
        let clock = || SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.subsec_nanos());
        Self(u64::from(SysRng.try_next_u32().unwrap_or_else(|_| clock())) % 1_000_000_000)
    }

    /// The seed of the day: the same for everyone until midnight, UTC.
    pub fn today() -> Self {
        Self(SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_secs() / (24 * 60 * 60)))
    }

    /// The stream called `name`, from its start.
    pub fn stream(self, name: &str) -> Stream {
        Stream::seed_from_u64(stable_hash(self.0.to_le_bytes().into_iter().chain(name.bytes())))
    }
}

/// How many rounds a random test runs, and from which seed. `FUZZ_SCALE` multiplies the `usual`
/// number, and `FUZZ_SEED` is the seed.
#[cfg(test)]
pub(crate) fn effort(usual: usize) -> (usize, Seed) {
    let number = |name| std::env::var(name).ok().map(|text| text.parse::<u64>().expect(name));
    (usual * number("FUZZ_SCALE").unwrap_or(1) as usize, Seed(number("FUZZ_SEED").unwrap_or(9)))
}

/// FNV-1a, which unlike the standard library's hash is the same in every release.
pub(crate) fn stable_hash(bytes: impl IntoIterator<Item = u8>) -> u64 {
    bytes.into_iter().fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}

impl FromStr for Seed {
    type Err = ParseIntError;

    fn from_str(text: &str) -> Result<Self, ParseIntError> {
        text.parse().map(Self)
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use rand::Rng;

    use super::*;

    #[test]
    fn the_hash_matches_the_published_fnv_vectors() {
        assert_eq!(stable_hash(*b"a"), 0xaf63_dc4c_8601_ec8c);
        assert_eq!(stable_hash(*b"foobar"), 0x8594_4171_f739_67e8);
    }

    /// The values come from a separate implementation of FNV-1a, SplitMix64 and xoshiro256++.
    #[test]
    fn streams_are_pinned() {
        assert_eq!(Seed(1).stream("items").next_u64(), 6569405081741232646);
        assert_eq!(Seed(1).stream("rooms").next_u64(), 13849387970774772806);
    }
}
