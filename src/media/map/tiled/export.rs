//! A map as Tiled's, with a picture of its tiles beside it.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::{Compression, write::ZlibEncoder};
use serde_json::{Value as Json, json};
use toml::{Table, Value};

use super::objects::GROUP;
use super::{KEPT_KEYS, ORIGINAL, properties, xml};
use crate::colour::Colour;
use crate::content::{Map, Tile};
use crate::files::{self, Destination, Diagnostic, Written};
use crate::grid::{Area, Cell, Size};
use crate::media::BLANK;
use crate::media::font::LARGEST as TILE;
use crate::media::map::draft::{as_written, description};
use crate::media::map::key::material_tile;

use crate::media::map::{Kinds, MapFormat};
use crate::media::write::{png, unencodable};

const COLUMNS: usize = 16;
/// A larger map's layers are compressed. A smaller one's can be read, and compared line by line.
const MAX_PLAIN_CELLS: usize = 1 << 16;
/// How each class of object is drawn.
const MARKERS: [(&str, char, u32); 5] = [
    ("start", '@', 0xffffff),
    ("sign", '?', 0xffe9a0),
    ("item", '*', 0xffd866),
    ("link", '>', 0x8cc4ff),
    ("guard", 'G', 0xff8070),
];

pub fn write(
    map: &Map,
    kinds: &Kinds,
    format: MapFormat,
    to: &Destination,
    remarks: &mut Vec<String>,
) -> Result<Written, Diagnostic> {
    let original = &*map.notes().written.text;
    let mut file: Table = original.parse().unwrap_or_default();
    file.retain(|key, _| !KEPT_KEYS.contains(&key));
    let things = kinds.characters_with(original);
    let mut tileset = Tileset::of(map, kinds, &things);

    let failed = |error: io::Error| unencodable(to.path(), error);
    let number = |c: char| tileset.characters[&c];
    let ground = |c| number(if things.contains_key(&c) { ' ' } else { c });
    let drawn = |c| if things.contains_key(&c) { number(c) } else { 0 };
    let mut layers = vec![tile_layer("terrain", map, ground).map_err(failed)?];
    if !things.is_empty() {
        layers.push(tile_layer("things", map, drawn).map_err(failed)?);
    }
    let (areas, mut notes) = objects(map, &mut file, kinds, &mut tileset);
    notes.extend(map.start().map(|at| placed("start", at, tileset.markers["start"], Table::new())));
    let mut count = 0;
    for (name, mut objects) in [("areas", areas), ("notes", notes)] {
        for object in &mut objects {
            count += 1;
            object["id"] = count.into();
        }
        layers.push(json!({ "type": "objectgroup", "name": name, "draworder": "index", "objects": objects }));
    }
    for (id, layer) in (1..).zip(&mut layers) {
        // Tiled shades each area, and they lie over each other.
        let opacity = if layer["name"] == "areas" { 0.4 } else { 1.0 };
        merge(layer, json!({ "id": id, "x": 0, "y": 0, "opacity": opacity, "visible": true }));
    }
    if !original.is_empty() {
        file.insert(ORIGINAL.into(), original.into());
    }

    let picture_name = format!("{}-tiles.png", files::stem(to.path()));
    let picture = tileset.picture().map_err(|error| unencodable(to.path(), error))?;
    let tiled = json!({
        "type": "map",
        "version": "1.8",
        "orientation": "orthogonal",
        "renderorder": "right-down",
        "infinite": false,
        "width": map.size().width,
        "height": map.size().height,
        "tilewidth": TILE.width,
        "tileheight": TILE.height,
        "backgroundcolor": Colour::NIGHT.to_string(),
        "nextlayerid": layers.len() + 1,
        "nextobjectid": count + 1,
        "properties": properties::write(&file),
        "tilesets": [tileset.json(&picture_name)],
        "layers": layers,
    });
    let text =
        if format == MapFormat::TiledXml { xml::write(&tiled) } else { format!("{tiled:#}\n") };
    if to.is_stream() {
        remarks.push(
            "its tileset's picture is left out, since only a plain file can have one beside it"
                .into(),
        );
        return to.write_content(text.as_bytes(), None);
    }
    to.write_content(text.as_bytes(), Some((&to.path().with_file_name(picture_name), &picture)))
}

/// Every material and kind, so that any of them can be painted.
#[derive(Default)]
struct Tileset {
    tiles: Vec<(Tile, Json)>,
    characters: BTreeMap<char, u32>,
    kinds: BTreeMap<String, u32>,
    markers: BTreeMap<&'static str, u32>,
    items: BTreeMap<(char, Colour), u32>,
}

