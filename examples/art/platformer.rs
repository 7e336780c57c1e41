use crate::letters::to_png;
use crate::synth::Track;
use crate::synth::Wave::{Noise, Square, Triangle};

pub(crate) fn files() -> crate::Made {
    let tone = |wave, seconds, pitches, gain| Track::silence(seconds).sweep(wave, (0.0, seconds), pitches, gain);
    let sounds = [
        ("jump.wav", tone(Square, 0.16, (260.0, 720.0), 0.2)),
        ("coin.wav", Track::silence(0.25).notes(Square, 0.05, "A5 E6 - - -", 0.18)),
        ("stomp.wav", tone(Triangle, 0.2, (520.0, 90.0), 0.5).sweep(Noise, (0.0, 0.06), (4000.0, 900.0), 0.3)),
        ("hurt.wav", tone(Square, 0.4, (480.0, 70.0), 0.3)),
        ("buzz.wav", Track::silence(0.24).notes(Square, 0.03, "G3 G#3", 0.15)),
        ("flag.wav", Track::silence(1.1).notes(Triangle, 0.11, "G4 C5 E5 G5 - E5 C6 - - -", 0.5)),
    ];
    let pictures = PICTURES.map(|(name, picture)| (name, to_png(picture, 2)));
    let tiles = [GRASS, EARTH, MORE_TILES].map(|picture| picture.trim().lines().collect::<Vec<_>>());
    let tiles: Vec<_> = (0..16).map(|row| tiles.each_ref().map(|rows| rows[row]).concat()).collect();
    let files = pictures.into_iter().chain([("tiles.png", to_png(&tiles.join("\n"), 2))]);
    files.chain(sounds.map(|(name, track)| (name, track.to_wav()))).collect()
}

const PICTURES: [(&str, &str); 7] = [
    ("hero.png", HERO),
    ("bee.png", BEE),
    ("coin.png", COIN),
    ("flag.png", FLAG),
    ("grass.png", GRASS),
    ("earth.png", EARTH),
    ("lift.png", LIFT),
];

const HERO: &str = "
    .....kkkkkk..... .....kkkkkk..... .....kkkkkk..... .....kkkkkk..... .....kkkkkk..... .....kkkkkk.....
    ....kppppppk.... ....kppppppk.... ....kppppppk.... ....kppppppk.... ....kppppppk.... ....kppppppk....
    ...kppppppppk... ...kppppppppk... ...kppppppppk... ...kppppppppk... ...kppppppppk... ...kppppppppk...
    ...kPPPPPPPPkkk. ...kPPPPPPPPkkk. ...kPPPPPPPPkkk. ...kPPPPPPPPkkk. ...kPPPPPPPPkkk. ...kPPPPPPPPkkk.
    ...kEssssssPPPk. ...kEssssssPPPk. ...kEssssssPPPk. ...kEssssssPPPk. ...kEssssssPPPk. ...kEssssssPPPk.
    ...kEsskssksk... ...kEsssssssk... ...kEsskssksk... ...kEsskssksk... ...kEsskssksk... ...kEsskssksk...
    ...kEsskssksk... ...kEskksskkk... ...kEsskssksk... ...kEsskssksk... ...kEsskssksk... ...kEsskssksk...
    ...kssssssssk... ...kssssssssk... ...kssssssssk... ...kssssssssk... ...kssssssssk... ...kssssssssk...
    ....ksssRRsk.... ....ksssRRsk.... ....ksssRRsk.... ....ksssRRsk.... ....ksssRRsk.... ....ksssRRsk....
    ....kwwwwwwk.... ....kwwwwwwk.... ..wwkwwwwwwk.... ...wkwwwwwwk.... .wwwkwwwwwwk.... .ks.kwwwwwwk.sk.
    ...koowoooook... ...koowoooook... ...kooooooookk.. ..wkooooooook... ..kkooooooook... ..koowoooooook..
    ..ksoooooooosk.. ..ksoooooooosk.. ..ksoooooooossk. ...koossooook... .kssooooooosk... ...kwoooooook...
    ...kooooooook... ...kooooooook... ...kooooooookk.. ...kooooooook... ..kkooooooook... ...kooooooook...
    ....kookkook.... ....kookkook.... ..kEookkkkook... ....kkooookk.... ...kookkkooEk... ..kEookkkooEEk..
    ....kEEkkEEk.... ....kEEkkEEk.... ..kEkk...kEEEk.. .....kEEEEk..... ..kEEEk..kkEk... ..kEEk...kkkk...
    ....kkkkkkkkk... ....kkkkkkkkk... ...k......kkkk.. .....kkkkkk..... ..kkkk.....k.... ...kk...........
";

