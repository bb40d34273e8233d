use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::Cell;

/// One of the eight directions. Each has a mask of the same name.
///
/// ```
/// use duskcast::grid::{Cell, Facing};
///
/// assert_eq!(Facing::Up.turned(2), Facing::Right);
/// assert_eq!(Facing::towards(Cell::new(0, 0), Cell::new(-5, 0)), Some(Facing::Left));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Facing {
    /// North.
    Up,
    /// North-east.
    RightUp,
    /// East.
    Right,
    /// South-east.
    RightDown,
    /// South.
    Down,
    /// South-west.
    LeftDown,
    /// West.
    Left,
    /// North-west.
    LeftUp,
}

impl Facing {
    /// All eight, clockwise from [`Facing::Up`].
    pub const ALL: [Self; 8] = [
        Self::Up,
        Self::RightUp,
        Self::Right,
        Self::RightDown,
        Self::Down,
        Self::LeftDown,
        Self::Left,
        Self::LeftUp,
    ];

    /// The change of column and row in one step.
    #[inline]
    pub const fn delta(self) -> (i32, i32) {
        // Borrowed, or it would be copied at each call.
        const DELTAS: &[(i32, i32); 8] =
            &[(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
        DELTAS[self as usize]
    }

    /// The mask's name, as in `rightUp`.
    pub const fn name(self) -> &'static str {
        ["up", "rightUp", "right", "rightDown", "down", "leftDown", "left", "leftUp"][self as usize]
    }

    /// As games write it, as in `right-up`.
    pub const fn word(self) -> &'static str {
        ["up", "right-up", "right", "right-down", "down", "left-down", "left", "left-up"]
            [self as usize]
    }

    /// The compass word, as in `north-east`.
    pub const fn compass(self) -> &'static str {
        ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"]
            [self as usize]
    }

    /// Whether a step changes both the column and the row.
    #[inline]
    pub const fn is_diagonal(self) -> bool {
        self as usize % 2 == 1
    }

    /// Turned clockwise by eighths of a circle, or the other way if negative.
    #[inline]
    pub const fn turned(self, eighths: i32) -> Self {
        Self::ALL[(self as usize + eighths.rem_euclid(8) as usize) % 8]
    }

    /// Turned towards `wanted` the shorter way, by at most so many eighths.
    #[inline]
    pub(crate) fn swung(self, wanted: Self, most: i32) -> Self {
        let clockwise = (wanted as i32 - self as i32 + 3).rem_euclid(8) - 3;
        self.turned(clockwise.clamp(-most, most))
    }

    /// The direction that points most nearly at `to`; `None` if the cells are the same.
    pub fn towards(from: Cell, to: Cell) -> Option<Self> {
        let (dx, dy) = (i64::from(to.x) - i64::from(from.x), i64::from(to.y) - i64::from(from.y));
        // 5/12 is the tangent of half an eighth of a circle, near enough.
        let sign = |along: i64, across: i64| {
            if along.abs() * 12 < across.abs() * 5 { 0 } else { along.signum() as i32 }
        };
        Self::ALL.into_iter().find(|facing| facing.delta() == (sign(dx, dy), sign(dy, dx)))
    }
}

/// Reads a mask's name or a compass word, in any letter case, with or without a dash.
impl FromStr for Facing {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let word = text.replace(['-', '_', ' '], "");
        Self::ALL
            .into_iter()
            .find(|facing| {
                facing.name().eq_ignore_ascii_case(&word)
                    || facing.compass().replace('-', "").eq_ignore_ascii_case(&word)
            })
            .ok_or_else(|| format!("a facing is one of {}", Self::ALL.map(Self::name).join(", ")))
    }
}

impl Serialize for Facing {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl<'de> Deserialize<'de> for Facing {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}
