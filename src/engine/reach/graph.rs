//! What each part of a game leads to.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use crate::engine::design::{Design, Hook, Hooks, Noun, Page, Piece, Plan, Spawn, Words};
use crate::engine::script::{Mention, Mentions, Pattern, Usage};

/// A map, a level, a page, a kind, an effect, a timer or a function.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    Level(String),
    Named(Usage, String),
}

pub struct Graph<'a> {
    design: &'a Design,
    mentions: Mentions<'a>,
}

/// What a part names itself, and the scripts that it runs.
#[derive(Default)]
struct Leads<'a> {
    names: Vec<Mention>,
    scripts: Vec<&'a Hook>,
}

impl<'a> Graph<'a> {
    pub fn of(design: &'a Design) -> Self {
        Self { design, mentions: Mentions::new(design) }
    }

    /// All that a run can come to, if it begins on one of `starts`.
    pub fn reached(&self, starts: &[String]) -> BTreeSet<Part> {
        let mut first = Leads { scripts: self.scripts_of_the_game(), ..Leads::default() };
        first.name(Usage::Enter, starts);
        first.name(Usage::Make, [&self.design.kinds[0].name]);

        let mut reached = BTreeSet::new();
        let mut followed = BTreeSet::new();
        let mut waiting = self.all_in(first);
        while let Some(mention) = waiting.pop() {
            if !followed.insert(mention.clone()) {
                continue;
            }
            for part in self.meant_by(&mention) {
                if reached.insert(part.clone()) {
                    waiting.extend(self.all_in(self.leads(&part)));
                }
            }
        }
        reached
    }

    /// For each part, one that is not `reached` and that would lead straight to it.
    pub fn ways_in(&self, reached: &BTreeSet<Part>) -> BTreeMap<Part, Part> {
        let mut sources = BTreeMap::new();
        for from in self.parts().into_iter().filter(|part| !reached.contains(part)) {
            for mention in self.all_in(self.leads(&from)) {
                // One that names a part outright comes before one that only may mean it.
                sources.entry((mention.1.exact().is_none(), mention)).or_insert(from.clone());
            }
        }
        let mut ways = BTreeMap::new();
        for ((_, mention), from) in sources {
            for to in self.meant_by(&mention).into_iter().filter(|to| *to != from) {
                ways.entry(to).or_insert_with(|| from.clone());
            }
        }
        ways
    }

    /// Every part, with each map as entered and each page as talked.
    pub fn parts(&self) -> Vec<Part> {
        use Usage::{Afflict, Call, Enter, Make, Schedule, Talk};
        let all = |usage| self.meant_by(&(usage, Pattern::anything()));
        [Enter, Talk, Make, Afflict, Schedule, Call].into_iter().flat_map(all).collect()
    }

