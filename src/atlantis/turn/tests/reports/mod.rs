//! The layout of reports and templates, which players' client programs parse.

mod descriptions;
mod json;
mod sights;
mod standing;

use super::scenario::{HOME, Scenario};
use crate::atlantis::game::{FactionId, Market, Town};
use crate::atlantis::report::{Form, Reporter};

fn town() -> Scenario {
    let mut scenario =
        Scenario::with(&["CITY_GUARD=0"], &["3: 2 VIKI 1 SWOR 40 SILV", "4: 3 ORC 5 SILV in1"]);
    let item = scenario.game.rules.item("GRAI").unwrap();
    scenario.build(HOME, "fort").needs = 23;
    scenario.terrain((4, 6), "ocean").region(HOME).products.add(item, 30);
    scenario.region(HOME).wanted.push(Market::steady(item, 1, 21));
    scenario.region(HOME).town = Some(Town::new("Hamstead", 1200));
    scenario.ok("");
    scenario
}

fn template(scenario: &Scenario) -> Option<String> {
    let reporter = Reporter::new(&scenario.game, &scenario.news);
    reporter.text_and_template(FactionId(3)).1
}

#[test]
fn a_report_has_the_original_layout() {
    let mut scenario = town();
    let text = scenario
        .play("11: show skill fire 1, claim 5, @work | 1: give 0 1 leader")
        .report(3)
        .text();
    let version = env!("CARGO_PKG_VERSION");
    let expected = format!(
        "\
Atlantis Report For:
Faction (3) (War 1, Trade 1, Magic 1)
March, Year 1

Atlantis Engine Version: 5.2.5 (beta)
Eventide, Version: {version}

REMINDER: You have not set a password for your faction!

Faction Status:
Tax Regions: 0 (10)
Trade Regions: 0 (10)
Mages: 0 (1)

Errors during turn:
Unit (11): SHOW: Faction doesn't have that skill.

Events during turn:
Unit (11): Claims $5.
Unit (1): Disbands leader [LEAD].
Unit (11): Earns 30 silver working in plain (4,8) in Lea.

Declared Attitudes (default Neutral):
Hostile : none.
Unfriendly : Creatures (2).
Neutral : none.
Friendly : none.
Ally : none.

Unclaimed silver: 995.

plain (4,8) in Lea, contains Hamstead [village], 2200 peasants
  (vikings), $2244.
------------------------------------------------------------
  The weather was clear last month; it will be clear next month.
  Wages: $15.1 (Max: $748).
  Wanted: grain [GRAI] at $21.
  For Sale: 88 vikings [VIKI] at $60, 17 leaders [LEAD] at $120.
  Entertainment available: $132.
  Products: 30 grain [GRAI].

Exits:
  North : ocean (4,6) in Lea.
  Northeast : plain (5,7) in Lea.
  Southeast : plain (5,9) in Lea.
  South : plain (4,10) in Lea.
  Southwest : plain (3,9) in Lea.
  Northwest : plain (3,7) in Lea.

* Unit (11), Faction (3), 2 vikings [VIKI], sword [SWOR], 75 silver
  [SILV]. Weight: 21. Capacity: 0/0/30/0. Skills: none.

+ Hall [1] : Fort, needs 23.
  - Unit (12), 3 orcs [ORC].



"
    );
    assert_eq!(text, expected);
}

#[test]
fn a_template_is_long_short_a_map_or_nothing() {
    let mut scenario = town();
    let long = template(scenario.ok("11: password pw, @hold 0 | 1: give 0 1 leader")).unwrap();
    let expected = "
Orders Template (Long Format):

#atlantis 3 \"pw\"

;*** plain (4,8) in Lea, contains Hamstead [village] ***

unit 11
;Unit (11), 2 vikings [VIKI], sword [SWOR], 40 silver [SILV]. Weight:
;  21. Capacity: 0/0/30/0. Skills: none.
@hold 0

#end

";
    assert_eq!(long, expected);
    assert!(
        template(scenario.ok("11: option template short"))
            .unwrap()
            .contains("***\n\nunit 11\n\n#end")
    );
    let map = r";plain (4,8) in Lea, contains Hamstead [village]
;         ____
; nw     /    \     ne  Next clear
;   ____/  ~ ~ \____    Tax   2244
;  /    \ ~ ~  /    \   Ente   132
; /      \____/      \  Wage    15.1 (max 748)
; \      /    \      /
;  \____/Hamste\____/   Want     1 GRAI @  21
";
    scenario.game.turn = 1;
    assert!(template(scenario.ok("11: option template map")).unwrap().contains(map));
    assert_eq!(template(scenario.ok("11: option template off")), None);
}

#[test]
fn the_game_masters_report_has_every_region_and_unit_whole() {
    let mut scenario = town();
    assert_eq!(scenario.report(1).regions.len(), scenario.game.regions.len());
    scenario.tells(1, "Unit (12), Faction (4), 3 orcs [ORC], 5 silver [SILV]. Weight: 30.");
    let scenario = Scenario::with(&["GM_REPORT=0"], &[]);
    assert!(
        Reporter::new(&scenario.game, &scenario.news)
            .readers()
            .iter()
            .all(|reader| reader.is_player())
    );
}

#[test]
fn blocks_in_a_template_are_indented_and_no_order_is_wrapped() {
    let long = format!("describe unit \"{}\"", "long ".repeat(20).trim());
    let mut scenario = town();
    scenario.ok(&format!("11: @work, @{long}, turn, form 1, work, end, tax, endturn"));
    let expected = format!("@work\n@{long}\nTURN\n  form 1\n    work\n  end\n  tax\nENDTURN\n");
    let template = template(&scenario).unwrap();
    assert!(template.contains(&expected), "{template}");
}

fn survey(scenario: &Scenario, form: Form) -> String {
    let mut text = String::new();
    let put = &mut |piece: &str| {
        text += piece;
        Ok(())
    };
    Reporter::new(&scenario.game, &scenario.news).write_for_master(form, put).unwrap();
    text
}

#[test]
fn the_game_masters_regions_are_the_same_in_parts_as_in_one_piece() {
    let scenario = Scenario::with(&[], &["4: 1 LEAD 5 SILV stea=450"]);
    let reporter = Reporter::new(&scenario.game, &scenario.news);
    let whole = reporter.report(FactionId::GUARDS);
    assert!(whole.regions.len() > 64, "{}", whole.regions.len());
    let from = |text: String, start| text[text.find(start).unwrap()..].to_owned();
    assert!(survey(&scenario, Form::Text).ends_with(&from(whole.text(), "Declared Attitudes")));

    let json = survey(&scenario, Form::Json);
    let regions = from(reporter.json(&whole), "\"regions\": [");
    assert!(json.contains(regions.split("\"skill_reports\"").next().unwrap()));
    serde_json::from_str::<serde_json::Value>(&json).unwrap();
}

#[test]
fn a_plain_report_for_the_game_master_has_descriptions_and_regions_alone() {
    let scenario = Scenario::with(&["GM_REPORT_DETAILS=0"], &["4: 1 LEAD 5 SILV stea=450"]);
    let text = survey(&scenario, Form::Text);
    assert!(text.starts_with("Skill reports:\n\nmining [MINI] 1: "));
    assert!(text.contains("Item reports:\n\nleader [LEAD], weight 10"));
    assert!(text.contains("\n- Unit (11), Faction (4), leader [LEAD].\n"));
    assert!(!text.contains("Unclaimed silver"));
}
