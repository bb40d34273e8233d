use std::fs;

use super::*;
use crate::media::picture::Face;

const HOSTILE: &str = "<b>&'*x*[y](z)|`\\ www.a.b";

fn document(blocks: Vec<Block>) -> Document {
    Document {
        title: HOSTILE.to_owned(),
        subtitle: HOSTILE.to_owned(),
        paper: Paper::A4,
        is_low_ink: false,
        cover: vec![Block::Contents],
        sections: vec![Section { heading: Heading::new(HOSTILE, "one"), blocks }],
    }
}

fn figure() -> Block {
    let label = Label::new(HOSTILE, Face::Regular, 8.0, Colour::hex(0)).starting_at([0.0, 9.0]);
    Block::Figure(Figure {
        name: "map".to_owned(),
        description: HOSTILE.to_owned(),
        size: [200.0, 20.0],
        shapes: "<rect width='9' height='9'/>".to_owned(),
        labels: vec![label],
        links: vec![(Rect::round([5.0; 2], 5.0), "one".to_owned())],
    })
}

fn one_of_each() -> Document {
    let mut table = Table::new([(HOSTILE, Align::Left)]);
    table.add([Text::link(HOSTILE, "one")]);
    document(vec![
        Block::Heading(Heading { tag: Some(HOSTILE.to_owned()), ..Heading::new(HOSTILE, "two") }),
        Block::Paragraph(format!("1. {HOSTILE}").into()),
        Block::Field("Has.", Text::italic(HOSTILE)),
        Block::Table(table),
        figure(),
    ])
}

#[test]
fn words_are_never_read_as_markup() {
    let html = html::encode(&one_of_each());
    assert_eq!(html.matches("&lt;b>&amp;&apos;").count(), html.matches("*x*").count());
    assert_eq!(html.matches("*x*").count(), 13);

    let (markdown, _) = markdown::encode(&one_of_each(), Some("a.md".as_ref()));
    let safe = r"\<b\>\&'\*x\*\[y\](z)\|\`\\ www\.a.b";
    assert_eq!(markdown.matches(safe).count(), 11);
    assert_eq!(markdown.matches("(z)").count(), 11);
    assert!(markdown.contains(&format!("\n1\\. {safe}\n")));
}

#[test]
fn every_word_is_set_once_in_order_and_within_the_margins() {
    let words: Vec<_> = (0..6000).map(|n| format!("w{n}")).collect();
    let mut table = Table::new([("head", Align::Left)]);
    words[3000..3200].iter().for_each(|word| table.add([word.as_str().into()]));
    let mut blocks = vec![Block::Paragraph(words[..3000].join(" ").into()), Block::Table(table)];
    blocks.extend(words[3200..].chunks(70).map(|it| Block::Field("Has.", it.join(" ").into())));
    blocks.push(Block::Paragraph("W".repeat(300).into()));
    let document = document(vec![Block::Columns(blocks)]);

    let pages = document.pages();
    let labels = || pages.iter().flat_map(Page::labels);
    let set = labels().flat_map(|label| label.text.split(' '));
    let is_numbered =
        |word: &&str| word.strip_prefix('w').is_some_and(|n| n.parse::<u32>().is_ok());
    assert!(set.filter(is_numbered).eq(words.iter().map(String::as_str)));
    assert_eq!(labels().map(|label| label.text.matches('W').count()).sum::<usize>(), 300);
    // 200 rows of 13 points are more than three columns of A4.
    assert!(labels().filter(|label| label.text == "head").count() >= 4);
    for Rect { at: [x, y], size: [width, height] } in labels().map(Label::bounds) {
        assert!(x > 35.9 && x + width < 559.4 && y > 36.0 && y + height < 820.0, "{x} {y}");
    }
}

#[test]
fn the_contents_give_the_page_on_which_a_section_starts() {
    let mut document = document(vec![Block::Paragraph("word ".repeat(4000).into())]);
    document.sections.push(Section { heading: Heading::new("Last", "last"), blocks: Vec::new() });
    let pages = document.pages();
    let first: Vec<_> = pages[0].labels().map(|label| label.text.as_str()).collect();
    let entry = first.iter().position(|&text| text == "Last").unwrap();
    assert!(pages.len() > 2 && pages[pages.len() - 1].labels().any(|label| label.text == "Last"));
    assert_eq!(first[entry + 1], pages.len().to_string());
}

#[test]
fn a_sections_heading_is_never_left_at_the_foot_of_a_page() {
    let mut pages_seen = BTreeSet::new();
    for depth in 380..480 {
        let Block::Figure(figure) = figure() else { unreachable!() };
        let filler = Block::Figure(Figure { size: [200.0, f64::from(depth)], ..figure });
        let mut table = Table::new([("head", Align::Left)]);
        (0..12).for_each(|row| table.add([row.into()]));
        let blocks = vec![Block::Columns(vec![Block::Table(table)])];
        let mut document = document(vec![filler]);
        document.cover.clear();
        document.sections.push(Section { heading: Heading::new("Last", "last"), blocks });
        let pages = document.pages();
        let page_of = |text| {
            let is_it = |label: &Label| label.text == text && label.lettering.face == Face::Bold;
            pages.iter().position(|page| page.labels().any(is_it))
        };
        assert_eq!(page_of("Last"), page_of("head"), "{depth}");
        pages_seen.insert(page_of("Last"));
    }
    assert_eq!(pages_seen.len(), 2);
}

#[test]
fn a_pdf_has_its_links_its_bookmarks_and_the_meaning_of_every_letter() {
    let mut document = one_of_each();
    document.subtitle = "漢é".to_owned();
    let pdf = String::from_utf8_lossy(&pdf::encode(&document).unwrap()).into_owned();
    // The contents, the table and the figure; then the section and its entry.
    assert_eq!(pdf.matches("/Subtype /Link").count(), 3);
    assert_eq!(pdf.matches("/Dest [").count(), 5);
    assert!(pdf.contains("<6F22>") && pdf.contains("<00E9>") && pdf.contains("/FontFile2"));
    assert_eq!(String::from_iter(document.missing_letters()), "漢");
}

#[test]
fn markdown_keeps_its_map_beside_it_and_spares_a_file_that_is_not_ours() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let to = Destination::new(path("my (1).md"));
    fs::write(path("my (1)-map.svg"), "mine").unwrap();
    assert!(one_of_each().save(&to).unwrap_err().message().contains("my (1)-map.svg"));
    assert!(!to.path().exists());

    fs::remove_file(path("my (1)-map.svg")).unwrap();
    one_of_each().save(&to).unwrap();
    document(vec![figure()]).save(&to).unwrap();
    assert!(fs::read_to_string(to.path()).unwrap().contains("](my%20%281%29-map.svg)"));
    assert!(fs::read(path("my (1)-map.svg")).unwrap().starts_with(b"<svg"));

    let (streamed, beside) = markdown::encode(&one_of_each(), None);
    assert!(beside.is_empty() && streamed.contains("](data:image/svg+xml,%3Csvg"));
}
