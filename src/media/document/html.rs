//! A document as one HTML file, which needs no other and runs no script.

use super::{Align, Block, Document, FOOT, Figure, Heading, Inks, Label, MARGIN, Table, Text};
use crate::media::escaped;
use crate::media::picture::Face;

pub fn encode(document: &Document) -> String {
    let [title, subtitle] = [&document.title, &document.subtitle].map(|words| escaped(words));
    let sections = document.sections.iter().map(|section| {
        let title = heading("h2", &section.heading);
        format!("<section>\n{title}{}</section>\n", blocks(document, &section.blocks))
    });
    format!(
        "<!DOCTYPE html>\n<html lang='en'>\n<head>\n<meta charset='utf-8'>\n\
         <meta name='viewport' content='width=device-width, initial-scale=1'>\n\
         <title>{title}</title>\n<style>\n{}</style>\n</head>\n<body>\n\
         <header>\n<h1>{title}</h1>\n<p class='subtitle'>{subtitle}</p>\n{}</header>\n\
         {}</body>\n</html>\n",
        style(document),
        blocks(document, &document.cover),
        sections.collect::<String>(),
    )
}

fn style(document: &Document) -> String {
    let Inks { text, quiet, accent, shade } = document.inks();
    let [width, height] = document.paper.millimetres();
    let inking = match shade {
        Some(shade) => format!(
            "tbody tr:nth-child(odd) {{ background: {shade} }}\n\
             .tag {{ background: {accent}; color: #fff; padding: 0 .3em }}"
        ),
        None => {
            "td { border-bottom: .2pt solid #999 }\n.tag { border: .6pt solid; padding: 0 .3em }\n\
                 @media screen { a { text-decoration: underline dotted } }"
                .to_owned()
        }
    };
    format!(
        ":root {{ --text: {text}; --quiet: {quiet}; --accent: {accent} }}\n\
         @page {{ size: {width}mm {height}mm; margin: {MARGIN}pt {MARGIN}pt {FOOT}pt;\n  \
         @bottom-right {{ content: counter(page); font: bold 8.5pt serif }} }}\n\
         {}{inking}\n",
        include_str!("style.css")
    )
}

fn blocks(document: &Document, blocks: &[Block]) -> String {
    blocks.iter().map(|it| block(document, it)).collect()
}

fn block(document: &Document, block: &Block) -> String {
    match block {
        Block::Heading(it) => heading("h3", it),
        Block::Paragraph(words) => format!("<p>{}</p>\n", text(words)),
        Block::Note(words) => format!("<p class='note'>{}</p>\n", text(words)),
        Block::Field(name, words) => {
            format!("<p class='field'><b>{}</b> {}</p>\n", escaped(name), text(words))
        }
        Block::Table(it) => table(it),
        Block::Figure(it) => figure(it),
        Block::Contents => {
            let headings = document.sections.iter().map(|section| &section.heading);
            let links = headings.map(|it| text(&Text::link(it.words(), &it.anchor)));
            let items: String = links.map(|link| format!("<li>{link}</li>\n")).collect();
            format!("<nav><ul>\n{items}</ul></nav>\n")
        }
        Block::Columns(inner) => {
            format!("<div class='columns'>\n{}</div>\n", blocks(document, inner))
        }
    }
}

fn heading(element: &str, Heading { tag, title, anchor }: &Heading) -> String {
    let tag = tag.as_ref().map(|tag| format!("<span class='tag'>{}</span> ", escaped(tag)));
    format!("<{element} id='{anchor}'>{}{}</{element}>\n", tag.unwrap_or_default(), escaped(title))
}

fn text(text: &Text) -> String {
    let spans = text.0.iter().map(|span| {
        let words = escaped(&span.words);
        match (&span.link, span.face) {
            (Some(anchor), _) => format!("<a href='#{anchor}'>{words}</a>"),
            (None, Face::Regular) => words,
            (None, Face::Bold) => format!("<b>{words}</b>"),
            (None, Face::Italic) => format!("<i>{words}</i>"),
        }
    });
    spans.collect()
}

fn table(table: &Table) -> String {
    let cells = |element: &str, cells: Vec<String>| -> String {
        let aligned = cells.into_iter().zip(&table.columns).map(|(cell, (_, align))| {
            let class = if *align == Align::Centre { " class='centre'" } else { "" };
            format!("<{element}{class}>{cell}</{element}>")
        });
        aligned.collect()
    };
    let head = cells("th", table.columns.iter().map(|(title, _)| escaped(title)).collect());
    let rows = table.rows.iter().map(|row| {
        let id = row.anchor.as_ref().map(|anchor| format!(" id='{anchor}'")).unwrap_or_default();
        format!("<tr{id}>{}</tr>\n", cells("td", row.cells.iter().map(text).collect()))
    });
    let whole = if table.stays_whole() { " whole" } else { "" };
    let broad = if table.is_broad() { " broad" } else { "" };
    format!(
        "<div class='table{whole}{broad}'><table>\n<thead><tr>{head}</tr></thead>\n\
         <tbody>\n{}</tbody></table></div>\n",
        rows.collect::<String>()
    )
}

fn figure(figure: &Figure) -> String {
    let title = format!("<desc>{}</desc>\n", escaped(&figure.description));
    let links = figure.links.iter().map(|(area, anchor)| {
        format!("<a href='#{anchor}'><rect {} fill-opacity='0'/></a>\n", area.attributes())
    });
    let parts = [title].into_iter().chain(figure.labels.iter().map(label)).chain(links);
    format!("<figure>{}</figure>\n", figure.svg(&parts.collect::<String>()))
}

/// It is given its length, so that it fits its place in whatever font the reader has.
fn label(label: &Label) -> String {
    let Label { text, lettering, colour, at: [x, y] } = label;
    let face = ["", " font-weight='bold'", " font-style='italic'"][lettering.face as usize];
    format!(
        "<text x='{x:.1}' y='{y:.1}' font-size='{}' fill='{colour}'{face} textLength='{:.1}' \
         lengthAdjust='spacingAndGlyphs'>{}</text>\n",
        lettering.size,
        label.width(),
        escaped(text)
    )
}
