//! A seeded mutation fuzzer. Each program's `fuzz.rs` aims it at its readers.
//!
//! A reader must not panic, and each of its faults must name a file and be safe to print. A case
//! that fails is written to `tests/fixtures/finds/NAME/`, and all that is there is read first.

mod mutate;

use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use crate::files::{self, Diagnostics, Text, printable};
use crate::random::{effort, stable_hash};

const ROUNDS: usize = 250;

/// Fuzzes a reader of text, starting from the files at `samples`.
pub fn text<T, E: Into<Diagnostics>>(
    name: &str,
    samples: &[&str],
    read: impl Fn(&Text) -> Result<T, E>,
) {
    file(name, samples, |path| {
        read(&Text::decode_grid(path, &files::read_bytes(path, files::MIB)?)?)
            .map_err(Into::<Diagnostics>::into)
    });
}

/// Fuzzes a reader that opens its own file, which lies at `name` in a folder of its own.
pub fn file<T, E: Into<Diagnostics>>(
    name: &str,
    samples: &[&str],
    read: impl Fn(&Path) -> Result<T, E>,
) {
    bytes(name, samples.iter().map(|path| fs::read(path).expect(path)).collect(), read);
}

pub fn bytes<T, E: Into<Diagnostics>>(
    name: &str,
    samples: Vec<Vec<u8>>,
    read: impl Fn(&Path) -> Result<T, E>,
) {
    let folder = tempfile::tempdir().unwrap();
    let finds = Path::new("tests/fixtures/finds").join(name);
    let path = folder.path().join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    let accepts = |case: &[u8]| {
        fs::write(&path, case).unwrap();
        let attempt = || read(&path).map_err(|faults| assert_clear(&faults.into())).is_ok();
        catch_unwind(AssertUnwindSafe(attempt)).unwrap_or_else(|_| {
            let find = finds.join(format!("{:08x}", stable_hash(case.iter().copied()) as u32));
            files::atomic::write(&find, case).unwrap();
            panic!("the case is in {}", find.display());
        })
    };
    assert!(samples.iter().all(|sample| accepts(sample)), "a sample of {name} is refused");
    for find in files::entries(&finds) {
        accepts(&fs::read(find).unwrap());
    }
    let (rounds, seed) = effort(ROUNDS);
    let mut random = seed.stream(name);
    let cases = samples.iter().cycle().take(rounds);
    let accepted = cases.filter(|sample| accepts(&mutate::mutant(sample, &mut random))).count();
    println!("{name}: {accepted} of {rounds} accepted");
    assert!(accepted > 0, "no case of {name} got past the reader's first checks");
}

fn assert_clear(faults: &Diagnostics) {
    assert!(faults.iter().next().is_some(), "it failed with no fault to show");
    for fault in faults.iter() {
        let shown = fault.to_string();
        assert!(fault.file().is_some() && !fault.message().is_empty(), "{shown}");
        assert!(shown.lines().all(|line| line == printable(line)), "{shown:?}");
    }
}
