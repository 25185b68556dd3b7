//! One link of Blur's reasoning: its words in the panel, and all that they name on the cloth.

use ratatui::style::Style;
use ratatui::text::Span;

use super::cloth::names;
use crate::blur::{self, Board, InkDrop, Link, Part, Step};
use crate::tui::blur::cloth::Cloth;
use crate::tui::style::Pen;
use crate::tui::widgets::{Panel, Target, cycle};

/// Spans that are never split between lines, and what a click on them means.
type Word = (Vec<Span<'static>>, Option<Target>);

#[derive(Clone, Copy)]
pub(crate) struct Reasoning<'a> {
    /// The links that lead to one move.
    pub links: &'a [Link],
    /// The index of the one on screen.
    pub shown: usize,
    /// The drops on the cloth before the first link.
    pub placed: &'a [InkDrop],
    /// Those of them that the links leave out.
    pub left_out: &'a [InkDrop],
    /// The drop that all of this shows to be wrong, if it does.
    pub wrong: Option<InkDrop>,
    /// The drop that the player has asked to see.
    pub picked: Option<InkDrop>,
    /// Whether the player has asked to see the drops that are ruled out.
    pub shows_crosses: bool,
}

impl Reasoning<'_> {
    pub fn step(&self) -> &Step {
        &self.links[self.shown].step
    }

    /// Whether the words name several drops, which can be outlined in turn.
    pub fn has_choice(&self) -> bool {
        self.named().len() > 1
    }

    /// The named drop after the one that is picked.
    pub fn next_drop(&self) -> Option<InkDrop> {
        let drops = self.named();
        let current = drops.iter().position(|&drop| Some(drop) == self.outlined());
        drops.get(current.map_or(0, |index| cycle(index, 1, drops.len()))).copied()
    }

    /// Marks the cells that the words name.
    pub fn mark_cells(&self, cloth: &mut Cloth) {
        cloth.marks = self.marks();
        cloth.focus = self.step().text.cells();
    }

    /// The ink that the words speak of, with the cells and drops that they name. `notes` are the
    /// drops that were crossed out before the first link.
    pub fn cloth(&self, board: &Board, notes: Vec<InkDrop>) -> Cloth {
        let Link { step, board: left } = &self.links[self.shown];
        let mut placed = self.settled();
        placed.extend(self.wrong.filter(|wrong| step.supposed.first() == Some(wrong)));
        let mut cloth = Cloth::part_way(board, left.cells().collect(), &placed);
        cloth.placed = placed;
        cloth.marks = self.marks();
        cloth.focus = step.text.drops().into_iter().map(|drop| (drop.x, drop.y)).collect();
        cloth.crossed = if self.shows_crosses { self.crossed(notes) } else { Vec::new() };
        let standing = step.supposed.iter().copied().chain(self.wrong);
        for drop in standing.chain(self.outlined()) {
            cloth.outline(drop, self.pen(drop));
        }
        cloth.focus.extend(step.text.cells());
        cloth
    }

    /// The heading, with the link's place in its chain, and the words.
    pub fn write(&self, panel: &mut Panel) {
        panel.heading(self.step().technique.name());
        if let Some(heading) = panel.lines.last_mut().filter(|_| self.links.len() > 1) {
            let place = format!("  {} of {}", self.shown + 1, self.links.len());
            heading.push_span(Span::styled(place, panel.theme.dim));
        }
        let mut words: Vec<Word> = vec![Word::default()];
        let mut introduced = Vec::new();
        for part in &self.step().text.0 {
            match part {
                Part::Words(text) => push_words(&mut words, text),
                &Part::Cell(x, y) => {
                    push_span(&mut words, self.mark_span(panel, (x, y)), None);
                    if !introduced.contains(&(x, y)) {
                        introduced.push((x, y));
                        let name = format!(" ({})", names::cell((x, y)));
                        push_span(&mut words, Span::styled(name, panel.theme.dim), None);
                    }
                }
                &Part::Place(drop) => {
                    push_span(&mut words, self.drop_span(panel, drop), Some(Target::Drop(drop)))
                }
                Part::Drops(drops) => {
                    push_words(&mut words, ":");
                    write_words(panel, std::mem::replace(&mut words, vec![Word::default()]));
                    let item =
                        |&drop| (vec![self.drop_span(panel, drop)], Some(Target::Drop(drop)));
                    let items: Vec<_> = drops.iter().map(item).collect();
                    panel.flow(items);
                }
            }
        }
        write_words(panel, words);
        if self.shows_crosses {
            self.write_list(panel, "This rules out:", &self.step().rules_out);
            self.write_list(panel, "Ruled out before:", &self.step().out_before);
        }
        if self.step().supposed.iter().any(|&drop| Some(drop) != self.wrong) {
            panel.dim("The cloth shows what would be left.");
        }
    }

    /// Whether this link rules drops out, or leans on some that were.
    pub fn has_crosses(&self) -> bool {
        !self.step().rules_out.is_empty() || !self.step().out_before.is_empty()
    }

    /// What the key for crosses does.
    pub fn crosses_word(&self) -> &'static str {
        if self.shows_crosses { "hide crosses" } else { "show crosses" }
    }

    fn write_list(&self, panel: &mut Panel, title: &str, drops: &[InkDrop]) {
        if drops.is_empty() {
            return;
        }
        let settled = self.settled();
        let item = |&drop: &InkDrop| {
            let another = settled.contains(&drop).then(|| Span::raw("another "));
            let spans = another.into_iter().chain([self.drop_span(panel, drop)]);
            (spans.collect(), Some(Target::Drop(drop)))
        };
        let items: Vec<_> = drops.iter().map(item).collect();
        panel.dim(title);
        panel.flow(items);
    }

    /// The drops that the panel names.
    fn named(&self) -> Vec<InkDrop> {
        let step = self.step();
        let mut drops = step.text.drops();
        for &drop in step.rules_out.iter().chain(&step.out_before).filter(|_| self.shows_crosses) {
            drops.extend((!drops.contains(&drop)).then_some(drop));
        }
        drops
    }

    /// Where to look, without the reasons.
    pub fn write_where(&self, panel: &mut Panel) {
        let technique = self.step().technique;
        panel.heading(&format!("Hint: {}", technique.name()));
        panel.plain(technique.summary());
        let cells = self.step().text.cells();
        let mut words = vec![Word::default()];
        for (index, &cell) in cells.iter().enumerate() {
            let is_last = index + 1 == cells.len();
            push_words(
                &mut words,
                if index == 0 {
                    "Look at "
                } else if is_last {
                    " and "
                } else {
                    ", "
                },
            );
            push_span(&mut words, self.mark_span(panel, cell), None);
            push_words(&mut words, if is_last { "." } else { "" });
        }
        write_words(panel, words);
    }

    /// A letter for each cell that the words name.
    fn marks(&self) -> Vec<((usize, usize), char)> {
        self.step().text.cells().into_iter().zip('A'..='Z').collect()
    }

    /// The right drops that the ink of this link is without.
    fn settled(&self) -> Vec<InkDrop> {
        let mut drops = blur::difference(self.placed, self.left_out);
        drops.extend(self.links[..self.shown].iter().flat_map(|link| &link.step.places));
        drops
    }

    /// The notes, and the drops ruled out up to this link, while they still fit.
    fn crossed(&self, mut crossed: Vec<InkDrop>) -> Vec<InkDrop> {
        for Link { step, .. } in &self.links[..=self.shown] {
            crossed.extend(step.rules_out.iter().chain(&step.out_before));
        }
        let board = &self.links[self.shown].board;
        crossed.retain(|drop| drop.cells(board.size()).all(|cell| board.density(cell) != Some(0)));
        crossed
    }

    /// The drop that is picked, or else the one that the link is about.
    fn outlined(&self) -> Option<InkDrop> {
        let (step, named) = (self.step(), self.named());
        let is_weighed =
            |drop: &&InkDrop| !step.supposed.contains(drop) && !step.out_before.contains(drop);
        let picked = self.picked.filter(|drop| named.contains(drop));
        picked.or(step
            .places
            .first()
            .or(named.iter().find(is_weighed))
            .or(step.supposed.last())
            .copied())
    }

    fn pen(&self, drop: InkDrop) -> Pen {
        let step = self.step();
        if self.wrong == Some(drop) {
            Pen::Wrong
        } else if step.places.contains(&drop) {
            Pen::Answer
        } else if step.supposed.contains(&drop) {
            Pen::Supposed
        } else if step.rules_out.contains(&drop) || step.out_before.contains(&drop) {
            Pen::Misfit
        } else {
            Pen::Weighed
        }
    }

    fn mark_span(&self, panel: &Panel, cell: (usize, usize)) -> Span<'static> {
        let mark = self.marks().into_iter().find(|&(marked, _)| marked == cell);
        Span::styled(mark.map_or('?', |(_, letter)| letter).to_string(), panel.theme.mark())
    }

    fn drop_span(&self, panel: &Panel, drop: InkDrop) -> Span<'static> {
        let theme = panel.theme;
        let style = match self.pen(drop) {
            _ if self.has_choice() && self.outlined() == Some(drop) => theme.selected,
            Pen::Wrong | Pen::Misfit => theme.warn,
            _ => theme.strong,
        };
        Span::styled(names::drop(drop), style)
    }
}

/// Adds text to the last word, and starts a new word at each space.
fn push_words(words: &mut Vec<Word>, text: &str) {
    for (index, piece) in text.split(' ').enumerate() {
        if index > 0 {
            words.push(Word::default());
        }
        push_span(words, Span::styled(piece.to_owned(), Style::new()), None);
    }
}

fn push_span(words: &mut [Word], span: Span<'static>, target: Option<Target>) {
    if let Some((spans, old_target)) = words.last_mut().filter(|_| span.width() > 0) {
        spans.push(span);
        *old_target = target.or(*old_target);
    }
}

/// Wraps words into new lines of the panel.
fn write_words(panel: &mut Panel, words: Vec<Word>) {
    panel.flow_with(" ", words.into_iter().filter(|(spans, _)| !spans.is_empty()));
}
