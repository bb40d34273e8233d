use std::path::{Path, PathBuf};
use std::{fmt, io};

use annotate_snippets::{AnnotationKind, Level, Origin, Renderer, Snippet};
use unicode_width::UnicodeWidthChar;

/// A long line is cut down to this many columns round its fault.
const WIDTH: usize = 76;

/// One fault in a file: where it is, its cause, and what to do about it.
///
/// It displays as a compiler's message does, and never holds a control character from the file.
///
/// ```
/// use duskcast::content::Mask;
///
/// let faults = Mask::parse("@_\n_?").unwrap_err();
/// let fault = faults.iter().next().unwrap();
/// assert_eq!(fault.position(), Some((2, 2)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic(Box<Parts>);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Parts {
    severity: Severity,
    message: String,
    file: Option<PathBuf>,
    place: Option<Place>,
    help: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Severity {
    #[default]
    Error,
    Warning,
    Note,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Place {
    line: usize,
    column: usize,
    /// The line to a little past the fault, and the fault's byte offset in it.
    excerpt: String,
    caret: usize,
}

impl Diagnostic {
    /// An error with no place yet.
    pub fn error(message: impl AsRef<str>) -> Self {
        Self(Box::new(Parts { message: printable(message.as_ref()), ..Parts::default() }))
    }

    /// Names the file that the fault is in.
    #[must_use]
    pub fn in_file(mut self, file: impl Into<PathBuf>) -> Self {
        self.0.file = Some(file.into());
        self
    }

    /// Adds advice on mending it.
    #[must_use]
    pub fn with_help(mut self, help: impl AsRef<str>) -> Self {
        self.0.help = Some(printable(help.as_ref()));
        self
    }

    /// The cause, in one line.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The file that the fault is in.
    pub fn file(&self) -> Option<&Path> {
        self.0.file.as_deref()
    }

    /// The line and the column, both counted from 1.
    pub fn position(&self) -> Option<(usize, usize)> {
        self.0.place.as_ref().map(|place| (place.line, place.column))
    }

    /// Names `file`, unless it names one already.
    #[cfg(feature = "cli")]
    pub(crate) fn or_in_file(self, file: &Path) -> Self {
        if self.file().is_some() { self } else { self.in_file(file) }
    }

    pub(crate) fn warning(message: impl AsRef<str>) -> Self {
        Self(Box::new(Parts { severity: Severity::Warning, ..*Self::error(message).0 }))
    }

    pub(crate) fn note(message: impl AsRef<str>) -> Self {
        Self(Box::new(Parts { severity: Severity::Note, ..*Self::error(message).0 }))
    }

    pub(crate) fn severity(&self) -> Severity {
        self.0.severity
    }

    /// The file's own name, the place and the cause in one line, for where there is little room.
    pub(crate) fn brief(&self) -> String {
        let name =
            self.file().and_then(Path::file_name).map(|name| printable(&name.to_string_lossy()));
        let place =
            self.position().map(|(line, column)| format!(":{line}:{column}")).unwrap_or_default();
        name.map(|name| format!("{name}{place}: ")).unwrap_or_default() + self.message()
    }

    pub(crate) fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    pub(crate) fn io(doing: &str, file: &Path, error: &io::Error) -> Self {
        let cause = error.to_string();
        let cause = cause.split(" (os error").next().unwrap_or_default().to_lowercase();
        Self::error(format!("cannot {doing}: {cause}")).in_file(file)
    }

    #[cfg(feature = "cli")]
    pub(crate) fn unwritten(file: &Path, error: &io::Error) -> Self {
        Self::io("write this file", file, error)
    }

    /// Points at a column of `source`, which is the text of line `line`.
    pub(crate) fn at(mut self, line: usize, column: usize, source: &str) -> Self {
        let mut rest = source.chars().map(visible);
        let mut excerpt: String = rest.by_ref().take(column - 1).collect();
        let caret = excerpt.len();
        excerpt.extend(rest.take(2 * WIDTH));
        self.0.place = Some(Place { line, column, excerpt, caret });
        self
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Parts { severity, message, file, place, help } = &*self.0;
        let level = match severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
            Severity::Note => Level::NOTE,
        };
        let mut group = annotate_snippets::Group::with_title(level.primary_title(message));
        let path = file.as_ref().map(|file| printable(&file.to_string_lossy()));
        if let Some(Place { line, excerpt, caret, .. }) = place {
            let length = excerpt[*caret..].chars().next().map_or(0, char::len_utf8);
            let mark = AnnotationKind::Primary.span(*caret..caret + length);
            group = group
                .element(Snippet::source(excerpt).path(path).line_start(*line).annotation(mark));
        } else if let Some(path) = path {
            group = group.element(Origin::path(path));
        }
        if let Some(help) = help {
            group = group.element(Level::HELP.message(help));
        }
        f.write_str(&Renderer::plain().term_width(WIDTH).render(&[group]))
    }
}

