//! The sets against queues written out one by one.

use std::collections::BTreeSet;

use super::{Node, QueueFile, Queues};
use crate::piece::PieceSet;

const SET: PieceSet = PieceSet::TETROMINOES;

fn parsed(text: &str) -> Queues {
    Queues::parse(text, SET).unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn every_queue(length: usize) -> Vec<String> {
    (0..length).fold(vec![String::new()], |queues, _| {
        let longer =
            |queue: &String| "IJLOSTZ".chars().map(|c| format!("{queue}{c}")).collect::<Vec<_>>();
        queues.iter().flat_map(longer).collect()
    })
}

fn members(queues: &Queues) -> BTreeSet<String> {
    let has = |queue: &String| {
        let pieces = SET.read(queue).unwrap().into_iter();
        pieces.fold(queues.root, |node, piece| queues.graph.child(node, piece)) == Node::END
    };
    every_queue(queues.length).into_iter().filter(has).collect()
}

#[test]
fn patterns_have_their_known_counts() {
    for (pattern, count) in [
        ("T", 1),
        ("[^T]", 6),
        ("[SZL]p2", 6),
        ("*!", 5040),
        ("i, *P4 # a comment", 840),
        ("T,*;T,I", 7),
        ("TI\r\n\n# a comment\nIT;\n", 2),
        ("#Q=[T](Z)IL", 1),
        ("[SSZ]!", 3),
        ("[TI[LJ][SZ]]!", 96),
        ("[[TI][IO]]!", 7),
        ("*,*p3{T=1}", 630),
        ("**p3{T=1}", 660),
        ("(*,*p3){T==1}", 660),
        ("*p3{SZ=1}", 30),
        ("*p3{[SZ]=0}", 180),
        ("*p2*p2{[*]=2}", 924),
        ("*p4{T<S}", 360),
        ("*p4{!S<T}", 480),
        ("*p4{T<SZ}", 272),
        ("*p4{T<[SZ]}", 448),
        ("*p4{TI<S}", 176),
        ("*p4{[TI]<S}", 544),
        ("[ILLS]!{LL<I}", 4),
        ("*p3{/T$/}", 30),
        ("*p4{1-3:T=1}", 240),
        ("*p3{!SZ=1}", 180),
        ("*p3{T=1||I=1&&O=1}", 114),
        ("*p4{T[LJ]<I[SZ]}", 250),
        ("*p3{T=2}", 0),
        ("*p7,*p4", 4_233_600),
        ("*p2,*p7,*p2", 8_890_560),
        ("(*p7,*p4){T=2}", 2_419_200),
    ] {
        assert_eq!(parsed(pattern).count().unwrap(), count, "{pattern}");
    }
    assert_eq!(members(&parsed("#Q=[T](Z)IL")).first().unwrap(), "TZIL");
    assert_eq!(Queues::parse("[YY RR]!{/^RR/},*", PieceSet::PILLS).unwrap().count().unwrap(), 9);
}

#[test]
fn filters_keep_what_their_words_say() {
    fn count(queue: &str, letters: &str) -> usize {
        queue.chars().filter(|&letter| letters.contains(letter)).count()
    }
    fn before(queue: &str, letter: char) -> &str {
        queue.split(letter).next().unwrap()
    }
    type Meaning = fn(&str) -> bool;
    let cases: [(&str, Meaning); 10] = [
        ("T!=1&&I<=1", |q| count(q, "T") != 1 && count(q, "I") <= 1),
        ("T>1||I<1&&!O>=2", |q| count(q, "T") > 1 || count(q, "I") < 1 && count(q, "O") < 2),
        ("T[SZ]=1", |q| count(q, "T") == 1 && (count(q, "S") == 1 || count(q, "Z") == 1)),
        ("1-4:2:T=1", |q| count(&q[1..3], "T") == 1),
        ("2-9:(T=1||1:I=1)", |q| count(&q[2..], "T") == 1 || &q[2..3] == "I"),
        ("4-9:T=0&&!2-2:/./", |_| true),
        ("[TI]T<S", |q| count(before(q, 'S'), "TI") >= 2 && count(before(q, 'S'), "T") >= 1),
        ("[ST]<[SZ]", |q| {
            let cut = before(q, 'S').len().max(before(q, 'Z').len());
            count(&q[..cut], "ST") >= 1
        }),
        ("1-3:/^s[^z]$/", |q| &q[1..2] == "S" && &q[2..3] != "Z"),
        ("/T{2}|IO/", |q| q.contains("TT") || q.contains("IO")),
    ];
    for (filter, meaning) in cases {
        let expected = every_queue(4).into_iter().filter(|queue| meaning(queue)).collect();
        assert_eq!(members(&parsed(&format!("****{{{filter}}}"))), expected, "{filter}");
    }
}

/// Every order in which a player can place pieces from these, the first of which is in hold.
fn placings(dealt: &str) -> Vec<String> {
    let placing = |swaps: usize| {
        let mut held = dealt.chars().next().unwrap();
        let place = |(turn, current)| match swaps >> turn & 1 {
            1 => std::mem::replace(&mut held, current),
            _ => current,
        };
        dealt.chars().skip(1).enumerate().map(place).collect()
    };
    (0..1 << (dealt.len() - 1)).map(placing).collect()
}

#[test]
fn hold_allows_what_a_player_can_place() {
    for pattern in ["T", "TIO", "[SSZ]!", "*p3{T<S}", "T,T,*;[IO]!,L", "*{T=2}"] {
        let wanted = members(&parsed(pattern));
        let can_place = |dealt: &String| placings(dealt).iter().any(|order| wanted.contains(order));
        let dealt = every_queue(parsed(pattern).length + 1).into_iter();
        let expected: BTreeSet<_> = dealt.filter(can_place).collect();
        assert_eq!(members(&parsed(pattern).with_hold(None).unwrap()), expected, "{pattern}");
        let after_t = expected.iter().filter_map(|dealt| Some(dealt.strip_prefix('T')?.to_owned()));
        let held = parsed(pattern).with_hold(SET.find("T")).unwrap();
        assert_eq!(members(&held), after_t.collect(), "{pattern}");
    }
}

#[test]
fn mistakes_are_refused_with_their_place() {
    for (pattern, part) in [
        ("[SSZ]", "character 1: a piece is here twice"),
        ("[S,Z]", "character 3"),
        ("[*]", "not '*'"),
        ("[^TILJSZO]", "allow no piece"),
        ("[SZ]p3", "from 1 to 2"),
        ("*p0", "from 1 to 7"),
        ("T!", "right after"),
        ("* p4", "right after"),
        ("[^T] !", "right after"),
        ("T;IJ", "length of 2"),
        ("T\nIJ", "line 2"),
        ("[^T[SZ]]!", "not '['"),
        ("*p4{T>S}", "T<S for T before S"),
        ("*p4{T<S<Z}", "chain"),
        ("*p4{T=1", "never closed"),
        ("*,{T=1}", "before them"),
        ("*p4{T=1&I=1}", "'}' has to come"),
        ("*p4{/(?=T)/}", "looks around"),
        ("*p4{3-1:T=1}", "slice"),
        ("T)", "closes nothing"),
        ("# only this", "no queue"),
        ("é", "not 'é'"),
        (&"T".repeat(65), "at most 64"),
        (&"(".repeat(99), "nest"),
        (&format!("{}{{*=5}}", "*".repeat(35)), "too many and too varied"),
    ] {
        let error = Queues::parse(pattern, SET).err().map(|error| error.to_string());
        assert!(error.as_ref().is_some_and(|error| error.contains(part)), "{pattern}: {error:?}");
    }
    assert!(parsed(&"*".repeat(23)).count().is_err());
}

#[test]
fn each_kind_of_result_file_gives_its_queues() {
    for (text, listed) in [
        ("sequence,v115@A,v115@A#mirror\nTIO,O,X\nTOI,X,X\nSZL,X,O\nTIO,O,X\n", Some(3)),
        ("\u{feff}\"sequence\";\"v115@A\"\r\ntio;O\r\nTOI;X\r\nSZL;O\r\n;\r\n", Some(3)),
        (
            "ツモ,対応地形数,使用ミノ,未使用ミノ,テト譜\nTIO,2,TI;TO,O;I,a;b\nSZL,1,SZ,L,c\nTOI,0,,,\n",
            Some(3),
        ),
        (
            "使用ミノ,対応地形数,対応ツモ数 (対パターン),テト譜,ツモ (対パターン)\nTI,1,2,a,TIO;SZL\nTO,1,0,b,\n",
            None,
        ),
        ("Sequence , v115@A,\nTIO, O,\nSZL,O\n", Some(2)),
        ("TIO\nSZL # two\n", None),
    ] {
        let file = QueueFile::read(text, SET).unwrap();
        assert_eq!(Vec::from_iter(members(&file.wanted)), ["SZL", "TIO"], "{text}");
        assert_eq!(file.listed.map(|listed| listed.count().unwrap()), listed, "{text}");
    }
    for (text, part) in [
        ("sequence,a\nTIO,O\nTI,O", "line 3: the queue is 'TI'"),
        ("sequence,a\nTIO,yes", "line 2: 'yes'"),
        ("sequence,a,b\nTIO,O,X\nTOI,X", "line 3: it has 2 cells"),
        ("sequence,a\n", "no queue"),
        ("J,R,3,3;O,0,7,0", "placements"),
    ] {
        let error = QueueFile::read(text, SET).err().map(|error| error.to_string());
        assert!(error.as_ref().is_some_and(|error| error.contains(part)), "{text}: {error:?}");
    }
}
