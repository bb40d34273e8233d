//! Builds each faction's report from what it may know.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use super::*;
use crate::atlantis::game::{
    Attitude, Date, Faction, FactionId, Game, Market, Notice, Slots, Structure, UNLIMITED, UnitId,
};
use crate::atlantis::orders::Lore;
use crate::atlantis::rules::geography::RegionId;
use crate::atlantis::rules::{Settings, Spell, lore};
use crate::english::counted;

/// The version whose formats we speak, which client programs go by.
const ENGINE_VERSION: &str = "5.2.5";
/// A faction is warned when it has this few turns left to send orders.
const WARNING_TURNS: i64 = 3;

pub struct Reporter<'a> {
    game: &'a Game,
    news: &'a News,
    sights: BTreeMap<FactionId, BTreeMap<RegionId, Perception>>,
    /// Each region's units, in report order.
    lineups: Vec<Vec<Figure>>,
    mages: BTreeMap<FactionId, i64>,
    quartermasters: BTreeMap<FactionId, i64>,
    towns: BTreeMap<FactionId, i64>,
}

/// What is needed to place one unit in any report, kept small and together.
struct Figure {
    id: UnitId,
    faction: FactionId,
    inside: Option<u32>,
    notice: Notice,
    has_illusions: bool,
    /// By [`Detail`].
    reports: [OnceLock<Shared<UnitReport>>; 3],
}

/// Whose report it is, and what they see by. The game master needs no sight.
#[derive(Clone, Copy)]
struct Viewer<'a> {
    id: FactionId,
    sight: Option<&'a Perception>,
}

impl<'a> Reporter<'a> {
    pub fn new(game: &'a Game, news: &'a News) -> Self {
        let rules = &*game.rules;
        let mut reporter = Self {
            game,
            news,
            sights: BTreeMap::new(),
            lineups: Vec::new(),
            mages: BTreeMap::new(),
            quartermasters: BTreeMap::new(),
            towns: game.towns_held(),
        };
        for (_, unit) in game.units.iter().filter(|(_, unit)| unit.faction.is_player()) {
            let sights = reporter.sights.entry(unit.faction).or_default();
            sights.entry(unit.region).or_default().add(unit, rules);
            *reporter.mages.entry(unit.faction).or_default() += i64::from(unit.is_mage(rules));
            *reporter.quartermasters.entry(unit.faction).or_default() +=
                i64::from(unit.is_quartermaster(rules));
        }
        for (&faction, inbox) in
            news.inboxes.iter().filter(|(id, _)| game.factions.contains_key(id))
        {
            for (region, sight) in &inbox.visions {
                reporter
                    .sights
                    .entry(faction)
                    .or_default()
                    .entry(*region)
                    .or_default()
                    .merge(sight);
            }
        }
        let figure = |id: UnitId| Figure {
            id,
            faction: game[id].faction,
            inside: game[id].inside,
            notice: game[id].notice(rules),
            has_illusions: game[id].items.iter().any(|(item, _)| rules.seeming(item) != item),
            reports: Default::default(),
        };
        let lineup = |region| game.in_report_order(region).into_iter().map(figure).collect();
        reporter.lineups = game.region_ids().map(lineup).collect();
        reporter
    }

    /// The factions that get a report. The guards' report is the game master's.
    pub fn readers(&self) -> Vec<FactionId> {
        let master = self.game.rules.settings.reports.gm_report.then_some(FactionId::GUARDS);
        master
            .into_iter()
            .chain(self.game.players())
            .chain(self.news.ended.keys().copied())
            .collect()
    }

