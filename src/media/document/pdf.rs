//! A document as a PDF, with real text, links and bookmarks.

use std::collections::BTreeMap;

use pdf_writer::types::{AnnotationType, PageMode};
use pdf_writer::writers::Destination;
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Ref, Str, TextStr};
use resvg::usvg::{Options, Tree};

use super::fonts::Subset;
use super::pages::anchors;
use super::{Document, Heading, Label, Mark, Page, Rect, sheet};
use crate::colour::Colour;
use crate::files::Diagnostic;
use crate::media::picture::shapes::{self, Opacities, deflated, rounded};
use crate::media::picture::{Face, undrawable};

const FONT_NAMES: [Name<'static>; 3] = [Name(b"R"), Name(b"B"), Name(b"I")];

struct Writer<'a> {
    pdf: Pdf,
    ids: Ref,
    sheet: [f32; 2],
    page_ids: Vec<Ref>,
    anchors: BTreeMap<&'a str, (usize, [f64; 2])>,
    subsets: [Subset; 3],
}

pub fn encode(document: &Document) -> Result<Vec<u8>, Diagnostic> {
    let pages = document.pages();
    let mut ids = Ref::new(1);
    let [catalog, parent, fonts, outline, about] = [(); 5].map(|()| ids.bump());
    let mut writer = Writer {
        pdf: Pdf::new(),
        page_ids: pages.iter().map(|_| ids.bump()).collect(),
        ids,
        sheet: sheet(document.paper).map(|length| length as f32),
        anchors: anchors(&pages),
        subsets: Default::default(),
    };
    for (index, page) in pages.iter().enumerate() {
        writer.page(page, index, parent, fonts)?;
    }
    writer.fonts(fonts)?;
    writer.outline(&pages, outline);

    let Writer { mut pdf, page_ids, .. } = writer;
    pdf.pages(parent).count(page_ids.len() as i32).kids(page_ids);
    pdf.document_info(about).title(TextStr(&document.title)).subject(TextStr(&document.subtitle));
    let mut catalog = pdf.catalog(catalog);
    catalog.pages(parent).outlines(outline).page_mode(PageMode::UseOutlines).lang(TextStr("en"));
    // Shrunk to fit, as many viewers would print it, the smallest text would be too small.
    catalog.viewer_preferences().pair(Name(b"PrintScaling"), Name(b"None"));
    catalog.finish();
    Ok(pdf.finish())
}

