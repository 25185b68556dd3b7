//! A result in the forms that can be passed on: a card, a challenge and a replay link.

use std::time::Duration;

use anyhow::Context as _;
use ratatui::layout::{Constraint, Rect};
use ratatui::style::Style;
use ratatui::text::Span;

use crate::game::sharing::{challenge, command_for, game_card};
use crate::game::{GameInfo, Job, JobNews, SavedGame};
use crate::tui::context::{Context, Effect, Handled, Input, Page, Transition};
use crate::tui::keys::{Command, Scope};
use crate::tui::widgets::{DrawContext, KeyHint, Panel, saturating_u16};

/// The page waits this long for the pars that a card's squares go by.
const GRADING_TIME: Duration = Duration::from_secs(1);

/// The characters shown of a code or link that is not chosen.
const PREVIEW: usize = 40;

#[derive(Clone, Debug)]
struct Section {
    title: &'static str,
    lines: Vec<String>,
}

pub(crate) struct SharePage {
    /// What it is about, unless that is a pack.
    game: Option<GameInfo>,
    sections: Vec<Section>,
    making: Job<Vec<Section>>,
    /// The section that is on the clipboard.
    selected: usize,
}

impl SharePage {
    pub fn of_game(saved: SavedGame, context: &mut Context) -> Transition {
        let saved = saved.until_end().unwrap_or(saved);
        let mut game = saved.replay().map(|(game, _)| game);
        let record = context.records.games.iter().rfind(|record| record.id == saved.id);
        // The records may know of help in another window.
        if let Some((game, record)) = game.as_mut().zip(record) {
            game.assisted |= record.assisted;
            game.origin.retry |= record.origin.retry;
        }
        let (info, kind, ui_of) = (game.clone(), saved.origin.recipe.kind(), context.uis());
        let streak = context.records.streak(kind, context.today());
        let making = context.jobs.start_as(true, move |task| {
            let info = info.context("the moves of this game cannot be read")?;
            if !info.is_won() || info.id == SavedGame::IMPORTED {
                return Ok(vec![Section {
                    title: "To play the same board",
                    lines: vec![command_for(&info)],
                }]);
            }
            let grades = ui_of(kind).grades(&saved, &task.budget(GRADING_TIME));
            let command = challenge::encode(&saved).map(|code| challenge::command(&code));
            let sections = [
                Section {
                    title: "Your card, which gives nothing away",
                    lines: game_card(&info, &grades, streak),
                },
                Section {
                    title: "A challenge, for a friend to race you",
                    lines: Vec::from_iter(command),
                },
                Section {
                    title: "A replay, to watch in a browser",
                    lines: ui_of(kind).replay_links(&saved),
                },
            ];
            Ok(sections.into_iter().filter(|section| !section.lines.is_empty()).collect())
        });
        // Whoever has just raced wants to send a challenge back.
        let selected = usize::from(game.as_ref().is_some_and(|game| game.origin.rival.is_some()));
        Transition::push(Self { game, sections: Vec::new(), making, selected })
    }

    pub fn of_card(lines: Vec<String>, context: &mut Context) -> Transition {
        let sections = vec![Section { title: "Your card", lines }];
        let page = Self { game: None, sections, making: Job::NotAsked, selected: 0 };
        page.copy(context);
        Transition::push(page)
    }

    /// The card and the challenge also stay on the terminal after quitting, for those that cannot
    /// copy. A link does only if it was chosen.
    fn copy(&self, context: &mut Context) {
        let printed = self.sections.iter().take((self.selected + 1).max(2));
        context.messages.on_exit = printed.map(|section| section.lines.join("\n")).collect();
        context.run(Effect::Copy(self.sections[self.selected].lines.join("\n")));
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

    fn handle(&mut self, input: Input, context: &mut Context) -> Handled {
        if input.is_confirm() || matches!(input, Input::Command(Command::Share)) {
            return Ok(Transition::Pop);
        }
        if self.sections.is_empty() {
            return Ok(Transition::Ignored);
        }
        let transition = input.select_in_list(&mut self.selected, self.sections.len());
        if !transition.is_ignored() {
            self.copy(context);
        }
        Ok(transition)
    }

    fn receive(&mut self, news: &mut JobNews, context: &mut Context) -> Handled {
        if let Some(sections) = self.making.take(news)? {
            self.selected = self.selected.min(sections.len() - 1);
            self.sections = sections;
            self.copy(context);
        }
        Ok(Transition::Stay)
    }

    /// It takes whole rows, so that a selection picks up nothing else.
    fn draw(&self, frame: &mut DrawContext, area: Rect, context: &Context) {
        let mut panel = Panel::new(frame, area.width);
        let theme = panel.theme;
        panel.lines.push("".into());
        context.write_notice(&mut panel);
        for (index, Section { title, lines }) in self.sections.iter().enumerate() {
            let is_selected = index == self.selected;
            let title = Span::styled(
                format!(" {title} "),
                if is_selected { theme.selected } else { theme.accent },
            );
            let state = Span::styled(if is_selected { "  copied" } else { "" }, theme.good);
            panel.lines.push(vec![title, state].into());
            // Codes and links are long, so each is shown whole only while it is chosen.
            let is_whole = is_selected || index == 0;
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
        }
        if self.sections.len() > 1 {
            panel
                .dim(" A square for each part: green went well, red did not, white is not judged.");
        }
        panel.dim(" If your terminal cannot copy, quit: this is printed then.");
        let band =
            area.centered_vertically(Constraint::Length(saturating_u16(panel.lines.len() + 1)));
        frame.clear(band, theme.raised);
        panel.draw(frame, band);
    }

    fn key_hints(&self, _: &Context) -> Vec<KeyHint> {
        let other = KeyHint::new(&[Command::Up, Command::Down], "copy another", 1);
        KeyHint::that_apply([
            (self.sections.len() > 1, other),
            (true, KeyHint::CLOSE),
            (true, KeyHint::QUIT),
        ])
    }
}
