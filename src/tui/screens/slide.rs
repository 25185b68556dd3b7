//! Slide's screen: moves, hints, the lesson and the live distance.

use std::time::Duration;

use crate::game::{AnyBoard, Help, Job, Par, Plan, Report, Table, Task};
use crate::slide::{self, Advice, Board, Move, Solution};
use crate::store::Arrows;
use crate::tui::app::{Effect, Outbox};
use crate::tui::keys::Command;

/// How long a hint waits for a proof before it shows the best found.
const PATIENCE: Duration = Duration::from_millis(180);
const SMALL_PATIENCE: Duration = Duration::from_millis(600);

/// A tile on its way from one cell to the next.
#[derive(Clone, Copy, Debug)]
pub(in crate::tui) struct Glide {
    pub from: usize,
    pub to: usize,
    pub since: Duration,
}

impl Glide {
    pub const TIME: Duration = Duration::from_millis(70);
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Want {
    #[default]
    Nothing,
    /// This many presses are waiting for a plan.
    Hint(u32),
    Solve,
}

#[derive(Debug)]
pub(in crate::tui) struct SlideScreen {
    pub table: Table<Board>,
    /// A picture's tiles show their numbers, and a board too large for its place gets the panel's too.
    pub is_flipped: bool,
    pub help: SlideHelp,
}

/// Everything that starts afresh with each game.
#[derive(Debug, Default)]
pub(in crate::tui) struct SlideHelp {
    /// The id and the board of the game that this is about.
    game: Option<(u64, AnyBoard)>,
    pub plan: Option<Plan>,
    pub job: Option<Job>,
    par_job: Option<Job>,
    /// The best that the search for par has found, which makes the first hint instant.
    par_way: Option<Solution>,
    /// Par is still to be searched for, once no other search is running.
    owes_par: bool,
    want: Want,
    /// A search from this position has been started.
    has_searched: bool,
    /// When an unproven plan becomes good enough to show.
    ripe_at: Duration,
    pub shows_hint: bool,
    pub shows_distance: bool,
    /// The proven distance before the last move.
    distance_before: Option<u32>,
    pub is_lesson: bool,
    pub advice: Option<Advice>,
    /// The plan that is being played, as it was at its start.
    pub playing: Option<Plan>,
    pub glides: Vec<Glide>,
}

impl SlideHelp {
    /// The plan, once it is fit to show.
    pub fn ripe_plan(&self, now: Duration) -> Option<&Plan> {
        let has_waited = self.job.is_none() || now >= self.ripe_at;
        self.plan.as_ref().filter(|plan| plan.is_proven() || (!plan.is_stale && has_waited))
    }

    /// The move that the hint marks.
    pub fn hinted(&self) -> Option<Move> {
        let planned = || self.plan.as_ref()?.moves.front().copied();
        self.advice.as_ref().map(|advice| advice.next).or_else(planned).filter(|_| self.shows_hint)
    }

    /// Whether the player is waiting for the solver.
    pub fn is_waiting(&self) -> bool {
        self.want != Want::Nothing
    }

    pub fn has_strayed(&self) -> bool {
        let now = self.plan.as_ref().filter(|plan| plan.is_proven()).map(Plan::length);
        self.distance_before.zip(now).is_some_and(|(before, now)| now > before)
    }
}

impl SlideScreen {
    pub fn new(table: Table<Board>) -> Self {
        Self { table, is_flipped: false, help: SlideHelp::default() }
    }

