//! Typed and pasted text.

mod prose;

use super::draft::Draft;
use super::heading::{names_a_game, words};
use super::layout::Gap;
use super::scan::{Token, scan};
use super::vocabulary::{Vocabulary, is_english};
use crate::error::{Error, Result};
use crate::text::{counted, quoted};

/// More lines of words than this before the first piece are a file of some other kind.
const MAX_TITLE_LINES: usize = 50;

pub(super) fn read(text: &str, vocabulary: &Vocabulary) -> Result<Draft> {
    let mut reader =
        Reader { vocabulary, draft: Draft::default(), tokens: Vec::new(), titles: Vec::new() };
    let mut lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()).peekable();
    while let Some((number, line)) = lines.next() {
        let next = lines.peek().map(|&(_, next)| next.trim());
        reader.line(line.trim(), next, number).map_err(|e| e.at(format!("line {number}")))?;
    }
    reader.finish()
}

/// Whether a line holds pieces, with any numbering, label or comment that a line may have.
pub(super) fn is_line_of_pieces(line: &str, vocabulary: &Vocabulary) -> bool {
    let mut tokens = Vec::new();
    scan_labelled(without_comment(line), vocabulary, &mut tokens).is_ok() && !tokens.is_empty()
}

struct Reader<'a> {
    vocabulary: &'a Vocabulary,
    draft: Draft,
    tokens: Vec<Token>,
    /// What was skipped before the first piece, and on which line.
    titles: Vec<(u32, &'a str)>,
}

impl<'a> Reader<'a> {
    fn line(&mut self, whole: &'a str, next: Option<&str>, number: u32) -> Result<()> {
        let line = without_comment(whole);
        if is_rule(line) || (line.is_empty() && names_a_game(whole)) {
            self.draft.gap(Gap::Game);
            return Ok(());
        }
        let (line, gap) =
            line.strip_suffix('\\').map_or((line, Gap::Line), |l| (l, Gap::Continued));
        let is_first = self.draft.len() == 0;
        if is_first && next.is_some_and(|next| is_word_above(line, next)) {
            self.titles.push((number, line));
            return Ok(());
        }
        match scan_labelled(line, self.vocabulary, &mut self.tokens) {
            Ok(label) => self.label(label, line, number)?,
            Err(_) if names_a_game(line) && !prose::hides_pieces(line, self.vocabulary) => {
                self.draft.gap(Gap::Game);
                return Ok(());
            }
            Err(error) if !is_first || self.titles.len() == MAX_TITLE_LINES => return Err(error),
            Err(error) => {
                let (title, pieces) = prose::split_title(line, self.vocabulary).ok_or(error)?;
                self.titles.push((number, title));
                scan(pieces, self.vocabulary, &mut self.tokens)?;
            }
        }
        if !self.tokens.is_empty() {
            if has_empty_cell(line) {
                self.draft
                    .remark("passed over an empty cell (write ? for a piece not known)", number);
            }
            self.draft.extend(&self.tokens, number)?;
            self.draft.gap(gap);
        }
        Ok(())
    }

    /// Takes what stands before a line's pieces: a seed, a number in a list, or words.
    fn label(&mut self, label: Option<&str>, line: &str, number: u32) -> Result<()> {
        let lead = line.trim_start_matches('#').split([':', '.', ')']).next().unwrap_or_default();
        let is_seed = lead.len() == 6
            && lead.bytes().all(|byte| byte.is_ascii_hexdigit())
            && line[lead.len()..].starts_with(':');
        match (label, lead.parse()) {
            _ if is_seed && self.tokens.len() > 1 && self.tokens.len() != 7 => {
                self.draft.gap(Gap::Game);
                self.draft.seed(lead)?;
            }
            (Some(label), _) if names_a_game(label) => self.draft.gap(Gap::Game),
            (Some(label), _) if words(label).first().is_some_and(|word| word == "bag") => {}
            (Some(_), _) => self.draft.remark("skipped the label before the colon", number),
            (None, Ok(count)) if self.tokens.len() == 1 && line.len() > lead.len() + 1 => {
                self.draft.count(count, number);
            }
            (None, _) => {}
        }
        Ok(())
    }

