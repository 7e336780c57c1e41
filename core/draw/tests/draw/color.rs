use serde::{Deserialize, Serialize};
use verbatick_draw::Color;

#[test]
fn constructors_give_the_channels() {
    assert_eq!(Color::hex(0x102030).to_array(), [0x10, 0x20, 0x30, 255]);
    let alphas = [-1.0, 0.0, 0.04, 0.5, 1.0, 7.0, f32::NAN].map(|alpha| Color::RED.with_alpha(alpha).a);
    assert_eq!(alphas, [0, 0, 10, 128, 255, 255, 0]);
    assert_eq!(Color::rgba(255, 100, 1, 128).premultiplied(), [128, 50, 1, 128]);
    assert_eq!(Color::BLACK.lerp(Color::rgba(200, 100, 0, 55), 0.25), Color::rgba(50, 25, 0, 205));
    assert_eq!(Color::BLACK.lerp(Color::RED, 9.0), Color::RED);
}

#[test]
fn it_is_text_for_people_and_four_bytes_otherwise() {
    let color = Color::rgba(1, 0x80, 0xff, 0x0a);
    assert_eq!(serde_json::to_string(&color).unwrap(), "\"#0180ff0a\"");
    assert_eq!(serde_json::from_str::<Color>("\"#0180FF0a\"").unwrap(), color);
    assert_eq!(serde_json::from_str::<Color>("\"#0180ff\"").unwrap(), color.with_alpha(1.0));

    let bytes = bincode::serde::encode_to_vec(color, bincode::config::legacy()).unwrap();
    assert_eq!(bytes, [1, 0x80, 0xff, 0x0a]);
    assert_eq!(bincode::serde::decode_from_slice(&bytes, bincode::config::legacy()).unwrap(), (color, 4));
}

#[test]
fn it_survives_a_tagged_enum() {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    #[serde(tag = "kind")]
    enum Light {
        Lamp { color: Color },
    }
    let lamp = Light::Lamp { color: Color::GOLD };
    assert_eq!(serde_json::from_str::<Light>(&serde_json::to_string(&lamp).unwrap()).unwrap(), lamp);
}

#[test]
fn other_text_is_refused() {
    for text in ["", "#", "red", "102030", "#fff", "#+10203", "#10203g", "#1020304", "#é0203"] {
        assert!(text.parse::<Color>().unwrap_err().to_string().starts_with(&format!("{text:?} is not a colour")));
    }
}
