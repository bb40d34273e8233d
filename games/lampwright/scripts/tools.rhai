// What the tools do.

// The farthest floor straight ahead, up to so many cells, short of anything that blocks.
fn ahead_by(most) {
    let at = player.at;
    for n in 0..most {
        let next = at.next(player.facing);
        if !is_free(next) || is_solid(next) { break }
        at = next;
    }
    at
}

fn tempt_moths(lamp) {
    vars.lure = [lamp.at.x, lamp.at.y];
    vars.lure_until = turn + lamp.fuel;
}

fn set_candle() {
    let candle = place("lit-candle", player.at);
    if plan().place == "stair" { candle.fuel = 5 }
    tempt_moths(candle);
}

fn set_tripod() {
    let tripod = place("lit-tripod", player.at);
    tripod.light = player.light;
    tripod.facing = player.facing;
    tempt_moths(tripod);
    player.lit = false;
}

fn set_mirror() {
    let mirror = place("mirror-pane", ahead_by(2));
    mirror.facing = player.facing;
}

fn throw_flare() {
    let at = ahead_by(5);
    fly(player.at, at, "¶");
    tempt_moths(place("lit-flare", at));
}

fn creatures_near(at, reach) {
    things_near(at, reach).filter(|it| it.state != "" && it.kind != "keeper")
}

fn drop_smoke() {
    for at in player.at.neighbours() {
        if is_walkable(at) { place("smoke", at); }
    }
    for creature in creatures_near(player.at, 4) {
        creature.state = "rest";
        creature.afflict("dazed", 3);
    }
}

fn unfold_screen() {
    for turns in 3..=5 {
        let at = player.at.next(turned(player.facing, turns));
        if is_free(at) { place("standing-screen", at); }
    }
}

fn fire_powder() {
    flash(cells_under("disc 3", player.at, "right"), "#ffffff");
    for creature in creatures_near(player.at, 30) {
        creature.alert(player.at);
        if steps(creature.at, player.at) > 3 { continue }
        creature.afflict("dazed", 3);
        creature.hurt(2);
    }
}

fn throw_bell() {
    let at = ahead_by(6);
    fly(player.at, at, "Ω");
    say("The bell rings, and every head turns.");
    for creature in creatures_near(at, 9) {
        creature.state = "rest";
        creature.alert(at);
        creature.facing = way_from(creature, at);
        creature.afflict("dazed", 2);
    }
}

fn spill_fire(end) {
    for at in line(player.at, end).extract(1) {
        if is_walkable(at) { place("fire", at); }
    }
}
