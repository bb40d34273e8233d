// What the thief does.

fn equip_thief() {
    let thief = rules.heist.thief;
    vars.stones = thief.stones;
    vars.coshes = thief.coshes;
    vars.smoke = thief.smoke;
    vars.floors = if depth == 0 { 1 } else { rules.heist.floor.len() };
}

fn full_breath() {
    rules.heist.thief.breath + vars.wind
}

fn is_door(at) {
    role(at).ends_with("door")
}

fn make_noise(at, reach, what) {
    noise(at, if vars.shoes { reach / 2 } else { reach }, what);
}

// A step that never bumps into anyone.
fn dash(way) {
    let ahead = player.ahead(way);
    if ahead != () && !is_free(ahead) { player.facing = way; return false }
    player.step(way)
}

fn run(way) {
    if !dash(way) { return }
    spend(100);
    if vars.is_out { return }
    // Round a bend, unless that is into danger.
    let onward = bend(way);
    dash(if onward != "" && danger(player.at.next(onward)) == "" { onward } else { way });
    vars.breath -= 1;
    vars.has_run = true;
    if !vars.is_out { make_noise(player.at, rules.heist.noise.running, "you running") }
}

fn torch_at_hand() {
    for at in [player.at] + player.at.neighbours() {
        if is_burning(at) { return at }
    }
}

fn put_out(torch) {
    set_burning(torch, false);
    vars.doused.push(torch);
    say("The torch goes out.");
}

fn throw_stone(aim) {
    vars.stones -= 1;
    fly(player.at, landing(aim), "•");
    if is_burning(aim) { put_out(aim) }
    noise(landing(aim), rules.heist.noise.stone, "the stone");
}

fn drop_smoke() {
    vars.smoke -= 1;
    let cloud = spread(player.at, min(rules.heist.smoke.reach, 100));
    flash(cloud, "#8c8a98");
    say("Smoke billows.", "good");
    for guard in things("guard") {
        if !guard.looking || guard.at !in cloud { continue }
        if guard.vars.braves_smoke {
            say(`${the(guard)} comes straight through it.`, "alarm");
        } else {
            guard.state = "rest";
            guard.afflict("dazed", rules.heist.smoke.turns);
            guard.vars.braves_smoke = true;
            say(`${the(guard)} reels, but will not be caught that way twice.`);
        }
    }
}

fn knock_out(guard) {
    let ahead = guard.at.next(guard.facing);
    let along = (player.at.x - guard.at.x) * (ahead.x - guard.at.x)
        + (player.at.y - guard.at.y) * (ahead.y - guard.at.y);
    if guard.state == "hunt" || guard.looking && along >= 0 {
        refuse("A knock-out must come from behind, and not during a hunt.")
    }
    if vars.coshes == 0 { refuse("You have no knock-outs left.") }
    vars.coshes -= 1;
    say(`The ${guard.name} crumples.`, "good");
    lay_out(guard);
    pick_pocket(guard);
}

// For the panel.
fn exposure() {
    let mark = danger(player.at);
    let warning = if ending() == "lost" { "CAUGHT" }
        else if mark == "struck" { "HUNTED: get off the !" }
        else if is_hunted() { "HUNTED" }
        else if mark == "now" { "IN VIEW: move!" }
        else if mark == "next" { "About to be seen: move!" };
    if warning != () { #{ words: warning, colour: "#ff7a6e" } }
    else if is_lit(player.at) { #{ words: "In torchlight", colour: "#ffc860" } }
    else { #{ words: "Hidden in the dark", colour: "" } }
}

fn is_hunted() {
    for guard in things("guard") {
        if guard.state == "hunt" && guard.known { return true }
    }
    false
}
