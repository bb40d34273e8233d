//! What a spell makes. Clients read the item and its cost from the first sentence.

use super::{SpellText, figure, squared_figure};
use crate::atlantis::rules::lore::{amounts, plural};
use crate::atlantis::rules::{Bond, Conjuring, Scale, Spell, Way};
use crate::english::with_article;

impl SpellText<'_> {
    pub(super) fn conjuring(&self, made: &Conjuring) -> String {
        let rules = self.rules;
        let real = rules.seeming(made.item);
        let illusory = if real == made.item { "" } else { "illusory " };
        let many = format!("{illusory}{}", plural(rules, real));
        let what = match made.percent {
            Scale::Each(100) => format!("may create their level in {many}"),
            Scale::Each(percent) if percent % 100 == 0 => {
                format!("may create {} times their level in {many}", percent / 100)
            }
            Scale::Each(percent) => {
                let one = with_article(&format!("{illusory}{}", rules[real].counted(1)));
                format!("has a {percent} percent times their level chance to create {one}")
            }
            Scale::Levels(_) => format!("may create {many}"),
        };
        let own = self.skill.materials.iter().filter(|_| self.skill.cast == Some(Spell::Conjure));
        let materials: Vec<_> = own.chain(&made.materials).copied().collect();
        let cost = match materials.is_empty() {
            true => String::new(),
            false => format!(" at a cost of {}", amounts(rules, &materials)),
        };
        format!(
            "A mage with this skill {what} via magic{cost}. To use this spell, the mage should \
             {}{}.{}",
            self.order,
            self.arguments(made),
            limits(made).concat()
        )
    }

    fn arguments(&self, made: &Conjuring) -> String {
        let name = self.rules[self.rules.seeming(made.item)].name.to_uppercase().replace(' ', "_");
        let is_choice = self.skill.makes.len() > 1 || self.skill.cast != Some(Spell::Conjure);
        match made.way {
            Way::Transmute => format!(" [<number>] {name}"),
            Way::Feign => format!(" {name} <number>"),
            Way::Plain if is_choice => format!(" {name} [<number>]"),
            _ if is_choice => format!(" {name}"),
            _ => String::new(),
        }
    }

    pub(super) fn bond(&self, bond: &Bond) -> String {
        let mut text =
            format!("Without this skill, a unit's {} go wild.", plural(self.rules, bond.item));
        if !bond.hold.is_zero() {
            text += &format!(
                " Even with it, their chance to break free each month is their number{}, out of \
                 {}.",
                if bond.crowds { " squared" } else { "" },
                figure(&bond.hold)
            );
        }
        if bond.linked {
            text += " All the unit's creatures of their kind go with them.";
        }
        text
    }
}

fn limits(made: &Conjuring) -> Vec<String> {
    let mut sentences = Vec::new();
    if let Scale::Levels(percents) = &made.percent {
        let whole = Scale::Levels(percents.iter().map(|percent| percent / 100).collect());
        sentences.push(match percents.iter().all(|percent| percent % 100 == 0) {
            true => format!(" A casting brings {}.", figure(&whole)),
            false => format!(" A casting brings {} percent of one.", figure(&made.percent)),
        });
    }
    if made.varies {
        sentences.push(" That is the average: up to twice as many may come.".into());
    }
    if made.way == Way::Feign {
        sentences.push(" The mage may ask for fewer, and they replace any made before.".into());
    }
    if !made.limit.is_zero() {
        sentences.push(format!(" The mage can keep {}.", squared_figure(&made.limit)));
    }
    if made.most > 0 {
        sentences.push(format!(" The mage can keep no more than {}.", made.most));
    }
    sentences
}
