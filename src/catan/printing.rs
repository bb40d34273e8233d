//! The flags that ask for a picture of a board, and saving it.

use std::path::{Path, PathBuf};

use super::picture::{self, Look};
use super::{Board, Verdict};
use crate::files::{self, Destination, Diagnostic, Written};
use crate::launch::format::Format;
use crate::launch::{Globals, Usage, note, output};
use crate::media::picture::{FORMATS, Paper};
use crate::term;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// The side of a hex in the picture
    #[arg(short = 'l', long, value_name = "PIXELS", default_value = "400", value_parser = above_zero)]
    side: f64,
    /// The radius of a chit [default: 100, or a quarter of a side under 400]
    #[arg(short, long, value_name = "PIXELS", value_parser = above_zero)]
    radius: Option<f64>,
    /// The margin round a hex
    #[arg(short, long, value_name = "PIXELS", default_value = "5", value_parser = from_zero)]
    margin: f64,
    /// Save a one-page setup sheet for the pieces in the box, not a board to play on
    #[arg(long, requires = "config", conflicts_with_all = ["side", "radius", "margin", "rotate", "no_image"])]
    sheet: bool,
    /// The picture's name, saved in output/; .png, .svg or .pdf, or `-` for standard output
    /// [default: board.png, or setup.pdf with --sheet]
    #[arg(short, long, value_name = "NAME")]
    file: Option<PathBuf>,
    /// The picture's format, where its name does not tell
    #[arg(long, value_name = "EXTENSION", requires = "config")]
    to: Option<String>,
    /// Turn each tile and chit at random
    #[arg(short = 'R', long)]
    rotate: bool,
    /// The paper of a setup sheet, or that a PDF is tiled over
    #[arg(long, default_value = "a4")]
    paper: Paper,
    /// Save no picture
    #[arg(long, requires = "config")]
    no_image: bool,
    /// Do not open the picture
    #[arg(long)]
    no_open: bool,
}

#[derive(Clone, Copy, Default)]
pub enum Style {
    /// A board to play on.
    #[default]
    TrueSize,
    /// One page, from which to lay out real pieces.
    Sheet,
}

/// How pictures are made.
#[derive(Clone, Default)]
pub struct Printing {
    pub style: Style,
    look: Look,
    paper: Paper,
    /// The name that the user gave, if any.
    file: Option<PathBuf>,
}

/// Where the command's pictures go.
pub struct Output {
    to: Destination,
    /// Each of several boards gets its seed in its name.
    is_one_of_several: bool,
    is_to_be_opened: bool,
}

impl Args {
    pub fn printing(&self) -> Result<Printing, Usage> {
        let look = Look {
            side: self.side,
            chit_radius: self.radius.unwrap_or((self.side / 4.0).min(100.0)),
            margin: self.margin,
            turns_at_random: self.rotate,
        };
        look.check().map_err(|why| Usage(Diagnostic::error(why)))?;
        let style = if self.sheet { Style::Sheet } else { Style::TrueSize };
        Ok(Printing { style, look, paper: self.paper, file: self.file.clone() })
    }

    /// For `count` boards that are also printed in `format`. There is none if no picture is wanted.
    pub fn output(
        &self,
        printing: &Printing,
        count: u32,
        format: Format,
        globals: &Globals,
    ) -> Result<Option<Output>, Usage> {
        let to = globals.destination(printing.path("png")).in_format(self.to.clone());
        output::format(&to, &FORMATS)?;
        if self.no_image {
            return Ok(None);
        }
        if format == Format::Json {
            output::leave_standard_output(&to, "--format json")?;
        }
        if count > 1 && to.is_stream() {
            return Err(Usage(Diagnostic::error("--count needs a file for each picture")));
        }
        let is_to_be_opened = !self.no_open && count == 1 && !to.is_stream() && has_viewer();
        Ok(Some(Output { to, is_one_of_several: count > 1, is_to_be_opened }))
    }
}

impl Printing {
    /// Where its picture goes. A true-size one that the user has not named has `extension`.
    pub fn path(&self, extension: &str) -> PathBuf {
        let file = self.file.clone().unwrap_or_else(|| match self.style {
            Style::TrueSize => Path::new("board").with_extension(extension),
            Style::Sheet => "setup.pdf".into(),
        });
        let folder = if files::is_standard_stream(&file) { "" } else { "output" };
        Path::new(folder).join(file)
    }

    pub fn save(
        &self,
        board: &Board,
        verdict: &Verdict,
        to: &Destination,
    ) -> Result<Written, Diagnostic> {
        let picture = match self.style {
            Style::TrueSize => picture::picture(board, &self.look),
            Style::Sheet => picture::sheet(board, verdict, self.paper),
        };
        picture.save(to, self.paper)
    }
}

impl Output {
    pub fn is_standard_output(&self) -> bool {
        self.to.is_standard_output()
    }

    pub fn save(
        &self,
        printing: &Printing,
        board: &Board,
        verdict: &Verdict,
    ) -> anyhow::Result<()> {
        let mut path = self.to.path().to_owned();
        if self.is_one_of_several {
            let extension = path.extension().unwrap_or_default().to_string_lossy();
            path =
                path.with_file_name(format!("{}-{}.{extension}", files::stem(&path), board.seed));
        }
        let written = printing.save(board, verdict, &self.to.renamed(path.clone()))?;
        note(&format!("wrote {}", written.names()));
        if self.is_to_be_opened && open::that_detached(&path).is_err() {
            note("warning: no program here opens it");
        }
        Ok(())
    }
}

/// Whether there is anyone to see a picture that is opened.
fn has_viewer() -> bool {
    let has_display = cfg!(any(windows, target_os = "macos"))
        || ["DISPLAY", "WAYLAND_DISPLAY"]
            .iter()
            .any(|name| std::env::var_os(name).is_some_and(|value| !value.is_empty()));
    has_display && term::environment::lack_of_terminal().is_none()
}

fn from_zero(text: &str) -> Result<f64, &'static str> {
    let number = text.parse().ok().filter(|number: &f64| number.is_finite() && *number >= 0.0);
    number.ok_or("it must be a number from 0 up")
}

pub fn above_zero(text: &str) -> Result<f64, &'static str> {
    from_zero(text).ok().filter(|&number| number > 0.0).ok_or("it must be a number above 0")
}
