//! A whole roguelike with a mind of its own: take the gold and leave, and keep the ghouls in view.
//!
//! `cargo run --example tiny --no-default-features --features engine`

use duskcast::Diagnostics;
use duskcast::engine::{Halt, Loader, Play, ThingId, World};
use duskcast::random::Seed;
use duskcast::term::{self, Options, Stage};

const GAME: &str = r#"
title = "The Crypt"
start = "crypt"
player.health = 3
things = { "$" = "gold", "g" = "ghoul", ">" = "stair" }
"#;

const THINGS: &str = r##"
gold = { glyph = "$", colour = "#ffd866", item = true }
ghoul = { colour = "#ff6050", blocks = true, mind = "creep", text = "It moves only when unseen." }
stair = { glyph = ">", mind = "let-out", text = "It opens for one who has all the gold." }
"##;

const CRYPT: &str = "\
##############################################
#@......#..............#.........#...........#
#.......#....##...##...#....g....#.....$.....#
#............##...##.........................#
#.......#..............#.........#.....g.....#
####.########.....######....######...........#
#.......#..............#.........######.######
#..$....#......g.......................>.....#
#.......#..............#....$....#...........#
##############################################";

/// Comes for the player whenever it sees them and is not seen.
fn creep(world: &mut World, me: ThingId) -> Result<(), Halt> {
    if world.sees(World::PLAYER, me) || !world.sees(me, World::PLAYER) {
        return Ok(());
    }
    let prey = world.player().at();
    if world.thing(me).at().steps_to(prey) == 1 {
        return world.attack(me, World::PLAYER);
    }
    world.step_towards(me, prey).map(drop)
}

fn let_out(world: &mut World, me: ThingId) -> Result<(), Halt> {
    if world.player().at() == world.thing(me).at() && world.things_of("gold")?.is_empty() {
        world.end(true, "You are out, and rich.");
    }
    Ok(())
}

fn main() -> Result<(), Diagnostics> {
    let files = [("game.toml", GAME), ("things/crypt.toml", THINGS), ("maps/crypt.txt", CRYPT)];
    let loader = Loader::files(files).mind("creep", creep).mind("let-out", let_out);
    term::run(Stage::new(Play::new(loader, Seed::draw())?, Options::default()))
}
