//! What `recover` answers.

use serde::Serialize;

/// The seeds behind each game of a recording.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Recovery {
    /// The game whose seeds were tried.
    pub id: String,
    /// One entry for each game of the recording.
    pub games: Vec<RecoveredGame>,
    /// False if the scan was cancelled, so that seeds may be missing.
    pub complete: bool,
    /// If it was cancelled, the token for [`RecoverOptions::resume`](super::RecoverOptions::resume).
    #[serde(skip_serializing_if = "Option::is_none")]
    pub resume: Option<String>,
    /// Advice for people, such as what was not tried.
    pub notes: Vec<String>,
    /// Whether only some of the seeds were to be tried.
    #[serde(skip)]
    pub(crate) is_partial: bool,
}

/// What deals one recorded game.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct RecoveredGame {
    /// How many pieces were recorded, unknown ones included.
    pub pieces: usize,
    /// The lowest seeds that deal it from their first piece, twins included.
    pub seeds: Vec<String>,
    /// How many such seeds there are, exactly.
    pub count: u64,
    /// An upper bound on the chance that the game's rule with fair dice would deal pieces that fit
    /// as well. `None` if nothing fits.
    pub false_match: Option<f64>,
    /// The listed seeds, grouped by what they deal.
    pub groups: Vec<SeedGroup>,
    /// The places in mid-game that deal it. They are not looked for if a seed fits beyond doubt.
    pub states: Vec<RecoveredState>,
    /// Whether more states fit than were looked at.
    pub more_states: bool,
    /// About how many more pieces would leave one sequence: 0 if one is left already.
    pub more_pieces: Option<u64>,
}

/// Seeds that deal the recording, and the same 1,000 pieces after it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SeedGroup {
    /// One seed of each set of twins.
    pub seeds: Vec<String>,
    /// How many seeds they stand for, twins included.
    pub count: u64,
    /// The pieces that follow the recording.
    pub next: String,
}

/// A place in mid-game from which the recording is dealt.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct RecoveredState {
    /// The generator's state. `S+3` is three pieces on from the state or seed `S`.
    pub state: String,
    /// A seed whose game comes to this place, if one is known. Others may come to it too.
    pub seed: Option<String>,
    /// The recording's first piece is this piece of that seed's game, counting from 1.
    pub position: Option<u64>,
    /// The pieces that follow the recording.
    pub next: String,
}

impl RecoveredGame {
    /// Whether a seed or a state deals it.
    pub fn fits(&self) -> bool {
        self.count > 0 || !self.states.is_empty()
    }
}