    pub fn command(&mut self, command: Command, arrows: Arrows) {
        let (game, help) = (&mut self.table.game, &mut self.help);
        if let Some((step, is_far)) = command.arrow() {
            let direction = Move::ALL
                .into_iter()
                .find(|direction| direction.step() == step)
                .unwrap_or(Move::Up);
            let direction = if arrows == Arrows::Gap { direction.opposite() } else { direction };
            while game.play(direction) && is_far {}
            return;
        }
        match (command, help.want) {
            (Command::View, _) => self.is_flipped ^= true,
            _ if game.position().is_solved() => {}
            (Command::Hint, Want::Hint(presses)) => help.want = Want::Hint(presses + 1),
            (Command::Hint, _) => help.want = Want::Hint(1),
            // Asked twice, it plays the best found so far.
            (Command::Solve, Want::Solve) if help.plan.is_some() => help.job = None,
            (Command::Solve, Want::Solve) => {}
            (Command::Solve, _) => (help.want, help.has_searched) = (Want::Solve, false),
            (Command::Distance, _) => {
                help.shows_distance ^= true;
                game.help(Help::Distance);
            }
            (Command::Lesson, _) => self.teach(!self.help.is_lesson),
            (Command::Back, Want::Nothing) if !help.shows_hint && help.shows_distance => {
                (help.shows_distance, help.job, help.has_searched) = (false, None, false);
            }
            (Command::Back, Want::Nothing) if !help.shows_hint && help.is_lesson => {
                self.teach(false)
            }
            (Command::Back, _) => {
                (help.want, help.job, help.shows_hint, help.has_searched) =
                    (Want::Nothing, None, false, false);
                // A search cut short may have found only a poor plan, which must not pass for a ripe one.
                help.plan.iter_mut().for_each(|plan| plan.is_stale = true);
            }
            _ => {}
        }
    }

    pub fn teach(&mut self, is_lesson: bool) {
        let game = &mut self.table.game;
        (self.help.is_lesson, self.help.shows_hint) = (is_lesson, false);
        self.help.advice = is_lesson.then(|| slide::advise(game.position())).flatten();
        game.help(Help::Lesson);
    }

    /// Slides every tile from this cell to the gap, if they share a row or a column.
    pub fn push(&mut self, cell: usize) {
        let game = &mut self.table.game;
        let size = game.position().size();
        let ((x, y), (gap_x, gap_y)) = (size.xy(cell), size.xy(game.position().gap()));
        let step = (gap_x.cmp(&x) as isize, gap_y.cmp(&y) as isize);
        if let Some(direction) = Move::ALL.into_iter().find(|direction| direction.step() == step) {
            while game.position().gap() != cell && game.play(direction) {}
        }
    }

    /// Takes a report if it is from one of this screen's jobs, and else gives it back.
    pub fn report(&mut self, id: u64, report: Report, out: &mut Outbox) -> Option<Report> {
        let help = &mut self.help;
        let is_par = help.par_job.as_ref().is_some_and(|job| job.id == id);
        if !is_par && help.job.as_ref().is_none_or(|job| job.id != id) {
            return Some(report);
        }
        match report {
            Report::Solution(found) => {
                let game = &mut self.table.game;
                if is_par || game.line().is_empty() {
                    game.tally.offer_par(Par {
                        length: found.moves.len() as u32,
                        proven: found.is_optimal(),
                    });
                }
                // Only a proof may change a hint that is on show.
                let changes_hint =
                    help.hinted().is_some_and(|shown| found.moves.first() != Some(&shown));
                if is_par {
                    help.par_way = Some(found);
                } else if !changes_hint || found.is_optimal() || help.advice.is_some() {
                    help.plan.get_or_insert_with(|| Plan::new(&found)).offer(&found);
                }
            }
            Report::Failed(reason) => {
                (help.want, help.job, help.par_job) = (Want::Nothing, None, None);
                (help.has_searched, help.shows_distance) = (false, false);
                out.refuse(reason);
            }
            _ if is_par => {
                help.par_job = None;
                let way = help.par_way.take().filter(|_| !self.table.game.tally.begun);
                help.plan = help.plan.take().or(way.as_ref().map(Plan::new));
            }
            _ => help.job = None,
        }
        None
    }

    /// Catches up with whatever happened to the game, and answers the presses that can be answered.
    pub fn settle(&mut self, out: &mut Outbox) {
        if self.help.game.as_ref().is_none_or(|&(id, _)| id != self.table.game.tally.id) {
            self.start_afresh(out);
        }
        if self.follow_moves(out.now) {
            self.help.want = Want::Nothing;
        }
        while self.answer(out) {
            self.follow_moves(out.now);
        }
        let tally = &self.table.game.tally;
        if self.help.job.is_none()
            && std::mem::take(&mut self.help.owes_par)
            && !tally.par.is_some_and(|par| par.proven)
            && let AnyBoard::Slide(start) = &tally.board
        {
            self.help.par_job = Some(out.start(Task::Par(start.clone())));
        }
    }

