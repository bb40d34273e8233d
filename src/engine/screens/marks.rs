//! What is drawn over the map: dangers, the goal, and creatures that are heard or kept track of.

use ratatui::style::{Modifier, Style};

use super::viewport::Canvas;
use crate::colour::Colour;
use crate::content::Role;
use crate::engine::design::Behaviour;
use crate::engine::world::{Danger, Thing, World};
use crate::grid::Cell;

pub const GOAL: Colour = Colour::hex(0x7ff0ff);
const WARY: Colour = Colour::hex(0xffe060);
const ROUSED: Colour = Colour::hex(0xff8060);
const DROWSY: Colour = Colour::hex(0x9ab0e0);

/// A glyph for bare floor, and colours for any.
pub fn marking(danger: Danger) -> (char, Style) {
    let (glyph, ink, paper) = match danger {
        Danger::SeenNext => ('°', 0xe09ab0, 0x4c2440),
        Danger::SeenNow => ('×', 0xffa090, 0x7c2a2c),
        Danger::Struck => ('!', 0xffffff, 0xc42020),
    };
    (
        glyph,
        Style::new()
            .fg(Colour::hex(ink).into())
            .bg(Colour::hex(paper).into())
            .remove_modifier(Modifier::DIM),
    )
}

pub fn footsteps() -> (char, Style) {
    ('~', bold(Colour::hex(0xd0b0ff)))
}

pub fn bold(colour: Colour) -> Style {
    Style::new().fg(colour.into()).add_modifier(Modifier::BOLD).remove_modifier(Modifier::DIM)
}

fn is_bare(world: &World, cell: Cell) -> bool {
    let level = world.level();
    let is_shown = |id| id == World::PLAYER || world.is_shown(world.thing(id));
    !level.index.at(cell).any(|it| is_shown(it.id))
        && matches!(level.role(cell), None | Some(Role::Key(_)))
        && !level.landmarks.contains(&cell)
}

pub fn dangers(canvas: &mut Canvas<'_>, world: &World) {
    for (&cell, &danger) in world.dangers().iter().filter(|(cell, _)| world.has_seen(**cell)) {
        let (glyph, style) = marking(danger);
        if is_bare(world, cell) {
            canvas.put(cell, Some(glyph), style);
        } else {
            canvas.put(cell, None, Style { fg: None, ..style }.add_modifier(Modifier::UNDERLINED));
        }
    }
    if let Some(goal) = world.goal().filter(|goal| !world.has_seen(goal.at)) {
        canvas.put(goal.at, Some('X'), bold(GOAL));
    }
}

pub fn creatures(canvas: &mut Canvas<'_>, world: &World) {
    let contacts = || world.contacts().iter().filter(|contact| contact.at != world.at());
    let has_foresight = world.design.has_foresight;
    // Moods first, so that one creature's never covers another.
    for contact in contacts().filter(|contact| contact.is_watched && has_foresight) {
        mood(canvas, world, world.thing(contact.id));
    }
    for contact in contacts().filter(|contact| has_foresight || !contact.is_watched) {
        let (glyph, style) =
            if contact.is_watched { creature(world.thing(contact.id)) } else { footsteps() };
        canvas.put(contact.at, Some(glyph), style);
    }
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
    (thing.glyph(), bold(colour).bg(Colour::NIGHT.into()).add_modifier(Modifier::REVERSED))
}
