use std::cell::RefCell;
use std::rc::Rc;

use ggrs::{GgrsError, GgrsRequest, Message, P2PSession, PlayerType, SessionBuilder, SessionState};
use verbatick_core::{Monkey, PlayerInput, Sim, TickInput};
use verbatick_math::Rng;
use verbatick_replay::*;

use crate::{monkey_inputs, open, recorded, rink};

#[test]
fn a_rerun_with_corrected_input_is_as_if_it_had_been_right() {
    let inputs = monkey_inputs(60);
    let replay = open(&recorded(&inputs, None));
    let mut rollback = Rollback::new(Sim::new(&rink(), 5).unwrap());
    for (tick, input) in inputs.iter().enumerate() {
        rollback.step(if tick < 30 { input.clone() } else { TickInput::idle() }).unwrap();
    }
    assert_ne!(replay.hash_at(60), Some(rollback.hash().unwrap() as u32));
    assert_eq!(rollback.confirm(30).unwrap(), inputs[..30]);
    assert_eq!(
        rollback.rewind(29).unwrap_err().to_string(),
        "rollback: tick 29 is out of reach; ticks 30 to 60 are held"
    );
    let guessed = rollback.hash().unwrap();
    rollback
        .rerun_from(30, |tick, input| {
            if tick == 40 {
                input.player_mut(9).set_pointer(Some(Default::default()))
            }
        })
        .unwrap_err();
    assert_eq!(rollback.hash().unwrap(), guessed);
    rollback.rerun_from(30, |tick, input| input.clone_from(&inputs[tick as usize - 1])).unwrap();
    assert_eq!(replay.hash_at(60), Some(rollback.hash().unwrap() as u32));
    assert_eq!(rollback.confirm(60).unwrap(), inputs[30..]);
}

struct Netcode;

impl ggrs::Config for Netcode {
    type Input = PlayerInput;
    type InputPredictor = ggrs::PredictRepeatLast;
    type State = ();
    type Address = usize;
}

/// Messages in memory, each with its receiver and the polls left until it arrives.
struct Wire {
    flying: Vec<(usize, u32, Message)>,
    rng: Rng,
}

struct Socket {
    address: usize,
    wire: Rc<RefCell<Wire>>,
}

impl ggrs::NonBlockingSocket<usize> for Socket {
    fn send_to(&mut self, message: &Message, address: &usize) {
        let wire = &mut *self.wire.borrow_mut();
        // Delays that differ reorder the messages.
        if !wire.rng.chance(0.15) {
            wire.flying.push((*address, wire.rng.range(1..7), message.clone()));
        }
    }

    fn receive_all_messages(&mut self) -> Vec<(usize, Message)> {
        let flying = &mut self.wire.borrow_mut().flying;
        let arrived = flying.extract_if(.., |(to, delay, _)| {
            *delay -= u32::from(*to == self.address);
            *delay == 0
        });
        arrived.map(|(_, _, message)| (1 - self.address, message)).collect()
    }
}

struct Peer {
    player: usize,
    session: P2PSession<Netcode>,
    game: Rollback,
    monkey: Monkey,
    confirmed: Vec<TickInput>,
    /// The latest hash of each tick after the first.
    hashes: Vec<u64>,
    rollbacks: u32,
}

impl Peer {
    fn new(player: usize, wire: Rc<RefCell<Wire>>) -> Self {
        let patience = std::time::Duration::from_secs(3600);
        let builder = SessionBuilder::new().with_disconnect_timeout(patience).with_disconnect_notify_delay(patience);
        let builder = builder.add_player(PlayerType::Local, player).unwrap();
        let builder = builder.add_player(PlayerType::Remote(1 - player), 1 - player).unwrap();
        let session = builder.start_p2p_session(Socket { address: player, wire }).unwrap();
        let sim = Sim::new(&rink(), 5).unwrap();
        let monkey = Monkey::new(&sim, player as u64);
        Self {
            player,
            session,
            game: Rollback::new(sim),
            monkey,
            confirmed: Vec::new(),
            hashes: Vec::new(),
            rollbacks: 0,
        }
    }

    /// Says whether the game moved.
    fn frame(&mut self) -> bool {
        if self.session.current_state() != SessionState::Running {
            self.session.poll_remote_clients();
            return false;
        }
        self.session.add_local_input(self.player, *self.monkey.next_input().player(self.player)).unwrap();
        let requests = match self.session.advance_frame() {
            Err(GgrsError::PredictionThreshold) => return false,
            requests => requests.unwrap(),
        };
        let before = self.game.sim().tick();
        for request in requests {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => cell.save(frame, None, None),
                GgrsRequest::LoadGameState { frame, .. } => {
                    self.game.rewind(frame as u64).unwrap();
                    self.hashes.truncate(frame as usize);
                    self.rollbacks += 1;
                }
                GgrsRequest::AdvanceFrame { inputs } => {
                    self.game.step(inputs.into_iter().map(|(input, _)| input).collect()).unwrap();
                    self.hashes.push(self.game.hash().unwrap());
                }
            }
        }
        let settled = (self.session.confirmed_frame().max(0) as u64).min(self.game.sim().tick());
        self.confirmed.extend(self.game.confirm(settled).unwrap());
        self.game.sim().tick() > before
    }
}

#[test]
fn two_ggrs_peers_agree_over_a_bad_network_and_their_inputs_make_a_replay() {
    const TICKS: usize = 10_000;

    let wire = Rc::new(RefCell::new(Wire { flying: Vec::new(), rng: Rng::new(1) }));
    let mut peers = [0, 1].map(|player| Peer::new(player, wire.clone()));
    let mut stalls = 0;
    while peers.iter().any(|peer| peer.confirmed.len() < TICKS) {
        if peers.each_mut().map(Peer::frame) == [false; 2] {
            // ggrs sends again by the clock.
            std::thread::sleep(std::time::Duration::from_millis(2));
            stalls += 1;
            assert!(stalls < 100_000, "the peers are stuck");
        }
    }
    let [first, second] = &peers;
    assert!(first.rollbacks > 500 && second.rollbacks > 500, "{} and {} rollbacks", first.rollbacks, second.rollbacks);
    assert!(first.hashes[..TICKS] == second.hashes[..TICKS] && first.confirmed[..TICKS] == second.confirmed[..TICKS]);

    let verdict =
        verify(&rink(), &open(&recorded(&first.confirmed[..TICKS], Some(60))), Checks::All, &mut |_| {}).unwrap();
    assert!(verdict.passed());
    assert_eq!(verdict.final_hash, Some(second.hashes[TICKS - 1]));
}
