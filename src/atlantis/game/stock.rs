//! Amounts of items.

use serde::{Deserialize, Serialize};

use crate::atlantis::rules::ItemId;

/// Items in the order in which they came. No amount is 0.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Stock(Vec<(ItemId, i64)>);

impl Stock {
    /// No amount grows past this, so that no product of an amount and a rule's number overflows.
    pub const MOST: i64 = 1_000_000_000_000;

    pub fn count(&self, item: ItemId) -> i64 {
        self.iter().find(|&(held, _)| held == item).map_or(0, |(_, count)| count)
    }

    pub fn add(&mut self, item: ItemId, amount: i64) {
        self.set(item, self.count(item).saturating_add(amount));
    }

    /// Takes up to `amount`, and says how many that was.
    pub fn take(&mut self, item: ItemId, amount: i64) -> i64 {
        let taken = amount.min(self.count(item));
        self.add(item, -taken);
        taken
    }

    pub fn set(&mut self, item: ItemId, amount: i64) {
        match (self.0.iter().position(|&(held, _)| held == item), amount.min(Self::MOST)) {
            (Some(index), ..=0) => {
                self.0.remove(index);
            }
            (Some(index), amount) => self.0[index].1 = amount,
            (None, ..=0) => {}
            (None, amount) => self.0.push((item, amount)),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (ItemId, i64)> + Clone {
        self.0.iter().copied()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl Extend<(ItemId, i64)> for Stock {
    fn extend<I: IntoIterator<Item = (ItemId, i64)>>(&mut self, items: I) {
        items.into_iter().for_each(|(item, amount)| self.add(item, amount));
    }
}

impl FromIterator<(ItemId, i64)> for Stock {
    fn from_iter<I: IntoIterator<Item = (ItemId, i64)>>(items: I) -> Self {
        let items = items.into_iter();
        let mut stock = Self(Vec::with_capacity(items.size_hint().1.unwrap_or(0).min(16)));
        stock.extend(items);
        stock
    }
}