const BEE: &str = "
    ................ ................
    ....kkk.kkk..... ................
    ...kwwWkwwWk.... ................
    ...kwWWkwWWk..k. ..kkkkk.kkkk..k.
    ....kWWkWWk..k.. .kwwWWWkwwWWkk..
    ....kkkkkkkkk... ....kkkkkkkkk...
    ...kyykkyykyyk.. ...kyykkyykyyk..
    ..kyyykkyykyyyk. ..kyyykkyykyyyk.
    ..kyyykkyykywkk. ..kyyykkyykywkk.
    kkkyyykkyykywkk. kkkyyykkyykywkk.
    ..kYyykkyykyyyk. ..kYyykkyykyyyk.
    ..kYYYkkYYkYYYk. ..kYYYkkYYkYYYk.
    ...kYYkkYYkYYk.. ...kYYkkYYkYYk..
    ....kkkkkkkkk... ....kkkkkkkkk...
    ......k..k...... ......k..k......
    ................ ................
";

const COIN: &str = "
    ....kkkk.... ....kkkk.... .....kk..... ....kkkk....
    ..kkyyyykk.. ...kwyyYk... ....kwYk.... ...kwyyYk...
    .kwyyyyyyYk. ..kwyyyyYk.. ....kwYk.... ..kwyyyyYk..
    .kwyyyYyyYk. ..kwyyYyYk.. ....kwYk.... ..kwyyYyYk..
    kwyyyyYyyyYk ..kwyyYyYk.. ....kwYk.... ..kwyyYyYk..
    kwyyyyYyyyYk ..kwyyYyYk.. ....kwYk.... ..kwyyYyYk..
    kyyyyyYyyyYk ..kyyyYyYk.. ....kyYk.... ..kyyyYyYk..
    kyyyyyYyyyYk ..kyyyYyYk.. ....kyYk.... ..kyyyYyYk..
    .kyyyyyyyYk. ..kyyyyyYk.. ....kyYk.... ..kyyyyyYk..
    .kYYyyyyYYk. ..kYyyyyYk.. ....kyYk.... ..kYyyyyYk..
    ..kkYYYYkk.. ...kYYYYk... ....kYYk.... ...kYYYYk...
    ....kkkk.... ....kkkk.... .....kk..... ....kkkk....
";

const FLAG: &str = "
    ..kk............ ..kk............ ..kk............
    .kyyk........... .kyyk........... .kyyk...........
    .kYYk......kkk.. .kYYk...kkk..... .kYYk.........k.
    .kmMkkk..kkwwwk. .kmMkkkkrrrk.... .kmMkkkkk...kkk.
    .kmMkwwkkrrwwwk. .kmMkwwwrrrwkkk. .kmMkwwwrkkkwwk.
    .kmMkwwwrrrwwwk. .kmMkwwwrrrwwwk. .kmMkwwwrrrwwwk.
    .kmMkwwwrrrrrrk. .kmMkwwwwwwwwwk. .kmMkwwwrrrwwwk.
    .kmMkrrwrwwrrrk. .kmMkrrrwwwrwwk. .kmMkrrrwrrwrrk.
    .kmMkrrrwwwrrrk. .kmMkrrrwwwrrrk. .kmMkrrrwwwrrrk.
    .kmMkrrrwwwwwwk. .kmMkrrrrrrrrrk. .kmMkrrrwwwrrrk.
    .kmMkwwrwrrwwwk. .kmMkwwwrrrwrrk. .kmMkwwwrwwrwwk.
    .kmMkwwwrrrwwwk. .kmMkwwwrrrwwwk. .kmMkwwwrrrwwwk.
    .kmMkwwwrrrkkkk. .kmMkwwwkkkwwwk. .kmMkwwwrrrwwwk.
    .kmMkkkwrkk...k. .kmMkkkk...kwwk. .kmMkkkkkrrwkk..
    .kmMk..kk....... .kmMk.......kkk. .kmMk....kkk....
    .kmMk........... .kmMk........... .kmMk...........
    .kmMk........... .kmMk........... .kmMk...........
    .kmMk........... .kmMk........... .kmMk...........
    .kmMk........... .kmMk........... .kmMk...........
    .kmMk........... .kmMk........... .kmMk...........
    .kmMk........... .kmMk........... .kmMk...........
    .kmMk........... .kmMk........... .kmMk...........
    .kmMk........... .kmMk........... .kmMk...........
    .kmMk........... .kmMk........... .kmMk...........
    .kmMk........... .kmMk........... .kmMk...........
    .kmMk........... .kmMk........... .kmMk...........
    .kmMk........... .kmMk........... .kmMk...........
    .kmMk........... .kmMk........... .kmMk...........
    .kmMk........... .kmMk........... .kmMk...........
    .kmMk........... .kmMk........... .kmMk...........
    kMMMMk.......... kMMMMk.......... kMMMMk..........
    kkkkkk.......... kkkkkk.......... kkkkkk..........
";

