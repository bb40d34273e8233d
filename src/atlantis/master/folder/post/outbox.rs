//! Messages on their way out. Each waits in `outbox/` until something has taken it.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use mail_builder::MessageBuilder;
use mail_builder::headers::raw::Raw;

use super::Address;
use crate::english::counted;
use crate::files::{self, Diagnostic, MIB, atomic, printable};
use crate::random::Seed;

const OUTBOX: &str = "outbox";
const MOST_BYTES: u64 = 1024 * MIB;

pub struct Draft {
    pub to: Address,
    pub subject: String,
    pub body: String,
    /// Each with its name.
    pub attachments: Vec<(String, Vec<u8>)>,
    pub occasion: Occasion,
}

pub enum Occasion {
    /// With the IDs of the messages that led to it.
    Reply(Vec<String>),
    Turn,
}

/// What takes the messages from the outbox.
#[derive(Default)]
pub enum Carrier {
    /// The game master's own script.
    #[default]
    None,
    Folder(PathBuf),
    /// A command for the shell, which gets each message on its standard input.
    Sendmail(String),
}

impl Draft {
    /// With the line ends of a local file, as `sendmail` wants them.
    pub fn message(&self, from: &Address) -> Vec<u8> {
        let (kind, thread) = match &self.occasion {
            Occasion::Reply(thread) => ("auto-replied", &thread[..]),
            Occasion::Turn => ("auto-generated", &[][..]),
        };
        // A player's name for a faction must not pass for an encoded word of RFC 2047.
        let subject = printable(&self.subject).replace("=?", "= ?");
        let mut message = MessageBuilder::new()
            .from(from.as_str())
            .to(self.to.as_str())
            .subject(subject)
            .message_id(format!("{}.{}@{}", Seed::draw(), Seed::draw(), from.host()))
            .header("Auto-Submitted", Raw::new(kind))
            .header("X-Auto-Response-Suppress", Raw::new("All"))
            .text_body(self.body.as_str());
        if let Some(answered) = thread.last() {
            message = message.in_reply_to(answered.as_str()).references(thread);
        }
        for (name, bytes) in &self.attachments {
            let kind = if name.ends_with(".json") { "application/json" } else { "text/plain" };
            message = message.attachment(kind, name.as_str(), String::from_utf8_lossy(bytes));
        }

        let mut bytes = message.write_to_vec().expect("memory can be written to");
        bytes.retain(|&byte| byte != b'\r');
        bytes
    }
}

/// Names sort in the order in which the messages were written.
pub fn name(number: u64, folder: &Path) -> PathBuf {
    let names = (0..).map(|tries| match tries {
        0 => format!("{number:06}.eml"),
        _ => format!("{number:06}-{tries}.eml"),
    });
    files::first_free(folder, names.map(|name| Path::new(OUTBOX).join(name)))
}

impl Carrier {
    /// Hands over all that waits, and says how that went. What is refused stays, for the next time.
    pub(super) fn deliver(&self, folder: &Path) -> Result<Option<String>, Diagnostic> {
        let outbox = folder.join(OUTBOX);
        let mut waiting = files::entries(&outbox);
        waiting.retain(|path| files::has_extension(path, "eml"));
        if waiting.is_empty() {
            return Ok(None);
        }

        let count = counted(waiting.len(), "message");
        let is_outbox = |other: &Path| other.canonicalize().ok() == outbox.canonicalize().ok();
        Ok(Some(match self {
            Self::Sendmail(command) => {
                hand_over(&waiting, |message| pipe(message, command))?;
                format!("Sent {count}.")
            }
            Self::Folder(other) if !is_outbox(other) => {
                hand_over(&waiting, |message| copy(message, other))?;
                format!("Wrote {count} in {}.", other.display())
            }
            _ => format!("The outbox holds {count}."),
        }))
    }
}

/// One bad address must not keep the others' mail back.
fn hand_over(
    waiting: &[PathBuf],
    take: impl Fn(&Path) -> Result<(), Diagnostic>,
) -> Result<(), Diagnostic> {
    let remove = |message: &Path| {
        fs::remove_file(message)
            .map_err(|error| Diagnostic::io("remove this file", message, &error))
    };
    let outcomes = waiting.iter().map(|message| take(message).and_then(|()| remove(message)));
    let faults: Vec<_> = outcomes.filter_map(Result::err).collect();
    let left = counted(faults.len(), "message");
    let help = format!("the outbox keeps {left}, and the next `mail` tries again");
    faults.into_iter().next().map_or(Ok(()), |fault| Err(fault.with_help(help)))
}

fn copy(message: &Path, folder: &Path) -> Result<(), Diagnostic> {
    let stem = files::stem(message);
    let names = (1..).map(|tries| format!("{stem}-{tries}.eml"));
    let names = [format!("{stem}.eml")].into_iter().chain(names).map(PathBuf::from);
    let to = folder.join(files::first_free(folder, names));
    atomic::write_secrets(&to, &files::read_bytes(message, MOST_BYTES)?, &[message])
}

/// No word of a message is ever on the command line: the recipient is in its headers.
fn pipe(message: &Path, command: &str) -> Result<(), Diagnostic> {
    let is_bare = !command.trim().contains(char::is_whitespace);
    let line = if is_bare { format!("{command} -t -i") } else { command.to_owned() };
    let (shell, flag) = if cfg!(windows) { ("cmd", "/C") } else { ("sh", "-c") };

    let run = |input| Command::new(shell).args([flag, &line]).stdin(input).status();
    let status = File::open(message).and_then(run);
    let status = status.map_err(|error| Diagnostic::io("send this message", message, &error))?;
    if status.success() {
        return Ok(());
    }
    Err(Diagnostic::error(format!("`{line}` did not take this message ({status})"))
        .in_file(message))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_in_a_subject_is_never_decoded() {
        let draft = Draft {
            to: Address::local(),
            subject: "Report for =?utf-8?q?=0AAnother?= (3)".into(),
            body: String::new(),
            attachments: Vec::new(),
            occasion: Occasion::Turn,
        };
        let bytes = draft.message(&Address::local());
        let read = mail_parser::MessageParser::new().parse(&bytes).unwrap();
        assert_eq!(read.subject(), Some("Report for = ?utf-8?q?=0AAnother?= (3)"));
    }
}
