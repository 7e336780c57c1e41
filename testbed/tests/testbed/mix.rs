use crate::Bench;

#[test]
fn a_mix_holds_a_sound_at_its_tick_and_is_the_same_each_time() {
    let bench = Bench::new();
    bench.ok("bell run --ticks 60 --record a.replay");
    assert_eq!(bench.ok("bell mix a.replay -o a.wav --json").json()["frames"], 48_000);
    bench.ok("bell mix a.replay -o b.wav");
    let [first, second] = ["a.wav", "b.wav"].map(|name| std::fs::read(bench.path(name)).unwrap());
    assert_eq!(first.len(), 44 + 4 * 48_000);
    assert!(first == second);

    let left = first[44..].chunks(4).map(|frame| i16::from_le_bytes([frame[0], frame[1]]));
    let loud: Vec<_> = left.enumerate().filter(|(_, sample)| *sample > 4000).map(|(frame, _)| frame).collect();
    assert!(loud[0].abs_diff(24_000) <= 4, "it starts at frame {}", loud[0]);
    assert!(loud.len().abs_diff(4800) <= 4, "it lasts {} frames", loud.len());
}

#[test]
fn a_mix_that_lacks_a_sound_names_it_and_writes_nothing() {
    let bench = Bench::new();
    bench.ok("bell run --ticks 60 --record a.replay --sound gong.wav");
    bench.run("bell mix a.replay -o a.wav").expect(2).says("gong.wav");
    assert!(!bench.path("a.wav").exists());
}
