//! Which levels a world has, and their names and sizes.

use crate::atlantis::rules::Settings;
use crate::atlantis::rules::geography::{Level, LevelKind, RegionId};
use crate::atlantis::rules::words::Word;

const ABYSS_SIZE: i32 = 4;

/// The number by which orders name a level, and the level as a small world would have it. The number
/// is the same in any world, and so are the proportions of the levels, but for the abyss.
pub fn level_called(settings: &Settings, name: &str) -> Option<(usize, Level)> {
    lay_out(settings, 8, 8).into_iter().enumerate().find(|(_, level)| level.name == name)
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
        (LevelKind::Underworld, settings.world.underworld_levels, 2),
        (LevelKind::Underdeep, settings.world.underdeep_levels, 4),
    ] {
        for depth in 0..count as usize {
            let divisor = if depth == 0 && count > 1 { usual / 2 } else { usual };
            add(kind, depth, width / divisor, height / divisor);
        }
    }
    if settings.world.abyss_level {
        add(LevelKind::Abyss, 0, ABYSS_SIZE, ABYSS_SIZE);
    }
    levels
}
