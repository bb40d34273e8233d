//! Blocks as strips: lines, rows and figures, between which a column may end.

use super::pages::Mark;
use super::text::Span;
use super::{Align, Block, Document, Heading, Inks, Label, Rect, SMALLEST, Table, Text};
use crate::colour::Colour;
use crate::media::picture::{Face, Lettering};

const BODY: f64 = 8.5;
const SMALL: f64 = 7.5;
/// From one line to the next, as a share of the size.
const LEADING: f64 = 1.3;
/// How far a field's lines hang.
const INDENT: f64 = 9.0;
/// Round the words of a table's cell: across and down.
const PADDING: [f64; 2] = [2.5, 1.5];

const WHITE: Colour = Colour::hex(0xffffff);

#[derive(Clone, Default)]
pub struct Strip<'a> {
    /// The space above it, unless it starts a column.
    pub gap: f64,
    pub height: f64,
    pub stays_with_next: bool,
    pub starts_an_entry: bool,
    pub marks: Vec<Mark<'a>>,
    /// What goes above it if it starts a column: the head of its table.
    pub head: Vec<Strip<'a>>,
}

/// Sets blocks to one width.
pub struct Setter<'a> {
    document: &'a Document,
    inks: Inks,
    width: f64,
}

impl<'a> Setter<'a> {
    pub fn new(document: &'a Document, width: f64) -> Self {
        Self { document, inks: document.inks(), width }
    }

