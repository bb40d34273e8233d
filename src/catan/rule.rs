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
    pub const fn all() -> [Self; 8] {
        [
            Self::NoPonds,
            Self::NoSpecialChitsTouching,
            Self::NoSuperGold,
            Self::IslandCount(IslandLimits { min: 1, max: None, min_size: 3 }),
            Self::NoSameChitsTouching,
            Self::NoSameResourceTouching,
            Self::BalancedResources,
            Self::MaxCornerPips { max: 12 },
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
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parameters = match *self {
            Self::IslandCount(IslandLimits { min, max, min_size }) => vec![
                (min > 0).then(|| format!("min {min}")),
                max.map(|max| format!("max {max}")),
                (min_size > 1).then(|| format!("minSize {min_size}")),
            ],
            Self::MaxCornerPips { max } => vec![Some(format!("max {max}"))],
            _ => Vec::new(),
        };
        match parameters.into_iter().flatten().collect::<Vec<_>>().join(", ").as_str() {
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
