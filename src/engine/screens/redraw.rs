//! The canvas on which the player redraws a mask.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::viewport::WHITE_HEAT;
use super::{Mode, Play};
use crate::colour::Colour;
use crate::content::Mask;
use crate::engine::design::Redrawing;
use crate::engine::world::{self, Call, World};
use crate::files::Diagnostic;
use crate::grid::{Cell, Facing, Grid, Size};
use crate::term::widgets::{self, ACCENT, ALARM, AMBER, CURSOR, QUIET, RULE};
use crate::term::{Action, Context, Input, Mouse, rest_cursor};

const INK: Action = Action::new("change-ink", "change this cell", &["space"]);
const AS_IT_WAS: Action = Action::new("as-it-was", "put the mask back as it was", &["r"]);
pub const ACTIONS: [Action; 3] = [INK, AS_IT_WAS, Action::CONFIRM];

const LIT: Colour = Colour::hex(0x6a5230);
const HOT: Colour = Colour::hex(0xb07028);
/// Where the canvas starts on the screen.
const CORNER: Cell = Cell::new(2, 2);

pub struct Canvas {
    inks: Grid<char>,
    cursor: Cell,
    rules: Redrawing,
    budget: i64,
    /// What the game says of the drawing, and how that looks on the slant.
    note: String,
    diagonal: Option<Mask>,
}

impl Canvas {
    /// For the mask that the game is asking for, if it is.
    pub fn of(world: &World) -> Option<Self> {
        let mask = world.mask_to_redraw()?;
        let rules = world.design.redrawing;
        let side = 2 * rules.reach + 1;
        Some(Self {
            inks: Grid::from_fn(Size::new(side, side), |it| {
                mask.ink(it.x - rules.reach, it.y - rules.reach)
            }),
            cursor: Cell::new(rules.reach + 1, rules.reach),
            rules,
            budget: world.progress.redraw.as_ref()?.budget,
            note: String::new(),
            diagonal: None,
        })
    }

    fn drawing(&self) -> String {
        self.inks.rows().map(String::from_iter).collect::<Vec<_>>().join("/")
    }

    /// Brings the note and the diagonal up to date.
    pub fn review(&mut self, world: &mut World) {
        let drawing = self.drawing();
        let shape = world.design.shapes.get(&drawing).ok();
        self.diagonal = shape.map(|it| it.masks[Facing::RightUp].clone());
        let Some(words) = world.design.screen.redraw.clone() else { return };
        let call = Call { detail: drawing.into(), ..Call::default() };
        let note = world.dry_run(|world| world.fill(&words, &call));
        self.note = note.unwrap_or_else(|halt| Diagnostic::from(halt).brief());
    }

    fn change_ink(&mut self) {
        let ink = &mut self.inks[self.cursor];
        *ink = match *ink {
            '0' => '_',
            '_' if self.rules.burn > 0 => '*',
            '@' => '@',
            _ => '0',
        };
    }

    pub fn render(&self, screen: &mut Buffer, context: &Context) {
        let area = screen.area;
        widgets::wipe(screen, area);
        widgets::title_line(screen, area, "Redraw", "looking right");
        for (cell, &ink) in self.inks.iter() {
            let (text, style) = look(ink);
            let place = ((CORNER.x + 2 * cell.x) as u16, (CORNER.y + cell.y) as u16);
            screen.set_string(
                place.0,
                place.1,
                text,
                if cell == self.cursor { CURSOR } else { style },
            );
            if cell == self.cursor {
                rest_cursor(screen, place);
            }
        }

        let Ok(mask) = Mask::parse(&self.drawing().replace('/', "\n")) else { return };
        let left = (CORNER.x + 2 * self.inks.size().width + 3) as u16;
        let side = Rect::new(left, 2, area.width - left - 1, area.height - 3);
        let mut lines = vec![
            Line::styled(format!("Cost {} of {}", self.rules.cost(&mask), self.budget), ACCENT),
            Line::styled(format!("_ lights, and costs {}", self.rules.light), QUIET),
        ];
        lines.extend(
            (self.rules.burn > 0)
                .then(|| Line::styled(format!("* burns, and costs {}", self.rules.burn), QUIET)),
        );
        let (remark, style) = match self.rules.objection(&mask, self.budget) {
            Some(objection) => (objection, ALARM),
            None => (self.note.clone(), Style::new()),
        };
        lines.extend(widgets::wrapped(&format!("\n{remark}"), style, side.width, ""));
        lines.resize(lines.len().max(8), Line::default());
        if let Some(diagonal) = &self.diagonal {
            lines.push(Line::styled("On the slant:", QUIET));
            let area = diagonal.area_from(Cell::new(0, 0));
            let span = |x, y| look(diagonal.ink(x, y));
            let row = |y| {
                (area.first.x..=area.last().x)
                    .map(|x| span(x, y))
                    .map(|(text, style)| Span::styled(text, style))
                    .collect()
            };
            lines.extend((area.first.y..=area.last().y).map::<Line<'_>, _>(row));
        }
        widgets::lines(screen, side, lines);
        let hints = [
            (INK, "change"),
            (AS_IT_WAS, "as it was"),
            (Action::CONFIRM, "done"),
            (Action::BACK, "cancel"),
        ];
        widgets::hint_line(screen, area, &hints, context);
    }
}

fn look(ink: char) -> (&'static str, Style) {
    match ink {
        '@' => ("@ ", ACCENT.bg(LIT.into())),
        '_' => ("_ ", Style::new().fg(AMBER.into()).bg(LIT.into())),
        '*' => ("* ", Style::new().fg(WHITE_HEAT.into()).bg(HOT.into())),
        _ => ("· ", RULE),
    }
}

impl Play {
    pub(super) fn redraw(&mut self, input: &Input, context: &Context) {
        let Mode::Redrawing(canvas) = &mut self.mode else { return };
        let area = canvas.inks.size().area();
        match *input {
            Input::Action(Action::BACK) => {
                self.act(&world::Action::Draw(String::new()), context);
                self.mode = Mode::Walking;
            }
            Input::Action(INK) => canvas.change_ink(),
            Input::Action(AS_IT_WAS) => self.mode = Mode::Walking,
            Input::Action(Action::CONFIRM) => {
                // The game may have given a mask that the player could not have drawn.
                let is_as_it_was = Canvas::of(&self.world).is_some_and(|it| it.inks == canvas.inks);
                let drawing = if is_as_it_was { String::new() } else { canvas.drawing() };
                if self.act(&world::Action::Draw(drawing), context) {
                    self.mode = Mode::Walking;
                }
            }
            Input::Action(action) => {
                let (dx, dy) = action.stride().unwrap_or_default();
                canvas.cursor = area.clamp(canvas.cursor.offset(dx, dy));
            }
            Input::Mouse(Mouse::Press, place) => {
                let cell = Cell::new((place.x - CORNER.x).div_euclid(2), place.y - CORNER.y);
                if area.contains(cell) {
                    canvas.cursor = cell;
                    canvas.change_ink();
                }
            }
            _ => {}
        }
    }
}
