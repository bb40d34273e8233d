//! Builds each faction's report from what it may know.

use std::collections::BTreeSet;

use super::regions::Viewer;
use super::template::Template;
use super::treasury::Treasury;
use super::*;
use crate::atlantis::game::{Date, Faction, FactionId, Game, TemplateStyle, UnitId};
use crate::atlantis::orders::Lore;
use crate::atlantis::rules::geography::RegionId;
use crate::atlantis::rules::{Rules, SkillId, lore};
use crate::english::counted;

/// The version whose formats we speak, which client programs go by.
const ENGINE_VERSION: &str = "5.2.5 (beta)";

pub struct Reporter<'a> {
    pub(super) game: &'a Game,
    pub(super) news: &'a News,
    pub census: Census,
    empty_inbox: Inbox,
}

impl<'a> Reporter<'a> {
    pub fn new(game: &'a Game, news: &'a News) -> Self {
        Self::with(game, news, Census::take(game))
    }

    pub fn with(game: &'a Game, news: &'a News, census: Census) -> Self {
        Self { game, news, census, empty_inbox: Inbox::default() }
    }

    /// The factions that get a report.
    pub fn readers(&self) -> Vec<FactionId> {
        self.game.readers().chain(self.news.ended.keys().copied()).collect()
    }

    pub fn faction(&self, id: FactionId) -> &'a Faction {
        self.news.ended.get(&id).unwrap_or_else(|| &self.game[id])
    }

    pub(super) fn inbox(&self, id: FactionId) -> &Inbox {
        self.news.inboxes.get(&id).unwrap_or(&self.empty_inbox)
    }

    /// A player's report as text, and next turn's orders ready to edit, unless it wants none. Each
    /// region is laid out while it is still in the cache, and makes room for the next.
    pub fn text_and_template(&self, id: FactionId) -> (String, Option<String>) {
        let rest = self.without_regions(id);
        let mut wrapped = rest.opening();
        let Faction { template: style, password, .. } = self.faction(id);
        let mut template = (*style != TemplateStyle::Off)
            .then(|| Template::start(id.0, *style, password.as_deref(), &self.news.templates));
        for region in self.regions_seen_by(id) {
            region.write(&mut wrapped);
            template.iter_mut().for_each(|template| template.add(&region));
        }
        (wrapped.text + rest.closing(), template.map(Template::end))
    }

    /// All that a faction knows this turn. The guards know everything.
    pub fn report(&self, id: FactionId) -> Report {
        let regions = match id.is_player() {
            true => self.regions_seen_by(id).collect(),
            false => self.game.region_ids().map(|at| self.region(at, Viewer::ALL_SEEING)).collect(),
        };
        Report { regions, ..self.without_regions(id) }
    }

    fn regions_seen_by(&self, id: FactionId) -> impl Iterator<Item = RegionReport> {
        let sights = self.sights(id).into_iter();
        sights.map(move |(at, sight)| self.region(at, Viewer { id, sight: Some(&sight) }))
    }

    pub(super) fn without_regions(&self, id: FactionId) -> Report {
        let mut report = self.heading(id);
        let inbox = self.inbox(id);
        report.errors = inbox.errors.iter().map(|note| self.renamed(note)).collect();
        report.events = inbox.events.notes(self.game).collect();
        self.describe(&mut report, id);

        if id.is_player() {
            report.points = self.points(id);
            report.status = self.status(id);
            let holdings = |treasury: &Treasury| treasury.holdings(id, &self.game.rules);
            report.treasury = self.census.treasury.as_ref().map(holdings).unwrap_or_default();
            report.battles =
                inbox.battles.iter().map(|&index| self.news.battles[index].clone()).collect();
        } else {
            let battles = self.news.battles.iter().filter(|battle| !battle.is_murder());
            report.battles = battles.cloned().collect();
            report.events = self.game.players().map(|player| self.summary(player)).collect();
        }
        report
    }

    fn heading(&self, id: FactionId) -> Report {
        let settings = &self.game.rules.settings;
        let faction = self.faction(id);
        let declared = faction.declarations().filter_map(|(other, &attitude)| {
            let name = self.game.factions.get(other)?.name.as_str().into();
            Some(Declared { faction: Named { name, number: other.0 }, attitude })
        });
        let world = settings.reports.ruleset_name.as_ref().unwrap_or(&settings.world.world_name);
        let version = settings.reports.ruleset_version.as_ref();
        Report {
            faction: Named { name: faction.name.as_str().into(), number: id.0 },
            date: Date::of(self.game.turn),
            engine_version: ENGINE_VERSION.into(),
            world: world.clone(),
            world_version: version.map_or(env!("CARGO_PKG_VERSION").into(), |it| staged(it)),
            notices: [self.announcements(id), self.reminders(id).notices()].concat(),
            default_attitude: faction.default_attitude,
            attitudes: declared.collect(),
            unclaimed: faction.unclaimed,
            ..Report::default()
        }
    }

    /// The notices that are no reminders.
    pub(super) fn announcements(&self, id: FactionId) -> Vec<String> {
        [&self.news.notices[..], &self.inbox(id).notices].concat()
    }

    fn renamed(&self, note: &Note) -> Note {
        let current = |unit: &Named| self.game.named_now(UnitId(unit.number), &unit.name);
        Note { unit: note.unit.as_ref().map(current), text: note.text.clone(), ..*note }
    }

    fn describe(&self, report: &mut Report, id: FactionId) {
        let rules = &self.game.rules;
        let known = &self.faction(id).known_items;
        for &lore in &self.inbox(id).lore {
            match lore {
                Lore::Skill(skill, level) => report.skills.push(skill_report(rules, skill, level)),
                Lore::Item(item) if known.contains(&item) => {
                    report.items.push(lore::item(rules, item))
                }
                Lore::Item(item) => report.items.push(lore::item_in_brief(rules, item)),
                Lore::Structure(kind) => report.objects.push(lore::structure(rules, kind)),
            }
        }
    }

    /// One line on a player, for the game master.
    fn summary(&self, id: FactionId) -> Note {
        let faction = &self.game[id];
        let homes = self.census.roster(id).iter().map(|&unit| self.game[unit].region);
        let visions = self.inbox(id).visions.iter().map(|&(region, _)| region);
        let regions = homes.chain(visions).collect::<BTreeSet<_>>().len();
        let text = format!(
            "Faction {id}, {}, is in {}, has ${} unclaimed, made {}, and last sent orders for \
             turn {}.",
            faction.name,
            counted(regions, "region"),
            faction.unclaimed,
            counted(self.inbox(id).errors.len(), "error"),
            faction.last_orders
        );
        Note { text, ..Note::default() }
    }
}

