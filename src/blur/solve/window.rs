//! The cells' equations, cut into overlapping rectangles that are small enough to factor.

use std::iter::Sum;
use std::ops::{AddAssign, Range};

use super::model::Model;
use crate::blur::cloth::{Cell, Cloth, Spot};

/// The longest side of a window. Factoring costs the fourth power of it.
const SIDE: usize = 24;
/// A window has the last word only on the spots this far inside it, or nearer the cloth's edge.
const MARGIN: usize = 4;

/// An unknown that covers some of a window.
pub(super) struct Member {
    pub unknown: usize,
    /// Whether it belongs to this window. Each belongs to one, and lies wholly inside it.
    pub owned: bool,
    rows: [u16; 13],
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
        self.rows().iter().for_each(|&row| values[usize::from(row)] += amount);
    }
}

pub(super) struct Window {
    /// Its cells that have ink left.
    pub cells: Vec<Cell>,
    pub members: Vec<Member>,
    /// The furthest apart that two cells of one member are.
    pub reach: usize,
}

impl Window {
    pub fn cover(cloth: &Cloth, spots: &[Spot]) -> Vec<Self> {
        let size = cloth.size();
        let cores =
            cuts(size.height).flat_map(|rows| cuts(size.width).map(move |xs| (xs, rows.clone())));
        let windows = cores.map(|(columns, rows)| Self::around(cloth, spots, columns, rows));
        windows.filter(|window| window.members.iter().any(|member| member.owned)).collect()
    }

    fn around(cloth: &Cloth, spots: &[Spot], columns: Range<usize>, rows: Range<usize>) -> Self {
        let widen = |core: &Range<usize>, side: usize| {
            core.start.saturating_sub(MARGIN)..side.min(core.end + MARGIN)
        };
        let (xs, ys) = (widen(&columns, cloth.size().width), widen(&rows, cloth.size().height));
        let mut cells: Vec<_> =
            ys.clone().flat_map(|y| xs.clone().map(move |x| cloth.cell(x, y))).collect();
        cells.retain(|&cell| cloth.ink(cell) > 0);
        if xs.len() > ys.len() {
            // Numbering along the shorter side keeps the band narrow.
            cells.sort_by_key(|&cell| cloth.xy(cell));
        }
        let mut numbers = vec![None; cloth.cells().end];
        cells.iter().zip(0..).for_each(|(&cell, number)| numbers[cell] = Some(number));

        let (mut members, mut reach) = (Vec::new(), 1);
        // The spots are in reading order, and none reaches more than two rows from its centre.
        let above = |row: usize| spots.partition_point(|spot| cloth.xy(spot.centre).1 < row);
        let near = spots.iter().enumerate().take(above(ys.end + 2));
        for (unknown, &spot) in near.skip(above(ys.start.saturating_sub(2))) {
            let mut member = Member { unknown, owned: false, rows: [0; 13], length: 0 };
            for number in cloth.footprint(spot).filter_map(|cell| numbers[cell]) {
                member.rows[usize::from(member.length)] = number;
                member.length += 1;
            }
            member.rows[..member.length.into()].sort_unstable();
            if let Some(&last) = member.rows().last() {
                let (x, y) = cloth.xy(spot.centre);
                reach = reach.max(usize::from(last - member.rows[0]));
                members.push(Member { owned: columns.contains(&x) && rows.contains(&y), ..member });
            }
        }
        Self { cells, members, reach }
    }

    /// The members whose counts are not yet settled.
    pub fn open<'a>(&'a self, model: &Model) -> impl Iterator<Item = &'a Member> {
        self.members.iter().filter(|member| model.is_open(member.unknown))
    }

    pub fn ink<T: From<f32>>(&self, cloth: &Cloth) -> Vec<T> {
        self.cells.iter().map(|&cell| T::from(cloth.ink(cell) as f32)).collect()
    }
}

/// Cuts a side into even cores. The two at the ends need a margin on one side only.
fn cuts(side: usize) -> impl Iterator<Item = Range<usize>> {
    let inner = side.saturating_sub(2 * MARGIN);
    let parts = inner.div_ceil(SIDE - 2 * MARGIN).max(1);
    let cut = move |part| match part {
        0 => 0,
        _ if part == parts => side,
        _ => MARGIN + inner * part / parts,
    };
    (0..parts).map(move |part| cut(part)..cut(part + 1))
}
