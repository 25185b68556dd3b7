//! The ink that drops must account for, and the spots that could supply it.

use super::{Candidates, Cell, Pile, Spot};

/// The ink that some drops must account for: a cell's, or what it has more than a neighbour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::blur) struct Need {
    pub cell: Cell,
    /// The lighter neighbour, which the drops must miss.
    pub lighter: Option<Cell>,
    pub ink: u32,
    /// The open spots that could supply this ink, as bits of the cell's mask.
    options: u32,
}

impl Need {
    /// How many open spots could supply this ink.
    pub fn option_count(self) -> u32 {
        self.options.count_ones()
    }

    /// Whether more than one could. This is faster than counting them.
    pub fn has_choice(self) -> bool {
        self.options & self.options.wrapping_sub(1) != 0
    }

    pub fn is_unmet(self) -> bool {
        self.options == 0
    }
}

impl Candidates {
    /// The need for all of a cell's ink, if it has any left.
    pub fn own_need(&self, cell: Cell) -> Option<Need> {
        let ink = self.ink[cell];
        self.is_inked(cell).then(|| Need { cell, lighter: None, ink, options: self.open[cell] })
    }

    /// What a cell has more than each lighter neighbour. A clean neighbour would tell nothing new.
    pub fn edge_needs(&self, cell: Cell) -> impl Iterator<Item = Need> {
        let ink = if self.is_faded(cell) { 0 } else { self.ink[cell] };
        self.directions.iter().filter_map(move |&(step, misses)| {
            let lighter = cell.wrapping_add_signed(step);
            (1..ink).contains(&self.ink[lighter]).then(|| Need {
                cell,
                lighter: Some(lighter),
                ink: ink - self.ink[lighter],
                options: self.open[cell] & misses,
            })
        })
    }

    pub fn needs(&self, cell: Cell) -> impl Iterator<Item = Need> {
        self.own_need(cell).into_iter().chain(self.edge_needs(cell))
    }

    /// A need among `cells` that no open spot can meet. A cell's own need is easier to see than a
    /// difference between neighbours, so it is preferred.
    pub fn unmet_need(&self, cells: impl Iterator<Item = Cell> + Clone) -> Option<Need> {
        let own = cells.clone().filter_map(|cell| self.own_need(cell)).find(|need| need.is_unmet());
        own.or_else(|| {
            let mut dark = cells.filter(|&cell| self.ink[cell] > 1);
            dark.find_map(|cell| self.edge_needs(cell).find(|need| need.is_unmet()))
        })
    }

    /// The drops that a need forces, if only one spot can meet it.
    pub fn forced(&self, need: Need) -> Option<Pile> {
        if !need.options.is_power_of_two() {
            return None;
        }
        Some(Pile { spot: self.options(need).next()?, copies: need.ink })
    }

    /// The open spots that could meet a need.
    pub fn options(&self, need: Need) -> impl Iterator<Item = Spot> {
        self.spots(need.cell, need.options)
    }

    /// The spots that fit and could meet a need, but have been ruled out.
    pub fn ruled_out_options(&self, need: Need) -> Vec<Spot> {
        let mut spots = self.ruled_out_over(need.cell);
        spots.retain(|&spot| need.lighter.is_none_or(|lighter| !self.covers(spot, lighter)));
        spots
    }
}
