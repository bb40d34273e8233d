//! What may not be meant in an animation that loads.

use super::Report;
use crate::content::Animation;
use crate::content::animation::layout::{self, Blanks, Header};
use crate::content::glyph::{is_in_word, runs_of_i};
use crate::files::{Diagnostic, Line, Text};

/// `is_stated` is whether its TOML file says how blanks are written.
pub fn inspect(animation: &Animation, text: &Text, is_stated: bool, report: &mut Report) {
    let Ok(header) = Header::read(text) else { return };
    let body = || text.lines().skip(header.last_line);
    let mut warn = |(line, at): (Line<'_>, usize), message: &str, help: &str| {
        let warning = Diagnostic::warning(message).with_help(help);
        report.add(text.fault_at(line, line.text[..at].chars().count(), warning));
    };
    let first_i = |in_word: bool| {
        body().find_map(|line| {
            let run = runs_of_i(line.text).find(|run| is_in_word(line.text, run) == in_word)?;
            Some((line, run.start))
        })
    };
    let space = body().find_map(|line| Some((line, line.trimmed().find(' ')?)));

    if let Some(space) = space.filter(|_| layout::is_packed(text, &header)) {
        let message = "spaces are dropped here, since the other characters fill the frames exactly";
        let help = "if they are meant as blanks, the header's number of columns is too low";
        warn(space, message, help);
    }
    if is_stated {
        return;
    }
    let help = "say which is meant in the TOML file: `blanks = \"spaces\"` makes each i a letter, \
                and `blanks = \"i\"` a blank";
    match (animation.blanks(), first_i(true), first_i(false)) {
        (Blanks::Spaces, _, Some(loose)) => warn(loose, "this i is read as a letter", help),
        (Blanks::LetterI, Some(lost), loose) if loose.is_none() || space.is_some() => {
            warn(lost, "this i is read as a blank", help)
        }
        _ => {}
    }
}
