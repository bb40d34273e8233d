//! A document as Markdown, with GitHub's tables. Each figure is an SVG file beside it.

use std::path::{Path, PathBuf};

use super::{Align, Block, Document, Figure, Heading, Table, Text};
use crate::files;
use crate::media::picture::Face;

/// Pixels to a point, in the size that a figure claims.
const ZOOM: f64 = 1.5;

struct Writer<'a> {
    document: &'a Document,
    path: Option<&'a Path>,
    paragraphs: Vec<String>,
    pictures: Vec<(PathBuf, Vec<u8>)>,
}

/// Its text, and the files to go beside it. With no `path` there are none: figures are in the text.
pub fn encode(document: &Document, path: Option<&Path>) -> (String, Vec<(PathBuf, Vec<u8>)>) {
    let title = format!("# {}", escaped(&document.title));
    let paragraphs = vec![title, text(&Text::italic(&document.subtitle))];
    let mut writer = Writer { document, path, paragraphs, pictures: Vec::new() };
    writer.blocks(&document.cover);
    for section in &document.sections {
        writer.paragraphs.push(heading("##", &section.heading));
        writer.blocks(&section.blocks);
    }
    (writer.paragraphs.join("\n\n") + "\n\n", writer.pictures)
}

impl Writer<'_> {
    fn blocks(&mut self, blocks: &[Block]) {
        for block in blocks {
            let paragraph = match block {
                Block::Heading(it) => heading("###", it),
                Block::Paragraph(words) | Block::Note(words) => paragraph(words),
                Block::Field(name, words) => text(&(Text::bold(*name) + " " + words.clone())),
                Block::Table(it) => table(it),
                Block::Figure(it) => self.figure(it),
                Block::Contents => {
                    let headings = self.document.sections.iter().map(|section| &section.heading);
                    let links = headings.map(|it| text(&Text::link(it.words(), &it.anchor)));
                    links.map(|link| format!("- {link}")).collect::<Vec<_>>().join("\n")
                }
                Block::Columns(inner) => {
                    self.blocks(inner);
                    continue;
                }
            };
            self.paragraphs.push(paragraph);
        }
    }

    fn figure(&mut self, figure: &Figure) -> String {
        let svg = figure.picture(ZOOM).into_svg();
        let address = match self.path {
            Some(path) => {
                let name = format!("{}-{}.svg", files::stem(path), figure.name);
                self.pictures.push((path.with_file_name(&name), svg.into_bytes()));
                percent_encoded(&name)
            }
            None => format!("data:image/svg+xml,{}", percent_encoded(&svg)),
        };
        format!("![{}]({address})", escaped(&figure.description))
    }
}

fn heading(level: &str, heading: &Heading) -> String {
    format!("{level} {}{}", anchor(&heading.anchor), escaped(&heading.words()))
}

fn anchor(name: &str) -> String {
    format!("<a id=\"{name}\"></a>")
}

fn table(table: &Table) -> String {
    let row = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
    let titles = table.columns.iter().map(|(title, _)| escaped(title));
    let rules = table.columns.iter().map(|(_, align)| match align {
        Align::Left => "---".to_owned(),
        Align::Centre => ":-:".to_owned(),
    });
    let mut lines = vec![row(titles.collect()), row(rules.collect())];
    for it in &table.rows {
        let mut cells: Vec<_> = it.cells.iter().map(text).collect();
        cells[0].insert_str(0, &it.anchor.as_deref().map(anchor).unwrap_or_default());
        lines.push(row(cells));
    }
    lines.join("\n")
}

/// At the start of a line, a few more marks would begin a list or a rule.
fn paragraph(words: &Text) -> String {
    let mut line = text(words).trim_start().to_owned();
    let digits = line.bytes().take_while(u8::is_ascii_digit).count();
    let marks: &[char] = if digits == 0 { &['-', '+', '='] } else { &['.', ')'] };
    if line[digits..].starts_with(marks) {
        line.insert(digits, '\\');
    }
    line
}

fn text(text: &Text) -> String {
    let spans = text.0.iter().map(|span| {
        let words = escaped(&span.words);
        match (&span.link, span.face) {
            (Some(anchor), _) => format!("[{words}](#{anchor})"),
            (None, Face::Regular) => words,
            (None, Face::Bold) => format!("**{words}**"),
            (None, Face::Italic) => format!("*{words}*"),
        }
    });
    spans.collect()
}

/// Also of what GitHub would make a link, an emoji or mathematics.
fn escaped(words: &str) -> String {
    let mut safe = String::new();
    for (index, letter) in words.char_indices() {
        let is_special = match letter {
            ':' => !words[index + 1..].starts_with(' ') && index + 1 < words.len(),
            '.' => words[..index].ends_with("www"),
            '!' => index + 1 == words.len(),
            _ => "\\`*_[]<>&#|~$@".contains(letter),
        };
        safe.extend(is_special.then_some('\\').into_iter().chain([letter]));
    }
    safe
}

fn percent_encoded(text: &str) -> String {
    let mut encoded = String::new();
    for byte in text.bytes() {
        match byte {
            _ if byte.is_ascii_alphanumeric() || b"-._".contains(&byte) => {
                encoded.push(byte.into())
            }
            _ => encoded.push_str(&format!("%{byte:02X}")),
        }
    }
    encoded
}
