// Builds a floor: six rooms in two rows, each joined to its neighbours, so there are two loops.

fn build_floor() {
    let setting = rules.lampwright.place[plan().place];
    set_title(setting.name);
    fill(cell(0, 0), cell(29, 19), setting.floor);
    if is_top() { draw("lamp-room", cell(0, 0), 30, 20, setting) }
    else if is_lesson() { build_lessons(setting) }
    else { build_rooms(setting) }
    reveal_plan(setting);
}

// A lampwright knows where the walls are, though not what is between them.
fn reveal_plan(setting) {
    let fabric = [setting.wall, "+", "W", "C", "f"];
    for y in 0..20 {
        for x in 0..30 {
            if tile(cell(x, y)) in fabric { reveal(cell(x, y)) }
        }
    }
}

fn build_rooms(setting) {
    let rooms = lay_rooms();
    build_walls(rooms, setting);
    let vaults = shuffled(setting.vaults);
    let plain = [];
    for room in rooms {
        if room.is_vault { draw(`vault-${vaults.pop()}`, room.from.next("right-down"), 7, 7, setting) }
        else { plain.push(room) }
    }
    plain = shuffled(plain);
    let first = plain.pop();
    player.move_to(open_cell(first));
    plain.sort(|a, b| steps(b.from, first.from) - steps(a.from, first.from));
    place("beacon", open_cell(plain[0]));
    // The stair is where the way back from the beacons is longest, so the floor is crossed twice.
    let beacons = things("beacon").map(|it| it.at);
    place("stair", find_cell(#{ open: true, reachable: true, away: [[player.at, 4]], farthest: beacons }));
    for room in plain + [first] { furnish(room, setting) }
    stock(setting, plain);
}

fn build_lessons(setting) {
    draw("lessons", cell(0, 0), 30, 20, setting);
    for kind in ["shade", "moth", "glowworm"] {
        for creature in things(kind) { creature.duty = "stand" }
    }
    let first = things("shade")[0];
    first.name = "old Shade";
    first.health = 1;
}

fn fill(from, to, tile) {
    for y in from.y..=to.y {
        for x in from.x..=to.x { set_tile(cell(x, y), tile) }
    }
}

// Stamps a drawn map, in the wall and the floor of this place.
fn draw(name, corner, width, height, setting) {
    stamp(name, corner);
    for y in 0..height {
        for x in 0..width {
            let at = cell(corner.x + x, corner.y + y);
            switch tile(at) { "#" => set_tile(at, setting.wall), "." => set_tile(at, setting.floor) }
        }
    }
}

// Column by column, the upper room and then the lower. A vault needs nine cells each way.
fn lay_rooms() {
    let rooms = [];
    let narrow = roll(3) - 1;
    let left = 1;
    for column in 0..3 {
        let right = left + if column == narrow { 7 } else { 8 };
        let vault_row = if column == narrow { -1 } else { roll(2) - 1 };
        let wall = if vault_row < 0 { 7 + roll(4) } else { 10 - vault_row };
        rooms.push(#{ from: cell(left, 1), to: cell(right, wall - 1), is_vault: vault_row == 0 });
        rooms.push(#{ from: cell(left, wall + 1), to: cell(right, 18), is_vault: vault_row == 1 });
        left = right + 2;
    }
    rooms
}

fn build_walls(rooms, setting) {
    for room in rooms {
        let from = room.from.next("left-up");
        let to = room.to.next("right-down");
        for corner in [cell(from.x, to.y), cell(to.x, from.y)] {
            for at in line(from, corner) + line(corner, to) { set_tile(at, setting.wall) }
        }
    }
    for (room, n) in rooms {
        if n % 2 == 0 {
            let y = room.to.y + 1;
            pierce(line(cell(room.from.x, y), cell(room.to.x, y)), setting);
        }
        if n + 2 < rooms.len() {
            let x = room.to.x + 1;
            let other = rooms[n + 2];
            pierce(line(cell(x, max(room.from.y, other.from.y)), cell(x, min(room.to.y, other.to.y))), setting);
        }
    }
}

// Makes a way through a wall: a door, a curtain or an arch. Then windows, if the place has them.
fn pierce(wall, setting) {
    for opening in setting.openings {
        for at in wall.extract(roll(wall.len() - 2), 2) { set_tile(at, opening) }
    }
    let way = pick(setting.ways);
    let width = switch way { "+" => 1, "C" => 2, _ => 1 + roll(3) };
    for at in wall.extract(roll(wall.len() - width - 1), width) {
        set_tile(at, if way == "" { setting.floor } else { way });
    }
}

// With floor all round it, so that nothing put there can close a way.
fn open_cell(room) {
    let inner = [room.from.next("right-down"), room.to.next("left-up")];
    find_cell(#{ inside: inner, open: true, away: [[player.at, 3]] + things("beacon").map(|it| [it.at, 3]) })
}

fn furnish(room, setting) {
    for n in 0..2 + roll(3) {
        let at = open_cell(room);
        if at != () { set_tile(at, pick(setting.furniture)) }
    }
}

fn stock(setting, rooms) {
    let all = rules.lampwright;
    let finds = ["oil-can", "oil-can", "shard", pick(all.tools)] + setting.things;
    if vars.floor % 3 == 0 && !all.lenses.is_empty() { finds.push(pick(all.lenses)) }
    for kind in finds { place(kind, find_cell(#{ reachable: true, away: [[player.at, 3]] })) }

    let far = #{ reachable: true, away: [[player.at, 8]] };
    for n in 0..plan().pairs {
        let room = rooms[n % rooms.len()];
        for kinds in vars.roster {
            loose(scarcest(kinds), find_cell(far + #{ inside: [room.from, room.to] }) ?? find_cell(far));
        }
    }
    for kind in plan().others { loose(kind, find_cell(far + #{ open: true }) ?? find_cell(far)) }
}

fn scarcest(kinds) {
    let best = pick(kinds);
    for kind in kinds {
        if number_of(kind) < number_of(best) { best = kind }
    }
    best
}

fn loose(kind, at) {
    let creature = place(kind, at);
    creature.facing = turned("up", 2 * roll(4));
    // Moths come in pairs.
    if kind == "moth" { place(kind, find_cell(#{ near: at, steps: [1, 3], reachable: true }) ?? find_cell(#{})); }
}

fn plan_round(warden) {
    let stops = [];
    for n in 0..2 { stops.push(find_cell(#{ near: warden.at, steps: [5, 12], reachable: true }) ?? warden.at) }
    warden.route = stops;
}
