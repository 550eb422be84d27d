use std::{ops::RangeInclusive, str::FromStr};

use das_record::quote;
use das_rules::{AnyPosition, Bits, Color, Position, Role, Rules, with_position};

/// How many men of each kind two sides have, whichever is White: `KRP v KR`, `KQP1-3 v K*`.
#[derive(Clone, Debug)]
pub struct Material([Side; 2]);

#[derive(Clone, Debug)]
struct Side {
    /// Where a kind is not named, the total leaves no room for it, unless any are allowed.
    named: Vec<(Role, RangeInclusive<u32>)>,
    allows_others: bool,
    total: RangeInclusive<u32>,
}

/// More than a board has squares.
const MANY: u32 = 255;

impl Material {
    #[inline]
    pub(super) fn is_in(&self, position: &AnyPosition) -> bool {
        let [one, other] = &self.0;
        with_position!(position, position => [Color::White, Color::Black]
            .into_iter()
            .any(|color| one.fits(position, color) && other.fits(position, !color)))
    }
}

impl Side {
    #[inline]
    fn fits<R: Rules>(&self, position: &Position<R>, color: Color) -> bool {
        let own = position.of_color(color);
        let mut unnamed = own.count();
        self.total.contains(&unnamed)
            && self.named.iter().all(|(role, wanted)| {
                let kinds = Role::ALL
                    .into_iter()
                    .filter(|kind| kind.upright() == *role && (R::DAS || kind.is_orthodox()));
                let count: u32 = kinds.map(|kind| (position.of_role(kind) & own).count()).sum();
                unnamed = unnamed.saturating_sub(count);
                wanted.contains(&count)
            })
            && (self.allows_others || unnamed == 0)
    }

    fn read(text: &str) -> Result<Side, String> {
        let (mut named, mut allows_others) = (Vec::<(Role, RangeInclusive<u32>)>::new(), false);
        let mut rest = text.trim();
        while let Some(letter) = rest.chars().next() {
            rest = &rest[letter.len_utf8()..];
            let len = rest
                .find(|next: char| !matches!(next, '0'..='9' | '-' | '+'))
                .unwrap_or(rest.len());
            let (count, later) = rest.split_at(len);
            rest = later.trim_start();
            if letter == '*' && count.is_empty() {
                allows_others = true;
                continue;
            }
            let role = Role::from_letter(letter).map(Role::upright);
            let role = role.ok_or_else(|| {
                format!("{} is no man's English letter", quote(&letter.to_string()))
            })?;
            let range = read_count(count)
                .ok_or_else(|| format!("{} is no count; write 2, 0-3 or 2+", quote(count)))?;
            match named.iter_mut().find(|(known, _)| *known == role) {
                Some((_, known)) => {
                    *known = known.start() + range.start()..=known.end() + range.end()
                }
                None => named.push((role, range)),
            }
        }
        match named.iter().find(|(role, _)| *role == Role::King) {
            None if named.is_empty() && !allows_others => {
                return Err("each side needs at least its K".to_owned());
            }
            None => named.push((Role::King, 1..=1)),
            Some((_, kings)) if !kings.contains(&1) => {
                return Err("each side has one King".to_owned());
            }
            Some(_) => {}
        }
        let most =
            if allows_others { MANY } else { named.iter().map(|(_, range)| range.end()).sum() };
        Ok(Side {
            total: named.iter().map(|(_, range)| range.start()).sum()..=most,
            named,
            allows_others,
        })
    }
}

fn read_count(text: &str) -> Option<RangeInclusive<u32>> {
    let number =
        |text: &str| text.parse::<u8>().ok().filter(|_| !text.starts_with('+')).map(u32::from);
    let (least, most) = match (text.split_once('-'), text.strip_suffix('+')) {
        _ if text.is_empty() => (1, 1),
        (_, Some("")) => (1, MANY),
        (_, Some(least)) => (number(least)?, MANY),
        (Some((least, most)), _) => (number(least)?, number(most)?),
        _ => (number(text)?, number(text)?),
    };
    (least <= most).then_some(least..=most)
}

impl FromStr for Material {
    type Err = String;

    fn from_str(text: &str) -> Result<Material, String> {
        let sides = [" vs ", " v ", "v"].into_iter().find_map(|word| text.split_once(word));
        let (one, other) =
            sides.ok_or("write two sides with a `v` between them, as in `KRP v KR`")?;
        Ok(Material([Side::read(one)?, Side::read(other)?]))
    }
}
