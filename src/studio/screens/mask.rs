//! The mask editor: the mask on the left, and on the right what it shows of the real map.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::Widget;

use super::Editing;
use super::actions::{
    self, ALL_MASKS, DERIVE, ELSEWHERE, EYE, FAN, NEXT_MASK, PLAY, PREVIOUS_MASK,
};
use super::editor::Editor;
use crate::colour::Colour;
use crate::content::{Masks, Tile};
use crate::engine::screens::Preview;
use crate::engine::{Loader, Play, explore};
use crate::files::Diagnostics;
use crate::grid::{Area, Cell, Facing};
use crate::sight::turning;
use crate::studio::document::Page;
use crate::term::prompt::{Prompt, number};
use crate::term::widgets::{self, ACCENT, ALARM, AMBER, QUIET, RULE};
use crate::term::{Action, Context, Input, Mouse, Next, rest_cursor};

const LIT: Colour = Colour::hex(0x6a5230);

#[derive(Default)]
pub struct MaskEditing {
    /// The game that the preview shows, or why there is none.
    preview: Option<Result<Preview, Diagnostics>>,
    /// The revision and the page that the preview is of.
    previewed: Option<(u64, usize)>,
    /// The preview's place on the screen, and its first cell of the map.
    view: (Area, Cell),
    shows_all: bool,
}

impl Editing for MaskEditing {
    const ACTIONS: &[Action] = &actions::MASK;
    const HINTS: &[(Action, &str)] = &[(EYE, "move @"), (NEXT_MASK, "next mask")];

    fn refresh(editor: &mut Editor<Self>) {
        let at = editor.editing.game().map(Preview::at);
        editor.editing.previewed = None;
        editor.editing.preview = Some(Preview::of(&editor.walk()));
        at.into_iter().for_each(|at| editor.editing.stand_at(at));
    }

    fn update(editor: &mut Editor<Self>, input: &Input, _: &Context) -> Option<Next> {
        let page = editor.canvas.page;
        let count = editor.document.pages().len();
        match *input {
            Input::Action(NEXT_MASK | PREVIOUS_MASK | ALL_MASKS | DERIVE) if count == 1 => {
                editor.say("This mask stands alone: it is not one of the eight.")
            }
            Input::Action(NEXT_MASK) => editor.canvas.page = (page + 1) % count,
            Input::Action(PREVIOUS_MASK) => editor.canvas.page = (page + count - 1) % count,
            Input::Action(DERIVE) => {
                editor.set_masks(&turning::turned(&editor.page().to_mask(), editor.facing()));
                editor.editing.shows_all = true;
                editor.say("The other seven are now made from this one. Any key goes on.");
            }
            Input::Action(FAN) => editor.ask_for_fan(),
            Input::Action(_) | Input::Mouse(Mouse::Press, _) if editor.editing.shows_all => {
                editor.editing.shows_all = false
            }
            Input::Action(ALL_MASKS) => editor.editing.shows_all = true,
            Input::Action(EYE) => editor.document.place_eye(page, Some(editor.canvas.cursor)),
            Input::Action(ELSEWHERE) => editor.editing.wander(),
            Input::Action(PLAY) => {
                let at = editor.editing.game()?.at();
                let trial =
                    Play::trial(&editor.setup, &editor.walk(), Some(at), Some(editor.facing()));
                return Some(trial.map_or_else(
                    |faults| Next::push(widgets::Page::faults("This cannot be played", &faults)),
                    Next::push,
                ));
            }
            Input::Mouse(Mouse::Press, place) if editor.editing.view.0.contains(place) => {
                let (area, first) = editor.editing.view;
                editor.editing.stand_at(first.offset(area.local(place).x, area.local(place).y));
            }
            _ => return None,
        }
        Some(Next::Stay)
    }

    fn render(editor: &mut Editor<Self>, screen: &mut Buffer, area: Rect, context: &Context) {
        if editor.editing.shows_all {
            return render_all(screen, area, editor.document.pages(), editor.canvas.page);
        }
        let [left, bar, right] =
            Layout::horizontal([Constraint::Fill(1), Constraint::Length(1), Constraint::Fill(1)])
                .areas(area);
        let page = &editor.document.pages()[editor.canvas.page];
        editor.canvas.place(left, page);
        editor.canvas.render(screen, &editor.document, |cell, tile| match tile.glyph {
            _ if page.eye == Some(cell) => ('@', ACCENT.bg(LIT.into())),
            '_' => ('_', Style::new().fg(AMBER.into()).bg(LIT.into())),
            '*' => ('*', ALARM.bg(LIT.into())),
            glyph => (glyph, RULE),
        });
        editor.canvas.render_inset(screen, page, context.display(), |tile| {
            if tile.glyph != '0' { (LIT, true) } else { (Colour::NIGHT, false) }
        });
        editor.canvas.render_cursor(screen);
        widgets::bar(screen, bar);
        editor.render_preview(screen, right, context);
    }

    fn palette(&self) -> Vec<char> {
        vec!['0', '_']
    }

    fn describe(&self, tile: Tile) -> String {
        let meaning = match tile.glyph {
            '0' => "out of view",
            '*' => "in view, and burning",
            _ => "in view",
        };
        meaning.to_owned()
    }
}

