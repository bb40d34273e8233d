//! Events as lines of the log, and the advice of the first few days.

use ratatui::style::Style;

use super::Crawl;
use super::actions::{CAMP, GOALS, LEADS, PARTY, REALM, SCOUT};
use super::faces::FRIEND;
use super::words::{self, ACTS, band_name, bearing, foe_name};
use crate::crawl::battle::Odds;
use crate::crawl::data::Role;
use crate::crawl::game::{Event, Game, HOME};
use crate::english::capital;
use crate::term::shared_actions::LOOK;
use crate::term::widgets::{ACCENT, ALARM, Log, QUIET, bold};
use crate::term::{Action, Context};

pub fn tell(log: &mut Log, game: &Game, day: i32, event: &Event) {
    let (text, style) = sentence(game, day, event);
    log.add(text, style);
}

pub fn sentence(game: &Game, day: i32, event: &Event) -> (String, Style) {
    let data = &*game.data;
    let plain = Style::new();
    let good = bold(FRIEND);
    let name = |id| words::name(game, id);
    let described = |id| match game.kind(id) {
        kind if kind.role == Role::Vault => format!("{}, where a relic lies", name(id)),
        kind if kind.role == Role::Source => format!("{}, the source of the invasion", name(id)),
        kind if kind.role == Role::Settlement => format!("the {} of {}", kind.name, name(id)),
        _ => name(id).to_owned(),
    };
    let host = |id| words::host_name(game.muster_of(id));
    let near = |hex| &game.zone(hex).name;
    match *event {
        Event::Dawn => (format!("Day {day}."), QUIET),
        Event::ActBegan(act) => (format!("{}. {}", ACTS[act - 1], act_news(game, act)), ACCENT),
        Event::GuardsGrew => ("Every guard in the wild grows stronger.".to_owned(), plain),
        Event::Entered(zone) => (
            format!("You enter {}, danger {}.", game.zones[zone].name, game.zones[zone].danger),
            plain,
        ),
        Event::Found(id) => (format!("You sight {}.", described(id)), ACCENT),
        Event::HeardOf(id) => (format!("You hear all about {}.", described(id)), plain),
        Event::Surveyed(id) => (format!("From {} you see for miles.", name(id)), good),
        Event::Blessed(id) => (format!("You leave {} healed, and wiser.", name(id)), good),
        Event::Ambushed(id) => (format!("You are ambushed by {}!", band_name(game, id)), ALARM),
        Event::Won(foe) => (format!("You defeat {}.", foe_name(game, foe)), good),
        Event::Withdrew { from, gold: 0 } => {
            (format!("You draw off from {}.", foe_name(game, from)), plain)
        }
        Event::Withdrew { from, gold } => {
            (format!("You flee {}, dropping {gold} gold.", foe_name(game, from)), ALARM)
        }
        Event::Routed { by, to } => {
            (format!("Routed by {}, you limp to {}.", foe_name(game, by), name(to)), ALARM)
        }
        Event::Gold(gold) => (format!("You gain {gold} gold."), plain),
        Event::Looted(gear) => (format!("Into the pack: {}.", gear.name(data)), ACCENT),
        Event::RelicTaken(id) => (format!("You carry the relic out of {}.", name(id)), good),
        Event::Fell(ref who) => (format!("Lost for good: {who}."), ALARM),
        Event::Rallied(ref who) => (format!("Fallen, but up again: {who}."), plain),
        Event::Glory { experience, odds: odds @ ..Odds::CLOSE } => {
            (format!("A famous win, at {odds}%: {experience} experience."), good)
        }
        Event::Glory { experience, .. } => (format!("You gain {experience} experience."), plain),
        Event::Levelled { ref who, level } => (format!("{who} reaches level {level}."), good),
        Event::Joined { ref who, is_hero: true } => (format!("{who} joins you."), good),
        Event::Joined { ref who, .. } => (format!("Hired: {who}."), plain),
        Event::Unpaid { ref who, leaves_on } => {
            (format!("You cannot pay. {who} will leave at dawn on day {leaves_on}."), ALARM)
        }
        Event::Deserted(ref who) => (format!("Still unpaid, {who} left you."), ALARM),
        Event::EnvoyLeft(id) => (format!("Your envoy stays in {}.", name(id)), plain),
        Event::Goodwill { of, change } => (format!("Goodwill in {}: {change:+}.", name(of)), plain),
        Event::Allied(id) => (format!("{} signs a treaty with you.", name(id)), good),
        Event::Conquered(id) => (format!("{} submits. Other settlements arm.", name(id)), good),
        Event::Angered(id) => {
            (format!("The other {} will not forget it.", data.factions[id].name), ALARM)
        }
        Event::Restless { town, revolts_on } => {
            (format!("{} is restless, and will revolt on day {revolts_on}.", name(town)), ALARM)
        }
        Event::Feasted(id) => (format!("{} feasts at your cost.", name(id)), plain),
        Event::Calmed(id) => (format!("{} is content again.", name(id)), good),
        Event::Revolted(id) => (format!("{} revolts, and is yours no more.", name(id)), ALARM),
        Event::Begun { town, work } => {
            (format!("{} starts on its {}.", name(town), work.name()), plain)
        }
        Event::Built { town, work } => {
            (format!("{} has finished its {}.", name(town), work.name()), good)
        }
        Event::Flooded(hex) => (format!("A river floods in {}.", near(hex)), plain),
        Event::FireNears(id) => (format!("The forest is burning near {}.", name(id)), ALARM),
        Event::Doused => ("You beat out the fire.".to_owned(), good),
        Event::Burned(id) => (format!("Fire sweeps through {}.", name(id)), ALARM),
        Event::Overgrown(id) => {
            (format!("Something has moved into the ruins of {}.", name(id)), plain)
        }
        Event::Clash { at, did_order_win: true } => {
            (format!("A patrol cuts down raiders in {}.", near(at)), plain)
        }
        Event::Clash { at, .. } => (format!("Raiders wipe out a patrol in {}.", near(at)), ALARM),
        Event::Marches { who, on } => {
            (format!("{}: marching on {}.", capital(&band_name(game, who)), name(on)), ALARM)
        }
        Event::Besieges { who, town } => {
            (format!("The {} lays siege to {}.", host(who), name(town)), ALARM)
        }
        Event::Held(id) => (format!("{} throws back its attackers.", name(id)), good),
        Event::Pillaged(id) => (format!("{} is pillaged.", name(id)), ALARM),
        Event::Dwindled(id) => (format!("{} is worth a crown less.", name(id)), ALARM),
        Event::Razed(id) => (format!("{} is destroyed.", name(id)), ALARM),
        Event::Dispersed(who) => (format!("Glutted, the {} breaks up.", host(who)), plain),
        Event::HostBroken(who) => (format!("The {} is broken on your walls.", host(who)), good),
        Event::UnionWaits => {
            let hosts = words::hosts_that_count(game);
            (format!("You have crowns enough. Break {hosts}, and they will swear to you."), ACCENT)
        }
        Event::SourceWeakened => ("The source has lost one of its guards.".to_owned(), good),
        Event::Answered { dilemma, answer } => {
            let dilemma = &data.dilemmas[dilemma];
            (format!("{}: {}.", dilemma.name, dilemma.answers[answer].label.to_lowercase()), plain)
        }
        Event::Ended(ending) => (format!("The end: {}.", ending.name()), ACCENT),
    }
}

