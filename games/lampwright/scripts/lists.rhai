fn pick(list) {
    list[roll(list.len()) - 1]
}

fn shuffled(list) {
    let rest = list;
    let order = [];
    while !rest.is_empty() { order.push(rest.remove(roll(rest.len()) - 1)) }
    order
}

fn joined(texts, between) {
    let all = "";
    for (text, n) in texts { all += if n == 0 { text } else { between + text } }
    all
}
