// From floor to floor: the goal, the way out and the score.

fn arrive() {
    vars.is_out = false;
    vars.has_prize = false;
    vars.was_seen = false;
    vars.breath = full_breath();
    vars.doused = [];
    player.hidden = false;
    for colour in ["yellow", "green", "blue", "red"] { player.set_key(colour, false) }
    player.take("prize", player.count("prize"));
    expect_relief();
    if vars.plans { reveal() }
    vars.plans = false;
    choose_goal();
    say(`${map.name}. ${task_words().brief}`);
}

fn nearest(places) {
    let best;
    for at in places {
        let is_nearer = best == () || steps(at, player.at) < steps(best, player.at);
        if is_nearer && player.steps_to(at) != () { best = at }
    }
    best
}

// The thief has cased the place, and knows where the next thing to fetch is, but not the way.
fn choose_goal() {
    if vars.has_prize {
        let way_out = nearest(cells_with("exit") + things("way-out").map(|it| it.at));
        if way_out != () { return goal(way_out, "Reach the exit", ">") }
    } else {
        let errand = nearest(errands().map(|it| it.at));
        if errand != () { return goal(errand, task_words().goal) }
    }
    let keys = [];
    for colour in ["yellow", "green", "blue", "red"] {
        if !player.has_key(colour) { keys += cells_with(`${colour}-key`) }
    }
    let key = nearest(keys);
    if key != () { goal(key, `Get the ${role(key).split("-")[0]} key`) }
}

fn try_to_leave() {
    if !vars.has_prize { return say(`The way out; but ${task_words().undone}.`) }
    say("You slip out.", "good");
    vars.prizes += 1;
    if !vars.was_seen { vars.unseen += 1 }
    if depth > 0 && depth < vars.floors { return visit_fence() }
    vars.is_out = true;
    win(if map.ending == "" { "You are gone before the lamps are trimmed." } else { map.ending });
}

fn score() {
    vars.gold + vars.prizes * rules.heist.score.prize + vars.unseen * rules.heist.score.unseen
}

fn summary() {
    let each = rules.heist.score;
    let line = |what, count, worth| left(what, 16) + right(count, 3) + " x " + left(worth, 4) + right(count * worth, 6);
    line.call("Prizes", vars.prizes, each.prize) + "\n"
        + line.call("Floors unseen", vars.unseen, each.unseen) + "\n"
        + left("Gold kept", 26) + right(vars.gold, 6) + "\n"
        + left("Score", 26) + right(score(), 6) + "\n"
        + left("Time", 26) + right(turn, 6) + if turn == 1 { " turn" } else { " turns" }
}

fn left(value, width) {
    let text = `${value}`;
    text.pad(width, " ");
    text
}

fn right(value, width) {
    left("", width - `${value}`.len()) + value
}
