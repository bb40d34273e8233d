//! The party: who joins and leaves, what they carry, and how they grow.

use super::events::require;
use super::{Event, Game, Refusal};
use crate::crawl::data::{Boon, Knack, Rank, Unit};
use crate::crawl::member::{Gear, Member};
use crate::crawl::world::names;
use crate::crawl::{Id, share};
use crate::random::{Dice, Stream};

/// As many as the screens have rows for.
const LARGEST_PARTY: i32 = 9;
const SKILLS_OFFERED: usize = 3;

impl Game {
    /// The most that anyone in the party has.
    pub fn party_knack(&self, knack: Knack) -> i32 {
        self.party.iter().map(|member| member.knack(&self.data, knack)).max().unwrap_or(0)
    }

    pub fn party_limit(&self) -> usize {
        (self.data.campaign.growth.party + self.party_knack(Knack::Leads)).min(LARGEST_PARTY)
            as usize
    }

    /// The percentage of its full health that the party has.
    pub fn condition(&self) -> i32 {
        let full: i32 = self.party.iter().map(|member| member.stats(&self.data).health).sum();
        self.party.iter().map(|member| member.health(&self.data)).sum::<i32>() * 100 / full
    }

    pub fn check_room(&self, is_hero: bool) -> Result<(), Refusal> {
        let heroes = self.party.iter().filter(|member| member.is_hero()).count() as i32;
        require(!is_hero || heroes < self.data.campaign.growth.heroes, Refusal::TooManyHeroes)?;
        require(self.party.len() < self.party_limit(), Refusal::PartyFull)
    }

    /// A new member, with a name if it is a hero.
    pub(super) fn enlist(&self, unit: Id<Unit>, random: &mut Stream) -> Member {
        let name = self.data.units[unit].is_hero.then(|| self.new_name(random));
        Member { name, ..Member::new(&self.data, unit) }
    }

    /// One that no hero has, or has had. Where a mod has too few, they are numbered.
    fn new_name(&self, random: &mut Stream) -> String {
        const TRIES: usize = 20;
        let for_hire = self.towns().filter_map(|(_, town)| town.hero.as_ref());
        let living = self.party.iter().chain(for_hire).filter_map(|hero| hero.name.as_ref());
        let former = self.journal.iter().filter_map(|(_, event)| match event {
            Event::Joined { who, is_hero: true } => Some(who),
            _ => None,
        });
        let taken: Vec<_> = living.chain(former).collect();
        let mut draw = || names::draw(&self.data.names.heroes, random);
        let first = draw();
        let others = std::iter::repeat_with(draw).take(TRIES);
        let numbered = (2..).map(|number| format!("{first} {number}"));
        let mut names = [first.clone()].into_iter().chain(others).chain(numbered);
        names.find(|name| !taken.contains(&name)).unwrap_or_default()
    }

    /// One of `unit` as it would join now.
    pub fn fresh_company(&self, unit: Id<Unit>) -> Member {
        let level = (1 + self.drill()).min(self.data.campaign.growth.company_levels);
        Member { level, ..Member::new(&self.data, unit) }
    }

    pub(super) fn recruit(&mut self, unit: Id<Unit>) {
        let mut random = self.dice();
        let is_hero = self.data.units[unit].is_hero;
        self.welcome(if is_hero {
            self.enlist(unit, &mut random)
        } else {
            self.fresh_company(unit)
        });
    }

    pub(super) fn welcome(&mut self, mut member: Member) {
        // The settlements of an older save may have namesakes for hire.
        if member.is_hero() && self.party.iter().any(|it| it.name == member.name) {
            let random = &mut self.dice();
            member.name = Some(self.new_name(random));
        }
        self.tell(Event::Joined {
            who: member.title(&self.data).to_owned(),
            is_hero: member.is_hero(),
        });
        self.party.push(member);
    }

    pub(super) fn dismiss(&mut self, member: usize) -> Result<(), Refusal> {
        require((1..self.party.len()).contains(&member), Refusal::NotNow)?;
        self.part_with(member);
        Ok(())
    }

