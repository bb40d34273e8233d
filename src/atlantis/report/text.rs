//! A report as text. Players' client programs parse this, so its layout is a protocol.

use std::fmt::{self, Display};

use super::wrap::{List, WrappedText};
use super::*;
use crate::atlantis::game::{Attitude, Consume, Flag, Reveal, Spoils, Weather};
use crate::atlantis::rules::words::{REPORT_TITLE, Word};
use crate::atlantis::sentence::{Piece, Sentence};
use crate::english::listed;

/// The mark before another faction's unit, by [`Attitude`].
pub const ATTITUDE_MARKS: [char; 5] = ['!', '%', '-', ':', '='];

impl Report {
    #[cfg(test)]
    pub fn text(&self) -> String {
        let mut wrapped = self.opening();
        self.regions.iter().for_each(|region| region.write(&mut wrapped));
        wrapped.text + self.closing()
    }

    /// All that comes before its regions.
    pub(super) fn opening(&self) -> WrappedText {
        let mut wrapped = WrappedText::default();
        // About enough for all of a report, so that it is not copied as it grows.
        wrapped.text.reserve(400 * self.events.len());
        treasury(&mut wrapped, &self.treasury);
        if self.is_addressed() {
            self.heading(&mut wrapped);
        }
        notes(&mut wrapped, "Errors during turn:", &self.errors);
        if !self.battles.is_empty() {
            wrapped.put("Battles during turn:");
            self.battles.iter().for_each(|battle| wrapped.text += battle.text(battle_text));
        }
        notes(&mut wrapped, "Events during turn:", &self.events);
        paragraphs(&mut wrapped, "Skill reports:", &self.skills);
        paragraphs(&mut wrapped, "Item reports:", &self.items);
        paragraphs(&mut wrapped, "Object reports:", &self.objects);
        if self.is_addressed() {
            self.relations(&mut wrapped);
        }
        wrapped
    }

    pub(super) fn closing(&self) -> &'static str {
        if self.is_addressed() { "\n" } else { "" }
    }

    /// Whether it is some faction's. A plain report for the game master is no one's.
    pub(super) fn is_addressed(&self) -> bool {
        self.faction.number > 0
    }

    fn relations(&self, wrapped: &mut WrappedText) {
        wrapped.put(format_args!("Declared Attitudes (default {}):", self.default_attitude.word()));
        for &attitude in Attitude::ALL {
            let factions = self.attitudes.iter().filter(|it| it.attitude == attitude);
            wrapped.put(format_args!("{} : {}.", attitude.word(), List(factions)));
        }
        wrapped.blank();
        wrapped.put(format_args!("Unclaimed silver: {}.", self.unclaimed));
        wrapped.blank();
    }

    fn heading(&self, wrapped: &mut WrappedText) {
        wrapped.put(REPORT_TITLE);
        let points = self.points.iter().map(|score| format!("{} {}", score.name, score.points));
        match self.points.is_empty() {
            true => wrapped.put(&self.faction),
            false => wrapped.put(format_args!("{} ({})", self.faction, List(points))),
        }
        wrapped.put(self.date);
        wrapped.blank();
        wrapped.put(format_args!("Atlantis Engine Version: {}", self.engine_version));
        wrapped.put(format_args!("{}, Version: {}", self.world, self.world_version));
        wrapped.blank();
        for notice in &self.notices {
            wrapped.put(notice);
            if !reminders::runs_on(notice) {
                wrapped.blank();
            }
        }
        let status =
            self.status.iter().map(|it| format!("{}: {} ({})", it.name, it.used, it.limit));
        notes(wrapped, "Faction Status:", &status.collect::<Vec<_>>());
    }
}

fn treasury(wrapped: &mut WrappedText, holdings: &[Holding]) {
    if holdings.is_empty() {
        return;
    }
    wrapped.put(";Treasury:");
    wrapped.put(";");
    wrapped.put(format_args!(";{:42}{:6}{:11}Total", "Item", "Rank", "Max"));
    wrapped.put(format_args!(";{}", "=".repeat(69)));
    for Holding { goods, rank, most, total } in holdings {
        wrapped.put(format_args!(";{:41} {rank:<5} {most:<10} {total}", goods.to_string()));
    }
    wrapped.blank();
}

fn notes(wrapped: &mut WrappedText, heading: &str, notes: &[impl Piece]) {
    if !notes.is_empty() {
        wrapped.put(heading);
        notes.iter().for_each(|note| wrapped.compose(0, |line| line.put(note)));
        wrapped.blank();
    }
}

fn paragraphs(wrapped: &mut WrappedText, heading: &str, paragraphs: &[String]) {
    if !paragraphs.is_empty() {
        wrapped.put(heading);
        wrapped.blank();
    }
    for paragraph in paragraphs {
        wrapped.put(paragraph);
        wrapped.blank();
    }
}

fn battle_text(battle: &BattleReport) -> String {
    let mut wrapped = WrappedText::default();
    battle.in_full().iter().for_each(|text| wrapped.compose(0, |line| line.put(text)));
    wrapped.text
}