impl Writer<'_> {
    fn page(
        &mut self,
        page: &Page<'_>,
        index: usize,
        parent: Ref,
        fonts: Ref,
    ) -> Result<(), Diagnostic> {
        let mut content = Content::new();
        let mut opacities = Opacities::default();
        let mut links = Vec::new();
        for mark in &page.marks {
            match mark {
                Mark::Label(label) => self.write(label, &mut content),
                Mark::Fill(area, colour) => {
                    let [x, y, width, height] = self.upward(*area);
                    paint(*colour, &mut content).rect(x, y, width, height).fill_nonzero();
                }
                Mark::Shapes(figure, at) => {
                    let tree = Tree::from_str(&figure.svg(""), &Options::default());
                    let [x, y] = [at[0] as f32, self.sheet[1] - at[1] as f32];
                    // An SVG's pixels are three quarters of a point, and run down the page.
                    content.save_state().transform([0.75, 0.0, 0.0, -0.75, x, y]);
                    shapes::draw(tree.map_err(undrawable)?.root(), &mut content, &mut opacities);
                    content.restore_state();
                }
                Mark::Link(area, anchor) => links.extend(self.link(*area, anchor)),
                _ => {}
            }
        }
        let contents = self.ids.bump();
        self.pdf.stream(contents, &deflated(&content.finish())).filter(Filter::FlateDecode);

        let [width, height] = self.sheet;
        let mut page = self.pdf.page(self.page_ids[index]);
        page.parent(parent).media_box(pdf_writer::Rect::new(0.0, 0.0, width, height));
        page.contents(contents).annotations(links);
        let mut resources = page.resources();
        resources.pair(Name(b"Font"), fonts);
        opacities.list_in(&mut resources);
        Ok(())
    }

    fn write(
        &mut self,
        Label { text, lettering, colour, at: [x, y] }: &Label,
        content: &mut Content,
    ) {
        if text.is_empty() {
            return;
        }
        let face = lettering.face as usize;
        let [x, y] = [*x as f32, self.sheet[1] - *y as f32].map(rounded);
        paint(*colour, content).begin_text().set_font(FONT_NAMES[face], lettering.size as f32);
        content.set_text_matrix([lettering.stretch as f32, 0.0, 0.0, 1.0, x, y]);
        content.show(Str(&self.subsets[face].encode(text))).end_text();
    }

    fn link(&mut self, area: Rect, anchor: &str) -> Option<Ref> {
        let place = self.place(anchor)?;
        let [x, y, width, height] = self.upward(area);
        let id = self.ids.bump();
        let mut link = self.pdf.annotation(id);
        link.subtype(AnnotationType::Link).border(0.0, 0.0, 0.0, None);
        link.rect(pdf_writer::Rect::new(x, y, rounded(x + width), rounded(y + height)));
        lead_to(place, link.insert(Name(b"Dest")).start());
        Some(id)
    }

    fn fonts(&mut self, id: Ref) -> Result<(), Diagnostic> {
        let mut fonts = Vec::new();
        for ((face, name), subset) in Face::ALL.into_iter().zip(FONT_NAMES).zip(&self.subsets) {
            if !subset.is_empty() {
                fonts.push((name, subset.embed(face, &mut self.pdf, &mut self.ids)?));
            }
        }
        self.pdf.indirect(id).dict().pairs(fonts);
        Ok(())
    }

    /// A bookmark for each section, with its entries folded under it.
    fn outline(&mut self, pages: &[Page<'_>], root: Ref) {
        let mut sections: Vec<(&Heading, Vec<&Heading>)> = Vec::new();
        for mark in pages.iter().flat_map(|page| &page.marks) {
            match (mark, sections.last_mut()) {
                (Mark::Section(heading), _) => sections.push((heading, Vec::new())),
                (Mark::Entry(heading), Some((_, entries))) => entries.push(heading),
                _ => {}
            }
        }
        let ids = self.bookmarks(&sections, root);
        let mut outline = self.pdf.outline(root);
        if let (Some(&first), Some(&last)) = (ids.first(), ids.last()) {
            outline.first(first).last(last).count(ids.len() as i32);
        }
    }

    fn bookmarks(&mut self, headings: &[(&Heading, Vec<&Heading>)], parent: Ref) -> Vec<Ref> {
        let ids: Vec<_> = headings.iter().map(|_| self.ids.bump()).collect();
        for (index, (heading, entries)) in headings.iter().enumerate() {
            let entries: Vec<_> = entries.iter().map(|&entry| (entry, Vec::new())).collect();
            let children = self.bookmarks(&entries, ids[index]);
            let place = self.place(&heading.anchor);
            let mut item = self.pdf.outline_item(ids[index]);
            item.title(TextStr(&heading.words())).parent(parent);
            if let Some(before) = index.checked_sub(1) {
                item.prev(ids[before]);
            }
            if let Some(&after) = ids.get(index + 1) {
                item.next(after);
            }
            if let (Some(&first), Some(&last)) = (children.first(), children.last()) {
                item.first(first).last(last).count(-(children.len() as i32));
            }
            if let Some(place) = place {
                lead_to(place, item.dest());
            }
        }
        ids
    }

    /// Its page, and a point a little above and to the left of it.
    fn place(&self, anchor: &str) -> Option<(Ref, [f32; 2])> {
        let &(page, [x, y]) = self.anchors.get(anchor)?;
        Some((self.page_ids[page], [x as f32 - 8.0, self.sheet[1] - y as f32 + 8.0].map(rounded)))
    }

    /// Its left, bottom, width and height: a PDF measures up from the foot of the page.
    fn upward(&self, Rect { at: [x, y], size: [width, height] }: Rect) -> [f32; 4] {
        [x, f64::from(self.sheet[1]) - y - height, width, height].map(|it| rounded(it as f32))
    }
}

fn lead_to((page, [x, y]): (Ref, [f32; 2]), destination: Destination<'_>) {
    destination.page(page).xyz(x, y, None);
}

fn paint(Colour { r, g, b }: Colour, content: &mut Content) -> &mut Content {
    let [r, g, b] = shapes::shares([r, g, b]);
    content.set_fill_rgb(r, g, b)
}
