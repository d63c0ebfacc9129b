//! Messages name options as properties, and commands as the package's functions.

use nextpiece::wording::{self, Mention, literal};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(start)]
fn start() {
    wording::set(as_properties);
}

fn as_properties(mention: Mention<'_>) -> String {
    let name = camel_case(mention.name());
    match mention {
        Mention::Option("queue") | Mention::Text("queue", _) => "queueOdds()".to_owned(),
        Mention::Option("queues") => "its form for a file".to_owned(),
        Mention::Option(_) => format!("`{name}`"),
        Mention::Switch(_) => format!("`{name}: true`"),
        Mention::Number(_, number) => format!("`{name}: {number}`"),
        Mention::Text(_, text) => format!("`{name}: {}`", literal(text)),
        Mention::Range(_, first, last) => format!("`{name}: \"{first}..{last}\"`"),
        Mention::Command("list") => "catalog()".to_owned(),
        Mention::Command("show") => "describe()".to_owned(),
        Mention::Command("next") => "nextOdds()".to_owned(),
        Mention::Command("export") => "exportSource()".to_owned(),
        Mention::Command(_) => format!("{name}()"),
        Mention::Json => "the result".to_owned(),
    }
}

pub fn camel_case(text: &str) -> String {
    let (mut joined, mut letters) = (String::new(), text.chars());
    while let Some(letter) = letters.next() {
        let begins_word = (letter == '_').then(|| letters.next()).flatten();
        joined.push(begins_word.map_or(letter, |first| first.to_ascii_uppercase()));
    }
    joined
}
