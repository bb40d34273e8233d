// What the panel, the landing and the record say.

fn hearts() {
    let row = "";
    for n in 0..player.max_health { row += if n < player.health { "♥ " } else { "· " } }
    row
}

// Oil a turn, to one decimal place.
fn rate(cells) {
    let tenths = (10 * cells + 6) / 12;
    `${tenths / 10}.${tenths % 10}`
}

fn lamp_state() {
    if player.lit { `${lens_in_lamp().name}, ${rate(vars.thirst)}/turn` }
    else if vars.oil == 0 { "dry" }
    else { "shuttered" }
}

fn warning() {
    if danger(player.at) == "struck" { return "You are on a !" }
    if player.has("blindfolded") { return "Blindfolded" }
    for keeper in things("keeper") { return `Beam flares in ${keeper.vars.wind}` }
    for stair in things("stair") {
        let wait = stair.vars.due - turn;
        if wait in 1..=30 { return `Snuffer in ${wait}` }
    }
    ""
}

fn describe_drawing(drawing) {
    let left = vars.shards - price_of(worth_of(drawing));
    `It burns ${rate(mask_size(drawing))} oil a turn, and leaves you ${left} shards.`
}

fn signs_of(roster) {
    let names = [];
    for kind in roster[0] + roster[1] {
        let name = kind.sub_string(0, 1).to_upper() + kind.sub_string(1);
        names.push(if kind == "ox" { "Oxen" } else { name + "s" });
    }
    joined(names, ", ")
}

fn landing_words() {
    [
        "A bench, a grindstone and a drum of oil, just where your teacher said they would be.",
        "Someone has scratched a tally here. It stops at nine.",
        "A rota on the wall. Every watch for nine years is in the same hand.",
        "Through a loophole you can see the ship's lantern, small as a seed.",
        "Glass crunches underfoot. Some of it is still warm.",
        "Your teacher's mark is on this bench. Beside it, newer, is your own.",
        "Above you something heavy turns, and turns, and has never been oiled.",
    ][(vars.floor - 1) % 7]
}

fn picture_rows(drawing) {
    let rows = [];
    for row in drawing.split("/") {
        let cells = "";
        for ink in row { cells += if ink == '0' { "· " } else { `${ink} ` } }
        rows.push(cells);
    }
    rows
}

fn picture(drawing) {
    joined(picture_rows(drawing), "\n")
}

// The lens, with the figures beside it.
fn summary() {
    let rows = picture_rows(vars.lens.drawing);
    let width = rows[0].len() + 3;
    let figures = [`Score ${score()}`, `Floor ${vars.floor}, turn ${turn}`, `Beacons lit: ${vars.beacons}`];
    rows.pad(figures.len(), "");
    for (figure, n) in figures {
        rows[n].pad(width, " ");
        rows[n] += figure;
    }
    joined(rows, "\n")
}
