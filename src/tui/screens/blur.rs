//! Blur's screen: the cursor, drops, pencil marks and hints in stages.

use std::time::Duration;

use crate::blur::{self, Completion, DropSize, Hint, InkDrop};
use crate::game::{Cloth, Help, Job, Puzzle, Report, Stroke, Table, Task};
use crate::tui::app::Outbox;
use crate::tui::keys::Command;

/// How much of a hint is on show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::tui) enum Stage {
    Where,
    Why,
}

#[derive(Debug)]
pub(in crate::tui) struct BlurScreen {
    pub table: Table<Cloth>,
    game: Option<u64>,
    pub cursor: (usize, usize),
    /// The cursor has moved since the hint was asked for.
    pub has_moved: bool,
    pub size: DropSize,
    pub shows_original: bool,
    /// One of the drops that fit over the cursor's cell, chosen in place of the one centred on it.
    pick: Option<InkDrop>,
    /// The drop last refused, whose cells in the way are marked.
    pub refused: Option<InkDrop>,
    pub job: Option<Job>,
    /// The presses of the hint key that are waiting for the solver.
    presses: u32,
    pub hint: Option<(Hint, Stage)>,
    /// The drop that is spreading, and since when.
    pub splash: Option<(InkDrop, Duration)>,
}

impl BlurScreen {
    pub const SPLASH: Duration = Duration::from_millis(200);

    pub fn new(table: Table<Cloth>) -> Self {
        Self {
            table,
            game: None,
            cursor: (0, 0),
            has_moved: false,
            size: DropSize::Small,
            shows_original: false,
            pick: None,
            refused: None,
            job: None,
            presses: 0,
            hint: None,
            splash: None,
        }
    }

    pub fn cloth(&self) -> &Cloth {
        self.table.game.position()
    }

    /// The drop that would be placed.
    pub fn preview(&self) -> InkDrop {
        self.pick.unwrap_or(InkDrop { x: self.cursor.0, y: self.cursor.1, size: self.size })
    }

    /// The drops that cover the cursor's cell and still fit.
    pub fn fitting(&self) -> Vec<InkDrop> {
        let size = self.cloth().board().size();
        blur::fitting(size, self.cloth().ink_left(), size.cell(self.cursor.0, self.cursor.1))
    }

    pub fn point(&mut self, cursor: (usize, usize)) {
        if std::mem::replace(&mut self.cursor, cursor) != cursor {
            (self.pick, self.refused, self.has_moved) = (None, None, true);
        }
    }

    pub fn pick(&mut self, drop: InkDrop) {
        self.pick = Some(drop).filter(|drop| self.fitting().contains(drop));
        self.refused = None;
    }

    pub fn change_size(&mut self, by: isize) {
        self.choose(DropSize::ALL[(self.size as isize + by).rem_euclid(3) as usize]);
    }

    fn choose(&mut self, size: DropSize) {
        (self.size, self.pick, self.refused) = (size, None, None);
    }

    pub fn command(&mut self, command: Command, out: &mut Outbox) {
        self.refused = None;
        if let Some(((dx, dy), is_far)) = command.arrow() {
            let size = self.cloth().board().size();
            let reach = if is_far { size.cells() as isize } else { 1 };
            let moved = |at: usize, by: isize, side: usize| {
                at.saturating_add_signed(by * reach).min(side - 1)
            };
            return self.point((
                moved(self.cursor.0, dx, size.width),
                moved(self.cursor.1, dy, size.height),
            ));
        }
        match command {
            Command::Small => self.choose(DropSize::Small),
            Command::Medium => self.choose(DropSize::Medium),
            Command::Large => self.choose(DropSize::Large),
            Command::View => self.shows_original ^= true,
            Command::Back => (self.job, self.presses, self.hint, self.pick) = (None, 0, None, None),
            _ if self.cloth().is_solved() => {}
            Command::Place | Command::Confirm => self.place(out),
            Command::Lift => self.lift(out),
            Command::Fits => {
                let fitting = self.fitting();
                let next = fitting
                    .iter()
                    .position(|&drop| Some(drop) == self.pick)
                    .map_or(0, |place| place + 1);
                self.pick = fitting.get(next).or(fitting.first()).copied();
            }
            Command::Pencil | Command::Cross => self.mark(command == Command::Cross, out),
            Command::Hint => (self.presses, self.has_moved) = (self.presses + 1, false),
            Command::Solve => {
                let task =
                    Task::BlurSolve(self.cloth().board().clone(), self.cloth().placed().to_vec());
                (self.job, self.presses, self.hint) = (Some(out.start(task)), 0, None);
            }
            _ => {}
        }
    }

    fn place(&mut self, out: &mut Outbox) {
        let drop = self.preview();
        if self.table.game.play(Stroke::Place(drop)) {
            return;
        }
        let cloth = self.cloth();
        out.refuse(if !drop.lies_on(cloth.board().size()) {
            "That drop does not fit: it must lie wholly on the cloth."
        } else if !cloth.fits(drop) {
            "That drop does not fit: the cells marked × have no ink left."
        } else {
            "No drops are left. Lift one first."
        });
        self.refused = Some(drop);
    }

