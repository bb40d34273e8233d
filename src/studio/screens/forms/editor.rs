//! The scene: a file's rows, the author's place among them, and what each input does there.

use std::collections::BTreeSet;
use std::rc::Rc;
use std::time::Duration;

use ratatui::buffer::Buffer;

use super::super::actions::{MENU, PLAY};
use super::actions::{self, ADD, CHANGE, COPY, EARLIER, FIND, FOLLOW, LATER, RETURN, VIEW};
use super::backup::Backup;
use super::catalogue::{Catalogue, Tables};
use super::draw::Listing;
use super::fields::Typing;
use super::file::{GameFile, Part};
use super::history::History;
use super::outline::{Entry, Outline, Role, Row, Spot, entry_of};
use super::preview::Preview;
use crate::content::toml_edits::Address;
use crate::engine::screens::sample::Sample;
use crate::engine::{Loader, Play};
use crate::files::{Diagnostics, printable};
use crate::launch::Setup;
use crate::term::prompt::{Prompt, Reply, stay};
use crate::term::reload::Reload;
use crate::term::shared_actions::{REDO, SAVE, UNDO};
use crate::term::widgets::{ACCENT, ALARM, Menu, Page, TextEditor};
use crate::term::{Action, BackEffect, Context, Input, Mouse, Next, Scene};

/// The rows that a page up or down goes.
const PAGE: isize = 10;

pub struct FormEditor {
    pub(super) setup: Setup,
    pub(super) file: GameFile,
    pub(super) catalogue: Catalogue,
    pub(super) history: History,
    pub(super) preview: Preview,
    pub(super) backup: Backup,
    pub(super) reload: Reload,

    /// Never empty: there is always a row that adds one.
    pub(super) rows: Vec<Row>,
    pub(super) cursor: usize,
    pub(super) spot: Spot,
    pub(super) unfolded: BTreeSet<&'static str>,
    /// A kind of the base game that is listed, though this file has no table for it yet.
    pub(super) guest: Option<String>,
    /// The places that names were followed from.
    pub(super) trail: Vec<Spot>,
    pub(super) listing: Listing,

    pub(super) typing: Option<Typing>,
    pub(super) prompt: Option<Prompt<Self>>,
    /// Whether the preview has the whole screen.
    pub(super) is_viewing: bool,
    /// Stays until the next key.
    pub(super) message: Option<(String, ratatui::style::Style)>,
}

impl FormEditor {
    pub(super) fn new(setup: &Setup, file: GameFile) -> Self {
        let mut editor = Self {
            setup: setup.clone(),
            catalogue: Catalogue::read(&file.root, Some((file.part, file.path()))),
            history: History::default(),
            preview: Preview::default(),
            backup: Backup::new(setup.data_folder.as_deref(), &file),
            reload: super::saving::watch(&file),
            file,
            rows: Vec::new(),
            cursor: 0,
            spot: Spot::default(),
            unfolded: ["Look", "Layout"].into(),
            guest: None,
            trail: Vec::new(),
            listing: Listing::default(),
            typing: None,
            prompt: None,
            is_viewing: false,
            message: None,
        };
        editor.rows = editor.outline().rows();
        editor.move_to(0);
        editor.offer_backup();
        editor
    }

