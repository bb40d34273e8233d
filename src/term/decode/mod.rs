//! Cuts a terminal's bytes into keys, clicks and pastes, however the reads divide them.
//!
//! Parsers of what programs send *to* a terminal do not fit, since keyboards break ECMA-48: rxvt
//! ends keys with `$`, the Linux console sends `Esc [ [ A`, and Esc is a key of its own.

mod keys;
mod mouse;
#[cfg(test)]
mod tests;

use std::mem::take;
use std::time::Duration;

use encoding_rs::{Encoding, UTF_8};

use super::terminal_input::TerminalInput;
use super::{Input, Key};

const ESC: u8 = 0x1b;
const BELL: u8 = 0x07;
const PASTE_START: &[u8] = b"\x1b[200~";
const PASTE_END: &[u8] = b"\x1b[201~";

/// How long to wait for the next byte. The first is also how late the Esc key acts.
const AFTER_ESC: Duration = Duration::from_millis(50);
const IN_SEQUENCE: Duration = Duration::from_millis(250);
const IN_PASTE: Duration = Duration::from_secs(2);

#[derive(Default)]
pub struct Decoder {
    /// There, Esc Tab is Shift-Tab.
    is_linux_console: bool,
    /// What the keyboard sends, if that is one byte to a character and not UTF-8.
    code_page: Option<&'static Encoding>,
    /// The start of something that is not yet whole.
    pending: Vec<u8>,
    /// Whether an Esc came just before `pending`, and is no part of it.
    is_after_esc: bool,
    /// A start that was given up on. The next read may still turn out to be its end.
    abandoned: Vec<u8>,
    reports: Vec<TerminalInput>,
}

/// What the last byte made of those before it.
enum Progress {
    Partial,
    /// With nothing to report, if it is no key of ours.
    Whole(Option<TerminalInput>),
    /// The end of a paste.
    Pasted,
    /// It cannot belong to them.
    Broken,
}

impl Decoder {
    pub fn new(is_linux_console: bool, code_page: Option<&'static Encoding>) -> Self {
        Self { is_linux_console, code_page, ..Self::default() }
    }

    /// Takes the bytes of one read, and returns all that is now whole.
    pub fn feed(&mut self, bytes: &[u8]) -> Vec<TerminalInput> {
        let abandoned = take(&mut self.abandoned);
        if !abandoned.is_empty() && is_continued_by(&abandoned, bytes) {
            self.pending = abandoned;
        } else if abandoned.starts_with(PASTE_START) {
            self.report_paste(&abandoned);
        }
        bytes.iter().for_each(|&byte| self.push(byte));
        take(&mut self.reports)
    }

    /// How long a silence should lead to [`Self::give_up`]. With `None`, nothing is waiting.
    pub fn patience(&self) -> Option<Duration> {
        match &self.pending[..] {
            [] => None,
            [ESC] => Some(AFTER_ESC),
            bytes if bytes.starts_with(PASTE_START) => Some(IN_PASTE),
            _ => Some(IN_SEQUENCE),
        }
    }

    /// Stops waiting for the end of a start. A slow link may yet deliver it.
    pub fn give_up(&mut self) -> Vec<TerminalInput> {
        self.abandoned = self.pending.clone();
        // Most keys' codes begin so, and a stalled arrow must not count as Esc.
        if matches!(self.pending[..], [ESC, b'[' | b'O']) {
            self.pending.clear();
        }
        self.cut_short();
        take(&mut self.reports)
    }

    fn push(&mut self, byte: u8) {
        if self.pending == [ESC] && byte == b'\t' && self.is_linux_console {
            self.pending.clear();
            return self.report(Some(TerminalInput::Key(keys::shift_tab())));
        }
        if self.pending.is_empty() && self.code_page.is_some() && !byte.is_ascii() {
            let key = self.text(&[byte]).chars().next().and_then(keys::character);
            return self.report(key.map(TerminalInput::Key));
        }
        self.pending.push(byte);
        match progress(&self.pending) {
            Progress::Partial => {}
            Progress::Whole(report) => {
                self.pending.clear();
                self.report(report);
            }
            Progress::Pasted => {
                let paste = take(&mut self.pending);
                self.report_paste(&paste);
            }
            Progress::Broken => {
                self.pending.pop();
                if self.pending == [ESC] {
                    self.pending.clear();
                    self.note_esc();
                } else if self.pending.len() > 2 && self.pending.ends_with(&[ESC]) {
                    // The Esc that seemed to end a reply begins the next thing instead.
                    self.pending = vec![ESC];
                } else {
                    self.cut_short();
                }
                self.push(byte);
            }
        }
    }

    /// Reports the keys that `pending` is as it stands, if it is any.
    fn cut_short(&mut self) {
        match take(&mut self.pending)[..] {
            [ESC] => self.report(Some(TerminalInput::Key(Key::ESC))),
            [ESC, opener] => {
                self.note_esc();
                self.report(keys::character(opener.into()).map(TerminalInput::Key));
            }
            _ => self.report(None),
        }
    }

