//! A digest of what a map and its files say. Replays store it, so the recipe is part of their format.

use twox_hash::XxHash3_64;

use crate::json::{Json, Member, Node};

/// What only the editor reads, and how cells are packed: those are digested once they are unpacked.
const IGNORED: [&str; 12] = [
    "version",
    "tiledversion",
    "nextlayerid",
    "nextobjectid",
    "editorsettings",
    "locked",
    "wangsets",
    "compressionlevel",
    "compression",
    "encoding",
    "data",
    "chunks",
];
const PATHS: [&str; 3] = ["source", "image", "template"];

#[derive(Default)]
pub(super) struct Digest {
    bytes: Vec<u8>,
}

impl Digest {
    pub(super) fn finish(&self) -> u64 {
        XxHash3_64::oneshot(&self.bytes)
    }

    pub(super) fn put(&mut self, kind: u8, payload: u64) {
        self.bytes.push(kind);
        self.bytes.extend(payload.to_le_bytes());
    }

    pub(super) fn put_bytes(&mut self, bytes: &[u8]) {
        self.put(b's', XxHash3_64::oneshot(bytes));
    }

    pub(super) fn put_file(&mut self, root: &Node) {
        self.put_node(root, false);
    }

    /// `is_free` says that its keys are the user's own.
    fn put_node(&mut self, node: &Node, is_free: bool) {
        match &node.json {
            Json::Null => self.put(b'0', 0),
            Json::Bool(value) => self.put(b'b', u64::from(*value)),
            Json::Integer(value) => self.put(b'i', *value as u64),
            Json::Number(value) => self.put(b'f', value.to_bits()),
            Json::Text(text) => self.put_bytes(text.as_bytes()),
            Json::List(items) => {
                self.put(b'l', items.len() as u64);
                items.iter().for_each(|item| self.put_node(item, is_free));
            }
            Json::Object(members) => self.put_members(members, is_free),
        }
    }

    fn put_members(&mut self, members: &[Member], is_free: bool) {
        let says = |member: &Member, text| matches!(&member.value.json, Json::Text(own) if own == text);
        let is_file = members.iter().any(|member| member.key == "type" && says(member, "file"));
        let mut members: Vec<_> = members.iter().filter(|member| is_free || !IGNORED.contains(&&*member.key)).collect();
        members.sort_by_key(|member| &member.key);
        self.put(b'o', members.len() as u64);
        for Member { key, value, .. } in members {
            self.put_bytes(key.as_bytes());
            match &value.json {
                Json::Text(path) if (!is_free && PATHS.contains(&&**key)) || (is_file && key == "value") => {
                    self.put_bytes(path.replace('\\', "/").as_bytes());
                }
                _ => self.put_node(value, is_free || key.ends_with("properties")),
            }
        }
    }
}