impl BattleReport {
    pub fn headline(&self) -> String {
        if self.is_murder() {
            return format!("{} is assassinated in {}!", self.defender, self.place);
        }
        let verb = if self.is_assassination { "attempts to assassinate" } else { "attacks" };
        format!("{} {verb} {} in {}!", self.attacker, self.defender, self.place)
    }

    /// From its headline to the blank line that ends it.
    pub(super) fn in_full(&self) -> Vec<String> {
        let mut lines = vec![self.headline(), String::new()];
        if !self.is_murder() {
            lines.extend(self.lines.iter().cloned());
            lines.push(String::new());
        }
        lines
    }
}

impl RegionReport {
    /// That of some regions, one after another.
    pub(super) fn text(regions: &mut dyn Iterator<Item = Self>) -> String {
        let mut wrapped = WrappedText::default();
        wrapped.text.reserve(1000 * regions.size_hint().0);
        regions.for_each(|region| region.write(&mut wrapped));
        wrapped.text
    }

    /// Whether it has figures for wages and entertainment, however low they are.
    pub(super) fn has_work(&self) -> bool {
        self.people.is_some() || self.is_deserted || self.wage_tenths > 0
    }

    pub(super) fn write(&self, wrapped: &mut WrappedText) {
        wrapped.compose(0, |line| {
            line.put(Whereabouts(&self.place, &self.town));
            if let Some(People { count, race, tax }) = &self.people {
                line.put(", ").put(count).put(" peasants (").put(race).put("), $").put(tax);
            }
            line.put(".")
        });
        wrapped.text += "------------------------------------------------------------\n";
        self.write_weather(wrapped);
        if let Some(description) = &self.description {
            ["", description, ""].iter().for_each(|line| wrapped.put_at(2, line));
        }
        self.write_economy(wrapped);
        wrapped.blank();
        self.write_exits(wrapped);
        units(wrapped, &self.units, 0);
        for structure in &self.structures {
            wrapped.put(format_args!("+ {structure}"));
            units(wrapped, &structure.units, 2);
        }
        wrapped.blank();
    }

    fn write_weather(&self, wrapped: &mut WrappedText) {
        if let Some([last, next]) = self.weather {
            let subject = if last == Weather::Clear { "The weather" } else { "It" };
            wrapped.compose(2, |line| {
                line.put(subject).put(" was ").put(last.phrase()).put(" last month; ");
                line.put("it will be ").put(next.phrase()).put(" next month.")
            });
        }
    }

    fn write_economy(&self, wrapped: &mut WrappedText) {
        wrapped.compose(2, |line| {
            if !self.has_work() {
                return line.put("Wages: $0.");
            }
            line.put("Wages: $").put(self.wage_tenths / 10).put(".").put(self.wage_tenths % 10);
            line.put(" (Max: $").put(self.most_wages).put(").")
        });
        wrapped.compose(2, |line| line.put("Wanted: ").list(&self.wanted).put("."));
        wrapped.compose(2, |line| line.put("For Sale: ").list(&self.for_sale).put("."));
        if self.has_work() {
            let silver = self.entertainment;
            wrapped.compose(2, |line| line.put("Entertainment available: $").put(silver).put("."));
        }
        wrapped.compose(2, |line| line.put("Products: ").list(&self.products).put("."));
    }

    fn write_exits(&self, wrapped: &mut WrappedText) {
        wrapped.text += "Exits:\n";
        if self.exits.is_empty() {
            wrapped.put_at(2, "none");
        }
        for Exit { direction, place, town } in &self.exits {
            let beyond = Whereabouts(place, town);
            wrapped.compose(2, |line| line.put(direction.name()).put(" : ").put(beyond).put("."));
        }
        wrapped.blank();
        if let Some(Gate { number, of }) = self.gate {
            let of = of.map(|count| format!(" of {count}")).unwrap_or_default();
            wrapped.put(format_args!("There is a Gate here (Gate {number}{of})."));
            wrapped.blank();
        }
    }
}

fn units(wrapped: &mut WrappedText, units: &[Seen], indent: usize) {
    for Seen { is_own, attitude, unit } in units {
        // The mark differs from reader to reader, and the rest is shared.
        let text = unit.text(|unit| {
            let start = wrapped.text.len();
            wrapped
                .compose(indent, |line| line.put("- ").put(UnitLine { unit, shows_faction: true }));
            wrapped.text.split_off(start)
        });
        let mark = attitude.map_or('-', |attitude| ATTITUDE_MARKS[attitude.index()]);
        wrapped.text += &text[..indent];
        wrapped.text.push(if *is_own { '*' } else { mark });
        wrapped.text += &text[indent + 1..];
    }
    wrapped.blank();
}

impl Weather {
    pub fn phrase(self) -> &'static str {
        if self == Self::Monsoon { "monsoon season" } else { self.word() }
    }
}

