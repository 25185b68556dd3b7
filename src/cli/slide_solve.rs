//! `slide solve`.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use anyhow::{bail, ensure};

use super::args::SlideSolve;
use super::input::{Input, error_message};
use super::interrupt::Interrupt;
use super::output::{JsonLine, Status, print_to_stderr};
use super::progress::Progress;
use super::slide_goal::GoalFlag;
use crate::api::slide_report::{self, AllSolutions, Fields, Found};
use crate::api::stop_reason;
use crate::slide::{
    BatchAnswer, Board, Doubt, Entries, Entry, Goal, Metric, Moves, ReadOptions, SolveError,
    SolveOptions, Solver,
};
use crate::text::{counted, grouped};
use crate::{Budget, Monitor, ReadError, Size};

/// The most solutions that `--all` lists for one board.
const MAX_SOLUTIONS: usize = 10_000;

/// A board and the goal that it is to reach.
struct Problem {
    board: Board,
    goal: Goal,
    /// Its size, if nothing says what it is for, so that it could be another board's goal.
    bare_size: Option<Size>,
    line: usize,
    doubt: Option<Doubt>,
}

impl Problem {
    fn new(entry: Entry, flag: &GoalFlag) -> Result<Self, ReadError> {
        let goal =
            flag.goal(entry.goal.as_ref()).map_err(|error| ReadError::at(entry.line, error))?;
        let is_bare = !entry.is_labelled && *flag == GoalFlag::Absent && entry.goal.is_none();
        let bare_size = is_bare.then(|| entry.board.size());
        Ok(Self { board: entry.board, goal, bare_size, line: entry.line, doubt: entry.doubt })
    }

    fn renumbered(&self) -> Result<Board, SolveError> {
        self.goal.renumber(&self.board)
    }
}

