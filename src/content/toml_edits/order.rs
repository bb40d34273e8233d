//! `toml_edit` gathers dotted keys, such as `a.name` and `a.role`, that their author wrote apart.
//! This puts them back.

use std::collections::HashMap;

use similar::{Algorithm, capture_diff_slices};
use toml_edit::DocumentMut;

use super::lines::lines;

/// The lines of `after` in the order of `written`. `gathered` is `written` as `toml_edit` prints it.
pub fn restored(written: &str, gathered: &str, after: String) -> String {
    if written == gathered {
        return after;
    }
    let mut places = HashMap::<_, Vec<_>>::new();
    for (index, line) in lines(written).into_iter().enumerate().rev() {
        places.entry(line.text).or_default().push(index);
    }
    let old = lines(gathered);
    let places: Vec<_> = old.iter().map(|line| places.get_mut(line.text)?.pop()).collect();

    // A changed line takes the place of the old one, and a new line follows the line above it.
    let new = lines(&after);
    let mut placed = Vec::new();
    let mut place = 0;
    for change in capture_diff_slices(Algorithm::Myers, &old, &new) {
        let mut sources = change.old_range();
        for line in &new[change.new_range()] {
            place = sources.next().and_then(|source| places[source]).unwrap_or(place);
            placed.push((place, line.text));
        }
    }
    placed.sort_by_key(|&(place, _)| place);

    let text: String = placed.into_iter().map(|(_, line)| line).collect();
    let means_the_same = text.parse::<DocumentMut>().is_ok_and(|file| file.to_string() == after);
    if means_the_same { text } else { after }
}
