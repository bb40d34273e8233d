//! Strips, dealt into columns and pages.

use std::collections::BTreeMap;

use super::strips::{Setter, Strip};
use super::{Block, Document, FOOT, Figure, Heading, Label, MARGIN, Rect, sheet};
use crate::colour::Colour;
use crate::media::picture::Face;

const GUTTER: f64 = 18.0;
/// Between columns and what stands above them.
const COLUMNS_GAP: f64 = 3.0;

#[derive(Default)]
pub struct Page<'a> {
    /// In the order in which they are drawn and read.
    pub marks: Vec<Mark<'a>>,
}

#[derive(Clone)]
pub enum Mark<'a> {
    Label(Label),
    Fill(Rect, Colour),
    /// A figure's shapes, with their top left corner.
    Shapes(&'a Figure, [f64; 2]),
    Link(Rect, String),
    Anchor(&'a str, [f64; 2]),
    Section(&'a Heading),
    Entry(&'a Heading),
    /// Becomes a label, which ends where this one is, once the anchor's page is known.
    PageOf(&'a str, Label),
}

impl<'a> Mark<'a> {
    pub(super) fn of_figure(figure: &'a Figure, at: [f64; 2]) -> Vec<Self> {
        let labels = figure.labels.iter().cloned().map(Self::Label);
        let links = figure.links.iter().map(|(area, anchor)| Self::Link(*area, anchor.clone()));
        let marks = [Self::Shapes(figure, [0.0; 2])].into_iter().chain(labels).chain(links);
        marks.map(|mark| mark.moved(at)).collect()
    }

    pub(super) fn moved(mut self, [right, down]: [f64; 2]) -> Self {
        match &mut self {
            Self::Label(Label { at, .. })
            | Self::PageOf(_, Label { at, .. })
            | Self::Fill(Rect { at, .. }, _)
            | Self::Link(Rect { at, .. }, _)
            | Self::Shapes(_, at)
            | Self::Anchor(_, at) => *at = [at[0] + right, at[1] + down],
            Self::Section(_) | Self::Entry(_) => {}
        }
        self
    }
}

impl Page<'_> {
    pub fn labels(&self) -> impl Iterator<Item = &Label> {
        self.marks.iter().filter_map(|mark| match mark {
            Mark::Label(label) => Some(label),
            _ => None,
        })
    }
}

/// For each anchor, the index of its page and its place there.
pub fn anchors<'a>(pages: &[Page<'a>]) -> BTreeMap<&'a str, (usize, [f64; 2])> {
    let mut anchors = BTreeMap::new();
    for (index, page) in pages.iter().enumerate() {
        for mark in &page.marks {
            if let Mark::Anchor(name, at) = *mark {
                anchors.insert(name, (index, at));
            }
        }
    }
    anchors
}

pub fn lay_out(document: &Document) -> Vec<Page<'_>> {
    let [width, height] = sheet(document.paper);
    let width = width - 2.0 * MARGIN;
    let mut flow = Flow {
        wide: Setter::new(document, width),
        narrow: Setter::new(document, (width - GUTTER) / 2.0),
        second_column: (width + GUTTER) / 2.0,
        depth: height - MARGIN - FOOT,
        pages: vec![Page::default()],
        used: 0.0,
    };
    flow.add(flow.wide.title(), &document.cover);
    for section in &document.sections {
        flow.add(flow.wide.section(&section.heading), &section.blocks);
    }
    let mut pages = flow.pages;
    number_contents(&mut pages);
    add_feet(document, &mut pages);
    pages
}

struct Flow<'a> {
    wide: Setter<'a>,
    narrow: Setter<'a>,
    /// How far to the right of the first it is.
    second_column: f64,
    /// The height of a page between its margins, and how much of the last one's is taken.
    depth: f64,
    used: f64,
    pages: Vec<Page<'a>>,
}

impl<'a> Flow<'a> {
    fn add(&mut self, title: Vec<Strip<'a>>, blocks: &'a [Block]) {
        let mut wide = title;
        for block in blocks {
            if matches!(block, Block::Columns(_)) {
                let narrow = self.narrow.block(block);
                // What leads in to the columns must not be left at the foot of a page.
                let first = narrow.iter().position(|it| !it.stays_with_next).map_or(0, |it| it + 1);
                let reserve = (COLUMNS_GAP + height(&narrow[..first])).max(self.depth / 6.0);
                self.across(std::mem::take(&mut wide), reserve);
                self.in_columns(&narrow);
            } else {
                wide.extend(self.wide.block(block));
            }
        }
        self.across(wide, 0.0);
    }

    /// If the last strip stays with the next, there must be `reserve` left under it.
    fn across(&mut self, mut strips: Vec<Strip<'a>>, reserve: f64) {
        let Some(last) = strips.last_mut() else { return };
        let reserve = if last.stays_with_next { reserve } else { 0.0 };
        last.height += reserve;
        let mut strips = &strips[..];
        while let Some(first) = strips.first() {
            let top = if self.used > 0.0 { self.used + first.gap } else { 0.0 };
            let (now, later) = strips.split_at(self.fitting(strips, top));
            self.place(now, [0.0, top]);
            self.used = top + height(now);
            strips = later;
            if !strips.is_empty() {
                self.turn_page();
            }
        }
        self.used -= reserve;
    }

