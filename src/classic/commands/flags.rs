//! Where a classic map's settings come from: flags, over a mission or a preset, over the defaults.

use std::path::PathBuf;

use clap::{Arg, ArgAction, ArgMatches, Command};

use super::note_all;
use crate::files::{Diagnostic, printable};
use crate::launch::{Globals, Usage, note};
use crate::mapgen::classic::{FIELDS, Field, Generator, Recipe, Settings, Slot, presets};

#[derive(clap::Args)]
pub struct Sources {
    /// A C-Dogs missions.json or .cdogscpn folder, or settings saved by the lab; N counts from 1
    #[arg(long, value_name = "FILE[:N]")]
    mission: Option<PathBuf>,
    /// A preset in rules/classic.toml: town, palace, ruins, quarry, hedges, cavern, offices, or a mod's own
    #[arg(long, value_name = "NAME", conflicts_with = "mission")]
    preset: Option<PathBuf>,
    /// The kind of map [default: that of the mission or the preset, or classic]
    #[arg(long = "type", value_name = "TYPE")]
    generator: Option<Generator>,
    #[command(flatten)]
    flags: Flags,
}

impl Sources {
    /// Sensible settings, and what they started from. Notes each change that making sense took.
    pub fn settings(&self, globals: &Globals) -> anyhow::Result<(Settings, Option<Recipe>)> {
        let recipe = match (&self.mission, &self.preset) {
            (Some(source), _) => Some(Recipe::open(source)?),
            (_, Some(name)) => Some(presets::named(&globals.content(None)?, name)?),
            _ => None,
        };
        if let Some(recipe) = recipe.as_ref().filter(|recipe| recipe.drawn.is_some()) {
            self.refuse_settings(recipe)?;
        }
        let usual = || self.generator.map(Settings::of).unwrap_or_default();
        let mut base = recipe.as_ref().map_or_else(usual, |recipe| recipe.settings.clone());
        base.generator = self.generator.unwrap_or(base.generator);
        let generator = base.generator;
        if let Some((field, _)) = self.flags.0.iter().find(|it| !generator.takes(it.0.name)) {
            let message = format!("--{} is no setting of a {} map", field.name, generator.name());
            let fault = Diagnostic::error(message).with_help("--type names the kind of map");
            return Err(Usage(fault).into());
        }
        if self.mission.is_none() {
            base = base.scaled_to(self.flags.over(&base).size());
        }
        let mut settings = self.flags.over(&base);
        let mends = settings.mend(|name| self.flags.has(name));
        // A script may well give 0 for the size of something that it wants none of.
        let slip = mends
            .iter()
            .find(|mend| self.flags.has(mend.name) && (mend.was != 0 || settings.uses(mend.name)));
        if let Some(slip) = slip {
            let message = format!("--{} is {}, but {}", slip.name, slip.was, slip.rule);
            return Err(Usage(Diagnostic::error(message)).into());
        }
        let origin = recipe.as_ref().map_or_else(String::new, |recipe| {
            printable(&format!("{}, {}: ", recipe.file.display(), recipe.name))
        });
        // Without a number, the mission need not be the file's first.
        if let Some(recipe) = recipe.as_ref().filter(|_| self.mission.is_some()) {
            note(format!("from {origin}{}", recipe.about).trim_end_matches([':', ' ']));
        }
        if let Some(drawn) = recipe.as_ref().and_then(|recipe| recipe.drawn.as_ref()) {
            note_all(&drawn.remarks);
        }
        for mend in mends.iter().filter(|mend| settings.uses(mend.name)) {
            note(&format!("note: {origin}{}", mend.note()));
        }
        Ok((settings, recipe))
    }

    fn refuse_settings(&self, drawn: &Recipe) -> Result<(), Usage> {
        let first = self.flags.0.first().map(|(field, _)| field.name);
        let Some(flag) = first.or(self.generator.map(|_| "type")) else { return Ok(()) };
        let message = format!("--{flag} can do nothing, since {} is a Static one", drawn.name);
        Err(Usage(Diagnostic::error(message).with_help("its map is drawn, and has no settings")))
    }
}

/// The settings that were given, with a switch as 1 or 0.
struct Flags(Vec<(Field, i32)>);

impl Flags {
    fn has(&self, name: &str) -> bool {
        self.0.iter().any(|(field, _)| field.name == name)
    }

    fn over(&self, base: &Settings) -> Settings {
        let mut settings = base.clone();
        for &(field, value) in &self.0 {
            match field.slot {
                Slot::Number { of, .. } => *of(&mut settings) = value,
                Slot::Switch(of) => *of(&mut settings) = value == 1,
            }
        }
        settings
    }
}

fn negated(field: Field) -> String {
    format!("no-{}", field.name)
}

/// A count too large to hold is as good as the largest.
fn number(text: &str, low: i32) -> Result<i32, String> {
    match text.parse::<i32>() {
        Ok(number) if number >= low => Ok(number),
        Err(error) if *error.kind() == std::num::IntErrorKind::PosOverflow => Ok(i32::MAX),
        _ => Err(format!("give a whole number, from {low} up")),
    }
}

impl clap::Args for Flags {
    fn augment_args(command: Command) -> Command {
        let usual = Settings::default();
        let flag = |name: String| Arg::new(name.clone()).long(name).help_heading("Map settings");
        command.args(FIELDS.into_iter().flat_map(|field| {
            let help = format!("{} [default: {}]", field.help, field.shown(&usual));
            let arg = flag(field.name.to_owned()).help(help);
            match field.slot {
                Slot::Number { low, .. } => {
                    let number = move |text: &str| number(text, low.min(0));
                    vec![arg.value_name("N").allow_negative_numbers(true).value_parser(number)]
                }
                Slot::Switch(_) => vec![
                    arg.action(ArgAction::SetTrue),
                    flag(negated(field))
                        .help(format!("Turn off --{}", field.name))
                        .action(ArgAction::SetTrue)
                        .overrides_with(field.name),
                ],
            }
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for Flags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = |field: Field| match field.slot {
            Slot::Number { .. } => matches.get_one(field.name).copied(),
            Slot::Switch(_) if matches.get_flag(field.name) => Some(1),
            Slot::Switch(_) => matches.get_flag(&negated(field)).then_some(0),
        };
        Ok(Self(FIELDS.into_iter().filter_map(|field| Some((field, given(field)?))).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}
