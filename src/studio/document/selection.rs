//! What is done with a selection. On a map, the things and the notes go wherever their cells do,
//! and a layer that is not open stays as it is.

use super::carry::{self, Motion, Scope};
use super::clip::Source;
use super::things::NewThing;
use super::{Clip, Document, Layer, Layers};
use crate::content::Kind;
use crate::content::glyph::LETTER_I;
use crate::grid::{Area, Cell};

impl Document {
    /// `area` must lie on the page.
    pub fn copy(&self, page: usize, area: Area) -> Clip {
        self.copy_layers(page, area, self.open_layers)
    }

    /// [`Self::copy`], of only these of a map's layers.
    pub fn copy_layers(&self, page: usize, area: Area, layers: Layers) -> Clip {
        let mut clip = Clip::of(&self.pages()[page], area);
        if self.kind() == Kind::Map {
            for tile in clip.tiles.rows_mut().flatten().filter(|_| layers != Layers::ALL) {
                let is_thing = self.kinds.drawn_as(tile.glyph).is_some();
                if !layers.has(if is_thing { Layer::Things } else { Layer::Terrain }) {
                    *tile = self.blank();
                }
            }
            clip.eye = clip.eye.filter(|_| layers.has(Layer::Notes));
            clip.source = Some(Source {
                notes: self.texts()[0].clone(),
                map: self.pages()[page].size(),
                area,
                layers,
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

    /// Blanks `area`, and takes a map's start, things and notes out of it.
    pub fn erase(&mut self, page: usize, area: Area) {
        if self.kind() == Kind::Map {
            let (notes, _) = self.notes();
            let text = carry::erased(&self.texts()[0], &notes, area, &self.scope(self.open_layers));
            self.set_text(0, &text);
            if self.open_layers.has(Layer::Notes) {
                self.remove_start(area);
            }
        }
        self.clear(page, area, self.open_layers);
    }

    /// The things and notes in `area`, as in "2 signs and 1 guard"; `None` if there are none.
    pub fn notes_in(&self, area: Area) -> Option<String> {
        (self.kind() == Kind::Map).then(|| {
            let drawn = self.drawn_things(area).len();
            let scope = self.scope(self.open_layers);
            carry::summary(&self.texts()[0], &self.notes().0, area, drawn, &scope)
        })?
    }

    /// Lays down all but the blanks of `clip`, with its top left at `at`, and the notes that it has.
    pub fn stamp(&mut self, page: usize, at: Cell, clip: &Clip) -> Result<(), String> {
        let layers = clip.layers().and(self.open_layers);
        let mut eye = None;
        if let Some(source) = &clip.source {
            let motion = self.motion(page, source.area, clip, at);
            let text = &self.texts()[0];
            // What was cut goes back in its old place in the file, with its comments.
            let is_move = source.after_cut.as_ref() == Some(text)
                && source.map == motion.map
                && source.layers == layers
                && (clip.eye.is_none() || self.pages()[page].eye.is_none());
            if is_move {
                eye = self.landing(page, clip, at)?;
                self.move_notes(&source.notes, clip, &motion, layers)?;
            } else {
                let scope = self.scope(layers);
                let text = carry::copied(text, &source.notes, source.map, &motion, &scope)?;
                self.set_text(0, &text);
            }
        }
        self.lay_layers(page, at, clip, layers, true);
        if let Some(eye) = eye {
            self.land_eye(page, eye, layers);
        }
        if clip.layers().has(Layer::Terrain)
            && self.may_change(Layer::Terrain)
            && self.kind() == Kind::Map
            && clip.tiles.values().iter().any(|tile| tile.glyph == LETTER_I)
        {
            self.define_letter_i();
        }
        Ok(())
    }

    /// Erases `from`, and lays `clip` down at `to`. An `@`, things and notes go with it.
    pub fn relocate(
        &mut self,
        page: usize,
        from: Area,
        clip: &Clip,
        to: Cell,
    ) -> Result<(), String> {
        let layers = clip.layers();
        let eye = self.landing(page, clip, to)?;
        if self.kind() == Kind::Map {
            let motion = self.motion(page, from, clip, to);
            self.move_notes(&self.texts()[0].clone(), clip, &motion, layers)?;
        }
        if let Some(eye) = eye {
            self.land_eye(page, eye, layers);
        }
        self.clear(page, from, layers);
        self.lay_layers(page, to, clip, layers, false);
        // What is locked was meant to stay.
        self.refusal = None;
        Ok(())
    }

    pub(super) fn scope(&self, layers: Layers) -> Scope<'_> {
        Scope { layers, kinds: &self.kinds, map: self.origin.name() }
    }

    fn motion(&self, page: usize, from: Area, clip: &Clip, to: Cell) -> Motion {
        Motion { from, to, flips: clip.flips, map: self.pages()[page].size() }
    }

    /// Blanks the terrain of `area`, or else takes only the drawn things off it.
    fn clear(&mut self, page: usize, area: Area, layers: Layers) {
        if layers.has(Layer::Terrain) {
            self.paint_area(page, area, self.blank());
            self.refusal = None;
        } else if layers.has(Layer::Things) {
            let cells: Vec<_> = self.drawn_things(area).into_iter().map(|(at, _)| at).collect();
            cells.into_iter().for_each(|cell| self.lift(cell));
        }
    }

    /// Lays the terrain of `clip` and its drawn things. One that a flip turns has to be listed.
    fn lay_layers(&mut self, page: usize, at: Cell, clip: &Clip, layers: Layers, is_stamp: bool) {
        let has_terrain = layers.has(Layer::Terrain);
        if has_terrain {
            self.lay(page, at, clip, is_stamp);
        }
        let mut things = Vec::new();
        for (cell, tile) in clip.tiles.iter().filter(|_| layers.has(Layer::Things)) {
            let Some(kind) = self.kinds.drawn_as(tile.glyph).map(String::from) else { continue };
            let at = at.offset(cell.x, cell.y);
            let Some(&there) = self.pages()[page].tiles.get(at) else { continue };
            let usual = self.kinds.named(&kind).filter(|it| it.is_directed).map(|it| it.facing);
            let facing = usual.map(|it| clip.flips.facing(it)).filter(|&it| Some(it) != usual);
            let is_laid = has_terrain && there.glyph == tile.glyph;
            if is_laid && facing.is_some() {
                self.lift(at);
            }
            if !is_laid || facing.is_some() {
                things.push(NewThing { kind, at, facing });
            }
        }
        self.add_things(things);
    }

    /// Where the `@` of `clip` goes, if it has one. It refuses a move that would lose a thing.
    fn landing(&self, page: usize, clip: &Clip, to: Cell) -> Result<Option<Cell>, String> {
        let tiles = &self.pages()[page].tiles;
        let eye = clip.eye.map(|eye| to.offset(eye.x, eye.y));
        if eye.is_some_and(|eye| !tiles.size().contains(eye)) {
            return Err("That would put the @ over the edge.".to_owned());
        }
        let is_thing = |c| self.kinds.drawn_as(c).is_some();
        let keeps_things = clip.layers().has(Layer::Terrain) && !clip.layers().has(Layer::Things);
        for (cell, tile) in clip.tiles.iter() {
            let at = to.offset(cell.x, cell.y);
            let covers = || Some(at) == eye || !self.kinds.is_plain_floor(tile.glyph);
            match tiles.get(at) {
                None if is_thing(tile.glyph) => return Err(carry::OFF_THE_MAP.to_owned()),
                Some(there) if keeps_things && is_thing(there.glyph) && covers() => {
                    return Err(format!("That would cover the locked thing at {at}."));
                }
                _ => {}
            }
        }
        Ok(eye)
    }

    fn land_eye(&mut self, page: usize, eye: Cell, layers: Layers) {
        if layers.has(Layer::Terrain) {
            self.place_eye(page, Some(eye))
        } else {
            self.place_start(eye)
        }
    }

    /// Makes the TOML file `text` after `motion`, and has other maps' links follow.
    fn move_notes(
        &mut self,
        text: &str,
        clip: &Clip,
        motion: &Motion,
        layers: Layers,
    ) -> Result<(), String> {
        let (notes, _) = super::notes::read(text, motion.map)?;
        let mut text = carry::moved(text, motion.map, motion, &self.scope(layers))?;
        if layers.has(Layer::Notes) {
            if notes.start.map_or(clip.eye.is_some(), |start| motion.from.contains(start)) {
                text = carry::with_start_turned(&text, motion.map, motion.flips);
            }
            self.set_other_notes(self.moved_arrivals(motion)?)?;
        }
        self.set_text(0, &text);
        Ok(())
    }
}
