//! A digest of what a file says, not of how it is laid out. Replays store it, so the recipe is part of their format.

use twox_hash::XxHash3_64;

use crate::document::FREE_TEXT;
use crate::json::{Json, Node};

pub(crate) fn digest(root: &Node) -> u64 {
    let mut bytes = Vec::new();
    encode(root, true, &mut bytes);
    XxHash3_64::oneshot(&bytes)
}

/// The digest of a file together with one that it includes.
pub(crate) fn joined(own: u64, included: u64) -> u64 {
    XxHash3_64::oneshot([own.to_le_bytes(), included.to_le_bytes()].as_flattened())
}

fn encode(node: &Node, is_root: bool, out: &mut Vec<u8>) {
    fn put(out: &mut Vec<u8>, kind: u8, payload: u64) {
        out.push(kind);
        out.extend(payload.to_le_bytes());
    }
    fn put_text(out: &mut Vec<u8>, text: &str) {
        put(out, b's', text.len() as u64);
        out.extend(text.as_bytes());
    }

    match &node.json {
        Json::Null => put(out, b'0', 0),
        Json::Bool(value) => put(out, b'b', u64::from(*value)),
        Json::Integer(value) => put(out, b'i', *value as u64),
        Json::Number(value) => put(out, b'f', value.to_bits()),
        Json::Text(text) => put_text(out, text),
        Json::List(items) => {
            put(out, b'l', items.len() as u64);
            items.iter().for_each(|item| encode(item, false, out));
        }
        Json::Object(members) => {
            let mut members: Vec<_> =
                members.iter().filter(|member| !(is_root && FREE_TEXT.contains(&&*member.key))).collect();
            members.sort_by_key(|member| &member.key);
            put(out, b'o', members.len() as u64);
            for member in members {
                put_text(out, &member.key);
                encode(&member.value, false, out);
            }
        }
    }
}
