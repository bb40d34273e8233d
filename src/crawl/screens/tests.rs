use super::*;
use crate::crawl::Id;
use crate::crawl::game::{Foe, HOME, Place};
use crate::crawl::players::{Player, play};
use crate::crawl::tests::{data, game, with_numbers};
use crate::launch::seeded;
use crate::random::Seed;
use crate::term::Stage;
use crate::term::testing::vision::{assert_colours_apart, assert_told_apart};
use crate::term::testing::{assert_screens, hold, press, shake, stage};

const HAMLET: Id<Place> = Id::new(1);

/// The scene, with its briefing read.
fn playing(game: Game) -> Stage {
    let mut stage = stage(Crawl::new(&Setup::default(), None, game));
    press(&mut stage, "enter");
    stage
}

/// The party at the gates of its neighbour, with a fight begun.
fn in_battle() -> Game {
    let mut game = game(&data(), 1);
    game.at = game.places[HAMLET].site.at;
    game.places[HAMLET].is_scouted = true;
    game.act(Command::Attack(Foe::Guard(HAMLET))).unwrap();
    game
}

#[track_caller]
fn assert_shows(screen: &str, words: &[&str]) {
    assert!(words.iter().all(|word| screen.contains(word)), "{words:?} in\n{screen}");
}

#[test]
fn the_colour_blind_can_tell_health_sides_and_terrains() {
    let gauges = [1, 5, 9].map(|health| draw::gauge(health, 10, 10));
    assert_colours_apart(&gauges.map(|gauge| (gauge.content, gauge.style)));
    let sides = [faces::FRIEND, faces::WHITE, faces::ENEMY];
    assert_colours_apart(&sides.map(|colour| ('T', crate::term::widgets::bold(colour))));
    let terrains = crate::crawl::data::Terrain::ALL;
    assert_told_apart(&terrains.map(|it| (it.glyph(), crate::term::widgets::bold(it.colour()))));

    let mut stage = playing(game(&data(), 1));
    assert!(press(&mut stage, "").contains('▀'));
    assert!(!press(&mut stage, "f3 f3").contains('▀'), "the minimap is by colour alone");
}

#[test]
fn a_held_key_camps_only_until_there_is_news() {
    let mut camped = game(&data(), 1);
    while !camped.act(Command::Camp).unwrap().iter().any(Event::is_news) && camped.dilemma.is_none()
    {
    }
    let day = format!("Day {} of", camped.day());
    assert_shows(&hold(&mut playing(game(&data(), 1)), "space"), &[&day]);
}

#[test]
fn a_new_campaign_explains_itself_and_gold_buys_troops() {
    let mut stage = stage(open(&seeded()).unwrap());
    assert_shows(&press(&mut stage, "enter"), &["56 days", "Unite", "source", "3 relics"]);
    assert_shows(&press(&mut stage, "enter"), &["Day 1 of 56", "110 gold", "Tip:", "┌"]);
    assert_shows(&press(&mut stage, "enter down down enter"), &["78 gold", "4 of 7"]);
    assert_shows(
        &press(&mut stage, "esc i down down down"),
        &["› Bowmen", "missiles: shoots first"],
    );
    assert_shows(&press(&mut stage, "enter down enter"), &["Party, 3 of 7"]);
}

#[test]
fn a_lead_is_travelled_to_and_its_place_opens() {
    let game = game(&with_numbers(&[("dilemma", 0)]), 1);
    let lead = game.leads().into_iter().find(|lead| lead.goal != Goal::Place(HOME)).unwrap();
    let name = game.places[game.place_at(lead.at).unwrap()].site.name.clone();
    let mut stage = playing(game);
    assert_shows(&press(&mut stage, "t"), &[&name, "Unknown country"]);
    let mut screens =
        ["enter", "enter", "enter", "enter"].map(|keys| press(&mut stage, keys)).into_iter();
    assert!(screens.any(|screen| screen.contains(&format!("┌ {name} "))));
}

#[test]
fn an_envoy_is_posted_in_one_step_and_the_leads_say_when_a_host_stalls_him() {
    let mut game = game(&with_numbers(&[("dilemma", 0), ("raid", 0), ("upkeep", 0)]), 1);
    game.at = game.places[HAMLET].site.at;
    while game.next_host().is_some_and(|day| day < 20) {
        game.act(Command::Camp).unwrap();
    }
    game.roamers[Id::new(0)].at = game.land.around(game.at).last().unwrap();
    let step = game.land.around(game.at).next().unwrap();
    let mut posted = game.clone();
    let mut market = stage(Crawl::new(&Setup::default(), None, game));
    assert_shows(
        &press(&mut market, "enter down down"),
        &["› Post an envoy", "once the host is gone"],
    );
    assert_shows(&press(&mut market, "enter"), &["stalled", "3 of 7"]);

    posted.act(Command::Buy(crate::crawl::game::Offer::Envoy)).unwrap();
    posted.act(Command::Step(step)).unwrap();
    let mut map = stage(Crawl::new(&Setup::default(), None, posted));
    assert_shows(&press(&mut map, "t"), &["stalled", "arms ", "~"]);
}

