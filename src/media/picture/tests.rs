use std::fs;
use std::io::Cursor;

use super::*;

fn saved(picture: &Picture, name: &str, paper: Paper) -> Result<Vec<u8>, Diagnostic> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    let outcome = picture.save(&Destination::new(&path), paper);
    assert_eq!(path.is_file(), outcome.is_ok());
    outcome.map(|_| fs::read(path).unwrap())
}

/// A black rectangle, in millimetres.
fn slab(width: f64, height: f64) -> Picture {
    Picture::new(&format!("<rect width='{width}' height='{height}'/>"), [width, height], 1.0)
}

fn pdf(picture: &Picture, paper: Paper) -> String {
    String::from_utf8_lossy(&saved(picture, "a.pdf", paper).unwrap()).into_owned()
}

fn pages(picture: &Picture, paper: Paper) -> usize {
    pdf(picture, paper).matches("/MediaBox").count()
}

#[test]
fn the_extension_names_the_format_in_any_letter_case() {
    for (name, start) in [("a.PNG", &b"\x89PNG"[..]), ("a.svg", b"<svg"), ("a.Pdf", b"%PDF")] {
        assert!(saved(&slab(9.0, 9.0), name, Paper::A4).unwrap().starts_with(start), "{name}");
    }
    for name in ["a.jpg", "png", ""] {
        let fault = saved(&slab(1.0, 1.0), name, Paper::A4).unwrap_err();
        assert!(fault.to_string().contains(".svg"), "{name}");
    }
}

#[test]
fn a_png_of_several_bands_has_every_row_in_its_place_and_knows_its_true_size() {
    let stripe = "<rect y='4090' width='1' height='8' fill='#f00'/>";
    let bytes = saved(&Picture::new(stripe, [4095.2, 4100.0], 0.1), "a.png", Paper::A4).unwrap();
    let mut reader = ::png::Decoder::new(Cursor::new(bytes)).read_info().unwrap();
    assert_eq!(reader.info().size(), (4096, 4100));
    assert_eq!(reader.info().pixel_dims.unwrap().xppu, 10_000);
    for y in 0..4100 {
        let green = if (4090..4098).contains(&y) { 0 } else { 255 };
        assert_eq!(reader.next_row().unwrap().unwrap().data()[..3], [255, green, green], "{y}");
    }
}

/// A4 shows 190x266 mm or 277x179 of the picture, and Letter 195.9x248.4 or 259.4x184.9.
#[test]
fn the_paper_is_turned_to_take_the_fewest_pages() {
    let sizes = [(190.0, 266.0), (277.0, 179.0), (195.0, 240.0), (380.0, 532.0), (554.0, 179.0)];
    let counts = |paper| sizes.map(|(width, height)| pages(&slab(width, height), paper));
    assert_eq!(counts(Paper::A4), [1, 1, 2, 4, 2]);
    assert_eq!(counts(Paper::Letter), [2, 2, 1, 6, 3]);
}

#[test]
fn blank_pages_are_left_out() {
    let dots = "<circle cx='9' cy='9' r='5'/><circle cx='890' cy='890' r='5'/>";
    assert_eq!(pages(&Picture::new(dots, [900.0, 900.0], 1.0), Paper::A4), 2);
    assert_eq!(pages(&Picture::new("", [900.0, 900.0], 1.0), Paper::A4), 1);
}

#[test]
fn pages_show_the_picture_at_true_size_and_meet_exactly() {
    let picture = Picture::new("<rect width='1520' height='1064'/>", [1520.0, 1064.0], 0.25);
    let pdf = pdf(&picture, Paper::A4);
    // 72 points to 25.4 mm; then 380x266 mm, moved left by one window of 190 on the second page.
    for command in ["2.83464", "10 21 190 266 re", "380 0 0 266 10 21 cm", "380 0 0 266 -180 21 cm"]
    {
        assert!(pdf.contains(command), "{command}");
    }
    assert!(pdf.contains("/MediaBox [0 0 595.27"));
}

#[test]
fn a_pdf_with_many_opacities_is_the_same_every_time() {
    let square = |tenths| format!("<rect width='9' height='9' fill-opacity='.{tenths}'/>");
    let picture = Picture::new(&(1..=9).map(square).collect::<String>(), [9.0; 2], 1.0);
    let first = pdf(&picture, Paper::A4);
    assert!(first.contains("/ca 0.9") && first == pdf(&picture, Paper::A4));
}

#[test]
fn a_halo_is_drawn_under_its_shape_and_where_its_group_is() {
    let halo = "<g transform='translate(3 4)' stroke='#fff' paint-order='stroke'>\
                <path d='M0 0H2V2Z'/></g>";
    let tree = Picture::new(halo, [9.0; 2], 1.0).tree().unwrap();
    let mut content = pdf_writer::Content::new();
    shapes::draw(tree.root(), &mut content, &mut shapes::Opacities::default());
    let commands = String::from_utf8(content.finish()).unwrap().replace('\n', " ");
    let (_, moved) = commands.split_once("1 0 0 1 3 4 cm").unwrap();
    assert!(moved.contains("0 0 m 2 0 l 2 2 l h S 0 0 m 2 0 l 2 2 l h f"), "{moved}");
}

#[test]
fn too_large_a_picture_is_refused_with_the_limit_before_it_is_even_read() {
    let refusal = |size, name| {
        saved(&Picture::new("<", size, 1.0), name, Paper::A4).unwrap_err().message().to_owned()
    };
    assert!(refusal([16385.0, 16384.0], "a.png").contains("16385x16384; the limit is 268435456"));
    assert!(refusal([65536.0, 1.0], "a.png").contains("65535 a side"));
    assert!(refusal([277.0 * 257.0, 1.0], "a.pdf").contains("257 pages; the limit is 256"));
    assert!(refusal([f64::INFINITY; 2], "a.pdf").contains("the limit"));
}

#[test]
fn too_many_shapes_are_refused_with_the_limit() {
    let thousand = "<path/>".repeat(1000);
    let elements = format!("<g id='a'>{thousand}</g>{}", "<use href='#a'/>".repeat(1000));
    let fault = saved(&Picture::new(&elements, [9.0; 2], 1.0), "a.png", Paper::A4).unwrap_err();
    assert!(fault.message().contains("1000000 shapes"), "{fault}");
}

#[test]
fn words_are_never_read_as_markup() {
    let words = Lettering::regular(9.0).write("'/><a> & \0\u{ffff}", [0.0, 9.0], "#000");
    let picture = Picture::new(&words, [99.0, 12.0], 1.0);
    assert!(picture.svg.contains("&apos;/>&lt;a> &amp; ??"));
    assert_eq!(picture.tree().unwrap().root().children().len(), 2);
}
