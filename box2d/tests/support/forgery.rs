//! Takes a snapshot file apart into its numbers, and makes one of any numbers.

/// The magic bytes and five numbers.
const HEADER: usize = 48;

/// Mends a file's length and checksum.
pub fn seal(file: &mut [u8]) {
    let length = file.len() as u64;
    if let Some((covered, checksum)) = file.split_last_chunk_mut().filter(|(covered, _)| covered.len() >= 16) {
        covered[8..16].copy_from_slice(&length.to_le_bytes());
        *checksum = xxhash_rust::xxh64::xxh64(covered, 0).to_le_bytes();
    }
}

/// The differences that a file holds, as `docs/contributing/formats.md` describes them.
pub fn numbers_of(file: &[u8]) -> Option<Vec<i64>> {
    let mut rest = file.get(HEADER..)?;
    let mut block = || {
        let length = u64::from_le_bytes(rest.split_off(..8)?.try_into().ok()?);
        rest.split_off(..length.try_into().ok()?)
    };
    let (marks, mut varints) = (block()?, block()?.split_inclusive(|byte| *byte < 0x80));
    let number = |index: usize| {
        if marks[index / 8] >> (index % 8) & 1 == 0 {
            return Some(0);
        }
        let bits = varints.next()?.iter().rfold(0, |bits: u64, byte| bits << 7 | u64::from(byte & 0x7F));
        Some((bits >> 1) as i64 ^ -((bits & 1) as i64))
    };
    (0..8 * marks.len()).map(number).collect()
}

/// A file with the header of `original`.
pub fn file_of(original: &[u8], numbers: &[i64]) -> Vec<u8> {
    let mark = |eight: &[i64]| eight.iter().rfold(0, |marks, &number| marks << 1 | u8::from(number != 0));
    let (marks, mut varints): (Vec<u8>, _) = (numbers.chunks(8).map(mark).collect(), Vec::new());
    for number in numbers {
        let mut rest = (number << 1 ^ number >> 63) as u64;
        while rest != 0 {
            varints.push(rest as u8 & 0x7F | u8::from(rest > 0x7F) << 7);
            rest >>= 7;
        }
    }
    let length = |block: &[u8]| (block.len() as u64).to_le_bytes();
    let mut file = [&original[..HEADER], &length(&marks), &marks, &length(&varints), &varints, &[0; 8]].concat();
    seal(&mut file);
    file
}

/// Where a recording's ticks begin: after the two blocks of its snapshot, its flags, and their length.
#[allow(dead_code, reason = "only the random calls forge recordings")]
pub fn start_of_log(file: &[u8]) -> Option<usize> {
    let past_block =
        |at: usize| at.checked_add(8)?.checked_add(u64::from_le_bytes(*file.get(at..)?.first_chunk()?) as usize);
    past_block(past_block(HEADER)?)?.checked_add(16)
}
