//! Bytes as letters and digits alone, which no chat takes for formatting.
//!
//! Each eight bytes are one big-endian number of eleven digits. A shorter last group gets the
//! fewest digits that can hold it.

const DIGITS: &[u8; 62] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
const BASE: u64 = DIGITS.len() as u64;
/// The digits for a group of each number of bytes.
const GROUP_DIGITS: [usize; 9] = [0, 2, 3, 5, 6, 7, 9, 10, 11];
const GROUP_BYTES: usize = 8;

pub(super) fn encode(bytes: &[u8]) -> String {
    let mut text = String::new();
    for group in bytes.chunks(GROUP_BYTES) {
        let number = group.iter().fold(0, |number, &byte| number << 8 | u64::from(byte));
        for place in (0..GROUP_DIGITS[group.len()] as u32).rev() {
            text.push(DIGITS[(number / BASE.pow(place) % BASE) as usize].into());
        }
    }
    text
}

/// `None` unless [`encode`] could have written it.
pub(super) fn decode(text: &str) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    for group in text.as_bytes().chunks(GROUP_DIGITS[GROUP_BYTES]) {
        let length = GROUP_DIGITS.iter().position(|&digits| digits == group.len())?;
        let number = group.iter().try_fold(0u64, |number, digit| {
            let value = DIGITS.iter().position(|other| other == digit)?;
            number.checked_mul(BASE)?.checked_add(value as u64)
        })?;
        let all = number.to_be_bytes();
        let (unused, used) = all.split_at(GROUP_BYTES - length);
        unused.iter().all(|&byte| byte == 0).then(|| bytes.extend(used))?;
    }
    Some(bytes)
}
