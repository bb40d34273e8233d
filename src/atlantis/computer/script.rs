//! The plan, written out as an order file.

use std::fmt;

use super::band::{Band, Construction, Role, Task};
use super::camp::Camp;
use super::points;
use super::state::FactionState;
use crate::atlantis::game::{Attitude, Flag, Reveal, Spoils, UnitId};
use crate::atlantis::orders::Target;
use crate::atlantis::rules::Rules;
use crate::atlantis::rules::words::Word;

pub struct Script {
    header: String,
    /// Each unit of the report, with its lines.
    pub units: Vec<(UnitId, Vec<String>)>,
}

impl Script {
    pub fn write(state: &FactionState, camps: &[Camp], password: Option<&str>) -> Self {
        let mut units = Vec::new();
        for camp in camps {
            let first = units.len();
            for band in &camp.bands {
                let lines = orders(band, state.rules);
                match band.name {
                    Target::Unit(id) => units.push((id, lines)),
                    Target::New { alias, .. } => {
                        let maker = &mut units[first].1;
                        maker.push(format!("FORM {alias}"));
                        maker.extend(lines.iter().map(|line| format!("  {line}")));
                        maker.push("END".into());
                    }
                }
            }
            if camp.claim > 0 {
                units[first].1.insert(0, format!("CLAIM {}", camp.claim));
            }
        }
        if let Some((_, lines)) = units.first_mut() {
            lines.splice(0..0, policy(state));
        }
        let password = password.map(|word| format!(" \"{word}\"")).unwrap_or_default();
        Self { header: format!("#atlantis {}{password}", state.report.faction.number), units }
    }
}

/// The order to hand over all of an item but so many.
pub fn give_all_but(to: Target, item: &str, kept: i64) -> String {
    match kept {
        0 => format!("GIVE {to} ALL {item}"),
        _ => format!("GIVE {to} ALL {item} EXCEPT {kept}"),
    }
}

/// The faction picks its own fights, so it is hostile to no one, and it has no friends unnamed.
fn policy(state: &FactionState) -> Vec<String> {
    let report = state.report;
    let mut lines = Vec::new();
    if state.points != points::reported(report) {
        let areas = state.points.areas(state.rules).into_iter();
        let areas: Vec<_> = areas.map(|(area, points)| format!("{area} {points}")).collect();
        lines.push(format!("FACTION {}", areas.join(" ").to_uppercase()));
    }
    if report.default_attitude != Attitude::Neutral {
        lines.push("DECLARE DEFAULT NEUTRAL".into());
    }
    let enemies = report.attitudes.iter().filter(|it| it.attitude == Attitude::Hostile);
    lines.extend(enemies.map(|it| format!("DECLARE {} UNFRIENDLY", it.faction.number)));
    lines
}

fn orders(band: &Band, rules: &Rules) -> Vec<String> {
    let mut lines = settings(band, rules);
    lines.extend(lodging(band));
    lines.extend(band.lines.iter().cloned());
    match &band.task {
        // A unit with no order works, and does not complain where there is no work.
        Task::Work => {}
        Task::Tax => lines.push("TAX".into()),
        Task::Entertain => lines.push("ENTERTAIN".into()),
        Task::Study(skill) => lines.push(format!("STUDY {}", rules[*skill].abbr)),
        Task::Produce(item) => lines.push(format!("PRODUCE {}", rules[*item].abbr)),
        Task::Build(Construction::New(kind)) => {
            lines.push(format!("BUILD \"{}\"", rules[*kind].name))
        }
        Task::Build(Construction::Begun(_)) => lines.push("BUILD".into()),
        Task::Build(Construction::Ship(ship)) => lines.push(format!("BUILD {}", rules[*ship].abbr)),
        Task::Travel(route) => {
            let gateway = route.gateway.map(|number| format!("{number} IN"));
            let steps = route.steps.iter().map(|step| step.word().to_owned());
            let steps: Vec<_> = gateway.into_iter().chain(steps).collect();
            lines.push(format!("{} {}", route.gait.word(), steps.join(" ")));
        }
        Task::Join(other) => {
            lines.extend(["ITEMS", "MEN"].map(|all| format!("GIVE {other} ALL {all}")))
        }
    }
    lines
}

/// One who walks away leaves a building by that, but must first leave a fleet, lest it sail.
fn lodging(band: &Band) -> Option<String> {
    match band.quarters {
        quarters if quarters == band.unit.inside => None,
        Some(number) => Some(format!("ENTER {number}")),
        None => Some("LEAVE".into()),
    }
}

/// What differs from the way that a unit of its role should be.
fn settings(band: &Band, rules: &Rules) -> Vec<String> {
    let unit = &band.unit;
    let flags = [
        (Flag::Avoid, !band.fights()),
        (Flag::Behind, !band.is_in_front(rules)),
        // Each camp plans for its own battles only.
        (Flag::Hold, true),
        (Flag::Share, band.stays()),
        (Flag::AutoTax, false),
        (Flag::NoAid, false),
        (Flag::Guard, unit.is(Flag::Guard) && unit.taxers(rules) > 0),
    ];
    let changed = flags.into_iter().filter(|&(flag, is_on)| unit.is(flag) != is_on);
    let mut lines: Vec<_> =
        changed.map(|(flag, is_on)| format!("{} {}", flag.word(), u8::from(is_on))).collect();
    // A player should know who it is that has come.
    lines.extend((unit.reveal != Reveal::Faction).then(|| "REVEAL FACTION".into()));
    // Loot would weigh down a mage, whose creatures may not stay to carry it.
    let spoils = if band.role == Role::Soldier { Spoils::Walk } else { Spoils::None };
    lines.extend(
        (unit.spoils != spoils).then(|| format!("SPOILS {}", spoils.word().to_uppercase())),
    );
    let has_changed = Role::named(&unit.name).is_some_and(|role| role != band.role);
    if band.is_new() || unit.name == "Unit" || has_changed {
        lines.push(format!("NAME UNIT {}", band.role.name()));
    }
    lines
}

impl fmt::Display for Script {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.header)?;
        for (id, lines) in self.units.iter().filter(|(_, lines)| !lines.is_empty()) {
            writeln!(f, "unit {id}")?;
            lines.iter().try_for_each(|line| writeln!(f, "{line}"))?;
        }
        writeln!(f, "#end")
    }
}
