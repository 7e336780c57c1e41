use verbatick_math::Rng;

use crate::{all_pairs, assert_same, run};

const MAGENTA: u32 = 0xffff_00ff;

#[test]
fn branches_and_early_returns() {
    let source = "fn f(a: u32, b: u32) -> u32 {
        var sum = 1u;
        if a > 15u && b < 3u { return 77u; }
        if a < b { sum += a * a; if b == 9u || a == 2u { return sum + 1000u; } } else if a == b { sum = 5u; } else { sum *= 9u; }
        switch a % 6u {
            case 0u, 3u: { if b > 10u { break; } sum += 40u; }
            case 1u: { return sum * 3u; }
            case 4u, default: { sum += b; }
            case 5u: {}
        }
        return sum;
    }";
    assert_same(source, &all_pairs(0..20), |a, b| {
        let sum = if a < b {
            1 + a * a
        } else if a == b {
            5
        } else {
            9
        };
        match a % 6 {
            _ if a > 15 && b < 3 => 77,
            _ if a < b && (b == 9 || a == 2) => sum + 1000,
            0 | 3 if b <= 10 => sum + 40,
            1 => sum * 3,
            2 | 4 => sum + b,
            _ => sum,
        }
    });
}

#[test]
fn pixels_leave_loops_at_their_own_times() {
    let source = "
        fn collatz(start: u32) -> u32 {
            var n = start;
            for (var steps = 0u; ; steps++) {
                if n <= 1u { return steps; }
                n = select(3u * n + 1u, n / 2u, n % 2u == 0u);
            }
            return 999u;
        }
        fn f(a: u32, b: u32) -> u32 {
            var low = 0u; var high = 1u; var turn = 0u;
            loop {
                if turn % 3u == 1u { continue; }
                let old = low; low = high; high = old + collatz(a + turn);
                continuing { turn++; break if turn > b; }
            }
            return low * 1000u + high;
        }";
    let collatz = |start| {
        let next = |n: &u32| (*n > 1).then(|| if n.is_multiple_of(2) { n / 2 } else { 3 * n + 1 });
        std::iter::successors(Some(start), next).count() as u32 - 1
    };
    assert_same(source, &all_pairs(0..14), |a, b| {
        let turns = (0..=b).filter(|turn| turn % 3 != 1);
        let (low, high) = turns.fold((0, 1), |(low, high), turn| (high, low + collatz(a + turn)));
        low * 1000 + high
    });
}

#[test]
fn arrays_structs_pointers_and_private_variables() {
    let source = "
        struct Cell { weight: u32, pair: vec2u }
        const PRIMES = array(2u, 3u, 5u, 7u, 11u, 13u);
        var<private> calls = 100u;
        fn bump(place: ptr<function, array<Cell, 4>>, index: u32, by: u32) { (*place)[index].pair[by & 1u] += by; calls++; }
        fn f(a: u32, b: u32) -> u32 {
            var cells: array<Cell, 4>;
            for (var i = 0u; i < 4u; i++) { cells[i].weight = PRIMES[i + a]; }
            for (var i = 0u; i < b; i++) { bump(&cells, (a + i) % 4u, i); }
            let copy = cells;
            return copy[b].weight * 100000u + copy[a % 4u].pair.x * 10000u + cells[1].pair[1] * 1000u + calls;
        }";
    assert_same(source, &all_pairs(0..9), |a, b| {
        let mut pairs = [[0; 2]; 4];
        (0..b).for_each(|i| pairs[((a + i) % 4) as usize][(i & 1) as usize] += i);
        // An index that is out of range is the last.
        let weight = [2, 3, 5, 7, 11, 13][(b.min(3) + a).min(5) as usize];
        weight * 100_000 + pairs[(a % 4) as usize][0] * 10_000 + pairs[1][1] * 1000 + 100 + b
    });
}

#[test]
fn only_the_pixels_that_loop_too_long_are_magenta() {
    let source = "fn f(a: u32, b: u32) -> u32 {
        var sum = 0u;
        if a == 1u { loop { sum++; } }
        if a == 2u { loop { discard; } }
        for (var i = 0u; i < b; i++) { for (var j = 0u; j < b; j++) { sum++; } }
        return sum;
    }";
    assert_eq!(run(source, &[[0, 30], [1, 0], [2, 0], [0, u32::MAX], [0, 2]]), [900, MAGENTA, 0, MAGENTA, 4]);
}

