//! A drawn map as a game sees it: with links, and things to put on it.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use rand::RngExt;

use super::reading::Reading;
use super::shapes::first;
use super::{Design, Noun, Traits};
use crate::content::Map;
use crate::engine::value::{Place, Value, Vars};
use crate::files::data::{self, Node, Reader};
use crate::files::{Diagnostic, Diagnostics, Text};
use crate::grid::{Cell, Facing, Size};
use crate::random::{Seed, stable_hash};

pub struct MapFile {
    pub name: String,
    /// With blank floor where a character stood for a thing.
    pub map: Rc<Map>,
    pub is_dark: Option<bool>,
    pub links: BTreeMap<Cell, Link>,
    pub placements: Vec<Placement>,
    /// All of its TOML file, for scripts.
    pub tables: Value,
}

pub struct Link {
    pub to: String,
    pub arrive: Option<Cell>,
    pub place: Place,
}

/// A thing that a map puts on itself.
#[derive(Default)]
pub struct Placement {
    /// Tells it from the map's others, and stays the same when they are edited.
    pub key: String,
    pub kind: String,
    /// The seed picks one.
    places: Vec<Cell>,
    pub facing: Option<Facing>,
    pub route: Vec<Cell>,
    pub vars: Vars,
    pub changes: BTreeMap<String, Value>,
    /// What its `on.make` is given.
    pub detail: Value,
}

impl Placement {
    pub fn new(kind: &str, at: Cell) -> Self {
        let key = format!("{kind} {at}");
        Self { key, kind: kind.to_owned(), places: vec![at], ..Self::default() }
    }

    /// The kind in a key that [`Self::new`] has made.
    pub fn kind_in(key: &str) -> &str {
        let unnumbered = key.rsplit_once(" #").map_or(key, |(before, _)| before);
        unnumbered.rsplit_once(' ').map_or(key, |(kind, _)| kind)
    }

    /// Each item draws from a stream of its own, so that adding one to a map moves no other.
    pub fn place(&self, seed: Seed) -> Cell {
        let [_, _, ..] = self.places[..] else { return self.places[0] };
        let name = self.changes.get("name").cloned().unwrap_or_default();
        let index = seed.stream(&format!("item {name}")).random_range(0..self.places.len() as u32);
        self.places[index as usize]
    }

    /// Changes when the author changes anything about it.
    pub fn fingerprint(&self) -> u64 {
        let Self { kind, places, facing, route, vars, changes, detail, .. } = self;
        let all = serde_json::to_vec(&(kind, places, facing, route, vars, changes, detail));
        stable_hash(all.unwrap_or_default())
    }
}

impl Design {
    /// A map of this game, by its name.
    pub fn map(&self, name: &str) -> Result<Rc<MapFile>, Diagnostic> {
        self.load_map(name).map_err(first)
    }

    pub fn load_map(&self, name: &str) -> Result<Rc<MapFile>, Diagnostics> {
        if let Some(file) = self.maps.borrow().get(&name.to_lowercase()) {
            return Ok(Rc::clone(file));
        }
        let known = self.names.all(Noun::Map);
        let name =
            self.names.file(Noun::Map, name).ok_or_else(|| data::unknown("map", name, known))?;
        self.adopt_map(name, self.content.map(name)?)
    }

    /// Reads every map of the game's own, and follows their links.
    pub fn check_maps(&self) -> Result<(), Diagnostics> {
        let mut faults = Vec::new();
        for name in self.layers.iter().flat_map(|layer| layer.stems("maps", "txt")) {
            let file = self.load_map(&name).map_err(|found| faults.extend(found.iter().cloned()));
            let Ok(file) = file else { continue };
            for (&from, link) in &file.links {
                if !file.map.walkable().contains(from) {
                    let fault = Diagnostic::error(format!("no one can step on {from}"));
                    faults.push(link.place.blame(fault));
                }
                let (Ok(to), Some(at)) = (self.load_map(&link.to), link.arrive) else { continue };
                if !to.map.walkable().contains(at) {
                    let fault =
                        Diagnostic::error(format!("no one can stand at {at} in `{}`", link.to));
                    faults.push(link.place.blame(fault));
                }
            }
        }
        if faults.is_empty() { Ok(()) } else { Err(faults.into_iter().collect()) }
    }

    pub fn adopt_map(&self, name: &str, map: Map) -> Result<Rc<MapFile>, Diagnostics> {
        let size = map.size();
        let file = Rc::new(self.read_map(name, map, size)?);
        self.maps.borrow_mut().insert(name.to_lowercase(), Rc::clone(&file));
        Ok(file)
    }

