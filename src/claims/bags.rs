//! Claims about bags, and about rules side by side.

use super::checks::{i_drought, odds, odds_with, opening_odds, stats};
use super::published::{GUIDE, Published, SURVEY_AND_GUIDE, WIKI, WIKI_AND_GUIDE};
use crate::chain::Number;
use crate::error::Result;
use crate::figure::Figure;
use crate::odds::OddsOptions;
use crate::piece::Piece;

/// The chance of seven different pieces. The rules asked treat all 5,040 orders alike.
fn all_seven(odds: fn(&str, &str) -> Result<Figure>, id: &str) -> Result<Figure> {
    Ok(Figure::chance(&odds(id, "IJLOSTZ")?.number * &Number::ratio(5_040u16, 1u8)))
}

pub(super) const CLAIMS: &[Published] = &[
    ("The New Tetris draws from 63 pieces, nine of each", SURVEY_AND_GUIDE, |checks| {
        let mut game = crate::game::NewTetris::new(0);
        let mut is_nine_of_each = || {
            let bag: Vec<_> = game.by_ref().take(63).collect();
            bag.iter().all(|piece| bag.iter().filter(|&other| other == piece).count() == 9)
        };
        let full_bags = (0..100).filter(|_| is_nine_of_each()).count();
        checks.judge("of 100 bags dealt, with nine of each", full_bags, full_bags == 100);
        let rule = stats("new-tetris")?;
        checks.show("longest drought", &i_drought(&rule)?.max);
        checks.show("longest run", &rule.longest_run[Piece::I]);
        Ok(())
    }),
    (
        "A 7-bag has 5,040 orders, at most 12 pieces between two I, and at most 4 of S and Z in a row",
        WIKI_AND_GUIDE,
        |checks| {
            checks.fraction("one given order", &opening_odds("bag7", "IJLOSTZ")?, "1/5040");
            let bag = stats("bag7")?;
            checks.limit("longest drought", &i_drought(&bag)?.max, Some(12));
            bag.longest_snake_run
                .inspect(|limit| checks.limit("longest snake run", limit, Some(4)));
            Ok(())
        },
    ),
    ("TGM Ace opens with I, J, L or T", WIKI_AND_GUIDE, |checks| {
        checks.fraction("by the rule's definition", &opening_odds("tgm-ace", "[IJLT]")?, "1/1");
        Ok(())
    }),
    ("Four snakes lie across a given seam of two bags 1 time in 441", WIKI, |checks| {
        checks.fraction("pieces 6 to 9", &opening_odds("bag7", ".{5}[SZ]{4}")?, "1/441");
        Ok(())
    }),
    ("The next four pieces of a 7-bag are SZSZ 1 time in 3,087", WIKI, |checks| {
        checks.fraction("SZSZ", &odds("bag7", "SZSZ")?, "1/3087");
        checks.show("any four snakes", odds("bag7", "[SZ]{4}")?);
        Ok(())
    }),
    (
        "Two given snakes end a bag and a third opens the next 1 time in 294; any three do so at 2 places in 1,029; and three snakes come 1 time in 257",
        WIKI_AND_GUIDE,
        |checks| {
            checks.fraction("SZ|S at a seam", &opening_odds("bag7", ".{5}SZS")?, "1/294");
            let per_place = &opening_odds("bag7", ".{5}[SZ]{3}")?.number / &Number::ratio(7u8, 1u8);
            checks.fraction("any three that way", &Figure::chance(per_place), "2/1029");
            let three = odds("bag7", "[SZ]{3}")?;
            checks.judge(
                "three snakes, overlaps counted",
                &three,
                (1.0 / three.value()).round() == 257.0,
            );
            Ok(())
        },
    ),
    ("Four snakes in a row from a 7-bag have to alternate", GUIDE, |checks| {
        for pattern in ["SZZS", "ZSSZ"] {
            checks.fraction(pattern, &odds("bag7", pattern)?, "0/1");
        }
        checks.show("SZSZ", odds("bag7", "SZSZ")?);
        Ok(())
    }),
    ("The next four pieces of a 7-bag are SZSZ or ZSZS 1 time in 3,087", GUIDE, |checks| {
        checks.fraction("SZSZ or ZSZS", &odds("bag7", "SZSZ|ZSZS")?, "1/3087");
        Ok(())
    }),
    ("In a memoryless game, a gap of length g has probability (6/7)^g", GUIDE, |checks| {
        let after_i = OddsOptions::new().after("I");
        checks.fraction(
            "a gap of exactly 3",
            &odds_with("uniform", "[^I]{3}I", &after_i)?,
            "216/343",
        );
        checks.fraction("of 3 or more", &odds_with("uniform", "[^I]{3}", &after_i)?, "216/343");
        Ok(())
    }),
    ("Seven pieces are enough to detect a 7-bag", GUIDE, |checks| {
        checks.fraction("a 7-bag opens with all seven", &all_seven(opening_odds, "bag7")?, "1/1");
        checks.fraction("a memoryless game does too", &all_seven(opening_odds, "uniform")?, "0/1");
        Ok(())
    }),
    ("In a 7-bag, a run of one piece needs a new bag", GUIDE, |checks| {
        checks.fraction(
            "II inside one bag",
            &odds_with("bag7", "II", &OddsOptions::new().start(true).within(7))?,
            "0/1",
        );
        checks.show("longest run", &stats("bag7")?.longest_run[Piece::I]);
        Ok(())
    }),
    ("In a 7-bag, the last six pieces tell the seventh", GUIDE, |checks| {
        for (label, at_start) in [("from a bag's start", true), ("at an unknown place", false)] {
            checks.fraction(
                label,
                &odds_with("bag7", "Z", &OddsOptions::new().start(at_start).after("IJLOST"))?,
                "1/1",
            );
        }
        Ok(())
    }),
    ("A recording of a 7-bag holds all seven pieces in each window of seven", GUIDE, |checks| {
        checks.fraction("a window at a bag's start", &all_seven(opening_odds, "bag7")?, "1/1");
        checks.fraction("any window", &all_seven(odds, "bag7")?, "1/1");
        Ok(())
    }),
    (
        "The wait for a piece has variance 42 if memoryless, 32 2/3 in the textbook NES rule, 34 82/275, 27 13/25, 19 and 8 in bags of 63, 28, 14 and 7, 10.13757557 in TGM1, 7.34494156 in TGM2 and about 5.31 in TGM3",
        "tetrisconcept.net, \"Randomizer Theory\", as tabulated in the tests of tiehuis/faststack",
        |checks| {
            let fractions = [
                ("uniform", "42/1"),
                ("nes-textbook", "98/3"),
                ("bag63", "9432/275"),
                ("bag:copies=4", "688/25"),
                ("bag14", "19/1"),
                ("bag7", "8/1"),
            ];
            for (id, claimed) in fractions {
                checks.fraction(id, &i_drought(&stats(id)?)?.variance, claimed);
            }
            for (id, claimed) in [("tgm1", "10.13757557"), ("tgm2", "7.34494156"), ("tgm3", "5.31")]
            {
                checks.rounds_to(id, &i_drought(&stats(id)?)?.variance, claimed);
            }
            let six_tries = stats("pool:refill=tgm3,tries=6")?;
            checks.rounds_to(
                "TGM3 with the wiki's 6 tries, where the game has 7",
                &i_drought(&six_tries)?.variance,
                "5.31",
            );
            Ok(())
        },
    ),
];
