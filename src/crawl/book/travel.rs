//! How long it takes to get about, by the rules of the campaign's own marches.

use std::cmp::Reverse;

use super::Author;
use crate::crawl::data::{Data, Terrain};
use crate::crawl::flood::Flood;
use crate::crawl::game::Place;
use crate::english::counted;
use crate::hex::Hex;
use crate::media::document::{Align, Block, Heading, Section, Table, Text};

/// The letters of the settlements in the table of hours: as many as fit across a page.
const LETTERS: &str = "ABCDEFGHJKLMNPQRSTUVWX";

/// Such as "5 h" or "2 days 3 h", in days of marching.
pub fn span(data: &Data, hours: u32) -> String {
    let day = data.campaign.hours_a_day as u32;
    let text = match (hours / day, hours % day) {
        (0, hours) => format!("{hours} h"),
        (days, 0) => counted(days, "day"),
        (days, hours) => format!("{} {hours} h", counted(days, "day")),
    };
    text.replace(' ', "\u{a0}")
}

impl Author<'_> {
    /// The quickest ways from `starts`, as far as they take no more than `most` hours.
    pub(super) fn marches(&self, starts: impl IntoIterator<Item = Hex>, most: u32) -> Flood {
        Flood::spread(
            self.world.size(),
            starts.into_iter().map(|hex| (hex, 0)),
            |from, so_far, to| {
                Some(so_far + self.game.usual_hours(from, to) as u32).filter(|&hours| hours <= most)
            },
        )
    }

    /// The three of `places` that are soonest reached from `start` within `most` hours, with their times.
    pub(super) fn soonest_reached<'p>(
        &self,
        start: Hex,
        places: impl Iterator<Item = &'p Place>,
        most: u32,
    ) -> Vec<(Text, String)> {
        let marches = self.marches([start], most);
        let mut near: Vec<_> =
            places.filter_map(|it| Some((marches.cost(it.site.at)?, it))).collect();
        near.sort_by_key(|&(hours, _)| hours);
        near.iter().take(3).map(|&(hours, it)| (self.link(it), span(self.data, hours))).collect()
    }

    pub(super) fn neighbouring_towns(&self, place: &Place) -> Text {
        const DAYS: u32 = 2;
        let at = place.site.at;
        let others = self.game.places.iter().filter(|it| it.town.is_some() && it.site.at != at);
        let near = self.soonest_reached(at, others, DAYS * self.data.campaign.hours_a_day as u32);
        let ways = near.into_iter().map(|(link, time)| link + " " + time);
        match Text::joined(ways, ", ") {
            ways if ways.is_empty() => format!("No other settlement is within {DAYS} days.").into(),
            ways => ways + ".",
        }
    }

    pub(super) fn travel(&self) -> Section {
        let mut blocks = vec![Block::Columns(self.going())];
        blocks.extend(self.between_settlements());
        Section { heading: Heading::new("Travel", "travel"), blocks }
    }

    fn going(&self) -> Vec<Block> {
        let campaign = &self.data.campaign;
        let march = &campaign.march;
        let day = campaign.hours_a_day;
        let mut table = Table::new([
            ("Going", Align::Left),
            ("Hours a hex", Align::Centre),
            ("Hexes a day", Align::Centre),
        ]);
        let is_present =
            |terrain: &Terrain| self.world.land.iter().any(|(_, plot)| plot.terrain == *terrain);
        let terrains = Terrain::ALL.into_iter().filter(is_present);
        let mut goings: Vec<_> =
            terrains.map(|it| (it.name(), self.data.geography.hours(it))).collect();
        goings.insert(0, ("road", march.road));
        goings.sort_by_key(|&(_, hours)| hours);
        for (name, hours) in goings {
            let hexes = format!("{:.1}", f64::from(day) / f64::from(hours)).replace(".0", "");
            table.add([Text::from(name).capitalised(), hours.into(), hexes.into()]);
        }
        let hours = |count: i32| counted(count, "hour");
        let fields = [
            (
                "A day",
                format!("is {} of marching. The hex that is entered sets the time.", hours(day)),
            ),
            (
                "A road",
                "counts only from one hex of road to the next, and bridges every river.".to_owned(),
            ),
            (
                "A river",
                format!(
                    "adds {} to a step that reaches it from a hex with none.",
                    hours(march.ford)
                ),
            ),
            (
                "The sea",
                format!(
                    "needs a boat. A port has them; elsewhere, finding one adds {}.",
                    hours(march.launch)
                ),
            ),
        ];
        [Block::Table(table)]
            .into_iter()
            .chain(fields.map(|(name, rule)| Block::Field(name, rule.into())))
            .collect()
    }

    /// Of many settlements, the start and the largest.
    fn between_settlements(&self) -> Vec<Block> {
        let Self { world, game, .. } = *self;
        let mut towns: Vec<_> =
            game.towns().map(|(id, town)| (&game.places[id], town.size)).collect();
        let count = towns.len();
        let most = LETTERS.len();
        towns.sort_by_key(|&(place, size)| (place.site.at != world.start, Reverse(size)));
        let mut towns: Vec<_> = towns.into_iter().take(most).map(|(place, _)| place).collect();
        towns.sort_by_key(|place| place.site.at);

        let letters: Vec<_> = LETTERS.chars().take(towns.len()).map(String::from).collect();
        let columns = letters.iter().map(|letter| (letter.as_str(), Align::Centre));
        let mut table =
            Table::new([("", Align::Centre), ("From", Align::Left)].into_iter().chain(columns));
        for (from, letter) in towns.iter().zip(&letters) {
            let marches = self.marches([from.site.at], u32::MAX);
            let hours = towns.iter().map(|to| match marches.cost(to.site.at) {
                None | Some(0) => Text::from("–"),
                Some(hours) => hours.to_string().into(),
            });

            table.add(
                [Text::bold(letter), self.link(from)].into_iter().chain(hours).collect::<Vec<_>>(),
            );
        }
        let which = match count > towns.len() {
            true => format!(
                " These are the {most} chief settlements of {count}; each entry gives its own neighbours."
            ),
            false => String::new(),
        };
        vec![
            Block::Heading(Heading::new("Hours between settlements", "hours")),
            Block::Note(format!("By the quickest way, on land or sea.{which}").into()),
            Block::Table(table),
        ]
    }
}
