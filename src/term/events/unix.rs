//! One thread that blocks on signals, and one that blocks on the terminal.

use std::io;
use std::os::unix::net::UnixStream;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;
use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::Instant;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH};
use signal_hook::iterator::{Handle, Signals};

use super::Event;
use crate::term::decode::Decoder;
use crate::term::environment;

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
    /// Closing this ends the reader, which would otherwise take the next key meant for our caller.
    _alive: UnixStream,
}

impl Watch {
    pub fn start(events: Sender<Event>) -> io::Result<Self> {
        let mut signals = Signals::new(CAUGHT.into_iter().chain([SIGCONT, SIGWINCH]))?;
        UNWATCHED.store(false, Ordering::SeqCst);
        let (alive, ended) = UnixStream::pair()?;
        let watch = Self { signals: signals.handle(), _alive: alive };

        let sender = events.clone();
        thread::spawn(move || {
            for signal in &mut signals {
                let _ = sender.send(match signal {
                    SIGTSTP => Event::Suspend,
                    SIGCONT => Event::Continued,
                    SIGWINCH => Event::Resized,
                    _ => Event::End,
                });
            }
        });

        thread::spawn(move || {
            read_terminal(&events, &ended);
            let _ = events.send(Event::End);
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

/// Returns once `ended` is closed, or the terminal hangs up: SIGHUP goes only to the session's leader.
fn read_terminal(events: &Sender<Event>, ended: &UnixStream) {
    let keyboard = io::stdin();
    let screen = io::stdout();
    let mut decoder = Decoder::new(environment::is_linux_console(), environment::code_page());
    let mut bytes = [0; 4096];
    loop {
        let mut watched = [
            PollFd::new(ended, PollFlags::IN),
            PollFd::new(&screen, PollFlags::empty()),
            PollFd::new(&keyboard, PollFlags::IN),
        ];
        let timeout = decoder.patience().and_then(|time| Timespec::try_from(time).ok());
        let reports = match poll(&mut watched, timeout.as_ref()) {
            Ok(0) => decoder.give_up(),
            Ok(_) if watched[..2].iter().all(|it| it.revents().is_empty()) => {
                match rustix::io::read(&keyboard, &mut bytes) {
                    Ok(count @ 1..) => decoder.feed(&bytes[..count]),
                    Err(Errno::INTR | Errno::AGAIN) => continue,
                    Ok(0) | Err(_) => return,
                }
            }
            Err(Errno::INTR) => continue,
            Ok(_) | Err(_) => return,
        };

        let arrived = Instant::now();
        for report in reports {
            let _ = events.send(Event::Terminal(report, arrived));
        }
    }
}
