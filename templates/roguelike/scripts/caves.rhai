// Functions that any hook or action can call.

// The less oil, the smaller the light. A mask is text, so a script can make one up.
fn trim_torch() {
    player.light = `disc ${min(4 + vars.oil / 30, 12)}`;
    if vars.oil == 0 && player.lit {
        player.lit = false;
        say("Your torch gutters out.", "alarm");
    }
}

// Burns all under FOVs/blast.txt, turned that way. Walls shelter what is behind them.
fn blast(source, way, harm) {
    let cells = cells_under("blast", source.at, way);
    flash(cells, "orange");
    for spot in cells {
        if spot == source.at { continue }
        if spot == player.at { player.hurt(harm) }
        for thing in things_at(spot) {
            if thing.health != () { thing.hurt(harm) }
        }
    }
}

fn drink() {
    if player.health == player.max_health { refuse("You are not hurt.") }
    player.take("potion");
    player.hurt(-8);
    say("Your wounds close.", "good");
}

// In the last cave the crown lies where the stairs would, and the wyrm sleeps on it.
fn hide_crown() {
    let stairs = cells_with("exit")[0];
    set_tile(stairs, ".");
    place("crown", stairs);
    place("wyrm", stairs);
    goal(stairs, "the crown", "♦");
}
