//! The board on the left, and on the right how fair it is.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::{Modifier, Style};

use super::{BOARD, Catan, EXPORT, FOG, NOTES, PIN, REROLL, RULES, SAVE, SWAP, facts};
use crate::catan;
use crate::catan::{Board, Tile, Verdict};
use crate::colour::Colour;
use crate::files::printable;
use crate::grid::{Area, Cell};
use crate::hex::sheet::Zoom;
use crate::hex::{Hex, Side};
use crate::term::widgets::{self, ACCENT, ALARM, HexLook, bold};
use crate::term::{Action, ColourScheme, Context};

pub const CORNER_NAMES: [char; 3] = ['A', 'B', 'C'];
const FOG_COLOUR: Colour = Colour::hex(0x32323e);

pub fn colour(tile: Tile) -> Colour {
    Colour::hex(
        [0x14284a, 0x5c5240, 0x6e5a10, 0x1a4a24, 0x6a2e1c, 0x444858, 0x7a6428, 0x44702c]
            [tile as usize],
    )
}

pub fn chit_style(is_red: bool, scheme: ColourScheme) -> Style {
    match scheme {
        _ if !is_red => bold(Colour::hex(0xffffff)),
        // Red on a green tile is what the colour-blind read worst.
        ColourScheme::ColourBlind => ACCENT.add_modifier(Modifier::UNDERLINED),
        _ => bold(Colour::hex(0xff9080)),
    }
}

impl Catan {
    pub(super) fn draw(&mut self, screen: &mut Buffer, context: &Context) {
        let area = screen.area;
        let board = self.board();
        let verdict = catan::judge(&self.config, &board);
        let [left, bar, right] = Layout::horizontal([
            Constraint::Fill(1),
            Constraint::Length(1),
            Constraint::Length(facts::WIDTH),
        ])
        .areas(area.inner(Margin::new(0, 1)));
        self.fit(&board, left);
        self.draw_board(screen, left, &board, &verdict, context);
        widgets::bar(screen, bar);
        widgets::lines(screen, right, self.facts(&verdict, right.height.into()));

        let seed = board.origin();
        widgets::title_line(
            screen,
            area,
            &format!(
                "Catan: {}{}",
                widgets::clipped(&self.config.name, 24),
                if self.is_revealed { ", fog lifted" } else { "" }
            ),
            &format!("{seed}  score {:.2}", verdict.score),
        );
        if let Some((message, is_failure)) = &self.message {
            widgets::message(screen, &printable(message), if *is_failure { ALARM } else { ACCENT });
        }
        widgets::hint_line(screen, area, &self.hints(), context);
        if let Some(prompt) = &mut self.prompt {
            prompt.render(screen, context);
        }
    }

    /// Those that come last are left out first.
    fn hints(&self) -> Vec<(Action, &'static str)> {
        if self.held.is_some() {
            return vec![(SWAP, "swap it with the hex at the cursor"), (Action::BACK, "cancel")];
        }
        let zoom = if self.view.zoom == Zoom::Near { Action::ZOOM_OUT } else { Action::ZOOM_IN };
        let mut hints = vec![(REROLL, "deal")];
        hints.extend(self.state.board.has_fog().then_some((FOG, "fog")));
        hints.extend((!self.config.notes.is_empty()).then_some((NOTES, "notes")));
        hints.extend([(RULES, "rules"), (BOARD, "board"), (EXPORT, "export"), (SAVE, "save")]);
        hints.extend([(PIN, "pin"), (SWAP, "swap"), (zoom, "zoom"), (Action::HELP, "keys")]);
        hints
    }

