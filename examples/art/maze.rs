use verbatick::draw::{Color, Image};
use verbatick::math::Rng;

use crate::letters::to_png;
use crate::synth::Track;
use crate::synth::Wave::{Noise, Sine, Triangle};

pub(crate) fn files() -> crate::Made {
    let step = Track::silence(0.06).sweep(Noise, (0.0, 0.06), (2200.0, 700.0), 0.1);
    let ember = Track::silence(0.42).notes(Sine, 0.06, "A5 C6 E6 A6 - - -", 0.4);
    let gate =
        Track::silence(0.9).sweep(Noise, (0.0, 0.9), (300.0, 90.0), 0.25).notes(Triangle, 0.15, ". A3 E4 A4 - -", 0.3);
    let pulse = Track::silence(0.3).notes(Triangle, 0.15, "A2 G2", 0.5);
    let won = Track::silence(1.2).notes(Triangle, 0.1, "A4 C#5 E5 A5 . E5 A5 - - - - -", 0.5);
    let lost = Track::silence(1.2).notes(Triangle, 0.2, "E4 C4 B3 A3 - -", 0.5);
    let night = Track::silence(8.0)
        .notes(Triangle, 1.0, "A2 - F2 - D3 - E2 -", 0.25)
        .notes(Sine, 0.5, "A3 C4 A3 C4 A3 C4 A3 C4 A3 D4 A3 D4 G#3 B3 G#3 B3", 0.1)
        .notes(Sine, 0.25, ". E4 . E4 . E4 . E4 . F4 . F4 . F4 . F4 . F4 . F4 . F4 . F4 . E4 . E4 . E4 . D4", 0.1)
        .notes(Sine, 0.5, "E5 - - C5 A4 - - . F5 - E5 D5 B4 - - .", 0.16);
    vec![
        ("hero.png", to_png(HERO, 2)),
        ("ember.png", to_png(EMBER, 2)),
        ("gate.png", to_png(GATE, 2)),
        ("hedge.png", speckled(&[0x2f7d45, 0x3f9f4a, 0x3f9f4a, 0x25643f, 0x62bd55], |_, _| false)),
        // Flagstones, in courses that are offset by half a stone.
        ("path.png", speckled(&[0x8c8278, 0x877d75, 0x91877c], |x, y| y % 5 == 0 || (x + y / 5 * 5) % 10 == 0)),
        ("step.wav", step.to_wav()),
        ("ember.wav", ember.to_wav()),
        ("gate.wav", gate.to_small_wav()),
        ("pulse.wav", pulse.to_small_wav()),
        ("won.wav", won.to_small_wav()),
        ("lost.wav", lost.to_small_wav()),
        ("night.wav", night.to_small_wav()),
    ]
}

/// A tile of coarse dots in random shades, with darker cracks. It is a room wide, so hedges agree where they cross.
fn speckled(shades: &[u32], is_crack: fn(u32, u32) -> bool) -> Vec<u8> {
    let dot = |x: u32, y: u32| {
        let shade = Color::hex(shades[Rng::new(u64::from(y * 30 + x)).range(0..shades.len())]);
        shade.lerp(Color::BLACK, if is_crack(x, y) { 0.16 } else { 0.0 })
    };
    Image::from_fn(60, 60, |x, y| dot(x / 2, y / 2)).expect("a tile is not empty").to_png()
}

const HERO: &str = "
    ...kkkk..... ...kkkk..... ...kkkk.....
    ..kppppk.... ..kppppk.... ..kppppk....
    .kppppppk... .kppppppk... .kppppppk...
    .kpPsssPk... .kpPsssPk... .kpPsssPk...
    .kpsksskk... .kpsksskk... .kpsksskk...
    .kpsssssk.k. .kpsssssk.k. .kpsssssk.k.
    ..kPPPPk.kYk ..kPPPPk.kYk ..kPPPPk.kYk
    .kppppppkywy .kppppppkywy .kppppppkywy
    .kppppppsyyy .kppppppsyyy .kppppppsyyy
    .kPppppPkkYk .kPppppPkkYk .kPppppPkkYk
    ..kPPPPk.... .kkPPPPk.... ..kPPPPkk...
    ..kk..kk.... ......kkk... .kkk........
";

const EMBER: &str = "
    ...r.... ....r... ........
    ...rr... ...rr... .r..r...
    ..ror... ...ror.. ...ror..
    ..roor.. ..roor.. .rroorr.
    .royyor. .royyor. .royyor.
    rooyyoor rooyyoor rooyyoor
    roywwyor roywwyor roywwyor
    roywwyor roywwyor roywwyor
    .royyor. .royyor. .royyor.
    ..rrrr.. ..rrrr.. ..rrrr..
";

const GATE: &str = "
    .....kkkkkk..... .....kkkkkk.....
    ...kkmmmmmmkk... ...kkmmmmmmkk...
    ..kmmMmMMmMmmk.. ..kmmMmMMmMmmk..
    .kmMmkkkkkkmMmk. .kmMmkkkkkkmMmk.
    .kmmkeEeeEekmmk. .kmmkggggggkmmk.
    kmMkeeEeeEeekMmk kmMkgWWWWWWgkMmk
    kmmkMMMMMMMMkmmk kmmkgWWWWWWgkmmk
    kMMkeeEeeEeekMMk kMMkgWwwwwWgkMMk
    kmmkeeEeeEeekmmk kmmkgWwwwwWgkmmk
    kMMkeeEyyEeekMMk kMMkgWwwwwWgkMMk
    kmmkeeEyyEeekmmk kmmkgWwwwwWgkmmk
    kMMkeeEeeEeekMMk kMMkgWwwwwWgkMMk
    kmmkMMMMMMMMkmmk kmmkgWwwwwWgkmmk
    kMMkeeEeeEeekMMk kMMkgWwwwwWgkMMk
    kmmkkkkkkkkkkmmk kmmkkkkkkkkkkmmk
    kkkkMMMMMMMMkkkk kkkkMMMMMMMMkkkk
";
