//! Passes of the coarse formula over gathered texels, for pixels that no kernel takes.

use super::Batch;
use super::address::fractions;
use super::filter::texels;
use crate::draw::coarse::{Pass, lay_read};
use crate::draw::formula::{COARSE_BITS, FINE_BITS, Tally, coarse_add, unwiden_565};
use crate::draw::reader::Reader;
use crate::draw::walk::{Reading, Walk};

/// A pass over a batch of gathered texels.
pub(crate) fn coarse_batch(
    reader: &mut Reader<'_>,
    slot: usize,
    walk: &mut Walk,
    pass: Pass,
    mut out: &mut [u8],
) -> usize {
    let item_bytes = if pass == Pass::Tally {
        size_of::<Tally>()
    } else {
        2
    };
    let mut count = out.len() >> item_bytes.trailing_zeros();
    if pass.kernel(reader.brush).is_some() {
        count = walk.pixels_on_border(&reader.sources[slot % 2], Reading::COARSE, count as u32)
            as usize;
    }
    let (room, target) = (
        core::mem::take(&mut reader.scratch),
        reader.brush.target.id(),
    );
    let mut batch = Batch::default();
    batch.fill(reader.brush, room, false);
    batch.count = count.min(batch.quads.len());
    reader.gather(slot, walk, Reading::COARSE, &mut batch);
    let taken = batch.count * item_bytes;
    let (quads, mixes) = batch.pixels();
    for (quad, mix) in quads.iter_mut().zip(mixes) {
        let Some(item) = out.split_off_mut(..item_bytes) else {
            break;
        };
        let (texels, [x, y]) = (texels(quad), fractions(mix));
        let row = |left: usize| unwiden_565(texels[left]) | unwiden_565(texels[left + 1]) << 16;
        let (rows, fractions) = (
            [row(0), row(2)],
            [
                x >> (FINE_BITS - COARSE_BITS),
                y >> (FINE_BITS - COARSE_BITS),
            ],
        );
        if let (Pass::Lay(share), Ok(pixel)) = (pass, <&mut [u8; 2]>::try_from(&mut *item)) {
            lay_read(target, pixel, rows, fractions, share);
        } else if let Ok(tally) = <&mut [u8; size_of::<Tally>()]>::try_from(item) {
            *tally = bytemuck::must_cast(coarse_add(bytemuck::must_cast(*tally), rows, fractions));
        }
    }
    reader.scratch = room;
    taken
}
