//! Bands on the move: raiders from lairs, the patrols that hunt them, and the hosts of the invasion.

use serde::{Deserialize, Serialize};

use super::travel::Gait;
use super::{Event, Foe, Game, Place, Standing};
use crate::crawl::battle::{Battle, Ground, Odds, Outcome, Side};
use crate::crawl::data::{Role, Temper, Terrain};
use crate::crawl::flood::Flood;
use crate::crawl::member::{self, Member};
use crate::crawl::world::{Site, names};
use crate::crawl::{Id, share};
use crate::hex::Hex;
use crate::random::{Dice, Stream};

/// How far raiders go from their lair, and patrols from their settlement.
const RANGE: i32 = 8;
/// The first days are left in peace.
const FIRST_RAID: i32 = 4;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Roamer {
    /// Of its horde or its faction.
    pub name: String,
    pub errand: Errand,
    pub at: Hex,
    /// Empty once it is no more.
    pub band: Vec<Member>,
    /// The settlement that it marches on, or that a patrol came from.
    pub target: Id<Place>,
    #[serde(default)]
    pub temper: Temper,
    /// Of a host: which of the rules' hosts it is.
    #[serde(default)]
    pub(super) muster: Option<usize>,
    /// Hours of marching saved towards the next hex.
    saved: i32,
    days_at_gates: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Errand {
    Patrol,
    Raid,
    /// It breaks up once it has sacked `sacks` more settlements.
    Host {
        sacks: i32,
    },
}

impl Roamer {
    pub(super) fn new(
        name: &str,
        errand: Errand,
        at: Hex,
        band: Vec<Member>,
        target: Id<Place>,
    ) -> Self {
        Self {
            name: name.to_owned(),
            errand,
            at,
            band,
            target,
            temper: Temper::default(),
            muster: None,
            saved: 0,
            days_at_gates: 0,
        }
    }

    pub fn is_host(&self) -> bool {
        matches!(self.errand, Errand::Host { .. })
    }
}

impl Game {
    pub(super) fn raiders_and_patrols_set_out(&mut self, random: &mut Stream) {
        let data = self.data.clone();
        let lairs = self
            .places
            .ids()
            .filter(|&id| self.kind(id).role == Role::Lair && !self.places[id].is_spent);
        if self.day() >= FIRST_RAID
            && random.percent_i32(data.campaign.war.raid)
            && let Some(Place { horde: Some(horde), site, .. }) =
                random.any_of(lairs).map(|id| &self.places[id])
            && let Some(target) = self.nearest_town(site.at, |_| true)
            && self.places[target].site.at.distance(site.at) <= RANGE
        {
            let horde = &data.hordes[*horde];
            let might = self.usual_might(site.at);
            let band =
                self.raise(&horde.units, share(might, data.campaign.war.raider_might), random);
            let raiders = Roamer::new(&horde.name, Errand::Raid, site.at, band, target);
            let who = self.roamers.add(Roamer { temper: horde.temper, ..raiders });
            self.tell_of(target, Event::Marches { who, on: target });
            if random.percent_i32(data.campaign.war.patrol) {
                self.send_patrol(target, random);
            }
        }
    }

    pub(super) fn send_patrol(&mut self, from: Id<Place>, random: &mut Stream) {
        let Place { town: Some(town), site, .. } = &self.places[from] else { return };
        if town.standing != Standing::Subject {
            let name = &self.data.factions[town.faction].name;
            let band = self.garrison(town, self.kind(from), random);
            self.roamers.add(Roamer::new(name, Errand::Patrol, site.at, band, from));
        }
    }

    pub(super) fn roamers_move(&mut self, random: &mut Stream) {
        for id in self.roamers.ids() {
            match &self.roamers[id] {
                roamer if roamer.band.is_empty() => {}
                Roamer { errand: Errand::Patrol, .. } => self.hunt(id, random),
                _ => self.advance(id, random),
            }
        }
    }

    /// The hours that it marches in a day, unless it keeps to a day.
    fn pace(&self, id: Id<Roamer>) -> i32 {
        let war = &self.data.campaign.war;
        let usual = if self.roamers[id].is_host() { war.host_pace } else { war.pace };
        self.muster_of(id).and_then(|muster| muster.pace).unwrap_or(usual)
    }

    fn siege_days(&self, id: Id<Roamer>) -> i32 {
        let usual = if self.roamers[id].is_host() { self.data.campaign.war.siege_days } else { 1 };
        self.muster_of(id).and_then(|muster| muster.siege_days).unwrap_or(usual)
    }

    /// The day that it keeps to, until it has sacked its first target.
    fn appointment(&self, id: Id<Roamer>) -> Option<i32> {
        let muster = self.muster_of(id)?;
        let sacks = self.data.campaign.war.sacks_of(muster);
        self.due_day(muster).filter(|_| self.roamers[id].errand == Errand::Host { sacks })
    }

    fn way_of(&self, roamer: &Roamer, goal: Hex) -> Flood {
        Flood::spread_until(Some(goal), self.land.size(), [(roamer.at, 0)], |from, so_far, to| {
            Some(so_far + self.hours_between(from, to, Gait::default()) as u32)
        })
    }

    /// The day on whose dawn it will storm its target, if nothing gets in its way.
    pub fn day_of_assault(&self, id: Id<Roamer>) -> i32 {
        let roamer = &self.roamers[id];
        let gates = self.places[roamer.target].site.at;
        if let Some(day) = self.appointment(id) {
            return day.max(self.day() + 1);
        }
        let hours = self.way_of(roamer, gates).cost(gates).unwrap_or(0) as i32;
        let marching = ((hours - roamer.saved).max(0) as u32).div_ceil(self.pace(id) as u32) as i32;
        self.day() + marching + self.siege_days(id) + 1 - roamer.days_at_gates
    }

    /// A band that stands with the party at a settlement's gates, and will storm them at dawn.
    pub fn about_to_storm_here(&self) -> Option<Id<Roamer>> {
        self.known_roamers().find(|&id| {
            let Roamer { errand, at, target, .. } = self.roamers[id];
            errand != Errand::Patrol
                && at == self.at
                && self.town_at(at).is_some_and(|(town, _)| town == target)
                && self.day_of_assault(id) == self.day() + 1
        })
    }

    /// The percentage chance that its target would throw it back with no help.
    pub fn chance_to_hold(&self, id: Id<Roamer>) -> i32 {
        let roamer = &self.roamers[id];
        let town = &self.places[roamer.target];
        let ground =
            Ground { terrain: self.land[town.site.at].terrain, behind_walls: Some(Side::Ours) };
        let manner = self.manner(Foe::Roamer(id));
        let sides = [&town.guard[..], &roamer.band];
        let battle = Battle::new(&self.data, sides, ground, manner, &mut self.dice_of(0));
        100 - battle.odds_beforehand(Odds::TRIALS).rout
    }

    fn march(&mut self, id: Id<Roamer>, goal: Hex) {
        let roamer = &self.roamers[id];
        let mut at = roamer.at;
        let way = self.way_of(roamer, goal);
        let pace = match self.appointment(id) {
            Some(day) => {
                let dawns_left = (day - self.siege_days(id) - self.day()).max(1) as u32;
                let hours_left = way.cost(goal).unwrap_or(0).saturating_sub(roamer.saved as u32);
                hours_left.div_ceil(dawns_left) as i32
            }
            None => self.pace(id),
        };
        let mut hours = roamer.saved + pace;
        for next in way.way_to(goal) {
            let needed = self.hours_between(at, next, Gait::default());
            if needed > hours {
                break;
            }
            at = next;
            hours -= needed;
            // An army eats the country bare.
            if self.roamers[id].is_host() {
                self.waste(at);
            }
        }
        self.roamers[id].at = at;
        self.roamers[id].saved = if at == goal { 0 } else { hours };
    }

    fn waste(&mut self, hex: Hex) {
        let terrain = &mut self.land[hex].terrain;
        if matches!(terrain, Terrain::Farmland | Terrain::Plains) {
            *terrain = Terrain::Ash;
        }
    }

    fn advance(&mut self, who: Id<Roamer>, random: &mut Stream) {
        let Roamer { target, at, days_at_gates, .. } = self.roamers[who];
        let gates = self.places[target].site.at;
        let is_due = self.appointment(who).map(|day| day <= self.day());
        if self.places[target].town.is_none() {
            self.move_on(who);
        } else if at != gates {
            self.march(who, gates);
            if self.roamers[who].at == gates && self.roamers[who].errand != Errand::Raid {
                self.tell(Event::Besieges { who, town: target });
            }
            if is_due == Some(true) {
                self.storm(who, target, random);
            }
        } else if !is_due.unwrap_or(days_at_gates >= self.siege_days(who)) {
            self.roamers[who].days_at_gates += 1;
        } else {
            self.storm(who, target, random);
        }
    }

    fn storm(&mut self, who: Id<Roamer>, town: Id<Place>, random: &mut Stream) {
        let at = self.roamers[who].at;
        let mut garrison = std::mem::take(&mut self.places[town].guard);
        if self.skirmish(&mut garrison, who, Some(Side::Ours), random) {
            self.places[town].guard = garrison;
            self.tell_of(town, Event::Held(town));
            if self.roamers[who].is_host() && self.holding(town).is_some() {
                self.tell(Event::HostBroken(who));
                self.host_is_broken();
            }
            return;
        }
        self.land.within(at, 1).for_each(|hex| self.waste(hex));
        if let Errand::Host { sacks } = &mut self.roamers[who].errand {
            *sacks -= 1;
        }
        if self.razes(who) {
            self.raze(town);
            self.shift_all_loyalty(|rules| -rules.dismay);
        } else {
            self.diminish(town, Event::Pillaged(town));
        }
        if self.ending.is_none() {
            self.move_on(who);
        }
    }

    /// A host with an appetite left makes for its next prey. Anyone else goes home.
    fn move_on(&mut self, who: Id<Roamer>) {
        let errand = self.roamers[who].errand;
        let prey = self.muster_of(who).map(|muster| muster.prey).unwrap_or_default();
        let next = self.prey(prey, self.roamers[who].at);
        match (errand, next) {
            (Errand::Host { sacks: 1.. }, Some(on)) => self.aim_host(who, on),
            (Errand::Host { .. }, _) => {
                self.roamers[who].band.clear();
                self.tell(Event::Dispersed(who));
            }
            _ => self.roamers[who].band.clear(),
        }
    }

    pub(super) fn aim_host(&mut self, who: Id<Roamer>, on: Id<Place>) {
        self.roamers[who].target = on;
        self.roamers[who].days_at_gates = 0;
        self.places[on].is_known = true;
        self.tell(Event::Marches { who, on });
    }

    /// A fight without the player. Says whether `defenders` held; the losers are no more.
    fn skirmish(
        &mut self,
        defenders: &mut Vec<Member>,
        foe: Id<Roamer>,
        walls: Option<Side>,
        random: &mut Stream,
    ) -> bool {
        let manner = self.manner(Foe::Roamer(foe));
        let Roamer { at, band, .. } = &mut self.roamers[foe];
        let ground = Ground { terrain: self.land[*at].terrain, behind_walls: walls };
        let mut battle = Battle::new(&self.data, [defenders, band], ground, manner, random);
        let did_hold = battle.resolve(random) != Outcome::Lost;
        battle.ours.bring_home(defenders, |_| random.percent_i32(battle.rally(Side::Ours)));
        battle.theirs.bring_home(band, |_| random.percent_i32(battle.rally(Side::Theirs)));
        if did_hold { band } else { defenders }.clear();
        did_hold
    }

    fn hunt(&mut self, id: Id<Roamer>, random: &mut Stream) {
        let Roamer { at, target, .. } = self.roamers[id];
        let raiders = self.roamers.such_that(|it| {
            it.errand == Errand::Raid && !it.band.is_empty() && it.target == target
        });
        let Some(prey) = raiders.min_by_key(|&it| self.roamers[it].at.distance(at)) else {
            return self.roamers[id].band.clear();
        };
        let field = self.roamers[prey].at;
        self.march(id, field);
        if self.roamers[id].at.distance(field) <= 1 {
            let mut patrol = std::mem::take(&mut self.roamers[id].band);
            let might = member::might(&patrol, &self.data);
            let did_order_win = self.skirmish(&mut patrol, prey, None, random);
            self.strew_battlefield(field, might, random);
            if self.marks[field].is_seen {
                self.tell(Event::Clash { at: field, did_order_win });
            }
        }
    }

    fn strew_battlefield(&mut self, near: Hex, might: i32, random: &mut Stream) {
        let is_free =
            |&hex: &Hex| self.place_at(hex).is_none() && self.land[hex].terrain != Terrain::Ocean;
        let at = self.land.within(near, 1).filter(is_free).min_by_key(|hex| hex.distance(near));
        let kind = random.any_of(self.data.sites.such_that(|site| site.role == Role::Battlefield));
        let Some((at, kind)) = at.zip(kind) else { return };
        let name = names::place(&self.data, &self.data.sites[kind].names, random);
        let place = self.furnish(Site { name, kind, at }, random);
        let gold = share(might, self.data.sites[kind].gold);
        let is_known = self.marks[at].is_seen;
        self.places.add(Place { gold, is_known, is_scouted: is_known, ..place });
    }

    /// Raiders fall on a party that they find camped in the open beside them, unless it would
    /// walk over them. Says whether any did.
    pub(super) fn spring_ambush(&mut self) -> bool {
        let is_lurking = |it: &Roamer| {
            it.errand == Errand::Raid && !it.band.is_empty() && it.at.distance(self.at) <= 1
        };
        let raiders =
            self.roamers.such_that(is_lurking).next().filter(|_| self.town_at(self.at).is_none());
        let is_outmatched =
            |id| self.odds(Foe::Roamer(id), Odds::TRIALS).is_some_and(Odds::is_walkover);
        let Some(id) = raiders.filter(|&id| !is_outmatched(id)) else { return false };
        self.roamers[id].at = self.at;
        self.roamers[id].days_at_gates = 0;
        self.tell(Event::Ambushed(id));
        self.engage(Foe::Roamer(id));
        true
    }
}
