//! The table is read back from the source, and held to the rule's chain with no state reduced.

use std::collections::BTreeMap;

use dashu_int::UBig;
use dashu_ratio::RBig;

use super::{ExportOptions, Language};
use crate::dice::{Dice, FairDice};
use crate::erased::{Classes, Space};
use crate::{Piece, PieceSet, Progress, Randomizer, Rule};

fn source(randomizer: &Randomizer, language: Language) -> String {
    randomizer.export(language, &ExportOptions::new()).unwrap().source
}

/// The chance of being in each state, and of the pieces so far.
type Belief<S> = BTreeMap<S, RBig>;

/// For each piece, the belief once it is dealt.
fn by_piece<S: Ord>(
    belief: &Belief<S>,
    mut moves: impl FnMut(&S) -> Vec<(usize, S, RBig)>,
) -> BTreeMap<usize, Belief<S>> {
    let mut after: BTreeMap<usize, Belief<S>> = BTreeMap::new();
    for (state, mass) in belief {
        for (piece, next, chance) in moves(state) {
            *after.entry(piece).or_default().entry(next).or_default() += mass * chance;
        }
    }
    after
}

fn chances<S>(after: &BTreeMap<usize, Belief<S>>) -> BTreeMap<usize, RBig> {
    let total = |belief: &Belief<S>| belief.values().fold(RBig::ZERO, |sum, mass| sum + mass);
    after.iter().map(|(&piece, belief)| (piece, total(belief))).collect()
}

/// A rule and its JavaScript, side by side.
struct Pair {
    space: Box<dyn Space>,
    pieces: PieceSet,
    rows: Vec<Vec<u64>>,
    setup_moves: usize,
}

/// The row and the line of the exported dealer.
type Dealer = (usize, Vec<usize>);
type Beliefs = (Belief<u32>, Belief<Dealer>);

impl Pair {
    fn new(randomizer: &Randomizer) -> Self {
        let source = source(randomizer, Language::Js);
        let between = |open, close| Some(source.split_once(open)?.1.split_once(close)?.0);
        let row = |line: &str| {
            let numbers = line.trim_start_matches([' ', '[']).split_once(']').unwrap().0;
            numbers.split(',').map(|number| number.trim().parse().unwrap()).collect()
        };
        Self {
            space: randomizer.rule().space(),
            pieces: randomizer.pieces(),
            rows: between("const TABLE = [\n", "\n];").unwrap().lines().map(row).collect(),
            setup_moves: between("made < ", ";").map_or(0, |count| count.parse().unwrap()),
        }
    }

    fn exported_moves(&self, (row, line): &Dealer) -> Vec<(usize, Dealer, RBig)> {
        let moves = self.rows[*row].as_chunks().0;
        let total: u64 = moves.iter().map(|[weight, _, _, _]| weight).sum();
        let make = |&[weight, from, to, next]: &[u64; 4]| {
            let mut line = line.clone();
            let piece = line.remove(from as usize);
            line.insert(to as usize, piece);
            (piece, (next as usize, line), RBig::from_parts(weight.into(), total.into()))
        };
        moves.iter().map(make).collect()
    }

    fn start(&mut self) -> Beliefs {
        let row = self.space.starts(&Classes::distinct(self.pieces)).unwrap();
        let rule = row.moves.iter().map(|step| (step.to, ratio(&step.weight, &row.total)));
        let mut exported = Belief::from([((0, (0..self.pieces.count()).collect()), RBig::ONE)]);
        for _ in 0..self.setup_moves {
            let undealt = |(_, dealer, chance)| (0, dealer, chance);
            let moves = |dealer: &_| self.exported_moves(dealer).into_iter().map(undealt).collect();
            exported = by_piece(&exported, moves).remove(&0).unwrap();
        }
        (rule.collect(), exported)
    }

