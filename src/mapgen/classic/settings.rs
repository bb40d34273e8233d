//! What to put in a map.

use crate::grid::Size;

pub(super) const SQUARE_SIDE: i32 = 8;

/// Which kind of map to make. These are C-Dogs' types of mission.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Generator {
    /// Open ground with rooms, pillars and loose walls
    Classic,
    /// Rock with winding ways, and a few rooms
    Cave,
    /// A building: corridors lined with rooms
    Interior,
}

impl Generator {
    pub(crate) const ALL: [Self; 3] = [Self::Classic, Self::Cave, Self::Interior];

    /// Its name in lower case.
    pub const fn name(self) -> &'static str {
        ["classic", "cave", "interior"][self as usize]
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|generator| generator.name().eq_ignore_ascii_case(name))
    }

    /// Whether the setting called `name` is one of this generator's.
    pub(crate) fn takes(self, name: &str) -> bool {
        match name {
            "fill-percent" | "repeat" | "r1" | "r2" => self == Self::Cave,
            "walls" | "wall-len" => self == Self::Classic,
            "squares" | "rooms" | "edge-rooms" | "room-overlap" => self != Self::Interior,
            "corridor-width" | "door-min" | "door-max" | "random-door-pos" => self != Self::Cave,
            "pillars" | "pillar-min" | "pillar-max" => self != Self::Cave,
            _ => true,
        }
    }
}

/// What to put in a map. Each field is named after its flag, and a generator reads only its own.
/// Ranges include both ends, and counts are wishes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    /// The kind of map.
    pub generator: Generator,
    /// Columns, the outer wall included.
    pub width: i32,
    /// Rows, the outer wall included.
    pub height: i32,
    /// Free cells all round every feature; 0 means 1.
    pub corridor_width: i32,
    /// How many 8x8 areas stay empty.
    pub squares: i32,
    /// How many rooms.
    pub rooms: i32,
    /// The shortest side of a room, walls included.
    pub room_min: i32,
    /// The longest side of a room, walls included.
    pub room_max: i32,
    /// Rooms and pillars may stand against the edge.
    pub edge_rooms: bool,
    /// Rooms may overlap and merge, and so may pillars.
    pub room_overlap: bool,
    /// How many walls inside each room.
    pub room_walls: i32,
    /// The most cells in a wall inside a room.
    pub room_wall_len: i32,
    /// Free cells between a room's wall and those inside.
    pub room_wall_pad: i32,
    /// Doors, locks and keys; without them, plain gaps.
    pub doors: bool,
    /// The narrowest door.
    pub door_min: i32,
    /// The widest door.
    pub door_max: i32,
    /// Doors anywhere along a side, and not centred.
    pub random_door_pos: bool,
    /// How many solid blocks.
    pub pillars: i32,
    /// The shortest side of a pillar.
    pub pillar_min: i32,
    /// The longest side of a pillar.
    pub pillar_max: i32,
    /// How many loose walls.
    pub walls: i32,
    /// The most cells in a loose wall, branches included.
    pub wall_len: i32,
    /// The share of a cave that starts as rock.
    pub fill_percent: i32,
    /// How often the rock is smoothed.
    pub repeat: i32,
    /// A cell turns to rock with at least this much in its 3x3.
    pub r1: i32,
    /// Or with at most this much in its 5x5.
    pub r2: i32,
    /// Some doors are locked, and keys lie about.
    pub locks: bool,
    /// The map has an exit.
    pub exit: bool,
    /// The exit lies in a room of the last colour, if any room is locked.
    pub locked_exit: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            generator: Generator::Classic,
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
            fill_percent: 42,
            repeat: 4,
            r1: 5,
            r2: 2,
            locks: true,
            exit: true,
            locked_exit: false,
        }
    }
}

impl Settings {
    /// The usual settings of a generator.
    pub fn of(generator: Generator) -> Self {
        let classic = Self { generator, ..Self::default() };
        match generator {
            Generator::Classic => classic,
            Generator::Cave => Self { squares: 2, rooms: 8, room_min: 5, room_max: 9, ..classic },
            Generator::Interior => Self { room_min: 6, room_max: 13, pillar_min: 1, ..classic },
        }
    }

    /// The map's width and height.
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
