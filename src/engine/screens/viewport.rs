//! Draws the map as the player knows it: lit, remembered or unseen.

use ratatui::buffer::{self, Buffer};
use ratatui::layout::Rect;
use ratatui::style::{Modifier, Style};

use super::by_character::ByCharacter;
use super::camera::cell_width;
use super::marks::pointer;
use crate::colour::{Colour, ColourLevel};
use crate::content::{Material, Role};
use crate::engine::world::{Thing, World};
use crate::grid::{Area, BitGrid, Cell, Facing, Grid, Size};
use crate::launch::settings::Theme;
use crate::sight::Light;
use crate::term::{ColourScheme, Display, rest_cursor, widgets};

const FIRELIGHT: Colour = Colour::hex(0xffa040);
const MOONLIGHT: Colour = Colour::hex(0x8090c8);
pub const WHITE_HEAT: Colour = Colour::hex(0xfff0c0);
pub const LIT_FLOOR: char = ':';
const LIT_GREY: Colour = Colour::hex(0x444444);
const LIT_GOLD: Colour = Colour::hex(0x806020);
const FOG: Colour = Colour::hex(0x2a2a3e);

/// With fewer colours a tint is easily lost, so lit floor has a glyph of its own.
pub fn marks_light(display: Display) -> bool {
    display.colours < ColourLevel::True
}

/// A part of the screen, addressed by the cells of the map that it shows.
pub struct Canvas<'a> {
    screen: &'a mut Buffer,
    corner: (u16, u16),
    pub shown: Area,
    cell_width: i32,
}

impl<'a> Canvas<'a> {
    /// Shows the map from its cell `first` on.
    pub fn new(screen: &'a mut Buffer, area: Rect, first: Cell, world: &World) -> Self {
        let cell_width = cell_width(world);
        let size = Size::new(i32::from(area.width) / cell_width, area.height.into());
        Self { screen, corner: (area.x, area.y), shown: Area::new(first, size), cell_width }
    }

    #[inline]
    fn place(&self, cell: Cell) -> Option<(u16, u16)> {
        let local = self.shown.contains(cell).then(|| self.shown.local(cell))?;
        Some((self.corner.0 + (local.x * self.cell_width) as u16, self.corner.1 + local.y as u16))
    }

    /// With no glyph, what is there is restyled.
    pub fn put(&mut self, cell: Cell, glyph: Option<char>, style: Style) {
        self.put_wide(cell, glyph.map(|glyph| [glyph, ' ']), style);
    }

    /// Marks a cell. Where cells are square, what was there moves over and is still seen.
    pub fn tag(&mut self, cell: Cell, glyph: char, style: Style) {
        let Some((x, y)) = self.place(cell) else { return };
        if self.cell_width > 1 {
            self.screen[(x + 1, y)] = self.screen[(x, y)].clone();
        }
        self.screen[(x, y)].set_char(glyph).set_style(style);
    }

    /// The second glyph is drawn only where cells are square.
    pub fn put_wide(&mut self, cell: Cell, glyphs: Option<[char; 2]>, style: Style) {
        let Some((x, y)) = self.place(cell) else { return };
        let first = self.screen.index_of(x, y);
        draw(&mut self.screen.content[first..][..self.cell_width as usize], glyphs, style);
    }

    /// The places of each cell in one of its rows, which is counted from the top.
    fn row(&mut self, y: i32) -> impl Iterator<Item = &mut [buffer::Cell]> {
        let first = self.screen.index_of(self.corner.0, self.corner.1 + y as u16);
        let length = (self.shown.size.width * self.cell_width) as usize;
        self.screen.content[first..][..length].chunks_exact_mut(self.cell_width as usize)
    }

    pub fn rest_cursor(&mut self, cell: Cell) {
        self.place(cell).into_iter().for_each(|place| rest_cursor(self.screen, place));
    }
}

#[inline(always)]
fn draw(places: &mut [buffer::Cell], glyphs: Option<[char; 2]>, style: Style) {
    for (column, place) in places.iter_mut().enumerate() {
        if let Some(glyphs) = glyphs {
            widgets::set_glyph(place, glyphs[column]);
        }
        widgets::set_style(place, style);
    }
}