    fn draw_board(
        &mut self,
        screen: &mut Buffer,
        area: Rect,
        board: &Board,
        verdict: &Verdict,
        context: &Context,
    ) {
        let zoom = self.view.zoom;
        let look = |hex: Hex| {
            let mut face = board.face(hex, zoom)?;
            let spot = board.spot(hex);
            let is_broken = verdict.broken.iter().any(|(_, hexes)| hexes.contains(&hex));
            let marks = [
                (self.held == Some(hex), '?'),
                (self.state.pins.contains(&hex), '*'),
                (is_broken, '!'),
            ];
            let marks: String =
                marks.into_iter().filter(|&(is_shown, _)| is_shown).map(|(_, mark)| mark).collect();
            if !marks.is_empty() {
                face.lines[1] = format!("{marks}{}", face.lines[1]);
            }
            let chit = spot.filter(|spot| !spot.is_hidden).and_then(|spot| spot.chit);
            let number = chit_style(chit.is_some_and(|it| it.is_red()), context.display().scheme);
            let mut line_styles = if spot.is_some_and(|spot| spot.is_hidden) {
                [bold(Colour::hex(0xa8a8b8)); 3]
            } else if board.is_land(hex) {
                [Style::new(), number, number.remove_modifier(Modifier::UNDERLINED)]
            } else {
                face.lines.each_ref().map(|line| {
                    if line.contains('~') { bold(Colour::hex(0x4a78b8)) } else { ACCENT }
                })
            };
            if is_broken || self.held == Some(hex) {
                line_styles[1] = line_styles[1].add_modifier(Modifier::REVERSED);
            }
            Some(HexLook {
                face,
                paper: spot.map_or(Colour::NIGHT, |spot| {
                    if spot.is_hidden { FOG_COLOUR } else { colour(spot.tile) }
                }),
                line_styles,
            })
        };
        self.view.render(screen, area, context.display(), look);
        if zoom == Zoom::Far {
            self.draw_port_labels(screen, board);
        }
        for (name, (corner, _)) in
            CORNER_NAMES.into_iter().zip(&verdict.best_corners).filter(|_| zoom == Zoom::Near)
        {
            let hex = corner.0[0];
            for side in Side::ALL.into_iter().filter(|&side| hex.corner(side) == *corner) {
                self.view.put(screen, Zoom::corner(hex, side), name, widgets::CURSOR);
            }
        }
    }

    /// Tells the view how much there is to show, and zooms to fit it unless the user has zoomed.
    fn fit(&mut self, board: &Board, area: Rect) {
        let extent = |zoom: Zoom| {
            // The cursor stands beside a hex.
            let beside = board.spots.iter().map(|spot| zoom.area(spot.hex).grown(1, 0));
            let drawn = board.characters(zoom).into_iter().map(|(cell, ..)| cell);
            let cells = drawn.chain(beside.flat_map(|area| [area.first, area.last()]));
            let first = cells.clone().reduce(|a, b| Cell::new(a.x.min(b.x), a.y.min(b.y)))?;
            let last = cells.reduce(|a, b| Cell::new(a.x.max(b.x), a.y.max(b.y)))?;
            Some(Area::spanning(first, last))
        };
        let fits =
            |it: Area| it.size.width <= area.width.into() && it.size.height <= area.height.into();
        if !self.has_zoomed {
            self.view.zoom =
                if extent(Zoom::Near).is_some_and(fits) { Zoom::Near } else { Zoom::Far };
        }
        self.view.extent = extent(self.view.zoom);
    }

    /// From afar a label runs into the gap where the cursor stands, and the label matters more.
    fn draw_port_labels(&self, screen: &mut Buffer, board: &Board) {
        for hex in board.ports.iter().map(|port| port.hex.step(port.side)) {
            let drawn =
                board.face(hex, Zoom::Far).into_iter().flat_map(|face| Zoom::Far.draw(hex, &face));
            for (cell, glyph, _) in drawn.filter(|(cell, ..)| !Zoom::Far.area(hex).contains(*cell))
            {
                self.view.put(screen, cell, glyph, ACCENT.remove_modifier(Modifier::REVERSED));
            }
        }
    }
}