impl Display for StructureReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} [{}] : ", self.name, self.number)?;
        let ships = self.ships.iter().map(|ships| format!("{} {}", ships.count, ships.name));
        match self.ships.len() {
            0 => f.write_str(&self.kind)?,
            1 => List(ships).fmt(f)?,
            _ => write!(f, "{}, {}", self.kind, List(ships))?,
        }
        match self.sailing {
            Some(sailing) => write!(f, "; {}% damaged; {sailing}", self.needs)?,
            None if self.needs > 0 => write!(f, ", needs {}", self.needs)?,
            None => {}
        }
        if self.has_inner_location {
            f.write_str(", contains an inner location")?;
        }
        if self.is_warded {
            f.write_str(", engraved with Runes of Warding")?;
        }
        self.description.iter().try_for_each(|text| write!(f, "; {text}"))?;
        if self.is_closed {
            f.write_str(", closed to player units")?;
        }
        if let Some(Goods { count, label, .. }) = &self.sacrifice {
            write!(f, ", requires sacrifice of {count} {label}")?;
        }
        if let Some(Grant { label, level }) = &self.grant {
            write!(f, ", grants owner {label} {level}")?;
        }
        f.write_str(".")
    }
}

impl Display for Sailing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { load, capacity, sailors, crew, speed } = self;
        write!(f, "Load: {load}/{capacity}; Sailors: {sailors}/{crew}; MaxSpeed: {speed}")
    }
}

/// A unit's line, without its mark.
pub struct UnitLine<'a> {
    pub unit: &'a UnitReport,
    pub shows_faction: bool,
}

impl Piece for UnitLine<'_> {
    fn add_to(&self, line: &mut Sentence) {
        let unit = self.unit;
        let flag = |flag: Flag| unit.flags.contains(&flag).then(|| flag.phrase());
        let details = unit.details.as_ref();
        let phrases = [
            flag(Flag::Avoid),
            flag(Flag::Behind),
            details.and_then(|it| it.reveal.phrase()),
            flag(Flag::Hold),
            flag(Flag::AutoTax),
            flag(Flag::NoAid),
            flag(Flag::Share),
            details.and_then(|it| it.consume.phrase()),
            flag(Flag::NoCross),
            details.and_then(|it| it.spoils.phrase()),
        ];
        line.numbered(&unit.name, unit.number).each(", ", flag(Flag::Guard));
        line.each(", ", unit.faction.as_ref().filter(|_| self.shows_faction));
        line.each(", ", phrases.into_iter().flatten()).each(", ", &unit.items);
        details.into_iter().for_each(|it| write_details(line, it));
        line.each("; ", &unit.description).put(".");
    }
}

fn write_details(line: &mut Sentence, details: &UnitDetails) {
    let [fly, others @ ..] = details.capacity;
    line.put(". Weight: ").put(details.weight).put(". Capacity: ").put(fly).each("/", others);
    line.put(". Skills: ").list(&details.skills);
    let weapons = if details.weapons.len() > 1 { "Ready weapons" } else { "Ready weapon" };
    let lists = [
        ("Combat spell", details.combat_spell.as_slice()),
        (weapons, &details.weapons),
        ("Ready armor", &details.armor),
        ("Ready item", details.prepared.as_slice()),
        ("Can Study", &details.can_study),
    ];
    for (heading, labels) in lists.into_iter().filter(|(_, labels)| !labels.is_empty()) {
        line.put(". ").put(heading).put(": ").list(labels);
    }
    if !details.visited.is_empty() {
        line.put(". Has visited ").put(listed(&details.visited, "and"));
    }
}

impl Flag {
    /// How a report says that it is set.
    pub fn phrase(self) -> &'static str {
        match self {
            Self::Guard => "on guard",
            Self::Avoid => "avoiding",
            Self::Behind => "behind",
            Self::Hold => "holding",
            Self::AutoTax => "taxing",
            Self::NoAid => "receiving no aid",
            Self::Share => "sharing",
            Self::NoCross => "won't cross water",
        }
    }
}

impl Reveal {
    pub fn phrase(self) -> Option<&'static str> {
        [None, Some("revealing unit"), Some("revealing faction")][self.index()]
    }
}

impl Consume {
    pub fn phrase(self) -> Option<&'static str> {
        [None, Some("consuming unit's food"), Some("consuming faction's food")][self.index()]
    }
}

impl Spoils {
    /// The first word of its phrase, as JSON reports have it.
    pub(super) fn adjective(self) -> &'static str {
        self.phrase().and_then(|phrase| phrase.split(' ').next()).unwrap_or("all")
    }

    pub fn phrase(self) -> Option<&'static str> {
        match self {
            Self::All => None,
            Self::None => Some("weightless battle spoils"),
            Self::Walk => Some("walking battle spoils"),
            Self::Ride => Some("riding battle spoils"),
            Self::Fly => Some("flying battle spoils"),
            Self::Swim => Some("swimming battle spoils"),
            Self::Sail => Some("sailing battle spoils"),
        }
    }
}
