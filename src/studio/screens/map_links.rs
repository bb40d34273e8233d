//! Linking two maps by pointing at both ends.

use std::rc::Rc;

use super::editor::Editor;
use super::map::MapEditing;
use super::map_pointer::{Arrival, Pointer};
use crate::files::{self, Diagnostics, printable};
use crate::grid::Cell;
use crate::studio::document::Layer;
use crate::studio::document::links::is_same_map;
use crate::term::Next;
use crate::term::prompt::{Prompt, Reply, stay};
use crate::term::widgets::{Menu, Page};

impl Editor<MapEditing> {
    /// Asks which map the cell under the cursor leads to.
    pub(super) fn ask_for_link(&mut self) {
        let at = self.canvas.cursor;
        let Some(survey) = &self.editing.survey else {
            return self.warn(self.editing.fault.clone());
        };
        let levels = survey.levels().into_iter().map(|name| (name, "generated; at its start"));
        let maps = survey.maps().into_iter().map(|name| match name {
            _ if is_same_map(&name, &self.document.origin().name()) => (name, "this map"),
            _ if self.can_point_at(&name) => (name, ""),
            _ => (name, "built in; at its start"),
        });
        let targets: Vec<_> = maps.chain(levels).collect();
        if !self.editing.look.materials.get(self.ground(at)).walkable {
            return self.warn("No one can step here, so a link would never be taken.");
        }
        if !self.document.may_change(Layer::Notes) {
            return;
        }

        let old = self.document.links().into_iter().rfind(|link| link.at == at);
        let is_old = |name: &str| old.as_ref().is_some_and(|old| is_same_map(&old.to, name));
        let chosen = targets.iter().position(|(name, _)| is_old(name));
        let other = targets.iter().position(|(_, about)| *about != "this map");
        let mut menu = Menu::new(targets.iter().map(|(name, about)| {
            let to = name.clone();
            let arrive = old.as_ref().and_then(|old| old.arrive).filter(|_| is_old(name));
            let reply: Reply<Self> = Rc::new(move |editor, _| editor.lead_to(at, &to, arrive));
            (reply, printable(name), *about)
        }));
        menu.select(chosen.or(other).unwrap_or(0));
        self.ask(Prompt::menu("Link", &format!("Where does {at} lead?"), menu));
    }

    /// Goes on with a link whose other end has been pointed at.
    pub(super) fn finish_link(&mut self) {
        let Some(Arrival { from, map, at, old_link }) = self.editing.arrival.take() else { return };
        let Some(at) = at else { return self.link(from, &map, None, false) };
        let is_loop = at == from && is_same_map(&map, &self.document.origin().name());
        if is_loop {
            return self.warn("That would lead from a cell to itself.");
        }
        let name = printable(&map);
        let replaced = old_link.map_or(String::new(), |to| {
            format!(" That takes the place of its link to {}.", printable(&to))
        });
        let question = format!("Should {at} of {name} lead back here too?{replaced}");
        let answers = [("Both ways", true), ("One way only", false)].map(|(label, is_both)| {
            let map = map.clone();
            (label, stay(move |editor: &mut Self| editor.link(from, &map, Some(at), is_both)))
        });
        self.ask(Prompt::choose("The way back", &question, answers));
    }

    /// Whether `map` is this one, or has a file beside it.
    fn can_point_at(&self, map: &str) -> bool {
        let origin = self.document.origin();
        let file = origin.folder.as_ref().and_then(|it| files::find(it, &format!("{map}.txt")));
        is_same_map(map, &origin.name()) || file.is_some()
    }

    fn lead_to(&mut self, from: Cell, map: &str, arrive: Option<Cell>) -> Next {
        let is_level = self.editing.survey.iter().flat_map(|it| it.levels()).any(|it| it == map);
        if is_level || !self.can_point_at(map) {
            self.link(from, map, None, false);
            return Next::Stay;
        }
        self.pointer(from, map, arrive).map_or_else(
            |faults| Next::push(Page::faults("It cannot be shown", &faults)),
            Next::push,
        )
    }

    fn pointer(&self, from: Cell, map: &str, arrive: Option<Cell>) -> Result<Pointer, Diagnostics> {
        let mut other = self.document.beside(map)?;
        let look = self.editing.look_of(&mut other);
        Ok(Pointer::new(other, look, from, arrive, Rc::clone(&self.editing.arrival)))
    }

    fn link(&mut self, from: Cell, map: &str, arrive: Option<Cell>, is_both_ways: bool) {
        let own = self.document.origin().name();
        let way_back = arrive.filter(|_| is_both_ways);
        let linked = way_back
            .map_or(Ok(()), |at| self.document.set_link(map, at, &own, Some(from)))
            .and_then(|()| self.document.set_link(&own, from, map, arrive));
        if self.attempt(linked) {
            self.say(match way_back {
                Some(_) if !is_same_map(map, &own) => {
                    format!("Linked both ways. Saving writes {map}.toml too.")
                }
                Some(_) => "Linked both ways.".to_owned(),
                None => format!("Linked to {map}."),
            });
        }
    }
}
