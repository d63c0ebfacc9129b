//! The passes against brute force, on rules small enough to list every sequence.

use super::*;
use crate::dice::{Dice, FairDice};
use crate::evidence::rivals::context_likelihood;
use crate::piece::{Piece, PieceSet};

fn filter(spec: &str, from_start: bool) -> Filter {
    Filter::new(&Randomizer::new(spec).unwrap(), from_start).unwrap()
}

fn tape(set: PieceSet, pieces: &[Piece]) -> Tape {
    Tape::of_game(set, pieces.iter().copied().map(Some))
}

fn abc() -> PieceSet {
    PieceSet::new("ABC").unwrap()
}

fn sequences(length: u32) -> impl Iterator<Item = Vec<Piece>> {
    let digits = move |number: usize| (0..length).map(move |at| number / 3usize.pow(at) % 3);
    (0..3usize.pow(length)).map(move |number| digits(number).map(Piece::new).collect())
}

fn is_bags(pieces: &[Piece]) -> bool {
    pieces.chunks(3).all(|bag| (1..bag.len()).all(|at| !bag[..at].contains(&bag[at])))
}

#[test]
fn every_accuser_is_a_distribution() {
    let lenient = |notation| Reading::with_mistakes(notation, 0.02);
    let readings = [
        Reading::as_written(Notation::Dealt),
        Reading::as_written(Notation::Hold),
        Reading::as_written(Notation::LostRepeats),
        lenient(Notation::Dealt),
        lenient(Notation::Hold),
    ];
    for spec in ["bag:pieces=ABC,first=AB", "history:pieces=ABC,size=2,tries=2"] {
        let mut filter = filter(spec, false);
        for reading in readings {
            let (mut plain, mut tilted) = (0.0, 0.0);
            for pieces in sequences(5) {
                let pass = filter.pass(&tape(abc(), &pieces), reading, &Pace::default()).unwrap();
                plain += pass.average.exp2();
                tilted += pass.tilts.map_or(0.0, |tilts| tilts.likelihood().exp2());
            }
            for total in [plain, tilted] {
                assert!((0.98..1.0 + 1e-9).contains(&total), "{spec}: {total}");
            }
        }
    }
    let contexts: f64 = sequences(6).map(|p| context_likelihood(&tape(abc(), &p)).exp2()).sum();
    assert!((contexts - 1.0).abs() < 1e-9);
}

#[test]
fn a_bag_is_possible_exactly_where_some_boundary_fits() {
    let (mut anywhere, mut opening) =
        (filter("bag:pieces=ABC", false), filter("bag:pieces=ABC", true));
    for pieces in sequences(6) {
        let tape = tape(abc(), &pieces);
        let fits = |seen: &[Piece]| {
            let cuts = (0..3).map(|cut: usize| seen.split_at(cut.min(seen.len())));
            cuts.into_iter().any(|(head, rest)| is_bags(head) && is_bags(rest))
        };
        let failure = anywhere.as_written(&tape, Notation::Dealt).unwrap().impossible_at();
        assert_eq!(failure.map(|at| at.piece), (1..=6).find(|&length| !fits(&pieces[..length])));
        let chance = opening.as_written(&tape, Notation::Dealt).unwrap().likeliest.exp2();
        assert!((chance - if is_bags(&pieces) { 1.0 / 36.0 } else { 0.0 }).abs() < 1e-12);
    }
}

#[test]
fn an_unseen_piece_sums_over_all_that_it_may_be() {
    let mut nes = filter("nes", true);
    let mut chance = |middle| {
        let tape = Tape::of_game(PieceSet::TETROMINOES, [Some(Piece::T), middle, Some(Piece::S)]);
        nes.as_written(&tape, Notation::Dealt).unwrap().likeliest.exp2()
    };
    let each: f64 = PieceSet::TETROMINOES.iter().map(|piece| chance(Some(piece))).sum();
    assert!((chance(None) - each).abs() < 1e-12);
}

#[test]
fn a_repair_has_the_fewest_mistakes_and_works() {
    let legal: Vec<Vec<Piece>> = (3..=9).flat_map(sequences).filter(|p| is_bags(p)).collect();
    let mut filter = filter("bag:pieces=ABC", true);
    for pieces in sequences(6) {
        let recording = Recording::from_pieces(abc(), pieces.clone()).unwrap();
        let mistakes = filter.repair(&recording, Notation::Dealt, 9).unwrap().unwrap();
        let fewest = legal.iter().map(|legal| strsim::generic_levenshtein(legal, &pieces)).min();
        assert_eq!(Some(mistakes.len()), fewest, "{pieces:?}");
        let mut mended = pieces;
        for mistake in mistakes.iter().rev() {
            let at = mistake.at.piece - 1;
            let noted = at..at + usize::from(mistake.kind != MistakeKind::Missing);
            mended.splice(noted, mistake.dealt.as_ref().and_then(|name| abc().find(name)));
        }
        assert!(is_bags(&mended), "{mended:?}");
    }
}

#[test]
fn a_long_repair_keeps_its_places() {
    let bag = Randomizer::new("bag7").unwrap();
    let mut pieces = bag.rule().stream(1).take_pieces(3_000);
    let typos = [100, 1_500, 2_900];
    typos.iter().for_each(|&at| pieces[at] = pieces[at + 1]);
    let recording = Recording::from_pieces(bag.pieces(), pieces).unwrap();
    let mistakes = filter("bag7", true).repair(&recording, Notation::Dealt, 9).unwrap().unwrap();
    let bags: Vec<usize> = mistakes.iter().map(|mistake| (mistake.at.piece - 1) / 7).collect();
    assert_eq!(bags, typos.map(|at| at / 7));
    assert_eq!(filter("bag7", true).repair(&recording, Notation::Dealt, 2).unwrap(), None);
}

#[test]
fn forgetting_states_changes_no_likelihood() {
    let bag = Randomizer::new("bag63").unwrap();
    let pieces = bag.rule().stream(2).take_pieces(63 * 200);
    let pass = filter("bag63", true).as_written(&tape(bag.pieces(), &pieces), Notation::Dealt);
    let log2_factorial = |n: u32| (1..=n).map(|k| f64::from(k).log2()).sum::<f64>();
    let each_bag = 7.0 * log2_factorial(9) - log2_factorial(63);
    assert!((pass.unwrap().likeliest - 200.0 * each_bag).abs() < 1e-6);
}

#[test]
fn a_sampled_likelihood_is_within_its_doubt_of_the_exact_one() {
    let tgm = Randomizer::new("tgm2").unwrap();
    let mut dice = FairDice::new(3);
    for (seed, notation) in
        [Notation::Dealt, Notation::Dealt, Notation::Hold].into_iter().enumerate()
    {
        let pieces = tgm.rule().stream(seed as u64).take_pieces(300);
        let tape = tape(tgm.pieces(), &pieces[dice.roll(100)..]);
        let exact = filter("tgm2", false).as_written(&tape, notation).unwrap().likeliest;
        let reading = Reading::as_written(notation);
        let sampled = particles::run(tgm.rule(), false, &tape, reading, &Pace::default());
        assert!((sampled.likeliest - exact).abs() < sampled.doubt, "{} {exact}", sampled.likeliest);
    }
}
