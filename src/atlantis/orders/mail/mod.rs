//! From a file that came by mail, with or without its headers, to the text that its sender wrote.

mod flowed;
mod html;
mod mbox;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::path::Path;
use std::thread;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use mail_parser::decoders::base64::base64_decode;
use mail_parser::parsers::MessageStream;
use mail_parser::{Message, MessageParser, MessagePart, MimeHeaders, PartType};

use crate::files::{Diagnostic, Text};
pub use mbox::mails;

/// The line above a signature. The readers of orders and reports know that it is none of theirs.
const BETWEEN_PARTS: &str = "\n-- \n";
/// What mail programs attach of their own accord. It is text, and would hide the sender's own.
const ENCLOSURES: [&str; 4] = ["pgp-signature", "pgp-keys", "vcard", "x-vcard"];
/// More text than this makes a guess at its charset slower, and no better.
const MOST_GUESSED: usize = 1 << 16;

/// The text of a file. That of a MIME message is all its text parts, with attachments first.
/// That of an mbox file is all its mails, with the newest first.
pub fn decode(path: &Path, bytes: &[u8]) -> Result<Text, Diagnostic> {
    // An editor that saves a message again may put a byte order mark before its headers.
    let resaved = Encoding::for_bom(bytes).map(|_| Text::decode(path, bytes)).transpose()?;
    let bytes = resaved.as_ref().map_or(bytes, |text| text.as_str().as_bytes());

    let mails: Vec<_> = mails(bytes.trim_ascii_start()).collect();
    let is_plain = mails.len() <= 1 && !mails.iter().any(|mail| is_mime(mail));
    let parts = if is_plain { Vec::new() } else { parts_of_all(path, &mails)? };
    if parts.is_empty() {
        return unlabelled(path, bytes);
    }
    Ok(Text::new(path, parts.join(BETWEEN_PARTS)))
}

/// Text that does not say its charset.
fn unlabelled(path: &Path, bytes: &[u8]) -> Result<Text, Diagnostic> {
    Text::decode(path, bytes).or_else(|fault| {
        // No charset that can be guessed has a zero byte.
        if bytes.contains(&0) {
            return Err(fault);
        }
        let end = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + MOST_GUESSED);
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&bytes[..end], false);
        let (text, ..) = detector.guess(None, Utf8Detection::Deny).decode(bytes);
        Text::decode(path, text.as_bytes())
    })
}

fn guessed(bytes: &[u8]) -> Option<String> {
    Some(unlabelled(Path::new(""), bytes).ok()?.as_str().to_owned())
}

/// A message with neither of these headers is plain text already.
pub fn is_mime(bytes: &[u8]) -> bool {
    // The parser would go through all of a file that has no header and no blank line.
    let message = bytes.contains(&b':').then(|| MessageParser::new().parse_headers(bytes));
    let message = message.flatten();
    message
        .is_some_and(|it| it.content_type().is_some() || it.content_transfer_encoding().is_some())
}

fn parts_of_all(path: &Path, mails: &[Cow<[u8]>]) -> Result<Vec<String>, Diagnostic> {
    let read = || mails.iter().rev().flat_map(|mail| parts(mail)).collect();
    let longest = mails.iter().map(|mail| mail.len()).max().unwrap_or(0);
    // The parser recurses for each message within a message, and a sender can nest them at will.
    let stack = longest.saturating_mul(64).clamp(1 << 21, 1 << 30);
    thread::scope(|scope| {
        let reader = thread::Builder::new().stack_size(stack).spawn_scoped(scope, read);
        let parts = reader.ok().and_then(|reader| reader.join().ok());
        parts.ok_or_else(|| Diagnostic::error("this mail cannot be taken apart").in_file(path))
    })
}

fn parts(bytes: &[u8]) -> Vec<String> {
    if !is_mime(bytes) {
        return guessed(bytes).into_iter().collect();
    }
    let message = MessageParser::new().parse(bytes);
    let mut messages: Vec<_> = message.iter().collect();
    let mut texts = Vec::new();
    while let Some(message) = messages.pop() {
        // The body of a reply may hold last month's orders, while an attachment is always meant.
        let mut is_taken = vec![false; message.parts.len()];
        for &index in message.attachments.iter().chain(&message.text_body) {
            let Some(part) = message.part(index) else { continue };
            if std::mem::replace(&mut is_taken[index as usize], true) {
                continue;
            }
            match &part.body {
                PartType::Message(forwarded) => messages.push(forwarded),
                _ => texts.extend(text_of(part, message)),
            }
        }
    }
    texts
}

/// `None` for a picture or the like.
fn text_of(part: &MessagePart, message: &Message) -> Option<String> {
    let attribute = |name| part.content_type().and_then(|it| it.attribute(name));
    let says = |name, value| attribute(name).is_some_and(|it| it.eq_ignore_ascii_case(value));

    let subtype = part.content_type().and_then(|it| it.subtype()).unwrap_or_default();
    if ENCLOSURES.iter().any(|it| it.eq_ignore_ascii_case(subtype)) {
        return None;
    }

    // Scripts label whatever they send as ASCII, or as UTF-8.
    let label = attribute("charset").filter(|_| !says("charset", "us-ascii"));
    let says_utf8 = label.and_then(|it| Encoding::for_label(it.as_bytes())) == Some(UTF_8);
    let is_labelled = |text: &str| label.is_some() && !(says_utf8 && is_all_damage(text));
    let text = match &part.body {
        PartType::Text(text) | PartType::Html(text) if is_labelled(text) => {
            text.trim_start_matches('\u{feff}').to_owned()
        }
        PartType::Text(_) | PartType::Html(_) => guessed(&bytes_of(part, message)?)?,
        PartType::Binary(bytes) => guessed(bytes)?,
        _ => return None,
    };
    Some(match part.body {
        PartType::Html(_) => html::text(&text),
        _ if says("format", "flowed") => flowed::join(&text, says("delsp", "yes")),
        _ => text,
    })
}

/// Whether decoding failed at every character beyond ASCII, of which there are some.
fn is_all_damage(text: &str) -> bool {
    !text.is_ascii() && text.chars().all(|c| c.is_ascii() || c == char::REPLACEMENT_CHARACTER)
}

/// The parser takes unlabelled text for UTF-8, so its bytes are fetched again.
fn bytes_of(part: &MessagePart, message: &Message) -> Option<Vec<u8>> {
    let sent = message.raw_message.get(part.offset_body as usize..part.offset_end as usize)?;
    match part.encoding {
        mail_parser::Encoding::None => Some(sent.to_vec()),
        // This decoder keeps a stray `=`, as RFC 2045 advises.
        mail_parser::Encoding::QuotedPrintable => {
            Some(MessageStream::new(sent).decode_quoted_printable_mime(b"").1.into_owned())
        }
        mail_parser::Encoding::Base64 => base64_decode(sent),
    }
}
