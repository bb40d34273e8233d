//! Box drawing, by arithmetic, so that lines are sharp and meet their neighbours' at any size.

use crate::grid::{Grid, Size};

/// For `─` to `╿`, the arms up, right, down and left: light, heavy, double or none.
const ARMS: &[u8] = b"\
    .l.l .h.h l.l. h.h. .l.l .h.h l.l. h.h. .l.l .h.h l.l. h.h. .ll. .hl. .lh. .hh. \
    ..ll ..lh ..hl ..hh ll.. lh.. hl.. hh.. l..l l..h h..l h..h lll. lhl. hll. llh. \
    hlh. hhl. lhh. hhh. l.ll l.lh h.ll l.hl h.hl h.lh l.hh h.hh .lll .llh .hll .hlh \
    .lhl .lhh .hhl .hhh ll.l ll.h lh.l lh.h hl.l hl.h hh.l hh.h llll lllh lhll lhlh \
    hlll llhl hlhl hllh hhll llhh lhhl hhlh lhhh hlhh hhhl hhhh .l.l .h.h l.l. h.h. \
    .d.d d.d. .dl. .ld. .dd. ..ld ..dl ..dd ld.. dl.. dd.. l..d d..l d..d ldl. dld. \
    ddd. l.ld d.dl d.dd .dld .ldl .ddd ld.d dl.l dd.d ldld dldl dddd .ll. ..ll l..l \
    ll.. .... .... .... ...l l... .l.. ..l. ...h h... .h.. ..h. .h.l l.h. .l.h h.l. ";

/// The share of each pixel that `glyph` covers, if it is made of arms.
pub fn coverage(glyph: char, cell: Size) -> Option<Grid<f32>> {
    let index = (glyph as usize).checked_sub('─' as usize)?;
    let arms = ARMS.get(5 * index..5 * index + 4).filter(|&arms| arms != b"....")?;
    let dashes = match glyph {
        '╌'..='╏' => 2,
        '┄'..='┇' => 3,
        '┈'..='┋' => 4,
        _ => 0,
    };
    let spread = if cell.width < 8 { 1 } else { 2 };
    Some(Grid::from_fn(cell, |pixel| {
        let (x, y) = (pixel.x - (cell.width - 1) / 2, pixel.y - (cell.height - 1) / 2);
        let (at, length) =
            if arms[0] == b'.' { (pixel.x, cell.width) } else { (pixel.y, cell.height) };
        let is_gap = 3 * (at * dashes % length) >= 2 * length;
        if matches!(glyph, '╭'..='╰') {
            bend(arms, x, y, (cell.width - 1) / 2)
        } else {
            f32::from(!is_gap && is_inked(arms, x, y, spread))
        }
    }))
}

/// `x` and `y` count from the middle pixel. A double line's halves are `spread` from its middle.
fn is_inked(arms: &[u8], x: i32, y: i32, spread: i32) -> bool {
    let half_width = |arm| if arm == b'd' { spread } else { i32::from(arm == b'h') };
    // A double arm is a wide one, hollowed out after all are drawn so that junctions stay open.
    let mut single = false;
    let mut wide = false;
    let mut hollow = false;
    for (side, (along, across)) in [(-y, x), (x, y), (y, x), (-x, y)].into_iter().enumerate() {
        let [arm, right, opposite, left] = [0, 1, 2, 3].map(|turn| arms[(side + turn) % 4]);
        let reach = half_width(left).max(half_width(right));
        let stops_short = [left, right, opposite] == *b"dd." && arm != b'd';
        let start = if stops_short { reach } else { -reach };
        let covers = along >= start && across.abs() <= half_width(arm);
        single |= covers && matches!(arm, b'l' | b'h');
        wide |= covers && arm == b'd';
        hollow |= arm == b'd' && along >= (start + 1).min(0) && across.abs() < spread;
    }
    single || (wide && !hollow)
}

/// Two light arms joined by a quarter of a circle.
fn bend(arms: &[u8], x: i32, y: i32, radius: i32) -> f32 {
    let inset = |at: i32, arm: u8| (radius - if arm == b'.' { -at } else { at }).max(0) as f32;
    let distance = inset(x, arms[1]).hypot(inset(y, arms[2]));
    (1.0 - (distance - radius as f32).abs()).max(0.0)
}
