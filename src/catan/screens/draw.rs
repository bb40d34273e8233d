//! The board on the left, and on the right how fair it is.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::{Modifier, Style};
use ratatui::text::{Line, Span};

use super::{BOARD, Catan, EXPORT, PIN, REROLL, RULES, SWAP};
use crate::catan;
use crate::catan::{Resource, Strictness, Tile, Verdict};
use crate::colour::Colour;
use crate::files::printable;
use crate::hex::sheet::Zoom;
use crate::hex::{Hex, Side};
use crate::term::widgets::{self, ACCENT, ALARM, HexLook, QUIET};
use crate::term::{Action, Context};

const CORNER_NAMES: [char; 3] = ['A', 'B', 'C'];

fn colour(tile: Tile) -> Colour {
    Colour::hex(
        [0x14284a, 0x5c5240, 0x6e5a10, 0x1a4a24, 0x6a2e1c, 0x444858, 0x7a6428, 0x44702c]
            [tile as usize],
    )
}

impl Catan {
    pub(super) fn draw(&mut self, screen: &mut Buffer, context: &Context) {
        let area = screen.area;
        let verdict = catan::judge(&self.config, &self.board);
        let [left, bar, right] = Layout::horizontal([
            Constraint::Fill(1),
            Constraint::Length(1),
            Constraint::Length(25),
        ])
        .areas(area.inner(Margin::new(0, 1)));
        self.draw_board(screen, left, &verdict, context);
        widgets::bar(screen, bar);
        widgets::lines(screen, right, self.facts(&verdict));

        let seed = format!(
            "seed {}{}",
            self.board.seed,
            if self.is_by_hand { ", and by hand" } else { "" }
        );
        widgets::title_line(
            screen,
            area,
            &format!("Catan: {}", printable(&self.config.name)),
            &format!("{seed}  score {:.2}", verdict.score),
        );
        if let Some((message, is_failure)) = &self.message {
            widgets::message(screen, &printable(message), if *is_failure { ALARM } else { ACCENT });
        }
        let hints: &[_] = match self.held {
            Some(_) => &[(SWAP, "swap it with the hex at the cursor"), (Action::BACK, "cancel")],
            None => &[
                (REROLL, "deal"),
                (PIN, "pin"),
                (SWAP, "swap"),
                (RULES, "rules"),
                (BOARD, "board"),
                (EXPORT, "export"),
                (
                    if self.view.zoom == Zoom::Near { Action::ZOOM_OUT } else { Action::ZOOM_IN },
                    "zoom",
                ),
                (Action::HELP, "keys"),
            ],
        };
        widgets::hint_line(screen, area, hints, context);
        if let Some(prompt) = &mut self.prompt {
            prompt.render(screen, context);
        }
    }

    fn draw_board(
        &mut self,
        screen: &mut Buffer,
        area: Rect,
        verdict: &Verdict,
        context: &Context,
    ) {
        let board = &self.board;
        let zoom = self.view.zoom;
        let look = |hex: Hex| {
            let mut face = board.face(hex, zoom)?;
            let spot = board.spot(hex);
            let is_broken = verdict.broken.iter().any(|(_, hexes)| hexes.contains(&hex));
            let marks =
                [(self.held == Some(hex), '?'), (self.pins.contains(&hex), '*'), (is_broken, '!')];
            let marks: String =
                marks.into_iter().filter(|&(is_shown, _)| is_shown).map(|(_, mark)| mark).collect();
            if !marks.is_empty() {
                face.lines[1] = format!("{marks}{}", face.lines[1]);
            }
            let bold = |rgb| Style::new().fg(Colour::hex(rgb).into()).add_modifier(Modifier::BOLD);
            let number = if spot.and_then(|spot| spot.chit).is_some_and(|chit| chit.is_red()) {
                bold(0xff9080)
            } else {
                bold(0xffffff)
            };
            let mut line_styles = if board.is_land(hex) {
                [Style::new(), number, number]
            } else {
                face.lines
                    .each_ref()
                    .map(|line| if line.contains('~') { bold(0x4a78b8) } else { ACCENT })
            };
            if is_broken || self.held == Some(hex) {
                line_styles[1] = line_styles[1].add_modifier(Modifier::REVERSED);
            }
            Some(HexLook {
                face,
                paper: spot.map_or(Colour::NIGHT, |spot| colour(spot.tile)),
                line_styles,
            })
        };
        self.view.render(screen, area, context.display(), look);
        for (name, (corner, _)) in
            CORNER_NAMES.into_iter().zip(&verdict.best_corners).filter(|_| zoom == Zoom::Near)
        {
            let hex = corner.0[0];
            for side in Side::ALL.into_iter().filter(|&side| hex.corner(side) == *corner) {
                self.view.put(screen, Zoom::corner(hex, side), name, widgets::CURSOR);
            }
        }
    }

    fn facts(&self, verdict: &Verdict) -> Vec<Line<'static>> {
        let heading = |text: &'static str| Line::styled(text, QUIET);
        let most = verdict.pips.into_iter().fold(14, i32::max);
        let mut lines = vec![heading(" Pips")];
        lines.extend(Resource::ALL.map(|resource| {
            let pips = verdict.pips[resource as usize];
            let tile = Tile::ALL.into_iter().find(|tile| tile.resource() == Some(resource));
            let ink = tile.map_or(Colour::TEXT, |tile| colour(tile).mix(Colour::TEXT, 0.3));
            Line::from(vec![
                Span::raw(format!(" {:<5}{pips:>3} ", resource.name())),
                Span::styled("■".repeat((pips * 14 / most) as usize), Style::new().fg(ink.into())),
            ])
        }));
        lines.push(heading(" Best corners"));
        lines.extend(CORNER_NAMES.into_iter().zip(&verdict.best_corners).map(
            |(name, (corner, pips))| {
                let chits: Vec<_> = corner
                    .0
                    .iter()
                    .filter_map(|&hex| self.board.spot(hex)?.chit)
                    .map(|chit| chit.0.to_string())
                    .collect();
                Line::from(vec![
                    Span::styled(format!(" {name} "), ACCENT),
                    Span::raw(format!("{:<9}{pips:>3} pips", chits.join(" "))),
                ])
            },
        ));
        lines.push(heading(" Rules (strict in bold)"));
        lines.extend(self.config.rules.iter().map(|(rule, strictness)| {
            let is_broken = verdict.broken.iter().any(|(broken, _)| broken == rule);
            let style = if *strictness == Strictness::Strict {
                Style::new().add_modifier(Modifier::BOLD)
            } else {
                QUIET
            };
            Line::from(vec![
                if is_broken { Span::styled(" !", ALARM) } else { Span::raw("  ") },
                Span::styled(
                    rule.name(),
                    if is_broken { style.fg(ALARM.fg.unwrap_or_default()) } else { style },
                ),
            ])
        }));
        lines.extend([Line::default(), heading(" * pinned"), heading(" ! breaks a rule")]);
        lines
    }
}
