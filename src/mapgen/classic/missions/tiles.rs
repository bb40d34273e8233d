//! C-Dogs' classes of tile as materials, and back.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::campaign::{colour, written_colour};
use crate::colour::Colour;
use crate::content::{Material, Role};
use crate::files::Diagnostic;
use crate::files::data::{Node, Reader};
use crate::grid::{Grid, Size};
use crate::mapgen::classic::MATERIALS;
use crate::mapgen::classic::plan::{DOOR, FLOOR, ROOM_FLOOR, WALL};

/// Up to version 14, a tile's number had its class in these bits, and its lock above them.
const CLASS_BITS: u16 = 0xff;
pub const MOST_CLASSES: usize = 1000;
const WHITE: Colour = Colour::hex(0xffffff);
const BLACK: Colour = Colour::hex(0);

#[derive(Clone, Copy)]
pub struct Class {
    /// Its character is the usual one for such a material.
    pub material: Material<'static>,
    /// The character that it had in a map that we exported.
    pub kept: Option<char>,
    /// It hurts whoever stands on it.
    pub is_harmful: bool,
}

impl Class {
    /// What lies round a map.
    pub const VOID: Self = Self::of(Material {
        character: '`',
        name: "void",
        glyph: ' ',
        colour: Colour::NIGHT,
        background: Colour::NIGHT,
        solid: false,
        walkable: false,
        role: None,
    });

    const fn of(material: Material<'static>) -> Self {
        Self { material, kept: None, is_harmful: false }
    }

    pub fn is_door(&self) -> bool {
        matches!(self.material.role, Some(Role::Door(_)))
    }
}

/// The ground of a Static mission.
pub struct Tiles {
    pub classes: BTreeMap<u16, Class>,
    pub numbers: Grid<u16>,
    /// The bits of each cell's locks.
    pub access: Grid<u16>,
}

impl Tiles {
    /// The version is told from the mission's own shape, since its file does not give one.
    pub fn read(mission: &Node<'_>, size: Size, reader: &Reader<'_>) -> Option<Self> {
        let numbers = grid(mission, "Tiles", size, reader)?;
        let Some(table) = mission.find("TileClasses") else {
            let [wall, floor, room] = usual(mission).map(Class::of);
            let door = Class::of(MATERIALS.get(DOOR));
            let classes = (0..).zip([floor, wall, door, room, Class::VOID, floor]).collect();
            return Some(Self {
                classes,
                numbers: numbers.map(|it| it & CLASS_BITS),
                access: numbers,
            });
        };
        let is_fit = table.is_table() && table.entries().count() <= MOST_CLASSES;
        let fault = format!("`TileClasses`: expected an object of up to {MOST_CLASSES} classes");
        reader.require(is_fit, table, fault);
        let class = |(key, node): (&Node<'_>, _)| {
            let number = key.as_str().trim().parse().ok();
            reader.require(number.is_some(), key, "a class is named by a number from 0 to 65535");
            Some((number?, class(node, reader)))
        };
        let classes = table.entries().take(MOST_CLASSES).filter_map(class).collect();
        let access = match mission.find("Access") {
            Some(_) => grid(mission, "Access", size, reader)?,
            None => Grid::new(size, 0),
        };
        Some(Self { classes, numbers, access })
    }

    pub fn class(&self, number: u16) -> &Class {
        self.classes.get(&number).unwrap_or(&Class::VOID)
    }
}

/// A list of numbers, a text of them with commas between, or a list of such texts.
fn grid(mission: &Node<'_>, key: &str, size: Size, reader: &Reader<'_>) -> Option<Grid<u16>> {
    let node = mission.at(key);
    let mut numbers: Vec<u16> = Vec::new();
    for part in if node.is_text() { std::slice::from_ref(node) } else { node.all_items() } {
        let words = part.as_str().split(',').map(str::trim).filter(|word| !word.is_empty());
        let read: Option<Vec<u16>> = match part.is_text() {
            true => words.map(|word| word.parse().ok()).collect(),
            false => part.whole().and_then(|it| it.try_into().ok()).map(|it| vec![it]),
        };
        reader.require(read.is_some(), part, format!("`{key}`: expected numbers from 0 to 65535"));
        numbers.extend(read?);
    }
    if numbers.len() != size.count() {
        let (found, needed) = (numbers.len(), size.count());
        let message = format!("`{key}` has {found} numbers, and a map of {size} needs {needed}");
        reader.fault(node, Diagnostic::error(message));
        return None;
    }
    Some(Grid::from_fn(size, |cell| numbers[(cell.y * size.width + cell.x) as usize]))
}

