//! What is read at length: a region, a battle, the guide and the ending.

use ratatui::style::Style;

use super::Client;
use super::actions::*;
use super::hexes::TOWN_MARKS;
use crate::atlantis::client::Ending;
use crate::atlantis::report::{
    BattleReport, Named, People, RegionReport, Seen, UnitLine, Whereabouts,
};
use crate::atlantis::rules::Rules;
use crate::files::printable;
use crate::term::Context;
use crate::term::widgets::{ACCENT, ALARM, Page, QUIET};

const PLAIN: Style = Style::new();

pub fn paragraph(title: &str, text: &str) -> Page {
    let mut page = Page::new(title);
    text.lines().for_each(|line| page.add(printable(line), PLAIN));
    page
}

/// Who was routed, and all that follows the last round.
pub fn upshot(battle: &BattleReport) -> Vec<&str> {
    let lines = battle.lines.iter().map(String::as_str);
    let verdict = lines.clone().filter(|it| it.ends_with("routed!") || it.ends_with("destroyed!"));
    let totals = lines.skip_while(|line| !line.starts_with("Total Casualties")).skip(1);
    verdict.chain(totals).filter(|line| !line.is_empty() && !line.starts_with("Damaged")).collect()
}

pub fn battle(battle: &BattleReport) -> Page {
    let mut page = Page::new("Battle");
    page.add(printable(&battle.headline()), ACCENT);
    upshot(battle).into_iter().for_each(|line| page.add(printable(line), PLAIN));
    page.add("", PLAIN);
    for line in &battle.lines {
        page.add(printable(line), if line.ends_with(':') { ACCENT } else { QUIET });
    }
    page
}

pub fn ending(ending: &Ending, own: &Named) -> Page {
    let has_won = ending.outcome.contains(&format!("({})", own.number));
    let mut page = Page::new("The game is over");
    let (banner, style) =
        if has_won { ("V I C T O R Y", ACCENT) } else { ("T H E   E N D", ALARM) };
    page.add(format!("\n    {banner}\n"), style);
    let outcome = ending.outcome.trim_start_matches("The game is over: ");
    page.add(format!("    {}\n", printable(outcome)), PLAIN);
    page.add(format!("      {:<34}{:>6}{:>8}", "", "towns", "men"), QUIET);
    for standing in &ending.standings {
        let (mark, style) = if standing.faction == *own { ('›', ACCENT) } else { (' ', PLAIN) };
        let name = printable(&standing.faction.to_string());
        page.add(
            format!("    {mark} {name:<34.34}{:>6}{:>8}", standing.towns, standing.men),
            style,
        );
    }
    page
}

impl Client {
    pub(super) fn region_page(&self) -> Page {
        let rules = &*self.planner.rules;
        let spot = self.map.spot(&self.planner.chart);
        let Some(known) = spot.and_then(|spot| self.planner.chart.hexes.get(&spot)) else {
            return paragraph("Unexplored", "None of your units has been here, or next to here.");
        };
        let mut page = Page::new(printable(&known.name()));
        let mut add = |text: String, style| page.add(printable(&text), style);
        add(Whereabouts(&known.place, &known.town).to_string(), ACCENT);
        if let Some(terrain) = known.terrain(rules).filter(|terrain| !terrain.water) {
            let cost = terrain.move_cost;
            let speed = rules.settings.travel.foot_speed;
            add(
                format!(
                    "Entering takes {cost} of a walker's {speed} points a month, in good weather."
                ),
                QUIET,
            );
        }
        let Some((date, region)) = &known.visit else {
            add("It has been seen only from next door. Send a unit to learn more.".into(), PLAIN);
            return page;
        };

        let witness = known.witness.as_ref().map(|ally| format!(", by {ally}")).unwrap_or_default();
        add(format!("Seen: {date}{witness}"), PLAIN);
        for (heading, fact) in facts(region).into_iter().filter(|(_, fact)| !fact.is_empty()) {
            add(format!("{heading}: {fact}"), PLAIN);
        }
        add(String::new(), PLAIN);
        occupants(region).into_iter().for_each(|(text, style)| add(text, style));
        page
    }

