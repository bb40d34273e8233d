//! Writes a turn's reports, on every core.

use std::path::{Path, PathBuf};

use super::{Options, Transaction};
use crate::atlantis::game::{FactionId, Game, TemplateStyle};
use crate::atlantis::parallel;
use crate::atlantis::report::{Form, Reporter, Sink};
use crate::atlantis::rules::ReportFormat;
use crate::files::{self, Diagnostic};

/// The names of the files that were written.
type Names = Result<Vec<PathBuf>, Diagnostic>;

pub struct ReportWriter<'a> {
    /// Where copies go, if any do.
    turn_folder: Option<&'a Path>,
    transaction: &'a Transaction,
    options: Options,
    forms: &'static [Form],
}

/// The names of the reports and templates in a folder.
pub fn found_in(folder: &Path) -> Vec<PathBuf> {
    let output = |path: PathBuf| {
        let name = path.file_name()?.to_str()?;
        let (stem, number) = name.trim_end_matches(".json").split_once('.')?;
        let is_output = ["report", "template"].contains(&stem) && number.parse::<u32>().is_ok();
        (is_output && !path.is_dir()).then(|| name.into())
    };
    files::entries(folder).into_iter().filter_map(output).collect()
}

fn report_name(id: FactionId, form: Form) -> PathBuf {
    match form {
        Form::Text => format!("report.{id}").into(),
        Form::Json => format!("report.{id}.json").into(),
    }
}

fn template_name(id: FactionId) -> PathBuf {
    format!("template.{id}").into()
}

impl<'a> ReportWriter<'a> {
    pub fn new(
        game: &Game,
        turn_folder: Option<&'a Path>,
        transaction: &'a Transaction,
        options: Options,
    ) -> Self {
        let has_json =
            options.json || game.rules.settings.reports.report_format == ReportFormat::TextAndJson;
        let forms = if has_json { &[Form::Text, Form::Json][..] } else { &[Form::Text] };
        Self { turn_folder, transaction, options, forms }
    }

    /// The files that the coming turn will write, unless its orders change that.
    pub fn expected(&self, game: &Game) -> Vec<PathBuf> {
        let reports = |id| self.forms.iter().map(move |&form| report_name(id, form));
        let templates = game.players().filter(|&id| game[id].template != TemplateStyle::Off);
        game.readers().flat_map(reports).chain(templates.map(template_name)).collect()
    }

    pub fn prepare(&self, names: &[PathBuf]) {
        for name in names {
            self.places(name).for_each(|place| self.transaction.prepare(name, &place));
        }
    }

    /// Stages the reports and the templates.
    pub fn write(&self, reporter: &Reporter) -> Names {
        let readers: Vec<_> = reporter.readers().into_iter().zip(1..).collect();
        let write = |&(id, nth): &(FactionId, usize)| {
            self.options.tell(&format!("Writing report {nth} of {}", readers.len()));
            match id.is_player() {
                true => self.write_for_player(reporter, id),
                false => self.write_for_master(reporter),
            }
        };
        let names = parallel::map(&readers, write);
        Ok(names.into_iter().collect::<Result<Vec<_>, _>>()?.concat())
    }

    fn write_for_player(&self, reporter: &Reporter, id: FactionId) -> Names {
        let write = |name, text: &str| self.write_file(name, &|put| put(text));
        let (text, template) = reporter.text_and_template(id);
        let reports = self.forms.iter().map(|&form| match form {
            Form::Text => write(report_name(id, form), &text),
            Form::Json => write(report_name(id, form), &reporter.json(&reporter.report(id))),
        });
        let mut names = reports.collect::<Names>()?;
        if let Some(template) = template {
            names.push(write(template_name(id), &template)?);
        }
        Ok(names)
    }

    fn write_for_master(&self, reporter: &Reporter) -> Names {
        let write = |&form| {
            let name = report_name(FactionId::GUARDS, form);
            self.write_file(name, &|put| reporter.write_for_master(form, put))
        };
        self.forms.iter().map(write).collect()
    }

    /// Writes a file, and any copy of it, from the pieces that `fill` gives.
    fn write_file(
        &self,
        name: PathBuf,
        fill: &dyn Fn(Sink) -> Result<(), Diagnostic>,
    ) -> Result<PathBuf, Diagnostic> {
        let files = self.places(&name).map(|place| self.transaction.start(&name, &place));
        let mut files = files.collect::<Result<Vec<_>, _>>()?;
        fill(&mut |piece| files.iter_mut().try_for_each(|file| file.write(piece.as_bytes())))?;
        files.into_iter().try_for_each(|file| self.transaction.end(file))?;
        Ok(name)
    }

    fn places(&self, name: &Path) -> impl Iterator<Item = PathBuf> {
        std::iter::once(name.to_owned()).chain(self.turn_folder.map(|folder| folder.join(name)))
    }
}
