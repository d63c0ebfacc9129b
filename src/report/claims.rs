//! The answer of `claims`.

use std::fmt;

use crate::claims::{ClaimVerdict, Claims};

const VERDICTS: [(ClaimVerdict, &str); 4] = [
    (ClaimVerdict::Wrong, "Wrong"),
    (ClaimVerdict::Partly, "Right only in part"),
    (ClaimVerdict::Answered, "Left open, and answered here"),
    (ClaimVerdict::Holds, "Right"),
];

impl fmt::Display for Claims {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (verdict, heading) in VERDICTS {
            let claims: Vec<_> =
                self.claims.iter().filter(|claim| claim.verdict == verdict).collect();
            writeln!(f, "{heading}: {} of {}\n", claims.len(), self.claims.len())?;
            for claim in claims {
                for (label, text) in [
                    ("- ", &claim.claim),
                    ("    source:   ", &claim.source),
                    ("    computed: ", &claim.computed),
                ] {
                    let indent = " ".repeat(label.len());
                    writeln!(
                        f,
                        "{}",
                        textwrap::fill(
                            text,
                            textwrap::Options::new(100)
                                .initial_indent(label)
                                .subsequent_indent(&indent)
                        )
                    )?;
                }
            }
            writeln!(f)?;
        }
        Ok(())
    }
}
