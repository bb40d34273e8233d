//! A whole roguelike on the public API: take the gold and leave, and keep out of the ghouls' sight.
//!
//! `cargo run --example tiny --no-default-features`

use duskcast::colour::Colour;
use duskcast::content::{Content, Map, Mask, Masks, Materials};
use duskcast::grid::{BitGrid, Cell, Facing};
use duskcast::ratatui::{buffer::Buffer, style::Style};
use duskcast::sight::View;
use duskcast::term::{self, Action, Context, Input, Next, Options, Scene, Stage};
use duskcast::{Diagnostics, walk};

const CRYPT: &str = "\
##############################################
#@......#..............#.........#...........#
#.......#....##...##...#....g....#.....$.....#
#............##...##.............|...........#
#.......#..............#.........#.....g.....#
####.########.....######....######...........#
#.......#..............#.........######.######
#..$....|......g.......................>.....#
#.......#..............#....$....#...........#
##############################################";
const WAIT: Action = Action::new("wait", "wait a turn", &["space", "."]);

struct Crypt {
    map: Map,
    lantern: Masks,
    at: Cell,
    facing: Facing,
    seen: BitGrid,
    gold: Vec<Cell>,
    ghouls: Vec<Cell>,
    turn: u32,
    ending: Option<&'static str>,
}

impl Crypt {
    fn play(&mut self, step: Option<Facing>) {
        let open = |cell| self.map.walkable().contains(cell);
        self.facing = step.unwrap_or(self.facing);
        self.at = step.and_then(|facing| walk::step(self.at, facing, open)).unwrap_or(self.at);
        self.gold.retain(|&gold| gold != self.at);
        self.turn += 1;
        let mut view = View::new();
        let eyes = Mask::ellipse(10, 5);
        // Ghouls are slow, and follow only what they see.
        for ghoul in self.ghouls.iter_mut().filter(|_| self.turn.is_multiple_of(2)) {
            view.cast(self.map.solid(), *ghoul, &eyes);
            let way = walk::path(*ghoul, self.at, open).filter(|_| view.contains(self.at));
            *ghoul = way.and_then(|way| way.first().copied()).unwrap_or(*ghoul);
        }
        if self.ghouls.contains(&self.at) {
            self.ending = Some("A ghoul has you.");
        } else if self.gold.is_empty() && self.map.cells()[self.at] == '>' {
            self.ending = Some("You are out, and rich.");
        }
    }
}

impl Scene for Crypt {
    fn actions(&self) -> Vec<Action> {
        [&Action::MOVES[..], &[WAIT]].concat()
    }

    fn update(&mut self, input: Input, _: &Context) -> Next {
        match input {
            Input::Action(Action::BACK) => return Next::Back,
            Input::Action(action) if self.ending.is_none() => self.play(action.step()),
            _ => {}
        }
        Next::Stay
    }

    fn render(&mut self, screen: &mut Buffer, _: &Context) {
        let mut view = View::new();
        view.cast(self.map.solid(), self.at, &self.lantern[self.facing]);
        view.cells().for_each(|cell| self.seen.set(cell, true));
        for cell in self.seen.cells() {
            let (glyph, colour) = match self.map.cells()[cell] {
                _ if cell == self.at => ('@', 0xffffff),
                _ if view.contains(cell) && self.ghouls.contains(&cell) => ('g', 0xff6050),
                _ if self.gold.contains(&cell) => ('$', 0xffd866),
                ground => {
                    let glyph = if "#|>".contains(ground) { ground } else { '.' };
                    (glyph, if view.contains(cell) { 0xe0c090 } else { 0x404058 })
                }
            };
            let place = (cell.x as u16 + 1, cell.y as u16 + 2);
            screen[place].set_char(glyph).set_fg(Colour::hex(colour).into());
        }
        let task = format!("{} gold to take, then find >. ? keys, Esc quit", self.gold.len());
        screen.set_string(1, 0, self.ending.unwrap_or(&task), Style::new());
    }
}

fn main() -> Result<(), Diagnostics> {
    let map = Map::parse(CRYPT, Materials::new(['#'], " .$g>".chars()))?;
    let all = |glyph| map.size().cells().filter(|&cell| map.cells()[cell] == glyph).collect();
    let gold = all('$');
    let ghouls = all('g');
    let seen = BitGrid::new(map.size());
    let at = map.start().unwrap_or_default();
    let facing = Facing::Right;
    let lantern = Content::built_in().masks()?;
    let crypt = Crypt { map, lantern, at, facing, seen, gold, ghouls, turn: 0, ending: None };
    term::run(Stage::new(crypt, Options::default()))
}
