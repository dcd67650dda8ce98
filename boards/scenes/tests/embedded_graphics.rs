//! The core's embedded-graphics feature, against the real crate.

use std::convert::Infallible;

use embedded_graphics::image::{GetPixel, ImageRaw};
use embedded_graphics::mock_display::MockDisplay;
use embedded_graphics::mono_font::{MonoTextStyle, ascii::FONT_6X10};
use embedded_graphics::pixelcolor::raw::{BigEndian, LittleEndian};
use embedded_graphics::pixelcolor::{Bgr888, Gray8, Rgb565, Rgb888};
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::{Circle, PrimitiveStyle, Rectangle};
use embedded_graphics::text::Text;
use texlet::{
    Angle, Draw, Error, Format, Paint, Picture, Rect, Remap, RemapTable, Sprite, Target,
    TargetFormat, Texture,
};
use tinybmp::{Bmp, RawBmp};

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

#[test]
fn layers_are_one_fill_of_the_draws_in_turn() {
    for &format in TargetFormat::ALL {
        // A narrow picture takes several rows at a time.
        for width in [7.0, 300.0] {
            let paint = Paint {
                tint: [200, 100, 0],
                ..Paint::new(format)
            };
            let placed = |position, degrees, scale| {
                let angle = Angle::from_degrees(degrees);
                let sprite = Sprite {
                    position,
                    angle,
                    scale,
                    ..Sprite::DEFAULT
                };
                Draw::sprite(&Texture::BLANK, &paint, &sprite).unwrap()
            };
            let (bar, hand) = (
                placed([2.5, 9.0], 0.0, [width, 9.5]),
                placed([9.0, 1.0], 8.0, [2.0, 30.0]),
            );
            let holed = sprite(format);
            let draws = &[&bar, &hand, &holed][..if width > 100.0 { 3 } else { 2 }];
            let picture = Picture::layers(draws, GROUND).unwrap();
            let display = Display::showing(&picture);
            let drawn = painted(format, [0, 0, 255, 255], |target| {
                draws.iter().for_each(|draw| draw.render(target).unwrap())
            });
            for (index, point) in display.bounding_box().points().enumerate() {
                let is_filled = picture.bounding_box().contains(point);
                let expected = if is_filled { rgb(drawn[index]) } else { GROUND };
                assert_eq!(display.pixels[index], expected, "{format:?} {point}");
            }
            assert_eq!((display.fills, display.lone_pixels), (1, 0));
        }
    }
    assert_eq!(
        Display::showing(&Picture::layers(&[], Rgb888::RED).unwrap()).fills,
        0
    );
    let mixed = [&sprite(TargetFormat::RGB565), &sprite(TargetFormat::RGB8)];
    assert_eq!(
        Picture::layers(&mixed, GROUND).err(),
        Some(Error::TargetMismatch)
    );
}

#[test]
fn an_rgb565_display_gets_the_pixels_of_an_rgb565_draw() {
    for format in [TargetFormat::RGB565, TargetFormat::RGB565_BE] {
        let (draw, mut display) = (sprite(format), MockDisplay::new());
        let area = Rectangle::new(Point::zero(), Size::new(64, 20));
        let Ok(()) = Picture::over(&draw, Rgb565::BLUE).draw(&mut display.clipped(&area));
        let drawn = painted(format, [0, 0, 255, 255], |target| {
            draw.render(target).unwrap()
        });
        for point in area.points() {
            let expected = rgb(drawn[(point.y * WIDTH as i32 + point.x) as usize]);
            assert_eq!(display.get_pixel(point), Some(expected.into()));
        }
    }
}

/// A file of noise, three pixels wide so that its rows are padded. It runs upward unless `height`
/// is negative.
fn bmp_file(bits: u32, height: i32, masks: &[u32]) -> Vec<u8> {
    let length = (3 * bits).div_ceil(32) * 4 * height.unsigned_abs();
    // With its masks, or with four colours if it has a palette.
    let (start, colors) = (70, if bits <= 8 { 4 } else { 0 });
    let (header_bytes, compression) = if masks.is_empty() { (40, 0) } else { (56, 3) };
    let mut words = vec![start + length, 0, start, header_bytes, 3, height as u32];
    words.extend([1 | bits << 16, compression, length, 0, 0, colors, 0]);
    words.extend(masks);
    words.resize(17, 0);
    let header = words.into_iter().flat_map(u32::to_le_bytes);
    let noise = (0..length).map(|index| (index * 77 + 13) as u8);
    b"BM".iter().copied().chain(header).chain(noise).collect()
}

#[test]
fn bmp_files_draw_as_tinybmp_reads_them() {
    let kinds: [(u32, &[u32]); 3] = [(16, &[0xf800, 0x07e0, 0x001f]), (24, &[]), (32, &[])];
    for ((bits, masks), height) in kinds.into_iter().flat_map(|kind| [(kind, 5), (kind, -5)]) {
        let file = bmp_file(bits, height, masks);
        let bmp = Bmp::<Rgb565>::from_slice(&file).unwrap();
        let texture = Texture::from_bmp(bmp.as_raw()).unwrap();
        let paint = Paint::new(TargetFormat::RGB8);
        let draw = Draw::sprite(&texture, &paint, &Sprite::DEFAULT).unwrap();
        let display = Display::showing(&Picture::over(&draw, GROUND));
        for point @ Point { x, y } in bmp.bounding_box().points() {
            let drawn = display.pixels[(y * WIDTH as i32 + x) as usize];
            assert_eq!(
                Some(drawn.into()),
                bmp.pixel(point),
                "{bits} bits, height {height}"
            );
        }

        let middles =
            (0..15).map(|at| [(at % 3 * 2 + 1) * 65536 / 6, (at / 3 * 2 + 1) * 65536 / 10]);
        let table = RemapTable {
            area: draw.bounds(),
            spacing: 1,
            points: &Vec::from_iter(middles),
        };
        let remap = Remap::new(&texture, &paint, &table).unwrap();
        let remapped = painted(paint.target, [0, 0, 255, 255], |target| {
            remap.render(target).unwrap()
        });
        assert!(remapped.into_iter().map(rgb).eq(display.pixels));
    }
    for bits in [1, 8, 16] {
        let file = bmp_file(bits, 5, &[]);
        let refusal = Texture::from_bmp(&RawBmp::from_slice(&file).unwrap()).err();
        assert_eq!(refusal, Some(Error::BmpFormat));
    }
}

#[test]
fn whole_degrees_convert_exactly() {
    for degrees in (-720..=720).map(|degrees| degrees as f32) {
        assert_eq!(Angle::from(degrees.deg()), Angle::from_degrees(degrees));
    }
    assert_ne!(Angle::from(0.01.deg()), Angle::ZERO);
}
