//! `anim import`, `anim export` and `map`.

use std::fs;
use std::io::Write;

use crate::home::Home;

fn read(home: &Home, name: &str) -> Vec<u8> {
    fs::read(home.root().join(name)).unwrap()
}

/// A REXPaint picture of ASCII `rows`, in white on black.
fn xp(rows: &[&str]) -> Vec<u8> {
    let header = [-1, 1, rows[0].len() as i32, rows.len() as i32];
    let mut file = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    file.write_all(header.map(i32::to_le_bytes).as_flattened()).unwrap();
    for code in (0..rows[0].len()).flat_map(|x| rows.iter().map(move |row| row.as_bytes()[x])) {
        file.write_all(&[code, 0, 0, 0, 255, 255, 255, 0, 0, 0]).unwrap();
    }
    file.finish().unwrap()
}

#[test]
fn text_frames_come_in_natural_order_with_every_i_and_space() {
    let home = Home::new();
    home.write("f10.txt", b"\xb0\r\n").write("f2.txt", "hi\n i  \n");
    let outcome = home.run("anim import f10.txt f2.txt -o out.txt --delay 250");
    assert_eq!(outcome.err, "wrote out.txt and out.toml: 2 frames of 4x2\n");
    assert_eq!(home.output("anim frame out.txt 1"), "hi  \n i  \n");
    assert_eq!(home.output("anim frame out.txt 2"), "░   \n    \n");
    assert!(String::from_utf8(read(&home, "out.toml")).unwrap().contains("delay = 250"));
}

#[test]
fn a_toml_file_is_written_only_if_needed_and_is_never_left_stale() {
    let home = Home::new();
    home.write("f.txt", "a b").output("anim import f.txt -o out.txt");
    assert_eq!(read(&home, "out.txt"), b"1\n1\n3\naib\n");
    assert!(!home.root().join("out.toml").exists());
    home.write("OUT.toml", "blanks = \"spaces\"").output("anim import f.txt -o out.txt --force");
    assert_eq!(home.output("anim frame out.txt 1"), "a b\n");
}

#[test]
fn no_source_is_replaced_under_any_name() {
    let home = Home::new();
    home.write("animations/a.txt", "1\n1\n1\nx\n").write("animations/a.toml", "delay = 5");
    for command in [
        "anim export a -o animations/a.txt",
        "anim export a -o animations/a.TXT",
        "anim export a -o new/../animations/a.txt",
        "anim import animations/a.txt -o ./animations/a.txt",
    ] {
        home.assert_fails(command, 1, &["replace this source"]);
    }
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("animations/a.toml", home.root().join("link.gif")).unwrap();
        home.assert_fails("anim export a -o link.gif", 1, &["replace this source"]);
    }
    assert_eq!(read(&home, "animations/a.toml"), b"delay = 5");
}

#[test]
fn a_failed_import_names_the_file_and_writes_nothing() {
    let home = Home::new();
    home.write("1.txt", "hi").write("2.txt", "a\tb").write("3.xp", &xp(&["ab"])[..20]);
    home.write("4.jpg", b"\xff\xd8\xff\xe0\0\x10JFIF\0").write("5.txt", "");
    home.assert_fails("anim import 1.txt 2.txt -o out.txt", 1, &["2.txt:1:2", "tab"]);
    home.assert_fails("anim import 1.txt 3.xp -o out.txt", 1, &["3.xp", "cut short"]);
    home.assert_fails("anim import 4.jpg -o out.txt", 1, &["4.jpg", "convert"]);
    home.assert_fails("anim import 5.txt -o out.txt", 1, &["5.txt", "empty"]);
    home.assert_fails("map import 3.xp -o out.txt", 1, &["3.xp"]);
    assert_eq!(fs::read_dir(home.root()).unwrap().count(), 5);
}

#[test]
fn an_unknown_extension_or_a_bad_number_is_a_usage_error() {
    let home = Home::new();
    home.assert_fails("anim export logo -o a.mp4", 2, &[".gif", ".cast"]);
    home.assert_fails("anim import a.txt -o a", 2, &[".txt"]);
    home.assert_fails("anim import a.gif -o a.txt --size 0x9", 2, &["80x24"]);
    home.assert_fails("anim import a.gif -o a.txt --delay 0", 2, &["--delay"]);
    home.assert_fails("map export world -o a.gif", 2, &[".png"]);
    home.assert_fails("map import a.xp -o a.png", 2, &[".txt"]);
}

