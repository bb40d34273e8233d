//! The boxes between play: the briefing, the fence and the end screen.

use std::rc::Rc;

use super::{Heist, PEEK, PUT_OUT, SMOKE, THROW, WAIT};
use crate::engine::heist::{Phase, Tool};
use crate::random::Seed;
use crate::term::prompt::{Prompt, Reply, stay};
use crate::term::widgets::Menu;
use crate::term::{Context, Next};

impl Heist {
    pub(super) fn brief(&mut self, context: &Context) {
        let [wait, peek, put_out, throw, smoke] =
            [WAIT, PEEK, PUT_OUT, THROW, SMOKE].map(|action| context.key_name(action));
        let text = format!(
            "Steal the prize ♦ and reach the exit >. An X marks what to fetch next. Guards move only when you do.\n\
             \n\
             Keep off × (seen now) and ° (seen next turn). Torches let guards see far. Stay in view and they hunt you: \
             end a move on ! and you are caught.\n\
             \n\
             {wait} waits. {peek} peeks round corners and through doors.\n\
             {put_out} puts out a torch. {throw} throws a stone to draw guards off.\n\
             Walk into a guard from behind to knock them out.\n\
             Hunted? Run with Shift, into the dark. {smoke} drops smoke."
        );
        self.prompt = Some(Prompt::choose("The Heist", &text, [("Go in", stay(|_| ()))]));
    }

    pub(super) fn visit_fence(&mut self, selected: usize) {
        let standing = self.run.standing();
        let rules = &self.run.setting().rules;
        let kit = &standing.kit;
        let go_on: Reply<Self> = stay(|heist: &mut Self| {
            heist.run.go_on();
            (heist.camera, heist.log) = Default::default();
            super::words::arrive(&mut heist.log, &heist.run);
        });
        let wares = Tool::ALL.into_iter().enumerate().map(|(index, tool)| {
            let (name, what) = match tool {
                Tool::Stones => ("Three stones", format!("you have {}", kit.stones)),
                Tool::Cosh => ("A cosh", format!("one knock-out; you have {}", kit.coshes)),
                Tool::Smoke => ("A smoke pot", format!("dazes all near; you have {}", kit.smoke)),
                Tool::Shoes => ("Felt shoes", "half the noise, for good".to_owned()),
                Tool::Plans => ("Floor plans", "the map of the next floor".to_owned()),
            };
            let price = match rules.price(tool) {
                _ if !self.run.is_offered(tool) => "  bought".to_owned(),
                price if price > kit.gold => format!("(${price:>3})  "),
                price => format!(" ${price:>3}   "),
            };
            let buy = stay(move |heist: &mut Self| {
                heist.run.buy(tool);
                heist.visit_fence(index + 1);
            });
            (buy, name, format!("{price} {what}"))
        });
        let mut menu = Menu::new(
            [(go_on, "Go on", format!("to floor {} of {}", standing.floor + 2, standing.floors))]
                .into_iter()
                .chain(wares),
        );
        menu.select(selected);
        let text = format!(
            "You are out with the prize. The fence spreads her wares. You have ${}; what you keep adds to your score.",
            kit.gold
        );
        self.prompt =
            Some(Prompt::menu("Between floors", &text, menu).or_else(Rc::new(|_, _| Next::Back)));
    }

    pub(super) fn show_ending(&mut self) {
        let standing = self.run.standing();
        let rules = &self.run.setting().rules;
        let (title, story) = match standing.phase {
            Phase::Won => (
                "Clean away",
                format!(
                    "You are gone before the lamps are trimmed, after {} turns.",
                    standing.turns
                ),
            ),
            _ => (
                "Caught",
                format!(
                    "Taken on floor {} of {}, after {} turns.",
                    standing.floor + 1,
                    standing.floors,
                    standing.turns
                ),
            ),
        };
        let line = |what: &str, count: i32, each: i32| {
            format!("{what:<16}{count:>3} x {each:<4}{:>6}\n", i64::from(count) * i64::from(each))
        };
        let text = format!(
            "{story}\n\n{}{}{:<26}{:>6}\n{:<26}{:>6}\n\nSeed {}",
            line("Prizes", standing.prizes, rules.score.prize),
            line("Floors unseen", standing.floors_unseen, rules.score.unseen),
            "Gold kept",
            standing.kit.gold,
            "Score",
            self.run.score(),
            standing.seed,
        );
        let seed = standing.seed;
        let leave = || -> Reply<Self> { Rc::new(|_, _| Next::Back) };
        let answers = [
            ("A new run", stay(|heist: &mut Self| heist.start_over(Seed::draw()))),
            ("The same seed again", stay(move |heist: &mut Self| heist.start_over(seed))),
            ("Leave", leave()),
        ];
        self.prompt = Some(Prompt::choose(title, &text, answers).or_else(leave()));
    }

    pub(super) fn ask_to_start_over(&mut self) {
        let start_over =
            stay(|heist: &mut Self| heist.start_over(heist.seed.unwrap_or_else(Seed::draw)));
        self.prompt = Some(Prompt::choose(
            "Start over?",
            "This run will be lost.",
            [("Keep going", stay(|_| ())), ("Start over", start_over)],
        ));
    }
}
