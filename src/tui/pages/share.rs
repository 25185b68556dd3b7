//! A result in the forms that can be passed on: a card, a challenge and a replay link.

use ratatui::layout::{Constraint, Margin, Rect};
use ratatui::style::Style;
use ratatui::text::Span;

use crate::game::sharing::legend;
use crate::game::{GameInfo, SavedGame};
use crate::jobs::{Job, Jobs, MakeShare, Response, ShareSection};
use crate::tui::action::CopyOutcome;
use crate::tui::input::Input;
use crate::tui::keys::{Command, Scope};
use crate::tui::page::{Answer, Handled, Intent, Page};
use crate::tui::view::PageView;
use crate::tui::widgets::{DrawContext, KeyHint, Panel, Target, saturating_u16};

/// The characters shown of a code or link that is not chosen.
const PREVIEW: usize = 40;

pub(crate) struct SharePage {
    /// What it is about, unless that is a pack.
    game: Option<GameInfo>,
    sections: Vec<ShareSection>,
    making: Job<Vec<ShareSection>>,
    selected: usize,
    /// A browser lets a page copy or send only when the player asks. A terminal copies whatever is
    /// selected.
    waits_to_send: bool,
    /// The section that the host was last given.
    sent: Option<usize>,
}

impl SharePage {
    pub fn of_game(saved: SavedGame, view: &PageView, jobs: &mut Jobs) -> Self {
        let saved = saved.until_end().unwrap_or(saved);
        let mut game = saved.replay().map(|summary| summary.info);
        let caveats = game.as_ref().map(|game| view.records.caveats(game)).unwrap_or_default();
        if let Some(game) = &mut game {
            (game.assisted, game.origin.retry) = (caveats.assisted, caveats.retry);
        }
        let (kind, day) = (saved.origin.recipe.kind(), saved.origin.source.day());
        let streak = day.map_or(0, |day| view.records.streak_on(kind, day));
        // Whoever has just raced wants to send a challenge back.
        let selected = usize::from(saved.origin.rival.is_some());
        let making = jobs.start_quick(MakeShare {
            game: saved,
            caveats,
            streak,
            site: view.host.site.clone(),
        });
        Self {
            game,
            sections: Vec::new(),
            making,
            selected,
            waits_to_send: view.host.is_browser(),
            sent: None,
        }
    }

    /// Opens the page on a pack's card.
    pub fn of_card(lines: Vec<String>, view: &PageView) -> Answer {
        let (sections, waits_to_send) =
            (vec![ShareSection::new("Your card", lines)], view.host.is_browser());
        let mut page = Self {
            game: None,
            sections,
            making: Job::NotAsked,
            selected: 0,
            waits_to_send,
            sent: None,
        };
        let copying = page.follow_selection();
        Answer::all([Intent::Open(Box::new(page))].into_iter().chain(copying))
    }

    /// The card and the challenge also stay on the terminal after quitting, for those that cannot
    /// copy. A link does only if it was chosen.
    fn follow_selection(&mut self) -> Vec<Intent> {
        if self.waits_to_send {
            return Vec::new();
        }
        let sending = self.send();
        let printed = self.sections.iter().take((self.selected + 1).max(2));
        printed
            .map(|section| Intent::PrintAtExit(section.lines.join("\n")))
            .chain([sending])
            .collect()
    }

    fn send(&mut self) -> Intent {
        self.sent = Some(self.selected);
        Intent::Copy(self.sections[self.selected].lines.join("\n"))
    }
}

impl Page for SharePage {
    fn scope(&self) -> Scope {
        Scope::Share
    }

    fn is_pop_up(&self) -> bool {
        true
    }

    fn game(&self) -> Option<&GameInfo> {
        self.game.as_ref()
    }

    /// Text can be selected only while the terminal has the mouse.
    fn wants_mouse(&self) -> bool {
        false
    }

