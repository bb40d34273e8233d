//! What holds for any actions and any scripts.

use duskcast::engine::{Action, ComputerPlayer, Game, Loader, World};
use duskcast::random::{Dice, Seed, Stream};

use crate::{MILL, state};

fn games() -> [Game; 3] {
    [Loader::folder(MILL), Loader::built_in("heist"), Loader::built_in("explore")]
        .map(|it| it.load().unwrap())
}

fn seen(world: &World) -> impl PartialEq + std::fmt::Debug + use<> {
    let marks: Vec<_> = world.map().size().cells().filter_map(|cell| world.danger(cell)).collect();
    (world.view().collect::<Vec<_>>(), marks)
}

#[test]
fn a_replay_and_a_save_at_any_turn_give_the_same_game() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("save");
    for game in games() {
        for (seed, player) in
            (0..6).zip([ComputerPlayer::Random, ComputerPlayer::Rush].into_iter().cycle())
        {
            let mut played = World::new(&game, Seed(seed)).unwrap();
            player.play(&mut played, 80).unwrap();

            let mut replayed = World::new(&game, Seed(seed)).unwrap();
            let mut resumed = replayed.clone();
            for action in played.history().unwrap() {
                let action: Action = action.to_string().parse().unwrap();
                resumed.save(&path).unwrap();
                resumed = World::load(&game, &path).unwrap().unwrap();
                assert_eq!(seen(&resumed), seen(&replayed));
                assert_eq!(resumed.apply(&action).unwrap(), replayed.apply(&action).unwrap());
            }
            assert_eq!([state(&replayed), state(&resumed)], [state(&played), state(&played)]);
        }
    }
}

/// Calls, in which a capital stands for a value of its sort.
const CALLS: [&str; 46] = [
    "place(K, C)",
    "T.remove()",
    "T.step(D)",
    "T.move_to(C)",
    "T.hurt(N)",
    "T.health = N",
    "T.give(K)",
    "T.give(K, N)",
    "T.take(K)",
    "T.take(K, N)",
    "T.stow(T)",
    "T.morph(K)",
    "T.attack(T)",
    "T.afflict(\"slow\", N)",
    "T.facing = D",
    "T.mask = M",
    "T.light = M",
    "T.blow = M",
    "T.solid = true",
    "T.blocks = false",
    "T.speed = N",
    "T.fuel = N",
    "T.equipped = true",
    "T.state = \"hunt\"",
    "T.duty = \"patrol\"",
    "T.route = [C, C]",
    "T.alert(C)",
    "T.step_towards(C)",
    "T.after(N, \"tick\")",
    "T.sees(T)",
    "vars.v = T",
    "vars.v = [N, C]",
    "set_tile(C, \"#\")",
    "set_tile(C, \"+\")",
    "set_tile(C, \".\")",
    "travel(\"b\", C)",
    "travel(\"a\")",
    "travel(\"deep\")",
    "noise(C, N, \"a\")",
    "talk(\"page\")",
    "goal(C, \"a\")",
    "glimpse(M)",
    "reveal()",
    "spend(N)",
    "T.redraw(\"mask\", N)",
    "find_cell(#{ near: C, steps: [0, N] })",
];