    fn report_paste(&mut self, paste: &[u8]) {
        let bytes = &paste[PASTE_START.len()..];
        let text = self.text(bytes.strip_suffix(PASTE_END).unwrap_or(bytes));
        self.report(Some(TerminalInput::Input(Input::Paste(text))));
    }

    fn text(&self, bytes: &[u8]) -> String {
        let (text, _) = self.code_page.unwrap_or(UTF_8).decode_without_bom_handling(bytes);
        text.into_owned()
    }

    fn note_esc(&mut self) {
        self.report(None);
        self.is_after_esc = true;
    }

    fn report(&mut self, report: Option<TerminalInput>) {
        match (take(&mut self.is_after_esc), report) {
            (true, Some(TerminalInput::Key(key))) => {
                self.reports.push(TerminalInput::AfterEsc(key))
            }
            (true, other) => {
                self.reports.push(TerminalInput::Key(Key::ESC));
                self.reports.extend(other);
            }
            (false, report) => self.reports.extend(report),
        }
    }
}

/// Whether `rest` goes on from `start`. One typed letter must not pass for that, unless it makes a key.
fn is_continued_by(start: &[u8], rest: &[u8]) -> bool {
    if start.starts_with(PASTE_START) {
        // Esc and Ctrl-C are the ways out of a paste whose end is lost.
        return matches!(rest.first(), Some(b' '..|b'\t'| b'\r' | b'\n'));
    }
    let mut bytes = start.to_vec();
    for (index, &byte) in rest.iter().enumerate() {
        bytes.push(byte);
        match progress(&bytes) {
            Progress::Partial => {}
            Progress::Whole(report) => return report.is_some() || index > 0,
            Progress::Pasted => return true,
            Progress::Broken => return false,
        }
    }
    rest.len() > 1
}

/// All but the last of `bytes` are known to be [`Progress::Partial`].
fn progress(bytes: &[u8]) -> Progress {
    let key = |key: Option<Key>| Progress::Whole(key.map(TerminalInput::Key));
    if bytes.starts_with(PASTE_START) {
        return if bytes.ends_with(PASTE_END) { Progress::Pasted } else { Progress::Partial };
    }
    match *bytes {
        [ESC] | [ESC, b'[' | b'O' | b']' | b'P' | b'_'] => Progress::Partial,
        [ESC, _] => Progress::Broken,

        // The oldest mouse report has three raw bytes.
        [ESC, b'[', b'M', .., ESC] => Progress::Broken,
        [ESC, b'[', b'M', button, x, y] => {
            Progress::Whole(mouse::plain([button, x, y].map(u32::from)).map(TerminalInput::Input))
        }
        [ESC, b'[', b'M', ..] | [ESC, b'[', b'['] => Progress::Partial,
        [ESC, b'[', b'[', last @ b'@'..=b'~'] => key(keys::linux_function(last)),
        [ESC, b'[', b'[', _] => Progress::Broken,

        [ESC, b'[', ref body @ .., b'$'] if body.iter().all(u8::is_ascii_digit) => {
            key(keys::csi(body, b'$'))
        }
        [ESC, b'[', .., b' '..=b'?'] | [ESC, b'O', .., b'0'..=b'9' | b';'] => Progress::Partial,
        [ESC, b'[', ref body @ .., last @ (b'M' | b'm')] => {
            Progress::Whole(mouse::csi(body, last).map(TerminalInput::Input))
        }
        [ESC, b'[', ref body @ .., last @ b'@'..=b'~'] => key(keys::csi(body, last)),
        [ESC, b'O', ref body @ .., last @ b'@'..=b'~'] => key(keys::ss3(body, last)),
        [ESC, b'[' | b'O', ..] => Progress::Broken,

        [ESC, _, ref body @ ..] => reply(body),
        _ => match str::from_utf8(bytes) {
            Ok(text) => key(text.chars().next().and_then(keys::character)),
            Err(error) if error.error_len().is_none() => Progress::Partial,
            Err(_) if bytes.len() == 1 => Progress::Whole(None),
            Err(_) => Progress::Broken,
        },
    }
}

/// An OSC, DCS or APC string: the terminal's late answer to what an earlier program asked.
fn reply(body: &[u8]) -> Progress {
    match *body {
        // No answer starts otherwise, so anything else was typed.
        [b'0'..=b'9' | b'>' | b'!' | b'$' | b'+' | b'=' | b'G'] => Progress::Partial,
        [_] => Progress::Broken,
        [.., ESC, b'\\'] | [.., BELL] => Progress::Whole(None),
        [.., ESC, _] => Progress::Broken,
        [.., ESC | b' '..] => Progress::Partial,
        _ => Progress::Broken,
    }
}

/// The numbers of a parameter or of a list of them, with 1 for one that is left out.
fn numbers(text: &[u8], separator: u8) -> Option<Vec<u32>> {
    let number = |digits: &[u8]| match digits {
        [] => Some(1),
        _ => str::from_utf8(digits).ok()?.parse().ok(),
    };
    text.split(|&byte| byte == separator).map(number).collect()
}
