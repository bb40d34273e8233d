use crate::files::{Diagnostics, Text};
use crate::fuzz::text;
use crate::studio::schemas::TOOLS;

#[test]
fn settings_that_have_been_added_to_still_read_and_need_no_more() {
    text("taplo.toml", &["tests/fixtures/text-editors/taplo.toml"], |old: &Text| {
        for tool in &TOOLS {
            let new = tool.amended(old)?;
            assert_eq!(tool.amended(&old.with(new.clone())).unwrap(), new);
        }
        Ok::<_, Diagnostics>(())
    });
}
