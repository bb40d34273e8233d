//! The keys of a kind that a map, a script, an effect or equipment can change for one thing.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::shapes::WIDEST_DISC;
use super::{Shape, Shapes, TURN};
use crate::colour::Colour;
use crate::content::glyph::Glyph;
use crate::engine::value::Value;
use crate::files::data::form::{Form, Key};
use crate::files::{Diagnostic, data, printable};

const BILLION: i32 = 1_000_000_000;

#[derive(Clone)]
pub struct Traits {
    pub name: Rc<str>,
    pub text: Rc<str>,
    pub glyph: char,
    pub colour: Colour,
    pub blocks: bool,
    pub solid: bool,
    pub hidden: bool,
    pub still: bool,
    pub blind: bool,
    pub opens: bool,
    pub master_key: bool,
    pub damage: i32,
    /// 0 for no maximum.
    pub max_health: i32,
    pub speed: i32,
    /// 0 for the same as `speed`.
    pub hunt_speed: i32,
    pub in_dark: i32,
    pub ears: i32,
    pub hearing: i32,
    pub noise: i32,
    /// 0 for no limit.
    pub carries: i32,
    pub burn: i32,
    pub mask: Option<Shape>,
    pub blow: Option<Shape>,
    pub light: Option<Shape>,
    pub light_colour: Colour,
}

