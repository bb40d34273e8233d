use std::collections::BTreeMap;

use super::{Action, Key};

/// Which keys ask for which actions: each action's defaults, unless it has been rebound.
///
/// ```
/// use duskcast::term::{Action, KeyMap};
///
/// const JUMP: Action = Action::new("jump", "jump a gap", &["space"]);
/// let mut keys = KeyMap::default();
/// keys.bind("jump", ["j".parse()?]);
/// assert_eq!(keys.action("j".parse()?, &[JUMP]), Some(JUMP));
/// assert_eq!(keys.action("space".parse()?, &[JUMP]), None);
/// # Ok::<(), duskcast::Diagnostic>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct KeyMap {
    rebound: BTreeMap<String, Vec<Key>>,
}

impl KeyMap {
    /// Gives the action called `name` these keys in place of its own.
    pub fn bind(&mut self, name: &str, keys: impl IntoIterator<Item = Key>) {
        self.rebound.insert(name.to_owned(), keys.into_iter().collect());
    }

    /// The names that have been given keys.
    pub(crate) fn rebound(&self) -> impl Iterator<Item = &str> {
        self.rebound.keys().map(String::as_str)
    }

    /// The keys of `action`, the one to show first.
    pub fn keys(&self, action: Action) -> Vec<Key> {
        let defaults = || action.default_keys().iter().filter_map(|key| key.parse().ok()).collect();
        self.rebound.get(action.name()).cloned().unwrap_or_else(defaults)
    }

    /// The key to name for `action`: by choice, one that no other action has been given.
    pub(super) fn shown(&self, action: Action) -> Option<Key> {
        let is_taken = |key: &Key| {
            self.rebound.iter().any(|(name, keys)| name != action.name() && keys.contains(key))
        };
        self.keys(action).into_iter().min_by_key(is_taken)
    }

    /// Which of `actions` a key asks for. A rebound action wins over a default; then the first does.
    ///
    /// A Russian, Ukrainian, Belarusian or Greek letter that asks for none acts as the Latin one on its key.
    pub fn action(&self, key: Key, actions: &[Action]) -> Option<Action> {
        let given = |key| {
            let bound = actions.iter().copied().filter(|&action| self.binds(key, action));
            bound.min_by_key(|action| !self.rebound.contains_key(action.name()))
        };
        given(key).or_else(|| given(key.twin()?))
    }

    fn binds(&self, key: Key, action: Action) -> bool {
        match self.rebound.get(action.name()) {
            Some(keys) => keys.contains(&key),
            None => {
                action.default_keys().iter().any(|it| it.parse().is_ok_and(|it: Key| it == key))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_letter_of_another_layout_acts_as_the_latin_one_unless_it_is_bound() {
        let mut keys = KeyMap::default();
        keys.bind("help", ["ф".parse().unwrap()]);
        let actions = [&Action::MOVES[..], &Action::RUNS, &Action::EVERYWHERE].concat();
        let name = |key: &str| keys.action(key.parse().unwrap(), &actions).map(Action::name);
        assert_eq!(
            ["в", "В", "δ", "ctrl-с", "ф", "a"].map(name),
            ["right", "run-right", "right", "quit", "help", "left"].map(Some)
        );
    }
}
