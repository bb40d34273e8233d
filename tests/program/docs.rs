//! The commands that README.md and the pages in docs/ show.
//!
//! A page's `sh` blocks that have a line starting with `duskcast` are run in order, as one script,
//! and every command must succeed. Scenes are left with Ctrl-C, and `cargo` does nothing. The folder
//! is empty but for `tests/fixtures/docs/PAGE/`, which holds what the reader is meant to bring.
//! Elsewhere, in code that starts with `duskcast`, the command and its flags must exist.

use std::fs;
use std::path::{Path, PathBuf};

use crate::home::Home;

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path())
}

fn pages() -> impl Iterator<Item = (PathBuf, String)> {
    let pages = entries(Path::new("docs")).filter(|path| path.extension() == Some("md".as_ref()));
    pages.chain(["README.md".into()]).map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
}

/// The first command or flag in `code` that the program does not have.
fn unknown_word(home: &Home, code: &str) -> Option<String> {
    let words = || code.split([' ', '[', ']']).filter(|word| !word.is_empty()).skip(1);
    let mut command = String::new();
    let mut help = home.output("--help");
    for word in words().take_while(|word| word.chars().all(|c| c.is_ascii_lowercase())) {
        if !help.contains("\nCommands:") {
            break;
        } else if !help.contains(&format!("\n  {word} ")) {
            return Some(word.to_owned());
        }
        command = format!("{command} {word}");
        help = home.output(&format!("{command} --help"));
    }
    let is_listed = |flag: &str| help.split([' ', ',', '\n']).any(|listed| listed == flag);
    words().find(|word| word.starts_with("--") && !is_listed(word)).map(String::from)
}

#[test]
fn every_command_and_flag_that_is_named_exists() {
    let home = Home::new();
    assert_eq!(unknown_word(&home, "duskcast anim dance").as_deref(), Some("dance"));
    assert_eq!(unknown_word(&home, "duskcast view [MAP] --art 1,1").as_deref(), Some("--art"));
    for (path, page) in pages() {
        let prose = page.split("```").step_by(2);
        let spans = prose.flat_map(|prose| prose.split('`').skip(1).step_by(2));
        for code in spans.filter(|code| code.starts_with("duskcast ")) {
            assert_eq!(unknown_word(&home, code), None, "{}: {code}", path.display());
        }
    }
}

#[cfg(unix)]
mod scripts {
    use std::process::Command;

    use super::*;
    use crate::home::PROGRAM;
    use crate::pty::Pty;

    const SCENE_OPENS: &str = "\x1b[?1049h";

    fn bring(folder: &Path, root: &Path, home: &Home) {
        for path in entries(folder) {
            match fs::read(&path) {
                Ok(bytes) => {
                    home.write(path.strip_prefix(root).unwrap().to_str().unwrap(), bytes);
                }
                Err(_) => bring(&path, root, home),
            }
        }
    }

    /// Runs `script` in a terminal. If it fails, the error is what was left on the screen.
    fn run(script: &str, home: &Home) -> Result<(), String> {
        let path = format!("{}:/usr/bin:/bin", Path::new(PROGRAM).parent().unwrap().display());
        let mut shell = Command::new("/bin/sh");
        shell.args(["-exc", &format!("cargo() {{ :; }}\n{script}")]).current_dir(home.root());
        shell.env_clear().envs(home.variables()).env("HOME", home.root()).env("PATH", path);
        let mut pty = Pty::spawn(shell);
        let mut scenes = 0;
        while !pty.has_ended() {
            let heard = pty.received.len();
            pty.until(|pty| pty.received.len() > heard || pty.has_ended());
            if String::from_utf8_lossy(&pty.received).matches(SCENE_OPENS).count() > scenes {
                pty.send("\x03");
                scenes += 1;
            }
        }
        if pty.exit_code() == Some(0) { Ok(()) } else { Err(pty.text()) }
    }

    #[test]
    fn every_block_of_commands_succeeds() {
        assert!(run("duskcast explore\nduskcast view nowhere\ntrue", &Home::new()).is_err());
        std::thread::scope(|scope| {
            for (path, page) in pages() {
                scope.spawn(move || {
                    let blocks = page.split("```").skip(1).step_by(2);
                    let script: String = blocks
                        .filter_map(|block| block.strip_prefix("sh\n"))
                        .filter(|block| block.lines().any(|line| line.starts_with("duskcast")))
                        .collect();
                    let brought = Path::new("tests/fixtures/docs").join(path.file_stem().unwrap());
                    let home = Home::new();
                    bring(&brought, &brought, &home);
                    run(&script, &home)
                        .unwrap_or_else(|screen| panic!("{}:\n{screen}", path.display()));
                });
            }
        });
    }
}
