//! The table before a report's title: how what the faction has compares with what others have.

use super::phrases::{goods, number};
use crate::atlantis::report::Holding;
use crate::atlantis::rules::words::is_report_title;
use crate::files::{Text, printable};

pub fn read(text: &Text) -> Vec<Holding> {
    let lines = text.lines().map(|line| line.text).take_while(|line| !is_report_title(line));
    let rows = lines.filter_map(|line| line.trim_start_matches(['>', ' ']).strip_prefix(';'));
    rows.filter_map(|row| holding(&printable(row))).collect()
}

/// `None` for the table's headings.
fn holding(row: &str) -> Option<Holding> {
    let mut figures = row.split_whitespace().rev().map(|figure| number(figure, i64::MAX).ok());
    let total = figures.next()??;
    let most = figures.next()??;
    let rank = figures.next()??;
    Some(Holding { goods: goods(row).ok()?, rank, most, total })
}
