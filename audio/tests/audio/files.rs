use verbatick_audio::check_sound;
use verbatick_core::{Music, Sound, SoundLoop};
use verbatick_math::Rng;

use crate::*;

fn rig_with(file: Vec<u8>) -> Rig {
    Rig::of(&game(files().with_file("file", file)))
}

fn play(file: Vec<u8>, ticks: usize) -> Frames {
    let mut rig = rig_with(file);
    rig.world().send(Sound::new("file"));
    let frames = rig.play(ticks);
    assert_eq!(rig.mixer.take_problems(), []);
    frames
}

/// `check_sound` and the mixer give the same cause, and the mixer gives it once and plays on.
#[track_caller]
fn assert_refused(file: Vec<u8>, cause: &str) {
    let message = check_sound("file", file.clone()).unwrap_err().to_string();
    assert!(message.starts_with("file: ") && message.contains(cause), "{message}");
    let mut rig = rig_with(file);
    rig.world().resource_mut::<Music>().play("file");
    rig.world().spawn((SoundLoop::new("file"),));
    for expected in [vec![message], vec![]] {
        ["file", "click.wav"].into_iter().for_each(|file| rig.world().send(Sound::new(file)));
        assert_eq!(sounding(&rig.play(2)), [(0, 0.5)]);
        assert_eq!(rig.mixer.take_problems().iter().map(ToString::to_string).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn every_kind_of_wav_sample_is_read() {
    for (format, bits, data) in [
        (1, 8, vec![0xc0, 0x60]),
        (1, 16, vec![0, 0x40, 0, 0xe0]),
        (1, 24, vec![0, 0, 0x40, 0, 0, 0xe0]),
        (1, 32, vec![0, 0, 0, 0x40, 0, 0, 0, 0xe0]),
        (3, 32, [0.5, -0.25].map(f32::to_le_bytes).concat()),
        (3, 64, [0.5, -0.25].map(f64::to_le_bytes).concat()),
    ] {
        assert_eq!(play(wav_of(format, bits, 1, 48_000, &data), 1)[..3], [[0.5; 2], [-0.25; 2], [0.0; 2]]);
        assert_eq!(play(wav_of(format, bits, 2, 48_000, &data), 1)[..2], [[0.5, -0.25], [0.0; 2]]);
    }
    // The extensible form, with a chunk of odd length before the samples.
    let mut file = wav_of(0xfffe, 16, 1, 48_000, &[0, 0x40]);
    file[16] = 40;
    file.splice(36..36, [&[22, 0, 16, 0, 4, 0, 0, 0, 1][..], &[0; 15], b"LIST\x01\0\0\0x\0"].concat());
    assert_eq!(sounding(&play(file, 1)), [(0, 0.5)]);
}

#[test]
fn other_sample_rates_keep_their_pitch() {
    for rate in [8_000, 22_050, 44_100, 96_000] {
        let data: Vec<_> =
            (0..rate as usize).flat_map(|index| (0.5 * sine(100.0, rate, index)).to_le_bytes()).collect();
        let frames = play(wav_of(3, 32, 1, rate, &data), 61);
        (10..47_980).for_each(|index| assert_near(frames[index], [0.5 * sine(100.0, 48_000, index); 2]));
        assert_eq!(sounding(&frames[48_010..]), []);
    }
}

#[test]
fn bad_wav_files_are_reported_once_and_play_as_silence() {
    let good = wav([0.5; 100]);
    let with = |at: usize, bytes: &[u8]| [&good[..at], bytes, &good[at + bytes.len()..]].concat();
    assert_refused(vec![], "the file is empty");
    assert_refused(b"ID3\x04 an MP3".to_vec(), "neither a WAV nor an Ogg file");
    assert_refused(good[..100].to_vec(), r#"its "data" chunk claims 400 bytes, and 56 are left"#);
    assert_refused(with(40, &[0xff; 4]), "claims 4294967295 bytes");
    assert_refused(with(24, &[0; 4]), "its sample rate is 0 Hz");
    assert_refused(with(22, &[0xff; 2]), "it has 65535 channels");
    assert_refused(with(32, &[0; 2]), "is said to take 0 bytes");
    assert_refused(wav_of(2, 4, 1, 48_000, &[0; 8]), "4-bit, in format 2");
    assert_refused(wav([]), "it holds no samples");
    assert_refused(wav([0.5, f32::NAN]), "sample 1 is not a finite number");
    (1..good.len()).for_each(|length| assert!(check_sound("file", good[..length].to_vec()).is_err()));

    let mut rig = Rig::new();
    rig.world().send(Sound::new("clik.wav").with_volume(0.0));
    rig.play(2);
    let problems = rig.mixer.take_problems();
    assert!(problems.len() == 1 && problems[0].cause.contains(r#"did you mean "click.wav"?"#), "{problems:?}");
}

fn pages_of(mut file: &[u8]) -> Vec<Vec<u8>> {
    let mut pages = Vec::new();
    while !file.is_empty() {
        let sizes = &file[27..27 + usize::from(file[26])];
        let length = 27 + sizes.len() + sizes.iter().map(|size| usize::from(*size)).sum::<usize>();
        pages.push(file.split_off(..length).unwrap().to_vec());
    }
    pages
}

/// Joins pages, with checksums that suit whatever was done to them.
fn sealed(mut pages: Vec<Vec<u8>>) -> Vec<u8> {
    for page in &mut pages {
        page[22..26].fill(0);
        let shift = |crc: u32, _| if crc >> 31 == 1 { (crc << 1) ^ 0x04c1_1db7 } else { crc << 1 };
        let crc = page.iter().fold(0, |crc, byte| (0..8).fold(crc ^ (u32::from(*byte) << 24), shift));
        page[22..26].copy_from_slice(&crc.to_le_bytes());
    }
    pages.concat()
}

fn real(name: &str) -> Option<Vec<u8>> {
    real_sounds().map(|folder| std::fs::read(folder.join(name)).unwrap())
}

#[test]
fn real_ogg_files_have_the_length_that_their_last_page_gives() {
    for name in ["break.ogg", "coin.ogg", "fall.ogg", "jump.ogg", "land.ogg", "walking.ogg"] {
        let Some(file) = real(name) else { return };
        let length = u64::from_le_bytes(pages_of(&file).last().unwrap()[6..14].try_into().unwrap());
        let info = check_sound(name, [&file[..], b"TAG left by a tagger"].concat()).unwrap();
        assert_eq!((info.frames, info.sample_rate.to_le_bytes()), (length, file[40..44].try_into().unwrap()));
        assert!(play(file, 30).iter().any(|frame| frame[0].abs() > 0.01), "{name}");
    }
}

#[test]
fn bad_ogg_files_are_reported_once_and_play_as_silence() {
    let Some(good) = real("walking.ogg") else { return };
    let pages = pages_of(&good);
    let with = |page: usize, at: usize, bytes: &[u8]| {
        let mut pages = pages.clone();
        pages[page][at..at + bytes.len()].copy_from_slice(bytes);
        pages
    };
    let last = pages.len() - 1;
    assert_refused(good[..good.len() - 1].to_vec(), "it is cut short");
    assert_refused(pages[..last].concat(), "it is cut short");
    assert_refused(with(last, 300, b"noise").concat(), "fails its checksum");
    assert_refused([&pages[..1], &pages[2..]].concat().concat(), "a page is missing");
    assert_refused(good.repeat(2), "more than one stream");
    assert_refused(sealed(with(last, 11, &[1])), "it claims");
    assert_refused(sealed(with(0, 39, &[6])), "it has 6 channels");
    assert_refused(sealed(with(0, 40, &[1, 0, 0, 0])), "its sample rate is 1 Hz");
    assert_refused(sealed(with(0, 29, b"codecs")), "");
}

#[test]
fn no_damage_panics_or_spoils_the_mix() {
    let (mut rng, ogg) = (Rng::new(1), real("land.ogg"));
    for round in 0..120 {
        let file = match ogg.as_deref().filter(|_| round % 2 == 0).map(pages_of) {
            Some(mut pages) => {
                let page = rng.range(0..pages.len() as u32) as usize;
                let at = rng.range(4..pages[page].len() as u32) as usize;
                pages[page][at] = rng.next_u64() as u8;
                sealed(pages)
            }
            None => {
                let mut file = wav([0.5; 9]);
                file[rng.range(0..80u32) as usize] = rng.next_u64() as u8;
                file
            }
        };
        let mut rig = rig_with(file);
        rig.world().spawn((SoundLoop::new("file"),));
        assert!(rig.play(2).as_flattened().iter().all(|sample| sample.abs() <= 1.0), "round {round}");
    }
}

#[test]
fn a_long_ogg_streams_repeats_and_is_joined_on_the_exact_sample() {
    let file = include_bytes!("fixtures/sweep.ogg");
    // What the fixture was encoded from: six seconds of a sweep up from 200 Hz, by 100 Hz a second.
    let sweep = |index: usize| {
        let seconds = index as f64 / 48_000.0;
        0.5 * verbatick_math::sin((200.0 * seconds + 50.0 * seconds * seconds).fract() as f32 * std::f32::consts::TAU)
    };
    let started = || {
        let mut rig = rig_with(file.to_vec());
        rig.world().resource_mut::<Music>().play("file").fade(0.0);
        rig
    };
    assert_eq!(check_sound("file", file.to_vec()).unwrap().frames, 288_000);
    let whole = started().play(400);
    let error = (0..288_000).map(|index| (whole[index][0] - sweep(index)).abs()).sum::<f32>() / 288_000.0;
    assert!(error < 0.012, "{error}");
    assert!(whole[288_000..] == whole[..40 * TICK]);
    for tick in [1, 7, 100, 233, 359, 365] {
        let mut rig = started();
        rig.skip(tick);
        assert!(rig.play(4)[960..] == whole[tick * TICK + 960..(tick + 4) * TICK], "joined at tick {tick}");
    }
}
