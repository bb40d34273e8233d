// The job on each floor. The way out opens when no errand is left.

// `ends` are the start and the exit. It gives the cells that are worth guarding.
fn set_task(ends) {
    let first = hiding_place(ends);
    switch vars.task {
        "gather" | "smash" => {
            let places = [first];
            for n in 0..2 { places.push(find_cell(#{ open: true, farthest: ends + places }) ?? first) }
            for at in places {
                if vars.task == "gather" { place_prize(at); } else { place("signal-lamp", at); }
            }
            places
        }
        "lift" => {
            let bearer = place("guard", first);
            dress(bearer, "");
            bearer.name = "captain";
            bearer.glyph = "C";
            bearer.facing = turned("up", roll(8));
            bearer.duty = "watch";
            bearer.give("prize");
            [first]
        }
        _ => [place_prize(first)],
    }
}

fn errands() {
    things("prize") + things("signal-lamp") + things("guard").filter(|guard| !guard.pack.is_empty())
}

fn task_words() {
    let prize = vars.prize;
    let left = errands().len();
    let lacking = `not without the ${prize}`;
    switch vars.task {
        "gather" => #{ brief: `The ${prize} hangs in three parts.`, goal: `Take part ${4 - left} of 3`, undone: lacking },
        "smash" => #{ brief: "Three signal lamps guide the boats in. Smash them.", goal: `Smash lamp ${4 - left} of 3`, undone: "the lamps still burn" },
        "lift" => #{ brief: `The captain, C, has the ${prize} in his coat. Get beside him unseen.`, goal: "Rob the captain", undone: lacking },
        "snatch" => #{ brief: `The ${prize} sits on a bell-spring. Know your way out before you lift it.`, goal: `Take the ${prize}`, undone: lacking },
        _ => #{ brief: `You have come for the ${prize}.`, goal: `Take the ${prize}`, undone: lacking },
    }
}

// One errand has been run, at this cell.
fn count_errand(at) {
    if vars.task == "smash" { make_noise(at, rules.heist.noise.stone, "breaking glass") }
    vars.has_prize = errands().is_empty();
    if !vars.has_prize { say(`${errands().len()} to go.`, "good") }
    else if vars.task == "smash" { say("The caves are dark. Now get out.", "good") }
    else { say(`You have the ${vars.prize}. Now get out.`, "good") }
    if vars.task == "snatch" {
        say("A bell rings, and goes on ringing.", "alarm");
        noise(at, rules.heist.noise.shout, "the bell");
    }
    choose_goal();
}

fn mind_pocket(guard) {
    if guard.pack.is_empty() { return }
    if steps(guard.at, player.at) == 1 && guard.state != "hunt" && !guard.sees(player) { return pick_pocket(guard) }
    // The mark follows him when he leaves his post.
    if guard.state != "watch" || turn % 10 == 0 { choose_goal() }
}

fn pick_pocket(guard) {
    for prize in guard.pack {
        prize.name = vars.prize;
        player.stow(prize);
        count_errand(guard.at);
    }
}
