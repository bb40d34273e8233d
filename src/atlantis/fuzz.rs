//! The readers of Atlantis. What loads is then played.

use std::path::Path;

use crate::atlantis::game::{Computer, FactionId, Game};
use crate::atlantis::master::folder::Players;
use crate::atlantis::master::{amend, book};
use crate::atlantis::orders::{OrderFile, read_mail};
use crate::atlantis::report::Reporter;
use crate::atlantis::rules::Rules;
use crate::atlantis::{computer, turn, world};
use crate::content::Content;
use crate::files::{Diagnostics, Text, atomic, printable};
use crate::fuzz::{bytes, file, files_in, slips, text};
use crate::random::Seed;

const GAME: &str = "tests/fixtures/v1/atlantis/game.in";
const ORDERS: &str = "tests/fixtures/v1/atlantis/orders.3";

fn game() -> Game {
    Game::read(Path::new(GAME)).unwrap()
}

fn play(mut game: Game, orders: &Text) {
    let orders = OrderFile::parse(orders, &game.rules);
    let news = turn::run(&mut game, [(FactionId(3), orders)].into());
    assert_eq!(game.flaw(), None);
    let reporter = Reporter::new(&game, &news);
    for reader in reporter.readers() {
        let (text, template) = reporter.text_and_template(reader);
        let text = text + template.unwrap_or_default().as_str();
        assert!(text.lines().all(|line| line == printable(line)), "{text:?}");
    }
}

fn play_on(game: Game) {
    play(game, &read_mail(Path::new(ORDERS)).unwrap());
}

#[test]
fn orders() {
    let game = game();
    file("orders.3", &[ORDERS], |path| read_mail(path).map(|orders| play(game.clone(), &orders)));
}

#[test]
fn players() {
    let game = game();
    file("players.in", &["tests/fixtures/v1/atlantis/players.in"], |path| {
        let mut game = game.clone();
        Players::read(path)?.apply(&mut game).map(|_| play_on(game))
    });
}

/// Most of a game is the text of its rules, so only the state after that is mutated.
#[test]
fn games() {
    let whole = std::fs::read_to_string(GAME).unwrap();
    let (rules, state) = whole.split_at(whole.find("\"seed\":").unwrap());
    bytes("game.in", vec![state.into()], |path| {
        std::fs::write(path, [rules.as_bytes(), &std::fs::read(path).unwrap()].concat()).unwrap();
        Game::read(path).map(play_on)
    });
}

#[test]
fn games_of_the_cpp_engine() {
    let samples =
        ["tests/fixtures/atlantis/cpp/standard.in", "tests/fixtures/atlantis/cpp/neworigins.in"];
    file("cpp-game.in", &samples, |path| Game::read(path).map(play_on));
}

#[test]
fn rule_sets() {
    let samples = [
        "tests/fixtures/v1/atlantis/lean.toml",
        "tests/fixtures/docs/atlantis-rules/mine.toml",
        "rules/atlantis/isles.toml",
        "rules/atlantis/standard/economy.toml",
    ];
    file("rule-set.toml", &samples, |path| -> Result<(), Diagnostics> {
        let rules = Rules::load(&Content::built_in(), path, &[])?;
        book::html(&rules);
        let mut game = world::create(&Content::built_in(), rules.into(), 8, 8, Seed(1))?;
        game.add_faction();
        play_on(game);
        Ok(())
    });
}

/// Computer factions play on the rules for some months.
#[test]
fn slips_in_the_built_in_rules() {
    let all = files_in("rules/atlantis");
    // The tables are most of the text.
    let by_size = all.iter().flat_map(|it| std::iter::repeat_n(it.clone(), 1 + it.1.len() / 2000));
    slips("atlantis-rules", &by_size.collect::<Vec<_>>(), 30, |path, text| {
        let folder = tempfile::tempdir().unwrap();
        atomic::write(&folder.path().join("rules/atlantis").join(path), text.as_bytes())?;
        let content = Content::open(folder.path())?;
        let is_new_origins = path.starts_with("neworigins") || path.contains("ritual");
        let name = if is_new_origins { "neworigins" } else { Rules::STANDARD };
        let rules = Rules::load(&content, Path::new(name), &[])?;
        book::html(&rules);
        let mut game = world::create(&content, rules.into(), 16, 8, Seed(1))?;
        for _ in 0..2 {
            let id = game.add_faction();
            game[id].computer = Some(Computer::default());
        }
        for _ in 0..6 {
            computer::catch_up(&mut game);
            let orders = game.players().filter_map(|id| {
                let text = Text::new("orders", &game[id].computer.as_ref()?.orders);
                Some((id, OrderFile::parse(&text, &game.rules)))
            });
            let orders = orders.collect();
            turn::run(&mut game, orders);
            assert_eq!(game.flaw(), None);
        }
        play_on(game);
        Ok(())
    });
}

#[test]
fn edits() {
    let game = game();
    text("edits.txt", &["tests/fixtures/v1/atlantis/edits.txt"], |script| {
        let mut game = game.clone();
        amend::script(&mut game, script).map(|_| play_on(game))
    });
}

#[test]
fn reports() {
    use crate::atlantis::client::{Archive, TurnPlanner};
    file(
        "report.3",
        &["tests/fixtures/atlantis/report.3", "tests/fixtures/atlantis/report.7"],
        |path| {
            let mut planner = TurnPlanner::open(
                Archive::open(path, None)?,
                crate::atlantis::testing::rules(&[]),
            )?;
            if let Some(advice) = planner.advice(&[]) {
                planner.perform(&advice.unit_orders);
            }
            planner.plan.members.iter().for_each(|member| drop(planner.warnings(member)));
            Ok::<_, Diagnostics>(())
        },
    );
}
