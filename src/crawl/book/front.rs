//! What a reader needs first: how matters stand, how to use the book, and its contents.

use std::collections::BTreeMap;

use super::Author;
use super::topics::{MOOD, Topic, WEATHER};
use crate::crawl::data::Role;
use crate::crawl::game::HOME;
use crate::english::{counted, listed};
use crate::media::document::{Align, Block, Heading, Section, Table, Text};

impl Author<'_> {
    pub(super) fn opening(&mut self) -> Section {
        let mut blocks = vec![heading("Contents", "contents"), Block::Contents];
        if self.is_referees() {
            blocks.extend(self.situation());
            blocks.extend(self.first_session());
        }
        blocks.extend(self.reading_the_map());
        if self.is_referees() {
            blocks.extend(self.procedure());
        }
        Section {
            heading: Heading::new("Before you start", "start"),
            blocks: vec![Block::Columns(blocks)],
        }
    }

    fn situation(&mut self) -> Vec<Block> {
        let game = self.game;
        let campaign = &self.data.campaign;
        let invader = &self.data.hordes[game.invader];
        let omen = Text::italic(invader.omen.clone().unwrap_or_default());
        let source = game.source().map(|id| Text::from(" at ") + self.link(&game.places[id]));
        let threat =
            Text::from(format!("The {} are gathering", invader.name)) + source.unwrap_or_default();
        let home = self.link(&game.places[HOME]);
        let mut blocks = vec![
            heading("How matters stand", "situation"),
            Block::Paragraph(omen),
            Block::Paragraph(
                threat + ". In " + home + ", where the party starts, there are only the omens.",
            ),
        ];
        let hosts = campaign.war.hosts.iter().map(|host| {
            let name = host.name.as_ref().map_or("a host".to_owned(), |name| format!("the {name}"));
            format!("{name} (might {}) on day {}", host.might, host.day)
        });
        if hosts.len() > 0 {
            let clock = format!("Hosts march on the settlements: {}.", listed(hosts, "and"));
            blocks.push(Block::Field("The clock.", clock.into()));
        }
        let vaults = game.places.ids().filter(|&id| game.kind(id).role == Role::Vault);
        let vaults: Vec<_> = vaults.map(|id| &game.places[id]).collect();
        let relics = vaults.iter().filter_map(|place| {
            Some(
                Text::from("the ")
                    + self.gear_link(*place.loot.first()?)
                    + " at "
                    + self.link(place),
            )
        });
        let relics = Text::joined(relics, "; ");
        let needed = counted((campaign.relics as usize).min(vaults.len()), "relic");
        let ways = format!(
            "Break the guard of the place where they gather; or unite the settlements against them, \
             by arms or by favours; or bring home {needed}."
        );
        blocks.push(Block::Field("Three ways to end it.", ways.into()));
        blocks.push(Block::Field("Relics.", relics.capitalised() + "."));
        blocks
    }

    fn first_session(&self) -> Vec<Block> {
        let home = &self.game.places[HOME];
        let wild = self.game.places.iter().filter(|place| place.town.is_none());
        let near = self.soonest_reached(home.site.at, wild, u32::MAX);
        let near = near.into_iter().map(|(link, time)| link + format!(", {time} away"));
        let text = Text::from("Open at the inn in ")
            + self.link(home)
            + ". Give each player one of its rumours, and have its ruler ask for help. \
               Then read the entries of the nearest places: "
            + Text::joined(near, "; ")
            + ".";
        vec![heading("The first session", "first-session"), Block::Paragraph(text)]
    }

    fn reading_the_map(&self) -> Vec<Block> {
        let home = &self.game.places[HOME];
        let cell = home.site.at.cell();
        let numbers = Text::from("A hex is named by its column and then its row, so ")
            + self.link(home)
            + format!(" is in column {} and row {}. ", cell.x + 1, cell.y + 1)
            + format!(
                "North is up, and a hex is {} across. ",
                counted(self.data.geography.miles, "mile")
            )
            + Text::link("Travel", "travel")
            + " gives the time that each takes.";
        let rest = match self.is_referees() {
            true => "Every hex with a symbol has an entry in the key, in the order of its number.",
            false => {
                "Only the settlements are marked. What lies between them is yours to find, and to ink in."
            }
        };
        vec![
            heading("Reading the map", "reading"),
            Block::Paragraph(numbers),
            Block::Paragraph(rest.into()),
        ]
    }

    fn procedure(&mut self) -> Vec<Block> {
        let encounters = Text::from(
            "Roll a d8 at noon and again at night. If it is no more than the danger of the ",
        ) + Text::link("zone", "zones")
            + ", roll 2d6 on that zone's table. For the mood of those who are met, roll below.";
        let rumours = "A round of drinks buys one roll of a settlement's d4. In the wild, a rumour comes from \
                       a captive, a note or a scrawl on a wall. Those that are false say so, in italics.";
        let fights = Text::from("The ")
            + Text::link("bestiary", "bestiary")
            + " has every creature. A plural name, such as Wolves, is one small band, so 2 × Wolves is two bands.";
        vec![
            heading("Running a day", "running"),
            Block::Field("Encounters.", encounters),
            Block::Field("Rumours.", rumours.into()),
            Block::Field("Fights.", fights),
            self.d6("Weather, each dawn", WEATHER),
            self.d6("Mood", MOOD),
        ]
    }

    /// Each people and horde that holds anything, with its places from the nearest to the start.
    pub(super) fn powers(&self) -> Section {
        const MOST: usize = 8;
        let Self { world, data, game, .. } = *self;
        let mut holdings = BTreeMap::<_, Vec<_>>::new();
        for place in game.places.iter().filter(|place| !place.guard.is_empty()) {
            let people = place.town.as_ref().map(|town| &data.factions[town.faction].name);
            if let Some(name) = people.or(place.horde.map(|horde| &data.hordes[horde].name)) {
                holdings.entry((people.is_none(), name)).or_default().push(place);
            }
        }
        let mut table = Table::new([("Who", Align::Left), ("What they hold", Align::Left)]);
        for ((_, name), mut places) in holdings {
            places.sort_by_key(|place| place.site.at.distance(world.start));
            let others = places.split_off(MOST.min(places.len())).len();
            let others = if others > 0 { format!(" and {others} more") } else { String::new() };
            table.add([Text::bold(name), self.links(places) + others]);
        }
        Section {
            heading: Heading::new("Peoples and hordes", "powers"),
            blocks: vec![Block::Table(table)],
        }
    }

    fn d6(&mut self, title: &str, topic: Topic) -> Block {
        let mut table = Table::new([("d6", Align::Centre), (title, Align::Left)]);
        for roll in 1..=6 {
            table.add([roll.into(), self.decks.deal(topic, &[], |_| None)]);
        }
        Block::Table(table)
    }
}

fn heading(title: &str, anchor: &str) -> Block {
    Block::Heading(Heading::new(title, anchor))
}
