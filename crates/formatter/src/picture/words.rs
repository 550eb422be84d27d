use das_rules::Man;

/// A man in words: `white Rook`, `black Frigate (black Amazon on a white Ship)`.
pub(super) fn describe(man: Man) -> String {
    let color = man.color().pick("white", "black");
    match man.rider().zip(man.hull()) {
        Some((rider, hull)) => {
            let hull = hull.pick("white", "black");
            format!("{color} {} ({color} {rider} on a {hull} Ship)", man.role())
        }
        None => format!("{color} {}", man.role()),
    }
}
