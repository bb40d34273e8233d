//! The parts of the panel that the engine draws.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::by_character::ByCharacter;
use super::camera::cell_width;
use super::keys::SLOTS;
use super::marks::{ARROWS, GOAL, footsteps, marking};
use super::viewport::{LIT_FLOOR, marks_light};
use super::words;
use crate::colour::Colour;
use crate::content::{KeyColour, Material, Role};
use crate::engine::design::Widget;
use crate::engine::world::{Danger, World};
use crate::grid::{Area, Cell, Facing, Size};
use crate::term::widgets::{self, ACCENT, AMBER, Blend, Minimap, QUIET, RULE, bold};
use crate::term::{Action, Context};

/// The most cells that a character of the minimap stands for, each way.
const COARSEST: i32 = 6;
const BLOOD: Colour = Colour::hex(0xff7a6e);

/// Draws the `shown` part of the map, with its landmarks, the player and any cursor.
pub fn chart(
    screen: &mut Buffer,
    area: Rect,
    world: &World,
    shown: Area,
    cursor: Option<Cell>,
    context: &Context,
) -> Minimap {
    let map = world.map();
    let focus = cursor.unwrap_or(world.at());
    let minimap = Minimap::of_cells(cell_width(world), area, shown, focus, COARSEST);
    let mut blends = ByCharacter::new(|c| {
        let Material { background, colour, solid, .. } = map.materials().get(c);
        Blend::of_cell(background.mix(colour, if solid { 0.4 } else { 0.1 }), solid)
    });
    let seen = &world.level().seen;
    minimap.render_blends(screen, context.display(), &mut |half, row| {
        let Size { width, height } = half.size;
        let strip = Area::new(half.first, Size::new(width * row.len() as i32, height));
        seen.for_each_in(strip, |cell| {
            row[((cell.x - strip.first.x) / width) as usize] += *blends.get(map.cells()[cell]);
        });
    });
    for &cell in &world.level().landmarks {
        map.material(cell)
            .into_iter()
            .for_each(|it| minimap.mark(screen, cell, it.character, it.colour));
    }
    let items = world.design.kinds.iter().filter(|kind| kind.is_item);
    let items =
        items.flat_map(|kind| world.level().index.of_kind(kind.number)).map(|id| world.thing(id));
    for item in items.filter(|item| world.is_shown(item)) {
        minimap.mark(screen, item.at, item.glyph(), item.traits.colour);
    }
    world.goal().into_iter().for_each(|goal| minimap.mark(screen, goal.at, goal.glyph, GOAL));
    cursor.into_iter().for_each(|cursor| minimap.mark(screen, cursor, '+', AMBER));
    minimap.mark(screen, world.at(), '@', Colour::hex(0xffffff));
    minimap
}

pub fn compass(screen: &mut Buffer, area: Rect, world: &World, beside: Vec<Line<'_>>) {
    const RESTING: [char; 8] = ['N', '·', 'E', '·', 'S', '·', 'W', '·'];
    if area.height < 3 {
        return;
    }
    let centre = widgets::cells(area).first.offset(2, 1);
    screen[(centre.x as u16, centre.y as u16)].set_char('+').set_style(RULE);
    for facing in Facing::ALL {
        let (dx, dy) = facing.delta();
        let (glyphs, style) =
            if facing == world.facing() { (ARROWS, ACCENT) } else { (RESTING, QUIET) };
        screen[((centre.x + 2 * dx) as u16, (centre.y + dy) as u16)]
            .set_char(glyphs[facing as usize])
            .set_style(style);
    }
    widgets::lines(screen, Rect { x: area.x + 7, width: area.width - 7, ..area }, beside);
}

pub fn bar(
    label: &str,
    value: i64,
    most: i64,
    colour: Option<Colour>,
    width: u16,
) -> Line<'static> {
    let label = Span::styled(format!("{label} "), QUIET);
    let figures = Span::raw(format!(" {value}/{most}"));
    let room = i64::from(width) - (label.width() + figures.width()) as i64;
    let length = room.clamp(0, most.clamp(0, 20));
    // Anything at all shows as something.
    let full = (value.clamp(0, most.max(0)) as u128 * length as u128).div_ceil(most.max(1) as u128)
        as usize;
    let full_part = Span::styled("█".repeat(full), Style::new().fg(colour.unwrap_or(AMBER).into()));
    Line::from(vec![
        label,
        full_part,
        Span::styled("░".repeat(length as usize - full), RULE),
        figures,
    ])
}

/// A widget that is only text. One with nothing to say has no lines.
pub fn lines(widget: Widget, world: &World, width: u16, context: &Context) -> Vec<Line<'static>> {
    match widget {
        Widget::Health => health(world, width),
        Widget::Pack => pack(world).into_iter().collect(),
        Widget::Slots => slots(world, context),
        Widget::Goal => {
            let goal = world.goal().map(|goal| match world.bearing(goal.at) {
                Some(way) => format!("{}: {}", goal.text, way.compass()),
                None => goal.text.clone(),
            });
            let style = Style::new().fg(GOAL.into());
            goal.map_or(Vec::new(), |text| widgets::wrapped(&text, style, width, " "))
        }
        Widget::InView => in_view(world, width),
        Widget::Marks if world.design.has_foresight => marks(world, width, context),
        _ => Vec::new(),
    }
}

