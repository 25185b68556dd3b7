//! The levels of the open pack, with what the player has won on each and what is still to win.

use std::collections::HashMap;
use std::time::Duration;

use ratatui::layout::Rect;
use ratatui::text::Span;

use crate::game::{AnyBoard, Job, Par, Records, StarLimits, clock_text};
use crate::store::{Pack, PackLevel};
use crate::text::counted;
use crate::tui::context::{Context, Input, Page, Transition};
use crate::tui::keys::{Command, Scope};
use crate::tui::widgets::{
    DrawContext, KeyHint, LevelList, LevelProgress, Panel, board_summary, level_name, words,
};

/// The search for the par of a level that came with no proven one.
const PAR_TIME: Duration = Duration::from_secs(1);

pub(crate) struct LevelsPage {
    selected: usize,
    /// By fingerprint.
    limits: HashMap<u64, (Par, StarLimits)>,
    /// It works out `limits` for the board `searched`.
    search: Option<Job<(Par, StarLimits)>>,
    searched: Option<u64>,
}

impl LevelsPage {
    pub fn new(pack: &Pack, records: &Records) -> Self {
        Self {
            selected: pack.unfinished(0, records).unwrap_or(0),
            limits: HashMap::new(),
            search: None,
            searched: None,
        }
    }

    /// Works out the star limits of the chosen level, if it is a Slide one.
    fn find_limits(&mut self, context: &mut Context) {
        if let Some((Ok(limits), searched)) = Job::take_outcome(&mut self.search).zip(self.searched)
        {
            self.limits.insert(searched, limits);
        }
        let Some(level) = context.pack.as_ref().and_then(|pack| pack.levels.get(self.selected))
        else {
            return;
        };
        let AnyBoard::Slide(board) = &level.board else { return };
        if self.limits.contains_key(&level.fingerprint) || self.searched == Some(level.fingerprint)
        {
            return;
        }
        let (board, stated) = (board.clone(), level.par);
        self.searched = Some(level.fingerprint);
        self.search = Some(context.jobs.start(move |task| {
            let par = match stated {
                Some(par) if par.proven => par,
                _ => {
                    let found = task.solver.solve(&board, &task.budget(PAR_TIME));
                    let found = Par::from(&found.map_err(|error| error.to_string())?);
                    stated.filter(|par| par.length < found.length).unwrap_or(found)
                }
            };
            Ok((par, StarLimits::new(&board, par.length)))
        }));
    }

    fn progress(&self, level: &PackLevel, records: &Records) -> LevelProgress {
        let best = records.board_best(level.fingerprint).map(|best| match level.board {
            AnyBoard::Slide(_) => best.moves.to_string(),
            AnyBoard::Blur(_) => clock_text(Duration::from_millis(best.ms), false),
        });
        LevelProgress { best: best.unwrap_or(words::NONE.into()), stars: level.stars(records) }
    }

    /// The level's name, what it or its chapter teaches, and what each star takes.
    fn write_note(&self, panel: &mut Panel, pack: &Pack, level: &PackLevel) {
        let title = format!("{} · {}", level_name(level), board_summary(&level.board));
        panel.text(
            level.name.as_ref().map_or(&board_summary(&level.board), |_| &title),
            panel.theme.strong,
        );
        let (two, three) = match (&level.board, self.limits.get(&level.fingerprint)) {
            (AnyBoard::Blur(_), _) => {
                ("no help".to_owned(), "no help, and no drop lifted".to_owned())
            }
            (_, Some((_, limits))) => (
                format!("no help, up to {}", counted(limits.two, "move")),
                format!("no help, {}", counted(limits.three, "move")),
            ),
            (_, None) => ("no help, up to … moves".to_owned(), "no help, par".to_owned()),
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

    fn handle(&mut self, input: Input, context: &mut Context) -> Transition {
        let Some(pack) = &context.pack else { return Transition::Pop };
        match input {
            _ if input.is_confirm() => context.begin(pack.deal(self.selected)),
            Input::Command(Command::Left) => {
                self.selected = chapter_start(pack, self.selected.saturating_sub(1))
            }
            Input::Command(Command::Right) => self.selected = next_chapter(pack, self.selected),
            _ => return input.select_in_list(&mut self.selected, pack.levels.len()),
        }
        Transition::Stay
    }

    fn sync(&mut self, _: Duration, context: &mut Context) -> Transition {
        let Some(pack) = &context.pack else { return Transition::Pop };
        self.selected = self.selected.min(pack.levels.len() - 1);
        self.find_limits(context);
        Transition::Stay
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
            par: &|level| self.limits.get(&level.fingerprint).map(|&(par, _)| par).or(level.par),
            progress: Some(&|level| self.progress(level, records)),
            note: &|panel| {
                context.write_notice(panel);
                self.write_note(panel, pack, level);
            },
            tiles: context.appearance.tile_options(),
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
        hints.extend([KeyHint::new(&[Command::Confirm], "play", 1), KeyHint::CLOSE, KeyHint::QUIT]);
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
