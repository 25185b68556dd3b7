//! The levels of the open pack, with what the player has won on each and what is still to win.

use std::collections::HashMap;
use std::time::Duration;

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::{SharePage, preview};
use crate::game::puzzles::{blur, slide};
use crate::game::sharing::pack_card;
use crate::game::{AnyBoard, Marks, PackFile, PuzzleKind, Records, clock_text};
use crate::jobs::{FindLevelMarks, GameStart, Job, Jobs, Response};
use crate::store::{Pack, PackLevel};
use crate::tui::input::Input;
use crate::tui::keys::{Command, Scope};
use crate::tui::page::{Answer, Handled, Intent, Page};
use crate::tui::state::Start;
use crate::tui::view::PageView;
use crate::tui::widgets::{
    DrawContext, KeyHint, LevelList, LevelProgress, Panel, figures, level_name,
};

/// In a narrower window the title's line has room only for the stars.
const WIDE_SUMMARY_WIDTH: u16 = 64;

pub(crate) struct LevelsPage {
    selected: usize,
    /// By fingerprint.
    marks: HashMap<u64, Marks>,
    /// For the marks of the board with that fingerprint.
    search: Job<(u64, Marks)>,
}

impl LevelsPage {
    /// The levels of the pack that is open. It opens on the one on screen, unless that is finished.
    pub fn new(view: &PageView, jobs: &mut Jobs) -> Self {
        let game = view.games.info();
        let in_play =
            (game.origin.source.is_level() && !game.finished).then(|| game.board.fingerprint());
        let selected = view.packs.open.as_ref().and_then(|pack| {
            let level = pack.levels.iter().position(|level| Some(level.fingerprint) == in_play);
            level.or_else(|| pack.first_unfinished(view.records))
        });
        let mut page =
            Self { selected: selected.unwrap_or(0), marks: HashMap::new(), search: Job::NotAsked };
        page.find_marks(view, jobs);
        page
    }

    /// Works out what the stars of the chosen level take.
    fn find_marks(&mut self, view: &PageView, jobs: &mut Jobs) {
        let level = view.packs.open.as_ref().and_then(|pack| pack.levels.get(self.selected));
        let Some(level) = level.filter(|level| !self.marks.contains_key(&level.fingerprint)) else {
            return;
        };
        if let AnyBoard::Slide(board) = &level.board {
            let start = GameStart::of_level(board.clone(), level.par);
            self.search = jobs.start(FindLevelMarks { fingerprint: level.fingerprint, start });
        }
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
        let [two, three] = match level.board.kind() {
            PuzzleKind::Slide => slide::star_rules(self.marks(level)),
            PuzzleKind::Blur => blur::star_rules(),
        };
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

    fn handle(&mut self, input: Input, view: &PageView, jobs: &mut Jobs) -> Handled {
        let Some(pack) = &view.packs.open else { return Ok(Intent::Close.into()) };
        match input {
            _ if input.is_confirm() => {
                return Ok(Answer::one(Start::Puzzle(pack.deal(self.selected))));
            }
            Input::Command(Command::Share) => {
                let stars: Vec<u8> =
                    pack.levels.iter().map(|level| level.stars(view.records)).collect();
                let name = match pack.file {
                    PackFile::Journey(kind) => format!("The {kind} journey"),
                    PackFile::Path(_) => pack.name.clone(),
                };
                let card = pack_card(&name, &stars).into_iter().chain(view.host.site.clone());
                return Ok(SharePage::of_card(card.collect(), view));
            }
            Input::Command(Command::Left) => {
                self.selected = chapter_start(pack, self.selected.saturating_sub(1))
            }
            Input::Command(Command::Right) => self.selected = next_chapter(pack, self.selected),
            _ if !input.select_in_list(&mut self.selected, pack.levels.len()) => {
                return Ok(Answer::Ignored);
            }
            _ => {}
        }
        self.find_marks(view, jobs);
        Ok(Answer::USED)
    }

    fn receive(&mut self, response: Response, _: &mut Jobs) -> Handled {
        let Response::FindLevelMarks(found) = response else { return Ok(Answer::Ignored) };
        self.marks.extend([self.search.finish(found)?]);
        Ok(Answer::USED)
    }

    fn draw(&self, frame: &mut DrawContext, area: Rect, view: &PageView) {
        let Some(pack) = &view.packs.open else { return };
        let Some(level) = pack.levels.get(self.selected) else { return };
        let records = view.records;
        let finished = pack.levels.iter().filter(|level| level.stars(records) > 0).count();
        let (won, all) = pack.stars(records);
        let list = LevelList {
            title: &pack.name,
            summary: &if area.width >= WIDE_SUMMARY_WIDTH {
                format!("{finished} of {} finished, with {won} of {all} stars", pack.levels.len())
            } else {
                format!("★ {won} of {all}")
            },
            levels: pack.levels.iter().collect(),
            selected: self.selected,
            par: &|level| self.marks(level).par,
            progress: Some(&|level| self.progress(level, records)),
            note: &|panel| {
                panel.notice();
                self.write_note(panel, pack, level);
            },
            draw_board: &|frame, area, board| {
                // The clock of a game in progress is stopped under this page.
                if view.games.in_progress().all(|game| game.board != *board) {
                    preview::draw_board(frame, area, board, view.appearance);
                } else {
                    frame.centred(
                        area,
                        area.y + area.height / 2,
                        &Line::styled("In progress", frame.theme.dim),
                    );
                }
            },
        };
        list.draw(frame, area);
    }

    fn caption(&self, _: &PageView) -> Option<String> {
        Some("Levels".into())
    }

    fn key_hints(&self, view: &PageView) -> Vec<KeyHint> {
        let mut hints = vec![KeyHint::CHOOSE];
        if view.packs.open.iter().flat_map(|pack| &pack.levels).any(|level| level.chapter.is_some())
        {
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
