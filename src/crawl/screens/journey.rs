//! Getting somewhere, a hex at a time, and stopping for anything new.

use std::time::Duration;

use super::{Crawl, Mode, words};
use crate::crawl::game::{Command, Event, Goal};
use crate::term::Context;
use crate::term::widgets::QUIET;

const STRIDE: Duration = Duration::from_millis(70);

impl Crawl {
    pub(super) fn set_out(&mut self, goal: Goal, context: &Context) {
        self.goal = Some(goal);
        self.travel(context);
    }

    pub(super) fn scout(&mut self, context: &Context) {
        match self.game.frontier() {
            Some(lead) => self.set_out(lead.goal, context),
            None => self.log.add("There is no more land to explore from here.", QUIET),
        }
    }

    /// Takes up a journey that was broken off, or else sees what is here.
    pub(super) fn go_on(&mut self, context: &Context) {
        if self.goal.is_some() {
            self.travel(context);
        } else if !self.visit() {
            self.offer_leads();
        }
    }

    pub(super) fn travel(&mut self, context: &Context) {
        self.mode = Mode::Marching;
        self.chart.view.cursor = self.game.at;
        let Some(goal) = self.goal else { return };
        let step = self.game.whereabouts(goal).and_then(|target| self.game.next_step(target));
        let events =
            step.and_then(|step| self.act(Command::Step(step), context)).unwrap_or_default();
        let is_waylaid = self.game.dilemma.is_some()
            || self.game.engaged().is_some()
            || self.game.ending.is_some();
        match self.game.whereabouts(goal) {
            Some(target) if target != self.game.at => {
                if !is_waylaid && !events.iter().any(Event::is_news) {
                    self.mode = Mode::Travelling(context.now() + STRIDE);
                }
            }
            // What waylays it comes first. The goal is kept, so that going on opens the place.
            Some(_) if is_waylaid => {}
            Some(_) => {
                self.goal = None;
                if !self.offer_walkover(context) {
                    self.visit();
                }
            }
            None => {
                self.goal = None;
                match goal {
                    _ if events.contains(&Event::Doused) => {}
                    Goal::Fire(id) => {
                        let town = words::name(&self.game, id);
                        self.log.add(format!("The fire is no longer near {town}."), QUIET);
                    }
                    _ => self.log.add("What you were making for is gone.", QUIET),
                }
            }
        }
    }
}
