//! The answer to `atlantis check`: the orders again, with each error above its line.

use super::Mistake;
use crate::files::{Text, printable};

pub fn echo(text: &Text, mistakes: &[Mistake]) -> String {
    let mut waiting: Vec<_> = mistakes.iter().collect();
    waiting.sort_by_key(|mistake| mistake.line);
    let mut waiting = waiting.into_iter().peekable();
    let error = |mistake: &Mistake| format!("*** Error: {} ***\n", mistake.text);
    let mut answer = String::new();
    for line in text.lines() {
        while let Some(mistake) = waiting.next_if(|mistake| mistake.line <= line.number) {
            answer += &error(mistake);
        }
        answer += &printable(line.text);
        answer.push('\n');
    }
    answer.extend(waiting.map(error));
    match mistakes.len() {
        0 => answer + "\nNo errors found.\n",
        1 => answer + "\n1 error found!\n",
        count => answer + format!("\n{count} errors found!\n").as_str(),
    }
}

/// Whether a file ends as an answer does.
pub fn is_echo(file: &[u8]) -> bool {
    let endings = ["\nNo errors found.\n", "\n1 error found!\n", " errors found!\n"];
    endings.iter().any(|ending| file.ends_with(ending.as_bytes()))
}
