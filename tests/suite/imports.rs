//! No file of `src/` depends on itself through others.
//!
//! A file depends on the file that defines an item that it names. Declaring a module or
//! re-exporting an item is no dependency, and tests may use anything.

use std::collections::{BTreeMap, VecDeque};
use std::path::Path;

use regex::Regex;

type Segments = Vec<String>;
/// By file, the files that it depends on, each with one item that it names there.
type Dependencies = BTreeMap<String, BTreeMap<String, String>>;

/// A comment, a string, a character, a word or a mark.
const TOKEN: &str = r##"(?s)//[^\n]*|r#".*?"#|r"[^"]*"|"(?:\\.|[^\\"])*"|'(?:\\.|[^\\'])'|::|\.\.|[0-9A-Z_a-z]+|[!-~]"##;

enum Token {
    Text(String),
    /// An opening bracket, and what lies between it and its end.
    Group(String, Vec<Token>),
}

#[derive(Default)]
struct Module {
    file: String,
    /// What each `use` brings in, by the name that it gives.
    imports: BTreeMap<String, Segments>,
    mentions: Vec<Segments>,
}

struct Crate<'a> {
    read: &'a dyn Fn(&str) -> Option<String>,
    token: Regex,
    modules: BTreeMap<Segments, Module>,
}

impl Crate<'_> {
    fn load(&mut self, module: &Segments) {
        let stem = if module.is_empty() { "lib".to_owned() } else { module.join("/") };
        let files = [format!("{stem}.rs"), format!("{stem}/mod.rs")];
        let (text, file) = files.into_iter().find_map(|f| Some(((self.read)(&f)?, f))).unwrap();
        let texts = self.token.find_iter(&text).map(|found| found.as_str());
        let code = grouped(&mut texts.filter(|text| !text.starts_with("//")));
        self.enter(module, file, &code);
    }

    fn enter(&mut self, module: &Segments, file: String, code: &[Token]) {
        self.modules.insert(module.clone(), Module { file, ..Module::default() });
        self.walk(module, code);
    }

    /// Works on tokens, so that it sees the paths inside macros too.
    fn walk(&mut self, module: &Segments, mut rest: &[Token]) {
        let (mut is_public, mut is_test) = (false, false);
        while let [first, after @ ..] = rest {
            let own = self.modules.get_mut(module).unwrap();
            rest = match (first.text(), after) {
                ("#", [Token::Group(_, attribute), after @ ..]) => {
                    is_test |= matches!(&attribute[..], [cfg, Token::Group(_, what)]
                        if cfg.text() == "cfg" && what[0].text() == "test");
                    after
                }
                ("pub", _) => {
                    is_public = true;
                    &after[usize::from(matches!(after[0], Token::Group(..)))..]
                }
                ("mod", [name, body, after @ ..]) => {
                    let (child, file) = (joined(module, &[name.text().into()]), own.file.clone());
                    match body {
                        _ if is_test => {}
                        Token::Group(_, body) => self.enter(&child, file, body),
                        Token::Text(_) => self.load(&child),
                    }
                    (is_public, is_test) = (false, false);
                    after
                }
                ("use", [next, ..]) if next.text() != "<" => {
                    let end = after.iter().position(|token| token.text() == ";").unwrap();
                    for (name, path) in imports(&[], &after[..end]) {
                        own.mentions.extend((!is_public && !is_test).then(|| path.clone()));
                        own.imports.insert(name, path);
                    }
                    &after[end..]
                }
                (".", [_field_or_method, after @ ..]) => after,
                (";", _) => {
                    (is_public, is_test) = (false, false);
                    after
                }
                _ => match first {
                    Token::Group(bracket, inside) => {
                        self.walk(module, if is_test { &[] } else { inside });
                        if bracket == "{" {
                            (is_public, is_test) = (false, false);
                        }
                        after
                    }
                    Token::Text(_) => {
                        let (path, after) = path_at(rest);
                        own.mentions.push(path);
                        after
                    }
                },
            };
        }
    }

    /// The module that defines what a path names, and the item. `None` for a module or a stranger.
    fn resolve(&self, from: &Segments, path: &[String]) -> Option<(Segments, String)> {
        let (first, rest) = path.split_first()?;
        let child = joined(from, &path[..1]);
        let import = self.modules[from].imports.get(first);
        match (first.as_str(), import) {
            ("crate", _) => self.resolve(&Vec::new(), rest),
            ("super", _) => self.resolve(&from[..from.len() - 1].to_vec(), rest),
            ("self", _) => self.resolve(from, rest),
            _ if self.modules.contains_key(&child) && !rest.is_empty() => {
                self.resolve(&child, rest)
            }
            (_, Some(import)) if import[0] != *first || self.modules.contains_key(&child) => {
                self.resolve(from, &joined(import, rest))
            }
            _ if self.modules.contains_key(&child) => None,
            _ => Some((from.clone(), first.clone())),
        }
    }
}

