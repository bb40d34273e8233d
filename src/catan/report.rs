//! What the command prints of a board, as text and as JSON. Neither looks under fog.

use std::collections::BTreeMap;

use serde::Serialize;

use super::judge::{Island, Losses};
use super::{Board, Config, Resource, Verdict};
use crate::english::counted;
use crate::random::Seed;

const WIDTH: usize = 79;

#[derive(Serialize)]
pub struct Report<'a> {
    seed: Seed,
    columns: &'a [i32],
    hexes: Vec<HexReport>,
    ports: Vec<PortReport>,
    score: f64,
    broken: Vec<&'static str>,
    pub ports_left_out: usize,
    losses: Losses,
    pips: BTreeMap<&'static str, i32>,
    best_corner: i32,
    seats: &'a [i32],
    islands: &'a [Island],
    title: &'a str,
    notes: &'a [String],
}

#[derive(Serialize)]
struct HexReport {
    col: i32,
    row: i32,
    tile: &'static str,
    chit: Option<u8>,
}

#[derive(Serialize)]
struct PortReport {
    col: i32,
    row: i32,
    side: &'static str,
    resource: &'static str,
    trade: u8,
}

pub fn report<'a>(config: &Config, board: &'a Board, verdict: &'a Verdict) -> Report<'a> {
    let hexes = board.spots.iter().map(|spot| HexReport {
        col: spot.hex.q,
        row: spot.row,
        tile: if spot.is_hidden { "fog" } else { spot.tile.name() },
        chit: spot.chit.filter(|_| !spot.is_hidden).map(|chit| chit.0),
    });
    let ports = board.ports.iter().map(|port| PortReport {
        col: port.hex.q,
        row: board.spot(port.hex).map_or(0, |spot| spot.row),
        side: port.side.name(),
        resource: port.resource.map_or("?", Resource::name),
        trade: port.rate,
    });
    Report {
        seed: board.seed,
        columns: &board.columns,
        hexes: hexes.collect(),
        ports: ports.collect(),
        score: verdict.score,
        broken: verdict.broken.iter().map(|(rule, _)| rule.name()).collect(),
        ports_left_out: config.ports_left_out(board),
        losses: verdict.losses,
        pips: Resource::ALL.map(Resource::name).into_iter().zip(verdict.pips).collect(),
        best_corner: verdict.best_corner(),
        seats: &verdict.seats,
        islands: &verdict.islands,
        title: &board.title,
        notes: &board.notes,
    }
}

/// The title and the notes for the host, if there are any notes.
pub fn preface(board: &Board) -> String {
    if board.notes.is_empty() {
        return String::new();
    }
    let options = textwrap::Options::new(WIDTH).initial_indent("- ").subsequent_indent("  ");
    let notes = board.notes.iter().map(|note| textwrap::fill(note, &options) + "\n");
    format!("{}\n{}\n", board.title, String::from_iter(notes))
}

/// The score, and a line for each of its parts with what that takes from it.
pub fn summary(board: &Board, verdict: &Verdict) -> String {
    let pips = Resource::ALL.map(|kind| format!("{} {}", kind.name(), verdict.pips[kind as usize]));
    let seats: Vec<_> = verdict.seats.iter().map(i32::to_string).collect();
    let islands =
        verdict.islands.iter().map(|it| format!("{} on {}", it.pips, counted(it.chits, "chit")));
    let islands: Vec<_> = islands.collect();

    let Losses { resources, corner, .. } = verdict.losses;
    let mut parts = vec![
        (format!("pips: {}", pips.join(", ")), resources),
        (format!("best corner: {}", counted(verdict.best_corner(), "pip")), corner),
        (format!("seats' pips after the draft: {}", seats.join(", ")), verdict.losses.seats),
    ];
    if islands.len() > 1 {
        parts.push((format!("islands' pips: {}", islands.join(", ")), verdict.losses.islands));
    }
    let parts = parts.iter().map(|(part, loss)| match *loss > 0.0 {
        true => format!("{part} (-{loss:.3})"),
        false => part.clone(),
    });
    let broken = verdict
        .broken
        .iter()
        .map(|(rule, _)| format!("broken: {rule}, which asks for {}", rule.meaning()));

    let options = textwrap::Options::new(WIDTH).subsequent_indent("  ");
    let lines =
        parts.map(|part| textwrap::fill(&part, &options)).chain(broken).map(|line| line + "\n");
    let origin = board.origin();
    format!("{origin}, score {:.3}\n{}", verdict.score, String::from_iter(lines))
}
