//! The map editor: the map on the left, with a minimap and the palette on the right.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Modifier, Style};

use super::actions::{
    self, CARRY, EXPORT, EYE, GUARD, ITEM, KIND_FORM, LAYERS, LINK, MATERIALS, NEXT_BRUSH, OVERLAY,
    PLAY, PREVIOUS_BRUSH, PREVIOUS_OVERLAY, ROB, SIGN, THINGS, TURN_LEFT, TURN_RIGHT,
};
use super::canvas::Gesture;
use super::editor::Editor;
use super::map_legend::MapLegend;
use super::map_look::{MapLook, Mark, plain_style};
use super::map_overlays::{Highlight, Overlay};
use super::map_pointer::Answer;
use super::{Editing, materials};
use crate::content::{Materials, Tile};
use crate::engine::{Loader, Play, Survey, explore, heist};
use crate::files::Diagnostics;
use crate::grid::{Area, Cell};
use crate::media;
use crate::studio::document::things::ThingKinds;
use crate::studio::document::{Document, Layer, Layers, Reach};
use crate::term::widgets::{self, Page};
use crate::term::{Action, Context, Input, Mouse, Next};

#[derive(Default)]
pub struct MapEditing {
    pub(super) overlay: Overlay,
    pub(super) shown: Layers,
    pub(super) unlocked: Layers,
    /// The folder's materials, before the map's own legend is laid over them.
    shared: Materials,
    /// The map's game, as it last loaded; and why it does not now.
    pub(super) survey: Option<Survey>,
    pub(super) fault: String,
    /// What follows from the TOML files, and the texts that it was read from.
    pub(super) look: MapLook,
    read_from: Option<Vec<String>>,
    brushes: Vec<char>,
    pub(super) reach: Reach,
    /// The map's TOML file, while the table of materials may change its legend.
    lent_legend: Option<MapLegend>,
    /// The other end of a link, once it has been pointed at.
    pub(super) arrival: Answer,
    /// The palette's place on the screen, and its first entry there.
    pub(super) palette: (Area, usize),
    /// The kind that the palette goes back to.
    pub(super) last_kind: String,
}

impl Editing for MapEditing {
    const ACTIONS: &[Action] = &actions::MAP;
    const HINTS: &[(Action, &str)] = &[(PLAY, "play")];

    fn refresh(editor: &mut Editor<Self>) {
        if let Some(changed) = editor.editing.lent_legend.as_ref().and_then(MapLegend::take_change)
        {
            editor.document.set_text(0, &changed);
        }
        editor.load_game();
        let survey = editor.editing.survey.as_ref();
        match survey.map_or_else(|| editor.setup.content().materials(), Survey::materials) {
            Ok(materials) => editor.editing.shared = materials,
            Err(faults) => editor.warn(faults.brief()),
        }
        editor.document.set_open_layers(editor.editing.shown.and(editor.editing.unlocked));
        let is_first_time = editor.editing.read_from.take().is_none();
        editor.editing.reach = Reach::default();
        editor.read_notes();
        if is_first_time {
            let wall = |c| editor.editing.look.materials.get(c).solid;
            editor.canvas.brush.glyph = std::iter::once('#')
                .chain(editor.editing.palette())
                .find(|&c| wall(c))
                .unwrap_or('#');
        }
    }