/// A statement over four variables.
enum Step {
    Assign(usize, usize, u32),
    If(usize, u32, Vec<Step>, Vec<Step>),
    /// Takes a constant number of turns, or one that a variable decides.
    Loop(Option<usize>, Vec<Step>),
    Break,
    Continue,
    Return,
}

fn random_block(rng: &mut Rng, depth: u32, in_loop: bool) -> Vec<Step> {
    let step = |rng: &mut Rng| {
        let [first, second] = [(); 2].map(|()| rng.range(0..4_u32) as usize);
        match rng.range(0..12_u32) {
            0..3 if depth < 4 => {
                let [yes, no] = [(); 2].map(|()| random_block(rng, depth + 1, in_loop));
                Step::If(first, rng.range(1..8), yes, no)
            }
            3..5 if depth < 3 => Step::Loop((second < 2).then_some(first), random_block(rng, depth + 1, true)),
            5 if in_loop => Step::Break,
            6 if in_loop => Step::Continue,
            7 if depth > 1 => Step::Return,
            _ => Step::Assign(first, second, rng.range(1..99)),
        }
    };
    (0..rng.range(if depth == 0 { 4..6_u32 } else { 0..4 })).map(|_| step(rng)).collect()
}

const RESULT: &str = "return v0 ^ (v1 * 3u) ^ (v2 * 5u) ^ (v3 * 7u);";

fn wgsl(steps: &[Step]) -> String {
    let text = |step: &Step| match step {
        Step::Assign(to, from, number) => format!("v{to} = ((v{from} * {number}u + v{to}) ^ (v{from} >> 2u)) + 1u;"),
        Step::If(tested, bits, yes, no) => {
            format!("if (v{tested} & {bits}u) == 0u {{ {} }} else {{ {} }}", wgsl(yes), wgsl(no))
        }
        Step::Loop(count, body) => {
            let count = count.map_or("3u".to_owned(), |variable| format!("v{variable} & 3u"));
            format!("for (var n = {count}; n > 0u; n--) {{ {} }}", wgsl(body))
        }
        Step::Break => "if true { break; }".to_owned(),
        Step::Continue => "if true { continue; }".to_owned(),
        Step::Return => format!("if true {{ {RESULT} }}"),
    };
    steps.iter().map(text).collect()
}

/// Returns the jump that ended it, if any.
fn interpret<'a>(steps: &'a [Step], v: &mut [u32; 4]) -> Option<&'a Step> {
    steps.iter().find_map(|step| match step {
        Step::Assign(to, from, number) => {
            v[*to] = (v[*from].wrapping_mul(*number).wrapping_add(v[*to]) ^ (v[*from] >> 2)).wrapping_add(1);
            None
        }
        Step::If(tested, bits, yes, no) => interpret(if v[*tested] & bits == 0 { yes } else { no }, v),
        Step::Loop(count, body) => (0..count.map_or(3, |variable| v[variable] & 3))
            .find_map(|_| interpret(body, v).filter(|jump| !matches!(jump, Step::Continue)))
            .filter(|jump| matches!(jump, Step::Return)),
        jump => Some(jump),
    })
}

#[test]
fn random_programs_agree_with_an_interpreter() {
    // Whole batches of like pixels skip work, and mixed ones do not.
    let pairs = [all_pairs(0..12), vec![[8, 0]; 240], vec![[7, 3]; 128]].concat();
    for seed in 0..200 {
        let steps = random_block(&mut Rng::new(seed), 0, false);
        let start = "var v0 = a; var v1 = b; var v2 = 8u; var v3 = a + b;";
        assert_same(&format!("fn f(a: u32, b: u32) -> u32 {{ {start} {} {RESULT} }}", wgsl(&steps)), &pairs, |a, b| {
            let mut v = [a, b, 8, a + b];
            interpret(&steps, &mut v);
            v[0] ^ v[1].wrapping_mul(3) ^ v[2].wrapping_mul(5) ^ v[3].wrapping_mul(7)
        });
    }
}
