use std::fs;
use std::path::Path;

use super::*;
use crate::catan::{Chit, Config, Port, Resource, judge};
use crate::content::Content;
use crate::files::Destination;
use crate::hex::Side;
use crate::media::picture::Paper;
use crate::random::Seed;

const SMALL: Look = Look { side: 40.0, chit_radius: 10.0, margin: 0.5, turns_at_random: false };

fn base() -> Board {
    use Tile::{Desert, Fields, Forest, Mine, Mountain, Wheat};
    let columns: [&[(Tile, u8)]; 5] = [
        &[(Mountain, 10), (Fields, 2), (Forest, 9)],
        &[(Wheat, 12), (Mine, 6), (Fields, 4), (Mine, 10)],
        &[(Wheat, 9), (Forest, 11), (Desert, 0), (Forest, 3), (Mountain, 8)],
        &[(Forest, 8), (Mountain, 3), (Wheat, 4), (Fields, 5)],
        &[(Mine, 5), (Wheat, 6), (Fields, 11)],
    ];
    let mut board = Board::of_water(&[3, 4, 5, 4, 3], Seed(2718));
    for (spot, (tile, number)) in board.spots.iter_mut().zip(columns.concat()) {
        spot.tile = tile;
        spot.chit = tile.takes_chit().then_some(Chit(number));
    }
    let coasts = [0, 1, 6, 11, 15, 17, 16, 12, 3].into_iter().zip([5, 4, 4, 3, 2, 2, 1, 0, 0]);
    let ports = coasts.enumerate().map(|(index, (spot, side))| Port {
        hex: board.spots[spot].hex,
        side: Side::ALL[side],
        resource: (index % 2 == 0).then(|| Resource::ALL[index / 2]),
        rate: 2 + u8::from(index % 2 == 1),
    });
    board.ports = ports.collect();
    board
}

fn saved(board: &Board, look: &Look, name: &str, paper: Paper) -> Vec<u8> {
    bytes(&picture(board, look), name, paper)
}

fn bytes(picture: &Picture, name: &str, paper: Paper) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    picture.save(&Destination::new(folder.path().join(name)), paper).unwrap();
    fs::read(folder.path().join(name)).unwrap()
}

fn svg(board: &Board) -> String {
    String::from_utf8(saved(board, &SMALL, "a.svg", Paper::A4)).unwrap()
}

fn setup(board: &Board, paper: Paper) -> Picture {
    let config = Config::load(&Content::built_in(), Path::new("base")).unwrap();
    sheet(board, &judge(&config, board), paper)
}

fn setup_svg(board: &Board) -> String {
    String::from_utf8(bytes(&setup(board, Paper::A4), "a.svg", Paper::A4)).unwrap()
}

/// Everything that is written, in order.
fn words(svg: &str) -> String {
    let labels = svg.split("aria-label='").skip(1).map(|rest| rest.split('\'').next().unwrap());
    labels.collect::<Vec<_>>().join("|")
}

#[test]
fn a_setup_sheet_counts_the_pieces_of_the_box() {
    let board = Board { title: "Our <isle>".into(), notes: vec!["Play to ten.".into()], ..base() };
    let words = words(&setup_svg(&board));
    for list in [
        "Our &lt;isle>|seed 2718",
        "Tiles|4 sheep|4 wheat|3 ore|3 brick|4 wood|1 desert|Chits|×1|×2|×2|×2|×2|×2|×2|×2|×2|×1|",
        "Ports|3:1|4 any|2:1|1 brick|2:1|1 ore|2:1|1 sheep|2:1|1 wheat|2:1|1 wood|How",
        "How to play|Play to ten.",
    ] {
        assert!(words.contains(list), "{list} is not in {words}");
    }
}

#[test]
fn a_setup_sheet_is_one_page_turned_to_suit_the_board() {
    let wordy = Board { notes: vec!["many words ".repeat(36); 4], ..base() };
    let wide = Board::of_water(&[2, 3, 2, 3, 2, 3, 2, 3, 2], Seed(1));
    // In points: A4 is 595 by 842, and Letter 612 by 792.
    for (board, paper, width) in
        [(base(), Paper::A4, 595), (wordy, Paper::Letter, 612), (wide, Paper::A4, 841)]
    {
        let pdf = bytes(&setup(&board, paper), "a.pdf", paper);
        let pdf = String::from_utf8_lossy(&pdf);
        assert_eq!(pdf.matches("/MediaBox").count(), 1);
        assert!(pdf.contains(&format!("/MediaBox [0 0 {width}")), "{width}");
    }
}

