// Each creature's rule. A function that gives true has taken the creature's whole turn.
// A creature's blow is marked while its state is "hunt".

fn wound(creature) {
    if player.hidden { return }
    say(`The ${creature.name} takes a heart.`, "alarm");
    creature.afflict("spent", 3);
    bleed(creature.vars.last_words);
}

fn scorch(creature, lamp_bearer) {
    if creature.health == () || lamp_bearer == creature { return }
    flash(creature.at, "#fff0c0");
    creature.hurt(1);
}

fn perish(creature) {
    say(`The ${creature.name} is ash.`, "good");
    if creature.kind !in vars.slain {
        vars.slain.push(creature.kind);
        place("shard", creature.at);
    }
}

fn squeeze_past(creature, is_docile) {
    if !is_docile { refuse(`The ${creature.name} is in the way.`) }
    let from = player.at;
    player.move_to(creature.at);
    creature.move_to(from);
}

// One that is on the cell already looks the way that it did.
fn way_from(thing, to) {
    if thing.at == to { thing.facing } else { direction(thing.at, to) }
}

fn way_to_player(creature) {
    way_from(creature, player.at)
}

fn set_poised(creature, is_poised) {
    creature.state = if is_poised { "hunt" } else { "stand" };
}

// Gives whether the blow landed.
fn strike(creature) {
    let is_hit = creature.threatens(player.at);
    if is_hit { creature.attack(player) }
    is_hit
}

// Counts down to a blow that has been marked for some turns.
fn is_due(creature) {
    creature.vars.wind -= 1;
    creature.vars.wind <= 0
}

fn lurk(shade) {
    if is_lit(shade.at) { shade.step_away(player.at); return true }
    shade.threatens(player.at) && things("beacon").some(|beacon| beacon.lights(player.at))
}

fn pilfer(magpie) {
    magpie.state = "flee";
    if magpie.vars.loot > 0 { return wound(magpie) }
    magpie.vars.loot = 3;
    vars.stolen += 3;
    fit_lens();
    say("The Magpie makes off with three cells of your lens. Next time it will want more.", "alarm");
}

fn give_back(magpie) {
    vars.stolen = max(vars.stolen - magpie.vars.loot, 0);
    fit_lens();
}

fn flutter(moth) {
    if turn < vars.lure_until && steps(moth.at, cell(vars.lure)) <= 8 {
        moth.state = "rest";
        if steps(moth.at, cell(vars.lure)) > 1 { moth.step_towards(cell(vars.lure)); }
        return true;
    }
    if player.lights(moth.at) {
        moth.state = "hunt";
        moth.alert(player.at);
    } else if !player.lit && moth.state == "hunt" {
        moth.state = "rest";
        return true;
    }
    false
}

fn drink(moth) {
    let sip = twelfths(rules.lampwright.oil.moth);
    moth.state = "rest";
    if vars.oil < sip { return wound(moth) }
    vars.oil -= sip;
    moth.afflict("spent", 5);
    say(`The Moth drinks ${rules.lampwright.oil.moth} of your oil.`, "alarm");
}

fn bend_bow(archer) {
    if archer.state == "hunt" {
        loose_arrow(archer);
    } else if steps(archer.at, player.at) <= 10 && is_lit(player.at) {
        archer.facing = swung(archer.facing, way_to_player(archer), 1);
        set_poised(archer, archer.sees(player));
    }
    archer.lit = archer.state == "hunt";
    true
}

fn loose_arrow(archer) {
    let is_exposed = archer.threatens(player.at) && is_lit(player.at);
    set_poised(archer, false);
    if !is_exposed { return }
    for at in line(archer.at, player.at).extract(1) {
        for body in things_at(at) {
            if body.blocks && is_lit(at) { fly(archer.at, at, "-"); return body.hurt(2) }
        }
    }
    fly(archer.at, player.at, "-");
    archer.attack(player);
}

fn snort(ox) {
    if ox.state == "hunt" {
        if is_due(ox) { charge(ox) }
        return true;
    }
    if !player.lights(ox.at) { return false }
    let way = way_to_player(ox);
    if swung(ox.facing, way, 2) != way { return false }
    ox.facing = way;
    ox.vars.wind = 2;
    set_poised(ox, true);
    true
}

