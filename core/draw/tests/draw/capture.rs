use miniz_oxide::deflate::compress_to_vec;
use twox_hash::XxHash3_64;
use verbatick_draw::*;
use verbatick_math::{Affine2, Rect, Vec2, ivec2, uvec2, vec2};

/// [`frame`], as version 1 wrote it. It never changes.
const FIXTURE: &[u8] = include_bytes!("version1.frame");

/// One command of each kind.
fn frame() -> Capture {
    let (id, rect, red) = (ImageId::of("a.png"), Rect::new(1.0, 2.0, 30.0, 20.1), Color::RED);
    let shader = "var<uniform> time: f32; fn material(pixel: Pixel) -> vec4f { return vec4(pixel.uv, time, 1.0); }";
    let ramp = Gradient::radial(Vec2::ONE, 30.0, [red, Color::BLUE]);
    let mut list = DrawList::new(vec2(64.0, 48.0), Color::SKY_BLUE);
    list.add_target(RenderTarget::new(ImageId::of("map"), uvec2(8, 8)), Affine2::IDENTITY).push(Sprite::new(id, rect));
    list.add_pass(PassKind::World, Affine2::from_translation(vec2(0.1, 3.0)))
        .push_clip(Clip::circle(vec2(20.0, 20.0), 30.0))
        .push_group(Group::opacity(0.5))
        .push(Shadow::new(Shape::rounded_rect(rect, 3.0, red), Vec2::ONE, 2.0))
        .push(Path::stroke(Outline::rect(rect).quad_to(Vec2::X, rect.max), Stroke::new(2.0).dashes([3.0]), ramp))
        .push(NineSlice::new(id, rect, 1))
        .push(Blur::new(1.0))
        .pop_group()
        .pop_clip()
        .push_transform(Affine2::from_translation(vec2(30.0, 0.0)))
        .push(TiledSprite::new(ImageId::of("map"), rect).filter(Filter::Bilinear))
        .push(Tiles::new(
            [(ivec2(-1, 9), Tile::new(1).flip(true, false))].into_iter().collect(),
            TileSheet::new(id, uvec2(2, 2)),
        ))
        .push(Particles::new(id, [Particle::new(vec2(9.0, 30.0), 5.0, red).angle(1.0)]))
        .push(Mesh::fan([Vec2::ZERO, vec2(9.0, 0.0), vec2(0.0, 9.0)].map(|at| Vertex::new(at, red))))
        .pop_transform()
        .push(Material::new("a.wgsl", shader).uniform("time", 0.5).over(Rect::new(0.0, 30.0, 9.0, 9.0)))
        .push(Line::new(Vec2::ZERO, rect.max, 1.0, red))
        .push(Shape::circle(rect.max, 3.0, red))
        .push(Lighting::new(Color::GRAY).light(Light::point(rect.max, 20.0, red)).occluder(rect));
    list.add_pass(PassKind::Ui, Affine2::IDENTITY).push(Text::new("Hi ♥", vec2(20.0, 30.0), 9.0));
    let image = Image::from_fn(4, 3, |x, y| Color::rgba(60 * x as u8, 90 * y as u8, 7, 200)).unwrap();
    Capture::new(&list, &Images::from_iter([(id, image)]), uvec2(128, 96))
}

/// A file whose checksum is right, whatever its body.
fn sealed(body: &[u8], length: usize) -> Vec<u8> {
    let packed = compress_to_vec(body, 1);
    let checksum = XxHash3_64::oneshot_with_seed(length as u64, &packed);
    [&b"VBTKFRAM\x01\0\0\0"[..], &(length as u32).to_le_bytes(), &checksum.to_le_bytes(), &packed].concat()
}

fn refusal(size: [u32; 2], json: &str, images: &[u32]) -> String {
    let numbers = |numbers: &[u32]| numbers.iter().flat_map(|number| number.to_le_bytes()).collect::<Vec<_>>();
    let body = [numbers(&[size[0], size[1], json.len() as u32]), json.into(), numbers(images)].concat();
    Capture::from_bytes(&sealed(&body, body.len())).unwrap_err().to_string()
}

#[test]
fn a_frame_survives_its_file_and_version_1_still_reads() {
    let bytes = frame().to_bytes().unwrap();
    assert!(Capture::has_signature(&bytes[..8]) && !Capture::has_signature(b"VBTKSAVE"));
    assert_eq!(Capture::from_bytes(&bytes), Ok(frame()));
    assert_eq!(Capture::from_bytes(FIXTURE), Ok(frame()));
}

#[test]
fn any_cut_or_changed_byte_is_noticed() {
    for at in 0..FIXTURE.len() {
        let mut changed = FIXTURE.to_vec();
        changed[at] ^= 2;
        let expected = match at {
            0..8 => CaptureError::Signature,
            8..12 => CaptureError::Version(1 ^ 2 << (8 * (at - 8))),
            _ => CaptureError::Damaged,
        };
        assert_eq!(Capture::from_bytes(&changed), Err(expected));
        let expected = if at < 8 { CaptureError::Signature } else { CaptureError::Damaged };
        assert_eq!(Capture::from_bytes(&FIXTURE[..at]), Err(expected));
    }
}

#[test]
fn a_fault_is_named_with_its_place() {
    let json = serde_json::to_string(&frame().list).unwrap();
    let faults = [
        (refusal([0, 9], &json, &[]), "the output: the image is 0×9 pixels"),
        (refusal([9, 9], &json.replace("nine_slice", "ten_slice"), &[]), "the draw list: unknown variant `ten_slice`"),
        (refusal([9, 9], &json, &[1, 0, 16_384, 16_384, 0]), "images[0]: the file ends in the middle of it"),
        (refusal([9, 9], &json, &[1, 0, 1, 1, 0, 2, 0, 70_000, 1]), "images[1]: the image is 70000×1 pixels"),
        (refusal([9, 9], &json, &[1, 0, 1, 1, 0, 1, 0, 1, 1, 0]), "images[1]: an earlier image has the same id"),
    ];
    for (message, start) in faults {
        assert!(message.starts_with(start), "{message}");
    }
}

#[test]
fn a_file_past_a_limit_is_refused() {
    assert_eq!(Capture::from_bytes(&sealed(&[0; 9], (256 << 20) + 1)), Err(CaptureError::TooLarge));
    assert_eq!(Capture::from_bytes(&sealed(&[0; 9000], 100)), Err(CaptureError::Damaged));
    let crowded = format!(r#"{{"passes":[{{"commands":[{}0]}}]}}"#, "0,".repeat(4_000_000));
    assert_eq!(refusal([9, 9], &crowded, &[]), CaptureError::TooLarge.to_string());

    let mut heavy = frame();
    let image = Image::from_premultiplied(512, 512, vec![0; 1 << 20]).unwrap();
    heavy.images = (0..256).map(|id| (ImageId::from_u64(id), image.clone())).collect();
    assert_eq!(heavy.to_bytes(), Err(CaptureError::TooLarge));
}

#[test]
fn a_list_that_json_would_change_is_not_written() {
    let circle = Shape::circle(Vec2::ZERO, 1.0, Color::RED);
    for shape in [circle.outline(f32::INFINITY), circle.transform(Affine2::NAN)] {
        let mut capture = frame();
        capture.list.passes[0].push(shape);
        assert_eq!(capture.to_bytes(), Err(CaptureError::NonFinite));
    }
}
