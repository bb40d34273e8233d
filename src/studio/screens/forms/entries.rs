//! Adding, copying, deleting and moving kinds, pages, choices and rows; and following a name.

use toml_edit::{InlineTable, Value};

use super::super::chooser;
use super::catalogue;
use super::editor::FormEditor;
use super::file::Part;
use super::keys::{self, OpenTable, Sort};
use super::outline::{CHOICE, Entry, PANEL, PLAYER, Role, entry_of};
use super::values;
use crate::content::toml_edits::{self, Address};
use crate::term::prompt::{Prompt, stay};
use crate::term::widgets::Menu;
use crate::term::{Context, Next};

const STAND_IN: &str = "...";

/// Refuses a name that scripts, actions and files could not all use.
pub fn check_name(name: &str) -> Result<(), String> {
    let is_plain = |c: char| c.is_alphanumeric() || " -_".contains(c);
    if !(1..=100).contains(&name.len()) || !name.chars().all(is_plain) {
        return Err("A name has letters, digits, spaces, - and _.".to_owned());
    }
    Ok(())
}

impl FormEditor {
    /// The innermost entry that the cursor is on or in.
    pub(super) fn entry(&self) -> Option<(Entry, Address)> {
        let address = entry_of(&self.spot.address);
        self.rows.iter().find_map(|row| match row.role {
            Role::Entry(entry, ..) if row.address == address => Some((entry, address.clone())),
            _ => None,
        })
    }

    pub(super) fn add(&mut self) {
        let entry = self.entry();
        let address = self.spot.address.clone();
        let is_on_page_itself = address.len() == 1;
        match (&self.row().role, entry) {
            (&Role::AddKey(table), _) => self.ask_for_inner_name(table),
            (Role::Add(Entry::Choice), _) => self.add_choice(address, usize::MAX),
            (_, Some((Entry::Choice, at))) => {
                self.add_choice(at.parent(), at.index_at(2).map_or(0, |index| index + 1));
            }
            (_, Some((Entry::Page, at))) if !is_on_page_itself => {
                self.add_choice(at.key(CHOICE), usize::MAX);
            }
            _ if self.file.part == Part::Manifest => {
                self.ask_for_row(address.index_at(1).map_or(usize::MAX, |index| index + 1));
            }
            _ => self.ask_for_name("New", String::new(), Self::add_table),
        }
    }

    /// Whether a kind or a page can be given this name.
    pub(super) fn check_new_name(&self, name: &str) -> Result<(), String> {
        check_name(name)?;
        let part = self.file.part;
        let is_elsewhere = self.catalogue.home(part, name).is_some_and(|it| it.path.is_some());
        if name == "version" || (part == Part::Things && name == PLAYER) {
            return Err(format!("`{name}` has another meaning here."));
        }
        if is_elsewhere || self.file.document().contains_key(name) {
            return Err(format!("There is already a {} `{name}`.", part.noun()));
        }
        Ok(())
    }

    fn ask_for_name(&mut self, verb: &str, name: String, then: impl Fn(&mut Self, &str) + 'static) {
        let submit = move |editor: &mut Self, [name]: [&str; 1], _: &Context| {
            editor.check_new_name(name)?;
            then(editor, name);
            Ok(Next::Stay)
        };
        let title = format!("{verb} {}", self.file.part.noun());
        let text = "Maps and scripts will know it by this name.";
        self.prompt = Some(Prompt::form(&title, text, [("Name", name)], submit));
    }

    /// Adds a kind or a page at the end of the file.
    pub(super) fn add_table(&mut self, name: &str) {
        let address = Address::of(name);
        if self.file.part == Part::Talks {
            self.edit(&address, |file| address.key("text").set(file, STAND_IN.into()));
            self.begin_typing_over(address.key("text"));
        } else {
            self.edit(&address, |file| _ = address.make_table(file));
            self.go_to(address);
        }
    }

    /// Returns where it went.
    fn insert(&mut self, list: &Address, index: usize, entry: InlineTable) -> Address {
        let mut place = index;
        self.edit(list, |file| {
            place = index.min(list.count(file));
            list.insert(file, place, entry);
        });
        list.index(place)
    }

