use super::*;
use crate::content::{Content, KeyColour, Map};
use crate::files::{Text, atomic};
use crate::grid::{Cell, Facing};
use crate::random::Seed;
use crate::walk;

const RIGHT: Command = Command::Step(Facing::Right);
const LEFT: Command = Command::Step(Facing::Left);

fn setting() -> Setting {
    Setting::load(&Content::built_in()).unwrap()
}

/// A map of the built-in materials, in which `L` is a torch.
pub fn map(picture: &str, notes: &str) -> Map {
    Map::read(
        &Text::new("a.txt", picture),
        Some(&Text::new("a.toml", notes)),
        Content::built_in().materials(),
    )
    .unwrap()
}

/// A corridor of 40 with the thief at `x`, and a guard at 20. A guard on watch here would turn, so it
/// patrols, on the spot.
fn corridor(x: usize, torch: Option<usize>, guard: &str) -> Run {
    let row = |marks: &[(usize, char)]| {
        (0..40)
            .map(|x| marks.iter().find(|mark| mark.0 == x).map_or(':', |mark| mark.1))
            .collect::<String>()
    };
    let picture = format!(
        "{}\n{}",
        row(&[(x, '@')]),
        row(torch.map(|x| (x, 'L')).as_slice()).replace(':', "#")
    );
    Run::of_map(&setting(), &map(&picture, &format!("[[guard]]\nat = [20, 0]\n{guard}")), Seed(1))
        .unwrap()
}

const STARING_LEFT: &str = "facing = 'left'\nroute = [[20, 0]]";

fn is_noticed(mut run: Run) -> bool {
    run.act(Command::Wait).iter().any(|event| matches!(event, Event::Spotted { .. }))
}

fn mood(run: &Run) -> Mood {
    run.floor().guards()[0].mood
}

#[test]
fn a_guard_sees_ahead_but_not_behind() {
    assert!(is_noticed(corridor(19, None, STARING_LEFT)));
    assert!(!is_noticed(corridor(21, None, STARING_LEFT)));
}

/// The rules give a watchman 6 columns in the dark, and its mask is 14 long.
#[test]
fn darkness_shortens_a_guards_sight() {
    assert_eq!([14, 13].map(|x| is_noticed(corridor(x, None, STARING_LEFT))), [true, false]);
    assert_eq!([6, 5].map(|x| is_noticed(corridor(x, Some(x), STARING_LEFT))), [true, false]);
}

#[test]
fn putting_out_a_torch_hides_the_thief() {
    let mut run = corridor(8, Some(8), STARING_LEFT);
    assert_eq!(run.act(Command::PutOut), [Event::PutOut]);
    assert!(!is_noticed(run));
}

#[test]
fn redrawing_a_guards_mask_changes_what_it_sees() {
    let folder = tempfile::tempdir().unwrap();
    atomic::write(&folder.path().join("FOVs/watchman.txt"), b"_@").unwrap();
    let backwards = Setting::load(&Content::open(folder.path()).unwrap()).unwrap();
    let floor = map(":::@:", "[[guard]]\nat = [2, 0]\nfacing = 'left'\nroute = [[2, 0]]");
    assert!(is_noticed(Run::of_map(&backwards, &floor, Seed(1)).unwrap()));
}

#[test]
fn a_thief_who_stays_in_view_is_suspected_then_hunted_then_warned_then_caught() {
    let mut run = corridor(15, None, STARING_LEFT);
    assert_eq!(
        [(); 2].map(|()| run.act(Command::Wait)),
        [(); 2].map(|()| vec![Event::Spotted { by: 0, in_light: false }])
    );
    assert_eq!(run.act(Command::Wait), [Event::Hunted { by: 0, called: 0 }]);
    while run.floor().forecast().dangers.get(&Cell::new(15, 0)) != Some(&Danger::Seized) {
        assert_eq!(run.act(Command::Wait), []);
    }
    assert_eq!(
        (run.act(Command::Wait), run.standing().phase),
        (vec![Event::Caught { by: 0 }], Phase::Caught)
    );
}

#[test]
fn a_guard_searches_where_it_last_saw_the_thief_and_gives_up() {
    let mut run = corridor(14, None, STARING_LEFT);
    run.act(Command::Wait);
    let mut nearest = 20;
    for turn in 0..60 {
        run.act(if turn < 13 { LEFT } else { Command::Wait });
        nearest = nearest.min(run.floor().guards()[0].pose.at.x);
    }
    assert_eq!((nearest, mood(&run), run.floor().guards()[0].pose.at.x), (15, Mood::Calm, 20));
}

#[test]
fn a_hunter_calls_those_in_earshot() {
    let mut run = corridor(19, None, &format!("{STARING_LEFT}\n[[guard]]\nat = [39, 0]"));
    run.act(Command::Wait);
    assert_eq!(run.act(Command::Wait), [Event::Hunted { by: 0, called: 1 }]);
}

