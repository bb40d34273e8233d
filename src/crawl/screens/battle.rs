//! The battle screen: the two sides, what the foe means to do, and what each order would come to.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::actions::{PARTY, RESOLVE};
use super::dialogs::reply;
use super::draw::gauge;
use super::{Crawl, Mode, news, words};
use crate::crawl::battle::{self, Battle, Forecast, Odds, Order, Outcome, Side};
use crate::crawl::data::{Data, Power, Rank, Stance};
use crate::crawl::game::{Command, Event, Game};
use crate::crawl::member::Member;
use crate::crawl::share;
use crate::term::prompt::{Prompt, stay};
use crate::term::widgets::{self, ACCENT, ALARM, Choice, Menu, Page, QUIET};
use crate::term::{Action, Context, Input, Mouse, Next};

/// It keeps its own copy of the fight, so that the last round can be shown once the game has moved on.
pub struct BattleScreen {
    title: String,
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
        Some(Self {
            title: format!("Against {}", words::foe_name(game, foe)),
            sides: [game.our_side(foe), game.band(foe).to_vec()],
            odds: if now.round == 1 { game.odds(foe, Odds::TRIALS)? } else { now.odds_from_here() },
            orders: orders(&now, &game.data),
            aftermath: Vec::new(),
            before: now.clone(),
            now,
        })
    }

    pub fn draw(&mut self, screen: &mut Buffer, game: &Game, context: &Context) {
        use Constraint::{Fill, Length};
        let area = screen.area;
        let now = &self.now;
        let sides = [(&now.ours, &self.before.ours), (&now.theirs, &self.before.theirs)];
        let ranks = [0, 1].map(|side| ranks(&game.data, &self.sides[side], sides[side]));
        let height = ranks.iter().map(Vec::len).max().unwrap_or(0).max(6) as u16;
        let [top, rule, said, below] =
            Layout::vertical([Length(height), Length(1), Length(2), Fill(1)])
                .areas(area.inner(Margin::new(0, 1)));
        let [left, bar, right] = Layout::horizontal([Fill(1), Length(1), Fill(1)]).areas(top);
        [left, right]
            .into_iter()
            .zip(ranks)
            .for_each(|(pane, lines)| widgets::lines(screen, pane, lines));
        widgets::bar(screen, bar);
        widgets::rule(screen, rule);
        widgets::lines(screen, said, self.commentary());

        let walls = match now.ground.behind_walls {
            Some(Side::Ours) => ", your walls",
            Some(Side::Theirs) => ", their walls",
            None => "",
        };
        let round = now.round - i32::from(now.outcome.is_some());
        let setting = format!(
            "{}{walls}; round {round} of {}",
            now.ground.terrain.name(),
            game.data.campaign.tactics.rounds
        );
        widgets::title_line(screen, area, &self.title, &setting);
        if now.outcome.is_some() {
            widgets::lines(
                screen,
                below,
                self.aftermath.iter().map(|(text, style)| Line::styled(format!(" {text}"), *style)),
            );
            return widgets::hint_line(screen, area, &[(Action::CONFIRM, "go on")], context);
        }
        let [orders, _, notes] =
            Layout::vertical([Length(self.orders.height()), Length(1), Fill(1)]).areas(below);
        self.orders.render(screen, orders);
        widgets::lines(screen, notes, self.foes_in_brief(&game.data));
        let finish = format!("let the captain finish ({}%)", self.odds.win);
        let hints = [
            (Action::CONFIRM, "give the order"),
            (RESOLVE, &finish),
            (PARTY, "traits"),
            (Action::HELP, "keys"),
        ];
        widgets::hint_line(screen, area, &hints, context);
    }

    fn commentary(&self) -> [Line<'static>; 2] {
        let now = &self.now;
        let (ours, theirs) = (now.ours.last_order, now.theirs.last_order);
        let edge = if ours.beats(theirs) {
            ", and you had the better of it"
        } else if theirs.beats(ours) {
            ", and they caught you out"
        } else {
            ""
        };
        let last = match now.round {
            1 => "Brace beats charge, charge beats flank, flank beats brace.".to_owned(),
            _ => format!("Your {} met their {}{edge}.", order_name(ours), order_name(theirs)),
        };
        let next = match now.outcome {
            Some(Outcome::Won) if now.theirs.total_health() > 0 => {
                "They break and run. The field is yours.".to_owned()
            }
            Some(Outcome::Won) => "The field is yours.".to_owned(),
            Some(Outcome::Lost) => "Your line is broken.".to_owned(),
            Some(Outcome::Retreated) => "You get away.".to_owned(),
            Some(Outcome::Drawn) => "The light fails, and both sides draw off.".to_owned(),
            None => format!(
                "They will {} now, and {} next. The captain would {}.",
                order_name(now.plan[0]).to_uppercase(),
                order_name(now.plan[1]),
                order_name(now.captains_order())
            ),
        };
        [Line::styled(format!(" {last}"), QUIET), Line::styled(format!(" {next}"), ACCENT)]
    }

    /// Each kind of foe that is still standing.
    fn foes_in_brief(&self, data: &Data) -> Vec<Line<'static>> {
        let foes = self.now.theirs.standing().map(|place| &self.sides[1][place]);
        let mut foes: Vec<_> = foes.collect();
        foes.dedup_by_key(|foe| foe.unit);
        foes.iter()
            .map(|foe| {
                Line::styled(
                    format!("  {:<15} {}", foe.title(data), words::build(data, foe)),
                    QUIET,
                )
            })
            .collect()
    }

    fn traits(&self, data: &Data) -> Page {
        let mut page = Page::new("Who is who");
        for (heading, side) in ["Theirs", "Yours"].into_iter().zip(self.sides.iter().rev()) {
            page.add(heading, ACCENT);
            for (place, member) in side.iter().enumerate() {
                if side[..place].iter().all(|other| other.title(data) != member.title(data)) {
                    page.add(
                        format!("{}: {}", member.title(data), words::build(data, member)),
                        Style::new(),
                    );
                    member.traits(data).into_iter().for_each(|id| {
                        page.add(format!("  {}", words::trait_meaning(data, id)), QUIET)
                    });
                }
            }
        }
        page.add("A p after a fighter's health means poisoned.", QUIET);
        page
    }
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

