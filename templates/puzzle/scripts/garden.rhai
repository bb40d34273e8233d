// Functions that any hook, action or row of the panel can call.

fn shove(lamp, way) {
    let beyond = lamp.at.next(way);
    if !is_free(beyond) || things_at(beyond).len() > 0 { refuse("It will not go that way.") }

    vars.pushes.push(#{ lamp: lamp, at: lamp.at, facing: lamp.facing, player_at: player.at });
    lamp.step(way);
    player.step(way);
    judge();
}

fn undo() {
    let last = vars.pushes.pop();
    let lamp = last.lamp;
    lamp.move_to(last.at);
    lamp.facing = last.facing;
    player.move_to(last.player_at);
    judge();
}

// How many things of a kind have light on them.
fn lit(kind) {
    things(kind).filter(|thing| is_lit(thing.at)).len()
}

// Makes the flowers, the owls and the gate look as the light says they should.
fn judge() {
    for flower in things("flower") {
        if is_lit(flower.at) { draw(flower, "♥", "#ff9ad0") } else { draw(flower, "*", "#b0a0c8") }
    }
    for owl in things("owl") {
        if is_lit(owl.at) { draw(owl, "Ö", "red") } else { draw(owl, "ö", "#d8b888") }
    }

    let gate = things("gate")[0];
    let is_solved = lit("flower") == number_of("flower") && lit("owl") == 0;
    if is_solved && gate.blocks { say("The gate swings open.", "good") }
    gate.blocks = !is_solved;
    if is_solved { draw(gate, ">", "white") } else { draw(gate, "╬", "#b4b8bd") }
}

fn draw(thing, glyph, colour) {
    thing.glyph = glyph;
    thing.colour = colour;
}
