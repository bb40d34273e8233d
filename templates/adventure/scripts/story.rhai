// Functions that any hook or talk can call.

// Marks the next thing to do, on the map and in the panel.
fn point_the_way() {
    let has_tongue = player.count("tongue") > 0;
    if map.id == "barrow" {
        if has_tongue {
            goal(map.start.next("left"), "the way out", "<");
        } else {
            goal();
        }
    } else if has_tongue {
        goal(things("bell")[0].at, "ring the bell", "Ω");
    } else if player.count("lantern") == 0 {
        goal(things("sexton")[0].at, "see the sexton", "☺");
    } else {
        goal(cell(map.link[0].at), "the barrow", ">");
    }
}

fn kindle(brazier) {
    if brazier.lit { refuse("It is burning already.") }
    if brazier.fuel == 0 { refuse("It will not catch again.") }

    brazier.lit = true;
    brazier.colour = "#ffb04a";
    vars.braziers += 1;
    say(`The brazier flares: ${vars.braziers} of ${number_of("brazier")}.`, "good");
    if vars.braziers == number_of("brazier") {
        for slab in things("slab") { slab.remove() }
        say("Stone grinds on stone. The tomb is open.", "good");
    }
}
