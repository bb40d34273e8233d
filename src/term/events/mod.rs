//! Keys, signals and hang-ups, gathered into one queue that the loop can sleep on.

// Built for the tests everywhere, so that it cannot rot unseen.
#[cfg(any(not(unix), test))]
#[cfg_attr(unix, allow(dead_code))]
mod console;
#[cfg(unix)]
mod unix;

use std::io;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

#[cfg(not(unix))]
use console::Watch;
#[cfg(unix)]
use unix::Watch;

use super::Waker;
use super::terminal_input::TerminalInput;

pub enum Event {
    Terminal(TerminalInput, Instant),
    Resized,
    #[cfg(unix)]
    Suspend,
    #[cfg(unix)]
    Continued,
    Woken,
    /// The terminal is gone, or the process was told to end.
    End,
}

pub struct Events {
    queue: Receiver<Event>,
    _watch: Watch,
}

impl Events {
    pub fn start(waker: &Waker) -> io::Result<Self> {
        let (sender, queue) = mpsc::channel();
        waker.connect(sender.clone());
        Ok(Self { queue, _watch: Watch::start(sender)? })
    }

    /// Sleeps until there is an event, for at most `timeout` if there is one.
    pub fn next(&self, timeout: Option<Duration>) -> Option<Event> {
        match timeout {
            Some(timeout) => self.queue.recv_timeout(timeout).ok(),
            None => Some(self.queue.recv().unwrap_or(Event::End)),
        }
    }
}