    pub(super) fn guide(&self, context: &Context) -> Page {
        let key = |action| context.key_name(action);
        let settings = &self.planner.rules.settings;
        let [village, town, city] = TOWN_MARKS;
        let goal = goal(&self.planner.rules);
        let sections = [
            (
                "The goal",
                format!(
                    "{goal} You hold a town by standing guard in it, once its own guards are \
                     beaten. Start cities do not count."
                ),
            ),
            (
                "A month",
                format!(
                    "Give each unit orders, then end the month with {}: all factions' orders are \
                     obeyed at once. A unit has one long task, such as moving, studying or \
                     building. It can also attack, {}buy, give and cast a spell.",
                    key(END),
                    if settings.factions.tax_pillage_month_long { "" } else { "tax, " }
                ),
            ),
            (
                "Silver",
                format!(
                    "A man costs ${} a month. After a month of combat training he collects ${} in \
                     tax, where no other faction stands guard. Your unclaimed silver reaches any \
                     unit, and is claimed for you when an order needs it.",
                    settings.economy.maintenance_cost, settings.economy.tax_income
                ),
            ),
            (
                "The map",
                format!(
                    "@12 your men   G12 on guard   &12 other factions'   ! monsters   \
                     + a structure\n\
                     {village} village   {town} town   {city} city   ↗ a journey   × its end   \
                     · unexplored\n\
                     . plain  f forest  ^ mountain  s swamp  j jungle  d desert  t tundra  ~ sea\n\
                     A hex with one mark of terrain has been seen only from next door."
                ),
            ),
        ];
        let mut page = Page::new("How to play");
        for (heading, text) in sections {
            page.add(heading, ACCENT);
            page.add(text, PLAIN);
        }
        page.add("", PLAIN);
        page.add_keys(&self.commands(), self, context.keys());
        page
    }
}

fn facts(region: &RegionReport) -> [(&'static str, String); 8] {
    let people =
        |it: &People| format!("{} {}, who pay up to ${} in tax", it.count, it.race, it.tax);
    let weather =
        region.weather.map(|[last, next]| format!("{}, then {}", last.phrase(), next.phrase()));
    let (whole, tenths) = (region.wage_tenths / 10, region.wage_tenths % 10);
    let wages = format!(
        "${whole}.{tenths} a man, up to ${}; entertainers up to ${}",
        region.most_wages, region.entertainment
    );
    [
        ("About", region.description.clone().unwrap_or_default()),
        ("People", region.people.iter().map(people).collect()),
        ("Wages", wages),
        ("Weather", weather.unwrap_or_default()),
        ("Yields", joined(&region.products)),
        ("Wanted", joined(&region.wanted)),
        ("For sale", joined(&region.for_sale)),
        ("Gate", region.gate.iter().map(|gate| gate.number.to_string()).collect()),
    ]
}

fn joined(all: &[impl ToString]) -> String {
    all.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
}

/// A line for each unit and structure, in the order of the report.
fn occupants(region: &RegionReport) -> Vec<(String, Style)> {
    let unit = |seen: &Seen, margin: &str| {
        let (mark, style) = if seen.is_own { ('*', PLAIN) } else { ('-', QUIET) };
        let line = UnitLine { unit: &seen.unit, shows_faction: true };
        (format!("{margin}{mark} {line}"), style)
    };
    let mut lines: Vec<_> = region.units.iter().map(|it| unit(it, "")).collect();
    for structure in &region.structures {
        lines.push((format!("+ {structure}"), ACCENT));
        lines.extend(structure.units.iter().map(|it| unit(it, "  ")));
    }
    lines
}

fn goal(rules: &Rules) -> String {
    let settings = &rules.settings;
    match (settings.victory.victory_towns, settings.victory.victory_turns) {
        (0, _) if rules.endgame.is_some() => "Empower the six altars round the centre of the \
            world, wake its monolith, and annihilate your rivals."
            .into(),
        (0, _) if settings.world.abyss_level => {
            "Take the Black Keep, in the abyss far below, to win.".into()
        }
        (0, _) => "Grow, trade and make war as you see fit.".into(),
        (share, 0) => format!("Hold {share}% of the towns to win."),
        (share, turns) => {
            format!("Hold {share}% of the towns to win, or the most after {turns} turns.")
        }
    }
}