#[test]
fn a_key_meant_for_the_journey_does_not_answer_what_stops_it() {
    let mut game = game(&with_numbers(&[("dilemma", 100), ("hours_a_day", 4)]), 1);
    game.places.iter_mut().for_each(|place| place.is_known = true);
    let mut stage = playing(game);
    stage.press("A".parse().unwrap());
    let is_asked = |stage: &mut Stage| stage.text().contains("places filled");
    assert!((0..99).any(|_| (stage.wait(Duration::from_millis(10)), is_asked(&mut stage)).1));
    press(&mut stage, "enter");
    assert!(is_asked(&mut stage));
}

#[test]
fn a_battle_shows_the_signs_and_each_orders_forecast_and_the_cursor_favours_none() {
    let mut stage = playing(in_battle());
    assert_shows(
        &stage.text(),
        &[
            "round 1",
            "their walls",
            "They are drilled",
            " or ",
            "› Advance",
            "beats it",
            "they  you fall",
        ],
    );
    assert_shows(&press(&mut stage, "down down enter"), &["round 2", "Your brace", "› Advance"]);
    assert_shows(&press(&mut stage, "f"), &["go on"]);
    assert_shows(&press(&mut stage, "enter"), &["Day "]);
}

/// The scene for a campaign that is past its first day.
fn resumed(game: Game) -> Stage {
    stage(Crawl { is_greeted: true, ..Crawl::new(&Setup::default(), None, game) })
}

#[test]
fn a_walkover_is_settled_on_the_map_with_one_key_and_no_other_fight_is() {
    let mut game = game(&with_numbers(&[("dilemma", 0)]), 1);
    let lair = game.places.such_that(|it| it.town.is_none() && it.guard.len() > 1).last().unwrap();
    game.places[lair].is_scouted = true;
    game.at = game.places[lair].site.at;
    assert_shows(&press(&mut resumed(game.clone()), "f"), &["To be won", "› Fight"]);

    game.party.iter_mut().for_each(|member| member.level = 99);
    game.party[0].name = None;
    let mut stage = resumed(game);
    assert_shows(&stage.text(), &["f walkover"]);
    assert_shows(&press(&mut stage, "f"), &["t leads", "12h left"]);
    assert_shows(&press(&mut stage, "m"), &["You defeat the guard"]);
}

#[test]
fn the_cursor_never_starts_on_an_answer_that_cannot_be_given() {
    let mut game = game(&data(), 1);
    game.gold = 0;
    let mut guarded = 0;
    for id in game.data.dilemmas.ids() {
        game.dilemma = Some(id);
        let screen = resumed(game.clone()).text();
        assert!(screen.contains("› ") && !screen.contains("› ("), "{screen}");
        guarded += i32::from(game.check_answer(&game.data.dilemmas[id].answers[0]).is_err());
    }
    assert!(guarded > 2);

    // Nor is it left on one, once the gold is spent.
    (game.dilemma, game.gold) = (None, 40);
    let mut market = resumed(game);
    assert_shows(
        &press(&mut market, "enter down enter"),
        &["10 gold", "› Go on your way", "(Spearmen)"],
    );
    assert_shows(&press(&mut market, "down enter"), &["10 gold", "too little gold"]);
}

#[test]
fn a_full_party_hires_by_naming_who_goes() {
    let mut stage = resumed(game(&with_numbers(&[("party", 3)]), 1));
    assert_shows(&press(&mut stage, "enter down down enter"), &["Make room", "› Nobody"]);
    assert_shows(&press(&mut stage, "down enter"), &["78 gold", "3 of 3", "› Bowmen"]);
    assert_shows(&press(&mut stage, "esc i"), &["Spearmen", "Bowmen"]);
}

#[test]
fn wages_are_warned_of_before_they_run_out_and_again_before_anyone_leaves() {
    let mut game =
        game(&with_numbers(&[("dilemma", 0), ("raid", 0), ("fire", 0), ("upkeep", 50)]), 1);
    // Two wages of 15, less a tribute of 10.
    game.gold = 45;
    let mut stage = resumed(game);
    assert_shows(&stage.text(), &["No pay from day 4"]);
    press(&mut stage, "space");
    press(&mut stage, "space");
    assert_shows(
        &press(&mut stage, "space"),
        &["The purse is empty", "Spearmen will leave at dawn on day 7"],
    );
    assert_shows(&press(&mut stage, "enter"), &["Unpaid: one goes day 7"]);
}

