pub(crate) const PICTURES: [(&str, &str); 7] = [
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
