//! What is done with a selection. On a map, the notes go wherever their cells do.

use super::carry::{self, Motion};
use super::clip::Source;
use super::{Clip, Document};
use crate::content::Kind;
use crate::content::glyph::LETTER_I;
use crate::grid::{Area, Cell};

impl Document {
    /// `area` must lie on the page.
    pub fn copy(&self, page: usize, area: Area) -> Clip {
        let mut clip = Clip::of(&self.pages()[page], area);
        if self.kind() == Kind::Map {
            clip.source = Some(Source {
                notes: self.texts()[0].clone(),
                map: self.pages()[page].size(),
                area,
                after_cut: None,
            });
        }
        clip
    }

    /// Copies `area`, and erases it.
    pub fn cut(&mut self, page: usize, area: Area) -> Clip {
        let mut clip = self.copy(page, area);
        self.erase(page, area);
        if let Some(source) = &mut clip.source {
            source.after_cut = Some(self.texts()[0].clone());
        }
        clip
    }

    /// Blanks `area`, and takes a map's start and notes out of it.
    pub fn erase(&mut self, page: usize, area: Area) {
        if self.kind() == Kind::Map {
            let (notes, _) = self.notes();
            self.edit_notes(|file| carry::erase(file, &notes, area));
            self.remove_start(area);
        }
        self.paint_area(page, area, self.blank());
    }

    /// The notes in `area`, as in "2 signs and 1 guard"; `None` if there are none.
    pub fn notes_in(&self, area: Area) -> Option<String> {
        (self.kind() == Kind::Map).then(|| carry::summary(&self.notes().0, area))?
    }

    /// Lays down all but the blanks of `clip`, with its top left at `at`, and the notes that it has.
    pub fn stamp(&mut self, page: usize, at: Cell, clip: &Clip) -> Result<(), String> {
        let mut eye = None;
        if let Some(source) = &clip.source {
            let motion = self.motion(page, source.area, clip, at);
            let text = &self.texts()[0];
            // What was cut goes back in its old place in the file, with its comments.
            let is_move = source.after_cut.as_ref() == Some(text)
                && source.map == motion.map
                && (clip.eye.is_none() || self.pages()[page].eye.is_none());
            let text = if is_move {
                eye = self.landing(page, clip, at)?;
                moved_notes(&source.notes, clip, &motion)?
            } else {
                carry::copied(text, &source.notes, source.map, &motion)?
            };
            self.set_text(0, &text);
        }
        self.lay(page, at, clip, true);
        if eye.is_some() {
            self.place_eye(page, eye);
        }
        if self.kind() == Kind::Map && clip.tiles.values().iter().any(|tile| tile.glyph == LETTER_I)
        {
            self.define_letter_i();
        }
        Ok(())
    }

    /// Erases `from`, and lays `clip` down at `to`. An `@` and any notes go with it.
    pub fn relocate(
        &mut self,
        page: usize,
        from: Area,
        clip: &Clip,
        to: Cell,
    ) -> Result<(), String> {
        let eye = self.landing(page, clip, to)?;
        if self.kind() == Kind::Map {
            let motion = self.motion(page, from, clip, to);
            self.set_text(0, &moved_notes(&self.texts()[0], clip, &motion)?);
        }
        if eye.is_some() {
            self.place_eye(page, eye);
        }
        self.paint_area(page, from, self.blank());
        self.lay(page, to, clip, false);
        Ok(())
    }

    fn motion(&self, page: usize, from: Area, clip: &Clip, to: Cell) -> Motion {
        Motion { from, to, flips: clip.flips, map: self.pages()[page].size() }
    }

    /// Where the `@` of `clip` goes, if it has one.
    fn landing(&self, page: usize, clip: &Clip, to: Cell) -> Result<Option<Cell>, String> {
        match clip.eye.map(|eye| to.offset(eye.x, eye.y)) {
            Some(eye) if !self.pages()[page].size().contains(eye) => {
                Err("That would put the @ over the edge.".to_owned())
            }
            eye => Ok(eye),
        }
    }
}

fn moved_notes(text: &str, clip: &Clip, motion: &Motion) -> Result<String, String> {
    let (notes, _) = super::notes::read(text, motion.map)?;
    let has_start = notes.start.map_or(clip.eye.is_some(), |start| motion.from.contains(start));
    let text = carry::moved(text, motion.map, motion)?;
    Ok(if has_start { carry::with_start_turned(&text, motion.map, motion.flips) } else { text })
}
