//! Hours, days and acts, and all that happens at dawn.

use super::{Ending, Event, Game};
use crate::crawl::data::Knack;
use crate::random::Stream;

/// The percentage of their health that guards regain each day, and the days between fresh garrisons.
const GUARDS_HEAL: i32 = 15;
const LEVY_DAYS: i32 = 10;

impl Game {
    /// Counted from 1.
    pub fn day(&self) -> i32 {
        self.hours / self.data.campaign.hours_a_day + 1
    }

    pub fn last_day(&self) -> i32 {
        self.data.campaign.days + self.delay
    }

    pub fn hours_to_dawn(&self) -> i32 {
        self.day() * self.data.campaign.hours_a_day - self.hours
    }

    /// From 1 to 3.
    pub fn act_number(&self) -> usize {
        1 + self.data.campaign.acts.iter().filter(|&&first| first <= self.day()).count()
    }

    pub(super) fn pass(&mut self, mut hours: i32) {
        let first_day = self.day();
        while self.ending.is_none() && hours >= self.hours_to_dawn() {
            if self.day() >= self.last_day() {
                return self.end(Ending::OutOfTime);
            }
            hours -= self.hours_to_dawn();
            self.hours += self.hours_to_dawn();
            self.dawn();
        }
        if self.ending.is_none() {
            self.hours += hours;
            // What asks for an answer waits until the party is awake to give one.
            if self.day() > first_day && !self.spring_ambush() {
                self.pose_dilemma();
            }
        }
    }

    fn dawn(&mut self) {
        let random = &mut self.dice();
        self.tell(Event::Dawn);
        self.heal_party(self.data.campaign.march.healing_at_dawn + self.party_knack(Knack::Tends));
        self.pay_wages();
        self.guards_recover(random);
        self.floods(random);
        self.fires(random);
        self.wild_returns(random);
        self.roamers_move(random);
        // After the storming, so that a signature cannot stand in for a defence.
        self.envoys_work();
        self.works_go_on(random);
        self.loyalty_wears(random);
        self.raiders_and_patrols_set_out(random);
        self.invasion_advances(random);
    }

    fn guards_recover(&mut self, random: &mut Stream) {
        let guards = self.places.iter_mut().flat_map(|place| &mut place.guard);
        guards.for_each(|guard| guard.heal(&self.data, GUARDS_HEAL));
        if self.day() % LEVY_DAYS == 0 {
            self.levy(|_| true, random);
        }
    }
}