    /// Those that belong to no one part, such as the game's hooks, its actions and its panel.
    fn scripts_of_the_game(&self) -> Vec<&'a Hook> {
        let is_drawn = |part: &Part| matches!(part, Part::Named(Usage::Enter, _));
        let parts = self.parts().into_iter().filter(|part| !is_drawn(part));
        let owned: BTreeSet<_> =
            parts.flat_map(|part| self.leads(&part).scripts).map(Rc::as_ptr).collect();
        self.design.scripts.iter().filter(|hook| !owned.contains(&Rc::as_ptr(hook))).collect()
    }

    fn all_in(&self, leads: Leads<'_>) -> Vec<Mention> {
        let scripted = leads.scripts.into_iter().flat_map(|hook| self.mentions.in_hook(hook));
        scripted.chain(leads.names).collect()
    }

    fn meant_by(&self, (usage, pattern): &Mention) -> Vec<Part> {
        let names = &self.design.names;
        let part = |name: &str| Part::Named(*usage, name.to_owned());
        let noun = match usage {
            Usage::Enter | Usage::Stamp => return self.places(*usage, pattern),
            Usage::Talk | Usage::Show => Noun::Page,
            Usage::Make => Noun::Kind,
            Usage::Afflict => Noun::Effect,
            Usage::Schedule => Noun::Timer,
            Usage::Call if pattern.exact().is_none() => {
                let functions = self.mentions.in_library.keys();
                return functions.filter(|name| pattern.fits(name)).map(|it| part(it)).collect();
            }
            Usage::Call => return pattern.exact().into_iter().map(part).collect(),
        };
        match pattern.exact() {
            Some(name) => vec![part(name)],
            None => names.all(noun).filter(|name| pattern.fits(name)).map(part).collect(),
        }
    }

    fn places(&self, usage: Usage, pattern: &Pattern) -> Vec<Part> {
        let names = &self.design.names;
        let is_meant =
            |level: &&str| pattern.fits(level) || pattern.may_start_with(&format!("{level}:"));
        let levels = names.all(Noun::Plan).filter(|_| usage == Usage::Enter).filter(is_meant);
        let mut parts: Vec<_> = levels.map(|name| Part::Level(name.to_owned())).collect();

        // A level wins over a drawn map of the same name.
        if parts.is_empty() || pattern.exact().is_none() {
            let pattern = pattern.to_lowercase();
            let maps = names.all(Noun::Map).filter(|name| pattern.fits(&name.to_lowercase()));
            parts.extend(maps.map(|name| Part::Named(usage, name.to_owned())));
        }
        parts
    }

    fn leads(&self, part: &Part) -> Leads<'a> {
        let design = self.design;
        let mut leads = Leads::default();
        match part {
            Part::Level(name) => leads.level(&design.plans[name], design),
            Part::Named(usage @ (Usage::Enter | Usage::Stamp), name) => {
                leads.map(name, *usage == Usage::Enter, design);
            }
            Part::Named(usage @ (Usage::Talk | Usage::Show), name) => {
                design.pages.get(name).into_iter().for_each(|page| leads.page(page, *usage));
            }
            Part::Named(Usage::Make, name) => {
                design.kind(name).into_iter().for_each(|kind| leads.hooks(&kind.on));
            }
            Part::Named(Usage::Afflict, name) => {
                design.effects.get(name).into_iter().for_each(|effect| leads.hooks(&effect.on));
            }
            Part::Named(Usage::Schedule, name) => leads.scripts.extend(design.timers.get(name)),
            Part::Named(Usage::Call, name) => {
                leads.names = self.mentions.in_library.get(name).cloned().unwrap_or_default();
            }
        }
        leads
    }
}

impl<'a> Leads<'a> {
    fn name(&mut self, usage: Usage, names: impl IntoIterator<Item: AsRef<str>>) {
        self.names.extend(names.into_iter().map(|name| (usage, Pattern::exactly(name.as_ref()))));
    }

    fn hooks(&mut self, hooks: &'a Hooks) {
        self.scripts.extend(hooks.0.iter().map(|(_, hook)| hook));
    }

    fn words(&mut self, words: impl IntoIterator<Item = &'a Words>) {
        for piece in words.into_iter().flat_map(|words| &words.0) {
            if let Piece::Script(script) = piece {
                self.scripts.push(script);
            }
        }
    }

    fn map(&mut self, name: &str, is_entered: bool, design: &Design) {
        // The game's own have all been read. A built-in one may not suit it, and so leads nowhere.
        let Ok(file) = design.map(name) else { return };
        let kinds: BTreeSet<_> = file.placements.iter().map(|placement| &placement.kind).collect();
        self.name(Usage::Make, kinds);
        if is_entered {
            self.name(Usage::Enter, file.links.values().map(|link| &link.to));
        }
    }

    fn level(&mut self, plan: &'a Plan, design: &Design) {
        let choices = |tables: &'a [Spawn]| tables.iter().flat_map(|table| &table.choices);
        self.name(Usage::Stamp, choices(&plan.vaults));
        self.name(Usage::Make, choices(&plan.spawns));
        // The game's own hook runs in place of going on.
        if design.on.get("exit").is_none() {
            self.name(Usage::Enter, &plan.next);
        }
        self.words(&plan.title);
        self.hooks(&plan.on);
    }

    fn page(&mut self, page: &'a Page, usage: Usage) {
        self.words(page.title.iter().chain([&page.text]));
        for choice in &page.choices {
            self.words(choice.text.iter().chain(&choice.note));
            self.scripts.extend(&choice.condition);
            if usage == Usage::Talk {
                self.scripts.extend(&choice.action);
                self.name(Usage::Talk, &choice.next);
                self.name(Usage::Make, choice.trade.iter().flat_map(|it| [&it.ware, &it.money]));
            }
        }
    }
}
