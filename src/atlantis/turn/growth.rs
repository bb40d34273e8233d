//! What the world does by itself at the end of a month.

mod people;
mod regions;

use super::Turn;
pub use people::multiply;

pub fn run(turn: &mut Turn) {
    for region in turn.game.region_ids() {
        regions::close_books(turn, region);
    }
    turn.game.replenish(&mut turn.random);
}
