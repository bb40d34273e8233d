//! Structures that take sacrifices and bar the way, and the rows of the victory by annihilation.

use serde::Deserialize;

use super::limits::OneAmount;
use super::{ItemId, KindId, Rules, Skill, SkillId, TerrainId, VictoryType};
use crate::atlantis::rules::words::words;
use crate::files::Diagnostic;

words!(
    /// What the engine builds a structure for.
    Role { Gateway = "gateway", Anomaly = "anomaly", Altar = "altar", Monolith = "monolith" }
);

/// Fields of a structure.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Ritual {
    pub role: Option<Role>,
    /// No one comes into its region without this.
    pub key: Option<ItemId>,
    /// What it takes by `SACRIFICE`.
    #[serde(with = "OneAmount::<1_000_000>")]
    pub sacrifice: Option<(ItemId, i64)>,
    /// What the faction that completes the sacrifice gets.
    #[serde(with = "OneAmount::<1_000_000>")]
    pub yields: Option<(ItemId, i64)>,
    /// What it is after that. With nothing, it is gone.
    pub becomes: Option<KindId>,
    /// Annihilation leaves it standing.
    pub endures: bool,
}

/// An anomaly yields an entity, which empowers an altar. Six open the way to the monolith.
#[derive(Clone, Copy, Debug)]
pub struct Endgame {
    pub anomaly: KindId,
    pub entity: ItemId,
    pub altar: KindId,
    pub empowered_altar: KindId,
    pub dormant_monolith: KindId,
    pub monolith: KindId,
    pub skill: SkillId,
    /// What annihilation leaves of land, and of water.
    pub wastes: [TerrainId; 2],
}

impl Endgame {
    /// One on each side of the centre.
    pub const ALTARS: usize = 6;

    fn of(rules: &Rules) -> Option<Self> {
        let anomaly = rules.with_role(Role::Anomaly)?;
        let altar = rules.with_role(Role::Altar)?;
        let dormant_monolith = rules.with_role(Role::Monolith)?;
        let monolith = rules[dormant_monolith].ritual.becomes?;
        let is_granted = |skill: &Skill| skill.granted_in.is_some_and(|it| it.0 == monolith);
        let wastes = rules.settings.victory.wastes.terrains(rules);
        let waste = |water| wastes.iter().copied().find(|&it| rules[it].water == water);
        Some(Self {
            anomaly,
            entity: rules[anomaly].ritual.yields?.0,
            altar,
            empowered_altar: rules[altar].ritual.becomes?,
            dormant_monolith,
            monolith,
            skill: rules.skills.iter().find(|(_, skill)| is_granted(skill))?.0,
            wastes: [waste(false)?, waste(true)?],
        })
    }

    fn structures(self) -> [KindId; 5] {
        [self.anomaly, self.altar, self.empowered_altar, self.dormant_monolith, self.monolith]
    }

    fn is_in_play(self, rules: &Rules) -> bool {
        !rules[self.entity].disabled
            && !rules[self.skill].disabled
            && self.structures().iter().all(|&kind| !rules[kind].disabled)
    }
}

impl Rules {
    /// The last such structure, so that a rule set's own takes the place of its base's.
    pub fn with_role(&self, role: Role) -> Option<KindId> {
        let kinds = self.all_structures().filter(|(_, kind)| kind.ritual.role == Some(role));
        kinds.last().map(|(id, _)| id)
    }

    pub fn has_sacrifices(&self) -> bool {
        self.all_structures().any(|(_, kind)| kind.ritual.sacrifice.is_some())
    }

    /// Finds the rows of the victory by annihilation, and disables them in any other game.
    pub(super) fn choose_endgame(&mut self) -> Result<(), Diagnostic> {
        let endgame = Endgame::of(self);
        if self.settings.victory.victory_type != VictoryType::Annihilation {
            if let Some(endgame) = endgame {
                endgame.structures().into_iter().for_each(|kind| self[kind].disabled = true);
                self[endgame.entity].disabled = true;
                self[endgame.skill].disabled = true;
            }
            return Ok(());
        }

        self.endgame = endgame.filter(|it| it.is_in_play(self));
        self.endgame.map(drop).ok_or_else(|| {
            Diagnostic::error("these rules lack what a victory by annihilation needs").with_help(
                "it needs an anomaly, an altar and a monolith, all that they yield, become and \
                 grant, and in WASTES a terrain of land and one of water",
            )
        })
    }

    pub(super) fn check_first_unit(&self) -> Result<(), Diagnostic> {
        let items = self.settings.world.start_items.items(self);
        let has_men = items.iter().any(|&item| self[item].race.is_some());
        match has_men && items.iter().all(|&item| self[item].ship.is_none()) {
            true => Ok(()),
            false => Err(Diagnostic::error("START_ITEMS must have men, and no ships")),
        }
    }
}
