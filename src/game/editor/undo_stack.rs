//! Undo and redo by keeping whole states.

use std::collections::VecDeque;

/// Beyond this many steps, the oldest are forgotten.
pub(crate) const MAX_UNDO_STEPS: usize = 200;

#[derive(Debug)]
pub(crate) struct UndoStack<T> {
    past: VecDeque<T>,
    current: T,
    /// The next to redo is last.
    undone: Vec<T>,
}

impl<T> UndoStack<T> {
    pub fn new(current: T) -> Self {
        Self { past: VecDeque::new(), current, undone: Vec::new() }
    }

    pub fn current(&self) -> &T {
        &self.current
    }

    /// What undo would bring back.
    pub fn previous(&self) -> Option<&T> {
        self.past.back()
    }

    /// What redo would bring back.
    pub fn next(&self) -> Option<&T> {
        self.undone.last()
    }

    pub fn push(&mut self, state: T) {
        self.undone.clear();
        if self.past.len() == MAX_UNDO_STEPS {
            self.past.pop_front();
        }
        self.past.push_back(std::mem::replace(&mut self.current, state));
    }

    /// Says whether there was a step to undo.
    pub fn undo(&mut self) -> bool {
        let Some(state) = self.past.pop_back() else { return false };
        self.undone.push(std::mem::replace(&mut self.current, state));
        true
    }

    /// Says whether there was a step to redo.
    pub fn redo(&mut self) -> bool {
        let Some(state) = self.undone.pop() else { return false };
        self.past.push_back(std::mem::replace(&mut self.current, state));
        true
    }
}
