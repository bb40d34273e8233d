//! Pointing at where a unit should go, or at where its spell should fall.

use super::actions::{GO, ORDERS};
use super::{Client, Pointing};
use crate::atlantis::client::{Member, Route, UnitOrders};
use crate::atlantis::orders::Gait;
use crate::atlantis::rules::SkillId;
use crate::term::{Action, Next};

impl Client {
    pub(super) fn pointed_route(&self, gait: Gait) -> Option<Route> {
        self.planner.route(self.member()?, gait, self.map.spot(&self.planner.chart)?)
    }

    fn is_aboard(&self) -> bool {
        self.member().is_some_and(|it| self.planner.fleet(it).is_some())
    }

    pub(super) fn aim_text(&self, aim: &Pointing) -> String {
        let label = self.member().map(Member::label).unwrap_or_default();
        let spot = self.map.spot(&self.planner.chart);
        let is_at_home = self.member().map(|it| it.spot) == spot;
        match *aim {
            Pointing::Spell(spell) => self.spell_text(spell).unwrap_or_default(),
            Pointing::Travel(_)
                if self.member().map(|it| it.spot.level) != spot.map(|it| it.level) =>
            {
                "To reach another level, go to a shaft, and choose Structures in its orders.".into()
            }
            Pointing::Travel(_) if is_at_home => {
                format!("Move the cursor to where {label} should go, or click there.")
            }
            Pointing::Travel(gait) => match self.pointed_route(gait) {
                Some(route) => {
                    let doubt = match gait {
                        _ if !route.is_blind => "",
                        Gait::Sail => ", if no land is in the way",
                        _ => ", if no water is in the way",
                    };
                    let by_sea = (gait != Gait::Sail && self.is_aboard())
                        .then(|| self.pointed_route(Gait::Sail));
                    match by_sea.flatten().filter(|voyage| voyage.months < route.months) {
                        Some(voyage) => format!(
                            "On foot it arrives {}. Choose Sail in its orders, and it arrives {}.",
                            route.duration(),
                            voyage.duration()
                        ),
                        None => {
                            format!("It arrives {}{doubt}: {}", route.duration(), route.order(gait))
                        }
                    }
                }
                None if gait != Gait::Sail && self.is_aboard() => {
                    format!("{label} cannot walk there. To go by sea, choose Sail in its orders.")
                }
                None => format!("{label} knows no way there."),
            },
        }
    }

    fn spell_text(&self, spell: SkillId) -> Option<String> {
        let planner = &self.planner;
        let mage = self.member()?;
        let spot = self.map.spot(&self.planner.chart)?;
        let name = &planner.rules[spell].name;
        let range = planner.spell_range(mage, spell);
        let distance = planner.spell_distance(mage.spot, spot);
        Some(planner.spell_fault(mage, spell, spot).unwrap_or_else(|| match distance {
            0 => format!("Point at the region for {name}, within {range} hexes."),
            _ => format!("Its {name} reaches {range} hexes, and that is {distance} away."),
        }))
    }

    pub(super) fn point(&mut self, action: Action, aim: &Pointing) -> Next {
        let (Some(who), Some(spot)) = (self.chosen, self.map.spot(&self.planner.chart)) else {
            self.aim = None;
            return Next::Stay;
        };
        let line = match (action, aim) {
            (Action::BACK, _) => None,
            (ORDERS | GO, &Pointing::Spell(spell)) => {
                self.member().map(|mage| self.planner.cast_at(mage, spell, spot))
            }
            (ORDERS | GO, &Pointing::Travel(gait)) => match self.pointed_route(gait) {
                Some(route) => Some(route.order(gait)),
                None => return Next::Stay,
            },
            _ => return Next::Stay,
        };
        self.aim = None;
        match line {
            Some(line) if matches!(aim, Pointing::Travel(Gait::Sail)) => {
                self.change(|planner| planner.set_sail(who, line));
                self.choose(who);
                let skipper = self.member().and_then(|it| self.planner.skipper(it));
                if let Some(label) = skipper.filter(|it| it.who != who).map(Member::label) {
                    self.say(format!("{label} owns the fleet, and has been given this course."));
                }
            }
            Some(line) => self.perform(&UnitOrders::new(who, [line])),
            None => self.choose(who),
        }
        Next::Stay
    }
}