const GRASS: &str = "
    kkkkkkkkkkkkkkkk
    gggggggggggggggg
    gggggggggggggggg
    ggGggggggGgggggg
    GGGGgGGGGGGGgGGG
    GEGGGGEEGGEGGGGE
    EeEEEEeeEEeEEEEe
    eeeeefeeeeeEEeee
    eeeeeeeeeeeeeeee
    eeeeeeeeeeeeeeeE
    eeffeeeeeeeeeeee
    eeEEeeeeffeeeeee
    eeeeeeeeEEeeeeee
    eeeeeeeeeeeeefee
    eeeeeEeeeeeeeeee
    eeeeeeeeeeeeeeee
";

const EARTH: &str = "
    eeeeeeeeeeeeeeee
    eeeffeeeeeeeeeee
    eeeEEeeeeeeefeee
    eeeeeeeeeeeeeeee
    eeeeeeeeEeeeeeee
    eEeeeeeeeeeeeeee
    eeeeeeeeeeeffeee
    eeeeefeeeeeEEeee
    eeeeeeeeeeeeeeee
    eeeeeeeeeeeeeeeE
    eeffeeeeeeeeeeee
    eeEEeeeeffeeeeee
    eeeeeeeeEEeeeeee
    eeeeeeeeeeeeefee
    eeeeeEeeeeeeeeee
    eeeeeeeeeeeeeeee
";

const LIFT: &str = "
    kkkkkkkkkkkkkkkk
    mmmmmmmmmmmmmmmm
    mkmmmmmmmkmmmmmm
    MMMMMMMMMMMMMMMM
    yykkyykkyykkyykk
    ykkyykkyykkyykky
    MMMMMMMMMMMMMMMM
    kkkkkkkkkkkkkkkk
";

/// After grass and earth: a slope, what lies under it, a plank, a bush, two frames of waves and deep water.
const MORE_TILES: &str = "
    ...............k ggGGGEeeeeeeeeee kkkkkkkkkkkkkkkk ................ ................ ................ WWWWWWWWWWWWWWWW
    ..............kg ggGGEeeeeeeeeeee ssssssssssssssfk ................ ................ ................ WWWWWWWWWWWWWWWW
    .............kgg gGGEEeeeeeeefeee fffffffffffffffk ................ ................ ................ WWWWWWWWWWWWWWWW
    ............kggg GEEeeeeeeeeeeeee fEffffeeefffEffk ................ ................ ................ WWWWWWWWWWWWWWWW
    ...........kgggG GeeeeeeeEeeeeeee eeeeeeeeeeeeeeek ................ ..........wwwww. ..wwwww......... WWWWWWWWWWWWWWWW
    ..........kgggGE EEeeeeeeeeeeeeee kkkkkkkkkkkkkkkk ......kkkkk..... ww.....wwwWWWWWw wwWWWWWwww.....w WWWWWWWWWWWWWWWW
    .........kgggGGe eeeeeeeeeeeffeee ................ .....kgggggk.... WWwwwwwWWWWWWWWW WWWWWWWWWWwwwwwW WWWWWWWWWWWWWWWW
    ........kggggGEe eeeeefeeeeeEEeee ................ ....kggggggGk... WWWWWWWWWWWWWWWW WWWWWWWWWWWWWWWW WWWWWWWWWWWWWWWW
    .......kgggGGEee eeeeeeeeeeeeeeee ................ ...kggggggrGGk.. WWWWWWWWWWWWWWWW WWWWWWWWWWWWWWWW WWWWWWWWWWWWWWWW
    ......kggGGGEeeE eeeeeeeeeeeeeeeE ................ ..kkgggggGGGGk.. WWWWWWWWWWWWWWWW WWWWWWWWWWWWWWWW WWWWWWWWWWWWWWWW
    .....kgggGEEEeee eeffeeeeeeeeeeee ................ .kgggrggGGGGGk.. WWWWWWWWWWWWWWWW WWWWWWWWWWWWWWWW WWWWWWWWWWWWWWWW
    ....kgggGGeEeeee eeEEeeeeffeeeeee ................ kggggggGGGGGGGk. WWWWWWWWWWWWWWWW WWWWWWWWWWWWWWWW WWWWWWWWWWWWWWWW
    ...kgggGGEeeeeee eeeeeeeeEEeeeeee ................ kgggggGGGGGGGGGk WWWWWWWWWWWWWWWW WWWWWWWWWWWWWWWW WWWWWWWWWWWWWWWW
    ..kgggGEEeeeeeee eeeeeeeeeeeeefee ................ kggggGGGGGGrGGGk WWWWWWWWWWWWWWWW WWWWWWWWWWWWWWWW WWWWWWWWWWWWWWWW
    .kgggGEeeeeeeeee eeeeeEeeeeeeeeee ................ kgggGGGGkGGGGGGk WWWWWWWWWWWWWWWW WWWWWWWWWWWWWWWW WWWWWWWWWWWWWWWW
    kggggGeeeeeeefee eeeeeeeeeeeeeeee ................ .kgGGGGk.kGGGGk. WWWWWWWWWWWWWWWW WWWWWWWWWWWWWWWW WWWWWWWWWWWWWWWW
";
