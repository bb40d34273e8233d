//! From a file that came by mail, with or without its headers, to the text that its sender wrote.

mod flowed;
mod html;
#[cfg(test)]
mod tests;

use std::path::Path;
use std::thread;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use mail_parser::decoders::base64::base64_decode;
use mail_parser::decoders::quoted_printable::quoted_printable_decode;
use mail_parser::mailbox::mbox::MessageIterator;
use mail_parser::{Message, MessageParser, MessagePart, MimeHeaders, PartType};

use crate::files::{Diagnostic, Text};

/// The line above a signature. The readers of orders and reports know that it is none of theirs.
const BETWEEN_PARTS: &str = "\n-- \n";
/// More text than this makes a guess at its charset slower, and no better.
const MOST_GUESSED: usize = 1 << 16;

/// The text of a file. That of a MIME message is all its text parts, with attachments first.
pub fn decode(path: &Path, bytes: &[u8]) -> Result<Text, Diagnostic> {
    // An editor that saves a message again may put a byte order mark before its headers.
    let resaved = Encoding::for_bom(bytes).map(|_| Text::decode(path, bytes)).transpose()?;
    let bytes = resaved.as_ref().map_or(bytes, |text| text.as_str().as_bytes());

    let parts = if is_mime(bytes) { parts_of_mailbox(path, bytes)? } else { Vec::new() };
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

/// A message with neither of these headers is plain text already.
fn is_mime(bytes: &[u8]) -> bool {
    let message = MessageParser::new().parse_headers(bytes);
    message
        .is_some_and(|it| it.content_type().is_some() || it.content_transfer_encoding().is_some())
}

/// The text parts of one message, or of each in an mbox file.
fn parts_of_mailbox(path: &Path, bytes: &[u8]) -> Result<Vec<String>, Diagnostic> {
    let read = || match bytes.starts_with(b"From ") {
        true => MessageIterator::new(bytes).flatten().flat_map(|it| parts(it.contents())).collect(),
        false => parts(bytes),
    };
    // The parser recurses for each message within a message, and a sender can nest them at will.
    let stack = bytes.len().saturating_mul(64).clamp(1 << 21, 1 << 30);
    thread::scope(|scope| {
        let reader = thread::Builder::new().stack_size(stack).spawn_scoped(scope, read);
        let parts = reader.ok().and_then(|reader| reader.join().ok());
        parts.ok_or_else(|| Diagnostic::error("this mail cannot be taken apart").in_file(path))
    })
}

fn parts(bytes: &[u8]) -> Vec<String> {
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
    let guessed = |bytes: &[u8]| Some(unlabelled(Path::new(""), bytes).ok()?.as_str().to_owned());

    // Scripts label whatever they send as ASCII.
    let is_labelled = attribute("charset").is_some() && !says("charset", "us-ascii");
    let text = match &part.body {
        PartType::Text(text) | PartType::Html(text) if is_labelled => {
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

/// The parser takes unlabelled text for UTF-8, so its bytes are fetched again.
fn bytes_of(part: &MessagePart, message: &Message) -> Option<Vec<u8>> {
    let sent = message.raw_message.get(part.offset_body as usize..part.offset_end as usize)?;
    match part.encoding {
        mail_parser::Encoding::None => Some(sent.to_vec()),
        mail_parser::Encoding::QuotedPrintable => quoted_printable_decode(sent),
        mail_parser::Encoding::Base64 => base64_decode(sent),
    }
}
