//! The compressed form of an image: three words (method, packed length, full length) and the data.
//!
//! In LVGL's run-length coding a control byte counts blocks, each of one texel or one byte. With its
//! top bit set that many blocks follow; otherwise one block follows, to be repeated.

use crate::error::{Error, Result};
use crate::options::Compression;

const RLE: u32 = 1;
const LZ4: u32 = 2;

const LITERAL: u8 = 0x80;
const LONGEST_RUN: usize = 0x7f;
/// Neither method makes more than this of one byte.
const BEST_RATIO: usize = 255;

/// `data` in compressed form, or nothing if `method` is none.
pub(crate) fn compress(data: &[u8], method: Compression, block: usize) -> Option<Vec<u8>> {
    let (method, packed) = match method {
        Compression::None => return None,
        Compression::Rle => (RLE, encode_runs(data, block)),
        Compression::Lz4 => (LZ4, lz4_flex::block::compress(data)),
    };
    let words = [method, packed.len() as u32, data.len() as u32].map(u32::to_le_bytes);
    Some([words.as_flattened(), &packed].concat())
}

/// The data of an image that takes `length` bytes. It is shorter if the file holds less.
pub(crate) fn decompress(bytes: &[u8], length: usize, block: usize) -> Result<Vec<u8>> {
    let (words, rest) = bytes
        .split_first_chunk::<12>()
        .ok_or_else(Error::cut_short)?;
    let [method, packed_length, full_length] =
        std::array::from_fn(|at| u32::from_le_bytes(words.as_chunks().0[at]));
    let packed = rest
        .get(..packed_length as usize)
        .ok_or_else(Error::cut_short)?;
    let full_length = full_length as usize;
    // LVGL's own converter may pad the data to whole blocks.
    if full_length > length + block {
        return Err(Error::Damaged("its data is too long for its size".into()));
    }
    if length / BEST_RATIO > packed.len() {
        return Ok(Vec::new());
    }
    match method & 0xf {
        0 => Ok(packed.to_vec()),
        RLE => decode_runs(packed, full_length, block),
        LZ4 => lz4_flex::block::decompress(packed, length + block).map_err(Error::damaged),
        other => Err(Error::Unsupported(format!(
            "LVGL compression method {other}"
        ))),
    }
}

fn encode_runs(data: &[u8], block: usize) -> Vec<u8> {
    let literals = |out: &mut Vec<u8>, bytes: &[u8]| {
        for bytes in bytes.chunks(LONGEST_RUN * block) {
            let count = bytes.len().div_ceil(block);
            out.push(LITERAL | count as u8);
            out.extend_from_slice(bytes);
            // LVGL copies part of a last literal block, but would skip part of a repeated one.
            out.resize(out.len() + count * block - bytes.len(), 0);
        }
    };
    // A shorter run saves less than the two control bytes that it costs.
    let shortest_run = if block == 1 { 3 } else { 2 };
    let (mut out, mut written, mut at) = (Vec::new(), 0, 0);
    while let Some(first) = data.get(at..at + block) {
        let blocks = data[at..].chunks_exact(block).take(LONGEST_RUN);
        let run = blocks.take_while(|&next| next == first).count();
        if run >= shortest_run {
            literals(&mut out, &data[written..at]);
            out.push(run as u8);
            out.extend_from_slice(first);
            written = at + run * block;
        }
        at += run * block;
    }
    literals(&mut out, &data[written..]);
    out
}

fn decode_runs(mut packed: &[u8], length: usize, block: usize) -> Result<Vec<u8>> {
    let mut out = Vec::new();
    while let Some(&control) = packed.split_off_first() {
        let count = usize::from(control & !LITERAL);
        let (stored, repeats) = match control & LITERAL {
            0 => (block, count),
            _ => (count * block, 1),
        };
        let bytes = packed.split_off(..stored).ok_or_else(Error::cut_short)?;
        (0..repeats).for_each(|_| out.extend_from_slice(bytes));
        if out.len() > length + block {
            return Err(Error::Damaged("its runs are too long for its size".into()));
        }
    }
    Ok(out)
}
