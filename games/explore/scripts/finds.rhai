// The items of the first map, and the end of the search for them.

fn is_home() {
    vars.home == "" || map.id == vars.home
}

fn take_stock() {
    if !is_home() { return }
    vars.home = map.id;
    vars.all = map.get("item", []).len();
    vars.is_vale = "vale" in map;
    vars.last_words = map.ending;
}

fn count_find() {
    take_stock();
    if !has_all() { return }
    say(`You have found everything, in ${counted(steps_so_far())}.`, "good");
    if vars.is_vale { talk("nightfall") } else if map.ending != "" { show("all-found") }
}

fn has_all() {
    if vars.is_vale { player.count("map-item") >= vars.all } else { number_of("map-item") == 0 }
}

fn has_star(name) {
    player.pack.some(|item| item.name == name)
}

fn counted(count) {
    if count == 1 { "1 step" } else { `${count} steps` }
}

// A step is counted when it is over, and an item is picked up in the middle of one.
fn steps_so_far() {
    if turn == 0 && player.at == map.start { 0 } else { turn + 1 }
}

fn tally() {
    take_stock();
    let found = player.count("map-item");
    let all = if vars.is_vale { vars.all } else { found + number_of("map-item") };
    if all == 0 { "" } else { `${found} of ${all} found. ` }
}

fn finds() {
    let row = "";
    for item in player.pack.extract(0, 72) {
        if item.kind == "map-item" { row += item.glyph + "  " }
    }
    row
}

fn empty_handed() {
    let has_key = ["yellow", "green", "blue", "red"].some(|colour| player.has_key(colour));
    if has_key || !player.pack.is_empty() { "" } else { "\n\nYou carry only your lantern." }
}

// What the crier has heard of the first three stars that are still missing.
fn rumours() {
    let news = "";
    for star in map.get("rumour", []).filter(|star| !has_star(star.of)).extract(0, 3) {
        news += `“${star.text}”` + "\n";
    }
    if news == "" { "“Not a word of any other.”" } else { news }
}
