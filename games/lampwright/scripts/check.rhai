// What rules/lampwright.toml may say.

fn check_rules() {
    let all = rules.lampwright;
    for table in [all.oil, all.shards, all.score] {
        for key in table.keys() { require(table, key, [0, 10000]) }
    }
    for key in all.snuffer.keys() { require(all.snuffer, key, [1, 10000]) }
    if all.tools.is_empty() { fault(all, "tools", "there must be a tool to find") }
    if all.floor.is_empty() { fault(all, "floor", "there must be a floor") }
    for (floor, n) in all.floor {
        require(floor, "place", all.place.keys());
        require(floor, "pairs", [0, 20]);
        if (floor.place == "lamp-room") != (n == all.floor.len() - 1) {
            fault(floor, "place", "the last floor, and no other, is the lamp-room")
        }
        for key in ["to-light", "to-shun"] {
            if floor[key].is_empty() { fault(floor, key, "this needs a kind of creature") }
        }
    }
}
