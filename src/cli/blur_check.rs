//! `blur check`.

use std::io::{self, Write};

use super::args::BlurCheck;
use super::input::Input;
use super::output::Status;
use crate::blur;

pub(super) fn run(args: &BlurCheck) -> anyhow::Result<Status> {
    let is_piped = |path: &std::path::Path| path.as_os_str() == "-";
    anyhow::ensure!(
        !(is_piped(&args.board_file) && is_piped(&args.answer_file)),
        "only one of the two files can be standard input"
    );
    let board =
        Input::file(Some(&args.board_file))?.blur_board(args.shape.size, args.shape.drops)?;
    let answer = Input::file(Some(&args.answer_file))?.read(blur::read_answer)?;
    let (verdict, status) = match blur::check(&board, &answer) {
        Ok(()) => ("right".to_owned(), Status::Solved),
        Err(fault) => (format!("wrong: {fault}"), Status::Impossible),
    };
    writeln!(io::stdout(), "{verdict}")?;
    Ok(status)
}
