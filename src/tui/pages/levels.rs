//! The levels of the open pack, with what the player has won on each and what is still to win.

use std::collections::HashMap;
use std::time::Duration;

use ratatui::layout::Rect;
use ratatui::text::Span;

use super::SharePage;
use crate::game::sharing::pack_card;
use crate::game::{Job, JobNews, Marks, PackFile, Puzzle, Records, clock_text, with_puzzle};
use crate::store::{Pack, PackLevel};
use crate::tui::context::{Context, Handled, Input, Page, Transition};
use crate::tui::keys::{Command, Scope};
use crate::tui::widgets::{
    DrawContext, KeyHint, LevelList, LevelProgress, Panel, figures, level_name,
};

/// The search for the par of a level that came with no proven one.
const PAR_TIME: Duration = Duration::from_secs(1);

pub(crate) struct LevelsPage {
    selected: usize,
    /// By fingerprint.
    marks: HashMap<u64, Marks>,
    /// For the marks of the board with that fingerprint.
    search: Job<(u64, Marks)>,
}

impl LevelsPage {
    /// The levels of the context's pack.
    pub fn new(context: &mut Context) -> Self {
        let selected =
            context.pack.as_ref().and_then(|pack| pack.first_unfinished(&context.records));
        let mut page =
            Self { selected: selected.unwrap_or(0), marks: HashMap::new(), search: Job::NotAsked };
        page.find_marks(context);
        page
    }

    /// Works out what the stars of the chosen level take.
    fn find_marks(&mut self, context: &mut Context) {
        let level = context.pack.as_ref().and_then(|pack| pack.levels.get(self.selected));
        let Some(level) = level.filter(|level| !self.marks.contains_key(&level.fingerprint)) else {
            return;
        };
        let (board, stated) = (level.board.clone(), Marks { par: level.par, method_moves: None });
        self.search = context.jobs.start(move |task| {
            Ok((
                board.fingerprint(),
                board.level_marks(stated, task.solvers, &task.budget(PAR_TIME)),
            ))
        });
    }

    fn marks(&self, level: &PackLevel) -> Marks {
        self.marks.get(&level.fingerprint).copied().unwrap_or_default().with_par(level.par)
    }

    fn progress(&self, level: &PackLevel, records: &Records) -> LevelProgress {
        let best = records.board_best(level.fingerprint).map(|best| {
            if level.board.kind().has_par() {
                best.moves.to_string()
            } else {
                clock_text(Duration::from_millis(best.ms), false)
            }
        });
        LevelProgress { best: best.unwrap_or(figures::NONE.into()), stars: level.stars(records) }
    }

    /// The level's name, what it or its chapter teaches, and what each star takes.
    fn write_note(&self, panel: &mut Panel, pack: &Pack, level: &PackLevel) {
        let title = format!("{} · {}", level_name(level), level.board.summary());
        panel.text(
            level.name.as_ref().map_or(&level.board.summary(), |_| &title),
            panel.theme.strong,
        );
        let [two, three] = with_puzzle!(level.board.kind(), P => P::star_rules(self.marks(level)));
        let Panel { theme, .. } = *panel;
        let steps = [("★ ", "finish".to_owned()), ("★★ ", two), ("★★★ ", three)];
        panel.flow(steps.map(|(stars, rule)| {
            (vec![Span::styled(stars, theme.good), Span::styled(rule + " ", theme.dim)], None)
        }));
        let about_chapter = level.chapter.as_ref().and_then(|chapter| pack.chapters.get(chapter));
        for text in about_chapter.into_iter().chain(&level.note) {
            panel.plain(text);
        }
    }
}

impl Page for LevelsPage {
    fn scope(&self) -> Scope {
        Scope::Levels
    }

    fn handle(&mut self, input: Input, context: &mut Context) -> Handled {
        let Some(pack) = &context.pack else { return Ok(Transition::Pop) };
        match input {
            _ if input.is_confirm() => return Ok(context.begin(pack.deal(self.selected))),
            Input::Command(Command::Share) => {
                let stars: Vec<u8> =
                    pack.levels.iter().map(|level| level.stars(&context.records)).collect();
                let name = match pack.file {
                    PackFile::Journey(kind) => format!("The {kind} journey"),
                    PackFile::Path(_) => pack.name.clone(),
                };
                return Ok(SharePage::of_card(pack_card(&name, &stars), context));
            }
            Input::Command(Command::Left) => {
                self.selected = chapter_start(pack, self.selected.saturating_sub(1))
            }
            Input::Command(Command::Right) => self.selected = next_chapter(pack, self.selected),
            _ if input.select_in_list(&mut self.selected, pack.levels.len()).is_ignored() => {
                return Ok(Transition::Ignored);
            }
            _ => {}
        }
        self.find_marks(context);
        Ok(Transition::Stay)
    }

    fn receive(&mut self, news: &mut JobNews, _: &mut Context) -> Handled {
        self.marks.extend(self.search.take(news)?);
        Ok(Transition::Stay)
    }

    fn draw(&self, frame: &mut DrawContext, area: Rect, context: &Context) {
        let Some(pack) = &context.pack else { return };
        let Some(level) = pack.levels.get(self.selected) else { return };
        let records = &context.records;
        let finished = pack.levels.iter().filter(|level| level.stars(records) > 0).count();
        let (won, all) = pack.stars(records);
        let list = LevelList {
            title: &pack.name,
            summary: &format!(
                "{finished} of {} finished, with {won} of {all} stars",
                pack.levels.len()
            ),
            levels: pack.levels.iter().collect(),
            selected: self.selected,
            par: &|level| self.marks(level).par,
            progress: Some(&|level| self.progress(level, records)),
            note: &|panel| {
                context.write_notice(panel);
                self.write_note(panel, pack, level);
            },
            draw_board: &|frame, area, board| {
                context.ui_of(board.kind()).draw_board(frame, area, board, context)
            },
        };
        list.draw(frame, area);
    }

    fn caption(&self, _: &Context) -> Option<String> {
        Some("Levels".into())
    }

    fn key_hints(&self, context: &Context) -> Vec<KeyHint> {
        let mut hints = vec![KeyHint::CHOOSE];
        if context.pack.iter().flat_map(|pack| &pack.levels).any(|level| level.chapter.is_some()) {
            hints.push(KeyHint::new(&[Command::Left, Command::Right], "chapter", 4));
        }
        hints.extend([
            KeyHint::new(&[Command::Confirm], "play", 1),
            KeyHint::new(&[Command::Share], "share your stars", 2),
            KeyHint::CLOSE,
            KeyHint::QUIT,
        ]);
        hints
    }
}

/// The first level of the chapter that holds this one.
fn chapter_start(pack: &Pack, index: usize) -> usize {
    let is_other = |level: &PackLevel| level.chapter != pack.levels[index].chapter;
    pack.levels[..index].iter().rposition(is_other).map_or(0, |before| before + 1)
}

/// The first level of the next chapter, or in the last chapter this level.
fn next_chapter(pack: &Pack, index: usize) -> usize {
    let is_other = |level: &PackLevel| level.chapter != pack.levels[index].chapter;
    index + pack.levels[index..].iter().position(is_other).unwrap_or(0)
}
