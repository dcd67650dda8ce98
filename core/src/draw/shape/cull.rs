//! Leaving out the triangles that face one way.

use super::small_triangle::is_clockwise_if_small;
use super::triangle::is_clockwise;
use super::vertex::Vertex;

/// Which triangles of a [`Mesh`](crate::Mesh) are left out, by the way that their corners go round on the screen.
///
/// ```
/// use texlet::{Cull, Mesh};
///
/// // The back faces of a model made for OpenGL, glTF or three.js.
/// let closed = Mesh::new(&[], &[])?.with_cull(Cull::Clockwise);
/// assert_ne!(closed.cull(), Cull::default());
/// # Ok::<(), texlet::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Cull {
    /// Every triangle is drawn.
    #[default]
    None,
    /// Those that go clockwise.
    Clockwise,
    /// Those that go counter-clockwise.
    CounterClockwise,
}

impl Cull {
    #[inline(always)]
    pub(super) fn leaves_out(self, corners: &[&Vertex; 3]) -> bool {
        self != Self::None
            && is_clockwise_if_small(corners).unwrap_or_else(|| is_clockwise(corners))
                == (self == Self::Clockwise)
    }
}
