//! Specs against Techmino's and Cambridge's own code, which was run to make these figures and
//! the recordings in `recordings/peers`.

use nextpiece::Randomizer;

use crate::support::{data, json};

const TECHMINO_POOL: &str = "pool:refill=techmino,tries=5,skip=4";
const CAMBRIDGE_POOL: &str = "pool:refill=cambridge,start=ZSZS,first=IJLT,line=OZSJLTI";
const CAMBRIDGE_4: &str = "history:size=4,tries=4,start=ZZZZ,first=IJLT";
const CAMBRIDGE_6: &str = "history:size=4,tries=6,start=ZSZS,first=IJLT";

/// The pieces behind each of the published figures, and behind ours.
const SAMPLE: usize = 500_000;

/// The shares of repeats, of pieces equal to the one two back, and of gaps over 12.
fn measure(spec: &str) -> [f64; 3] {
    let dealt = json(&["deal", spec, "--seed", "1", "-n", &SAMPLE.to_string()]);
    let (mut last_seen, mut counts) = ([None; 128], [0.0; 3]);
    let pieces = dealt["pieces"].as_str().unwrap().as_bytes();
    for (place, &piece) in pieces.iter().enumerate().skip(2) {
        let gap = last_seen[usize::from(piece)].replace(place).map(|before| place - before - 1);
        let events = [pieces[place - 1] == piece, pieces[place - 2] == piece, gap > Some(12)];
        counts.iter_mut().zip(events).for_each(|(count, event)| *count += f64::from(event));
    }
    counts.map(|count| count / SAMPLE as f64)
}

fn check(spec: &str, shares: [f64; 3]) {
    for (ours, theirs) in measure(spec).into_iter().zip(shares) {
        // Three and a half standard errors of the difference between two samples.
        let tolerance = 3.5 * (2.0 * theirs * (1.0 - theirs) / SAMPLE as f64).sqrt();
        assert!((ours - theirs).abs() <= tolerance, "{spec}: {ours}, not {theirs}");
    }
}

#[test]
fn specs_reproduce_the_measured_figures() {
    for (spec, percentages) in [
        ("bag", [2.03, 4.09, 0.0]),
        ("history:size=4,tries=4,skip=4", [2.42, 2.45, 4.32]),
        (TECHMINO_POOL, [2.10, 1.87, 1.75]),
        ("bag:extra=1,from=self", [4.85, 6.22, 3.04]),
        ("history:size=1,tries=unlimited,start=Z", [0.0, 16.70, 11.23]),
        ("uniform", [14.23, 14.28, 13.43]),
        (CAMBRIDGE_4, [2.43, 2.42, 4.30]),
        (CAMBRIDGE_6, [0.85, 0.82, 3.16]),
        (CAMBRIDGE_POOL, [0.70, 0.60, 0.58]),
    ] {
        check(spec, percentages.map(|share| share / 100.0));
    }
}

#[test]
fn the_pool_with_fair_dice_measures_as_tgm3_does() {
    check("pool:refill=tgm3,start=ZSSZ,first=IJLT,line=IZSJLOT", measure("tgm3"));
}

#[test]
fn specs_allow_the_recordings_and_predict_them_better_than_chance() {
    for (name, spec) in [
        ("techmino-bag", "bag"),
        ("techmino-bagES", "bag:first=IJLT,opening=rotate"),
        ("techmino-his", "history:size=4,tries=4,skip=4"),
        ("techmino-rnd", "history:size=1,tries=unlimited,start=Z"),
        ("cambridge-bag7", "bag"),
        ("cambridge-bag7noSZOstart", "bag:first=IJLT"),
        ("cambridge-history_4rolls", CAMBRIDGE_4),
        ("cambridge-history_6rolls", CAMBRIDGE_6),
    ] {
        let randomizer = Randomizer::new(spec).unwrap();
        let text = std::fs::read_to_string(data(&format!("recordings/peers/{name}.txt"))).unwrap();
        let (mut tracker, mut bits_gained) = (randomizer.tracker().unwrap(), 0.0);
        for piece in randomizer.pieces().read(&text).unwrap() {
            bits_gained += (7.0 * tracker.chance(piece)).log2();
            tracker.see(piece).expect(name);
        }
        assert!(bits_gained > 1000.0, "{name}: {bits_gained}");
    }
}
