//! Random textures, samplers and paints.

use texlet::{
    AlphaMode, Angle, Blend, ColorSpace, Error, Filter, Format, MAX_SIZE, MipFilter, Origin, Paint,
    Planes, Sampler, TargetFormat, Texture, UvTransform, Wrap, full_chain_levels,
};

use super::random::Random;

/// The sources that have fused kernels, each as often as it should be drawn.
const TUNED_FORMATS: &[Format] = &[
    Format::RGB565,
    Format::RGB565,
    Format::RGB565,
    Format::RGB565_BE,
    Format::RGB565_BE,
    Format::RGBA8,
    Format::BGRX8,
    Format::BGRA8,
    Format::BGRA8,
    Format::RGB565A8,
    Format::A8,
    Format::I8,
    Format::BC1,
    Format::BC1A,
    Format::BC2,
    Format::BC3,
];

/// Everything about a texture but its texels.
#[derive(Clone, Copy, Debug)]
pub struct Source {
    pub format: Format,
    pub size: [u32; 2],
    pub levels: u32,
    pub row_padding: usize,
    color_space: ColorSpace,
    alpha_mode: AlphaMode,
    pub transform: Option<UvTransform>,
}

impl Source {
    /// A `tuned` source keeps mostly to what the fused kernels take.
    pub fn random(random: &mut Random, tuned: bool) -> Self {
        let most = if random.percent(3) { 256 } else { 64 };
        let powers_of_two = random.percent(55);
        let mut size = [(); 2].map(|()| match powers_of_two {
            true => most >> random.pick(&[0, 0, 0, 1, 1, 2, 3, 5, 6]),
            false => random.within(1..most + 1),
        });
        let rare = if tuned { 12 } else { 50 };
        let mut row_padding = match random.percent(rare) {
            true => random.pick(&[1, 2, 3, 4, 8, 12]),
            false => 0,
        };
        let format = random.pick(if tuned { TUNED_FORMATS } else { Format::ALL });
        // The longest sides, and strides on both sides of what a halfword holds.
        if random.percent(1) {
            let (long, short) = (MAX_SIZE - random.within(0..2), random.within(2..4));
            let stride = random.pick(&[32764, 32767, 32768, 65536]);
            (size, row_padding) = random.pick(&[
                ([long, short], 0),
                ([short, long], 0),
                ([size[0], short], stride - format.row_bytes(size[0])),
            ]);
        }
        let chain = full_chain_levels(size[0], size[1]);
        let part_chain = random.within(1..chain + 1);
        Self {
            format,
            size,
            levels: random.pick(&[1, part_chain, chain, chain]),
            row_padding,
            color_space: random.pick(&[ColorSpace::Linear, ColorSpace::Linear, ColorSpace::Srgb]),
            alpha_mode: match random.percent(rare) {
                true => random.pick(&[
                    AlphaMode::Premultiplied,
                    AlphaMode::Separate,
                    AlphaMode::Ignored,
                ]),
                false => AlphaMode::Coverage,
            },
            transform: random.percent(rare / 2).then(|| UvTransform {
                offset: [(); 2].map(|()| random.real(-1.0, 1.0)),
                repeat: [(); 2].map(|()| random.scale()),
                rotation: angle(random),
                center: [0.5; 2],
            }),
        }
    }

    /// Makes the texture, of random texels, in parts of `free`.
    pub fn texture<'a>(
        &self,
        random: &mut Random,
        free: &mut &'a mut [u8],
    ) -> Result<Texture<'a>, Error> {
        let mut filled = |length: usize| -> &'a [u8] {
            let bytes = random.place(free, length);
            random.fill(bytes);
            bytes
        };
        let Self {
            format,
            size: [width, height],
            levels,
            row_padding,
            ..
        } = *self;
        let whole = format.payload_bytes(width, height, levels)?;
        let texture = if row_padding == 0 {
            Texture::from_levels(format, width, height, levels, filled(whole))?
        } else {
            let rows = if format.is_compressed() {
                height.div_ceil(4)
            } else {
                height
            };
            let plane_bytes =
                |row_bytes: usize| (row_bytes + row_padding) * rows as usize - row_padding;
            let extra_bytes = match format == Format::RGB565A8 {
                true => plane_bytes(width as usize),
                false => format.palette_bytes(),
            };
            let planes = Planes {
                format,
                width,
                height,
                pixels: filled(plane_bytes(format.row_bytes(width))),
                stride: format.row_bytes(width) + row_padding,
                extra: filled(extra_bytes),
                extra_stride: width as usize + row_padding,
            };
            let mips = filled(whole - format.payload_bytes(width, height, 1)?);
            Texture::from_planes(&planes)?.with_mips(mips, levels)?
        };
        let texture = texture
            .with_color_space(self.color_space)
            .with_alpha_mode(self.alpha_mode);
        self.transform
            .map_or(Ok(texture), |transform| texture.with_transform(&transform))
    }
}

/// Often a whole number of quarter turns.
pub fn angle(random: &mut Random) -> Angle {
    let any = random.any_real(0.0, 360.0);
    Angle::from_degrees(if random.percent(25) {
        random.pick(&[0.0, 0.0, 90.0, 180.0, 270.0])
    } else {
        any
    })
}

pub fn paint(random: &mut Random, tuned: bool) -> Paint {
    let targets: &[_] = match tuned && random.percent(85) {
        true => &[TargetFormat::RGB565, TargetFormat::RGB565_BE],
        false => TargetFormat::ALL,
    };
    let mut paint = Paint::new(random.pick(targets));
    paint.sampler = sampler(random, tuned).expect("every choice is in range");
    paint.blend = random.pick(&[Blend::Over, Blend::Over, Blend::Replace]);
    let [red, green, blue, opacity] = random.bytes();
    if random.percent(if tuned { 10 } else { 40 }) {
        paint.opacity = opacity;
    }
    if !tuned && random.percent(40) {
        paint.tint = [red, green, blue];
    }
    paint.dither = !tuned && random.percent(40);
    paint
}

fn sampler(random: &mut Random, tuned: bool) -> Result<Sampler, Error> {
    let wraps = [
        Wrap::Repeat,
        Wrap::Repeat,
        Wrap::Repeat,
        Wrap::Clamp,
        Wrap::Mirror,
        Wrap::Border,
        Wrap::Border,
    ];
    let [u, v] = [(); 2].map(|()| random.pick(&wraps));
    let mut sampler = random
        .pick(&[
            Sampler::NEAREST,
            Sampler::BILINEAR,
            Sampler::BILINEAR,
            Sampler::TRILINEAR,
            Sampler::TRILINEAR,
        ])
        .with_wrap(u, if tuned { u } else { v })
        .with_border(random.bytes());
    if random.percent(20) {
        sampler = sampler.with_anisotropy(random.within(2..17))?;
    }
    if random.percent(if tuned { 10 } else { 50 }) {
        let [mag, min] = [(); 2].map(|()| random.pick(&[Filter::Nearest, Filter::Linear]));
        let least = random.real(-2.0, 2.0);
        sampler = sampler
            .with_filters(
                mag,
                min,
                random.pick(&[MipFilter::None, MipFilter::Nearest, MipFilter::Linear]),
            )
            .with_origin(random.pick(&[Origin::TopLeft, Origin::BottomLeft]))
            .with_bias(random.real(-2.0, 2.0))?
            .with_level_range(least, least + random.real(0.0, 8.0))?;
    }
    Ok(sampler)
}
