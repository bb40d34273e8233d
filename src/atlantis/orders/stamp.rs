//! The comment in which the client says which report a file of orders answers.

use crate::atlantis::game::Date;

/// The report's date follows.
pub const STAMP: &str = ";In answer to the report of ";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp {
    /// The turn that the orders are for, which is the one after the report's.
    pub turn: u32,
    pub line: usize,
}

impl Stamp {
    pub(super) fn read(text: &str, line: usize) -> Option<Self> {
        let (month, year) = text.strip_prefix(STAMP)?.split_once(", Year ")?;
        let month = Date::MONTHS.iter().position(|name| *name == month)? as u32 + 1;
        let past_years = year.trim().parse::<u32>().ok()?.checked_sub(1)?;
        let turn = past_years.checked_mul(12)?.checked_add(month + 1)?;
        Some(Self { turn, line })
    }

    /// Why the orders cannot be used in `turn`, unless they can.
    pub(super) fn refusal(self, turn: u32) -> Option<String> {
        (self.turn != turn).then(|| {
            format!(
                "These orders are for {}, so they are not used in {}. \
                 If they are meant for it, take out this line.",
                Date::of(self.turn),
                Date::of(turn)
            )
        })
    }
}
