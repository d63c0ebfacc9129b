//! Claims about the classic games.

use super::checks::{ANY_REPEAT, Checks, i_drought, odds, odds_with, stats};
use super::published::{Published, SURVEY, WIKI};
use crate::error::Result;
use crate::figure::Figure;
use crate::game::nintendo::{POWER_ON, Register};
use crate::game::{DrMario, Nes, steps_to_return};
use crate::odds::{OddsOptions, StatsOptions};
use crate::piece::{Piece, PieceSet};
use crate::randomizer::Randomizer;
use crate::text::grouped;

const REPEATS: [&str; 2] = [ANY_REPEAT, "(III|JJJ|LLL|OOO|SSS|TTT|ZZZ)"];

pub(super) const CLAIMS: &[Published] = &[
    ("A memoryless pick repeats 1 time in 7, and a drought can be any length", SURVEY, |checks| {
        let uniform = stats("uniform")?;
        checks.fraction("repeats", &uniform.repeat, "1/7");
        checks.limit("longest drought", &i_drought(&uniform)?.max, None);
        Ok(())
    }),
    (
        "With a reroll, repeats are rarer but still happen, and a drought can be any length",
        SURVEY,
        |checks| {
            let reroll = stats("reroll")?;
            let repeats = reroll.repeat.value();
            checks.judge(
                "repeats",
                &reroll.repeat,
                repeats > 0.0 && repeats < odds("uniform", ANY_REPEAT)?.value(),
            );
            checks.limit("longest drought", &i_drought(&reroll)?.max, None);
            Ok(())
        },
    ),
    ("From $8988, the NES generator comes round again after 32,767 steps", SURVEY, |checks| {
        let steps = steps_to_return(Register(POWER_ON), |register| register.advance(1));
        checks.judge("steps", grouped(steps), steps == 32_767);
        Ok(())
    }),
    ("On the NES, the player's timing changes the next piece", SURVEY, |checks| {
        let pieces: std::collections::BTreeSet<_> =
            (1..=60).map(|frames| Nes::default().pick(frames)).collect();
        checks.judge(
            "different pieces from one state, after 1 to 60 frames",
            pieces.len(),
            pieces.len() > 1,
        );
        Ok(())
    }),
    (
        "The NES repeats 1 time in 32 after T, J, Z, L and I, 1 in 16 after O and S, and 4.03% overall",
        SURVEY,
        |checks| {
            for (pieces, claimed) in [("TJZLI", "1/32"), ("OS", "1/16")] {
                let again = |piece: char| {
                    odds_with(
                        "nes-table",
                        &piece.to_string(),
                        &OddsOptions::new().after(&piece.to_string()),
                    )
                };
                let mut figures = pieces.chars().map(again).collect::<Result<Vec<_>>>()?;
                figures.dedup();
                figures.iter().for_each(|figure| {
                    checks.fraction(format!("nes-table after {pieces}"), figure, claimed)
                });
            }
            checks.rounds_to("overall", &odds("nes-table", ANY_REPEAT)?, "4.03");
            Ok(())
        },
    ),
    (
        "NES shares are T 14.67%, S 14.68%, L and I 13.89%, J and O 14.29%, Z 14.30%",
        SURVEY,
        |checks| {
            let shares = [
                ("T", "14.67"),
                ("S", "14.68"),
                ("L", "13.89"),
                ("I", "13.89"),
                ("J", "14.29"),
                ("O", "14.29"),
                ("Z", "14.30"),
            ];
            for (piece, claimed) in shares {
                checks.rounds_to(format!("nes-table {piece}"), &odds("nes-table", piece)?, claimed);
            }
            let cartridge =
                |piece| Ok(format!("{piece} {:.3}%", 100.0 * odds("nes", piece)?.value()));
            checks.show(
                "the cartridge (nes) differs",
                ["T", "S", "L", "I"]
                    .map(cartridge)
                    .into_iter()
                    .collect::<Result<Vec<_>>>()?
                    .join(", "),
            );
            Ok(())
        },
    ),
    (
        "4,800 pieces of the running NES game had 4.46% repeats: 6.29% after O and S, 3.76% after the rest",
        SURVEY,
        |checks| {
            checks.measured_share("repeats", "nes", REPEATS, 4_800.0, 4.46)?;
            for (label, before, repeats, percent) in [
                ("after O and S", "[OS]", "OO|SS", 6.29),
                ("after the rest", "[^OS]", "II|JJ|LL|TT|ZZ", 3.76),
            ] {
                let trials = odds("nes", before)?.value();
                let share = odds("nes", repeats)?.value() / trials;
                checks.measurement(label, share, share * (1.0 - share), 4_800.0 * trials, percent);
            }
            Ok(())
        },
    ),
    (
        "With independent reads, the Game Boy deals 10.86% L, 16.22% O and 10.71% repeats",
        SURVEY,
        |checks| {
            for (label, pattern, claimed) in
                [("L", "L", "10.86"), ("O", "O", "16.22"), ("repeats", ANY_REPEAT, "10.71")]
            {
                checks.rounds_to(label, &odds("game-boy-independent", pattern)?, claimed);
            }
            Ok(())
        },
    ),
    (
        "9,000 pieces of the running Game Boy game had 10.84% L, 16.74% O and 11.55% repeats",
        SURVEY,
        |checks| {
            checks.measured_share("L", "game-boy", ["L", "LL"], 9_000.0, 10.84)?;
            checks.measured_share("O", "game-boy", ["O", "OO"], 9_000.0, 16.74)?;
            checks.measured_share("repeats", "game-boy", REPEATS, 9_000.0, 11.55)
        },
    ),
    ("The Game Boy repeats over 2.5 times as often as the NES", SURVEY, |checks| {
        let ratio = Figure::quantity(
            &odds("game-boy", ANY_REPEAT)?.number / &odds("nes", ANY_REPEAT)?.number,
        );
        checks.judge("ratio", &ratio, ratio.value() > 2.5);
        Ok(())
    }),
    ("Tengen's Tetris is memoryless, and gives both players the same pieces", SURVEY, tengen),
    (
        "Dr. Mario loops 128 pills of 9 kinds for both players, and repeats 1 time in 8, not 1 in 9",
        SURVEY,
        dr_mario,
    ),
    ("How likely three or four snakes in a row are in TGM is left open", WIKI, |checks| {
        for (id, count) in [("tgm1", 3), ("tgm2", 3), ("tgm1", 4), ("tgm2", 4)] {
            checks.show(format!("{count} in {id}"), odds(id, &format!("[SZ]{{{count}}}"))?);
        }
        Ok(())
    }),
    (
        "The NES deals at most four I in a row, and only O can run on without limit",
        "tetrisconcept.net, \"NES Tetris Statistics\"",
        |checks| {
            let runs = stats("nes")?.longest_run;
            checks.limit("longest run of I", &runs[Piece::I], Some(4));
            let endless: String =
                runs.iter().filter(|(_, run)| run.value.is_none()).map(|(name, _)| name).collect();
            checks.judge("without limit", &endless, endless == "O");
            Ok(())
        },
    ),
];

