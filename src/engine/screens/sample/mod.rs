//! One part of a game that is being edited, as the play screen draws it at the start of a run.

mod portrait;
mod speaker;

use std::rc::Rc;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

pub use crate::engine::design::built_in_layer;

use super::camera::{cell_width, panes};
use super::readout::Shown;
use super::{Greeting, Play};
use crate::engine::world::{Call, Game, Halt, Outcome, World};
use crate::files::{Diagnostic, Diagnostics};
use crate::launch::Setup;
use crate::term::{Context, Next, Scene, widgets};

/// The kinds that every game has.
pub const BUILT_IN_KINDS: &str = include_str!("../../design/kinds.toml");
/// The columns that a kind, or a piece of the map, is shown in.
pub const NARROW: u16 = 32;
const HIDDEN: &str = "Its `if` is false at the start. It is shown here all the same.";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Subject {
    /// With the key that is being looked at.
    Kind(String, String),
    /// With one of its choices.
    Page(String, Option<usize>),
    /// With one of its rows.
    Panel(Option<usize>),
    Resumed,
    Map,
    /// The hint line, and any log below the map.
    Foot,
    Inventory,
    Ending {
        is_won: bool,
    },
}

pub struct Sample {
    game: Game,
    /// A run that has just begun, once one has been needed.
    world: Option<Result<World, Diagnostic>>,
}

/// A whole screen, and the part of it that shows the subject.
pub struct Picture {
    pub screen: Buffer,
    pub focus: Rect,
    /// Where it differs from what a player would see.
    pub remark: Option<&'static str>,
}

impl Sample {
    pub fn of(game: Game) -> Self {
        Self { game, world: None }
    }

    pub fn title(&self) -> &str {
        self.game.title()
    }

    /// What one of a kind's traits comes to.
    pub fn trait_of(&self, kind: &str, key: &str) -> Option<String> {
        Some(self.game.design.kind(kind).ok()?.traits.get(key).ok()?.to_string())
    }

    fn world(&mut self, setup: &Setup) -> Result<World, Diagnostic> {
        let begin = || World::new(&self.game, setup.seed.unwrap_or_default());
        self.world.get_or_insert_with(begin).clone()
    }

    /// A run that begins with this page open.
    pub fn play_page(&mut self, setup: &Setup, page: &str) -> Result<Play, Diagnostic> {
        let mut world = self.world(setup)?;
        let speaker = speaker::find(&mut world, page);
        world.attempt(&mut |world| Ok(world.open_talk(page, speaker)?))?;
        world.forget_history();
        Ok(Play { greeting: Some(Greeting::Trial), ..Play::on(setup, world) })
    }

    pub fn draw(
        &mut self,
        subject: &Subject,
        setup: &Setup,
        context: &Context,
    ) -> Result<Picture, Diagnostics> {
        let mut screen = blank(context);
        let area = screen.area;
        if let Subject::Kind(kind, key) = subject {
            let design = &self.game.design;
            let width = NARROW + area.width.saturating_sub(80) / 2;
            let focus = Rect::new(0, 0, width, area.height - 5);
            portrait::draw(&mut screen, focus, design, design.kind(kind)?, key);
            return Ok(Picture { screen, focus, remark: None });
        }

        let mut play = Play::on(setup, self.world(setup)?);
        let greeting =
            if *subject == Subject::Resumed { Greeting::Resumed } else { Greeting::Still };
        play.greet(greeting, context);
        let (mut page, remark) = play.arrange(subject, context).map_err(Diagnostic::from)?;
        if let Some(faults) = play.faults.take() {
            return Err(faults);
        }
        let mut alone = blank(context);
        match (&mut page, &mut play.prompt) {
            (Some(page), _) => page.render(&mut alone, context),
            (None, Some(prompt)) => prompt.render(&mut alone, context),
            (None, None) => {}
        }
        let used = rows_used(&alone);
        match page {
            Some(_) => screen = alone,
            None => play.draw(&mut screen, context),
        }
        let focus = used.unwrap_or_else(|| play.place_of(subject, context));
        Ok(Picture { focus: focus.intersection(area), screen, remark })
    }
}

