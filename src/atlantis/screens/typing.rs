//! Orders typed by hand, and checked at each key.

use std::cell::RefCell;

use super::asking::{Entry, Verdict, line_form};
use super::words::written;
use super::{Client, Participation};
use crate::atlantis::client::{UnitOrders, UnitRef};
use crate::atlantis::orders::{Line, SYNTAX};
use crate::atlantis::rules::words::{NAME_LIMIT, legal};
use crate::files::printable;
use crate::term::widgets::Form;

const HINT: &str = "An empty line ends. @ before an order repeats it each month, and ; starts a \
                    comment. Type a letter to see the orders that start with it.";

/// How many of a unit's last orders are shown over the line being typed.
const SHOWN: usize = 9;

impl Client {
    /// The form opens again after each line, until an empty one.
    pub(super) fn type_orders(&mut self, who: UnitRef, start: &str) {
        let Some(member) = self.planner.plan.member(who) else { return };
        let orders = written(&self.planner, who);
        let shown = orders[orders.len().saturating_sub(SHOWN)..].iter();
        let shown: Vec<_> = shown.map(|line| format!("{:.70}", printable(line))).collect();
        let form = line_form(&member.label(), &shown.join("\n"), "Order", start);
        let refused = RefCell::new(String::new());
        self.ask(
            form,
            move |client, values| client.check_line(who, &values[0]),
            move |client, values| {
                if !values[0].is_empty() {
                    let line = client.admit(&values[0], &refused)?;
                    let next = client.take_line(who, line, &values[0]);
                    client.type_orders(next, "");
                }
                Ok(())
            },
        );
    }

    /// A game run elsewhere may have orders and items that these rules lack.
    fn admit(&self, text: &str, refused: &RefCell<String>) -> Result<Line, String> {
        match self.planner.parse(text) {
            Ok(Line::Unit(_)) => Err("These orders are already this unit's.".into()),
            Err(why)
                if matches!(self.role, Participation::Correspondent) && !text.starts_with('#') =>
            {
                let insists = refused.replace(text.into()) == text;
                if insists {
                    Ok(Line::Blank)
                } else {
                    Err(why + " Confirm again to send it as it is.")
                }
            }
            parsed => parsed,
        }
    }

    /// Says whose the next line is.
    fn take_line(&mut self, who: UnitRef, line: Line, text: &str) -> UnitRef {
        let mut next = who;
        match line {
            Line::Form(alias) if !self.planner.draft.is_in_turn(who) => {
                self.change(|planner| next = planner.draft.form(who, alias, &planner.rules));
            }
            Line::End if !self.planner.draft.is_in_turn(who) => next = UnitRef::old(who.unit.0),
            _ => self.perform(&UnitOrders::new(who, [text])),
        }
        self.choose(next);
        next
    }

    fn check_line(&mut self, who: UnitRef, text: &str) -> Verdict {
        let verb =
            text.trim_start_matches('@').split(' ').next().unwrap_or_default().to_uppercase();
        let near: Vec<_> = SYNTAX.iter().filter(|syntax| syntax.name.starts_with(&verb)).collect();
        let exact = near.iter().find(|it| it.name == verb || near.len() == 1);
        let usage = exact.map(|it| format!("{} {}: {}", it.name, it.arguments, it.meaning));
        match (self.planner.parse(text), usage) {
            _ if text.is_empty() => Ok(HINT.into()),
            (Ok(Line::Order(_) | Line::Month(_)), _) => self.foresee(&UnitOrders::new(who, [text])),
            (Ok(_), usage) => Ok(usage.unwrap_or_default()),
            (Err(_), Some(usage)) if !text.contains(' ') => Ok(usage),
            (Err(why), Some(usage)) => Err(format!("{why}\n{usage}")),
            (Err(why), None) if near.is_empty() => Err(why),
            (Err(_), None) => Ok(near.iter().map(|it| it.name).collect::<Vec<_>>().join("  ")),
        }
    }

    pub(super) fn rewrites(&self, who: UnitRef) -> Vec<Entry> {
        let entry = |(index, text): (usize, String)| {
            Entry::new(format!("{text:.66}"), "", move |client| client.rewrite(who, index, &text))
        };
        let orders =
            self.planner.draft.orders(who).map(|(index, row)| (index, row.text.trim().into()));
        orders.map(entry).collect()
    }

    fn rewrite(&mut self, who: UnitRef, index: usize, old: &str) {
        let form =
            Form::new("Change an order", "An empty line removes it.", [("Order", printable(old))]);
        let refused = RefCell::new(String::new());
        self.ask(
            form,
            |client, values| client.planner.parse(&values[0]).map(|_| String::new()),
            move |client, values| {
                if matches!(client.admit(&values[0], &refused)?, Line::Form(_) | Line::End) {
                    return Err("One order cannot become a FORM or its END.".into());
                }
                client.change(|planner| {
                    planner.draft.rewrite(index, &values[0], &planner.rules);
                    planner.fund(who);
                });
                Ok(())
            },
        );
    }

    /// `subject` is `UNIT` or `FACTION`.
    pub(super) fn ask_name(&mut self, who: UnitRef, subject: &'static str) {
        let form = Form::new(
            format!("Name the {}", subject.to_lowercase()),
            "",
            [("Name", String::new())],
        );
        self.ask_for_orders(form, move |_, values| match legal(&values[0], NAME_LIMIT) {
            name if name.is_empty() => Err("Type a name.".into()),
            name => Ok(UnitOrders::new(who, [format!("NAME {subject} \"{name}\"")])),
        });
    }
}
