//! One SVG description, saved as SVG, as PNG, or as a PDF at its true size.

mod lettering;
mod marks;
mod pdf;
mod png;
#[cfg(test)]
mod tests;
mod tiling;

use std::path::Path;

use resvg::usvg::{self, Tree};

use crate::files::{self, Diagnostic, atomic};
pub use lettering::Lettering;

/// A drawing on white. One of its units is a pixel of the PNG.
#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    svg: String,
    width: f64,
    height: f64,
    unit_millimetres: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Paper {
    #[default]
    A4,
    Letter,
}

#[derive(Clone, Copy)]
enum Format {
    Png,
    Svg,
    Pdf,
}

impl Picture {
    /// `elements` is SVG without the outer tag. Its words must come from [`Lettering`]: a `<text>`
    /// would depend on the machine's fonts, and is not drawn.
    pub fn new(elements: &str, [width, height]: [f64; 2], unit_millimetres: f64) -> Self {
        let (width, height) = (width.ceil().max(1.0), height.ceil().max(1.0));
        let size = format!("width='{width}' height='{height}'");
        let svg = format!(
            "<svg xmlns='http://www.w3.org/2000/svg' xmlns:xlink='http://www.w3.org/1999/xlink' \
             {size} viewBox='0 0 {width} {height}'>\n\
             <rect {size} fill='#fff'/>\n{elements}\n</svg>\n"
        );
        Self { svg, width, height, unit_millimetres }
    }

    /// Writes the format that the extension of `path` names. Only a PDF uses `paper`.
    pub fn save(&self, path: &Path, paper: Paper) -> Result<(), Diagnostic> {
        let bytes = match Format::of(path)? {
            Format::Png => png::encode(self),
            Format::Svg => Ok(self.svg.clone().into_bytes()),
            Format::Pdf => pdf::encode(self, paper),
        };
        atomic::write(path, &bytes.map_err(|fault| fault.in_file(path))?)
    }

    /// Its true width and height.
    pub fn millimetres(&self) -> [f64; 2] {
        [self.width, self.height].map(|units| units * self.unit_millimetres)
    }

    fn tree(&self) -> Result<Tree, Diagnostic> {
        Tree::from_str(&self.svg, &usvg::Options::default()).map_err(|error| match error {
            // The parser's own limit, which it reports in either of two ways.
            usvg::Error::ElementsLimitReached | usvg::Error::ParsingFailed(_)
                if error.to_string().contains("limit") =>
            {
                Diagnostic::error("this picture is over the limit of 1000000 shapes")
                    .with_help("save it as .svg, which has no limit")
            }
            _ => undrawable(error),
        })
    }
}

/// Refuses a name that [`Picture::save`] would, so that a caller can ask before any long work.
pub fn check_path(path: &Path) -> Result<(), Diagnostic> {
    Format::of(path).map(drop)
}

impl Format {
    fn of(path: &Path) -> Result<Self, Diagnostic> {
        let known = [("png", Self::Png), ("svg", Self::Svg), ("pdf", Self::Pdf)];
        let named = known.into_iter().find(|(extension, _)| files::has_extension(path, extension));
        named.map(|(_, format)| format).ok_or_else(|| {
            Diagnostic::error("this extension names no format for a picture")
                .in_file(path)
                .with_help("end the name with .png, .svg or .pdf")
        })
    }
}

fn undrawable(cause: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error(format!("cannot draw this picture: {cause}"))
}
