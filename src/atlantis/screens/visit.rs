//! Opens the right scene for a path.

use std::path::{Path, PathBuf};

use super::amending::overview;
use super::handover::Handover;
use super::{Client, Participation};
use crate::atlantis::client::{Archive, Host, TurnPlanner, rules_for};
use crate::atlantis::game::FactionId;
use crate::atlantis::master::folder;
use crate::atlantis::master::folder::{GAME_IN, GAME_OUT};
use crate::atlantis::report::Report;
use crate::atlantis::rules::Rules;
use crate::content::Content;
use crate::files::Diagnostics;
use crate::term::Scene;

/// People are enrolled before computers.
pub const FIRST_PLAYER: FactionId = FactionId(3);

/// A game folder, a folder of reports or one report, and how to look at it.
#[derive(Default)]
pub struct Visit {
    pub path: PathBuf,
    pub faction: Option<FactionId>,
    pub is_all_seeing: bool,
    /// For reports with no game beside them.
    pub rules: Option<PathBuf>,
}

impl Visit {
    pub fn open(&self, content: &Content) -> Result<Box<dyn Scene>, Diagnostics> {
        let is_save = [GAME_IN, GAME_OUT].iter().any(|name| self.path.ends_with(name));
        let path = self.path.parent().filter(|_| is_save).unwrap_or(&self.path);
        let path = if path.as_os_str().is_empty() { Path::new(".") } else { path };
        if Host::is_game(path) && self.is_all_seeing {
            let game = folder::latest(path)?;
            let mut planner = overview(&game);
            // The report has the month's battles, which the game does not keep.
            let report =
                Report::text_at(&path.join("report.1")).ok().and_then(|it| Report::read(&it).ok());
            planner.report.battles =
                report.filter(|it| it.date == planner.report.date).unwrap_or_default().battles;
            return Ok(Box::new(Client::new(planner, Participation::Watcher)));
        }
        if Host::is_game(path) && self.faction.is_none() {
            return sit_down(Host::open(path)?);
        }
        let archive =
            Archive::open(path, self.is_all_seeing.then_some(FactionId::GUARDS).or(self.faction))?;
        let unread = archive.unread.first().map(|fault| format!("Left out: {}", fault.brief()));
        let mut client = self.client(archive, content)?;
        client.message = unread.map(|text| (text, true));
        Ok(client.into_scene())
    }

    /// Under the rules of the game that lies beside the report, or else those that suit it best.
    fn client(&self, archive: Archive, content: &Content) -> Result<Client, Diagnostics> {
        let home =
            archive.path.parent().filter(|&home| self.rules.is_none() && Host::is_game(home));
        let game = home.and_then(|home| folder::latest(home).ok());
        let is_exact = game.is_some();
        let rules = match (game, &self.rules) {
            (Some(game), _) => game.rules,
            (None, Some(name)) => Rules::load(content, name, &[])?.into(),
            (None, None) => rules_for(content, &archive.report)?.into(),
        };
        if !FactionId(archive.report.faction.number).is_player() {
            let planner = TurnPlanner::viewing(archive.report, archive.chart, rules);
            return Ok(Client::new(planner, Participation::Watcher));
        }
        let open = if is_exact { TurnPlanner::under } else { TurnPlanner::open };
        Ok(Client::new(open(archive, rules)?, Participation::Correspondent))
    }
}

pub fn sit_down(host: Host) -> Result<Box<dyn Scene>, Diagnostics> {
    if host.seats.len() > 1 && host.ending.is_none() {
        let seat = host.seat_reached();
        return Ok(Box::new(Handover::new(host, seat)));
    }
    let faction = host.seats.first().map_or(FIRST_PLAYER, |seat| FactionId(seat.number));
    Ok(Client::seated(host, faction)?.into_scene())
}
