use std::sync::atomic::AtomicBool;
use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;

use super::repeats::{Repeats, Verdict};
use super::widgets::{self, Page};
use super::{
    Action, BackEffect, ColourScheme, Context, Display, Input, Key, KeyMap, Mouse, Next, Scene,
    Waker, cursor, layouts, output,
};
use crate::files::{Diagnostic, Diagnostics};
use crate::grid::{Cell, Size};

/// More of a terminal than this is left unused.
const LARGEST: Size = Size::new(1000, 500);
const NOTICE_TIME: Duration = Duration::from_secs(3);

/// Keeps the player's choice for later runs.
type Remember = Box<dyn Fn(ColourScheme) -> Result<(), Diagnostics>>;

/// How a [`Stage`] reads keys and shows its scenes.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The key map.
    pub keys: KeyMap,
    /// What the terminal can show. The default is what the environment says.
    pub display: Display,
}

/// A stack of scenes. [`run`](super::run) drives it from a terminal; a test drives it directly.
///
/// ```
/// use std::time::Duration;
///
/// use duskcast::ratatui::{buffer::Buffer, style::Style};
/// use duskcast::term::{Action, Context, Input, Next, Options, Scene, Stage};
///
/// struct Clock;
///
/// impl Scene for Clock {
///     fn actions(&self) -> Vec<Action> {
///         Vec::new()
///     }
///
///     fn update(&mut self, _: Input, _: &Context) -> Next {
///         Next::Stay
///     }
///
///     fn render(&mut self, screen: &mut Buffer, context: &Context) {
///         screen.set_string(0, 0, context.now().as_secs().to_string(), Style::new());
///     }
/// }
///
/// // An hour passes at once.
/// let mut stage = Stage::new(Clock, Options::default());
/// stage.wait(Duration::from_secs(3600));
/// assert!(stage.text().starts_with("3600"));
/// ```
pub struct Stage {
    scenes: Vec<Box<dyn Scene>>,
    context: Context,
    /// Failures to save that there was no scene left to show.
    faults: Vec<Diagnostic>,
    repeats: Repeats,
    /// Whether the last letter was from a Greek keyboard.
    is_greek: bool,
    cursor: Cell,
    remember: Remember,
    notice: Option<Notice>,
}

/// Shown over the top row until the next key or click.
struct Notice {
    text: String,
    /// When it goes by itself. A failure waits to be read.
    until: Option<Duration>,
}

impl Stage {
    /// A stage of 80 by 24 with `scene` on it.
    pub fn new(scene: impl Scene + 'static, options: Options) -> Self {
        let context = Context {
            options,
            now: Duration::ZERO,
            size: Size::new(80, 24),
            waker: Waker::default(),
            stops_held_key: AtomicBool::default(),
        };
        let mut stage = Self {
            scenes: Vec::new(),
            context,
            faults: Vec::new(),
            repeats: Repeats::default(),
            is_greek: false,
            cursor: Cell::default(),
            remember: Box::new(|_| Ok(())),
            notice: None,
        };
        stage.follow(Next::push(scene));
        stage
    }

    /// Calls `remember` whenever the player changes the colour scheme.
    pub(crate) fn remembering(self, remember: Remember) -> Self {
        Self { remember, ..self }
    }

    /// Whether the last scene has ended.
    pub fn is_finished(&self) -> bool {
        self.scenes.is_empty()
    }

    /// Changes the size of the screen.
    pub fn resize(&mut self, size: Size) {
        self.context.size = size.area().overlap(LARGEST.area()).size;
    }

    /// Presses a key, and lets it go.
    pub fn press(&mut self, key: Key) {
        self.notice = None;
        if let Some(letter) = key.typed().filter(|c| c.is_alphabetic()) {
            self.is_greek = layouts::is_greek(letter);
        }
        let is_own = |action| {
            self.has_room()
                && self.scenes.last().is_some_and(|scene| scene.actions().contains(&action))
        };
        match self.meaning(key) {
            // A scene that lists one of the shared actions takes it over.
            Input::Action(action) if is_own(action) => self.tell(Input::Action(action)),
            Input::Action(Action::QUIT) => self.follow(Next::Quit),
            Input::Action(Action::BACK) => self.tell(Input::Action(Action::BACK)),
            Input::Action(Action::SUSPEND) => {}
            Input::Action(Action::NEXT_THEME) => self.change_scheme(),
            Input::Action(Action::HELP) if self.has_room() => self.list_keys(),
            input => self.send(input),
        }
    }

    fn list_keys(&mut self) {
        let Some(scene) = self.scenes.last() else { return };
        let mut page = Page::new("Keys");
        if scene.takes_text() {
            page.add("Every printable key is text just now.", Style::new());
        }
        page.add_keys(&self.actions(), scene, self.context.keys());
        self.follow(Next::push(page));
    }

