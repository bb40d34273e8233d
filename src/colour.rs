//! Colours, and what becomes of them on terminals that have fewer.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, de};

/// A 24-bit colour. Files write it as `"#rrggbb"`, `"#rgb"` or a name such as `"orange"`.
///
/// ```
/// use duskcast::colour::Colour;
///
/// let ember: Colour = "#c80".parse().unwrap();
/// assert_eq!(ember, Colour::hex(0xcc8800));
/// assert_eq!(ember.mix(Colour::hex(0), 0.5), Colour::hex(0x664400));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Colour {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
}

/// How many colours a terminal shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[non_exhaustive]
pub enum ColourLevel {
    /// None: only bold, dim and reverse.
    #[serde(rename = "none")]
    None,
    /// The 16 standard ones.
    #[serde(rename = "16")]
    Basic,
    /// The xterm palette of 256.
    #[serde(rename = "256")]
    Indexed,
    /// Any 24-bit colour.
    #[serde(rename = "true")]
    True,
}

pub(crate) const NAMED: [(&str, u32); 13] = [
    ("black", 0x000000),
    ("white", 0xffffff),
    ("grey", 0x9a9aa2),
    ("red", 0xe5534b),
    ("orange", 0xf09a3e),
    ("yellow", 0xf5d94e),
    ("green", 0x5fc463),
    ("cyan", 0x56cfd6),
    ("blue", 0x5b8def),
    ("purple", 0xa371e8),
    ("magenta", 0xdb61c8),
    ("pink", 0xf5a3c0),
    ("brown", 0x9a6a3c),
];

impl Colour {
    /// The dark behind every scene.
    pub const NIGHT: Self = Self::hex(0x0b0c14);
    /// Ordinary text.
    pub const TEXT: Self = Self::hex(0xd8d0c0);

    /// A colour from its three channels.
    #[inline]
    pub const fn new(r: u8, g: u8, b: u8) -> Self {
        Self { r, g, b }
    }

