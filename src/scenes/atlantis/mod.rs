//! Atlantis: a faction's map, units and news, and the orders that it gives.

mod actions;
mod advising;
mod amending;
mod asking;
mod casting;
mod draw;
mod faction;
mod goods;
mod handover;
mod hexes;
mod lobby;
mod map;
mod month;
mod news;
mod orders;
mod pages;
mod panel;
mod pointing;
#[cfg(test)]
mod tests;
mod typing;
mod visit;
mod words;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::editors::{REDO, UNDO};
use super::prompt::Prompt;
use crate::atlantis::client::{Advice, Deed, Desk, Host, Member, Spot, Who};
use crate::atlantis::orders::Gait;
use crate::files::Diagnostic;
use crate::term::widgets::{HexView, cells};
use crate::term::{Action, Context, Input, Mouse, Next, Scene};
pub use actions::actions;
use actions::*;
use amending::Workshop;
use asking::Aside;
pub use lobby::open;
use map::Map;
pub use visit::Visit;

/// Advice is shown unasked for so many turns.
const TAUGHT_TURNS: i64 = 12;

enum Role {
    /// The game is run elsewhere, and the orders are sent to it.
    Correspondent,
    /// The game is run here.
    Player(Host),
    /// All is seen, and nothing changed.
    Watcher,
    Master(Box<Workshop>),
}

/// What the place that is being pointed at is for.
#[derive(Clone)]
enum Aim {
    Travel(Gait),
    /// The start of an order that ends in a region.
    Spell(String),
}

pub struct Client {
    desk: Desk,
    role: Role,
    map: Map,
    chosen: Option<Who>,
    aim: Option<Aim>,
    prompt: Option<Prompt<Self>>,
    aside: Aside,
    /// What came of the last command, and whether that was a failure.
    message: Option<(String, bool)>,
    /// Whether advice is wanted, once the player has said.
    wants_advice: Option<bool>,
    advice: Option<Advice>,
    /// The journey that the advice is for, from its start.
    advised_way: Vec<Spot>,
    declined: Vec<(&'static str, Who)>,
    /// Where each unit was last listed, for the mouse.
    rows: Vec<(Rect, Who)>,
    is_new_month: bool,
}

impl Client {
    fn new(desk: Desk, role: Role) -> Self {
        let first = desk.plan.members.first().map(|member| member.spot);
        let towns = desk.chart.hexes.iter().filter(|(_, known)| known.town.is_some());
        let any = towns.chain(&desk.chart.hexes).map(|(&spot, _)| spot).next();
        let mut client = Self {
            map: Map::new(&desk.chart, first.or(any).unwrap_or_default(), None),
            desk,
            role,
            chosen: None,
            aim: None,
            prompt: None,
            aside: Aside::Nothing,
            message: None,
            wants_advice: None,
            advice: None,
            advised_way: Vec::new(),
            declined: Vec::new(),
            rows: Vec::new(),
            is_new_month: true,
        };
        client.refresh();
        client.attend_to_advice();
        client
    }

    fn is_all_seeing(&self) -> bool {
        matches!(self.role, Role::Watcher | Role::Master(_))
    }

    fn is_playing(&self) -> bool {
        match &self.role {
            Role::Player(host) => host.ending.is_none() && self.seat(host).is_some(),
            role => matches!(role, Role::Correspondent),
        }
    }

    fn shows_advice(&self) -> bool {
        let is_learning = matches!(self.role, Role::Player(_)) && self.desk.turn() <= TAUGHT_TURNS;
        self.is_playing() && self.wants_advice.unwrap_or(is_learning)
    }

    fn member(&self) -> Option<&Member> {
        self.desk.plan.member(self.chosen?)
    }

    /// The units at the cursor that can be chosen.
    fn at_cursor(&self) -> Vec<Who> {
        let spot = self.map.spot(&self.desk.chart);
        if self.is_all_seeing() {
            let region = spot.and_then(|spot| self.desk.chart.region(spot));
            let units = region.into_iter().flat_map(|region| region.all_units());
            return units.map(|seen| Who::old(seen.unit.number)).collect();
        }
        spot.into_iter().flat_map(|spot| self.desk.plan.at(spot)).map(|it| it.who).collect()
    }

    /// Keeps the chosen unit under the cursor.
    fn settle(&mut self) {
        let here = self.at_cursor();
        if self.aim.is_none() && self.chosen.is_none_or(|who| !here.contains(&who)) {
            self.chosen = here.first().copied();
        }
    }

    /// After any change to the orders.
    fn refresh(&mut self) {
        self.advice = self.shows_advice().then(|| self.desk.advice(&self.declined)).flatten();
        let way =
            |desk: &Desk, who| desk.plan.member(who).map(|it| [&[it.spot], &it.path[..]].concat());
        self.advised_way = self
            .advice
            .as_ref()
            .and_then(|it| self.desk.rehearse(&it.deed, way))
            .unwrap_or_default();
        self.settle();
    }

    fn go_to(&mut self, spot: Spot) {
        self.map.show(&self.desk.chart, spot);
        self.settle();
    }

    fn choose(&mut self, who: Who) {
        self.chosen = Some(who);
        if let Some(spot) = self.member().map(|member| member.spot) {
            self.go_to(spot);
        }
    }

