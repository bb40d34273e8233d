//! Carries the game master's edits from one players file into another.
//!
//! It works on lines of bytes, and judges none: a faulty edit is kept, for the next turn to name.

use std::collections::BTreeMap;

use super::players::{KeyKind, kind_of_key};
use crate::files::Text;

type Lines = Vec<Vec<u8>>;

#[derive(Default)]
struct Blocks {
    /// By faction, and under `None` the lines above the first.
    numbered: BTreeMap<Option<u32>, Lines>,
    /// Each with its `Faction: new` line.
    sign_ups: Vec<Lines>,
}

/// `onto`, with each line and sign-up of `edited` that is in none of the `originals`.
pub fn carry(originals: &[&[u8]], edited: &[u8], onto: &[u8]) -> Vec<u8> {
    let mut originals: Vec<_> = originals.iter().map(|file| Blocks::read(file)).collect();
    let edited = Blocks::read(edited);
    let mut result = Blocks::read(onto);

    for (faction, lines) in &edited.numbered {
        let before: Vec<_> = originals.iter().filter_map(|it| it.numbered.get(faction)).collect();
        let is_edit = |line: &&Vec<u8>| !before.iter().any(|block| block.contains(line));
        for line in lines.iter().filter(is_edit) {
            match faction {
                None if is_about_the_file(line) => {}
                Some(gone) if !before.is_empty() && !result.numbered.contains_key(faction) => {
                    result.keep_as_comment(*gone, line)
                }
                _ => set(result.numbered.entry(*faction).or_default(), line, lines),
            }
        }
    }
    for sign_up in edited.sign_ups {
        let known = originals.iter_mut().filter_map(|it| it.take_sign_up(&sign_up)).count();
        result.sign_ups.extend((known == 0).then_some(sign_up));
    }
    result.write()
}

/// `onto`, with the comments of `read` at the ends of their factions' blocks.
/// The sign-ups in `read` have become the factions from `first_newcomer` on.
pub fn carry_comments(read: &[u8], first_newcomer: u32, onto: &[u8]) -> Vec<u8> {
    let read = Blocks::read(read);
    let mut result = Blocks::read(onto);

    let newcomers = (first_newcomer..).map(Some).zip(read.sign_ups);
    for (faction, lines) in read.numbered.into_iter().chain(newcomers) {
        for comment in lines.into_iter().filter(|line| is_comment(line)) {
            match faction {
                Some(gone) if !result.numbered.contains_key(&faction) => {
                    result.keep_as_comment(gone, &comment)
                }
                _ => result.numbered.entry(faction).or_default().push(comment),
            }
        }
    }
    result.write()
}

/// Puts `line`, which is one of `edited`, in the place of the line with its key.
fn set(block: &mut Lines, line: &[u8], edited: &Lines) {
    if is_comment(line) {
        // The turn has kept those that it read.
        let count = |lines: &Lines| lines.iter().filter(|other| *other == line).count();
        block.extend((count(block) < count(edited)).then(|| line.to_vec()));
        return;
    }
    let wanted = key(line);
    let has_key = |other: &Vec<u8>| key(other) == wanted;
    // A key that is repeated may be a sign-up that lacks its first line, and must not take over.
    let is_repeated = edited.iter().filter(|other| has_key(other)).count() > 1;
    match block.iter().position(has_key) {
        Some(index) if !is_repeated && kind(line) != KeyKind::Deed => block[index] = line.to_vec(),
        _ => block.push(line.to_vec()),
    }
}

impl Blocks {
    fn read(file: &[u8]) -> Self {
        let text = Text::decode("", file).map(|text| text.with_plain_ends());
        let file = text.as_ref().map_or(file, String::as_bytes);
        let lines = file.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii);

