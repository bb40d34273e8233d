//! Catan: deal a board, shape it by rules and by hand, and print it.

mod draw;
mod export;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

use ratatui::buffer::Buffer;

use crate::catan;
use crate::catan::printing::Printing;
use crate::catan::{Board, Config, Rule, Strictness};
use crate::content::Content;
use crate::files::Diagnostics;
use crate::hex::Hex;
use crate::hex::sheet::Zoom;
use crate::launch::Setup;
use crate::random::Seed;
use crate::term::prompt::{Prompt, stay, typed_path};
use crate::term::shared_actions::{EXPORT, REDO, SAVE, UNDO};
use crate::term::widgets::{HexView, Menu};
use crate::term::{Action, Context, Input, Mouse, Next, Scene};

const REROLL: Action = Action::new("reroll", "deal again", &["r", "space"]);
const PIN: Action = Action::new("pin", "pin or free this hex", &["p"]);
const SWAP: Action = Action::new("swap", "swap two hexes", &["enter"]);
const RULES: Action = Action::new("board-rules", "set the rules", &["m", "f10"]);
const BOARD: Action = Action::new("board", "pick a board", &["o", "ctrl-o"]);

pub const ACTIONS: [Action; 9] = [REROLL, PIN, SWAP, RULES, BOARD, UNDO, REDO, EXPORT, SAVE];

/// The screen stands still during a search, so it is cut shorter than the command's.
const LONGEST_SEARCH: Duration = Duration::from_secs(3);

pub struct Catan {
    content: Content,
    printing: Printing,
    config: Config,
    /// Rules that are off keep their numbers here, for when they are turned on again.
    shelved: Vec<Rule>,
    board: Board,
    /// Whether the board's seed no longer deals it, because of pins or swaps.
    is_by_hand: bool,
    /// The boards that undo and redo lead to, each with whether it is by hand.
    earlier: Vec<(Board, bool)>,
    later: Vec<(Board, bool)>,
    next_seed: Seed,
    pins: BTreeSet<Hex>,
    /// The first of two hexes to swap.
    held: Option<Hex>,
    view: HexView,
    prompt: Option<Prompt<Self>>,
    /// What came of the last command, and whether that was a failure.
    message: Option<(String, bool)>,
}

impl Catan {
    pub fn open(setup: &Setup, printing: Printing) -> Result<Self, Diagnostics> {
        let content = setup.content();
        let seed = setup.seed.unwrap_or_else(Seed::draw);
        let config = Config::load(&content, Path::new("base"))?;
        let board = Board::of_water(&config.columns, seed);
        let mut scene = Self {
            view: view_of(&board),
            content,
            printing,
            config,
            shelved: Vec::new(),
            board,
            is_by_hand: false,
            earlier: Vec::new(),
            later: Vec::new(),
            next_seed: seed,
            pins: BTreeSet::new(),
            held: None,
            prompt: None,
            message: None,
        };
        scene.take_up(scene.config.clone());
        Ok(scene)
    }

    fn take_up(&mut self, config: Config) {
        self.board = Board::of_water(&config.columns, self.next_seed);
        self.view = view_of(&self.board);
        self.config = config;
        self.held = None;
        self.pins.clear();
        self.shelved.clear();
        self.reroll();
        self.earlier.clear();
        self.later.clear();
    }

    /// If there is no board, the last one stays, under the reason.
    fn reroll(&mut self) {
        let pins: Vec<_> =
            self.pins.iter().filter_map(|&hex| self.board.spot(hex).copied()).collect();
        let seed = self.next_seed;
        self.next_seed = Seed(seed.0.wrapping_add(1));
        match catan::deal(&self.config, seed, &pins, LONGEST_SEARCH) {
            Ok(deal) => self.lay(deal.board, !pins.is_empty(), deal.ports_left_out),
            Err(why) => self.message = Some((why.to_string(), true)),
        }
    }

    fn lay(&mut self, board: Board, is_by_hand: bool, ports_left_out: usize) {
        self.later.clear();
        self.earlier.push((
            std::mem::replace(&mut self.board, board),
            std::mem::replace(&mut self.is_by_hand, is_by_hand),
        ));
        self.message = (ports_left_out > 0)
            .then(|| (format!("The coasts have no room for {ports_left_out} of the ports."), true));
    }

    fn retrace(&mut self, action: Action) {
        let (from, to) = match action {
            UNDO => (&mut self.earlier, &mut self.later),
            _ => (&mut self.later, &mut self.earlier),
        };
        let Some((board, is_by_hand)) = from.pop() else {
            return self.message = Some((format!("Nothing to {}.", action.name()), false));
        };
        to.push((std::mem::replace(&mut self.board, board), self.is_by_hand));
        self.is_by_hand = is_by_hand;
    }

    fn swap(&mut self) {
        let here = self.view.cursor;
        let Some(held) = self.held.take() else { return self.held = Some(here) };
        let Some((first, second)) =
            self.board.index_of(held).zip(self.board.index_of(here)).filter(|_| held != here)
        else {
            return;
        };
        let mut board = self.board.clone();
        let [one, other] = [first, second].map(|index| self.board.spots[index]);
        board.spots[first].tile = other.tile;
        board.spots[first].chit = other.chit;
        board.spots[second].tile = one.tile;
        board.spots[second].chit = one.chit;
        // The ports stay, unless the coast has moved.
        let left_out = if self.board.is_land(held) == self.board.is_land(here) {
            0
        } else {
            catan::place_ports(&self.config, &mut board)
        };
        self.lay(board, true, left_out);
    }

