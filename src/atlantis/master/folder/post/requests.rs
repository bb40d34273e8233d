//! What a message asks for, apart from orders: the lines that start with `#`.

use crate::atlantis::game::FactionId;
use crate::atlantis::orders::QUOTES;
use crate::files::Text;

/// More than this in one message is a slip, or a search for a password.
const MOST: usize = 5;

pub const HELP: &str = "\
The game knows these lines. Each starts a line of its own.

#atlantis 3 \"password\"     orders for faction 3, up to #end
#times 3 \"password\"        a signed article for the news, up to #end
#rumor 3 \"password\"        an article with no name to it, up to #end
#resend 3 \"password\"       the last report again
#create \"Name\" \"password\"  a new faction, played from this address
";

#[derive(Debug, PartialEq)]
pub enum Request {
    SignUp {
        name: String,
        password: String,
    },
    Article {
        author: Claim,
        is_signed: bool,
        text: String,
    },
    Resend(Claim),
    /// One of those lines, without what it needs.
    Garbled,
}

/// Whom a sender claims to be.
#[derive(Debug, PartialEq)]
pub struct Claim {
    pub faction: FactionId,
    pub password: Option<String>,
}

/// Quoted lines ask for nothing, and neither do those in a report that is sent back.
pub fn find(text: &Text) -> Vec<Request> {
    let lines = text.lines().map(|line| line.text);
    let mut lines = lines.take_while(|line| !crate::atlantis::rules::words::is_report_title(line));
    let mut requests = Vec::new();
    while let Some(line) = lines.next().filter(|_| requests.len() < MOST) {
        if !line.trim_start().starts_with('#') || HELP.lines().any(|it| it == line.trim()) {
            continue;
        }
        let words = words(line);
        let verb = words[0].to_ascii_lowercase();
        let request = match verb.as_str() {
            "#create" => sign_up(&words[1..]),
            "#resend" => claim(&words[1..]).map(Request::Resend),
            "#times" | "#press" | "#rumor" | "#rumour" => {
                let body: Vec<_> = lines.by_ref().take_while(|line| !is_end(line)).collect();
                let text = body.join("\n").trim().to_owned();
                let is_signed = !verb.starts_with("#rum");
                claim(&words[1..]).map(|author| Request::Article { author, is_signed, text })
            }
            _ => continue,
        };
        requests.push(request.unwrap_or(Request::Garbled));
    }
    requests
}

/// `#end`, or the line above a signature. What follows would give away a rumour's author.
fn is_end(line: &str) -> bool {
    let start = line.trim().to_ascii_lowercase();
    start == "--" || ["#end", "#atlantis"].iter().any(|word| start.starts_with(word))
}

fn sign_up(words: &[String]) -> Option<Request> {
    let [name, password] = words else { return None };
    Some(Request::SignUp { name: name.clone(), password: password.clone() })
}

fn claim(words: &[String]) -> Option<Claim> {
    let faction = FactionId(words.first()?.parse().ok()?);
    Some(Claim { faction, password: words.get(1).cloned() })
}

/// Quotes keep words together.
fn words(line: &str) -> Vec<String> {
    let parts = line.split(QUOTES).enumerate();
    let split = |(index, part): (usize, &str)| match index % 2 {
        0 => part.split_whitespace().map(String::from).collect(),
        _ => vec![part.trim().to_owned()],
    };
    parts.flat_map(split).collect()
}
