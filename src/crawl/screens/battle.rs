//! The battle screen: the two sides, the signs of what the foe means to do, and what each order
//! would come to against each.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::Style;
use ratatui::text::Line;

use super::actions::{PARTY, RESOLVE};
use super::dialogs::reply;
use super::question::{Answer, Question};
use super::ranks::Ranks;
use super::{Crawl, Mode, news, words};
use crate::crawl::battle::{Battle, Forecast, Manner, Odds, Order, Outcome, Side};
use crate::crawl::data::{Data, Power, Stance};
use crate::crawl::game::{Command, Event, Game};
use crate::crawl::member::Member;
use crate::crawl::share;
use crate::english::capital;
use crate::term::prompt::stay;
use crate::term::widgets::{self, ACCENT, Choice, Menu, Page, QUIET};
use crate::term::{Action, Context, Input, Mouse, Next};

const FORECAST_TRIALS: i32 = 100;
const LEGEND: &str = " they, you: health lost this round.  fall: the chance that a company falls.";
/// The title, the hints, the commentary, and the fewest orders that it will do to show.
const ROWS_BESIDE_RANKS: u16 = 10;

/// It keeps its own copy of the fight, so that the last round can be shown once the game has moved on.
pub struct BattleScreen {
    title: String,
    manner: Manner,
    sides: [Vec<Member>; 2],
    before: Battle,
    now: Battle,
    odds: Odds,
    orders: Menu<Order>,
    aftermath: Vec<(String, Style)>,
}

impl BattleScreen {
    pub fn of(game: &Game) -> Option<Self> {
        let foe = game.engaged()?;
        let now = game.battle()?;
        let at_outset = game.odds_at_outset().filter(|_| now.round == 1);
        Some(Self {
            title: capital(&words::foe_name(game, foe)),
            manner: game.manner(foe),
            sides: [game.our_side(foe), game.band(foe).to_vec()],
            odds: at_outset.unwrap_or_else(|| now.odds_from_here(Odds::TRIALS)),
            orders: orders(&now),
            aftermath: Vec::new(),
            before: now.clone(),
            now,
        })
    }

    pub fn draw(&mut self, screen: &mut Buffer, game: &Game, context: &Context) {
        use Constraint::{Fill, Length};
        let area = screen.area;
        let now = &self.now;
        let most_rows = area.height.saturating_sub(ROWS_BESIDE_RANKS).into();
        let ranks = self.ranks(&game.data).map(|side| side.lines(most_rows));
        let height = ranks.iter().map(Vec::len).max().unwrap_or(0).max(5) as u16;
        let commentary = self.commentary();
        let [top, rule, said, below] =
            Layout::vertical([Length(height), Length(1), Length(commentary.len() as u16), Fill(1)])
                .areas(area.inner(Margin::new(0, 1)));
        let [left, bar, right] = Layout::horizontal([Fill(1), Length(1), Fill(1)]).areas(top);
        [left, right]
            .into_iter()
            .zip(ranks)
            .for_each(|(pane, lines)| widgets::lines(screen, pane, lines));
        widgets::bar(screen, bar);
        widgets::rule(screen, rule);
        widgets::lines(screen, said, commentary);
        widgets::title_line(screen, area, &self.title, &self.setting(game));
        if now.outcome.is_some() {
            self.draw_aftermath(screen, below.inner(Margin::new(1, 0)));
            return widgets::hint_line(screen, area, &[(Action::CONFIRM, "go on")], context);
        }

        let rows = self.orders.height().min(below.height.saturating_sub(1));
        let [heading, orders, notes] =
            Layout::vertical([Length(1), Length(rows), Fill(1)]).areas(below);
        let columns = now
            .signs()
            .map(|order| format!("{:>11} they  you fall", format!("if {}:", order_name(order))));
        widgets::lines(
            screen,
            heading,
            [Line::styled(format!("{:10}{}", "", columns.collect::<String>()), QUIET)],
        );
        let mut foes = self.foes_in_brief(&game.data, area.width);
        if foes.len() >= notes.height.into() {
            foes.clear();
        }
        widgets::lines(screen, notes, [Line::styled(LEGEND, QUIET)].into_iter().chain(foes));
        self.orders.render(screen, orders);
        let finish = format!("let the captain finish ({}%)", self.odds.win);
        let hints = [
            (Action::CONFIRM, "give the order"),
            (RESOLVE, &finish),
            (PARTY, "traits"),
            (Action::HELP, "keys"),
        ];
        widgets::hint_line(screen, area, &hints, context);
    }

