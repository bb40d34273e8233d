//! A game master's own introduction and style sheet, for the rule book.

use crate::media::escaped;

/// `intro` is HTML, and comes before the first chapter. The style sheet overrules our own.
pub fn dressed(book: &str, intro: &str, style_sheet: &str) -> String {
    let link = format!("</style>\n<link rel='stylesheet' href='{}'>", escaped(style_sheet));
    let chapter = format!("<h2 id='intro'>Introduction</h2>\n{}\n<h2", intro.trim_end());
    book.replacen("</style>", &link, 1)
        .replacen("<nav>", "<nav>\n<a href='#intro'>Introduction</a>", 1)
        .replacen("<h2", &chapter, 1)
}
