//! Sorts the lines of an order file into the blocks of its units.

mod forms;
mod turns;

use super::file::MOST_MISTAKES;
use super::line::Reading;
use super::tokens::{MOST_NUMBER, Tokens, quoted};
use super::{Block, Line, Mistake, Month, Order, OrderFile, Stamp, WrittenOrder};
use crate::atlantis::game::{FactionId, UnitId};
use crate::atlantis::rules::Rules;
use crate::files::printable;
use turns::Nesting;

const MOST_ORDERS: usize = 200_000;
const MOST_STEPS: usize = 200;
const DEEPEST: usize = 16;

pub struct OrderReader<'a> {
    pub line: usize,
    rules: &'a Rules,
    file: OrderFile,
    unit: Option<UnitId>,
    /// The unit's block, and then each `FORM` that is open in it.
    open: Vec<Open>,
    /// The `TURN` block that is being read, and then each block that is open in it.
    queued: Vec<Nesting>,
    orders: usize,
    forms: usize,
}

struct Open {
    /// `None` for the unit's own block, and for that of a `FORM` that is a mistake.
    alias: Option<u32>,
    /// It is an `@FORM`, so all its lines go into the template of the unit that forms it.
    repeats: bool,
    block: Block,
}

impl<'a> OrderReader<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        Self {
            line: 1,
            rules,
            file: OrderFile::default(),
            unit: None,
            open: Vec::new(),
            queued: Vec::new(),
            orders: 0,
            forms: 0,
        }
    }

    pub fn finish(mut self) -> OrderFile {
        self.close_unit();
        self.file
    }

    pub fn is_full(&self) -> bool {
        self.orders >= MOST_ORDERS || self.file.mistakes.len() >= MOST_MISTAKES
    }

    fn here(&self, text: impl Into<String>) -> Mistake {
        let form = self.open.last().filter(|it| it.alias.is_some()).map(|it| it.block.line);
        Mistake { unit: self.unit, form, ..Mistake::at(self.line, text) }
    }

    /// An error in words of our own, which a report gives with its line.
    pub fn remark(&mut self, text: impl Into<String>) {
        self.file.mistakes.push(self.here(text));
    }

    fn error(&mut self, text: impl Into<String>, advice: Option<String>) {
        self.file.mistakes.push(Mistake { is_stock: true, advice, ..self.here(text) });
    }

    pub fn doubt(&mut self, text: impl Into<String>) {
        if self.file.doubts.len() < MOST_MISTAKES {
            self.file.doubts.push(self.here(text));
        }
    }

    pub fn header(&mut self, text: &str) {
        let mut tokens = Tokens::new(text, self.rules);
        tokens.word();
        let why = match tokens.peek() {
            Some(word) => format!("{} is not a number from 0 to {MOST_NUMBER}.", quoted(word)),
            None => "The faction's number is missing.".into(),
        };
        match tokens.id() {
            Some(number) => self.file.faction = Some((FactionId(number), self.line)),
            None => self.remark(format!("#atlantis: {why} The orders were not used.")),
        }
        self.file.password = tokens.word().map(|word| word.trim().to_owned());
    }

    /// Reads one order for a unit, keeping all that it has been given.
    pub fn decree(&mut self, id: UnitId, text: &str) {
        let reading = Reading::of(text, self.rules);
        let block = self.file.units.remove(&id).unwrap_or_default();
        self.open_unit(id, block);
        match reading.verb {
            Some(verb @ ("UNIT" | "FORM" | "END" | "TURN" | "ENDTURN")) => {
                self.error(format!("{verb}: The game master cannot give this order."), None)
            }
            _ => self.order(reading, text),
        }
        self.close_unit();
    }

    pub fn read(&mut self, text: &str) {
        let reading = Reading::of(text, self.rules);
        self.file.stamp = self.file.stamp.or_else(|| Stamp::read(text, self.line));
        self.orders += order_count(&reading, text);
        if reading.verb == Some("UNIT") {
            return self.start_unit(reading.line);
        }

        let stray = reading.verb.map(|verb| match verb {
            "END" => "END: without FORM.",
            "ENDTURN" => "ENDTURN: without TURN.",
            _ => "Order given without a unit selected.",
        });
        match (self.open.first_mut(), stray) {
            (None, Some(error)) => return self.error(error, None),
            (Some(open), Some(error)) => open.block.strays.push((self.line, error)),
            (_, None) => {}
        }
        match reading.verb {
            _ if !self.queued.is_empty() => self.queue(reading, text),
            Some("FORM") => self.open_form(reading.line, text),
            Some("END") if self.is_in_form() => self.close_form(text),
            Some("END" | "ENDTURN") => self.error(stray.unwrap_or_default(), None),
            Some("TURN") => self.start_turn(text),
            _ => self.order(reading, text),
        }
    }

    fn open_unit(&mut self, id: UnitId, block: Block) {
        self.open.push(Open { alias: None, repeats: false, block });
        self.unit = Some(id);
    }

    /// The orders under a bad `UNIT` line go to no one.
    fn start_unit(&mut self, line: Result<Line, String>) {
        self.close_unit();
        let Ok(Line::Unit(id)) = line else {
            return self.error(line.err().unwrap_or_default(), None);
        };
        let earlier = self.file.units.remove(&id).unwrap_or_default();
        let is_cut = earlier.month.is_some()
            || earlier.levy.is_some()
            || earlier.orders.iter().rev().take(MOST_STEPS).any(|it| it.order.is_revocable());
        self.open_unit(id, Block { line: self.line, month: None, levy: None, ..earlier });
        if is_cut {
            self.doubt(format!("UNIT: Naming {id} again cancels some of its orders above."));
        }
    }

    fn order(&mut self, reading: Reading, text: &str) {
        let Reading { verb, line, warnings, doubt } = reading;
        let repeats = text.starts_with('@');
        if verb.is_some() {
            self.repeat_in_forms(text, false);
        }
        if let Some(open) = self.open.last_mut()
            && repeats
            && (verb.is_some() || line.is_ok())
        {
            open.block.repeats.push(printable(text));
        }

        let verb = verb.unwrap_or_default();
        match &line {
            Ok(Line::Month(month)) => self.set_month(verb, month.clone()),
            Ok(Line::Order(levy @ (Order::Tax | Order::Pillage))) => self.set_levy(levy.clone()),
            Ok(Line::Order(order)) => self.add(order.clone(), repeats, text),
            _ => {}
        }
        warnings.into_iter().for_each(|warning| self.error(warning, None));
        match line {
            // These errors are the faction's, not the unit's.
            Err(why) if verb == "DECLARE" => {
                self.file.mistakes.push(Mistake::stock(self.line, why))
            }
            Err(why) => self.error(why, doubt),
            Ok(_) => doubt.into_iter().for_each(|doubt| self.doubt(doubt)),
        }
    }

    fn add(&mut self, order: Order, repeats: bool, text: &str) {
        if text.contains(char::REPLACEMENT_CHARACTER) {
            self.remark("A character on this line was damaged on its way here.");
        }
        if let Some(open) = self.open.last_mut() {
            open.block.orders.push(WrittenOrder { line: self.line, repeats, order });
        }
    }

    /// Lines of moves chain, and so do lines of students. Any other second order replaces the first.
    fn set_month(&mut self, verb: &str, new: Month) {
        let Some(Open { block, .. }) = self.open.last_mut() else { return };
        let is_levy_month_long = self.rules.settings.factions.tax_pillage_month_long;
        let mut overwrites = block.levy.take_if(|_| is_levy_month_long).is_some();
        match (&mut block.month, new) {
            (Some(Month::Travel(gait, steps)), Month::Travel(same, more)) if *gait == same => {
                steps.extend(more)
            }
            (Some(Month::Teach(students)), Month::Teach(more)) => students.extend(more),
            (old, new) => overwrites |= old.replace(new).is_some(),
        }
        block.month_line = self.line;

        if let Some(Month::Travel(_, steps)) = &mut block.month
            && steps.len() > MOST_STEPS
        {
            steps.truncate(MOST_STEPS);
            self.remark(format!("A journey can have at most {MOST_STEPS} steps."));
        }
        if overwrites {
            self.overwrite(verb);
        }
    }

    fn set_levy(&mut self, levy: Order) {
        let Some(Open { block, .. }) = self.open.last_mut() else { return };
        let verb = levy.verb();
        if let Some(other) = block.levy.as_ref().filter(|&other| *other != levy) {
            let doing = if *other == Order::Tax { "taxing" } else { "pillaging" };
            return self.error(format!("{verb}: The unit is already {doing}."), None);
        }
        block.levy = Some(levy);
        if block.month.take_if(|_| self.rules.settings.factions.tax_pillage_month_long).is_some() {
            self.overwrite(verb);
        }
    }

    fn overwrite(&mut self, verb: &str) {
        self.error(format!("{verb}: Overwriting previous month-long order."), None);
    }

    /// What was left open is closed here, so that its orders still count.
    pub fn close_unit(&mut self) {
        while !self.queued.is_empty() {
            self.force_close_queued();
        }
        while let [_, .., Open { block: Block { line, .. }, .. }] = self.open[..] {
            let advice = format!("All the orders from line {line} on went to the new unit.");
            self.error("FORM: without END.", Some(advice));
            self.close_form("END");
        }
        if let (Some(id), Some(Open { block, .. })) = (self.unit.take(), self.open.pop()) {
            self.file.units.insert(id, block);
        }
    }
}

/// What a line counts for toward [`MOST_ORDERS`].
fn order_count(reading: &Reading, text: &str) -> usize {
    match &reading.line {
        Ok(Line::Order(Order::Attack(units) | Order::Evict(units))) => units.len().max(1),
        Ok(Line::Month(Month::Teach(students))) => students.len().max(1),
        Ok(Line::Blank) => usize::from(text.starts_with('@')),
        _ => 1,
    }
}