enum Slot<'a> {
    Text(&'a mut Rc<str>),
    Glyph(&'a mut char),
    Colour(&'a mut Colour),
    Switch(&'a mut bool),
    /// With its highest value.
    Number(&'a mut i32, i32),
    Shape(&'a mut Option<Shape>),
}

/// What an effect, or an item that is equipped, does to its bearer.
#[derive(Clone, Default)]
pub struct Modifiers {
    pub sets: BTreeMap<String, Value>,
    pub adds: BTreeMap<String, i32>,
}

impl Default for Traits {
    fn default() -> Self {
        Self {
            name: "".into(),
            text: "".into(),
            glyph: '?',
            colour: Colour::hex(0xf0e8e0),
            blocks: false,
            solid: false,
            hidden: false,
            still: false,
            blind: false,
            opens: false,
            master_key: false,
            damage: 1,
            max_health: 0,
            speed: TURN,
            hunt_speed: 0,
            in_dark: 2,
            ears: 100,
            hearing: 0,
            noise: 0,
            carries: 0,
            burn: 1,
            mask: None,
            blow: None,
            light: None,
            light_colour: Colour::hex(0xffa040),
        }
    }
}

impl Traits {
    pub const NAMES: [&str; 25] = [
        "name",
        "text",
        "glyph",
        "colour",
        "blocks",
        "solid",
        "hidden",
        "still",
        "blind",
        "opens",
        "master-key",
        "damage",
        "max-health",
        "speed",
        "hunt-speed",
        "in-dark",
        "ears",
        "hearing",
        "noise",
        "carries",
        "burn",
        "mask",
        "blow",
        "light",
        "light-colour",
    ];

    fn slot(&mut self, name: &str) -> Result<Slot<'_>, Diagnostic> {
        Ok(match name {
            "name" => Slot::Text(&mut self.name),
            "text" => Slot::Text(&mut self.text),
            "glyph" => Slot::Glyph(&mut self.glyph),
            "colour" => Slot::Colour(&mut self.colour),
            "blocks" => Slot::Switch(&mut self.blocks),
            "solid" => Slot::Switch(&mut self.solid),
            "hidden" => Slot::Switch(&mut self.hidden),
            "still" => Slot::Switch(&mut self.still),
            "blind" => Slot::Switch(&mut self.blind),
            "opens" => Slot::Switch(&mut self.opens),
            "master-key" => Slot::Switch(&mut self.master_key),
            "damage" => Slot::Number(&mut self.damage, BILLION),
            "max-health" => Slot::Number(&mut self.max_health, BILLION),
            "speed" => Slot::Number(&mut self.speed, 1000),
            "hunt-speed" => Slot::Number(&mut self.hunt_speed, 1000),
            "in-dark" => Slot::Number(&mut self.in_dark, 10_000),
            "ears" => Slot::Number(&mut self.ears, 1000),
            "hearing" => Slot::Number(&mut self.hearing, 1000),
            "noise" => Slot::Number(&mut self.noise, 1000),
            "carries" => Slot::Number(&mut self.carries, BILLION),
            "burn" => Slot::Number(&mut self.burn, BILLION),
            "mask" => Slot::Shape(&mut self.mask),
            "blow" => Slot::Shape(&mut self.blow),
            "light" => Slot::Shape(&mut self.light),
            "light-colour" => Slot::Colour(&mut self.light_colour),
            _ => return Err(data::unknown("key", name, Self::NAMES)),
        })
    }

    /// What the trait called `name` may be set to.
    pub fn form(name: &str) -> Form {
        match Self::default().slot(name) {
            Ok(Slot::Text(_)) => Form::TEXT,
            Ok(Slot::Glyph(_)) => Form::of::<Glyph>(),
            Ok(Slot::Colour(_)) => Form::of::<Colour>(),
            Ok(Slot::Switch(_)) => Form::Switch,
            Ok(Slot::Number(_, high)) => Form::whole(0, high),
            Ok(Slot::Shape(_)) => Form::Either(vec![Form::TEXT, Form::whole(0, WIDEST_DISC)]),
            Err(_) => Form::Deferred,
        }
    }

    /// A table of what to add to those that are numbers.
    pub fn form_of_amounts() -> Form {
        let numbers = Self::NAMES.into_iter().filter(|it| matches!(Self::form(it), Form::Whole(_)));
        let key = |name| Key { name, form: Form::of::<i32>(), is_needed: false };
        Form::Table(numbers.map(key).collect())
    }

    pub fn get(&self, name: &str) -> Result<Value, Diagnostic> {
        Ok(match self.clone().slot(name)? {
            Slot::Text(text) => Value::Text(Rc::clone(text)),
            Slot::Glyph(glyph) => glyph.to_string().into(),
            Slot::Colour(colour) => colour.to_string().into(),
            Slot::Switch(is_on) => (*is_on).into(),
            Slot::Number(number, _) => (*number).into(),
            Slot::Shape(shape) => shape.as_ref().map_or("", |shape| &shape.text).into(),
        })
    }

    pub fn set(&mut self, name: &str, value: &Value, shapes: &Shapes) -> Result<(), Diagnostic> {
        match self.slot(name)? {
            Slot::Text(text) => *text = printable(value.text()?).into(),
            Slot::Glyph(glyph) => *glyph = Glyph::parse(value.text()?)?,
            Slot::Colour(colour) => *colour = value.colour()?,
            Slot::Switch(is_on) => *is_on = value.switch()?,
            Slot::Number(number, high) => *number = value.within(0, high)?,
            Slot::Shape(shape) => {
                *shape = match value {
                    Value::Whole(_) => Some(shapes.disc(value.within(0, WIDEST_DISC)?)?),
                    _ if value.text()?.is_empty() => None,
                    _ => Some(shapes.get(value.text()?)?),
                }
            }
        }
        self.widen_bounds(shapes);
        Ok(())
    }

    /// Adds to a number, as far as its limits allow.
    pub fn add(&mut self, name: &str, amount: i32, shapes: &Shapes) -> Result<(), Diagnostic> {
        let Slot::Number(number, high) = self.slot(name)? else {
            return Err(Diagnostic::error(format!("`{name}` is not a number")));
        };
        *number = number.saturating_add(amount).clamp(0, high);
        self.widen_bounds(shapes);
        Ok(())
    }

    pub fn modify(&mut self, modifiers: &Modifiers, shapes: &Shapes) {
        // Each was tried when it was read.
        modifiers.sets.iter().for_each(|(name, value)| _ = self.set(name, value, shapes));
        modifiers.adds.iter().for_each(|(name, &amount)| _ = self.add(name, amount, shapes));
    }

    fn widen_bounds(&self, shapes: &Shapes) {
        let reach = self.light.as_ref().map_or(0, |light| light.reach);
        shapes.longest_light.update(|longest| longest.max(reach));
        shapes.keenest_ears.update(|keenest| keenest.max(self.ears));
    }
}
