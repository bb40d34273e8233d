//! What each site has heard of others. Every rumour is a claim that the campaign makes true or false.

use super::Author;
use super::references::{holder, place_link};
use super::topics::{GOLD, HELD, ITEM, UNGUARDED, WORK};
use crate::crawl::Id;
use crate::crawl::data::Horde;
use crate::crawl::game::{Game, Place};
use crate::crawl::member::Gear;
use crate::media::document::Text;
use crate::random::{Dice, Stream};

/// A settlement has a d4 of them, and one of those is false. Other sites have one.
pub const IN_A_SETTLEMENT: usize = 4;
const PERCENT_FALSE_IN_THE_WILD: i32 = 20;
/// They tell of so many of the nearest sites.
const EARSHOT: usize = 12;

#[derive(Clone, Copy)]
pub struct Rumour {
    pub about: Id<Place>,
    claim: Claim,
    is_true: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Claim {
    HeldBy(Id<Horde>),
    Gold(i32),
    Item(Gear),
    Unguarded,
    /// Its ruler wants something done.
    Work,
}

/// For each place, those that are told there. The least talked of are chosen, so that few go unmentioned.
pub fn spread(game: &Game, random: &mut Stream) -> Vec<Vec<Rumour>> {
    let mut mentions: Vec<_> =
        game.places.iter().map(|place| i32::from(place.town.is_some())).collect();
    let told_at = |here: Id<Place>| {
        let at = game.places[here].site.at;
        let mut near: Vec<_> = game.places.ids().filter(|&id| id != here).collect();
        near.sort_by_cached_key(|&id| game.places[id].site.at.distance(at));
        near.truncate(EARSHOT);
        near.sort_by_key(|id| mentions[id.index()]);
        let is_town = game.places[here].town.is_some();
        near.truncate(if is_town { IN_A_SETTLEMENT } else { 1 });

        let wild = near.iter().copied().filter(|&id| game.places[id].town.is_none());
        let slandered = random
            .any_of(wild)
            .filter(|_| is_town || random.percent_i32(PERCENT_FALSE_IN_THE_WILD));
        let rumours = near.into_iter().filter_map(|about| {
            let is_true = Some(about) != slandered;
            let place = &game.places[about];
            let claim = random.any_of(if is_true { truths(place) } else { lies(game, place) })?;
            mentions[about.index()] += 1 + i32::from(is_true);
            Some(Rumour { about, claim, is_true })
        });
        rumours.collect()
    };
    game.places.ids().map(told_at).collect()
}

fn truths(place: &Place) -> Vec<Claim> {
    if place.town.is_some() {
        return vec![Claim::Work];
    }
    let guard = holder(place).map_or(Claim::Unguarded, Claim::HeldBy);
    let gold = (place.gold > 0).then_some(Claim::Gold(place.gold));
    [guard].into_iter().chain(gold).chain(place.loot.first().copied().map(Claim::Item)).collect()
}

fn lies(game: &Game, place: &Place) -> Vec<Claim> {
    let hordes = &game.data.hordes;
    let other = (place.horde.map_or(place.site.at.q as usize, Id::index) + 1) % hordes.len();
    let held =
        Some(Id::new(other)).filter(|&other| Some(other) != holder(place)).map(Claim::HeldBy);
    let unguarded = holder(place).map(|_| Claim::Unguarded);
    // Not a round number, which would give it away.
    let gold = Claim::Gold(3 * place.gold + 60 + place.site.at.q % 37);
    [gold].into_iter().chain(held).chain(unguarded).collect()
}

impl Author<'_> {
    /// `rulers` has the title and name of each settlement's, in the order of the places.
    pub(super) fn rumour(&mut self, rumour: Rumour, rulers: &[String]) -> Text {
        let Self { world, data, game, .. } = *self;
        let place = &game.places[rumour.about];
        let (topic, subject) = match rumour.claim {
            Claim::HeldBy(horde) => (HELD, data.hordes[horde].name.as_str().into()),
            Claim::Gold(gold) => (GOLD, gold.into()),
            Claim::Item(gear) => (ITEM, self.gear_link(gear)),
            Claim::Unguarded => (UNGUARDED, Text::default()),
            Claim::Work => (WORK, rulers[rumour.about.index()].as_str().into()),
        };
        let fill = |blank: &str| {
            Some(if blank == "place" { place_link(world, place) } else { subject.clone() })
        };
        let words = self.decks.deal(topic, &[], fill);
        let truth = match (rumour.claim, holder(place)) {
            _ if rumour.is_true => return words,
            (Claim::Gold(_), _) if place.gold == 0 => "there is no gold".to_owned(),
            (Claim::Gold(_), _) => format!("there is only {} gold", place.gold),
            (_, Some(horde)) => format!("the {} hold it", data.hordes[horde].name),
            (_, None) => "nothing guards it".to_owned(),
        };
        words + " " + Text::italic(format!("False: {truth}."))
    }
}
