// From the door to the lamp room: stairs, landings and the score.

fn begin() {
    let own = place(rules.lampwright.first_lens, player.at);
    vars.lens = #{ name: own.vars.name, drawing: own.vars.drawing };
    own.remove();
    fit_lens();
    add_oil(rules.lampwright.oil.start);
    vars.beacon_price = twelfths(rules.lampwright.oil.beacon);
    for tool in rules.lampwright.kit { player.give(tool) }
    choose_stairs();
    reveal();
    animate("lampwright");
    talk("door");
}

fn plan() {
    rules.lampwright.floor[vars.floor - 1]
}

fn is_top() {
    vars.floor == rules.lampwright.floor.len()
}

fn beacons_needed() {
    if is_top() { number_of("beacon") } else { 2 }
}

// Two rosters for the next floor, unlike each other if its lists allow.
fn choose_stairs() {
    let next = rules.lampwright.floor[vars.floor];
    let lists = [shuffled(next.to_light), shuffled(next.to_shun)];
    vars.stairs = [
        [lists[0].extract(0, 2), lists[1].extract(0, 2)],
        [lists[0].extract(-2), lists[1].extract(-2)],
    ];
}

fn climb(stair) {
    vars.roster = vars.stairs[stair];
    vars.floor += 1;
    vars.lit = 0;
    vars.primed = 0;
    vars.kindled = 0;
    vars.lure_until = 0;
    player.hidden = false;
    travel(`tower:${vars.floor}`);
    player.facing = way_from(player, cell(15, 10));
    player.lit = vars.oil > 0;
    if is_lesson() {
        player.facing = "right";
    } else {
        say(rules.lampwright.place[plan().place].arrival);
        for stair in things("stair") { expect_snuffer(stair, rules.lampwright.snuffer.first) }
    }
    point_the_way();
}

fn is_lesson() {
    vars.floor == 1 && vars.wants_lessons
}

fn point_the_way() {
    let owed = beacons_needed() - vars.lit;
    for stair in things("stair") {
        stair.name = if owed > 0 { "barred stair" } else { "stair" };
        stair.colour = if owed > 0 { "#8c8a98" } else { "#7ff0ff" };
        if owed <= 0 { reveal(stair.at); return goal(stair.at, "The stair", ">") }
    }
    let nearest;
    let least = 1000;
    for beacon in things("beacon") {
        let walk = player.steps_to(beacon.at) ?? 999;
        if !beacon.lit && walk < least { least = walk; nearest = beacon }
    }
    if nearest != () { goal(nearest.at, `Light ${owed} more`, "Ψ") }
}

fn try_stair(stair) {
    if vars.lit < beacons_needed() { return say("The stair is barred. Two lit beacons lift the bar.") }
    stair.remove();
    // Nothing strikes at someone who has left.
    player.hidden = true;
    vars.climbed += 1;
    vars.shards += rules.lampwright.shards.landing;
    add_oil(rules.lampwright.oil.landing);
    vars.stolen = 0;
    fit_lens();
    choose_stairs();
    talk("landing");
}

fn pay(price) {
    if vars.shards < price { refuse("You have too few shards.") }
    vars.shards -= price;
}

fn expect_snuffer(stair, turns) {
    stair.vars.due = turn + turns;
    stair.after(turns, "snuffer");
}

fn send_snuffer(stair) {
    for kind in ["snuffer", "shade"] {
        let at = find_cell(#{ near: stair.at, steps: [0, 6], away: [[player.at, 4]], reachable: true });
        if at != () { place(kind, at) }
    }
    say("Soft feet on the stair. A Snuffer has come down, with company.", "alarm");
    expect_snuffer(stair, rules.lampwright.snuffer.every);
}

// Takes a heart. `last_words` end the run if it is the last.
fn bleed(last_words) {
    flash(player.at, "#ff2020");
    if player.health == 1 {
        animate("lampwright-dark");
        lose(last_words);
    }
    player.hurt(1);
}

fn relight() {
    vars.climbed += 1;
    animate("lampwright-dawn");
    win("The great lens takes your small flame and throws it twenty miles. Far out, a ship turns.");
}

fn score() {
    let each = rules.lampwright.score;
    let prize = if ending() == "won" { each.light + each.heart * player.health } else { 0 };
    each.floor * vars.climbed + each.beacon * vars.beacons + each.shard * vars.shards + prize
}

// What a computer player strives for. A step towards its goal is worth 10 to it.
fn prospects() {
    let oil = vars.oil;
    let progress = 6000 * vars.climbed + 300 * min(vars.lit, 3) + 100 * vars.primed;
    // It walks lit while it can afford to, and dark when it cannot.
    let lamp = if !player.lit { 0 } else if oil > 840 - 240 * vars.lit { 18 } else { -14 };
    let glass = 30 * vars.shards - 40 * vars.stolen - if vars.is_swapped { 25 } else { 0 };
    let stores = oil / 3 + 130 * player.pack.len();
    600 * player.health + progress + lamp + glass + stores
}
