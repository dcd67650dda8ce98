//! Floyd–Steinberg error diffusion of colour. Alpha is never dithered.

use texlet::AlphaMode;

use super::job::Job;
use crate::asset::Rgba;

/// Visits the texels in order. `store` takes the colour that is wanted and returns the colour that
/// it stored; the difference is passed on to the neighbours.
pub(super) fn diffuse(
    job: &Job,
    texels: &[Rgba],
    width: usize,
    mut store: impl FnMut(Rgba) -> Rgba,
) {
    let hides_color = matches!(
        job.alpha_mode(),
        AlphaMode::Coverage | AlphaMode::Premultiplied
    );
    // In sixteenths, with a spare entry at each end.
    let mut errors = [vec![[0; 3]; width + 2], vec![[0; 3]; width + 2]];
    for row in texels.chunks(width) {
        let [here, below] = &mut errors;
        for (x, &texel) in row.iter().enumerate() {
            let mut wanted = texel;
            for (byte, error) in wanted.iter_mut().zip(here[x + 1]) {
                *byte = (i32::from(*byte) + ((error + 8) >> 4)).clamp(0, 255) as u8;
            }
            let stored = store(wanted);
            let visibility = if hides_color {
                i32::from(texel[3])
            } else {
                255
            };
            for channel in 0..3 {
                let error =
                    (i32::from(wanted[channel]) - i32::from(stored[channel])) * visibility / 255;
                here[x + 2][channel] += 7 * error;
                below[x][channel] += 3 * error;
                below[x + 1][channel] += 5 * error;
                below[x + 2][channel] += error;
            }
        }
        here.fill([0; 3]);
        errors.swap(0, 1);
        (job.advance)(width);
    }
}

/// The texels, dithered to colours that RGB565 holds exactly.
pub(super) fn to_rgb565(job: &Job, texels: &[Rgba], width: usize) -> Vec<Rgba> {
    let round = |byte: u8, bits: u32| {
        let steps = (u32::from(byte) * ((1 << bits) - 1) + 127) / 255;
        (steps << (8 - bits) | steps >> (2 * bits - 8)) as u8
    };
    let mut out = Vec::with_capacity(texels.len());
    diffuse(job, texels, width, |[red, green, blue, alpha]| {
        let stored = [round(red, 5), round(green, 6), round(blue, 5), alpha];
        out.push(stored);
        stored
    });
    out
}
