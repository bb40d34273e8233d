// What rules/heist.toml may say. Its other numbers are checked where game.toml refers to them.

fn check_rules() {
    let all = rules.heist;
    for key in ["stones", "coshes", "smoke", "breath", "hearing", "cloak", "wind"] { require(all.thief, key, [0, 200]) }
    require(all.thief, "peek", [1, 200]);
    for key in all.noise.keys() { require(all.noise, key, [0, 1000]) }
    for key in all.smoke.keys() { require(all.smoke, key, [1, 1000]) }
    for key in ["search", "chase", "relief-every"] { require(all.alarm, key, [1, 1000]) }
    for key in all.score.keys() { require(all.score, key, [0, 10000]) }
    for key in all.prices.keys() { require(all.prices, key, [0, 10000]) }

    for kind in all.kind {
        for key in ["name", "mask"] {
            if key !in kind { fault(kind, "", "`" + key + "` is missing") }
        }
        if kind.get("glyph", "W").len() != 1 { fault(kind, "glyph", "a glyph is one character") }
        require_mask(kind, "mask");
        require(kind, "in-dark", [0, 1000]);
        require(kind, "pace", [1, 8]);
        require(kind, "ears", [0, 1000]);
        require(kind, "braves-smoke", [true, false]);
    }
    for floor in all.floor {
        if "name" !in floor { fault(floor, "", "`name` is missing") }
        require(floor, "torches", [0, 1000]);
        require(floor, "loot", [0, 1000]);
        require(floor, "relief", [0, 1000000]);
        require(floor, "task", ["steal", "gather", "smash", "lift", "snatch"]);
        let guards = 0;
        for duty in ["watch", "patrol", "sleep"] {
            require(floor, duty, kind_names());
            guards += floor.get(duty, []).len();
        }
        if guards > 200 { fault(floor, "", "a floor can have up to 200 guards") }
    }
}