pub struct Viewport<'a> {
    pub world: &'a World,
    pub theme: Theme,
    pub display: Display,
    /// The classic theme has no memory, but a cursor needs one to travel by.
    pub recalls: bool,
}

/// How a cell looks in full light.
#[derive(Clone, Copy)]
struct Face<'a> {
    material: Material<'a>,
    glyph: char,
    colour: Colour,
    /// Whether it is a thing to notice.
    stands_out: bool,
}

impl Face<'_> {
    /// Only a mass fills both halves of a square cell.
    fn halves(self, glyph: char) -> [char; 2] {
        let material = self.material;
        let is_bulky = !material.walkable || material.solid && material.role.is_none();
        [glyph, if is_bulky && !self.stands_out { glyph } else { ' ' }]
    }
}

/// The glyphs of a cell's two halves, and their style.
type Look = ([char; 2], Style);

/// What is the same for all the cells of one material.
struct Ground<'a> {
    material: Material<'a>,
    /// How a bare cell looks out of view, unless the material has a role, and that may differ.
    remembered: Option<Look>,
}

impl Viewport<'_> {
    pub fn render(&self, canvas: &mut Canvas<'_>) {
        let world = self.world;
        let shown = canvas.shown;
        if shown.size.count() == 0 {
            return;
        }
        let in_view = shown.overlap(world.view_area());
        let light = world.light(in_view.grown(1, 1));
        let burning = world.burning_in(in_view);
        let things = self.topmost_things(shown);
        let frontier = self.frontier(shown);
        let (blank, fog) = (self.unseen(false), self.unseen(true));
        let mut grounds = ByCharacter::new(|c| self.ground(c));
        for y in 0..shown.size.height {
            for (x, places) in (0..).zip(canvas.row(y)) {
                let local = Cell::new(x, y);
                let cell = shown.first.offset(x, y);
                let ground = world.has_seen(cell).then(|| grounds.get(world.map().cells()[cell]));
                let thing = things[local];
                let (glyphs, style) = match ground {
                    _ if self.theme == Theme::Classic || world.in_view(cell) => {
                        self.paint(cell, ground, thing, &light, &burning)
                    }
                    None if frontier.contains(local) => fog,
                    None => blank,
                    Some(Ground { remembered: Some(look), .. })
                        if thing.is_none() && !world.level().is_link(cell) =>
                    {
                        *look
                    }
                    Some(_) => self.paint(cell, ground, thing, &light, &burning),
                };
                draw(places, Some(glyphs), style);
            }
        }
        let player = world.player();
        let style = widgets::bold(player.traits.colour);
        canvas.put_wide(world.at(), Some([player.glyph(), pointer(player)]), style);
        canvas.rest_cursor(world.at());
    }

    fn paint(
        &self,
        cell: Cell,
        ground: Option<&Ground<'_>>,
        thing: Option<&Thing>,
        light: &Light,
        burning: &[Cell],
    ) -> Look {
        let world = self.world;
        let face = ground.map(|ground| self.face(cell, ground.material, thing));
        let (mut glyph, mut style) = match (self.theme, face) {
            (Theme::Classic, _) => self.classic(cell, face),
            (_, None) => return self.unseen(false),
            (_, Some(face)) if !world.in_view(cell) => self.remembered(face),
            (_, Some(face)) if world.level().is_dark => self.in_the_dark(cell, face, light),
            (_, Some(face)) => self.by_lantern(cell, face, light),
        };
        if let Some(face) = face.filter(|it| it.material.walkable)
            && world.in_view(cell)
            && burning.contains(&cell)
        {
            style = style.bg(Colour::NIGHT.mix(light.colour(cell), 0.68).into());
            if !face.stands_out {
                (glyph, style) = ('*', style.fg(WHITE_HEAT.into()).add_modifier(Modifier::BOLD));
            }
        }
        (face.map_or([glyph; 2], |face| face.halves(glyph)), style)
    }

    fn ground(&self, character: char) -> Ground<'_> {
        let material = self.world.map().materials().get(character);
        let glyph = self.glyph(material);
        let face = Face { material, glyph, colour: material.colour, stands_out: false };
        let (glyph, style) = self.remembered(face);
        let look = (face.halves(glyph), style);
        Ground { material, remembered: material.role.is_none().then_some(look) }
    }

    /// The thing to draw on each cell of `shown`, counted from its first.
    fn topmost_things(&self, shown: Area) -> Grid<Option<&Thing>> {
        let mut things = self.world.shown_in(shown);
        things.sort_by_key(|thing| {
            (thing.traits.blocks, thing.thoughts.is_some(), thing.kind.is_item)
        });
        let mut topmost = Grid::new(shown.size, None);
        things.into_iter().for_each(|thing| topmost[shown.local(thing.at)] = Some(thing));
        topmost
    }

    /// The cells of the map beside open ones that have been seen, counted from the first `shown`.
    fn frontier(&self, shown: Area) -> BitGrid {
        let level = self.world.level();
        // To one who sees only by lamps, nearly all the world is frontier.
        if level.is_dark && self.world.player().traits.in_dark <= 2 {
            return BitGrid::default();
        }
        let open = |first| level.seen.word_at(first) & !level.map.solid().word_at(first);
        BitGrid::from_words(shown.size, |local| {
            let first = shown.first.offset(local.x, local.y);
            let beside = Facing::ALL.iter().fold(0, |all, &way| all | open(first.step(way)));
            beside & level.map.size().word_at(first)
        })
    }

    fn unseen(&self, is_frontier: bool) -> Look {
        let fog = if self.display.ascii { '`' } else { '░' };
        ([if is_frontier { fog } else { ' ' }; 2], self.faint(FOG))
    }

    fn remembered(&self, Face { material, glyph, colour, stands_out }: Face<'_>) -> (char, Style) {
        let share = self.world.design.screen.remembered as f32 / 100.0;
        let recalled =
            |colour: Colour, share| Colour::NIGHT.mix(colour.mix(MOONLIGHT, 0.45), share);
        let paper = recalled(material.background, share * if material.solid { 0.5 } else { 0.2 });
        if stands_out {
            return (
                glyph,
                Style::new().fg(Colour::NIGHT.mix(colour, 0.8).into()).bg(paper.into()),
            );
        }
        let is_blank = material.character == ' ' && material.walkable;
        (if is_blank { ' ' } else { glyph }, self.faint(recalled(colour, share)).bg(paper.into()))
    }

    /// From 0 to 1.
    fn lamplight(&self, cell: Cell, light: &Light) -> f32 {
        f32::from(light.seen_from(&self.world.level().solid, self.world.at(), cell)) / 255.0
    }

    fn in_the_dark(&self, cell: Cell, face: Face<'_>, light: &Light) -> (char, Style) {
        let Face { material, glyph, colour, stands_out } = face;
        let level = self.lamplight(cell, light);
        let lamp = light.colour(cell);
        // On a light ground the dark is a shadow, well apart from the pale of what is remembered.
        let (gloom, lit_ground) = match self.display.scheme {
            ColourScheme::Light => (1.0, LIT_GOLD),
            _ => (0.52, LIT_GREY),
        };
        let shade = |colour: Colour| match level {
            0.0 => Colour::NIGHT.mix(colour.mix(MOONLIGHT, 0.25), gloom),
            _ => colour.mix(lamp, 0.16 + 0.24 * level),
        };
        let ink = if stands_out || material.solid { colour } else { shade(colour) };
        let style = Style::new().fg(ink.into()).bg(shade(material.background).into());
        let is_floor = material.walkable && !material.solid && material.role.is_none();
        match (stands_out, is_floor && marks_light(self.display)) {
            (true, _) => (glyph, style.add_modifier(Modifier::BOLD)),
            // The nearest tint of so few is often a sickly one.
            (_, true) if level > 0.0 => (LIT_FLOOR, style.fg(lamp.into()).bg(lit_ground.into())),
            (_, true) if glyph == LIT_FLOOR => ('·', style),
            _ => (glyph, style),
        }
    }

    fn by_lantern(&self, cell: Cell, face: Face<'_>, light: &Light) -> (char, Style) {
        let Face { material, glyph, colour, stands_out } = face;
        let design = &self.world.design;
        let distance = (design.distance_squared(self.world.at(), cell) as f32).sqrt();
        let distance = (distance / design.screen.lantern_reach as f32).min(1.0);
        let lantern = 1.0 - (1.0 - design.screen.faintest as f32 / 100.0) * distance;
        let lamp = self.lamplight(cell, light);
        let level = lantern + (1.0 - lantern) * lamp;
        let warmth = 0.10 * (1.0 - distance).powi(2) + 0.22 * lamp * lamp;
        let tint = if lamp > 0.0 { light.colour(cell) } else { FIRELIGHT };
        let ink = if stands_out {
            colour
        } else {
            Colour::NIGHT.mix(colour.mix(tint, warmth), 0.25 + 0.75 * level)
        };
        let style = Style::new()
            .fg(ink.into())
            .bg(Colour::NIGHT.mix(material.background.mix(tint, warmth), level).into());
        (glyph, if stands_out { style.add_modifier(Modifier::BOLD) } else { style })
    }

    fn classic(&self, cell: Cell, face: Option<Face<'_>>) -> (char, Style) {
        let world = self.world;
        let in_view = world.in_view(cell);
        let Some(Face { material, glyph, stands_out, .. }) =
            face.filter(|_| in_view || self.recalls)
        else {
            let is_fringe = cell.neighbours().into_iter().any(|near| world.in_view(near));
            return (
                if is_fringe { '░' } else { '▓' },
                Style::new().fg(Colour::hex(0x8c8c8c).into()),
            );
        };
        let glyph = match material.role {
            _ if stands_out || world.level().is_open_door(cell) => glyph,
            Some(Role::Key(_)) => ' ',
            _ if material.character.is_ascii() => material.character,
            // It may be only a stand-in for its glyph.
            _ => material.glyph,
        };
        (glyph, if in_view { Style::new() } else { self.faint(Colour::hex(0x707078)) })
    }

    fn glyph(&self, material: Material<'_>) -> char {
        let is_drawable = !self.display.ascii || material.glyph.is_ascii();
        let glyph = if is_drawable { material.glyph } else { material.character };
        if glyph == ' ' { '·' } else { glyph }
    }

    fn face<'m>(&self, cell: Cell, material: Material<'m>, thing: Option<&Thing>) -> Face<'m> {
        let level = self.world.level();
        let own = self.glyph(material);
        let (glyph, colour, stands_out) = match (thing, material.role) {
            (Some(sign), _) if sign.kind.is_sign && sign.is_read => {
                (sign.glyph(), Colour::TEXT, true)
            }
            (Some(thing), _) => (thing.glyph(), thing.traits.colour, true),
            (_, None) if level.is_link(cell) && own == '·' => ('>', Colour::TEXT, true),
            (_, None) => (own, material.colour, level.is_link(cell)),
            _ if level.is_open_door(cell) => ('/', material.colour, false),
            (_, Some(Role::Torch)) if !level.burning.contains(cell) => {
                ('¡', Colour::hex(0x8c8a98), false)
            }
            (_, Some(Role::Key(_))) if level.spent.contains(&cell) => ('·', Colour::TEXT, false),
            _ => (own, material.colour, level.is_landmark(cell)),
        };
        Face { material, glyph, colour, stands_out }
    }

    /// With few colours there is no dim shade of `colour`, so the terminal's own dimness serves.
    #[inline]
    fn faint(&self, colour: Colour) -> Style {
        match self.display.colours {
            ColourLevel::None => Style::new().add_modifier(Modifier::DIM),
            ColourLevel::Basic => Style::new().fg(ratatui::style::Color::DarkGray),
            _ => Style::new().fg(colour.into()),
        }
    }
}
