//! The player's settlements: their loyalty, and what is built in them.

use super::alarms::go_to;
use super::dialogs::reply;
use super::question::{Answer, Question};
use super::{Crawl, words};
use crate::crawl::Id;
use crate::crawl::data::{Blueprint, Work};
use crate::crawl::game::{Command, DEVOTED, Game, Place, Refusal, Standing, Town};
use crate::english::{counted, listed, with_article};
use crate::term::prompt::{Reply, stay};

impl Crawl {
    pub(super) fn offer_realm(&mut self, selected: Option<Id<Place>>) {
        let game = &self.game;
        let answers = game.holdings().map(|(id, town)| {
            let back = stay(move |crawl: &mut Self| crawl.offer_realm(Some(id)));
            let loyalty = match (game.loyalty_rules(id), town.revolts_on) {
                (None, _) => String::new(),
                (_, Some(day)) => format!("REVOLT day {day}"),
                (_, None) => format!("{:>3}, {:+} a day", town.loyalty, -game.wear(town)),
            };
            let mut works: Vec<_> =
                town.works.iter().map(|(work, _)| work.name().to_owned()).collect();
            let room = game.room_to_build(id);
            works.extend(
                (room > 0 && !game.data.campaign.works.is_empty())
                    .then(|| format!("room for {room}")),
            );
            let govern = stay(move |crawl: &mut Self| crawl.govern(id, Some(back.clone())));
            Answer::new(words::padded(words::name(game, id), 14), govern)
                .detail(format!(
                    "{:>3} {:>6}  {loyalty:<13}  {}",
                    town.size,
                    game.tribute(town),
                    works.join(", ")
                ))
                .note(words::settlement(game, id, town))
        });
        let text = format!(
            "You hold {} of the {} crowns that make a union, and have {} gold. Your word reaches any \
             of these from wherever you are.",
            game.crowns(),
            game.crowns_needed,
            game.gold,
        );
        let row = game.holdings().position(|(id, _)| Some(id) == selected).unwrap_or(0);
        let heading = format!("{:16}crowns  gold  loyalty        works", "");
        self.question = Some(Question::new("Your realm", &text, answers).headed(heading).on(row));
    }

    /// `back` is where to go from here, if not to the map.
    pub(super) fn govern(&mut self, id: Id<Place>, back: Option<Reply<Self>>) {
        let game = &self.game;
        let Some(town) = game.holding(id) else { return };
        let order = |command| {
            let back = back.clone();
            reply(move |crawl, context| {
                crawl.act(command, context);
                crawl.govern(id, back.clone());
            })
        };
        let leave = back.clone().unwrap_or_else(|| stay(|_| ()));
        let mut answers = vec![Answer::new("Leave it as it is", leave.clone())];
        if let Some((rules, price)) = game.loyalty_rules(id).zip(game.feast_price(id)) {
            let feast = Answer::new("Hold a feast", order(Command::Feast(id)))
                .detail(format!("{price:>4} gold  {:+} loyalty; the next costs more", rules.feast));
            answers.push(feast.unless(game.check_feast(id)));
            let note = format!(
                "{:+} loyalty for each dawn that you are there. It never revolts under your eye.",
                rules.visit
            );
            answers.extend(go_to(game, "Go there", id).map(|visit| visit.note(note)));
        }
        for &(work, blueprint) in &game.data.campaign.works {
            let check = game.check_building(id, work);
            if !matches!(check, Err(Refusal::NotNow | Refusal::NoRoomToBuild)) {
                let (gist, note) = purpose(game, town, work, blueprint);
                let build = Answer::new(
                    format!("Build {}", in_a_sentence(work)),
                    order(Command::Build { town: id, work }),
                );
                let detail =
                    format!("{:>4} gold  {}d  {gist}", blueprint.price, blueprint.ready_in);
                answers.push(build.detail(detail).note(note).unless(check));
            }
        }
        let text = format!(
            "{}\n{}{}You have {} gold, {:+} a day.",
            words::settlement(game, id, town),
            mood(game, id, town),
            works(game, id, town),
            game.gold,
            game.income() - game.upkeep(),
        );
        self.question = Some(Question::new(words::name(game, id), &text, answers).or_else(leave));
    }
}

fn mood(game: &Game, id: Id<Place>, town: &Town) -> String {
    let Some(rules) = game.loyalty_rules(id) else { return String::new() };
    let now = format!("Loyalty is {} of {DEVOTED}, {:+} a day.", town.loyalty, -game.wear(town));
    match town.revolts_on {
        Some(day) => format!(
            "{now} It will REVOLT at dawn on day {day}, unless that is back to {}.\n",
            rules.restless
        ),
        None => format!("{now} Below {} it grows restless.\n", rules.restless),
    }
}

fn works(game: &Game, id: Id<Place>, town: &Town) -> String {
    let each = town.works.iter().map(|&(work, ready_on)| match in_a_sentence(work) {
        name if ready_on > game.day() => format!("{name} (from day {ready_on})"),
        name => name,
    });
    let room = match game.room_to_build(id) {
        _ if game.data.campaign.works.is_empty() => return String::new(),
        ..=0 => "no room for more".to_owned(),
        room => format!("room for {}", counted(room, "work")),
    };
    format!("It has {}.\n", listed(each.chain([room]), "and"))
}

fn in_a_sentence(work: Work) -> String {
    match work {
        Work::Market | Work::Hall => with_article(work.name()),
        Work::Walls | Work::Barracks | Work::Farms => work.name().to_owned(),
    }
}

/// What a work would do for `town`: in brief, and the rest.
fn purpose(game: &Game, town: &Town, work: Work, blueprint: Blueprint) -> (String, String) {
    let amount = blueprint.amount;
    match work {
        Work::Walls => (
            match town.standing {
                Standing::Subject => "a strong garrison".to_owned(),
                _ => format!("{amount:+}% garrison"),
            },
            "A garrison throws back raiders and may break a host, and the best of it fight beside \
             you at its gates."
                .to_owned(),
        ),
        Work::Market => (
            format!("{:+} gold a day", amount * town.size),
            format!(
                "{amount} for each crown. It pays for itself {} after it opens.",
                counted((blueprint.price as u32).div_ceil((amount * town.size) as u32), "day")
            ),
        ),
        Work::Barracks => (
            format!("recruits join {} higher", counted(amount, "level")),
            format!(
                "Wherever you hire them, up to level {}. Better troops are also sold here.",
                game.data.campaign.growth.company_levels
            ),
        ),
        Work::Hall => (
            format!("{amount:+} goodwill a day nearby"),
            format!(
                "In every free settlement within {} hexes. Its own loyalty stops wearing away.",
                game.hall_reach()
            ),
        ),
        Work::Farms => (
            format!("grows by {}", counted(amount, "crown")),
            "Crowns count towards a union, pay tribute and swell the garrison.".to_owned(),
        ),
    }
}