impl MaskEditing {
    fn game(&self) -> Option<&Preview> {
        self.preview.as_ref()?.as_ref().ok()
    }

    fn stand_at(&mut self, cell: Cell) {
        if let Some(Ok(preview)) = &mut self.preview {
            preview.stand_at(cell);
        }
    }

    /// A long stride through the walkable cells, which comes to all parts of the map in turn.
    fn wander(&mut self) {
        let Some(game) = self.game() else { return };
        let ground = game.map().walkable();
        let index = ground.cells().position(|cell| cell == game.at()).unwrap_or(0);
        let next =
            ground.cells().nth((index + ground.count() * 382 / 1000 + 1) % ground.count().max(1));
        next.into_iter().for_each(|cell| self.stand_at(cell));
    }
}

impl Editor<MaskEditing> {
    /// A mask that stands alone is taken to look right.
    fn facing(&self) -> Facing {
        if self.document.pages().len() == 1 { Facing::Right } else { Facing::ALL[self.canvas.page] }
    }

    fn masks(&self) -> Masks {
        match self.document.pages() {
            [alone] => turning::turned(&alone.to_mask(), Facing::Right),
            pages => Masks::from_fn(|facing| pages[facing as usize].to_mask()),
        }
    }

    fn set_masks(&mut self, masks: &Masks) {
        let facings =
            if self.document.pages().len() == 1 { &[Facing::Right][..] } else { &Facing::ALL };
        facings.iter().enumerate().for_each(|(page, &facing)| {
            self.document.replace_page(page, Page::of_mask(&masks[facing]))
        });
    }

    fn ask_for_fan(&mut self) {
        let fields =
            [("Angle in degrees", "110".to_owned()), ("Range in columns", "20".to_owned())];
        self.ask(Prompt::form(
            "Make the masks",
            "Each becomes a fan. A row counts as two columns.",
            fields,
            |editor: &mut Self, [angle, range], _| {
                editor.set_masks(&turning::fans(
                    number("The angle", angle, 1, 360)?,
                    number("The range", range, 1, turning::MAX_RANGE)?,
                ));
                editor.editing.shows_all = editor.document.pages().len() > 1;
                Ok(Next::Stay)
            },
        ));
    }

    /// Explore, seen through the masks as they are now.
    fn walk(&self) -> Loader {
        explore::loader(self.setup.content()).masks(self.masks())
    }

    fn render_preview(&mut self, screen: &mut Buffer, area: Rect, context: &Context) {
        let wanted = Some((self.document.revision(), self.canvas.page));
        let fresh = (std::mem::replace(&mut self.editing.previewed, wanted) != wanted)
            .then(|| (self.masks(), self.facing()));
        match &mut self.editing.preview {
            Some(Ok(game)) => {
                if let Some((masks, facing)) = fresh {
                    game.try_on(masks, facing);
                }
                let first = game.render(screen, area, context.display());
                self.editing.view = (widgets::cells(area), first);
            }
            Some(Err(faults)) => widgets::lines(
                screen,
                area,
                widgets::wrapped(&format!("No preview. {}", faults.brief()), ALARM, area.width, ""),
            ),
            None => {}
        }
    }
}

/// The eight masks in two rows, at one scale, with two of a mask's rows in each character.
fn render_all(screen: &mut Buffer, area: Rect, pages: &[Page], current: usize) {
    let rows = Layout::vertical([Constraint::Fill(1); 2]).areas::<2>(area);
    let boxes = rows
        .into_iter()
        .flat_map(|row| Layout::horizontal([Constraint::Fill(1); 4]).spacing(1).areas::<4>(row));
    let (width, height) = pages.iter().fold((1, 1), |(width, height), page| {
        (page.size().width.max(width), page.size().height.max(height))
    });
    for (index, (page, frame)) in pages.iter().zip(boxes).enumerate() {
        let label =
            format!("{} {}", if index == current { '›' } else { ' ' }, Facing::ALL[index].name());
        Line::styled(label, if index == current { ACCENT } else { QUIET })
            .render(widgets::row(frame, 0), screen);
        if index == current {
            rest_cursor(screen, frame.as_position());
        }
        let picture = Rect { y: frame.y + 1, height: frame.height - 1, ..frame };
        // Columns of the mask for each character across, and so also rows for each character down.
        let scale = (width as f32 / f32::from(picture.width))
            .max(height as f32 / f32::from(picture.height));
        let along = |place: f32| (place * scale) as i32;
        for place in picture.positions() {
            let (x, y) = (f32::from(place.x - picture.x), f32::from(place.y - picture.y));
            let is_lit = |down: f32| {
                page.tiles
                    .get(Cell::new(along(x + 0.5), along(y + down)))
                    .is_some_and(|tile| tile.glyph != '0')
            };
            let has_eye = page.eye.is_some_and(|eye| {
                ((eye.x as f32 + 0.5) / scale).floor() == x
                    && ((eye.y as f32 + 0.5) / scale).floor() == y
            });
            let glyph =
                [' ', '▄', '▀', '█'][usize::from(is_lit(0.25)) * 2 + usize::from(is_lit(0.75))];
            screen[place].set_char(if has_eye { '@' } else { glyph }).set_style(if has_eye {
                ACCENT.bg(LIT.into())
            } else {
                Style::new().fg(LIT.into())
            });
        }
    }
}
