//! Gives a [`Node`] to serde, and blames the right one for whatever serde refuses.

use std::fmt;

use serde::de::{self, DeserializeSeed, Error as _, IntoDeserializer, Visitor};

use super::node::{Node, Value};
use super::reader::Reader;
use crate::files::Diagnostic;

/// What starts the name of a field that is read from its struct's own table.
const FLATTENED: &str = "..";

#[derive(Clone, Copy)]
pub struct NodeDeserializer<'a> {
    pub node: &'a Node<'a>,
    /// The nearest key, to name in a message.
    pub key: &'a str,
    pub reader: &'a Reader<'a>,
}

#[derive(Debug)]
pub enum Fault {
    /// The first line is the message, and a second is the help.
    Refused(String),
    Missing(&'static str),
    Unknown(Diagnostic),
    /// Some part of the value has been blamed.
    Recorded,
}

/// `fault`, as the error of a `Deserialize`.
pub fn refusal<E: de::Error>(fault: Diagnostic) -> E {
    let lines = [Some(fault.message()), fault.help()].into_iter().flatten();
    E::custom(lines.collect::<Vec<_>>().join("\n"))
}

impl<'a> NodeDeserializer<'a> {
    pub fn give_to<'de, S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Fault> {
        seed.deserialize(self).map_err(|fault| self.record(fault))
    }

    fn record(self, fault: Fault) -> Fault {
        let node = self.node;
        let has_lost_a_part = match &node.value {
            Value::List(items) => items.len() > node.items().count(),
            Value::Table(table) => table.entries.len() > node.entries().count(),
            _ => false,
        };
        let diagnostic = match fault {
            Fault::Recorded => return fault,
            // These follow from a fault that has been told.
            Fault::Missing(key) if node.find(key).is_some() => None,
            Fault::Refused(_) if has_lost_a_part => None,
            Fault::Missing(key) => Some(Diagnostic::error(format!("`{key}` is missing here"))),
            Fault::Refused(words) => Some(self.explained(&words)),
            Fault::Unknown(diagnostic) => Some(diagnostic),
        };
        diagnostic.into_iter().for_each(|diagnostic| self.reader.fault(node, diagnostic));
        node.is_faulty.set(true);
        Fault::Recorded
    }

    fn explained(self, words: &str) -> Diagnostic {
        let (message, help) = words.split_once('\n').map_or((words, None), |(a, b)| (a, Some(b)));
        let fault = match self.key {
            "" => Diagnostic::error(message),
            key => Diagnostic::error(format!("`{key:.40}`: {message}")),
        };
        help.into_iter().fold(fault, Diagnostic::with_help)
    }

    fn part(self, node: &'a Node<'a>, key: &'a str) -> Self {
        Self { node, key, ..self }
    }

    fn words(self) -> Result<&'a str, Fault> {
        let Value::Words(words) = &self.node.value else {
            return Err(expected("a word in quotes"));
        };
        Ok(words)
    }

    fn need_table(self) -> Result<(), Fault> {
        let shape = if self.node.is_json { "an object, in { and }" } else { "a table of keys" };
        self.node.is_table().then_some(()).ok_or_else(|| expected(shape))
    }
}

fn expected(what: impl fmt::Display) -> Fault {
    Fault::custom(format_args!("expected {what}"))
}

macro_rules! whole_numbers {
    ($($method:ident)+) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
            let number = self.node.whole().ok_or_else(|| expected("a whole number"))?;
            visitor.visit_i64(number).map_err(|_: Fault| expected("a number nearer to 0"))
        }
    )+};
}

