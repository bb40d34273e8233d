//! What the tests of Atlantis share.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use super::game::Stock;
use super::rules::Rules;
use crate::content::Content;

/// The standard rules, with changes as `--set` takes them.
pub fn rules(changes: &[&str]) -> Arc<Rules> {
    fn load(changes: &[&str]) -> Arc<Rules> {
        let changes: Vec<_> = changes.iter().map(|&change| change.to_owned()).collect();
        Rules::load(&Content::built_in(), Path::new(Rules::STANDARD), &changes).unwrap().into()
    }
    static STANDARD: LazyLock<Arc<Rules>> = LazyLock::new(|| load(&[]));
    if changes.is_empty() { STANDARD.clone() } else { load(changes) }
}

pub fn stock(rules: &Rules, items: &[(i64, &str)]) -> Stock {
    items.iter().map(|&(count, item)| (rules.item(item).unwrap(), count)).collect()
}
