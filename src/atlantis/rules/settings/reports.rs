//! What reports show.

use super::group;

group! {
    ReportsSettings:
    /// Whether report.1 shows every region and unit.
    gm_report: bool = 1;
}
