//! What concerns the whole faction: its units, its points, its attitudes, and the list of commands.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::actions::MENU;
use super::asking::Entry;
use super::words::{verb, written};
use super::{Client, Participation};
use crate::atlantis::client::{Member, Offering, UnitOrders, UnitRef};
use crate::atlantis::game::{Allowance, Attitude, Points};
use crate::atlantis::orders::{Line, Order};
use crate::atlantis::rules::words::Word;
use crate::atlantis::rules::{Rules, Settings};
use crate::english::listed;
use crate::term::Context;
use crate::term::prompt::number;
use crate::term::widgets::Form;

/// By [`Attitude`].
const TREATMENT: [&str; 5] = [
    "attacked on sight",
    "kept out by your guards",
    "left alone",
    "may give, teach, enter and tax",
    "defended, and helped with upkeep",
];

impl Client {
    pub(super) fn offer_commands(&mut self, context: &Context) {
        let commands = self.commands().into_iter().filter(|&action| action != MENU);
        let entries = commands.map(|action| {
            let obey = move |client: &mut Self, context: &Context| client.obey(action, context);
            Entry::leading(action.help(), context.key_name(action), Rc::new(obey))
        });
        self.offer("Commands", "", entries.collect());
    }

    pub(super) fn offer_roster(&mut self) {
        let planner = &self.planner;
        let entry = |member: &Member| {
            let who = member.who;
            let warning = planner.warnings(member).first().map(|it| it.text());
            let detail = format!(
                "{:>4} {:<9}${:<6} {:.18} {}",
                member.after.men(&planner.rules),
                verb(member),
                member.after.items.count(planner.rules.known.silver),
                planner.chart.name(member.spot),
                if warning.is_some() { "!" } else { "" },
            );
            let place = planner.chart.hexes.get(&member.spot).map(|known| known.place.to_string());
            let note = warning
                .into_iter()
                .chain(place)
                .chain(written(planner, who))
                .collect::<Vec<_>>()
                .join(" / ");
            Entry::new(format!("{:.24}", member.label()), detail, move |client| client.choose(who))
                .noted(note)
        };
        let chosen = planner.plan.members.iter().position(|it| Some(it.who) == self.chosen);
        let entries = planner.plan.members.iter().map(entry).collect();
        self.offer("Your units", "", entries);
        self.select(chosen.unwrap_or(0));
    }

    pub(super) fn offer_faction(&mut self) {
        let report = &self.planner.report;
        let plan = &self.planner.plan;
        let Some(who) = plan.members.first().map(|member| member.who) else {
            return self.refuse("Your faction has no units.");
        };
        let status =
            report.status.iter().map(|it| format!("{} {} of {}", it.name, it.used, it.limit));
        let points = report.points.iter().map(|score| format!("{} {}", score.name, score.points));
        let witnesses = self.planner.chart.hexes.values().filter_map(|it| it.witness.as_ref());
        let allies: BTreeMap<_, _> = witnesses.map(|ally| (ally.number, ally)).collect();
        let sources = match allies.is_empty() {
            true => String::new(),
            false => format!("Your map has what was seen by {}.\n", listed(allies.values(), "and")),
        };
        let text = format!(
            "{}.\nThis month should bring in ${}, and cost ${} in upkeep.\n{sources}{}",
            status.collect::<Vec<_>>().join(", "),
            plan.income,
            plan.upkeep,
            self.planner.race().unwrap_or_default()
        );
        let is_advised = self.shows_advice();
        let toggle = move |client: &mut Self| {
            client.wants_advice = Some(!is_advised);
            client.refresh();
        };
        let mut entries = vec![
            Entry::new("Points", points.collect::<Vec<_>>().join(", "), move |client| {
                client.ask_points(who)
            }),
            Entry::new("Attitudes", "friends and foes", move |client| client.offer_factions(who)),
            Entry::new("Name", "", move |client| client.ask_name(who, "FACTION")),
            Entry::new(if is_advised { "Hide advice" } else { "Show advice" }, "", toggle),
        ];
        if matches!(self.role, Participation::Correspondent) {
            entries.push(Entry::new(
                "Password",
                "the one that your orders must bear",
                Self::ask_password,
            ));
        }
        self.offer(&report.faction.to_string(), &text, entries);
    }

