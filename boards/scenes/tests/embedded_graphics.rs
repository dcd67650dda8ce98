//! The core's embedded-graphics feature, against the real crate.

use std::convert::Infallible;

use embedded_graphics::image::{GetPixel, ImageRaw};
use embedded_graphics::mono_font::{MonoTextStyle, ascii::FONT_6X10};
use embedded_graphics::pixelcolor::raw::{BigEndian, LittleEndian};
use embedded_graphics::pixelcolor::{Bgr888, Gray8, Rgb565, Rgb888};
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::{Circle, PrimitiveStyle, Rectangle};
use embedded_graphics::text::Text;
use texlet::{
    Angle, Draw, Error, Format, Paint, Picture, Rect, Sprite, Target, TargetFormat, Texture,
};

const WIDTH: u32 = 150;
const HEIGHT: u32 = 40;
const GROUND: Rgb888 = Rgb888::new(0, 0, 255);

/// A display that notes how it was written.
struct Display {
    pixels: Vec<Rgb888>,
    lone_pixels: usize,
    fills: usize,
}

impl Display {
    fn showing(item: &impl Drawable<Color = Rgb888>) -> Self {
        let mut display = Self {
            pixels: vec![GROUND; (WIDTH * HEIGHT) as usize],
            lone_pixels: 0,
            fills: 0,
        };
        let Ok(_) = item.draw(&mut display);
        display
    }

    fn set(&mut self, point: Point, color: Rgb888) {
        if self.bounding_box().contains(point) {
            self.pixels[(point.y * WIDTH as i32 + point.x) as usize] = color;
        }
    }
}

impl OriginDimensions for Display {
    fn size(&self) -> Size {
        Size::new(WIDTH, HEIGHT)
    }
}

impl DrawTarget for Display {
    type Color = Rgb888;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb888>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        for Pixel(point, color) in pixels {
            self.lone_pixels += 1;
            self.set(point, color);
        }
        Ok(())
    }

    fn fill_contiguous<I: IntoIterator<Item = Rgb888>>(
        &mut self,
        area: &Rectangle,
        colors: I,
    ) -> Result<(), Infallible> {
        let colors: Vec<_> = colors.into_iter().take(area.points().count()).collect();
        assert_eq!(colors.len(), area.points().count());
        self.fills += 1;
        area.points()
            .zip(colors)
            .for_each(|(point, color)| self.set(point, color));
        Ok(())
    }
}

/// The RGBA of a display-sized target after `paint`.
fn painted(format: TargetFormat, ground: [u8; 4], paint: impl Fn(&mut Target)) -> Vec<[u8; 4]> {
    let mut bytes = vec![0; format.buffer_bytes(WIDTH, HEIGHT).unwrap()];
    let mut target = Target::new(format, WIDTH, HEIGHT, &mut bytes).unwrap();
    target.clear(ground);
    paint(&mut target);
    let mut pixels = vec![[0; 4]; (WIDTH * HEIGHT) as usize];
    target
        .as_texture(texlet::ColorSpace::Srgb)
        .texture
        .decode(0, pixels.as_flattened_mut())
        .unwrap();
    pixels
}

fn rgb([r, g, b, _]: [u8; 4]) -> Rgb888 {
    Rgb888::new(r, g, b)
}

/// A turned sprite with a hole, which hangs over the display's edges.
fn sprite(format: TargetFormat) -> Draw<'static> {
    const TEXELS: [u8; 16] = [255, 0, 0, 255, 0, 0, 0, 0, 0, 255, 0, 255, 255, 255, 0, 255];
    let texture = Texture::new(Format::RGBA8, 4, 1, &TEXELS).unwrap();
    let sprite = Sprite {
        position: [-5.0, -3.0],
        angle: Angle::from_degrees(9.0),
        scale: [42.0, 25.0],
        ..Sprite::DEFAULT
    };
    Draw::sprite(&texture, &Paint::new(format), &sprite).unwrap()
}

