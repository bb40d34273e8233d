//! `include_dir` cannot tell Cargo which files it embeds, so this does.

fn main() {
    for folder in ["FOVs", "materials", "maps", "animations", "rules", "games", "templates"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