    fn ask_points(&mut self, who: UnitRef) {
        let rules = &*self.planner.rules;
        let now = |name: &str| {
            let score = self.planner.report.points.iter().find(|score| score.name == name);
            score.map_or(0, |score| score.points).to_string()
        };
        let total = rules.settings.factions.faction_points;
        let areas = Points::default().areas(rules).into_iter().map(|(name, _)| name);
        let areas: Vec<_> = areas.collect();
        let fields: Vec<_> = areas.iter().map(|&name| (name, now(name))).collect();
        let form = Form::new("Faction points", format!("Split up to {total} points."), fields);
        let read = move |client: &Self, values: &[String]| {
            let mut line = "FACTION".to_owned();
            for (area, value) in areas.iter().zip(values) {
                line +=
                    &format!(" {} {}", area.to_uppercase(), number(area, value, 0, total as i32)?);
            }
            client.planner.parse(&line).map(|parsed| (line, parsed))
        };
        let again = read.clone();
        let check = move |client: &mut Self, values: &[String]| match again(client, values)? {
            (_, Line::Order(Order::Faction(points))) => Ok(allowed(points, &client.planner.rules)),
            _ => Ok(String::new()),
        };
        self.ask(form, check, move |client, values| {
            read(client, values).map(|(line, _)| client.perform(&UnitOrders::new(who, [line])))
        });
    }

    fn offer_factions(&mut self, who: UnitRef) {
        let report = &self.planner.report;
        let regions = self.planner.chart.hexes.values().filter_map(|known| known.region());
        let met = regions.flat_map(|region| region.all_units()).filter(|seen| !seen.is_own);
        let met = met
            .filter_map(|seen| seen.unit.faction.as_ref())
            .map(|it| (it, report.default_attitude));
        let declared = report.attitudes.iter().map(|it| (&it.faction, it.attitude));
        let known: BTreeMap<_, _> = met.chain(declared).map(|it| (it.0.number, it)).collect();
        let entry = |label: String, now: Attitude, whom: String| {
            let title = label.clone();
            Entry::new(label, now.word(), move |client| {
                let offer = |attitude: &Attitude| {
                    let line = format!("DECLARE {whom} {}", attitude.word().to_uppercase());
                    Entry::offering(
                        who,
                        Offering::new(attitude.word(), TREATMENT[attitude.index()], "", line),
                    )
                };
                client.offer(&title, "", Attitude::ALL.iter().map(offer).collect());
                client.select(now.index());
            })
        };
        let named = known
            .values()
            .map(|(faction, now)| entry(faction.to_string(), *now, faction.number.to_string()));
        let rest = entry("Everyone else".into(), report.default_attitude, "DEFAULT".into());
        self.offer("Attitudes", "", named.chain([rest]).collect());
    }

    fn ask_password(&mut self) {
        let text =
            "It goes on the #atlantis line. To change it in the game, type a PASSWORD order.";
        let read = |client: &mut Self, values: &[String]| {
            let is_plain = !values[0].contains('"');
            let header =
                format!("#atlantis {} \"{}\"", client.planner.report.faction.number, values[0]);
            if is_plain {
                Ok(header.replace(" \"\"", ""))
            } else {
                Err("A password has no quotes.".into())
            }
        };
        self.ask(
            Form::new("Password", text, [("Password", String::new())]),
            read,
            move |client, values| {
                let header = read(client, values)?;
                client.change(|planner| {
                    planner.draft.rewrite(planner.draft.header(), &header, &planner.rules)
                });
                Ok(())
            },
        );
    }
}

/// What these points would allow.
fn allowed(points: Points, rules: &Rules) -> String {
    let Allowance { tax_regions, trade_regions, mages, quartermasters } = points.allowance(rules);
    let apprentices = Settings::allowance(&rules.settings.magic.apprentices, points.magic);
    let sentences = [
        Some(match rules.settings.factions.martial_points {
            true => format!("Regions to tax, produce or build in: {tax_regions}."),
            false => format!(
                "Regions to tax: {tax_regions}. Regions to produce or build in: {trade_regions}."
            ),
        }),
        rules.settings.has_quartermasters().then(|| format!("Quartermasters: {quartermasters}.")),
        Some(format!("Mages: {mages}.")),
        rules.has_apprentices().then(|| format!("Apprentices: {apprentices}.")),
    ];
    sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
}
