//! `talks/*.toml`: dialogues, menus and shops.

use super::reading::Reading;
use super::{Hook, Noun, Words};
use crate::engine::value::Place;
use crate::files::data::Node;

pub struct Page {
    pub title: Option<Words>,
    pub text: Words,
    pub choices: Vec<Choice>,
    pub place: Place,
}

pub struct Choice {
    pub text: Option<Words>,
    /// Shown beside the text.
    pub note: Option<Words>,
    pub condition: Option<Hook>,
    pub action: Option<Hook>,
    pub next: Option<String>,
    /// Whether Esc takes it.
    pub cancels: bool,
    pub trade: Option<Trade>,
}

/// One item for so many of another.
pub struct Trade {
    pub is_purchase: bool,
    pub ware: String,
    pub price: i64,
    pub money: String,
}

impl Page {
    pub fn read(name: &str, node: &Node<'_>, reading: &Reading<'_>) -> Self {
        reading.require_key(node, "text");
        let money = reading.name(node, "money", Noun::Kind);
        let choice = |table: &Node<'_>| {
            let trade = Trade::read(table, money.as_deref(), reading);
            if table.find("buy").or(table.find("sell")).is_none() {
                reading.require_key(table, "text");
            }
            // A shop stays open after a sale.
            let stays = trade.as_ref().map(|_| name.to_owned());
            Choice {
                text: reading.words(table, "text"),
                note: reading.words(table, "note"),
                condition: reading.script(table, "if"),
                action: reading.script(table, "do"),
                next: reading.name(table, "next", Noun::Page).or(stays),
                cancels: reading.switch(table, "cancel"),
                trade,
            }
        };
        Self {
            title: reading.words(node, "title"),
            text: reading.words(node, "text").unwrap_or_default(),
            choices: reading.tables(node, "choice").into_iter().map(choice).collect(),
            place: Place::of(node, reading.texts),
        }
    }
}

impl Trade {
    fn read(table: &Node<'_>, money: Option<&str>, reading: &Reading<'_>) -> Option<Self> {
        let reader = reading.reader;
        let [buy, sell] = ["buy", "sell"].map(|key| reading.name(table, key, Noun::Kind));
        let price = reading.number(table, "price", 0, 1_000_000);
        let trades = ["buy", "sell"].into_iter().filter_map(|key| table.find(key)).count();
        let is_whole = trades == usize::from(table.find("price").is_some());
        reader.require(is_whole, table, "a `price` goes with one of `buy` and `sell`");
        reader.require(trades == 0 || money.is_some(), table, "a shop's page needs `money`");
        Some(Self {
            is_purchase: buy.is_some(),
            ware: buy.or(sell)?,
            price: price?.into(),
            money: money?.to_owned(),
        })
    }
}