    fn ranks<'a>(&'a self, data: &'a Data) -> [Ranks<'a>; 2] {
        let [ours, theirs] =
            self.sides.each_ref().map(|side| side.iter().map(|it| it.title(data)).collect());
        [
            Ranks { names: ours, now: &self.now.ours, before: &self.before.ours },
            Ranks { names: theirs, now: &self.now.theirs, before: &self.before.theirs },
        ]
    }

    fn setting(&self, game: &Game) -> String {
        let now = &self.now;
        let walls = match now.ground.behind_walls {
            Some(Side::Ours) => ", your walls",
            Some(Side::Theirs) => ", their walls",
            None => "",
        };
        let round = now.round - i32::from(now.outcome.is_some());
        let rounds = game.data.campaign.tactics.rounds;
        format!("{}{walls}; round {round} of {rounds}", now.ground.terrain.name())
    }

    /// A line for each thing that came of the fight, or else all of them run together.
    fn draw_aftermath(&self, screen: &mut Buffer, area: Rect) {
        let wrap = |text: &str, style| widgets::wrapped(text, style, area.width, "");
        let mut lines: Vec<_> =
            self.aftermath.iter().flat_map(|(text, style)| wrap(text, *style)).collect();
        if lines.len() > area.height.into() {
            let texts: Vec<_> = self.aftermath.iter().map(|(text, _)| text.as_str()).collect();
            lines = wrap(&texts.join(" "), Style::new());
        }
        widgets::lines(screen, area, lines);
    }

    fn commentary(&self) -> Vec<Line<'static>> {
        let now = &self.now;
        let (ours, theirs) = (now.ours.last_order, now.theirs.last_order);
        let verb = match (ours.beats(theirs), theirs.beats(ours)) {
            (true, _) => "BEAT",
            (_, true) => "LOST TO",
            _ => "met",
        };
        let last = match now.round {
            1 => "Brace beats charge, charge beats flank, flank beats brace.".to_owned(),
            _ => format!("Your {} {verb} their {}.", order_name(ours), order_name(theirs)),
        };
        let end = now.outcome.map(|outcome| match outcome {
            Outcome::Won if now.theirs.total_health() > 0 => {
                "They break and run. The field is yours."
            }
            Outcome::Won => "The field is yours.",
            Outcome::Lost => "Your line is broken.",
            Outcome::Retreated => "You get away.",
            Outcome::Drawn => "The light fails, and both sides draw off.",
        });
        let lines = match (end, now.order_after()) {
            (Some(end), _) => vec![(last, Style::new()), (end.to_owned(), ACCENT)],
            (None, Some(then)) => {
                vec![
                    (last, Style::new()),
                    (format!("{} Then they will {}.", signs(now), order_name(then)), ACCENT),
                ]
            }
            (None, None) => {
                let rule = if now.round > 1 { " Only an advance can be repeated." } else { "" };
                let temper = words::manner(Manner { knack: None, ..self.manner });
                vec![(last + rule, Style::new()), (temper, Style::new()), (signs(now), ACCENT)]
            }
        };
        lines.into_iter().map(|(text, style)| Line::styled(format!(" {text}"), style)).collect()
    }

    /// Each kind of foe that is still standing.
    fn foes_in_brief(&self, data: &Data, width: u16) -> Vec<Line<'static>> {
        let foes = self.now.theirs.standing().map(|place| &self.sides[1][place]);
        let rows = words::builds(data, foes).into_iter();
        rows.flat_map(|row| widgets::wrapped(&row, QUIET, width, "    ")).collect()
    }
}

pub fn who_is_who(data: &Data, [ours, theirs]: [&[Member]; 2]) -> Page {
    let mut page = Page::new("Who is who");
    for (heading, side) in [("Theirs", theirs), ("Yours", ours)] {
        page.add(heading, ACCENT);
        for (place, member) in side.iter().enumerate() {
            if side[..place].iter().all(|other| other.title(data) != member.title(data)) {
                page.add(
                    format!("{}: {}", member.title(data), words::build(data, member)),
                    Style::new(),
                );
                for id in member.traits(data) {
                    page.add(format!("  {}", words::trait_meaning(data, id)), QUIET);
                }
            }
        }
    }
    let key = "In a fight, p after a fighter's health means poisoned. Beside each order is the \
               health that each side would lose in the round, and the chance that a company of \
               yours falls.";
    page.add(key, QUIET);
    page
}

fn order_name(order: Order) -> &'static str {
    match order {
        Order::Take(stance) => stance.name(),
        Order::Use(Power::Blast) => "blast",
        Order::Use(Power::Smite) => "smite",
        Order::Use(Power::Mend) => "mend",
        Order::Use(Power::Ward) => "ward",
        Order::Retreat => "retreat",
    }
}

