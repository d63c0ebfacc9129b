//! How often `identify` names the true rule, names another, or rules the true one out.
//!
//! `cargo run --release --example identify_accuracy -- TRIALS [ALPHA]` prints the table of
//! docs/identify.md. Each trial is one seeded game, entered at an unknown place. The rules are
//! judged without the help of seeds.

use nextpiece::{DealOptions, Identifier, Randomizer, Recording, Verdict};

const RULES: [&str; 7] = ["bag7", "bag14", "uniform", "nes", "game-boy", "tgm1", "tgm2"];
const LENGTHS: [usize; 5] = [7, 14, 50, 100, 500];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut arguments = std::env::args().skip(1);
    let trials: u64 = arguments.next().map_or(Ok(20), |text| text.parse())?;
    let alpha = arguments.next().map_or(Ok(Identifier::DEFAULT_ALPHA), |text| text.parse())?;
    let mut identifier = Identifier::new().alpha(alpha).seeds(false);
    let (mut misnamed, mut lost, mut seed) = (0, 0, 0);
    println!("| True rule | {} |", LENGTHS.map(|length| format!("{length} pieces")).join(" | "));
    println!("|---{}|", "|---".repeat(LENGTHS.len()));
    for id in RULES {
        let randomizer = Randomizer::new(id)?;
        let mut cells = Vec::new();
        for length in LENGTHS {
            let (mut named, mut leading) = (0, 0);
            for _ in 0..trials {
                seed += 1;
                let dealing = randomizer.deal(&DealOptions::new().entropy(seed))?;
                let pieces = dealing.skip(seed as usize * 37 % 100).take(length);
                let found =
                    identifier.identify(&Recording::from_pieces(randomizer.pieces(), pieces)?)?;
                let truth = found.candidate(id).ok_or("the true rule did not compete")?;
                let leads = found.best.is_some() && found.candidates[0].group == truth.group;
                let is_named = found.verdict == Verdict::Identified;
                leading += u64::from(leads);
                named += u64::from(is_named && leads);
                misnamed += u64::from(is_named && !leads);
                lost += u64::from(!truth.survives);
            }
            cells.push(format!("{}% ({}%)", 100 * named / trials, 100 * leading / trials));
        }
        println!("| `{id}` | {} |", cells.join(" | "));
    }
    println!("\nOf {seed} recordings, {lost} lost the true rule and {misnamed} got a wrong name.");
    Ok(())
}
