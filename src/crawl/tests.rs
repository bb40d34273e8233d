//! What the hex-crawl's tests share.

use std::sync::Arc;

use rand::RngExt;

use super::Id;
use super::data::Data;
use super::game::{Game, Opening};
use super::member::Member;
use crate::content::Content;
use crate::files::{Diagnostics, Text};
use crate::random::{Dice, Seed, Stream};

pub fn data() -> Arc<Data> {
    Arc::new(Data::load(&Content::built_in()).unwrap())
}

/// The built-in data, with `change` made to the name and the text of each file.
pub fn changed(change: impl Fn(&str, &str) -> String) -> Result<Data, Diagnostics> {
    thread_local!(static BUILT_IN: Arc<Data> = data());
    let built_in = BUILT_IN.with(Arc::clone);
    Data::read(|file| Ok(Text::new(format!("{file}.json"), change(file, &built_in.sources[file]))))
}

/// The built-in data, with the last number at each of some keys of `campaign.json` replaced.
pub fn with_numbers(numbers: &[(&str, i32)]) -> Arc<Data> {
    let set = |text: String, (key, number): &(&str, i32)| {
        let (before, after) = text.rsplit_once(&format!("\"{key}\": ")).unwrap();
        format!("{before}\"{key}\": {number}{}", after.trim_start_matches(char::is_numeric))
    };
    let change = |file: &str, text: &str| match file {
        "campaign" => numbers.iter().fold(text.to_owned(), set),
        _ => text.to_owned(),
    };
    Arc::new(changed(change).unwrap())
}

pub fn game(data: &Arc<Data>, seed: u64) -> Game {
    let difficulty = data.campaign.usual_difficulty();
    let captain = data.campaign.start.captains[0];
    Game::new(data, Opening { seed: Seed(seed), difficulty, captain })
}

pub fn band(data: &Data, units: &[&str]) -> Vec<Member> {
    let find = |name: &&str| data.units.iter().position(|unit| unit.name == *name).unwrap();
    units.iter().map(|name| Member::new(data, Id::new(find(name)))).collect()
}

/// `json` with one of its values or keys replaced, or else cut short.
pub fn damaged(json: &str, random: &mut Stream) -> String {
    const ODD: &str = r#"0 -1 2147483647 1e99 0.5 null true [] {} [[]] "" "漢\u001b[2J" " ] , //"#;
    let pieces: Vec<_> = json.split_inclusive([',', ':', '[', ']', '{', '}']).collect();
    let at = random.random_range(0..pieces.len() as u32) as usize;
    let new = match random.random_range(0..8_u32) {
        0 => return pieces[..at].concat(),
        1..4 => random
            .any_of(pieces.iter().map(|it| it.trim_end_matches([',', ':', '[', ']', '{', '}']))),
        _ => random.any_of(ODD.split(' ')),
    };
    let mark = pieces[at].chars().last().unwrap();
    format!("{}{}{mark}{}", pieces[..at].concat(), new.unwrap(), pieces[at + 1..].concat())
}

pub fn save(game: &Game, data_folder: &std::path::Path) {
    let file = crate::files::SaveFile::claim(super::save_path(data_folder)).unwrap();
    file.flush(Some(game.snapshot())).unwrap();
}
