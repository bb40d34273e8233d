//! The terminal's modes: taken over, and given back on every way out.

use std::io::{self, Write};
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::style::{Attribute, SetAttribute};
use crossterm::terminal::{
    DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen,
};
use crossterm::{cursor, execute, terminal};

/// Global, because the panic hook has to reach it.
static TAKEN: AtomicBool = AtomicBool::new(false);

/// Who stops when the session is suspended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stopping {
    /// This process alone, which was sent a signal.
    #[cfg(unix)]
    Process,
    /// Also any script that started it. The shell would not take the terminal back otherwise.
    Job,
}

/// Holds the terminal until it is dropped.
pub struct Session(());

impl Session {
    pub fn begin() -> io::Result<Self> {
        static HOOK: Once = Once::new();
        HOOK.call_once(|| {
            // Restoring on drop alone would print the panic on the alternate screen, and lose it.
            let report = std::panic::take_hook();
            std::panic::set_hook(Box::new(move |panic| {
                give_back();
                report(panic);
            }));
        });
        let session = Self(());
        take()?;
        Ok(session)
    }

    /// Stops the process as Ctrl-Z does in a shell, and returns once it has been continued.
    pub fn suspend(&self, stopping: Stopping) -> io::Result<()> {
        give_back();
        stop(stopping);
        take()
    }

    /// Sets the modes again, since a shell resets them when it finds a job stopped.
    #[cfg(unix)]
    pub fn resume(&self) -> io::Result<()> {
        terminal::disable_raw_mode()?;
        take()
    }

    pub fn write(&self, text: &str) -> io::Result<()> {
        let mut out = io::stdout().lock();
        out.write_all(text.as_bytes())?;
        out.flush()
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        give_back();
    }
}

/// Stops by SIGTSTP's default action, which the system skips where no shell could undo it.
#[cfg(unix)]
fn stop(stopping: Stopping) {
    // SAFETY: all zeros is a valid `sigaction` or set, no handler is installed but the one that was
    // there, and the pointers are to live values.
    unsafe {
        let mut handler: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGTSTP, std::ptr::null(), &mut handler);
        libc::signal(libc::SIGTSTP, libc::SIG_DFL);

        // Ours is raised first and held back, so that this thread cannot run on while another takes
        // the group's, and a shell that continues the job at once cancels both.
        let mut held: libc::sigset_t = std::mem::zeroed();
        libc::sigemptyset(&mut held);
        libc::sigaddset(&mut held, libc::SIGTSTP);
        libc::pthread_sigmask(libc::SIG_BLOCK, &held, std::ptr::null_mut());
        libc::raise(libc::SIGTSTP);
        if stopping == Stopping::Job {
            libc::kill(0, libc::SIGTSTP);
        }
        libc::pthread_sigmask(libc::SIG_UNBLOCK, &held, std::ptr::null_mut());

        libc::sigaction(libc::SIGTSTP, &handler, std::ptr::null_mut());
    }
}

#[cfg(not(unix))]
fn stop(_: Stopping) {}

fn take() -> io::Result<()> {
    let was_taken = TAKEN.swap(true, Ordering::SeqCst);
    terminal::enable_raw_mode()?;
    // Entering twice would overwrite the shell's saved cursor position.
    if !was_taken {
        execute!(io::stdout(), EnterAlternateScreen)?;
    }
    execute!(io::stdout(), cursor::Hide, DisableLineWrap, EnableMouseCapture, EnableBracketedPaste)
}

fn give_back() {
    if TAKEN.swap(false, Ordering::SeqCst) {
        // After a hang-up these fail, and there is no one to tell.
        let reset = SetAttribute(Attribute::Reset);
        let _ = execute!(
            io::stdout(),
            reset,
            DisableBracketedPaste,
            DisableMouseCapture,
            EnableLineWrap,
            LeaveAlternateScreen,
            cursor::Show
        );
        let _ = terminal::disable_raw_mode();
    }
}