#[test]
fn walking_is_silent_but_running_and_doors_are_heard() {
    assert_eq!(corridor(14, None, "duty = 'sleep'").act(RIGHT), []);
    let mut run = corridor(14, None, "duty = 'sleep'");
    assert_eq!(
        (run.act(Command::Run(Facing::Right)), run.floor().game().at().x),
        (vec![Event::Heard { by: 0, noise: Noise::Running }], 16)
    );
    let mut run = Run::of_map(
        &setting(),
        &map("@+::::::", "[[guard]]\nat = [5, 0]\nduty = 'sleep'"),
        Seed(1),
    )
    .unwrap();
    assert_eq!(run.act(RIGHT), [Event::Heard { by: 0, noise: Noise::Door }]);
}

#[test]
fn a_stone_draws_a_guard_to_where_it_lands() {
    let mut run = corridor(12, None, "duty = 'sleep'");
    assert_eq!(run.act(Command::Throw(Cell::new(39, 0))), [Event::Refused(Refusal::BadAim)]);
    run.act(Command::Throw(Cell::new(30, 0)));
    assert!(matches!(mood(&run), Mood::Suspicious { spot, .. } if spot == Cell::new(30, 0)));
    assert_eq!(run.standing().kit.stones, 2);
}

#[test]
fn a_knock_out_comes_from_behind_and_uses_a_cosh() {
    assert_eq!(corridor(19, None, STARING_LEFT).act(RIGHT), [Event::Refused(Refusal::NotBehind)]);
    let sleepers = "duty = 'sleep'\n[[guard]]\nat = [19, 0]\nduty = 'sleep'\n[[guard]]\nat = [18, 0]\nduty = 'sleep'";
    let mut run = corridor(21, None, sleepers);
    let events = [LEFT; 5].map(|command| run.act(command)).concat();
    assert_eq!(
        events,
        [Event::KnockedOut(0), Event::KnockedOut(1), Event::Refused(Refusal::NoCosh)]
    );
}

#[test]
fn smoke_dazes_a_hunter() {
    let mut run = corridor(19, None, STARING_LEFT);
    [Command::Wait, Command::Wait, Command::Smoke]
        .into_iter()
        .for_each(|command| drop(run.act(command)));
    assert!(matches!(mood(&run), Mood::Dazed { .. }) && run.floor().forecast().dangers.is_empty());
}

#[test]
fn smoke_goes_round_a_corner_but_not_through_a_wall_a_window_or_a_shut_door() {
    let is_dazed = |middle_row: &str| {
        let picture = format!("@::::::\n{middle_row}\n:::::::");
        let floor = map(&picture, "[[guard]]\nat = [0, 2]\nroute = [[0, 2]]");
        let mut run = Run::of_map(&setting(), &floor, Seed(1)).unwrap();
        run.act(Command::Smoke);
        matches!(mood(&run), Mood::Dazed { .. })
    };
    assert!(is_dazed("####:##"));
    for barrier in ["#######", "WWWWWWW", "####+##"] {
        assert!(!is_dazed(barrier), "{barrier}");
    }
}

#[test]
fn a_guard_out_of_sight_is_heard_and_a_peek_shows_it() {
    let mut run =
        Run::of_map(&setting(), &map("@:#\n#:#\n#::::", "[[guard]]\nat = [1, 2]"), Seed(1))
            .unwrap();
    assert_eq!(run.floor().forecast().contacts, [Contact::Heard(Cell::new(1, 2))]);
    run.act(Command::Peek);
    assert!(matches!(run.floor().forecast().contacts[..], [Contact::Watched(_)]));
}

#[test]
fn the_goal_is_the_key_then_the_prize_then_the_exit() {
    let mut run = Run::of_map(&setting(), &map("y@Y:", ""), Seed(1)).unwrap();
    assert_eq!(run.floor().goal(), (Goal::Key(KeyColour::Yellow), Cell::new(0, 0)));
    run.act(LEFT);
    assert_eq!((run.floor().goal().0, run.act(RIGHT)), (Goal::Prize, vec![Event::NeedsPrize]));
    [RIGHT, RIGHT, LEFT].into_iter().for_each(|command| drop(run.act(command)));
    assert_eq!((run.floor().goal().0, run.act(LEFT)), (Goal::Exit, vec![Event::Escaped]));
    assert_eq!((run.standing().phase, run.score()), (Phase::Won, 100 + 100));
}

#[test]
fn every_generated_floor_has_all_that_its_plan_asks_for_within_reach() {
    let setting = setting();
    for (seed, plan) in (0..100).zip(setting.rules.floors.iter().cycle()) {
        let map = layout::generate(plan, Seed(seed));
        let notes = map.notes();
        let reached = walk::reachable(&map, map.start().unwrap());
        assert_eq!(
            (notes.guards.len(), notes.items.len()),
            (plan.guards.len(), 1 + plan.loot as usize),
            "seed {seed}"
        );
        assert!(notes.items.iter().all(|item| reached.contains(item.places[0])), "seed {seed}");
    }
}

