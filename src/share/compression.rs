//! Compresses a link's contents into characters that are safe in an address.
//!
//! The data is the end of a zlib stream that begins with [`DICTIONARY`]. Both sides have that beginning, so a link leaves
//! it out, and whatever repeats a part of it costs only a few bytes.

use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::write::ZlibEncoder;
use flate2::{Compression, Decompress, FlushDecompress, Status};

use super::error::ShareError;

/// Text that is typical of links. It is a part of version 1 of the format, so it must never change.
const DICTIONARY: &[u8] = include_bytes!("dictionary-v1.txt");
const MAX_CONTENTS_BYTES: usize = 4 << 20;

fn check_size(bytes: usize) -> Result<(), ShareError> {
    match bytes > MAX_CONTENTS_BYTES {
        true => Err(ShareError::over(MAX_CONTENTS_BYTES, "after decompression")),
        false => Ok(()),
    }
}

pub fn compress(contents: &[u8]) -> Result<String, ShareError> {
    check_size(contents.len())?;
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::best());
    let mut bytes = encoder
        .write_all(DICTIONARY)
        // A flush ends the dictionary's block on a byte boundary, where the stream can be cut.
        .and_then(|()| encoder.flush())
        .map(|()| encoder.get_mut().clear())
        .and_then(|()| encoder.write_all(contents))
        .and_then(|()| encoder.finish())
        .expect("writing to memory does not fail");
    // The zeros make whole groups of base64 that end in a letter. Chat programs leave a last `-` or `_` out of a link.
    bytes.resize((bytes.len() + 1).next_multiple_of(3), 0);
    Ok(URL_SAFE_NO_PAD.encode(bytes))
}

/// Returns a zlib header, followed by the dictionary as an uncompressed block.
fn beginning_of_stream() -> Vec<u8> {
    let length = DICTIONARY.len() as u16;
    let lengths = [length.to_le_bytes(), (!length).to_le_bytes()];
    [&[0x78, 0xda, 0x00], lengths.as_flattened(), DICTIONARY].concat()
}

/// Decompresses the data at the start of a text. The stream marks its own end, so whatever follows it is ignored.
pub fn decompress(text: &str) -> Result<Vec<u8>, ShareError> {
    let altered = || ShareError::damaged("some of its characters are missing or have been changed");
    let is_foreign = |c: char| !c.is_ascii_alphanumeric() && c != '-' && c != '_';
    let (data, rest) = text.split_at(text.find(is_foreign).unwrap_or(text.len()));
    let mut stream = beginning_of_stream();
    URL_SAFE_NO_PAD
        .decode_vec(&data[..data.len() / 4 * 4], &mut stream)
        .map_err(|_| altered())?;
    let mut decoder = Decompress::new(true);
    let mut bytes = Vec::new();
    loop {
        bytes.reserve_exact(1 << 18);
        let before = (decoder.total_in(), decoder.total_out());
        let unread = &stream[before.0 as usize..];
        let status = decoder
            .decompress_vec(unread, &mut bytes, FlushDecompress::None)
            .map_err(|_| altered())?;
        check_size(bytes.len().saturating_sub(DICTIONARY.len()))?;
        if status == Status::StreamEnd {
            return Ok(bytes.split_off(DICTIONARY.len()));
        }
        if (decoder.total_in(), decoder.total_out()) == before {
            return Err(match rest.contains(char::is_alphanumeric) {
                true => altered(),
                false => ShareError::CutOff,
            });
        }
    }
}
