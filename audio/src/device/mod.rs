//! A [`Mixer`] on a thread of its own, so that a game never waits for a file or for the sound system.

mod stream;

use std::fmt;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use stream::Connection;
use verbatick_core::{AssetSource, Buses, Heard};

use crate::{LoadedSound, Mixer};

/// How often an idle thread looks at the device.
const IDLE: Duration = Duration::from_millis(100);
/// Long enough for the last fade to reach the speakers.
const LAST_FADE: Duration = Duration::from_millis(80);
/// A sound system that hangs does not keep the game from closing for longer than this.
const PATIENCE: Duration = Duration::from_secs(1);

enum Order {
    Hear(Heard),
    Silence,
    HostBuses(Buses),
    KeepOnly(Vec<LoadedSound>),
    Replace(LoadedSound),
    Close,
}

/// Plays through the system's default sound device. No method waits or fails.
///
/// With no device it is silent, logs that once, and plays as soon as there is one. It logs each bad file once.
pub struct Device {
    orders: Sender<Order>,
    /// Disconnects when the thread ends.
    running: Receiver<()>,
}

impl Device {
    /// Starts to open the device. Files are read from `source`.
    pub fn open(source: Arc<dyn AssetSource>) -> Self {
        let ((orders, inbox), (alive, running)) = (mpsc::channel(), mpsc::channel());
        let spawned = std::thread::Builder::new().name("sound".into()).spawn(move || {
            serve(Mixer::new(source), &inbox);
            drop(alive);
        });
        if let Err(error) = spawned {
            tracing::warn!("the game is silent, since its sound could not be started: {error}");
        }
        Self { orders, running }
    }

    /// As [`Mixer::hear`].
    pub fn hear(&self, heard: Heard) {
        _ = self.orders.send(Order::Hear(heard));
    }

    /// As [`Mixer::silence`].
    pub fn silence(&self) {
        _ = self.orders.send(Order::Silence);
    }

    /// As [`Mixer::keep_only`].
    pub fn keep_only(&self, sounds: impl IntoIterator<Item = LoadedSound>) {
        _ = self.orders.send(Order::KeepOnly(sounds.into_iter().collect()));
    }

    /// As [`Mixer::replace`].
    pub fn replace(&self, sound: LoadedSound) {
        _ = self.orders.send(Order::Replace(sound));
    }

    /// As [`Mixer::set_host_buses`].
    pub fn set_host_buses(&self, buses: Buses) {
        _ = self.orders.send(Order::HostBuses(buses));
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        _ = self.orders.send(Order::Close);
        _ = self.running.recv_timeout(PATIENCE);
    }
}

impl fmt::Debug for Device {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Device").finish_non_exhaustive()
    }
}

fn serve(mut mixer: Mixer, inbox: &Receiver<Order>) {
    let (mut connection, mut closing) = (Connection::new(), false);
    while !closing {
        let connected = connection.maintain(&mut mixer);
        let first = match inbox.recv_timeout(IDLE) {
            Err(RecvTimeoutError::Disconnected) => Some(Order::Close),
            received => received.ok(),
        };
        // After a slow file only the latest state matters, and it holds the recent cues. A mixer that is just
        // starting plays only one tick's, so it gets the earliest as well.
        let (mut earliest, mut latest) = (None, None);
        for order in first.into_iter().chain(inbox.try_iter()) {
            match order {
                Order::Hear(heard) if earliest.is_none() => earliest = Some(heard),
                Order::Hear(heard) => latest = Some(heard),
                Order::Silence => {
                    (earliest, latest) = (None, None);
                    mixer.silence();
                }
                Order::HostBuses(buses) => mixer.set_host_buses(buses),
                Order::KeepOnly(sounds) => mixer.keep_only(sounds),
                Order::Replace(sound) => mixer.replace(sound),
                Order::Close => closing = true,
            }
        }
        for heard in earliest.iter().chain(&latest) {
            if connected { mixer.hear(heard) } else { mixer.load(heard) }
        }
        mixer.take_problems().iter().for_each(|problem| tracing::warn!("{problem}"));
        if closing && connected {
            mixer.silence();
            std::thread::sleep(LAST_FADE);
        }
    }
}
