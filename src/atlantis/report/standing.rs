//! A faction's points, what it has used of their allowances, and its reminders.

use super::reminders::Reminders;
use super::{Allowance, Ending, Reporter, Score};
use crate::atlantis::game::{FactionId, Unit};
use crate::atlantis::rules::{Rules, Settings};

/// A faction is warned when it has this few turns left to send orders.
const WARNING_TURNS: i64 = 3;

impl Reporter<'_> {
    pub(super) fn points(&self, id: FactionId) -> Vec<Score> {
        let scores = self.faction(id).points.areas(&self.game.rules);
        let spent = scores.into_iter().filter(|&(_, points)| points > 0);
        spent.map(|(name, points)| Score { name: name.into(), points }).collect()
    }

    pub(super) fn status(&self, id: FactionId) -> Vec<Allowance> {
        let rules = &self.game.rules;
        let points = self.faction(id).points;
        let allowed = points.allowance(rules);
        let inbox = self.inbox(id);
        let count = |is: fn(&Unit, &Rules) -> bool| {
            self.census.roster(id).iter().filter(|&&it| is(&self.game[it], rules)).count() as i64
        };

        let mut status = Vec::new();
        let mut allow = |name: &str, used, limit| {
            status.push(Allowance { name: name.into(), used, limit });
        };
        if rules.settings.factions.martial_points {
            allow("Regions", inbox.taxed.union(&inbox.traded).count() as i64, allowed.tax_regions);
        } else {
            allow("Tax Regions", inbox.taxed.len() as i64, allowed.tax_regions);
            allow("Trade Regions", inbox.traded.len() as i64, allowed.trade_regions);
        }
        if rules.settings.has_quartermasters() {
            allow("Quartermasters", count(Unit::is_quartermaster), allowed.quartermasters);
        }
        allow("Mages", count(Unit::is_mage), allowed.mages);
        if rules.has_apprentices() {
            let most = Settings::allowance(&rules.settings.magic.apprentices, points.magic);
            allow("Apprentices", count(Unit::is_apprentice), most);
        }
        if let Some((held, needed)) = &self.census.towns {
            allow("Towns Held", held.get(&id).copied().unwrap_or(0), *needed);
        }
        status
    }

    pub(super) fn reminders(&self, id: FactionId) -> Reminders {
        let faction = self.faction(id);
        let has_ended = self.news.ended.contains_key(&id);
        let ending = self.inbox(id).ending.or(has_ended.then_some(Ending::Quit));
        if faction.computer.is_some() || !id.is_player() {
            return Reminders { ending, ..Reminders::default() };
        }

        let most_idle = self.game.rules.settings.factions.max_inactive_turns;
        let idle = i64::from(self.game.turn.saturating_sub(faction.last_orders));
        let is_warned = most_idle > 0 && idle > 0 && most_idle - idle <= WARNING_TURNS;
        Reminders {
            lacks_times: !faction.wants_times,
            lacks_password: faction.password.is_none(),
            turns_left: is_warned.then_some((most_idle - idle).max(0)),
            ending,
        }
    }
}
