//! The maze as plain data. All its randomness is the game's `Rng`, so a seed always grows the same one.

use std::collections::VecDeque;

use verbatick::prelude::*;

/// Squares across and down. Those with two odd coordinates are rooms; hedges and gaps lie between them.
const SQUARES: IVec2 = ivec2(27, 19);
/// From the middle of one square to the next.
const PITCH: f32 = 30.0;
const HEDGE_WIDTH: f32 = 16.0;
/// Gaps that are cut afterward, so that there is more than one way round.
const SHORT_CUTS: usize = 10;
const WAYS: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];

/// Which squares can be walked on.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    /// A bit for each open square of each row.
    rows: [u32; SQUARES.y as usize],
}

impl Plan {
    /// The room in which the hero starts.
    pub const START: IVec2 = ivec2(13, 9);
    /// The ground that the maze covers.
    pub const AREA: Rect = Rect::new(0.0, 0.0, (SQUARES.x - 1) as f32 * PITCH, (SQUARES.y - 1) as f32 * PITCH);

    /// Wanders into rooms that it has not yet seen, and backs up when there is none.
    pub fn grow(rng: &mut Rng) -> Self {
        let (mut plan, mut trail) = (Self::default(), vec![Self::START]);
        while let Some(&room) = trail.last() {
            plan.open(room);
            let unseen = |way: &IVec2| is_inside(room + 2 * *way) && !plan.is_open(room + 2 * *way);
            let ways: Vec<_> = WAYS.into_iter().filter(unseen).collect();
            if let Some(&way) = rng.pick(&ways) {
                plan.open(room + way);
                trail.push(room + 2 * way);
            } else {
                trail.pop();
            }
        }
        let gaps = Self::rooms().flat_map(|room| [room + IVec2::X, room + IVec2::Y]);
        let mut shut: Vec<_> = gaps.filter(|gap| is_inside(*gap) && !plan.is_open(*gap)).collect();
        rng.shuffle(&mut shut);
        shut.into_iter().take(SHORT_CUTS).for_each(|gap| plan.open(gap));
        plan
    }

    /// Every room, row by row.
    pub fn rooms() -> impl Iterator<Item = IVec2> {
        (1..SQUARES.y).step_by(2).flat_map(|y| (1..SQUARES.x).step_by(2).map(move |x| ivec2(x, y)))
    }

    /// The middle of a square, in the world.
    pub fn place(square: IVec2) -> Vec2 {
        square.as_vec2() * PITCH
    }

    /// The square that is nearest to a place.
    pub fn square(place: Vec2) -> IVec2 {
        (place / PITCH).round().as_ivec2()
    }

    /// Whether a square can be walked on.
    pub fn is_open(&self, square: IVec2) -> bool {
        is_inside(square) && self.rows[square.y as usize] >> square.x & 1 == 1
    }

    fn open(&mut self, square: IVec2) {
        self.rows[square.y as usize] |= 1 << square.x;
    }

    /// Every square that can be reached from `start`, nearest first, each with the one that leads to it.
    pub fn flood(&self, start: IVec2) -> Vec<(IVec2, IVec2)> {
        let (mut seen, mut found, mut queue) = (Self::default(), Vec::new(), VecDeque::from([(start, start)]));
        while let Some((square, from)) = queue.pop_front() {
            if self.is_open(square) && !seen.is_open(square) {
                seen.open(square);
                found.push((square, from));
                queue.extend(WAYS.map(|way| (square + way, square)));
            }
        }
        found
    }

    /// One rectangle for each straight run of hedge, however long: far fewer colliders, and shadows, than squares.
    pub fn hedges(&self) -> Vec<Rect> {
        let across = (0..SQUARES.y).step_by(2).map(|y| (0..SQUARES.x).map(|x| ivec2(x, y)).collect());
        let down = (0..SQUARES.x).step_by(2).map(|x| (0..SQUARES.y).map(|y| ivec2(x, y)).collect());
        let lines: Vec<Vec<IVec2>> = across.chain(down).collect();
        let runs = lines.iter().flat_map(|line| line.split(|square| self.is_open(*square)));
        // A run of one square is where another run crosses this line, unless it stands alone.
        let alone = |square: IVec2| WAYS.iter().all(|way| self.is_open(square + *way));
        let mut hedges = Vec::new();
        for run in runs.filter(|run| run.len() > 1 || run.first().is_some_and(|square| alone(*square))) {
            let hedge = Rect::from_corners(Self::place(run[0]), Self::place(run[run.len() - 1]));
            hedges.push(hedge.grown(HEDGE_WIDTH * 0.5));
        }
        hedges
    }
}

/// Whether a square is within the outer hedge.
fn is_inside(square: IVec2) -> bool {
    square.cmpgt(IVec2::ZERO).all() && square.cmplt(SQUARES - 1).all()
}
