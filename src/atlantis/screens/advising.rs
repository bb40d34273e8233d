//! Taking and skipping advice.

use super::Client;
use super::actions::END;
use super::words::written;
use crate::term::Context;

impl Client {
    /// Goes to the unit that the advice is about.
    pub(super) fn attend_to_advice(&mut self) {
        if let Some(advice) = &self.advice {
            self.choose(advice.unit_orders.who);
        }
    }

    pub(super) fn answer_advice(&mut self, is_taken: bool, context: &Context) {
        match self.advice.take() {
            None if self.shows_advice() => {
                let members = self.planner.plan.members.iter();
                let troubled = members
                    .filter_map(|it| Some((it.who, self.planner.warnings(it).into_iter().next()?)));
                let troubled: Vec<_> = troubled.collect();
                let after = troubled
                    .iter()
                    .position(|&(who, _)| Some(who) == self.chosen)
                    .map_or(0, |at| at + 1);
                match troubled.get(after).or(troubled.first()) {
                    Some((who, warning)) => {
                        self.choose(*who);
                        self.say(warning.text() + warning.remedy());
                    }
                    None => self.say(format!(
                        "Every unit has its orders. Press {} to end the month.",
                        context.key_name(END)
                    )),
                }
            }
            None => self.wants_advice = Some(true),
            Some(advice) => {
                self.declined.extend(advice.settled(is_taken));
                if is_taken {
                    self.perform(&advice.unit_orders);
                    self.tell_orders();
                }
            }
        }
        self.refresh();
        self.attend_to_advice();
    }

    /// Advice teaches the order language too, by showing what it wrote.
    fn tell_orders(&mut self) {
        if let Some(member) = self.member().filter(|_| self.message.is_none()) {
            let mut orders = written(&self.planner, member.who);
            orders.retain(|line| !line.starts_with("NAME"));
            self.say(format!("{}: {}", member.label(), orders.join(" / ")));
        }
    }
}
