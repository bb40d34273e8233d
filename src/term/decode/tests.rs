//! The codes are those of terminfo, and of xterm's "Control Sequences".

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::grid::Cell;
use crate::term::Mouse;

/// A code, with `^` first for its Esc, and the key.
const KEYS: &str = "\
    ^[A up  ^OB down  ^[C right  ^OD left  ^[H home  ^OF end  ^[2~ insert  ^[3~ delete \
    ^[5~ pageup  ^[6~ pagedown  ^[Z shift-tab  ^OP f1  ^OS f4  ^[15~ f5  ^[17~ f6  ^[24~ f12 \
    ^[1;2C shift-right  ^[1;3D alt-left  ^[1;5A ctrl-up  ^[1;6H ctrl-shift-home \
    ^[3;5~ ctrl-delete  ^[1;2P f13  ^[24;2~ f24  ^O2Q shift-f2 \
    ^Op 0  ^Oq 1  ^Ou 5  ^Oy 9  ^OM enter  ^Ok +  ^Om -  ^Oj *  ^Oo /  ^On .  ^Ol , \
    ^[a shift-up  ^[b shift-down  ^[c shift-right  ^[d shift-left  ^Oa ctrl-up  ^Od ctrl-left \
    ^[7~ home  ^[8~ end  ^[7$ shift-home  ^[6$ shift-pagedown  ^[8^ ctrl-end \
    ^[3@ ctrl-shift-delete  ^[11~ f1  ^[14~ f4  ^[11^ ctrl-f1  ^[25~ f13  ^[34~ f20 \
    ^[[A f1  ^[[E f5  ^[1~ home  ^[4~ end \
    ^[13;5u ctrl-enter  ^[27;5;13~ ctrl-enter  ^[100;1:2u d  ^[1092;5u ctrl-ф \
    d d  D D  é é  в в  漢 漢  🙂 🙂";

/// Answers to other programs' questions, changes of focus, releases, and keys that no one has.
const UNKNOWN: [&str; 11] = [
    "\x1b[?1;2c",
    "\x1b[?2026;2$y",
    "\x1b[24;80R",
    "\x1b[I",
    "\x1b[99~",
    "\x1b[99$",
    "\x1b[100;1:3u",
    "\x1bOz",
    "\x1b]11;rgb:0000/0000/0000\x07",
    "\x1bP>|tmux 3.4\x1b\\",
    "\x1b[<1;5;5M",
];

fn key(name: &str) -> TerminalInput {
    TerminalInput::Key(name.parse().unwrap())
}

fn after_esc(name: &str) -> TerminalInput {
    TerminalInput::AfterEsc(name.parse().unwrap())
}

fn known() -> Vec<(String, TerminalInput)> {
    let words: Vec<_> = KEYS.split_whitespace().collect();
    let code = |word: &str| word.strip_prefix('^').map_or(word.into(), |it| format!("\x1b{it}"));
    let mouse = |what, x, y| TerminalInput::Input(Input::Mouse(what, Cell::new(x, y)));
    let others = [
        ("\r", key("enter")),
        ("\t", key("tab")),
        ("\x7f", key("backspace")),
        ("\x01", key("ctrl-a")),
        ("\0", key("ctrl-space")),
        ("\x1d", key("ctrl-]")),
        ("\x1b[<0;13;7M", mouse(Mouse::Press, 12, 6)),
        ("\x1b[<0;300;7m", mouse(Mouse::Release, 299, 6)),
        ("\x1b[<35;1;1M", mouse(Mouse::Hover, 0, 0)),
        ("\x1b[<81;2;3M", mouse(Mouse::WheelDown, 1, 2)),
        ("\x1b[64;13;7M", mouse(Mouse::Drag, 12, 6)),
        ("\x1b[M\"!#", mouse(Mouse::RightPress, 0, 2)),
        ("\x1b[200~é\x1b[A\r\x1b[201~", TerminalInput::Input(Input::Paste("é\x1b[A\r".into()))),
    ];
    let keys = words.chunks(2).map(|pair| (code(pair[0]), key(pair[1])));
    keys.chain(others.map(|(code, report)| (code.into(), report))).collect()
}

/// What comes of these reads, with a long silence after each.
fn decoded(reads: &[&[u8]]) -> Vec<TerminalInput> {
    let mut decoder = Decoder::default();
    reads.iter().flat_map(|bytes| [decoder.feed(bytes), decoder.give_up()].concat()).collect()
}

#[test]
fn each_code_is_its_key_at_once_wherever_it_is_split() {
    for (code, report) in known() {
        for at in 0..code.len() {
            let (start, end) = code.as_bytes().split_at(at);
            let mut decoder = Decoder::default();
            assert_eq!(decoder.feed(start), [], "{code:?}");
            assert_eq!(decoder.patience().is_some(), at > 0, "{code:?}");
            assert_eq!(decoder.feed(end), std::slice::from_ref(&report), "{code:?}");
            assert_eq!(decoder.patience(), None, "{code:?}");
        }
    }
}

#[test]
fn esc_before_anything_loses_neither() {
    for (code, report) in known() {
        let expected = match report {
            TerminalInput::Key(key) => vec![TerminalInput::AfterEsc(key)],
            other => vec![key("esc"), other],
        };
        assert_eq!(decoded(&[format!("\x1b{code}").as_bytes()]), expected, "{code:?}");
    }
    assert_eq!(decoded(&[b"\x1b"]), [key("esc")]);
    assert_eq!(decoded(&[b"\x1b\x1b"]), [after_esc("esc")]);
    assert_eq!(decoded(&[b"\x1b\x1b\x1b"]), [key("esc"), after_esc("esc")]);
}