#[test]
fn no_picture_tells_what_is_under_the_fog() {
    let mut board = base();
    for index in [4, 8, 9] {
        board.spots[index].is_hidden = true;
    }
    board.spots[9].tile = Tile::Water;
    let mut shuffled = board.clone();
    for (to, from) in [(4, 8), (8, 9), (9, 4)] {
        shuffled.spots[to].tile = board.spots[from].tile;
        shuffled.spots[to].chit = board.spots[from].chit;
    }
    assert!(svg(&board) == svg(&shuffled));
    assert_eq!(svg(&board).matches("href='#fog'").count(), 3);

    let verdict = judge(&Config::load(&Content::built_in(), Path::new("base")).unwrap(), &base());
    assert!(sheet(&board, &verdict, Paper::A4) == sheet(&shuffled, &verdict, Paper::A4));
    assert!(words(&setup_svg(&board)).contains("face down|1 brick|1 wood|1 water|Fog chits"));
}

#[test]
fn a_board_that_its_seed_does_not_deal_says_so() {
    let board = Board { is_by_hand: true, ..base() };
    for svg in [svg(&board), setup_svg(&board)] {
        assert!(words(&svg).contains("seed 2718, and by hand"));
    }
}

#[test]
fn a_port_shows_its_own_rate() {
    let mut board = base();
    board.ports[0].rate = 4;
    assert_eq!(svg(&board).matches("aria-label='4:1'").count(), 1);
}

#[test]
fn a_hex_is_79_mm_across_the_flats_whatever_its_pixels() {
    for side in [123.4, 400.0, 5000.0] {
        let look = Look { side, margin: 0.0, ..Look::default() };
        let height = |hexes| picture(&Board::of_water(&[hexes], Seed(1)), &look).millimetres()[1];
        assert!((height(11) - height(1) - 790.0).abs() < 0.4, "{side}");
    }
}

#[test]
fn neighbours_are_a_hex_and_a_margin_apart_in_pixels() {
    let height = |hexes| {
        let png = saved(&Board::of_water(&[hexes], Seed(1)), &SMALL, "a.png", Paper::A4);
        f64::from(u32::from_be_bytes(png[20..24].try_into().unwrap()))
    };
    assert!((height(11) - height(1) - 10.0 * (40.0 * 3_f64.sqrt() + 0.5)).abs() < 1.0);
}

/// The land alone is 365x395 mm, and with its ports it is too wide for two pages.
#[test]
fn the_base_game_takes_six_pages() {
    for paper in [Paper::A4, Paper::Letter] {
        let pdf = saved(&base(), &Look::default(), "a.pdf", paper);
        assert_eq!(String::from_utf8_lossy(&pdf).matches("/MediaBox").count(), 6);
    }
}

/// The numbers that follow `start` in `text`, up to the next bracket.
fn numbers_after(text: &str, start: &str) -> Vec<f64> {
    let inside = text.split_once(start).unwrap().1.split(')').next().unwrap();
    inside.split(' ').map(|number| number.parse().unwrap()).collect()
}

/// The left, top, right and bottom of what each page shows, in millimetres of the picture. They are
/// read from the page's clip and from where it puts the picture; a PDF measures up from the bottom.
fn windows(pdf: &[u8]) -> Vec<[f64; 4]> {
    let pdf = String::from_utf8_lossy(pdf);
    let pages = pdf.match_indices("/Picture Do").map(|(end, _)| {
        let start = pdf[..end].rfind("\nq\n").unwrap();
        let numbers = pdf[start..end].split_whitespace().filter_map(|word| word.parse().ok());
        let [x, y, across, down, _, _, _, height, left, bottom] =
            numbers.collect::<Vec<f64>>().try_into().unwrap();
        [x - left, bottom + height - y - down, x + across - left, bottom + height - y]
    });
    pages.collect()
}

#[test]
fn every_chit_is_whole_on_some_page() {
    let shapes: [&[i32]; 4] =
        [&[3, 4, 5, 4, 3], &[3, 4, 5, 6, 5, 4, 3], &[5, 6, 7, 8, 7, 6, 5], &[2, 1, 2, 1, 2, 1, 2]];
    let looks = [SMALL, Look { margin: 3.0, ..SMALL }, Look { chit_radius: 15.0, ..SMALL }];
    for (index, columns) in shapes.into_iter().enumerate() {
        let mut board = Board::of_water(columns, Seed(1));
        for spot in &mut board.spots {
            spot.tile = Tile::Desert;
            spot.chit = Some(Chit(5));
        }
        let look = looks[index % 3];
        let svg = String::from_utf8(saved(&board, &look, "a.svg", Paper::A4)).unwrap();
        let shift = numbers_after(&svg, "scale(0.4) translate(");
        let millimetres = 79.0 / (100.0 * 3_f64.sqrt());
        let radius = look.chit_radius / look.side * 100.0 * millimetres;
        let chits: Vec<_> = svg.split("href='#chit5'").skip(1).collect();
        assert_eq!(chits.len(), board.spots.len());

        for paper in [Paper::A4, Paper::Letter] {
            let windows = windows(&saved(&board, &look, "a.pdf", paper));
            for chit in &chits {
                let at = numbers_after(chit, "translate(");
                let [x, y] = [0, 1].map(|axis| (at[axis] + shift[axis]) * millimetres);
                let holds = |&[left, top, right, bottom]: &[f64; 4]| {
                    (left + radius..right - radius).contains(&x)
                        && (top + radius..bottom - radius).contains(&y)
                };
                assert!(windows.iter().any(holds), "{columns:?} on {paper:?}: {x}, {y}");
            }
        }
    }
}

