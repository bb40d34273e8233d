//! Saved state: JSON that names its format and version, written atomically.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Diagnostic, Line, MIB, Text, atomic};

pub const SIZE_LIMIT: u64 = 256 * MIB;
const PIECE: usize = 1 << 16;

/// Takes the pieces of a save in turn.
pub type PieceSink<'a> = &'a mut dyn FnMut(&[u8]) -> Result<(), Diagnostic>;

/// A kind of save.
#[derive(Clone, Copy, Debug)]
pub struct Format {
    pub name: &'static str,
    pub version: u32,
}

#[derive(Serialize, Deserialize)]
struct Envelope<T> {
    format: String,
    version: u32,
    state: T,
}

impl Format {
    pub fn write<T: Serialize>(self, path: &Path, state: &T) -> Result<(), Diagnostic> {
        atomic::write(path, &self.to_bytes(state).map_err(|fault| fault.in_file(path))?)
    }

    /// What `write` writes, for a save that is put in place together with other files.
    pub fn to_bytes<T: Serialize>(self, state: &T) -> Result<Vec<u8>, Diagnostic> {
        let mut json = Vec::new();
        let keep = &mut |piece: &[u8]| {
            json.extend_from_slice(piece);
            Ok(())
        };
        self.write_to(keep, state)?;
        Ok(json)
    }

    /// The same a piece at a time, for a save that is too long to be held whole.
    pub fn write_to<T: Serialize>(self, put: PieceSink, state: &T) -> Result<(), Diagnostic> {
        let envelope = Envelope { format: self.name.to_owned(), version: self.version, state };
        let mut json = BufWriter::with_capacity(PIECE, Pieces { put, length: 0 });
        let written = serde_json::to_writer(&mut json, &envelope).map_err(io::Error::from);
        let ended = written.and_then(|()| json.write_all(b"\n")).and_then(|()| json.flush());
        // Dropped whole, it would offer a piece that has failed once more.
        _ = json.into_parts();
        ended.map_err(|error| {
            error.downcast().unwrap_or_else(|error| Diagnostic::error(error.to_string()))
        })
    }

    /// The saved state, or `None` if there is no such file.
    pub fn read<T: DeserializeOwned>(self, path: &Path) -> Result<Option<T>, Diagnostic> {
        if !path.exists() {
            return Ok(None);
        }
        let text = Text::read(path, SIZE_LIMIT)?;
        // One that starts just as this version does needs no first pass for its header.
        let start = format!(r#"{{"format":"{}","version":{},"state":"#, self.name, self.version);
        if text.as_str().starts_with(&start)
            && let Ok(Envelope { state, .. }) = parse(&text)
        {
            return Ok(Some(state));
        }
        let header: Envelope<serde::de::IgnoredAny> = parse(&text)?;
        if header.format != self.name {
            return Err(Diagnostic::error(format!(
                "this is a save of `{}`, not of `{}`",
                header.format, self.name
            ))
            .in_file(path));
        }
        if header.version > self.version {
            let message = format!(
                "this save is version {}; this duskcast reads up to version {}",
                header.version, self.version
            );
            return Err(Diagnostic::error(message)
                .in_file(path)
                .with_help("install a newer duskcast"));
        }
        parse(&text).map(|envelope: Envelope<T>| Some(envelope.state))
    }
}

/// Hands on what is written, up to the limit on a save's size.
struct Pieces<'a> {
    put: PieceSink<'a>,
    length: u64,
}

impl Write for Pieces<'_> {
    fn write(&mut self, piece: &[u8]) -> io::Result<usize> {
        self.length += piece.len() as u64;
        if self.length > SIZE_LIMIT {
            let limit = SIZE_LIMIT / MIB;
            return Err(io::Error::other(format!(
                "this would make a save of over {limit} MiB, which could not be read again"
            )));
        }
        (self.put)(piece).map(|()| piece.len()).map_err(io::Error::other)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The name of the format that a save says it is in.
pub fn format_of(path: &Path) -> Result<String, Diagnostic> {
    parse(&Text::read(path, SIZE_LIMIT)?)
        .map(|header: Envelope<serde::de::IgnoredAny>| header.format)
}

/// Whether `path` is a save in the format called `name`.
pub fn is_of(path: &Path, name: &str) -> bool {
    super::has_extension(path, "json") && format_of(path).is_ok_and(|format| format == name)
}

fn parse<T: DeserializeOwned>(text: &Text) -> Result<T, Diagnostic> {
    serde_json::from_str(text.as_str()).map_err(|error| {
        let cause = error.to_string();
        let fault = Diagnostic::error(format!(
            "this save is damaged: {}",
            cause.split(" at line").next().unwrap_or_default()
        ))
        .with_help("it has been left as it is; move it away to start afresh");
        let line = text
            .lines()
            .nth(error.line().saturating_sub(1))
            .unwrap_or(Line { number: 1, text: "" });
        text.fault_at(line, error.column().saturating_sub(1), fault)
    })
}

/// Where the platform keeps our saves, if the user has a home.
pub fn data_folder() -> Option<PathBuf> {
    Some(etcetera::choose_base_strategy().ok()?.data_dir().join("duskcast"))
}

/// Where the platform keeps our settings, if the user has a home.
pub fn config_folder() -> Option<PathBuf> {
    Some(etcetera::choose_base_strategy().ok()?.config_dir().join("duskcast"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_save_comes_back_unless_it_is_newer_or_of_another_kind() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("deep/a.json");
        let format = |name, version| Format { name, version };
        assert_eq!(format("a", 2).read::<u8>(&path), Ok(None));
        format("a", 2).write(&path, &7).unwrap();
        assert_eq!(format("a", 2).read(&path), Ok(Some(7)));
        assert!(format("a", 1).read::<u8>(&path).unwrap_err().message().contains("version 2"));
        assert!(format("b", 2).read::<u8>(&path).is_err());
    }

    #[test]
    fn a_save_in_pieces_stops_at_a_fault_or_at_the_limit() {
        let format = Format { name: "a", version: 1 };
        let full = Diagnostic::error("the disk is full").in_file("a.json");
        let mut calls = 0;
        let put = &mut |_: &[u8]| {
            calls += 1;
            Err(full.clone())
        };
        let written = format.write_to(put, &7);
        assert_eq!((written, calls), (Err(full), 1));

        let mut pieces = Pieces { put: &mut |_| Ok(()), length: SIZE_LIMIT - 1 };
        assert!(pieces.write(b"1").is_ok());
        assert!(pieces.write(b"2").unwrap_err().to_string().contains("over 256 MiB"));
    }
}