#[test]
fn a_png_is_the_last_frame_unless_another_is_named() {
    let home = Home::new();
    home.write("a.txt", "2\n1\n2\n█i\n\ni█\n");
    for (option, bright) in [("", 1), ("--frame 1", 0)] {
        home.output(&format!("anim export a.txt -o a.png {option}"));
        home.output("anim import a.png -o b.txt --size 2x1 --force");
        assert_eq!(home.output("anim frame b.txt 1").find(|c| c != ' '), Some(bright));
    }
    home.assert_fails("anim export a.txt -o a.png --frame 3", 1, &["1 to 2"]);
}

#[test]
fn a_map_comes_in_from_rexpaint_and_goes_out_as_a_png() {
    let home = Home::new();
    home.write("a.xp", xp(&["#####", "#@i #", "#####"]));
    let said = home.run("map import a.xp -o maps/a.txt").err;
    assert!(said.contains("a.toml") && said.contains("'i'") && said.contains("1,1"), "{said}");
    assert_eq!(read(&home, "maps/a.txt"), "#####\n#@ıi#\n#####\n".as_bytes());
    home.output("map export a -o a.png");
    assert_eq!(&read(&home, "a.png")[16..24], [50, 60].map(u32::to_be_bytes).as_flattened());
}

#[test]
fn colours_that_are_merged_to_fit_a_palette_are_remarked_on() {
    let said = |cells: u16| {
        let header = [-1, 1, i32::from(cells), 1];
        let mut file = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        file.write_all(header.map(i32::to_le_bytes).as_flattened()).unwrap();
        for [green, blue] in (0..cells).map(u16::to_be_bytes) {
            file.write_all(&[b'#', 0, 0, 0, 255, green, blue, 0, 0, 0]).unwrap();
        }
        Home::new().write("a.xp", file.finish().unwrap()).run("anim import a.xp -o a.txt").err
    };
    // An ink for each cell, and one paper.
    assert!(said(1000).contains("of the 1001 colours are merged"));
    assert_eq!(said(500), "wrote a.txt and a.toml: 1 frame of 500x1\n");
}

#[test]
fn a_frame_goes_out_as_ansi_art_or_rexpaint_and_comes_back() {
    let home = Home::new();
    home.write("a.txt", "2\n1\n2\n█i\n\nλ╗\n");
    for (extension, remark, back) in [("ans", "UTF-8", "λ╗\n"), ("xp", "lacks: λ", "?╗\n")] {
        assert!(home.run(&format!("anim export a.txt -o a.{extension}")).err.contains(remark));
        home.output(&format!("anim import a.{extension} -o b.txt --force"));
        assert_eq!(home.output("anim frame b.txt 1"), back);
    }
    home.write("c.ans", "\x1b[5;41mabcd").output("anim import c.ans -o c.txt --width 2 --ice");
    assert_eq!(home.output("anim frame c.txt 1"), "ab\ncd\n");
    assert!(String::from_utf8(read(&home, "c.toml")).unwrap().contains("#ff5555"));
}

#[test]
fn a_games_map_keeps_its_things_and_its_first_map_can_be_imported() {
    let home = Home::new();
    home.write("game.toml", "start = 'hall'\nthings.T = 'troll'\n");
    home.write("things/all.toml", "[troll]\nglyph = 'Ω'\n").write("maps/hall.txt", "#@T.#\n");
    for extension in ["ans", "xp", "tmx", "tmj"] {
        home.output(&format!("map export hall -o hall.{extension}"));
        fs::remove_file(home.root().join("maps/hall.txt")).unwrap();
        let said = home.run(&format!("map import hall.{extension} -o maps/hall.txt")).err;
        assert_eq!(said, "wrote maps/hall.txt: a map of 5x1\n");
        assert_eq!(read(&home, "maps/hall.txt"), b"#@T.#\n");
    }
    home.output("anim import hall.ans -o seen.txt");
    assert_eq!(home.output("anim frame seen.txt 1"), "#@Ω.#\n");
    assert!(read(&home, "hall-tiles.png").starts_with(b"\x89PNG"));
}

#[test]
fn an_import_shows_what_the_game_cannot_use() {
    let home = Home::new();
    home.write("game.toml", "start = 'hall'").write("maps/hall.txt", "@.\n");
    home.write(
        "a.tmx",
        "<map width='1' height='1' tilewidth='8' tileheight='8'><objectgroup><object>\
        <properties><property name='to' value='hal'/></properties></object></objectgroup></map>",
    );
    let said = home.run("map import a.tmx -o maps/a.txt").err;
    assert!(said.contains("mended") && said.contains("a.toml:") && said.contains("hal"), "{said}");
}
