use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Arc, Mutex};

use super::lock;

/// Files' bytes, by name.
pub(super) type Contents = BTreeMap<String, Arc<[u8]>>;

/// The bytes that one run has for its files, whatever those hold by now.
/// See [`AssetSource::versioned`](crate::AssetSource::versioned).
#[derive(Clone, Default)]
pub struct FileVersions {
    /// As the run first read them. Every later version of the run's files shares these.
    first: Arc<Mutex<Contents>>,
    reloaded: Arc<Contents>,
    remembers: bool,
    /// What goes before each name, so that two sources can have files of one name.
    scope: String,
}

impl FileVersions {
    /// The bytes to use for the file `name`, if it is not to be read afresh.
    pub fn get(&self, name: &str) -> Option<Arc<[u8]>> {
        let name = self.scoped(name);
        self.reloaded.get(&name).cloned().or_else(|| lock(&self.first).get(&name).cloned())
    }

    /// Notes what a file that can be edited held when it was read afresh.
    pub fn remember(&self, name: &str, bytes: &[u8]) {
        if self.remembers {
            lock(&self.first).entry(self.scoped(name)).or_insert_with(|| bytes.into());
        }
    }

    fn scoped(&self, name: &str) -> String {
        [&self.scope, name].concat()
    }

    /// For another source, whose files are then known as `scope:name`.
    pub(crate) fn within(&self, scope: &str) -> Self {
        Self { scope: format!("{}{scope}:", self.scope), ..self.clone() }
    }

    /// Whether every file is simply read afresh.
    pub(super) fn is_unused(&self) -> bool {
        !self.remembers && self.reloaded.is_empty() && lock(&self.first).is_empty()
    }

    /// For a new run, which starts with `first` as well.
    pub(super) fn for_new_run(&self, first: Contents, remembers: bool) -> Self {
        let mut all = lock(&self.first).clone();
        all.extend(first);
        Self { first: Arc::new(Mutex::new(all)), remembers: self.remembers || remembers, ..Self::default() }
    }

    pub(super) fn after(&self, reloaded: &Contents) -> Self {
        let mut next = self.clone();
        Arc::make_mut(&mut next.reloaded).extend(reloaded.clone());
        next
    }

    pub(super) fn first(&self, name: &str) -> Option<Arc<[u8]>> {
        lock(&self.first).get(name).cloned()
    }

    /// Every file, as the run has it now.
    pub(super) fn all(&self) -> Contents {
        let mut all = lock(&self.first).clone();
        all.extend((*self.reloaded).clone());
        all
    }
}

impl fmt::Debug for FileVersions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.all().keys()).finish()
    }
}
