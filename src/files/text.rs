//! The one reader of text: bytes as people save them, to lines.

use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::{Path, PathBuf};

use yore::code_pages::CP437;

use super::Diagnostic;

pub const MIB: u64 = 1 << 20;
/// CRLF that went through a Windows text stream twice is still one line end.
const LINE_ENDS: [&str; 4] = ["\r\r\n", "\r\n", "\n", "\r"];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Encoding {
    #[default]
    Utf8,
    Utf16Little,
    Utf16Big,
    Cp437,
}

/// A decoded file, and the name to blame in diagnostics.
#[derive(Clone, Debug)]
pub struct Text {
    path: PathBuf,
    text: String,
    form: Form,
}

/// All that decoding drops, so that the text can be written back as it came.
#[derive(Clone, Copy, Debug, Default)]
struct Form {
    encoding: Encoding,
    has_mark: bool,
    /// DOS editors end a file with Ctrl-Z.
    end_marks: usize,
}

#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    /// Counted from 1.
    pub number: usize,
    /// Without its line end.
    pub text: &'a str,
}

impl<'a> Line<'a> {
    /// Without trailing spaces, which never mean anything.
    pub fn trimmed(self) -> &'a str {
        self.text.trim_end_matches([' ', '\u{a0}'])
    }

    pub fn is_blank(self) -> bool {
        self.text.trim_start_matches([' ', '\u{a0}', '\t']).is_empty()
    }
}

impl Text {
    pub fn new(path: impl Into<PathBuf>, text: impl Into<String>) -> Self {
        Self { path: path.into(), text: text.into(), form: Form::default() }
    }

    /// Reads a file of at most `limit` bytes.
    pub fn read(path: &Path, limit: u64) -> Result<Self, Diagnostic> {
        Self::decode(path, &read_bytes(path, limit)?)
    }

    pub fn decode(path: impl Into<PathBuf>, bytes: &[u8]) -> Result<Self, Diagnostic> {
        let (encoding, body) = sniff(bytes);
        let decoded = match encoding {
            Encoding::Utf8 => utf8(body),
            Encoding::Utf16Little => utf16(body, u16::from_le_bytes),
            Encoding::Utf16Big => utf16(body, u16::from_be_bytes),
            Encoding::Cp437 => Ok(CP437.decode(body).into_owned()),
        };
        match decoded {
            Ok(mut text) => {
                let end_marks = text.len() - text.trim_end_matches('\x1a').len();
                text.truncate(text.len() - end_marks);
                Ok(Self {
                    path: path.into(),
                    text,
                    form: Form { encoding, has_mark: body.len() < bytes.len(), end_marks },
                })
            }
            Err(readable) => {
                let name = if encoding == Encoding::Utf8 { "UTF-8" } else { "UTF-16" };
                let fault = Diagnostic::error(format!("the file stops being {name} here"))
                    .with_help(
                        "it is damaged, cut short or in two encodings; save it again as UTF-8",
                    );
                Err(Self::new(path, readable).fault_at_offset(usize::MAX, fault))
            }
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// Other text under the same name, to be saved in the same encoding.
    pub fn with(&self, text: String) -> Self {
        Self { path: self.path.clone(), text, form: self.form }
    }

    /// The bytes to save, or the first character that the encoding cannot hold.
    pub fn encode(&self) -> Result<Vec<u8>, char> {
        let Form { encoding, has_mark, end_marks } = self.form;
        let whole = [if has_mark { "\u{feff}" } else { "" }, &self.text, &"\x1a".repeat(end_marks)]
            .concat();
        match encoding {
            Encoding::Utf8 => Ok(whole.into_bytes()),
            Encoding::Utf16Little => Ok(whole.encode_utf16().flat_map(u16::to_le_bytes).collect()),
            Encoding::Utf16Big => Ok(whole.encode_utf16().flat_map(u16::to_be_bytes).collect()),
            Encoding::Cp437 => {
                let mut unusual = whole.chars().filter(|c| !c.is_ascii());
                match CP437.encode(&whole) {
                    // A few characters of code page 437 side by side can pass for UTF-8.
                    Ok(bytes) if bytes.is_ascii() || sniff(&bytes).0 == Encoding::Cp437 => {
                        Ok(bytes.into_owned())
                    }
                    Ok(_) => Err(unusual.next().unwrap_or('?')),
                    Err(_) => {
                        Err(unusual.find(|c| CP437.encode(&c.to_string()).is_err()).unwrap_or('?'))
                    }
                }
            }
        }
    }

    /// How its first line ends.
    pub fn line_end(&self) -> &'static str {
        let tail = &self.text[self.text.find(['\r', '\n']).unwrap_or(self.text.len())..];
        LINE_ENDS.into_iter().find(|ending| tail.starts_with(ending)).unwrap_or("\n")
    }

    /// The text with every line ended by LF.
    pub fn with_plain_ends(&self) -> String {
        self.lines().flat_map(|line| [line.text, "\n"]).collect()
    }

    /// Where `part`, which is a slice of this text, lies in it.
    pub fn span(&self, part: &str) -> Range<usize> {
        let start = part.as_ptr().addr() - self.text.as_ptr().addr();
        start..start + part.len()
    }

    /// The lines, ended by LF, CRLF or CR.
    pub fn lines(&self) -> impl Iterator<Item = Line<'_>> + Clone {
        let mut rest = self.text.as_str();
        (1..).map_while(move |number| {
            if rest.is_empty() {
                return None;
            }
            let end =
                rest.bytes().position(|byte| byte == b'\n' || byte == b'\r').unwrap_or(rest.len());
            let (text, tail) = rest.split_at(end);
            rest = LINE_ENDS.iter().find_map(|ending| tail.strip_prefix(ending)).unwrap_or(tail);
            Some(Line { number, text })
        })
    }

