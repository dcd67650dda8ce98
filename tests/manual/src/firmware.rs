//! The embedded-graphics recipe as firmware, for `recipes/in_rust.c` to call.
#![expect(unsafe_code, reason = "it is called from C")]

use core::convert::Infallible;

use texlet::{AlphaMode, ColorSpace};

include!(concat!(env!("OUT_DIR"), "/recipe.rs"));

const SIDE: usize = 240;

/// Texels that start on a word are read fastest.
#[repr(C, align(4))]
struct Aligned<T: ?Sized>(T);

macro_rules! picture {
    ($name:literal) => {{
        static FILE: &Aligned<[u8]> = &Aligned(*include_bytes!(concat!(
            "../../../boards/scenes/pictures/",
            $name
        )));
        match Texture::from_dds(&FILE.0) {
            Ok(texture) => texture,
            Err(_) => panic!(concat!($name, " cannot be read")),
        }
    }};
}

static PICTURES: [Texture; 3] = [
    picture!("dial.dds").with_alpha_mode(AlphaMode::Ignored),
    picture!("face.dds"),
    picture!("minute.dds"),
];

struct Panel<'a>(&'a mut [[u16; SIDE]; SIDE]);

impl OriginDimensions for Panel<'_> {
    fn size(&self) -> Size {
        Size::new_equal(SIDE as u32)
    }
}

impl DrawTarget for Panel<'_> {
    type Color = Rgb565;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb565>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        for Pixel(point, color) in pixels {
            self.0[point.y as usize][point.x as usize] = color.into_storage();
        }
        Ok(())
    }

    /// A real driver sets a window and streams the pixels, as this does.
    fn fill_contiguous<I: IntoIterator<Item = Rgb565>>(
        &mut self,
        area: &Rectangle,
        colors: I,
    ) -> Result<(), Infallible> {
        let (mut colors, columns) = (colors.into_iter(), area.columns());
        for y in area.rows() {
            let row = &mut self.0[y as usize][columns.start as usize..columns.end as usize];
            for (pixel, color) in row.iter_mut().zip(&mut colors) {
                *pixel = color.into_storage();
            }
        }
        Ok(())
    }
}

#[unsafe(no_mangle)]
extern "C" fn graphics_recipe(frame: &mut [[u16; SIDE]; SIDE], is_linear: bool) -> bool {
    let space = match is_linear {
        true => ColorSpace::Linear,
        false => ColorSpace::Srgb,
    };
    let pictures = PICTURES.map(|picture| picture.with_color_space(space));
    let mut panel = Panel(frame);
    let all = panel.bounding_box();
    draw_gauge(&mut panel, &all, &pictures, 40.0).is_ok()
}

#[cfg(panic = "abort")]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    unsafe extern "C" {
        safe fn board_exit(status: i32) -> !;
    }
    board_exit(101)
}