    /// The last two columns are made as even as they can be.
    fn in_columns(&mut self, mut strips: &[Strip<'a>]) {
        while !strips.is_empty() {
            let top = if self.used > 0.0 { self.used + COLUMNS_GAP } else { 0.0 };
            let mut split = self.fitting(strips, top);
            let end = split + self.fitting(&strips[split..], top);
            let (now, later) = strips.split_at(end);
            let taller = |split: usize| height(&now[..split]).max(height(&now[split..]));
            if later.is_empty() {
                // Better a little uneven than parted in the middle of an entry.
                let cost = |split: usize| {
                    let is_between_entries = now.get(split).is_none_or(|next| next.starts_an_entry);
                    taller(split) + if is_between_entries { 0.0 } else { 60.0 }
                };
                let fits = |&split: &usize| top + taller(split) <= self.depth;
                let splits =
                    (1..split).filter(|&split| !now[split - 1].stays_with_next).filter(fits);
                split = splits.rev().fold(split, |a, b| if cost(b) < cost(a) { b } else { a });
            }
            self.used = top + taller(split);
            self.place(&now[..split], [0.0, top]);
            self.place(&now[split..], [self.second_column, top]);
            strips = later;
            if !strips.is_empty() {
                self.turn_page();
            }
        }
    }

    /// How many of `strips` go in a column that starts at `top`. Those that stay together are
    /// parted only if no column could hold them.
    fn fitting(&self, strips: &[Strip<'a>], top: f64) -> usize {
        let Some(first) = strips.first() else { return 0 };
        let mut bottom = top - first.gap + height(&first.head);
        let within = strips.iter().take_while(|strip| {
            bottom += strip.gap + strip.height;
            bottom <= self.depth
        });
        match within.count() {
            count if count == strips.len() => count,
            count => match strips[..count].iter().rposition(|strip| !strip.stays_with_next) {
                Some(last) => before_a_stub(strips, last + 1),
                None if top == 0.0 => count.max(1),
                None => 0,
            },
        }
    }

    fn place(&mut self, strips: &[Strip<'a>], [x, top]: [f64; 2]) {
        let (Some(first), Some(page)) = (strips.first(), self.pages.last_mut()) else { return };
        let mut y = top - first.gap;
        for strip in first.head.iter().chain(strips) {
            y += strip.gap;
            page.marks
                .extend(strip.marks.iter().map(|it| it.clone().moved([MARGIN + x, MARGIN + y])));
            y += strip.height;
        }
    }

    fn turn_page(&mut self) {
        self.pages.push(Page::default());
        self.used = 0.0;
    }
}

/// Where to end a column that could hold `count` strips: sooner, if that saves parting an entry
/// near its start.
fn before_a_stub(strips: &[Strip<'_>], count: usize) -> usize {
    const STUB: f64 = 130.0;
    let start = strips[..=count].iter().rposition(|strip| strip.starts_an_entry);
    let is_a_stub = |&start: &usize| {
        start > 0 && !strips[start - 1].stays_with_next && height(&strips[start..count]) < STUB
    };
    start.filter(is_a_stub).unwrap_or(count)
}

/// At the top of a column.
fn height(strips: &[Strip<'_>]) -> f64 {
    let Some(first) = strips.first() else { return 0.0 };
    first.head.iter().chain(strips).map(|strip| strip.gap + strip.height).sum::<f64>() - first.gap
}

fn number_contents(pages: &mut [Page<'_>]) {
    let anchors = anchors(pages);
    for mark in pages.iter_mut().flat_map(|page| &mut page.marks) {
        if let Mark::PageOf(anchor, label) = mark {
            let text = (anchors[anchor].0 + 1).to_string();
            *mark = Mark::Label(Label { text, ..label.clone() }.ending_at(label.at));
        }
    }
}

/// The title on the left. On the right, the section, the range of its tags, and the page's number.
fn add_feet(document: &Document, pages: &mut [Page<'_>]) {
    let [width, height] = sheet(document.paper);
    let baseline = height - FOOT + 18.0;
    let quiet = |text: &str| Label::new(text, Face::Italic, 7.5, document.inks().quiet);
    let mut section = String::new();
    for (number, page) in (1..).zip(pages) {
        let mut tags = Vec::new();
        for mark in &page.marks {
            match mark {
                Mark::Section(heading) => section.clone_from(&heading.title),
                Mark::Entry(heading) => {
                    tags.extend(heading.tag.iter().map(|it| (section.clone(), it)))
                }
                _ => {}
            }
        }
        let place = match &tags[..] {
            [(section, first), .., (_, last)] => format!("{section}, {first} to {last}"),
            _ => section.clone(),
        };
        let number = Label::new(format!("{number}"), Face::Bold, 8.5, document.inks().text);
        let foot = [
            quiet(&document.title).cut_to(width / 2.0 - MARGIN).starting_at([MARGIN, baseline]),
            quiet(&place).ending_at([width - MARGIN - 24.0, baseline]),
            number.ending_at([width - MARGIN, baseline]),
        ];
        page.marks.extend(foot.map(Mark::Label));
    }
}
