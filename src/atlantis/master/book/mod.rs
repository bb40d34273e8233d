//! The rule book, as one HTML page. Its figures all come from the rule set.

mod page;
mod tables;

use crate::atlantis::orders::SYNTAX;
use crate::atlantis::rules::Rules;
use crate::atlantis::turn::PHASES;
use page::Page;

/// Paragraphs, `# ` headings and `- ` lists. `{NAME}` is a setting. `?NAME ` starts a line that
/// is there only if that setting is on, and `@name` stands for one of the tables.
const TEXT: &str = include_str!("text.txt");

pub fn html(rules: &Rules) -> String {
    let settings = rules.settings.list();
    let value = |name: &str| settings.iter().find(|it| it.name == name).map(|it| it.value.as_str());
    let mut page = Page::new(&format!("The rules of {}", rules.settings.world.world_name));
    for line in TEXT.lines().filter(|line| !line.is_empty()) {
        let line = match line.strip_prefix('?').and_then(|rest| rest.split_once(' ')) {
            Some((name, _)) if matches!(value(name), Some("0" | "none")) => continue,
            Some((_, rest)) => rest,
            None => line,
        };
        let mut parts = line.split('{');
        let start = parts.next().unwrap_or_default().to_owned();
        let line = parts
            .filter_map(|part| part.split_once('}'))
            .fold(start, |line, (name, rest)| line + value(name).unwrap_or("{unknown}") + rest);
        match line.split_once(' ').unwrap_or((&line, "")) {
            ("#", heading) => page.heading(heading),
            ("-", item) => page.bullet(item),
            ("@orders", _) => orders(&mut page, rules),
            ("@month", _) => page.numbered(
                PHASES.iter().map(|&(what, _)| what).filter(|what| is_in_play(rules, what)),
            ),
            (table, _) if table.starts_with('@') => tables::write(&mut page, rules, &table[1..]),
            _ => page.paragraph(&line),
        }
    }
    page.finish()
}

fn is_in_play(rules: &Rules, order: &str) -> bool {
    rules.settings.has_quartermasters() || !["TRANSPORT", "DISTRIBUTE"].contains(&order)
}

fn orders(page: &mut Page, rules: &Rules) {
    let rows = SYNTAX.iter().filter(|syntax| is_in_play(rules, syntax.name)).map(|syntax| {
        let month = if syntax.takes_month { "yes" } else { "" };
        [format!("`{} {}`", syntax.name, syntax.arguments), month.into(), syntax.meaning.into()]
    });
    page.table(["order", "takes the month", "what it does"], rows);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::atlantis::testing::rules;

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
        assert!(changed.contains("about 20000 silver and advanced items"));
    }

    #[test]
    fn names_stay_text() {
        let book = html(&rules(&["WORLD_NAME=<b>&{x}", "items.SWOR.name=<script>"]));
        assert!(book.contains("&lt;b>&amp;{x}") && !book.contains("<script>"));
    }
}
