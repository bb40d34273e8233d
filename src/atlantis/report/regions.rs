//! A region as one faction sees it: its land, its structures and its units.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use super::sight::Sight;
use super::*;
use crate::atlantis::game::{
    Attitude, FactionId, Flag, Fleet, Game, Market, Notice, Structure, UNLIMITED, Unit, UnitId,
};
use crate::atlantis::rules::geography::RegionId;
use crate::atlantis::rules::{Class, ItemId, Rules, Spell, lore};

/// Where no more factions than this meet, a unit is built again sooner than kept for its readers.
const FEW: usize = 3;

/// What is needed to place one unit in any report, kept small and together.
pub struct Figure {
    id: UnitId,
    faction: FactionId,
    inside: Option<u32>,
    notice: Notice,
    is_guard: bool,
    /// The true sight that sees through its illusions, if it has any.
    veil: Option<i64>,
    /// In a crowd, what other factions are told of it, by [`Detail`].
    reports: Option<[OnceLock<Shared<UnitReport>>; 2]>,
}

/// Whose report it is, and what they see by. With no sight, nothing is hidden.
#[derive(Clone, Copy)]
pub struct Viewer<'a> {
    pub id: FactionId,
    pub sight: Option<&'a Sight>,
}

impl Figure {
    /// A region's units, by the numbers of the structures that they are in.
    pub fn lineup(game: &Game, region: RegionId) -> Vec<Self> {
        let mut figures: Vec<_> = game[region].units.iter().map(|&id| Self::of(id, game)).collect();
        figures.sort_by_key(|figure| figure.inside);
        let factions = || figures.iter().map(|figure| figure.faction).collect::<BTreeSet<_>>();
        if figures.len() > FEW && factions().len() > FEW {
            figures.iter_mut().for_each(|figure| figure.reports = Some(Default::default()));
        }
        figures
    }

    fn of(id: UnitId, game: &Game) -> Self {
        let unit = &game[id];
        Self {
            id,
            faction: unit.faction,
            inside: unit.inside,
            notice: unit.notice(&game.rules),
            is_guard: unit.is(Flag::Guard),
            veil: veil(unit, &game.rules),
            reports: None,
        }
    }
}

fn veil(unit: &Unit, rules: &Rules) -> Option<i64> {
    unit.items.iter().find(|&(item, _)| rules.seeming(item) != item)?;
    let skill = rules.settings.reports.illusion_skill.as_ref().and_then(|it| rules.skill(it));
    Some(skill.map_or(1, |skill| unit.level(skill, rules)))
}

impl Viewer<'_> {
    /// The observation that can tell even a stranger's fleet's load and crew.
    pub const KEENEST: i64 = 10;
    pub const ALL_SEEING: Self = Self { id: FactionId::GUARDS, sight: None };

    /// The game master needs no skill to see what the land hides.
    fn finds(self, could: impl Fn(&Perception) -> bool) -> bool {
        !self.id.is_player() || self.sight.is_none_or(|sight| could(&sight.eyes))
    }

    fn is_passing(self) -> bool {
        self.sight.is_some_and(|sight| sight.is_fleeting)
    }

    fn is_own(self, figure: &Figure) -> bool {
        self.sight.is_some() && figure.faction == self.id
    }

    /// How much it makes out of a unit, if it sees it.
    fn detail(self, figure: &Figure) -> Option<Detail> {
        let Some(sight) = self.sight.filter(|_| !self.is_own(figure)) else {
            return Some(Detail::Whole);
        };
        let observation = sight.eyes.observation;
        if !figure.notice.is_seen(observation) || sight.is_fleeting && !figure.is_guard {
            return None;
        }
        let is_identified = sight.eyes.reads_minds || figure.notice.is_identified(observation);
        Some(if is_identified { Detail::Identified } else { Detail::Stranger })
    }
}

