use super::*;
use crate::files::{Diagnostics, Text};

const FIXTURE: &str = include_str!("../../../tests/fixtures/v1/catan.json");

fn read(source: &str) -> Result<Config, Diagnostics> {
    Config::read(&Text::decode("mine.json", source.as_bytes()).unwrap())
}

#[test]
fn version_1_still_reads() {
    let config = read(FIXTURE).unwrap();
    assert_eq!((config.name.as_str(), &config.columns[..]), ("mine", &[2, 3, 4, 3][..]));
    assert_eq!(config.bag.tiles, [3, 1, 1, 2, 2, 2, 2, 2]);
    assert_eq!(config.rules[1], (islands(1, Some(2), 3), Strictness::Strict));
    assert_eq!(config.rules[2], (Rule::MaxCornerPips { max: 11 }, Strictness::Preferred));
}

#[test]
fn json_as_people_type_it_reads_the_same() {
    let loose = FIXTURE.to_uppercase().replace("TRUE", "true").replace("FALSE", "false");
    let loose =
        loose.replace("}\n  ]", "}, /* last */\n  ]").replace("\"VERSION\": 1,", "\"_by\": 0,");
    assert_eq!(read(&format!("\u{feff}// ours\n{loose}").replace('\n', "\r\n")), read(FIXTURE));
}

#[test]
fn each_slip_is_named_at_its_line() {
    for (right, wrong, line, words) in [
        ("\"gold_count\": 1,", "", 1, "`gold_count` is missing"),
        ("gold_count", "gold_cuont", 7, "did you mean `gold_count`?"),
        ("IslandCount", "IslandsCount", 15, "did you mean `IslandCount`?"),
        ("minSize", "min_size", 15, "did you mean `minSize`?"),
        (", \"max\": 11", "", 16, "`max` is missing"),
        ("[2, 3, 4, 3]", "[2, 4, 3]", 3, "even step between columns, from 2 to 4"),
        ("[2, 3, 4, 3]", "[]", 3, "has 0 hexes"),
        ("[2, 3, 4, 3]", "[9, 8]", 3, "too few tiles"),
        ("[0, 1, 1, 1,", "[0, 0, 0, 0,", 4, "too few chits"),
        ("1, 0, 1,", "1, 2, 1,", 4, "there is no 7 chit"),
        ("[0, 1,", "[1,", 4, "needs 12 counts"),
        ("\"mine_count\": 2", "\"mine_count\": -2", 9, "`mine_count`: expected a whole number"),
        ("\"mine_count\": 2", "\"mine_count\": 1e99", 9, "from 0 to 10000"),
        ("sheep", "shep", 24, "did you mean `sheep`?"),
        ("\"version\": 1", "\"version\": 2", 2, "this file is version 2"),
    ] {
        let faults = read(&FIXTURE.replace(right, wrong)).unwrap_err();
        let found = faults.iter().find(|fault| fault.to_string().contains(words));
        assert_eq!(found.and_then(|fault| Some(fault.position()?.0)), Some(line), "{faults}");
    }
}

#[test]
fn all_faults_are_told_at_once() {
    let faults = read(&FIXTURE.replace("_count\": 2", "_count\": -2").replace("brick", "clay"));
    assert_eq!(faults.unwrap_err().iter().count(), 6);
}
