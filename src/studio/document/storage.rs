//! A document's files: opening them, noticing when they change, and saving them.

use std::path::{Path, PathBuf};

use super::draft::Draft;
use super::history::History;
use super::links::is_same_map;
use super::model::check_size;
use super::recovery::Digest;
use super::{Document, Origin, materials};
use crate::content::folder::{Source, built_in};
use crate::content::{Content, Kind, Subfolder};
use crate::files::{self, Diagnostic, Diagnostics, Text, atomic};
use crate::grid::{Cell, Size};

pub(super) struct File {
    name: String,
    /// What it said when last read or saved; or, if it is not on disk, what stands in for it.
    text: Text,
    /// The bytes that were on disk then.
    disk: Option<Vec<u8>>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum SaveError {
    /// The document has no folder yet.
    Homeless,
    /// This file is no longer what was opened.
    ChangedOnDisk(PathBuf),
    /// This file's encoding cannot hold this character.
    Unencodable(String, char),
    Failed(Diagnostic),
}

impl Document {
    /// Opens the files that exist. `content` supplies what they fall back on; a main file with no fallback starts blank.
    pub fn open(origin: Origin, content: &Content) -> Result<Self, Diagnostics> {
        let subfolder = origin.kind.subfolder();
        // As in the game, a TOML file is taken only from where its `.txt` came from.
        let falls_back = origin.folder.is_none() && built_in(subfolder, &origin.file).is_some()
            || matches!(origin.kind, Kind::Mask | Kind::Materials);
        let mut files = Vec::new();
        for name in origin.files() {
            let found = origin.folder.as_ref().and_then(|folder| files::find(folder, &name));
            let disk = found
                .as_ref()
                .map(|path| files::read_bytes(path, subfolder.limit(path)))
                .transpose()?;
            let fallback = if origin.folder.is_some() {
                built_in(subfolder, &name)
            } else {
                content.source(subfolder, &name)
            };
            let text = match (found.zip(disk.as_ref()), fallback.filter(|_| falls_back)) {
                (Some((path, bytes)), _) => subfolder.decode(&path, bytes)?,
                (None, Some(source)) => source.read(subfolder)?,
                (None, None) if name == origin.file => {
                    Text::new(&name, blank(origin.kind, usual_size(origin.kind), 1))
                }
                (None, None) => Text::new(&name, ""),
            };
            files.push(File { name, text, disk });
        }
        if origin.kind == Kind::Materials {
            settle_legend(&mut files)?;
        }
        let draft =
            Draft::read(origin.kind, &files.iter().map(|file| &file.text).collect::<Vec<_>>())?;
        Ok(Self::new(origin, files, draft))
    }

    /// A map of the same folder, or this one, to look at as a save of this one would leave it.
    pub fn beside(&self, map: &str) -> Result<Self, Diagnostics> {
        if is_same_map(map, &self.origin.name()) {
            return Ok(Self::new(self.origin.clone(), Vec::new(), self.draft.clone()));
        }
        let origin = Origin { file: format!("{map}.txt"), ..self.origin.clone() };
        let mut other = Self::open(origin, &Content::built_in())?;
        if let Some((_, text)) = self.joined().find(|(name, _)| is_same_map(name, map)) {
            other.set_text(0, text);
        }
        Ok(other)
    }

    /// The other maps whose TOML files have joined this one, with what those say now.
    pub fn joined(&self) -> impl Iterator<Item = (String, &str)> {
        let files = self.files.iter().skip(self.own_files());
        let names = files.map(|file| files::stem(Path::new(&file.name)));
        names.zip(self.texts().iter().skip(1).map(String::as_str))
    }

    /// Which of the texts is the TOML file of `map`. Another map's is read, the first time.
    pub(super) fn join(&mut self, map: &str) -> Result<usize, String> {
        let others = self.joined().map(|(name, _)| name);
        let known: Vec<_> = std::iter::once(self.origin.name()).chain(others).collect();
        if let Some(index) = known.iter().position(|name| is_same_map(name, map)) {
            return Ok(index);
        }
        let name = format!("{map}.toml");
        let found = self.origin.folder.as_ref().and_then(|folder| files::find(folder, &name));
        let read = |path: PathBuf| {
            let bytes = files::read_bytes(&path, Subfolder::Maps.limit(&path))?;
            Ok((Subfolder::Maps.decode(&path, &bytes)?, Some(bytes)))
        };
        let read: Result<_, Diagnostic> =
            found.map_or_else(|| Ok((Text::new(&name, ""), None)), read);
        let (text, disk) = read.map_err(|fault| fault.brief())?;
        self.draft.texts.push(text.with_plain_ends());
        self.files.push(File { name, text, disk });
        Ok(self.texts().len() - 1)
    }

