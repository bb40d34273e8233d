//! Reads `SACRIFICE` and `ANNIHILATE`.

use super::Order;
use super::tokens::{Parsed, Tokens};

pub fn sacrifice(tokens: &mut Tokens) -> Parsed<Order> {
    let amount = number(tokens).filter(|&amount| amount > 0).ok_or("No amount given.")?;
    if tokens.is_done() {
        return Err("No item given.".into());
    }
    let item = tokens.item().map_err(|_| "Invalid item.")?;
    Ok(Order::Sacrifice(amount, item))
}

pub fn annihilate(tokens: &mut Tokens) -> Parsed<Order> {
    if !tokens.takes("region") {
        return Err("No region specified.".into());
    }
    Ok(Order::Annihilate(coordinate(tokens, 'X')?, coordinate(tokens, 'Y')?))
}

fn coordinate(tokens: &mut Tokens, axis: char) -> Parsed<i64> {
    match number(tokens) {
        None => Err(format!("Region {axis} coordinate not specified.")),
        Some(..0) => Err(format!("Invalid {axis} coordinate specified.")),
        Some(coordinate) => Ok(coordinate),
    }
}

fn number(tokens: &mut Tokens) -> Option<i64> {
    tokens.word()?.parse::<i32>().ok().map(i64::from)
}
