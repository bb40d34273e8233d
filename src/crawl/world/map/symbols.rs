//! What stands for a site on a map. It follows the site's role, so a mod's own types have one too.

use super::DRAWN_PITCH;
use crate::crawl::data::{Role, SiteType};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Symbol {
    Start,
    Hamlet,
    Town,
    City,
    Port,
    Lair,
    Hoard,
    Mine,
    Shrine,
    Lookout,
    Battlefield,
    Vault,
    Source,
    Landmark,
}

const TOWN: &str = "M-10 7V0l4-4 4 4V-5L1-10 4-5V1l3-3 3 3V7Z";
const TOWN_DOORS: &str = "M-7 7V3h2V7ZM0-3h2v3H0ZM6 7V4h2V7Z";

impl Symbol {
    pub fn of(kind: &SiteType, is_start: bool) -> Self {
        match kind.role {
            Role::Settlement if is_start => Self::Start,
            Role::Settlement if kind.is_coastal => Self::Port,
            Role::Settlement if kind.size == 1 => Self::Hamlet,
            Role::Settlement if kind.size == 2 => Self::Town,
            Role::Settlement => Self::City,
            Role::Lair => Self::Lair,
            Role::Hoard => Self::Hoard,
            Role::Mine => Self::Mine,
            Role::Shrine => Self::Shrine,
            Role::Lookout => Self::Lookout,
            Role::Battlefield => Self::Battlefield,
            Role::Vault => Self::Vault,
            Role::Source => Self::Source,
        }
    }

    /// On a small map the lesser ones would hide the land.
    pub fn is_shown_at(self, pitch: f64, is_numbered: bool) -> bool {
        match self {
            Self::Landmark => is_numbered,
            Self::Start | Self::City | Self::Vault | Self::Source => true,
            Self::Hamlet | Self::Town | Self::Port => pitch >= DRAWN_PITCH / 2.0,
            _ => pitch >= DRAWN_PITCH,
        }
    }

    /// It reaches about `reach` from `centre`, though never so little that a goal is lost.
    pub fn drawn(self, [x, y]: [f64; 2], reach: f64, is_low_ink: bool) -> String {
        let (body, details) = self.paths();
        let (colour, is_dark) = self.colour();
        let (fill, contrast) = match (is_low_ink, is_dark) {
            (true, true) => ("#000", "#fff"),
            (true, false) => ("#fff", "#000"),
            (false, true) => (colour, "#fff"),
            (false, false) => (colour, "#241a12"),
        };
        let is_goal = matches!(self, Self::Start | Self::Vault | Self::Source);
        let scale = if is_goal { reach.max(5.0) } else { reach } / 10.0;
        let ring = if self == Self::Start { "<circle r='11'/>" } else { "" };
        let size = if self == Self::Start { " transform='scale(.78)'" } else { "" };
        let details = match details {
            "" => String::new(),
            _ => format!("<path fill='{contrast}' stroke='none'{size} d='{details}'/>"),
        };
        format!(
            "<g transform='translate({x:.1} {y:.1}) scale({scale:.3})' fill='{fill}' stroke='#000' \
             stroke-linejoin='round'>{ring}<path{size} d='{body}'/>{details}</g>\n"
        )
    }

    /// Its outline and what is drawn on that, within ten units of the origin.
    fn paths(self) -> (&'static str, &'static str) {
        match self {
            Self::Start | Self::Town => (TOWN, TOWN_DOORS),
            Self::Hamlet => ("M-6 7V-1L0-7 6-1V7Z", "M-1.5 7V2h3V7Z"),
            Self::City => (
                "M-12 8V-6h2.5v2h2v-2H-5V0h1V-10h2.5v2h3v-2H4V0H5V-6h2.5v2h2v-2H12V8Z",
                "M-2 8V4a2 2 0 0 1 4 0V8ZM-.8-5H.8v3H-.8Z",
            ),
            Self::Port => ("M-10 3H10L6 8H-6ZM0 3V-10Q8-5 8 1H0ZM-2-7V1H-8Z", ""),
            Self::Lair => (
                "M-7-1a7 7 0 1 1 14 0q0 3-3 4V7H-4V3Q-7 2-7-1Z",
                "M-5-1a2 2 0 1 0 0-.1ZM1-1a2 2 0 1 0 0-.1ZM-2 7V4h1V7ZM1 7V4H2V7Z",
            ),
            Self::Hoard => ("M-7 6V-2q0-4 4-4h6q4 0 4 4V6Z", "M-7-1.5H7v1H1.5v3h-3v-3H-7Z"),
            Self::Mine => ("M-9-2Q0-12 9-2 4-5 1.2-5V9H-1.2V-5Q-4-5-9-2Z", ""),
            Self::Shrine => ("M-8-7H8V-3H6V7H2V-3H-2V7H-6V-3H-8Z", ""),
            Self::Lookout => {
                ("M-4.5 8L-3-4H-5V-9h2.5v2h1.3v-2h2.4v2h1.3v-2H5V-4H3L4.5 8Z", "M-.8-2H.8v4H-.8Z")
            }
            Self::Battlefield => ("M-7-5l2-2L0-2 5-7 7-5 2 0 7 5 5 7 0 2-5 7-7 5-2 0Z", ""),
            Self::Vault => {
                ("M0-10L2.9-3.5 10-2.7 4.7 2 6.2 9 0 5.4-6.2 9-4.7 2-10-2.7-2.9-3.5Z", "")
            }
            Self::Source => (
                "M0-11L2.6-6.2 7.8-7.8 6.2-2.6 11 0 6.2 2.6 7.8 7.8 2.6 6.2 0 11-2.6 6.2-7.8 7.8\
                 -6.2 2.6-11 0-6.2-2.6-7.8-7.8-2.6-6.2Z",
                "M-5 0Q0-5.5 5 0 0 5.5-5 0ZM0-2Q-2 0 0 2 2 0 0-2Z",
            ),
            Self::Landmark => ("M0-4.5L3.5 0 0 4.5-3.5 0Z", ""),
        }
    }

    fn colour(self) -> (&'static str, bool) {
        match self {
            Self::Start => ("#ffc860", false),
            Self::Hamlet | Self::Town | Self::City | Self::Port | Self::Landmark => ("#fff", false),
            Self::Lair | Self::Mine | Self::Battlefield => ("#3a2c24", true),
            Self::Hoard => ("#d89c48", false),
            Self::Shrine | Self::Lookout => ("#d0ccc4", false),
            Self::Vault => ("#8040c0", true),
            Self::Source => ("#d02020", true),
        }
    }
}