    fn update(editor: &mut Editor<Self>, input: &Input, _: &Context) -> Option<Next> {
        editor.read_notes();
        let has_kind = editor.canvas.kind.is_some();
        match *input {
            Input::Shown => editor.finish_link(),
            Input::Action(PLAY) => return Some(trial(editor.play())),
            Input::Action(ROB) => {
                let map = editor.document.to_map(&editor.editing.shared);
                let loader = heist::loader(editor.setup.content()).map(map);
                return Some(trial(Play::unsaved(&editor.setup, loader)));
            }
            Input::Action(MATERIALS) => return Some(editor.open_materials()),
            Input::Action(KIND_FORM) => return Some(editor.open_kind()),
            Input::Action(OVERLAY) => editor.step_overlay(1),
            Input::Action(PREVIOUS_OVERLAY) => editor.step_overlay(-1),
            Input::Action(LAYERS) => editor.offer_layers(0),
            Input::Action(THINGS) => editor.switch_palette(),
            Input::Action(NEXT_BRUSH) if has_kind => editor.step_kind(1),
            Input::Action(PREVIOUS_BRUSH) if has_kind => editor.step_kind(-1),
            Input::Action(TURN_LEFT) => editor.turn(-1),
            Input::Action(TURN_RIGHT) => editor.turn(1),
            Input::Action(CARRY) => editor.pick_up(),
            Input::Action(LINK) => editor.ask_for_link(),
            Input::Action(EYE | SIGN) if !editor.document.may_change(Layer::Notes) => {}
            Input::Action(ITEM | GUARD) if !editor.document.may_change(Layer::Things) => {}
            Input::Action(EYE) => editor.document.place_start(editor.canvas.cursor),
            Input::Action(SIGN) => editor.ask_for_sign(),
            Input::Action(ITEM) => editor.ask_for_item(),
            Input::Action(GUARD) => editor.ask_for_guard(),
            Input::Action(Action::DELETE) if editor.remove_topmost() => {}
            Input::Action(EXPORT) => editor.ask_to_export(),
            Input::Mouse(Mouse::Press, place) if editor.editing.palette.0.contains(place) => {
                editor.click_palette(place)
            }
            _ => return None,
        }
        Some(Next::Stay)
    }

    fn render(editor: &mut Editor<Self>, screen: &mut Buffer, area: Rect, context: &Context) {
        editor.read_notes();
        let [left, bar, right] = Layout::horizontal([
            Constraint::Fill(1),
            Constraint::Length(1),
            Constraint::Length(23),
        ])
        .areas(area);
        editor.canvas.place(left, &editor.document.pages()[0]);
        let highlight = editor.highlight();
        editor.render_map(screen, highlight.as_ref());
        editor.canvas.render_cursor(screen);
        editor.canvas.under_cursor = editor.top_mark(editor.editing.shown).map(|mark| mark.about);
        widgets::bar(screen, bar);
        let overlay = highlight.as_ref().map_or("overlays", |highlight| &highlight.name);
        editor.render_panel(screen, right, overlay, context);
    }

    fn palette(&self) -> Vec<char> {
        self.brushes.clone()
    }

    fn describe(&self, tile: Tile) -> String {
        let materials = &self.look.materials;
        if materials.iter().any(|material| material.character == tile.glyph) {
            materials.get(tile.glyph).name.to_owned()
        } else {
            "not a material yet".to_owned()
        }
    }
}

impl MapEditing {
    /// Reads the TOML file of `map`, which is this one or another of its game, and tells it its kinds.
    pub(super) fn look_of(&self, map: &mut Document) -> MapLook {
        let (notes, legend) = map.notes();
        let mut materials = self.shared.clone();
        materials.describe(legend);
        if let Some(survey) = &self.survey {
            map.set_kinds(ThingKinds::of(survey, &map.texts()[0], &materials));
        }
        MapLook::of(map, notes, materials)
    }
}

impl Editor<MapEditing> {
    /// What is on top under the cursor, of these layers, unless it is terrain.
    pub(super) fn top_mark(&self, layers: Layers) -> Option<Mark> {
        let cursor = self.canvas.cursor;
        let area = Area::spanning(cursor, cursor);
        let marks = self.editing.look.marks(&self.document, area, layers, |cell, _| cell);
        MapLook::top(&self.document, self.page().tiles[cursor], marks.get(&cursor), layers)
    }

    /// A game that has broken stays as it last was.
    fn load_game(&mut self) {
        self.game_folder = self.document.origin().game_folder();
        let Some((folder, path)) = self.game_folder.as_ref().zip(self.document.origin().path())
        else {
            self.editing.survey = None;
            self.document.set_kinds(ThingKinds::default());
            return;
        };
        match Survey::of(folder, &path) {
            Ok(survey) => {
                self.editing.survey = Some(survey);
                let old = std::mem::take(&mut self.editing.fault);
                if !old.is_empty() {
                    self.say("The game loads again.");
                }
            }
            Err(faults) => {
                self.editing.fault = format!("The game does not load. {}", faults.brief());
                self.warn(self.editing.fault.clone());
            }
        }
    }