    pub(super) fn tables(&self) -> Tables<'_> {
        Tables { part: self.file.part, own: self.file.document(), others: &self.catalogue }
    }

    pub(super) fn outline(&self) -> Outline<'_> {
        Outline {
            tables: self.tables(),
            spot: &self.spot,
            unfolded: Some(&self.unfolded),
            guest: self.guest.as_deref(),
        }
    }

    pub(super) fn row(&self) -> &Row {
        &self.rows[self.cursor]
    }

    pub(super) fn say(&mut self, message: impl AsRef<str>) {
        self.message = Some((printable(message.as_ref()), ACCENT));
    }

    pub(super) fn warn(&mut self, message: impl AsRef<str>) {
        self.message = Some((printable(message.as_ref()), ALARM));
    }

    /// Lists the rows afresh, and stays on the same one if it is still there.
    pub(super) fn relist(&mut self) {
        self.rows = self.outline().rows();
        let Spot { address, label, .. } = &self.spot;
        let is_it = |row: &Row| {
            row.address == *address && label.as_ref().is_none_or(|label| row.label == *label)
        };
        self.move_to(self.rows.iter().position(is_it).unwrap_or(self.cursor));
    }

    pub(super) fn move_to(&mut self, index: usize) {
        self.cursor = index.min(self.rows.len() - 1);
        self.spot.address = self.row().address.clone();
        self.spot.label = Some(self.row().label.clone());
    }

    /// Goes to a key or an entry, and opens that entry.
    pub(super) fn go_to(&mut self, address: Address) {
        self.spot = Spot { open: entry_of(&address), address, label: None };
        self.relist();
    }

    /// Opens or closes the entry or the group that the cursor is on.
    fn fold(&mut self, opens: bool) {
        let address = self.row().address.clone();
        match self.row().role {
            Role::Entry(..) if opens => self.spot.open = address,
            Role::Entry(Entry::Choice, true, _) => self.spot.open = address.cut(1),
            Role::Entry(_, true, _) => self.spot.open = Address::default(),
            Role::Group(group, _) if opens => _ = self.unfolded.insert(group.name),
            Role::Group(group, true) => _ = self.unfolded.remove(group.name),
            _ if opens => {}
            _ => {
                let depth = self.row().depth;
                let above = self.rows[..self.cursor].iter().rposition(|row| row.depth < depth);
                self.move_to(above.unwrap_or(self.cursor));
            }
        }
        self.relist();
    }

    fn go_to_next_entry(&mut self, by: isize) {
        let is_outer = |row: &&Row| row.depth == 0 && matches!(row.role, Role::Entry(..));
        let entries: Vec<_> = self.rows.iter().filter(is_outer).collect();
        let here = entries.iter().position(|row| self.spot.address.starts_with(&row.address));
        let from = here.map_or(if by > 0 { -1 } else { 0 }, |here| here as isize);
        let index = (from + by).rem_euclid(entries.len().max(1) as isize);
        if let Some(address) = entries.get(index as usize).map(|row| row.address.clone()) {
            self.go_to(address);
        }
    }

    fn confirm(&mut self) {
        match self.row().role {
            Role::Entry(_, is_open, _) | Role::Group(_, is_open) => self.fold(!is_open),
            Role::Field(_) => self.change_field(),
            Role::Add(_) | Role::AddKey(_) => self.add(),
        }
    }

    fn ask_for_key(&mut self) {
        let find = |editor: &mut Self, [wanted]: [&str; 1], _: &Context| {
            let open = entry_of(&editor.spot.address);
            let spot = Spot { open, ..editor.spot.clone() };
            let rows = Outline { unfolded: None, spot: &spot, ..editor.outline() }.rows();
            let rank = |row: &Row| {
                let last = row.label.rsplit('.').next().unwrap_or_default();
                let tests = [row.label == wanted, last == wanted, row.label.contains(wanted)];
                tests.iter().position(|&holds| holds)
            };
            let named =
                rows.iter().filter(|row| matches!(row.role, Role::Field(_) | Role::Entry(..)));
            let best = named.filter_map(|row| Some((rank(row)?, row))).min_by_key(|it| it.0);
            let (_, row) = best.ok_or("Nothing here has that in its name.")?;
            editor.go_to(row.address.clone());
            Ok(Next::Stay)
        };
        let text = "A key of this entry, or another entry. Part of its name will do.";
        self.prompt = Some(Prompt::form("Find", text, [("Name", String::new())], find));
    }

    fn play(&mut self) -> Next {
        let loader = if self.file.is_unsaved() {
            self.file.loader()
        } else {
            Loader::folder(&self.file.root)
        };
        let page = self.spot.address.key_at(0);
        let play = if self.file.part == Part::Talks && !page.is_empty() {
            loader.load().and_then(|game| Ok(Sample::of(game).play_page(&self.setup, page)?))
        } else {
            Play::unsaved(&self.setup, loader)
        };
        play.map_or_else(
            |faults| Next::push(Page::faults("This cannot be played", &faults)),
            Next::push,
        )
    }

    fn offer_commands(&mut self, context: &Context) {
        let entries = actions::COMMANDS.map(|action| {
            let reply: Reply<Self> = Rc::new(move |editor, context| editor.obey(action, context));
            (reply, action.help(), context.key_name(action))
        });
        self.prompt = Some(Prompt::menu("Commands", "", Menu::new(entries)));
    }

    fn obey(&mut self, action: Action, context: &Context) -> Next {
        let is_on_field = matches!(self.row().role, Role::Field(_));
        match action {
            Action::BACK => return self.leave(Rc::new(|_, _| Next::Back), context),
            Action::QUIT => return self.leave(Rc::new(|_, _| Next::Quit), context),
            SAVE => return self.save(stay(|_| ()), context),
            PLAY => return self.play(),
            FOLLOW => return self.follow(),
            UNDO => self.undo(),
            REDO => self.redo(),
            MENU => self.offer_commands(context),
            CHANGE => self.confirm(),
            ADD => self.add(),
            COPY => self.copy(),
            Action::DELETE if is_on_field => self.unset(),
            Action::DELETE => self.delete(),
            EARLIER | LATER => self.shift(action == LATER),
            RETURN => self.come_back(),
            FIND => self.ask_for_key(),
            VIEW => self.is_viewing = self.preview.picture.is_some(),
            Action::LEFT | Action::RIGHT if is_on_field => self.step(action == Action::RIGHT),
            Action::LEFT | Action::RIGHT => self.fold(action == Action::RIGHT),
            Action::NEXT => self.go_to_next_entry(1),
            Action::PREVIOUS => self.go_to_next_entry(-1),
            Action::UP => self.move_by(-1),
            Action::DOWN => self.move_by(1),
            Action::PAGE_UP => self.move_by(-PAGE),
            Action::PAGE_DOWN => self.move_by(PAGE),
            _ => {}
        }
        Next::Stay
    }

    fn move_by(&mut self, rows: isize) {
        self.move_to(self.cursor.saturating_add_signed(rows));
    }

    fn take(&mut self, input: &Input, context: &Context) -> Next {
        if let Some(next) = Prompt::offer(self, |editor| &mut editor.prompt, input, context) {
            return next;
        }
        let is_press = matches!(input, Input::Action(_) | Input::Mouse(Mouse::Press, _));
        if self.is_viewing && *input != Input::Action(Action::QUIT) {
            self.is_viewing = !is_press && *input != Input::OtherKey;
            return Next::Stay;
        }
        if self.type_in(input) {
            return Next::Stay;
        }
        match *input {
            Input::Action(action) => return self.obey(action, context),
            Input::Mouse(Mouse::WheelUp, _) => self.move_by(-1),
            Input::Mouse(Mouse::WheelDown, _) => self.move_by(1),
            Input::Mouse(Mouse::Press, at) => {
                let Some(index) = self.listing.row_at(at) else { return Next::Stay };
                let was_there = index == self.cursor;
                self.move_to(index);
                if was_there || !matches!(self.row().role, Role::Field(_)) {
                    self.confirm();
                }
            }
            Input::Paste(_) if matches!(self.row().role, Role::Field(_)) => {
                self.begin_typing();
                self.type_in(input);
            }
            _ => {}
        }
        Next::Stay
    }
}

