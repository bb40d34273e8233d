use std::path::Path;

use super::*;
use crate::content::Content;
use crate::files::Diagnostics;

fn changed(changes: &[&str]) -> Result<Rules, Diagnostics> {
    let changes: Vec<_> = changes.iter().map(|&change| change.to_owned()).collect();
    Rules::load(&Content::built_in(), Path::new(Rules::STANDARD), &changes)
}

#[test]
fn the_standard_file_gives_every_setting_a_value() {
    let rules = changed(&[]).unwrap();
    for setting in rules.settings.list() {
        let line = format!("\n{} = ", setting.name);
        assert!(
            rules.layers[1].parts.iter().any(|part| part.text.contains(&line)),
            "{}",
            setting.name
        );
    }
}

#[test]
fn every_built_in_set_loads_and_comes_back_from_its_layers() {
    for name in Rules::names(&Content::built_in()) {
        let rules = Rules::load(&Content::built_in(), Path::new(&name), &[]).unwrap();
        let again = Rules::from_layers(rules.layers.clone()).unwrap();
        assert_eq!(again.layers.last().unwrap().name, name);
        assert_eq!(format!("{:?}", again.settings), format!("{:?}", rules.settings));
    }
}

#[test]
fn a_change_is_one_line_in_any_letter_case_and_leaves_the_rest() {
    let rules = changed(&[
        "tax_income=30",
        "items.balrog={ attacks = 100, hits = 100, silver = 20000, spoils = 'advanced' }",
        "Transport=ALLOW_TRANSPORT | QM_AFFECT_DIST",
    ])
    .unwrap();
    let balrog = rules[rules.item("BALR").unwrap()].monster.clone().unwrap();
    assert_eq!((balrog.attacks, balrog.hits, balrog.combat), (100, 100, 6));
    assert_eq!((balrog.silver, balrog.spoils), (20000, Some(Class::Advanced)));
    assert_eq!((rules.settings.economy.tax_income, rules.settings.economy.leader_cost), (30, 20));
    assert!(rules.skill("quartermaster").is_some());
    assert!(!rules.settings.travel.transport.has(Transport::SkillAffectsCost));
}

#[test]
fn what_needs_a_disabled_item_goes_with_it() {
    let rules = changed(&["items.BALR.disabled=true", "items.imp.disabled=1"]).unwrap();
    assert_eq!(rules.item("illusory balrog"), None);
    assert_eq!(["SUBA", "SUIM", "SUDE"].map(|name| rules.skill(name)), [None; 3]);
    assert_eq!(rules.structure("demon pit"), None);
    let tunnels = &rules[rules.terrains.find("tunnels").unwrap()];
    assert_eq!(tunnels.lairs.len(), 5);
    assert!(rules.skill("demon lore").is_some());
}

#[test]
fn a_slip_is_refused_with_the_nearest_valid_thing() {
    for (change, advice) in [
        ("TAX_INCOM=3", "did you mean `TAX_INCOME`?"),
        ("OCEAN_PERCENT=120", "the nearest is 90"),
        ("LAKE_WAGE_EFFECT=twons", "did you mean `towns`?"),
        ("TRANSPORT=ALLOW_TRANSPRT", "did you mean `ALLOW_TRANSPORT`?"),
        ("items.balrg.hits=3", "did you mean `balrog`?"),
        ("items.BALR.hit=3", "did you mean `hits`?"),
        ("items.SWOR.materials={ IRN = 1 }", "did you mean `iron`?"),
        ("terrains.plain.races=['SWOR']", "not all of these are races"),
        ("items.SILV.disabled=true", "without silver"),
        ("terrains.ocean.limit=50", "no ocean to limit"),
        ("TAX_INCOME", "gives no value"),
    ] {
        let said = changed(&[change]).unwrap_err().to_string();
        assert!(said.contains(advice), "{change}: {said}");
    }
}

#[test]
fn bases_in_a_circle_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("loop.toml");
    std::fs::write(&path, "base = 'loop.toml'").unwrap();
    let said = Rules::load(&Content::built_in(), &path, &[]).unwrap_err().to_string();
    assert!(said.contains("circle"), "{said}");
}
