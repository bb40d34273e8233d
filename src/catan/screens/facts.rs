//! The panel beside the board: each part of the score, with what it takes from it.

use ratatui::style::{Modifier, Style};
use ratatui::text::{Line, Span};

use super::Catan;
use super::draw::{CORNER_NAMES, colour};
use crate::catan::{Resource, Strictness, Verdict};
use crate::colour::Colour;
use crate::term::widgets::{self, ACCENT, ALARM, QUIET};

pub const WIDTH: u16 = 25;

fn heading(text: &str, loss: f64) -> Line<'static> {
    let loss = if loss >= 0.005 { format!("-{loss:.2}") } else { String::new() };
    Line::styled(format!(" {text:<18}{loss}"), QUIET)
}

/// As many of `items` as fit on two lines.
fn listed(items: impl Iterator<Item = String>) -> Vec<Line<'static>> {
    let text = widgets::clipped(&items.collect::<Vec<_>>().join(" "), 2 * usize::from(WIDTH) - 9);
    widgets::wrapped(&format!(" {text}"), Style::new(), WIDTH, " ")
}

impl Catan {
    pub(super) fn facts(&self, verdict: &Verdict, height: usize) -> Vec<Line<'static>> {
        let losses = verdict.losses;
        let most = verdict.pips.into_iter().fold(14, i32::max);
        let mut lines = vec![heading("Pips", losses.resources)];
        lines.extend(Resource::ALL.map(|resource| {
            let pips = verdict.pips[resource as usize];
            let ink = colour(resource.tile()).mix(Colour::TEXT, 0.3);
            Line::from(vec![
                Span::raw(format!(" {:<5}{pips:>3} ", resource.name())),
                Span::styled("■".repeat((pips * 14 / most) as usize), Style::new().fg(ink.into())),
            ])
        }));

        lines.push(heading("Best corners", losses.corner));
        for (name, (corner, pips)) in CORNER_NAMES.into_iter().zip(&verdict.best_corners) {
            let spots = corner.0.iter().filter_map(|&hex| self.state.board.spot(hex));
            let chits = spots.filter(|spot| !spot.is_hidden).filter_map(|spot| spot.chit);
            let chits: Vec<_> = chits.map(|chit| chit.0.to_string()).collect();
            lines.push(Line::from(vec![
                Span::styled(format!(" {name} "), ACCENT),
                Span::raw(format!("{:<9}{pips:>3} pips", chits.join(" "))),
            ]));
        }

        lines.push(heading("Seats' pips", losses.seats));
        lines.extend(listed(verdict.seats.iter().map(i32::to_string)));
        if verdict.islands.len() > 1 {
            lines.push(heading("Isles: pips/chits", losses.islands));
            lines.extend(listed(
                verdict.islands.iter().map(|it| format!("{}/{}", it.pips, it.chits)),
            ));
        }
        lines.extend(self.rule_lines(verdict, height.saturating_sub(lines.len() + 1)));
        lines
    }

    /// A heading, and in `room` lines the rules: broken ones first, and strict ones in bold.
    fn rule_lines(&self, verdict: &Verdict, room: usize) -> Vec<Line<'static>> {
        let is_broken = |rule| verdict.broken.iter().any(|&(broken, _)| broken == rule);
        let mut rules = self.config.rules.clone();
        rules.sort_by_key(|&(rule, strictness)| {
            (!is_broken(rule), strictness != Strictness::Strict)
        });
        let title = match verdict.broken.len() {
            _ if rules.is_empty() => " No rules".to_owned(),
            0 => " Rules: all kept".to_owned(),
            broken => format!(" {:<18}x1/{}", format!("Rules: {broken} broken"), 1_u64 << broken),
        };

        let shown = if rules.len() > room { room.saturating_sub(1) } else { rules.len() };
        let mut lines = vec![Line::styled(title, QUIET)];
        lines.extend(rules[..shown].iter().map(|&(rule, strictness)| {
            let style = match strictness {
                _ if is_broken(rule) => ALARM,
                Strictness::Strict => Style::new().add_modifier(Modifier::BOLD),
                Strictness::Preferred => QUIET,
            };
            Line::styled(
                format!(" {}{}", if is_broken(rule) { '!' } else { ' ' }, rule.name()),
                style,
            )
        }));
        if shown < rules.len() {
            lines.push(Line::styled(format!("  and {} more", rules.len() - shown), QUIET));
        }
        lines
    }
}
