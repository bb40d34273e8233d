//! Tile layers, laid over each other as a map's ground and the things that are drawn on it.

use std::collections::btree_map::{BTreeMap, Entry};

use super::Layer;
use super::data::{Chunk, FLIPS};
use super::element::Element;
use super::geometry::Geometry;
use super::properties;
use super::tilesets::{Tilesets, Tint};
use crate::colour::Colour;
use crate::content::Tile;
use crate::content::glyph::{Glyph, unblank};
use crate::english::{counted, listed};
use crate::files::Diagnostic;
use crate::grid::{BitGrid, Cell, Grid};
use crate::media::map::Kinds;
use crate::media::map::draft::{BLANK_GROUND, Draft, DrawnThing, Ground, KEYS};
use crate::media::map::legend::{Look, Meaning, Nature};

/// The words in a tile's class, or in its layer's name, that tell what it is.
const WORDS: [(Nature, &[&str]); 4] = [
    (Nature::Door, &["door"]),
    (Nature::Wall, &["wall", "solid", "collision", "collider", "obstacle"]),
    (Nature::Water, &["water", "lava"]),
    (Nature::Floor, &["floor", "ground", "bridge"]),
];
const SOLID_PROPERTIES: [&str; 4] = ["solid", "collides", "collision", "blocked"];
const MAX_TILES: usize = 1 << 16;
const WHITE: Colour = Colour::hex(0xffffff);

/// What a tile does to a cell.
#[derive(Clone)]
pub enum Stamp {
    Character(char),
    Thing {
        kind: String,
        character: Option<char>,
    },
    Start,
    /// One that stands for a sign or the like, which has to be an object.
    Note,
    Picture {
        nature: Option<Nature>,
        tint: Option<Tint>,
    },
}

/// What the tiles so far have made of a cell.
#[derive(Clone, Copy, Default)]
struct Stack {
    character: Option<char>,
    nature: Option<Nature>,
    colour: Option<Colour>,
}