impl Tileset {
    fn of(map: &Map, kinds: &Kinds, things: &BTreeMap<char, String>) -> Self {
        let materials = map.materials();
        let runs = map.cells().values().chunk_by(|a, b| a == b);
        let mut characters: BTreeSet<_> = runs.map(|run| run[0]).collect();
        characters.extend(materials.iter().map(|material| material.character));
        characters.retain(|c| !things.contains_key(c) && *c != '@');
        characters.insert(' ');

        let mut tileset = Self::default();
        for c in characters {
            let mut table = description(materials.get(c));
            table.insert("character".into(), as_written(c).to_string().into());
            let number = tileset.add(material_tile(materials, c), "", &table);
            tileset.characters.insert(c, number);
        }
        for (&c, kind) in things {
            let fields = [("kind", kind.clone()), ("character", c.into())];
            let table = fields.into_iter().map(|(key, text)| (key.into(), text.into())).collect();
            let number = tileset.add(kinds.tile(kind, c, materials), "thing", &table);
            tileset.characters.insert(c, number);
            tileset.kinds.insert(kind.clone(), number);
        }
        for kind in kinds.looks.keys().filter(|kind| !kind.starts_with("map-")) {
            tileset.kind(kind, kinds, map);
        }
        for (class, glyph, ink) in MARKERS {
            let number = tileset.add(marker(glyph, Colour::hex(ink)), class, &Table::new());
            tileset.markers.insert(class, number);
        }
        for item in &map.notes().items {
            if !tileset.items.contains_key(&(item.glyph, item.colour)) {
                let number = tileset.add(marker(item.glyph, item.colour), "item", &Table::new());
                tileset.items.insert((item.glyph, item.colour), number);
            }
        }
        tileset
    }

    /// Returns its number.
    fn add(&mut self, tile: Tile, class: &str, table: &Table) -> u32 {
        let id = self.tiles.len();
        self.tiles.push((
            tile,
            json!({ "id": id, "type": class, "properties": properties::write(table) }),
        ));
        id as u32 + 1
    }

    fn kind(&mut self, kind: &str, kinds: &Kinds, map: &Map) -> u32 {
        if !self.kinds.contains_key(kind) {
            let initial = kind.chars().find(char::is_ascii_graphic).unwrap_or('?');
            let table = Table::from_iter([("kind".into(), kind.into())]);
            let number = self.add(kinds.tile(kind, initial, map.materials()), "thing", &table);
            self.kinds.insert(kind.to_owned(), number);
        }
        self.kinds[kind]
    }

    fn size(&self) -> Size {
        Size::new(COLUMNS as i32, self.tiles.len().div_ceil(COLUMNS) as i32)
    }

    fn picture(&self) -> Result<Vec<u8>, ::png::EncodingError> {
        let tile = |cell: Cell| self.tiles.get(cell.y as usize * COLUMNS + cell.x as usize);
        png::encode(self.size(), |cell| tile(cell).map_or(BLANK, |&(tile, _)| tile))
    }

    fn json(&self, picture: &str) -> Json {
        json!({
            "firstgid": 1,
            "name": "duskcast",
            "tilewidth": TILE.width,
            "tileheight": TILE.height,
            "margin": 0,
            "spacing": 0,
            "columns": COLUMNS,
            "tilecount": self.size().count(),
            "image": picture,
            "imagewidth": self.size().width * TILE.width,
            "imageheight": self.size().height * TILE.height,
            "tiles": self.tiles.iter().map(|(_, json)| json).collect::<Vec<_>>(),
        })
    }
}

fn marker(glyph: char, ink: Colour) -> Tile {
    Tile { glyph, ink: Some(ink), paper: Some(Colour::NIGHT) }
}

fn tile_layer(name: &str, map: &Map, number: impl Fn(char) -> u32) -> io::Result<Json> {
    let size = map.size();
    let mut layer =
        json!({ "type": "tilelayer", "name": name, "width": size.width, "height": size.height });
    if size.count() <= MAX_PLAIN_CELLS {
        layer["data"] = map.cells().values().iter().map(|&c| number(c)).collect();
        return Ok(layer);
    }
    let mut packed = ZlibEncoder::new(Vec::new(), Compression::default());
    for row in map.cells().rows() {
        packed.write_all(&row.iter().flat_map(|&c| number(c).to_le_bytes()).collect::<Vec<_>>())?;
    }
    let data = BASE64_STANDARD.encode(packed.finish()?);
    merge(&mut layer, json!({ "encoding": "base64", "compression": "zlib", "data": data }));
    Ok(layer)
}

