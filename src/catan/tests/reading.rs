use super::*;

const FIXTURE: &str = include_str!("../../../tests/fixtures/v1/catan.json");

#[test]
fn version_1_still_reads() {
    let config = read(FIXTURE).unwrap();
    assert_eq!((config.name.as_str(), &config.columns[..]), ("mine", &[2, 3, 4, 3][..]));
    assert_eq!(config.bag.tiles, [3, 1, 1, 2, 2, 2, 2, 2]);
    assert_eq!(config.rules[1], (islands(1, Some(2), 3), Strictness::Strict));
    assert_eq!(config.rules[2], (Rule::MaxCornerPips { max: 11 }, Strictness::Preferred));
}

#[test]
fn a_ports_trade_is_its_rate() {
    let config =
        read(&FIXTURE.replace("\"resource\": \"?\"", "\"trade\": 4, \"resource\": \"?\"")).unwrap();
    let mut ports: Vec<_> =
        dealt(&config, 1).ports.iter().map(|it| (it.resource, it.rate)).collect();
    ports.sort();
    assert_eq!(ports, [(None, 4), (Some(Resource::Wood), 2), (Some(Resource::Sheep), 2)]);
}

#[test]
fn version_1_may_hold_anything_as_a_title() {
    assert_eq!(read(&FIXTURE.replace("\"version\": 1", "\"title\": [7]")), read(FIXTURE));
}

#[test]
fn a_flag_sets_a_rule_and_keeps_the_numbers_that_it_does_not_give() {
    let after = |flags: &[&str]| {
        let mut config = read(FIXTURE).unwrap();
        flags.iter().for_each(|flag| flag.parse::<setting::Setting>().unwrap().apply(&mut config));
        config.rules
    };
    assert_eq!(
        after(&["islandcount=Preferred, minsize=4"])[1],
        (islands(1, Some(2), 4), Strictness::Preferred)
    );
    assert_eq!(after(&["all=off", "NoPonds=strict"]), [(Rule::NoPonds, Strictness::Strict)]);
    assert_eq!(
        after(&["IslandCount=off", "all=strict"])[1],
        (Rule::MaxCornerPips { max: 11 }, Strictness::Strict)
    );
    assert_eq!(
        after(&["all=off", "IslandCount=strict,max=9"]),
        [(islands(0, Some(9), 0), Strictness::Strict)]
    );
    for (flag, words) in [
        ("NoPonds", "write NAME=off"),
        ("NoPond=off", "did you mean `NoPonds`?"),
        ("NoPonds=strct", "did you mean `strict`?"),
        ("NoPonds=strict,max=1", "take numbers"),
        ("MaxCornerPips=strict,min=1", "unknown number `min`"),
        ("MaxCornerPips=strict,max=-1", "write max=N"),
    ] {
        assert!(flag.parse::<setting::Setting>().unwrap_err().contains(words), "{flag}");
    }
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
        ("\"version\": 1", "\"version\": 3", 2, "this file is version 3"),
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
