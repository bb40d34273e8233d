//! The rules that a board can be asked to keep.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    NoPonds,
    NoSpecialChitsTouching,
    NoSuperGold,
    IslandCount(IslandLimits),
    NoSameChitsTouching,
    NoSameResourceTouching,
    /// No resource's tiles average over half a pip more than another's.
    BalancedResources,
    MaxCornerPips {
        max: i32,
    },
    /// No three joined hexes give one resource.
    NoResourceClumps,
    /// A number is on a resource twice no more often than the bag forces.
    NoSameChitsOnResource,
    NoRareChitsTouching,
    NoSuperPorts,
    /// Every port is at one of the frame's places, and each of those has land.
    PortsOnFrame,
}

/// The default asks for nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct IslandLimits {
    pub min: i32,
    pub max: Option<i32>,
    pub min_size: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strictness {
    Preferred,
    Strict,
}

impl Rule {
    /// Each rule, with parameters that suit most boards.
    pub const fn all() -> [Self; 13] {
        [
            Self::NoPonds,
            Self::NoSpecialChitsTouching,
            Self::NoSuperGold,
            Self::IslandCount(IslandLimits { min: 1, max: None, min_size: 3 }),
            Self::NoSameChitsTouching,
            Self::NoSameResourceTouching,
            Self::BalancedResources,
            Self::MaxCornerPips { max: 12 },
            Self::NoResourceClumps,
            Self::NoSameChitsOnResource,
            Self::NoRareChitsTouching,
            Self::NoSuperPorts,
            Self::PortsOnFrame,
        ]
    }

    pub const fn name(self) -> &'static str {
        match self {
            Self::NoPonds => "NoPonds",
            Self::NoSpecialChitsTouching => "NoSpecialChitsTouching",
            Self::NoSuperGold => "NoSuperGold",
            Self::IslandCount(_) => "IslandCount",
            Self::NoSameChitsTouching => "NoSameChitsTouching",
            Self::NoSameResourceTouching => "NoSameResourceTouching",
            Self::BalancedResources => "BalancedResources",
            Self::MaxCornerPips { .. } => "MaxCornerPips",
            Self::NoResourceClumps => "NoResourceClumps",
            Self::NoSameChitsOnResource => "NoSameChitsOnResource",
            Self::NoRareChitsTouching => "NoRareChitsTouching",
            Self::NoSuperPorts => "NoSuperPorts",
            Self::PortsOnFrame => "PortsOnFrame",
        }
    }

    pub const fn meaning(self) -> &'static str {
        match self {
            Self::NoPonds => "no water with land all round",
            Self::NoSpecialChitsTouching => "6s and 8s apart",
            Self::NoSuperGold => "no 6 or 8 on gold",
            Self::IslandCount(_) => "islands of the right number and size",
            Self::NoSameChitsTouching => "equal numbers apart",
            Self::NoSameResourceTouching => "tiles of one resource apart",
            Self::BalancedResources => "no resource short of good chits",
            Self::MaxCornerPips { .. } => "no corner too rich",
            Self::NoResourceClumps => "no three of one resource joined",
            Self::NoSameChitsOnResource => "no number twice on one resource",
            Self::NoRareChitsTouching => "2s and 12s apart",
            Self::NoSuperPorts => "no port touching its own 6 or 8",
            Self::PortsOnFrame => "ports where the box's frame has them",
        }
    }

    /// In any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::all().into_iter().find(|rule| rule.name().eq_ignore_ascii_case(name.trim()))
    }

    /// The numbers that it can have, by their keys in a file. One that asks for nothing is `None`.
    pub fn numbers(self) -> Vec<(&'static str, Option<i32>)> {
        match self {
            Self::IslandCount(IslandLimits { min, max, min_size }) => vec![
                ("min", (min > 0).then_some(min)),
                ("max", max),
                ("minSize", (min_size > 0).then_some(min_size)),
            ],
            Self::MaxCornerPips { max } => vec![("max", Some(max))],
            _ => Vec::new(),
        }
    }

    /// With a new value for one of its `numbers`.
    pub fn with(self, key: &str, number: i32) -> Self {
        match (self, key) {
            (Self::IslandCount(it), "min") => Self::IslandCount(IslandLimits { min: number, ..it }),
            (Self::IslandCount(it), "max") => {
                Self::IslandCount(IslandLimits { max: Some(number), ..it })
            }
            (Self::IslandCount(it), _) => {
                Self::IslandCount(IslandLimits { min_size: number, ..it })
            }
            (Self::MaxCornerPips { .. }, _) => Self::MaxCornerPips { max: number },
            _ => self,
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let numbers = self.numbers().into_iter();
        let parameters = numbers.filter_map(|(key, number)| Some(format!("{key} {}", number?)));
        match parameters.collect::<Vec<_>>().join(", ").as_str() {
            "" => f.write_str(self.name()),
            parameters => write!(f, "{} ({parameters})", self.name()),
        }
    }
}

impl IslandLimits {
    pub fn allows_count(self, count: i32) -> bool {
        count >= self.min && self.max.is_none_or(|max| count <= max)
    }

    /// The limits that hold when both do.
    pub fn and(self, other: Self) -> Self {
        Self {
            min: self.min.max(other.min),
            max: self.max.into_iter().chain(other.max).min(),
            min_size: self.min_size.max(other.min_size),
        }
    }
}
