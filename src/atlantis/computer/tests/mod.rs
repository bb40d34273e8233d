//! Whole games between computer factions.

mod table;

use table::Table;

#[test]
fn factions_grow_take_towns_and_go_to_war() {
    let mut table = Table::new("evening", &[], 24, 1, 5);
    table.play_to(20);
    let grown = table.game.players().filter(|&id| table.men(id) >= 100).count();
    assert!(grown >= 3, "only {grown} factions have grown");
    assert!(table.game.towns_held().len() >= 3);
    assert!(!table.wars.is_empty());
}
