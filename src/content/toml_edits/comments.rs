//! Puts back the comments that went with a removed key or table: only an author deletes those.

use std::collections::HashMap;
use std::ops::Range;

use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::lines::{Line, lines};

/// `after`, with each comment of `before` that it lacks on a line of its own, where it used to be.
pub fn restored(before: &str, after: String) -> String {
    let old = lines(before);
    let new = lines(&after);
    let mut missing = HashMap::<&str, isize>::new();
    for (lines, count) in [(&old, 1), (&new, -1)] {
        for comment in lines.iter().filter_map(|line| line.comment) {
            *missing.entry(comment).or_default() += count;
        }
    }
    if missing.values().all(|&count| count <= 0) {
        return after;
    }

    let mut text = String::new();
    let mut copied = 0;
    for change in capture_diff_slices(Algorithm::Myers, &old, &new) {
        let (tag, gone, place) = change.as_tag_tuple();
        if tag == DiffTag::Equal {
            continue;
        }
        let room = if tag == DiffTag::Delete { place.start.saturating_sub(copied) } else { 0 };
        let slide = slide(&old, &gone, room);
        let place = (place.start - slide).max(copied);
        text.extend(new[copied..place].iter().map(|line| line.text));
        copied = place;
        keep_missing(&old[gone.start - slide..gone.end - slide], &mut missing, &mut text);
    }
    text.extend(new[copied..].iter().map(|line| line.text));
    text
}

/// How far up removed lines can be taken to lie. Of two `[[sign]]` lines, a diff may keep either,
/// and the first sign's comments must not end up in the second. They slide only as far as a table's
/// first line, since two tables may also end alike.
fn slide(old: &[Line<'_>], gone: &Range<usize>, room: usize) -> usize {
    let is_repeated = |&up: &usize| {
        let above = old[gone.start - up];
        above == old[gone.end - up] && !above.text.trim().is_empty()
    };
    (1..=room.min(gone.start))
        .take_while(is_repeated)
        .find(|up| old[gone.start - up].opens_table())
        .unwrap_or(0)
}

fn keep_missing<'a>(gone: &[Line<'a>], missing: &mut HashMap<&'a str, isize>, text: &mut String) {
    let is_blank = |line: &Line<'_>| line.text.trim().is_empty();
    let mut has_kept = false;
    for (index, line) in gone.iter().enumerate() {
        // What stood apart from the comments stays apart.
        if has_kept && is_blank(line) && !text.ends_with("\n\n") {
            text.push('\n');
        }
        let Some(comment) = line.comment else { continue };
        let Some(count) = missing.get_mut(comment).filter(|count| **count > 0) else { continue };
        *count -= 1;
        has_kept = true;

        let follows_a_gap = gone[..index].last().is_some_and(is_blank) && !text.ends_with("\n\n");
        if !text.is_empty() && (follows_a_gap || !text.ends_with('\n')) {
            text.push('\n');
        }
        let indent = &line.text[..line.text.len() - line.text.trim_start().len()];
        text.extend([indent, comment, "\n"]);
    }
}