impl Token {
    fn text(&self) -> &str {
        match self {
            Self::Text(text) | Self::Group(text, _) => text,
        }
    }
}

/// The tokens up to the first closing bracket that has no opening one.
fn grouped<'a>(texts: &mut impl Iterator<Item = &'a str>) -> Vec<Token> {
    std::iter::from_fn(|| match texts.next()? {
        ")" | "]" | "}" => None,
        bracket @ ("(" | "[" | "{") => Some(Token::Group(bracket.to_owned(), grouped(texts))),
        text => Some(Token::Text(text.to_owned())),
    })
    .collect()
}

fn joined(path: &[String], more: &[String]) -> Segments {
    [path, more].concat()
}

/// The words joined by `::` that the tokens begin with, and the tokens after them.
fn path_at(mut tokens: &[Token]) -> (Segments, &[Token]) {
    let mut path = Vec::new();
    while let [Token::Text(word), rest @ ..] = tokens {
        path.push(word.clone());
        match rest {
            [joint, rest @ ..] if joint.text() == "::" => tokens = rest,
            _ => return (path, rest),
        }
    }
    (path, tokens)
}

/// The names and paths of a `use`.
fn imports(prefix: &[String], tokens: &[Token]) -> Vec<(String, Segments)> {
    let (path, rest) = path_at(tokens);
    let mut path = joined(prefix, &path);
    path.pop_if(|last| last == "self");
    match rest {
        [Token::Group(_, list)] => list
            .split(|token| token.text() == ",")
            .filter(|item| !item.is_empty())
            .flat_map(|item| imports(&path, item))
            .collect(),
        [_as, name] => vec![(name.text().to_owned(), path)],
        _ => vec![(path[path.len() - 1].clone(), path)],
    }
}

fn dependencies(read: &dyn Fn(&str) -> Option<String>) -> Dependencies {
    let mut code = Crate { read, token: Regex::new(TOKEN).unwrap(), modules: BTreeMap::new() };
    code.load(&Vec::new());
    let mut all = Dependencies::new();
    for (path, Module { file, mentions, .. }) in &code.modules {
        let own = all.entry(file.clone()).or_default();
        for (module, item) in mentions.iter().filter_map(|mention| code.resolve(path, mention)) {
            own.insert(code.modules[&module].file.clone(), item);
        }
        own.remove(file);
    }
    all
}

/// The shortest circle through each file that is on one.
fn circles(dependencies: &Dependencies) -> Vec<String> {
    let circle = |start: &String| {
        let (mut queue, mut met) = (VecDeque::from([(start, start.clone())]), Vec::new());
        while let Some((file, way)) = queue.pop_front() {
            for (next, item) in &dependencies[file] {
                let way = format!("{way} -> {next} ({item})");
                if next == start {
                    return Some(way);
                } else if !met.contains(&next) {
                    met.push(next);
                    queue.push_back((next, way));
                }
            }
        }
        None
    };
    dependencies.keys().filter_map(circle).collect()
}

#[test]
fn no_file_depends_on_itself_through_others() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let found = dependencies(&|file| std::fs::read_to_string(source.join(file)).ok());
    let circles = circles(&found).join("\n");
    assert!(circles.is_empty(), "move what both sides need to a file of its own:\n{circles}");
}

#[test]
fn circles_are_seen_however_an_item_is_named() {
    let circles_with = |b: &str| {
        let files = BTreeMap::from([
            ("lib.rs", "mod a; mod b; pub use a::{A, inner::Deep}; pub use b::B;"),
            ("a/mod.rs", "pub mod inner { pub struct Deep; } pub struct A(crate::B);"),
            ("b.rs", b),
        ]);
        circles(&dependencies(&|file| files.get(file).map(|text| text.to_string())))
    };
    assert_eq!(circles_with("use crate::A;")[0], "a/mod.rs -> b.rs (B) -> a/mod.rs (A)");
    for b in [
        "use super::{a::{self}, b}; fn f() { a::A; }",
        "pub struct B; use crate::Deep as Other;",
        "use crate::a::*;",
        "pub use crate::A; fn f() { m!(0..A); }",
        "#[cfg(test)] mod tests {} fn f() -> Vec<super::a::A> {}",
    ] {
        assert_eq!(circles_with(b).len(), 2, "{b}");
    }
    for b in [
        "pub(crate) use crate::A;",
        "/// crate::A\nfn f() {}",
        "#[cfg(test)] mod t { use crate::A; }",
    ] {
        assert_eq!(circles_with(b), [""; 0], "{b}");
    }
}
