//! Bytes in: from a file, a pipe or standard input, up to a limit.

use std::collections::btree_map::{BTreeMap, Entry};
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use super::Diagnostic;

pub const MIB: u64 = 1 << 20;

/// A stream gives its bytes once, but a file may be read several times: for its kind, then whole.
static STREAMS: Mutex<BTreeMap<PathBuf, Stream>> = Mutex::new(BTreeMap::new());

struct Stream {
    read: Vec<u8>,
    /// `None` once it has ended.
    rest: Option<Box<dyn Read + Send>>,
}

/// Whether `path` is `-`, which stands for standard input or standard output.
pub fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Whether `path` names a stream that the shell has opened for us, as with `-` or `<(command)`.
pub fn is_descriptor(path: &Path) -> bool {
    let places = ["/dev/stdin", "/dev/stdout", "/dev/stderr", "/dev/fd", "/proc/self/fd"];
    is_standard_stream(path) || places.iter().any(|place| path.starts_with(place))
}

/// Whether [`read_bytes`] has something to read at `path`.
pub fn is_readable(path: &Path) -> bool {
    path.is_file() || is_descriptor(path)
}

/// Reads an ordinary file or a descriptor, refusing one of more than `limit` bytes.
pub fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>, Diagnostic> {
    let failed = |error| Diagnostic::io("read this file", path, &error);
    if is_descriptor(path) {
        return read_stream(path, limit);
    }
    let metadata = path.metadata().map_err(failed)?;
    // Opening a named pipe would wait for a writer.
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

/// Reads the input of a converter, for which a named pipe is worth waiting.
pub fn read_argument(path: &Path, limit: u64) -> Result<Vec<u8>, Diagnostic> {
    if path.is_file() || path.is_dir() { read_bytes(path, limit) } else { read_stream(path, limit) }
}

fn read_stream(path: &Path, limit: u64) -> Result<Vec<u8>, Diagnostic> {
    let failed = |error| Diagnostic::io("read this file", path, &error);
    let mut streams = STREAMS.lock().unwrap_or_else(PoisonError::into_inner);
    let Stream { read: bytes, rest } = match streams.entry(path.to_owned()) {
        Entry::Occupied(entry) => entry.into_mut(),
        Entry::Vacant(entry) => {
            let source: Box<dyn Read + Send> = match is_standard_stream(path) {
                true => Box::new(io::stdin()),
                false => Box::new(File::open(path).map_err(failed)?),
            };
            entry.insert(Stream { read: Vec::new(), rest: Some(source) })
        }
    };

    if let Some(source) = rest {
        let room = (limit + 1).saturating_sub(bytes.len() as u64);
        source.take(room).read_to_end(bytes).map_err(failed)?;
    }
    if bytes.len() as u64 > limit {
        let message = format!("this input goes on past the limit of {} MiB", limit / MIB);
        return Err(Diagnostic::error(message).in_file(path));
    }
    *rest = None;
    Ok(bytes.clone())
}
