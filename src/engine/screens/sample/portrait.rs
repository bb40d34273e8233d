//! A kind on open ground: how it looks, and what it sees, lights and strikes.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::super::viewport::{LIT_FLOOR, WHITE_HEAT};
use crate::colour::Colour;
use crate::content::Mask;
use crate::engine::design::{Design, Kind, Shape};
use crate::grid::{Cell, Facing};
use crate::term::widgets::{self, ALARM, QUIET, bold};

/// One of a kind's masks, and how its cells are drawn.
struct Zone<'a> {
    key: &'static str,
    mask: &'a Mask,
    glyph: char,
    style: Style,
    meaning: &'static str,
}

/// The mask that `key` names, if it names one, has all the room.
pub fn draw(screen: &mut Buffer, area: Rect, design: &Design, kind: &Kind, key: &str) {
    let area = area.inner(Margin::new(1, 0));
    let traits = &kind.traits;
    let own = bold(traits.colour);
    let mut head = vec![Line::styled(format!("{} {}", traits.glyph, traits.name), own)];
    let mut zones = zones(design, kind);
    if let Some(index) = zones.iter().position(|zone| zone.key == key) {
        zones = vec![zones.swap_remove(index)];
    } else if !traits.text.is_empty() {
        let text = widgets::wrapped(&traits.text, Style::new(), area.width, "");
        head.extend(text.into_iter().take(if key == "text" { 12 } else { 6 }));
    }
    let top = head.len() as u16 + 1;
    let ground = Rect { y: area.y + top, height: area.height.saturating_sub(top + 2), ..area };
    let scale = draw_ground(screen, ground, design, kind, &zones, own);
    widgets::lines(screen, area, head);

    let legend = zones.iter().flat_map(|zone| {
        let meaning = format!(" {}  ", zone.meaning);
        [Span::styled(zone.glyph.to_string(), zone.style), Span::styled(meaning, QUIET)]
    });
    let remarks = [
        (scale > 1).then(|| format!("At 1:{scale}.")),
        (traits.mask.is_none() && !traits.blind && kind.mind.is_some())
            .then(|| "It sees all round.".to_owned()),
        traits.hidden.then(|| "Hidden in play.".to_owned()),
    ];
    let remarks = remarks.into_iter().flatten().collect::<Vec<_>>().join(" ");
    let foot = Rect { y: area.bottom() - 2, height: 2, ..area };
    widgets::lines(screen, foot, [legend.collect(), Line::styled(remarks, QUIET)]);
}

/// Those that are later are drawn on top.
fn zones<'a>(design: &'a Design, kind: &'a Kind) -> Vec<Zone<'a>> {
    let traits = &kind.traits;
    let facing = kind.facing.unwrap_or(Facing::Right);
    let of = |shape: &'a Option<Shape>| shape.as_ref().map(|shape| &shape.masks[facing]);
    let usual = kind.is_player().then(|| &design.usual_masks[facing]);
    let glow = Colour::NIGHT.mix(traits.light_colour, 0.25);
    let lit = Style::new().fg(traits.light_colour.into()).bg(glow.into());
    let all = [
        ("mask", of(&traits.mask).or(usual).filter(|_| !traits.blind), '·', QUIET, "sees"),
        ("light", of(&traits.light), LIT_FLOOR, lit, "lights"),
        ("preview", of(&kind.aiming.preview), 'o', widgets::ACCENT, "aims"),
        ("blow", of(&traits.blow), '!', ALARM, "strikes"),
    ];
    let zone = |(key, mask, glyph, style, meaning): (_, Option<_>, _, _, _)| {
        Some(Zone { key, mask: mask?, glyph, style, meaning })
    };
    all.into_iter().filter_map(zone).collect()
}

/// Returns how many cells, each way, had to share one place for all of them to fit.
fn draw_ground(
    screen: &mut Buffer,
    area: Rect,
    design: &Design,
    kind: &Kind,
    zones: &[Zone<'_>],
    own: Style,
) -> i32 {
    let cell_width = 1 + i32::from(design.screen.is_square);
    let columns = (i32::from(area.width) / cell_width).max(1);
    let rows = i32::from(area.height).max(1);
    let areas = || zones.iter().map(|zone| zone.mask.area_from(Cell::default()));
    let left = areas().map(|it| it.first.x).fold(0, i32::min);
    let right = areas().map(|it| it.last().x).fold(0, i32::max);
    let top = areas().map(|it| it.first.y).fold(0, i32::min);
    let bottom = areas().map(|it| it.last().y).fold(0, i32::max);
    let fits =
        |scale: &i32| right / scale - left / scale < columns && bottom / scale - top / scale < rows;
    let scale = (1..).find(fits).unwrap_or(1);
    let eye_x = (columns - 1 - right / scale - left / scale) / 2;
    let eye_y = (rows - 1 - bottom / scale - top / scale) / 2;

    for (x, y) in (0..rows).flat_map(|y| (0..columns).map(move |x| (x, y))) {
        let (dx, dy) = ((x - eye_x) * scale, (y - eye_y) * scale);
        let place = (area.x + (x * cell_width) as u16, area.y + y as u16);
        let Some(cell) = screen.cell_mut(place) else { continue };
        for zone in zones.iter().filter(|zone| zone.mask.covers(dx, dy)) {
            cell.set_char(zone.glyph).set_style(zone.style);
            if zone.key == "light" && zone.mask.burns(dx, dy) {
                cell.set_char('*').set_fg(WHITE_HEAT.into());
            }
        }
        if (dx, dy) == (0, 0) {
            cell.set_char(kind.traits.glyph).set_style(own);
        }
    }
    scale
}
