//! An entry for each site and landmark, in the order of their hexes.

use super::Author;
use super::phrases::{Scope, scope};
use super::references::holder;
use super::rumours::{self, Rumour};
use super::topics::{self, Group};
use super::travel::span;
use crate::crawl::Id;
use crate::crawl::data::Role;
use crate::crawl::flood::Flood;
use crate::crawl::game::{Place, Town};
use crate::crawl::member::might;
use crate::crawl::world::map::hex_anchor;
use crate::english::counted;
use crate::hex::Hex;
use crate::media::document::{Align, Block, Heading, Section, Table, Text};

/// What entries say of each other. Each list is in the order of the places.
#[derive(Default)]
struct Talk {
    rulers: Vec<String>,
    rumours: Vec<Vec<Rumour>>,
    /// The hexes where each is spoken of.
    heard_at: Vec<Vec<Hex>>,
}

impl Author<'_> {
    pub(super) fn key(&mut self) -> Section {
        let game = self.game;
        let talk = if self.is_referees() { self.talk() } else { Talk::default() };
        let from_towns =
            self.marches(game.towns().map(|(id, _)| game.places[id].site.at), u32::MAX);
        let sites = game.places.ids().map(|id| (game.places[id].site.at, Some(id)));
        let mut entries: Vec<_> =
            sites.chain(self.map.landmarks.iter().map(|&hex| (hex, None))).collect();
        entries.sort();
        let blocks = entries.into_iter().flat_map(|(hex, id)| {
            match id.map(|id| (id, &game.places[id].town)) {
                Some((id, Some(town))) => self.settlement(id, town, &talk),
                Some((id, None)) => self.wild_site(id, &talk, &from_towns),
                None => self.landmark(hex),
            }
        });
        // A mod's lines may all have blanks that this world cannot fill.
        let is_blank = |block: &Block| matches!(block, Block::Field(_, it) | Block::Paragraph(it) if it.is_empty());
        let blocks = vec![Block::Columns(blocks.filter(|block| !is_blank(block)).collect())];
        let title = if self.is_referees() { "Key" } else { "Settlements" };
        Section { heading: Heading::new(title, "key"), blocks }
    }

    fn talk(&mut self) -> Talk {
        let Self { data, game, .. } = *self;
        let mut ruler = |town: &Town| {
            let of_faction = [scope(Group::Factions, &data.factions[town.faction].name)];
            format!(
                "{} {}",
                self.decks.deal(topics::TITLE, &of_faction, |_| None),
                self.decks.person(data)
            )
        };
        let rulers =
            game.places.iter().map(|it| it.town.as_ref().map(&mut ruler).unwrap_or_default());
        let rulers = rulers.collect();
        let rumours = rumours::spread(game, self.decks.stream("rumours"));
        let mut heard_at = vec![Vec::new(); rumours.len()];
        for (place, told) in game.places.iter().zip(&rumours) {
            told.iter().for_each(|rumour| heard_at[rumour.about.index()].push(place.site.at));
        }
        heard_at.iter_mut().for_each(|hexes| hexes.sort());
        Talk { rulers, rumours, heard_at }
    }

    fn head(&self, hex: Hex, title: &str, kind: Option<&str>) -> Vec<Block> {
        let plot = &self.world.land[hex];
        let ground = [
            Some(plot.terrain.name()),
            plot.has_river.then_some("river"),
            plot.has_road.then_some("road"),
        ];
        let ground: Vec<_> = ground.into_iter().flatten().collect();
        let facts = [
            kind.map(Text::from),
            Some(ground.join(", ").into()),
            Some(self.zone_link(plot.zone)),
            self.sheet_link(hex),
        ];
        let heading = Heading::new(title, hex_anchor(self.world, hex));
        vec![
            Block::Heading(Heading { tag: Some(self.world.hex_name(hex)), ..heading }),
            Block::Note(Text::joined(facts.into_iter().flatten(), " · ").capitalised()),
        ]
    }

    fn landmark(&mut self, hex: Hex) -> Vec<Block> {
        let of_terrain = [scope(Group::Terrains, self.world.land[hex].terrain.name())];
        let line = self.line(topics::LANDMARK, &of_terrain, hex);
        let (title, text) = line.titled().unwrap_or(("Landmark".to_owned(), line));
        let mut blocks = self.head(hex, &title, None);
        blocks.push(Block::Paragraph(text));
        blocks
    }

    fn settlement(&mut self, id: Id<Place>, town: &Town, talk: &Talk) -> Vec<Block> {
        let Self { data, game, .. } = *self;
        let place = &game.places[id];
        let at = place.site.at;
        let faction = &data.factions[town.faction];
        let of_faction = [scope(Group::Factions, &faction.name)];
        let look = self.line(topics::TOWN, &self.scopes(id), at)
            + " "
            + self.line(topics::CUSTOM, &of_faction, at);
        let kind = format!("{} of the {}", game.kind(id).name, faction.name);
        let mut blocks = self.head(at, &place.site.name, Some(&kind));
        blocks.extend([
            Block::Paragraph(look),
            Block::Field("Inn.", self.line(topics::INN, &of_faction, at)),
        ]);
        let nearby = Block::Field("Nearby.", self.neighbouring_towns(place));
        if !self.is_referees() {
            blocks.push(nearby);
            return blocks;
        }

        let welcome = match town.goodwill {
            _ if at == self.world.start => "This is the party's home.",
            ..0 => "The gates are shut to strangers.",
            0..10 => "Strangers are let in, and watched.",
            _ => "Strangers are welcome.",
        };
        let manner = self.line(topics::MANNER, &[], at);
        let ruler = Text::from(format!("{}, ", talk.rulers[id.index()])) + manner + ". " + welcome;
        let holdings = Text::from("In the strongroom, ")
            + self.treasure(place, None)
            + "."
            + self.market(town);
        blocks.extend([
            Block::Field("Ruler.", ruler),
            Block::Field("Garrison.", self.guard(place)),
            Block::Field("Has.", holdings),
            Block::Field("Wants.", self.line(topics::PLEA, &of_faction, at)),
            Block::Field("Secret.", self.line(topics::SCANDAL, &of_faction, at)),
            nearby,
            self.rumour_table(&talk.rumours[id.index()], talk),
        ]);
        blocks
    }

    fn market(&mut self, town: &Town) -> Text {
        let data = self.data;
        let wares = town
            .wares
            .iter()
            .map(|&gear| self.gear_link(gear) + format!(" ({} gold)", gear.worth(data)));
        let wares = Text::joined(wares, ", ");
        let mut text =
            if wares.is_empty() { wares } else { Text::from(" For sale: ") + wares + "." };
        if let Some(hero) = &town.hero {
            let calling = self.band(std::slice::from_ref(hero));
            text += Text::from(format!(" For hire: {}, ", hero.title(data))) + calling + ".";
        }
        text
    }

    /// In a world of very few sites, the last rumour takes the rolls that are left.
    fn rumour_table(&mut self, rumours: &[Rumour], talk: &Talk) -> Block {
        let mut table = Table::new([("d4", Align::Centre), ("Rumour", Align::Left)]);
        for (roll, &rumour) in (1..).zip(rumours) {
            let last = if roll == rumours.len() { rumours::IN_A_SETTLEMENT } else { roll };
            let rolls = if last == roll { roll.to_string() } else { format!("{roll}–{last}") };
            table.add([rolls.into(), self.rumour(rumour, &talk.rulers)]);
        }
        Block::Table(table)
    }

    fn wild_site(&mut self, id: Id<Place>, talk: &Talk, from_towns: &Flood) -> Vec<Block> {
        let Self { data, game, .. } = *self;
        let place = &game.places[id];
        let at = place.site.at;
        let of_site = self.scopes(id);
        let (who, want) = match holder(place) {
            Some(horde) => {
                let name = &data.hordes[horde].name;
                let of_horde = [scope(Group::Hordes, name)];
                let who = Text::from(format!("The {name}: ")) + self.guard(place);
                let leader = self.line(topics::LEADER, &of_horde, at);
                (
                    who + " " + leader,
                    self.line(topics::WANT, &[&of_site[..], &of_horde].concat(), at),
                )
            }
            None => {
                (self.line(topics::KEEPER, &of_site, at), self.line(topics::WISH, &of_site, at))
            }
        };
        let curio = self.line(topics::CURIO, &of_site, at);
        let treasure = self.treasure(place, Some(curio)).capitalised() + ".";
        let told = talk.rumours[id.index()].iter().map(|&rumour| self.rumour(rumour, &talk.rulers));
        let told = Text::joined(told, " ");

        let mut blocks = self.head(at, &place.site.name, Some(&game.kind(id).name));
        blocks.extend([
            Block::Paragraph(self.line(topics::LOOK, &of_site, at)),
            Block::Field("Who.", who),
            Block::Field("Has.", treasure + self.benefit(id)),
            Block::Field("Wants.", want),
            Block::Field("Twist.", self.line(topics::TWIST, &of_site, at)),
            Block::Field("Rumour.", told),
            Block::Field("Reached", self.approach(at, from_towns, &talk.heard_at[id.index()])),
        ]);
        blocks
    }

    fn scopes(&self, id: Id<Place>) -> [Scope; 2] {
        let kind = self.game.kind(id);
        [scope(Group::Sites, &kind.name), scope(Group::Roles, kind.role.name())]
    }

    fn guard(&mut self, place: &Place) -> Text {
        self.band(&place.guard) + format!("; might\u{a0}{}.", might(&place.guard, self.data))
    }

    fn treasure(&mut self, place: &Place, curio: Option<Text>) -> Text {
        let gold = (place.gold > 0).then(|| format!("{} gold", place.gold).into());
        let loot = place.loot.iter().map(|&gear| self.gear_link(gear));
        let things = gold.into_iter().chain(loot).chain(curio).filter(|thing| !thing.is_empty());
        Some(Text::joined(things, "; "))
            .filter(|it| !it.is_empty())
            .unwrap_or_else(|| "nothing".into())
    }

    /// What else taking it does, by the campaign's rules.
    fn benefit(&self, id: Id<Place>) -> String {
        let campaign = &self.data.campaign;
        match self.game.kind(id).role {
            Role::Mine => {
                format!(" Once cleared, the mine yields {} gold a day.", campaign.spoils.mine)
            }
            Role::Shrine => " A first visit heals every wound.".to_owned(),
            Role::Lookout => {
                format!(" The view reaches {}.", counted(campaign.march.lookout, "hex"))
            }
            Role::Source => " Taking the place ends the invasion.".to_owned(),
            _ => String::new(),
        }
    }

    fn approach(&self, at: Hex, from_towns: &Flood, heard_at: &[Hex]) -> Text {
        let game = self.game;
        let town = from_towns.source(at).and_then(|hex| game.place_at(hex));
        let way = town.zip(from_towns.cost(at)).map(|(town, hours)| {
            Text::from(format!("in {} from ", span(self.data, hours)))
                + self.link(&game.places[town])
                + "."
        });
        let hexes = heard_at
            .iter()
            .map(|&hex| Text::link(self.world.hex_name(hex), hex_anchor(self.world, hex)));
        match Text::joined(hexes, ", ") {
            hexes if hexes.is_empty() => way.unwrap_or_default(),
            hexes => way.unwrap_or_default() + " Spoken of at " + hexes + ".",
        }
    }
}