    /// Those of [`Self::joined`] that a save would write, each with the bytes that were on disk.
    pub(super) fn changed_others(&self) -> Vec<(String, &str, &[u8])> {
        let others = self.joined().zip(self.files.iter().skip(self.own_files()));
        let changed = others.filter(|((_, text), file)| *text != file.text.with_plain_ends());
        changed
            .map(|((map, text), file)| (map, text, file.disk.as_deref().unwrap_or(&[])))
            .collect()
    }

    /// How many of the files are its own. Any that have joined come after them.
    pub(super) fn own_files(&self) -> usize {
        self.origin.files().len()
    }

    /// A blank map, mask or animation that is not saved yet.
    pub fn create(origin: Origin, size: Size, frames: usize) -> Result<Self, String> {
        check_size(origin.kind, size, frames)?;
        let mut document =
            Self::open(origin, &Content::built_in()).map_err(|faults| faults.brief())?;
        let mut texts: Vec<_> =
            document.files.iter().map(|file| file.text.as_str().to_owned()).collect();
        texts[document.origin.facing().map_or(0, |facing| facing as usize)] =
            blank(document.kind(), size, frames);
        document.restore(&texts).map_err(|faults| faults.brief())?;
        Ok(document)
    }

    /// What each file would say if it were saved now.
    pub fn render(&self) -> Vec<Text> {
        self.draft
            .render(self.kind(), &self.files.iter().map(|file| &file.text).collect::<Vec<_>>())
    }

    /// Replaces the draft with what `render` once gave, as unsaved work.
    pub(super) fn restore(&mut self, texts: &[String]) -> Result<(), Diagnostics> {
        if texts.len() != self.files.len() {
            return Err(Diagnostic::error("the unsaved work is not of this document").into());
        }
        let texts: Vec<_> =
            self.files.iter().zip(texts).map(|(file, text)| file.text.with(text.clone())).collect();
        self.draft = Draft::read(self.kind(), &texts.iter().collect::<Vec<_>>())?;
        self.forget_history();
        Ok(())
    }

    /// Leaves the draft as unsaved work, with nothing to undo.
    pub(super) fn forget_history(&mut self) {
        self.history = History::default();
        self.digest = Digest::default();
        self.saved = None;
    }

    /// The bytes that each of its own files had on disk when it was opened or saved.
    pub(super) fn known_bytes(&self) -> impl Iterator<Item = u8> {
        let own = self.files.iter().take(self.own_files());
        own.flat_map(|file| file.disk.iter().flatten().copied())
    }

    /// Whether the main file has been written, by us or by anyone.
    pub fn is_on_disk(&self) -> bool {
        self.files
            .iter()
            .any(|file| file.name.eq_ignore_ascii_case(&self.origin.file) && file.disk.is_some())
    }

    pub fn has_changed_on_disk(&self) -> bool {
        self.files.iter().any(|file| {
            self.path_of(file).is_some_and(|path| std::fs::read(path).ok() != file.disk)
        })
    }

    /// Makes `folder` its home. Files already there count as changed on disk, unless they are the same.
    pub fn move_to(&mut self, folder: PathBuf) {
        self.origin.folder = Some(folder);
        self.digest.forget_disk();
        for index in 0..self.files.len() {
            let there = self.path_of(&self.files[index]).and_then(|path| std::fs::read(path).ok());
            let file = &mut self.files[index];
            file.disk = there.filter(|bytes| file.text.encode().as_ref() == Ok(bytes));
        }
    }

    /// Lets the next save replace whatever is at `path` now. Any other file is asked about in its turn.
    pub fn overrule_disk(&mut self, path: &Path) {
        self.digest.forget_disk();
        let is_it = |file| self.path_of(file).is_some_and(|it| it == path);
        if let Some(index) = self.files.iter().position(is_it) {
            self.files[index].disk = std::fs::read(path).ok();
        }
    }

