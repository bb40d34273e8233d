//! What is drawn over the map: dangers, the goal, and creatures that are heard or kept track of.

use ratatui::style::{Modifier, Style};

use super::viewport::Canvas;
use crate::colour::Colour;
use crate::content::Role;
use crate::engine::design::Behaviour;
use crate::engine::world::{Danger, Thing, World};
use crate::grid::{Cell, Facing};
use crate::term::ColourScheme;
use crate::term::widgets::bold;

pub const ARROWS: [char; 8] = ['↑', '↗', '→', '↘', '↓', '↙', '←', '↖'];
pub const GOAL: Colour = Colour::hex(0x7ff0ff);
const GAZE: Colour = Colour::hex(0xff9ad8);
const WARY: Colour = Colour::hex(0xffe060);
const ROUSED: Colour = Colour::hex(0xff8060);
const DROWSY: Colour = Colour::hex(0x9ab0e0);

/// A glyph for bare floor, and colours for any.
pub fn marking(danger: Danger, scheme: ColourScheme) -> (char, Style) {
    // To an eye that lacks red, a red ground is one more shade of the floor.
    let is_red_safe = scheme != ColourScheme::ColourBlind;
    let (glyph, ink, paper) = match danger {
        Danger::SeenNext if is_red_safe => ('°', 0xe09ab0, 0x4c2440),
        Danger::SeenNext => ('°', 0x90a0ff, 0x242a60),
        Danger::SeenNow if is_red_safe => ('×', 0xffa090, 0x7c2a2c),
        Danger::SeenNow => ('×', 0xffffff, 0x8c40b8),
        Danger::Struck if is_red_safe => ('!', 0xc42020, 0xffffff),
        Danger::Struck => ('!', 0xff8040, 0x000000),
    };
    let paper = Colour::hex(paper).into();
    let style = match danger {
        // Reversed, so that it is a block however few colours there are.
        Danger::Struck => bold(Colour::hex(ink)).add_modifier(Modifier::REVERSED),
        _ => Style::new().fg(Colour::hex(ink).into()).remove_modifier(Modifier::DIM),
    };
    (glyph, style.bg(paper))
}

/// For a cell whose own glyph must stay.
fn marking_under(danger: Danger, scheme: ColourScheme) -> Style {
    let (_, style) = marking(danger, scheme);
    let style = match danger {
        // Sixteen colours have no such grounds, so the glyph takes the mark's ink too.
        _ if scheme == ColourScheme::ColourBlind => style,
        Danger::Struck => Style { bg: style.fg, ..Style::new() },
        _ => Style { bg: style.bg, ..Style::new() },
    };
    style.add_modifier(Modifier::UNDERLINED)
}

pub fn footsteps() -> (char, Style) {
    ('~', bold(Colour::hex(0xd0b0ff)))
}

fn is_bare(world: &World, cell: Cell) -> bool {
    let level = world.level();
    let is_shown = |id| id == World::PLAYER || world.is_shown(world.thing(id));
    !level.index.at(cell).any(|it| is_shown(it.id))
        && matches!(level.role(cell), None | Some(Role::Key(_)))
        && !level.landmarks.contains(&cell)
}

pub fn dangers(canvas: &mut Canvas<'_>, world: &World, scheme: ColourScheme) {
    let is_shown =
        |&(&cell, &danger): &(&Cell, &Danger)| world.has_seen(cell) || danger == Danger::Struck;
    for (&cell, &danger) in world.dangers().iter().filter(is_shown) {
        if is_bare(world, cell) {
            let (glyph, style) = marking(danger, scheme);
            canvas.tag(cell, glyph, style);
        } else {
            canvas.put(cell, None, marking_under(danger, scheme));
        }
    }
    if let Some(goal) = world.goal().filter(|goal| !world.has_seen(goal.at)) {
        canvas.put(goal.at, Some('X'), bold(GOAL));
    }
}

pub fn creatures(canvas: &mut Canvas<'_>, world: &World) {
    let contacts = || world.contacts().iter().filter(|contact| contact.at != world.at());
    let shows_gaze = world.design.shows_gaze;
    // Moods first, so that one creature's never covers another.
    for contact in contacts().filter(|contact| contact.is_watched && shows_gaze) {
        mood(canvas, world, world.thing(contact.id));
    }
    for contact in contacts() {
        let thing = world.thing(contact.id);
        let (glyph, style) = match contact.is_watched {
            false => footsteps(),
            true if shows_gaze => creature(thing),
            true if thing.is_hunting() && !thing.traits.still => {
                (thing.glyph(), inverted(thing.traits.colour))
            }
            true => (thing.glyph(), bold(thing.traits.colour)),
        };
        let beside = if contact.is_watched { pointer(thing) } else { ' ' };
        // One that is off the screen, but whose gaze may not be, is drawn at the edge.
        let at = if contact.is_watched && shows_gaze {
            canvas.shown.clamp(contact.at)
        } else {
            contact.at
        };
        canvas.put_wide(at, Some([glyph, beside]), style);
    }
}