/// The wall, the floor and the room floor of a mission that has only those, in its colours.
pub fn usual(mission: &Node<'_>) -> [Material<'static>; 3] {
    [(WALL, "Wall"), (FLOOR, "Floor"), (ROOM_FLOOR, "Room")].map(|(c, name)| {
        let of_class = colour(mission.at("TileClasses").at(name), "Mask");
        tinted(MATERIALS.get(c), of_class.or_else(|| colour(mission, &format!("{name}Mask"))))
    })
}

fn class(node: &Node<'_>, reader: &Reader<'_>) -> Class {
    reader.require(node.is_table(), node, "expected an object, which describes a class of tile");
    let is = |key| reader.field(node, key).unwrap_or(false);
    let [wall, floor, room] = [WALL, FLOOR, ROOM_FLOOR].map(|c| MATERIALS.get(c));
    let is_harmful = !node.at("DamageBullet").as_str().is_empty();
    let mask = colour(node, "Mask");
    let like = |usual, name, glyph| {
        let tinted = tinted(usual, mask);
        let (walkable, solid) = (is("CanWalk"), is("IsOpaque"));
        Material { name, glyph, character: glyph, walkable, solid, ..tinted }
    };
    let of_type = node.at("Type").as_str().to_lowercase();
    let material = match (of_type.as_str(), is("CanWalk"), is("IsOpaque")) {
        ("door", ..) => MATERIALS.get(DOOR),
        (_, false, true) => tinted(wall, mask),
        ("wall", true, true) => like(wall, "false wall", WALL),
        (_, true, true) => like(floor, "cover", '"'),
        ("wall", false, false) => like(wall, "window", '='),
        ("floor", false, false) => like(floor, "pit or pool", '~'),
        (_, false, false) => Class::VOID.material,
        (_, true, false) if is_harmful => like(floor, "foul ground", '^'),
        (_, true, false) => tinted(if is("IsRoom") { room } else { floor }, mask),
    };
    Class { material, kept: reader.field(node, "Character"), is_harmful }
}

/// A mask tints a picture. With no picture, a wall is told from a floor by being brighter.
fn tinted(material: Material<'static>, mask: Option<Colour>) -> Material<'static> {
    let Some(mask) = mask else { return material };
    let background = if material.solid { mask.mix(WHITE, 0.25) } else { mask.mix(BLACK, 0.55) };
    let colour = background.mix(WHITE, if material.solid { 0.55 } else { 0.25 });
    Material { colour, background, ..material }
}

/// The class for a material, with pictures that come with C-Dogs.
pub fn written_class(material: Material<'_>) -> Value {
    let is_door = matches!(material.role, Some(Role::Door(_)));
    let is_room = material.character == ROOM_FLOOR;
    let (name, of_type, style) = match (material.walkable, material.solid) {
        _ if is_door => ("door", "Door", "office"),
        (false, true) => ("wall", "Wall", "stone"),
        (true, true) => ("wall", "Wall", "wood"),
        (false, false) => ("tile", "Floor", "water"),
        (true, false) => ("tile", "Floor", if is_room { "tile" } else { "flat" }),
    };
    let mask = written_colour(if is_door { WHITE } else { material.background });
    json!({
        "Name": name,
        "Type": of_type,
        "Style": style,
        "Mask": mask,
        "MaskAlt": mask,
        "CanWalk": material.walkable && !is_door,
        "IsOpaque": material.solid,
        "Shootable": material.solid,
        "IsRoom": is_room || is_door,
    })
}
