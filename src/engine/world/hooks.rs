//! Runs a game's scripts, and counts their work.

use std::rc::Rc;

use super::{Call, Code, Outcome, World, message};
use crate::engine::design::{Hook, Piece, Script, Words};
use crate::engine::value::{ThingId, Value};
use crate::files::{Diagnostic, Text};

const DEEPEST_HOOK: u32 = 100;

impl World {
    /// The thing whose hook is running.
    pub(crate) fn speaker(&self) -> Option<ThingId> {
        self.speaker
    }

    /// What a script gives. Whatever it changes is undone.
    #[cfg(feature = "scripts")]
    pub fn evaluate(&mut self, script: &str) -> Outcome<Value> {
        self.dry_run(|world| world.run_text(script, Value::Nothing))
    }

    pub(crate) fn run_text(&mut self, script: &str, detail: Value) -> Outcome<Value> {
        let script = Script::file(Text::new("script", script).into());
        self.interpret(&script, &Call { detail, ..Call::default() })
    }

    /// Runs a line of script from the console, and keeps what it changes.
    pub(crate) fn command(&mut self, line: &str, me: ThingId) -> Outcome<Value> {
        let script = Script::file(Text::new("script", line).into());
        let call = Call { me: Some(me), ..Call::default() };
        let mut value = Value::Nothing;
        self.attempt(&mut |world| {
            value = world.interpret(&script, &call)?;
            Ok(())
        })?;
        Ok(value)
    }

    /// Counts work against the limit for one action.
    pub(crate) fn charge(&self, steps: usize) -> Result<(), Diagnostic> {
        self.code.steps.update(|left| left - steps as i64);
        if self.code.steps.get() < 0 { Err(Code::overrun()) } else { Ok(()) }
    }

    /// Runs a hook. Once the game has ended, only a hook that is still running can set off another.
    pub(crate) fn run(&mut self, hook: &Hook, call: &Call) -> Outcome<Value> {
        if self.hooks_deep == 0 && self.progress.ending.is_some() {
            return Ok(Value::Nothing);
        }
        self.interpret(hook, call)
    }

    fn interpret(&mut self, hook: &Hook, call: &Call) -> Outcome<Value> {
        if self.hooks_deep >= DEEPEST_HOOK {
            let message = format!("hooks have set off other hooks over {DEEPEST_HOOK} deep");
            return Err(hook.blame((1, 1), Diagnostic::error(message)).into());
        }
        self.hooks_deep += 1;
        let outer = std::mem::replace(&mut self.speaker, call.me);
        let outcome = (Rc::clone(&self.code).interpreter)(self, hook, call);
        self.speaker = outer;
        self.hooks_deep -= 1;
        outcome
    }

    /// Runs a hook of `me`'s kind, and says whether it has one.
    pub(crate) fn fire(
        &mut self,
        me: ThingId,
        hook: &str,
        who: Option<ThingId>,
        detail: Value,
    ) -> Outcome<bool> {
        let Some(hook) = self.thing(me).kind.on.get(hook).cloned() else { return Ok(false) };
        self.run(&hook, &Call { me: Some(me), who, detail }).map(|_| true)
    }

    /// Runs a hook of the game, and says whether it has one.
    pub(crate) fn fire_game(&mut self, hook: &str, detail: Value) -> Outcome<bool> {
        let Some(hook) = self.design.on.get(hook).cloned() else { return Ok(false) };
        self.run(&hook, &Call { detail, ..Call::default() }).map(|_| true)
    }

    /// Whether an `if` holds.
    pub(crate) fn holds(&mut self, condition: Option<&Hook>, call: &Call) -> Outcome<bool> {
        let Some(hook) = condition else { return Ok(true) };
        Ok(self.interpret(hook, call)?.switch().map_err(|fault| hook.blame((1, 1), fault))?)
    }

    pub(crate) fn number(&mut self, hook: &Hook) -> Outcome<i64> {
        let value = self.interpret(hook, &Call::default())?;
        Ok(value.whole().map_err(|fault| hook.blame((1, 1), fault))?)
    }

    pub(crate) fn fill(&mut self, words: &Words, call: &Call) -> Outcome<String> {
        let mut text = String::new();
        for piece in &words.0 {
            match piece {
                Piece::Text(plain) => text += plain,
                Piece::Script(hook) => text += &self.interpret(hook, call)?.to_string(),
            }
        }
        Ok(message(&text))
    }
}