#[test]
fn a_board_gives_the_same_bytes_twice() {
    let look = Look { turns_at_random: true, ..SMALL };
    for name in ["a.png", "a.svg", "a.pdf"] {
        let [first, second] = [(); 2].map(|()| saved(&base(), &look, name, Paper::A4));
        assert!(first == second, "{name}");
    }
}

#[test]
fn each_flag_changes_the_pixels() {
    let png = |look| saved(&base(), &look, "a.png", Paper::A4);
    for look in [
        Look { side: 40.5, ..SMALL },
        Look { chit_radius: 10.5, ..SMALL },
        Look { margin: 1.0, ..SMALL },
        Look { turns_at_random: true, ..SMALL },
    ] {
        assert!(png(look) != png(SMALL), "{look:?}");
    }
}

#[test]
fn the_seed_and_every_port_are_written_and_no_font_is_needed() {
    let svg = svg(&base());
    let count = |words: &str| svg.matches(&format!("aria-label='{words}'")).count();
    assert_eq!(["seed 2718", "2:1", "3:1", "any"].map(count), [1, 5, 4, 4]);
    assert_eq!(["wood", "brick", "ore", "wheat", "sheep"].map(count), [1; 5]);
    assert!(!svg.contains("<text"));
}

#[test]
fn chits_have_their_pips_and_only_6_and_8_are_red() {
    let svg = svg(&base());
    for (number, pips) in
        [2, 3, 4, 5, 6, 8, 9, 10, 11, 12].iter().zip([1, 2, 3, 4, 5, 5, 4, 3, 2, 1])
    {
        let chit = svg.lines().find(|line| line.contains(&format!("id='chit{number}'"))).unwrap();
        assert_eq!(chit.matches("<circle cx").count(), pips, "{number}");
        assert_eq!(chit.contains("#c4161c"), pips == 5, "{number}");
    }
}

#[test]
fn every_drawing_that_is_used_is_defined() {
    let svg = svg(&base()).replace('"', "'");
    for rest in svg.split("href='#").skip(1) {
        let id = rest.split('\'').next().unwrap();
        assert_eq!(svg.matches(&format!("id='{id}'")).count(), 1, "{id}");
    }
}

#[test]
fn piers_end_on_the_corners_of_their_side() {
    let ends = PageLayout::new(0.0).ends(Default::default(), Side::NE);
    assert_eq!(ends, [[50.0, -86.603], [100.0, 0.0]]);
}

#[test]
fn no_two_terrains_are_the_same_grey() {
    let mut greys = Tile::ALL.map(|tile| {
        let [_, r, g, b] =
            u32::from_str_radix(&terrain::colour(tile)[1..], 16).unwrap().to_be_bytes();
        (299 * u32::from(r) + 587 * u32::from(g) + 114 * u32::from(b)) / 1000
    });
    greys.sort_unstable();
    assert!(greys.windows(2).all(|pair| pair[1] - pair[0] >= 15), "{greys:?}");
}

#[test]
fn a_board_with_no_hexes_is_still_drawn() {
    for name in ["a.png", "a.svg", "a.pdf"] {
        assert!(!saved(&Board::of_water(&[], Seed(1)), &SMALL, name, Paper::A4).is_empty());
    }
}

#[test]
fn a_length_that_makes_no_sense_is_named_by_its_flag() {
    let usual = Look::default();
    let names = |look: Look, flag| look.check().is_err_and(|fault| fault.contains(flag));
    for bad in [-1.0, f64::NAN, f64::INFINITY] {
        assert!(names(Look { side: bad, ..usual }, "-l"));
        assert!(names(Look { chit_radius: bad, ..usual }, "-r"));
        assert!(names(Look { margin: bad, ..usual }, "-m"));
    }
    assert!(names(Look { side: 0.0, ..usual }, "-l"));
    assert!(names(Look { chit_radius: 0.0, ..usual }, "-r"));
    // The circle inside a hex of side 400 has a radius of 200 times the root of 3.
    assert!(names(Look { chit_radius: 346.5, ..usual }, "346.4"));
    assert_eq!(Look { chit_radius: 346.4, margin: 0.0, ..usual }.check(), Ok(()));
}
