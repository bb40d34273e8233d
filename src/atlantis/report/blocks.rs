//! How the `TURN` and `FORM` blocks of a unit's orders nest.

/// Blocks within more blocks than this are shown no deeper.
const DEEPEST: usize = 15;

/// Each line, trimmed, with the number of blocks that it is in.
pub fn depths(lines: &[String]) -> impl Iterator<Item = (usize, &str)> {
    let mut open = 0_usize;
    lines.iter().map(move |line| {
        if starts_with(line, ["end", "endturn"]) {
            open = open.saturating_sub(1);
        }
        let depth = open.min(DEEPEST);
        if opens(line) {
            open += 1;
        }
        (depth, line.trim())
    })
}

pub fn opens(line: &str) -> bool {
    starts_with(line, ["form", "turn"])
}

fn starts_with(line: &str, verbs: [&str; 2]) -> bool {
    let order = line.trim_start_matches(|c: char| c.is_whitespace() || "@!".contains(c));
    let first = order.split(|c: char| c.is_whitespace() || c == ';').next().unwrap_or_default();
    verbs.iter().any(|verb| verb.eq_ignore_ascii_case(first))
}
