//! Skills and spells. The figures and phrases are those that the C++ engine gives.

mod battle;
mod conjuring;
mod spells;
mod study;
mod travel;

use crate::atlantis::rules::words::Word;
use crate::atlantis::rules::{Passive, Rules, Spell, lore};
use crate::atlantis::testing::rules;

#[test]
fn every_spell_is_of_some_kind_or_leads_to_one_and_every_skill_says_what_it_does() {
    let rules = rules(&["TRANSPORT=ALLOW_TRANSPORT"]);
    // Livestock is raised by farming, which leaves nothing for ranching to do.
    for (id, skill) in rules.all_skills().filter(|(_, skill)| skill.abbr != "RANC") {
        let leads_on = rules.all_skills().any(|(_, other)| other.needs.iter().any(|it| it.0 == id));
        let acts = skill.cast.is_some() || skill.battle.is_some() || skill.passive.is_some();
        assert!(!skill.magic || acts || leads_on, "{}", skill.name);
        let text = lore::skill(&rules, id, 1).unwrap();
        assert!(
            !text.contains("1: This skill costs") && !text.contains("1: This skill requires"),
            "{text}"
        );
    }
}

#[test]
fn the_standard_rules_use_every_kind_of_spell() {
    let rules = rules(&[]);
    assert!(Spell::ALL.iter().all(|&kind| rules.all_skills().any(|(_, it)| it.cast == Some(kind))));
    assert!(
        Passive::ALL.iter().all(|&kind| rules.all_skills().any(|(_, it)| it.passive == Some(kind)))
    );
}

#[test]
fn a_description_gives_what_clients_read_in_the_form_that_they_know() {
    let rules = rules(&[]);
    let told = [
        ("MINI", 3, "may PRODUCE mithril [MITH] at a rate of 1 per man-month."),
        ("MINI", 3, "may BUILD a Mine from 10 wood [WOOD] or stone [STON] or an Arcane Mine"),
        ("SHIP", 2, "may BUILD Cogs [COG] from 25 wood [WOOD]"),
        (
            "ESWO",
            1,
            "may create 5 times their level in mithril swords [MSWO] via magic at a cost of sword [SWOR].",
        ),
        (
            "CRRI",
            1,
            "a 20 percent times their level chance to create a ring of invisibility [RING] via magic at a cost of 600 silver [SILV].",
        ),
        (
            "CRRI",
            1,
            "requires artifact lore [ARTI] 2 and invisibility [INVI] 3 to begin to study. This skill costs 100 silver",
        ),
    ];
    for (skill, level, words) in told {
        let text = lore::skill(&rules, rules.skill(skill).unwrap(), level).unwrap();
        assert!(text.contains(&format!("[{skill}] {level}: ")) && text.contains(words), "{text}");
    }
}

#[test]
fn a_figure_is_a_number_for_each_level_or_a_list_whose_last_goes_on() {
    let rules = rules(&["skills.TELE.power=15", "skills.TELE.range=[3,7]"]);
    let spell = &rules[rules.skill("TELE").unwrap()];
    assert_eq!([0, 1, 3].map(|level| spell.load(level)), [0, 15, 135]);
    assert_eq!([0, 1, 2, 5].map(|level| spell.reach(level)), [0, 3, 7, 7]);
}

#[test]
fn a_figure_out_of_its_range_is_refused() {
    for figure in ["-1", "101", "[]", "[1,101]", "[[1]]", "1.5", "far"] {
        let change = [format!("skills.TELE.range={figure}")];
        let content = crate::content::Content::built_in();
        let fault = Rules::load(&content, Rules::STANDARD.as_ref(), &change).unwrap_err();
        assert!(fault.to_string().contains("from 0 to 100, or a list"), "{figure}: {fault}");
    }
}
