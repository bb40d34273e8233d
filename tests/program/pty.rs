//! A real pseudo-terminal, with an emulator reading it.

use std::fs::File;
use std::io::{Read, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, Signal, kill_process};
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{self, LocalModes, Winsize};
use vt100::MouseProtocolMode;

const PATIENCE: Duration = Duration::from_secs(30);

pub struct Pty {
    master: Option<File>,
    /// Held open, so that the terminal's modes can be read after the program has gone.
    slave: File,
    child: Child,
    emulator: vt100::Parser,
    pub received: Vec<u8>,
}

impl Pty {
    pub fn spawn(mut command: Command) -> Self {
        let master = File::from(
            pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC).unwrap(),
        );
        pty::grantpt(&master).and_then(|()| pty::unlockpt(&master)).unwrap();
        let flags =
            rustix::fs::OFlags::RDWR | rustix::fs::OFlags::NOCTTY | rustix::fs::OFlags::CLOEXEC;
        let slave = File::from(
            rustix::fs::open(
                pty::ptsname(&master, Vec::new()).unwrap(),
                flags,
                rustix::fs::Mode::empty(),
            )
            .unwrap(),
        );
        termios::tcsetwinsize(
            &master,
            Winsize { ws_row: 24, ws_col: 80, ws_xpixel: 0, ws_ypixel: 0 },
        )
        .unwrap();
        let end = || slave.try_clone().unwrap();
        // With no controlling terminal the program gets no SIGHUP, which is the harder case.
        // SAFETY: `setsid` is safe to call between fork and exec.
        unsafe { command.pre_exec(|| Ok(rustix::process::setsid().map(drop)?)) };
        let child = command.stdin(end()).stdout(end()).stderr(end()).spawn().unwrap();
        Self {
            master: Some(master),
            slave,
            child,
            emulator: vt100::Parser::default(),
            received: Vec::new(),
        }
    }

    pub fn pid(&self) -> u32 {
        self.child.id()
    }

    pub fn send(&mut self, keys: &str) {
        self.master.as_ref().unwrap().write_all(keys.as_bytes()).unwrap();
    }

    pub fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
    }

    pub fn resize(&mut self, columns: u16, rows: u16) {
        termios::tcsetwinsize(
            &self.slave,
            Winsize { ws_row: rows, ws_col: columns, ws_xpixel: 0, ws_ypixel: 0 },
        )
        .unwrap();
        self.emulator.screen_mut().set_size(rows.try_into().unwrap(), columns.try_into().unwrap());
        self.signal(Signal::WINCH);
    }

    pub fn hang_up(&mut self) {
        self.master = None;
    }

    pub fn text(&self) -> String {
        self.emulator.screen().contents()
    }

    /// The row that the cursor is on, from the cursor on.
    pub fn under_cursor(&self) -> String {
        let (row, column) = self.emulator.screen().cursor_position();
        self.emulator.screen().rows(column, u16::MAX - column).nth(row.into()).unwrap()
    }

    /// Whether the terminal is as a shell would want it.
    pub fn is_restored(&self) -> bool {
        let screen = self.emulator.screen();
        let is_cooked = termios::tcgetattr(&self.slave)
            .unwrap()
            .local_modes
            .contains(LocalModes::ICANON | LocalModes::ECHO);
        let has_modes =
            screen.alternate_screen() || screen.hide_cursor() || screen.bracketed_paste();
        is_cooked && !has_modes && screen.mouse_protocol_mode() == MouseProtocolMode::None
    }

    /// Reads what comes within `wait`, and says whether anything did.
    pub fn read(&mut self, wait: Duration) -> bool {
        let Some(mut master) = self.master.as_ref() else {
            std::thread::sleep(wait);
            return false;
        };
        if poll(&mut [PollFd::new(master, PollFlags::IN)], Some(&Timespec::try_from(wait).unwrap()))
            != Ok(1)
        {
            return false;
        }
        let mut bytes = [0; 65536];
        let count = master.read(&mut bytes).unwrap();
        self.emulator.process(&bytes[..count]);
        self.received.extend(&bytes[..count]);
        true
    }

    #[track_caller]
    pub fn until(&mut self, mut holds: impl FnMut(&mut Self) -> bool) {
        let began = Instant::now();
        while !holds(self) {
            assert!(
                began.elapsed() < PATIENCE,
                "gave up waiting, with this on the screen:\n{}",
                self.text()
            );
            self.read(Duration::from_millis(10));
        }
    }

    #[track_caller]
    pub fn expect(&mut self, words: &str) {
        self.until(|pty| pty.text().contains(words));
    }

    pub fn has_ended(&mut self) -> bool {
        self.child.try_wait().unwrap().is_some()
    }

    #[track_caller]
    pub fn exit_code(&mut self) -> Option<i32> {
        self.until(Self::has_ended);
        while self.read(Duration::from_millis(20)) {}
        self.child.wait().unwrap().code()
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
