//! One tree for both of Tiled's formats. It has the shape of the XML, with `properties` left out
//! from between a property and its owner, and with lists of tiles as text.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use jsonc_parser::ast::{Object, Value};
use jsonc_parser::common::Ranged;

use super::xml;
use crate::files::{self, Diagnostic, MIB, Text};

const MAX_BYTES: u64 = 32 * MIB;
const MAX_BYTES_IN_ALL: u64 = 256 * MIB;
pub const MAX_DEPTH: usize = 64;
/// No position or size in a map comes near it, and sums of such numbers are safe.
const MAX_NUMBER: f64 = 1e8;

#[derive(Clone)]
pub struct Element {
    pub name: String,
    pub attributes: BTreeMap<String, String>,
    pub children: Vec<Element>,
    pub text: String,
    file: Rc<Source>,
    offset: usize,
}

pub struct Source {
    pub text: Text,
    /// How many bytes the map and the files that it names have had so far.
    read: Rc<std::cell::Cell<u64>>,
}

impl Element {
    pub fn new(name: &str, file: &Rc<Source>, offset: usize) -> Self {
        Self {
            name: name.to_owned(),
            attributes: BTreeMap::new(),
            children: Vec::new(),
            text: String::new(),
            file: Rc::clone(file),
            offset,
        }
    }

    /// Reads a file in either format, which must be a `what`: a map, a tileset or a template.
    pub fn parse(path: &Path, bytes: &[u8], what: &str) -> Result<Self, Diagnostic> {
        Self::parse_after(Rc::default(), path, bytes, what)
    }

    fn parse_after(
        read: Rc<std::cell::Cell<u64>>,
        path: &Path,
        bytes: &[u8],
        what: &str,
    ) -> Result<Self, Diagnostic> {
        if bytes.len() as u64 > MAX_BYTES {
            let message = format!("this file is over the limit of {} MiB", MAX_BYTES / MIB);
            let help = "in the map's properties, choose a compressed tile layer format";
            return Err(Diagnostic::error(message).in_file(path).with_help(help));
        }
        let file = Rc::new(Source { text: Text::decode(path, bytes)?, read });
        let is_xml = file.text.as_str().trim_start().starts_with('<');
        let root = if is_xml { xml::parse(&file)? } else { parse_json(&file, what)? };
        if root.name != what {
            return Err(root.fault(format!("this is a `{}`, and no {what} of Tiled's", root.name)));
        }
        Ok(root)
    }

    /// The file that an attribute names.
    pub fn path(&self, key: &str) -> PathBuf {
        let folder = self.file.text.path().parent().unwrap_or(Path::new(""));
        folder.join(self.text_of(key).replace('\\', "/"))
    }

    /// The bytes of that file, which is never a stream, whatever its name.
    pub fn bytes_of(&self, key: &str) -> Result<Vec<u8>, Diagnostic> {
        let path = self.path(key);
        if !path.is_file() || files::is_descriptor(&path) {
            let fault = self.fault(format!("there is no file {}", path.display()));
            return Err(fault.with_help("keep the files that a map names where Tiled had them"));
        }
        let bytes = files::read_bytes(&path, MAX_BYTES)?;
        let read = &self.file.read;
        read.set(read.get() + bytes.len() as u64);
        if read.get() > MAX_BYTES_IN_ALL {
            let most = MAX_BYTES_IN_ALL / MIB;
            return Err(
                self.fault(format!("a map's files are over the limit of {most} MiB in all"))
            );
        }
        Ok(bytes)
    }

    /// Reads the tileset or the template that an attribute names.
    pub fn open(&self, key: &str, what: &str) -> Result<Self, Diagnostic> {
        Self::parse_after(Rc::clone(&self.file.read), &self.path(key), &self.bytes_of(key)?, what)
    }

    pub fn fault(&self, message: impl AsRef<str>) -> Diagnostic {
        self.file.text.fault_at_offset(self.offset, Diagnostic::error(message))
    }

    pub fn all<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Self> {
        self.children.iter().filter(move |child| child.name == name)
    }

    pub fn child(&self, name: &str) -> Option<&Self> {
        self.children.iter().rfind(|child| child.name == name)
    }

    /// Empty if it is not given.
    pub fn text_of(&self, key: &str) -> &str {
        self.attributes.get(key).map_or("", String::as_str)
    }

    /// Tiled 1.9 alone wrote `class`.
    pub fn class(&self) -> &str {
        Some(self.text_of("class"))
            .filter(|class| !class.is_empty())
            .unwrap_or(self.text_of("type"))
    }

    pub fn switch(&self, key: &str) -> Option<bool> {
        self.attributes.get(key).map(|text| text != "0" && text != "false")
    }

    /// 0 if it is not given.
    pub fn number(&self, key: &str) -> Result<f64, Diagnostic> {
        let Some(text) = self.attributes.get(key) else { return Ok(0.0) };
        number(text).ok_or_else(|| {
            self.fault(format!("`{key}` should be a number from -{MAX_NUMBER} to {MAX_NUMBER}"))
        })
    }

