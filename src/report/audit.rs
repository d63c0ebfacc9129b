//! An audit: the verdict, then each finding's evidence and cure.

use std::fmt;

use super::identification::paragraph;
use crate::evidence::{Audit, TimingLock};
use crate::text::{counted, printable};
use crate::wording::EXPECT;

impl fmt::Display for Audit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        paragraph(f, &headline(self))?;
        for text in paragraphs(self) {
            writeln!(f)?;
            paragraph(f, &printable(&text))?;
        }
        Ok(())
    }
}

pub(super) fn headline(audit: &Audit) -> String {
    let pieces = counted(audit.pieces as u64, "piece");
    printable(&match (audit.findings.first(), &audit.expected, &audit.assumed) {
        (Some(main), ..) => {
            let verdict = if main.is_fault { "Fault" } else { "Undecided" };
            format!("{verdict}: {} ({}).", main.kind.headline(), main.kind)
        }
        (None, Some(id), _) => format!("OK: {pieces} show no fault as {id}."),
        (None, None, Some(id)) => format!("OK: {pieces} show no fault as {id}, the best fit."),
        (None, None, None) => format!("OK: {pieces} show no fault."),
    })
}

/// All that follows the headline.
pub(super) fn paragraphs(audit: &Audit) -> Vec<String> {
    let mut paragraphs = Vec::new();
    for (index, finding) in audit.findings.iter().enumerate() {
        let kind = finding.kind;
        let lead = if index == 0 {
            String::new()
        } else {
            format!("Also, {} ({kind}). ", kind.headline())
        };
        paragraphs.extend([lead + &finding.evidence, finding.advice.clone()]);
    }
    if let Some(seen) = &audit.sensitivity {
        let (fair, biased) = (100.0 * seen.fair, 100.0 * (seen.fair + seen.shift));
        paragraphs.push(match biased {
            99.0.. => format!("This is too little to test {}.", seen.of),
            _ => format!(
                "So many pieces show a bias if {} is {biased:.1}% or more, where {fair:.1}% is \
                 fair. A smaller one may be hiding: half the bias takes four times the pieces.{}",
                seen.of,
                if audit.pieces < 20_000 {
                    " A mildly biased shuffle takes about 20,000."
                } else {
                    ""
                }
            ),
        });
    }
    if audit.expected.is_none() && audit.findings.is_empty() {
        paragraphs.push(format!("Whether that is the rule meant, only {EXPECT} can check."));
    }
    paragraphs.extend(audit.timing.as_ref().map(timing));
    paragraphs
}

fn timing(lock: &TimingLock) -> String {
    let over = format!("{:+.0} bits over {}", lock.bits, counted(lock.pieces as u64, "piece"));
    if lock.fits {
        format!(
            "The times lock onto the NES's generator ({over}): it dealt these pieces at these \
             times. That does not show that a person played, since an emulator or a tool-assisted \
             run locks too."
        )
    } else {
        format!(
            "The times do not lock onto the NES's generator ({over}). That does not show \
             cheating: a PAL console, a seeded game, edited video, a short recording or times off \
             by more than two frames do the same."
        )
    }
}
