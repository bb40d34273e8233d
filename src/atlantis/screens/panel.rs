//! The pane beside the map: the region at the cursor, who is in it, and the chosen unit.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Modifier, Style};
use ratatui::text::Line;

use super::Client;
use super::news::is_routine;
use super::words::{outlook, plainly, verb, written};
use crate::atlantis::client::{KnownHex, Spot, UnitRef, Warning};
use crate::atlantis::game::{FactionId, Flag, Weather};

use crate::atlantis::report::{Note, Sailing, Seen, UnitLine};
use crate::atlantis::rules::words::Word;
use crate::files::printable;
use crate::term::widgets::{self, ACCENT, ALARM, QUIET, RULE, clipped, wrapped};

/// A row of the list of units, and the unit if it can be chosen.
type Listed = (Line<'static>, Option<UnitRef>);

impl Client {
    pub(super) fn draw_panel(&mut self, screen: &mut Buffer, area: Rect) {
        let spot = self.map.spot(&self.planner.chart);
        let height = usize::from(area.height);
        let wrap = |parts: Vec<(String, Style)>| -> Vec<_> {
            let lines =
                |(text, style): (String, _)| wrapped(&printable(&text), style, area.width, " ");
            parts.into_iter().flat_map(lines).collect()
        };
        let list = spot.map(|spot| self.list(spot, area.width.into())).unwrap_or_default();
        let mut region = wrap(self.region_facts(spot));
        let mut unit = wrap(self.unit_facts());
        // Each part gives way down to a few rows, the region's first.
        let least_list = list.len().min(4) + 1;
        region.truncate(height.saturating_sub(least_list + unit.len() + 1).max(3));
        let list_rows =
            (height - region.len() - 1).saturating_sub(unit.len() + 1).max(least_list - 1);
        let chosen = list.iter().position(|(_, who)| who.is_some() && *who == self.chosen);
        let top = (chosen.unwrap_or(0) + 2).min(list.len()).saturating_sub(list_rows);

        let rule = |note: String| Line::styled(format!("{note:─>0$}", area.width.into()), RULE);
        let mut lines = region;
        let hidden = list.len().saturating_sub(list_rows);
        self.rows.clear();
        if !list.is_empty() {
            lines.push(rule(if hidden > 0 {
                format!(" {hidden} more ──")
            } else {
                String::new()
            }));
        }
        for (line, who) in list.into_iter().skip(top).take(list_rows) {
            self.rows.extend(who.map(|who| (widgets::row(area, lines.len() as u16), who)));
            lines.push(line);
        }
        lines.extend((!unit.is_empty()).then(|| rule(String::new())));
        lines.append(&mut unit);
        let events = wrap(self.unit_events());
        if !events.is_empty() && lines.len() + 2 < height {
            lines.push(rule(" last month ──".into()));
            lines.extend(events);
        }
        if lines.len() > height {
            lines[height - 1] = Line::styled("…", QUIET);
        }
        widgets::lines(screen, area, lines);
    }

    fn region_facts(&self, spot: Option<Spot>) -> Vec<(String, Style)> {
        let Some(KnownHex { place, town, visit, witness, is_start }) =
            spot.and_then(|it| self.planner.chart.hexes.get(&it))
        else {
            let at = spot.map(|spot| format!(" ({},{})", spot.x, spot.y)).unwrap_or_default();
            return vec![(format!("Unexplored{at}"), QUIET)];
        };
        let mut facts = Vec::new();
        if let Some(town) = town {
            let size = if *is_start { "start city" } else { town.size.word() };
            facts.push((format!("{}, a {size}", town.name), ACCENT));
        }
        facts.push((place.to_string(), if town.is_some() { Style::new() } else { ACCENT }));
        let Some((date, region)) = visit else {
            let whose = witness.as_ref().map(|ally| format!(", by {ally}")).unwrap_or_default();
            facts.push((format!("Seen only from next door{whose}."), QUIET));
            return facts;
        };
        let wage = format!("${}.{}", region.wage_tenths / 10, region.wage_tenths % 10);
        let people = region.people.as_ref();
        let plain = people.map(|it| format!("Tax ${}, wage {wage}, {}", it.tax, it.race));
        facts.extend(plain.map(|text| (text, Style::new())));
        let bad = region.weather.map(|[_, next]| next).filter(|&next| next != Weather::Clear);
        let quiet = [
            match witness {
                Some(ally) => Some(format!("As {ally} saw it in {date}.")),
                None => {
                    (*date != self.planner.report.date).then(|| format!("As it was in {date}."))
                }
            },
            bad.filter(|_| *date == self.planner.report.date)
                .map(|it| format!("Slow going: {}.", it.phrase())),
            (!region.products.is_empty()).then(|| format!("Yields {}", plainly(&region.products))),
            region.gate.map(|gate| format!("Gate {} is here.", gate.number)),
        ];
        facts.extend(quiet.into_iter().flatten().map(|text| (text, QUIET)));
        facts
    }

    /// Ours first, and then the others, with the structures that they are in.
    fn list(&self, spot: Spot, width: usize) -> Vec<Listed> {
        let row = |mark: char, name: &str, detail: &str, style: Style, who: Option<UnitRef>| {
            let is_chosen = who.is_some() && who == self.chosen;
            let room = width.saturating_sub(detail.chars().count() + 2);
            let name = clipped(name, room);
            let text = format!("{}{name:room$} {detail}", if is_chosen { '›' } else { mark });
            let style = if is_chosen { ACCENT.add_modifier(Modifier::REVERSED) } else { style };
            (Line::styled(printable(&text), style), who)
        };
        let own = self.planner.plan.at(spot).map(|member| {
            let is_troubled = self.planner.warnings(member).iter().any(|it| *it != Warning::Idle);
            let men = member.after.men(&self.planner.rules);
            let detail =
                format!("{}{men} {:<8}", if is_troubled { "! " } else { "" }, verb(member));
            row(
                ' ',
                &member.label(),
                &detail,
                if is_troubled { ALARM } else { Style::new() },
                Some(member.who),
            )
        });
        let mut list: Vec<_> = own.collect();
        let Some(region) = self.planner.chart.region(spot) else { return list };
        let other = |seen: &Seen| {
            let unit = &seen.unit;
            let who = self.is_all_seeing().then(|| UnitRef::old(seen.unit.number));
            let is_player = |number| FactionId(number).is_player();
            let name = unit
                .faction
                .as_ref()
                .filter(|it| is_player(it.number))
                .map_or(&unit.name, |it| &it.name);
            let stance = if unit.flags.contains(&Flag::Guard) { "on guard" } else { "" };
            let detail = format!("{} {stance:<8}", unit.items.first().map_or(0, |it| it.count));
            row('-', &format!("{name} ({})", unit.number), &detail, QUIET, who)
        };
        list.extend(region.units.iter().filter(|seen| !seen.is_own).map(other));
        for structure in &region.structures {
            let state = if structure.needs > 0 {
                format!("needs {}", structure.needs)
            } else {
                String::new()
            };
            // "Gateway to plain" says more than its kind does.
            let is_telling = structure.name.starts_with(&structure.kind);
            let name = if is_telling { &structure.name } else { &structure.kind };
            list.push(row('+', &format!("{name} [{}]", structure.number), &state, QUIET, None));
            list.extend(structure.units.iter().filter(|seen| !seen.is_own).map(other));
        }
        list
    }

    fn unit_facts(&self) -> Vec<(String, Style)> {
        let Some(member) = self.member() else {
            let seen = self.chosen.and_then(|who| self.seen(who));
            let line = |seen: &Seen| UnitLine { unit: &seen.unit, shows_faction: true }.to_string();
            return seen.map(|seen| (line(seen), Style::new())).into_iter().collect();
        };
        let planner = &self.planner;
        let rules = &*self.planner.rules;
        let warning = planner.warnings(member).into_iter().find(|it| *it != Warning::Idle);
        let mut facts: Vec<_> =
            warning.map(|it| (format!("! {}", it.text()), ALARM)).into_iter().collect();
        let orders = written(planner, member.who);
        facts.push(match orders.is_empty() {
            true => ("No orders yet.".into(), ACCENT),
            false => (orders.join(" / "), ACCENT),
        });
        let Some(unit) = self.seen(member.who).map(|seen| &seen.unit) else {
            facts.push((outlook(planner, member), QUIET));
            return facts;
        };
        facts.push((plainly(&unit.items), Style::new()));
        let skills = unit.details.iter().flat_map(|details| &details.skills);
        let skills: Vec<_> = skills.map(|it| format!("{} {}", it.label.name, it.level)).collect();
        facts.extend((!skills.is_empty()).then(|| (skills.join(", "), Style::new())));
        facts.push((outlook(planner, member), QUIET));
        facts.extend(planner.fleet(member).map(
            |Sailing { load, capacity, sailors, crew, .. }| {
                (format!("Fleet: load {load}/{capacity}, sailors aboard {sailors}/{crew}"), QUIET)
            },
        ));
        let flags = member.after.flags.iter().filter(|&flag| flag != Flag::NoCross);
        let mut stance: Vec<_> = flags.map(|flag| flag.phrase().to_owned()).collect();
        stance.extend(member.after.prepared.map(|it| format!("fights with {}", rules[it].name)));
        stance.extend(member.inside.map(|number| format!("inside [{number}]")));
        stance
            .extend(member.after.combat_spell.map(|it| format!("fights with {}", rules[it].name)));
        facts.extend((!stance.is_empty()).then(|| (stance.join(", "), QUIET)));
        facts
    }

    /// What happened to the chosen unit, for a pane with room to spare.
    fn unit_events(&self) -> Vec<(String, Style)> {
        let report = &self.planner.report;
        let errors = report.errors.iter().map(|note| (note, ALARM));
        let events =
            report.events.iter().filter(|note| !is_routine(note)).map(|note| (note, QUIET));
        let is_chosen = |note: &Note| {
            note.unit.as_ref().is_some_and(|it| Some(UnitRef::old(it.number)) == self.chosen)
        };
        errors
            .chain(events)
            .filter(|(note, _)| is_chosen(note))
            .map(|(note, style)| (note.text.clone(), style))
            .collect()
    }

    /// A unit of this month's report.
    pub(super) fn seen(&self, who: UnitRef) -> Option<&Seen> {
        let spot = self
            .planner
            .plan
            .member(who)
            .map(|it| it.spot)
            .or(self.map.spot(&self.planner.chart))?;
        self.planner
            .chart
            .region(spot)?
            .all_units()
            .find(|seen| UnitRef::old(seen.unit.number) == who)
    }
}
