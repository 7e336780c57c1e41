use verbatick::draw::{Color, Image};
use verbatick::math::{clamp, vec2};

use crate::letters::to_png;
use crate::synth::Track;
use crate::synth::Wave::{Noise, Sine, Square, Triangle};

pub(crate) fn files() -> crate::Made {
    let bounce = Track::silence(0.08).sweep(Triangle, (0.0, 0.08), (330.0, 260.0), 0.35);
    let smash = Track::silence(0.16).notes(Square, 0.16, "C5", 0.14).sweep(Noise, (0.0, 0.05), (6000.0, 2000.0), 0.1);
    let blast = Track::silence(0.45).sweep(Noise, (0.0, 0.45), (1800.0, 120.0), 0.2).sweep(
        Sine,
        (0.0, 0.3),
        (130.0, 40.0),
        0.15,
    );
    let gift = Track::silence(0.3).notes(Triangle, 0.05, "G5 C6 E6 G6 - -", 0.28);
    let miss = Track::silence(0.6).sweep(Square, (0.0, 0.6), (330.0, 55.0), 0.25);
    let cleared = Track::silence(0.9).notes(Square, 0.09, "C5 E5 G5 C6 . G5 C6 - - -", 0.18);
    let tune = Track::silence(6.4)
        .notes(Triangle, 0.4, "C3 G3 C3 G3 A2 E3 A2 E3 F2 C3 F2 C3 G2 D3 G2 B2", 0.26)
        .notes(Square, 0.2, "E4 - G4 . C5 - G4 . A4 - E4 . C4 D4 E4 . F4 - A4 . C5 - A4 . G4 - D4 . G4 A4 B4 .", 0.06)
        .notes(Noise, 0.05, ". . . . C8 . . .", 0.06);
    vec![
        ("brick.png", to_png(BRICKS, 2)),
        ("gifts.png", to_png(GIFTS, 2)),
        ("ball.png", ball()),
        ("bounce.wav", bounce.to_wav()),
        ("break.wav", smash.to_wav()),
        ("blast.wav", blast.to_small_wav()),
        ("gift.wav", gift.to_wav()),
        ("miss.wav", miss.to_small_wav()),
        ("cleared.wav", cleared.to_small_wav()),
        ("tune.wav", tune.to_small_wav()),
    ]
}

fn ball() -> Vec<u8> {
    let image = Image::from_fn(12, 12, |x, y| {
        let from = |middle: f32| vec2(x as f32 - middle, y as f32 - middle).length();
        let shade = Color::WHITE.lerp(Color::hex(0x8fb8e8), clamp(from(4.0) / 5.0 - 0.5, 0.0, 1.0));
        shade.with_alpha(clamp(5.8 - from(5.5), 0.0, 1.0))
    });
    image.expect("a ball is not empty").to_png()
}

/// Plain, plated, cracked, bomb and gift. The pale ones are tinted by the game.
const BRICKS: &str = "
    wwwwwwwwwwwwwwM. wwwwwwwwwwwwwwM. wwwwwwwwwwwwwwM. rrrrrrrrrrrrrrR. wwwwwwwwwwwwwwM.
    wlllllllllllllM. wmkmmmmmmmmmkmM. wmkmmmkmmmmmkmM. rkkkkykykykkkkR. wllllllkllllllM.
    wlllllllllllllM. wmmmmmmmmmmmmmM. wmmmmmmkmmkmmmM. rkkkkkyyykkkkkR. wlllllkwklllllM.
    wlllllllllllllM. wmmmwwwwwwwmmmM. wmmmmkkmkkmmmmM. rkkkyyywyyykkkR. wllllkwwwkllllM.
    wlllllllllllllM. wmmmmmmmmmmmmmM. wmmmkmmmmkmmmmM. rkkkkkyyykkkkkR. wlllllkwklllllM.
    wlllllllllllllM. wmkmmmmmmmmmkmM. wmkmmmmmmmkmkmM. rkkkkykykykkkkR. wllllllkllllllM.
    MMMMMMMMMMMMMMM. MMMMMMMMMMMMMMM. MMMMMMMMMMMMMMM. RRRRRRRRRRRRRRR. MMMMMMMMMMMMMMM.
    ................ ................ ................ ................ ................
";

/// Wide, split, fire and life.
const GIFTS: &str = "
    .GGGGGGGGG. .ppppppppp. .ooooooooo. .rrrrrrrrr.
    GGGGGGGGGGG ppppppppppp ooooooooooo rrrrrrrrrrr
    GGGwGGGwGGG pwwpppppwwp ooooowooooo rrrwwrwwrrr
    GGwGGGGGwGG pwwpppppwwp oooowwowooo rrwwwwwwwrr
    GwwwwwwwwwG ppppwwwpppp ooowwwwwooo rrrwwwwwrrr
    GGwGGGGGwGG ppppwwwpppp ooowwywwooo rrrrwwwrrrr
    GGGwGGGwGGG ppppwwwpppp ooooyyyoooo rrrrrwrrrrr
    GGGGGGGGGGG ppppppppppp ooooooooooo rrrrrrrrrrr
    .kkkkkkkkk. .PPPPPPPPP. .RRRRRRRRR. .RRRRRRRRR.
";
