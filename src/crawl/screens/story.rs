//! Pages to read: the goals and the rules, and at the end the story of the campaign.

use ratatui::style::Style;

use super::actions::{LEADS, REALM, RESOLVE};
use super::{news, words};
use crate::crawl::data::{Role, Terrain};
use crate::crawl::game::{Ending, Event, Foe, Game, Goal, HOME, TREATY};
use crate::english::{counted, listed};
use crate::term::Context;
use crate::term::widgets::{ACCENT, Page, QUIET};

pub fn goals(game: &Game, context: &Context) -> Page {
    let rules = &game.data.campaign;
    let mut page = Page::new("Goals");
    let mut section = |heading: String, lines: Vec<String>| {
        page.add(heading, ACCENT);
        lines.into_iter().for_each(|line| page.add(format!("  {line}"), Style::new()));
    };
    let known = |role| {
        let places = game.places.such_that(|place| place.is_known && !place.is_spent);
        let told: Vec<_> = places
            .filter(|&id| game.kind(id).role == role)
            .map(|id| words::account(game, Goal::Place(id)))
            .collect();
        if told.is_empty() { vec!["You do not yet know where to look.".to_owned()] } else { told }
    };
    let standing: i32 = game.towns().map(|(_, town)| town.size).sum();
    let courted: i32 =
        game.towns().filter(|(_, town)| town.has_envoy).map(|(_, town)| town.size).sum();
    let stall = words::stall(game);
    section(
        format!(
            "Unite the settlements: {} of {} crowns{}",
            game.crowns(),
            game.crowns_needed,
            words::proof(game)
        ),
        vec![
            format!(
                "{standing} crowns still stand in the land, and your envoys are at work on \
                 {courted}. {stall}"
            ),
            format!(
                "A settlement is an ally at {TREATY} goodwill, won by envoys, gifts and good \
                 deeds within {} hexes. It pays {} gold a day for each crown, and sells its best \
                 troops. One taken by arms is yours at once, with its gold, but pays {}, has no \
                 garrison, angers its kin and makes \
                 every free settlement arm against you.",
                rules.towns.favour_reach, rules.towns.ally_tribute, rules.towns.subject_tribute,
            ),
        ],
    );
    let hint = "Each host that you break draws off one of its guards.".to_owned();
    section("Or destroy the source".to_owned(), [known(Role::Source), vec![hint]].concat());
    section(format!("Or gather relics: {} of {}", game.relics, rules.relics), known(Role::Vault));
    section(
        format!(
            "By the end of day {}, and before {} falls",
            game.last_day(),
            words::name(game, HOME)
        ),
        invasion(game),
    );
    section("Fights".to_owned(), fights(game, context));
    if let Some(loyalty) = rules.loyalty {
        let text = format!(
            "{} shows them. Loyalty wears away each day, and falls when settlements are sacked. Below \
             {} a settlement names a day, {} off, for its revolt. Feasts, visits, good deeds nearby and \
             broken hosts all raise it.",
            context.key_name(REALM),
            loyalty.restless,
            counted(loyalty.notice, "day"),
        );
        section("Your settlements".to_owned(), vec![text]);
    }
    let ground = Terrain::ALL
        .map(|terrain| (terrain.name(), terrain))
        .map(|(name, it)| format!("{} {name} {}h", it.glyph(), game.data.geography.hours(it)));
    section(
        "The map".to_owned(),
        vec![
            format!(
                "{}, = road {}h, ≈ river {:+}h. Putting to sea takes {}h, except from a port.",
                ground.join(", "),
                rules.march.road,
                rules.march.ford,
                rules.march.launch
            ),
            "[T] is a settlement, [T]+ one of yours, and [T]e one with your envoy. (*) is a \
             vault, and (&) the source."
                .to_owned(),
        ],
    );
    page.add(format!("Seed {}, {}", game.seed(), game.difficulty().name), QUIET);
    page
}

fn invasion(game: &Game) -> Vec<String> {
    let rules = &game.data.campaign;
    let delay = game.last_day() - rules.days;
    let to_come = game.hosts_to_come().iter().map(|host| {
        let name = words::host_name(Some(host));
        format!(
            "The {name} marches on day {}. {}",
            host.day + delay,
            words::ways_of_a_host(game, host)
        )
    });
    let afield = game.known_roamers().filter(|&id| game.roamers[id].is_host());
    let days = rules.days_when_guards_grow();
    let growth = (!days.is_empty())
        .then(|| format!("Guards in the wild gain a level on days {}.", listed(days, "and")));
    afield.map(|id| words::account(game, Goal::Roamer(id))).chain(to_come).chain(growth).collect()
}