    fn handle(&mut self, input: Input, _: &PageView, _: &mut Jobs) -> Handled {
        if input.is_confirm() && self.waits_to_send && !self.sections.is_empty() {
            return Ok(self.send().into());
        }
        if input.is_confirm() || matches!(input, Input::Command(Command::Share)) {
            return Ok(Intent::Close.into());
        }
        if self.sections.is_empty() {
            return Ok(Answer::Ignored);
        }
        let is_used = input.select_in_list(&mut self.selected, self.sections.len());
        Ok(if is_used { Answer::Used(self.follow_selection()) } else { Answer::Ignored })
    }

    fn receive(&mut self, response: Response, _: &mut Jobs) -> Handled {
        let Response::MakeShare(sections) = response else { return Ok(Answer::Ignored) };
        self.sections = self.making.finish(sections)?;
        self.selected = self.selected.min(self.sections.len() - 1);
        Ok(Answer::Used(self.follow_selection()))
    }

    /// In a terminal it takes whole rows, so that a selection picks up nothing else.
    fn draw(&self, frame: &mut DrawContext, area: Rect, view: &PageView) {
        let margin = Margin::new(u16::from(view.host.is_browser()), 0);
        let mut panel = Panel::new(frame, area.inner(margin).width);
        let theme = panel.theme;
        panel.lines.push("".into());
        panel.notice();
        for (index, ShareSection { title, lines, warning }) in self.sections.iter().enumerate() {
            let is_selected = index == self.selected;
            let title = Span::styled(
                format!(" {title} "),
                if is_selected { theme.selected } else { theme.accent },
            );
            let state = match view.copied.filter(|_| self.sent == Some(index)) {
                Some(CopyOutcome::Copied) => Span::styled("  copied", theme.good),
                Some(CopyOutcome::Asked) => {
                    Span::styled("  sent to the terminal to copy", theme.dim)
                }
                None => Span::raw(""),
            };
            let first_line = panel.lines.len();
            panel.flow_with("", [title, state].map(|span| (vec![span], None)));
            if let Some(warning) = warning {
                panel.text(warning, theme.warn);
            }
            // Codes and links are long, so each is shown whole only while it may be copied by hand.
            let is_whole = (is_selected && !self.waits_to_send) || index == 0;
            let letters = lines.iter().map(|line| Vec::from_iter(line.chars())).collect::<Vec<_>>();
            let rows =
                letters.iter().flat_map(|line| line.chunks(panel.width)).map(String::from_iter);
            let style = if is_whole { Style::new() } else { theme.dim };
            let rows: Vec<String> = if is_whole {
                rows.collect()
            } else {
                vec![format!("{:.1$}…", lines[0], PREVIEW)]
            };
            panel.lines.extend(rows.into_iter().map(|row| Span::styled(row, style).into()));
            panel.gap();
            let target = Target::Row(index, self.waits_to_send.then_some(Command::Confirm));
            panel.target(panel.lines.len() - first_line, 0, panel.width, target);
        }
        if self.sections.len() > 1 || self.game.is_none() {
            let meanings = legend(self.game.as_ref().map(|game| game.board.kind()));
            panel.flow(
                meanings
                    .map(|meaning| (vec![Span::styled(format!(" {meaning}"), theme.dim)], None)),
            );
        }
        if view.copied != Some(CopyOutcome::Copied) && !self.waits_to_send {
            panel.dim(" If your terminal cannot copy, quit: this is printed then.");
        }
        let band =
            area.centered_vertically(Constraint::Length(saturating_u16(panel.lines.len() + 1)));
        frame.clear(band, theme.raised);
        panel.draw(frame, band.inner(margin));
    }

    fn key_hints(&self, _: &PageView) -> Vec<KeyHint> {
        let word = if self.waits_to_send { "choose" } else { "copy another" };
        let other = KeyHint::new(&[Command::Up, Command::Down], word, 1);
        KeyHint::that_apply([
            (self.waits_to_send, KeyHint::new(&[Command::Confirm], "send it", 0)),
            (self.sections.len() > 1, other),
            (true, KeyHint::CLOSE),
            (true, KeyHint::QUIT),
        ])
    }
}
