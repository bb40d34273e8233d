use std::path::Path;

use super::*;
use crate::crawl::players::{Careful, Player, play};
use crate::crawl::tests::damaged;
use crate::random::effort;

#[test]
fn a_loaded_campaign_goes_on_as_the_unsaved_one_does() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = game(&data(), 5);
    let mut player = Careful::new(Seed(5), Player::Careful);
    let mut twin = game.clone();
    let mut reloads_in_battle = 0;
    for turn in 0..220 {
        let command = match (game.battle(), player.command(&game)) {
            (Some(battle), _) if battle.round == 1 => Command::Give(Order::Take(Stance::Brace)),
            (_, command) => command,
        };
        let is_in_battle = game.battle().is_some_and(|battle| battle.round == 2);
        if turn % 50 == 0 || is_in_battle {
            crate::crawl::tests::save(&twin, folder.path());
            twin = Game::read(&save::save_path(folder.path())).unwrap().unwrap();
            reloads_in_battle += i32::from(is_in_battle);
        }
        assert_eq!(game.act(command), twin.act(command));
    }
    assert!(reloads_in_battle > 2 && game.day() > 15);
    assert_eq!(serde_json::to_string(&game).unwrap(), serde_json::to_string(&twin).unwrap());
}

#[test]
fn the_version_1_save_opens_and_one_that_is_damaged_is_refused() {
    let fixture = Path::new("tests/fixtures/v1/crawl.json");
    let mut game = Game::read(fixture).unwrap().unwrap();
    assert!(game.seed() == Seed(7) && game.battle().is_some_and(|battle| battle.round == 2));
    game.act(Command::Resolve).unwrap();

    let folder = tempfile::tempdir().unwrap();
    let text = std::fs::read_to_string(fixture).unwrap().replacen("\"unit\":", "\"unit\":99", 1);
    std::fs::write(folder.path().join("crawl.json"), text).unwrap();
    assert!(
        Game::read(&save::save_path(folder.path()))
            .is_err_and(|fault| fault.message().contains("checksum"))
    );
}

#[test]
fn a_damaged_save_is_refused_by_name_or_else_is_the_same_campaign() {
    let folder = tempfile::tempdir().unwrap();
    let (rounds, seed) = effort(80);
    let path = folder.path().join("crawl.json");
    let random = &mut seed.stream("saves");
    let sample = std::fs::read_to_string("tests/fixtures/v1/crawl.json").unwrap();
    let read = |text: &str| {
        std::fs::write(&path, text).unwrap();
        Game::read(&path).map(|game| serde_json::to_string(&game).unwrap())
    };
    let whole = read(&sample).unwrap();
    let mut refused = 0;
    for round in 0..rounds {
        // The heading is a tiny part of the file, and has a reader of its own.
        let (head, rest) = sample.split_at(if round % 4 == 0 { 90 } else { sample.len() });
        match read(&(damaged(head, random) + rest)) {
            Ok(game) => assert!(game == whole, "round {round} of {seed}"),
            Err(fault) => {
                assert_eq!(fault.file(), Some(&*path), "round {round} of {seed}");
                refused += 1;
            }
        }
    }
    assert!(refused > rounds / 2);
}

#[test]
fn a_version_1_campaign_goes_on_by_its_own_rules_to_its_end() {
    let mut game = Game::read(Path::new("tests/fixtures/v1/crawl.json")).unwrap().unwrap();
    let battle = game.battle().unwrap();
    let healths =
        [&battle.ours, &battle.theirs].map(|line| line.health[..line.fighters.len()].to_vec());
    // As the program that saved it shows them.
    assert_eq!(healths, [[34, 7, 16], [33, 28, 24]]);
    assert!(
        battle.signs().eq([Order::Take(Stance::Flank)])
            && battle.order_after() == Some(Order::Take(Stance::Charge))
    );
    play(&mut game, Player::Careful, &mut Default::default());
    let is_new = |event: &Event| {
        matches!(event, Event::Rallied(_) | Event::Restless { .. } | Event::Begun { .. })
    };
    assert!(game.day() > 25 && !game.journal.iter().any(|(_, event)| is_new(event)));
}

#[test]
fn each_version_1_file_is_a_mod_that_can_be_played() {
    let old = Game::read(Path::new("tests/fixtures/v1/crawl.json")).unwrap().unwrap().data;
    for (name, source) in &old.sources {
        let data = changed(|file, text| if file == name { source } else { text }.to_owned());
        let mut game = game(&Arc::new(data.unwrap()), 2);
        assert!(!play(&mut game, Player::Idle, &mut Default::default()).is_victory(), "{name}");
    }
}

#[test]
fn the_version_2_save_opens_with_its_works_its_host_and_its_fight() {
    let mut game = Game::read(Path::new("tests/fixtures/v2/crawl.json")).unwrap().unwrap();
    let battle = game.battle().unwrap();
    // As the program that saved it shows them.
    assert_eq!(battle.ours.health[..6], [34, 19, 11, 44, 26, 0]);
    assert!(battle.signs().eq([Stance::Advance, Stance::Brace].map(Order::Take)));
    assert_eq!(game.holding(HOME).unwrap().works, [(Work::Market, 4)]);
    assert_eq!(game.muster_of(Id::new(0)).unwrap().name.as_deref(), Some("vanguard"));
    game.act(Command::Resolve).unwrap();
}
