//! The orders that carry over into each unit's template.

use super::{PendingOrders, Turn};
use crate::atlantis::orders::{Queued, verb_of};
use crate::atlantis::rules::Rules;

pub fn run(turn: &mut Turn) {
    for (id, _) in turn.game.units.iter() {
        let lines = turn.plans.remove(id).map(|it| lines(it, turn.rules)).unwrap_or_default();
        if !lines.is_empty() {
            *turn.news.templates.entry(id) = lines;
        }
    }
}

/// The first `TURN` block comes due once nothing else takes the month.
fn lines(plan: PendingOrders, rules: &Rules) -> Vec<String> {
    let PendingOrders { resumed, repeats, leftover, queue, .. } = plan;
    let mut lines: Vec<_> = resumed.into_iter().chain(repeats).collect();
    let leftover = leftover.map(|line| Queued { repeats: false, lines: vec![line] });
    let mut queue: Vec<_> = leftover.into_iter().chain(queue).collect();

    if !queue.is_empty() && !lines.iter().any(|line| takes_month(line, rules)) {
        let due = queue.remove(0);
        lines.extend(due.lines.iter().cloned());
        queue.extend(due.repeats.then_some(due));
    }
    for block in queue {
        lines.push(if block.repeats { "@TURN" } else { "TURN" }.into());
        lines.extend(block.lines.iter().map(|line| format!("  {line}")));
        lines.push("ENDTURN".into());
    }
    lines
}

/// `IDLE` gives way to a block.
fn takes_month(line: &str, rules: &Rules) -> bool {
    match verb_of(line).unwrap_or_default() {
        "MOVE" | "ADVANCE" | "SAIL" | "TEACH" | "STUDY" | "BUILD" | "PRODUCE" | "ENTERTAIN"
        | "WORK" => true,
        "TAX" | "PILLAGE" => rules.settings.factions.tax_pillage_month_long,
        _ => false,
    }
}
