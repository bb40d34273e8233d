//! Lines of at most 70 columns, broken as players' client programs expect.

use std::fmt::{self, Display, Write};

use crate::atlantis::sentence::Sentence;

const WIDTH: usize = 70;
const HANGING: usize = 2;
/// A line is not broken at a space that comes before this column.
const LEAST_WIDTH: usize = 40;

#[derive(Default)]
pub struct WrappedText {
    pub text: String,
    /// Put before every line, and not counted in its width.
    pub prefix: Option<char>,
    line: Sentence,
}

impl WrappedText {
    pub fn blank(&mut self) {
        self.text.push('\n');
    }

    pub fn put(&mut self, text: impl Display) {
        self.put_at(0, text);
    }

    pub fn put_at(&mut self, indent: usize, text: impl Display) {
        self.compose(indent, |line| {
            let _ = write!(line.0, "{text}");
            line
        });
    }

    /// The same, for the kinds of line that there are many of.
    pub fn compose(&mut self, indent: usize, write: impl FnOnce(&mut Sentence) -> &mut Sentence) {
        self.line.0.clear();
        write(&mut self.line);
        self.wrap(indent);
    }

    /// A word that would leave a line too short is cut.
    fn wrap(&mut self, indent: usize) {
        let mut rest = self.line.0.as_str();
        let mut margin = indent;
        loop {
            let room = WIDTH.saturating_sub(margin).max(1);
            let end = match rest.len() <= room {
                true => None,
                false if rest.as_bytes()[..=room].is_ascii() => Some(room),
                false => rest.char_indices().nth(room).map(|(index, _)| index),
            };
            let (line, next) = match end {
                None => (rest, ""),
                Some(end) => match rest.as_bytes()[..=end].iter().rposition(|&byte| byte == b' ') {
                    Some(space) if margin + space >= LEAST_WIDTH => {
                        (&rest[..space], &rest[space + 1..])
                    }
                    _ => rest.split_at(end),
                },
            };
            self.prefix.inspect(|&mark| self.text.push(mark));
            (0..margin).for_each(|_| self.text.push(' '));
            self.text += line;
            self.text.push('\n');
            if next.is_empty() {
                return;
            }
            rest = next;
            margin = indent + HANGING;
        }
    }
}

/// Displays as "a, b, c", or as "none".
pub struct List<I>(pub I);

impl<I: IntoIterator<Item: Display> + Clone> Display for List<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut parts = self.0.clone().into_iter();
        match parts.next() {
            Some(first) => first.fmt(f)?,
            None => f.write_str("none")?,
        }
        parts.try_for_each(|part| write!(f, ", {part}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_fills_70_columns_and_hangs_by_two() {
        let mut wrapped = WrappedText::default();
        wrapped.put_at(2, format!("{} é b {}", "a".repeat(66), "c".repeat(70)));
        let lines: Vec<_> = wrapped.text.lines().collect();
        let long = format!("    b {}", "c".repeat(64));
        assert_eq!(lines, [&format!("  {} é", "a".repeat(66)), &long, "    cccccc"]);
    }
}
