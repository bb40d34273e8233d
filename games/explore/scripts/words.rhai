fn steps(count) {
    if count == 1 { "1 step" } else { `${count} steps` }
}

// A step is counted when it is over, and an item is picked up in the middle of one.
fn steps_so_far() {
    if turn == 0 && player.at == map.start { 0 } else { turn + 1 }
}

fn tally() {
    let found = player.count("map-item");
    let all = found + number_of("map-item");
    if all == 0 { "" } else { `${found} of ${all} found. ` }
}

fn finds() {
    let row = "";
    for item in player.pack.extract(0, 72) { row += item.glyph + "  " }
    row
}

fn empty_handed() {
    let has_key = ["yellow", "green", "blue", "red"].some(|colour| player.has_key(colour));
    if has_key || !player.pack.is_empty() { "" } else { "\n\nYou carry only your lantern." }
}
