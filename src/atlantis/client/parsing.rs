//! Reading a line of orders more helpfully than the game does.

use super::TurnPlanner;
use crate::atlantis::orders::{Line, parse_line};

/// A name is suggested if it is within so many slips of what was typed.
const MOST_SLIPS: usize = 2;

impl TurnPlanner {
    /// What a line of orders says. A spell that only the reports know of may have any words.
    pub fn parse(&self, text: &str) -> Result<Line, String> {
        match parse_line(text, &self.rules) {
            Err(_) if self.casts_a_strange_spell(text) => Ok(Line::Blank),
            Err(why) => Err(match self.likely_name(&why, text) {
                Some(name) => format!("{why} Did you mean {name}?"),
                None => why,
            }),
            line => line,
        }
    }

    fn casts_a_strange_spell(&self, text: &str) -> bool {
        let Some((verb, rest)) = text.trim().trim_start_matches('@').split_once(' ') else {
            return false;
        };
        let rest = rest.trim_start();
        let name =
            rest.strip_prefix('"').map_or(rest.split([' ', ';']).next(), |it| it.split('"').next());
        let spell = name.and_then(|name| self.rules.skill(name));
        verb.eq_ignore_ascii_case("cast") && spell.is_some_and(|it| self.is_strange(it))
    }

    /// The known name that is nearest to the one that the game's `complaint` is about.
    fn likely_name(&self, complaint: &str, text: &str) -> Option<&str> {
        let rules = &*self.rules;
        let word = last_name(text)?.to_lowercase();
        let is_about = |noun| {
            ["Invalid", "Unknown"].iter().any(|it| complaint.contains(&format!("{it} {noun}")))
        };
        let names: Vec<_> = if is_about("skill") && rules.skill(&word).is_none() {
            rules.all_skills().map(|(_, it)| (&it.name, &it.abbr)).collect()
        } else if is_about("item") && rules.item(&word).is_none() {
            rules.all_items().map(|(_, it)| (&it.plural, &it.abbr)).collect()
        } else {
            return None;
        };

        let slips = |name: &str| strsim::damerau_levenshtein(&word, &name.to_lowercase());
        let scored = names.into_iter().map(|(name, abbr)| (slips(name).min(slips(abbr)), name));
        let (slips, name) = scored.min()?;
        (slips <= MOST_SLIPS).then_some(name.as_str())
    }
}

/// The last word of an order that is neither a number nor the order's own name.
fn last_name(text: &str) -> Option<&str> {
    let order = text.split(';').next()?;
    order.split_whitespace().skip(1).filter(|word| word.starts_with(char::is_alphabetic)).last()
}
