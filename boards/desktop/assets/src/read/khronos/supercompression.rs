//! The lossless compression that KTX2 may put around each level.

use std::borrow::Cow;
use std::io::Read;

use ktx2::SupercompressionScheme as Scheme;
use ruzstd::decoding::StreamingDecoder;
use ruzstd::decoding::errors::{FrameDecoderError, ReadFrameHeaderError};

use crate::error::{Error, Result};

/// A level's bytes. The buffer grows only as they come, and stops one past `length`.
pub(super) fn inflate(data: &[u8], scheme: Option<Scheme>, length: usize) -> Result<Cow<'_, [u8]>> {
    let mut bytes = Vec::new();
    match scheme {
        None => return Ok(Cow::Borrowed(data)),
        Some(Scheme::Zstandard) => zstd(data, length, &mut bytes)?,
        Some(Scheme::ZLIB) => append(flate2::bufread::ZlibDecoder::new(data), length, &mut bytes)?,
        Some(other) => return Err(Error::Unsupported(format!("{other:?} supercompression"))),
    }
    Ok(Cow::Owned(bytes))
}

fn append(decoder: impl Read, length: usize, bytes: &mut Vec<u8>) -> Result<()> {
    let room = length + 1 - bytes.len();
    let outcome = decoder.take(room as u64).read_to_end(bytes);
    outcome.map(drop).map_err(Error::damaged)
}

/// A level may hold several frames, some of them to be skipped. The library leaves both that and
/// the checksums to its caller.
fn zstd(mut data: &[u8], length: usize, bytes: &mut Vec<u8>) -> Result<()> {
    use {FrameDecoderError::ReadFrameHeaderError as InHeader, ReadFrameHeaderError::SkipFrame};
    while !data.is_empty() && bytes.len() < length {
        let mut stream = match StreamingDecoder::new(&mut data) {
            Err(InHeader(SkipFrame { length, .. })) => {
                data = data.get(length as usize..).unwrap_or_default();
                continue;
            }
            stream => stream.map_err(Error::damaged)?,
        };
        append(&mut stream, length, bytes)?;
        let stated = stream.decoder.get_checksum_from_data();
        let is_whole = bytes.len() <= length;
        if is_whole && stated.is_some() && stated != stream.decoder.get_calculated_checksum() {
            return Err(Error::Damaged("a level fails its checksum".into()));
        }
    }
    Ok(())
}
