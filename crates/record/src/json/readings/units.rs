//! What a record shows about the numbers that don't name their unit.

use std::cell::OnceCell;

use super::{
    Readings, rounded,
    spelling::{self, Score, Time, unsigned},
};
use crate::{Game, ItemKind};

/// The units of a record's commands. The record is searched only when a number needs them.
pub struct Units<'a> {
    game: &'a Game,
    scales: OnceCell<Scales>,
}

/// The factors that give seconds and pawns, where they are known.
#[derive(Clone, Copy)]
pub(super) struct Scales {
    clk: Option<f64>,
    emt: Option<f64>,
    eval: Option<f64>,
}

/// `1:30` has hours, and `31` is pawns.
pub(super) const LARGE: Scales = Scales { clk: Some(60.0), emt: Some(60.0), eval: Some(1.0) };
/// `1:30` has seconds, and `31` is centipawns.
pub(super) const SMALL: Scales = Scales { clk: Some(1.0), emt: Some(1.0), eval: Some(0.01) };

impl<'a> Units<'a> {
    /// The units of a record.
    pub fn of(game: &'a Game) -> Units<'a> {
        Units { game, scales: OnceCell::new() }
    }

    pub(super) fn scales(&self) -> Scales {
        *self.scales.get_or_init(|| Scales::shown_by(self.game))
    }
}

/// What one command says.
pub(super) fn read(name: &str, value: &str, scales: impl Fn() -> Scales) -> Readings {
    let seconds = |scale: fn(Scales) -> Option<f64>| match Time::read(value)? {
        Time::Seconds(seconds) => rounded(seconds),
        Time::Short(count) => rounded(count * scale(scales())?),
    };
    match name {
        "clk" => Readings { clk: seconds(|scales| scales.clk), ..Readings::default() },
        "emt" => Readings { emt: seconds(|scales| scales.emt), ..Readings::default() },
        "eval" => match Score::read(value) {
            Some(Score::Mate(moves)) => Readings::mate(moves),
            Some(Score::Pawns(pawns) | Score::Whole(pawns @ 0.0)) => Readings::pawns(Some(pawns)),
            Some(Score::Centipawns(count)) => Readings::pawns(Some(count / 100.0)),
            Some(Score::Whole(count)) => Readings::pawns(scales().eval.map(|scale| count * scale)),
            None => Readings::default(),
        },
        _ => Readings::default(),
    }
}

impl Scales {
    fn shown_by(game: &Game) -> Scales {
        /// In these first plies nobody has used half of the time.
        const FIRST_PLIES: u32 = 10;
        /// Any game has evaluations of this many centipawns.
        const FEW_PAWNS: f64 = 10.0;

        let control = game.value_named("TimeControl").and_then(Control::read);
        let times = |name| {
            main_line_commands(game, name)
                .filter_map(|(ply, value)| Some((ply, Time::read(value)?)))
        };
        let is_too_long_for_hours = |name| {
            control.is_some_and(|control| {
                times(name).any(|(ply, time)| {
                    matches!(time, Time::Short(minutes) if minutes * 60.0 > control.most(ply))
                })
            })
        };
        let starts_in_hours = match (control, times("clk").next()) {
            (Some(control), Some((ply @ ..=FIRST_PLIES, Time::Short(minutes)))) => {
                (control.first / 2.0..=control.most(ply)).contains(&(minutes * 60.0))
            }
            _ => false,
        };
        let clk = match (starts_in_hours, is_too_long_for_hours("clk")) {
            (true, false) => Some(60.0),
            (false, true) => Some(1.0),
            _ => None,
        };

        let comments = game.items.iter().filter(|item| item.kind.is_comment());
        let commands = comments.flat_map(|item| spelling::commands(game.text(item.span)));
        let (mut has_pawns, mut may_have_centipawns) = (false, false);
        for (_, value) in commands.filter(|(name, _)| *name == "eval") {
            match Score::read(value) {
                Some(Score::Pawns(_)) => has_pawns = true,
                Some(Score::Centipawns(_)) => may_have_centipawns = true,
                Some(Score::Whole(count)) => may_have_centipawns |= count.abs() >= FEW_PAWNS,
                _ => {}
            }
        }
        Scales {
            clk,
            emt: is_too_long_for_hours("emt").then_some(1.0),
            eval: (has_pawns || !may_have_centipawns).then_some(1.0),
        }
    }
}

/// The values of one command in the main line, each with the number of plies before it.
fn main_line_commands<'a>(game: &'a Game, wanted: &'a str) -> impl Iterator<Item = (u32, &'a str)> {
    let (mut depth, mut ply) = (0_usize, 0);
    let comments = game.items.iter().filter_map(move |item| {
        match item.kind {
            ItemKind::Open => depth += 1,
            ItemKind::Close => depth = depth.saturating_sub(1),
            ItemKind::Move(_) if depth == 0 => ply += 1,
            _ => {}
        }
        (depth == 0 && item.kind.is_comment()).then(|| (ply, game.text(item.span)))
    });
    comments.flat_map(move |(ply, comment)| {
        let own = spelling::commands(comment).filter(move |(name, _)| *name == wanted);
        own.map(move |(_, value)| (ply, value))
    })
}

/// A TimeControl tag such as `40/5400+30:1800+30`, in seconds.
#[derive(Clone, Copy)]
struct Control {
    first: f64,
    total: f64,
    increment: f64,
}

impl Control {
    fn read(tag: &str) -> Option<Control> {
        let mut periods = tag.split(':').map(|period| {
            let time = period.rsplit('/').next()?;
            let (base, increment) = time.split_once('+').unwrap_or((time, "0"));
            Some((unsigned(base.trim())?, unsigned(increment.trim())?))
        });
        let (first, increment) = periods.next()??;
        // Against the standard, `90+30` counts minutes.
        let start =
            Some(Control { first, total: first, increment }).filter(|_| first > increment * 6.0)?;
        periods.try_fold(start, |control, period| {
            let (base, increment) = period?;
            let increment = control.increment.max(increment);
            Some(Control { first, total: control.total + base, increment })
        })
    }

    /// More than a clock can show after a ply. Tags often leave out the later periods.
    fn most(self, ply: u32) -> f64 {
        2.0 * (self.total + self.increment * f64::from(ply.div_ceil(2)))
    }
}
