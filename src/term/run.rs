//! The event loop: sleep, take all that is waiting, and draw what changed.

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use crossterm::event::{Event as TerminalEvent, MouseButton, MouseEvent, MouseEventKind};
use ratatui::buffer::Buffer;

use super::events::{Event, Events};
use super::repeats::Repeats;
use super::session::Session;
use super::{Action, Input, Key, Mouse, Stage, output};
use crate::files::{Diagnostic, Diagnostics};
use crate::grid::{Cell, Size};

/// However fast input comes, the screen is drawn this often.
const LONGEST_BATCH: Duration = Duration::from_millis(30);

/// Plays `stage` in the terminal until its last scene ends, the terminal hangs up, or a signal ends it.
///
/// Every scene is closed, and the terminal is put back as it was, on each of those ways out.
/// The terminal is also put back for a panic, and for Ctrl-Z.
pub fn run(mut stage: Stage) -> Result<(), Diagnostics> {
    let failed = |error: io::Error| Diagnostic::error(format!("cannot use the terminal: {error}"));
    if !has_terminal() {
        return Err(Diagnostic::error("this needs a terminal").into());
    }
    // Signals stay caught until the scenes have saved.
    let events = Events::start(stage.waker()).map_err(failed)?;
    let session = Session::begin().map_err(failed)?;
    let player = Player {
        stage: &mut stage,
        session,
        shown: None,
        repeats: Repeats::default(),
        began: Instant::now(),
    };
    // A terminal that can no longer be written to has hung up, which is no fault of the scenes'.
    let _ = player.play(&events);
    stage.finish()
}

pub(crate) fn has_terminal() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

struct Player<'a> {
    stage: &'a mut Stage,
    session: Session,
    /// What is on the terminal, if that is known.
    shown: Option<Buffer>,
    repeats: Repeats,
    began: Instant,
}

impl Player<'_> {
    fn play(mut self, events: &Events) -> io::Result<()> {
        self.measure();
        while !self.stage.is_finished() {
            self.draw()?;
            let mut waiting = events
                .next(self.stage.wake_at().map(|due| due.saturating_sub(self.began.elapsed())));
            let batch = Instant::now();
            self.stage.set_clock(self.began.elapsed());
            while let Some(event) = waiting {
                if self.take(event)?.is_break() {
                    return Ok(());
                }
                waiting = if batch.elapsed() < LONGEST_BATCH {
                    events.next(Some(Duration::ZERO))
                } else {
                    None
                };
            }
            self.stage.tick();
        }
        Ok(())
    }

    fn take(&mut self, event: Event) -> io::Result<ControlFlow<()>> {
        match event {
            Event::Terminal(TerminalEvent::Key(event), arrived) => match Key::pressed(event) {
                Some(key) if self.stage.meaning(key) == Input::Action(Action::SUSPEND) => {
                    self.suspend()?
                }
                Some(key)
                    if self.repeats.is_stale(key, arrived) && self.stage.drops_repeats(key) => {}
                Some(key) => self.stage.press(key),
                None => {}
            },
            Event::Terminal(TerminalEvent::Mouse(event), _) => {
                mouse(event).into_iter().for_each(|input| self.stage.send(input))
            }
            Event::Terminal(TerminalEvent::Paste(text), _) => self.stage.send(Input::Paste(text)),
            Event::Terminal(TerminalEvent::Resize(..), _) => self.measure(),
            Event::Terminal(..) | Event::Woken => {}
            #[cfg(unix)]
            Event::Suspend => self.suspend()?,
            #[cfg(unix)]
            Event::Continued => {
                self.session.resume()?;
                self.measure();
            }
            Event::End => return Ok(ControlFlow::Break(())),
        }
        Ok(ControlFlow::Continue(()))
    }

    fn suspend(&mut self) -> io::Result<()> {
        self.session.suspend()?;
        self.measure();
        Ok(())
    }

    /// Takes the terminal's size, and forgets what it shows.
    fn measure(&mut self) {
        // A serial line reports no size.
        let (width, height) =
            crossterm::terminal::size().ok().filter(|&size| size != (0, 0)).unwrap_or((80, 24));
        self.stage.resize(Size::new(width.into(), height.into()));
        self.shown = None;
    }

    fn draw(&mut self) -> io::Result<()> {
        let screen = self.stage.draw();
        let changes = output::changes(self.shown.as_ref(), &screen, self.stage.display());
        if !changes.is_empty() {
            self.session.write(&changes)?;
        }
        self.shown = Some(screen);
        self.repeats.frame_drawn(Instant::now());
        Ok(())
    }
}

fn mouse(event: MouseEvent) -> Option<Input> {
    let what = match event.kind {
        MouseEventKind::Down(MouseButton::Left) => Mouse::Press,
        MouseEventKind::Drag(MouseButton::Left) => Mouse::Drag,
        MouseEventKind::Up(MouseButton::Left) => Mouse::Release,
        MouseEventKind::Down(MouseButton::Right) => Mouse::RightPress,
        MouseEventKind::Moved => Mouse::Hover,
        MouseEventKind::ScrollUp => Mouse::WheelUp,
        MouseEventKind::ScrollDown => Mouse::WheelDown,
        _ => return None,
    };
    Some(Input::Mouse(what, Cell::new(event.column.into(), event.row.into())))
}
