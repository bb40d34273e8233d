//! Things met on the road, each at most once in a campaign.

use super::events::require;
use super::{Errand, Event, Game, Hazard, Place, Refusal, Standing};
use crate::crawl::Id;
use crate::crawl::data::{Answer, Dilemma, Occasion};
use crate::crawl::member::Gear;
use crate::hex::Hex;
use crate::random::Dice;

/// What a dilemma is about lies no further off than this.
const NEAR: i32 = 5;

impl Game {
    /// The settlement that a dilemma speaks of, and whose goodwill is at stake.
    pub fn town_concerned(&self) -> Option<Id<Place>> {
        self.nearest_town(self.at, |town| town.standing == Standing::Free)
    }

    fn is_near(&self, occasion: Occasion) -> bool {
        let is_near = |hex: Hex| hex.distance(self.at) <= NEAR;
        let mut hazards = self.land.within(self.at, NEAR).filter_map(|hex| self.marks[hex].hazard);
        let mut errands = self
            .roamers
            .iter()
            .filter(|it| !it.band.is_empty() && is_near(it.at))
            .map(|it| it.errand);
        match occasion {
            Occasion::Any => true,
            Occasion::Flood => hazards.any(|hazard| matches!(hazard, Hazard::Flood { .. })),
            Occasion::Fire => hazards.any(|hazard| matches!(hazard, Hazard::Fire { .. })),
            Occasion::Raiders => errands.any(|errand| errand == Errand::Raid),
            Occasion::Host => errands.any(|errand| matches!(errand, Errand::Host { .. })),
            Occasion::Ruin => {
                self.places.iter().any(|it| it.razed_on.is_some() && is_near(it.site.at))
            }
            Occasion::Settlement => {
                self.town_concerned().is_some_and(|id| is_near(self.places[id].site.at))
            }
        }
    }

    /// One that arises from what is going on nearby comes before one that could happen anywhere.
    pub(super) fn pose_dilemma(&mut self) {
        let random = &mut self.dice();
        let is_met = |id| {
            self.journal
                .iter()
                .any(|(_, it)| matches!(it, Event::Answered { dilemma, .. } if *dilemma == id))
        };
        let is_open = |&id: &Id<Dilemma>| {
            let Dilemma { near, answers, .. } = &self.data.dilemmas[id];
            let needs_town = answers.iter().any(|answer| answer.goodwill != 0);
            let is_a_choice = answers.iter().filter(|it| self.check_answer(it).is_ok()).count() > 1;
            is_a_choice
                && !is_met(id)
                && self.is_near(*near)
                && (!needs_town || self.town_concerned().is_some())
        };
        if random.percent_i32(self.data.campaign.nature.dilemma) {
            let is_common = |&id: &Id<Dilemma>| {
                matches!(self.data.dilemmas[id].near, Occasion::Any | Occasion::Settlement)
            };
            let (common, pressing): (Vec<_>, Vec<_>) =
                self.data.dilemmas.ids().filter(is_open).partition(is_common);
            self.dilemma = random.any_of(pressing).or_else(|| random.any_of(common));
        }
    }

    pub fn check_answer(&self, answer: &Answer) -> Result<(), Refusal> {
        require(self.gold + answer.gold >= 0, Refusal::TooDear)?;
        answer.recruit.map_or(Ok(()), |unit| self.check_room(self.data.units[unit].is_hero))
    }

    pub(super) fn answer(&mut self, index: usize) -> Result<(), Refusal> {
        let data = self.data.clone();
        let dilemma = self.dilemma.ok_or(Refusal::NotNow)?;
        let answer = data.dilemmas[dilemma].answers.get(index).ok_or(Refusal::NotNow)?;
        self.check_answer(answer)?;
        self.dilemma = None;
        self.tell(Event::Answered { dilemma, answer: index });
        self.gold += answer.gold;
        self.delay += answer.delay;
        self.heal_party(answer.health);
        self.gain_experience(answer.experience);
        self.hear_rumours(answer.rumours);
        answer.recruit.into_iter().for_each(|unit| self.recruit(unit));
        if answer.gives_item
            && let Some(gear) = Gear::draw(&data, self.tier_at(self.at) + 1, &mut self.dice())
        {
            self.take_gear(gear);
        }
        if let Some(town) = self.town_concerned().filter(|_| answer.goodwill != 0) {
            self.sway(town, answer.goodwill);
        }
        self.pass(answer.hours);
        Ok(())
    }
}
