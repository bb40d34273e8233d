//! The orders that carry over into each unit's template.

use super::{PendingOrders, Turn};

pub fn run(turn: &mut Turn) {
    for (id, _) in turn.game.units.iter() {
        let lines = turn.plans.remove(id).map(lines).unwrap_or_default();
        if !lines.is_empty() {
            *turn.news.templates.entry(id) = lines;
        }
    }
}

/// The first `TURN` block comes due once nothing else takes the month.
fn lines(plan: PendingOrders) -> Vec<String> {
    let PendingOrders { repeats: mut lines, repeats_month, mut queue, leftover, .. } = plan;
    let is_busy = repeats_month || leftover.is_some();
    lines.extend(leftover.filter(|_| !repeats_month));
    if !is_busy && !queue.is_empty() {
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
