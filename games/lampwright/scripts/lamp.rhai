// The lamp, its oil and its lenses.

fn measures(twelfths) {
    (twelfths + 11) / 12
}

fn twelfths(measures) {
    12 * measures
}

fn add_oil(amount) {
    vars.oil = min(vars.oil + twelfths(amount), twelfths(rules.lampwright.oil.tank));
}

fn pour(amount) {
    add_oil(amount);
    say(`${amount} oil.`, "quiet");
}

fn pocket(count) {
    vars.shards += count;
    say(`Good glass. You have ${vars.shards} shards.`, "good");
}

fn run_low() {
    if vars.oil + vars.thirst >= vars.beacon_price { say("You no longer have the oil for a beacon. {shutter} saves the rest.", "alarm") }
    if vars.oil > 0 { return }
    vars.oil = 0;
    player.lit = false;
    say("The wick gutters. You are out of oil.", "alarm");
}

fn work_shutter() {
    if player.lit {
        player.lit = false;
        return;
    }
    if vars.oil == 0 { refuse("You have no oil.") }
    player.lit = true;
    spend(100);
}

fn lens_in_lamp() {
    if vars.is_swapped { vars.spare } else { vars.lens }
}

fn fit_lens() {
    player.light = chipped(lens_in_lamp().drawing, vars.stolen);
    vars.thirst = mask_size(player.light);
}

fn swap_lens() {
    vars.is_swapped = !vars.is_swapped;
    fit_lens();
}

// The drawing, less so many of its foremost _ cells.
fn chipped(drawing, count) {
    if count == 0 { return drawing }
    let rows = drawing.split("/");
    for x in range(rows[0].len() - 1, -1, -1) {
        for y in 0..rows.len() {
            if count > 0 && rows[y][x] == '_' { rows[y][x] = '0'; count -= 1 }
        }
    }
    joined(rows, "/")
}

// A drawing with no empty rows or columns round it.
fn trimmed(drawing) {
    let rows = drawing.split("/");
    let is_blank = |row| row.to_chars().all(|ink| ink == '0');
    while is_blank.call(rows[0]) { rows.shift(); }
    while is_blank.call(rows[-1]) { rows.pop(); }
    while rows.all(|row| row.starts_with("0")) { rows = rows.map(|row| row.sub_string(1)) }
    while rows.all(|row| row.ends_with("0")) { rows = rows.map(|row| row.sub_string(0, row.len() - 1)) }
    joined(rows, "/")
}

fn keep_lens(lens) {
    if vars.spare.name != "" { pocket(rules.lampwright.shards.lens) }
    vars.spare = #{ name: lens.vars.name, drawing: lens.vars.drawing };
    lens.remove();
    fit_lens();
}

fn worth_of(drawing) {
    mask_size(drawing, "_") + 3 * mask_size(drawing, "*")
}

// The lens in the lamp is the one that is ground, and becomes the first.
fn start_grinding() {
    if vars.is_swapped {
        let other = vars.lens;
        vars.lens = vars.spare;
        vars.spare = other;
        vars.is_swapped = false;
    }
    player.redraw("light", worth_of(vars.lens.drawing) + vars.shards);
}

// Glass that is ground away is dust, or a found lens would be worth more ground than broken.
fn price_of(worth) {
    max(worth - worth_of(vars.lens.drawing), 0)
}

fn finish_grinding(cost) {
    vars.shards -= price_of(cost);
    vars.lens = #{ name: "your own", drawing: trimmed(player.light) };
    fit_lens();
}