fn health(world: &World, width: u16) -> Vec<Line<'static>> {
    let player = world.player();
    let most = i64::from(player.traits.max_health);
    let health = player.health.map(|health| match most {
        0 => Line::from(vec![
            Span::styled("Health ", QUIET),
            Span::styled(health.to_string(), bold(BLOOD)),
        ]),
        _ => bar("Health", health, most, Some(BLOOD), width),
    });
    let effects = words::effects(world, player);
    health
        .into_iter()
        .chain((!effects.is_empty()).then(|| Line::styled(effects.join(", "), ACCENT)))
        .collect()
}

/// `None` in a game with nothing to carry.
fn pack(world: &World) -> Option<Line<'static>> {
    let map = world.map();
    let player = world.player();
    let mut line = Line::from(Span::styled("Pack ", QUIET));
    let items = world.listed_items();
    if items > 0 {
        line.push_span(format!("{}/{items} ", world.count(World::PLAYER, "map-item")));
    }
    for key in KeyColour::ALL.into_iter().filter(|&key| player.key_ring[key as usize]) {
        let material =
            map.materials().iter().find(|material| material.role == Some(Role::Key(key)));
        line.extend(material.map(|it| Span::styled(format!("{} ", it.character), bold(it.colour))));
    }
    for item in player.pack().iter().rev().take(80).map(|&item| world.thing(item)) {
        line.push_span(Span::styled(item.glyph().to_string(), bold(item.traits.colour)));
        let count = if item.count > 1 { item.count.to_string() } else { String::new() };
        // A map's items are many, and are one row of finds.
        line.push_span(if items > 0 && count.is_empty() { count } else { count + " " });
    }
    if line.spans.len() == 1 {
        line.push_span(Span::styled("empty", QUIET));
    }
    Some(line)
}

fn slots(world: &World, context: &Context) -> Vec<Line<'static>> {
    let line = |(index, key): (usize, Action)| {
        let mut line = Line::from(Span::styled(format!("{} ", context.key_name(key)), ACCENT));
        match world.player().pack().get(index).map(|&item| world.thing(item)) {
            Some(item) => line.extend([
                Span::styled(format!("{} ", item.glyph()), bold(item.traits.colour)),
                Span::raw(item.name().to_owned()),
            ]),
            None => line.push_span(Span::styled("-", QUIET)),
        }
        line
    };
    SLOTS.into_iter().enumerate().map(line).collect()
}

/// A panel with no log has room for more.
pub fn in_view_lines(world: &World) -> usize {
    if world.design.screen.shows(Widget::Log) { 3 } else { 5 }
}

/// The nearest creatures, then the nearest other things.
fn in_view(world: &World, width: u16) -> Vec<Line<'static>> {
    let followed = world.contacts().iter().filter(|it| it.is_watched && !world.in_view(it.at));
    let mut things: Vec<_> =
        world.things_in_view().chain(followed.map(|it| world.thing(it.id))).collect();
    things.sort_by_key(|thing| (thing.thoughts.is_none(), thing.at.steps_to(world.at())));
    let line = |thing: &&crate::engine::world::Thing| {
        let mut line = Line::from(vec![
            Span::styled(format!("{} ", thing.glyph()), bold(thing.traits.colour)),
            Span::raw(widgets::clipped(thing.name(), width.saturating_sub(2).into())),
        ]);
        for fact in words::condition(world, thing) {
            let fact = Span::styled(format!(" {fact}"), QUIET);
            line.extend(Some(fact).filter(|it| line.width() + it.width() <= width.into()));
        }
        line
    };
    let mut lines: Vec<_> = things.iter().take(in_view_lines(world)).map(line).collect();
    let unlisted = Span::styled(format!(" +{}", things.len() - lines.len()), ACCENT);
    if things.len() > lines.len()
        && let Some(last) = lines.last_mut()
    {
        while last.spans.len() > 2 && last.width() + unlisted.width() > width.into() {
            last.spans.pop();
        }
        last.push_span(unlisted);
    }
    lines
}

fn marks(world: &World, width: u16, context: &Context) -> Vec<Line<'static>> {
    let design = &world.design;
    let is_light_marked = world.level().is_dark && marks_light(context.display());
    let marking = |danger| marking(danger, context.display().scheme);
    let entries = [
        design.shows_gaze.then(|| (marking(Danger::SeenNow), "seen now")),
        design.shows_gaze.then(|| (marking(Danger::SeenNext), "seen next turn")),
        Some((marking(Danger::Struck), &design.screen.struck)),
        (world.player().traits.hearing > 0).then(|| (footsteps(), &*design.screen.heard)),
        is_light_marked.then(|| ((LIT_FLOOR, Style::new().fg(AMBER.into())), "lit")),
    ];
    let entries: Vec<_> = entries.into_iter().flatten().collect();
    let spans = |((glyph, style), words): &((char, Style), &str)| {
        [Span::styled(glyph.to_string(), *style), Span::styled(format!(" {words:<12}"), QUIET)]
    };
    entries
        .chunks(if width >= 29 { 2 } else { 1 })
        .map(|it| it.iter().flat_map(spans).collect())
        .collect()
}