pub(super) fn run(args: &SlideSolve) -> anyhow::Result<Status> {
    ensure!(
        !args.all || args.metric == Metric::Single,
        "--all lists single-tile solutions only; leave out --metric multi"
    );
    let options =
        SolveOptions::default().with_metric(args.metric).with_optimal(args.optimal || args.all);
    let flag = GoalFlag::parse(args.notation.goal.as_deref(), args.size)?;
    let Input { name, reader, is_live } = if args.board.is_empty() {
        Input::file(args.file.as_deref())?
    } else {
        // A board without quotes arrives as several words, of which the first has no `/`.
        let are_whole_boards = args.board.iter().all(|word| word.contains('/'));
        Input::argument(&args.board.join(if are_whole_boards { "\n\n" } else { " " }))?
    };
    let reading = ReadOptions { size: args.size, goal_follows: flag == GoalFlag::Next, is_live };
    let problems = Entries::new(reader, reading).map(move |entry| {
        let problem = entry.and_then(|entry| Problem::new(entry, &flag));
        // A renumbered board carries its goal, so boards with different goals can share a batch.
        let renumbered = problem.as_ref().ok().and_then(|problem| problem.renumbered().ok());
        (problem, renumbered)
    });

    let interrupt = Interrupt::catch()?;
    let progress = show_progress(interrupt.monitor.clone());
    let solver = args.memory.map_or_else(Solver::new, Solver::with_memory);
    let command = Command { args, options, solver, interrupt, progress, name };
    let (mut count, mut outcome) = (0, Ok(Status::Solved));
    let budget = command.budget(Duration::ZERO);
    let (mut bare_sizes, mut doubt) = ([None; 2], None);
    command.solver.solve_batch(problems, &command.options, &budget, |problem, answer| {
        if let Some(size) = bare_sizes.get_mut(count) {
            *size = problem.as_ref().ok().and_then(|problem| problem.bare_size);
        }
        // Below the first board, a line that counts up is no more likely a header than any other.
        if let Ok(Problem { line, doubt: Some(own), .. }) = problem
            && (count == 0 || own == Doubt::ReadAsHeader)
        {
            doubt.get_or_insert((line, own));
        }
        count += 1;
        let printed = command.print(count, problem, answer);
        outcome = printed.map(|status| outcome.as_ref().map_or(status, |&worst| status.max(worst)));
        if outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    let status = command.interrupt.status_or(outcome?);
    if count == 0 && status != Status::Interrupted {
        bail!(error_message(&ReadError::no_board(), &command.name));
    }
    let note = |text: &str| command.progress.aside(|| print_to_stderr(&format!("note: {text}")));
    match doubt {
        Some((line, Doubt::ReadAsBoard)) if count > 1 => note(&format!(
            "line {line} counts up as a header does, and was read as the first board; \
             if it is a header, remove it"
        )),
        Some((line, Doubt::ReadAsHeader)) => {
            note(&format!("the line above line {line} counts up from 0, and was read as a header"))
        }
        _ if count == 2 && bare_sizes[0].is_some() && bare_sizes[0] == bare_sizes[1] => {
            note("two boards were read; if the second is the goal of the first, add --goal next");
        }
        _ => {}
    }
    Ok(status)
}

fn show_progress(monitor: Monitor) -> Progress {
    let mut seen = 0;
    Progress::start(None, move |since| {
        let nodes = monitor.nodes() - seen;
        seen += nodes;
        let rate = grouped((nodes as f64 / since.as_secs_f64()) as u64);
        let best =
            monitor.best_length().map(|best| format!("best so far {best}, ")).unwrap_or_default();
        (nodes > 0)
            .then(|| format!("{best}at least {} moves; {rate} positions a second", monitor.depth()))
    })
}

/// What the boards of one run share.
struct Command<'a> {
    args: &'a SlideSolve,
    options: SolveOptions,
    solver: Solver,
    interrupt: Interrupt,
    progress: Progress,
    /// What errors call the input.
    name: String,
}

impl Command<'_> {
    /// What is left of one board's budget.
    fn budget(&self, spent: Duration) -> Budget {
        let time = slide_report::time_limit(self.args.time, &self.options);
        let budget =
            time.map_or_else(Budget::unlimited, |time| Budget::time(time.saturating_sub(spent)));
        let budget = budget.with_monitor(&self.interrupt.monitor);
        match self.args.threads {
            Some(threads) => budget.with_threads(threads as usize),
            None => budget,
        }
    }

    fn print(
        &self,
        number: usize,
        problem: Result<Problem, ReadError>,
        answer: Option<BatchAnswer>,
    ) -> io::Result<Status> {
        let args = self.args;
        let which = if args.board.is_empty() { format!("board {number}: ") } else { String::new() };
        if args.all && !args.json && number > 1 {
            self.progress.aside(|| writeln!(io::stdout()))?;
        }
        let object = match problem {
            Ok(problem) => self.describe(&problem, answer, &which)?,
            Err(error) => JsonLine::invalid(error_message(&error, &self.name)),
        };
        self.progress.aside(|| object.print(args.json, &which, |fields| plain(fields, args.metric)))
    }

    fn describe(
        &self,
        problem: &Problem,
        answer: Option<BatchAnswer>,
        which: &str,
    ) -> io::Result<JsonLine<Fields>> {
        let Problem { board, goal, .. } = problem;
        let answer = answer.unwrap_or_else(|| {
            let error =
                problem.renumbered().expect_err("a board that can reach its goal is solved");
            BatchAnswer { result: Err(error), took: Duration::ZERO }
        });
        let (took, monitor) = (answer.took, &self.interrupt.monitor);
        let mut line = match slide_report::report(board, goal, &self.options, answer, monitor) {
            Ok(line) => line,
            Err(error) => return Ok(JsonLine::invalid(format!("{which}{error}"))),
        };
        if let Some(Fields { found: Some(found), all, .. }) = &mut line.fields {
            if self.args.all {
                let start = Instant::now();
                *all = Some(self.list_all(problem, &found.moves, took, which)?);
                line.seconds += start.elapsed().as_secs_f64();
            }
            found.moves = self.args.notation.written(&found.moves);
        }
        Ok(line)
    }

    /// Lists the solutions that are as short as `shortest`. As text, each is printed when it is found.
    fn list_all(
        &self,
        problem: &Problem,
        shortest: &Moves,
        spent: Duration,
        which: &str,
    ) -> io::Result<AllSolutions> {
        let board = problem.renumbered().expect("the board was solved");
        let (mut solutions, mut written) = (Vec::new(), Ok(()));
        let mut add = |moves: &Moves, solutions: &mut Vec<String>| {
            let letters = self.args.notation.written(moves).to_string();
            if !self.args.json {
                written = self.progress.aside(|| writeln!(io::stdout(), "{letters}"));
            }
            solutions.push(letters);
            if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let budget = self.budget(spent);
        let search =
            self.solver.for_each_shortest(&board, shortest.len() as u32, &budget, |moves| {
                if solutions.len() == MAX_SOLUTIONS {
                    ControlFlow::Break(())
                } else {
                    add(&moves, &mut solutions)
                }
            });
        if solutions.is_empty() {
            let _ = add(shortest, &mut solutions);
        }
        written?;
        if search.is_break() && !self.args.json {
            let is_full = solutions.len() == MAX_SOLUTIONS;
            let reason =
                if is_full { "that is the limit" } else { stop_reason(&self.interrupt.monitor) };
            let listed = counted(solutions.len(), "solution");
            self.progress.aside(|| {
                print_to_stderr(&format!("{which}listed {listed}, and there may be more: {reason}"))
            });
        }
        Ok(AllSolutions { solutions, complete: search.is_continue() })
    }
}

fn plain(fields: &Fields, metric: Metric) -> String {
    let is_listed = fields.all.as_ref().is_some_and(|all| !all.solutions.is_empty());
    let Some(Found { moves, length, optimal }) = fields.found.as_ref().filter(|_| !is_listed)
    else {
        return String::new();
    };
    let length = counted(length, if metric == Metric::Multi { "multi-tile move" } else { "move" });
    match fields.lower_bound.filter(|_| !optimal) {
        None => format!("{moves} ({length}, proven shortest)"),
        Some(bound) => format!("{moves} ({length}, best found; at least {bound})"),
    }
}
