use verbatick::draw::{Color, Image};
use verbatick::math::Rng;

use crate::letters::to_png;
use crate::synth::Track;
use crate::synth::Wave::{Noise, Sine, Square, Triangle};

pub(crate) fn files() -> crate::Made {
    let pictures = [
        ("hero1.png", HERO),
        ("hero2.png", &HERO.replace('o', "p").replace('R', "P")),
        ("gun.png", GUN),
        ("crawler.png", CRAWLER),
        ("nest.png", NEST),
        ("turret.png", TURRET),
        ("cannon.png", CANNON),
        ("things.png", THINGS),
    ];
    let pictures = pictures.map(|(name, picture)| (name, to_png(picture, 1)));
    let tiles = Image::from_fn(16 * 8, 16, |x, y| Color::hex(tile(x / 16, x % 16, y))).expect("it is not empty");
    let sounds = sounds().map(|(name, track)| (name, track.to_wav()));
    pictures.into_iter().chain([("tiles.png", tiles.to_png())]).chain(sounds).collect()
}

/// In order: floor, grating, scuffed floor, floor in a wall's shadow, stripes, a wall's top, its face, a face with a lamp.
fn tile(number: u32, x: u32, y: u32) -> u32 {
    let speck = |chance| Rng::new(u64::from(x + 16 * y + 256 * number)).chance(chance);
    let within = |margin| (margin..16 - margin).contains(&x) && (margin..16 - margin).contains(&y);
    match number {
        1 if within(3) && y.is_multiple_of(2) => 0x2a3048,
        2 if within(2) && speck(0.15) => 0x3f4764,
        3 if y < 5 => 0x333a54,
        4 if (x + y) % 8 < 4 => 0xa08a3c,
        0..=4 if x == 0 || y == 0 => 0x424a68,
        0..=4 if x % 11 == 2 && y % 11 == 2 || speck(0.03) => 0x586282,
        0..=4 => 0x4c5574,
        7 if (4..12).contains(&x) && (10..12).contains(&y) => 0x9ff4ff,
        6 | 7 if y == 15 || y > 7 && x == 0 => 0x1b2440,
        6 | 7 if y > 7 => 0x35597a,
        6 | 7 if y == 7 => 0xb4d4e4,
        _ if x == 15 || y == 15 => 0x4f7f9c,
        _ if x == 0 || y == 0 => 0x92bcd0,
        _ if within(4) && number == 5 => 0x6595b0,
        _ => 0x70a0ba,
    }
}

