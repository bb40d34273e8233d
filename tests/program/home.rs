//! An empty folder to run in, with settings and saves of its own.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_duskcast");

pub struct Home(TempDir);

pub struct Outcome {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Home {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn root(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Self {
        let path = self.root().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
        self
    }

    pub fn variables(&self) -> [(&str, PathBuf); 3] {
        [
            ("XDG_CONFIG_HOME", self.root().join("config")),
            ("XDG_DATA_HOME", self.root().join("data")),
            ("TERM", "xterm-256color".into()),
        ]
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(PROGRAM);
        command
            .args(arguments.split_whitespace())
            .current_dir(self.root())
            .env_clear()
            .envs(self.variables());
        command
    }

    pub fn run(&self, arguments: &str) -> Outcome {
        let output = self.command(arguments).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Outcome { code: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }

    /// The standard output of a run that has to succeed.
    #[track_caller]
    pub fn output(&self, arguments: &str) -> String {
        let outcome = self.run(arguments);
        assert_eq!(outcome.code, Some(0), "{arguments}: {}{}", outcome.out, outcome.err);
        outcome.out
    }

    /// Checks that a run fails with `code`, prints no result, and says each of `words`.
    #[track_caller]
    pub fn assert_fails(&self, arguments: &str, code: i32, words: &[&str]) {
        let Outcome { code: actual, out, err } = self.run(arguments);
        assert_eq!((actual, out.as_str()), (Some(code), ""), "{arguments}: {err}");
        assert!(
            words.iter().all(|word| err.contains(word)) && !err.contains('\x1b'),
            "{arguments}: {err}"
        );
    }
}

/// `command`, held to `most` of a resource. If that kills it, it leaves no core file.
#[cfg(unix)]
pub fn limited(mut command: Command, resource: rustix::process::Resource, most: u64) -> Command {
    use std::os::unix::process::CommandExt;

    use rustix::process::{Resource, Rlimit, setrlimit};

    let hold =
        |resource, most| setrlimit(resource, Rlimit { current: Some(most), maximum: Some(most) });
    // SAFETY: `setrlimit` is safe to call between fork and exec.
    unsafe { command.pre_exec(move || Ok(hold(resource, most).and(hold(Resource::Core, 0))?)) };
    command
}