    fn cycle(&mut self, by: isize) {
        let all = match self.is_all_seeing() {
            true => self.at_cursor(),
            false => self.desk.plan.members.iter().map(|member| member.who).collect(),
        };
        let at = all.iter().position(|&who| Some(who) == self.chosen);
        let next = at.map_or(0, |at| (at as isize + by).rem_euclid(all.len() as isize) as usize);
        all.get(next).into_iter().for_each(|&who| self.choose(who));
    }

    fn say(&mut self, text: impl Into<String>) {
        self.message = Some((text.into(), false));
    }

    fn refuse(&mut self, text: impl Into<String>) {
        self.message = Some((text.into(), true));
    }

    fn saved(&mut self, result: Result<(), Diagnostic>) {
        result.unwrap_or_else(|fault| self.refuse(format!("Not saved: {}", fault.brief())));
        self.refresh();
    }

    fn change(&mut self, edit: impl FnOnce(&mut Desk)) {
        let ((), result) = self.desk.change(edit);
        self.saved(result);
    }

    fn perform(&mut self, deed: &Deed) {
        let (who, result) = self.desk.change(|desk| desk.perform(deed));
        self.choose(who);
        self.saved(result);
    }

    fn commands(&self) -> Vec<Action> {
        match &self.role {
            Role::Master(_) => [&AMENDING[..], &LOOKING].concat(),
            _ if self.is_playing() => actions(),
            _ => LOOKING.into(),
        }
    }

    fn obey(&mut self, action: Action, context: &Context) -> Next {
        match action {
            Action::BACK => return Next::Back,
            END => return self.offer_to_end(context),
            LOOK => return Next::push(self.region_page()),
            GUIDE => return Next::push(self.guide(context)),
            NEXT_UNIT => self.cycle(1),
            PREVIOUS_UNIT => self.cycle(-1),
            ABOVE | BELOW => self.change_level(action == BELOW),
            NEWS => self.offer_news(0),
            MENU => self.offer_commands(context),
            _ if matches!(self.role, Role::Master(_)) => self.amend_by(action),
            ROSTER => self.offer_roster(),
            FACTION => self.offer_faction(),
            FOLLOW | DECLINE => self.answer_advice(action == FOLLOW, context),
            UNDO | REDO => match self.desk.retrace(action == UNDO) {
                Some(result) => {
                    self.declined.clear();
                    self.saved(result);
                }
                None => self.say(format!("Nothing to {}.", action.name())),
            },
            ORDERS if self.member().is_none() => return Next::push(self.region_page()),
            GO | RECRUIT | TYPE | CLEAR | ORDERS => match self.member().cloned() {
                Some(member) => self.order_by(action, &member),
                None => {
                    let key = context.key_name(NEXT_UNIT);
                    self.refuse(format!("You have no unit here. {key} goes to one."));
                }
            },
            _ => {}
        }
        Next::Stay
    }

    fn change_level(&mut self, is_down: bool) {
        match self.map.next_level(&self.desk.chart, is_down) {
            Some(spot) => self.go_to(spot),
            None => {
                self.say(format!("You know no level {}.", if is_down { "below" } else { "above" }))
            }
        }
    }

    /// A click chooses, and a second click on the same thing is Enter.
    fn click(&mut self, input: &Input) -> Option<Action> {
        let before = (self.map.view.cursor, self.chosen);
        let is_on_map = self.map.update(input, &self.desk.chart);
        let &Input::Mouse(button, at) = input else { return None };
        let row = self.rows.iter().find(|(area, _)| cells(*area).contains(at));
        let row = row.map(|&(_, who)| who).filter(|_| self.aim.is_none() && button == Mouse::Press);
        self.chosen = row.or(self.chosen);
        let is_again = before == (self.map.view.cursor, self.chosen);
        match button {
            Mouse::Press if is_again && (is_on_map || row.is_some()) => Some(ORDERS),
            Mouse::RightPress if is_on_map => Some(LOOK),
            _ => None,
        }
    }
}

impl Scene for Client {
    fn actions(&self) -> Vec<Action> {
        match (&self.prompt, &self.aim) {
            (Some(prompt), _) => prompt.actions(),
            (_, Some(_)) => [&[ORDERS, GO, LOOK][..], &HexView::actions()].concat(),
            _ => [self.commands(), HexView::actions()].concat(),
        }
    }

    fn update(&mut self, input: Input, context: &Context) -> Next {
        if input == Input::Shown && std::mem::take(&mut self.is_new_month) {
            return self.greet(context);
        }
        if matches!(input, Input::Action(_) | Input::Mouse(Mouse::Press, _)) {
            self.message = None;
        }
        if let Some(next) = Prompt::offer(self, |client| &mut client.prompt, &input, context) {
            self.check_form();
            return next;
        }
        let clicked = self.click(&input).filter(|action| self.actions().contains(action));
        self.settle();
        let action = if let Input::Action(action) = input { Some(action) } else { clicked };
        let next = match (action, self.aim.clone()) {
            (Some(LOOK), _) => Next::push(self.region_page()),
            (Some(action), Some(aim)) => self.point(action, &aim),
            (Some(action), None) => self.obey(action, context),
            (None, _) => Next::Stay,
        };
        self.check_form();
        next
    }

    fn render(&mut self, screen: &mut Buffer, context: &Context) {
        self.draw(screen, context);
    }

    fn takes_text(&self) -> bool {
        self.prompt.as_ref().is_some_and(Prompt::takes_text)
    }

    fn drops_repeats(&self, action: Action) -> bool {
        action == END
    }
}
