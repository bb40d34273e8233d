//! What the thief is told. Above all, why they were noticed.

use ratatui::style::Style;

use super::SMOKE;
use crate::engine::heist::{Event, Floor, Goal, Guard, Mood, Noise, Refusal, Run};
use crate::engine::screens::viewport::bearing;
use crate::term::Context;
use crate::term::widgets::{ACCENT, ALARM, Log, QUIET};

pub fn arrive(log: &mut Log, run: &Run) {
    let floor = run.floor();
    if !floor.has_prize() {
        log.add(
            format!("{}. You have come for the {}.", floor.game().map().name(), prize(floor)),
            Style::new(),
        );
    }
}

pub fn goal(floor: &Floor) -> String {
    match floor.goal().0 {
        Goal::Key(key) => format!("Get the {} key", key.name()),
        Goal::Prize => format!("Take the {}", prize(floor)),
        Goal::Exit => "Reach the exit".to_owned(),
    }
}

pub fn guard(guard: &Guard) -> String {
    let mood = match guard.mood {
        Mood::Calm => "calm",
        Mood::Asleep => "asleep",
        Mood::Suspicious { .. } => "suspicious",
        Mood::Hunting { .. } => "hunting you",
        Mood::Dazed { .. } => "dazed",
        Mood::Out { .. } => "out cold",
    };
    let facing = if guard.is_looking() {
        format!(", facing {}", guard.pose.facing.compass())
    } else {
        String::new()
    };
    format!("{}: {mood}{facing}", guard.kind)
}

pub fn tell(log: &mut Log, run: &Run, events: &[Event], context: &Context) {
    let floor = run.floor();
    let kit = &run.standing().kit;
    let who = |index: usize| {
        let guard = &floor.guards()[index];
        format!(
            "The {}{}",
            guard.kind,
            bearing(floor.game(), guard.pose.at)
                .map(|facing| format!(" to the {}", facing.compass()))
                .unwrap_or_default()
        )
    };
    let is_known = |index: usize| floor.contact(&floor.guards()[index]).is_some();
    for &event in events {
        let (text, style) = match event {
            Event::Refused(Refusal::Blocked) => continue,
            Event::Refused(refusal) => (refused(refusal), Style::new()),
            Event::TookKey(key) => (format!("You take the {} key.", key.name()), ACCENT),
            Event::TookLoot => (format!("Loot! You have ${}.", kit.gold), ACCENT),
            Event::TookPrize => (format!("You have the {}. Now get out.", prize(floor)), ACCENT),
            Event::ReadSign(sign) => {
                (format!("“{}”", floor.game().map().notes().signs[sign].text), Style::new())
            }
            Event::NeedsPrize => {
                (format!("The way out; but not without the {}.", prize(floor)), Style::new())
            }
            Event::Escaped => ("You slip out.".to_owned(), ACCENT),
            Event::PutOut => ("The torch goes out.".to_owned(), Style::new()),
            Event::Relit => ("A guard lights a torch again.".to_owned(), Style::new()),
            Event::Smoked => {
                ("Smoke billows. Those near you are dazed for a few turns.".to_owned(), ACCENT)
            }
            Event::KnockedOut(index) => {
                (format!("The {} crumples.", floor.guards()[index].kind), ACCENT)
            }
            Event::Heard { by, noise } => {
                let what = match noise {
                    Noise::Running => "you running",
                    Noise::Door => "the door creak",
                    Noise::Stone => "the stone",
                };
                (
                    format!("{} hears {what}.", who(by)),
                    if noise == Noise::Stone { Style::new() } else { ALARM },
                )
            }
            Event::Spotted { by, in_light: true } => {
                (format!("{} glimpses you in the torchlight. Get out of view!", who(by)), ALARM)
            }
            Event::Spotted { by, in_light: false } => (
                format!("{} is near enough to glimpse you in the dark. Back away!", who(by)),
                ALARM,
            ),
            Event::Hunted { by, called } => {
                let others =
                    if called > 0 { format!(" with {called} more") } else { String::new() };
                let smoke = if kit.smoke > 0 {
                    format!("; {} drops smoke", context.key_name(SMOKE))
                } else {
                    String::new()
                };
                (
                    format!(
                        "{} has had a good look, and hunts you{others}! Shift runs{smoke}.",
                        who(by)
                    ),
                    ALARM,
                )
            }
            Event::FoundBody { by } if is_known(by) => {
                (format!("{} has found a body.", who(by)), Style::new())
            }
            Event::GaveUp(by) if is_known(by) => (format!("{} gives up.", who(by)), QUIET),
            Event::FoundBody { .. } | Event::GaveUp(_) => continue,
            Event::Caught { by } => (
                format!("{} seizes you: you ended your move within its reach, marked !", who(by)),
                ALARM,
            ),
        };
        log.add(text, style);
    }
}

fn refused(refusal: Refusal) -> String {
    match refusal {
        Refusal::Locked(key) => return format!("Locked. It needs the {} key.", key.name()),
        Refusal::Blocked => "The way is blocked.",
        Refusal::NotBehind => "A knock-out must come from behind, and not during a hunt.",
        Refusal::NoCosh => "You have no knock-outs left.",
        Refusal::NoStones => "You have no stones left.",
        Refusal::NoSmoke => "You have no smoke left.",
        Refusal::NoTorch => "Stand next to a torch to put it out.",
        Refusal::OutOfBreath => "You are out of breath. Walk a while.",
        Refusal::BadAim => "Aim at something in view, and in range.",
    }
    .to_owned()
}

fn prize(floor: &Floor) -> &str {
    &floor.game().map().notes().items[0].name
}
