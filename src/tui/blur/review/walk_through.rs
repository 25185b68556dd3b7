//! A whole board by reasoning, one link at a time.

use ratatui::layout::Rect;

use crate::blur::{self, Board, InkDrop, Level, Link};
use crate::game::Replay;
use crate::jobs::{ExplainCloth, Job, Jobs, Progress, Walk};
use crate::store::Settings;
use crate::tui::blur::cloth::Cloth;
use crate::tui::blur::reasoning::Reasoning;
use crate::tui::keys::Command;
use crate::tui::widgets::{DrawContext, Panel};

pub(super) struct WalkThrough {
    board: Board,
    job: Job<Walk>,
    links: Vec<Link>,
    /// The drops that the links place, in order.
    drops: Vec<InkDrop>,
    level: Option<Level>,
    pub replay: Replay,
    /// The drop that the player has asked to see.
    pub picked: Option<InkDrop>,
    pub shows_crosses: bool,
}

impl WalkThrough {
    pub fn new(board: &Board, jobs: &mut Jobs) -> Self {
        Self {
            board: board.clone(),
            job: jobs.start(ExplainCloth(board.clone())),
            links: Vec::new(),
            drops: Vec::new(),
            level: None,
            replay: Replay::steady(0, 1),
            picked: None,
            shows_crosses: false,
        }
    }

    pub fn is_working(&self) -> bool {
        self.job.is_running()
    }

    pub fn receive(&mut self, progress: Progress<Walk>) -> anyhow::Result<()> {
        let Walk { steps, level } = self.job.finish(progress)?;
        self.drops = steps.iter().flat_map(|step| &step.places).copied().collect();
        self.links = blur::links(&self.board, steps);
        self.level = level;
        self.replay = Replay::steady(self.links.len(), 1);
        Ok(())
    }

    pub fn has_choice(&self) -> bool {
        self.reasoning().is_some_and(|reasoning| reasoning.has_choice())
    }

    pub fn pick_next(&mut self) {
        self.picked = self.reasoning().and_then(|reasoning| reasoning.next_drop());
    }

    /// The drops that the links before the one on screen have placed.
    fn placed(&self) -> &[InkDrop] {
        let earlier = &self.links[..self.replay.played()];
        &self.drops[..earlier.iter().map(|link| link.step.places.len()).sum()]
    }

    /// The link on screen, among those that lead to the same drop.
    fn reasoning(&self) -> Option<Reasoning<'_>> {
        let mut shown = self.replay.played();
        for links in self.links.split_inclusive(|link| !link.step.places.is_empty()) {
            if shown < links.len() {
                let (placed, picked) = (self.placed(), self.picked);
                return Some(Reasoning {
                    links,
                    shown,
                    placed,
                    left_out: &[],
                    wrong: None,
                    picked,
                    shows_crosses: self.shows_crosses,
                });
            }
            shown -= links.len();
        }
        None
    }

    pub fn draw(&self, frame: &mut DrawContext, area: Rect, settings: &Settings) {
        let (here, reasoning) = (self.replay.played(), self.reasoning());
        let placed = self.placed();
        let mut cloth = match reasoning {
            Some(reasoning) => reasoning.cloth(&self.board, Vec::new()),
            None if placed.is_empty() => {
                Cloth::part_way(&self.board, self.board.cells().collect(), &[])
            }
            None => Cloth::finished(&self.board, placed, 1.0, frame.theme),
        };
        cloth.large_digits = settings.large_digits;
        let area = cloth.draw(frame, area);

        let mut panel = Panel::new(frame, area.width);
        let grade = self.level.map(|level| format!(", {level}")).unwrap_or_default();
        panel.text(&format!("Walk-through{grade}"), frame.theme.strong);
        panel.notice();
        if let Some(reasoning) = reasoning {
            panel.dim(&format!("Step {} of {}", here + 1, self.links.len()));
            reasoning.write(&mut panel);
            if reasoning.has_crosses() {
                panel.gap();
                panel.keys(&[(Command::Cross, reasoning.crosses_word())]);
            }
        } else if let Some(status) = self.job.status() {
            panel.progress("Reasoning", status, true);
        } else {
            panel.heading("The end");
            panel.plain(if placed.is_empty() {
                "No answer was found in time."
            } else {
                "Every drop is placed."
            });
        }
        panel.draw(frame, area);
    }
}
