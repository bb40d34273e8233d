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
    guard.in_dark = kind.get("in-dark", 6);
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