    /// The beliefs after each piece, once both sides are seen to give it the same chance.
    fn step(&mut self, (rule, exported): &Beliefs, tolerance: f64) -> Vec<Beliefs> {
        let rule = by_piece(rule, |&state| {
            let row = self.space.moves(state, &Classes::distinct(self.pieces)).unwrap();
            let moves = row.moves.iter();
            moves
                .map(|step| (step.piece.index(), step.to, ratio(&step.weight, &row.total)))
                .collect()
        });
        let exported = by_piece(exported, |dealer| self.exported_moves(dealer));
        let (wanted, found) = (chances(&rule), chances(&exported));
        assert!(wanted.keys().eq(found.keys()), "{wanted:?} against {found:?}");
        for (wanted, found) in wanted.values().zip(found.values()) {
            let is_close = (wanted - found).to_f64().value().abs() < tolerance;
            assert!(wanted == found || is_close, "{wanted} against {found}");
        }
        rule.into_values().zip(exported.into_values()).collect()
    }

    fn check_every_game(&mut self, length: usize, tolerance: f64) {
        let mut games = vec![self.start()];
        for _ in 0..length {
            games = games.iter().flat_map(|game| self.step(game, tolerance)).collect();
        }
    }

    /// Every possible piece is as likely to be followed, so that rare states are met.
    fn check_long_games(&mut self, games: usize, length: usize) {
        let (mut dice, start) = (FairDice::new(1), self.start());
        for _ in 0..games {
            let mut game = start.clone();
            for _ in 0..length {
                let mut next = self.step(&game, 0.0);
                game = next.swap_remove(dice.roll(next.len()));
            }
        }
    }
}

fn ratio(weight: &UBig, total: &UBig) -> RBig {
    RBig::from_parts(weight.clone().into(), total.clone())
}

#[test]
fn on_small_sets_every_opening_has_exactly_the_rules_chance() {
    for spec in [
        "uniform:first=AB",
        "bag:copies=2",
        "bag:copies=2,extra=2/1,from=bag",
        "bag:copies=2,deal=4,first=B,opening=rotate",
        "history:size=2,tries=3,start=CB",
        "history:size=3,tries=2,skip=2",
        "pool:copies=1,size=1,tries=2,line=BCA",
        "drought:power=2,cap=4,start=B:3/1",
        "balance:weights=4/2/1",
        "freest:max-drought=4,max-run=2",
        "freest:max-drought=A:3/5,shares=even",
        "history:size=1,tries=2,skip=1,max-drought=3",
        "bag:copies=2,max-run=1",
        "runs:longest=3",
        "pairs:kinds=2,copies=2",
        "table:after-AB=C,after-C=A:3/1",
    ] {
        let randomizer = Randomizer::new(&format!("{spec},pieces=ABC")).unwrap();
        println!("{spec}");
        Pair::new(&randomizer).check_every_game(6, 0.0);
    }
}

#[test]
fn long_games_have_exactly_the_rules_chance() {
    for name in [
        "bag7",
        "bag8",
        "bag:copies=4",
        "tgm2",
        "tetrio-noszo",
        "freest:max-drought=12,max-run=2",
        "nes:max-drought=I:20,max-run=[SZ]:3",
        "history:skip=4",
        "nes",
        "game-boy",
        "dr-mario",
        "jstris-c2sim",
        "jstris-one-7bag",
        "list:order=IIJIIJIIL",
    ] {
        println!("{name}");
        Pair::new(&Randomizer::new(name).unwrap()).check_long_games(3, 40);
    }
    let storms = Randomizer::from_toml("storms", include_str!("../../examples/rules/storms.toml"));
    Pair::new(&storms.unwrap()).check_long_games(3, 40);
}

/// Deals I once in so many pieces, and counts up to `period` to no purpose.
#[derive(Clone)]
struct Counting {
    period: u32,
}

impl Rule for Counting {
    type State = u32;

