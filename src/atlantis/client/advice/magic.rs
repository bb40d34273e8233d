//! Advice on the mage: what to study and cast, and a tower to do it in.

use super::Advice;
use crate::atlantis::client::{Member, TurnPlanner};
use crate::atlantis::orders::Order;
use crate::atlantis::report::StructureReport;

const MASONS: i64 = 5;

/// A mage's studies, each with its level and the reason for it.
const SYLLABUS: [(&str, i64, &str); 9] = [
    ("FORC", 1, "Spells rest on three foundations, and this is the one that it lacks."),
    ("EART", 1, "That spell earns silver each time it is cast."),
    ("FIRE", 1, "Fireballs kill several men in each round of a battle."),
    ("FORC", 2, "No spell can pass the level of its foundations."),
    ("FIRE", 2, "Each level makes its fireballs larger."),
    ("PATT", 2, "No spell can pass the level of its foundations."),
    ("EART", 2, "Each level earns as much again."),
    ("FORC", 3, "From here on, it learns at full speed only inside a tower."),
    ("FIRE", 3, "By now a mage is worth many men: march it with an army."),
];

impl TurnPlanner {
    pub(super) fn use_magic(&self, member: &Member) -> Option<Advice> {
        let rules = &*self.rules;
        let unit = &member.after;
        let label = member.label();
        let casts = member.orders.iter().any(|order| matches!(order, Order::Cast(..)));
        if !casts && rules.skill("EART").is_some_and(|spell| unit.level(spell, rules) > 0) {
            let text = format!(
                "Have {label} cast earth lore for silver. A mage casts one spell a month, \
                 on top of its other work. The @ makes an order repeat."
            );
            return Some(Advice::new("cast", member, text, &["@CAST EART"]));
        }
        let spell = self
            .battle_spells(member)
            .into_iter()
            .next()
            .filter(|_| unit.combat_spell.is_none())?;
        let text = format!("Ready {} for battle, and keep {label} in the back rank.", spell.label);
        Some(Advice::new("ready", member, text, &spell.lines))
    }

    pub(super) fn learn_magic(&self, member: &Member) -> Option<Advice> {
        let rules = &*self.rules;
        let unit = &member.after;
        if !unit.is_mage(rules) || member.month.is_some() {
            return None;
        }
        SYLLABUS.iter().find_map(|&(abbr, level, why)| {
            let id = rules.skill(abbr).filter(|&id| unit.level(id, rules) < level)?;
            let name = &rules[id].name;
            let cost = rules[id].cost;
            let text = format!("Have {} study {name}, at ${cost} a month. {why}", member.label());
            (self.bar_to_study(member, id).is_none() && cost <= self.means(member))
                .then(|| Advice::new("study", member, text, &[&format!("STUDY {abbr} {level}")]))
        })
    }

    /// Whether a mage of ours is here, with no walls to study in.
    fn wants_tower(&self, member: &Member) -> bool {
        let shelters =
            |kind: &str| self.rules.structure(kind).is_some_and(|it| self.rules[it].shelters > 0);
        let is_ours = |it: &&StructureReport| it.units.iter().all(|it| it.is_own);
        self.plan.at(member.spot).any(|it| it.after.is_mage(&self.rules) && it.path.is_empty())
            && !self
                .region_of(member)
                .structures
                .iter()
                .filter(is_ours)
                .any(|it| shelters(&it.kind))
    }

    pub(super) fn hire_masons(&self, member: &Member) -> Option<Advice> {
        let rules = &*self.rules;
        let (race, for_sale, price) = self.peasants(member)?;
        let tower = &rules[rules.structure("tower")?];
        let (skill, _) = tower.skill?;
        let (_, stone) = self.procure(member, *tower.materials.first()?, tower.cost)?;
        let is_due =
            self.turn() > 2 && for_sale >= MASONS && self.spare(member) > MASONS * price + stone;
        let has_masons = self.plan.members.iter().any(|it| self.is_learning(it, skill));
        let text = format!(
            "Recruit {MASONS} masons to study building, and next month start a tower. \
             It shelters {} men, and past level {} a mage studies at half speed without one.",
            tower.shelters, rules.settings.magic.outdoor_magic_level
        );
        (is_due && !has_masons && self.wants_tower(member)).then(|| {
            Advice::hiring(
                "masons",
                member,
                text,
                self.enlistment(member, "Masons", (race, MASONS), Some(skill)),
            )
        })
    }

    pub(super) fn build_tower(&self, member: &Member) -> Option<Advice> {
        let rules = &*self.rules;
        let label = member.label();
        let mut structures = self.region_of(member).structures.iter();
        let built = structures
            .find(|it| it.kind == "Tower" && it.needs == 0 && it.units.iter().any(|it| it.is_own));
        if let Some(tower) =
            built.filter(|_| member.after.is_mage(rules) && member.inside.is_none())
        {
            let text = format!("The tower stands. Move {label} in, to study within its walls.");
            return Some(Advice::new("enter", member, text, &[&format!("ENTER {}", tower.number)]));
        }
        let offer = self.buildings(member).into_iter().find(|offer| offer.label == "Tower");
        let offer = offer.filter(|_| member.month.is_none())?;
        if !self.wants_tower(member) {
            let text = format!("{label} has done its building. Let it work for wages each month.");
            return Some(Advice::new("work", member, text, &["@WORK"]));
        }
        let text =
            format!("Have {label} build a tower ({}). It goes on until it is done.", offer.detail);
        Some(Advice::new("tower", member, text, &offer.lines))
    }
}
