use std::time::Duration;

use duskcast::content::{Animation, Content};
use duskcast::grid::Size;
use proptest::prelude::*;

use crate::content::places;
use crate::seeded;

/// Rows parted by `/`, frames by `|`.
fn frames(text: &str) -> String {
    let animation = Animation::parse(text).unwrap_or_else(|faults| panic!("{faults}"));
    let frames = animation
        .frames()
        .iter()
        .map(|frame| frame.glyphs().rows().map(String::from_iter).collect::<Vec<_>>().join("/"));
    frames.collect::<Vec<_>>().join("|")
}

#[track_caller]
fn assert_fault(text: &str, place: (usize, usize), words: &str) {
    let faults = Animation::parse(text).unwrap_err();
    assert_eq!(places(&faults), [place], "{faults}");
    assert!(faults.to_string().contains(words), "{faults}");
}

#[test]
fn line_breaks_and_spaces_mean_nothing_between_packed_characters() {
    assert_eq!(frames("2\n2\n2\na i\nbc dii\n\ne"), "a /bc|d / e");
    assert_eq!(frames("2\n2\n2\na b\nc d\n\ne i\nf g"), "ab/cd|e /fg");
    assert_eq!(frames("2\n2\n2\nabc\nd\n\neif\ng"), "ab/cd|e /fg");
}

#[test]
fn frames_can_be_typed_as_lines_with_real_spaces() {
    for text in [
        "2\n2\n3\n a \n   \nb c\n  d\n",
        "2\n2\n3\n a\n\n\nb c\n  d",
        "2\n2\n3\n\n a\n\n\nb c\n  d\n\n\n",
        "2\n2\n3\n a\n\nb c\n  d\n\n",
    ] {
        assert_eq!(frames(text), " a /   |b c/  d", "{text:?}");
    }
}

#[test]
fn blank_margins_survive_stripping_and_extra_lines() {
    for end in ["", "\n", "\n\n", "\n\n\n\n\n"] {
        assert_eq!(
            frames(&format!("3\n3\n2\n\n a\n\n\n\n b\n\n\n\n c{end}")),
            "  / a/  |  / b/  |  / c/  ",
            "{end:?}"
        );
    }
}

#[test]
fn a_count_that_does_not_match_names_the_frame_and_line() {
    assert_fault("2\n2\n3\naia\nbib\n\ncic\ndi\n", (8, 3), "row 2 of frame 2 has 2 columns");
    assert_fault("2\n2\n3\na a\nb b\n\nc cc\nd d\n", (7, 4), "row 1 of frame 2 has 4 columns");
    assert_fault("2\n2\n3\naia\n\ncic\ndid\n", (5, 1), "frame 1 ends after 1");
    assert_fault("3\n1\n3\naia\nbib\n", (5, 4), "before frame 3 of 3");
    assert_fault("1\n1\n3\naia\nbib\n", (5, 1), "after the end of frame 1");
}

#[test]
fn a_wrong_count_that_would_shear_the_frames_is_named_with_the_right_one() {
    let two = "2 frames of 2 rows and 3 columns";
    for body in ["a a\nb b\n\nc c\nd d\n", "a a\nb b\n\nc c\nd d", "a\nbbb\n\nc\nd\n\n"] {
        assert_fault(&format!("3\n2\n3\n{body}"), (1, 1), two);
        assert_fault(&format!("2\n4\n3\n{body}"), (2, 1), two);
    }
    // The right number of characters, in the wrong shape.
    assert_fault("2\n3\n2\naia\nbib\n\ncic\ndid\n", (2, 1), two);
    assert_fault("4\n1\n3\naia\nbib\n\ncic\ndid\n", (1, 1), two);
    assert_fault("4\n1\n3\na a\nb b\n\nc c\nd d\n", (1, 1), two);
    assert_fault("2\n1\n3\na a\n\nb b\n\nc c\n", (1, 1), "like 3 frames of 1 row");
    // Blank rows that are filled out with spaces show how tall a frame is.
    assert_fault("2\n2\n2\n  \n  \na \n\n  \nb \n  \n", (2, 1), "2 frames of 3 rows");
    // A second frame that would be swallowed by the first.
    assert_fault("2\n4\n2\na\naa\n\nab\n\n", (2, 1), "2 frames of 2 rows");
    // What fits in no way gets the same advice.
    assert_fault("1\n2\n3\naia\nbib\n\ncic\ndid\n", (7, 1), two);
    assert_fault("2\n2\n2\na a\nb b\n\nc c\nd d\n\ne\nf", (4, 3), "3 frames of 2 rows and 3");
}

