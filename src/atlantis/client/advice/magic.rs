//! Advice on the mage: what to study and cast.

use super::Advice;
use crate::atlantis::client::{Member, TurnPlanner};
use crate::atlantis::orders::Order;

/// A mage's studies, each with its level and the reason for it.
const SYLLABUS: [(&str, i64, &str); 9] = [
    ("FORC", 1, "Spells rest on three foundations, and this is the one that it lacks."),
    ("EART", 1, "That spell earns silver each time it is cast."),
    ("FIRE", 1, "Fireballs kill several men in each round of a battle."),
    ("FORC", 2, "No spell can pass the level of its foundations."),
    ("FIRE", 2, "Each level makes its fireballs larger."),
    ("PATT", 2, "No spell can pass the level of its foundations."),
    ("EART", 2, "Each level earns as much again."),
    ("FORC", 3, "Inside the fort, it learns the higher levels at full speed."),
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
        let is_housed = self.has_a_study(member);
        let is_quick = |level| is_housed || level <= rules.settings.magic.outdoor_magic_level;
        SYLLABUS.iter().filter(|it| is_quick(it.1)).find_map(|&(abbr, level, why)| {
            let id = rules.skill(abbr).filter(|&id| unit.level(id, rules) < level)?;
            let name = &rules[id].name;
            let cost = rules[id].cost;
            let text = format!("Have {} study {name}, at ${cost} a month. {why}", member.label());
            (self.bar_to_study(member, id).is_none() && cost <= self.means(member))
                .then(|| Advice::new("study", member, text, &[&format!("STUDY {abbr} {level}")]))
        })
    }
}
