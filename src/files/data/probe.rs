//! Finds the [`Form`] of any type that serde reads, by offering it values and seeing which it takes.
//!
//! So a limit needs no description beside it: `Within<1, 9>` is what takes 1 and 9, and no more.

use std::cell::Cell;
use std::fmt;

use serde::de::{self, DeserializeOwned, DeserializeSeed, IntoDeserializer, Visitor};

use super::form::{Form, Key};

/// A colour, a direction and a role.
pub const SAMPLES: [&str; 3] = ["#abcdef", "left-up", "yellow-door"];
/// Text that may be this long is taken to have no limit.
const LONG_TEXT: i64 = 4096;

/// What a type asks of its deserializer.
#[derive(Clone, Copy)]
enum Asked {
    Any,
    Switch,
    Whole,
    Text,
    List,
    Tuple(usize),
    Map,
    Struct(&'static [&'static str]),
    Enum(&'static [&'static str]),
}

#[derive(Clone, Copy)]
enum Offer<'a> {
    Whole(i64),
    Text(&'a str),
    /// A plain value of whatever sort is asked for. A struct gets only these keys.
    Plain(&'a [&'static str]),
}

#[derive(Clone, Copy, Default)]
struct Answer {
    asked: Option<Asked>,
    is_taken: bool,
}

/// Goes down a path, on which 0 is a list's item or a map's key, 1 a map's value, and any number
/// a field of a struct. At its end it makes its offer.
#[derive(Clone, Copy)]
struct Probe<'a> {
    path: &'a [usize],
    offer: Offer<'a>,
    answer: &'a Cell<Answer>,
}

/// Every probe ends in an error, since it gives no whole value.
#[derive(Debug)]
struct Stop {
    missing: Option<&'static str>,
}

const STOP: Stop = Stop { missing: None };

type Read<'r> = &'r dyn Fn(Probe<'_>) -> Result<(), Stop>;

impl Form {
    pub fn of<T: DeserializeOwned>() -> Self {
        form_at(&|probe| probe.give_to(std::marker::PhantomData::<T>).map(drop), &[])
    }
}

fn form_at(read: Read<'_>, path: &[usize]) -> Form {
    let try_offer = |offer: Offer<'_>| {
        let answer = Cell::default();
        let missing = read(Probe { path, offer, answer: &answer }).err().and_then(|it| it.missing);
        (answer.get(), missing)
    };
    let takes = |offer: Offer<'_>| try_offer(offer).0.is_taken;
    let part = |index| form_at(read, &[path, &[index]].concat());
    match try_offer(Offer::Plain(&[])).0.asked {
        None | Some(Asked::Any) => Form::Any,
        Some(Asked::Switch) => Form::Switch,
        Some(Asked::Whole) => whole(&|number| takes(Offer::Whole(number))),
        Some(Asked::Text) => text(&|text| takes(Offer::Text(text))),
        Some(Asked::List) => Form::list(part(0)),
        Some(Asked::Tuple(length)) => Form::Tuple(length, part(0).into()),
        Some(Asked::Map) => Form::named(part(0), part(1)),
        Some(Asked::Enum(words)) => Form::choice(words),
        Some(Asked::Struct(fields)) => {
            // serde names the first that is missing.
            let mut needed = Vec::new();
            while let Some(field) =
                try_offer(Offer::Plain(&needed)).1.filter(|it| !needed.contains(it))
            {
                needed.push(field);
            }
            let key =
                |(index, &name)| Key { name, form: part(index), is_needed: needed.contains(&name) };
            Form::Table(fields.iter().enumerate().map(key).collect())
        }
    }
}

fn whole(takes: &dyn Fn(i64) -> bool) -> Form {
    let mut tries = [0].into_iter().chain((0..63).map(|power| 1 << power));
    let inside = tries.find(|&number| takes(number)).unwrap_or(0);
    Form::Whole(farthest(inside, i64::MIN, takes)..=farthest(inside, i64::MAX, takes))
}

fn text(takes: &dyn Fn(&str) -> bool) -> Form {
    let takes_length = |length: i64| takes(&"x".repeat(length as usize));
    if !takes_length(1) {
        return SAMPLES.into_iter().find(|sample| takes(sample)).map_or(Form::TEXT, Form::TextLike);
    }
    let longest = match farthest(1, LONG_TEXT, &takes_length) {
        LONG_TEXT => usize::MAX,
        length => length as usize,
    };
    Form::Text(usize::from(!takes_length(0))..=longest)
}

/// The last number that is taken, on the way from one that is to `end`.
fn farthest(mut inside: i64, mut end: i64, takes: &dyn Fn(i64) -> bool) -> i64 {
    if takes(end) {
        return end;
    }
    while inside.abs_diff(end) > 1 {
        let middle = inside.midpoint(end);
        *if takes(middle) { &mut inside } else { &mut end } = middle;
    }
    inside
}

