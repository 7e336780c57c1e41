use std::fs::File;
use std::io::{BufReader, Cursor, Read};
use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use verbatick_core::{Launch, SavedState, Sim};

use crate::file::{Format, Packed, RecordReader, RecordWriter};
use crate::{Error, write_atomically};

const SAVE: Format = Format { magic: *b"VBTKSAVE", version: 1, noun: "save" };
const HEADER: u16 = 1;
const STATE: u16 = 2;

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Header {
    game: String,
    engine: String,
    seed: u64,
    options: Vec<(String, String)>,
    notes: Vec<(String, String)>,
}

/// A game's whole state, by the names of its types, so that later builds can load it.
#[derive(Clone, Debug)]
pub struct Save {
    name: String,
    header: Header,
    state: Arc<SavedState>,
}

impl Save {
    /// The state of `sim`, as it is now.
    pub fn of(sim: &Sim) -> Result<Self, Error> {
        // A NaN would load, and fail the first tick after.
        sim.world().hash_uncached().map_err(Error::at_tick(sim.tick()))?;
        let header = Header {
            game: sim.name().into(),
            engine: env!("CARGO_PKG_VERSION").into(),
            seed: sim.launch().seed(),
            options: sim.launch().options().map(|(name, value)| (name.into(), value.into())).collect(),
            notes: Vec::new(),
        };
        Ok(Self {
            name: "the save".into(),
            header,
            state: sim.save_state().map_err(Error::at_tick(sim.tick()))?.into(),
        })
    }

    /// With a named text in its header, such as what a list of saves should show.
    #[must_use]
    pub fn with_note(mut self, name: &str, text: &str) -> Self {
        self.header.notes.retain(|(known, _)| known != name);
        self.header.notes.push((name.into(), text.into()));
        self
    }

    /// One of its notes.
    pub fn note(&self, name: &str) -> Option<&str> {
        self.header.notes.iter().find(|(known, _)| known == name).map(|(_, text)| text.as_str())
    }

    /// Reads a save file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let name = path.display().to_string();
        Self::read(&name, BufReader::new(File::open(path).map_err(Error::io(&name))?))
    }

    /// Reads a save from bytes, which messages call `name`.
    pub fn from_bytes(name: &str, bytes: &[u8]) -> Result<Self, Error> {
        Self::read(name, bytes)
    }

    /// Whether a file that starts with these bytes is meant to be a save.
    #[doc(hidden)]
    pub fn has_signature(bytes: &[u8]) -> bool {
        bytes.starts_with(&SAVE.magic)
    }

    fn read(name: &str, input: impl Read) -> Result<Self, Error> {
        let mut reader = RecordReader::new(input, name, SAVE)?;
        let header = reader.header(HEADER)?;
        let mut state = None;
        while let Some(record) = reader.next()? {
            if record.tag == STATE && state.is_none() {
                let damaged = |cause| reader.damaged(record.offset, format!("the state is bad: {cause}"));
                state = Some(Packed::unpack::<SavedState>(&record.payload).map_err(damaged)?);
            } else {
                reader.skip_unknown(&record)?;
            }
        }
        match state.filter(|state| reader.is_sealed() && state.tick() <= u64::MAX / 2) {
            Some(state) => Ok(Self { name: name.into(), header, state: state.into() }),
            None => Err(reader.damaged(0, "the save is incomplete")),
        }
    }

    /// The bytes of its file.
    pub fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        let mut writer = RecordWriter::new(Cursor::new(Vec::new()), &self.name, SAVE);
        writer.push(HEADER, &self.header)?;
        writer.push_bytes(STATE, &Packed::pack(&*self.state).map_err(|cause| Error::unfit(&self.name, cause))?)?;
        Ok(writer.seal()?.into_inner())
    }

    /// Writes its file, atomically.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        write_atomically(path, &self.to_bytes()?)
    }

    /// Replaces the state of `sim`, through its game's migrations, and its seed and options. The stored records
    /// that `sim` was launched with stay as they are. If the save is refused, nothing changes.
    pub fn load_into(&self, sim: &mut Sim) -> Result<(), Error> {
        if self.game() != sim.name() {
            let cause = format!("this is a save of the game {:?}, not of {:?}", self.game(), sim.name());
            return Err(Error::unfit(&self.name, cause));
        }
        sim.load_state_but_records(&self.state).map_err(|cause| Error::unfit(&self.name, cause))?;
        // An option that the game has gained since keeps its present value.
        let saved = self.launch();
        let launch = sim.launch().clone().with_seed(saved.seed());
        let launch = saved.options().fold(launch, |launch, (name, value)| launch.with_option(name, value));
        sim.world_mut().set_constant(launch);
        Ok(())
    }

    /// Its world.
    #[doc(hidden)]
    pub fn state(&self) -> &SavedState {
        &self.state
    }

    /// The name of its game.
    pub fn game(&self) -> &str {
        &self.header.game
    }

    /// The seed and options that its run started with.
    pub fn launch(&self) -> Launch {
        let options = self.header.options.iter();
        options.fold(Launch::new(self.header.seed), |launch, (name, value)| launch.with_option(name, value))
    }

    /// The tick at which it was made.
    pub fn tick(&self) -> u64 {
        self.state.tick()
    }
}
