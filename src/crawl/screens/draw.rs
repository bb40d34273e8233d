//! The main screen: the map over the log, and the panel beside them.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use unicode_width::UnicodeWidthStr;

use super::actions::{CAMP, GOALS, LEADS, PARTY, REALM, RESOLVE, SCOUT};
use super::faces::{self, ENEMY, FRIEND, WHITE};
use super::{Crawl, Mode, words};
use crate::crawl::data::Rank;
use crate::crawl::game::{Game, Goal};
use crate::crawl::member::Member;
use crate::term::shared_actions::LOOK;
use crate::term::widgets::{self, ACCENT, ALARM, AMBER, BAR, QUIET, clipped};
use crate::term::{Action, Context};

const PANEL: u16 = 25;

impl Crawl {
    pub(super) fn draw(&mut self, screen: &mut Buffer, context: &Context) {
        use Constraint::{Fill, Length};
        let area = screen.area;
        let display = context.display();
        let [left, bar, panel] = Layout::horizontal([Fill(1), Length(1), Length(PANEL)])
            .areas(area.inner(Margin::new(0, 1)));
        let log_rows = if self.chart.is_whole { 3 } else { 5 } + (area.height - 24) / 5;
        let told = matches!(self.mode, Mode::Looking).then(|| self.describe_cursor(left.width - 2));
        let log_rows = log_rows.max(told.as_ref().map_or(0, |lines| lines.len() as u16));
        let [map, caption, log] =
            Layout::vertical([Fill(1), Length(1), Length(log_rows)]).areas(left);
        let [facts, small] = Layout::vertical([Fill(1), Length(9)]).areas(panel);

        let game = &self.game;
        let chart = &mut self.chart;
        let dot = |hex| Some(faces::known_dot(game, hex));
        let cursor = chart.view.cursor;
        if chart.is_whole {
            let pointer = (cursor != game.at).then_some((cursor, ('+', WHITE)));
            chart.draw_small(
                screen,
                map,
                display,
                dot,
                faces::marks(game, true).into_iter().chain(pointer),
            );
        } else {
            let zoom = chart.view.zoom;
            let roamers = game.known_roamers().collect::<Vec<_>>();
            chart.draw_hexes(screen, map, display, |hex| faces::known(game, hex, zoom, &roamers));
            chart.draw_small(screen, small, display, dot, faces::marks(game, false));
        }
        widgets::bar(screen, bar);
        widgets::lines(screen, facts, self.facts());
        screen.set_style(caption, BAR);
        widgets::lines(
            screen,
            caption,
            [Line::raw(format!(" {}", words::whereabouts(&self.game, cursor)))],
        );
        if let Some(told) = told {
            widgets::lines(screen, log.inner(Margin::new(1, 0)), told);
        } else {
            self.log.render(screen, Rect { x: log.x + 1, width: log.width - 1, ..log });
        }
        widgets::title_line(
            screen,
            area,
            &words::date(&self.game),
            &words::forewarning(&self.game),
        );
        widgets::hint_line(screen, area, &self.hints(), context);
    }