    fn change_scheme(&mut self) {
        let scheme = self.display().scheme.next();
        self.context.options.display.scheme = scheme;
        let text = format!("Theme: {}", scheme.name());
        self.notice = Some(match (self.remember)(scheme) {
            Ok(()) => Notice { text, until: Some(self.context.now + NOTICE_TIME) },
            Err(faults) => {
                Notice { text: format!("{text}. Not remembered: {}", faults.brief()), until: None }
            }
        });
    }

    /// Gives the top scene an input, unless the screen is too small to see what it would do.
    pub fn send(&mut self, input: Input) {
        if matches!(input, Input::Mouse(Mouse::Press, _)) {
            self.notice = None;
        }
        if self.has_room() {
            self.tell(input);
        }
    }

    /// Lets `time` pass, with each tick that falls in it.
    pub fn wait(&mut self, time: Duration) {
        let end = self.context.now + time;
        self.tick();
        while let Some(due) = self.wake_at().filter(|&due| due <= end) {
            // A scene that asks to wake in the past must not stop the clock.
            self.set_clock(due.max(self.context.now + Duration::from_millis(1)));
            self.tick();
        }
        self.set_clock(end);
    }

    /// Draws the top scene, in full colour and Unicode.
    pub fn draw(&mut self) -> Buffer {
        let Size { width, height } = self.context.size;
        let area = Rect::new(0, 0, width as u16, height as u16);
        let mut screen = Buffer { area, content: Vec::new() };
        screen.content.resize_with(area.area() as usize, || widgets::blank(widgets::PLAIN));
        let has_room = self.has_room();
        match self.scenes.last_mut() {
            Some(scene) if has_room => scene.render(&mut screen, &self.context),
            Some(scene) => widgets::ask_for_room(&mut screen, scene.minimum_size()),
            None => {}
        }
        if let Some(notice) = &self.notice {
            let top = widgets::row(screen.area, 0);
            let hint = format!("{} for the next", self.context.key_name(Action::NEXT_THEME));
            widgets::wipe(&mut screen, top);
            widgets::title_line(&mut screen, top, &notice.text, &hint);
        }
        let rest = cursor::take(&mut screen).unwrap_or_default();
        self.cursor = Cell::new(rest.x.into(), rest.y.into());
        screen
    }

    /// Where the terminal's cursor rests on the screen that was last drawn.
    pub fn cursor(&self) -> Cell {
        self.cursor
    }

    /// Draws the top scene, and returns its characters, a line for each row.
    pub fn text(&mut self) -> String {
        output::page(&self.draw(), self.context.display().without_colour())
    }

    /// Ends every scene, and reports any that failed to save.
    pub fn finish(mut self) -> Result<(), Diagnostics> {
        self.follow(Next::Quit);
        if self.faults.is_empty() { Ok(()) } else { Err(self.faults.into_iter().collect()) }
    }

    /// Takes a key from a keyboard, which may be repeating it. It came at `arrived` on the clock.
    pub(super) fn receive(&mut self, key: Key, arrived: Duration) {
        if let Some(earlier) = self.repeats.settle(arrived, Some(key)) {
            self.press_and_hold(earlier);
        }
        match self.repeats.judge(key, arrived, self.context.now) {
            Verdict::Stopped => {}
            Verdict::Stale if self.drops_repeats(key) => {}
            Verdict::Stale | Verdict::Pressed => self.press_and_hold(key),
        }
    }

    /// Takes an Esc that came with `key` on its heels, which is also how a terminal sends Alt with
    /// that key. Returns the key that is left to press.
    pub(super) fn receive_esc_before(&mut self, key: Key, arrived: Duration) -> Key {
        let with_alt = key.with_alt();
        if key != with_alt && self.meaning(with_alt) != Input::OtherKey {
            return with_alt;
        }
        if matches!(self.meaning(key), Input::Action(Action::QUIT | Action::SUSPEND)) {
            return key;
        }

        let effect = self.scenes.last().map_or(BackEffect::Harmless, |scene| scene.back_effect());
        let goes_back = self.meaning(Key::ESC) == Input::Action(Action::BACK);
        let is_two_keys = match effect {
            _ if key == Key::ESC => true,
            // It would answer whatever question Esc brought up.
            _ if key == Key::ENTER => false,
            BackEffect::MayLeave if goes_back => {
                return if self.back_within_scene() { key } else { with_alt };
            }
            BackEffect::Harmless => true,
            BackEffect::MayLeave | BackEffect::Costly => false,
        };
        if !is_two_keys {
            return with_alt;
        }
        self.receive(Key::ESC, arrived);
        key
    }

