//! Bytes in: from a file, a pipe or standard input, up to a limit.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::Diagnostic;

pub const MIB: u64 = 1 << 20;

/// Whether `path` is `-`, which stands for standard input or standard output.
pub fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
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

/// Reads what a user named on the command line, which may also be a pipe or `-`.
pub fn read_argument(path: &Path, limit: u64) -> Result<Vec<u8>, Diagnostic> {
    let failed = |error| Diagnostic::io("read this file", path, &error);
    let stream: Box<dyn Read> = if is_standard_stream(path) {
        Box::new(io::stdin())
    } else if path.is_file() || path.is_dir() {
        return read_bytes(path, limit);
    } else {
        Box::new(File::open(path).map_err(failed)?)
    };

    let mut bytes = Vec::new();
    stream.take(limit + 1).read_to_end(&mut bytes).map_err(failed)?;
    if bytes.len() as u64 > limit {
        let message = format!("this input goes on past the limit of {} MiB", limit / MIB);
        return Err(Diagnostic::error(message).in_file(path));
    }
    Ok(bytes)
}