        let mut blocks = Self::default();
        let mut block = blocks.numbered.entry(None).or_default();
        for line in lines.filter(|line| !line.is_empty()) {
            match (key(line) == b"faction").then(|| number(line)) {
                Some(Some(faction)) => block = blocks.numbered.entry(Some(faction)).or_default(),
                Some(None) => {
                    let index = blocks.sign_ups.len();
                    blocks.sign_ups.push(vec![line.to_vec()]);
                    block = &mut blocks.sign_ups[index];
                }
                None => block.push(line.to_vec()),
            }
        }
        blocks
    }

    fn keep_as_comment(&mut self, gone: u32, line: &[u8]) {
        let remark = format!("; for faction {gone}, which is not in the game now: ");
        self.numbered.entry(None).or_default().push([remark.as_bytes(), line].concat());
    }

    fn take_sign_up(&mut self, sign_up: &Lines) -> Option<Lines> {
        let is_same = |other: &Lines| {
            let is_said = |line: &&Vec<u8>| !is_comment(line);
            other.iter().filter(is_said).eq(sign_up.iter().filter(is_said))
        };
        let index = self.sign_ups.iter().position(is_same)?;
        Some(self.sign_ups.remove(index))
    }

    fn write(mut self) -> Vec<u8> {
        let mut lines = self.numbered.remove(&None).unwrap_or_default();
        lines.push(Vec::new());
        for (faction, block) in self.numbered {
            lines.extend(faction.map(|faction| format!("Faction: {faction}").into_bytes()));
            lines.extend(block);
        }
        lines.extend(self.sign_ups.into_iter().flatten());
        lines.push(Vec::new());
        lines.join(&b'\n')
    }
}

fn key(line: &[u8]) -> Vec<u8> {
    line.split(|&byte| byte == b':').next().unwrap_or_default().trim_ascii().to_ascii_lowercase()
}

fn number(line: &[u8]) -> Option<u32> {
    str::from_utf8(line).ok()?.split_once(':')?.1.trim().parse().ok()
}

fn kind(line: &[u8]) -> KeyKind {
    kind_of_key(&String::from_utf8_lossy(&key(line)))
}

/// A line with a key that is not ours is kept as a comment is.
fn is_comment(line: &[u8]) -> bool {
    kind(line) == KeyKind::Unknown
}

/// Such lines are never carried, since the new file has its own.
fn is_about_the_file(line: &[u8]) -> bool {
    matches!(&key(line)[..], b"atlantisplayerstatus" | b"version" | b"turnnumber")
}

#[cfg(test)]
mod tests {
    use super::*;

    const BEFORE: &str =
        "TurnNumber: 1\n\nFaction: 3\nName: Ada\nPassword: a\nFaction: 4\nName: Bo\n";
    const PLAYED: &str = "TurnNumber: 2\n\nFaction: 3\nName: Ada II\nPassword: a\n";

    fn carried(before: &str, edited: &str) -> String {
        String::from_utf8(carry(&[before.as_bytes()], edited.as_bytes(), PLAYED.as_bytes()))
            .unwrap()
    }

    #[test]
    fn only_the_lines_that_were_edited_replace_what_the_turn_wrote() {
        assert_eq!(carried(BEFORE, &BEFORE.replace('\n', "\r\n")), PLAYED);
        assert_eq!(
            carried(BEFORE, &BEFORE.replace("Password: a", "password: b\nReward: 5\n; paid")),
            "TurnNumber: 2\n\nFaction: 3\nName: Ada II\npassword: b\nReward: 5\n; paid\n"
        );
    }

    #[test]
    fn a_sign_up_is_carried_unless_the_turn_took_it_in() {
        let before = format!("{BEFORE}Faction: new\n");
        let added = "Faction: new\nFaction: new\nName: Cy\n";
        assert_eq!(carried(&before, &format!("{before}{added}")), format!("{PLAYED}{added}"));
    }

    #[test]
    fn a_repeated_key_stays_repeated_and_an_edit_for_no_one_becomes_a_comment() {
        let edited =
            BEFORE.replace("Password: a", "Password: a\nPassword: cy").replace("Bo", "Bob");
        assert_eq!(
            carried(BEFORE, &edited),
            "TurnNumber: 2\n; for faction 4, which is not in the game now: Name: Bob\n\n\
             Faction: 3\nName: Ada II\nPassword: a\nPassword: cy\n"
        );
    }

    #[test]
    fn comments_follow_their_factions_through_a_turn() {
        let read = "TurnNumber: 1\n# top\nFaction: 2\n; owes\nFaction: new\n; paid\nName: Ada\n";
        let result = carry_comments(read.as_bytes(), 3, PLAYED.as_bytes());
        assert_eq!(
            String::from_utf8(result).unwrap(),
            "TurnNumber: 2\n# top\n; for faction 2, which is not in the game now: ; owes\n\n\
             Faction: 3\nName: Ada II\nPassword: a\n; paid\n"
        );
    }

    #[test]
    fn bytes_that_are_not_utf8_are_kept() {
        let sign_up = b"Faction: new\nName: Ren\xe9\n";
        let result = carry(&[], sign_up, PLAYED.as_bytes());
        assert_eq!(result, [PLAYED.as_bytes(), sign_up].concat());
    }
}
