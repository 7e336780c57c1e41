//! Positional bytes, and their limits.

use verbatick_ecs::codec::{decode, encode};
use verbatick_ecs::{Value, to_value};

use crate::values::{Everything, everything};

fn bytes(value: &impl serde::Serialize) -> Vec<u8> {
    let mut bytes = Vec::new();
    encode(value, &mut bytes).unwrap();
    bytes
}

#[test]
fn the_format_is_fixed_width_and_little_endian() {
    let expected = [[1, 2].as_slice(), &[1, 0, 0, 0, 0, 0, 0, 0, b'a'], &[1, 1, 0, 0, 0, 9]].concat();
    assert_eq!(bytes(&(0x0201_u16, "a", Some(Err::<(), u8>(9)))), expected);
}

#[test]
fn types_and_values_come_back() {
    assert_eq!(decode::<Everything>(&bytes(&everything())).unwrap(), everything());
    let value = Value::List(vec![to_value(&everything()).unwrap(), Value::Bytes(vec![1, 2]), Value::Int128(-1)]);
    assert_eq!(decode::<Value>(&bytes(&value)).unwrap(), value);
}

#[test]
fn bad_input_is_a_quick_error() {
    fn error<T: serde::de::DeserializeOwned>(bytes: &[u8]) -> String {
        decode::<T>(bytes).err().unwrap().to_string()
    }
    let huge = (1_u64 << 40).to_le_bytes();
    assert_eq!(error::<String>(&huge), "the data ends in the middle of a value");
    assert_eq!(error::<Vec<u64>>(&huge), "a list is longer than the data could hold");
    assert_eq!(error::<Vec<()>>(&huge), "a list is longer than the data could hold");
    assert_eq!(error::<Vec<Vec<()>>>(&bytes(&vec![3_000_000_u64; 2])), "a list is longer than the data could hold");
    // `Value::List` of one item, over and over.
    assert_eq!(error::<Value>(&bytes(&(11_u32, 1_u64)).repeat(10_000)), "the data is nested more than 320 deep");
    assert_eq!(error::<u8>(&[1, 2, 3]), "2 bytes are left over after the value");
    assert_eq!(error::<bool>(&[2]), "expected 0 or 1, found 2");
    assert_eq!(error::<char>(&[0xc3, 0x28]), "the text is not UTF-8");
}

#[test]
fn a_failed_encoding_leaves_the_buffer_alone() {
    struct Stubborn;
    impl serde::Serialize for Stubborn {
        fn serialize<S: serde::Serializer>(&self, _: S) -> Result<S::Ok, S::Error> {
            Err(serde::ser::Error::custom("not today"))
        }
    }
    let mut out = vec![7];
    assert_eq!(encode(&(1_u32, Stubborn), &mut out).unwrap_err().to_string(), "not today");
    assert_eq!(out, [7]);
}