fn orders(battle: &Battle, data: &Data) -> Menu<Order> {
    let entries = battle.orders().map(|order| {
        let note = match order {
            _ if order.beats(battle.plan[0]) => {
                format!("beats their {}", order_name(battle.plan[0]))
            }
            _ if battle.plan[0].beats(order) => {
                format!("loses to their {}", order_name(battle.plan[0]))
            }
            Order::Take(Stance::Advance) => "can be held".to_owned(),
            Order::Take(Stance::Charge) => "all out".to_owned(),
            Order::Take(Stance::Brace) => "shelters the front".to_owned(),
            Order::Take(Stance::Flank) => "hits their back rank".to_owned(),
            Order::Use(Power::Blast) => "once: hits every foe".to_owned(),
            Order::Use(Power::Smite) => "once: hits the deadliest".to_owned(),
            Order::Use(Power::Mend) => "once: heals everyone".to_owned(),
            Order::Use(Power::Ward) => "once: turns their blows".to_owned(),
            Order::Retreat => format!("costs {}% of your gold", data.campaign.spoils.retreat_gold),
        };
        let Forecast { dealt, taken, risk } = battle.forecast(order);
        let risk = if risk > 0 { format!("{risk:>3}% to lose one") } else { String::new() };
        let detail = format!("they{:>+5}  you{:>+5}  {risk:<19}{note}", -dealt, -taken);
        (order, words::capital(order_name(order)), detail)
    });
    let mut menu = Menu::new(entries);
    menu.select(battle.orders().position(|order| order == battle.captains_order()).unwrap_or(0));
    menu
}

/// One side, front rank first, with what each has gained or lost in the last round.
fn ranks(
    data: &Data,
    members: &[Member],
    (now, before): (&battle::Line, &battle::Line),
) -> Vec<Line<'static>> {
    let mut places: Vec<_> = (0..now.fighters.len()).collect();
    places.sort_by_key(|&place| now.fighters[place].rank == Rank::Back);
    let line = |(row, &place): (usize, &usize)| {
        let fighter = &now.fighters[place];
        let health = now.health[place];
        let is_first = row == 0 || now.fighters[places[row - 1]].rank != fighter.rank;
        let rank = if !is_first {
            ""
        } else if fighter.rank == Rank::Front {
            "front"
        } else {
            "back"
        };
        let change = match health - before.health[place] {
            0 => String::new(),
            change => format!("{change:+}"),
        };
        let state = match health {
            0 => " down".to_owned(),
            _ => format!("{health:>4}{}", if now.poison[place] > 0 { "p" } else { " " }),
        };
        Line::from(vec![
            Span::styled(format!(" {rank:<6}"), QUIET),
            Span::styled(
                format!("{:<15.14}", members[place].title(data)),
                if health == 0 { QUIET } else { Style::new() },
            ),
            gauge(health, fighter.stats.health, 7),
            Span::raw(state),
            Span::styled(
                format!("{change:>4}"),
                if health < before.health[place] { ALARM } else { ACCENT },
            ),
        ])
    };
    places.iter().enumerate().map(line).collect()
}

impl Crawl {
    pub(super) fn fight(&mut self, input: &Input, context: &Context) -> Next {
        let Mode::Battle(field) = &mut self.mode else { return Next::Stay };
        let is_over = field.now.outcome.is_some();
        match (input, field.orders.update(input)) {
            (Input::Action(PARTY), _) => return Next::push(field.traits(&self.game.data)),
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
        let answers = [("Fight on", stay(|_| ())), ("Retreat", retreat)];
        self.prompt = Some(Prompt::choose("Retreat?", &text, answers));
    }

    /// Gives one order, or with none leaves the rest to the captain.
    pub(super) fn give(&mut self, order: Option<Order>, context: &Context) {
        let Some(after) = self.game.battle_after(order) else { return };
        let events =
            self.act(order.map_or(Command::Resolve, Command::Give), context).unwrap_or_default();
        let (game, Mode::Battle(field)) = (&self.game, &mut self.mode) else { return };
        field.before = std::mem::replace(&mut field.now, after);
        if field.now.outcome.is_none() {
            field.odds = field.now.odds_from_here();
            field.orders = orders(&field.now, &game.data);
        }
        let spoils = events.iter().take_while(|&event| *event != Event::Dawn);
        field.aftermath = spoils.map(|event| news::sentence(game, game.day(), event)).collect();
    }
}
