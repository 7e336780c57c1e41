//! The suite can fail: each of these backends is wrong on purpose.

use libtest_mimic::Trial;
use verbatick_backend::{Backend, Counters, DrawError, FeatureLevel, Frame, Mismatch};
use verbatick_conformance::{Case, Fault, Outcome, Report, cases};
use verbatick_draw::Image;

use crate::reference::{Flaw, Reference};
use crate::trial;

/// Each flaw, and a case that is there to catch it.
const FLAWS: [(Flaw, &str); 15] = [
    (Flaw::HalfPixelOff, "sprite_shrunk"),
    (Flaw::StraightAlpha, "alpha_sprites"),
    (Flaw::SwappedChannels, "rect_whole_pixels"),
    (Flaw::IgnoredClip, "clip_shapes"),
    (Flaw::ReadsPastTheSource, "bilinear_packed_atlas"),
    (Flaw::NeverFilters, "bilinear_enlarged"),
    (Flaw::SixteenBitIndices, "quads_65536"),
    (Flaw::OpaqueOutput, "transparent_background"),
    (Flaw::IgnoredMask, "clip_rounded"),
    (Flaw::OneBlend, "multiply"),
    (Flaw::SharedEdgesTwice, "mesh_shared_edges"),
    (Flaw::BlursOneWay, "blur_narrow"),
    (Flaw::NoShadows, "light_shadows"),
    (Flaw::GlowAddsAlpha, "glow_through_a_layer"),
    (Flaw::UntintedMaterials, "material_tint_and_blend"),
];

pub(crate) fn trials() -> Vec<Trial> {
    let flawed = FLAWS.map(|(flaw, name)| trial(format!("wrong::{flaw:?}"), move || is_caught_twice(flaw, name)));
    let others = [
        trial("wrong::without_a_flaw_the_reference_passes", without_a_flaw_the_reference_passes),
        trial("wrong::truncating_fails_on_the_mean", truncating_fails_on_the_mean),
        trial("wrong::drawing_nothing_fails_every_case_without_its_golden", drawing_nothing_fails_every_case),
        trial("wrong::a_refusal_fails_and_stays_text_in_the_gallery", a_refusal_fails_and_stays_text),
    ];
    flawed.into_iter().chain(others).collect()
}

fn case(name: &str) -> &'static Case {
    cases().find(|case| case.name() == name).unwrap()
}

fn fails_independently(outcome: &Outcome) -> bool {
    outcome.faults.iter().any(|fault| matches!(fault, Fault::Independent { .. }))
}

/// By the golden, and by a check that would still stand if the golden were wrong.
fn is_caught_twice(flaw: Flaw, name: &str) {
    let outcome = case(name).run(&mut Reference { flaw: Some(flaw) });
    assert!(outcome.faults.iter().any(|fault| matches!(fault, Fault::Golden(_))), "{outcome}");
    assert!(fails_independently(&outcome), "{outcome}");
}

fn without_a_flaw_the_reference_passes() {
    let report = verbatick_conformance::run_exact(&mut Reference::default());
    assert!(report.passed(), "{report}");
}

fn truncating_fails_on_the_mean() {
    let outcome = case("alpha_every_level").run(&mut Reference { flaw: Some(Flaw::Truncates) });
    assert!(matches!(outcome.faults[..], [Fault::Golden(Mismatch::Mean { .. })]), "{outcome}");
}

fn drawing_nothing_fails_every_case() {
    for outcome in verbatick_conformance::run(&mut Reference { flaw: Some(Flaw::DrawsNothing) }).outcomes {
        assert!(fails_independently(&outcome), "{outcome}");
    }
}

struct Outdated;

impl Backend for Outdated {
    fn name(&self) -> &str {
        "<b>old</b>"
    }

    fn feature_level(&self) -> FeatureLevel {
        FeatureLevel::new(0)
    }

    fn render(&mut self, _: &Frame) -> Result<Image, DrawError> {
        panic!("a frame above its level reached the backend")
    }

    fn counters(&self) -> Counters {
        Counters::default()
    }
}

fn a_refusal_fails_and_stays_text() {
    let outcomes = vec![case("circles").run(&mut Reference::default()), case("ellipses").run(&mut Outdated)];
    assert!(matches!(outcomes[1].faults[..], [Fault::Draw(DrawError::FeatureLevel { .. })]));
    let report = Report::new(Outdated.name().to_owned(), outcomes);
    assert!(!report.passed());

    let folder = tempfile::tempdir().unwrap();
    report.write_gallery(folder.path()).unwrap();
    let page = std::fs::read_to_string(folder.path().join("index.html")).unwrap();
    assert!(page.contains("1 of 2 cases passed on &lt;b&gt;old&lt;/b&gt;") && !page.contains("<b>"));
    assert!(page.contains("needs feature level 1, but the backend draws only level 0"));
    assert!(page.find("ellipses").unwrap() < page.find("circles").unwrap(), "failures come first");
}
