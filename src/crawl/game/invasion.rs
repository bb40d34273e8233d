//! The invasion: foretold in the first act, it sends out its hosts in the other two.

use super::{Errand, Event, Game, HOME, Roamer};
use crate::random::Stream;

/// Broken hosts never leave the source with fewer guards than this.
const LAST_GUARDS: usize = 3;

impl Game {
    /// The day on which the next host marches, if any is left to.
    pub fn next_host(&self) -> Option<i32> {
        self.data.campaign.war.hosts.get(self.hosts_marched).map(|host| host.day + self.delay)
    }

    pub(super) fn invasion_advances(&mut self, random: &mut Stream) {
        if self.data.campaign.acts.contains(&self.day()) {
            self.begin_act();
        }
        while self.next_host().is_some_and(|day| day <= self.day()) {
            self.send_host(random);
        }
    }

    /// With each act, whatever guards the wild places grows stronger.
    fn begin_act(&mut self) {
        self.tell(Event::ActBegan(self.act_number()));
        let wild = self.places.iter_mut().filter(|place| place.town.is_none());
        wild.flat_map(|place| &mut place.guard).for_each(|guard| guard.level += 1);
        if let Some(source) = self.source().filter(|&id| !self.places[id].is_scouted) {
            self.hear_of(source);
        }
    }

    fn send_host(&mut self, random: &mut Stream) {
        let data = self.data.clone();
        let muster = &data.campaign.war.hosts[self.hosts_marched];
        let horde = &data.hordes[self.invader];
        self.hosts_marched += 1;
        let Some(at) = self.source().map(|id| self.places[id].site.at) else { return };
        let target = self.nearest_town(at, |_| true).filter(|_| !muster.seeks_home).unwrap_or(HOME);
        let errand = Errand::Host { sacks: data.campaign.war.sacks };
        let band = self.raise(&horde.units, muster.might, random);
        let who = self.roamers.add(Roamer::new(&horde.name, errand, at, band, target));
        self.aim_host(who, target);
    }

    /// Each host that the player breaks draws one guard away from the source.
    pub(super) fn weaken_source(&mut self) {
        if let Some(id) = self.source().filter(|&id| self.places[id].guard.len() > LAST_GUARDS) {
            self.places[id].guard.remove(0);
            self.tell(Event::SourceWeakened);
        }
    }
}