    /// `size` is that of the whole map, which an editor does not hand over.
    pub fn read_map(&self, name: &str, mut map: Map, size: Size) -> Result<MapFile, Diagnostics> {
        let written = &map.notes().written;
        let texts = [Rc::new(Text::new(&written.path, &*written.text))];
        let root = Node::toml(&texts[0])?;
        let reader = Reader::of(&root);
        let (names, shapes) = (&self.names, &self.shapes);
        let scripts = RefCell::default();
        let reading = Reading { reader: &reader, texts: &texts, names, shapes, scripts };
        let cell = |table: &Node<'_>| {
            reading.require_key(table, "at");
            let at: Cell = reader.field(table, "at")?;
            let message = format!("{at} is outside the map, which is {size}");
            reader.require(size.contains(at), table.at("at"), message);
            Some(at)
        };

        let mut links = BTreeMap::new();
        for table in reading.tables(&root, "link") {
            reading.require_key(table, "to");
            let arrive = reader.field(table, "arrive");
            let to = reading.name(table, "to", Noun::Map);
            links.extend(cell(table).zip(to.map(|to| Link {
                to,
                arrive,
                place: Place::of(table.at("arrive"), &texts),
            })));
            reader.refuse_unknown_keys(table);
        }

        let mut listed = noted(&map);
        for table in reading.tables(&root, "thing") {
            listed.extend(self.read_thing(table, cell(table), &reading));
            reader.refuse_unknown_keys(table);
        }
        for kind in &self.kinds {
            let list = kind.table.as_deref().and_then(|key| root.find(key));
            for table in list.into_iter().flat_map(Node::items) {
                let placed = cell(table).map(|at| Placement::new(&kind.name, at));
                listed.extend(placed.map(|it| Placement { detail: reading.value(table), ..it }));
            }
        }

        let mut legend = self.legend.clone();
        legend.extend(reading.legend(&root));
        let mut placements = drawn(&mut map, &legend);
        placements.extend(listed);
        number_namesakes(&mut placements);

        let is_dark = reader.field(&root, "dark");
        let tables = reading.value(&root);
        let name = name.to_owned();
        reader.finish(Some(MapFile { name, map: map.into(), is_dark, links, placements, tables }))
    }

    /// One `[[thing]]`.
    fn read_thing(
        &self,
        table: &Node<'_>,
        at: Option<Cell>,
        reading: &Reading<'_>,
    ) -> Option<Placement> {
        reading.require_key(table, "kind");
        let name = reading.name(table, "kind", Noun::Kind);
        let facing = reading.reader.field(table, "facing");
        let route = reading.reader.field(table, "route").unwrap_or_default();
        let changes = reading.traits(table, &mut Traits::default());
        let vars = reading.vars(table);

        let kind = self.kind(&name?).ok()?;
        for name in vars.keys().filter(|name| !kind.vars.contains_key(*name)) {
            let fault = data::unknown("variable", name, kind.vars.keys().map(|it| &**it));
            reading.reader.fault(table.at("vars").at(name), fault);
        }
        let message = "only a thing with a `mind` has a route";
        let may_walk = kind.mind.is_some() || table.find("route").is_none();
        reading.reader.require(may_walk, table.at("route"), message);
        Some(Placement { facing, route, vars, changes, ..Placement::new(&kind.name, at?) })
    }
}

/// The things that are drawn on `map`, in reading order. Each leaves blank floor.
fn drawn(map: &mut Map, legend: &BTreeMap<char, String>) -> Vec<Placement> {
    if legend.is_empty() {
        return Vec::new();
    }
    let placement = |(cell, c)| Some(Placement::new(legend.get(c)?, cell));
    let placements: Vec<_> = map.cells().iter().filter_map(placement).collect();
    placements.iter().for_each(|placement| map.set(placement.places[0], ' '));
    placements
}

/// The map's `[[item]]` and `[[sign]]` tables.
fn noted(map: &Map) -> Vec<Placement> {
    let changes = |pairs: &[(&str, String)]| {
        pairs.iter().map(|(key, text)| ((*key).to_owned(), text.as_str().into())).collect()
    };
    let items = map.notes().items.iter().enumerate().map(|(index, item)| Placement {
        key: format!("item {}", item.name),
        places: item.places.clone(),
        changes: changes(&[
            ("name", item.name.clone()),
            ("glyph", item.glyph.to_string()),
            ("colour", item.colour.to_string()),
            ("text", item.text.clone()),
        ]),
        detail: index.into(),
        ..Placement::new("map-item", item.places[0])
    });
    let signs = map.notes().signs.iter().map(|sign| Placement {
        changes: changes(&[("text", sign.text.clone())]),
        ..Placement::new("map-sign", sign.at)
    });
    items.chain(signs).collect()
}

fn number_namesakes(placements: &mut [Placement]) {
    let mut counts = BTreeMap::<String, usize>::new();
    for placement in placements {
        let count = counts.entry(placement.key.clone()).or_default();
        *count += 1;
        if *count > 1 {
            placement.key += &format!(" #{count}");
        }
    }
}
