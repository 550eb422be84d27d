//! The piece set: shapes from `assets/pieces.svg`, coloured and put together into men.

use das_rules::{Color, Man};

use super::INK;

const SHAPES: &str = include_str!("assets/pieces.svg");

/// The number after `m` in a man's id.
pub(super) fn number(man: Man) -> u8 {
    Man::code(Some(man))
}

/// The shapes, and a drawing of each of these men for `<use>` to refer to.
pub(super) fn definitions(men: impl Iterator<Item = Man>) -> String {
    let drawings: String = men.map(drawing).collect();
    format!("{SHAPES}<defs>\n{drawings}</defs>\n")
}

fn drawing(man: Man) -> String {
    let (color, role) = (man.color(), man.role());
    let shapes = match man.rider().zip(man.hull()) {
        Some((rider, hull)) => {
            shape(rider.name(), color, "translate(9 -3) scale(.82)") + &shape("hull", hull, "")
        }
        None if role != role.upright() => shape(role.upright().name(), color, "rotate(180 50 50)"),
        None => shape(role.name(), color, ""),
    };
    format!(
        "<g id=\"m{}\" stroke=\"{INK}\" stroke-width=\"3.5\" stroke-linejoin=\"round\" \
         stroke-linecap=\"round\">{shapes}</g>\n",
        number(man)
    )
}

fn shape(name: &str, color: Color, transform: &str) -> String {
    let (fill, detail) = color.pick(("#fff", INK), ("#2b2b2e", "#f4f4f4"));
    let transform =
        if transform.is_empty() { String::new() } else { format!(" transform=\"{transform}\"") };
    let id = name.to_ascii_lowercase();
    format!("<use href=\"#{id}\" fill=\"{fill}\" color=\"{detail}\"{transform}/>")
}