/// What a square cell shows beside a creature: the way that it looks, if that matters.
pub fn pointer(thing: &Thing) -> char {
    let shapes = [&thing.traits.mask, &thing.traits.light, &thing.traits.blow];
    let is_round = shapes.into_iter().flatten().all(|shape| shape.text.starts_with("disc "));
    let has_usual_masks = thing.id == World::PLAYER && thing.traits.mask.is_none();
    if is_round && !has_usual_masks { ' ' } else { ARROWS[thing.facing as usize] }
}

/// The mask of the creature under the cursor, on the ground that the player has seen.
pub fn mask_of_creature(canvas: &mut Canvas<'_>, world: &World, cursor: Cell) {
    let contact = world.contacts().iter().find(|it| it.at == cursor && it.is_watched);
    let Some(thing) = contact.map(|it| world.thing(it.id)) else { return };
    let cells =
        thing.traits.mask.iter().flat_map(|it| world.cells_under(it, thing.at, thing.facing));
    for cell in cells.filter(|&it| world.has_seen(it) && world.can_enter(it)) {
        outline(canvas, world, cell, '°', GAZE);
    }
}

/// Where the player's lamp, or else the edge of their sight, would fall if they faced this way.
/// It is drawn through walls, and so tells them nothing new.
pub fn swing(canvas: &mut Canvas<'_>, world: &World, facing: Facing) {
    let lamp = world.players_lamp().map(|lamp| &lamp.masks[facing]);
    let Some(mask) = lamp.or(world.mask_of(world.player(), facing)) else { return };
    let is_edge = |offset: &Cell| offset.neighbours().iter().any(|it| !mask.covers(it.x, it.y));
    for offset in mask.offsets().filter(|offset| lamp.is_some() || is_edge(offset)) {
        let glyph = if mask.burns(offset.x, offset.y) { '*' } else { '+' };
        outline(canvas, world, world.at().offset(offset.x, offset.y), glyph, GOAL);
    }
}

fn outline(canvas: &mut Canvas<'_>, world: &World, cell: Cell, glyph: char, colour: Colour) {
    let is_clear = !world.has_seen(cell) || world.can_enter(cell) && is_bare(world, cell);
    if is_clear && world.danger(cell) != Some(Danger::Struck) {
        canvas.put(cell, Some(glyph), bold(colour));
    }
}

fn inverted(colour: Colour) -> Style {
    bold(colour).bg(Colour::NIGHT.into()).add_modifier(Modifier::REVERSED)
}

fn mood(canvas: &mut Canvas<'_>, world: &World, thing: &Thing) {
    let (Some(mind), Some(thoughts)) = (&thing.kind.mind, &thing.thoughts) else { return };
    if thing.does() == Some(&Behaviour::Search) && !thing.traits.still {
        // Two marks warn that one more glimpse raises the alarm.
        let count = if thoughts.alarm >= mind.alarm - 1 { 2 } else { 1 };
        let cells = (0..count).map(|dx| thing.at.offset(dx, -1)).filter(|&cell| cell != world.at());
        cells.for_each(|cell| canvas.put(cell, Some('?'), bold(WARY)));
    } else if thing.is_asleep() && is_bare(world, thing.at.offset(1, -1)) {
        canvas.put(thing.at.offset(1, -1), Some('z'), bold(DROWSY));
    }
}

fn creature(thing: &Thing) -> (char, Style) {
    let colour = match thing.does() {
        _ if thing.is_asleep() || thing.traits.still => {
            return (thing.glyph().to_ascii_lowercase(), bold(DROWSY));
        }
        Some(Behaviour::Search) => WARY,
        Some(does) if does.is_roused() => ROUSED,
        _ => thing.traits.colour,
    };
    (thing.glyph(), inverted(colour))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::term::testing::vision::{assert_colours_apart, assert_told_apart};

    const DANGERS: [Danger; 3] = [Danger::SeenNext, Danger::SeenNow, Danger::Struck];

    #[test]
    fn the_colour_blind_can_tell_gazes_from_blows_whatever_stands_in_them() {
        assert_colours_apart(&DANGERS.map(|it| marking(it, ColourScheme::ColourBlind)));
        let under = DANGERS.map(|it| ('@', marking_under(it, ColourScheme::ColourBlind)));
        assert_told_apart(&[&under[..], &[('@', Style::new())]].concat());
    }

    /// A wary one has a `?` over it, and a drowsy one a small letter.
    #[test]
    fn the_colour_blind_can_tell_a_roused_guard_from_a_calm_one() {
        assert_colours_apart(&[Colour::TEXT, ROUSED].map(|it| ('W', inverted(it))));
    }
}
