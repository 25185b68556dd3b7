//! The techniques themselves. Each reads only the ink left and the spots still open.

use super::Technique;
use crate::blur::DropSize;
use crate::blur::cloth::{Cell, Cloth, Need, Pile, Spot};

/// The most forced drops that a chain follows. A person cannot hold many more in mind.
const LONGEST_CHAIN: usize = 2;

/// Drops that must lie on a spot, because the others cannot meet a need.
#[derive(Clone, Copy, Debug)]
pub(super) struct Placement {
    pub need: Need,
    /// A second tip that the same drops must cover.
    pub twin: Option<Cell>,
    pub pile: Pile,
}

impl Placement {
    /// Every placement that a technique finds.
    pub fn all(cloth: &Cloth, technique: Technique) -> Vec<Self> {
        let mut found = Vec::new();
        for cell in cloth.cells().filter(|&cell| cloth.ink(cell) > 0) {
            match technique {
                Technique::OnlyFit => {
                    found.extend(cloth.own_need(cell).and_then(|need| Self::forced(cloth, need)));
                }
                Technique::TwoTips => {
                    let twins = cloth.slanting_down(cell);
                    found.extend(twins.filter_map(|twin| Self::two_tips(cloth, cell, twin)));
                }
                Technique::DarkerNeighbour => {
                    found.extend(
                        cloth.edge_needs(cell).filter_map(|need| Self::forced(cloth, need)),
                    );
                }
                _ => {
                    found.extend(cloth.needs(cell).filter_map(|need| Self::shortfall(cloth, need)))
                }
            }
        }
        found
    }

    fn forced(cloth: &Cloth, need: Need) -> Option<Self> {
        Some(Self { need, twin: None, pile: cloth.forced(need)? })
    }

    /// The drops over either tip all cover the cell between them. If that has less ink than the two
    /// together, some drops cover both.
    fn two_tips(cloth: &Cloth, cell: Cell, twin: Cell) -> Option<Self> {
        let between = cell.midpoint(twin);
        let tip = |cell| {
            let need = cloth.own_need(cell).filter(|need| need.helpers.count_ones() == 2)?;
            cloth.helpers(need).all(|spot| cloth.covers(spot, between)).then_some(need)
        };
        let need = tip(cell)?;
        let copies = (need.ink + tip(twin)?.ink).saturating_sub(cloth.ink(between));
        let mut over_both = cloth.helpers(need).filter(|&spot| cloth.covers(spot, twin));
        let pile = Pile { spot: over_both.next()?, copies };
        (copies > 0 && over_both.next().is_none()).then_some(Self { need, twin: Some(twin), pile })
    }

    /// Two spots can meet a need, and the ink under one of them does not stretch that far.
    fn shortfall(cloth: &Cloth, need: Need) -> Option<Self> {
        if need.helpers.count_ones() != 2 {
            return None;
        }
        let tight = cloth.helpers(need).min_by_key(|&spot| cloth.room(spot))?;
        let spot = cloth.helpers(need).find(|&spot| spot != tight)?;
        let copies = need.ink.saturating_sub(cloth.room(tight));
        (copies > 0).then_some(Self { need, twin: None, pile: Pile { spot, copies } })
    }

    /// The same reasoning on the same ink, when other spots are open.
    pub fn again(self, cloth: &Cloth) -> Option<Self> {
        let need = cloth.needs(self.need.cell).find(|need| need.lighter == self.need.lighter)?;
        Self::forced(cloth, need).or_else(|| match self.twin {
            Some(twin) => Self::two_tips(cloth, need.cell, twin),
            None => Self::shortfall(cloth, need),
        })
    }

    pub fn technique(self) -> Technique {
        match (self.need.helpers.count_ones(), self.need.lighter) {
            _ if self.twin.is_some() => Technique::TwoTips,
            (1, None) => Technique::OnlyFit,
            (1, Some(_)) => Technique::DarkerNeighbour,
            _ => Technique::Shortfall,
        }
    }
}

/// A reason why no further drop lies on some spots.
#[derive(Clone, Debug)]
pub(super) enum Elimination {
    /// The ink left and the drops left do not allow every size.
    InkCount,
    /// The drops that cover `by` also use up `cell`.
    SpokenFor { by: Cell, cell: Cell },
    /// A drop on `spot` forces `chain`, and then nothing can meet `unmet`.
    Refuted { spot: Spot, chain: Vec<Placement>, unmet: Need },
}

impl Elimination {
    /// Applies a technique all over the cloth, and lists what it found. `go_on` is told the work
    /// done, and may stop it.
    pub fn sweep(
        cloth: &mut Cloth,
        technique: Technique,
        found: &mut Vec<(usize, Self)>,
        mut go_on: impl FnMut(u64) -> bool,
    ) {
        let mut apply = |cloth: &mut Cloth, elimination: Self| {
            let mark = cloth.mark();
            if elimination.apply(cloth) {
                found.push((mark, elimination));
            }
        };
        match technique {
            Technique::InkCount => apply(cloth, Self::InkCount),
            Technique::SpokenFor => {
                for by in cloth.cells() {
                    let Some(spot) = cloth.over(by).next() else { continue };
                    let alike = |&cell: &Cell| cell != by && shares_ink(cloth, by, cell);
                    for cell in cloth.footprint(spot).filter(alike).collect::<Vec<_>>() {
                        apply(cloth, Self::SpokenFor { by, cell });
                    }
                }
            }
            _ => {
                let longest = if technique == Technique::Chain { LONGEST_CHAIN } else { 0 };
                for spot in cloth.open_spots().collect::<Vec<_>>() {
                    if !go_on(1 + 8 * longest as u64) {
                        return;
                    }
                    if let Some(refutation) = Self::refute(cloth, spot, longest) {
                        apply(cloth, refutation);
                    }
                }
            }
        }
    }

