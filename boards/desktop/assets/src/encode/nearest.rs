//! Finds the nearest of a palette's points without trying them all.

type Point = [i32; 4];

/// Points and their indices, in order of the sum of their coordinates.
pub(super) struct Nearest(Vec<(i32, Point, u8)>);

impl Nearest {
    pub fn new(points: impl Iterator<Item = (Point, u8)>) -> Self {
        let mut points: Vec<_> = points
            .map(|(point, index)| (point.iter().sum(), point, index))
            .collect();
        points.sort_unstable();
        Self(points)
    }

    /// The index of the nearest point.
    pub fn to(&self, wanted: Point) -> u8 {
        let sum: i32 = wanted.iter().sum();
        let (below, above) = self
            .0
            .split_at(self.0.partition_point(|point| point.0 < sum));
        let mut best = (i64::MAX, 0);
        // A point is at least half the difference of the sums away, so each direction can stop early.
        let mut try_next = |&(its_sum, point, index): &(i32, Point, u8)| {
            let square = |axis: usize| i64::from(point[axis] - wanted[axis]).pow(2);
            let distance = square(0) + square(1) + square(2) + square(3);
            if distance < best.0 {
                best = (distance, index);
            }
            i64::from(its_sum - sum).pow(2) / 4 < best.0
        };
        above.iter().all(&mut try_next);
        below.iter().rev().all(&mut try_next);
        best.1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_trying_every_point() {
        let point = |seed: u32| {
            seed.wrapping_mul(0x9e37_79b9)
                .to_le_bytes()
                .map(|byte| 255 * i32::from(byte))
        };
        let nearest = Nearest::new((0..=255).map(|index| (point(index.into()), index)));
        for wanted in (200..2000).map(point) {
            let distance = |index: u8| -> i64 {
                point(index.into())
                    .iter()
                    .zip(wanted)
                    .map(|(a, b)| i64::from(a - b).pow(2))
                    .sum()
            };
            assert_eq!(
                Some(distance(nearest.to(wanted))),
                (0..=255).map(distance).min()
            );
        }
    }
}
