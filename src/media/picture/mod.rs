//! One SVG description, saved as SVG, as PNG, or as a PDF at its true size.

mod lettering;
mod marks;
mod pdf;
mod png;
#[cfg(test)]
mod tests;
mod tiling;

use resvg::usvg::{self, Tree};

use crate::files::{Destination, Diagnostic, Seal, Written};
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
pub enum Format {
    Png,
    Svg,
    Pdf,
}

pub const FORMATS: [(&str, Format); 3] =
    [("png", Format::Png), ("svg", Format::Svg), ("pdf", Format::Pdf)];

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

    /// Writes it in one of [`FORMATS`]. Only a PDF uses `paper`.
    pub fn save(&self, to: &Destination, paper: Paper) -> Result<Written, Diagnostic> {
        let (bytes, seal) = match to.format(&FORMATS)? {
            Format::Png => (png::encode(self), Seal::Png),
            Format::Svg => (Ok(self.svg.clone().into_bytes()), Seal::Markup),
            Format::Pdf => (pdf::encode(self, paper), Seal::Pdf),
        };
        seal.write(bytes.map_err(|fault| fault.in_file(to.path()))?, to)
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

fn undrawable(cause: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error(format!("cannot draw this picture: {cause}"))
}
