//! Single values of the state, whose type is known only at run time: resources, caches and event queues.

use std::any::Any;

use serde::Serialize;

use crate::error::Result;
use crate::state::Canonical;
use crate::storage::Shared;
use crate::{Component, Value, codec, from_value, to_value};

pub(crate) trait AnyResource: Any + Send + Sync {
    fn clone_box(&self) -> Box<dyn AnyResource>;
    fn seal(&mut self);
    fn cache_hash(&mut self, canonical: &mut Canonical);
    /// `None` if the value cannot be hashed.
    fn hash(&self, canonical: &mut Canonical) -> Option<u64>;
    fn value(&self) -> Result<Value>;
    fn set_value(&mut self, value: &Value) -> Result<()>;
    fn encode(&self, out: &mut Vec<u8>) -> Result<()>;
    fn decode(&mut self, bytes: &[u8]) -> Result<()>;
}

impl<T: Component> AnyResource for Shared<T> {
    fn clone_box(&self) -> Box<dyn AnyResource> {
        Box::new(self.clone())
    }

    fn seal(&mut self) {
        Shared::seal(self);
    }

    fn cache_hash(&mut self, canonical: &mut Canonical) {
        Shared::cache_hash(self, |value| hash_value(value, canonical));
    }

    fn hash(&self, canonical: &mut Canonical) -> Option<u64> {
        canonical.cached(self).or_else(|| hash_value(self.get(), canonical))
    }

    fn value(&self) -> Result<Value> {
        to_value(self.get())
    }

    fn set_value(&mut self, value: &Value) -> Result<()> {
        *self = Shared::new(from_value(value)?);
        Ok(())
    }

    fn encode(&self, out: &mut Vec<u8>) -> Result<()> {
        codec::encode(self.get(), out)
    }

    fn decode(&mut self, bytes: &[u8]) -> Result<()> {
        *self = Shared::new(codec::decode(bytes)?);
        Ok(())
    }
}

fn hash_value(value: &impl Serialize, canonical: &mut Canonical) -> Option<u64> {
    canonical.digest(|out| value.serialize(out))
}

impl Clone for Box<dyn AnyResource> {
    fn clone(&self) -> Self {
        self.clone_box()
    }
}