    pub fn title(&self) -> Vec<Strip<'a>> {
        let Document { title, subtitle, .. } = self.document;
        let title =
            self.lines(&Text::bold(title), 24.0, self.inks.accent, self.width, Align::Centre);
        let subtitle = Text::italic(subtitle);
        let subtitle = self.lines(&subtitle, 10.0, self.inks.quiet, self.width, Align::Centre);
        kept(title.into_iter().chain(subtitle).collect(), 0.0, true)
    }

    pub fn section(&self, heading: &'a Heading) -> Vec<Strip<'a>> {
        let words = Text::bold(heading.words());
        let mut strips = self.lines(&words, 16.0, self.inks.accent, self.width, Align::Left);
        strips[0].marks.extend([Mark::Anchor(&heading.anchor, [0.0; 2]), Mark::Section(heading)]);
        let rule = self.rule(0.8, self.inks.accent, 1.0);
        strips.push(Strip { height: 6.0, marks: vec![rule], ..Strip::default() });
        kept(strips, 22.0, true)
    }

    pub fn block(&self, block: &'a Block) -> Vec<Strip<'a>> {
        let Inks { text: ink, quiet, .. } = self.inks;
        match block {
            Block::Heading(heading) => self.heading(heading),
            Block::Paragraph(text) => {
                kept(self.lines(text, BODY, ink, self.width, Align::Left), 3.0, false)
            }
            Block::Note(text) => {
                kept(self.lines(text, SMALL, quiet, self.width, Align::Left), 1.0, true)
            }
            Block::Field(name, text) => {
                let text = Text::bold(*name) + " " + text.clone();
                let lines = broken(&text, BODY, [self.width, self.width - INDENT]);
                let indents = std::iter::once(0.0).chain(std::iter::repeat(INDENT));
                let strips =
                    lines.iter().zip(indents).map(|(line, x)| self.line(line, BODY, ink, x));
                kept(strips.collect(), 1.5, false)
            }
            Block::Table(table) => self.table(table),
            Block::Figure(figure) => {
                let [width, height] = figure.size;
                let marks = Mark::of_figure(figure, [(self.width - width) / 2.0, 0.0]);
                vec![Strip { gap: 6.0, height, marks, ..Strip::default() }]
            }
            Block::Contents => self.contents(),
            Block::Columns(blocks) => blocks.iter().flat_map(|block| self.block(block)).collect(),
        }
    }

    fn heading(&self, heading: &'a Heading) -> Vec<Strip<'a>> {
        const SIZE: f64 = 10.5;
        let Inks { text: ink, accent, shade, .. } = self.inks;
        let mut marks = vec![Mark::Anchor(&heading.anchor, [0.0; 2]), Mark::Entry(heading)];
        let mut left = 0.0;
        if let Some(tag) = &heading.tag {
            let label = Label::new(tag, Face::Bold, 9.5, if shade.is_some() { WHITE } else { ink });
            let pad = 3.0;
            let tab = Rect { at: [0.0, 0.8], size: [label.width() + 2.0 * pad, 12.0] };
            let fills = if shade.is_some() { vec![tab] } else { outline(tab).to_vec() };
            marks.extend(fills.into_iter().map(|area| Mark::Fill(area, accent)));
            marks.push(Mark::Label(label.starting_at([pad, SIZE - 0.2])));
            left = tab.size[0] + 5.0;
        }

        let colour = if heading.tag.is_some() { ink } else { accent };
        let lines = broken(&Text::bold(&heading.title), SIZE, [self.width - left; 2]);
        let mut strips: Vec<_> = lines.iter().map(|it| self.line(it, SIZE, colour, left)).collect();
        strips[0].marks.splice(..0, marks);
        strips[0].starts_an_entry = true;
        strips[0].height += 0.5;
        kept(strips, 9.0, true)
    }

    fn contents(&self) -> Vec<Strip<'a>> {
        let entries = self.document.sections.iter().flat_map(|section| {
            let heading = &section.heading;
            let link = Text::link(heading.words(), &heading.anchor);
            let mut strips =
                self.lines(&link, BODY, self.inks.text, self.width - 24.0, Align::Left);
            let number = Label::new("", Face::Regular, BODY, self.inks.text);
            let number = Mark::PageOf(&heading.anchor, number.starting_at([self.width, BODY]));
            let rule = self.rule(0.25, self.inks.quiet.mix(WHITE, 0.6), BODY * LEADING);
            strips[0].marks.extend([number, rule]);
            strips[0].height += 1.5;
            strips
        });
        kept(entries.collect(), 3.0, false)
    }

    fn table(&self, table: &'a Table) -> Vec<Strip<'a>> {
        let size = if table.is_broad() { SMALLEST } else { SMALL + 0.5 };
        let titles: Vec<_> = table.columns.iter().map(|(title, _)| Text::bold(title)).collect();
        let widths = self.column_widths(table, &titles, size);
        let mut head = self.row(table, &titles, &widths, size);
        head.marks.push(self.rule(0.5, self.inks.accent, head.height - 1.0));
        let mut strips = vec![Strip { gap: 4.0, stays_with_next: true, ..head.clone() }];
        for (index, row) in table.rows.iter().enumerate() {
            let mut strip = self.row(table, &row.cells, &widths, size);
            let whole = Rect { at: [0.0; 2], size: [self.width, strip.height] };
            match self.inks.shade {
                Some(shade) if index % 2 == 0 => strip.marks.insert(0, Mark::Fill(whole, shade)),
                Some(_) => {}
                None => strip.marks.push(self.rule(
                    0.2,
                    self.inks.quiet.mix(WHITE, 0.4),
                    strip.height - 0.2,
                )),
            }
            strip.marks.extend(row.anchor.as_ref().map(|anchor| Mark::Anchor(anchor, [0.0; 2])));
            let rows_left = table.rows.len() - 1 - index;
            let is_near_an_end = index < 2 || rows_left < 3;
            strip.stays_with_next = rows_left > 0 && (table.stays_whole() || is_near_an_end);
            strip.head = vec![head.clone()];
            strips.push(strip);
        }
        strips
    }

    /// Narrow columns get all that they need, and the others share what is left.
    fn column_widths(&self, table: &Table, titles: &[Text], size: f64) -> Vec<f64> {
        let need = |column: usize| {
            let cells = table.rows.iter().map(|row| &row.cells[column]).chain([&titles[column]]);
            cells.map(|cell| length(&cell.0, size)).fold(0.0, f64::max) + 2.0 * PADDING[0] + 0.1
        };
        let mut widths: Vec<_> = (0..titles.len()).map(need).collect();
        let mut order: Vec<_> = (0..widths.len()).collect();
        order.sort_by(|&a, &b| widths[a].total_cmp(&widths[b]));
        let mut left = self.width;
        for (done, &column) in order.iter().enumerate() {
            widths[column] = widths[column].min(left / (order.len() - done) as f64);
            left -= widths[column];
        }
        // The column of a die stays as narrow as it is, so that all such tables line up.
        let first = usize::from(table.columns[0].1 == Align::Centre).min(widths.len() - 1);
        let extra = left / (widths.len() - first) as f64;
        widths[first..].iter_mut().for_each(|width| *width += extra);
        widths
    }

    fn row(&self, table: &Table, cells: &[Text], widths: &[f64], size: f64) -> Strip<'a> {
        let mut row = Strip::default();
        let mut x = 0.0;
        for ((cell, width), &(_, align)) in cells.iter().zip(widths).zip(&table.columns) {
            let mut y = PADDING[1];
            for line in self.lines(cell, size, self.inks.text, width - 2.0 * PADDING[0], align) {
                row.marks.extend(line.marks.into_iter().map(|it| it.moved([x + PADDING[0], y])));
                y += line.height;
            }
            row.height = row.height.max(y + PADDING[1]);
            x += width;
        }
        row
    }

    fn lines(
        &self,
        text: &Text,
        size: f64,
        ink: Colour,
        room: f64,
        align: Align,
    ) -> Vec<Strip<'a>> {
        let start = |line: &Text| match align {
            Align::Left => 0.0,
            Align::Centre => (room - length(&line.0, size)) / 2.0,
        };
        let lines = broken(text, size, [room; 2]);
        lines.iter().map(|line| self.line(line, size, ink, start(line))).collect()
    }

    fn line(&self, line: &Text, size: f64, ink: Colour, mut x: f64) -> Strip<'a> {
        let mut marks = Vec::new();
        for Span { words, face, link } in &line.0 {
            let colour = if link.is_some() { self.inks.accent } else { ink };
            let label = Label::new(words, *face, size, colour).starting_at([x, size]);
            let bounds = label.bounds();
            x += bounds.size[0];
            marks.extend(link.clone().map(|anchor| Mark::Link(bounds, anchor)));
            marks.push(Mark::Label(label));
        }
        Strip { height: size * LEADING, marks, ..Strip::default() }
    }

    fn rule(&self, thickness: f64, colour: Colour, y: f64) -> Mark<'a> {
        Mark::Fill(Rect { at: [0.0, y], size: [self.width, thickness] }, colour)
    }
}

