//! Reads `SACRIFICE` and `ANNIHILATE`.

use super::Order;
use super::tokens::{Parsed, Tokens};

pub fn sacrifice(tokens: &mut Tokens) -> Parsed<Order> {
    let amount = tokens.integer().filter(|&amount| amount > 0).ok_or("No amount given.")?;
    tokens.expect("No item given.")?;
    let item = tokens.item().ok_or("Invalid item.")?;
    Ok(Order::Sacrifice(amount.into(), item))
}

pub fn annihilate(tokens: &mut Tokens) -> Parsed<Order> {
    if !tokens.takes("region") {
        return Err("No region specified.".into());
    }
    let x = tokens.coordinate('X')?;
    let y = tokens.coordinate('Y')?;
    Ok(Order::Annihilate(x.into(), y.into()))
}