    /// The same reasoning on the same ink, when other spots are open.
    pub fn again(&self, cloth: &mut Cloth) -> Option<Self> {
        match *self {
            Self::InkCount => Some(Self::InkCount),
            Self::SpokenFor { by, cell } => shares_ink(cloth, by, cell).then(|| self.clone()),
            Self::Refuted { spot, ref chain, .. } => Self::refute(cloth, spot, chain.len()),
        }
    }

    /// The open spots that it rules out.
    pub fn spots(&self, cloth: &Cloth) -> Vec<Spot> {
        match *self {
            Self::InkCount => {
                let allowed = allowed_sizes(cloth);
                if allowed == [true; 3] {
                    return Vec::new();
                }
                cloth.open_spots().filter(|spot| !allowed[spot.size as usize]).collect()
            }
            Self::SpokenFor { by, cell } => {
                cloth.over(cell).filter(|&spot| !cloth.covers(spot, by)).collect()
            }
            Self::Refuted { spot, .. } => vec![spot],
        }
    }

    /// Closes its spots, and says whether there were any.
    pub fn apply(&self, cloth: &mut Cloth) -> bool {
        let spots = self.spots(cloth);
        spots.iter().for_each(|&spot| cloth.close(spot));
        !spots.is_empty()
    }

    pub fn technique(&self) -> Technique {
        match self {
            Self::InkCount => Technique::InkCount,
            Self::SpokenFor { .. } => Technique::SpokenFor,
            Self::Refuted { chain, .. } if chain.is_empty() => Technique::DeadEnd,
            Self::Refuted { .. } => Technique::Chain,
        }
    }

    /// Supposes a drop on `spot`, and looks for the shortest way to a dead end.
    fn refute(cloth: &mut Cloth, spot: Spot, longest: usize) -> Option<Self> {
        let mut chain = Vec::new();
        let pile = Pile { spot, copies: 1 };
        let unmet = (0..=longest).find_map(|length| suppose(cloth, pile, length, &mut chain))?;
        chain.reverse();
        Some(Self::Refuted { spot, chain, unmet })
    }
}

/// The need that cannot be met after `pile` and `length` forced placements, which are added to
/// `chain` last first. The cloth is left as it was.
fn suppose(
    cloth: &mut Cloth,
    pile: Pile,
    length: usize,
    chain: &mut Vec<Placement>,
) -> Option<Need> {
    let mark = cloth.mark();
    if !cloth.place(pile) {
        return None;
    }
    let changed = cloth.changed_since(mark);
    let unmet = if length == 0 {
        dead_end(cloth, changed)
    } else {
        let mut forced: Vec<Placement> = Vec::new();
        for need in changed.flat_map(|cell| cloth.needs(cell)) {
            let is_new = |next: &Placement| forced.iter().all(|seen| seen.pile != next.pile);
            forced.extend(Placement::forced(cloth, need).filter(is_new));
        }
        forced.into_iter().find_map(|next| {
            // One drop is enough to reason from, and it always fits.
            let next = Placement { pile: Pile { copies: 1, ..next.pile }, ..next };
            let unmet = suppose(cloth, next.pile, length - 1, chain)?;
            chain.push(next);
            Some(unmet)
        })
    };
    cloth.undo(mark);
    unmet
}

/// A need among `cells` that no open spot can meet. Stranded ink is easier to see, so it is first.
pub(super) fn dead_end(cloth: &Cloth, cells: impl Iterator<Item = Cell> + Clone) -> Option<Need> {
    let unmet = |need: &Need| need.helpers == 0;
    let stranded = cells.clone().filter_map(|cell| cloth.own_need(cell)).find(unmet);
    stranded.or_else(|| {
        let mut dark = cells.filter(|&cell| cloth.ink(cell) > 1);
        dark.find_map(|cell| cloth.edge_needs(cell).find(unmet))
    })
}

fn shares_ink(cloth: &Cloth, by: Cell, cell: Cell) -> bool {
    cloth.ink(by) == cloth.ink(cell) && cloth.over(by).all(|spot| cloth.covers(spot, cell))
}

/// For each size, whether the other drops could make up the ink left after one of that size.
pub(super) fn allowed_sizes(cloth: &Cloth) -> [bool; 3] {
    let others = u64::from(cloth.drops_left()).saturating_sub(1);
    DropSize::ALL.map(|size| {
        let rest = cloth.surplus().and_then(|surplus| surplus.checked_sub(size as u64));
        rest.is_some_and(|rest| rest <= 2 * others)
    })
}