fn any_script(random: &mut Stream) -> String {
    let mut script = String::new();
    for _ in 0..random.pick(&[0, 0, 1, 1, 3]).unwrap() {
        let call = random.pick(&CALLS).unwrap();
        let mut value = |c: char| match c {
            'T' => random.pick(&[
                "player",
                "one(\"a\")",
                "one(\"b\")",
                "one(\"c\")",
                "(player.pack.get(0) ?? player)",
            ]),
            'K' => random.pick(&["\"a\"", "\"b\"", "\"c\""]),
            'C' => random.pick(&[
                "player.at",
                "cell(0, 0)",
                "cell(2, 1)",
                "cell(4, 2)",
                "cell(-1, 99)",
                "one(\"b\").at",
            ]),
            'D' => random.pick(&["\"left\"", "\"right-down\"", "\"up\""]),
            'N' => random.pick(&["0", "1", "2", "3", "-1", "200", "9223372036854775807"]),
            'M' => random.pick(&["\"\"", "\"disc 3\"", "\"@**\"", "\"hound\""]),
            _ => None,
        };
        let filled: String =
            call.chars().map(|c| value(c).map_or(c.to_string(), str::to_owned)).collect();
        let (subject, rest) = filled
            .split_once(" = ")
            .and_then(|(place, value)| Some((place.rsplit_once('.')?, value)))
            .map_or(("0", filled.clone()), |((subject, property), value)| {
                (subject, format!("it.{property} = {value}"))
            });
        script += format!("let it = {subject}; {rest}; ").as_str();
    }
    if random.percent(5) { script + "roll(roll(3) - 1)" } else { script }
}

fn any_game(random: &mut Stream) -> Loader {
    let mut hooks = |names: &str| {
        names
            .split(' ')
            .map(|name| format!("on.{name} = '{}'\n", any_script(random)))
            .collect::<String>()
    };
    let kinds = "bump enter use turn die hurt take hit burn alarm";
    let game = format!(
        "start = 'a'\nvars.v = 0\nthings = {{ a = 'a', b = 'b', c = 'c' }}\ntimers.tick = 'me.hurt(1)'\n\
         effects.slow.adds.speed = -50\nlevels.deep.map = {{ width = 20, height = 12 }}\nplayer.health = 50\n{}",
        hooks("turn arrive")
    );
    let things = format!(
        "[a]\nhealth = 2\nmind = 'wander'\n{}[b]\nitem = true\nslot = 'hand'\nlight = 2\n{}[c]\nitem = true\nstacks = true\n{}",
        hooks(kinds),
        hooks(kinds),
        hooks(kinds)
    );
    let talks = format!(
        "[page]\ntext = 'Well?'\nchoice = {{ text = 'Yes.', do = '{}' }}",
        any_script(random)
    );
    let game = format!("dark = {}\nforesight = {}\n{game}", random.percent(50), random.percent(50));
    Loader::files([
        ("game.toml", &*game),
        ("things/a.toml", &things),
        ("talks/a.toml", &talks),
        ("scripts/a.rhai", "fn one(kind) { things(kind).get(0) ?? player }"),
        ("maps/a.txt", "..b+..a\n.@c#.b.\nc..#a.."),
        ("maps/b.txt", "a....\n..b..\n....c"),
    ])
}

#[test]
fn random_scripts_and_actions_break_nothing_and_a_failed_turn_changes_nothing() {
    let actions = "left right up down right-down wait use:b equip:b drop:c throw:c@2,1 light:b choose:1 draw:@_ face@up";
    let actions: Vec<Action> = actions.split(' ').map(|word| word.parse().unwrap()).collect();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("save");
    let (mut taken, mut undone) = (0, 0);
    for seed in 0..250 {
        let mut random = Seed(seed).stream("scripts");
        let game = any_game(&mut random).load().unwrap_or_else(|faults| panic!("{faults}"));
        let Ok(mut world) = World::new(&game, Seed(seed)) else { continue };
        for _ in 0..25 {
            let action = &actions[random.any_index(actions.len()).unwrap()];
            world.save(&path).unwrap();
            let before = std::fs::read_to_string(&path).unwrap();
            let mut resumed = World::load(&game, &path)
                .unwrap_or_else(|fault| panic!("{seed}: {fault}"))
                .unwrap();
            assert_eq!(state(&resumed), before, "{seed}");
            let is_taken = world.apply(action).is_ok();
            assert_eq!(resumed.apply(action).is_ok(), is_taken, "{seed} {action}");
            assert_eq!(
                state(&world),
                if is_taken { state(&resumed) } else { before },
                "{seed} {action}"
            );
            *if is_taken { &mut taken } else { &mut undone } += 1;
        }
    }
    assert!(taken > 500 && undone > 500, "{taken} {undone}");
}
