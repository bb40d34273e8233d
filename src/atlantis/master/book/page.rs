//! An HTML page with a table of contents. All that goes in is text, in which backticks mark code.

use std::fmt::Write;

use crate::media::escaped;

const STYLE: &str = "\
body { font: 17px/1.5 Georgia, serif; max-width: 58em; margin: 2em auto; padding: 0 1em; color-scheme: light dark }
h1, h2, th, nav { font-family: system-ui, sans-serif }
h2 { margin-top: 2em; border-bottom: 1px solid #8886 }
nav { columns: 14em } nav a { display: block }
table { border-collapse: collapse; font-size: 90% } tr:nth-child(even) { background: #8881 }
th, td { padding: .25em .6em; text-align: left; vertical-align: top }";

pub struct Page {
    title: String,
    contents: String,
    body: String,
}

impl Page {
    pub fn new(title: &str) -> Self {
        Self { title: escaped(title), contents: String::new(), body: String::new() }
    }

    pub fn heading(&mut self, text: &str) {
        let anchor: String = text
            .to_lowercase()
            .replace(' ', "-")
            .matches(|c: char| c.is_ascii_lowercase() || c == '-')
            .collect();
        let _ = writeln!(self.contents, "<a href='#{anchor}'>{}</a>", marked(text));
        let _ = writeln!(self.body, "<h2 id='{anchor}'>{}</h2>", marked(text));
    }

    pub fn paragraph(&mut self, text: &str) {
        let _ = writeln!(self.body, "<p>{}</p>", marked(text));
    }

    /// Adds to the list that has just ended, or starts one.
    pub fn bullet(&mut self, text: &str) {
        match self.body.strip_suffix("</ul>\n") {
            Some(open) => self.body.truncate(open.len()),
            None => self.body += "<ul>\n",
        }
        let _ = writeln!(self.body, "<li>{}</li>\n</ul>", marked(text));
    }

    pub fn numbered<'t>(&mut self, items: impl Iterator<Item = &'t str>) {
        let items: String = items.map(|item| format!("<li>{}</li>\n", marked(item))).collect();
        let _ = writeln!(self.body, "<ol>\n{items}</ol>");
    }

    pub fn table<'t>(
        &mut self,
        headings: impl IntoIterator<Item = &'t str>,
        rows: impl Iterator<Item = impl IntoIterator<Item = String>>,
    ) {
        let _ = writeln!(self.body, "<table>\n<tr>{}</tr>", cells("th", headings));
        for row in rows {
            let _ = writeln!(self.body, "<tr>{}</tr>", cells("td", row));
        }
        self.body += "</table>\n";
    }

    pub fn finish(self) -> String {
        let Self { title, contents, body } = self;
        format!(
            "<!doctype html>\n<html lang='en'>\n<meta charset='utf-8'>\n\
             <meta name='viewport' content='width=device-width'>\n<title>{title}</title>\n\
             <style>\n{STYLE}\n</style>\n<h1>{title}</h1>\n<nav>\n{contents}</nav>\n{body}</html>\n"
        )
    }
}

fn cells(tag: &str, texts: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    texts.into_iter().map(|text| format!("<{tag}>{}</{tag}>", marked(text.as_ref()))).collect()
}

fn marked(text: &str) -> String {
    let parts = text.split('`').map(escaped).enumerate();
    parts
        .map(|(index, part)| if index % 2 == 1 { format!("<code>{part}</code>") } else { part })
        .collect()
}
