//! One guard: its mood, and what it means to do next.

use serde::{Deserialize, Serialize};

use super::Rules;
use super::paths::GuardPaths;
use crate::content::notes::{Duty, Post};
use crate::grid::{Cell, Facing};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mood {
    Calm,
    Asleep,
    /// Going to look at `spot`. It gives up when its patience runs out.
    Suspicious {
        spot: Cell,
        patience: i32,
    },
    /// Running to where the thief last was, to seize them.
    Hunting {
        spot: Cell,
        patience: i32,
    },
    Dazed {
        turns: i32,
    },
    Out {
        is_found: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pose {
    pub at: Cell,
    pub facing: Facing,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Guard {
    pub kind: String,
    pub pose: Pose,
    /// Settled a turn ahead and shown to the player. Only a hunter departs from it.
    pub next: Pose,
    pub mood: Mood,
    /// How near it is to hunting.
    pub alarm: i32,
    pub has_moved: bool,
    pub sees_thief: bool,
    /// Where the player last saw it, for as long as it stays there.
    pub last_seen_at: Option<Cell>,
    duty: Duty,
    /// Its post, then the rest of a patrol's round; and which of them it is making for.
    round: Vec<Cell>,
    leg: usize,
    post_facing: Facing,
}

impl Guard {
    pub fn posted(post: &Post, rules: &Rules) -> Self {
        let pose = Pose { at: post.at, facing: post.facing };
        Self {
            kind: rules.kind(post.kind.as_deref().unwrap_or_default()).name.clone(),
            pose,
            next: pose,
            mood: if post.duty == Duty::Sleep { Mood::Asleep } else { Mood::Calm },
            alarm: 0,
            has_moved: false,
            sees_thief: false,
            last_seen_at: None,
            duty: post.duty,
            round: [post.at].into_iter().chain(post.route.iter().copied()).collect(),
            leg: 0,
            post_facing: post.facing,
        }
    }

    /// Every cell that it is at, or has in mind.
    pub(super) fn places(&self) -> impl Iterator<Item = Cell> {
        let spot = match self.mood {
            Mood::Suspicious { spot, .. } | Mood::Hunting { spot, .. } => Some(spot),
            _ => None,
        };
        let own = [self.pose.at, self.next.at].into_iter().chain(spot).chain(self.last_seen_at);
        own.chain(self.round.iter().copied())
    }

    pub fn is_looking(&self) -> bool {
        matches!(self.mood, Mood::Calm | Mood::Suspicious { .. } | Mood::Hunting { .. })
    }

    pub fn is_hunting(&self) -> bool {
        matches!(self.mood, Mood::Hunting { .. })
    }

    pub fn is_out(&self) -> bool {
        matches!(self.mood, Mood::Out { .. })
    }

    /// Whether `cell` is behind its shoulders.
    pub fn has_back_to(&self, cell: Cell) -> bool {
        let (dx, dy) = self.pose.facing.delta();
        let at = self.pose.at;
        (cell.x - at.x) * dx + (cell.y - at.y) * dy < 0
    }

    /// The steps that it takes on this turn of a hunt.
    pub fn pace(&self, turn: u32, rules: &Rules) -> i32 {
        (rules.kind(&self.kind).pace + (turn % 2) as i32) / 2
    }

    /// Has it look into something at `spot`. Returns whether that is news to it.
    pub fn alert(&mut self, spot: Cell, rules: &Rules) -> bool {
        let was_at_ease = matches!(self.mood, Mood::Calm | Mood::Asleep);
        match self.mood {
            Mood::Hunting { .. } => self.hunt(spot, rules),
            Mood::Dazed { .. } | Mood::Out { .. } => {}
            _ => {
                self.mood = Mood::Suspicious {
                    spot,
                    patience: rules.alarm.search + 2 * self.pose.at.steps_to(spot),
                }
            }
        }
        was_at_ease
    }

    pub fn hunt(&mut self, spot: Cell, rules: &Rules) {
        self.mood = Mood::Hunting { spot, patience: rules.alarm.chase };
        self.alarm = rules.alarm.hunt_at;
    }

    /// Lets a turn go by. Returns whether it has just given up.
    pub(super) fn cool(&mut self, rules: &Rules) -> bool {
        let at = self.pose.at;
        let search = rules.alarm.search;
        self.mood = match self.mood {
            Mood::Dazed { turns: ..=1 } => Mood::Suspicious { spot: at, patience: search },
            Mood::Dazed { turns } => Mood::Dazed { turns: turns - 1 },
            _ if self.sees_thief => return false,
            Mood::Hunting { spot, patience } if patience <= 1 || at == spot => {
                // Still on edge, but a far glimpse no longer starts the hunt again at once.
                self.alarm = (rules.alarm.hunt_at - 2).max(0);
                Mood::Suspicious { spot: at, patience: search }
            }
            Mood::Hunting { spot, patience } => Mood::Hunting { spot, patience: patience - 1 },
            Mood::Suspicious { patience: ..=1, .. } => {
                self.mood = Mood::Calm;
                self.alarm = 0;
                return true;
            }
            Mood::Suspicious { spot, patience } if at.steps_to(spot) <= 1 => {
                Mood::Suspicious { spot, patience: patience.min(search) - 1 }
            }
            Mood::Suspicious { spot, patience } => {
                Mood::Suspicious { spot, patience: patience - 1 }
            }
            Mood::Calm if self.duty == Duty::Sleep && self.round.first() == Some(&at) => {
                Mood::Asleep
            }
            mood => mood,
        };
        false
    }

    /// Settles its next pose. `is_free` says which cells no other guard is making for.
    pub(super) fn plan(
        &mut self,
        turn: u32,
        paths: &mut GuardPaths,
        rules: &Rules,
        is_free: impl Fn(Cell) -> bool,
    ) {
        let Pose { at, facing } = self.pose;
        let stand = |facing| Pose { at, facing };
        let mut walk = |goal: Cell| {
            let steps = paths.towards(at, goal);
            // Two who meet in a doorway squeeze past, rather than wait for ever.
            let heading = steps
                .iter()
                .copied()
                .find(|&step| is_free(at.step(step)))
                .or(steps.first().copied().filter(|_| turn.is_multiple_of(3)));
            steps
                .first()
                .map(|_| heading.map_or(stand(facing), |heading| self.pose.heading(heading)))
        };
        let goal = self.round.get(self.leg).copied().unwrap_or(at);
        let is_patrol = self.duty == Duty::Patrol;
        self.next = match self.mood {
            Mood::Asleep | Mood::Dazed { .. } | Mood::Out { .. } => self.pose,
            // It stops to stare, which gives the thief a moment to get away.
            Mood::Suspicious { spot, .. } if self.sees_thief => {
                stand(Facing::towards(at, spot).unwrap_or(facing))
            }
            Mood::Suspicious { spot, .. } => (at.steps_to(spot) > 1)
                .then(|| walk(spot))
                .flatten()
                .unwrap_or(stand(facing.turned(1))),
            Mood::Hunting { spot, .. } => paths
                .towards(at, spot)
                .first()
                .map_or(self.pose, |&facing| Pose { at: at.step(facing), facing }),
            Mood::Calm => match walk(goal) {
                Some(pose) => pose,
                None if is_patrol => {
                    self.leg = self.leg.wrapping_add(1) % self.round.len().max(1);
                    self.pose
                }
                None => {
                    // Posts differ, so that the guards on watch do not all turn together.
                    let beat = (turn / rules.alarm.sweep as u32).wrapping_add((at.x + at.y) as u32);
                    stand(self.pose.turned_to(
                        self.post_facing.turned([0, 1, 2, 1, 0, -1, -2, -1][beat as usize % 8]),
                        1,
                    ))
                }
            },
        };
    }
}

impl Pose {
    /// A step that way; or, if that is a sharp turn, only part of the turn.
    fn heading(self, heading: Facing) -> Self {
        if self.turned_to(heading, 1) == heading {
            Self { at: self.at.step(heading), facing: heading }
        } else {
            Self { facing: self.turned_to(heading, 2), ..self }
        }
    }

    fn turned_to(self, wanted: Facing, most: i32) -> Facing {
        let clockwise = (wanted as i32 - self.facing as i32 + 3).rem_euclid(8) - 3;
        self.facing.turned(clockwise.clamp(-most, most))
    }
}
