//! The answers of `odds` and `next`.

use std::fmt;

use super::table::Table;
use crate::chain::Number;
use crate::odds::{NextOdds, Odds};
use crate::text::{counted, printable};

impl Odds {
    pub(super) fn answer(&self) -> String {
        match &self.wait {
            Some(wait) => format!("{wait} pieces on average"),
            None if !self.asked_for_wait => self.probability.to_string(),
            None if self.probability.number.is_zero() => "never: it is impossible".to_owned(),
            None => {
                format!("no average wait: the chance that it ever comes is {}", self.probability)
            }
        }
    }
}

impl fmt::Display for Odds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.answer())?;
        if let Some(simulated) = &self.simulated {
            writeln!(f, "measured: {}", simulated.answer())?;
        }
        write!(f, "{}: {}", printable(&self.id), self.question)?;
        match (self.listed.map(|listed| counted(listed, "queue")), &self.covered) {
            (Some(listed), Some(covered)) if covered.number == Number::ONE => {
                write!(f, "\nThe file lists {listed}, and no other can come.")
            }
            (Some(listed), Some(covered)) => write!(
                f,
                "\nThe file lists {listed}, and the chance that one of them comes is {covered}.\n\
                 Any other counts as a failure here, so the true chance may be higher."
            ),
            _ => Ok(()),
        }
    }
}

impl fmt::Display for NextOdds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut likeliest_first: Vec<_> = self.next.iter().collect();
        likeliest_first.sort_by(|a, b| b.1.value().total_cmp(&a.1.value()));
        let mut table = Table::new(
            ["Piece", "Chance"].into_iter().chain(self.simulated.as_ref().map(|_| "Measured")),
        );
        for (name, chance) in likeliest_first {
            let measured = self.simulated.as_ref().and_then(|simulated| simulated.get(name));
            table.push(
                [name.to_owned(), chance.to_string()]
                    .into_iter()
                    .chain(measured.map(|figure| figure.brief())),
            );
        }
        write!(f, "{table}\n{}: {}", printable(&self.id), self.question)
    }
}
