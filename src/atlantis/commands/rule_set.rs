//! `--rules` and `--set`.

use std::path::{Path, PathBuf};

use crate::atlantis::rules::Rules;
use crate::content::Content;
use crate::files::Diagnostics;

#[derive(clap::Args)]
pub struct RuleSet {
    /// A rule set: a name in rules/atlantis/, such as standard or isles, or a file
    #[arg(long, value_name = "NAME|FILE")]
    rules: Option<PathBuf>,
    /// Change one setting, or one field of a table, as in TAX_INCOME=30 or items.BALR.hits=100
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
}

impl RuleSet {
    pub fn is_given(&self) -> bool {
        self.rules.is_some() || !self.set.is_empty()
    }

    pub fn load(&self, content: &Content) -> Result<Rules, Diagnostics> {
        Rules::load(content, self.rules.as_deref().unwrap_or(Path::new(Rules::STANDARD)), &self.set)
    }
}
