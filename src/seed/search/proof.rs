//! Proof from a game's rule that no seed can meet a condition. It spares a scan of billions.

use super::condition::Condition;
use super::options::ConditionKind;
use crate::chain::Number;
use crate::odds::OddsOptions;
use crate::randomizer::Randomizer;
use crate::text::{printable, quoted};

/// What is bound to happen mostly does so within this many pieces.
const HORIZON: usize = 64;
/// A longer game is not worth asking the chain about.
const LONGEST: usize = 1_000;

/// A condition as a question about the rule.
pub(super) struct RuleQuery {
    text: String,
    pattern: String,
    is_at_once: bool,
    is_wanted: bool,
}

impl RuleQuery {
    pub(super) fn new(
        (kind, text): &(ConditionKind, String),
        condition: &Condition,
        randomizer: &Randomizer,
    ) -> Option<Self> {
        let set = randomizer.pieces();
        let pattern = match condition {
            Condition::Count { .. } => return None,
            Condition::Drought { pieces, most } => {
                let awaited = set.iter().filter(|piece| pieces & piece.bit() != 0);
                let names: String = awaited.map(|piece| set.name(piece)).collect();
                format!("[^{names}]{{{}}}", u64::from(*most) + 1)
            }
            _ => text.clone(),
        };
        let is_at_once = matches!(kind, ConditionKind::Opens);
        let is_wanted = is_at_once || matches!(kind, ConditionKind::Contains);
        Some(Self { text: text.clone(), pattern, is_at_once, is_wanted })
    }

    /// Why no game of this length meets it, if the rule proves that.
    pub(super) fn refutation(&self, randomizer: &Randomizer, length: usize) -> Option<String> {
        // Where a loop begins again, the pieces are not the rule's.
        let by_rule = randomizer.lap().map_or(length, |lap| lap.min(length));
        let start = OddsOptions::new().start(true);
        let (options, fatal) = match self.is_wanted {
            true if by_rule < length => return None,
            true if self.is_at_once => (start, Number::ZERO),
            true if length > LONGEST => return None,
            true => (start.within(length as u64), Number::ZERO),
            false => (start.within(by_rule.min(HORIZON) as u64), Number::ONE),
        };
        (randomizer.unsampled_chance(&self.pattern, &options)? == fatal).then(|| {
            let (id, text) = (printable(randomizer.id()), quoted(&self.text));
            format!("the rule of {id} can never meet {text}, whatever the seed; ask for less")
        })
    }
}
