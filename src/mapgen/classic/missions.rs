//! C-Dogs' `missions.json`.

use std::path::Path;

use super::{FIELDS, Recipe, Settings, Slot};
use crate::files::json::{self, Json};
use crate::files::{self, Diagnostic, Diagnostics, Faults, Text, printable};
use crate::grid::Size;

const FILE: &str = "missions.json";
const LONGEST_TITLE: usize = 60;

/// Whether `path` is a campaign's folder, or a file meant to hold missions, sound or not.
pub fn is_mission_file(path: &Path) -> bool {
    if path.is_dir() {
        return files::find(path, FILE).is_some();
    }
    let mentions = |text: Text| text.as_str().to_lowercase().contains("\"missions\"");
    files::has_extension(path, "json")
        && files::save::format_of(path).is_err()
        && (files::stem(path).eq_ignore_ascii_case("missions")
            || Text::read(path, json::SIZE_LIMIT).is_ok_and(mentions))
}

/// Every classic mission of a file or a campaign's folder.
pub fn read(path: &Path) -> Result<Vec<Recipe>, Diagnostics> {
    chosen(path, |missions| Ok(classic_numbers(missions)))
}

/// The mission with this number, from 1, or else every classic one: at least one.
pub fn offered(path: &Path, number: Option<usize>) -> Result<Vec<Recipe>, Diagnostics> {
    chosen(path, |missions| {
        let classic = classic_numbers(missions);
        let message = match number {
            None if !classic.is_empty() => return Ok(classic),
            Some(number) if classic.contains(&number) => return Ok(vec![number]),
            None => "there is no classic mission in this file".to_owned(),
            Some(number) => match missions.get(number.wrapping_sub(1)).map(kind) {
                Some(Some(kind)) => format!("mission {number} is of type {kind}, not Classic"),
                Some(None) => format!("mission {number} has no `Type`"),
                None => format!("there is no mission {number}; this file has {}", missions.len()),
            },
        };
        let numbers: Vec<_> = classic.iter().map(usize::to_string).collect();
        Err(Diagnostic::error(message).with_help(if classic.is_empty() {
            "none of its missions has \"Type\": \"Classic\"".to_owned()
        } else {
            format!("the classic missions are: {}", numbers.join(", "))
        }))
    })
}

fn chosen(
    path: &Path,
    choose: impl Fn(&[Json]) -> Result<Vec<usize>, Diagnostic>,
) -> Result<Vec<Recipe>, Diagnostics> {
    let file = match path.is_dir() {
        true => files::find(path, FILE).unwrap_or_else(|| path.join(FILE)),
        false => path.to_owned(),
    };
    let (text, root) = json::read(&file)?;
    let Some(missions) = root.get("Missions").and_then(Json::list) else {
        let fault = Diagnostic::error("this file has no list of `Missions`")
            .with_help("a mission file is {\"Missions\": [...]}");
        return Err(text.fault_at_offset(root.offset, fault).into());
    };
    let faults = Faults::new(&text);
    let recipes =
        choose(missions).map_err(|fault| fault.in_file(&file))?.into_iter().map(|number| {
            let mission = &missions[number - 1];
            let title = mission.get("Title").and_then(Json::words).unwrap_or_default();
            Recipe {
                name: format!("mission {number}"),
                about: printable(title).chars().take(LONGEST_TITLE).collect(),
                file: file.clone(),
                settings: settings(mission, &faults),
            }
        });
    let recipes = recipes.collect();
    faults.finish().map(|()| recipes)
}

fn kind(mission: &Json) -> Option<&str> {
    mission.get("Type")?.words()
}

fn classic_numbers(missions: &[Json]) -> Vec<usize> {
    let is_classic = |mission| kind(mission).is_some_and(|it| it.eq_ignore_ascii_case("Classic"));
    (1..).zip(missions).filter(|(_, mission)| is_classic(mission)).map(|(n, _)| n).collect()
}

/// What a mission leaves out is the default for a map of its size.
fn settings(mission: &Json, faults: &Faults<'_>) -> Settings {
    let wrong = |json: &Json, key: &str, wanted: &str| {
        faults.at_offset(json.offset, Diagnostic::error(format!("`{key}` should be {wanted}")));
    };
    for group in ["Rooms", "Doors", "Pillars"] {
        if let Some(json) = mission.get(group).filter(|json| !json.is_object()) {
            wrong(json, group, "an object, as in {\"Min\": 3, \"Max\": 5}");
        }
    }
    let usual = Settings::default();
    let side = |key, usual| mission.get(key).and_then(Json::whole).unwrap_or(usual);
    let mut settings =
        usual.scaled_to(Size::new(side("Width", usual.width), side("Height", usual.height)));
    for field in FIELDS {
        let Some(json) = field.mission.split('.').try_fold(mission, Json::get) else { continue };
        match (field.slot, json.whole(), json.switch()) {
            (Slot::Number { of, .. }, Some(number), _) => *of(&mut settings) = number,
            (Slot::Switch(of), _, Some(on)) => *of(&mut settings) = on,
            (Slot::Number { .. }, ..) => wrong(json, field.mission, "a whole number"),
            (Slot::Switch(_), ..) => wrong(json, field.mission, "true or false"),
        }
    }
    settings
}