impl std::error::Error for Diagnostic {}

/// Every fault that stopped something from loading or saving.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Diagnostics(Vec<Diagnostic>);

impl Diagnostics {
    /// The faults, in the order of their files and lines.
    pub fn iter(&self) -> impl Iterator<Item = &Diagnostic> {
        self.0.iter()
    }

    /// The first fault in one line.
    pub(crate) fn brief(&self) -> String {
        self.0.first().map(Diagnostic::brief).unwrap_or_default()
    }

    /// The first fault's cause and advice, for text that the user has just typed and that has no file.
    pub(crate) fn cause(&self) -> String {
        let parts =
            self.0.first().into_iter().flat_map(|fault| [Some(fault.message()), fault.help()]);
        parts.flatten().collect::<Vec<_>>().join("; ")
    }

    /// Both values, or the faults of both, so that an author hears of them all at once.
    pub(crate) fn both<A, B>(a: Result<A, Self>, b: Result<B, Self>) -> Result<(A, B), Self> {
        match (a, b) {
            (Ok(a), Ok(b)) => Ok((a, b)),
            (a, b) => Err(a.err().into_iter().chain(b.err()).flat_map(|faults| faults.0).collect()),
        }
    }
}

impl From<Diagnostic> for Diagnostics {
    fn from(diagnostic: Diagnostic) -> Self {
        Self(vec![diagnostic])
    }
}

impl FromIterator<Diagnostic> for Diagnostics {
    fn from_iter<I: IntoIterator<Item = Diagnostic>>(diagnostics: I) -> Self {
        Self(diagnostics.into_iter().collect())
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.iter().map(Diagnostic::to_string).collect::<Vec<_>>().join("\n\n"))
    }
}

impl std::error::Error for Diagnostics {}

/// Users' text with nothing left in it that a terminal would obey.
pub fn printable(text: &str) -> String {
    let is_plain = text.bytes().all(|byte| matches!(byte, b' '..=b'~'));
    if is_plain { text.to_owned() } else { text.chars().map(visible).collect() }
}

fn visible(c: char) -> char {
    match c {
        '\t' | '\n' => ' ',
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{2028}' | '\u{2029}' => '?',
        c if c.width().is_none() => '?',
        c => c,
    }
}

/// "did you mean" the nearest of `known`, or else a list of them.
pub fn suggestion<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    nearest_or_all(word, &Vec::from_iter(known))
}

fn nearest_or_all(word: &str, known: &[&str]) -> String {
    let word: String = word.to_lowercase().chars().take(64).collect();
    let distances = known.iter().map(|name| {
        let folded = name.to_lowercase();
        // A dropped plural is the commonest slip: `see` is for `sees`, and not for `seed`.
        let is_other_word = folded.trim_end_matches('s') != word.trim_end_matches('s');
        (strsim::damerau_levenshtein(&word, &folded), is_other_word, name)
    });
    match distances.min() {
        Some((distance, _, name)) if distance <= name.len().div_ceil(3) => {
            format!("did you mean `{name}`?")
        }
        None => "there are none to choose from".to_owned(),
        _ => format!("the choices are: {}", known.join(", ")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn of_two_names_that_are_as_near_the_plural_is_suggested() {
        assert_eq!(suggestion("see", ["seed", "sees"]), "did you mean `sees`?");
    }

    #[test]
    fn a_fault_far_along_a_line_keeps_its_column_and_fits_the_screen() {
        let line = format!("{}\x1b{}", "a".repeat(999), "b".repeat(999));
        let shown = Diagnostic::error("bad")
            .in_file("m.txt")
            .at(7, 1000, &line)
            .with_help("mend it")
            .to_string();
        assert!(shown.contains("m.txt:7:1000") && shown.contains("help: mend it"), "{shown}");
        assert!(shown.lines().all(|line| line.len() < 80) && !shown.contains('\x1b'), "{shown}");
        let column = |mark| shown.lines().find_map(|line| line.find(mark));
        assert_eq!(column('^'), column('?'));
    }

    #[test]
    fn a_near_miss_is_named_and_a_far_one_gets_the_list() {
        assert_eq!(suggestion("Color", ["name", "colour"]), "did you mean `colour`?");
        assert_eq!(suggestion("zzz", ["name", "colour"]), "the choices are: name, colour");
    }
}