    /// 0 if it is not given.
    pub fn whole(&self, key: &str) -> Result<u32, Diagnostic> {
        let Some(text) = self.attributes.get(key) else { return Ok(0) };
        text.trim().parse().map_err(|_| self.fault(format!("`{key}` should be a whole number")))
    }
}

pub fn number(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.abs() <= MAX_NUMBER)
}

fn parse_json(file: &Rc<Source>, what: &str) -> Result<Element, Diagnostic> {
    let fault = |offset, cause: &str| {
        let message = format!("this is neither XML nor JSON: {}", cause.to_lowercase());
        file.text.fault_at_offset(offset, Diagnostic::error(message))
    };
    let parsed =
        jsonc_parser::parse_to_ast(file.text.as_str(), &Default::default(), &Default::default())
            .map_err(|error| fault(error.range().start, &error.kind().to_string()))?;
    let Some(Value::Object(object)) = parsed.value else {
        return Err(fault(0, "it has no object"));
    };
    let name = object.get_string("type").map_or(what, |name| &name.value);
    from_json(name, &object, file, 0)
}

fn from_json(
    name: &str,
    object: &Object<'_>,
    file: &Rc<Source>,
    depth: usize,
) -> Result<Element, Diagnostic> {
    let mut element = Element::new(name, file, object.start());
    if depth > MAX_DEPTH {
        return Err(element.fault(format!("this is nested more than {MAX_DEPTH} deep")));
    }
    for field in &object.properties {
        let key = field.name.as_str();
        let part = |name: &str| Element::new(name, file, field.start());
        match (key, &field.value) {
            ("data", Value::Array(tiles)) => {
                let mut data = part("data");
                data.attributes.insert("encoding".into(), "csv".into());
                for tile in &tiles.elements {
                    data.text += tile.as_number_lit().map_or("?", |number| number.value);
                    data.text.push(',');
                }
                element.children.push(data);
            }
            ("data", Value::StringLit(text)) => {
                let mut data = part("data");
                data.attributes.insert("encoding".into(), "base64".into());
                data.text = text.value.to_string();
                element.children.push(data);
            }
            ("image", Value::StringLit(source)) => {
                let mut image = part("image");
                image.attributes.insert("source".into(), source.value.to_string());
                element.children.push(image);
            }
            ("polygon" | "polyline", Value::Array(points)) => {
                let mut shape = part(key);
                let points = points.elements.iter().filter_map(Value::as_object).map(|point| {
                    ["x", "y"].map(|key| point.get_number(key).map_or("?", |it| it.value)).join(",")
                });
                shape.attributes.insert("points".into(), points.collect::<Vec<_>>().join(" "));
                element.children.push(shape);
            }
            // Before Tiled 1.2, and in a class, properties are an object's fields.
            ("properties" | "value", Value::Object(members)) => {
                element.children.extend(members_as_properties(members, file, depth));
            }
            (_, Value::Object(child)) => {
                element.children.push(from_json(key, child, file, depth + 1)?)
            }
            (_, Value::Array(list)) => {
                for child in list.elements.iter().filter_map(Value::as_object) {
                    let name = match (key, child.get_string("type").map(|it| &*it.value)) {
                        ("layers", Some("tilelayer") | None) => "layer",
                        ("layers", Some(name)) => name,
                        ("properties", _) => "property",
                        _ => key.trim_end_matches('s'),
                    };
                    element.children.push(from_json(name, child, file, depth + 1)?);
                }
            }
            (_, value) => {
                element.attributes.extend(scalar(value).map(|(_, text)| (key.into(), text)))
            }
        }
    }
    Ok(element)
}

fn members_as_properties(members: &Object<'_>, file: &Rc<Source>, depth: usize) -> Vec<Element> {
    let properties = members.properties.iter().map(|member| {
        let mut property = Element::new("property", file, member.start());
        let (kind, value) = match &member.value {
            Value::Object(inner) if depth < MAX_DEPTH => {
                property.children = members_as_properties(inner, file, depth + 1);
                ("class", String::new())
            }
            value => scalar(value).unwrap_or(("list", String::new())),
        };
        let fields = [("name", member.name.as_str()), ("type", kind), ("value", &value)];
        property.attributes.extend(fields.map(|(key, text)| (key.into(), text.into())));
        property
    });
    properties.collect()
}

/// Its type as Tiled names it, and its text.
fn scalar(value: &Value<'_>) -> Option<(&'static str, String)> {
    match value {
        Value::StringLit(text) => Some(("string", text.value.to_string())),
        Value::NumberLit(number) => Some(("float", number.value.to_owned())),
        Value::BooleanLit(switch) => Some(("bool", switch.value.to_string())),
        _ => None,
    }
}
