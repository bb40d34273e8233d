//! The invasion: foretold in the first act, it sends out hosts that each have a way of their own.

use super::{Errand, Event, Game, HOME, Place, Roamer, Standing, Town};
use crate::crawl::Id;
use crate::crawl::data::{Muster, Prey, Unit};
use crate::hex::Hex;
use crate::random::Stream;

/// Broken hosts never leave the source with fewer guards than this.
const LAST_GUARDS: usize = 3;

impl Game {
    /// The day on which the next host marches, if any is left to.
    pub fn next_host(&self) -> Option<i32> {
        self.hosts_to_come().first().map(|host| host.day + self.delay)
    }

    /// The rules of the host that `id` is, if it is one.
    pub fn muster_of(&self, id: Id<Roamer>) -> Option<&Muster> {
        self.data.campaign.war.hosts.get(self.roamers[id].muster?)
    }

    /// Whether `id` is a host that razes what it takes. Only breaking such a one makes a union.
    pub fn razes(&self, id: Id<Roamer>) -> bool {
        self.roamers[id].is_host() && self.muster_of(id).is_none_or(|muster| !muster.pillages)
    }

    pub fn hosts_to_come(&self) -> &[Muster] {
        &self.data.campaign.war.hosts[self.hosts_marched..]
    }

    /// The day on which a host that keeps to a day will storm its first target.
    pub fn due_day(&self, muster: &Muster) -> Option<i32> {
        muster.storms_on.map(|day| (day + self.delay).min(self.last_day()))
    }

    pub(super) fn invasion_advances(&mut self, random: &mut Stream) {
        let is_new_act = self.data.campaign.acts.contains(&self.day());
        if is_new_act {
            self.begin_act();
        }
        if self.data.campaign.days_when_guards_grow().contains(&self.day()) {
            let wild = self.places.iter_mut().filter(|place| place.town.is_none());
            wild.flat_map(|place| &mut place.guard).for_each(|guard| guard.level += 1);
            self.tell(Event::GuardsGrew);
        }
        while self.next_host().is_some_and(|day| day <= self.day()) {
            self.send_host(random);
        }
    }

    fn begin_act(&mut self) {
        self.tell(Event::ActBegan(self.act_number()));
        if let Some(source) = self.source().filter(|&id| !self.places[id].is_scouted) {
            self.hear_of(source);
        }
    }

    fn send_host(&mut self, random: &mut Stream) {
        let data = self.data.clone();
        let number = self.hosts_marched;
        let muster = &data.campaign.war.hosts[number];
        let horde = &data.hordes[self.invader];
        self.hosts_marched += 1;
        let Some(at) = self.source().map(|id| self.places[id].site.at) else { return };

        let is_picked = |unit: &Id<Unit>| muster.tiers.contains(&data.units[*unit].tier);
        let picked: Vec<_> = horde.units.iter().copied().filter(is_picked).collect();
        let band = self.raise(
            if picked.is_empty() { &horde.units } else { &picked },
            muster.might,
            random,
        );
        let target = self.prey(muster.prey, at).filter(|_| !muster.seeks_home).unwrap_or(HOME);
        let errand = Errand::Host { sacks: data.campaign.war.sacks_of(muster) };
        let mut host = Roamer::new(&horde.name, errand, at, band, target);
        host.temper = muster.temper.unwrap_or(horde.temper);
        host.muster = Some(number);
        let who = self.roamers.add(host);
        self.aim_host(who, target);
    }

    /// Where a host at `from` goes next. It never turns on the settlement that it stands in.
    pub(super) fn prey(&self, prey: Prey, from: Hex) -> Option<Id<Place>> {
        const ANY_WAY: i32 = 1000;
        const HEXES_FOR_A_CROWN: i32 = 5;
        // How much further it will go for a settlement.
        let appeal = |id, town: &Town| match prey {
            Prey::Nearest => 0,
            _ if id == HOME => -ANY_WAY,
            Prey::Yours if town.standing != Standing::Free || town.has_envoy => ANY_WAY,
            Prey::Yours => 0,
            Prey::Largest => HEXES_FOR_A_CROWN * town.size,
        };
        let distance = |id: Id<Place>| self.places[id].site.at.distance(from);
        let others = self.towns().filter(|&(id, _)| distance(id) > 0);
        others.min_by_key(|&(id, town)| distance(id) - appeal(id, town)).map(|(id, _)| id)
    }

    /// Each host that the player breaks draws one guard away from the source, and gives heart.
    pub(super) fn host_is_broken(&mut self) {
        if let Some(id) = self.source().filter(|&id| self.places[id].guard.len() > LAST_GUARDS) {
            self.places[id].guard.remove(0);
            self.tell(Event::SourceWeakened);
        }
        self.shift_all_loyalty(|rules| rules.triumph);
        self.seek_union();
    }
}
