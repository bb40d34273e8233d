// The shop between floors.

fn visit_fence() {
    vars.is_out = true;
    player.hidden = true;
    let wares = ["cosh", "smoke", "shoes", "plans", "cloak", "trumpet", "tonic", "bribe"];
    wares = wares.filter(|ware| !is_owned(ware));
    vars.stock = ["stones"];
    for n in 0..3 { vars.stock.push(wares.remove(roll(wares.len()) - 1)) }
    talk("fence");
}

fn is_owned(ware) {
    switch ware {
        "shoes" => vars.shoes,
        "plans" => vars.plans,
        "cloak" => vars.cloak,
        "trumpet" => vars.trumpet,
        "bribe" => vars.bribed,
        _ => false,
    }
}

fn price_tag(ware) {
    let price = rules.heist.prices[ware];
    if is_owned(ware) { "  bought" }
    else if price > vars.gold { `($${right(price, 3)})  ` }
    else { ` $${right(price, 3)}   ` }
}

fn pay(ware) {
    if is_owned(ware) { refuse("You have that already.") }
    if rules.heist.prices[ware] > vars.gold { refuse("You have too little gold for that.") }
    vars.gold -= rules.heist.prices[ware];
}
