//! A target's rounded clip.

/// A rectangle of the screen with round corners.
#[derive(Clone, Copy, Debug)]
pub struct RoundedClip {
    /// x, y, width and height.
    pub rect: [f64; 4],
    /// In pixels.
    pub radius: f64,
}

impl RoundedClip {
    /// The share of the pixel at `point` that it lets through.
    pub fn coverage(&self, point: [f64; 2]) -> f64 {
        let [.., width, height] = self.rect;
        let radius = self.radius.min(width.min(height) / 2.0).clamp(0.5, 16383.0);
        let [x, y] = [0, 1].map(|axis| {
            let (start, end) = (self.rect[axis], self.rect[axis] + self.rect[2 + axis]);
            (start + radius - point[axis])
                .max(point[axis] - (end - radius))
                .max(0.0)
        });
        (((radius + 0.5).powi(2) - x * x - y * y) / (2.0 * radius)).clamp(0.0, 1.0)
    }
}