fn act_news(game: &Game, act: usize) -> String {
    let horde = &game.data.hordes[game.invader];
    let home = game.places[HOME].site.at;
    let quarter = game.source().map_or("dark", |id| bearing(home, game.places[id].site.at));
    match act {
        1 => horde.omen.clone().unwrap_or_default(),
        2 => format!("The {} muster in the {quarter}.", horde.name),
        _ => format!("The whole strength of the {} is on the move.", horde.name),
    }
}

impl Crawl {
    /// One lesson a day, for the first few.
    pub(super) fn advise(&mut self, context: &Context) {
        let [enter, leads, scout, camp, party, realm, look, goals, zoom, back] = [
            Action::CONFIRM,
            LEADS,
            SCOUT,
            CAMP,
            PARTY,
            REALM,
            LOOK,
            GOALS,
            Action::ZOOM_OUT,
            Action::BACK,
        ]
        .map(|it| context.key_name(it));
        let lessons = [
            format!(
                "{enter} visits the town: hire more troops. Then {leads} lists places to go, with \
                 your odds at each."
            ),
            format!(
                "Wounds last. {camp} camps until dawn, and a settlement's beds heal far faster."
            ),
            match self.game.data.campaign.spoils.glory {
                Some(_) => {
                    "Close fights teach the most, and your own orders better the odds.".to_owned()
                }
                None => "Your own orders can better the odds that are shown.".to_owned(),
            },
            format!(
                "{party} shows the party. Heroes put on items there, and the hurt can go to the \
                 back rank."
            ),
            format!(
                "{scout} explores, {look} looks about, and {zoom} shows the whole map. Every \
                 settlement has rumours."
            ),
            format!(
                "Envoys take days to win a settlement over, so leave them early. {goals} shows \
                 how you stand."
            ),
            format!("{realm} shows your settlements, and what can be done for them from afar."),
            format!("{back} leaves at any time, and the campaign is saved."),
        ];
        if let Some(lesson) = lessons.get(self.game.day() as usize - 1) {
            self.log.add(format!("Tip: {lesson}"), Style::new());
        }
    }
}
