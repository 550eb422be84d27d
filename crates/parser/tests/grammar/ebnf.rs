//! Reads a grammar file, and makes random sentences of it.

use std::collections::HashMap;

use fastrand::Rng;
use nom::{
    IResult, Parser,
    branch::alt,
    bytes::complete::{tag, take_until, take_while1},
    character::complete::{char, multispace1, usize as count},
    combinator::all_consuming,
    multi::{many0, many0_count, separated_list1},
    sequence::{delimited, preceded, separated_pair, terminated},
};

pub enum Expression {
    Text(String),
    Special(String),
    Rule(String),
    Sequence(Vec<Expression>),
    Choice(Vec<Expression>),
    /// At least and at most so many times.
    Repeat(usize, usize, Box<Expression>),
}

impl Expression {
    /// Whether it needs a rule for text that may get a warning. Random sentences use none.
    fn is_kept(&self) -> bool {
        match self {
            Expression::Rule(name) => name.starts_with("kept "),
            Expression::Sequence(parts) => parts.iter().any(Expression::is_kept),
            Expression::Choice(ways) => ways.iter().all(Expression::is_kept),
            _ => false,
        }
    }
}

type Parsed<'a, T> = IResult<&'a str, T>;

fn blank(input: &str) -> Parsed<'_, usize> {
    many0_count(alt((multispace1, delimited(tag("(*"), take_until("*)"), tag("*)"))))).parse(input)
}

fn sign(sign: char) -> impl Fn(&str) -> Parsed<'_, char> {
    move |input| delimited(blank, char(sign), blank).parse(input)
}

fn name(input: &str) -> Parsed<'_, String> {
    take_while1(|letter: char| letter.is_ascii_lowercase() || letter == ' ')
        .map(|name: &str| name.trim().to_owned())
        .parse(input)
}

fn primary(input: &str) -> Parsed<'_, Expression> {
    let within = |quote: &'static str| delimited(tag(quote), take_until(quote), tag(quote));
    let repeat = |least, most| move |inner| Expression::Repeat(least, most, Box::new(inner));
    alt((
        alt((within("\""), within("'"))).map(|text: &str| Expression::Text(text.to_owned())),
        within("?").map(|text: &str| Expression::Special(text.trim().to_owned())),
        separated_pair(count, sign('*'), primary).map(|(times, inner)| repeat(times, times)(inner)),
        delimited(sign('['), choice, sign(']')).map(repeat(0, 1)),
        delimited(sign('{'), choice, sign('}')).map(repeat(0, usize::MAX)),
        delimited(sign('('), choice, sign(')')),
        name.map(Expression::Rule),
    ))
    .parse(input)
}

fn choice(input: &str) -> Parsed<'_, Expression> {
    let sequence = separated_list1(sign(','), primary).map(Expression::Sequence);
    separated_list1(sign('|'), sequence).map(Expression::Choice).parse(input)
}

pub struct Grammar(pub HashMap<String, Expression>);

/// A sentence, with the text of every rule that was used in it.
#[derive(Default)]
pub struct Sentence {
    pub text: String,
    pub parts: Vec<(String, std::ops::Range<usize>)>,
}

impl Grammar {
    pub fn read(file: &str) -> Grammar {
        let text =
            std::fs::read_to_string(format!("{}/../../grammar/{file}", env!("CARGO_MANIFEST_DIR")))
                .unwrap();
        let rule = terminated(separated_pair(name, sign('='), choice), sign(';'));
        let (_, rules) = all_consuming(preceded(blank, many0(rule))).parse(&text).unwrap();
        Grammar(rules.into_iter().collect())
    }

    /// The rules that random sentences can use.
    pub fn rules(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str).filter(|name| !name.starts_with("kept "))
    }

    /// A use of a rule is made again until `accepts` takes its text.
    pub fn sentence(
        &self,
        rule: &str,
        rng: &mut Rng,
        accepts: &dyn Fn(&str, &str) -> bool,
    ) -> Sentence {
        let mut sentence = Sentence::default();
        self.expand(&Expression::Rule(rule.to_owned()), 0, rng, accepts, &mut sentence);
        sentence
    }

    fn expand(
        &self,
        expression: &Expression,
        depth: usize,
        rng: &mut Rng,
        accepts: &dyn Fn(&str, &str) -> bool,
        out: &mut Sentence,
    ) {
        match expression {
            Expression::Text(text) => out.text.push_str(text),
            Expression::Special(kind) => out.text.push_str(&special(kind, rng)),
            Expression::Rule(name) => loop {
                let (start, parts) = (out.text.len(), out.parts.len());
                self.expand(&self.0[name], depth + 1, rng, accepts, out);
                if accepts(name, &out.text[start..]) {
                    break out.parts.push((name.clone(), start..out.text.len()));
                }
                out.text.truncate(start);
                out.parts.truncate(parts);
            },
            Expression::Sequence(parts) => {
                parts.iter().for_each(|part| self.expand(part, depth, rng, accepts, out))
            }
            Expression::Choice(ways) => {
                let ways: Vec<_> = ways.iter().filter(|way| !way.is_kept()).collect();
                self.expand(ways[rng.usize(..ways.len())], depth, rng, accepts, out)
            }
            Expression::Repeat(least, most, inner) => {
                // Variations hold lines, so the depth has to be bounded.
                let most =
                    if depth > 11 || inner.is_kept() { *least } else { (*most).min(least + 4) };
                (0..rng.usize(*least..=most))
                    .for_each(|_| self.expand(inner, depth, rng, accepts, out));
            }
        }
    }
}

fn special(kind: &str, rng: &mut Rng) -> String {
    match kind {
        "LF, or CR and LF" => ["\n", "\r\n"][rng.usize(..2)].to_owned(),
        "a letter from A to Z" => rng.uppercase().to_string(),
        "a letter from a to z" => rng.lowercase().to_string(),
        "any character but a quote, a backslash, a brace or a line end" => {
            let characters: Vec<char> = "ae1 0.-*[]();%$!é Ж♞\t".chars().collect();
            rng.choice(characters).unwrap().to_string()
        }
        other => panic!("no way to make `{other}`"),
    }
}
