//! Finds what a plan's condition depends on. It goes by the text alone, because the parser of
//! this release need not understand the program in an old replay.

use std::collections::BTreeMap;

use replay::Span;

/// The rules in some of a bot's files.
#[derive(Default)]
pub struct Rules {
    /// Each file without its comments and strings.
    code: BTreeMap<u32, String>,
    by_head: BTreeMap<String, Vec<Span>>,
}

impl Rules {
    pub fn read(&mut self, file: u32, text: &str) {
        let code = blanked(text);
        let is_end = |&(at, _): &(usize, &str)| {
            code[at + 1..].chars().next().is_none_or(|next| next.is_whitespace())
        };
        let mut start = 0;
        for (end, _) in code.match_indices('.').filter(is_end) {
            if let Some((head, _)) = code[start..end].split_once(":-") {
                // A directive such as `{ include(…) }` ends without a full stop.
                let own = head.rsplit('}').next().unwrap_or(head);
                let own = own.trim_start_matches(|letter| !is_in_name(letter));
                let span =
                    Span { file, start: (start + head.len() - own.len()) as u32, end: end as u32 };
                if let Some(name) = names(own).next() {
                    self.by_head.entry(name.into()).or_default().push(span);
                }
            }
            start = end + 1;
        }
        self.code.insert(file, code);
    }

    fn names_in(&self, Span { file, start, end }: Span) -> impl Iterator<Item = &str> {
        let code = self.code.get(&file).and_then(|code| code.get(start as usize..end as usize));
        names(code.unwrap_or_default())
    }

    fn of(&self, name: &str) -> impl Iterator<Item = Span> + use<'_> {
        self.by_head.get(name).into_iter().flatten().copied()
    }

    /// The rules that a condition calls itself.
    pub fn called_by(&self, condition: Span) -> impl Iterator<Item = Span> {
        self.names_in(condition).flat_map(|name| self.of(name))
    }

    /// The names under these spans and in the rules that they lead to, each with how near it is:
    /// the lower, the nearer.
    pub fn reach(&self, spans: impl Iterator<Item = Span>) -> BTreeMap<&str, usize> {
        let mut queue: Vec<Span> = spans.collect();
        let mut reached = BTreeMap::new();
        let mut next = 0;
        while let Some(&span) = queue.get(next) {
            for name in self.names_in(span) {
                if !reached.contains_key(name) {
                    reached.insert(name, reached.len());
                    queue.extend(self.of(name));
                }
            }
            next += 1;
        }
        reached
    }
}

fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || "_~.!".contains(letter)
}

fn names(code: &str) -> impl Iterator<Item = &str> {
    code.split(|letter| !is_in_name(letter)).filter(|name| !name.is_empty())
}

/// The text with a space for each byte of its comments and strings.
fn blanked(text: &str) -> String {
    let mut code = String::with_capacity(text.len());
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let hidden = if rest.starts_with("//") {
            rest.find('\n')
        } else if let Some(comment) = rest.strip_prefix("/*") {
            comment.find("*/").map(|end| end + 4)
        } else if let Some(string) = rest.strip_prefix('"') {
            let mut is_escaped = false;
            let is_closing = |letter| {
                let closes = letter == '"' && !is_escaped;
                is_escaped = letter == '\\' && !is_escaped;
                closes
            };
            string.find(is_closing).map(|end| end + 2)
        } else {
            code.push(first);
            rest = &rest[first.len_utf8()..];
            continue;
        };
        let length = hidden.unwrap_or(rest.len());
        code.extend(std::iter::repeat_n(' ', length));
        rest = &rest[length..];
    }
    code
}

#[cfg(test)]
mod tests {
    use super::*;

    const MAIN: &str = "+!roam : weak <- retreat.\n";
    const INCLUDED: &str = "\u{feff}{ include(\"a. b\") }\n\
        // Zoë says: weak :- lazy.\n\
        weak :- stamina(S) & S < 0.5 & not said(\"so \\\" tired\"). brave :- armed.\n\
        /* stamina :- luck. */ stamina(S) :-\n  health(S) | stamina(S).";

    #[test]
    fn a_condition_leads_through_the_rules_of_other_files_whatever_their_line_ends() {
        for included in [INCLUDED.to_owned(), INCLUDED.replace('\n', "\r\n")] {
            let mut rules = Rules::default();
            rules.read(0, MAIN);
            rules.read(1, &included);
            let weak = Span { file: 0, start: 9, end: 13 };

            let mut reached = Vec::from_iter(rules.reach([weak].into_iter()));
            reached.sort_by_key(|&(_, distance)| distance);
            let names: Vec<_> = reached.into_iter().map(|(name, _)| name).collect();
            assert_eq!(names, ["weak", "stamina", "S", "0.5", "not", "said", "health"]);

            let quote = |span: Span| &included[span.start as usize..span.end as usize];
            let called: Vec<_> = rules.called_by(weak).map(quote).collect();
            assert_eq!(called, [r#"weak :- stamina(S) & S < 0.5 & not said("so \" tired")"#]);
        }
    }
}
