//! The order file being written. Lines that are not changed stay exactly as they were typed.

use crate::atlantis::game::UnitId;
use crate::atlantis::orders::{Line, Month, Order, Target, parse_line};
use crate::atlantis::rules::Rules;

/// A unit that can be given orders: one in the report, or one that it forms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct UnitRef {
    pub unit: UnitId,
    pub alias: Option<u32>,
}

impl UnitRef {
    pub fn old(number: u32) -> Self {
        Self { unit: UnitId(number), alias: None }
    }

    pub fn target(self) -> Target {
        self.alias.map_or(Target::Unit(self.unit), |alias| Target::New { faction: None, alias })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub text: String,
    pub meaning: Result<Line, String>,
    /// A `FORM` and its `END` belong to the new unit.
    pub owner: Option<UnitRef>,
    /// Part of a `TURN` block.
    pub is_later: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Draft {
    pub rows: Vec<Row>,
}

impl Row {
    fn new(text: &str, rules: &Rules) -> Self {
        Self { text: text.into(), meaning: parse_line(text, rules), owner: None, is_later: false }
    }

    /// Whether a player would call it one of the unit's orders. A template's comments start
    /// in the first column.
    pub fn is_shown(&self) -> bool {
        match self.meaning {
            Ok(Line::Blank) => !self.text.trim().is_empty() && !self.text.starts_with(';'),
            Ok(Line::Unit(_) | Line::Form(_) | Line::End) => self.is_later,
            _ => true,
        }
    }

    pub fn takes_the_month(&self, rules: &Rules) -> bool {
        match self.meaning {
            Ok(Line::Month(_)) => true,
            Ok(Line::Order(Order::Tax | Order::Pillage)) => {
                rules.settings.factions.tax_pillage_month_long
            }
            _ => false,
        }
    }

    fn starts_with(&self, word: &str) -> bool {
        self.text.split_whitespace().next().is_some_and(|it| it.eq_ignore_ascii_case(word))
    }
}

impl Draft {
    pub fn read(text: &str, faction: u32, rules: &Rules) -> Self {
        let mut rows: Vec<_> = text.lines().map(|line| Row::new(line, rules)).collect();
        if !rows.iter().any(|row| row.starts_with("#atlantis")) {
            rows.insert(0, Row::new(&format!("#atlantis {faction}"), rules));
        }
        if !rows.iter().any(|row| row.starts_with("#end")) {
            rows.push(Row::new("#end", rules));
        }
        let mut draft = Self { rows };
        draft.assign();
        draft
    }

    pub fn text(&self) -> String {
        self.rows.iter().flat_map(|row| [row.text.as_str(), "\n"]).collect()
    }

    /// Works out whose each row is.
    fn assign(&mut self) {
        let mut open = Vec::<UnitRef>::new();
        let mut turns = 0_usize;
        let mut is_inside = false;
        for row in &mut self.rows {
            is_inside = (is_inside || row.starts_with("#atlantis")) && !row.starts_with("#end");
            match (&row.meaning, open.first().copied()) {
                _ if !is_inside => open.clear(),
                (&Ok(Line::Unit(unit)), _) => (open, turns) = (vec![UnitRef::old(unit.0)], 0),
                (Ok(Line::Turn), _) => turns += 1,
                (&Ok(Line::Form(alias)), Some(who)) if turns == 0 => {
                    open.push(UnitRef { alias: Some(alias), ..who });
                }
                _ => {}
            }
            row.owner = open.last().copied();
            row.is_later = turns > 0;
            match row.meaning {
                Ok(Line::EndTurn) => turns = turns.saturating_sub(1),
                Ok(Line::End) if turns == 0 && open.len() > 1 => drop(open.pop()),
                _ => {}
            }
        }
    }

    /// A unit's orders, each with the number of its row.
    pub fn orders(&self, who: UnitRef) -> impl Iterator<Item = (usize, &Row)> {
        self.rows
            .iter()
            .enumerate()
            .filter(move |(_, row)| row.owner == Some(who) && row.is_shown())
    }

    /// Adds a line to a unit's orders, in place of any that it would overrule.
    pub fn give(&mut self, who: UnitRef, text: &str, rules: &Rules) {
        let row = Row::new(&format!("{}{text}", indent(who)), rules);
        if !self.is_in_turn(who) {
            self.remove_if(who, |old| overrules(&row, old, rules));
        }
        self.insert(who, vec![row], rules);
    }

    /// What is typed after TURN goes into its block, until ENDTURN is typed.
    pub fn is_in_turn(&self, who: UnitRef) -> bool {
        let count =
            |line| self.orders(who).filter(|(_, it)| it.meaning.as_ref() == Ok(line)).count();
        count(&Line::Turn) > count(&Line::EndTurn)
    }

    /// Has `parent` form a unit with no orders yet, under the first free alias from `least`.
    pub fn form(&mut self, parent: UnitRef, least: u32, rules: &Rules) -> UnitRef {
        let is_free = |alias: &u32| {
            self.rows.iter().all(|row| row.owner.is_none_or(|who| who.alias != Some(*alias)))
        };
        let alias = (least..).find(is_free).unwrap_or_default();
        let rows = [&format!("  FORM {alias}"), "  END"].map(|text| Row::new(text, rules));
        self.insert(UnitRef::old(parent.unit.0), rows.into(), rules);
        UnitRef { alias: Some(alias), ..parent }
    }

    fn insert(&mut self, who: UnitRef, mut rows: Vec<Row>, rules: &Rules) {
        let is_within = |row: &Row| match who.alias {
            Some(_) => row.owner == Some(who) && (row.is_later || row.meaning != Ok(Line::End)),
            None => row.owner.is_some_and(|owner| owner.unit == who.unit),
        };
        let is_said = |row: &Row| row.is_shown() || row.meaning != Ok(Line::Blank);
        let at = match self.rows.iter().rposition(|row| is_within(row) && is_said(row)) {
            Some(last) => {
                let comments =
                    self.rows[last + 1..].iter().take_while(|it| it.text.starts_with(';'));
                last + 1 + comments.count()
            }
            None => {
                rows.insert(0, Row::new(&format!("unit {}", who.unit), rules));
                self.rows.iter().rposition(|row| row.starts_with("#end")).unwrap_or(self.rows.len())
            }
        };
        self.rows.splice(at..at, rows);
        self.assign();
    }

    /// An empty `text` removes the row.
    pub fn rewrite(&mut self, index: usize, text: &str, rules: &Rules) {
        let margin = self.rows[index].owner.map_or("", indent);
        let row = (!text.is_empty()).then(|| Row::new(&format!("{margin}{text}"), rules));
        self.rows.splice(index..=index, row);
        self.assign();
    }

    /// Removes those of a unit's orders for this month that `is_unwanted`.
    pub fn remove_if(&mut self, who: UnitRef, is_unwanted: impl Fn(&Row) -> bool) {
        self.rows.retain(|row| {
            row.owner != Some(who) || row.is_later || !row.is_shown() || !is_unwanted(row)
        });
    }

    /// Removes all of a unit's orders. A new unit is then not formed.
    pub fn clear(&mut self, who: UnitRef) {
        self.rows.retain(|row| row.owner != Some(who) || who.alias.is_none() && !row.is_shown());
        self.assign();
    }

    /// The row of `#atlantis`.
    pub fn header(&self) -> usize {
        self.rows.iter().position(|row| row.starts_with("#atlantis")).unwrap_or(0)
    }

    /// Puts a comment under the `#atlantis` line, in place of any that starts the same way.
    pub fn stamp(&mut self, start: &str, rest: &str, rules: &Rules) {
        self.rows.retain(|row| !row.text.starts_with(start));
        self.rows.insert(self.header() + 1, Row::new(&format!("{start}{rest}"), rules));
    }
}

fn indent(who: UnitRef) -> &'static str {
    if who.alias.is_some() { "    " } else { "  " }
}

fn overrules(new: &Row, old: &Row, rules: &Rules) -> bool {
    use Order::*;
    match (&new.meaning, &old.meaning) {
        (Ok(Line::Month(Month::Teach(_))), Ok(Line::Month(Month::Teach(_)))) => false,
        _ if new.takes_the_month(rules) && old.takes_the_month(rules) => true,
        (Ok(Line::Order(new)), Ok(Line::Order(old))) => match (new, old) {
            (Flag(new, _), Flag(old, _)) => new == old,
            (Name(new, _), Name(old, _)) => new == old,
            (Declare(new, _), Declare(old, _)) => new == old,
            (Cast(..), Cast(..)) | (Combat(_), Combat(_)) | (Faction(_), Faction(_)) => true,
            (Enter(_) | Leave, Enter(_) | Leave) | (Tax | Pillage, Tax | Pillage) => true,
            (Prepare(_), Prepare(_)) | (Sacrifice(..), Sacrifice(..)) => true,
            (Transport(new, _, goods), Transport(old, _, same)) => (new, goods) == (old, same),
            (Attack(new), Attack(old)) => new == old,
            (Sell(_, new), Sell(_, old)) => new == old,
            _ => false,
        },
        _ => false,
    }
}
