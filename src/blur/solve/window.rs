//! The cells' equations, cut into overlapping rectangles that are small enough to factor.
//! So time and memory grow only with the area of a large cloth.

use std::iter::Sum;
use std::ops::{AddAssign, Range};

use super::model::Model;
use crate::blur::DropSize;
use crate::blur::candidates::{Candidates, Cell, Spot};

/// The longest side of a window. Factoring costs the fourth power of it.
const MAX_SIDE: usize = 24;
/// A window owns only the spots this far inside it, except along the cloth's edge.
const MARGIN: usize = 4;
const MAX_AREA: usize = DropSize::Large.area();
const MAX_RADIUS: usize = DropSize::Large.radius();

/// An unknown that covers some of a window.
pub(super) struct Member {
    pub unknown: usize,
    /// Whether it belongs to this window. Each belongs to one, and lies wholly inside it.
    pub owned: bool,
    rows: [u16; MAX_AREA],
    length: u8,
}

impl Member {
    /// The window's cells that it covers, ascending.
    pub fn rows(&self) -> &[u16] {
        &self.rows[..self.length.into()]
    }

    /// The sum of `values` over those cells.
    pub fn sum<T: Copy + Sum>(&self, values: &[T]) -> T {
        self.rows().iter().map(|&row| values[usize::from(row)]).sum()
    }

    pub fn add_to<T: Copy + AddAssign>(&self, values: &mut [T], amount: T) {
        for &row in self.rows() {
            values[usize::from(row)] += amount;
        }
    }
}

pub(super) struct Window {
    /// Its cells where ink can be seen.
    pub cells: Vec<Cell>,
    pub members: Vec<Member>,
    /// The furthest apart that two cells of one member are.
    pub bandwidth: usize,
}

impl Window {
    pub fn cover(candidates: &Candidates, spots: &[Spot]) -> Vec<Self> {
        let size = candidates.size();
        let cores =
            cuts(size.height).flat_map(|rows| cuts(size.width).map(move |xs| (xs, rows.clone())));
        let windows = cores.map(|(columns, rows)| Self::around(candidates, spots, columns, rows));
        windows.filter(|window| window.members.iter().any(|member| member.owned)).collect()
    }

    fn around(
        candidates: &Candidates,
        spots: &[Spot],
        columns: Range<usize>,
        rows: Range<usize>,
    ) -> Self {
        let widen = |core: &Range<usize>, side: usize| {
            core.start.saturating_sub(MARGIN)..side.min(core.end + MARGIN)
        };
        let (xs, ys) =
            (widen(&columns, candidates.size().width), widen(&rows, candidates.size().height));
        let mut cells: Vec<_> =
            ys.clone().flat_map(|y| xs.clone().map(move |x| candidates.cell(x, y))).collect();
        cells.retain(|&cell| candidates.is_inked(cell));
        if xs.len() > ys.len() {
            // Numbering along the shorter side keeps the band narrow.
            cells.sort_by_key(|&cell| candidates.xy(cell));
        }
        let mut numbers = vec![None; candidates.cells().end];
        for (&cell, number) in cells.iter().zip(0..) {
            numbers[cell] = Some(number);
        }

        let mut members = Vec::new();
        let mut bandwidth = 1;
        // The spots are in reading order, so those that can touch the window are consecutive.
        let above = |row: usize| spots.partition_point(|spot| candidates.xy(spot.centre).1 < row);
        let near = spots.iter().enumerate().take(above(ys.end + MAX_RADIUS));
        for (unknown, &spot) in near.skip(above(ys.start.saturating_sub(MAX_RADIUS))) {
            let mut member = Member { unknown, owned: false, rows: [0; MAX_AREA], length: 0 };
            for number in candidates.footprint(spot).filter_map(|cell| numbers[cell]) {
                member.rows[usize::from(member.length)] = number;
                member.length += 1;
            }
            member.rows[..member.length.into()].sort_unstable();
            if let Some(&last) = member.rows().last() {
                let (x, y) = candidates.xy(spot.centre);
                bandwidth = bandwidth.max(usize::from(last - member.rows[0]));
                members.push(Member { owned: columns.contains(&x) && rows.contains(&y), ..member });
            }
        }
        Self { cells, members, bandwidth }
    }

    /// The members whose counts are not yet settled.
    pub fn open<'a>(&'a self, model: &Model) -> impl Iterator<Item = &'a Member> {
        self.members.iter().filter(|member| model.is_open(member.unknown))
    }

    pub fn ink<T: From<f32>>(&self, candidates: &Candidates) -> Vec<T> {
        self.cells.iter().map(|&cell| T::from(candidates.ink(cell) as f32)).collect()
    }
}

/// Cuts a side into even ranges, one for each window to own.
/// The two at the ends need a margin on one side only.
fn cuts(side: usize) -> impl Iterator<Item = Range<usize>> {
    let inner = side.saturating_sub(2 * MARGIN);
    let parts = inner.div_ceil(MAX_SIDE - 2 * MARGIN).max(1);
    let cut = move |part| match part {
        0 => 0,
        _ if part == parts => side,
        _ => MARGIN + inner * part / parts,
    };
    (0..parts).map(move |part| cut(part)..cut(part + 1))
}
