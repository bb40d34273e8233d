//! Lines are dealt like cards, so that none comes again until all that could be used have been.

use std::collections::{BTreeMap, BTreeSet};

use super::phrases::{Phrases, Scope, parts, scope};
use super::topics::{BYNAME, Group, Topic};
use crate::crawl::data::{Data, Terrain};
use crate::crawl::world::names;
use crate::media::document::Text;
use crate::random::{Dice, Seed, Stream};

pub struct Decks<'a> {
    phrases: &'a Phrases,
    seed: Seed,
    /// Each topic has its own, so the players' guide has the same public lines as the referee's book.
    streams: BTreeMap<&'static str, Stream>,
    undealt: BTreeMap<(&'static str, Scope), Vec<&'a str>>,
    people: BTreeSet<String>,
}

impl<'a> Decks<'a> {
    pub fn new(phrases: &'a Phrases, seed: Seed) -> Self {
        Self {
            phrases,
            seed,
            streams: BTreeMap::new(),
            undealt: BTreeMap::new(),
            people: BTreeSet::new(),
        }
    }

    pub fn stream(&mut self, name: &'static str) -> &mut Stream {
        self.streams.entry(name).or_insert_with(|| self.seed.stream(&format!("book {name}")))
    }

    /// A line from the first of `scopes` that has any left, or else a general one. One with a blank
    /// that `fill` cannot fill is passed over. It is empty if there is no other.
    pub fn deal(
        &mut self,
        topic: Topic,
        scopes: &[Scope],
        fill: impl Fn(&str) -> Option<Text>,
    ) -> Text {
        // The general lines of a terrain's topics are all of dry land.
        let is_at_sea = scopes == [scope(Group::Terrains, Terrain::Ocean.name())];
        let scopes = if is_at_sea { scopes.to_vec() } else { [scopes, &[None]].concat() };
        for _round in 0..2 {
            for scope in &scopes {
                let key = (topic.name, scope.clone());
                let whole =
                    || self.phrases.lines(topic, scope).iter().map(String::as_str).collect();
                let mut deck = self.undealt.remove(&key).unwrap_or_else(whole);
                let random = self.stream(topic.name);
                let text = std::iter::from_fn(|| random.take_any(&mut deck))
                    .find_map(|line| filled(line, &fill));
                self.undealt.insert(key, deck);
                if let Some(text) = text {
                    return text;
                }
            }
            for scope in &scopes {
                self.undealt.remove(&(topic.name, scope.clone()));
            }
        }
        Text::default()
    }

    /// A name that nobody else in the book has, as long as there are any.
    pub fn person(&mut self, data: &Data) -> String {
        const TRIES: usize = 8;
        let byname = self.deal(BYNAME, &[], |_| None);
        let mut name = String::new();
        for _ in 0..TRIES {
            name = format!("{} {byname}", names::draw(&data.names.heroes, self.stream("people")));
            if self.people.insert(name.clone()) {
                break;
            }
        }
        name
    }
}

fn filled(line: &str, fill: impl Fn(&str) -> Option<Text>) -> Option<Text> {
    let mut text = Text::default();
    for (index, part) in parts(line).enumerate() {
        text += if index % 2 == 0 { part.into() } else { fill(part)? };
    }
    Some(text)
}
