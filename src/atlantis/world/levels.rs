//! Which levels a world has, and their names and sizes.

use crate::atlantis::geography::{Level, LevelKind, RegionId};
use crate::atlantis::rules::Settings;
use crate::atlantis::words::Word;

const ABYSS_SIZE: i32 = 4;

/// The number by which orders name a level. It is the same in a world of any size.
pub fn level_number(settings: &Settings, name: &str) -> Option<usize> {
    lay_out(settings, 8, 8).iter().position(|level| level.name == name)
}

/// The Nexus, the surface, and then downward.
pub fn lay_out(settings: &Settings, width: i32, height: i32) -> Vec<Level> {
    let mut levels: Vec<Level> = Vec::new();
    let mut add = |kind: LevelKind, depth: usize, width, height| {
        let first = RegionId(levels.last().map_or(0, |last| last.first.0 + last.count()));
        let name = match depth {
            0 => kind.word().to_owned(),
            _ => format!("{}deep {}", "very ".repeat(depth - 1), kind.word()),
        };
        levels.push(Level { kind, name, width, height, first });
    };
    add(LevelKind::Nexus, 0, 1, 1);
    add(LevelKind::Surface, 0, width, height);
    for (kind, count, usual) in [
        (LevelKind::Underworld, settings.underworld_levels, 2),
        (LevelKind::Underdeep, settings.underdeep_levels, 4),
    ] {
        for depth in 0..count as usize {
            let divisor = if depth == 0 && count > 1 { usual / 2 } else { usual };
            add(kind, depth, width / divisor, height / divisor);
        }
    }
    if settings.abyss_level {
        add(LevelKind::Abyss, 0, ABYSS_SIZE, ABYSS_SIZE);
    }
    levels
}