    /// A restart keeps the coach. A new board does not, as that would spoil it for the records.
    fn start_afresh(&mut self, out: &mut Outbox) {
        let (game, old) = (&mut self.table.game, std::mem::take(&mut self.help));
        let is_same = old.game.is_some_and(|(_, board)| board == game.tally.board);
        self.help.game = Some((game.tally.id, game.tally.board.clone()));
        self.help.owes_par = true;
        (self.help.is_lesson, self.help.shows_distance) =
            (is_same && old.is_lesson, is_same && old.shows_distance);
        if self.help.is_lesson || self.help.shows_distance {
            game.help(if self.help.is_lesson { Help::Lesson } else { Help::Distance });
        }
        out.effects.push(Effect::Warm(game.tally.board.size()));
    }

    /// Says whether there were any.
    fn follow_moves(&mut self, now: Duration) -> bool {
        let (moves, help) = (self.table.game.take_changes(), &mut self.help);
        if moves.is_empty() {
            return false;
        }
        let board = self.table.game.position();
        help.distance_before = help.plan.as_ref().filter(|plan| plan.is_proven()).map(Plan::length);
        if let Some(plan) = &mut help.plan {
            moves.iter().for_each(|&played| plan.follow(played));
            plan.lower_bound = plan.lower_bound.max(slide::lower_bound(board));
        }
        (help.job, help.has_searched, help.shows_hint) = (None, false, false);
        help.advice = (help.is_lesson && self.table.game.playback.is_none())
            .then(|| slide::advise(board))
            .flatten();

        // The last run of tiles glides; any before it are simply there.
        help.glides.clear();
        let (dx, dy) = moves[moves.len() - 1].step();
        let mut from = board.gap();
        for _ in moves.iter().rev().take_while(|played| played.step() == (dx, dy)) {
            let Some(to) = board.size().offset(from, dx, dy) else { break };
            help.glides.push(Glide { from, to, since: now });
            from = to;
        }
        true
    }

    /// Answers one waiting press, and says whether it did.
    fn answer(&mut self, out: &mut Outbox) -> bool {
        let (game, help) = (&mut self.table.game, &mut self.help);
        if game.position().is_solved() || game.playback.is_some() {
            help.want = Want::Nothing;
            return false;
        }
        if help.is_lesson && help.advice.is_none() {
            help.advice = slide::advise(game.position());
        }
        let is_taught = help.advice.is_some() && help.want != Want::Solve;
        let needs_plan = (help.is_waiting() && !is_taught) || help.shows_distance;
        if needs_plan && !help.has_searched && !help.plan.as_ref().is_some_and(Plan::is_proven) {
            let board = game.position().clone();
            let patience = if board.is_small() { SMALL_PATIENCE } else { PATIENCE };
            let shown = help.ripe_plan(out.now).and_then(|plan| plan.moves.front().copied());
            help.ripe_at = if shown.is_some() { out.now } else { out.now + patience };
            help.job = Some(out.start(if help.want == Want::Solve {
                Task::SlideSolve(board)
            } else {
                Task::SlideHint(board, shown)
            }));
            help.has_searched = true;
            // The player is waiting for this search, so par's gives up the cores.
            help.owes_par |= help.par_job.take().is_some();
        }
        match help.want {
            Want::Hint(presses) if is_taught || help.ripe_plan(out.now).is_some() => {
                help.want = if presses > 1 { Want::Hint(presses - 1) } else { Want::Nothing };
                match help.hinted() {
                    Some(direction) => _ = game.play(direction),
                    None => {
                        help.shows_hint = true;
                        game.help(Help::Hint);
                    }
                }
                true
            }
            Want::Solve => {
                let Some(plan) =
                    help.plan.clone().filter(|plan| plan.is_proven() || help.job.is_none())
                else {
                    return false;
                };
                game.help(Help::Solve);
                game.start_playback(plan.moves.iter().copied().collect());
                (help.playing, help.job, help.shows_hint, help.advice) =
                    (Some(plan), None, false, None);
                true
            }
            _ => false,
        }
    }

    /// When a waiting hint gives up on a proof.
    pub fn due_at(&self) -> Option<Duration> {
        self.help.job.as_ref().map(|_| self.help.ripe_at)
    }
}
