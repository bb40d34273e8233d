//! A picture as a PDF: stored once, and shown through a different window on each page.

use std::collections::HashMap;

use pdf_writer::{Content, Finish, Name, Pdf, Rect, Ref};
use resvg::usvg::{Options, Tree};

use super::marks::marks;
use super::tiling::{MARGIN, Place, Tiling};
use super::{Paper, Picture, undrawable};
use crate::files::Diagnostic;

const POINTS_PER_MILLIMETRE: f32 = 72.0 / 25.4;
const PICTURE: Name = Name(b"Picture");
const MARKS: Name = Name(b"Marks");

pub fn encode(picture: &Picture, paper: Paper) -> Result<Vec<u8>, Diagnostic> {
    Tiling::check(picture, paper)?;
    let tree = picture.tree()?;
    let tiling = Tiling::best(picture, &tree, paper)?;
    let [width, height] = tiling.sheet.map(|length| length as f32 * POINTS_PER_MILLIMETRE);

    let mut pdf = Pdf::new();
    let mut ids = Ref::new(1);
    let catalog = ids.bump();
    let parent = ids.bump();
    let drawing = embed(&tree, &mut pdf, &mut ids)?;
    let mut pages = Vec::new();
    for (index, &place) in tiling.pages.iter().enumerate() {
        let marks = embed(&overlay(&tiling, index, place)?, &mut pdf, &mut ids)?;
        let id = ids.bump();
        let contents = ids.bump();
        pdf.stream(contents, &compose(picture, &tiling, place));
        let mut page = pdf.page(id);
        page.parent(parent).media_box(Rect::new(0.0, 0.0, width, height)).contents(contents);
        page.resources().x_objects().pair(PICTURE, drawing).pair(MARKS, marks);
        page.finish();
        pages.push(id);
    }
    pdf.pages(parent).count(pages.len() as i32).kids(pages);
    // Left to themselves, many viewers shrink a page to print it.
    pdf.catalog(catalog)
        .pages(parent)
        .viewer_preferences()
        .pair(Name(b"PrintScaling"), Name(b"None"));
    Ok(pdf.finish())
}

fn overlay(tiling: &Tiling, index: usize, place: Place) -> Result<Tree, Diagnostic> {
    let [width, height] = tiling.sheet;
    let marks = marks(tiling, index, place);
    let svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}'>{marks}</svg>"
    );
    Tree::from_str(&svg, &Options::default()).map_err(undrawable)
}

/// Adds `tree` to `pdf` as an object that fills the unit square.
fn embed(tree: &Tree, pdf: &mut Pdf, ids: &mut Ref) -> Result<Ref, Diagnostic> {
    let (chunk, root) = svg2pdf::to_chunk(tree, Default::default()).map_err(undrawable)?;
    let mut renamed = HashMap::new();
    let mut rename = |old| *renamed.entry(old).or_insert_with(|| ids.bump());
    pdf.extend(&chunk.renumber(&mut rename));
    Ok(rename(root))
}

/// One page's drawing commands. A PDF measures up from the bottom.
fn compose(picture: &Picture, tiling: &Tiling, place: Place) -> Vec<u8> {
    let [[width, height], [across, down], [left, top], [sheet_width, sheet_height]] =
        [picture.millimetres(), tiling.window(), tiling.corner(place), tiling.sheet]
            .map(|pair| pair.map(|length| length as f32));
    let margin = MARGIN as f32;
    let ceiling = sheet_height - MARGIN as f32;
    let mut content = Content::new();
    content.transform([POINTS_PER_MILLIMETRE, 0.0, 0.0, POINTS_PER_MILLIMETRE, 0.0, 0.0]);
    content.save_state().rect(margin, ceiling - down, across, down).clip_nonzero().end_path();
    content.transform([width, 0.0, 0.0, height, margin - left, ceiling + top - height]);
    content.x_object(PICTURE).restore_state();
    content.transform([sheet_width, 0.0, 0.0, sheet_height, 0.0, 0.0]).x_object(MARKS);
    content.finish()
}
