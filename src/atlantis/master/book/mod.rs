//! The rule book, as one HTML page. Its figures all come from the rule set.

mod dress;
mod facts;
mod page;
mod tables;

use crate::atlantis::orders::{SYNTAX, is_in_play};
use crate::atlantis::rules::Rules;
use crate::atlantis::turn::PHASES;
pub use dress::dressed;
use facts::Facts;
use page::Page;

/// Paragraphs, `# ` headings and `- ` lists. A line that starts with `+ ` goes on with the one
/// before. `{NAME}` is one of the [`Facts`], and `@name` stands for one of the tables.
/// A line can start with conditions: `?NAME ` if that is on, `?!NAME ` if it is off, and
/// `?NAME=word ` if it is or has that word.
const TEXT: &str = include_str!("text.txt");

pub fn html(rules: &Rules) -> String {
    let mut page = Page::new(&format!("The rules of {}", rules.settings.world.world_name));
    for block in blocks(&Facts::of(rules)) {
        match block.split_once(' ').unwrap_or((&block, "")) {
            ("#", heading) => page.heading(heading),
            ("-", item) => page.bullet(item),
            ("@orders", _) => orders(&mut page, rules),
            ("@month", _) => month(&mut page, rules),
            (table, _) if table.starts_with('@') => tables::write(&mut page, rules, &table[1..]),
            _ => page.paragraph(&block),
        }
    }
    page.finish()
}

/// The headings, paragraphs, list items and tables that are true of a rule set.
fn blocks(facts: &Facts) -> Vec<String> {
    let mut blocks = Vec::<String>::new();
    for line in TEXT.lines().filter(|line| !line.is_empty()).filter_map(|line| facts.admit(line)) {
        match (line.strip_prefix('+'), blocks.last_mut()) {
            (Some(more), Some(block)) => *block += &facts.fill(more),
            _ => blocks.push(facts.fill(line)),
        }
    }
    blocks
}

fn orders(page: &mut Page, rules: &Rules) {
    let is_levy_long = rules.settings.factions.tax_pillage_month_long;
    let rows = SYNTAX.iter().filter(|syntax| is_in_play(rules, syntax.name)).map(|syntax| {
        let is_long =
            syntax.takes_month || is_levy_long && ["TAX", "PILLAGE"].contains(&syntax.name);
        let month = if is_long { "yes" } else { "" };
        [format!("`{} {}`", syntax.name, syntax.arguments), month.into(), syntax.meaning.into()]
    });
    page.table(["order", "takes the month", "what it does"], rows);
}

fn month(page: &mut Page, rules: &Rules) {
    let settings = &rules.settings;
    let is_control_early = settings.magic.check_monster_control_mid_turn;
    let has_quests = settings.victory.quest_spawn_rate > 0;
    // Each by words that only its name has.
    let optional = [
        ("creatures decay", is_control_early),
        ("undead decay", !is_control_early),
        ("People grow", settings.economy.regions_economy),
        ("Pilgrims", has_quests),
        ("Quests", has_quests),
    ];
    let is_run = |phase: &&str| {
        let is_off = optional.iter().any(|&(words, is_on)| !is_on && phase.contains(words));
        is_in_play(rules, phase) && !is_off
    };
    page.numbered(PHASES.iter().map(|&(phase, _)| phase).filter(is_run));
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;
    use crate::atlantis::testing::rules;
    use crate::content::Content;

    #[test]
    fn the_book_follows_the_rule_set() {
        let standard = html(&rules(&[]));
        assert!(standard.contains("collects 50 silver") && standard.contains("summon balrog"));
        assert!(!standard.contains("Caravanserai") && !standard.contains("{unknown}"));
        let changed = html(&rules(&[
            "TAX_INCOME=30",
            "items.BALR.disabled=true",
            "TRANSPORT=ALLOW_TRANSPORT",
        ]));
        assert!(changed.contains("collects 30 silver") && changed.contains("Caravanserai"));
        assert!(!changed.to_lowercase().contains("balrog") && !changed.contains("{unknown}"));
        let changed = html(&rules(&[
            "items.BALR={ attacks = 100, hits = 101, silver = 20000, spoils = 'advanced' }",
        ]));
        assert!(changed.contains("has 100 melee attacks per round and takes 101 hits"));
        assert!(changed.contains("up to 20000 silver and advanced items"));
    }

    #[test]
    fn the_book_has_what_is_in_force_and_nothing_else() {
        let origins = Rules::load(&Content::built_in(), Path::new("neworigins"), &[]).unwrap();
        let books = [html(&rules(&[])), html(&origins)];
        // The settings at its end name everything.
        let [standard, origins] =
            books.each_ref().map(|it| it.split("id='settings'").next().unwrap());
        let only_in_origins = [
            "<code>PREPARE",
            "<code>ANNIHILATE",
            "<code>SACRIFICE",
            "<code>TRANSPORT",
            "gateway 1",
            "Martial and Magic",
            "become an apprentice",
            "Pilgrims",
            "People grow",
            "creatures decay",
            "days of practice",
            "The treasury",
        ];
        for words in only_in_origins {
            assert!(origins.contains(words) && !standard.contains(words), "{words}");
        }
        for words in ["<code>FIND", "monsoon", "start city", "undead decay", "strikes a free round"]
        {
            assert!(standard.contains(words) && !origins.contains(words), "{words}");
        }
    }

    #[test]
    fn names_stay_text() {
        let book = html(&rules(&["WORLD_NAME=<b>&{x}", "items.SWOR.name=<script>"]));
        assert!(book.contains("&lt;b>&amp;{x}") && !book.contains("<script>"));
    }
}
