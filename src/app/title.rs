//! The title menu. Its cursor is a lantern, and the name casts real shadows from it.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::colour::Colour;
use crate::content::Mask;
use crate::files::printable;
use crate::grid::{BitGrid, Cell};
use crate::launch::{Installed, MenuEntry, Opened, Setup};
use crate::sight::View;
use crate::term::widgets::{self, ACCENT, AMBER, Choice, Menu, Page};
use crate::term::{Action, Context, Input, Next, Scene};

const NAME: [&str; 5] = [
    "#####    ##  ##    #####   ##  ##    #####    ####     #####   ######",
    "##  ##   ##  ##   ##       ## ##    ##       ##  ##   ##         ##  ",
    "##  ##   ##  ##    ####    ####     ##       ######    ####      ##  ",
    "##  ##   ##  ##       ##   ## ##    ##       ##  ##       ##     ##  ",
    "#####     ####    #####    ##  ##    #####   ##  ##   #####      ##  ",
];

/// A longer title would leave no room for what the others say of themselves.
const LONGEST_TITLE: usize = 18;

#[derive(Clone)]
enum Entry {
    Installed(Installed),
    Program(&'static MenuEntry),
    Help,
    Quit,
}

pub struct Title {
    setup: Setup,
    menu: Menu<Entry>,
}

impl Title {
    pub fn new(setup: Setup) -> Self {
        let built_in = |entry: &'static MenuEntry| {
            (Entry::Program(entry), entry.label.to_owned(), entry.about.to_owned())
        };
        let installed = |game: Installed| {
            let file = printable(&game.path.file_name().unwrap_or_default().to_string_lossy());
            let label = widgets::clipped(&game.title, LONGEST_TITLE);
            (Entry::Installed(game), label, file)
        };
        let programs = super::PROGRAMS.iter().flat_map(|program| {
            let added = (program.installed)(&setup).into_iter().map(installed);
            program.menu.iter().map(built_in).chain(added)
        });
        let own = [(Entry::Help, "Help", "how to play, and the keys"), (Entry::Quit, "Quit", "")];
        let own = own.map(|(entry, label, about)| (entry, label.to_owned(), about.to_owned()));
        let menu = Menu::new(programs.chain(own));
        Self { setup, menu }
    }

    fn help(&self, context: &Context) -> Page {
        let mut page = Page::new("Help");
        page.add(
            "You see only what your lantern points at, and whatever is solid casts a shadow. A step turns you \
             that way. Walk over things to pick them up, and up to a ? to read it. Your place is saved as you play.",
            Style::new(),
        );
        page.add("", Style::new());
        let walking = super::PROGRAMS.iter().flat_map(|program| program.walking);
        page.add_keys(
            &Action::MOVES
                .iter()
                .chain(&Action::EVERYWHERE)
                .chain(walking)
                .copied()
                .collect::<Vec<_>>(),
            self,
            context.keys(),
        );
        page.add("", Style::new());
        page.add(
            "Shift with a direction runs. A click travels, and a right click looks.",
            Style::new(),
        );
        if let Some(path) = &self.setup.settings.path {
            page.add(format!("Keys can be changed in {}", path.display()), widgets::QUIET);
        }
        if let Some(folder) = &self.setup.data_folder {
            let games = printable(&folder.join("games").to_string_lossy());
            page.add(format!("Games that you put in {games} join the menu."), widgets::QUIET);
        }
        page
    }
}

impl Scene for Title {
    fn actions(&self) -> Vec<Action> {
        Menu::<Entry>::ACTIONS.into()
    }

    fn update(&mut self, input: Input, context: &Context) -> Next {
        let enter = |opened: Opened| {
            opened.map_or_else(
                |faults| Next::push(Page::faults("This cannot be opened", &faults)),
                Next::Push,
            )
        };
        match self.menu.update(&input) {
            Choice::Made(Entry::Program(entry)) => enter((entry.open)(&self.setup)),
            Choice::Made(Entry::Installed(game)) => enter((game.open)(&self.setup, &game.path)),
            Choice::Made(Entry::Help) => Next::push(self.help(context)),
            Choice::Made(Entry::Quit) | Choice::Cancelled => Next::Back,
            Choice::Undecided => Next::Stay,
        }
    }

    fn render(&mut self, screen: &mut Buffer, context: &Context) {
        let area = screen.area;
        let middle = area.width / 2;
        let top = (area.height - 24) / 2;
        let room = area.height - top - 13;
        let menu = Rect::new(middle - 14, top + 12, 53, self.menu.height().min(room));
        let name = Cell::new(i32::from(middle) - NAME[0].len() as i32 / 2, i32::from(top) + 4);
        let row = self.menu.scroll(menu.height);
        let lantern = Cell::new(i32::from(menu.x) - 2, i32::from(menu.y + row));
        backdrop(screen, name, lantern);
        self.menu.render(screen, menu);
        widgets::title_line(
            screen,
            area,
            "duskcast",
            concat!("version ", env!("CARGO_PKG_VERSION")),
        );
        let hints = [
            (Action::CONFIRM, "choose"),
            (Action::BACK, "quit"),
            (Action::NEXT_THEME, "theme"),
            (Action::HELP, "keys"),
        ];
        widgets::hint_line(screen, area, &hints, context);
    }

    fn drops_repeats(&self, _: Action) -> bool {
        false
    }
}

fn backdrop(screen: &mut Buffer, name: Cell, lantern: Cell) {
    const REACH: i32 = 56;
    let size = widgets::cells(screen.area).size;
    let mut letters = BitGrid::new(size);
    for (y, row) in (0..).zip(NAME) {
        (0..).zip(row.chars()).for_each(|(x, c)| letters.set(name.offset(x, y), c == '#'));
    }
    let glow = |cell| (1.0 - lantern.screen_distance(cell) / REACH as f32).max(0.0);
    let mut view = View::new();
    view.cast(&letters, lantern, &Mask::ellipse(REACH, REACH / 2));
    for cell in view.cells() {
        screen[(cell.x as u16, cell.y as u16)]
            .set_bg(Colour::NIGHT.mix(Colour::hex(0x4a3420), glow(cell)).into());
    }
    for cell in letters.cells() {
        screen[(cell.x as u16, cell.y as u16)]
            .set_char('█')
            .set_fg(Colour::hex(0xc07838).mix(AMBER, 1.6 * glow(cell)).into());
    }
    screen[(lantern.x as u16, lantern.y as u16)].set_char('@').set_style(ACCENT);
}
