// Furnishes a generated floor, or completes a drawn one. On a generated map `,` is a room's floor.

// No guard is posted, or turns on its round, nearer to the start than this.
fn clear_of_start() {
    [map.start, 20]
}

fn floor_plan() {
    rules.heist.floor[min(depth, rules.heist.floor.len()) - 1]
}

// In the order that each depends on: prize, loot, torches, guards.
fn furnish_floor() {
    let plan = floor_plan();
    set_title(plan.name);
    vars.prize = plan.get("prize", "prize");
    vars.task = plan.get("task", "steal");
    player.facing = direction(map.start, cell(map.width / 2, map.height / 2)).or("right");

    let exit = cells_with("exit");
    let treasures = set_task([map.start] + exit);
    let loot = [];
    for n in 0..plan.get("loot", 0) {
        let at = find_cell(#{ tiles: if n % 4 == 3 { ".:" } else { "," }, away: [clear_of_start()] });
        at = at ?? find_cell(#{ away: [clear_of_start()] });
        if at != () { loot.push(place("purse", at).at) }
    }
    // What is worth having is lit and watched.
    for colour in ["yellow", "green", "blue", "red"] { treasures += cells_with(`${colour}-key`) }
    treasures += exit + loot;
    light_torches(plan.get("torches", 0), treasures);
    for duty in ["watch", "patrol", "sleep"] {
        let charges = if duty == "sleep" { loot } else { treasures };
        for (kind, n) in plan.get(duty, []) { post_guard(kind, duty, charges.get(n)) }
    }
}

fn or(other) {
    if this == "" { other } else { this }
}

fn place_prize(at) {
    let prize = place("prize", at);
    prize.name = vars.prize;
    at
}

// Behind the most locks, in the open, and far from both ends.
fn hiding_place(ends) {
    let best;
    let most = -1;
    for room in map.rooms {
        let at = find_cell(#{ inside: [room.from, room.to], tiles: ",", open: true, farthest: ends });
        if at == () { continue }
        let merit = 10000 * room.lock + min(steps(at, ends[0]), steps(at, ends[-1]));
        if merit > most { most = merit; best = at }
    }
    best ?? find_cell(#{ open: true, farthest: ends }) ?? find_cell(#{ farthest: ends }) ?? map.start
}

fn light_torches(count, treasures) {
    let apart = [[map.start, 13]];
    for n in 0..count {
        let by_wall = #{ open: false, away: apart };
        let charge = if n % 2 == 0 { treasures.get(n / 2) };
        let at = if charge != () { find_cell(by_wall + #{ near: charge, steps: [1, 3] }) } ?? find_cell(by_wall);
        if at == () { return }
        set_tile(at, "t");
        apart.push([at, 10]);
    }
}

// `charge` is what it watches, sleeps by, or passes on its round.
fn post_guard(kind, duty, charge) {
    // A guard who stays put must leave a way round.
    let fit = #{ open: true, away: [clear_of_start()] + things("guard").map(|other| [other.at, 7]) };
    let wish = if duty == "patrol" || charge == () { #{ tiles: ".:" } }
        else { #{ near: charge, steps: if duty == "watch" { [3, 7] } else { [1, 2] } } };
    let at = find_cell(fit + wish) ?? find_cell(fit);
    if at == () { return }

    let guard = place("guard", at);
    dress(guard, kind);
    let route = if duty == "patrol" { plan_round(at, charge) } else { [] };
    let sight = if duty == "patrol" { route.get(0) } else { charge };
    guard.facing = if sight == () { turned("up", roll(8)) } else { direction(at, sight).or("right") };
    guard.duty = duty;
    guard.route = route;
}

fn plan_round(post, charge) {
    let route = [];
    for n in 0..2 {
        let stop = #{ tiles: ".:", away: [clear_of_start(), [route.get(-1) ?? post, 18]] };
        let at = if n == 0 && charge != () { find_cell(stop + #{ near: charge, steps: [1, 8] }) } ?? find_cell(stop);
        if at != () { route.push(at) }
    }
    route
}

fn has_locks() {
    ["yellow", "green", "blue", "red"].some(|colour| !cells_with(`${colour}-key`).is_empty())
}

// Gives a drawn map what it lacks of a prize and an exit.
fn complete_map() {
    if max(map.width, map.height) > 512 || number_of("guard") > 200 {
        fault(map, "", "a floor of the Heist can be up to 512x512, with up to 200 guards")
    }
    if number_of("prize") == 0 {
        place_prize(find_cell(#{ reachable: true, farthest: [map.start] }) ?? fault(map, "", "there is no room here for a prize"));
    }
    let exits = cells_with("exit");
    if exits.is_empty() || nearest(exits) == () && !has_locks() { place("way-out", map.start); }
}
