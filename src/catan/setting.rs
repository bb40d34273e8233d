//! `--rule NAME=strict,max=11`: a change to a configuration's rules.

use std::str::FromStr;

use super::rule::IslandLimits;
use super::{Config, Rule, Strictness};
use crate::files::{printable, suggestion};

#[derive(Clone, Debug)]
pub struct Setting {
    /// With none, it is for every rule that the board has.
    rule: Option<Rule>,
    /// With none, the rule is off.
    strictness: Option<Strictness>,
    numbers: Vec<(&'static str, i32)>,
}

const STRICTNESSES: [(&str, Option<Strictness>); 3] = [
    ("off", None),
    ("preferred", Some(Strictness::Preferred)),
    ("strict", Some(Strictness::Strict)),
];

impl FromStr for Setting {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, rest) =
            text.split_once('=').ok_or("write NAME=off, NAME=preferred or NAME=strict")?;
        let rule = Rule::named(name);
        if rule.is_none() && !name.trim().eq_ignore_ascii_case("all") {
            return Err(unknown(
                "rule",
                name,
                Rule::all().map(Rule::name).into_iter().chain(["all"]),
            ));
        }

        let mut parts = rest.split(',').map(str::trim);
        let word = parts.next().unwrap_or_default();
        let found = STRICTNESSES.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(word));
        let (_, strictness) =
            found.ok_or_else(|| unknown("setting", word, STRICTNESSES.map(|it| it.0)))?;

        let keys: Vec<_> = rule.into_iter().flat_map(Rule::numbers).map(|(key, _)| key).collect();
        let number = |part: &str| {
            if keys.is_empty() || strictness.is_none() {
                return Err(
                    "only IslandCount and MaxCornerPips take numbers, and only when they are on"
                        .to_owned(),
                );
            }
            let (key, digits) = part.split_once('=').unwrap_or((part, ""));
            let found = keys.iter().find(|known| known.eq_ignore_ascii_case(key.trim()));
            let key = *found.ok_or_else(|| unknown("number", key, keys.iter().copied()))?;
            let number = digits.trim().parse().ok().filter(|number| (0..=10_000).contains(number));
            Ok((key, number.ok_or(format!("write {key}=N, with a whole number from 0 to 10000"))?))
        };
        Ok(Self { rule, strictness, numbers: parts.map(number).collect::<Result<_, _>>()? })
    }
}

fn unknown<'k>(noun: &str, word: &str, known: impl IntoIterator<Item = &'k str>) -> String {
    format!("unknown {noun} `{:.40}`; {}", printable(word), suggestion(word, known))
}

impl Setting {
    /// A number that is not given stays as the board has it.
    pub fn apply(&self, config: &mut Config) {
        if let Some(rule) =
            self.rule.filter(|rule| config.rules.iter().all(|(own, _)| own.name() != rule.name()))
        {
            config.rules.push((self.fresh(rule), Strictness::Preferred));
        }
        let set = |(rule, strictness): (Rule, Strictness)| {
            if self.rule.is_some_and(|named| named.name() != rule.name()) {
                return Some((rule, strictness));
            }
            let rule =
                self.numbers.iter().fold(rule, |rule, &(key, number)| rule.with(key, number));
            Some((rule, self.strictness?))
        };
        config.rules = config.rules.iter().copied().filter_map(set).collect();
    }

    /// For a board that lacks the rule. Whoever gives one limit has not asked for the usual others.
    fn fresh(&self, usual: Rule) -> Rule {
        match usual {
            Rule::IslandCount(_) if !self.numbers.is_empty() => {
                Rule::IslandCount(IslandLimits::default())
            }
            _ => usual,
        }
    }
}
