//! What the lines of `book.json` can be about, where they can stand, and the blanks that they can have.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Topic {
    pub name: &'static str,
    /// Where it can stand, besides under `general`.
    pub groups: &'static [Group],
    pub blanks: &'static [&'static str],
}

/// A table of `book.json`, in which each key names one type of the data.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Group {
    Sites,
    Roles,
    Zones,
    Terrains,
    Factions,
    Hordes,
}

impl Group {
    pub const ALL: [Self; 6] =
        [Self::Sites, Self::Roles, Self::Zones, Self::Terrains, Self::Factions, Self::Hordes];

    pub fn key(self) -> &'static str {
        ["sites", "roles", "zones", "terrains", "factions", "hordes"][self as usize]
    }
}

/// The players' guide has these topics too, so their blanks must give nothing away.
const PUBLIC: &[&str] = &["zone"];
const SECRET: &[&str] = &["zone", "name", "town", "lair", "hoard", "source", "invader"];
const SITE: &[Group] = &[Group::Sites, Group::Roles];

const fn topic(
    name: &'static str,
    groups: &'static [Group],
    blanks: &'static [&'static str],
) -> Topic {
    Topic { name, groups, blanks }
}

pub const TOWN: Topic = topic("town", &[Group::Sites], PUBLIC);
pub const CUSTOM: Topic = topic("custom", &[Group::Factions], PUBLIC);
pub const INN: Topic = topic("inn", &[Group::Factions], PUBLIC);
pub const LAND: Topic = topic("land", &[Group::Zones], PUBLIC);
pub const BYNAME: Topic = topic("byname", &[], &[]);
pub const TITLE: Topic = topic("title", &[Group::Factions], &[]);
pub const MANNER: Topic = topic("manner", &[], &[]);
pub const PLEA: Topic = topic("plea", &[Group::Factions], SECRET);
pub const SCANDAL: Topic = topic("scandal", &[Group::Factions], SECRET);
pub const LOOK: Topic = topic("look", SITE, SECRET);
pub const LEADER: Topic = topic("leader", &[Group::Hordes], SECRET);
pub const WANT: Topic = topic("want", &[Group::Sites, Group::Roles, Group::Hordes], SECRET);
pub const KEEPER: Topic = topic("keeper", SITE, SECRET);
pub const WISH: Topic = topic("wish", SITE, SECRET);
pub const TWIST: Topic = topic("twist", SITE, SECRET);
pub const CURIO: Topic = topic("curio", SITE, SECRET);
pub const LANDMARK: Topic = topic("landmark", &[Group::Terrains], SECRET);
pub const HAZARD: Topic = topic("hazard", &[Group::Terrains], SECRET);
pub const DOING: Topic = topic("doing", &[Group::Hordes], SECRET);
pub const SIGN: Topic = topic("sign", &[Group::Hordes], SECRET);
pub const PATROL: Topic = topic("patrol", &[Group::Factions], SECRET);
pub const TRAVELLER: Topic = topic("traveller", &[Group::Zones], SECRET);
pub const WONDER: Topic = topic("wonder", &[Group::Zones], SECRET);
pub const WEATHER: Topic = topic("weather", &[], &[]);
pub const MOOD: Topic = topic("mood", &[], &[]);
pub const HELD: Topic = topic("rumour_held", &[], &["place", "folk"]);
pub const GOLD: Topic = topic("rumour_gold", &[], &["place", "gold"]);
pub const ITEM: Topic = topic("rumour_item", &[], &["place", "item"]);
pub const UNGUARDED: Topic = topic("rumour_unguarded", &[], &["place"]);
pub const WORK: Topic = topic("rumour_work", &[], &["place", "ruler"]);

pub const ALL: [Topic; 30] = [
    TOWN, CUSTOM, INN, LAND, BYNAME, TITLE, MANNER, PLEA, SCANDAL, LOOK, LEADER, WANT, KEEPER,
    WISH, TWIST, CURIO, LANDMARK, HAZARD, DOING, SIGN, PATROL, TRAVELLER, WONDER, WEATHER, MOOD,
    HELD, GOLD, ITEM, UNGUARDED, WORK,
];

impl Topic {
    /// A rumour would not be one without each of its blanks.
    pub fn needs_every_blank(self) -> bool {
        self.blanks.contains(&"place")
    }
}
