//! A generated mission's settings, in and out.

use super::campaign::{self, bare_mission};
use super::{Converted, kept, tiles};
use crate::files::data::{Node, Reader};
use crate::files::{self, Destination, Diagnostics};
use crate::grid::Size;
use crate::mapgen::classic::plan::{DOOR, FLOOR, ROOM_FLOOR, WALL};
use crate::mapgen::classic::{FIELDS, Generator, MATERIALS, Settings, Slot};

/// What a mission leaves out is the default for a map of its size.
pub fn read(
    mission: &Node<'_>,
    generator: Generator,
    is_dogfight: bool,
    reader: &Reader<'_>,
) -> Settings {
    for group in ["Rooms", "Doors", "Pillars"] {
        let fault = format!("`{group}`: expected an object, as in {{\"Min\": 3, \"Max\": 5}}");
        reader.require(mission.at(group).is_table(), mission.at(group), fault);
    }
    kept::check_version(mission, reader);
    // One that is too large is mended later, with a note.
    let number = |table, key| {
        Some(reader.field::<i64>(table, key)?.clamp(i32::MIN.into(), i32::MAX.into()) as i32)
    };
    let usual = Settings { locked_exit: true, ..Settings::of(generator) };
    let width = number(mission, "Width").unwrap_or(usual.width);
    let height = number(mission, "Height").unwrap_or(usual.height);

    let mut settings = usual.scaled_to(Size::new(width, height));
    for field in usual.fields() {
        let (group, key) = field.place(generator);
        let Some(table) = group.map_or(Some(mission), |it| mission.find(it)) else { continue };
        match field.slot {
            Slot::Number { of, .. } => {
                number(table, key).into_iter().for_each(|it| *of(&mut settings) = it)
            }
            Slot::Switch(of) => {
                reader.field(table, key).into_iter().for_each(|it| *of(&mut settings) = it)
            }
        }
    }
    settings.locks &= !is_dogfight;
    settings.exit &= !is_dogfight;
    settings
}

/// Writes `settings` as the one mission of a campaign.
pub fn export_settings(settings: &Settings, to: &Destination) -> Result<Converted, Diagnostics> {
    let generator = settings.generator;
    let name = generator.name();
    let name = name[..1].to_uppercase() + &name[1..];
    let mut mission = bare_mission(&files::stem(to.path()), "", settings.size());
    mission["Type"] = name.as_str().into();
    mission[kept::KEY]["Version"] = kept::VERSION.into();
    for (class, c) in [("Wall", WALL), ("Floor", FLOOR), ("Room", ROOM_FLOOR), ("Door", DOOR)] {
        mission["TileClasses"][class] = tiles::written_class(MATERIALS.get(c));
    }
    // C-Dogs reads all of `Rooms` for any type, so even what this one has no use for is given.
    let is_needed = |name, place: &str| generator.takes(name) || place.starts_with("Rooms.");
    for field in FIELDS.into_iter().filter(|field| is_needed(field.name, field.mission)) {
        let (group, key) = field.place(generator);
        let table = match group {
            Some(group) => &mut mission[group],
            None => &mut mission,
        };
        table[key] = match field.slot {
            Slot::Number { of, .. } => (*of(&mut settings.clone())).into(),
            Slot::Switch(of) => (*of(&mut settings.clone())).into(),
        };
    }

    let mut remarks =
        vec!["C-Dogs makes maps of its own from the settings, whatever the seed".into()];
    if settings.uses("locks") && !settings.locks {
        remarks.push("C-Dogs locks doors, unless the campaign lies in its dogfights folder".into());
    }
    if settings.uses("locked-exit") && settings.locked_exit {
        remarks.push("C-Dogs has no setting for a locked exit".into());
    }
    let written = campaign::write(mission, Vec::new(), to)?;
    Ok(Converted { written, summary: format!("a mission of type {name}"), remarks })
}