    pub fn faction(&self, id: FactionId) -> &'a Faction {
        self.news.ended.get(&id).unwrap_or_else(|| &self.game[id])
    }

    /// Next turn's orders, ready to edit, unless the faction wants none.
    pub fn template(&self, report: &Report) -> Option<String> {
        let id = FactionId(report.faction.number);
        let faction = self.game.factions.get(&id).filter(|_| id.is_player())?;
        let lines: &Slots<Vec<String>> = &self.news.templates;
        report.template(faction.template, faction.password.as_deref(), lines)
    }

    pub fn report(&self, id: FactionId) -> Report {
        let game = self.game;
        let rules = &*self.game.rules;
        let faction = self.faction(id);
        let empty = Inbox::default();
        let inbox = self.news.inboxes.get(&id).unwrap_or(&empty);
        let declared = faction.attitudes.iter().filter_map(|(other, &attitude)| {
            Some(Declared {
                faction: Named { name: game.factions.get(other)?.name.clone(), number: other.0 },
                attitude,
            })
        });
        let mut report = Report {
            faction: Named { name: faction.name.clone(), number: id.0 },
            date: Date::of(game.turn),
            engine_version: ENGINE_VERSION.into(),
            world: rules.settings.world.world_name.clone(),
            world_version: env!("CARGO_PKG_VERSION").into(),
            notices: [&self.news.notices[..], &inbox.notices].concat(),
            errors: inbox.errors.clone(),
            events: inbox.events.clone(),
            default_attitude: faction.default_attitude,
            attitudes: declared.collect(),
            unclaimed: faction.unclaimed,
            ..Report::default()
        };
        for &lore in &inbox.lore {
            match lore {
                Lore::Skill(skill, level) => report.skills.extend(lore::skill(rules, skill, level)),
                Lore::Item(item) => report.items.push(lore::item(rules, item)),
                Lore::Structure(kind) => report.objects.push(lore::structure(rules, kind)),
            }
        }
        if id.is_player() {
            self.add_standing(&mut report, id, inbox);
            report.battles =
                inbox.battles.iter().map(|&index| self.news.battles[index].clone()).collect();
            let sights = self.sights.get(&id).into_iter().flatten();
            report.regions = sights
                .map(|(&at, sight)| self.region(at, Viewer { id, sight: Some(sight) }))
                .collect();
        } else {
            report.battles = self.news.battles.clone();
            report.events = game.players().map(|player| self.summary(player)).collect();
            report.regions =
                game.region_ids().map(|at| self.region(at, Viewer { id, sight: None })).collect();
        }
        report
    }

    fn add_standing(&self, report: &mut Report, id: FactionId, inbox: &Inbox) {
        let faction = self.faction(id);
        let settings = &self.game.rules.settings;
        let points = faction.points;
        let scores = [("War", points.war), ("Trade", points.trade), ("Magic", points.magic)];
        let scores = scores.into_iter().filter(|&(_, points)| points > 0);
        report.points = scores.map(|(name, points)| Score { name: name.into(), points }).collect();

        let count = |counts: &BTreeMap<_, i64>| counts.get(&id).copied().unwrap_or(0);
        let mut allow = |name: &str, used, limit| {
            report.status.push(Allowance { name: name.into(), used, limit })
        };
        allow(
            "Tax Regions",
            inbox.taxed.len() as i64,
            Settings::allowance(&settings.factions.tax_regions, points.war),
        );
        allow(
            "Trade Regions",
            inbox.traded.len() as i64,
            Settings::allowance(&settings.factions.trade_regions, points.trade),
        );
        if settings.has_quartermasters() {
            allow(
                "Quartermasters",
                count(&self.quartermasters),
                Settings::allowance(&settings.factions.quartermasters, points.trade),
            );
        }
        allow(
            "Mages",
            count(&self.mages),
            Settings::allowance(&settings.factions.mages, points.magic),
        );
        if let Some(needed) = self.game.towns_to_win() {
            allow("Towns Held", count(&self.towns), needed);
        }

        if self.news.ended.contains_key(&id) || faction.computer.is_some() {
            return;
        }
        if faction.password.is_none() {
            report.notices.push("REMINDER: You have not set a password for your faction!".into());
        }
        let left = settings.factions.max_inactive_turns
            - i64::from(self.game.turn.saturating_sub(faction.last_orders));
        if settings.factions.max_inactive_turns > 0
            && left <= WARNING_TURNS
            && faction.last_orders < self.game.turn
        {
            report.notices.push(format!(
                "WARNING: Your faction ends if it sends no orders in the next {left} turn(s)."
            ));
        }
    }

    /// One line on a player, for the game master.
    fn summary(&self, id: FactionId) -> Note {
        let faction = &self.game[id];
        let regions = self.sights.get(&id).map_or(0, BTreeMap::len);
        let errors = self.news.inboxes.get(&id).map_or(0, |inbox| inbox.errors.len());
        let text = format!(
            "Faction {id}, {}, is in {}, has ${} unclaimed, made {}, and last sent orders for turn {}.",
            faction.name,
            counted(regions, "region"),
            faction.unclaimed,
            counted(errors, "error"),
            faction.last_orders
        );
        Note { unit: None, text, ..Note::default() }
    }

    fn region(&self, id: RegionId, viewer: Viewer) -> RegionReport {
        let game = self.game;
        let rules = &*self.game.rules;
        let region = &self.game[id];
        let economy = game.economy(id);
        let offers = |markets: Vec<Market>| {
            let offer = |market: Market| Offer {
                amount: Some(market.amount).filter(|&amount| amount != UNLIMITED),
                label: Label::item(&rules[market.item], market.amount),
                price: market.price,
            };
            markets.into_iter().map(offer).collect()
        };
        let products = game.products(id).filter(|&(item, _)| {
            let could_produce = |sight: &Perception| {
                rules[item].recipe.skills.iter().any(|&(skill, level)| sight.level(skill) >= level)
            };
            !rules.is_hidden_resource(item) || viewer.sight.is_none_or(could_produce)
        });
        let sees_gates = viewer.sight.is_none_or(|sight| {
            sight
                .skills
                .iter()
                .any(|(&skill, &level)| level > 0 && rules[skill].cast == Some(Spell::Gate))
        });
        let exit =
            |(direction, to)| Exit { direction, place: game.place(to), town: self.settlement(to) };
        let lineup = &self.lineups[id.0 as usize];
        let within = |inside| {
            &lineup[lineup.partition_point(|it| it.inside < inside)
                ..lineup.partition_point(|it| it.inside <= inside)]
        };
        RegionReport {
            place: game.place(id),
            town: self.settlement(id),
            people: region.race.map(|race| People {
                count: economy.people,
                race: rules[race].plural.clone(),
                tax: economy.tax,
            }),
            weather: Some([game.turn, game.turn + 1].map(|turn| game.weather(id, turn))),
            description: (id == Game::NEXUS).then(|| lore::nexus(rules)),
            wage_tenths: economy.wage,
            most_wages: economy.most_wages,
            wanted: offers(game.wanted(id)),
            for_sale: offers(game.for_sale(id)),
            entertainment: economy.entertainment,
            products: products.map(|(item, amount)| Goods::of(&rules[item], amount)).collect(),
            exits: game.exits(id).map(exit).collect(),
            gate: region
                .gate
                .filter(|_| sees_gates)
                .map(|number| Gate { number, of: Some(game.gates.len() as u32) }),
            units: self.seen(within(None), viewer),
            structures: region
                .structures
                .iter()
                .map(|it| self.structure(it, within(Some(it.number)), viewer))
                .collect(),
        }
    }

    fn settlement(&self, id: RegionId) -> Option<Settlement> {
        let town = self.game[id].town.as_ref()?;
        Some(Settlement { name: town.name.clone(), size: town.size(&self.game.rules) })
    }

    fn structure(
        &self,
        structure: &Structure,
        inside: &[Figure],
        viewer: Viewer,
    ) -> StructureReport {
        let game = self.game;
        let rules = &*self.game.rules;
        let ships = structure
            .ships
            .iter()
            .map(|(ship, count)| Ships { count, name: rules[ship].noun(count).into() });
        let (kind, ships) = match ships.collect::<Vec<_>>() {
            one if matches!(one[..], [Ships { count: 1, .. }]) => (one[0].name.clone(), Vec::new()),
            ships => (rules[structure.kind].name.clone(), ships),
        };
        let is_aboard = viewer.sight.is_none() || inside.iter().any(|it| it.faction == viewer.id);
        let sailing = || {
            let fleet = structure.fleet(rules);
            let aboard = inside.iter().map(|it| &game[it.id]);
            Sailing {
                load: aboard.clone().map(|unit| unit.weight(rules)).fold(0, i64::saturating_add),
                capacity: fleet.capacity,
                sailors: aboard.map(|unit| unit.sailors(rules)).sum(),
                crew: fleet.crew,
                speed: fleet.speed,
            }
        };
        // A reader would take a description that starts so for a fleet's real load.
        let description = match structure.description.strip_prefix("Load: ") {
            Some(rest) if !(structure.is_fleet() && is_aboard) => format!("load: {rest}"),
            _ => structure.description.clone(),
        };
        StructureReport {
            name: structure.name.clone(),
            number: structure.number,
            kind,
            ships,
            needs: structure.needs,
            has_inner_location: structure.leads_to.is_some(),
            is_warded: structure.wards > 0,
            is_closed: rules[structure.kind].is_lair(),
            sailing: (structure.is_fleet() && is_aboard).then(sailing),
            description: Some(description).filter(|text| !text.is_empty()),
            units: self.seen(inside, viewer),
        }
    }

    fn seen(&self, figures: &[Figure], viewer: Viewer) -> Vec<Seen> {
        let game = self.game;
        let shows_attitudes = self.faction(viewer.id).shows_attitudes;
        let see = |figure: &Figure| {
            let is_own = figure.faction == viewer.id && viewer.id.is_player();
            let detail = match viewer.sight {
                Some(sight) if !is_own => match sight.observation {
                    observation if figure.notice.is_identified(observation) => Detail::Identified,
                    observation if figure.notice.is_seen(observation) => Detail::Stranger,
                    _ => return None,
                },
                _ => Detail::Whole,
            };
            let build =
                |sees_illusions| unit_report(game, figure.id, detail, sees_illusions).into();
            let unit = match viewer.sight {
                Some(sight) if figure.has_illusions && sight.sees_illusions => build(true),
                _ => figure.reports[detail as usize].get_or_init(|| build(false)).clone(),
            };
            let attitude = || -> Attitude {
                game.regard(viewer.id, figure.faction, detail != Detail::Stranger)
            };
            Some(Seen { is_own, attitude: (shows_attitudes && !is_own).then(attitude), unit })
        };
        figures.iter().filter_map(see).collect()
    }
}

impl Game {
    pub fn place(&self, id: RegionId) -> Place {
        let level = self.level_of(id);
        let (x, y) = level.coordinates(id);
        let terrain = self.rules[self[id].terrain].name.clone();
        Place { terrain, x, y, level: level.name.clone(), province: self[id].name.clone() }
    }

    pub fn named(&self, id: UnitId) -> Named {
        Named { name: self[id].name.clone(), number: id.0 }
    }
}
