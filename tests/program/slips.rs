//! The slips in an author's files that `check` names, and where it points.

use crate::home::Home;

/// A room, a cell behind a window, and a sealed cell.
const MAP: &str = "##########\n#@...W.#.#\n#....#####\n##########\n";

/// Each finding's first line and place, as in `warning: ... a.toml:2:6`.
fn findings(home: &Home, file: &str) -> Vec<String> {
    let said = home.run(&format!("check {file}")).err;
    let lines: Vec<_> = said.lines().collect();
    let placed = lines.windows(2).filter_map(|pair| Some((pair[0], pair[1].split_once("--> ")?.1)));
    placed.map(|(title, place)| format!("{title} {place}")).collect()
}

#[track_caller]
fn assert_named(notes: &str, place: &str, words: &str) {
    let home = Home::new();
    let found = findings(home.write("a.txt", MAP).write("a.toml", notes), "a.txt");
    let found: Vec<_> = found.iter().filter(|it| it.contains("a.toml")).collect();
    let [only] = found[..] else { panic!("{found:?}") };
    assert!(only.ends_with(&format!("a.toml:{place}")) && only.contains(words), "{only}");
}

#[test]
fn a_placeholder_that_names_no_key_is_pointed_at() {
    assert_named("welcome = 'Press {look} or {lok}.'", "1:28", "`{lok}` names no key");
    assert_named("ending = '''\nDone.\n{Help}'''", "3:1", "`{Help}`");
    assert_named("[sign]\nat = [2, 1]\ntext = 'a {look b'", "3:11", "`{look`");
    assert_named("item = [{ name = 'a', at = [2, 1], text = 'look}' }]", "1:44", "`look}`");
    assert_named("name = 'The {look}'", "1:13", "only in texts");

    let home = Home::new();
    home.write("a.txt", MAP).write("a.toml", "welcome = '{lok} {travle} :-{ {}'");
    let said = home.run("check a.txt").err;
    assert!(said.contains("did you mean `{log}` or `{look}`?"), "{said}");
    assert!(said.contains("did you mean `{travel}`?") && said.matches("no key").count() == 2);
}

#[test]
fn notes_that_hide_each_other_are_named() {
    let sign = "[[sign]]\nat = [2, 1]\ntext = 'a'\n";
    assert_named(&sign.repeat(2), "5:6", "sign 1 is at 2,1 too");
    assert_named(&"[[guard]]\nat = [2, 1]\n".repeat(2), "4:6", "guard 1 is at 2,1 too");
    let item = |at| format!("[[item]]\nname = 'a'\nat = {at}\n");
    assert_named(
        &["[[2, 1], [3, 1]]", "[2, 1]", "[2, 1]"].map(item).concat(),
        "9:6",
        "item 2 is at 2,1",
    );
    let areas = "area = [\n{ name = 'a', from = [1, 1], to = [2, 2] },\n\
                 { name = 'b', from = [3, 1], to = [4, 2] },\n\
                 { name = 'c', from = [2, 1], to = [3, 1] }]";
    assert_named(areas, "4:10", "`c` is hidden by `a`");
}

#[test]
fn what_can_never_be_met_is_named() {
    assert_named("[[sign]]\nat = [8, 1]\ntext = 'a'", "2:6", "cannot be reached");
    assert_named("[[sign]]\nat = [2, 1]\ntext = ' '", "3:8", "says nothing");
    assert_named("[[item]]\nname = 'a'\nat = [[2, 1], [0, 0]]", "3:15", "`a` at 0,0");
    assert_named("[[item]]\nname = ''\nat = [2, 1]", "2:8", "has no name");
    assert_named("[[area]]\nname = ' '\nfrom = [1, 1]\nto = [2, 1]", "2:8", "has no name");
    assert_named("[[area]]\nname = 'a'\nfrom = [0, 0]\nto = [9, 0]", "2:8", "no cell");
}

#[test]
fn a_guard_who_cannot_do_his_duty_is_named() {
    assert_named("[[guard]]\nat = [0, 0]", "2:6", "no one can walk");
    assert_named("[[guard]]\nat = [1, 1]", "2:6", "on the start");
    assert_named("[[guard]]\nat = [8, 1]", "2:6", "walled off");
    assert_named("[[guard]]\nat = [2, 1]\nroute = [[3, 1], [3, 0]]", "3:18", "3,0 is where");
    assert_named("[[guard]]\nat = [2, 1]\nroute = [[6, 1]]", "3:10", "no way to");
    // The guard behind the window is not complained of.
    assert_named("[[guard]]\nat = [6, 1]\nkind = 'hund'", "3:8", "error: unknown kind");
}

#[test]
fn code_page_437_is_a_note_for_a_drawing_and_a_warning_for_letters() {
    let home = Home::new();
    let said =
        |row: &[u8]| findings(home.write("a.txt", [b"1\n1\n4\n", row].concat()), "a.txt").concat();
    let read = "this file is not UTF-8, so it is read as code page 437, with";
    assert_eq!(said(b"ab\xb0\xb2"), format!("note: {read} ░ here a.txt:4:3"));
    assert_eq!(said(b"\xc9ii\xbb"), format!("note: {read} ╔ here a.txt:4:1"));
    assert_eq!(said(b"Caf\xe9"), format!("warning: {read} Θ here a.txt:4:4"));
    // Maße, ÉCOL, Ärge and weiß, in Windows-1252.
    for word in [b"Ma\xdfe", b"\xc9COL", b"\xc4rge", b"wei\xdf"] {
        assert!(said(word).starts_with(&format!("warning: {read}")), "{word:?}");
    }
}

#[test]
fn an_i_or_a_space_that_may_not_be_read_as_meant_is_named() {
    let home = Home::new();
    let said = |text| findings(home.write("a.txt", text), "a.txt").concat();
    assert_eq!(said("1\n1\n4\nmine"), "warning: this i is read as a blank a.txt:4:2");
    assert_eq!(said("1\n1\n5\n#i# #"), "warning: this i is read as a letter a.txt:4:2");
    assert!(said("1\n1\n4\nab cd").starts_with("warning: spaces are dropped"));
    assert_eq!(said("1\n1\n12\nthis is mine") + said("1\n1\n6\niiiaib").as_str(), "");
    home.write("a.toml", "blanks = 'i'");
    assert_eq!(said("1\n1\n4\nmine"), "");
}