fn charge(ox) {
    strike(ox);
    let from = ox.at;
    for n in 0..5 {
        let ahead = ox.at.next(ox.facing);
        for body in things_at(ahead) { body.hurt(9) }
        if !is_free(ahead) || ox.ahead(ox.facing) != ahead { break }
        ox.move_to(ahead);
    }
    fly(from, ox.at, "X");
    ox.state = "rest";
}

fn glare(gorgon) {
    let way = way_from(player, gorgon.at);
    let is_met = swung(player.facing, way, 1) == way && !player.has("blindfolded");
    if is_met && strike(gorgon) { set_poised(gorgon, false); return true }
    let gap = steps(gorgon.at, player.at);
    if gap > 8 { set_poised(gorgon, false); return true }
    let facing = gorgon.facing;
    if gap > 2 && turn % 3 > 0 { gorgon.step_towards(player.at); }
    gorgon.facing = swung(facing, way_to_player(gorgon), 1);
    set_poised(gorgon, is_met && gorgon.known && gorgon.sees(player));
    true
}

fn sidle(crab) {
    let is_near = steps(crab.at, player.at) <= 5;
    if !is_near && crab.state != "hunt" { return true }
    crab.lit = is_near && player.lights(crab.at);
    if strike(crab) { return true }
    set_poised(crab, is_near);
    if turn % 3 == 0 { return true }
    for side in [-2, 2] {
        let beside = crab.at.next(turned(crab.facing, side));
        if is_free(beside) && gap_squared(beside) < gap_squared(crab.at) { crab.move_to(beside); break }
    }
    true
}

fn gap_squared(at) {
    (at.x - player.at.x) ** 2 + (at.y - player.at.y) ** 2
}

fn angle(angler) {
    let gap = steps(angler.at, player.at);
    if angler.hidden {
        if gap > 2 || !is_free(angler.at) { return true }
        surface(angler);
        say("The candle opens its mouth. It is blind close by.", "alarm");
    } else if angler.state == "hunt" {
        strike(angler);
        set_poised(angler, false);
        angler.vars.wind = 2;
        return true;
    }
    set_poised(angler, is_due(angler) && gap <= 4);
    true
}

fn surface(angler) {
    if !angler.hidden { return }
    angler.hidden = false;
    angler.blocks = true;
    for lure in things_at(angler.at) {
        if lure.kind == "lure" { lure.remove() }
    }
}

fn snuff(snuffer) {
    let nearest;
    for beacon in things("beacon") {
        if beacon.lit && (nearest == () || steps(beacon.at, snuffer.at) < steps(nearest.at, snuffer.at)) { nearest = beacon }
    }
    if nearest == () || steps(snuffer.at, player.at) <= 2 {
        snuffer.state = "hunt";
        snuffer.alert(player.at);
        return false;
    }
    snuffer.state = "rest";
    if steps(nearest.at, snuffer.at) > 1 { snuffer.step_towards(nearest.at); return true }
    set_beacon(nearest, false);
    snuffer.afflict("spent", 4);
    say("A Snuffer has put out a beacon.", "alarm");
    true
}

fn mimic(twin) {
    if twin.state == "hunt" {
        if !is_due(twin) { return true }
        if !player.has("blindfolded") { strike(twin); }
        set_poised(twin, false);
        return true;
    }
    let gap = steps(twin.at, player.at);
    if gap > 9 { return true }
    if gap > 2 { twin.step_towards(player.at); }
    twin.facing = way_to_player(twin);
    twin.vars.wind = 2;
    set_poised(twin, twin.lights(player.at));
    true
}

fn revolve(keeper) {
    if !is_due(keeper) { return true }
    flash(cells_under("spokes", keeper.at, keeper.facing), "#ffffff");
    if !player.has("blindfolded") { strike(keeper); }
    keeper.facing = turned(keeper.facing, 1);
    keeper.vars.wind = 3;
    true
}
