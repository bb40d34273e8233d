//! The readers of missions and presets. What loads is then made.

use crate::files::data::Node;
use crate::fuzz::{file, text};
use crate::mapgen::classic::{self, Recipe, missions, presets};
use crate::random::Seed;

fn generate(recipes: Vec<Recipe>) {
    let mended = recipes.iter().map(|recipe| recipe.mended().0);
    for settings in mended.filter(|settings| settings.size().count() < 2500).take(2) {
        assert_eq!(classic::generate(&settings, Seed(1)).cells.size(), settings.size());
    }
}

#[test]
fn missions_and_presets() {
    let fixture = ["tests/fixtures/v1/missions.json"];
    text("any.json", &fixture, |text| Node::json(text).map(drop));
    file("missions.json", &fixture, |path| missions::read(path).map(generate));
    file("preset.toml", &["tests/fixtures/v1/classic-settings.toml"], |path| {
        presets::read(path).map(generate)
    });
}
