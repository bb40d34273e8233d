mod export;
mod import;

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;
use tempfile::TempDir;

use super::Converted;
use crate::content::{Content, Map};
use crate::files::{Destination, Diagnostics};
use crate::random::Seed;

const WHARF: &str = "tests/fixtures/v1/wharf.cdogscpn";

/// A content folder to bring missions into.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, text).unwrap();
        path
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn content(&self) -> Content {
        Content::open(self.0.path()).unwrap()
    }

    /// As the map `x`.
    fn import(&self, source: impl AsRef<Path>) -> Result<Converted, Diagnostics> {
        super::import(source.as_ref(), &Destination::new(self.path("maps/x.txt")), Seed(1))
    }

    fn map(&self) -> Map {
        self.content().map("x").unwrap()
    }

    /// The kind and the cell of each `[[thing]]` of `x`.
    fn things(&self) -> Vec<String> {
        let notes: toml::Table = self.read("maps/x.toml").parse().unwrap();
        let things = notes.get("thing").and_then(|it| it.as_array()).into_iter().flatten();
        things.map(|it| format!("{} {}", it["kind"].as_str().unwrap(), it["at"])).collect()
    }
}

/// The missions of the wharf, with the first `from` made `to`.
fn changed_wharf(from: &str, to: &str) -> String {
    let text = fs::read_to_string(format!("{WHARF}/missions.json")).unwrap();
    assert!(text.contains(from), "{from}");
    text.replacen(from, to, 1)
}

fn first_mission(campaign: &Path) -> Value {
    let text = fs::read_to_string(campaign.join("missions.json")).unwrap();
    serde_json::from_str::<Value>(&text).unwrap()["Missions"][0].take()
}

#[track_caller]
fn assert_says(made: &Converted, words: &str) {
    assert!(made.remarks.iter().any(|it| it.contains(words)), "{words}: {:#?}", made.remarks);
}
