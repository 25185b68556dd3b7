//! The levels of the open pack.

use ratatui::layout::Rect;

use crate::game::{AnyBoard, Records};
use crate::store::Pack;
use crate::text::counted;
use crate::tui::context::{Context, Input, Page, Transition};
use crate::tui::keys::{Command, Scope};
use crate::tui::widgets::{DrawContext, KeyHint, Menu, MenuRow, move_in_list, words};

pub(crate) struct LevelsPage {
    selected: usize,
}

impl LevelsPage {
    pub fn new(pack: &Pack, records: &Records) -> Self {
        Self { selected: pack.unfinished(0, records).unwrap_or(0) }
    }
}

impl Page for LevelsPage {
    fn scope(&self) -> Scope {
        Scope::Levels
    }

    fn is_pop_up(&self) -> bool {
        true
    }

    fn handle(&mut self, input: Input, context: &mut Context) -> Transition {
        let Some(pack) = &context.pack else { return Transition::Pop };
        match input {
            Input::Select(row) => self.selected = row.min(pack.levels.len() - 1),
            Input::Command(Command::Confirm | Command::Place) => {
                context.begin(pack.deal(self.selected));
            }
            Input::Command(command) => {
                match move_in_list(self.selected, pack.levels.len(), command) {
                    Some(row) => self.selected = row,
                    None => return Transition::Ignored,
                }
            }
            _ => return Transition::Ignored,
        }
        Transition::Stay
    }

    fn draw(&self, frame: &mut DrawContext, area: Rect, context: &Context) {
        let Some(pack) = &context.pack else { return };
        let length = pack.levels.len();
        let stars =
            |index: usize| context.records.stars(pack.levels[index].fingerprint).unwrap_or(0);
        let finished = (0..length).filter(|&index| stars(index) > 0).count();
        let won: usize = (0..length).map(|index| usize::from(stars(index))).sum();
        let rule = match pack.levels[self.selected].board {
            AnyBoard::Slide(_) => "Three stars take par and no help.",
            AnyBoard::Blur(_) => "Three stars take no help and no lifted drop.",
        };
        let note =
            format!("{finished} of {length} finished, with {won} of {} stars. {rule}", 3 * length);
        let menu = Menu {
            title: &pack.name,
            length,
            selected: self.selected,
            row: &|index| MenuRow::action(label(pack, index), words::stars(stars(index))),
            note: &|panel| context.write_notice_or(&note, panel),
            is_at_side: false,
        };
        menu.draw(frame, area);
    }

    fn key_hints(&self, _: &Context) -> Vec<KeyHint> {
        let play = KeyHint::new(&[Command::Confirm], "play", 1);
        vec![KeyHint::CHOOSE, play, KeyHint::CLOSE, KeyHint::QUIT]
    }
}

fn label(pack: &Pack, index: usize) -> String {
    let level = &pack.levels[index];
    let (kind, size) = (level.board.kind(), level.board.size());
    let grade = level.level.map(|grade| format!(" {grade}")).unwrap_or_default();
    let drops = match &level.board {
        AnyBoard::Blur(board) => format!(", {}", counted(board.drops(), "drop")),
        AnyBoard::Slide(_) => String::new(),
    };
    format!("{:>3}  {kind} {}×{}{grade}{drops}", index + 1, size.width, size.height)
}
