//! The one table of settings, from which the flags, the file readers and the lab are all made.

use super::{Generator, Settings};
use crate::files::data::{Node, Reader};

const LONGEST_SIDE: i32 = 2048;
const ANY: i32 = i32::MAX;

#[derive(Clone, Copy)]
pub struct Field {
    /// As a flag, and as a key in our own files.
    pub name: &'static str,
    /// Its place in a C-Dogs mission. What C-Dogs has no key for lies under `Duskcast`.
    pub mission: &'static str,
    pub help: &'static str,
    pub slot: Slot,
}

#[derive(Clone, Copy)]
pub enum Slot {
    Number { low: i32, high: i32, of: fn(&mut Settings) -> &mut i32 },
    Switch(fn(&mut Settings) -> &mut bool),
}

const fn number(
    [name, mission, help]: [&'static str; 3],
    (low, high): (i32, i32),
    of: fn(&mut Settings) -> &mut i32,
) -> Field {
    Field { name, mission, help, slot: Slot::Number { low, high, of } }
}

const fn switch(
    [name, mission, help]: [&'static str; 3],
    of: fn(&mut Settings) -> &mut bool,
) -> Field {
    Field { name, mission, help, slot: Slot::Switch(of) }
}

pub const FIELDS: [Field; 28] = [
    number(["width", "Width", "Columns, the outer wall included"], (5, LONGEST_SIDE), |s| {
        &mut s.width
    }),
    number(["height", "Height", "Rows, the outer wall included"], (5, LONGEST_SIDE), |s| {
        &mut s.height
    }),
    number(
        ["corridor-width", "CorridorWidth", "Free cells all round every feature; 0 means 1"],
        (0, LONGEST_SIDE),
        |s| &mut s.corridor_width,
    ),
    number(
        ["fill-percent", "FillPercent", "The share of a cave that starts as rock"],
        (0, 100),
        |s| &mut s.fill_percent,
    ),
    number(["repeat", "Repeat", "How often a cave's rock is smoothed"], (0, 100), |s| {
        &mut s.repeat
    }),
    number(["r1", "R1", "A cell turns to rock with this much in its 3x3"], (-1, 25), |s| &mut s.r1),
    number(["r2", "R2", "Or with at most this much in its 5x5; -1 never"], (-1, 25), |s| &mut s.r2),
    number(["squares", "Squares", "How many 8x8 areas stay empty"], (0, ANY), |s| &mut s.squares),
    number(["rooms", "Rooms.Count", "How many rooms"], (0, ANY), |s| &mut s.rooms),
    number(
        ["room-min", "Rooms.Min", "The shortest side of a room, walls included"],
        (3, LONGEST_SIDE),
        |s| &mut s.room_min,
    ),
    number(
        ["room-max", "Rooms.Max", "The longest side of a room, walls included"],
        (3, LONGEST_SIDE),
        |s| &mut s.room_max,
    ),
    switch(["edge-rooms", "Rooms.Edge", "Rooms and pillars may stand against the edge"], |s| {
        &mut s.edge_rooms
    }),
    switch(
        ["room-overlap", "Rooms.Overlap", "Rooms may overlap and merge, and so may pillars"],
        |s| &mut s.room_overlap,
    ),
    number(["room-walls", "Rooms.Walls", "How many walls inside each room"], (0, ANY), |s| {
        &mut s.room_walls
    }),
    number(
        ["room-wall-len", "Rooms.WallLength", "The most cells in a wall inside a room"],
        (1, ANY),
        |s| &mut s.room_wall_len,
    ),
    number(
        ["room-wall-pad", "Rooms.WallPad", "Free cells between a room's wall and those inside"],
        (0, LONGEST_SIDE),
        |s| &mut s.room_wall_pad,
    ),
    switch(["doors", "Doors.Enabled", "Doors, locks and keys; without them, plain gaps"], |s| {
        &mut s.doors
    }),
    number(["door-min", "Doors.Min", "The narrowest door"], (1, LONGEST_SIDE - 2), |s| {
        &mut s.door_min
    }),
    number(["door-max", "Doors.Max", "The widest door"], (1, LONGEST_SIDE - 2), |s| {
        &mut s.door_max
    }),
    switch(
        ["random-door-pos", "Doors.RandomPos", "Doors anywhere along a side, and not centred"],
        |s| &mut s.random_door_pos,
    ),
    number(["pillars", "Pillars.Count", "How many solid blocks"], (0, ANY), |s| &mut s.pillars),
    number(
        ["pillar-min", "Pillars.Min", "The shortest side of a pillar"],
        (1, LONGEST_SIDE),
        |s| &mut s.pillar_min,
    ),
    number(["pillar-max", "Pillars.Max", "The longest side of a pillar"], (1, LONGEST_SIDE), |s| {
        &mut s.pillar_max
    }),
    number(["walls", "Walls", "How many loose walls"], (0, ANY), |s| &mut s.walls),
    number(
        ["wall-len", "WallLength", "The most cells in a loose wall, branches included"],
        (1, ANY),
        |s| &mut s.wall_len,
    ),
    switch(["locks", "Duskcast.Locks", "Some doors are locked, and keys lie about"], |s| {
        &mut s.locks
    }),
    switch(["exit", "ExitEnabled", "The map has an exit"], |s| &mut s.exit),
    switch(["locked-exit", "Duskcast.LockedExit", "The exit lies behind the last lock"], |s| {
        &mut s.locked_exit
    }),
];

impl Field {
    /// Its key in a mission of this type, after the object that holds it, if the mission does not.
    pub(super) fn place(&self, generator: Generator) -> (Option<&'static str>, &'static str) {
        match self.mission.split_once('.') {
            _ if self.name == "doors" && generator == Generator::Cave => (None, "DoorsEnabled"),
            Some((group, key)) => (Some(group), key),
            None => (None, self.mission),
        }
    }

    /// Its value in `settings`, as TOML writes it.
    pub fn shown(&self, settings: &Settings) -> String {
        match self.slot {
            Slot::Number { of, .. } => of(&mut settings.clone()).to_string(),
            Slot::Switch(of) => of(&mut settings.clone()).to_string(),
        }
    }
}

impl Settings {
    /// The settings that its generator takes.
    pub(crate) fn fields(&self) -> impl Iterator<Item = Field> + use<> {
        let generator = self.generator;
        FIELDS.into_iter().filter(move |field| generator.takes(field.name))
    }

    /// These settings, with each that `table` gives under its flag's name laid over them.
    pub(crate) fn overlaid(&self, table: &Node<'_>, reader: &Reader<'_>) -> Self {
        reader.require(table.is_table(), table, "expected a table of settings");
        let other = reader.field::<Generator>(table, "type").filter(|&it| it != self.generator);
        let mut settings = other.map_or_else(|| self.clone(), Self::of);
        for Field { name, slot, .. } in FIELDS {
            let generator = settings.generator;
            let fault = format!("`{name}` is no setting of a {} map", generator.name());
            let is_fit = generator.takes(name) || table.find(name).is_none();
            reader.require(is_fit, table.at(name), fault);
            match slot {
                // A zero is left to be mended, as it is in a mission.
                Slot::Number { low, high, of } => {
                    let low = low.min(0);
                    let Some(number) = reader.field(table, name) else { continue };
                    let fault = format!("`{name}`: expected a whole number from {low} to {high}");
                    reader.require((low..=high).contains(&number), table.at(name), fault);
                    *of(&mut settings) = number;
                }
                Slot::Switch(of) => {
                    let value = of(&mut settings);
                    *value = reader.field(table, name).unwrap_or(*value);
                }
            }
        }
        settings
    }
}
