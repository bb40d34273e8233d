//! The map on the left, the pane on the right, and under them what to do next.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::actions::*;
use super::{Client, Participation, Pointing};
use crate::atlantis::client::{Member, Spot};
use crate::files::printable;
use crate::term::shared_actions::UNDO;
use crate::term::widgets::{self, ACCENT, ALARM, QUIET, RULE, clipped, wrapped};
use crate::term::{Action, Context, rest_cursor};

impl Client {
    pub(super) fn draw(&mut self, screen: &mut Buffer, context: &Context) {
        let area = screen.area;
        let strip_rows = match self.shows_advice() {
            true if area.width >= 120 => 3,
            true => 4,
            false => 2 * u16::from(self.aim.is_some()),
        };
        let [body, strip] = Layout::vertical([Constraint::Fill(1), Constraint::Length(strip_rows)])
            .areas(area.inner(Margin::new(0, 1)));
        let pane = Constraint::Length((area.width * 2 / 5).clamp(34, 56));
        let [map, bar, panel] =
            Layout::horizontal([Constraint::Fill(1), Constraint::Length(2), pane]).areas(body);
        let ways = self.ways();
        self.map.render(screen, map, context.display(), &self.planner, &ways);
        widgets::bar(screen, bar);
        self.draw_panel(screen, panel);
        let chosen = self.rows.iter().find(|(_, who)| Some(*who) == self.chosen);
        if let Some((row, _)) = chosen.filter(|_| self.aim.is_none()) {
            rest_cursor(screen, row.as_position());
        }
        self.draw_strip(screen, strip, context);

        let report = &self.planner.report;
        let name = if self.is_all_seeing() { "All-seeing" } else { &report.faction.name };
        let title = printable(&format!("{}: {}", clipped(name, 24), report.date));
        widgets::title_line(screen, area, &title, &self.standing());
        if let Some((message, is_failure)) = &self.message {
            above(screen, strip_rows, |screen| {
                widgets::message(
                    screen,
                    &printable(message),
                    if *is_failure { ALARM } else { ACCENT },
                );
            });
        }
        widgets::hint_line(screen, area, &self.hints(), context);
        self.draw_prompt(screen, context);
    }

    /// Every journey that has been ordered, or only the one that is being pointed out.
    fn ways(&self) -> Vec<Vec<Spot>> {
        let way = |member: &Member, path: &[Spot]| [&[member.spot], path].concat();
        if let (Some(Pointing::Travel(gait)), Some(member)) = (&self.aim, self.member()) {
            return self.pointed_route(*gait).map(|it| way(member, &it.path)).into_iter().collect();
        }
        let ordered =
            self.planner.plan.members.iter().chain(self.member()).map(|it| way(it, &it.path));
        let is_advised =
            self.advice.as_ref().is_some_and(|it| Some(it.unit_orders.who) == self.chosen);
        is_advised.then(|| self.advised_way.clone()).into_iter().chain(ordered).collect()
    }

    fn standing(&self) -> String {
        let planner = &self.planner;
        let report = &self.planner.report;
        if self.is_all_seeing() {
            return printable(&report.world);
        }
        let towns = report.status.iter().find(|status| status.name == "Towns Held");
        let last = planner.rules.settings.victory.victory_turns;
        let purses =
            planner.plan.members.iter().map(|it| it.before.items.count(planner.rules.known.silver));
        let parts = [
            Some(match report.unclaimed {
                0 => format!("units hold ${}", purses.fold(0, i64::saturating_add)),
                _ => format!("${} unclaimed", planner.plan.unclaimed),
            }),
            towns.map(|towns| format!("towns {}/{}", towns.used, towns.limit)),
            (last > 0).then(|| format!("turn {}/{last}", planner.turn())),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join("  ")
    }

    fn draw_strip(&self, screen: &mut Buffer, area: Rect, context: &Context) {
        let key = |action| context.key_name(action);
        let (keys, text) = match (&self.aim, &self.advice) {
            (Some(aim), _) => (vec![], self.aim_text(aim)),
            (None, Some(advice)) => {
                (vec![(key(FOLLOW), "does this"), (key(DECLINE), "skips it")], advice.text.clone())
            }
            (None, None) => {
                let income = self.planner.plan.income;
                let upkeep = self.planner.plan.upkeep;
                let text = format!(
                    "That is all the advice for this month, which should bring in ${income} and cost ${upkeep} \
                     in upkeep. {} picks a unit, and {} shows all that it can do.",
                    key(NEXT_UNIT),
                    key(ORDERS),
                );
                (vec![(key(END), "ends the month")], text)
            }
        };
        let mut heading = vec![Span::styled("─", RULE)];
        for (key, what) in keys {
            heading.extend([
                Span::styled(format!(" {key}"), ACCENT),
                Span::styled(format!(" {what} "), QUIET),
            ]);
            heading.push(Span::styled("─", RULE));
        }
        heading.push(Span::styled("─".repeat(area.width.into()), RULE));
        let text = wrapped(&format!(" {}", printable(&text)), Style::new(), area.width - 1, " ");
        widgets::lines(screen, area, [Line::from(heading)].into_iter().chain(text));
    }

    fn hints(&self) -> Vec<(Action, &'static str)> {
        let mut hints = match &self.role {
            _ if self.aim.is_some() => {
                vec![(ORDERS, "there"), (LOOK, "look"), (Action::BACK, "cancel")]
            }
            Participation::Master(_) => {
                vec![
                    (ORDERS, "change"),
                    (TYPE, "type"),
                    (NEXT_UNIT, "unit"),
                    (LOOK, "look"),
                    (UNDO, "undo"),
                    (MENU, "menu"),
                ]
            }
            _ if !self.is_playing() => {
                vec![
                    (NEXT_UNIT, "unit"),
                    (LOOK, "look"),
                    (NEWS, "news"),
                    (BELOW, "level"),
                    (Action::BACK, "leave"),
                ]
            }
            role => vec![
                (NEXT_UNIT, "unit"),
                (ORDERS, "orders"),
                (GO, "travel"),
                (RECRUIT, "recruit"),
                (NEWS, "news"),
                (
                    END,
                    if matches!(role, Participation::Player(_)) { "end month" } else { "finish" },
                ),
                (MENU, "menu"),
                (TYPE, "type"),
                (LOOK, "look"),
                (ROSTER, "units"),
                (FACTION, "faction"),
                (GUIDE, "how to play"),
            ],
        };
        hints.push((Action::HELP, "keys"));
        hints
    }
}

/// Draws as if the screen were so many rows shorter.
pub fn above(screen: &mut Buffer, rows: u16, draw: impl FnOnce(&mut Buffer)) {
    screen.area.height -= rows;
    draw(screen);
    screen.area.height += rows;
}
