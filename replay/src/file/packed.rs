use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};
use serde::Serialize;
use serde::de::DeserializeOwned;
use verbatick_ecs::codec;

/// The most that one snapshot may unpack to.
const LARGEST_UNPACKED: usize = 1 << 30;
/// Beyond its first `FREE` bytes, data unpacks to at most this many times its size, so that a small file cannot
/// claim much memory. What compresses better is padded with zeros.
const GREATEST_RATIO: usize = 32;
const FREE: usize = 16 << 20;
/// The fastest level: checkpoints are made between two frames.
const LEVEL: u8 = 1;

/// Encoding followed by raw deflate.
pub(crate) struct Packed;

impl Packed {
    pub(crate) fn pack(value: &impl Serialize) -> Result<Vec<u8>, String> {
        let mut plain = Vec::new();
        codec::encode(value, &mut plain).map_err(|error| error.to_string())?;
        if plain.len() > LARGEST_UNPACKED {
            return Err("the state is larger than the limit of 1 GiB".into());
        }
        let mut packed = compress_to_vec(&plain, LEVEL);
        packed.resize(packed.len().max(plain.len().saturating_sub(FREE).div_ceil(GREATEST_RATIO)), 0);
        Ok(packed)
    }

    pub(crate) fn unpack<T: DeserializeOwned>(packed: &[u8]) -> Result<T, String> {
        let limit = packed.len().saturating_mul(GREATEST_RATIO).saturating_add(FREE).min(LARGEST_UNPACKED);
        let plain = decompress_to_vec_with_limit(packed, limit).map_err(|error| match error.status {
            TINFLStatus::HasMoreOutput => "it unpacks to more than its size allows, or than 1 GiB",
            _ => "its compressed data is not valid",
        })?;
        codec::decode(&plain).map_err(|error| error.to_string())
    }
}
