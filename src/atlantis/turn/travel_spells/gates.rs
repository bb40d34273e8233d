//! Jumps from one gate to another.

use super::Passengers;
use crate::atlantis::game::Game;
use crate::atlantis::orders::Target;
use crate::atlantis::rules::Skill;
use crate::atlantis::rules::geography::{Level, RegionId};
use crate::atlantis::turn::context::require;
use crate::atlantis::turn::spells::{Casting, Outcome};
use crate::atlantis::turn::{Done, Turn, movement};
use crate::random::Dice;

/// A jump that is ready but for where it leads.
struct Jump {
    passengers: Passengers,
    weight: i64,
    most: i64,
}

pub fn jump_to(turn: &mut Turn, casting: Casting, number: u32, units: &[Target]) -> Done<Outcome> {
    let settings = &turn.rules.settings.magic;
    let jump =
        ready(turn, casting, settings.gate_choice_level, settings.gate_choice_penalty, units)?;
    let to = exits(turn, casting).find(|&gate| turn.game[gate].gate == Some(number));
    jump.make(turn, casting, to.ok_or("CAST: No such target gate.")?, "Gate Jump")
}

pub fn jump(
    turn: &mut Turn,
    casting: Casting,
    keeps_level: bool,
    units: &[Target],
) -> Done<Outcome> {
    let settings = &turn.rules.settings.magic;
    // A beginner who did not ask to cross levels is not refused for being unable to.
    let keeps_level =
        keeps_level || !settings.gate_keeps_level && casting.level < Skill::DETECTS_GATES;
    let jump = match keeps_level {
        true => ready(turn, casting, 1, 0, units)?,
        false => ready(turn, casting, Skill::DETECTS_GATES, settings.gate_choice_penalty, units)?,
    };
    let level = &turn.game.levels[turn.game.level_index(casting.here(turn)).max(Level::SURFACE)];
    let gates: Vec<_> =
        exits(turn, casting).filter(|&it| !keeps_level || level.holds(it)).collect();
    let to = turn.random.pick(&gates).ok_or("CAST: No such target gate.")?;
    jump.make(turn, casting, to, "Random Gate Jump")
}

/// The gates that the mage could come out of.
fn exits<'t>(turn: &'t Turn, casting: Casting) -> impl Iterator<Item = RegionId> + use<'t> {
    let here = casting.here(turn);
    let may_return = turn.rules.settings.magic.gate_may_return;
    turn.game.gates.iter().copied().filter(move |&gate| may_return || gate != here)
}

fn ready(turn: &Turn, casting: Casting, least: i64, penalty: i64, units: &[Target]) -> Done<Jump> {
    let Casting { mage, skill, level, .. } = casting;
    require(level > 0, "CAST: Unit doesn't have that skill.")?;
    require(
        level >= least,
        &format!("CAST: Unit Doesn't know {} at that level.", casting.title()),
    )?;
    let here = casting.here(turn);
    let leads_out = here == Game::NEXUS && turn.rules.settings.magic.nexus_gate_out;
    require(leads_out || turn.game[here].gate.is_some(), "CAST: There is no gate in that region.")?;

    let mut passengers = Passengers::of(turn, casting, units);
    passengers.0.retain(|&unit| unit != Some(mage));
    let weight = passengers.weight(turn).saturating_add(turn.game[mage].weight(turn.rules));
    let most = skill.load((level - penalty).max(0));
    require(weight <= most, "CAST: Can't carry that much weight through a Gate.")?;
    Ok(Jump { passengers, weight, most })
}

impl Jump {
    fn make(self, turn: &mut Turn, casting: Casting, to: RegionId, name: &str) -> Done<Outcome> {
        casting.pay(turn)?;
        casting.tell(turn, format!("Casts {name}. Capacity: {}/{}.", self.weight, self.most));
        let sent = self.passengers.send(turn, casting, to, "Is teleported through a Gate");
        movement::shift(turn, vec![(casting.mage, to)]);
        casting.tell(turn, format!("Jumps through a Gate to {}.", turn.game.place_and_town(to)));
        if !sent.is_empty() {
            let numbers: Vec<_> = sent.iter().map(ToString::to_string).collect();
            casting.tell(turn, format!("{} follow through the Gate.", numbers.join(", ")));
        }
        Ok(Outcome::Worked)
    }
}