/// Even a level that brings nothing new has its entry.
pub fn skill_report(rules: &Rules, skill: SkillId, level: i64) -> String {
    let nothing = || format!("{} {level}: No skill report.", rules[skill].label());
    lore::skill(rules, skill, level).unwrap_or_else(nothing)
}

/// The C++ engine calls a version with an even second number a beta.
fn staged(version: &str) -> String {
    match version.split('.').nth(1).and_then(|minor| minor.parse::<u32>().ok()) {
        Some(minor) if minor % 2 == 0 => format!("{version} (beta)"),
        _ => version.to_owned(),
    }
}

impl Game {
    /// Those in the game that get a report. The guards' report is the game master's.
    pub fn readers(&self) -> impl Iterator<Item = FactionId> {
        let master = self.rules.settings.reports.gm_report.then_some(FactionId::GUARDS);
        master.into_iter().chain(self.players())
    }

    pub fn place(&self, id: RegionId) -> Place {
        let level = self.level_of(id);
        let (x, y) = level.coordinates(id);
        Place {
            terrain: self.rules[self[id].terrain].name.as_str().into(),
            x,
            y,
            level: level.name.as_str().into(),
            province: self[id].name.as_str().into(),
        }
    }

    pub fn named_faction(&self, id: FactionId) -> Named {
        Named { name: self[id].name.as_str().into(), number: id.0 }
    }

    pub fn named(&self, id: UnitId) -> Named {
        Named { name: self[id].name.as_str().into(), number: id.0 }
    }
}