fn tengen(checks: &mut Checks) -> Result<()> {
    checks.fraction("repeats of its rule", &odds("tengen", ANY_REPEAT)?, "1/7");
    let real = Randomizer::new("tengen")?.stats(&StatsOptions::new().real(true))?;
    checks.fraction("repeats of the cartridge", &real.repeat, "1/7");
    checks.limit("its longest I drought", &i_drought(&real)?.max, None);
    checks.lines.extend(real.notes);
    Ok(())
}

fn dr_mario(checks: &mut Checks) -> Result<()> {
    let pills: Vec<Piece> = DrMario::new(POWER_ON).take(1_000).collect();
    let lap =
        (1..pills.len()).find(|&shift| pills[shift..].iter().zip(&pills).all(|(a, b)| a == b));
    checks.judge("pills in a loop", lap.unwrap_or(0), lap == Some(128));
    let kinds = PieceSet::PILLS.iter().filter(|pill| pills.contains(pill)).count();
    checks.judge("kinds", kinds, kinds == 9);
    checks.fraction("repeats", &stats("dr-mario")?.repeat, "1/8");
    let real_run = |length| {
        let run = |pill| format!("{}{{{length}}}", PieceSet::PILLS.name(pill));
        let any_run: Vec<String> = PieceSet::PILLS.iter().map(run).collect();
        odds_with("dr-mario", &any_run.join("|"), &OddsOptions::new().real(true))
    };
    let again = Figure::chance(&real_run(3)?.number / &real_run(2)?.number);
    checks.show("but the cartridge follows a repeat with another", again.brief());
    Ok(())
}
