//! A settlement: its diplomacy, its recruits and its wares.

use std::rc::Rc;

use ratatui::style::Style;

use super::dialogs::reply;
use super::{Crawl, Mode, Roster, words};
use crate::crawl::battle::Odds;
use crate::crawl::game::{Command, Foe, Game, Offer, Refusal, Town};
use crate::crawl::member::Member;
use crate::english::counted;
use crate::term::prompt::{Prompt, Reply, stay};
use crate::term::widgets::{Menu, Page, clipped};
use crate::term::{Context, Next};

type Entry = (Reply<Crawl>, String, String);

impl Crawl {
    /// `remark` is what came of the last thing done here.
    pub(super) fn open_market(&mut self, selected: usize, remark: &str) {
        let game = &self.game;
        let Some((id, town)) = game.town_at(game.at) else { return };
        // The first entry is harmless, since Enter is also the key that brought the party here.
        let mut entries: Vec<Entry> = vec![(stay(|_| ()), "Go on your way".into(), String::new())];
        let mut deal = |command, (label, detail)| {
            let index = entries.len();
            entries.push((
                reply(move |crawl, context| crawl.deal(command, index, context)),
                label,
                detail,
            ));
        };
        if town.lacks_envoy() && game.envoy().is_some() {
            deal(
                Command::LeaveEnvoy,
                ("Leave your envoy".into(), format!("{:6}{}", "", prospect(game, town))),
            );
        }
        game.offers().into_iter().for_each(|offer| deal(Command::Buy(offer), listing(game, offer)));
        for (item, &gear) in game.pack.iter().enumerate().filter(|_| town.is_open()) {
            let detail = format!("{:>+4}  {}", game.resale(gear), words::gear(&game.data, gear));
            deal(
                Command::Sell { item },
                (clipped(&format!("Sell {}", gear.name(&game.data)), 24), detail),
            );
        }
        if game.condition() < 100 {
            let detail =
                format!("{:>3}h  heals {}%", game.hours_to_dawn(), game.rest_to_be_had().min(100));
            let rest = reply(|crawl, context| drop(crawl.act(Command::Camp, context)));
            entries.push((rest, "Rest until dawn".into(), detail));
        }
        if let Some(odds) = game.odds(Foe::Guard(id), Odds::TRIALS) {
            let storm = stay(move |crawl: &mut Self| crawl.offer_fight(Foe::Guard(id)));
            entries.push((
                storm,
                "Take it by arms".into(),
                format!("{:>3}%  {}", odds.win, words::prize(game, id)),
            ));
        }
        let roster = stay(|crawl: &mut Self| crawl.mode = Mode::Party(Roster::new(&crawl.game, 0)));
        entries.push((roster, "See to the party".into(), String::new()));
        let index = entries.len();
        let explain: Reply<Self> = Rc::new(move |crawl, _| {
            crawl.open_market(index, "");
            Next::push(glossary(&crawl.game))
        });
        entries.push((explain, "What the traits mean".into(), String::new()));

        let mut menu = Menu::new(entries);
        menu.select(selected);
        let about = words::settlement(game, id, town);
        let purse = format!(
            "{} gold, {:+} a day; {} of {} places filled. A wage is {}% of the price.",
            game.gold,
            game.income() - game.upkeep(),
            game.party.len(),
            game.party_limit(),
            game.data.campaign.growth.upkeep
        );
        let text = format!("{about}\n{}", if remark.is_empty() { &purse } else { remark });
        self.prompt = Some(Prompt::menu(words::name(game, id), &text, menu));
    }

    fn deal(&mut self, command: Command, index: usize, context: &Context) {
        let refusal = if let Command::Buy(offer) = command {
            self.game.check_purchase(offer).err()
        } else {
            None
        };
        let is_posting = matches!(command, Command::LeaveEnvoy | Command::Buy(Offer::Envoy));
        // Its row is gone once an envoy is posted, and the next one would spend gold.
        let index = if self.act(command, context).is_some() && is_posting { 0 } else { index };
        if self.game.ending.is_none() {
            self.open_market(index, refusal.map_or("", words::refusal));
        }
    }
}

/// The traits of all that is on offer.
fn glossary(game: &Game) -> Page {
    let data = &*game.data;
    let mut page = Page::new("Traits");
    let hero = game.town_at(game.at).and_then(|(_, town)| town.hero.as_ref());
    let traits = game.offers().into_iter().flat_map(|offer| match offer {
        Offer::Company(unit) => data.units[unit].traits.clone(),
        Offer::Hero => hero.map(|hero| hero.traits(data)).unwrap_or_default(),
        Offer::Ware(gear) => gear.traits(data).collect(),
        Offer::Gift | Offer::Envoy => Vec::new(),
    });
    words::glossary(data, traits).into_iter().for_each(|line| page.add(line, Style::new()));
    page
}

/// What an envoy would do for a settlement.
fn prospect(game: &Game, town: &Town) -> String {
    let days = counted(game.days_to_treaty(town), "day");
    let proviso = if game.are_envoys_stalled() { ", once no host marches" } else { "" };
    format!("a treaty in {days}{proviso}")
}

fn listing(game: &Game, offer: Offer) -> (String, String) {
    let data = &*game.data;
    let town = game.town_at(game.at).map(|(_, town)| town);
    let (label, what) = match (offer, town.and_then(|town| town.hero.as_ref())) {
        (Offer::Company(unit), _) if unit == data.campaign.start.envoy => {
            (data.units[unit].name.clone(), "to take along, for gates that are shut".to_owned())
        }
        (Offer::Envoy, _) => {
            ("Post an envoy".to_owned(), town.map(|town| prospect(game, town)).unwrap_or_default())
        }
        (Offer::Company(unit), _) => {
            (data.units[unit].name.clone(), words::build(data, &Member::new(data, unit)))
        }
        (Offer::Hero, Some(hero)) => (
            format!("{}, {}", hero.title(data), data.units[hero.unit].name),
            match game.check_room(true) {
                Err(Refusal::TooManyHeroes) => {
                    format!("hero; but a party has only {}", data.campaign.growth.heroes)
                }
                _ => format!("hero: {}", words::build(data, hero)),
            },
        ),
        (Offer::Ware(gear), _) => (words::capital(&gear.name(data)), words::gear(data, gear)),
        (Offer::Gift | Offer::Hero, _) => (
            "Send a gift".to_owned(),
            format!("{:+} goodwill; the next costs more", data.campaign.towns.gift_goodwill),
        ),
    };
    let price = game.price(offer);
    let price = if price > game.gold { format!("({price})") } else { format!("{price} ") };
    (clipped(&label, 24), format!("{price:>5} {what}"))
}