    fn add_choice(&mut self, list: Address, index: usize) {
        let choice = self.insert(&list, index, InlineTable::from_iter([("text", STAND_IN)]));
        self.begin_typing_over(choice.key("text"));
    }

    fn ask_for_row(&mut self, index: usize) {
        let adding = |keys: Vec<(&'static str, &'static str)>| {
            stay(move |editor: &mut Self| {
                let row = editor.insert(&Address::of(PANEL), index, keys.iter().copied().collect());
                match keys[0].0 {
                    "show" => editor.go_to(row),
                    key => editor.begin_typing_over(row.key(key)),
                }
            })
        };
        let bar = vec![("bar", STAND_IN), ("value", "1"), ("most", "2")];
        let own = [
            (adding(vec![("text", STAND_IN)]), "text", "words of your own, with values in them"),
            (adding(bar), "bar", "a bar that fills with a number"),
        ];
        let drawn = keys::WIDGETS.map(|(name, about)| (adding(vec![("show", name)]), name, about));
        self.prompt = Some(Prompt::menu("New row", "", Menu::new(own.into_iter().chain(drawn))));
    }

    fn ask_for_inner_name(&mut self, table: &'static OpenTable) {
        let address = self.spot.address.clone();
        let submit = move |editor: &mut Self, [name]: [&str; 1], _: &Context| {
            check_name(name)?;
            let first = table.inner.first();
            let named = address.key(name);
            editor.go_to(first.map_or(named.clone(), |key| named.key(key.name)));
            match first {
                Some(_) if editor.field().is_some_and(|field| field.value().is_some()) => {}
                Some(_) => {
                    editor.set(if keys::BEHAVIOURS.contains(&name) { name } else { "stand" })
                }
                None => editor.begin_typing(),
            }
            Ok(Next::Stay)
        };
        let all_keys = keys::KIND.iter().flat_map(|group| group.keys);
        let sample = self.preview.sample.as_ref();
        let traits =
            all_keys.filter(|key| sample.and_then(|it| it.trait_of(PLAYER, key.name)).is_some());
        let offered: Vec<_> = match table.key.name {
            "sets" => traits.map(|key| key.name).collect(),
            "adds" => traits.filter(|key| key.sort == Sort::Number).map(|key| key.name).collect(),
            "vars" => Vec::new(),
            _ => keys::BEHAVIOURS.to_vec(),
        };
        let title = format!("Add a {}", table.noun);
        let prompt = Prompt::form(&title, table.key.help, [("Name", String::new())], submit);
        self.prompt = Some(prompt.offering("Name", offered.into_iter().map(String::from)));
    }

    pub(super) fn copy(&mut self) {
        match self.entry() {
            Some((Entry::Kind | Entry::Page, from)) => {
                let name = format!("{}-2", from.key_at(0));
                self.ask_for_name("Copy the", name, move |editor, name| {
                    editor.edit(&from, |file| from.copy_as(file, name));
                    editor.go_to(Address::of(name));
                });
            }
            Some((Entry::Choice | Entry::PanelRow, from)) => {
                let after = from.index_at(from.len() - 1).map_or(0, |index| index + 1);
                self.edit(&from, |file| {
                    if let Some(Value::InlineTable(mut copy)) =
                        from.get(file).and_then(values::of_item)
                    {
                        copy.decor_mut().clear();
                        from.parent().insert(file, after, copy);
                    }
                });
                self.go_to(from.parent().index(after));
            }
            _ => self.say("Kinds, pages, choices and rows can be copied."),
        }
    }

    pub(super) fn delete(&mut self) {
        let Role::Entry(Entry::Kind | Entry::Page | Entry::Choice | Entry::PanelRow, is_open, _) =
            self.row().role
        else {
            return self.say("Keys, kinds, pages, choices and rows can be deleted.");
        };
        let address = self.spot.address.clone();
        let label = self.row().label.clone();
        if is_open {
            self.spot.open = address.cut(usize::from(address.len() > 2));
        }
        // A page stays without its choices, and so does an empty panel.
        if self.edit(&address, |file| address.remove(file, 1)) {
            self.say(format!("Deleted {label}."));
        }
    }