    /// Has the next save write the file called `name` as UTF-8.
    pub fn use_utf8(&mut self, name: &str) {
        for file in self.files.iter_mut().filter(|file| file.name == name) {
            file.text = Text::new(file.text.path(), file.text.as_str());
        }
    }

    /// Writes the files that changed, all or none. Returns their paths.
    pub fn save(&mut self) -> Result<Vec<PathBuf>, SaveError> {
        self.end_step();
        let is_untouched = self.is_on_disk() && !self.is_unsaved();
        let mut writes = Vec::new();
        for (index, (file, text)) in self.files.iter().zip(self.render()).enumerate() {
            let path = self.path_of(file).ok_or(SaveError::Homeless)?;
            let bytes = text.encode().map_err(|c| SaveError::Unencodable(file.name.clone(), c))?;
            let is_needed = match &file.disk {
                _ if index >= self.own_files() => text.as_str() != file.text.as_str(),
                Some(_) if !path.exists() => true,
                _ if is_untouched => false,
                Some(old) => *old != bytes,
                // A mask that still falls back need not be copied, so a mod can stay a single file.
                None if self.kind() == Kind::Mask => {
                    file.name.eq_ignore_ascii_case(&self.origin.file)
                        || text.as_str() != file.text.as_str()
                }
                None => !bytes.is_empty() || self.kind() == Kind::Materials,
            };
            if is_needed {
                if std::fs::read(&path)
                    .is_ok_and(|now| Some(&now) != file.disk.as_ref() && now != bytes)
                {
                    return Err(SaveError::ChangedOnDisk(path));
                }
                writes.push((index, path, bytes, text));
            }
        }
        let pairs: Vec<(&Path, &[u8])> =
            writes.iter().map(|(_, path, bytes, _)| (path.as_path(), bytes.as_slice())).collect();
        atomic::write_all(&pairs).map_err(SaveError::Failed)?;
        self.saved = Some(self.history.state());
        self.digest.forget_disk();
        let written = writes.into_iter().map(|(index, path, bytes, text)| {
            self.files[index].disk = Some(bytes);
            self.files[index].text = text;
            path
        });
        Ok(written.collect())
    }

    fn path_of(&self, file: &File) -> Option<PathBuf> {
        let folder = self.origin.folder.as_ref()?;
        Some(files::within(folder, &file.name))
    }
}

/// Saving writes both lists, which ends the built-in legend's say. So what it says now is taken in.
fn settle_legend(files: &mut [File]) -> Result<(), Diagnostic> {
    let [solid, walkable, legend] = files else { return Ok(()) };
    let subfolder = Kind::Materials.subfolder();
    let built_in = built_in(subfolder, &legend.name)
        .map(|source: Source| source.read(subfolder))
        .transpose()?
        .unwrap_or_else(|| Text::new("", ""));
    let is_own = legend.text.path() != built_in.path();
    legend.text = match (solid.disk.is_some() && walkable.disk.is_some(), is_own) {
        (true, false) => Text::new(&legend.name, ""),
        (false, true) => {
            let merged =
                materials::merged_legend(&legend.text.with_plain_ends(), built_in.as_str());
            legend.text.with(merged.replace('\n', legend.text.line_end()))
        }
        _ => return Ok(()),
    };
    Ok(())
}

pub fn usual_size(kind: Kind) -> Size {
    match kind {
        Kind::Mask => Size::new(35, 21),
        Kind::Animation => Size::new(80, 24),
        Kind::Map | Kind::Materials => Size::new(56, 21),
    }
}

fn blank(kind: Kind, size: Size, frames: usize) -> String {
    let glyph = |cell: Cell| match kind {
        Kind::Mask if cell == size.area().centre() => '@',
        Kind::Mask => '0',
        _ => 'i',
    };
    let rows: String = (0..size.height)
        .flat_map(|y| (0..size.width).map(move |x| glyph(Cell::new(x, y))).chain(['\n']))
        .collect();
    match kind {
        Kind::Animation => {
            format!("{frames}\n{}\n{}\n{}", size.height, size.width, vec![rows; frames].join("\n"))
        }
        Kind::Materials => String::new(),
        Kind::Map | Kind::Mask => rows,
    }
}
