//! C-Dogs' `missions.json`.

use std::path::Path;

use super::{Generator, Recipe, Settings, Slot};
use crate::files::data::{Node, Reader};
use crate::files::{self, Diagnostic, Diagnostics, MIB, Text, printable};
use crate::grid::Size;

const FILE: &str = "missions.json";
const SIZE_LIMIT: u64 = 16 * MIB;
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
            || Text::read(path, SIZE_LIMIT).is_ok_and(mentions))
}

/// Every generated mission of a file or a campaign's folder.
pub fn read(path: &Path) -> Result<Vec<Recipe>, Diagnostics> {
    chosen(path, |missions| Ok(generated_numbers(missions)))
}

/// The mission with this number, from 1, or else every generated one, classic ones first:
/// at least one.
pub fn offered(path: &Path, number: Option<usize>) -> Result<Vec<Recipe>, Diagnostics> {
    chosen(path, |missions| {
        let generated = generated_numbers(missions);
        let message = match number {
            None if !generated.is_empty() => {
                let mut numbers = generated;
                numbers.sort_by_key(|number| {
                    generator(&missions[number - 1]) != Some(Generator::Classic)
                });
                return Ok(numbers);
            }
            Some(number) if generated.contains(&number) => return Ok(vec![number]),
            None => "there is no generated mission in this file".to_owned(),
            Some(number) => match missions.get(number.wrapping_sub(1)).map(kind) {
                Some(Some(kind)) => {
                    format!("mission {number} is of type {kind}, not Classic, Cave or Interior")
                }
                Some(None) => format!("mission {number} has no `Type`"),
                None => format!("there is no mission {number}; this file has {}", missions.len()),
            },
        };
        let numbers: Vec<_> = generated.iter().map(usize::to_string).collect();
        Err(Diagnostic::error(message).with_help(if generated.is_empty() {
            "none of its missions is of type Classic, Cave or Interior".to_owned()
        } else {
            format!("the generated missions are: {}", numbers.join(", "))
        }))
    })
}

fn chosen(
    path: &Path,
    choose: impl Fn(&[Node<'_>]) -> Result<Vec<usize>, Diagnostic>,
) -> Result<Vec<Recipe>, Diagnostics> {
    let file = match path.is_dir() {
        true => files::find(path, FILE).unwrap_or_else(|| path.join(FILE)),
        false => path.to_owned(),
    };
    let text = Text::read(&file, SIZE_LIMIT)?;
    let root = Node::json(&text)?;
    let Some(missions) = root.find("Missions").and_then(Node::list) else {
        let fault = Diagnostic::error("this file has no list of `Missions`")
            .with_help("a mission file is {\"Missions\": [...]}");
        return Err(root.blame(fault).into());
    };
    let reader = Reader::of(&root);
    let recipes =
        choose(missions).map_err(|fault| fault.in_file(&file))?.into_iter().map(|number| {
            let mission = &missions[number - 1];
            let title = mission.at("Title").as_str().trim();
            Recipe {
                name: format!("mission {number}"),
                about: printable(title).chars().take(LONGEST_TITLE).collect(),
                file: file.clone(),
                settings: settings(mission, &reader),
            }
        });
    let recipes = recipes.collect();
    reader.finish(Some(recipes))
}

fn kind<'a>(mission: &'a Node<'_>) -> Option<&'a str> {
    Some(mission.find("Type")?.as_str().trim()).filter(|kind| !kind.is_empty())
}

fn generated_numbers(missions: &[Node<'_>]) -> Vec<usize> {
    let numbered = (1..).zip(missions);
    numbered.filter(|(_, mission)| generator(mission).is_some()).map(|(n, _)| n).collect()
}

fn generator(mission: &Node<'_>) -> Option<Generator> {
    Generator::named(kind(mission)?)
}

/// What a mission leaves out is the default for a map of its size.
fn settings(mission: &Node<'_>, reader: &Reader<'_>) -> Settings {
    for group in ["Rooms", "Doors", "Pillars"] {
        let fault = format!("`{group}`: expected an object, as in {{\"Min\": 3, \"Max\": 5}}");
        reader.require(mission.at(group).is_table(), mission.at(group), fault);
    }
    // One that is too large is mended later, with a note.
    let number = |table, key| {
        Some(reader.field::<i64>(table, key)?.clamp(i32::MIN.into(), i32::MAX.into()) as i32)
    };
    let usual = generator(mission).map(Settings::of).unwrap_or_default();
    let width = number(mission, "Width").unwrap_or(usual.width);
    let height = number(mission, "Height").unwrap_or(usual.height);

    let mut settings = usual.scaled_to(Size::new(width, height));
    for field in usual.fields() {
        let (table, key) = match field.mission.split_once('.') {
            _ if field.name == "doors" && usual.generator == Generator::Cave => {
                (Some(mission), "DoorsEnabled")
            }
            Some((group, key)) => (mission.find(group), key),
            None => (Some(mission), field.mission),
        };
        let Some(table) = table else { continue };
        match field.slot {
            Slot::Number { of, .. } => {
                number(table, key).into_iter().for_each(|it| *of(&mut settings) = it)
            }
            Slot::Switch(of) => {
                reader.field(table, key).into_iter().for_each(|it| *of(&mut settings) = it)
            }
        }
    }
    settings
}