    /// A colour from `0xrrggbb`.
    #[inline]
    pub const fn hex(rgb: u32) -> Self {
        Self::new((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
    }

    /// This colour at `share` 0, `other` at 1, and a blend between.
    #[inline]
    pub fn mix(self, other: Self, share: f32) -> Self {
        let share = share.clamp(0.0, 1.0);
        let blend =
            |a: u8, b: u8| (f32::from(a) + (f32::from(b) - f32::from(a)) * share + 0.5) as u8;
        Self::new(blend(self.r, other.r), blend(self.g, other.g), blend(self.b, other.b))
    }

    /// How bright it looks, from 0 to 255.
    pub fn brightness(self) -> u8 {
        ((u32::from(self.r) * 77 + u32::from(self.g) * 150 + u32::from(self.b) * 29) >> 8) as u8
    }

    /// The colours that have names.
    pub(crate) fn named() -> impl Iterator<Item = (&'static str, Self)> {
        NAMED.into_iter().map(|(name, rgb)| (name, Self::hex(rgb)))
    }

    pub(crate) fn distance(self, other: Self) -> u32 {
        let square = |a: u8, b: u8| u32::from(a.abs_diff(b)).pow(2);
        square(self.r, other.r) + square(self.g, other.g) + square(self.b, other.b)
    }

    /// An entry of the xterm palette. Other terminals have their own first 16.
    pub(crate) fn of_index(index: u8) -> Self {
        const STANDARD: [u32; 16] = [
            0x000000, 0xcd0000, 0x00cd00, 0xcdcd00, 0x0000ee, 0xcd00cd, 0x00cdcd, 0xe5e5e5,
            0x7f7f7f, 0xff0000, 0x00ff00, 0xffff00, 0x5c5cff, 0xff00ff, 0x00ffff, 0xffffff,
        ];
        let level =
            |stride: u8| [0, 95, 135, 175, 215, 255][usize::from((index - 16) / stride % 6)];
        match index {
            ..16 => Self::hex(STANDARD[usize::from(index)]),
            16..232 => Self::new(level(36), level(6), level(1)),
            232.. => Self::hex(0x010101 * (8 + 10 * u32::from(index - 232))),
        }
    }

    /// The nearest entry of the xterm palette, from its colour cube or its greys.
    pub(crate) fn indexed(self) -> u8 {
        let level = |value: u8| match value {
            0..48 => 0,
            48..115 => 1,
            _ => (value - 35) / 40,
        };
        let channels = [self.r, self.g, self.b];
        let (high, low) = (self.r.max(self.g).max(self.b), self.r.min(self.g).min(self.b));
        // The cube has nothing between black and 95, so by distance all dim ground would be grey.
        if (48..115).contains(&high) && u32::from(high - low) * 5 >= u32::from(high) * 2 {
            let [r, g, b] = channels.map(|value| u8::from(is_strong(value, low, high)));
            return 16 + 36 * r + 6 * g + b;
        }
        let [r, g, b] = channels.map(level);
        let cube = 16 + 36 * r + 6 * g + b;
        let mean = (u32::from(self.r) + u32::from(self.g) + u32::from(self.b)) / 3;
        let grey = 232 + (mean.saturating_sub(3) / 10).min(23) as u8;
        let distance = |index| self.distance(Self::of_index(index));
        // The cube's steps are coarse, and would give a nearly grey wall patches of pink and olive.
        let is_dull = high - low < 40 && (4..245).contains(&mean);
        if is_dull || distance(grey) < distance(cube) { grey } else { cube }
    }

    /// One of the 16 standard colours, by hue: by distance, everything dim would be black.
    pub(crate) fn basic(self) -> u8 {
        let (high, low) = (self.r.max(self.g).max(self.b), self.r.min(self.g).min(self.b));
        if high < 36 {
            return 0;
        }
        if u32::from(high - low) * 3 < high.into() || high < 64 {
            return match high {
                0..120 => 8,
                120..225 => 7,
                _ => 15,
            };
        }
        let [r, g, b] = [self.r, self.g, self.b].map(|value| u8::from(is_strong(value, low, high)));
        r | g << 1 | b << 2 | u8::from(high > 190) << 3
    }
}

/// Whether a channel counts in the hue of a colour whose channels run from `low` to `high`.
fn is_strong(value: u8, low: u8, high: u8) -> bool {
    u32::from(value - low) * 5 > u32::from(high - low) * 2
}

impl FromStr for Colour {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim();
        if let Some(&(_, rgb)) =
            NAMED.iter().find(|(name, _)| **name == text.to_lowercase().replace("gray", "grey"))
        {
            return Ok(Self::hex(rgb));
        }
        let digits: Option<Vec<u8>> = text
            .strip_prefix('#')
            .unwrap_or(text)
            .chars()
            .map(|c| c.to_digit(16).map(|digit| digit as u8))
            .collect();
        match digits.as_deref() {
            Some(&[r, g, b]) => Ok(Self::new(r * 17, g * 17, b * 17)),
            Some(&[r, r2, g, g2, b, b2]) => Ok(Self::new(r * 16 + r2, g * 16 + g2, b * 16 + b2)),
            _ => Err(format!(
                "{text:?} is not a colour: write \"#rrggbb\", or a name such as \"orange\""
            )),
        }
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}", self.r, self.g, self.b)
    }
}

impl<'de> Deserialize<'de> for Colour {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colours_are_read_in_each_spelling() {
        for text in ["#ffffff", "#FFF", "ffffff", " White "] {
            assert_eq!(text.parse(), Ok(Colour::new(255, 255, 255)));
        }
        assert_eq!("#102a3B".parse(), Ok(Colour::new(16, 42, 59)));
        assert!("#12345".parse::<Colour>().is_err());
    }

    #[test]
    fn xterm_palette_entries_map_to_themselves() {
        for (rgb, index) in
            [(0xff0000, 196), (0x5f87af, 67), (0x080808, 232), (0xeeeeee, 255), (0, 16)]
        {
            assert_eq!(Colour::hex(rgb).indexed(), index);
            assert_eq!(Colour::of_index(index), Colour::hex(rgb));
        }
    }

    #[test]
    fn dim_ground_keeps_its_hue_among_256_and_dim_stone_stays_grey() {
        assert_eq!([0x24401c, 0x182850].map(|rgb| Colour::hex(rgb).indexed()), [16 + 6, 16 + 1]);
        assert!(Colour::hex(0x403c38).indexed() >= 232);
    }

    #[test]
    fn dim_colours_keep_their_hue_among_sixteen() {
        assert_eq!(Colour::hex(0x205020).basic(), 2);
        assert_eq!(Colour::hex(0x202060).basic(), 4);
        assert_eq!(Colour::hex(0xffd040).basic(), 11);
    }
}