    /// Places `fault` at the character `index` of `line`, counted from 0.
    pub fn fault_at(&self, line: Line<'_>, index: usize, fault: Diagnostic) -> Diagnostic {
        fault.in_file(&self.path).at(line.number, index + 1, line.text)
    }

    /// Places `fault` at a byte offset, or at the end of the text if that is past it.
    pub fn fault_at_offset(&self, offset: usize, fault: Diagnostic) -> Diagnostic {
        let start = |line: &Line<'_>| self.span(line.text).start;
        let Some(line) = self.lines().take_while(|line| start(line) <= offset).last() else {
            return self.fault_at(Line { number: 1, text: "" }, 0, fault);
        };
        let index =
            line.text.char_indices().take_while(|(at, _)| *at < offset - start(&line)).count();
        self.fault_at(line, index, fault)
    }
}

/// Reads an ordinary file, refusing one of more than `limit` bytes before reading it.
pub fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>, Diagnostic> {
    let failed = |error| Diagnostic::io("read this file", path, &error);
    let metadata = path.metadata().map_err(failed)?;
    // Opening a pipe would wait for a writer.
    if !metadata.is_file() {
        let what = if metadata.is_dir() { "a folder" } else { "a device or a pipe" };
        return Err(Diagnostic::error(format!("this is {what}, not a file")).in_file(path));
    }
    if metadata.len() > limit {
        let message = format!(
            "this file has {} MiB; the limit is {} MiB",
            metadata.len().div_ceil(MIB),
            limit / MIB
        );
        return Err(Diagnostic::error(message).in_file(path));
    }
    let mut bytes = Vec::with_capacity(metadata.len() as usize);
    File::open(path).and_then(|file| file.take(limit).read_to_end(&mut bytes)).map_err(failed)?;
    Ok(bytes)
}

/// The encoding, and the bytes after any byte order mark.
fn sniff(bytes: &[u8]) -> (Encoding, &[u8]) {
    match bytes {
        [0xef, 0xbb, 0xbf, body @ ..] => (Encoding::Utf8, body),
        [0xff, 0xfe, body @ ..] => (Encoding::Utf16Little, body),
        [0xfe, 0xff, body @ ..] => (Encoding::Utf16Big, body),
        [1..=127, 0, 1..=127, 0, ..] | [1..=127, 0] => (Encoding::Utf16Little, bytes),
        [0, 1..=127, 0, 1..=127, ..] | [0, 1..=127] => (Encoding::Utf16Big, bytes),
        _ if is_meant_as_utf8(bytes) => (Encoding::Utf8, bytes),
        _ => (Encoding::Cp437, bytes),
    }
}

/// Damaged UTF-8 must be refused, not read as code page 437 and shown as nonsense.
fn is_meant_as_utf8(bytes: &[u8]) -> bool {
    if std::str::from_utf8(bytes).is_ok() {
        return true;
    }
    // Box drawing in code page 437 often makes two-byte sequences by chance, but not longer ones.
    let (long, broken) = bytes.utf8_chunks().fold((0, 0), |(long, broken), chunk| {
        let leads = chunk.valid().bytes().filter(|&byte| byte >= 0xe0).count();
        (long + leads, broken + usize::from(!chunk.invalid().is_empty()))
    });
    long > broken
}

/// The text, or as an error the part of it before the damage.
fn utf8(bytes: &[u8]) -> Result<String, String> {
    match std::str::from_utf8(bytes) {
        Ok(text) => Ok(text.to_owned()),
        Err(error) => Err(String::from_utf8_lossy(&bytes[..error.valid_up_to()]).into_owned()),
    }
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, String> {
    let (pairs, odd) = bytes.as_chunks();
    let mut text = String::with_capacity(pairs.len());
    for decoded in char::decode_utf16(pairs.iter().copied().map(unit)) {
        let Ok(c) = decoded else { return Err(text) };
        text.push(c);
    }
    if odd.is_empty() { Ok(text) } else { Err(text) }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(bytes: &[u8]) -> Vec<String> {
        Text::decode("a.txt", bytes).unwrap().lines().map(|line| line.text.to_owned()).collect()
    }

    #[test]
    fn every_encoding_and_line_end_gives_the_same_lines() {
        let little: Vec<u8> =
            "\u{feff}a░\r\n▓\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = "\u{feff}a░\n▓".encode_utf16().flat_map(u16::to_be_bytes).collect();
        let files: [&[u8]; 6] = [
            "a░\n▓\n".as_bytes(),
            "\u{feff}a░\r▓".as_bytes(),
            b"a\xb0\r\n\xb2\r\n\x1a",
            b"a\xb0\r\r\n\xb2",
            &little,
            &big,
        ];
        for bytes in files {
            assert_eq!(lines(bytes), ["a░", "▓"]);
            assert_eq!(Text::decode("a.txt", bytes).unwrap().encode().unwrap(), bytes);
        }
    }

    #[test]
    fn utf8_cut_in_a_character_is_refused_at_that_place() {
        let bytes = "░░░\n░▓".as_bytes();
        let fault = Text::decode("a.txt", &bytes[..bytes.len() - 1]).unwrap_err();
        assert_eq!(fault.position(), Some((2, 2)));
    }
}
