//! Makes up place names from syllables. No two in a world are alike.

use std::collections::HashSet;

use super::data::{Data, Syllables};
use crate::atlantis::rules::geography::LevelKind;
use crate::atlantis::rules::words::titled;
use crate::random::{Dice, Seed, Stream};

/// After this many names that are taken, the next is a syllable longer.
const TRIES_PER_LENGTH: i64 = 3;

pub struct Namer<'a> {
    data: &'a Data,
    random: Stream,
    taken: HashSet<String>,
}

impl<'a> Namer<'a> {
    pub fn new(data: &'a Data, seed: Seed) -> Self {
        Self { data, random: seed.stream("names"), taken: HashSet::new() }
    }

    pub fn land(&mut self, level: LevelKind) -> String {
        let tongue = self.data.tongue(level);
        self.coin(tongue, &tongue.land_ends)
    }

    pub fn town(&mut self, level: LevelKind) -> String {
        let tongue = self.data.tongue(level);
        self.coin(tongue, &tongue.town_ends)
    }

    fn coin(&mut self, tongue: &Syllables, ends: &[String]) -> String {
        let mut tries = self.random.below(TRIES_PER_LENGTH + 1);
        loop {
            let mut name = String::new();
            let middles =
                std::iter::repeat_n(&*tongue.middles, (tries / TRIES_PER_LENGTH) as usize);
            for syllables in [&*tongue.starts].into_iter().chain(middles).chain([ends]) {
                let syllable = &syllables[self.random.below(syllables.len() as i64) as usize];
                if would_stumble(&name, syllable) {
                    name.push('e');
                }
                name.push_str(syllable);
            }
            let name = titled(&name);
            if self.taken.insert(name.clone()) {
                return name;
            }
            tries += 1;
        }
    }
}

/// Whether joining these would bring four consonants together, or three of one letter.
fn would_stumble(name: &str, syllable: &str) -> bool {
    let is_consonant = |letter: &char| !"aeiouy".contains(*letter);
    let (before, after) = (name.chars().rev(), syllable.chars());
    let first = after.clone().next();
    before.clone().take_while(|&letter| Some(letter) == first).count() > 1
        || !name.is_empty()
            && before.take_while(is_consonant).count() + after.take_while(is_consonant).count() > 3
}