fn sounds() -> [(&'static str, Track); 11] {
    let tone = |wave, seconds, pitches, gain| Track::silence(seconds).sweep(wave, (0.0, seconds), pitches, gain);
    let tune = |notes| Track::silence(1.2).notes(Square, 0.12, notes, 0.25);
    [
        ("shot.wav", tone(Square, 0.09, (1300.0, 260.0), 0.3)),
        ("cannon.wav", tone(Square, 0.18, (320.0, 70.0), 0.35)),
        ("hit.wav", tone(Noise, 0.05, (5000.0, 1500.0), 0.25)),
        ("hurt.wav", tone(Square, 0.3, (420.0, 80.0), 0.4).sweep(Noise, (0.0, 0.15), (3000.0, 600.0), 0.3)),
        ("boom.wav", tone(Noise, 0.7, (2400.0, 120.0), 0.5).sweep(Sine, (0.0, 0.4), (110.0, 35.0), 0.45)),
        ("hatch.wav", tone(Triangle, 0.16, (140.0, 620.0), 0.4)),
        ("throb.wav", tone(Sine, 0.66, (75.0, 50.0), 0.3).sweep(Triangle, (0.2, 0.25), (95.0, 60.0), 0.25)),
        ("gift.wav", Track::silence(0.3).notes(Triangle, 0.06, "E5 A5 C#6 E6 -", 0.45)),
        ("won.wav", tune("A4 C#5 E5 A5 - E5 A5 - - -")),
        ("lost.wav", tune("E4 - Eb4 - D4 - A3 - - -")),
        ("theme.wav", theme()),
    ]
}

/// Four bars of eight steps.
fn theme() -> Track {
    const STEP: f32 = 0.2;
    let bass = "A2 A2 A3 A2 A2 G3 A2 E3 F2 F2 F3 F2 F2 E3 F2 C3 D2 D2 D3 D2 D2 F3 D2 A2 E2 E2 E3 E2 G#2 E3 B2 E3";
    let lead = "E5 - . A4 C5 . E5 D5 C5 - - A4 . F4 A4 C5 D5 - . F5 E5 . D5 A4 B4 - G#4 - E4 - . .";
    let track = Track::silence(32.0 * STEP).notes(Triangle, STEP, bass, 0.35).notes(Square, STEP, lead, 0.12);
    let track = track.notes(Noise, STEP / 2.0, ". . B8 . C7 . B8 .", 0.1);
    (0..16).fold(track, |track, beat| track.sweep(Sine, (beat as f32 * 2.0 * STEP, 0.12), (150.0, 45.0), 0.35))
}

const HERO: &str = "
    ...kkkkkk... ...kkkkkk... ...kkkkkk... ...kkkkkk... ............
    ..kwwwwwmk.. ..kwwwwwmk.. ..kwwwwwmk.. ..kwwwwwmk.. ............
    .kwwwwwwwmk. .kwwwwwwwmk. .kwwwwwwwmk. .kwwwwwwwmk. ............
    .kwwkkkkkkk. .kwwkkkkkkk. .kwwkkkkkkk. .kwwkkkkkkk. ............
    .kwkooowwok. .kwkowwoook. .kwkooowwok. .kwkooowwok. ............
    .kmkooooook. .kmkooooook. .kmkooooook. .kmkooooook. ............
    .kmmkkkkkkk. .kmmkkkkkkk. .kmmkkkkkkk. .kmmkkkkkkk. .....kkkkk..
    ..kkmmmmkk.. ..kkmmmmkk.. ..kkmmmmkk.. ..kkmmmmkk.. ....kwwwwmk.
    .kMkoooook.. .kMkoooook.. .kMkoooook.. .kMkoooook.. .kkkkwkkkkmk
    .kMkoooook.. .kMkoooook.. .kMkoooook.. .kMkoooook.. kMMokwkMkMkk
    ..kkRRRRRk.. ..kkRRRRRk.. ..kkRRRRRk.. ..kkRRRRRk.. kookkmkkMkmk
    ...kwmkwmk.. ...kwmkwmk.. .kwmk..kwmk. ..kwmkkwmk.. kooRkmkMkMkk
    ...kmMkmMk.. ...kmMkmMk.. .kmMk..kkkk. ..kkkk.kmMk. kwmRkkmmmmk.
    ...kkkkkkk.. ...kkkkkkk.. .kkk........ .......kkkk. .kkkkkkkkk..
";

const GUN: &str = "
    kkkkkkkkk.
    kmwwwmmmyk
    kMMMMkkkk.
    kkMkk.....
    .kkk......
";

const CRAWLER: &str = "
    .............. .............. .............. ....kkkk...... ......kkkk....
    ....kkkkk..... ....kkkkk..... .............. ...kggggk..... .....kggggk...
    ..kkggwggkkkk. ..kkggwggkkkk. .............. ..kggggggk.... ....kggggggk..
    .kgggggggkrrk. .kgggggggkrrk. ....kkkkk..... ..kgwwggggk... ...kgwwggggk..
    .kgGgGggkgrwk. .kgGgGggkgrwk. ..kkggwggkkkk. ..kgwwggggk... ...kgwwggggk..
    kGgGgGggkggggk kGgGgGggkggggk .kgggggggkyyk. .kgggggggGk... ...kgggggggGk.
    kGGGGGGGkGGkwk kGGGGGGGkGGkwk .kgGgGggkgywk. ..kggggggGGk.. ..kggggggGGk..
    .kGGGGGGGkk.k. .kGGGGGGGkk.k. kGgGgGggkggggk ..kgggggGGGk.. ..kgggggGGGk..
    ..kkkkkkkk.... ..kkkkkkkk.... kGGGGGGGkGGkwk ..kggggGGGk... ...kgggGGGGk..
    .kpk.kpk.kpk.. ..kpkkpkkpk... .kGGGGGGGkk.k. ...kggGGGGk... ...kggGGGGk...
    kpk..kpk..kpk. ..kpk.kpkpk... kppkkppkkppk.. ....kGGGGk.... ....kGGGGk....
    .k....k....k.. ...k...k.k.... .kk..kk..kk... .....kkkk..... .....kkkk.....
";

const NEST: &str = "
    ........................ ........................ ..........kkkk..........
    ........................ ........................ .......kkkppppkkk.......
    ........................ ........................ .....kkppppppppppkk.....
    ........................ ........kkkkkkkk........ ....kpppppkkkkppppPk....
    .........kkkkkk......... ......kkppppppppkk...... ...kppppkkggggkkpppPk...
    .......kkppppppkk....... .....kppppppppppppk..... ..kpppkkggggggggkkpPPk..
    .....kkppppppppppkk..... ....kppppkkkkkkpppPk.... ..kpppkgggyyyygggkppPk..
    ....kppppppkkpppppPk.... ...kppppkggggggkpppPk... .kppppkggyyyyyyggkppPPk.
    ...kpppppkggggkpppPPk... ..kppppkkgyyyygkkppPPk.. .kppppkgggyyyygggkppPPk.
    ...kppppkggyyggkpppPk... ..kppppkggyyyyggkppPPk.. kpppppkkggggggggkkGGPPPk
    ..kpppppkgyyyygkpppPPk.. .kppppppkggggggkpGGGPPk. kppppppkkkggggkkkgggPPPk
    ..kppppppkggggkppGgGPk.. .kpppppppkkggkkppgggPPk. kppppppppkkkkkkppGgGPPPk
    ..kpppppppkkkkpppgggPk.. .kpppppppppppppppGgGPPk. kppppGGGpppppppppppPPPPk
    .kpppppppppppppppGgGPPk. .kpppGGGpppppppppppPPPk. kppppgggpppppppppppPPPPk
    ..kppGgGppppppppppPPPk.. .kpppgggppppppppppPPPPk. .kpppGgGpppppppGGpPPPPk.
    ..kppgggpppppppppPPPPk.. .kPppGgGpppppppGGPPPPPk. .kPpppppppppppGggGPPPPk.
    ..kPpGgGpppppppGGPPPPk.. ..kPppppppppppGggGPPPk.. .kPPpppppGggGppggPPPPPk.
    ...kPpppppGGppGggGPPk... ..kPPpppppggppGggGPPPk.. ..kPPppppGggGppPPPPPPk..
    .kkkPPPppGggGPPGGPPPkkk. .kkkPPPPpGggGPPPPPPPkkk. .kkkPPPPppGGPPPPPPPPkkk.
    kPPPPPPPPGggGPPPPPPPPPPk kPPPPPPPPPGGPPPPPPPPPPPk kPPPPPPPPPPPPPPPPPPPPPPk
    kPPPPPPPPPGGPPPPPPPPPPPk kPPPPPPPPPPPPPPPPPPPPPPk kPPPPPPPPPPPPPPPPPPPPPPk
    kPkkPPkkPPPPPPPkPPkkPPk. kPkkPPkkPPPPPPPkPPkkPPk. kPkkPPkkPPPPPPPkPPkkPPk.
    kPkkPPkkPPkkPPkkPPkkPPk. kPkkPPkkPPkkPPkkPPkkPPk. kPkkPPkkPPkkPPkkPPkkPPk.
    .k..kk..kk..kk..kk..kk.. .k..kk..kk..kk..kk..kk.. .k..kk..kk..kk..kk..kk..
";

const TURRET: &str = "
    ...kkkkkkkkkk... ...kkkkkkkkkk...
    ..kmmmmmmmmmMk.. ..kmmmmmmmmmMk..
    .kRRmmmmmmmMRRk. .kyymmmmmmmMyyk.
    kmRRmmkkkkMMRRMk kmyymmkkkkMMyyMk
    kmmmkkkkkkkkMMMk kmmmkkkkkkkkMMMk
    kmmmkkkkkkkkMMMk kmmmkkkkkkkkMMMk
    kmmkkkkkkkkkkMMk kmmkkkkkkkkkkMMk
    kmmkkkkkkkkkkMMk kmmkkkkkkkkkkMMk
    kmmkkkkkkkkkkMMk kmmkkkkkkkkkkMMk
    kmmkkkkkkkkkkMMk kmmkkkkkkkkkkMMk
    kmmMkkkkkkkkMMMk kmmMkkkkkkkkMMMk
    kmMMkkkkkkkkMMMk kmMMkkkkkkkkMMMk
    kMRRMMkkkkMMRRMk kMyyMMkkkkMMyyMk
    .kRRMMMMMMMMRRk. .kyyMMMMMMMMyyk.
    ..kMMMMMMMMMMk.. ..kMMMMMMMMMMk..
    ...kkkkkkkkkk... ...kkkkkkkkkk...
";

const CANNON: &str = "
    ..kkkk..........
    .krrrrk.......kk
    krsrrrrkkkkkkkmk
    krrrrrRmwwwwwkwk
    krrrrRRMMMMMMkmk
    krrrRRRkkkkkkkMk
    .kRRRRk.......kk
    ..kkkk..........
";

/// A heart, the triple shot, a drum, a hero's shot and a turret's.
const THINGS: &str = "
    ............ ............ ...kkkkkk... ............ ............
    ..kkk..kkk.. .kkkkkkkkkk. ..kmmmmmmk.. ............ ............
    .krrrkkrrrk. .kPPPPPyyPk. .kmMMMMkMmk. ............ ............
    .krwrrrrrrk. .kPPPyyPPPk. .kkmmmmmmkk. ............ ....RrrR....
    .krwrrrrrRk. .kPPPPPPPPk. .krkkkkkkRk. .....oyyyy.. ...RrwwrR...
    .krrrrrrrRk. .kPwwPyyyPk. .ksrrrrrRRk. .ooyyywwwwy. ...rwwwwr...
    ..krrrrrRk.. .kPwwPyyyPk. .kykkyykkYk. .ooyyywwwwy. ...rwwwwr...
    ...krrrRk... .kPPPPPPPPk. .kkyykkyYkk. .....oyyyy.. ...RrwwrR...
    ....krRk.... .kPPPyyPPPk. .ksrrrrrRRk. ............ ....RrrR....
    .....kk..... .kPPPPPyyPk. .ksrrrrrRRk. ............ ............
    ............ .kkkkkkkkkk. ..krrrrRRk.. ............ ............
    ............ ............ ...kkkkkk... ............ ............
";