pub fn read(
    chunks: &[Chunk<'_>],
    geometry: &Geometry,
    tilesets: &mut Tilesets,
    kinds: &Kinds,
) -> Result<Draft, Diagnostic> {
    let size = geometry.size();
    let mut draft = Draft::new(Grid::new(size, BLANK_GROUND), String::new());
    let mut stacks = Grid::new(size, Stack::default());
    let mut pictured = BitGrid::new(size);
    let mut stamps = BTreeMap::new();
    let mut things = BTreeMap::new();
    let mut flipped = 0;
    let mut lost = 0;
    for chunk in chunks {
        let layer_nature = layer_nature(chunk.layer, &mut draft.remarks);
        for (cell, number) in chunk.tiles() {
            let at = geometry.local(cell);
            if stamps.len() > MAX_TILES {
                let message = format!("a map may use at most {MAX_TILES} different tiles");
                return Err(chunk.layer.element.fault(message));
            }
            let stamp = match stamps.entry(number & !FLIPS) {
                Entry::Occupied(entry) => entry.into_mut(),
                Entry::Vacant(entry) => entry.insert(read_tile(
                    number,
                    chunk.layer.element,
                    tilesets,
                    kinds,
                    &mut draft,
                )?),
            };
            flipped += usize::from(number & FLIPS != 0);
            match (&*stamp, stacks.get_mut(at)) {
                (Stamp::Note, _) | (_, None) => lost += 1,
                (Stamp::Start, _) => lost += usize::from(draft.start.replace(at).is_some()),
                (Stamp::Thing { kind, character }, _) => {
                    things.insert((at.y, at.x, number & !FLIPS), (kind.clone(), *character));
                }
                (&Stamp::Character(c), Some(stack)) => {
                    *stack = Stack { character: Some(c), ..Stack::default() };
                    pictured.set(at, false);
                }
                (&Stamp::Picture { nature, tint }, Some(stack)) => {
                    stack.lay(nature.or(layer_nature), tint.filter(|_| chunk.layer.is_visible));
                    pictured.set(at, true);
                }
            }
        }
    }
    draft.things.extend(things.into_iter().map(|((y, x, _), (kind, character))| DrawnThing {
        at: Cell::new(x, y),
        kind,
        character,
    }));

    let mut empty = 0;
    for (at, stack) in stacks.iter() {
        match stack.character {
            _ if pictured.contains(at) => draft.ground[at] = stack.ground(),
            Some(c) => draft.ground[at] = Ground::Character(c),
            None => empty += 1,
        }
    }
    let unsaid = pictured.cells().filter(|&at| stacks[at].nature.is_none()).count();
    let counts = [
        (pictured.count(), "cell", "in N, tiles with no `character` give only their mean colours"),
        (
            unsaid,
            "cell",
            "floor is a guess in N; a layer called `walls` or a tile's `solid` makes walls",
        ),
        (empty, "cell", "there is blank floor in N with no tile"),
        (flipped, "tile", "flips and turns are dropped from N"),
        (lost, "tile", "left out N: off the map, a second start, or one that must be an object"),
    ];
    for (count, noun, words) in counts.into_iter().filter(|&(count, ..)| count > 0) {
        draft.remarks.push(words.replace('N', &counted(count, noun)));
    }
    let unread: Vec<_> = tilesets.unread_pictures().map(|path| path.display()).collect();
    if !unread.is_empty() {
        let names = listed(unread, "or");
        draft
            .remarks
            .push(format!("no PNG can be read at {names}, so those tiles have plain colours"));
    }
    Ok(draft)
}

impl Stack {
    fn lay(&mut self, nature: Option<Nature>, tint: Option<Tint>) {
        self.nature = nature.or(self.nature);
        if let Some(Tint { colour, cover }) = tint.filter(|tint| tint.cover > 0.0) {
            self.colour = Some(self.colour.map_or(colour, |under| under.mix(colour, cover)));
        }
    }

    fn ground(self) -> Ground {
        // Sixteen levels a channel let tiles that are nearly alike share a line of the legend.
        let level = |value: u8| ((u16::from(value) + 8) / 17 * 17) as u8;
        let paper = self.colour.map(|Colour { r, g, b }| Colour::new(level(r), level(g), level(b)));
        let contrast = |paper: Colour| if paper.brightness() < 128 { WHITE } else { Colour::NIGHT };
        let ink = paper.map(|paper| paper.mix(contrast(paper), 0.4));
        let nature = self.nature.unwrap_or(Nature::Floor);
        Ground::Look(Look::of(Tile { glyph: nature.glyph(), ink, paper }, Meaning::Tile(nature)))
    }
}

fn read_tile(
    number: u32,
    user: &Element,
    tilesets: &mut Tilesets,
    kinds: &Kinds,
    draft: &mut Draft,
) -> Result<Stamp, Diagnostic> {
    let tile = tilesets.tile(number, user)?.element;
    Ok(match tile.map(|tile| stamp(tile, kinds, draft)).transpose()? {
        None => Stamp::Picture { nature: None, tint: tilesets.tint(number, user)? },
        Some(Stamp::Picture { nature, .. }) => {
            Stamp::Picture { nature, tint: tilesets.tint(number, user)? }
        }
        Some(stamp) => stamp,
    })
}

/// What a tile says of itself. What it says of its character is added to `draft`.
pub fn stamp(tile: &Element, kinds: &Kinds, draft: &mut Draft) -> Result<Stamp, Diagnostic> {
    let mut properties = properties::read(tile, &mut draft.remarks);
    let text = |key| properties.get(key).and_then(toml::Value::as_str).filter(|it| !it.is_empty());
    let character = text("character").map(Glyph::parse).transpose();
    let character = character.map_err(|fault| tile.fault(fault.message()))?.map(unblank);
    let still = "animated tiles stand still".to_owned();
    if tile.child("animation").is_some() && !draft.remarks.contains(&still) {
        draft.remarks.push(still);
    }
    let class = tile.class();
    let kind = text("kind").or(Some(class).filter(|class| kinds.looks.contains_key(*class)));
    Ok(match (class.to_lowercase().as_str(), kind, character) {
        ("start", ..) | (_, _, Some('@')) => Stamp::Start,
        ("sign" | "item" | "link" | "guard", None, None) => Stamp::Note,
        (_, Some(kind), _) => {
            Stamp::Thing { kind: kind.into(), character: character.filter(|&c| c != ' ') }
        }
        (_, _, Some(c)) => {
            properties.retain(|key, _| KEYS.contains(&key));
            draft.descriptions.entry(c).or_insert(properties);
            Stamp::Character(c)
        }
        _ => {
            let has_shapes =
                tile.child("objectgroup").is_some_and(|it| it.child("object").is_some());
            let nature =
                nature(&properties).or(named_nature(class)).or(has_shapes.then_some(Nature::Wall));
            Stamp::Picture { nature, tint: None }
        }
    })
}

fn layer_nature(layer: &Layer<'_>, remarks: &mut Vec<String>) -> Option<Nature> {
    let named = named_nature(layer.element.text_of("name")).filter(|&it| it != Nature::Floor);
    let is_bridge = layer.element.text_of("name").to_lowercase().contains("bridge");
    nature(&properties::read(layer.element, remarks))
        .or(named)
        .or(is_bridge.then_some(Nature::Floor))
}

fn nature(properties: &toml::Table) -> Option<Nature> {
    let switch = |name: &str| {
        let (_, value) = properties.iter().find(|(key, _)| key.eq_ignore_ascii_case(name))?;
        value.as_bool().or_else(|| value.as_str()?.parse().ok())
    };
    match (SOLID_PROPERTIES.into_iter().find_map(switch), switch("walkable")) {
        (None, None) => None,
        (Some(true), Some(true)) => Some(Nature::Curtain),
        (Some(true), _) | (None, Some(false)) => Some(Nature::Wall),
        (Some(false), Some(false)) => Some(Nature::Water),
        (Some(false) | None, _) => Some(Nature::Floor),
    }
}

fn named_nature(name: &str) -> Option<Nature> {
    let name = name.to_lowercase();
    let words = || name.split(|c: char| !c.is_alphabetic()).map(|word| word.trim_end_matches('s'));
    WORDS
        .iter()
        .find(|(_, known)| words().any(|word| known.contains(&word)))
        .map(|&(nature, _)| nature)
}
