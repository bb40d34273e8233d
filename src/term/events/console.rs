//! The Windows console, which reports whole keys and is read by crossterm.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;
use std::thread;
use std::time::{Duration, Instant};

use crossterm::event::{
    self, Event as ConsoleEvent, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton,
    MouseEvent, MouseEventKind,
};

use super::{Event, TerminalInput};
use crate::grid::Cell;
use crate::term::{Input, Key, Mouse};

pub struct Watch {
    stopped: Arc<AtomicBool>,
}

impl Watch {
    pub fn start(events: Sender<Event>) -> io::Result<Self> {
        // Fails now, rather than in the thread, if there is no console.
        event::poll(Duration::ZERO)?;
        let watch = Self { stopped: Arc::default() };
        let stopped = Arc::clone(&watch.stopped);
        thread::spawn(move || {
            let _ = read_console(&events, &stopped);
            let _ = events.send(Event::End);
        });
        Ok(watch)
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        self.stopped.store(true, Ordering::SeqCst);
    }
}

fn read_console(events: &Sender<Event>, stopped: &AtomicBool) -> io::Result<()> {
    while !stopped.load(Ordering::SeqCst) {
        if event::poll(Duration::from_millis(200))?
            && let Some(event) = translated(event::read()?)
        {
            let _ = events.send(event);
        }
    }
    Ok(())
}

fn translated(event: ConsoleEvent) -> Option<Event> {
    let report = match event {
        ConsoleEvent::Key(event) => TerminalInput::Key(key(event)?),
        ConsoleEvent::Mouse(event) => TerminalInput::Input(mouse(event)?),
        ConsoleEvent::Paste(text) => TerminalInput::Input(Input::Paste(text)),
        ConsoleEvent::Resize(..) => return Some(Event::Resized),
        ConsoleEvent::FocusGained | ConsoleEvent::FocusLost => return None,
    };
    Some(Event::Terminal(report, Instant::now()))
}

/// The key that went down; `None` for a release, which never acts.
fn key(event: KeyEvent) -> Option<Key> {
    // AltGr, which types a character, is reported as Ctrl with Alt.
    let is_alt_gr = event.modifiers.contains(KeyModifiers::CONTROL | KeyModifiers::ALT)
        && matches!(event.code, KeyCode::Char(c) if !c.is_ascii_alphabetic());
    let modifiers = if is_alt_gr { KeyModifiers::NONE } else { event.modifiers };
    (event.kind != KeyEventKind::Release).then(|| Key::new(event.code, modifiers))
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_release_is_no_key() {
        let event = |kind| KeyEvent::new_with_kind(KeyCode::Char('W'), KeyModifiers::SHIFT, kind);
        assert_eq!(key(event(KeyEventKind::Press)), "W".parse().ok());
        assert_eq!(key(event(KeyEventKind::Release)), None);
    }

    #[test]
    fn alt_gr_types_a_character_and_ctrl_alt_with_a_letter_does_not() {
        let both = KeyModifiers::CONTROL | KeyModifiers::ALT;
        assert_eq!(key(KeyEvent::new(KeyCode::Char('@'), both)), "@".parse().ok());
        assert_eq!(key(KeyEvent::new(KeyCode::Char('p'), both)), "ctrl-alt-p".parse().ok());
    }
}
