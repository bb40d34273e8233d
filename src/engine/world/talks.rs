//! The talk that is open, and the choice that is made in it.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::{Call, Halt, Outcome, World};
use crate::engine::design::{Choice, Noun};
use crate::engine::value::ThingId;
use crate::files::{Diagnostic, printable};

/// A page of a talk, as the player is shown it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Talk {
    /// The name of its table.
    pub page: String,
    /// Its heading.
    pub title: String,
    /// What is said.
    pub text: String,
    /// The choices whose `if` holds. With none, `choose:1` closes the page.
    pub offers: Vec<Offer>,
    /// The thing whose hook began the talk.
    speaker: Option<ThingId>,
}

/// One choice that is shown.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Offer {
    /// Its words.
    pub text: String,
    /// What is shown beside them.
    pub note: String,
    /// Whether Esc takes it.
    pub cancels: bool,
    /// Its place among all the page's choices.
    pub(crate) number: usize,
}

impl World {
    /// Opens a page of a talk.
    pub fn open_talk(&mut self, page: &str, speaker: Option<ThingId>) -> Result<(), Diagnostic> {
        self.design.check_name(Noun::Page, page)?;
        self.progress.talk = Some(Talk { page: page.to_owned(), speaker, ..Talk::default() });
        Ok(())
    }

    /// Words the open page by how things stand at the end of an action.
    pub(super) fn settle_talk(&mut self) -> Outcome {
        if self.progress.ending.is_some() {
            self.progress.redraw = None;
        }
        let Some(talk) = self.progress.talk.take() else { return Ok(()) };
        if self.progress.ending.is_none() && self.design.pages.contains_key(&talk.page) {
            let speaker = talk.speaker.filter(|&id| self.thing(id).exists());
            self.progress.talk = Some(self.word_page(&talk.page, speaker)?);
        }
        Ok(())
    }

    pub(crate) fn word_page(&mut self, name: &str, speaker: Option<ThingId>) -> Outcome<Talk> {
        let design = Rc::clone(&self.design);
        design.check_name(Noun::Page, name)?;
        let page = &design.pages[name];
        let call = Call::of(speaker);
        let mut offers = Vec::new();
        for (number, choice) in page.choices.iter().enumerate() {
            if self.holds(choice.condition.as_ref(), &call)? {
                offers.push(self.word_choice(choice, number, &call)?);
            }
        }
        let title = match (&page.title, speaker.filter(|&id| id != Self::PLAYER)) {
            (Some(title), _) => printable(&self.fill(title, &call)?),
            (None, Some(speaker)) => self.thing(speaker).name().to_owned(),
            (None, None) => design.title.clone(),
        };
        let text = self.fill(&page.text, &call)?;
        Ok(Talk { page: name.to_owned(), title, text, offers, speaker })
    }

    pub(crate) fn word_choice(
        &mut self,
        choice: &Choice,
        number: usize,
        call: &Call,
    ) -> Outcome<Offer> {
        let (mut text, mut note) = (String::new(), String::new());
        if let Some(trade) = &choice.trade {
            let name = |kind| self.design.kind(kind).map(|kind| &kind.traits.name);
            let verb = if trade.is_purchase { "Buy" } else { "Sell" };
            text = format!("{verb}: {}", name(&trade.ware)?);
            let paid = if trade.is_purchase { &trade.money } else { &trade.ware };
            let held = self.count(Self::PLAYER, paid);
            note = format!(
                "for {} {}; you have {held} {}",
                trade.price,
                name(&trade.money)?,
                name(paid)?
            );
        }
        for (words, shown) in [(&choice.text, &mut text), (&choice.note, &mut note)] {
            if let Some(words) = words {
                *shown = printable(&self.fill(words, call)?);
            }
        }
        Ok(Offer { text, note, cancels: choice.cancels, number })
    }

    pub(super) fn choose(&mut self, number: usize) -> Outcome {
        let talk = self.progress.talk.take().ok_or_else(|| Halt::refused("No talk is open."))?;
        if talk.offers.is_empty() && number == 1 {
            return Ok(());
        }
        let design = Rc::clone(&self.design);
        let offer = number.checked_sub(1).and_then(|index| talk.offers.get(index));
        let choice =
            offer.and_then(|offer| design.pages.get(&talk.page)?.choices.get(offer.number));
        let shown = talk.offers.len();
        let choice = choice.ok_or_else(|| {
            Halt::refused(&format!("There is no choice {number}: this page shows {shown}."))
        })?;

        if let Some(trade) = &choice.trade {
            let mut sides = [(&trade.money, trade.price), (&trade.ware, 1)];
            if !trade.is_purchase {
                sides.reverse();
            }
            let [(paid, price), (got, count)] = sides;
            if !self.take(Self::PLAYER, paid, price)? {
                let name = &design.kind(paid)?.traits.name;
                return Err(Halt::refused(&format!("You are short of {name}.")));
            }
            self.give(Self::PLAYER, got, count)?;
            let limit = self.player().traits.carries as usize;
            if limit > 0 && self.places_taken() > limit {
                return Err(Halt::refused("Your pack is full."));
            }
        }
        if let Some(hook) = &choice.action {
            self.run(hook, &Call::of(talk.speaker))?;
        }
        choice.next.iter().try_for_each(|next| self.open_talk(next, talk.speaker))?;
        Ok(())
    }
}
