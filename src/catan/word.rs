//! One hex of a drawn map, such as `~`, `A`, `?B`, `gold5` or `A:NW=ore`.

use std::fmt;
use std::str::FromStr;

use super::bag::every_chit;
use super::berths::Trade;
use super::slot::Terrain;
use super::synonyms::unknown_name;
use super::{Chit, Port, Resource, Tile};
use crate::files::Diagnostic;
use crate::hex::Side;

const FORM: &str =
    "a hex is `~`, `.`, `+`, a region's letter or a tile, as in `A`, `Agold`, `wood6` or `?B`";
const FOG_FORM: &str = "to put a hex under fog, write `?` before it, as in `?.` or `?B`";
const PORT_FORM: &str =
    "write it as in `:NW`, `:NW=ore` or `:NW=any4`; the sides are N, NE, SE, S, SW and NW";

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Word {
    pub is_hidden: bool,
    pub is_pinned: bool,
    /// In upper case.
    pub region: Option<char>,
    pub terrain: Terrain,
    pub chit: Option<Chit>,
    /// One with no trade is dealt.
    pub ports: Vec<(Side, Option<Trade>)>,
}

impl FromStr for Word {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self, Diagnostic> {
        let text = text.to_ascii_lowercase();
        let mut parts = text.split(':');
        let whole = parts.next().unwrap_or_default();
        let body = whole.trim_start_matches(['?', '*']);
        let marks = &whole[..whole.len() - body.len()];
        let (name, digits) = split_number(body);

        let letter = name.chars().next().filter(char::is_ascii_alphabetic);
        let (region, terrain) = match (terrain(name), letter.and_then(|_| terrain(&name[1..]))) {
            (Some(terrain), _) => (None, terrain),
            (None, Some(terrain)) => (letter.map(|letter| letter.to_ascii_uppercase()), terrain),
            (None, None) => return Err(not_a_hex(name)),
        };

        let chit = every_chit().find(|chit| chit.0.to_string() == digits);
        if chit.is_none() && !digits.is_empty() {
            return Err(Diagnostic::error(format!("there is no {digits:.9} chit")));
        }
        if let (Terrain::Fixed(tile), Some(_)) = (terrain, chit)
            && !tile.takes_chit()
        {
            return Err(Diagnostic::error(format!("{} takes no chit", tile.label())));
        }
        let ports = parts.map(port).collect::<Result<_, _>>()?;
        Ok(Self {
            is_hidden: marks.contains('?'),
            is_pinned: marks.contains('*'),
            region,
            terrain,
            chit,
            ports,
        })
    }
}

fn not_a_hex(name: &str) -> Diagnostic {
    let fault = Diagnostic::error(format!("`{name:.40}` is not a hex"));
    if name == "fog" || name.ends_with('?') {
        fault.with_help(FOG_FORM)
    } else if name.len() > 2 {
        unknown_name("tile", name, &Tile::ALL.map(Tile::label))
    } else {
        fault.with_help(FORM)
    }
}

fn split_number(text: &str) -> (&str, &str) {
    text.split_at(text.trim_end_matches(|c: char| c.is_ascii_digit()).len())
}

fn terrain(name: &str) -> Option<Terrain> {
    match name {
        "" | "." => Some(Terrain::Any),
        "+" => Some(Terrain::Land),
        "~" => Some(Terrain::Fixed(Tile::Water)),
        _ => Tile::ALL.into_iter().find(|tile| tile.label() == name).map(Terrain::Fixed),
    }
}

fn port(text: &str) -> Result<(Side, Option<Trade>), Diagnostic> {
    let (side, trade) =
        text.split_once('=').map_or((text, None), |(side, trade)| (side, Some(trade)));
    let found = Side::ALL.into_iter().find(|known| known.name().eq_ignore_ascii_case(side));
    let malformed = |message: &str| Diagnostic::error(message).with_help(PORT_FORM);
    let side = found.ok_or_else(|| malformed(&format!("unknown side `{side:.40}`")))?;
    let Some((name, digits)) = trade.map(split_number) else { return Ok((side, None)) };

    let resource = Resource::ALL.into_iter().find(|resource| resource.name() == name);
    if name.is_empty() {
        return Err(malformed("this port does not say what it takes"));
    }
    if resource.is_none() && !["any", "?"].contains(&name) {
        let known = [&Resource::ALL.map(Resource::name)[..], &["any"]].concat();
        return Err(unknown_name("port", name, &known));
    }
    let rate =
        if digits.is_empty() { Some(Port::usual_rate(resource)) } else { digits.parse().ok() };
    let rate = rate.filter(|rate| (1..=9).contains(rate));
    let rate = rate.ok_or_else(|| Diagnostic::error("a port's rate must be from 1 to 9"))?;
    Ok((side, Some(Trade { resource, rate })))
}

impl fmt::Display for Word {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.is_pinned { "*" } else { "" })?;
        f.write_str(if self.is_hidden { "?" } else { "" })?;
        self.region.map_or(Ok(()), |letter| write!(f, "{letter}"))?;
        f.write_str(match self.terrain {
            Terrain::Any if self.region.is_some() => "",
            Terrain::Any => ".",
            Terrain::Land => "+",
            Terrain::Fixed(Tile::Water) => "~",
            Terrain::Fixed(tile) => tile.label(),
        })?;
        self.chit.map_or(Ok(()), |chit| write!(f, "{}", chit.0))?;
        for &(side, trade) in &self.ports {
            write!(f, ":{}", side.name())?;
            if let Some(Trade { resource, rate }) = trade {
                write!(f, "={}", resource.map_or("any", Resource::name))?;
                if rate != Port::usual_rate(resource) {
                    write!(f, "{rate}")?;
                }
            }
        }
        Ok(())
    }
}