/// The promise behind "being caught is your own mistake".
#[test]
fn no_one_is_seized_off_a_marked_cell_nor_seen_off_one_by_a_guard_who_is_not_hunting() {
    use rand::RngExt;
    let setting = setting();
    let mut random = Seed(4).stream("walk");
    let mut sightings = 0;
    let mut seizures = 0;
    for seed in 0..60 {
        let mut run = Run::new(&setting, Seed(seed));
        for _ in 0..600 {
            let floor = run.floor();
            let way =
                Facing::towards(floor.game().at(), floor.guards()[0].pose.at).unwrap_or(Facing::Up);
            let is_predictable = |guard: &Guard| !guard.is_hunting();
            let (dangers, predictable): (_, Vec<_>) =
                (floor.forecast().dangers, floor.guards().iter().map(is_predictable).collect());
            let events = run.act(Command::Step(way.turned(random.random_range(-2..=2))));
            let game = run.floor().game();
            // A door that the thief opens is their own doing.
            let is_at_door = game
                .at()
                .neighbours()
                .into_iter()
                .chain([game.at()])
                .any(|cell| game.is_open_door(cell));
            for event in events {
                match event {
                    Event::Caught { .. } => {
                        seizures += 1;
                        assert_eq!(dangers.get(&game.at()), Some(&Danger::Seized));
                    }
                    Event::Spotted { by, .. } if predictable[by] && !is_at_door => {
                        sightings += 1;
                        assert!(dangers.contains_key(&game.at()), "seed {seed}");
                    }
                    _ => {}
                }
            }
        }
    }
    assert!(sightings > 30 && seizures > 10, "{sightings} {seizures}");
}

#[test]
fn care_wins_and_haste_does_not() {
    let setting = setting();
    let won = |player| simulate(&setting, player, 20, Seed(100)).won;
    assert!(won(Player::Rush) <= 3);
    assert!(won(Player::Careful) >= 11);
}

#[test]
fn the_fence_sells_what_can_be_afforded_and_plans_show_the_next_floor() {
    let mut run = corridor(1, None, "");
    run.standing.phase = Phase::Buying;
    run.standing.floors = 2;
    run.standing.kit.gold = 40;
    assert_eq!(
        [Tool::Shoes, Tool::Plans, Tool::Plans, Tool::Stones].map(|tool| run.buy(tool)),
        [false, true, false, true]
    );
    run.go_on();
    let game = run.floor().game();
    assert_eq!((run.standing().kit.gold, run.standing().kit.stones), (5, 6));
    assert_eq!(game.progress().seen.count(), game.map().size().count());
}

#[test]
fn a_loaded_run_goes_on_as_the_unsaved_one_does() {
    let setting = setting();
    let folder = tempfile::tempdir().unwrap();
    let commands =
        || Facing::ALL.into_iter().cycle().flat_map(|facing| [Command::Step(facing); 5]).take(120);
    let mut run = Run::new(&setting, Seed(8));
    commands().take(15).for_each(|command| drop(run.act(command)));
    let file = crate::files::SaveFile::claim(save_path(folder.path())).unwrap();
    file.flush(Some(run.snapshot())).unwrap();
    let mut loaded = Run::load(&setting, file.path()).unwrap().unwrap();
    assert!(commands().all(|command| loaded.act(command) == run.act(command)));
    assert_eq!(
        (loaded.floor().guards(), loaded.standing()),
        (run.floor().guards(), run.standing())
    );
}

#[test]
fn a_version_1_run_and_its_rules_open_whole() {
    let setting = Setting::load(&Content::open("tests/fixtures/v1/content").unwrap()).unwrap();
    let rules = &setting.rules;
    assert_eq!(
        (
            rules.thief.stones,
            rules.thief.coshes,
            rules.price(Tool::Cosh),
            rules.kinds.len(),
            rules.floors[0].map.width
        ),
        (9, 2, 5, 1, 40)
    );
    let run = Run::load(&setting, "tests/fixtures/v1/heist.json".as_ref()).unwrap().unwrap();
    let floor = run.floor();
    let standing = run.standing();
    assert_eq!(
        (standing.floor, standing.kit.gold, floor.game().at(), floor.breath()),
        (1, 25, Cell::new(2, 1), 6)
    );
    assert_eq!(
        (floor.guards()[0].mood, floor.game().doused().count()),
        (Mood::Suspicious { spot: Cell::new(3, 1), patience: 4 }, 1)
    );
}

#[test]
fn an_empty_list_of_floors_keeps_the_built_in_ones() {
    let content = Content::built_in();
    let rules = Rules::read(&Text::new("heist.toml", "floor = []\nkind = []"), &content).unwrap();
    assert_eq!(rules.floors.len(), Rules::load(&content).unwrap().floors.len());
}

#[test]
fn a_slip_in_the_rules_is_placed() {
    let text = Text::new(
        "heist.toml",
        "[[floor]]\nname = 'a'\npatrol = ['hond']\nmap = { width = 40, height = 20 }\n[thief]\nstones = -1\n",
    );
    let faults = Rules::read(&text, &Content::built_in()).unwrap_err();
    assert_eq!(
        faults.iter().filter_map(|fault| fault.position()).collect::<Vec<_>>(),
        [(3, 11), (6, 10)]
    );
    assert!(faults.to_string().contains("did you mean `hound`?"));
}