impl Scene for FormEditor {
    fn actions(&self) -> Vec<Action> {
        if let Some(prompt) = &self.prompt {
            return prompt.actions();
        }
        if self.typing.is_some() {
            let own = [Action::CONFIRM, SAVE, PLAY, Action::QUIT];
            return [&own[..], &TextEditor::actions()].concat();
        }
        let moves = [Action::UP, Action::DOWN, Action::LEFT, Action::RIGHT];
        let rest = [Action::PAGE_UP, Action::PAGE_DOWN, MENU, Action::QUIT];
        [&actions::COMMANDS[..], &moves, &rest].concat()
    }

    fn update(&mut self, input: Input, context: &Context) -> Next {
        if matches!(input, Input::Action(_) | Input::Text(_) | Input::Mouse(Mouse::Press, _)) {
            self.message = None;
        }
        self.follow_files(&input, context);
        let next = self.take(&input, context);
        if let Err(fault) = self.backup.keep_if_due(&self.file, context.now()) {
            self.warn(format!("Unsaved work is not safe from a crash. {}", fault.brief()));
        }
        next
    }

    fn render(&mut self, screen: &mut Buffer, context: &Context) {
        self.draw(screen, context);
    }

    fn wake_at(&self) -> Option<Duration> {
        self.backup.wake_at().into_iter().chain(self.reload.wake_at()).min()
    }

    fn takes_text(&self) -> bool {
        self.prompt.as_ref().map_or(self.typing.is_some(), Prompt::takes_text)
    }

    fn back_effect(&self) -> BackEffect {
        let is_harmless = !self.takes_text() && (self.prompt.is_some() || self.is_viewing);
        if is_harmless { BackEffect::MayLeave } else { BackEffect::Costly }
    }

    fn drops_repeats(&self, _: Action) -> bool {
        false
    }

    fn close(&mut self) -> Result<(), Diagnostics> {
        Ok(self.backup.keep(&self.file)?)
    }
}
