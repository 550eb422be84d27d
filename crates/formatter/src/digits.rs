//! Small numbers as text.

/// Appends a number in decimal. Move numbers are too many, and too small, for `write!`.
#[inline(always)]
pub fn write(number: u32, out: &mut Vec<u8>) {
    let digit = |value: u32| b'0' + (value % 10) as u8;
    match number {
        0..10 => out.push(digit(number)),
        10..100 => out.extend_from_slice(&[digit(number / 10), digit(number)]),
        100..1000 => {
            out.extend_from_slice(&[digit(number / 100), digit(number / 10), digit(number)])
        }
        _ => out.extend_from_slice(number.to_string().as_bytes()),
    }
}
