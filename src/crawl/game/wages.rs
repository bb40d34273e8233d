//! Wages. Nobody leaves for want of them without giving notice first.

use serde::{Deserialize, Serialize};

use super::{Event, Game};
use crate::crawl::data::{Knack, Unit};
use crate::crawl::{Id, share};

const DAYS_OF_NOTICE: i32 = 3;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Notice {
    pub who: String,
    /// At this day's dawn, unless all are paid at some dawn up to then.
    pub leaves_on: i32,
}

impl Game {
    pub fn wage(&self, unit: Id<Unit>) -> i32 {
        share(self.data.units[unit].price, self.data.campaign.growth.upkeep)
    }

    /// The wages of all but the captain, each day.
    pub fn upkeep(&self) -> i32 {
        let wages = self.party[1..].iter().map(|member| self.wage(member.unit)).sum();
        share(wages, (100 - self.party_knack(Knack::Forages)).max(0))
    }

    /// If the gold runs out, the dearest company gives notice, and goes when that is up.
    pub(super) fn pay_wages(&mut self) {
        self.gold += self.income() - self.upkeep();
        let notice = self.notice.take();
        if self.gold >= 0 {
            return;
        }
        self.gold = 0;
        let title = |place: usize| self.party[place].title(&self.data);
        let paid = || 1..self.party.len();
        let named = notice.and_then(|it| Some((paid().find(|&n| title(n) == it.who)?, it)));
        let dearest =
            paid().max_by_key(|&n| (!self.party[n].is_hero(), self.wage(self.party[n].unit)));
        match (named, dearest) {
            (Some((_, notice)), _) if self.day() < notice.leaves_on => self.notice = Some(notice),
            (Some((place, notice)), _) => {
                self.tell(Event::Deserted(notice.who));
                self.part_with(place);
            }
            (None, Some(place)) => {
                let who = title(place).to_owned();
                let leaves_on = self.day() + DAYS_OF_NOTICE;
                self.tell(Event::Unpaid { who: who.clone(), leaves_on });
                self.notice = Some(Notice { who, leaves_on });
            }
            (None, None) => {}
        }
    }
}
