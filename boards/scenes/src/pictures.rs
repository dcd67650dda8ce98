//! The pictures in flash. `cargo run --release -p texlet-scenes-art` paints them.
//!
//! They are drawn as `Linear`, which costs about half as much as `Srgb`.

use texlet::{AlphaMode, ColorSpace, Cube, CubeEdges, Dds, Texture};

/// Texels that start on a word are read fastest.
#[repr(C, align(4))]
struct Aligned<T: ?Sized>(T);

macro_rules! dds {
    ($kind:ident, $name:literal) => {{
        static FILE: &Aligned<[u8]> =
            &Aligned(*include_bytes!(concat!("../pictures/", $name, ".dds")));
        let Ok(file) = Dds::parse(&FILE.0) else {
            panic!(concat!($name, ".dds cannot be read"));
        };
        let Ok(picture) = file.with_color_space(ColorSpace::Linear).$kind() else {
            panic!(concat!($name, ".dds holds no ", stringify!($kind)));
        };
        picture
    }};
}

pub static BOAT: Texture = dds!(texture, "boat");
pub static CAP: Texture = dds!(texture, "cap");
/// Squares, one below another.
pub static COVERS: Texture = dds!(texture, "covers");
/// DXT1 in a DDS file may have clear texels. This has none, and saying so lets a kernel copy it.
pub static DIAL: Texture = dds!(texture, "dial").with_alpha_mode(AlphaMode::Ignored);
pub static FACE: Texture = dds!(texture, "face");
pub static GLASS: Texture = dds!(texture, "glass");
pub static HOUR: Texture = dds!(texture, "hour");
/// The covers again, smaller.
pub static ICONS: Texture = dds!(texture, "icons");
pub static MINUTE: Texture = dds!(texture, "minute");
pub static ROD: Texture = dds!(texture, "rod");
pub static SECOND: Texture = dds!(texture, "second");
pub static SKY: Cube = dds!(cube, "sky");
/// For off-screen passes, which are too small to show its seams.
pub static SMALL_SKY: Cube = dds!(cube, "sky-small").with_edges(CubeEdges::Held);
pub static STUDIO: Texture = dds!(texture, "studio");
pub static TELEVISION: Texture = dds!(texture, "television");
pub static TILES: Texture = dds!(texture, "tiles");
pub static WALNUT: Texture = dds!(texture, "walnut");
pub static WOOD: Texture = dds!(texture, "wood");
pub static WOOD_DARK: Texture = dds!(texture, "wood-dark");
pub static WOOD_DIM: Texture = dds!(texture, "wood-dim");
