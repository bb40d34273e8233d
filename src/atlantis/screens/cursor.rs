//! Where the cursor is, and which unit is chosen.

use super::Client;
use super::actions::{LOOK, ORDERS};
use crate::atlantis::client::{Spot, UnitRef};
use crate::term::widgets::cells;
use crate::term::{Action, Input, Mouse};

impl Client {
    /// The units at the cursor that can be chosen.
    fn at_cursor(&self) -> Vec<UnitRef> {
        let spot = self.map.spot(&self.planner.chart);
        if self.is_all_seeing() {
            let region = spot.and_then(|spot| self.planner.chart.region(spot));
            let units = region.into_iter().flat_map(|region| region.all_units());
            return units.map(|seen| UnitRef::old(seen.unit.number)).collect();
        }
        spot.into_iter().flat_map(|spot| self.planner.plan.at(spot)).map(|it| it.who).collect()
    }

    /// Keeps the chosen unit under the cursor.
    pub(super) fn settle(&mut self) {
        let here = self.at_cursor();
        if self.aim.is_none() && self.chosen.is_none_or(|who| !here.contains(&who)) {
            self.chosen = here.first().copied();
        }
    }

    pub(super) fn go_to(&mut self, spot: Spot) {
        self.map.show(&self.planner.chart, spot);
        self.settle();
    }

    pub(super) fn choose(&mut self, who: UnitRef) {
        self.chosen = Some(who);
        if let Some(spot) = self.member().map(|member| member.spot) {
            self.go_to(spot);
        }
    }

    pub(super) fn cycle(&mut self, by: isize) {
        let all = match self.is_all_seeing() {
            true => self.at_cursor(),
            false => self.planner.plan.members.iter().map(|member| member.who).collect(),
        };
        let at = all.iter().position(|&who| Some(who) == self.chosen);
        let next = at.map_or(0, |at| (at as isize + by).rem_euclid(all.len() as isize) as usize);
        all.get(next).into_iter().for_each(|&who| self.choose(who));
    }

    pub(super) fn change_level(&mut self, is_down: bool) {
        match self.map.next_level(&self.planner.chart, is_down) {
            Some(spot) => self.go_to(spot),
            None => {
                self.say(format!("You know no level {}.", if is_down { "below" } else { "above" }))
            }
        }
    }

    /// A click chooses, and a second click on the same thing is Enter.
    pub(super) fn click(&mut self, input: &Input) -> Option<Action> {
        let before = (self.map.view.cursor, self.chosen);
        let is_on_map = self.map.update(input, &self.planner.chart);
        let &Input::Mouse(button, at) = input else { return None };
        let row = self.rows.iter().find(|(area, _)| cells(*area).contains(at));
        let row = row.map(|&(_, who)| who).filter(|_| self.aim.is_none() && button == Mouse::Press);
        self.chosen = row.or(self.chosen);
        let is_again = before == (self.map.view.cursor, self.chosen);
        match button {
            Mouse::Press if is_again && (is_on_map || row.is_some()) => Some(ORDERS),
            Mouse::RightPress if is_on_map => Some(LOOK),
            _ => None,
        }
    }
}