#[test]
fn a_work_is_ordered_and_a_revolt_bought_off_from_afar() {
    let mut game = game(&with_numbers(&[("dilemma", 0), ("raid", 0), ("fire", 0)]), 1);
    game.gold = 200;
    let town = game.places[HAMLET].town.as_mut().unwrap();
    (town.standing, town.loyalty) = (crate::crawl::game::Standing::Ally, 21);
    let mut stage = resumed(game);
    assert_shows(&press(&mut stage, "space"), &["REVOLT at dawn on day 7", "Go there"]);
    assert_shows(&press(&mut stage, "down enter"), &["Loyalty is 54"]);
    assert_shows(&press(&mut stage, "esc r"), &["Your realm", "room for 2", "54, -2 a day"]);
    assert_shows(
        &press(&mut stage, "enter down down enter"),
        &["a market (from day 5) and room for 1 work"],
    );
}

#[test]
fn a_party_that_waits_at_the_gates_is_offered_the_fight_on_the_eve_of_the_assault() {
    let mut game = game(&with_numbers(&[("dilemma", 0), ("raid", 0), ("fire", 0)]), 1);
    while game.day() < 50 {
        game.act(Command::Camp).unwrap();
    }
    let mut stage = resumed(game);
    assert_shows(
        &press(&mut stage, "space"),
        &["Day 51", "The great host of", "day 52.", "› Fight"],
    );
    assert!(!press(&mut stage, "esc").contains("› Fight"));
}

#[test]
fn losses_are_called_unlikely_only_of_a_likely_win() {
    let told = |win| words::odds(crate::crawl::battle::Odds { win, rout: 100 - win, losses: 0 });
    assert_eq!([told(0), told(90)], ["0% to win", "90% to win, losses unlikely"]);
}

#[test]
fn a_retreat_is_asked_about_first() {
    let mut stage = playing(in_battle());
    assert!((0..9).any(|_| press(&mut stage, "down").contains("› Retreat")));
    assert_shows(&press(&mut stage, "enter"), &["Retreat?", "11 gold"]);
    assert_shows(&press(&mut stage, "enter"), &["round 1"]);
    assert_shows(&press(&mut stage, "enter down enter"), &["You get away"]);
}

#[test]
fn it_saves_each_day_and_on_leaving_even_in_a_fight() {
    let folder = tempfile::tempdir().unwrap();
    let setup = Setup { data_folder: Some(folder.path().to_owned()), ..seeded() };
    let mut first = stage(open(&setup).unwrap());
    press(&mut first, "enter enter space");
    first.finish().unwrap();
    assert_eq!(Game::read(&save_path(folder.path())).unwrap().map(|game| game.day()), Some(2));

    crate::crawl::tests::save(&in_battle(), folder.path());
    press(&mut stage(open(&setup).unwrap()), "enter enter esc");
    assert_shows(&press(&mut stage(open(&setup).unwrap()), "enter"), &["round 2"]);
}

#[test]
fn the_end_tells_the_story() {
    let mut game = game(&data(), 1);
    play(&mut game, Player::Idle, &mut Default::default());
    let mut stage = stage(Crawl::new(&Setup::default(), None, game));
    assert_shows(&stage.text(), &["Defeat", "Seed 1, normal"]);
    assert_shows(&press(&mut stage, "enter"), &["Day  1  Omens", "Day 17  The Gathering"]);
    assert_shows(&press(&mut stage, "esc enter esc down down enter"), &["Begin as a Marshal"]);
}

#[test]
fn the_stages_play_by_themselves_and_can_be_stepped_resized_and_exported() {
    let folder = tempfile::tempdir().unwrap();
    let mut stage = stage(open(&seeded()).unwrap());
    press(&mut stage, "up enter");
    assert_shows(&press(&mut stage, ""), &["› 9 names", "size 36, seed 1"]);
    assert_shows(&press(&mut stage, "shift-tab r m 7 enter"), &["from 8 to 1024"]);
    assert_shows(&press(&mut stage, "0 enter"), &["› 8 roads", "size 70, seed 2"]);
    press(&mut stage, "ctrl-x");
    stage.send(Input::Paste(folder.path().join("a.svg").display().to_string()));
    assert_shows(&press(&mut stage, "enter"), &["Wrote"]);
    assert!(folder.path().join("a.svg").exists());
}

#[test]
fn random_input_breaks_nothing() {
    let short = with_numbers(&[("days", 12), ("dilemma", 60), ("raid", 90), ("fire", 90)]);
    shake(|| stage(open(&seeded()).unwrap()), 300);
    shake(|| playing(game(&short, 2)), 900);
    shake(|| playing(in_battle()), 300);
    shake(|| stage(atlas::Atlas::new(&short, Seed(3))), 300);
}

#[test]
fn the_screens_are_as_recorded() {
    assert_screens(
        "campaign",
        stage(open(&seeded()).unwrap()),
        &["", "enter enter", "enter", "esc t", "esc i"],
    );
    assert_screens("battle", playing(in_battle()), &["", "f"]);
    assert_screens(
        "world-maker",
        stage(open(&seeded()).unwrap()),
        &["up enter tab tab tab tab tab tab tab tab"],
    );
}
