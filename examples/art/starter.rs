//! The game that `verbatick new` makes.

use crate::letters::to_png;
use crate::synth::Track;
use crate::synth::Wave::{Sine, Triangle};

pub(crate) fn files() -> crate::Made {
    let sounds = [
        ("jump.wav", Track::silence(0.14).sweep(Triangle, (0.0, 0.14), (220.0, 560.0), 0.4)),
        ("star.wav", Track::silence(0.36).notes(Sine, 0.06, "E5 G5 C6 - - -", 0.4)),
    ];
    let pictures = [
        ("hero.png", HERO),
        ("star.png", STAR),
        ("mushroom.png", MUSHROOM),
        ("ground.png", GROUND),
        ("ledge.png", LEDGE),
    ];
    let pictures = pictures.map(|(name, picture)| (name, to_png(picture, 2)));
    pictures.into_iter().chain(sounds.map(|(name, track)| (name, track.to_wav()))).collect()
}

const HERO: &str = "
    ...kk...kk.... ...kk...kk.... .............. ..kk....kk....
    ..kwsk.kwsk... ..kwsk.kwsk... .kkk..kkk..... .kwsk..kwsk...
    ..kwsk.kwsk... ..kwsk.kwsk... kwwskkwwsk.... ..kwsk.kwsk...
    ..kwskkkwsk... ..kwskkkwsk... .kwwskkwwsk... ..kwskkkwsk...
    ..kwwwwwwwwk.. ..kwwwwwwwwk.. ..kwwwwwwwwk.. ..kwwwwwwwwk..
    .kwwwwwwwwwwk. .kwwwwwwwwwwk. .kwwwwwwwwwwk. .kwwwwkwwwkwk.
    .kwwwwkwwwkwk. .kwwwwwwwwwwk. .kwwwwwwwwwwk. .kwwwwkwwwkwk.
    .kwwwwkwwwkwk. .kwwwkkwwwkkk. .kwwwwkwwwkwk. .kwwwswwrwwsk.
    .kwwwswwrwwsk. .kwwwswwrwwsk. .kwwwwkwwwkwk. ..kwwwwwwwwk..
    kkkrrrrrrrrk.. kkkrrrrrrrrk.. .kwwwswwrwwsk. kkkrrrrrrrrkk.
    kwkwRrwwwwwk.. kwkwRrwwwwwk.. krrrrrrrrrrk.. kwkRrwwwwwwwwk
    kkWwwwwwwwWk.. kkWwwwwwwwWk.. kwkwwwwwwwWkk. kkWwwwwwwwWkk.
    .kWwwkkkWwwk.. .kWwwkkkWwwk.. kWwwkkkkkkWwwk ..kWwkkkWwk...
    ..kkkk..kkkk.. ..kkkk..kkkk.. .kkk......kkk. ...kk...kk....
";

const STAR: &str = "
    ......k...... ......k......
    .....kyk..... .....kwk.....
    .....kyk..... .....kwk.....
    ....kwyyk.... ....kwwyk....
    kkkkkwyykkkkk kkkkkwwykkkkk
    kywwwyyyyyyYk kwwwwwyyyyyyk
    .kyyyyyyyyYk. .kwwwyyyyyyk.
    ..kyyyyyyYk.. ..kwyyyyyyk..
    ...kyyyyYk... ...kyyyyyk...
    ..kyyyYyyYk.. ..kyyyyyyyk..
    ..kyYYkYYYk.. ..kyyYkYyYk..
    .kyYkk.kkYYk. .kyYkk.kkYYk.
    .kkk.....kkk. .kkk.....kkk.
";

const MUSHROOM: &str = "
    .....kkkkkk.....
    ...kkrrwwrrkk...
    ..krrrrwwrrrrk..
    .krwwrrrrrrwwrk.
    krrwwrrrrrrwwrrk
    krrrrrrwwrrrrrrk
    kRRRRRRRRRRRRRRk
    .kkkkkkkkkkkkkk.
    .....kfsssk.....
    .....kssssk.....
    .....kssssk.....
    ....kfsssssk....
";

const GROUND: &str = "
    gggggggggggggggg
    gGggggGggggggGgg
    GGGgGGGGGgGGGGGg
    GGGGGGkGGGGGGGGG
    kGGkkkEkkGGkkGGk
    EkkEEEEEEkkEEkkE
    EEEEEEEEEEEEEEEE
    EEEeeEEEEEEEEEEE
    EEEeeeEEEEEEeEEE
    EEEEEEEEEEEEEEEE
    EEEEEEEEEeeEEEEE
    EeEEEEEEEeeEEEEE
    EEEEEEEEEEEEEEEE
    EEEEEeEEEEEEEEeE
    EEEEEEEEEEEEEEEE
    EEEEEEEEEEEEEEEE
";

const LEDGE: &str = "
    gggggggggggggggg
    GgGGGgGGGGgGGGgG
    kGGkkGGkkGGGkkGG
    ekkeekkeekkkeekk
    eeeeeeeefeeeeeee
    EeefeeeeeeeeEeeE
    kEEEEkkEEEEEEEEk
    .kkkk..kkkkkkkk.
";