#[test]
fn a_picture_over_a_colour_is_one_fill_of_what_texlet_draws() {
    for &format in TargetFormat::ALL
        .iter()
        .filter(|format| **format != TargetFormat::L8)
    {
        let draw = sprite(format);
        let display = Display::showing(&Picture::over(&draw, GROUND));
        let expected = painted(format, [0, 0, 255, 255], |target| {
            draw.render(target).unwrap()
        });
        assert!(
            display
                .pixels
                .iter()
                .copied()
                .eq(expected.into_iter().map(rgb)),
            "{format:?}"
        );
        assert_eq!((display.fills, display.lone_pixels), (1, 0));
    }
}

#[test]
fn a_cutout_fills_runs_and_leaves_the_rest() {
    let draw = sprite(TargetFormat::BGRA8);
    let display = Display::showing(&Picture::cutout(&draw).unwrap());
    let drawn = painted(TargetFormat::BGRA8, [0; 4], |target| {
        draw.render(target).unwrap()
    });
    let expected = drawn
        .into_iter()
        .map(|pixel| if pixel[3] < 128 { GROUND } else { rgb(pixel) });
    assert!(display.pixels.iter().copied().eq(expected));
    assert_eq!(display.lone_pixels, 0);
    assert!((1..4 * HEIGHT as usize).contains(&display.fills));

    let opaque = sprite(TargetFormat::RGB565);
    assert_eq!(
        Picture::<Rgb888>::cutout(&opaque).err(),
        Some(Error::TargetMismatch)
    );
}

#[test]
fn text_and_shapes_reach_any_strip_of_any_target() {
    fn check(item: &impl Drawable<Color = Rgb888>) {
        let clip = Rect::new(3, 0, 100, HEIGHT);
        let mut expected = Display::showing(item);
        for point in expected
            .bounding_box()
            .points()
            .filter(|point| !clip.columns().contains(&point.x))
        {
            expected.set(point, GROUND);
        }
        for &format in TargetFormat::ALL
            .iter()
            .filter(|format| **format != TargetFormat::L8)
        {
            let pixels = painted(format, [0, 0, 255, 255], |whole| {
                let strips = whole
                    .bytes_mut()
                    .chunks_mut(format.buffer_bytes(WIDTH, 8).unwrap());
                for (y, bytes) in (0..).step_by(8).zip(strips) {
                    let mut strip = Target::new(format, WIDTH, 8, bytes)
                        .unwrap()
                        .at(0, y)
                        .unwrap();
                    strip.set_clip(clip);
                    let Ok(_) = item.draw(&mut strip);
                }
            });
            assert!(
                pixels
                    .into_iter()
                    .map(rgb)
                    .eq(expected.pixels.iter().copied()),
                "{format:?}"
            );
        }
    }
    check(&Text::new(
        "texlet",
        Point::new(-2, 11),
        MonoTextStyle::new(&FONT_6X10, Rgb888::YELLOW),
    ));
    check(&Circle::new(Point::new(70, -4), 50).into_styled(PrimitiveStyle::with_fill(Rgb888::RED)));
}

#[test]
fn raw_images_read_as_embedded_graphics_reads_them() {
    let data: Vec<u8> = (0..36_u32).map(|i| (i * 77 + 13) as u8).collect();
    macro_rules! check {
        ($($color:ty),*) => {$(
            check!($color: BigEndian);
            check!($color: LittleEndian);
        )*};
        ($color:ty: $order:ty) => {
            let image = ImageRaw::<$color, $order>::new(&data, 3);
            let texture = Texture::from_raw::<$color, $order>(&data, 3).unwrap();
            assert_eq!(Size::new(texture.width(), texture.height()), image.size());
            assert_eq!(texture.level(0).unwrap().bytes().as_ptr(), data.as_ptr());
            for point in image.bounding_box().points() {
                let texel = texture.fetch(point.x as u32, point.y as u32, 0).unwrap();
                assert_eq!(Some(rgb(texel).into()), image.pixel(point));
            }
        };
    }
    check!(Rgb565, Rgb888, Bgr888, Gray8);

    let ragged = Texture::from_raw::<Rgb565, BigEndian>(&data, 5);
    assert_eq!(
        ragged.err(),
        Some(Error::BufferTooShort {
            needed: 40,
            given: 36
        })
    );
    assert_eq!(
        Texture::from_raw::<Gray8, BigEndian>(&data, 0).err(),
        Some(Error::ZeroSize)
    );
}