impl Probe<'_> {
    fn give_to<'de, S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Stop> {
        let value = seed.deserialize(self)?;
        if self.path.is_empty() {
            self.answer.update(|answer| Answer { is_taken: true, ..answer });
        }
        Ok(value)
    }

    fn answer<'de, V: Visitor<'de>>(self, asked: Asked, visitor: V) -> Result<V::Value, Stop> {
        if let [index, path @ ..] = self.path {
            let inner = Probe { path, ..self };
            return match asked {
                Asked::Struct(fields) => visitor.visit_map(Fields(&fields[*index..=*index], inner)),
                Asked::Map => visitor.visit_map(Entry { is_key: *index == 0, inner }),
                _ => visitor.visit_seq(Items(1, inner)),
            };
        }
        self.answer.update(|answer| Answer { asked: Some(asked), ..answer });
        let unheard = Cell::default();
        let plain = Probe { path: &[], offer: Offer::Plain(&[]), answer: &unheard };
        match (self.offer, asked) {
            (Offer::Whole(number), _) => visitor.visit_i64(number),
            (Offer::Text(text), _) => visitor.visit_str(text),
            (_, Asked::Switch) => visitor.visit_bool(true),
            (_, Asked::Whole) => visitor.visit_i64(1),
            (_, Asked::Text) => visitor.visit_str("x"),
            (_, Asked::Tuple(length)) => visitor.visit_seq(Items(length, plain)),
            (Offer::Plain(fields), Asked::Struct(_)) => visitor.visit_map(Fields(fields, plain)),
            _ => Err(STOP),
        }
    }
}

macro_rules! asking {
    ($($asked:ident: $($method:ident)+;)+) => {$($(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Stop> {
            self.answer(Asked::$asked, visitor)
        }
    )+)+};
}

impl<'de> de::Deserializer<'de> for Probe<'_> {
    type Error = Stop;

    asking! {
        Any: deserialize_any;
        Switch: deserialize_bool;
        Whole: deserialize_i32 deserialize_i64 deserialize_u8 deserialize_u32 deserialize_u64;
        Text: deserialize_str deserialize_string;
        List: deserialize_seq;
        Map: deserialize_map;
    }

    serde::forward_to_deserialize_any! {
        i8 i16 u16 f32 f64 char bytes byte_buf unit unit_struct tuple_struct identifier ignored_any
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Stop> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, Stop> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_tuple<V: Visitor<'de>>(
        self,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, Stop> {
        self.answer(Asked::Tuple(length), visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Stop> {
        self.answer(Asked::Struct(fields), visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        words: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Stop> {
        self.answer(Asked::Enum(words), visitor)
    }
}

/// A list of so many.
struct Items<'a>(usize, Probe<'a>);

impl<'de> de::SeqAccess<'de> for Items<'_> {
    type Error = Stop;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Stop> {
        let Some(left) = self.0.checked_sub(1) else { return Ok(None) };
        self.0 = left;
        self.1.give_to(seed).map(Some)
    }
}

/// A struct that has only these fields.
struct Fields<'a>(&'a [&'static str], Probe<'a>);

impl<'de> de::MapAccess<'de> for Fields<'_> {
    type Error = Stop;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Stop> {
        self.0.split_off_first().map(|&name| seed.deserialize(name.into_deserializer())).transpose()
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Stop> {
        self.1.give_to(seed)
    }
}

/// A map, of which the first key or the first value is probed.
struct Entry<'a> {
    is_key: bool,
    inner: Probe<'a>,
}

impl<'de> de::MapAccess<'de> for Entry<'_> {
    type Error = Stop;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Stop> {
        match self.is_key {
            true => self.inner.give_to(seed).and(Err(STOP)),
            false => seed.deserialize("x".into_deserializer()).map(Some),
        }
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Stop> {
        self.inner.give_to(seed).and(Err(STOP))
    }
}

impl de::Error for Stop {
    fn custom<T: fmt::Display>(_: T) -> Self {
        STOP
    }

    fn missing_field(field: &'static str) -> Self {
        Self { missing: Some(field) }
    }
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self:?}")
    }
}

impl std::error::Error for Stop {}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use serde::Deserialize;

    use super::super::limits::{Within, Words};
    use super::*;
    use crate::colour::Colour;

    #[derive(Deserialize)]
    #[serde(rename_all = "lowercase")]
    enum Size {
        Big,
        Small,
    }

    #[derive(Deserialize)]
    #[expect(dead_code, reason = "only its form is of interest")]
    struct Boat {
        #[serde(with = "Words::<12>")]
        name: String,
        #[serde(default, with = "Within::<-3, 40>")]
        draught: i32,
        at: (u8, u8),
        size: Option<Size>,
        #[serde(default, rename = "flags")]
        colours: BTreeMap<String, Vec<Colour>>,
    }

    #[test]
    fn a_struct_gives_its_keys_limits_and_choices() {
        let key = |name, form, is_needed| Key { name, form, is_needed };
        let flags = Form::named(Form::TEXT, Form::list(Form::TextLike("#abcdef")));
        let keys = vec![
            key("name", Form::Text(1..=12), true),
            key("draught", Form::whole(-3, 40), false),
            key("at", Form::Tuple(2, Form::whole(0, 255).into()), true),
            key("size", Form::choice(["big", "small"]), false),
            key("flags", flags, false),
        ];
        assert_eq!(Form::of::<Boat>(), Form::Table(keys));
    }
}