impl Reporter<'_> {
    pub(super) fn region(&self, id: RegionId, viewer: Viewer) -> RegionReport {
        let game = self.game;
        let rules = &*game.rules;
        let region = &game[id];
        let economy = game.economy(id);
        let exit =
            |(direction, to)| Exit { direction, place: game.place(to), town: self.settlement(to) };
        let weather = || [game.turn, game.turn + 1].map(|turn| game.weather(id, turn));
        let lineup = self.census.lineup(game, id);
        let within = |inside| {
            &lineup[lineup.partition_point(|it| it.inside < inside)
                ..lineup.partition_point(|it| it.inside <= inside)]
        };
        let structures = region.structures.iter();
        let structures = structures.filter(|it| !(it.is_fleet() && viewer.is_passing()));
        RegionReport {
            place: game.place(id),
            town: self.settlement(id),
            people: region.race.filter(|_| economy.people > 0).map(|race| People {
                count: economy.people,
                race: rules[race].plural.clone(),
                tax: economy.tax,
            }),
            weather: rules.settings.travel.weather_exists.then(weather),
            description: (id == Game::NEXUS).then(|| lore::nexus(rules)),
            wage_tenths: economy.wage,
            most_wages: economy.most_wages,
            is_deserted: economy.has_wages && economy.people == 0,
            wanted: self.offers(game.wanted(id), |item| self.shows_want(item, viewer)),
            for_sale: self.offers(game.for_sale(id), |_| true),
            entertainment: economy.entertainment,
            products: self.products(id, viewer),
            exits: game.exits(id).map(exit).collect(),
            gate: self.gate(id, viewer),
            units: self.seen(within(None), viewer),
            structures: structures
                .map(|it| self.structure(it, within(Some(it.number)), viewer))
                .collect(),
        }
    }

    pub(super) fn settlement(&self, id: RegionId) -> Option<Settlement> {
        let name = self.game[id].town.as_ref()?.name.clone();
        Some(Settlement { name, size: self.game.town_size(id)? })
    }

    fn offers(&self, markets: Vec<Market>, shows: impl Fn(ItemId) -> bool) -> Vec<Offer> {
        let offer = |market: Market| Offer {
            amount: Some(market.amount).filter(|&amount| amount != UNLIMITED),
            label: Label::item(&self.game.rules[market.item], market.amount),
            price: market.price,
        };
        let open = markets.into_iter().filter(|market| market.amount > 0 && shows(market.item));
        open.map(offer).collect()
    }

    fn shows_want(&self, item: ItemId, viewer: Viewer) -> bool {
        let rules = &self.game.rules;
        rules.settings.reports.markets_show_advanced_items
            || !rules[item].is(Class::Advanced)
            || viewer.sight.is_none_or(|sight| sight.wares.contains(&item))
    }

    fn products(&self, id: RegionId, viewer: Viewer) -> Vec<Goods> {
        let rules = &self.game.rules;
        let shown = self.game.products(id).filter(|&(item, _)| {
            let skills = &rules[item].recipe.skills;
            let could_produce =
                |eyes: &Perception| skills.iter().any(|&(skill, level)| eyes.level(skill) >= level);
            !rules.is_hidden_resource(item) || viewer.finds(could_produce)
        });
        shown.map(|(item, amount)| Goods::of(&rules[item], amount)).collect()
    }

    fn gate(&self, id: RegionId, viewer: Viewer) -> Option<Gate> {
        let number = self.game[id].gate?;
        let is_counted = !self.game.rules.settings.world.disperse_gate_numbers;
        let of = is_counted.then_some(self.game.gates.len() as u32);
        let knows_gates = |eyes: &Perception| eyes.level_in(Spell::Gate, &self.game.rules) > 0;
        viewer.finds(knows_gates).then_some(Gate { number, of })
    }

    fn structure(
        &self,
        structure: &Structure,
        inside: &[Figure],
        viewer: Viewer,
    ) -> StructureReport {
        let rules = &*self.game.rules;
        let ships = structure.ships.iter();
        let ships =
            ships.map(|(ship, count)| Ships { count, name: rules[ship].noun(count).into() });
        let (kind, ships) = match ships.collect::<Vec<_>>() {
            one if matches!(one[..], [Ships { count: 1, .. }]) => (one[0].name.clone(), Vec::new()),
            ships => (rules[structure.kind].name.clone(), ships),
        };
        let is_owner = inside.first().is_some_and(|owner| owner.faction == viewer.id);
        let is_keen = viewer.sight.is_none_or(|sight| sight.eyes.observation >= Viewer::KEENEST);
        let shows_sailing = structure.is_fleet() && (is_owner || is_keen);
        // A reader would take a description that has this in it for a fleet's real load.
        let description = match shows_sailing {
            true => structure.description.clone(),
            false => structure.description.replace("Load: ", "load: "),
        };
        StructureReport {
            name: structure.name.clone(),
            number: structure.number,
            kind,
            ships,
            needs: if structure.is_fleet() && !shows_sailing { 0 } else { structure.needs.max(0) },
            has_inner_location: structure.leads_to.is_some(),
            is_warded: structure.wards > 0 && !structure.is_fleet(),
            is_closed: rules[structure.kind].is_closed(),
            sacrifice: structure
                .sacrifice_due(rules)
                .map(|(item, due)| Goods::of(&rules[item], due)),
            grant: self.grant(structure),
            sailing: shows_sailing.then(|| self.sailing(structure, inside)),
            description: Some(description).filter(|text| !text.is_empty()),
            units: self.seen(inside, viewer),
        }
    }

    fn grant(&self, structure: &Structure) -> Option<Grant> {
        self.game.rules.all_skills().find_map(|(_, skill)| {
            let (_, level) = skill.granted_in.filter(|&(kind, _)| kind == structure.kind)?;
            Some(Grant { label: Label::skill(skill), level })
        })
    }

    fn sailing(&self, structure: &Structure, inside: &[Figure]) -> Sailing {
        let rules = &*self.game.rules;
        let Fleet { capacity, crew, .. } = structure.fleet(rules);
        let aboard = inside.iter().map(|it| &self.game[it.id]);
        let load = aboard.clone().map(|unit| unit.weight(rules)).fold(0, i64::saturating_add);
        let sailors = aboard.clone().map(|unit| unit.sailors(rules)).sum();
        let owner = aboard.clone().next().filter(|_| sailors >= crew && load <= capacity);
        let speed = owner.map_or(0, |owner| self.game.fleet_speed(owner.region, structure));
        Sailing { load, capacity, sailors, crew, speed }
    }

    fn seen(&self, figures: &[Figure], viewer: Viewer) -> Vec<Seen> {
        let game = self.game;
        let shows_attitudes = self.faction(viewer.id).shows_attitudes;
        let true_sight = viewer.sight.map_or(0, |sight| sight.eyes.true_sight);
        let see = |figure: &Figure| {
            let detail = viewer.detail(figure)?;
            let sees_illusions = figure.veil.is_some_and(|veil| true_sight >= veil);
            let build = || Shared::from(unit_report(game, figure.id, detail, sees_illusions));
            let kept = figure.reports.as_ref().and_then(|[stranger, identified]| match detail {
                Detail::Stranger => Some(stranger),
                Detail::Identified => Some(identified),
                Detail::Whole => None,
            });
            let unit = match kept.filter(|_| !sees_illusions) {
                Some(kept) => kept.get_or_init(build).clone(),
                None => build(),
            };
            let is_own = viewer.is_own(figure);
            let attitude = (shows_attitudes && !is_own).then(|| self.attitude(viewer.id, &unit));
            Some(Seen { is_own, attitude, unit })
        };
        figures.iter().filter_map(see).collect()
    }

    /// How a faction takes to a unit that it sees. That must not give away which player's it is.
    pub(super) fn attitude(&self, of: FactionId, unit: &UnitReport) -> Attitude {
        let faction = self.faction(of);
        let toward = self.game[UnitId(unit.number)].faction;
        let is_known = unit.faction.is_some() || !toward.is_player();
        let least_trusted = faction.default_attitude.max(Attitude::Friendly);
        match faction.attitudes.get(&toward) {
            _ if toward == of => Attitude::Ally,
            Some(&declared) if is_known || declared >= least_trusted => declared,
            _ => faction.default_attitude,
        }
    }
}
