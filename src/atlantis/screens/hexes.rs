//! How one hex looks.

use ratatui::style::Style;

use crate::atlantis::client::{KnownHex, Spot, TurnPlanner};
use crate::atlantis::game::{FactionId, Flag};
use crate::atlantis::report::Seen;
use crate::atlantis::rules::words::Word;
use crate::colour::Colour;
use crate::hex::sheet::{Face, Zoom};
use crate::term::widgets::{ACCENT, ALARM, HexLook, RULE, bold};

pub const TOWN_MARKS: [char; 3] = ['°', '•', '■'];
const BRIGHT: Colour = Colour::hex(0xffffff);

/// `sign` is the mark of a journey that passes here.
pub fn unseen(sign: Option<char>) -> HexLook {
    let lines = [String::new(), sign.unwrap_or('·').into(), String::new()];
    let style = if sign.is_some() { ACCENT } else { RULE };
    HexLook {
        face: Face { lines, ..Face::default() },
        paper: Colour::NIGHT,
        line_styles: [style; 3],
    }
}

pub fn look(
    planner: &TurnPlanner,
    spot: Spot,
    known: &KnownHex,
    sign: Option<char>,
    zoom: Zoom,
) -> HexLook {
    let terrain = known.terrain(&planner.rules);
    let colour = terrain.and_then(|terrain| terrain.colour).unwrap_or(Colour::hex(0x6a6070));
    let symbol = terrain.map_or('?', |terrain| terrain.symbol);
    // What has been seen only from next door is darker, and drawn more thinly.
    let (shade, glow, pattern) = match known.visit.is_some() || known.is_water(&planner.rules) {
        true => (0.45, 0.5, format!("{symbol} {symbol} {symbol}")),
        false => (0.7, 0.15, symbol.into()),
    };
    // From afar no line parts a hex from the one below it.
    let stripe = if zoom == Zoom::Far && spot.y / 2 % 2 == 1 { 0.08 } else { 0.0 };
    let ground = Style::new().fg(colour.mix(Colour::TEXT, glow).into());
    let pattern = (pattern, ground);
    let room = if zoom == Zoom::Near { 7 } else { 5 };
    // A hex has one cell for each character.
    let narrow = |text: &str| text.chars().filter(|&c| c < '\u{250}').collect::<String>();
    let town = known.town.as_ref().map(|town| {
        let name = format!("{}{}", TOWN_MARKS[town.size.index()], narrow(&town.name));
        (format!("{name:.room$}"), bold(BRIGHT))
    });
    let forces = forces(planner, known, sign, room);
    let parts = match zoom {
        Zoom::Far => {
            let pattern = (pattern.0.replace(' ', ""), ground);
            let under = forces.or(town.is_some().then(|| pattern.clone()));
            [town.unwrap_or(pattern), under.unwrap_or_default(), Default::default()]
        }
        Zoom::Near => {
            let name = narrow(&known.place.terrain).replace("mountain", "peaks");
            [pattern, town.unwrap_or((name, ground)), forces.unwrap_or_default()]
        }
    };
    let line_styles = parts.each_ref().map(|&(_, style)| style);
    let face = Face { lines: parts.map(|(text, _)| text), has_body: true, ..Face::default() };
    HexLook { face, paper: colour.mix(Colour::NIGHT, shade + stripe), line_styles }
}

/// Our men or else other factions', and marks for what else is here, in at most `room` columns.
fn forces(
    planner: &TurnPlanner,
    known: &KnownHex,
    sign: Option<char>,
    room: usize,
) -> Option<(String, Style)> {
    let rules = &*planner.rules;
    let is_current = known.visit.as_ref().is_some_and(|(date, _)| *date >= planner.report.date);
    let units = known.region().into_iter().flat_map(|region| region.all_units());
    let is_guard = |seen: &Seen| seen.unit.flags.contains(&Flag::Guard);
    let is_militia =
        |seen: &Seen| seen.unit.faction.as_ref().is_some_and(|it| it.number == FactionId::GUARDS.0);
    let mut ours = 0_i64;
    let mut theirs = 0_i64;
    let mut has_monsters = false;
    let mut is_held = false;
    // Of those seen in an earlier month, only a guard is likely to be there still.
    for seen in units.filter(|it| !is_militia(it) && (is_current || is_guard(it) && !it.is_own)) {
        let men = seen.unit.to_unit(rules).men(rules);
        let side = if seen.is_own { &mut ours } else { &mut theirs };
        *side = side.saturating_add(men);
        has_monsters |= men == 0 && !seen.is_own;
        is_held |= seen.is_own && is_guard(seen);
    }
    let marks = [
        sign,
        has_monsters.then_some('!'),
        (ours > 0 && theirs > 0).then_some('&'),
        known.region().is_some_and(|region| !region.structures.is_empty()).then_some('+'),
    ];
    let marks: String = marks.into_iter().flatten().collect();
    let (badge, men, style) = match (ours, theirs) {
        (0, 0) if marks.is_empty() => return None,
        (0, 0) => return Some((marks, if has_monsters { ALARM } else { ACCENT })),
        (0, men) => ('&', men, ALARM),
        (men, _) => (if is_held { 'G' } else { '@' }, men, ACCENT),
    };
    let count =
        Some(men.to_string()).filter(|it| men > 1 && it.len() + marks.chars().count() < room);
    Some((format!("{badge}{}{marks}", count.unwrap_or_default()), style))
}