#[test]
fn a_picture_may_move_up_or_down_or_stand_still_between_wide_margins() {
    assert_eq!(frames("3\n3\n2\no\n\n\n\no\n\n\n\no"), "o /  /  |  /o /  |  /  /o ");
    assert_eq!(frames("2\n2\n2\n\no\n\no"), "  /o |  /o ");
    assert_eq!(frames("2\n4\n2\no\n\n\n\n\no"), "o /  /  /  |o /  /  /  ");
}

#[test]
fn i_is_a_letter_among_real_spaces_and_a_blank_where_it_pads() {
    assert_eq!(frames("1\n1\n12\nthis is mine"), "this is mine");
    assert_eq!(frames("1\n2\n5\nHi\nthere"), "Hi   /there");
    assert_eq!(frames("1\n1\n9\niiia biii"), "   a b   ");
    assert_eq!(frames("1\n1\n3\naib"), "a b");
    // Words that fill their frames exactly are a packed file.
    assert_eq!(frames("1\n2\n7\nWelcome\nfriends\n"), "Welcome/fr ends");
}

#[test]
fn an_absurd_header_is_refused_before_anything_is_allocated() {
    assert_fault("99999999999\n9\n9\nx", (1, 1), "number of frames");
    assert_fault("10000\n1024\n1024\nx", (3, 1), "over the limit");
}

#[test]
fn our_intro_fills_the_screen_for_a_few_seconds() {
    let intro = Content::built_in().animation("logo").unwrap();
    assert_eq!(intro.size(), Size::new(80, 24));
    assert!((3..7).contains(&intro.duration().as_secs()));
    assert!(Content::built_in().animation("candle").unwrap().loops());
}

#[test]
fn a_frame_lasts_sixty_milliseconds_by_default() {
    let animation = Animation::parse("2\n1\n1\nab").unwrap();
    let at = |ms| animation.frame_at(Duration::from_millis(ms)).map(|(frame, _)| frame);
    assert_eq!([0, 59, 60, 119, 120].map(at), [Some(0), Some(0), Some(1), Some(1), None]);
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn one_wrong_count_is_refused_or_leaves_every_frame_as_drawn(
        pictures in prop::collection::vec(prop::collection::vec("[ab][ ab][ab]|[ab]", 4), 2..6),
        which in 0..3_usize,
        error in prop::sample::select(vec![-2, -1, 1, 2, 3]),
    ) {
        let mut counts = [pictures.len(), 4, 3];
        counts[which] = counts[which].saturating_add_signed(error);
        let body: Vec<_> = pictures.iter().map(|rows| rows.join("\n")).collect();
        let text = format!("{}\n{}\n{}\n{}\n", counts[0], counts[1], counts[2], body.join("\n\n"));
        for (frame, drawn) in Animation::parse(&text).iter().flat_map(Animation::frames).zip(&body) {
            let rows = frame.glyphs().rows().map(|row| String::from_iter(row).trim_end().to_owned());
            let shown = rows.collect::<Vec<_>>().join("\n");
            prop_assert_eq!(shown.trim_end(), drawn, "{}", text);
        }
    }

    #[test]
    fn exact_lines_read_back_whatever_is_blank(
        pictures in prop::collection::vec(prop::collection::vec("[ a░]{3}| {3}", 3), 1..4),
        gap in "\n{0,2}",
        blank in "[ i]",
    ) {
        let body: String = pictures.iter().map(|rows| format!("{}\n{gap}", rows.join("\n"))).collect();
        let expected: Vec<_> = pictures.iter().map(|rows| rows.join("/")).collect();
        prop_assert_eq!(frames(&format!("{}\n3\n3\n{}", pictures.len(), body.replace(' ', &blank))), expected.join("|"));
    }
}
