//! What is written on each hex.

use ratatui::style::{Modifier, Style};

use super::chart::Dot;
use crate::colour::Colour;
use crate::crawl::Id;
use crate::crawl::battle::Odds;
use crate::crawl::data::{Role, SiteType, Terrain};
use crate::crawl::game::{Errand, Foe, Game, Hazard, Place, Roamer, Standing};
use crate::crawl::world::{Plot, RIVER, ROAD};
use crate::hex::Hex;
use crate::hex::sheet::{Face, Zoom};
use crate::term::widgets::{AMBER, HexLook, bold};

pub const WHITE: Colour = Colour::hex(0xffffff);
pub const FRIEND: Colour = Colour::hex(0x8cf09c);
pub const ENEMY: Colour = Colour::hex(0xff8c7c);
const RELIC: Colour = Colour::hex(0xe0a8ff);
const SPENT: Colour = Colour::hex(0xa09ca8);
const FLAME: Colour = Colour::hex(0xd04810);

/// A hex of one colour, with a pattern on it. No two neighbours have quite the same shade.
pub fn painted(hex: Hex, colour: Colour, pattern: [&str; 2]) -> HexLook {
    let paper = colour.mix(Colour::NIGHT, 0.5 + 0.05 * (hex.q - hex.r).rem_euclid(3) as f32);
    let lines = [pattern[0], pattern[1], ""].map(|line| format!("{line:^6}"));
    let ink = Style::new().fg(colour.mix(WHITE, 0.15).into());
    HexLook {
        face: Face { lines, has_body: true, ..Face::default() },
        paper,
        line_styles: [ink; 3],
    }
}

pub fn ground(hex: Hex, plot: &Plot) -> HexLook {
    let pattern = match plot.terrain {
        Terrain::Ocean => ["~   ", "  ~ "],
        Terrain::Plains => [".   ", "  . "],
        Terrain::Farmland => ["\" \" ", " \" \""],
        Terrain::Forest => ["f f ", " f f"],
        Terrain::Hill => ["n   ", "  n "],
        Terrain::Mountain => [" /\\ ", "/^^\\"],
        Terrain::Desert => [":   ", "  : "],
        Terrain::Marsh => [", , ", " , ,"],
        Terrain::Ash => ["_   ", "  _ "],
    };
    with_ways(painted(hex, plot.terrain.colour(), pattern), plot)
}

pub fn with_ways(mut look: HexLook, plot: &Plot) -> HexLook {
    match (plot.has_road, plot.has_river) {
        (true, true) => write(&mut look, 1, "≈#==#≈", ROAD),
        (true, false) => write(&mut look, 1, "======", ROAD),
        (false, true) => write(&mut look, 1, "≈≈≈≈≈≈", RIVER),
        (false, false) => {}
    }
    look
}

/// From afar a line has five columns, and a sixth that the next hex's cursor may take.
pub fn write(look: &mut HexLook, line: usize, text: &str, colour: Colour) {
    look.face.lines[line] =
        if text.chars().count() < 6 { format!("{text:^5} ") } else { text.to_owned() };
    look.line_styles[line] = bold(colour);
}

/// Its glyph, in square brackets for a settlement, and as much of `label` as fits.
pub fn badge(look: &mut HexLook, kind: &SiteType, label: &str, zoom: Zoom, colour: Colour) {
    let (open, close) = if kind.role == Role::Settlement { ('[', ']') } else { ('(', ')') };
    write(look, 0, &format!("{open}{}{close}", kind.glyph), colour);
    let label: String = label.chars().take(if zoom == Zoom::Far { 5 } else { 7 }).collect();
    write(look, 1, &label, colour);
}

pub fn site_colour(role: Role) -> Colour {
    match role {
        Role::Settlement => WHITE,
        Role::Vault => RELIC,
        Role::Lair | Role::Source => ENEMY,
        _ => AMBER,
    }
}

fn place_dot(game: &Game, id: Id<Place>) -> Dot {
    let place = &game.places[id];
    let kind = game.kind(id);
    match &place.town {
        _ if place.is_spent => {
            (if kind.role == Role::Settlement { '%' } else { kind.glyph }, SPENT)
        }
        Some(town) if town.standing != Standing::Free => (kind.glyph, FRIEND),
        _ => (kind.glyph, site_colour(kind.role)),
    }
}

