//! Keeps an animation's TOML file in step with its frames' delays and colours.

use toml_edit::{DocumentMut, Item, Value};

use super::{Page, toml};
use crate::content::Tile;
use crate::content::animation::layout::{Blanks, Header};
use crate::content::animation::styling::{self, Styling, frames_named};
use crate::content::animation::write::Palette;
use crate::files::Text;

const BY_FRAME: [&str; 3] = ["delays", "ink", "paper"];

/// What `text` says of the animation as a whole, leaving out its frames, which may have changed.
pub fn settings(text: &str) -> Styling {
    let general = toml::edited(text, |file| BY_FRAME.iter().for_each(|key| drop(file.remove(key))));
    let header = Header::read(&Text::new("", "1 1 1")).expect("a valid header");
    styling::read(&Text::new("", general), &header).unwrap_or_else(|_| Styling::plain(1))
}

pub fn with_looping(text: &str, looping: bool) -> String {
    if settings(text).looping == looping {
        return text.to_owned();
    }
    toml::edited(text, |file| toml::set(file.as_table_mut(), "loop", Some(looping.into())))
}

/// `text` made true of `frames`, and how their blanks have to be written.
pub(super) fn synced(text: &str, frames: &[Page]) -> (String, Blanks) {
    let old = settings(text);
    let has_i =
        frames.iter().any(|frame| frame.tiles.rows().flatten().any(|tile| tile.glyph == 'i'));
    let blanks = if has_i { Blanks::Spaces } else { old.blanks };
    let mut palette = Palette::new(old.palette.clone());
    let text = toml::edited(text, |file| {
        if blanks != old.blanks {
            toml::set(file.as_table_mut(), "blanks", Some("spaces".into()));
        }
        let delays: Vec<_> = frames
            .iter()
            .map(|frame| (frame.delay != old.delay).then_some(frame.delay.as_millis() as i64))
            .collect();
        let usual = old.delay.as_millis() as i64;
        sync(
            file,
            "delays",
            &delays,
            |value| value.as_integer().filter(|&ms| ms != usual),
            |&ms| ms.into(),
        );

        let layers: [fn(&Tile) -> _; 2] = [|tile| tile.ink, |tile| tile.paper];
        let pictures = layers.map(|layer| {
            frames
                .iter()
                .map(|frame| {
                    Some(palette.picture(&frame.tiles, layer)).filter(|rows| !rows.is_empty())
                })
                .collect::<Vec<_>>()
        });
        for (name, colour) in
            palette.entries().iter().filter(|(name, _)| !old.palette.contains_key(name))
        {
            toml::set(
                toml::table(file, "palette"),
                &name.to_string(),
                Some(colour.to_string().into()),
            );
        }
        for (key, pictures) in ["ink", "paper"].into_iter().zip(pictures) {
            let read = |value: &Value| {
                Some(respelled(value.as_str()?, &old, &mut palette)).filter(|rows| !rows.is_empty())
            };
            sync(file, key, &pictures, read, |rows| {
                format!("'''\n{rows}'''").parse().unwrap_or_else(|_| rows.into())
            });
        }
    });
    (text, blanks)
}

/// A picture as we would write it, so that one that means the same can be left alone.
fn respelled(picture: &str, old: &Styling, palette: &mut Palette) -> String {
    let mut rows = String::new();
    for line in picture.lines() {
        let colours =
            line.chars().map(|name| old.palette.get(&name).filter(|_| !". ".contains(name)));
        let row: String =
            colours.map(|colour| colour.map_or('.', |&colour| palette.name(colour))).collect();
        rows.extend([row.trim_end_matches('.'), "\n"]);
    }
    if rows.trim_end().is_empty() { String::new() } else { format!("{}\n", rows.trim_end()) }
}

/// Makes the table `key` give each frame what is `wanted`. If it does already, it is not touched.
fn sync<T: Clone + PartialEq>(
    file: &mut DocumentMut,
    key: &str,
    wanted: &[Option<T>],
    mut read: impl FnMut(&Value) -> Option<T>,
    write: impl Fn(&T) -> Value,
) {
    let entries =
        file.get(key).and_then(Item::as_table_like).into_iter().flat_map(|table| table.iter());
    let entries: Vec<_> = entries
        .map(|(name, item)| {
            (name.to_owned(), frames_named(name, wanted.len()), item.as_value().and_then(&mut read))
        })
        .collect();
    let mut given = vec![None; wanted.len()];
    for (_, range, value) in &entries {
        given[range.clone().unwrap_or_default()].fill(value.clone());
    }
    if given == wanted && entries.iter().all(|(_, range, _)| range.is_some()) {
        return;
    }

    let table = toml::table(file, key);
    let mut left = wanted.to_vec();
    for (name, range, value) in entries {
        match range.filter(|range| {
            wanted[range.start].is_some()
                && wanted[range.clone()].iter().all(|each| *each == wanted[range.start])
        }) {
            Some(range) => {
                if value != wanted[range.start] {
                    toml::set(table, &name, wanted[range.start].as_ref().map(&write));
                }
                left[range].fill(None);
            }
            None => toml::set(table, &name, None),
        }
    }
    let mut first = 1;
    for run in left.chunk_by(PartialEq::eq) {
        let last = first + run.len() - 1;
        if let Some(value) = &run[0] {
            toml::set(
                table,
                &if first == last { first.to_string() } else { format!("{first}-{last}") },
                Some(write(value)),
            );
        }
        first = last + 1;
    }
}
