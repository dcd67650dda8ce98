//! The alpha half of a BC3 block. The `dds` crate's encoder moves 0 and 255 to lower its mean
//! error, which leaves a haze around a picture, and it dithers alpha whenever it dithers colour.

/// How far an end may move in one step of the search.
const STEPS: [i16; 6] = [-4, -2, -1, 1, 2, 4];

/// The block that is nearest to `alphas` among those tried. It holds 0 and 255 exactly.
pub(super) fn encode(alphas: &[u8; 16]) -> [u8; 8] {
    let range = |keep: fn(&u8) -> bool| {
        let kept = alphas.iter().copied().filter(keep);
        [kept.clone().min(), kept.max()].map(|end| end.unwrap_or(255))
    };
    let [least, most] = range(|_| true);
    if least == most {
        return [least, least, 0, 0, 0, 0, 0, 0];
    }
    // The order of the ends picks eight even steps, or six with 0 and 255 beside them.
    let fits = [[most, least], range(|&alpha| !matches!(alpha, 0 | 255))];
    let [eight, six] = fits.map(|ends| refined(alphas, ends));
    let ends = eight.min(six).1;
    let values = values(ends);
    let codes = alphas.iter().rev().fold(0_u64, |codes, &alpha| {
        let nearest = (0..8).min_by_key(|&code| values[code].abs_diff(alpha));
        codes << 3 | nearest.unwrap_or(0) as u64
    });
    (codes << 16 | u64::from(u16::from_le_bytes(ends))).to_le_bytes()
}

/// Moves one end at a time while that lowers the error. Returns the error and the ends.
fn refined(alphas: &[u8; 16], ends: [u8; 2]) -> (u32, [u8; 2]) {
    let mut best = (error(alphas, ends), ends);
    while best.0 > 0 {
        let (before, ends) = best;
        for (end, step) in STEPS.into_iter().flat_map(|step| [(0, step), (1, step)]) {
            let mut moved = ends;
            moved[end] = (i16::from(ends[end]) + step).clamp(0, 255) as u8;
            let error = error(alphas, moved);
            if error < best.0 {
                best = (error, moved);
            }
        }
        if best.0 == before {
            break;
        }
    }
    best
}

/// The sum of squared errors, or the greatest number if 0 or 255 would change.
fn error(alphas: &[u8; 16], ends: [u8; 2]) -> u32 {
    let mut misses = [u8::MAX; 16];
    for value in values(ends) {
        for (miss, alpha) in misses.iter_mut().zip(alphas) {
            *miss = (*miss).min(value.abs_diff(*alpha));
        }
    }
    let cost = |(&miss, &alpha): (&u8, &u8)| match (miss, alpha) {
        (1.., 0 | 255) => u32::MAX,
        _ => u32::from(miss).pow(2),
    };
    misses
        .iter()
        .zip(alphas)
        .map(cost)
        .fold(0, u32::saturating_add)
}

/// The alpha that each code stands for.
fn values([first, second]: [u8; 2]) -> [u8; 8] {
    let between = |step: u16, steps: u16| {
        (((steps - step) * u16::from(first) + step * u16::from(second) + steps / 2) / steps) as u8
    };
    if first > second {
        [0, 7, 1, 2, 3, 4, 5, 6].map(|step| between(step, 7))
    } else {
        let [a, b, c, d] = [1, 2, 3, 4].map(|step| between(step, 5));
        [first, second, a, b, c, d, 0, 255]
    }
}
