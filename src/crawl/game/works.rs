//! Building settlements up. Each has room for as many works as it began with crowns.

use super::events::require;
use super::towns::LARGEST;
use super::{Event, Game, Place, Refusal, Standing, Town};
use crate::crawl::Id;
use crate::crawl::data::Work;
use crate::random::Stream;

impl Game {
    /// What `work` gives to `town`, which is nothing until it is finished.
    pub fn benefit(&self, town: &Town, work: Work) -> i32 {
        let is_built =
            town.works.iter().any(|&(it, ready_on)| it == work && ready_on <= self.day());
        self.data.campaign.blueprint(work).filter(|_| is_built).map_or(0, |it| it.amount)
    }

    /// The levels that barracks add to each company hired.
    pub fn drill(&self) -> i32 {
        self.holdings().map(|(_, town)| self.benefit(town, Work::Barracks)).sum()
    }

    /// How far a hall's good name carries.
    pub fn hall_reach(&self) -> i32 {
        2 * self.data.campaign.towns.favour_reach
    }

    pub fn room_to_build(&self, id: Id<Place>) -> i32 {
        let works = self.places[id].town.as_ref().map_or(0, |town| town.works.len());
        self.kind(id).size - works as i32
    }

    pub fn check_building(&self, id: Id<Place>, work: Work) -> Result<(), Refusal> {
        let town = self.holding(id).ok_or(Refusal::NotNow)?;
        let blueprint = self.data.campaign.blueprint(work).ok_or(Refusal::NotNow)?;
        require(town.works.iter().all(|&(it, _)| it != work), Refusal::NotNow)?;
        require(self.room_to_build(id) > 0, Refusal::NoRoomToBuild)?;
        require(work != Work::Farms || town.size < LARGEST, Refusal::CannotGrow)?;
        require(blueprint.price <= self.gold, Refusal::TooDear)
    }

    pub(super) fn build(&mut self, town: Id<Place>, work: Work) -> Result<(), Refusal> {
        self.check_building(town, work)?;
        let blueprint = self.data.campaign.blueprint(work).ok_or(Refusal::NotNow)?;
        let ready_on = self.day() + blueprint.ready_in;
        self.gold -= blueprint.price;
        self.town_mut(town).works.push((work, ready_on));
        self.tell(Event::Begun { town, work });
        Ok(())
    }

    pub(super) fn works_go_on(&mut self, random: &mut Stream) {
        let all = self.towns().flat_map(|(id, town)| town.works.iter().map(move |&it| (id, it)));
        for (id, (work, ready_on)) in all.collect::<Vec<_>>() {
            if ready_on == self.day() {
                self.finish(id, work, random);
            }
            let goodwill = self.holding(id).map_or(0, |town| self.benefit(town, work));
            if work == Work::Hall && goodwill > 0 {
                for near in self.free_towns_within(self.places[id].site.at, self.hall_reach()) {
                    self.add_goodwill(near, goodwill);
                }
            }
        }
    }

    fn finish(&mut self, id: Id<Place>, work: Work, random: &mut Stream) {
        self.tell(Event::Built { town: id, work });
        let amount = self.data.campaign.blueprint(work).map_or(0, |it| it.amount);
        let town = self.town_mut(id);
        match work {
            Work::Farms => {
                town.size = (town.size + amount).min(LARGEST);
                if town.standing != Standing::Free {
                    self.seek_union();
                }
            }
            Work::Walls => self.raise_garrison(id, random),
            Work::Market | Work::Barracks | Work::Hall => {}
        }
    }
}
