//! Keys, signals and hang-ups, gathered into one queue that the loop can sleep on.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use super::Waker;

pub enum Event {
    Terminal(crossterm::event::Event, Instant),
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
    stopped: Arc<AtomicBool>,
    #[cfg(unix)]
    _watch: unix::Watch,
}

impl Events {
    pub fn start(waker: &Waker) -> io::Result<Self> {
        let (sender, queue) = mpsc::channel();
        waker.connect(sender.clone());
        let events = Self {
            queue,
            stopped: Arc::default(),
            #[cfg(unix)]
            _watch: unix::Watch::start(&sender)?,
        };
        // Sets up crossterm's resize handler now, so that no resize is missed.
        crossterm::event::poll(Duration::ZERO)?;
        let stopped = Arc::clone(&events.stopped);
        thread::spawn(move || read_terminal(&sender, &stopped));
        Ok(events)
    }

    /// Sleeps until there is an event, for at most `timeout` if there is one.
    pub fn next(&self, timeout: Option<Duration>) -> Option<Event> {
        match timeout {
            Some(timeout) => self.queue.recv_timeout(timeout).ok(),
            None => Some(self.queue.recv().unwrap_or(Event::End)),
        }
    }
}

impl Drop for Events {
    fn drop(&mut self) {
        self.stopped.store(true, Ordering::SeqCst);
        // A resize wakes the reader, which would otherwise take the next key meant for our caller.
        #[cfg(unix)]
        let _ = signal_hook::low_level::raise(signal_hook::consts::SIGWINCH);
    }
}

fn read_terminal(sender: &Sender<Event>, stopped: &AtomicBool) {
    while !stopped.load(Ordering::SeqCst) {
        #[cfg(not(unix))]
        if matches!(crossterm::event::poll(Duration::from_millis(200)), Ok(false)) {
            continue;
        }
        let Ok(event) = crossterm::event::read() else { break };
        let _ = sender.send(Event::Terminal(event, Instant::now()));
    }
    let _ = sender.send(Event::End);
}

#[cfg(unix)]
mod unix {
    use std::os::unix::net::UnixStream;
    use std::sync::LazyLock;

    use rustix::event::{PollFd, PollFlags, poll};
    use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
    use signal_hook::iterator::{Handle, Signals};

    use super::{Arc, AtomicBool, Event, Ordering, Sender, io, thread};

    const CAUGHT: [i32; 5] = [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP];

    /// A handler cannot be removed, so while this is set each signal does what it would have done.
    static UNWATCHED: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
        let unwatched = Arc::new(AtomicBool::new(false));
        for signal in CAUGHT {
            let _ = signal_hook::flag::register_conditional_default(signal, Arc::clone(&unwatched));
        }
        unwatched
    });

    pub struct Watch {
        signals: Handle,
        /// Closing this ends the thread that waits for a hang-up.
        _alive: UnixStream,
    }

    impl Watch {
        pub fn start(events: &Sender<Event>) -> io::Result<Self> {
            let mut signals = Signals::new(CAUGHT.into_iter().chain([SIGCONT]))?;
            UNWATCHED.store(false, Ordering::SeqCst);
            let (alive, ended) = UnixStream::pair()?;
            let watch = Self { signals: signals.handle(), _alive: alive };

            let sender = events.clone();
            thread::spawn(move || {
                for signal in &mut signals {
                    let _ = sender.send(match signal {
                        SIGTSTP => Event::Suspend,
                        SIGCONT => Event::Continued,
                        _ => Event::End,
                    });
                }
            });

            // SIGHUP goes only to the session's leader, and crossterm spins on a dead terminal.
            let sender = events.clone();
            thread::spawn(move || {
                let terminal = io::stdout();
                let mut watched = [
                    PollFd::new(&terminal, PollFlags::empty()),
                    PollFd::new(&ended, PollFlags::IN),
                ];
                while poll(&mut watched, None) == Err(rustix::io::Errno::INTR) {}
                if watched[0].revents().intersects(PollFlags::HUP | PollFlags::ERR) {
                    let _ = sender.send(Event::End);
                }
            });
            Ok(watch)
        }
    }

    impl Drop for Watch {
        fn drop(&mut self) {
            self.signals.close();
            UNWATCHED.store(true, Ordering::SeqCst);
        }
    }
}