impl<'de> de::Deserializer<'de> for NodeDeserializer<'_> {
    type Error = Fault;

    whole_numbers!(deserialize_i32 deserialize_i64 deserialize_u8 deserialize_u32 deserialize_u64);

    serde::forward_to_deserialize_any! {
        i8 i16 u16 f32 f64 char bytes byte_buf unit unit_struct tuple_struct identifier ignored_any
    }

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match &self.node.value {
            &Value::Switch(is_on) => visitor.visit_bool(is_on),
            &Value::Whole(number) => visitor.visit_i64(number),
            &Value::Fraction(number) => visitor.visit_f64(number),
            Value::Words(words) => visitor.visit_str(words),
            Value::List(_) => self.deserialize_seq(visitor),
            Value::Table(_) => self.deserialize_map(visitor),
        }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_bool(self.node.switch().ok_or_else(|| expected("true or false"))?)
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_str(self.words()?)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        self.deserialize_str(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Result<V::Value, Fault> {
        let Some(found) = (self.reader.names)(name, self.node.as_str().trim()) else {
            return visitor.visit_newtype_struct(self);
        };
        self.words()?;
        visitor.visit_newtype_struct(found.map_err(Fault::Unknown)?.into_deserializer())
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        self.node.list().ok_or_else(|| expected("a list, in [ and ]"))?;
        let items = self.node.items().map(|item| self.part(item, self.key));
        visitor.visit_seq(Items(items))
    }

    fn deserialize_tuple<V: Visitor<'de>>(
        self,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, Fault> {
        if self.node.is_table() || self.node.items().count() != length {
            return Err(expected(format_args!("a list of {length}, in [ and ]")));
        }
        self.deserialize_seq(visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        self.need_table()?;
        let entries = self.node.entries();
        visitor.visit_map(Entries::new(entries.map(|(key, value)| {
            (Key::Written(self.part(key, self.key)), self.part(value, key.as_str()))
        })))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        self.need_table()?;
        let given = fields.iter().filter_map(|&field| {
            let value = match field.starts_with(FLATTENED) {
                true => self,
                false => self.part(self.node.admit(field)?, field),
            };
            (!value.node.is_faulty.get()).then_some((Key::Field(field), value))
        });
        visitor.visit_map(Entries::new(given.collect::<Vec<_>>().into_iter()))
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        let word = self.words()?.trim();
        let found = variants.iter().find(|variant| variant.eq_ignore_ascii_case(word));
        let unknown = || Fault::Unknown(self.reader.unknown(&noun(name), word, variants));
        visitor.visit_enum(found.ok_or_else(unknown)?.into_deserializer())
    }
}

/// "town size" for `TownSize`.
fn noun(name: &str) -> String {
    let spaced = |c: char| c.is_uppercase().then_some(' ').into_iter().chain(c.to_lowercase());
    name.chars().flat_map(spaced).collect::<String>().trim_start().to_owned()
}

struct Items<I>(I);

impl<'a, 'de, I: Iterator<Item = NodeDeserializer<'a>>> de::SeqAccess<'de> for Items<I> {
    type Error = Fault;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Fault> {
        self.0.next().map(|item| item.give_to(seed)).transpose()
    }
}

enum Key<'a> {
    Field(&'static str),
    /// One that the author chose, and that may be at fault.
    Written(NodeDeserializer<'a>),
}

struct Entries<'a, I> {
    rest: I,
    value: Option<NodeDeserializer<'a>>,
}

impl<I> Entries<'_, I> {
    fn new(rest: I) -> Self {
        Self { rest, value: None }
    }
}

impl<'a, 'de, I> de::MapAccess<'de> for Entries<'a, I>
where
    I: Iterator<Item = (Key<'a>, NodeDeserializer<'a>)>,
{
    type Error = Fault;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Fault> {
        let Some((key, value)) = self.rest.next() else { return Ok(None) };
        self.value = Some(value);
        match key {
            Key::Field(name) => seed.deserialize(name.into_deserializer()).map(Some),
            Key::Written(key) => key.give_to(seed).map(Some),
        }
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Fault> {
        self.value.take().ok_or_else(|| expected("a key"))?.give_to(seed)
    }
}

impl de::Error for Fault {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self::Refused(message.to_string())
    }

    fn invalid_type(_: de::Unexpected<'_>, wanted: &dyn de::Expected) -> Self {
        expected(wanted)
    }

    fn invalid_value(_: de::Unexpected<'_>, wanted: &dyn de::Expected) -> Self {
        expected(wanted)
    }

    fn missing_field(key: &'static str) -> Self {
        Self::Missing(key)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self:?}")
    }
}

impl std::error::Error for Fault {}
