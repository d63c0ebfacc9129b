//! The catalog as a list, and one randomizer in full.

use std::fmt;

use crate::catalog::{Catalog, Description};
use crate::text::printable;
use crate::wording::SHOW;

const WIDTH: usize = 100;
const LABEL_WIDTH: usize = 10;

/// Writes a label, and its text wrapped beside it.
pub(super) fn labelled(f: &mut fmt::Formatter<'_>, label: &str, text: &str) -> fmt::Result {
    let mut line = format!("{label:LABEL_WIDTH$}");
    for word in text.split(' ') {
        if line.len() > LABEL_WIDTH && line.chars().count() + word.chars().count() >= WIDTH {
            writeln!(f, "{line}")?;
            line = " ".repeat(LABEL_WIDTH);
        }
        line = format!("{line} {word}");
    }
    writeln!(f, "{line}")
}

impl Description {
    fn title_and_year(&self) -> Option<String> {
        let year = self.year.map_or(String::new(), |year| format!(", {year}"));
        self.title.map(|title| format!("{title}{year}"))
    }
}

impl fmt::Display for Catalog {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self.randomizers.iter().map(|row| row.id.len()).max().unwrap_or(0);
        for rows in self.randomizers.chunk_by(|one, other| one.section == other.section) {
            writeln!(f, "{}", rows[0].section.unwrap_or_default())?;
            for row in rows {
                writeln!(f, "  {:width$}  {}", row.id, row.title_and_year().unwrap_or_default())?;
            }
            writeln!(f)?;
        }
        writeln!(f, "Left out, since no source says how they deal")?;
        for game in &self.undocumented {
            writeln!(f, "  {}", game.title)?;
        }
        write!(f, "\nAll but the rules are dealt bit for bit. {SHOW} tells more of each.")
    }
}

impl fmt::Display for Description {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let title = self.title_and_year().map_or(String::new(), |title| format!(": {title}"));
        writeln!(f, "{}{title}\n", printable(&self.id))?;
        let verified = self.confidence.zip(self.verified);
        let rows = [
            ("Rule", Some(self.rule.clone())),
            ("Details", self.details.map(str::to_owned)),
            ("Spec", self.spec.clone()),
            ("Pieces", Some(self.pieces.join(" "))),
            ("Seed", Some(self.seed.clone())),
            ("Odds", self.caveat.map(str::to_owned)),
            ("Like", self.group.filter(|&group| group != self.id).map(str::to_owned)),
            ("Aliases", (!self.aliases.is_empty()).then(|| self.aliases.join(", "))),
            ("Verified", verified.map(|(how, why)| format!("Confidence: {how}. {why}"))),
        ];
        for (label, text) in rows {
            text.map_or(Ok(()), |text| labelled(f, label, &text))?;
        }
        for (index, source) in self.sources.iter().enumerate() {
            let commit = source.commit.map_or(String::new(), |commit| format!(" at {commit}"));
            labelled(
                f,
                if index == 0 { "Sources" } else { "" },
                &format!("{}{commit}", source.url),
            )?;
        }
        Ok(())
    }
}