    /// Goes back, unless that would end the scene. Returns whether it did.
    fn back_within_scene(&mut self) -> bool {
        match self.ask(Input::Action(Action::BACK)) {
            Next::Back | Next::Quit => false,
            next => {
                self.follow(next);
                true
            }
        }
    }

    /// A held key: one press, a pause, and then repeats until there have been `times` in all.
    #[cfg(test)]
    pub(crate) fn hold(&mut self, key: Key, times: u32) {
        for count in 0..times {
            self.receive(key, self.context.now);
            self.frame_shown();
            self.wait(Duration::from_millis(if count == 0 { 500 } else { 30 }));
        }
    }

    /// Notes that the player can now see what the keys so far have done.
    pub(super) fn frame_shown(&mut self) {
        self.repeats.frame_drawn(self.context.now);
    }

    fn press_and_hold(&mut self, key: Key) {
        let before = self.drops_repeats(key).then(|| self.actions());
        self.press(key);
        // A key held to walk must not go on to answer the question that the walk brought up.
        if before.is_some_and(|before| before != self.actions()) {
            self.repeats.stop();
        }
    }

    pub(super) fn waker(&self) -> &Waker {
        &self.context.waker
    }

    pub(super) fn display(&self) -> Display {
        self.context.display()
    }

    pub(super) fn wake_at(&self) -> Option<Duration> {
        let notice_ends = self.notice.as_ref().and_then(|notice| notice.until);
        [self.tick_at(), self.repeats.wake_at(), notice_ends].into_iter().flatten().min()
    }

    fn tick_at(&self) -> Option<Duration> {
        self.scenes.last()?.wake_at().filter(|_| self.has_room())
    }

    pub(super) fn set_clock(&mut self, now: Duration) {
        self.context.now = self.context.now.max(now);
    }

    /// Sends one tick if it is due, however late: a slow terminal drops frames rather than lagging.
    pub(super) fn tick(&mut self) {
        self.notice.take_if(|notice| notice.until.is_some_and(|end| end <= self.context.now));
        if let Some(key) = self.repeats.settle(self.context.now, None) {
            self.press_and_hold(key);
        }
        if self.context.waker.take() {
            self.tell(Input::Woken);
        }
        if self.tick_at().is_some_and(|due| due <= self.context.now) {
            self.tell(Input::Tick);
        }
    }

    pub(super) fn meaning(&self, key: Key) -> Input {
        if let Some(c) = key.typed().filter(|_| self.takes_text()) {
            return Input::Text(c);
        }
        let actions = self.actions();
        let action = |key| self.context.keys().action(key, &actions);
        let latin = key.typed().filter(|_| self.is_greek).and_then(layouts::latin_among_greek);
        action(key).or_else(|| action(Key::of_char(latin?))).map_or(Input::OtherKey, Input::Action)
    }

    fn drops_repeats(&self, key: Key) -> bool {
        matches!((self.meaning(key), self.scenes.last()), (Input::Action(action), Some(scene)) if scene.drops_repeats(action))
    }

    fn takes_text(&self) -> bool {
        self.scenes.last().is_some_and(|scene| scene.takes_text())
    }

    fn actions(&self) -> Vec<Action> {
        let mut actions = self.scenes.last().map(|scene| scene.actions()).unwrap_or_default();
        actions.retain(|action| !Action::EVERYWHERE.contains(action));
        actions.extend(Action::EVERYWHERE);
        actions
    }

    fn has_room(&self) -> bool {
        let Size { width, height } = self.context.size;
        self.scenes
            .last()
            .map(|scene| scene.minimum_size())
            .is_none_or(|least| least.width <= width && least.height <= height)
    }

    fn tell(&mut self, input: Input) {
        let next = self.ask(input);
        self.follow(next);
    }

    fn ask(&mut self, input: Input) -> Next {
        let Some(scene) = self.scenes.last_mut() else { return Next::Stay };
        let next = scene.update(input, &self.context);
        if std::mem::take(self.context.stops_held_key.get_mut()) {
            self.repeats.stop();
        }
        next
    }

    fn follow(&mut self, next: Next) {
        match next {
            Next::Stay => return,
            Next::Back => self.pop(),
            Next::Push(scene) => self.scenes.push(scene),
            Next::Replace(scene) => {
                self.pop();
                self.scenes.push(scene);
            }
            Next::Quit => (0..self.scenes.len()).for_each(|_| self.pop()),
        }
        if !self.faults.is_empty() && !self.is_finished() {
            self.scenes.push(Box::new(Page::faults("Not saved", &self.faults.drain(..).collect())));
        }
        self.tell(Input::Shown);
    }

    fn pop(&mut self) {
        if let Some(Err(faults)) = self.scenes.pop().map(|mut scene| scene.close()) {
            self.faults.extend(faults.iter().cloned());
        }
    }
}
