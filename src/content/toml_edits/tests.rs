use toml_edit::{Document, InlineTable};

use super::{Address, edited, swap_entries, swap_tables};

fn at(dotted: &str) -> Address {
    Address::default().keys(dotted)
}

#[test]
fn a_key_is_added_in_the_way_that_its_table_is_written() {
    for (before, after) in [
        ("[a]\nb = 1 # one\n\n[c]\n", "[a]\nb = 1 # one\non.use = 2\n\n[c]\n"),
        ("a = { b = 1 }\n", "a = { b = 1, on.use = 2 }\n"),
        ("a.b = 1\nc.b = 1\n", "a.b = 1\na.on.use = 2\nc.b = 1\n"),
        ("[a.on]\ndie = 1\n", "[a.on]\ndie = 1\nuse = 2\n"),
        ("[c]\n", "[c]\n\n[a]\non.use = 2\n"),
    ] {
        assert_eq!(edited(before, |file| at("a.on.use").set(file, 2.into())), after);
    }
}

#[test]
fn a_table_outlives_its_last_key_only_if_it_is_to_be_kept() {
    for (before, after) in [
        ("[a]\non.use = 2 # why\n", "[a]\n# why\n"),
        ("a.on.use = 2\n", "[a]\n"),
        ("[a.on]\nuse = 2\n", "[a]\n"),
        ("a = { on = { use = 2 } }\n", "a = {}\n"),
    ] {
        assert_eq!(edited(before, |file| at("a.on.use").remove(file, 1)), after);
    }
    let emptied = edited("[[a]]\nb = 1\n", |file| at("a").index(0).remove(file, 1));
    assert_eq!(emptied, "a = []\n");
}

#[test]
fn a_new_list_has_headers_only_where_its_table_has_one() {
    for (before, after) in [
        ("[a]\n\n[b]\n", "[a]\n\n[[a.c]]\nd = 1\n\n[b]\n"),
        ("a = { b = 1 }\n", "a = { b = 1, c = [{ d = 1 }] }\n"),
    ] {
        let entry = InlineTable::from_iter([("d", 1)]);
        assert_eq!(edited(before, |file| at("a.c").insert(file, 0, entry)), after);
    }
}

#[test]
fn comments_move_with_their_entries() {
    for (before, after) in [
        (
            "# all\n\n# one\n[[a]]\nb = 1\n[[a]]\nb = 2 # two\n",
            "# all\n\n[[a]]\nb = 2 # two\n# one\n[[a]]\nb = 1\n",
        ),
        (
            "a = [\n  # one\n  { b = 1 },\n  { b = 2 }, # two\n]\n",
            "a = [\n  { b = 2 }, # two\n  # one\n  { b = 1 },\n]\n",
        ),
        ("a = [{ b = 1 }, { b = 2 }]\n", "a = [{ b = 2 }, { b = 1 }]\n"),
    ] {
        assert_eq!(edited(before, |file| swap_entries(file, &at("a"), 0)), after);
    }
}

#[test]
fn a_table_moves_and_is_copied_with_the_tables_within_it() {
    let before = "# all\n\n[a]\n\n[[a.c]]\nd = 1\n\n# of b\n[b]\n";
    let swapped = "# all\n\n# of b\n[b]\n\n[a]\n\n[[a.c]]\nd = 1\n";
    assert_eq!(edited(before, |file| swap_tables(file, "a", "b")), swapped);
    assert_eq!(
        edited("a.c = 1\nb = {}\n", |file| swap_tables(file, "a", "b")),
        "b = {}\na.c = 1\n"
    );
    let copied = format!("{before}\n[e]\n\n[[e.c]]\nd = 1\n");
    assert_eq!(edited(before, |file| at("a").copy_as(file, "e")), copied);
}

#[test]
fn a_place_in_the_text_gives_the_innermost_key() {
    let text = "[a]\nb = 1\nc = [{ d = 'x' }, { e.f = 'y' }]\n[[g]]\nh = 2\n";
    let file = Document::parse(text).unwrap();
    let found = |part| Address::at_offset(&file, text.find(part).unwrap()).unwrap();
    assert_eq!(found("b ="), at("a.b"));
    assert_eq!(found("y"), at("a.c").index(1).keys("e.f"));
    assert_eq!(found("{ d"), at("a.c").index(0));
    assert_eq!(found("[[g"), at("g").index(0));
}