#[test]
fn esc_before_a_key_that_could_open_a_sequence_is_still_two_keys() {
    for name in ["]", "P", "_"] {
        let code = format!("\x1b{name}");
        assert_eq!(decoded(&[code.as_bytes(), b"d"]), [after_esc(name), key("d")]);
    }
    assert_eq!(decoded(&[b"\x1b]d"]), [after_esc("]"), key("d")]);
    assert_eq!(decoded(&[b"\x1b[\x1b[C"]), [after_esc("["), key("right")]);
}

#[test]
fn esc_tab_is_shift_tab_only_on_the_linux_console() {
    assert_eq!(Decoder::new(true, None).feed(b"\x1b\t"), [key("shift-tab")]);
    assert_eq!(Decoder::new(false, None).feed(b"\x1b\t"), [after_esc("tab")]);
}

#[test]
fn the_middle_of_the_keypad_stands_for_5_and_types_nothing() {
    for code in [b"\x1b[E", b"\x1bOE", b"\x1b[G"] {
        let [TerminalInput::Key(middle)] = decoded(&[code])[..] else { panic!("{code:?}") };
        assert_eq!((middle.twin(), middle.typed()), ("5".parse().ok(), None));
    }
}

#[test]
fn an_unknown_sequence_is_no_letters_and_swallows_nothing() {
    for code in UNKNOWN {
        assert_eq!(Decoder::default().feed(format!("{code}d").as_bytes()), [key("d")], "{code:?}");
    }
}

#[test]
fn a_start_that_never_ends_swallows_nothing() {
    for start in [&b"\x1b[1;"[..], b"\x1b[<0;1", b"\x1b]11;rgb", b"\xd0", b"\xff"] {
        assert_eq!(decoded(&[start, b"d"]), [key("d")], "{start:?}");
        assert_eq!(decoded(&[&[start, b"\x1b[C"].concat()]), [key("right")], "{start:?}");
        assert_eq!(decoded(&[&[start, b"\x03"].concat()]), [key("ctrl-c")], "{start:?}");
    }
    let pasted = TerminalInput::Input(Input::Paste("ab".into()));
    assert_eq!(decoded(&[b"\x1b[200~ab", b"\x03"]), [pasted, key("ctrl-c")]);
}

#[test]
fn an_end_that_comes_very_late_is_still_no_letters() {
    assert_eq!(decoded(&[b"\x1b[1;", b"2C"]), [key("shift-right")]);
    assert_eq!(decoded(&[b"\xd0", b"\xb2"]), [key("в")]);
    assert_eq!(decoded(&[b"\x1b[?1", b";2cd"]), [key("d")]);
    assert_eq!(decoded(&[b"\x1b[", b"1;", b"2C"]), [key("shift-right")]);
}

#[test]
fn a_code_that_stalls_after_its_opener_is_still_only_its_key() {
    for (code, report) in known().into_iter().filter(|(code, _)| code.starts_with('\x1b')) {
        let (opener, tail) = code.as_bytes().split_at(2);
        assert_eq!(decoded(&[opener]), [], "{code:?}");
        assert_eq!(decoded(&[opener, tail]), [report], "{code:?}");
    }
}

#[test]
fn a_code_that_stalls_after_its_esc_types_no_letters() {
    for (code, report) in known() {
        let tail = code.strip_prefix('\x1b').unwrap_or(&code);
        assert_eq!(decoded(&[b"\x1b", tail.as_bytes()]), [key("esc"), report], "{code:?}");
    }
    assert_eq!(decoded(&[b"\x1b", b"[", b"C"]), [key("esc"), key("["), key("C")]);
}

#[test]
fn a_paste_is_one_paste_however_often_it_stalls() {
    let pasted = [TerminalInput::Input(Input::Paste("aé\rd".into())), key("s")];
    let paste = "\x1b[200~aé\rd\x1b[201~s".as_bytes();
    for at in PASTE_START.len()..paste.len() {
        let (start, rest) = paste.split_at(at);
        assert_eq!(decoded(&[start, rest]), pasted, "{at}");
    }
    assert_eq!(decoded(&[b"\x1b[200~a", b"\xc3", b"\xa9", b"\r", b"d", b"\x1b[201~s"]), pasted);
}

#[test]
fn a_latin_1_keyboard_types_and_pastes_its_accents() {
    let mut decoder = Decoder::new(false, Some(encoding_rs::WINDOWS_1252));
    let pasted = TerminalInput::Input(Input::Paste("Café".into()));
    assert_eq!(decoder.feed(b"\xe9\xdf"), [key("é"), key("ß")]);
    assert_eq!(decoder.feed(b"\x1b[200~Caf\xe9\x1b[201~"), [pasted]);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_run_of_codes_in_reads_of_any_size_is_those_keys(
        codes in prop::collection::vec(prop::sample::select(known()), 0..12),
        size in 1..9_usize,
    ) {
        let (codes, expected): (String, Vec<_>) = codes.into_iter().unzip();
        let mut decoder = Decoder::default();
        let reports: Vec<_> = codes.as_bytes().chunks(size).flat_map(|it| decoder.feed(it)).collect();
        prop_assert_eq!(reports, expected);
    }

    #[test]
    fn ctrl_c_gets_through_after_any_noise(
        noise in prop::collection::vec(
            prop_oneof![any::<u8>(), prop::sample::select(&b"\x1b\x1b\x1b[[O]P<;:0129~$Mmu"[..])],
            0..60,
        ),
    ) {
        // A plain mouse report may be waiting for one more byte, whatever that is.
        prop_assert_eq!(decoded(&[&noise, b"\x03", b"\x03"]).pop(), Some(key("ctrl-c")));
    }
}
