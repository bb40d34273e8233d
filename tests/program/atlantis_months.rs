//! Atlantis orders are played in the month that they were written for, or else named.

use crate::atlantis::game;
use crate::home::Home;

/// An order under the line that the client writes.
fn answering(month: &str, order: &str) -> String {
    format!(";In answer to the report of {month}, Year 1\n{order}")
}

/// February has come from `run` with a claim of 2, and the client has written March's claim of 3.
fn run_and_answered() -> Home {
    let (home, orders) = game("run");
    let february = orders(&answering("January", "claim 2"));
    home.rename_outputs().write("orders.3", &february).output("atlantis run");
    home.write("old-orders-3-1.txt", february);
    home.write("orders.3", orders(&answering("February", "claim 3")));
    home
}

#[test]
fn a_turn_from_run_is_run_again_with_its_own_orders_and_not_the_next_months() {
    let home = run_and_answered();
    home.assert_fails("atlantis run", 1, &["orders.3 is for March, Year 1"]);
    let said = home.output("atlantis rerun");
    assert!(said.contains("orders.3 is for March, Year 1, and was not used."), "{said}");
    assert!(home.read("report.3").contains("Claims $2."));
    home.output("atlantis turn");
    assert!(home.read("report.3").contains("Claims $3."));
}

#[test]
fn turn_files_the_orders_that_the_client_set_aside_after_run() {
    let home = run_and_answered();
    home.output("atlantis turn");
    assert!(home.read("2/orders.3").contains("claim 2"));
    assert!(home.read("3/orders.3").contains("claim 3"));
}

#[test]
fn a_rerun_takes_late_orders_that_say_their_month_and_names_any_others() {
    let (home, orders) = game("turn");
    home.output("atlantis turn");
    let said = home.write("orders.3", orders("claim 1")).output("atlantis rerun");
    assert!(said.contains("orders.3 was not used, and waits for March, Year 1."), "{said}");

    home.write("orders.3", orders(&answering("January", "claim 2"))).output("atlantis rerun");
    assert!(home.read("report.3").contains("Claims $2."));
    assert!(home.has("2/orders.3") && !home.has("orders.3"));

    home.write("orders.3", orders(&answering("January", "claim 4")));
    assert!(home.output("atlantis rerun").contains("since 2/ has that faction's orders"));
    assert!(home.read("report.3").contains("Claims $2."));
}

#[test]
fn orders_for_another_month_are_refused_by_check_and_by_the_turn() {
    for (answered, meant) in [("January", "February"), ("March", "April")] {
        let (home, orders) = game("turn");
        home.output("atlantis turn");
        home.write("orders.3", orders(&answering(answered, "claim 2")));
        let why = format!("are for {meant}, Year 1, so they are not used in March, Year 1.");
        for command in ["check orders.3", "check orders.3 --against-game", "turn"] {
            let said = home.output(&format!("atlantis {command}"));
            assert!(said.contains(&why), "{said}");
        }
        assert!(!home.read("report.3").contains("Claims $2."));
    }
}