    /// Every rule, with the numbers that this board gives it, and how it is held to now.
    fn rules(&self) -> Vec<(Rule, Option<Strictness>)> {
        let mut rules: Vec<_> =
            self.config.rules.iter().map(|&(rule, strictness)| (rule, Some(strictness))).collect();
        for rule in self.shelved.iter().copied().chain(Rule::all()) {
            if rules.iter().all(|(listed, _)| listed.name() != rule.name()) {
                rules.push((rule, None));
            }
        }
        rules.sort_by_key(|(rule, _)| {
            Rule::all().iter().position(|known| known.name() == rule.name())
        });
        rules
    }

    fn offer_rules(&mut self, selected: usize) {
        let entries = self.rules().into_iter().enumerate().map(|(index, (rule, strictness))| {
            let (word, next) = match strictness {
                None => ("off", Some(Strictness::Preferred)),
                Some(Strictness::Preferred) => ("preferred", Some(Strictness::Strict)),
                Some(Strictness::Strict) => ("strict", None),
            };
            let change = stay(move |scene: &mut Self| {
                scene.config.rules.retain(|(other, _)| *other != rule);
                scene.config.rules.extend(next.map(|next| (rule, next)));
                scene.shelved.push(rule);
                scene.offer_rules(index);
            });
            (change, format!("{word:<9} {}", rule.name()), rule.meaning())
        });
        let mut menu = Menu::new(entries);
        menu.select(selected);
        let text = "Each choice steps a rule through off, preferred and strict. They hold from the next deal.";
        self.prompt = Some(Prompt::menu("Rules", text, menu));
    }

    fn offer_boards(&mut self) {
        let names = Config::names(&self.content);
        let named = names.iter().map(|name| {
            let path = PathBuf::from(name);
            (
                name.as_str(),
                stay(move |scene: &mut Self| {
                    scene.load(&path).unwrap_or_else(|why| scene.message = Some((why, true)))
                }),
            )
        });
        let from_file = stay(|scene: &mut Self| {
            scene.prompt = Some(Prompt::form(
                "Open a configuration",
                "",
                [("File", String::new())],
                |scene: &mut Self, [file], _| scene.load(&typed_path(file)?).map(|()| Next::Stay),
            ));
        });
        self.prompt = Some(Prompt::choose("Board", "", named.chain([("a file...", from_file)])));
    }

    fn load(&mut self, name: &Path) -> Result<(), String> {
        Config::load(&self.content, name)
            .map(|config| self.take_up(config))
            .map_err(|faults| faults.brief())
    }
}

/// The near zoom if the whole board fits an 80x24 screen that way.
fn view_of(board: &Board) -> HexView {
    let last_y = board.spots.iter().map(|spot| spot.hex.y()).max().unwrap_or(0);
    let zoom = if last_y <= 8 && board.columns.len() <= 5 { Zoom::Near } else { Zoom::Far };
    HexView::new(board.columns.len() as i32, last_y, board.spots[board.spots.len() / 2].hex, zoom)
}

impl Scene for Catan {
    fn actions(&self) -> Vec<Action> {
        self.prompt
            .as_ref()
            .map_or_else(|| [&ACTIONS[..], &HexView::actions()].concat(), Prompt::actions)
    }

    fn update(&mut self, input: Input, context: &Context) -> Next {
        if let Some(next) = Prompt::offer(self, |scene| &mut scene.prompt, &input, context) {
            return next;
        }
        let before = self.view.cursor;
        let board = &self.board;
        let is_on_board = self.view.update(&input, |hex| board.spot(hex).is_some());
        if matches!(input, Input::Action(_)) {
            self.message = None;
        }
        match input {
            Input::Action(Action::BACK) if self.held.is_some() => self.held = None,
            Input::Action(Action::BACK) if self.is_by_hand => {
                let answers = [
                    ("Stay", stay(|_| ())),
                    ("Leave", Rc::new(|_: &mut Self, _: &Context| Next::Back)),
                ];
                self.prompt = Some(Prompt::choose(
                    "Leave?",
                    "This board is partly by hand, so its seed will not bring it back.",
                    answers,
                ));
            }
            Input::Action(Action::BACK) => return Next::Back,
            Input::Action(REROLL) => self.reroll(),
            Input::Action(SWAP) => self.swap(),
            // A second click on a hex picks it up, and the next click puts it down.
            Input::Mouse(Mouse::Press, _)
                if is_on_board && (self.held.is_some() || before == self.view.cursor) =>
            {
                self.swap()
            }
            Input::Action(PIN) | Input::Mouse(Mouse::RightPress, _)
                if is_on_board || input == Input::Action(PIN) =>
            {
                self.pins = &self.pins ^ &BTreeSet::from([self.view.cursor]);
            }
            Input::Action(RULES) => self.offer_rules(0),
            Input::Action(BOARD) => self.offer_boards(),
            Input::Action(EXPORT | SAVE) => self.offer_export(),
            Input::Action(action @ (UNDO | REDO)) => self.retrace(action),
            _ => {}
        }
        Next::Stay
    }

    fn render(&mut self, screen: &mut Buffer, context: &Context) {
        self.draw(screen, context);
    }

    fn takes_text(&self) -> bool {
        self.prompt.as_ref().is_some_and(Prompt::takes_text)
    }

    fn drops_repeats(&self, action: Action) -> bool {
        action == REROLL
    }
}