fn outline(Rect { at: [x, y], size: [width, height] }: Rect) -> [Rect; 4] {
    const LINE: f64 = 0.6;
    let across = |y| Rect { at: [x, y], size: [width, LINE] };
    let down = |x| Rect { at: [x, y], size: [LINE, height] };
    [across(y), across(y + height - LINE), down(x), down(x + width - LINE)]
}

/// Keeps `strips` together, and perhaps with what follows them.
fn kept(mut strips: Vec<Strip<'_>>, gap: f64, stay_with_next: bool) -> Vec<Strip<'_>> {
    let count = strips.len();
    for (index, strip) in strips.iter_mut().enumerate() {
        strip.gap = if index == 0 { gap } else { 0.0 };
        strip.stays_with_next = stay_with_next || index + 1 < count;
    }
    strips
}

fn length(spans: &[Span], size: f64) -> f64 {
    spans.iter().map(|span| Lettering::condensed(span.face, size).width(&span.words)).sum()
}

/// At least one line. `rooms` are the widths of the first and of the rest.
fn broken(text: &Text, size: f64, rooms: [f64; 2]) -> Vec<Text> {
    let mut lines = Vec::new();
    let mut line = Text::default();
    let mut used = 0.0;
    for word in words(text, size, rooms[0].min(rooms[1])) {
        let visible = length(&trimmed(word.clone()).0, size);
        if !line.is_empty() && used + visible > rooms[lines.len().min(1)] {
            lines.push(trimmed(std::mem::take(&mut line)));
            used = 0.0;
        }
        used += length(&word.0, size);
        line += word;
    }
    lines.push(trimmed(line));
    lines
}

/// Each with the space after it. One that is longer than `room` comes in pieces.
fn words(text: &Text, size: f64, room: f64) -> Vec<Text> {
    let piece = |span: &Span, words: String| Text(vec![Span { words, ..span.clone() }]);
    let mut words = Vec::new();
    let mut word = Text::default();
    for span in &text.0 {
        for part in span.words.split_inclusive(' ') {
            word += piece(span, part.to_owned());
            if part.ends_with(' ') {
                words.push(std::mem::take(&mut word));
            }
        }
    }
    words.push(word);
    let letters =
        |span: &Span| span.words.chars().map(|it| piece(span, it.into())).collect::<Vec<_>>();
    let fitted = words.into_iter().flat_map(|word| match length(&trimmed(word.clone()).0, size) {
        length if length > room => word.0.iter().flat_map(letters).collect(),
        _ => vec![word],
    });
    fitted.collect()
}

fn trimmed(mut line: Text) -> Text {
    if let Some(last) = line.0.last_mut() {
        last.words.truncate(last.words.trim_end_matches(' ').len());
    }
    line
}
