// The puzzles of the vale, and the ways to its other maps.

// `role` is a [[vale]] table.
fn cast(actor, role) {
    actor.morph(role["is"]);
    if "name" in role { actor.name = role.name }
    if "to" in role { actor.vars.to = role.to }
    for item in things("map-item") {
        if item.name == role.get("star", "") { actor.stow(item) }
    }
}

// Puts down the star that `keeper` has, if it still has one.
fn give_up(keeper, at, words) {
    for star in keeper.pack {
        star.move_to(at);
        flash(at, star.colour);
        say(words, "good");
    }
}

// A way keeps the star of the map that it leads to, until that map's puzzle releases it.
fn go_by(way) {
    take_stock();
    vars.held = way.pack;
    vars.way_back = [player.at];
    travel(way.vars.to);
}

fn go_back() {
    travel(vars.home, vars.way_back[0]);
}

fn release(at) {
    for star in vars.held { star.move_to(at) }
    let had_one = !vars.held.is_empty();
    vars.held = [];
    had_one
}

fn set_candle() {
    player.take("candle");
    place("lit-candle", player.at);
    say("You set the candle down. It throws shadows of its own.");
}

fn is_candlelit(at) {
    things("lit-candle").some(|candle| candle.lights(at))
}

fn keep_still() {
    for owl in things("owl") { coax(owl) }
    for reflection in things("reflection") {
        if is_in_window(reflection) {
            give_up(reflection, reflection.at, "The dancer in the glass stops, and curtsies. Now she is there in the room.");
        }
    }
}

// The owl comes only to someone who keeps still and looks away.
fn coax(owl) {
    if owl.pack.is_empty() || steps(owl.at, player.at) > 16 || player.sees(owl) { return }
    for hop in 0..3 {
        if steps(owl.at, player.at) > 2 { owl.step_towards(player.at); }
    }
    if steps(owl.at, player.at) > 2 { return say(`Wingbeats, to the ${bearing(owl.at)}. Do not look.`) }
    give_up(owl, owl.at, "Something is set down softly behind you, and the wings go away.");
    owl.remove();
}

// This star is always in a shadow of the stone that it hides behind, until there is none.
fn skulk(skulker) {
    if skulker.pack.is_empty() || !player.sees(skulker.at) { return }
    let shadows = skulker.at.neighbours().filter(|at| !player.sees(at) && !is_candlelit(at));
    if shadows.is_empty() {
        return give_up(skulker, skulker.at.next("right"), "Between the two lights there is no shadow left, and the star gives up.");
    }
    if !skulker.vars.is_noticed {
        skulker.vars.is_noticed = true;
        say("A gleam slips round the middle stone, into its shadow. It is always on the far side.");
    }
}

// This star shows only in the glass of the window north of it, and only from outside.
fn is_in_window(reflection) {
    player.at.y < reflection.at.y - 2 && !reflection.pack.is_empty() && player.sees(reflection.at)
}

fn glitter(reflection) {
    flash(reflection.at, "#ffb0d8");
    if reflection.vars.is_noticed { return }
    reflection.vars.is_noticed = true;
    say("Through the window something is dancing, too fast to make out. {wait} holds you still.");
}

fn toggle_glass() {
    player.mask = if player.mask == "" { "disc 7" } else { "" };
    say(if player.mask == "" { "You lower the glass." } else { "The world goes small and brown, and faint things come out." });
}

fn look_through_glass() {
    for thing in things_near(player.at, 7) {
        if !player.sees(thing.at) { continue }
        if thing.kind == "faint-star" { give_up(thing, thing.at, "There it is: it was only lost in your lantern's glare.") }
        if thing.kind == "sunken-stone" { set_tile(thing.at, "o"); thing.remove() }
    }
}

// The mask of a beam that is so many cells long. It is drawn as it lies, since no mirror is turned.
fn beam(way, length) {
    let cells = "";
    for n in 0..length { cells += switch way { "up" => "_/", "down" => "/_", _ => "_" } }
    if way == "up" || way == "left" { cells + "@" } else { "@" + cells }
}

fn trace_moonlight() {
    for mirror in things("mirror") {
        mirror.light = "";
        mirror.glyph = #{ up: "↑", right: "→", down: "↓", left: "←" }[mirror.vars.way];
    }
    let shining = things("grating").get(0);
    while shining != () {
        let end = shining.at.next(shining.vars.way);
        while !is_solid(end) { end = end.next(shining.vars.way) }
        shining.light = beam(shining.vars.way, steps(shining.at, end));
        let struck = things_at(end);
        if struck.some(|it| it.kind == "font") && release(end.next("down")) {
            say("Moonlight fills the font, and something climbs out, yawning.", "good");
        }
        shining = struck.find(|it| it.kind == "mirror" && it.light == "");
    }
}

fn set_brazier(brazier, is_lit) {
    brazier.lit = is_lit;
    brazier.colour = if is_lit { "#ffb04a" } else { "#707078" };
}

fn douse(brazier) {
    set_brazier(brazier, false);
    if things("brazier").some(|it| it.lit) { return }
    for tender in things("tender") { tender.remove() }
    if release(cell(map.width / 2, map.height / 2)) {
        say("It is night at last, if only in here. One star comes out, in the very middle.", "good");
    }
}

fn tend(tender) {
    let cold = things("brazier").find(|it| !it.lit);
    if cold == () || player.sees(tender) || is_candlelit(tender.at) { return }
    for stride in 0..3 {
        if steps(tender.at, cold.at) > 1 { tender.step_towards(cold.at); }
    }
    if steps(tender.at, cold.at) > 1 { return }
    set_brazier(cold, true);
    say("Behind your back: a whirr, and a match struck.");
}
