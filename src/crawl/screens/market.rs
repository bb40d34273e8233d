//! A settlement: its diplomacy, its recruits and its wares.

use super::dialogs::{command, reply};
use super::question::{Answer, Question};
use super::{Crawl, Mode, Roster, words};
use crate::crawl::Id;
use crate::crawl::battle::Odds;
use crate::crawl::data::Knack;
use crate::crawl::game::{Command, Foe, Game, Offer, Place, Refusal, Town};
use crate::crawl::member::{Gear, Member};
use crate::english::{capital, counted};
use crate::term::Context;
use crate::term::prompt::{Reply, stay};

impl Crawl {
    pub(super) fn open_market(&mut self, selected: usize) {
        let game = &self.game;
        let Some((id, town)) = game.town_at(game.at) else { return };
        // The first answer is harmless, since Enter is also the key that brought the party here.
        let mut answers = vec![Answer::new("Go on your way", stay(|_| ()))];
        let deal = |command, row| reply(move |crawl, context| crawl.deal(command, row, context));
        if town.lacks_envoy() && game.envoy().is_some() {
            let leave = Answer::new("Leave your envoy", deal(Command::LeaveEnvoy, 0));
            answers.push(leave.detail(format!("{:6}{}", "", prospect(game, id, town))));
        }
        for offer in game.offers() {
            // Only these keep their rows once they are bought. Another row might spend gold.
            let is_still_there = matches!(offer, Offer::Company(_) | Offer::Gift);
            let buy = deal(Command::Buy(offer), if is_still_there { answers.len() } else { 0 });
            answers.push(match game.check_purchase(offer) {
                Err(Refusal::PartyFull) if replaceable(game).next().is_some() => {
                    let row = answers.len();
                    listing(
                        game,
                        (id, town),
                        offer,
                        stay(move |crawl: &mut Self| crawl.make_room(offer, row)),
                    )
                }
                check => listing(game, (id, town), offer, buy).unless(check),
            });
        }
        for (item, &gear) in game.pack.iter().enumerate().filter(|_| town.is_open()) {
            let row = if item + 1 < game.pack.len() { answers.len() } else { 0 };
            let sell = Answer::new(
                format!("Sell {}", gear.name(&game.data)),
                deal(Command::Sell { item }, row),
            );
            answers.push(ware(game, gear, sell, &format!("{:+}", game.resale(gear))));
        }
        if game.condition() < 100 {
            answers.push(Answer::new("Rest until dawn", command(Command::Camp)).detail(format!(
                "{:6}{}",
                "",
                words::rest(game)
            )));
        }
        if let Some(odds) = game.odds(Foe::Guard(id), Odds::TRIALS) {
            let storm = stay(move |crawl: &mut Self| crawl.offer_fight(Foe::Guard(id)));
            let detail = format!("{:>3}%  {}", odds.win, words::prize(game, id));
            answers.push(Answer::new("Take it by arms", storm).detail(detail));
        }
        if game.holding(id).is_some() && !game.data.campaign.works.is_empty() {
            let back = stay(|crawl: &mut Self| crawl.open_market(0));
            answers.push(Answer::new(
                "Build here",
                stay(move |crawl: &mut Self| crawl.govern(id, Some(back.clone()))),
            ));
        }
        let roster = stay(|crawl: &mut Self| crawl.mode = Mode::Party(Roster::new(&crawl.game, 0)));
        answers.push(Answer::new("See to the party", roster));

        let text = format!(
            "{}\n{} gold, {:+} a day; {} of {} places filled.",
            words::settlement(game, id, town),
            game.gold,
            game.income() - game.upkeep(),
            game.party.len(),
            game.party_limit(),
        );
        self.question = Some(Question::new(words::name(game, id), &text, answers).on(selected));
    }

    fn make_room(&mut self, offer: Offer, row: usize) {
        let game = &self.game;
        let back = stay(move |crawl: &mut Self| crawl.open_market(row));
        let swaps = replaceable(game).map(|member| {
            let swap = reply(move |crawl, context| {
                crawl.act(Command::Dismiss { member }, context);
                crawl.deal(Command::Buy(offer), row, context);
            });
            let company = &game.party[member];
            let detail = format!("level {}, {}", company.level, words::build(&game.data, company));
            Answer::new(company.title(&game.data), swap).detail(detail)
        });
        let answers = [Answer::new("Nobody", back.clone())].into_iter().chain(swaps);
        let text = "The party is full. Who is to go, for good?";
        self.question = Some(Question::new("Make room", text, answers).or_else(back));
    }

    fn deal(&mut self, command: Command, row: usize, context: &Context) {
        let offers = self.game.offers();
        self.act(command, context);
        if self.game.ending.is_none() {
            self.open_market(if self.game.offers() == offers { row } else { 0 });
        }
    }
}

/// The places in the party of the companies whose going would make room.
fn replaceable(game: &Game) -> impl Iterator<Item = usize> {
    let is_spare =
        |member: &Member| !member.is_hero() && member.knack(&game.data, Knack::Leads) == 0;
    let is_one_enough = game.party.len() == game.party_limit();
    (1..game.party.len()).filter(move |&place| is_one_enough && is_spare(&game.party[place]))
}

/// What an envoy would do for a settlement.
fn prospect(game: &Game, id: Id<Place>, town: &Town) -> String {
    let days = counted(game.days_to_treaty(town), "day");
    let proviso = if game.is_envoy_stalled(id) { ", once the host is gone" } else { "" };
    format!("a treaty in {days}{proviso}")
}

fn ware(game: &Game, gear: Gear, answer: Answer, price: &str) -> Answer {
    let data = &*game.data;
    answer
        .detail(format!("{price:>4}  {}", words::gear(data, gear)))
        .note(words::glossary(data, gear.traits(data)))
}

fn listing(game: &Game, (id, town): (Id<Place>, &Town), offer: Offer, buy: Reply<Crawl>) -> Answer {
    let data = &*game.data;
    let price = game.price(offer).to_string();
    let about = |member: &Member| {
        let traits = words::glossary(data, member.traits(data).into_iter());
        format!("Wage {}. {traits}", game.wage(member.unit))
    };
    let (label, what, note) = match (offer, &town.hero) {
        (Offer::Ware(gear), _) => {
            return ware(game, gear, Answer::new(capital(&gear.name(data)), buy), &price);
        }
        (Offer::Envoy, _) => {
            ("Post an envoy".to_owned(), prospect(game, id, town), words::stall(game))
        }
        (Offer::Company(unit), _) => {
            let company = game.fresh_company(unit);
            let what = match unit == data.campaign.start.envoy {
                true => "to take along, for gates that are shut".to_owned(),
                false => words::build(data, &company),
            };
            (data.units[unit].name.clone(), what, about(&company))
        }
        (Offer::Hero, Some(hero)) => (
            format!("{}, {}", hero.title(data), data.units[hero.unit].name),
            words::build(data, hero),
            format!("A hero. {}", about(hero)),
        ),
        (Offer::Gift | Offer::Hero, _) => (
            "Send a gift".to_owned(),
            format!("{:+} goodwill; the next costs more", data.campaign.towns.gift_goodwill),
            String::new(),
        ),
    };
    Answer::new(label, buy).detail(format!("{price:>4}  {what}")).note(note)
}
