// Lighting a beacon, and what comes of it.

fn kindle(beacon) {
    if beacon.lit { refuse("It burns well.") }
    player.lit = vars.oil > 0;
    if !beacon.vars.is_primed { return prime(beacon) }
    if vars.oil >= vars.beacon_price { vars.oil -= vars.beacon_price }
    else { bleed("You gave a beacon the last warmth you had.") }
    if ending() != "" { return }
    set_beacon(beacon, true);
    flash(cells_under("disc 3", beacon.at, "right"), "#ffe8b0");
    for creature in creatures_near(beacon.at, 10) { creature.alert(beacon.at); }
    reward(beacon);
}

fn prime(beacon) {
    beacon.vars.is_primed = true;
    vars.primed += 1;
    if vars.oil >= vars.beacon_price { say("You open your lamp, and trim the wick. Once more, to light it.") }
    else { say("You have too little oil. Once more, and it takes a heart instead.", "alarm") }
}

fn reward(beacon) {
    let is_first_time = !beacon.vars.has_burnt;
    if is_first_time { vars.beacons += 1; vars.kindled += 1 }
    beacon.vars.has_burnt = true;
    if is_top() && vars.lit == beacons_needed() { return relight() }
    if is_first_time && vars.kindled == 3 && !is_top() { return leave_prize(beacon) }
    if vars.lit != beacons_needed() { return say("It catches, and the walls step back.", "good") }
    let greed = if vars.kindled < 3 { " The third beacon hides good glass." } else { "" };
    say("It catches, and the bar lifts from the stair." + greed, "good");
}

fn set_beacon(beacon, is_lit) {
    let change = if is_lit { 1 } else { -1 };
    vars.lit += change;
    if !is_lit { vars.primed -= 1 }
    beacon.lit = is_lit;
    beacon.vars.is_primed = is_lit;
    beacon.name = if is_lit { "beacon" } else { "cold beacon" };
    beacon.text = if is_lit { "Shades keep out of its ring. Everything else can see you there." } else { "Walk into it twice to light it again." };
    beacon.colour = if is_lit { "#ffffff" } else { "#e06040" };
    point_the_way();
}

fn leave_prize(beacon) {
    let lenses = rules.lampwright.lenses;
    for kind in ["shard", "oil-can"] + if lenses.is_empty() { [] } else { [pick(lenses)] } {
        place(kind, find_cell(#{ near: beacon.at, steps: [1, 2], reachable: true }) ?? player.at);
    }
    say("The third flame cracks the plinth, and a lampwright's hoard spills out.", "good");
}
