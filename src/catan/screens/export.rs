//! Saving the scene's board as a picture.

use super::Catan;
use crate::catan::judge;
use crate::term::prompt::Prompt;

impl Catan {
    pub(super) fn offer_export(&mut self) {
        let text = "A .pdf is tiled at the size of real pieces. A .png or an .svg is one picture.";
        self.prompt = Some(Prompt::export(
            text,
            self.printing.file.display().to_string(),
            &["pdf", "png", "svg"],
            |scene: &mut Self, to| {
                let verdict = judge(&scene.config, &scene.board);
                let written = scene.printing.save(&scene.board, &verdict, to)?;
                scene.message = Some((format!("Wrote {}", written.names()), false));
                Ok(())
            },
        ));
    }
}