    fn finish(mut self) -> Result<Draft> {
        let Some(&(number, title)) = self.titles.first() else { return Ok(self.draft) };
        let more = match self.titles.len() as u64 - 1 {
            0 => String::new(),
            more => format!(" and {}", counted(more, "more line")),
        };
        let is_of_another_set = self.vocabulary.set != crate::PieceSet::TETROMINOES
            && crate::PieceSet::TETROMINOES.read(title).is_ok();
        let title = quoted(title);
        if self.draft.len() == 0 && is_of_another_set {
            let set = self.vocabulary.set;
            return Err(Error::new(format!(
                "{title} is Tetris pieces, but this randomizer deals {set}; name another"
            )));
        }
        if self.draft.len() == 0 {
            return Err(Error::new(format!(
                "there are no pieces, only words: {title}{more}; write the pieces with {}, all in \
                 one case",
                self.vocabulary.set
            )));
        }
        self.draft.notes.push(format!("line {number}: skipped {title}{more} as a title"));
        Ok(self.draft)
    }
}

/// Scans a line, and returns the label before its colon if that had to be set aside.
fn scan_labelled<'t>(
    line: &'t str,
    vocabulary: &Vocabulary,
    tokens: &mut Vec<Token>,
) -> Result<Option<&'t str>> {
    let numbered = line.strip_prefix('#').and_then(|line| line.split_once([' ', '\t']));
    let Err(error) = scan(numbered.map_or(line, |(_, rest)| rest), vocabulary, tokens) else {
        return Ok(None);
    };
    let Some((label, rest)) = line.rsplit_once([':', '=']) else { return Err(error) };
    // `Level: 18` is no pair of numbered pieces, and `Title: list` no four letters.
    let is_value = is_english(rest.trim())
        || (rest.contains(char::is_numeric)
            && rest.split([' ', ',']).filter(|w| !w.is_empty()).count() < 2)
        || rest.trim().is_empty();
    if is_value || prose::piece_letters(label, vocabulary) > 0 {
        return Err(error);
    }
    scan(rest, vocabulary, tokens)?;
    Ok(Some(label))
}

/// The line up to any `#` or `//`. But `#12 T` is numbering.
fn without_comment(line: &str) -> &str {
    let is_numbered = line
        .strip_prefix('#')
        .and_then(|rest| rest.split_once([' ', '\t']))
        .is_some_and(|(number, _)| number.trim_end_matches([':', '.', ')']).parse::<u64>().is_ok());
    let from = usize::from(is_numbered);
    let marks = [line[from..].find('#'), line[from..].find("//")];
    line[..marks.into_iter().flatten().min().map_or(line.len(), |at| from + at)].trim_end()
}

/// A line such as `---`. Word processors turn that into one long dash.
fn is_rule(line: &str) -> bool {
    line.len() >= 3 && line.chars().all(|character| "-=*_—–─ ".contains(character))
}

/// Whether a line such as `LIST` is a word, as the line below it is written in another way.
fn is_word_above(line: &str, next: &str) -> bool {
    let has_small = |text: &str| text.contains(char::is_lowercase);
    line.len() > 2
        && is_english(line)
        && (line.len() != next.len() || has_small(line) != has_small(next))
}

fn has_empty_cell(line: &str) -> bool {
    let inner = line.trim_matches([',', ';', '\t', ' ']);
    [",,", ";;", ", ,"].iter().any(|empty| inner.contains(empty))
}

/// Whether a text can be skipped without losing a piece.
pub(super) fn is_only_words(text: &str, vocabulary: &Vocabulary) -> bool {
    prose::split_title(text, vocabulary).is_some_and(|(_, pieces)| pieces.is_empty())
        && !is_line_of_pieces(text, vocabulary)
}
