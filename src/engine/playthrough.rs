//! A run written down as its seed and its actions: a test, a replay, or the record of a finished run.

use std::path::Path;
use std::rc::Rc;

use serde::Serialize;

use super::design::{Hook, Script, VERSION};
use super::value::Place;
use super::world::{Action, Call, Game, Halt, World};
use crate::files::data::{self, Node};
use crate::files::{Diagnostic, Diagnostics, MIB, Text};
use crate::random::Seed;

const LARGEST: u64 = 64 * MIB;

pub struct Playthrough {
    /// A folder, or the name of a built-in game.
    pub game: Option<String>,
    pub seed: Seed,
    pub actions: Vec<Action>,
    /// The actions as the file has them, for blaming one.
    written: Option<Hook>,
    expectations: Vec<Hook>,
    pub result: Option<RunResult>,
}

/// How a recorded run ended.
#[derive(Clone, Debug, Serialize, serde::Deserialize)]
pub struct RunResult {
    pub won: bool,
    pub text: String,
    pub turns: u64,
    pub score: Option<i64>,
    /// What the screen showed below the last words.
    #[serde(default)]
    pub summary: String,
}

/// As it is written.
#[derive(Serialize)]
pub struct Record {
    pub version: u32,
    pub game: String,
    /// As text, since TOML's numbers stop short of the largest seeds.
    pub seed: toml::Value,
    pub actions: Option<String>,
    pub expect: Option<String>,
    pub result: Option<RunResult>,
}

impl Playthrough {
    pub fn of(game: Option<String>, seed: Seed, actions: Vec<Action>) -> Self {
        Self { game, seed, actions, written: None, expectations: Vec::new(), result: None }
    }

    pub fn read(path: &Path) -> Result<Self, Diagnostics> {
        Self::parse(Text::read(path, LARGEST)?)
    }

    pub fn parse(text: Text) -> Result<Self, Diagnostics> {
        let texts = [Rc::new(text)];
        let root = Node::toml(&texts[0])?;
        let script = |node: &Node<'_>| Script::quoted(node.as_str(), Place::of(node, &texts), "");
        data::read_with(&root, VERSION, |reader| {
            let seed = root.ask("seed").map_or(Some(0), |node| {
                let seed = node.whole().map_or(node.as_str().parse().ok(), |it| it.try_into().ok());
                reader.require(
                    seed.is_some(),
                    node,
                    "`seed`: expected a whole number of 0 or more",
                );
                seed
            });
            let expected = root.ask("expect").into_iter();
            let expected =
                expected.flat_map(|node| node.list().unwrap_or(std::slice::from_ref(node)));
            let expectations = expected.map(|node| {
                reader.require(node.is_text(), node, "`expect`: expected a script, in quotes");
                script(node)
            });
            let words: String = reader.field(&root, "actions").unwrap_or_default();
            let action =
                |word: &str| word.parse().map_err(|it| reader.fault(root.at("actions"), it)).ok();
            Some(Self {
                game: reader.field(&root, "game"),
                actions: words.split_whitespace().filter_map(action).collect(),
                written: root.find("actions").map(script),
                expectations: expectations.collect(),
                result: reader.field(&root, "result"),
                seed: Seed(seed?),
            })
        })
    }

    pub fn has_actions(&self) -> bool {
        self.written.is_some()
    }

    pub fn play(&self, game: &Game) -> Result<World, Diagnostic> {
        let mut world = World::new(game, self.seed)?;
        self.play_on(&mut world)?;
        Ok(world)
    }

    pub fn play_on(&self, world: &mut World) -> Result<(), Diagnostic> {
        for (index, action) in self.actions.iter().enumerate() {
            let named = format!("action {}, `{action}`,", index + 1);
            match world.apply(action) {
                Ok(_) => {}
                Err(Halt::Fault(fault)) if fault.file().is_some() => return Err(fault),
                Err(Halt::Fault(fault)) => return Err(self.at_action(index, fault)),
                Err(Halt::Refused(why)) => {
                    return Err(self.at_action(
                        index,
                        Diagnostic::error(format!("{named} is not allowed. {why}")),
                    ));
                }
            }
        }
        Ok(())
    }

    fn at_action(&self, index: usize, fault: Diagnostic) -> Diagnostic {
        let Some(written) = &self.written else { return fault };
        let lines = (1..).zip(written.source.split('\n'));
        let mut words = lines.flat_map(|(number, line)| {
            line.split_whitespace()
                .map(move |word| (number, 1 + word.as_ptr().addr() - line.as_ptr().addr()))
        });
        written.blame(words.nth(index).unwrap_or((1, 1)), fault)
    }

    /// Plays it, and says what it expected in vain.
    pub fn test(&self, game: &Game) -> Result<(), Diagnostics> {
        let mut world = self.play(game)?;
        let failure = |hook: &Hook| match world
            .dry_run(|world| world.holds(Some(hook), &Call::default()))
        {
            Ok(true) => None,
            Ok(false) => Some(hook.blame((1, 1), Diagnostic::error("this is false at the end"))),
            Err(halt) => Some(halt.into()),
        };
        let failures: Vec<_> = self.expectations.iter().filter_map(failure).collect();
        if failures.is_empty() { Ok(()) } else { Err(failures.into_iter().collect()) }
    }

    pub fn expects_nothing(&self) -> bool {
        self.expectations.is_empty()
    }
}

impl Record {
    pub fn of(world: &World, game: &str) -> Self {
        let words = |actions: &[Action]| {
            let words: Vec<_> = actions.iter().map(Action::to_string).collect();
            words.chunks(12).map(|line| line.join(" ") + "\n").collect()
        };
        let seed = world.seed().0;
        Self {
            version: VERSION,
            game: game.to_owned(),
            seed: i64::try_from(seed).map_or_else(|_| seed.to_string().into(), toml::Value::from),
            actions: world.history().map(words),
            expect: None,
            result: None,
        }
    }

    /// With a script that holds for just how the run stands.
    pub fn as_test(world: &World) -> Self {
        let ending = world.ending().map_or("", |ending| if ending.won { "won" } else { "lost" });
        let health = world.player().health().map(|it| format!(" && player.health == {it}"));
        let place = format!("player.at == cell({}, {})", world.at().x, world.at().y);
        let expect = format!(
            "ending() == \"{ending}\" && turn == {} && {place}{}",
            world.turn(),
            health.unwrap_or_default()
        );
        Self { expect: Some(expect), ..Self::of(world, &world.design.name) }
    }

    pub fn to_text(&self) -> Result<String, Diagnostic> {
        toml::to_string(self).map_err(|error| Diagnostic::error(error.to_string()))
    }
}
