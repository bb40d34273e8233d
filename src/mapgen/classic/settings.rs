//! What to put in a map.

use crate::grid::Size;

pub const SQUARE_SIDE: i32 = 8;

/// Each field is named after its flag, and [`FIELDS`](super::FIELDS) describes it.
/// Ranges include both ends, and counts are wishes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    pub width: i32,
    pub height: i32,
    pub corridor_width: i32,
    pub squares: i32,
    pub rooms: i32,
    pub room_min: i32,
    pub room_max: i32,
    pub edge_rooms: bool,
    pub room_overlap: bool,
    pub room_walls: i32,
    pub room_wall_len: i32,
    pub room_wall_pad: i32,
    pub doors: bool,
    pub door_min: i32,
    pub door_max: i32,
    pub random_door_pos: bool,
    pub pillars: i32,
    pub pillar_min: i32,
    pub pillar_max: i32,
    pub walls: i32,
    pub wall_len: i32,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            width: 231,
            height: 63,
            corridor_width: 2,
            squares: 4,
            rooms: 26,
            room_min: 7,
            room_max: 15,
            edge_rooms: false,
            room_overlap: false,
            room_walls: 0,
            room_wall_len: 4,
            room_wall_pad: 1,
            doors: true,
            door_min: 1,
            door_max: 2,
            random_door_pos: false,
            pillars: 30,
            pillar_min: 2,
            pillar_max: 3,
            walls: 50,
            wall_len: 16,
        }
    }
}

impl Settings {
    pub fn size(&self) -> Size {
        Size::new(self.width, self.height)
    }

    /// These settings for a map of another size, as crowded as before.
    pub fn scaled_to(&self, size: Size) -> Self {
        let (new, old) = (size.count() as u64, self.size().count().max(1) as u64);
        let scaled = |count: i32| {
            let count = (count.max(0) as u64).saturating_mul(new).saturating_add(old / 2) / old;
            count.try_into().unwrap_or(i32::MAX)
        };
        Self {
            width: size.width,
            height: size.height,
            squares: scaled(self.squares),
            rooms: scaled(self.rooms),
            pillars: scaled(self.pillars),
            walls: scaled(self.walls),
            ..self.clone()
        }
    }

    pub(super) fn corridor(&self) -> i32 {
        self.corridor_width.max(1)
    }

    /// Whether features of middling size, with their corridors, cover under a third of the map.
    pub(super) fn is_roomy(&self) -> bool {
        let cover = |count: i32, width: i32, height: i32| {
            let padded = |side: i32| i128::from(side) + 2 * i128::from(self.corridor());
            i128::from(count) * padded(width) * padded(height)
        };
        let room = self.room_min.midpoint(self.room_max);
        let pillar = self.pillar_min.midpoint(self.pillar_max);
        let covered = cover(self.squares, SQUARE_SIDE, SQUARE_SIDE)
            + cover(self.rooms, room, room)
            + cover(self.pillars, pillar, pillar)
            + cover(self.walls, self.wall_len, 1);
        3 * covered < self.size().count() as i128
    }

    /// With the largest sizes brought `steps` out of `all` of the way down to the smallest.
    pub(super) fn narrowed(&self, steps: i32, all: i32) -> Self {
        let lowered = |min: i32, max: i32| max - (max - min) * steps / all;
        Self {
            room_max: lowered(self.room_min, self.room_max),
            pillar_max: lowered(self.pillar_min, self.pillar_max),
            ..self.clone()
        }
    }
}