/// A page that covers the play screen, and a remark.
type Arranged = (Option<Box<dyn Scene>>, Option<&'static str>);

impl Play {
    /// Opens whatever shows the subject.
    fn arrange(&mut self, subject: &Subject, context: &Context) -> Outcome<Arranged> {
        let remark = match subject {
            Subject::Page(page, choice) => self.show_page(page, *choice, context)?,
            Subject::Panel(Some(row)) => self.show_row(*row)?,
            Subject::Foot => Some("Below is the foot of the play screen."),
            Subject::Inventory => return self.show_pack(context),
            Subject::Ending { is_won } => {
                self.world.end(*is_won, "The game's last words stand here.");
                let summary = self.world.design.screen.summary.clone();
                for words in summary.iter() {
                    self.world.dry_run(|world| world.fill(words, &Call::default()))?;
                }
                self.show_ending(context);
                None
            }
            _ => None,
        };
        Ok((None, remark))
    }

    fn show_page(
        &mut self,
        page: &str,
        choice: Option<usize>,
        context: &Context,
    ) -> Outcome<Option<&'static str>> {
        let design = Rc::clone(&self.world.design);
        let speaker = speaker::find(&mut self.world, page);
        let mut talk = self.world.dry_run(|world| world.word_page(page, speaker))?;
        let choices = &design.pages[page].choices;
        let mut remark = (talk.offers.len() < choices.len())
            .then_some("A choice whose `if` is false at the start is left out.");
        if let Some(number) = choice.filter(|&number| number < choices.len()) {
            let place = talk.offers.partition_point(|offer| offer.number < number);
            if talk.offers.get(place).is_none_or(|offer| offer.number != number) {
                let call = Call::of(speaker);
                let offer =
                    self.world.dry_run(|it| it.word_choice(&choices[number], number, &call));
                talk.offers.insert(place, offer?);
                remark = Some(HIDDEN);
            }
            self.last_choice = Some((page.to_owned(), place));
        }
        self.open_talk(&talk, context);
        Ok(remark)
    }

    fn show_row(&mut self, index: usize) -> Outcome<Option<&'static str>> {
        let design = Rc::clone(&self.world.design);
        let Some(row) = design.screen.rows.get(index) else { return Ok(None) };
        let hidden = self.world.dry_run(|world| {
            if world.holds(row.condition.as_ref(), &Call::default())? {
                return Ok(None);
            }
            let mut place = 0;
            for above in &design.screen.rows[..index] {
                place += usize::from(world.holds(above.condition.as_ref(), &Call::default())?);
            }
            Ok(Some((place, Shown::of(world, row)?)))
        })?;
        let Some((place, shown)) = hidden else { return Ok(None) };
        self.readout.rows.insert(place.min(self.readout.rows.len()), shown);
        Ok(Some(HIDDEN))
    }

    fn show_pack(&mut self, context: &Context) -> Result<Arranged, Halt> {
        let design = Rc::clone(&self.world.design);
        let is_empty = self.world.player().pack().is_empty();
        let items = design.kinds.iter().filter(|it| it.is_item && !it.name.starts_with("map-"));
        let give = |world: &mut World, kind: &str| {
            world.attempt(&mut |world| world.give(World::PLAYER, kind, 1)).is_ok()
        };
        let given = items.filter(|it| is_empty && give(&mut self.world, &it.name)).take(3).count();
        if let Some(heading) = &design.screen.pack {
            self.world.dry_run(|world| world.fill(heading, &Call::default()))?;
        }
        let page =
            if let Next::Push(page) = self.open_inventory(context) { Some(page) } else { None };
        Ok((page, (given > 0).then_some("The pack starts empty. These are examples.")))
    }

    fn place_of(&self, subject: &Subject, context: &Context) -> Rect {
        let world = &self.world;
        let panes = panes(world, context.size());
        match subject {
            Subject::Map => {
                let column =
                    self.camera.shown(world, context).local(world.at()).x * cell_width(world);
                let last = panes.map.width.saturating_sub(NARROW);
                let x = (column - i32::from(NARROW / 2)).clamp(0, last.into()) as u16;
                Rect { x, width: NARROW, ..panes.map }
            }
            Subject::Foot => {
                let height = panes.foot.map_or(0, |foot| foot.height) + 3;
                Rect::new(0, panes.hints.bottom() - height, context.size().width as u16, height)
            }
            _ => Rect { height: panes.panel.height - 1, ..panes.panel },
        }
    }
}

fn blank(context: &Context) -> Buffer {
    let size = context.size();
    let area = Rect::new(0, 0, size.width as u16, size.height as u16);
    let mut screen = Buffer::empty(area);
    widgets::wipe(&mut screen, area);
    screen
}

/// The rows above the hint line from the first that has anything on it to the last.
fn rows_used(screen: &Buffer) -> Option<Rect> {
    let area = screen.area;
    let is_used = |&y: &u16| (0..area.width).any(|x| screen[(x, y)].symbol() != " ");
    let first = (0..area.height - 1).find(is_used)?;
    let last = (0..area.height - 1).rfind(is_used)?;
    Some(Rect { y: first, height: last + 1 - first, ..area })
}
