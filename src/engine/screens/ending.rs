//! The end of a run: its record, the last words and the score table.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use ratatui::style::Style;

use super::Play;
use crate::engine::loader::Loader;
use crate::engine::playthrough::RunResult;
use crate::engine::world::{Call, Game, World};
use crate::engine::{records, saves};
use crate::english::counted;
use crate::files::{Diagnostic, printable};
use crate::random::Seed;
use crate::term::prompt::{Prompt, Reply, stay};
use crate::term::widgets::{self, ACCENT, ALARM, Page, QUIET};
use crate::term::{Context, Next};

const ROWS: usize = 20;

pub struct Records {
    folder: PathBuf,
    /// How a record names its game.
    game: String,
    latest: Option<PathBuf>,
}

impl Records {
    pub fn new(data_folder: &Path, loader: &Loader, game: &Game) -> Self {
        let path = loader.path().or(loader.pack()).and_then(|path| path.canonicalize().ok());
        let name =
            path.map_or_else(|| game.design.name.clone(), |it| it.to_string_lossy().into_owned());
        Self { folder: saves::records_folder(data_folder, loader, game), game: name, latest: None }
    }

    fn page(&self) -> Page {
        let mut page = Page::new("Scores");
        let table = records::table(&self.folder);
        let widest = table.iter().map(|(_, seed, _)| seed.to_string().len()).fold(4, usize::max);
        page.add(
            format!("{:>3} {:>6} {:>6}  {:<widest$}  ending", "", "score", "turns", "seed"),
            QUIET,
        );
        for (rank, (result, seed, path)) in (1..).zip(table) {
            let is_latest = Some(&path) == self.latest.as_ref();
            let score = result.score.map_or("-".to_owned(), |score| score.to_string());
            let words = widgets::clipped(&printable(&result.text), 55 - widest);
            let seed = seed.to_string();
            let row = format!("{rank:>3} {score:>6} {:>6}  {seed:<widest$}  {words}", result.turns);
            if rank <= ROWS || is_latest {
                page.add(row, if is_latest { ACCENT } else { Style::new() });
            }
        }
        if let Some(path) = &self.latest {
            page.add(
                format!(
                    "\nTo watch this run: duskcast replay {}",
                    printable(&path.to_string_lossy())
                ),
                QUIET,
            );
        }
        page
    }
}

fn score(world: &mut World) -> Option<i64> {
    let hook = world.design.score.clone()?;
    world.dry_run(|world| world.number(&hook)).ok()
}

fn summary(world: &mut World) -> String {
    let Some(words) = world.design.screen.summary.clone() else {
        let score = score(world).map(|score| format!(" Score {score}."));
        return format!("{}.{}", counted(world.turn(), "turn"), score.unwrap_or_default());
    };
    let text = world.dry_run(|world| world.fill(&words, &Call::default()));
    text.unwrap_or_else(|halt| Diagnostic::from(halt).brief())
}

impl Play {
    /// Writes the run's record, if it has just ended.
    pub(super) fn note_ending(&mut self) {
        let summary = summary(&mut self.world);
        let (Some(ending), Some(records)) = (self.world.ending().cloned(), &mut self.records)
        else {
            return;
        };
        let result = RunResult {
            won: ending.won,
            text: ending.text,
            turns: self.world.turn(),
            score: score(&mut self.world),
            summary,
        };
        match records::write(&records.folder, &self.world, &records.game, result) {
            Ok(path) => records.latest = Some(path),
            Err(fault) => self.log.add(format!("Not recorded. {}", fault.brief()), ALARM),
        }
    }

    pub(super) fn show_ending(&mut self, context: &Context) {
        let design = Rc::clone(&self.world.design);
        let Some(ending) = self.world.ending().cloned() else { return };
        let summary = summary(&mut self.world);
        let seed = self.world.seed();
        let title = if ending.won { &design.screen.won } else { &design.screen.lost };
        let (text, whole) =
            self.boxed(title, &format!("{}\n\n{summary}\n\nSeed {seed}", ending.text), context);

        let leave = || -> Reply<Self> { Rc::new(|_, _| Next::Back) };
        let scores: Reply<Self> =
            Rc::new(|play, _| play.records.as_ref().map_or(Next::Stay, |it| Next::push(it.page())));
        let read: Reply<Self> = Rc::new(move |_, _| {
            let mut page = Page::new("The end");
            page.add(format!("{}\n\n{summary}", ending.text), Style::new());
            Next::push(page)
        });
        let answers = [
            whole.map(|_| ("Read it all", read)),
            Some(("A new run", stay(|play: &mut Self| play.start_over(Seed::draw())))),
            Some(("The same seed again", stay(move |play: &mut Self| play.start_over(seed)))),
            design.score.is_some().then(|| {
                ("The seed of the day", stay(|play: &mut Self| play.start_over(Seed::today())))
            }),
            self.records.is_some().then_some(("The scores", scores)),
            Some(("Leave", leave())),
        ];
        self.prompt =
            Some(Prompt::choose(title, &text, answers.into_iter().flatten()).or_else(leave()));
        context.stop_held_key();
    }
}