/// Takes out of `file` each list whose entries have places on the map. Returns the areas, and then
/// the other objects.
fn objects(
    map: &Map,
    file: &mut Table,
    kinds: &Kinds,
    tileset: &mut Tileset,
) -> (Vec<Json>, Vec<Json>) {
    let mut areas = Vec::new();
    let mut notes = Vec::new();
    let on_map =
        |value: &Value| value.clone().try_into().ok().filter(|&cell| map.size().contains(cell));
    let cells = |value: &Value| value.as_array()?.iter().map(on_map).collect::<Option<Vec<Cell>>>();
    file.retain(|class, list| {
        let entries = list.as_array().map_or(&[][..], Vec::as_slice).iter();
        let is_placed = |table: &Table| {
            ["area", "item"].contains(&class) || table.get("at").and_then(on_map).is_some()
        };
        let entries =
            entries.map(|entry| entry.as_table().filter(|table| is_placed(table)).cloned());
        let Some(entries) = entries.collect::<Option<Vec<_>>>().filter(|it| !it.is_empty()) else {
            return true;
        };
        for (index, mut table) in entries.into_iter().enumerate() {
            let at = table.remove("at");
            let district = map.notes().districts.get(index).filter(|_| class == "area");
            if let Some(district) = district {
                table.retain(|key, _| key == "name");
                areas.push(rectangle(class, district.area, table));
            } else if let Some(item) = map.notes().items.get(index).filter(|_| class == "item") {
                if at.as_ref().and_then(cells).is_some() {
                    table.insert(GROUP.into(), (index as i64 + 1).into());
                }
                let number = tileset.items[&(item.glyph, item.colour)];
                notes
                    .extend(item.places.iter().map(|&at| placed(class, at, number, table.clone())));
            } else if let Some(at) = at.as_ref().and_then(on_map) {
                let kind = table.get("kind").and_then(Value::as_str).filter(|_| class == "thing");
                let number = kind
                    .map(|kind| tileset.kind(kind, kinds, map))
                    .or(tileset.markers.get(class).copied());
                let route = table.get("route").and_then(cells).filter(|route| !route.is_empty());
                notes.push(match (route, number) {
                    (Some(route), _) => line(class, at, &route, table),
                    (None, Some(number)) => placed(class, at, number, table),
                    (None, None) => rectangle(class, Area::spanning(at, at), table),
                });
            }
        }
        false
    });
    (areas, notes)
}

fn rectangle(class: &str, area: Area, mut table: Table) -> Json {
    let is_named = table.get("name").and_then(Value::as_str).is_some_and(|name| !name.is_empty());
    let name = is_named.then(|| table.remove("name")).flatten();
    json!({
        "type": class,
        "name": name.as_ref().and_then(Value::as_str).unwrap_or_default(),
        "x": area.first.x * TILE.width,
        "y": area.first.y * TILE.height,
        "width": area.size.width * TILE.width,
        "height": area.size.height * TILE.height,
        "rotation": 0,
        "visible": true,
        "properties": properties::write(&table),
    })
}

/// An object with a tile is placed by its lower left corner.
fn placed(class: &str, at: Cell, number: u32, table: Table) -> Json {
    let mut object = rectangle(class, Area::spanning(at, at), table);
    merge(&mut object, json!({ "gid": number, "y": (at.y + 1) * TILE.height }));
    object
}

/// From the middle of `at`, through those of `route`.
fn line(class: &str, at: Cell, route: &[Cell], mut table: Table) -> Json {
    table.remove("route");
    let point = |cell: &Cell| json!({ "x": (cell.x - at.x) * TILE.width, "y": (cell.y - at.y) * TILE.height });
    let points: Vec<_> = [at].iter().chain(route).map(point).collect();
    let mut object = rectangle(class, Area::new(at, Size::default()), table);
    let (x, y) = (at.x * TILE.width + TILE.width / 2, at.y * TILE.height + TILE.height / 2);
    merge(&mut object, json!({ "x": x, "y": y, "polyline": points }));
    object
}

fn merge(object: &mut Json, fields: Json) {
    if let (Json::Object(object), Json::Object(fields)) = (object, fields) {
        object.extend(fields);
    }
}
