//! One message that has come in, and what its headers say of it.

use std::path::Path;

use mail_parser::{Message, MessageParser, MimeHeaders};

use super::Address;
use crate::atlantis::orders::{MOST_BYTES, mail};
use crate::files::{Diagnostic, MIB, Text};
use crate::random::stable_hash;

/// Headers that only programs add: those of RFC 2369 and 2919 for lists, and responders' own.
const AUTOMATIC_HEADERS: [&str; 5] =
    ["List-Id", "List-Unsubscribe", "X-Autoreply", "X-Autorespond", "X-Failed-Recipients"];
const AUTOMATIC_PRECEDENCES: [&str; 4] = ["bulk", "junk", "list", "auto_reply"];
/// RFC 3834 would not go by these, but some responders give no other sign, and they quote orders.
const AUTOMATIC_SUBJECTS: [&str; 6] =
    ["auto:", "autoreply", "auto-reply", "automatic reply", "out of office", "undeliverable"];
const AUTOMATIC_SENDERS: [&str; 6] =
    ["mailer-daemon", "postmaster", "noreply", "no-reply", "donotreply", "do-not-reply"];

const MOST_REFERENCES: usize = 20;

#[derive(Default)]
pub struct Letter {
    pub bytes: Vec<u8>,
    pub sender: Option<Address>,
    /// The IDs of the messages that led to it, and last its own. Empty if it has none.
    pub thread: Vec<String>,
    /// In seconds, by its sender's clock.
    pub date: Option<i64>,
    /// A bounce, a note of absence, or the like. It may quote a report, password and all.
    pub is_automatic: bool,
    /// A script wrote it, and not in answer to anything. It is used, and not answered.
    pub is_from_a_program: bool,
    /// It stays the same when a mail program marks the message as read.
    pub fingerprint: u64,
    body_start: usize,
}

impl Letter {
    pub fn new(bytes: Vec<u8>) -> Self {
        let headers = MessageParser::new().parse_headers(&bytes);
        let Some(headers) = headers.filter(|it| it.from().is_some()) else {
            return Self {
                fingerprint: stable_hash(bytes.iter().copied()),
                bytes,
                ..Self::default()
            };
        };

        let sender = headers.from().and_then(|from| from.first()?.address()?.parse().ok());
        let body_start = body_start(&bytes);
        let marks = ["Message-ID", "From", "Date"].map(|name| raw(&headers, name));
        let marks = marks.iter().flat_map(|mark| mark.unwrap_or_default().bytes());
        let body = bytes[body_start..].iter().copied().filter(|byte| !byte.is_ascii_whitespace());
        Self {
            thread: thread(&headers),
            date: headers.date().filter(|date| date.is_valid()).map(|date| date.to_timestamp()),
            is_automatic: is_automatic(&headers, sender.as_ref()),
            is_from_a_program: submission(&headers) == "auto-generated",
            fingerprint: stable_hash(marks.chain(body)),
            sender,
            body_start,
            bytes,
        }
    }

    /// What its sender wrote, attachments included.
    pub fn text(&self) -> Result<Text, Diagnostic> {
        if self.bytes.len() as u64 > MOST_BYTES {
            return Err(Diagnostic::error(format!("a message can have {} MiB", MOST_BYTES / MIB)));
        }
        let start = if mail::is_mime(&self.bytes) { 0 } else { self.body_start };
        mail::decode(Path::new("mail"), &self.bytes[start..])
    }
}

fn raw<'a>(headers: &'a Message, name: &'static str) -> Option<&'a str> {
    headers.header_raw(name).map(str::trim)
}

/// After the first empty line.
fn body_start(bytes: &[u8]) -> usize {
    let lines = bytes.split_inclusive(|&byte| byte == b'\n');
    lines.take_while(|line| !matches!(line, [b'\n'] | [b'\r', b'\n'])).map(<[u8]>::len).sum()
}

/// What RFC 5322 has a reply put in its `References`.
fn thread(headers: &Message) -> Vec<String> {
    let Some(own) = headers.message_id().filter(|id| is_plain_id(id)) else { return Vec::new() };
    let earlier = headers.references().as_text_list().or(headers.in_reply_to().as_text_list());
    let earlier = earlier.unwrap_or_default().iter().map(|id| &**id).filter(|id| is_plain_id(id));
    earlier.take(MOST_REFERENCES).chain([own]).map(Into::into).collect()
}

fn is_plain_id(id: &str) -> bool {
    id.len() <= 250 && id.bytes().all(|byte| byte.is_ascii_graphic() && !b"<>".contains(&byte))
}

/// The first word of `Auto-Submitted`.
fn submission(headers: &Message) -> String {
    let value = raw(headers, "Auto-Submitted").unwrap_or("no");
    let ends_word = |c: char| c.is_whitespace() || ";(".contains(c);
    value.split(ends_word).next().unwrap_or_default().to_ascii_lowercase()
}

/// By RFC 3834, and the habits of programs that came before it.
fn is_automatic(headers: &Message, sender: Option<&Address>) -> bool {
    let value = |name| raw(headers, name).map(str::to_ascii_lowercase);
    let is_robot = |sender: &Address| {
        AUTOMATIC_SENDERS.iter().any(|name| sender.folded().starts_with(&format!("{name}@")))
    };
    let from = value("From").unwrap_or_default();
    let subject = headers.subject().unwrap_or_default().to_lowercase();
    // Exchange's notes of absence say `auto-generated` in any language, and so do our own reports.
    let is_from_a_responder =
        ["In-Reply-To", "X-Auto-Response-Suppress"].iter().any(|it| value(it).is_some());
    let says_so = match submission(headers).as_str() {
        "no" => false,
        "auto-generated" => is_from_a_responder,
        _ => true,
    };
    says_so
        || AUTOMATIC_SUBJECTS.iter().any(|start| subject.starts_with(start))
        || value("Precedence").is_some_and(|it| AUTOMATIC_PRECEDENCES.contains(&it.as_str()))
        || value("Return-Path").is_some_and(|it| it == "<>")
        || AUTOMATIC_HEADERS.iter().any(|name| value(name).is_some())
        || headers.is_content_type("multipart", "report")
        || sender.is_some_and(is_robot)
        || from.contains("mailer-daemon")
}
