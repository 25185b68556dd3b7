//! `blur check`.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{anyhow, ensure};

use super::args::BlurCheck;
use super::input::{Input, error_message};
use super::output::{Status, print_to_stderr};
use crate::ReadError;
use crate::blur::{self, Board, Boards, ReadOptions};

pub(super) fn run(args: &BlurCheck) -> anyhow::Result<Status> {
    let is_piped = |path: &Path| path.as_os_str() == "-";
    ensure!(
        !(is_piped(&args.board_file) && is_piped(&args.answer_file)),
        "only one of the two files can be standard input"
    );
    let Input { name, reader, .. } = match args.board_file.to_str() {
        Some(text) => Input::argument(text)?,
        None => Input::file(Some(&args.board_file))?,
    };
    let options = ReadOptions { size: args.shape.size, drops: args.shape.drops };
    let boards: Vec<_> = Boards::new(reader, options).collect();
    let refusal = |error: &ReadError| anyhow!(error_message(error, &name));
    match &boards[..] {
        [] => return Err(refusal(&ReadError::no_board())),
        [Err(error)] => return Err(refusal(error)),
        _ => {}
    }

    let drops: Vec<_> = boards.iter().map(|board| board.as_ref().ok().map(Board::drops)).collect();
    let answers = Input::file(Some(&args.answer_file))?
        .read(|reader| blur::match_answers(blur::read_answers(reader)?, &drops));
    for error in boards.iter().filter_map(|board| board.as_ref().err()) {
        print_to_stderr(&format!("error: {}", refusal(error)));
    }
    let mut worst = Status::Solved;
    for (board, answer) in boards.iter().zip(answers?) {
        let (verdict, status) = match (board, answer) {
            (Err(_), _) => (Status::Invalid.to_string(), Status::Invalid),
            (Ok(_), None) => ("no answer".to_owned(), Status::Impossible),
            (Ok(board), Some(drops)) => match blur::check(board, &drops) {
                Ok(()) => ("right".to_owned(), Status::Solved),
                Err(fault) => (format!("wrong: {fault}"), Status::Impossible),
            },
        };
        writeln!(io::stdout(), "{verdict}")?;
        worst = worst.max(status);
    }
    Ok(worst)
}