    /// Swaps the entry with its neighbour.
    pub(super) fn shift(&mut self, is_later: bool) {
        let Some((entry, address)) = self.entry() else { return };
        let is_sibling = |other: &Address| other.parent() == address.parent();
        let siblings = self.rows.iter().filter(|row| {
            matches!(row.role, Role::Entry(other, ..) if other == entry) && is_sibling(&row.address)
        });
        let siblings: Vec<_> = siblings.map(|row| row.address.clone()).collect();
        let here = siblings.iter().position(|it| *it == address).unwrap_or(0);
        let other = here.checked_add_signed(if is_later { 1 } else { -1 });
        let Some(other) = other.filter(|&other| other < siblings.len()) else {
            return self.say("It can go no further.");
        };
        let first = here.min(other);
        if address.len() == 1 {
            let [a, b] = [first, first + 1].map(|index| siblings[index].key_at(0));
            if !self.edit(&address, |file| toml_edits::swap_tables(file, a, b)) {
                self.say("In TOML, a table with a [header] cannot go before one without.");
            }
            return;
        }
        let mut spot = self.spot.clone();
        self.edit(&address, |file| toml_edits::swap_entries(file, &address.parent(), first));
        if spot.open == address || spot.open == siblings[other] {
            spot.open =
                if spot.open == address { siblings[other].clone() } else { address.clone() };
        }
        spot.address = siblings[other].join(&spot.address[address.len()..]);
        spot.label = None;
        self.spot = spot;
        self.relist();
    }

    /// The key whose name can be followed from here, and the part of the game that it names.
    pub(super) fn link(&self) -> Option<(Address, Part)> {
        match (self.field().map(|field| field.key.sort), self.entry()?) {
            (Some(Sort::Kind), _) => Some((self.spot.address.clone(), Part::Things)),
            (_, (Entry::Choice, choice)) => Some((choice.key("next"), Part::Talks)),
            _ => None,
        }
    }

    pub(super) fn follow(&mut self) -> Next {
        let link = self.link();
        let name = link.as_ref().and_then(|(key, _)| self.tables().effective(key)?.as_str());
        match (name.map(String::from), link) {
            (Some(name), Some((_, part))) => return self.go_to_name(part, &name),
            (None, Some((key, Part::Talks))) => {
                self.ask_for_name("The next", String::new(), move |editor, name| {
                    editor.edit(&key, |file| key.set(file, name.into()));
                    editor.trail.push(editor.spot.clone());
                    editor.add_table(name);
                });
            }
            _ => self.say("A choice leads to its next page, and a kind's name to that kind."),
        }
        Next::Stay
    }

    fn go_to_name(&mut self, part: Part, name: &str) -> Next {
        let is_same_part = part == self.file.part;
        let home = self.catalogue.home(part, name).map(|file| file.path.clone());
        if is_same_part && catalogue::tables(self.file.document()).any(|it| it == name) {
            self.trail.push(self.spot.clone());
            self.go_to(Address::of(name));
            return Next::Stay;
        }
        match (home, self.check_new_name(name)) {
            (Some(_), _) if part == Part::Things => {
                return chooser::push(super::open_kind(&self.setup, &self.file.root, name));
            }
            (Some(Some(path)), _) => {
                return chooser::push(super::open_at(&self.setup, &path, name));
            }
            (Some(None), _) => self.say(format!("`{name}` is built in.")),
            (None, _) if !is_same_part => {
                self.warn(format!("There is no {} `{name}`.", part.noun()))
            }
            (None, Err(why)) => self.warn(why),
            (None, Ok(())) => {
                self.trail.push(self.spot.clone());
                self.add_table(name);
            }
        }
        Next::Stay
    }

    pub(super) fn come_back(&mut self) {
        match self.trail.pop() {
            Some(spot) => self.spot = spot,
            None => self.say("No name has been followed to here."),
        }
        self.relist();
    }
}
