//! A region's heading, and each entry under it.

use super::entries::Entry;
use super::phrases::*;
use super::{MARKS, structures, units};
use crate::atlantis::game::{Attitude, Weather};
use crate::atlantis::report::*;
use crate::atlantis::rules::geography::Direction;
use crate::atlantis::rules::words::Word;

pub fn heading(text: &str) -> Read<RegionReport> {
    let mut text = unstopped(text);
    let mut people = None;
    if let Some((before, after)) = text.rsplit_once(" peasants (") {
        let wrong = || expected("people, as in `120 peasants (orcs), $24`", after);
        let (place, count) = before.rsplit_once(", ").ok_or_else(wrong)?;
        let (race, tax) = after.split_once("), $").ok_or_else(wrong)?;
        people = Some(People { count: amount(count)?, race: race.into(), tax: amount(tax)? });
        text = place;
    }
    let (place, town) = whereabouts(text)?;
    Ok(RegionReport { place, town, people, ..RegionReport::default() })
}

pub fn add(region: &mut RegionReport, entry: &Entry, shows_attitudes: bool) -> Read<()> {
    let text = entry.text.as_str();
    if let Some(line) = text.strip_prefix("+ ") {
        region.structures.push(structures::structure(line)?);
    } else if let Some(line) = text.strip_prefix(MARKS).and_then(|it| it.strip_prefix(' ')) {
        let mark = ATTITUDE_MARKS.iter().position(|&mark| text.starts_with(mark));
        let seen = Seen {
            is_own: text.starts_with('*'),
            attitude: mark.filter(|_| shows_attitudes).map(|index| Attitude::ALL[index]),
            unit: units::unit(line)?.into(),
        };
        region.structures.last_mut().map_or(&mut region.units, |it| &mut it.units).push(seen);
    } else if let Some(gate) = text.strip_prefix("There is a Gate here (Gate ") {
        let mut numbers = gate.trim_end_matches([')', '.']).split(" of ").map(id);
        let number = numbers.next().transpose()?.unwrap_or_default();
        region.gate = Some(Gate { number, of: numbers.next().transpose()? });
    } else if let Some((way, to)) = text.split_once(" : ")
        && let Some(direction) = Direction::named(way)
    {
        let (place, town) = whereabouts(unstopped(to))?;
        region.exits.push(Exit { direction, place, town });
    } else if let Some((last, next)) = text.split_once(" last month; it will be ") {
        region.weather = Some([last, next].map(weather));
    } else {
        fact(region, entry)?;
    }
    Ok(())
}

/// A blizzard of another rule set counts as winter.
fn weather(text: &str) -> Weather {
    let known = Weather::ALL.iter().copied().find(|weather| text.contains(weather.word()));
    known.unwrap_or(Weather::Winter)
}

fn fact(region: &mut RegionReport, entry: &Entry) -> Read<()> {
    match entry.text.split_once(": ") {
        Some(("Wages", value)) => {
            let value = unstopped(value).trim_start_matches('$');
            let (wage, most, _) = bracketed(value, '(', ')').unwrap_or((value, "0", ""));
            let (whole, tenths) = wage.split_once('.').unwrap_or((wage, "0"));
            region.wage_tenths = 10 * number(whole, 100_000)? + number(tenths, 9)?;
            region.most_wages = amount(most.trim_start_matches("Max: $"))?;
            region.is_deserted = region.people.is_none() && value.starts_with("0.0 ");
        }
        Some(("Wanted", value)) => region.wanted = list(value, offer)?,
        Some(("For Sale", value)) => region.for_sale = list(value, offer)?,
        Some(("Products", value)) => region.products = list(value, goods)?,
        Some(("Entertainment available", value)) => {
            region.entertainment = amount(unstopped(value).trim_start_matches('$'))?;
        }
        _ if entry.text == "none" => {}
        _ if entry.indent > 0 && region.exits.is_empty() => {
            let before = region.description.take().map(|text| text + " ").unwrap_or_default();
            region.description = Some(before + entry.text.as_str());
        }
        // Other rule sets add lines of their own, and mail adds its footers.
        _ => {}
    }
    Ok(())
}
