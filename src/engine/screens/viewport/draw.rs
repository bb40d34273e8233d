//! Draws the map as the player knows it: lit, remembered or unseen.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Modifier, Style};

use crate::colour::{Colour, ColourLevel};
use crate::content::{Material, Role};
use crate::engine::explore::{Game, Light, Thing};
use crate::grid::{Area, Cell};
use crate::launch::settings::Theme;
use crate::term::widgets::{AMBER, cells};
use crate::term::{Display, rest_cursor};

const FIRELIGHT: Colour = Colour::hex(0xffa040);
const MOONLIGHT: Colour = Colour::hex(0x8090c8);
const FOG: Colour = Colour::hex(0x2a2a3e);

pub struct Viewport<'a> {
    pub game: &'a Game,
    pub theme: Theme,
    pub display: Display,
    /// The classic theme has no memory, but a cursor needs one to travel by.
    pub recalls: bool,
}

impl Viewport<'_> {
    /// Draws the map from its cell `first` on.
    pub fn render(&self, screen: &mut Buffer, area: Rect, first: Cell) {
        let shown = Area::new(first, cells(area).size);
        let light = self.game.torchlight(shown);
        for (position, cell) in area.positions().zip(shown.cells()) {
            let (glyph, style) = match self.theme {
                _ if cell == self.game.at() => (
                    '@',
                    self.dusk(cell, &light)
                        .1
                        .fg(Colour::hex(0xffffff).into())
                        .add_modifier(Modifier::BOLD),
                ),
                Theme::Dusk | Theme::Stealth => self.dusk(cell, &light),
                Theme::Classic => self.classic(cell),
            };
            let style =
                if self.theme == Theme::Classic { Style { bg: None, ..style } } else { style };
            screen[position].set_char(glyph).set_style(style);
            if cell == self.game.at() {
                rest_cursor(screen, position);
            }
        }
    }

    fn dusk(&self, cell: Cell, torches: &Light) -> (char, Style) {
        let game = self.game;
        let Some(material) = game.map().material(cell).filter(|_| game.has_seen(cell)) else {
            let is_frontier = game.map().size().contains(cell)
                && cell
                    .neighbours()
                    .into_iter()
                    .any(|near| game.has_seen(near) && !game.map().solid().contains(near));
            return (
                if !is_frontier {
                    ' '
                } else if self.display.ascii {
                    '`'
                } else {
                    '░'
                },
                self.faint(FOG),
            );
        };
        let rules = game.world().rules;
        let (glyph, colour, stands_out) = self.face(cell, material);
        if !game.sees(cell) {
            let recalled =
                |colour: Colour, share| Colour::NIGHT.mix(colour.mix(MOONLIGHT, 0.45), share);
            let ink = if stands_out {
                Colour::NIGHT.mix(colour, 0.8)
            } else {
                recalled(colour, rules.remembered)
            };
            let paper = recalled(
                material.background,
                rules.remembered * if material.solid { 0.5 } else { 0.2 },
            );
            let glyph = if material.character == ' ' && material.walkable && !stands_out {
                ' '
            } else {
                glyph
            };
            return (
                glyph,
                if stands_out { Style::new().fg(ink.into()) } else { self.faint(ink) }
                    .bg(paper.into()),
            );
        }
        if self.theme == Theme::Stealth {
            let shade = |colour: Colour| match torches.at(cell) {
                0.0 => Colour::NIGHT.mix(colour.mix(MOONLIGHT, 0.25), 0.52),
                level => colour.mix(FIRELIGHT, 0.12 + 0.2 * level),
            };
            let ink = if stands_out || material.solid { colour } else { shade(colour) };
            let style = Style::new().fg(ink.into()).bg(shade(material.background).into());
            // Light must show without colour too.
            let is_lit_floor = torches.at(cell) > 0.0
                && material.walkable
                && material.role.is_none()
                && !stands_out;
            let glyph = if is_lit_floor && self.display.colours < ColourLevel::Indexed {
                '*'
            } else {
                glyph
            };
            return (glyph, if stands_out { style.add_modifier(Modifier::BOLD) } else { style });
        }
        let distance = (game.at().screen_distance(cell) / rules.lantern_reach as f32).min(1.0);
        let lantern = 1.0 - (1.0 - rules.faintest) * distance;
        let torch = torches.at(cell);
        let level = lantern + (1.0 - lantern) * torch;
        let warmth = 0.10 * (1.0 - distance).powi(2) + 0.22 * torch * torch;
        let ink = if stands_out {
            colour
        } else {
            Colour::NIGHT.mix(colour.mix(FIRELIGHT, warmth), 0.25 + 0.75 * level)
        };
        let style = Style::new()
            .fg(ink.into())
            .bg(Colour::NIGHT.mix(material.background.mix(FIRELIGHT, warmth), level).into());
        (glyph, if stands_out { style.add_modifier(Modifier::BOLD) } else { style })
    }

    fn classic(&self, cell: Cell) -> (char, Style) {
        let game = self.game;
        let in_view = game.sees(cell);
        match game.map().material(cell).filter(|_| in_view || (self.recalls && game.has_seen(cell)))
        {
            Some(material) => {
                let (glyph, _, stands_out) = self.face(cell, material);
                let is_gone = matches!(material.role, Some(Role::Key(_))) && !stands_out;
                let glyph = if stands_out || game.is_open_door(cell) {
                    glyph
                } else if is_gone {
                    ' '
                } else if material.character.is_ascii() {
                    material.character
                } else {
                    // It may be only a stand-in for its glyph.
                    material.glyph
                };
                (glyph, if in_view { Style::new() } else { self.faint(Colour::hex(0x707078)) })
            }
            None if cell.neighbours().into_iter().any(|near| game.sees(near)) => {
                ('░', Style::new().fg(Colour::hex(0x8c8c8c).into()))
            }
            None => ('▓', Style::new().fg(Colour::hex(0x8c8c8c).into())),
        }
    }

    /// A cell's glyph and colour in full light, and whether it is a thing to notice.
    fn face(&self, cell: Cell, material: Material<'_>) -> (char, Colour, bool) {
        let own = if self.display.ascii && !material.glyph.is_ascii() {
            material.character
        } else {
            material.glyph
        };
        let own = if own == ' ' { '·' } else { own };
        match self.game.thing(cell) {
            _ if self.game.is_open_door(cell) => ('/', material.colour, false),
            Some(Thing::Item(index)) => {
                let item = &self.game.map().notes().items[index];
                (item.glyph, item.colour, true)
            }
            Some(Thing::Sign(_)) if self.game.progress().signs_read.contains(&cell) => {
                ('?', Colour::TEXT, true)
            }
            Some(Thing::Sign(_)) => ('?', AMBER, true),
            Some(Thing::Key(_) | Thing::LockedDoor(_) | Thing::Exit) => {
                (own, material.colour, true)
            }
            None if material.role == Some(Role::Torch) && !self.game.is_burning(cell) => {
                ('¡', Colour::hex(0x8c8a98), false)
            }
            None if matches!(material.role, Some(Role::Key(_))) => ('·', Colour::TEXT, false),
            None => (own, material.colour, false),
        }
    }

    /// With few colours there is no dim shade of `colour`, so the terminal's own dimness serves.
    fn faint(&self, colour: Colour) -> Style {
        match self.display.colours {
            ColourLevel::None => Style::new().add_modifier(Modifier::DIM),
            ColourLevel::Basic => Style::new().fg(ratatui::style::Color::DarkGray),
            _ => Style::new().fg(colour.into()),
        }
    }
}
