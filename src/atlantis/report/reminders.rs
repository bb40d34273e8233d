//! What the head of a report says of the faction's place in the game, in the words that clients know.

use crate::atlantis::rules::words::words;

words!(
    /// Why a report is a faction's last, by the words that JSON reports have for it.
    Ending {
        Quit = "quit order",
        Removed = "quit by gm",
        Restarted = "quit and restart",
        Won = "won game",
        GameOver = "game over",
    }
);

const ELIMINATED: &str = "I'm sorry, your faction has been eliminated.";

#[derive(Clone, Copy, Debug, Default)]
pub struct Reminders {
    pub lacks_times: bool,
    pub lacks_password: bool,
    /// The turns that it can still go without orders, once they are few.
    pub turns_left: Option<i64>,
    pub ending: Option<Ending>,
}

impl Reminders {
    pub fn notices(self) -> Vec<String> {
        let mut notices = Vec::new();
        if self.lacks_times {
            notices.push("Note: The Times is not being sent to you.".into());
        }
        if self.lacks_password {
            notices.push("REMINDER: You have not set a password for your faction!".into());
        }
        if let Some(turns) = self.turns_left {
            notices.push(format!(
                "WARNING: You have {turns} turns until your faction is automatically removed due \
                 to inactivity!"
            ));
        }
        let farewell = self.ending.map_or(&[][..], Ending::farewell);
        notices.extend(farewell.iter().map(|&line| line.to_owned()));
        notices
    }
}

impl Ending {
    fn farewell(self) -> &'static [&'static str] {
        match self {
            Self::Quit | Self::Removed => &[
                ELIMINATED,
                "If you wish to restart, please let the Gamemaster know, and you will be restarted \
                 for the next available turn.",
            ],
            Self::Restarted => {
                &["You restarted your faction this turn. This faction has been removed, and a new \
                 faction has been started for you. (Your new faction report will come in a \
                 separate message.)"]
            }
            Self::Won => &["Congratulations, you have won the game!"],
            Self::GameOver => {
                &["I'm sorry, the game has ended. Better luck in the next game you play!"]
            }
        }
    }
}

/// Whether the next notice follows this one with no blank line.
pub fn runs_on(notice: &str) -> bool {
    notice == ELIMINATED
}