fn signs(battle: &Battle) -> String {
    use Stance::{Advance, Brace, Charge};
    let orders: Vec<_> = battle.signs().collect();
    let sight = match orders.iter().map(|order| order.stance()).collect::<Vec<_>>()[..] {
        [Advance, Charge] => "Their front rank surges",
        [Advance, Brace] => "They close their ranks",
        [Advance, _] => "Their line spreads out",
        [Charge, Brace] => "Their weapons come down level",
        [Charge, _] => "They break into a run",
        [_, _] => "Their centre halts",
        _ => "It is plain to see",
    };
    let names: Vec<_> = orders.into_iter().map(|order| order_name(order).to_uppercase()).collect();
    format!("{sight}: they will {}.", names.join(" or "))
}

/// The cursor starts on the advance, whatever the signs are.
fn orders(battle: &Battle) -> Menu<Order> {
    Menu::new(battle.orders().map(|ours| {
        let against = |theirs: Order| {
            let Forecast { dealt, taken, risk } = battle.forecast(ours, theirs, FORECAST_TRIALS);
            let verdict = match (ours.beats(theirs), theirs.beats(ours)) {
                (true, _) => "beats it",
                (_, true) => "loses",
                _ => "",
            };
            let risk = if risk > 0 { format!("{risk}%") } else { String::new() };
            let [theirs, ours] = [dealt, taken].map(|lost| match lost {
                0 => "0".to_owned(),
                _ => format!("{:+}", -lost),
            });
            format!("{verdict:>10}{theirs:>5}{ours:>5}{risk:>5} ")
        };
        let note = match ours {
            Order::Take(Stance::Advance) => "steady",
            Order::Take(Stance::Charge) => "all out",
            Order::Take(Stance::Brace) => "shelters",
            Order::Take(Stance::Flank) => "their back rank",
            Order::Use(Power::Blast) => "once: all foes",
            Order::Use(Power::Smite) => "once: deadliest",
            Order::Use(Power::Mend) => "once: heals all",
            Order::Use(Power::Ward) => "once: shields",
            Order::Retreat => "costs gold",
        };
        let columns: String = battle.signs().map(against).collect();
        (ours, capital(order_name(ours)), format!("{columns} {note}"))
    }))
}

impl Crawl {
    pub(super) fn fight(&mut self, input: &Input, context: &Context) -> Next {
        let Mode::Battle(field) = &mut self.mode else { return Next::Stay };
        let is_over = field.now.outcome.is_some();
        match (input, field.orders.update(input)) {
            (Input::Action(PARTY), _) => {
                return Next::push(who_is_who(&self.game.data, [&field.sides[0], &field.sides[1]]));
            }
            (Input::Action(RESOLVE) | Input::Mouse(Mouse::Press, _), _)
            | (_, Choice::Made(_) | Choice::Cancelled)
                if is_over =>
            {
                self.mode = Mode::Marching;
            }
            (Input::Action(RESOLVE), _) => self.give(None, context),
            (_, Choice::Made(Order::Retreat)) => self.ask_to_retreat(),
            (_, Choice::Made(order)) => self.give(Some(order), context),
            (_, Choice::Cancelled) => return Next::Back,
            (_, Choice::Undecided) => {}
        }
        Next::Stay
    }

    fn ask_to_retreat(&mut self) {
        let gold = share(self.game.gold, self.game.data.campaign.spoils.retreat_gold);
        let text = format!("You take a round of parting blows, and drop {gold} gold.");
        let retreat = reply(|crawl, context| crawl.give(Some(Order::Retreat), context));
        let answers = [Answer::new("Fight on", stay(|_| ())), Answer::new("Retreat", retreat)];
        self.question = Some(Question::new("Retreat?", &text, answers));
    }

    /// Gives one order, or with none leaves the rest to the captain.
    pub(super) fn give(&mut self, order: Option<Order>, context: &Context) {
        let Some(after) = self.game.battle_after(order) else { return };
        let events =
            self.act(order.map_or(Command::Resolve, Command::Give), context).unwrap_or_default();
        let (game, Mode::Battle(field)) = (&self.game, &mut self.mode) else { return };
        field.before = std::mem::replace(&mut field.now, after);
        if field.now.outcome.is_none() {
            field.odds = field.now.odds_from_here(Odds::TRIALS);
            field.orders = orders(&field.now);
        }
        let spoils = events.iter().take_while(|&event| *event != Event::Dawn);
        field.aftermath = spoils.map(|event| news::sentence(game, game.day(), event)).collect();
    }
}