    /// Lifts the drop that the cursor most likely means, or else rubs out a mark.
    fn lift(&mut self, out: &mut Outbox) {
        let (cloth, preview) = (self.cloth(), self.preview());
        let size = cloth.board().size();
        let here = size.cell(self.cursor.0, self.cursor.1);
        let covering =
            cloth.placed().iter().filter(|drop| drop.cells(size).any(|cell| cell == here));
        let placed =
            covering.max_by_key(|&&drop| (drop == preview, (drop.x, drop.y) == self.cursor));
        let is_here = |drop: &&InkDrop| **drop == preview || (drop.x, drop.y) == self.cursor;
        let pencilled = cloth.pencilled().iter().find(is_here).map(|&drop| Stroke::Pencil(drop));
        let crossed = cloth.crossed().iter().find(is_here).map(|&drop| Stroke::Cross(drop));
        let (centred, near) = (placed.filter(is_here), placed);
        let lift = |drop: Option<&InkDrop>| drop.map(|&drop| Stroke::Lift(drop));
        match lift(centred).or(pencilled).or(crossed).or(lift(near)) {
            Some(stroke) => _ = self.table.game.play(stroke),
            None => out.refuse("No drop covers this cell."),
        }
    }

    fn mark(&mut self, is_cross: bool, out: &mut Outbox) {
        let drop = self.preview();
        let (stroke, other, has_other) = match is_cross {
            true => (
                Stroke::Cross(drop),
                Stroke::Pencil(drop),
                self.cloth().pencilled().contains(&drop),
            ),
            false => {
                (Stroke::Pencil(drop), Stroke::Cross(drop), self.cloth().crossed().contains(&drop))
            }
        };
        if has_other {
            self.table.game.play(other);
        }
        if !self.table.game.play(stroke) {
            out.refuse("That drop does not lie wholly on the cloth.");
        }
    }

    /// Takes a report if it is from this screen's job, and else gives it back.
    pub fn report(&mut self, id: u64, report: Report, out: &mut Outbox) -> Option<Report> {
        if self.job.take_if(|job| job.id == id).is_none() {
            return Some(report);
        }
        let game = &mut self.table.game;
        let refusal = match report {
            Report::Hint(hint @ (Hint::Lift { .. } | Hint::Place { .. })) => {
                let stage =
                    if matches!(hint, Hint::Lift { .. }) { Stage::Why } else { Stage::Where };
                (self.hint, self.presses) = (Some((hint, stage)), self.presses.saturating_sub(1));
                game.help(Help::Hint);
                return None;
            }
            Report::Completion(Completion::Found { lift, place }) => {
                game.help(Help::Solve);
                game.start_playback(
                    lift.into_iter()
                        .map(Stroke::Lift)
                        .chain(place.into_iter().map(Stroke::Place))
                        .collect(),
                );
                None
            }
            Report::Hint(Hint::Impossible(reason))
            | Report::Completion(Completion::Impossible(reason)) => {
                Some(format!("this board has no solution: {reason}"))
            }
            Report::Hint(Hint::GaveUp) | Report::Completion(Completion::GaveUp) => {
                Some("the solver ran out of time on this board".into())
            }
            Report::Failed(reason) => Some(reason),
            _ => None,
        };
        refusal.into_iter().for_each(|reason| out.refuse(reason));
        self.presses = 0;
        None
    }

    /// Catches up with whatever happened to the game, and answers the presses that can be answered.
    pub fn settle(&mut self, out: &mut Outbox) {
        if self.game.replace(self.table.game.tally.id) != Some(self.table.game.tally.id) {
            let size = self.cloth().board().size();
            self.cursor = ((size.width - 1) / 2, (size.height - 1) / 2);
            (self.shows_original, self.presses, self.splash) = (false, 0, None);
            self.forget_position();
        }
        if self.follow_strokes(out.now) {
            self.presses = 0;
        }
        while self.presses > 0 && self.job.is_none() && !self.cloth().is_solved() {
            let strokes = match &mut self.hint {
                None => {
                    let task = Task::BlurHint(
                        self.cloth().board().clone(),
                        self.cloth().placed().to_vec(),
                    );
                    self.job = Some(out.start(task));
                    return;
                }
                Some((_, stage @ Stage::Where)) => {
                    *stage = Stage::Why;
                    Vec::new()
                }
                Some((Hint::Place { step, .. }, _)) => {
                    step.places.iter().copied().map(Stroke::Place).collect()
                }
                Some((Hint::Lift { drop, .. }, _)) => vec![Stroke::Lift(*drop)],
                Some(_) => Vec::new(),
            };
            self.presses -= 1;
            strokes.into_iter().for_each(|stroke| _ = self.table.game.play(stroke));
            self.follow_strokes(out.now);
        }
    }

    /// Says whether any drop came or went. Pencil marks leave a hint as it is.
    fn follow_strokes(&mut self, now: Duration) -> bool {
        let strokes = self.table.game.take_changes();
        let Some(last) = strokes
            .into_iter()
            .rfind(|stroke| matches!(stroke, Stroke::Place(_) | Stroke::Lift(_)))
        else {
            return false;
        };
        self.splash = if let Stroke::Place(drop) = last { Some((drop, now)) } else { None };
        self.forget_position();
        true
    }

    /// Drops whatever was about the cloth as it stood.
    fn forget_position(&mut self) {
        self.job = None;
        self.hint = None;
        self.pick = None;
        self.refused = None;
    }
}
