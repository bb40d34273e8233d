//! `duskcast crawl book`, and the options that `crawl world` shares with it.

use std::fs;

use serde_json::Value;

use crate::home::Home;

const WORLD: &str = "--width 20 --height 9 --seed 7";

#[test]
fn a_hex_has_one_name_everywhere_and_players_are_told_only_of_settlements() {
    let home = Home::new();
    let world = home.output(&format!("crawl world {WORLD} --format json"));
    let world: Value = serde_json::from_str(&world).unwrap();
    assert!(world["width"] == 20 && world["height"] == 9 && world.get("size").is_none());
    assert_eq!(world["start_hex"], world["sites"][0]["hex"]);
    assert_eq!(world["hexes"][179]["hex"], "2009");

    let text = home.output(&format!("crawl world {WORLD}"));
    let book = home.output(&format!("crawl book {WORLD} -o - --to html"));
    let guide = home.output(&format!("crawl book {WORLD} --players -o - --to html"));
    for site in world["sites"].as_array().unwrap() {
        let [name, kind, hex] = ["name", "type", "hex"].map(|key| site[key].as_str().unwrap());
        assert!(text.contains(&format!("{name}, {kind} at {hex}")));
        assert!(book.contains(&format!("<a href='#hex-{hex}'>{name} ({hex})</a>")));
        assert_eq!(site["settlement"], guide.contains(&format!("hex-{hex}")), "{name}");
    }
}

#[test]
fn the_paper_and_the_ink_are_as_asked() {
    let home = Home::new();
    home.output("crawl book --size 8 --paper letter -o a.pdf");
    let pdf = fs::read(home.root().join("a.pdf")).unwrap();
    assert!(String::from_utf8_lossy(&pdf).contains("/MediaBox [0 0 612 792]"));

    let is_grey = |colour: &str| colour[..2] == colour[2..4] && colour[..2] == colour[4..6];
    let has_colour = |flags: &str| {
        let svg = home.output(&format!("crawl world {WORLD} {flags} -o - --to svg"));
        let colours = svg.split("='#").skip(1).filter_map(|rest| rest.split('\'').next());
        colours.filter(|colour| colour.len() == 6).any(|colour| !is_grey(colour))
    };
    assert!(has_colour("") && !has_colour("--low-ink"));
}

#[test]
fn bad_requests_are_explained() {
    let home = Home::new();
    home.assert_fails("crawl book --size 201 -o a.pdf", 2, &["at most 200 hexes a side"]);
    home.assert_fails("crawl book --height 7 -o a.pdf", 2, &["8..="]);
    home.assert_fails("crawl book -o a.docx", 2, &[".pdf or .html or .md"]);
    home.assert_fails("crawl book --paper letter -o a.md", 2, &["no pages"]);

    home.write("mod/rules/crawl/book.json", "{\"general\": {\n\"want\": [\"{towm}\"]}}");
    let words = ["book.json:2:10", "did you mean `town`?"];
    home.assert_fails("crawl book --content mod -o a.pdf", 1, &words);
    let checked = home.run("check mod/rules/crawl");
    let said = checked.out + checked.err.as_str();
    assert!(checked.code == Some(1) && said.contains(words[0]), "{said}");
}
