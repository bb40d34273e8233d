//! Saving the scene's board as a picture.

use super::Catan;
use crate::catan::judge;
use crate::catan::printing::Style;
use crate::term::prompt::{Prompt, stay};
use crate::term::widgets::Menu;

impl Catan {
    pub(super) fn offer_export(&mut self) {
        let choice = |style| stay(move |scene: &mut Self| scene.ask_for_picture_name(style));
        let menu = Menu::new([
            (choice(Style::Sheet), "a setup sheet", "one page, for the pieces in the box"),
            (choice(Style::TrueSize), "a board", "at true size, to play on"),
        ]);
        self.prompt = Some(Prompt::menu("Export", "", menu));
    }

    fn ask_for_picture_name(&mut self, style: Style) {
        self.printing.style = style;
        let text = match style {
            Style::Sheet => "One page, as a .pdf, a .png or an .svg.",
            Style::TrueSize => "A .pdf is tiled over pages. A .png or an .svg is one picture.",
        };
        self.prompt = Some(Prompt::export(
            text,
            self.printing.path("pdf").display().to_string(),
            &["pdf", "png", "svg"],
            |scene: &mut Self, to| {
                let board = scene.board();
                let verdict = judge(&scene.config, &board);
                let written = scene.printing.save(&board, &verdict, to)?;
                scene.message = Some((format!("Wrote {}", written.names()), false));
                Ok(())
            },
        ));
    }
}
