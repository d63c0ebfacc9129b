//! The tracker, against the exact chain.

use nextpiece::rule::{Bag, DrMario, GameBoy, History, Nes, NesTable, Uniform};
use nextpiece::{Dealer, OddsOptions, Piece, PieceSet, Randomizer, Rule, Tracker};

fn check_against_the_chain(spec: &str, rule: impl Rule + Clone) {
    let randomizer = Randomizer::new(spec).unwrap();
    for start in [true, false] {
        let (mut tracker, mut any) = if start {
            (Tracker::new(rule.clone()).unwrap(), randomizer.tracker().unwrap())
        } else {
            (Tracker::mid_game(rule.clone()).unwrap(), randomizer.mid_game_tracker().unwrap())
        };
        let game: Vec<Piece> =
            Dealer::new(rule.clone(), 6).skip(if start { 0 } else { 45 }).take(10).collect();
        for (seen, &piece) in game.iter().enumerate() {
            assert_eq!(tracker.odds(), any.odds());
            assert!(!tracker.is_rough() || (!start && seen < 4), "{spec}");
            if !tracker.is_rough() {
                let options =
                    OddsOptions::new().start(start).after(&rule.pieces().write(&game[..seen]));
                let exact = serde_json::json!(randomizer.next_odds(&options).unwrap());
                for piece in rule.pieces().iter() {
                    let exact = exact["next"][rule.pieces().name(piece)]["value"].as_f64().unwrap();
                    assert!(
                        (tracker.chance(piece) - exact).abs() < 1e-10,
                        "{spec}, {start}, {seen}"
                    );
                    assert_eq!(tracker.chance(piece) == 0.0, exact == 0.0);
                }
            }
            tracker.see(piece).unwrap();
            any.see(piece).unwrap();
        }
    }
}

#[test]
fn the_odds_of_every_public_rule_are_those_of_its_chain() {
    check_against_the_chain("uniform", Uniform::TETROMINOES);
    check_against_the_chain("bag", Bag::SEVEN);
    check_against_the_chain("bag:copies=2", Bag::FOURTEEN);
    check_against_the_chain("bag:copies=9", Bag::new(PieceSet::TETROMINOES, 9));
    check_against_the_chain("tgm-ace", Bag::TGM_ACE);
    check_against_the_chain("reroll", History::REROLL);
    check_against_the_chain("nes-textbook", History::NES_TEXTBOOK);
    check_against_the_chain("tgm1", History::TGM1);
    check_against_the_chain("tgm2", History::TGM2);
    check_against_the_chain("nes", Nes::CARTRIDGE);
    check_against_the_chain("nes-table", NesTable);
    check_against_the_chain("game-boy", GameBoy::TIMED);
    check_against_the_chain("game-boy-independent", GameBoy::INDEPENDENT);
    check_against_the_chain("dr-mario", DrMario);
}

#[test]
fn it_finds_the_phase_of_the_nes_counter() {
    let (mut from_start, mut late) =
        (Tracker::new(Nes::CARTRIDGE).unwrap(), Tracker::mid_game(Nes::CARTRIDGE).unwrap());
    for (place, piece) in Dealer::new(Nes::CARTRIDGE, 2).take(5000).enumerate() {
        from_start.see(piece).unwrap();
        if place >= 1003 {
            late.see(piece).unwrap();
        }
    }
    // With the phase known, a pick is four fair bits.
    assert!(
        late.odds().iter().all(|chance| (chance * 16.0 - (chance * 16.0).round()).abs() < 1e-9)
    );
    assert!(late.odds().iter().zip(from_start.odds()).all(|(a, b)| (a - b).abs() < 1e-9));
}

#[test]
fn an_impossible_piece_is_refused_and_changes_nothing() {
    let mut tracker = Tracker::new(Bag::SEVEN).unwrap();
    tracker.see(Piece::T).unwrap();
    for piece in [Piece::T, Piece::new(31)] {
        assert!(tracker.see(piece).unwrap_err().to_string().contains("cannot deal"));
    }
    assert!((tracker.chance(Piece::I) - 1.0 / 6.0).abs() < 1e-15);
}

#[test]
fn a_rule_that_hides_too_much_is_refused() {
    assert!(Tracker::mid_game(Bag::new(PieceSet::TETROMINOES, 100)).is_err());
    let weighted = Randomizer::new("drought:power=2").unwrap();
    assert!(weighted.mid_game_tracker().unwrap_err().to_string().contains("from its start"));
    assert!(weighted.tracker().is_ok());
}
