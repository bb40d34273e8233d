// What guards do, besides what their minds do.

fn the(guard) {
    let way = bearing(guard.at);
    if way == "" { `The ${guard.name}` } else { `The ${guard.name} to the ${way}` }
}

// A name that the rules lack gives their first kind, so that a save outlives a change to them.
fn dress(guard, name) {
    let kind = rules.heist.kind[0];
    for other in rules.heist.kind {
        if other.name == name { kind = other; break }
    }
    guard.name = kind.name;
    guard.glyph = kind.get("glyph", "W");
    guard.mask = kind.mask;
    guard.in_dark = max(kind.get("in-dark", 6) - if vars.cloak { rules.heist.thief.cloak } else { 0 }, 0);
    guard.vars.braves_smoke = kind.get("braves-smoke", false);
    guard.hunt_speed = 50 * kind.get("pace", 3);
    guard.ears = kind.get("ears", 100);
}

fn kind_names() {
    rules.heist.kind.map(|kind| kind.name)
}

// `post` is a [[guard]] of a drawn map.
fn post_by_map(guard, post) {
    require(post, "kind", kind_names());
    let route = post.get("route", []).map(|stop| cell(stop));
    for at in [guard.at] + route {
        if !is_walkable(at) || turn == 0 && guard.at == map.start {
            fault(post, "at", `a guard cannot stand at ${at}`)
        }
    }
    dress(guard, post.get("kind", ""));
    guard.facing = post.get("facing", "right");
    guard.duty = post.get("duty", if route.is_empty() { "watch" } else { "patrol" });
    if guard.duty == "patrol" && route.is_empty() {
        for stop in 0..2 { route.push(find_cell(#{ near: guard.at, steps: [0, 20], reachable: true }) ?? guard.at) }
    }
    guard.route = route;
}

fn lay_out(guard) {
    guard.afflict("dazed", 0);
    guard.morph("body");
    guard.glyph = "%";
}

fn seize(guard) {
    say(`${the(guard)} seizes you: you ended your move within its reach, marked !`, "alarm");
    lose(`Taken on floor ${max(depth, 1)} of ${vars.floors}.`);
}

// A calm guard lights any torch that it passes, and looks into a comrade on the floor.
fn tidy_up(guard) {
    if vars.doused.is_empty() && number_of("body") == 0 { return }
    if guard.state != guard.duty || !guard.looking { return }
    for torch in vars.doused {
        if steps(torch, guard.at) > 1 { continue }
        vars.doused = vars.doused.filter(|other| other != torch);
        if role(torch) != "torch" { continue }
        set_burning(torch, true);
        if player.sees(torch) { say("A guard lights a torch again.") }
    }
    for body in things("body") {
        if body.vars.found || !guard.sees(body) { continue }
        body.vars.found = true;
        guard.alert(body.at);
        if guard.known { say(`${the(guard)} has found a body.`) }
    }
}

fn expect_relief() {
    let wait = if depth == 0 { 0 } else { floor_plan().get("relief", 0) };
    vars.relief = if wait == 0 { 0 } else if vars.bribed { turn + 2 * wait } else { turn + wait };
    vars.bribed = false;
}

// One more guard comes in, out of sight, and walks a round that passes where the thief is now.
fn relieve_watch() {
    vars.relief = turn + rules.heist.alarm.relief_every;
    let at = find_cell(#{ reachable: true, away: [[player.at, 30]] });
    if at == () || vars.is_out || number_of("guard") >= 200 { return }
    let guard = place("guard", at);
    dress(guard, pick(floor_plan().get("patrol", []) + [""]));
    guard.duty = "patrol";
    guard.route = [player.at];
    say("A door bangs. The relief has come on, and the old watch has not gone off.", "alarm");
}

fn pick(list) {
    list[roll(list.len()) - 1]
}
