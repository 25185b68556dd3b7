//! A board and the moves that were played on it, as people share a solve.

use crate::ReadError;
use crate::slide::{Board, Moves};

/// Labels of lines that hold moves.
const MOVE_LABELS: [&str; 2] = ["moves", "solution"];
/// Labels of lines that only describe the solve.
const NOTE_LABELS: [&str; 4] = ["time", "tps", "date", "par"];

/// One board in any form, then perhaps lines of moves. Whether they are legal is not checked.
pub(crate) fn read_played(text: &str) -> Result<(Board, Option<Moves>), ReadError> {
    let text = text.replace("\r\n", "\n");
    let (mut board, mut moves, mut first_line) = (String::new(), String::new(), None);
    for (number, line) in (1..).zip(text.split(['\n', '\r'])) {
        let (label, value) = line.split_once(':').unwrap_or(("", line));
        let is_labelled = |labels: &[&str]| labels.contains(&&*label.trim().to_lowercase());
        let is_count = value.trim().chars().all(|c| c.is_ascii_digit());
        let is_moves = value.parse::<Moves>().is_ok_and(|moves| !moves.is_empty());
        // The game's own text for sharing has a result and a command.
        let is_ours = line.trim_start().starts_with("slideblur ");
        if is_ours || is_labelled(&NOTE_LABELS) || (is_labelled(&MOVE_LABELS) && is_count) {
            // It stays as an empty line, so that errors keep their line numbers.
        } else if is_labelled(&MOVE_LABELS) || (is_moves && board.contains(char::is_numeric)) {
            value.trim().parse::<Moves>().map_err(|error| ReadError::at(number, error))?;
            first_line.get_or_insert(number);
            moves += value;
        } else {
            board += line;
        }
        board.push('\n');
    }
    let moves = first_line.map(|line| moves.parse().map_err(|error| ReadError::at(line, error)));
    Ok((board.parse()?, moves.transpose()?))
}