fn roamer_dot(roamer: &Roamer) -> Dot {
    match roamer.errand {
        Errand::Patrol => ('p', FRIEND),
        Errand::Raid => ('r', ENEMY),
        Errand::Host { .. } => ('X', ENEMY),
    }
}

/// What the minimap shows over the land, the most important last.
pub fn marks(game: &Game, is_detailed: bool) -> Vec<(Hex, Dot)> {
    let is_landmark =
        |&id: &Id<Place>| is_detailed || matches!(game.kind(id).role, Role::Vault | Role::Source);
    let places =
        game.places.such_that(|place| place.is_known && !place.is_spent).filter(is_landmark);
    let roamers = game.known_roamers().map(|id| &game.roamers[id]);
    (places.map(|id| (game.places[id].site.at, place_dot(game, id))))
        .chain(roamers.map(|roamer| (roamer.at, roamer_dot(roamer))))
        .chain([(game.at, ('@', WHITE))])
        .collect()
}

pub fn plot_dot(plot: &Plot) -> Dot {
    match plot.terrain.colour() {
        colour if plot.has_road => ('=', colour.mix(ROAD, 0.7)),
        _ if plot.has_river => ('≈', RIVER),
        colour => (plot.terrain.glyph(), colour),
    }
}

pub fn known_dot(game: &Game, hex: Hex) -> Dot {
    match game.marks[hex].hazard {
        _ if !game.marks[hex].is_seen => (' ', Colour::hex(0x181826)),
        Some(Hazard::Fire { .. }) => ('!', FLAME),
        Some(Hazard::Flood { .. }) => ('≈', RIVER),
        None => plot_dot(&game.land[hex]),
    }
}

/// A hex as the player knows it. Whatever can be fought carries the odds of beating it.
pub fn known(game: &Game, hex: Hex, zoom: Zoom, roamers: &[Id<Roamer>]) -> Option<HexLook> {
    let place = game.place_at(hex).filter(|&id| game.places[id].is_known);
    let roamer = roamers.iter().copied().rfind(|&id| game.roamers[id].at == hex);
    let mut look = match game.marks[hex].hazard {
        _ if !game.marks[hex].is_seen && place.is_none() && roamer.is_none() => return None,
        _ if !game.marks[hex].is_seen => painted(hex, Colour::hex(0x303040), ["", ""]),
        Some(Hazard::Fire { .. }) => painted(hex, FLAME.mix(AMBER, 0.2), ["!!!!", "FIRE"]),
        Some(Hazard::Flood { .. }) => painted(hex, RIVER, ["≈≈≈≈", "flood"]),
        None => ground(hex, &game.land[hex]),
    };
    let odds = |foe| game.odds(foe, Odds::TRIALS).map(|odds| format!("{}%", odds.win));
    if let Some(id) = place {
        let place = &game.places[id];
        let kind = game.kind(id);
        let (glyph, colour) = place_dot(game, id);
        let label = match &place.town {
            Some(_) => place.site.name.clone(),
            None if place.is_spent => {
                if kind.role == Role::Settlement { "ruin" } else { "-" }.to_owned()
            }
            None if !place.is_scouted => "?".to_owned(),
            None => odds(Foe::Guard(id)).unwrap_or_else(|| "free".to_owned()),
        };
        badge(&mut look, kind, &label, zoom, colour);
        write(&mut look, 2, &kind.name, colour);
        if let Some(town) = &place.town {
            let flag = if town.standing != Standing::Free {
                "+"
            } else if town.has_envoy {
                "e"
            } else {
                ""
            };
            write(&mut look, 0, &format!("[{glyph}]{flag}"), colour);
        }
    }
    if let Some(id) = roamer {
        let name = match game.roamers[id].errand {
            Errand::Patrol => "guard",
            Errand::Raid => "raid",
            Errand::Host { .. } => "HOST",
        };
        let (_, colour) = roamer_dot(&game.roamers[id]);
        write(&mut look, 0, name, colour);
        look.line_styles[0] = look.line_styles[0].add_modifier(Modifier::REVERSED);
        odds(Foe::Roamer(id)).into_iter().for_each(|odds| write(&mut look, 1, &odds, colour));
    }
    if hex == game.at {
        write(&mut look, 0, "@", AMBER);
        look.line_styles[0] = look.line_styles[0].add_modifier(Modifier::REVERSED);
    }
    Some(look)
}