    fn describe_cursor(&self, width: u16) -> Vec<Line<'static>> {
        let game = &self.game;
        let cursor = self.chart.view.cursor;
        let roamers =
            game.known_roamers().filter(|&id| game.roamers[id].at == cursor).map(Goal::Roamer);
        let place = game.place_at(cursor).filter(|&id| game.places[id].is_known).map(Goal::Place);
        let hours = game.routes().cost(cursor).unwrap_or(0) as i32;
        let told = roamers.chain(place).map(|goal| words::account(game, goal));
        let text: Vec<_> =
            [format!("{} away.", words::span(game, hours))].into_iter().chain(told).collect();
        widgets::wrapped(&text.join(" "), Style::new(), width, "")
    }

    fn facts(&self) -> Vec<Line<'static>> {
        let game = &self.game;
        let balance = game.income() - game.upkeep();
        let mut lines = vec![
            Line::from(vec![
                Span::styled(format!(" {} gold", game.gold), ACCENT),
                Span::styled(
                    format!("  {balance:+} a day"),
                    if game.gold + 3 * balance < 0 { ALARM } else { QUIET },
                ),
            ]),
            Line::raw(format!(
                " Crowns {}/{} Relics {}/{}",
                game.crowns(),
                game.crowns_needed,
                game.relics,
                game.data.campaign.relics
            )),
        ];
        lines
            .extend(warnings(game).into_iter().map(|text| Line::styled(format!(" {text}"), ALARM)));
        lines.resize(lines.len().max(3), Line::default());
        lines.extend(roll(game));
        lines
    }

    fn hints(&self) -> Vec<(Action, &'static str)> {
        let is_somewhere =
            self.game.town_at(self.game.at).is_some() || !self.game.foes_here().is_empty();
        let enter = match self.mode {
            Mode::Looking => {
                return vec![
                    (Action::CONFIRM, "go there"),
                    (Action::NEXT, "next lead"),
                    (Action::ZOOM_OUT, "zoom out"),
                    (Action::BACK, "back"),
                ];
            }
            Mode::Travelling(_) => return vec![(Action::BACK, "stop")],
            _ if self.goal.is_some() => Some((Action::CONFIRM, "go on")),
            _ if self.game.walkover_here().is_some() => Some((RESOLVE, "walkover")),
            _ => is_somewhere.then_some((Action::CONFIRM, "visit")),
        };
        let rest = [
            (LEADS, "leads"),
            (SCOUT, "explore"),
            (CAMP, "camp"),
            (PARTY, "party"),
            (REALM, "realm"),
            (GOALS, "goals"),
            (LOOK, "look"),
            (Action::HELP, "keys"),
        ];
        enter.into_iter().chain(rest).collect()
    }
}

fn warnings(game: &Game) -> Vec<String> {
    const SOON: i32 = 4;
    let loss = game.upkeep() - game.income();
    let wages = match &game.notice {
        Some(notice) if game.gold < loss => {
            Some(format!("Unpaid: one goes day {}", notice.leaves_on))
        }
        _ if game.gold < SOON * loss => {
            Some(format!("No pay from day {}", game.day() + game.gold / loss + 1))
        }
        _ => None,
    };
    let revolt = game.holdings().filter_map(|(_, town)| town.revolts_on).min();
    wages.into_iter().chain(revolt.map(|day| format!("A revolt on day {day}"))).collect()
}

/// The party, front rank first. The back rank is set in a little.
fn roll(game: &Game) -> Vec<Line<'static>> {
    let mut party: Vec<_> = game.party.iter().collect();
    party.sort_by_key(|member| member.rank == Rank::Back);
    let name = |member: &Member| {
        format!("{}{}", if member.rank == Rank::Back { " " } else { "" }, member.title(&game.data))
    };
    // Long names take their room from the gauges.
    const ROOM: usize = PANEL as usize - 5;
    let width =
        party.iter().map(|member| name(member).width() + 1).max().unwrap_or(0).clamp(15, ROOM);
    let lines = party.into_iter().map(|member| {
        let health = member.health(&game.data);
        let full = member.stats(&game.data).health;
        let style = if member.is_hero() { widgets::bold(WHITE) } else { Style::new() };
        Line::from(vec![
            Span::styled(
                format!(" {}", words::padded(&clipped(&name(member), width), width)),
                style,
            ),
            gauge(health, full, (ROOM - width) as i32),
            Span::raw(format!("{health:>4}")),
        ])
    });
    lines.collect()
}

/// A bar that is never quite empty while there is anything left, nor full unless it is.
pub fn gauge(value: i32, full: i32, width: i32) -> Span<'static> {
    let filled = if value <= 0 { 0 } else { (value * width / full).max(1).min(width) };
    let colour = [ENEMY, AMBER, FRIEND][(value * 3 / full).clamp(0, 2) as usize];
    Span::styled(
        "■".repeat(filled as usize) + "·".repeat((width - filled) as usize).as_str(),
        Style::new().fg(colour.into()),
    )
}
