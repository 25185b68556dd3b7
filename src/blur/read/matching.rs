//! Which answer of a file belongs to which board.

use super::answer::Answer;
use super::error::AnswerError;
use crate::ReadError;

/// One answer for each board, given each board's number of drops, or `None` if it was refused.
///
/// Answers are matched only if they come out even, so that none is held against the wrong board.
pub(crate) fn match_answers(
    answers: Vec<Answer>,
    drops: &[Option<u32>],
) -> Result<Vec<Answer>, ReadError> {
    if answers.len() == drops.len() {
        return Ok(answers);
    }
    // As text, the answer to a board with no drops is nothing at all.
    if answers.len() == drops.iter().filter(|&&count| count != Some(0)).count() {
        let mut answers = answers.into_iter();
        let answer_to =
            |&count| if count == Some(0) { Some(Some(Vec::new())) } else { answers.next() };
        return Ok(drops.iter().filter_map(answer_to).collect());
    }
    let uneven =
        || ReadError::new(AnswerError::Uneven { answers: answers.len(), boards: drops.len() });
    // Otherwise empty lines mean nothing, and the boards' counts say where each answer ends.
    let all = answers.iter().cloned().collect::<Option<Vec<_>>>().ok_or_else(uneven)?.concat();
    let counts = drops.iter().map(|count| count.map(|count| count as usize));
    match &counts.collect::<Option<Vec<_>>>().ok_or_else(uneven)?[..] {
        [_] => Ok(vec![Some(all)]),
        counts if counts.iter().sum::<usize>() == all.len() => {
            let mut all = all.into_iter();
            Ok(counts.iter().map(|&count| Some(all.by_ref().take(count).collect())).collect())
        }
        _ => Err(uneven()),
    }
}
