//! Cuts a simple outline into convex pieces: first into triangles, which are then merged while they stay convex.

use std::collections::BTreeMap;

use verbatick_math::Vec2;

use super::convex::MAX_VERTICES;
use crate::error::{Error, Result};

/// The checks and the cutting take quadratic time or worse.
const MAX_OUTLINE: usize = 1024;

/// Twice the signed area of a triangle. In `f64` its sign is all but exact.
fn turn(a: Vec2, b: Vec2, c: Vec2) -> f64 {
    let from_a = |point: Vec2| (f64::from(point.x) - f64::from(a.x), f64::from(point.y) - f64::from(a.y));
    let (b, c) = (from_a(b), from_a(c));
    b.0 * c.1 - b.1 * c.0
}

/// Whether the three lie on a line, as far as rounding can tell.
fn straight(a: Vec2, b: Vec2, c: Vec2) -> bool {
    let longest = [a - b, b - c, c - a].map(Vec2::length_squared).into_iter().fold(0.0, verbatick_math::max);
    turn(a, b, c).abs() <= 1e-6 * f64::from(longest)
}

fn touch([a, b]: [Vec2; 2], [c, d]: [Vec2; 2]) -> bool {
    let boxes_meet = a.min(b).cmple(c.max(d)).all() && c.min(d).cmple(a.max(b)).all();
    boxes_meet && turn(a, b, c) * turn(a, b, d) <= 0.0 && turn(c, d, a) * turn(c, d, b) <= 0.0
}

/// The outline without repeated points and straight corners, in the order of increasing angle.
fn clean(points: &[Vec2]) -> Result<Vec<Vec2>> {
    let mut outline = points.to_vec();
    let (mut at, mut unchanged) = (0, 0);
    while outline.len() >= 3 && unchanged < outline.len() {
        let count = outline.len();
        at %= count;
        if straight(outline[(at + count - 1) % count], outline[at], outline[(at + 1) % count]) {
            outline.remove(at);
            unchanged = 0;
        } else {
            (at, unchanged) = (at + 1, unchanged + 1);
        }
    }
    let count = outline.len();
    if count < 3 {
        return Err(Error::BadShape("a polygon needs three points that are not on one line"));
    }
    let edge = |at: usize| [outline[at], outline[(at + 1) % count]];
    for first in 0..count {
        if (first + 2..count - usize::from(first == 0)).any(|second| touch(edge(first), edge(second))) {
            return Err(Error::BadShape("a polygon's outline crosses or touches itself"));
        }
    }
    if outline.windows(2).map(|pair| turn(outline[0], pair[0], pair[1])).sum::<f64>() < 0.0 {
        outline.reverse();
    }
    Ok(outline)
}

/// The corners of each piece, in the order of increasing angle.
pub(crate) fn decompose(points: &[Vec2]) -> Result<Vec<Vec<Vec2>>> {
    if points.len() > MAX_OUTLINE {
        return Err(Error::BadShape("a polygon has more than 1,024 points; use a chain"));
    }
    let outline = clean(points)?;
    let convex = |piece: &[usize]| {
        let corner = |at: usize| outline[piece[at % piece.len()]];
        (0..piece.len()).all(|at| turn(corner(at), corner(at + 1), corner(at + 2)) >= 0.0)
    };
    let mut pieces = triangulate(&outline)?;
    let mut owners: BTreeMap<_, _> =
        pieces.iter().enumerate().flat_map(|(at, piece)| edges(piece).map(move |edge| (edge, at))).collect();
    for (from, to) in owners.keys().copied().filter(|(from, to)| from < to).collect::<Vec<_>>() {
        let (own, Some(&other)) = (owners[&(from, to)], owners.get(&(to, from))) else { continue };
        let after = |piece: &[usize], start| {
            piece
                .iter()
                .cycle()
                .skip_while(|&&corner| corner != start)
                .take(piece.len() - 1)
                .copied()
                .collect::<Vec<_>>()
        };
        let merged = [after(&pieces[own], to), after(&pieces[other], from)].concat();
        if merged.len() <= MAX_VERTICES && convex(&merged) {
            owners.extend(edges(&merged).map(|edge| (edge, own)));
            pieces[own] = merged;
            pieces[other].clear();
        }
    }
    // Cleaning drops the merged-away pieces, and slivers too thin to matter.
    let corners = pieces.iter().map(|piece| piece.iter().map(|&corner| outline[corner]).collect::<Vec<_>>());
    Ok(corners.filter_map(|piece| clean(&piece).ok()).collect())
}

fn edges(piece: &[usize]) -> impl Iterator<Item = (usize, usize)> {
    (0..piece.len()).map(|at| (piece[at], piece[(at + 1) % piece.len()]))
}

/// Clips ears, the one with the shortest cut first, which keeps the triangles plump.
fn triangulate(outline: &[Vec2]) -> Result<Vec<Vec<usize>>> {
    let around = |ring: &[usize], at: usize| [at + ring.len() - 1, at, at + 1].map(|at| ring[at % ring.len()]);
    let ear = |ring: &[usize], at: usize| {
        let corners = around(ring, at);
        let [a, b, c] = corners.map(|corner| outline[corner]);
        let inside = |point: Vec2| turn(a, b, point) >= 0.0 && turn(b, c, point) >= 0.0 && turn(c, a, point) >= 0.0;
        let clear =
            turn(a, b, c) > 0.0 && !ring.iter().any(|other| !corners.contains(other) && inside(outline[*other]));
        clear.then(|| a.distance_squared(c))
    };
    let mut ring: Vec<_> = (0..outline.len()).collect();
    let mut cuts: Vec<_> = (0..ring.len()).map(|at| ear(&ring, at)).collect();
    let mut triangles = Vec::new();
    while ring.len() > 3 {
        let ears = cuts.iter().enumerate().filter_map(|(at, cut)| Some((at, (*cut)?)));
        let (at, _) =
            ears.min_by(|a, b| a.1.total_cmp(&b.1)).ok_or(Error::BadShape("a polygon is too thin to cut up"))?;
        triangles.push(around(&ring, at).to_vec());
        ring.remove(at);
        cuts.remove(at);
        for neighbour in [at + ring.len() - 1, at].map(|at| at % ring.len()) {
            cuts[neighbour] = ear(&ring, neighbour);
        }
    }
    triangles.push(ring);
    Ok(triangles)
}