    fn pieces(&self) -> PieceSet {
        PieceSet::TETROMINOES
    }

    fn start(&self, dice: &mut impl Dice) -> u32 {
        dice.roll(2) as u32
    }

    fn deal(&self, count: &mut u32, dice: &mut impl Dice) -> Piece {
        *count = (*count + 1) % self.period;
        Piece::new(if count.is_multiple_of(3) { 0 } else { dice.roll(7) })
    }
}

#[test]
fn states_that_act_alike_share_a_row() {
    let randomizer = Randomizer::from_rule("counting", Counting { period: 300 });
    let mut pair = Pair::new(&randomizer);
    assert_eq!((pair.rows.len(), pair.setup_moves), (1 + 3, 1));
    pair.check_long_games(2, 310);
}

#[test]
fn symmetric_rules_stay_small_in_every_language() {
    for (name, most_bytes) in [
        ("bag7", 5_000),
        ("bag14", 10_000),
        ("bag:copies=5", 100_000),
        ("tgm2", 15_000),
        ("freest:max-drought=12,max-run=2", 100_000),
        ("history:skip=4", 10_000),
    ] {
        for language in Language::ALL {
            let bytes = source(&Randomizer::new(name).unwrap(), language).len();
            assert!(bytes < most_bytes, "{name} takes {bytes} bytes of {language}");
        }
    }
}

#[test]
fn odds_that_no_double_holds_are_rounded_and_said_to_be() {
    let randomizer = Randomizer::new("history:size=2,tries=60,pieces=ABC").unwrap();
    let export = randomizer.export(Language::C, &ExportOptions::new()).unwrap();
    assert!(!export.exact && export.source.contains("are rounded"));
    assert!(export.source.contains("static const int64_t piece_table"));
    Pair::new(&randomizer).check_every_game(5, 1e-14);
    assert!(
        Randomizer::new("tgm2").unwrap().export(Language::C, &ExportOptions::new()).unwrap().exact
    );
}

#[test]
fn a_users_text_stays_in_the_comment() {
    let (mark, hostile) = ("EVIL", "*/ ]] </script> @ROWS@ \u{2028}EVIL\u{85}EVIL\rEVIL\nEVIL ??/");
    let text = format!("version = 1\nfamily = 'bag'\ndescription = '{}'", "EVIL\\ ".repeat(900));
    let randomizer = Randomizer::from_toml(hostile, &text).unwrap();
    for language in Language::ALL {
        let source = source(&randomizer, language);
        assert!(source.is_ascii() && source.contains("@ROWS@") && source.len() < 8_000);
        assert!(!source.contains('\r') && !source.contains("</"));
        for line in source.lines().filter(|line| line.contains(mark)) {
            assert!(line.starts_with(&format!("{} ", language.syntax().comment)), "{line}");
            assert!(!line.ends_with('\\') && !line.ends_with("??/"), "{line}");
        }
    }
}

#[test]
fn a_rule_with_too_many_states_is_refused() {
    let endless = Randomizer::from_rule("endless", Counting { period: u32::MAX });
    let error = endless.export(Language::Lua, &ExportOptions::new()).unwrap_err().to_string();
    assert!(error.starts_with("'endless' is too large to export: its table would have"), "{error}");
}

#[test]
fn an_export_can_be_cancelled() {
    let progress = Progress::new();
    progress.cancel();
    let options = ExportOptions::new().progress(&progress);
    assert!(Randomizer::new("bag7").unwrap().export(Language::C, &options).is_err());
}

#[test]
fn a_language_is_read_as_it_is_written() {
    for language in Language::ALL {
        assert_eq!(language.to_string().parse(), Ok(language));
        assert_eq!(serde_json::to_value(language).unwrap(), language.to_string());
    }
    let error = "rust".parse::<Language>().unwrap_err().to_string();
    assert_eq!(error, "unknown language 'rust'; use c, csharp, gdscript, js or lua");
}
