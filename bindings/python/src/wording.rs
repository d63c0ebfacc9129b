//! Messages name options as keywords, and commands as the package's functions.

use nextpiece::wording::{self, Mention, literal};

pub fn as_keywords(mention: Mention<'_>) -> String {
    let name = match mention.name() {
        "set" => "piece_set",
        name => name,
    };
    match mention {
        Mention::Option(_) => format!("{name}="),
        Mention::Switch(_) => format!("{name}=True"),
        Mention::Number(_, number) => format!("{name}={number}"),
        Mention::Text(_, text) => format!("{name}={}", literal(text)),
        Mention::Range(_, first, last) => format!("{name}=(\"{first}\", \"{last}\")"),
        Mention::Command("list") => "nextpiece.catalog()".to_owned(),
        Mention::Command("next") => "nextpiece.next_odds()".to_owned(),
        Mention::Command(_) => format!("nextpiece.{name}()"),
        Mention::Json => "to_json()".to_owned(),
    }
}

/// Runs code on one of Python's own threads, which may run the program later.
pub fn worded<T>(code: impl FnOnce() -> T) -> T {
    let before = wording::set(as_keywords);
    let done = code();
    wording::set(before);
    done
}
