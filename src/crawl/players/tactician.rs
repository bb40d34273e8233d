//! How a computer player gives its own orders. It goes by what the battle screen shows: the signs,
//! the foe's temper, the last round, and what each order would come to.

use crate::crawl::battle::{Battle, Forecast, Order};

/// Fewer than the screen's forecasts have.
const TRIALS: i32 = 12;

/// The order that takes most from the foe for what it costs, each as a share of what is left.
pub fn order(battle: &Battle) -> Order {
    let reading = battle.reading();
    let our_health = i64::from(battle.ours.total_health());
    let their_health = i64::from(battle.theirs.total_health());
    let merit = |&ours: &Order| -> i64 {
        let possible = reading.iter().filter(|&&(_, weight)| weight > 0);
        let gains = possible.map(|&(theirs, weight)| {
            let Forecast { dealt, taken, .. } = battle.forecast(ours, theirs, TRIALS);
            i64::from(weight) * (i64::from(dealt) * our_health - i64::from(taken) * their_health)
        });
        gains.sum()
    };
    let orders = battle.orders().filter(|&order| order != Order::Retreat);
    orders.max_by_key(merit).unwrap_or_else(|| battle.captains_order())
}