fn fights(game: &Game, context: &Context) -> Vec<String> {
    let rules = &game.data.campaign;
    let odds = format!(
        "The odds on the map and under {} are for your party as it is now, led by the captain ({}). \
         Give the orders yourself and you can do better. Brace beats charge, charge beats flank, and \
         flank beats brace. You cannot hold a stance two rounds running, except the advance.",
        context.key_name(LEADS),
        context.key_name(RESOLVE),
    );
    let signs = rules.tactics.signs.map(|_| {
        "Each round the signs fit two of the foe's stances. To tell which, remember that they cannot \
         repeat one either, and that their temper draws them to one. The captain thinks of neither."
            .to_owned()
    });
    let glory = rules.spoils.glory.map(|[sure, even]| {
        format!("A sure win gives {sure}% of the foe's might in experience, and one at even odds {even}%.")
    });
    let companies = match rules.spoils.rally[0] {
        0 => "A company does not.".to_owned(),
        rally => format!("So does a company, {rally}% of the time after a win."),
    };
    let losses =
        format!("A hero who falls gets up again. {companies} {}", words::cost_of_a_rout(game));
    [Some(odds), signs, glory, Some(losses)].into_iter().flatten().collect()
}

/// The title and the text of the end screen.
pub fn epitaph(game: &Game) -> (&'static str, String) {
    let captain = game.party[0].title(&game.data);
    let home = words::name(game, HOME);
    let horde = &game.data.hordes[game.invader].name;
    let day = game.day();
    let (title, how) = match game.ending {
        Some(Ending::Union) => (
            "Victory",
            format!(
                "On day {day} the settlements swore one oath to {captain}. The {horde} found \
                 every gate shut and every road held, and went back the way they came."
            ),
        ),
        Some(Ending::Source) => (
            "Victory",
            format!(
                "On day {day} {captain} stood where the {horde} had come into the world, and \
                 pulled it down behind them."
            ),
        ),
        Some(Ending::Relics) => (
            "Victory",
            format!(
                "On day {day} {captain} laid the relics side by side. What woke in them swept the \
                 {horde} from the land before nightfall."
            ),
        ),
        Some(Ending::HomeFell) => (
            "Defeat",
            format!(
                "On day {day} the {horde} came over the walls of {home}. {captain} had nothing \
                 left to save."
            ),
        ),
        _ => (
            "Defeat",
            format!(
                "The last day passed. The {horde} poured out beyond all counting, and {captain} \
                 could only watch the smoke."
            ),
        ),
    };
    let tally = |test: fn(&Event) -> bool| {
        game.journal.iter().filter(|(_, event)| test(event)).count() as i32
    };
    let heroes = game.party.iter().filter(|member| member.is_hero());
    let heroes: Vec<_> = heroes
        .map(|it| {
            format!(
                "{} the {}, level {}",
                it.title(&game.data),
                game.data.units[it.unit].name,
                it.level
            )
        })
        .collect();
    let text = format!(
        "{how}\n\nYou won {} and buried {}. You made {}, took {} by arms and found {}. The land \
         lost {}.\n\n{}.\n\nSeed {}, {}",
        counted(tally(|it| matches!(it, Event::Won(_))), "fight"),
        counted(tally(|it| matches!(it, Event::Fell(_))), "company"),
        counted(tally(|it| matches!(it, Event::Allied(_))), "alliance"),
        counted(tally(|it| matches!(it, Event::Conquered(_))), "settlement"),
        counted(game.relics, "relic"),
        counted(game.places.iter().filter(|place| place.razed_on.is_some()).count(), "settlement"),
        heroes.join("; "),
        game.seed(),
        game.difficulty().name,
    );
    (title, text)
}

/// The turning points, day by day.
pub fn chronicle(game: &Game) -> Page {
    use Event::*;
    let is_host = |id| game.roamers[id].is_host();
    let is_turning_point = |event: &Event| match *event {
        Won(Foe::Roamer(who)) | Marches { who, .. } => is_host(who),
        Glory { odds, .. } => odds < 50,
        Joined { is_hero, .. } => is_hero,
        Dwindled(id) => id == HOME,
        ActBegan(_)
        | Allied(_)
        | Conquered(_)
        | Revolted(_)
        | HostBroken(_)
        | Razed(_)
        | RelicTaken(_)
        | Routed { .. }
        | Doused
        | Ended(_) => true,
        _ => false,
    };
    let mut page = Page::new(format!("The chronicle of {}", game.party[0].title(&game.data)));
    for (day, event) in game.journal.iter().filter(|(_, event)| is_turning_point(event)) {
        let (text, style) = news::sentence(game, *day, event);
        page.add(format!("Day {day:>2}  {text}"), style);
    }
    page
}