    pub(super) fn part_with(&mut self, member: usize) {
        self.pack.extend(self.party.remove(member).gear);
    }

    pub(super) fn swap_rank(&mut self, member: usize) -> Result<(), Refusal> {
        let member = self.party.get_mut(member).ok_or(Refusal::NotNow)?;
        member.rank = if member.rank == Rank::Front { Rank::Back } else { Rank::Front };
        Ok(())
    }

    /// What `member` has in the slot that `gear` would take.
    pub fn worn_instead(&self, member: &Member, gear: Gear) -> Option<Gear> {
        let slot = |gear: Gear| self.data.items[gear.item].slot;
        member.gear.iter().copied().find(|&worn| slot(worn) == slot(gear))
    }

    pub(super) fn equip(&mut self, member: usize, item: usize) -> Result<(), Refusal> {
        let is_hero = self.party.get(member).is_some_and(Member::is_hero);
        require(is_hero && item < self.pack.len(), Refusal::NotNow)?;
        let gear = self.pack.remove(item);
        let old = self.worn_instead(&self.party[member], gear);
        self.pack.extend(old);
        self.party[member].gear.retain(|&worn| Some(worn) != old);
        self.party[member].gear.push(gear);
        Ok(())
    }

    pub(super) fn take_gear(&mut self, gear: Gear) {
        self.tell(Event::Looted(gear));
        self.pack.push(gear);
    }

    pub(super) fn take_gold(&mut self, found: i32) {
        let gold = share(found, 100 + self.party_knack(Knack::Loots));
        if gold > 0 {
            self.gold += gold;
            self.tell(Event::Gold(gold));
        }
    }

    pub(super) fn heal_party(&mut self, percent: i32) {
        self.party.iter_mut().for_each(|member| member.heal(&self.data, percent));
    }

    /// The experience from `member`'s level to the next, if there is one.
    pub fn next_level(&self, member: &Member) -> Option<i32> {
        let growth = &self.data.campaign.growth;
        let top = if member.is_hero() { growth.hero_levels } else { growth.company_levels };
        (member.level < top).then_some(growth.experience * member.level)
    }

    pub(super) fn gain_experience(&mut self, earned: i32) {
        let gain = share(earned, 100 + self.party_knack(Knack::Teaches));
        for place in 0..self.party.len() {
            let mut member = self.party[place].clone();
            member.experience += gain;
            while let Some(needed) = self.next_level(&member).filter(|&n| n <= member.experience) {
                member.level += 1;
                member.experience -= needed;
            }
            if member.is_hero() && member.level > self.party[place].level {
                self.tell(Event::Levelled {
                    who: member.title(&self.data).to_owned(),
                    level: member.level,
                });
            }
            self.party[place] = member;
        }
    }

    /// The skills that a hero may choose one of, for a level not yet spent. They stay the same until then.
    pub fn skills_offered(&self, member: &Member) -> Vec<Id<Boon>> {
        let learnt = member.skills.len();
        let Some(name) = member.name.as_ref().filter(|_| member.level > learnt as i32 + 1) else {
            return Vec::new();
        };
        // Gear is left out of it, so that changing gear cannot change the offer.
        let had = Member { gear: Vec::new(), ..member.clone() }.traits(&self.data);
        let is_new = |&id: &Id<Boon>| {
            let traits = &self.data.skills[id].traits;
            !member.skills.contains(&id) && !traits.iter().any(|it| had.contains(it))
        };
        let mut open = self.data.skills.ids().filter(is_new).collect();
        let mut random = self.seed().stream(&format!("skill {learnt} of {name}"));
        std::iter::from_fn(|| random.take_any(&mut open)).take(SKILLS_OFFERED).collect()
    }

    pub(super) fn learn(&mut self, member: usize, skill: Id<Boon>) -> Result<(), Refusal> {
        let is_offered =
            self.party.get(member).is_some_and(|it| self.skills_offered(it).contains(&skill));
        require(is_offered, Refusal::NotNow)?;
        self.party[member].skills.push(skill);
        Ok(())
    }
}