    fn read_notes(&mut self) {
        if self.editing.read_from.as_deref() == Some(self.document.texts()) {
            return;
        }
        let is_fresh = self.editing.read_from.replace(self.document.texts().to_vec()).is_none();
        let look = self.editing.look_of(&mut self.document);
        let kinds = self.document.kinds();
        let characters = look.materials.iter().map(|material| material.character);
        self.editing.brushes = characters.filter(|&c| kinds.drawn_as(c).is_none()).collect();
        self.canvas.kind = self.canvas.kind.take().and_then(|old| kinds.named(&old.name).cloned());
        if look.materials != self.editing.look.materials {
            self.editing.reach = Reach::default();
        }

        let size = self.page().size();
        let survey = self.editing.survey.as_mut();
        let read = survey.map_or(Ok(()), |survey| survey.read_notes(look.notes.clone(), size));
        self.editing.look = look;
        if let Some(faults) = read.err().filter(|_| is_fresh) {
            self.warn(faults.brief());
        }
    }

    fn render_map(&self, screen: &mut Buffer, highlight: Option<&Highlight>) {
        let Self { document, canvas, .. } = self;
        let MapEditing { look, shown, overlay, .. } = &self.editing;
        // What is being moved follows the cursor.
        let carried = |cell: Cell, layer| match (&canvas.gesture, &canvas.clip) {
            (Gesture::Stamp(Some(from)), Some(clip))
                if from.contains(cell) && clip.layers().has(layer) =>
            {
                let local = from.local(cell);
                canvas.cursor.offset(local.x, local.y)
            }
            _ => cell,
        };
        let marks = look.marks(document, canvas.shown(), *shown, carried);
        canvas.render(screen, document, |cell, tile| {
            let top = MapLook::top(document, tile, marks.get(&cell), *shown);
            let (glyph, ink, paper) = look.cell(document, tile, top.as_ref(), *shown);
            match highlight.map(|highlight| highlight.tint(cell)) {
                None => (glyph, plain_style(ink, paper, top.is_some())),
                Some(Some((tint, share))) => (
                    if glyph == ' ' { '·' } else { glyph },
                    Style::new()
                        .fg(ink.into())
                        .bg(paper.mix(tint, share).into())
                        .add_modifier(Modifier::BOLD),
                ),
                // A creature in the dark is still what the author is looking for.
                Some(None)
                    if top.is_some() && matches!(overlay, Overlay::Light | Overlay::Views) =>
                {
                    (glyph, Style::new().fg(ink.into()))
                }
                Some(None) => (glyph, widgets::RULE.add_modifier(Modifier::DIM)),
            }
        });
    }

    /// The map's own game, or else Explore.
    fn play(&self) -> Result<Play, Diagnostics> {
        let shared = &self.editing.shared;
        let joined = self.document.joined();
        let others = joined.map(|(map, _)| Ok(self.document.beside(&map)?.to_map(shared)));
        let others = others.collect::<Result<_, Diagnostics>>()?;
        let loader = match &self.game_folder {
            Some(folder) => Loader::folder(folder),
            None => explore::loader(self.setup.content()),
        };
        let loader = loader.map(self.document.to_map(shared));
        Play::trial_near(&self.setup, &loader, others, self.canvas.cursor)
    }

    fn open_materials(&mut self) -> Next {
        let legend = MapLegend::new(&self.document.texts()[0], self.page().size());
        self.editing.lent_legend = Some(legend.clone());
        materials::open(&self.setup).map_or_else(Next::push, |mut table| {
            table.editing.map_legend = legend;
            table.count_in(
                self.document.origin().name(),
                &self.page().tiles.map(|tile| self.document.kinds().ground(tile.glyph)),
                self.canvas.brush.glyph,
            );
            Next::push(table)
        })
    }

    fn ask_to_export(&mut self) {
        self.ask_where_to_export("A PNG picture of the whole map.", &["png"], |editor, path| {
            media::export_map(&editor.document.to_map(&editor.editing.shared), path)
        });
    }
}

fn trial(play: Result<Play, Diagnostics>) -> Next {
    play.map_or_else(
        |faults| Next::push(Page::faults("This cannot be played", &faults)),
        Next::push,
    )
}
