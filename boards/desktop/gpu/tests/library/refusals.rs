//! What a GPU refuses gives the right picture or texlet's own error, never a panic.

use texlet::{
    AlphaMode, Cube, CubeEdges, CubeLayout, Filter, Format, MipFilter, Paint, Rect, Sampler,
    Sprite, Target, TargetFormat, Texture, Wrap,
};
use texlet_conformance::Picture;
use texlet_gpu::wgpu::{self, TextureFormat};
use texlet_gpu::{Error, Gap, Gpu, Painter, Read, Way};

use crate::GPU;

/// A device with nothing beyond what WebGPU promises.
fn plain_gpu() -> Gpu {
    let adapter =
        pollster::block_on(wgpu::Instance::default().request_adapter(&Default::default())).unwrap();
    let (device, queue) = pollster::block_on(adapter.request_device(&Default::default())).unwrap();
    Gpu::from_device(device, queue)
}

/// Reads every seventh texel's centre the hardware way, and returns the format that was uploaded.
fn check_texels(gpu: &Gpu, texture: &Texture) -> TextureFormat {
    let uploaded = gpu.upload(texture, Way::Hardware).unwrap();
    let (width, height) = (texture.width(), texture.height());
    let center = |index: u32| {
        [
            ((index % width) as f32 + 0.5) / width as f32,
            ((index / width) as f32 + 0.5) / height as f32,
        ]
    };
    let places: Vec<_> = (0..width * height).step_by(7).map(center).collect();
    let reads: Vec<_> = places
        .iter()
        .map(|&[u, v]| Read::Level([u, v, 0.0], 0.0))
        .collect();
    let answers = gpu
        .sample(&gpu.bind(&uploaded, &Sampler::NEAREST).unwrap(), &reads)
        .unwrap();
    for (uv, answer) in places.into_iter().zip(answers) {
        let expected = texture.sample(&Sampler::NEAREST, uv);
        let is_close = (0..4).all(|c| (answer[c] - expected[c]).abs() <= 9.0 / 255.0);
        assert!(
            is_close,
            "{texture:?} at {uv:?}: {answer:?}, not {expected:?}"
        );
    }
    uploaded.texture().format()
}

fn blocks(format: Format, size: [u32; 2]) -> Picture {
    Picture {
        alpha_mode: AlphaMode::Separate,
        padding: 3,
        ..Picture::plain(format, size)
    }
}

#[test]
fn blocks_stay_blocks_only_where_the_device_takes_them() {
    let takes_blocks = GPU
        .device()
        .features()
        .contains(wgpu::Features::TEXTURE_COMPRESSION_BC);
    let plain = plain_gpu();
    for format in [Format::BC1, Format::BC1A, Format::BC2, Format::BC3] {
        for size in [[250, 250], [252, 250], [1, 1]] {
            assert!(!check_texels(&GPU, &blocks(format, size).store().texture()).is_compressed());
        }
        let stored = blocks(format, [12, 8]).store();
        assert_eq!(
            check_texels(&GPU, &stored.texture()).is_compressed(),
            takes_blocks
        );
        assert!(!check_texels(&plain, &stored.texture()).is_compressed());
    }
}

#[test]
fn a_texture_past_the_device_s_limit_is_refused_by_size() {
    let row = Texture::new(Format::L8, 8193, 1, &[0; 8193]).unwrap();
    for way in Way::ALL {
        let error = plain_gpu().upload(&row, way).unwrap_err();
        assert_eq!(
            error.to_string(),
            "the texture has a side of 8193 but this GPU takes at most 8192"
        );
    }
}

/// Vulkan promises only 4000 samplers, and each of these draws binds two.
#[test]
fn a_long_list_of_draws_stays_within_webgpu_s_limits() {
    const COUNT: usize = 2100;
    let mut painter = Painter::new(&plain_gpu(), Way::Hardware);
    let paint = Paint::new(TargetFormat::L8);
    for x in 0..COUNT {
        let sprite = Sprite {
            position: [x as f32, 0.0],
            ..Sprite::DEFAULT
        };
        painter.sprite(&Texture::BLANK, &paint, &sprite).unwrap();
    }
    // A strip at the end, since lavapipe takes its time over each draw.
    let mut pixels = [0; 4];
    let strip = Target::new(paint.target, 4, 1, &mut pixels).unwrap();
    painter
        .render(&mut strip.at(COUNT as i32 - 3, 0).unwrap())
        .unwrap();
    assert_eq!(pixels, [255, 255, 255, 0]);
}

#[test]
fn a_sampler_that_webgpu_lacks_is_an_error_to_bind_and_exact_to_draw() {
    let bordered = Sampler::DEFAULT.with_wrap(Wrap::Repeat, Wrap::Border);
    let anisotropic = Sampler::DEFAULT.with_anisotropy(4).unwrap();
    let (linear, nearest) = (Filter::Linear, Filter::Nearest);
    let stored = blocks(Format::BC1, [8, 8]).store();
    let texture = stored.texture();
    for (gpu, sampler, gap) in [
        (
            &*GPU,
            anisotropic.with_filters(nearest, linear, MipFilter::Linear),
            Gap::NearestAnisotropy,
        ),
        (
            &*GPU,
            anisotropic.with_filters(linear, nearest, MipFilter::None),
            Gap::NearestAnisotropy,
        ),
        (
            &*GPU,
            anisotropic.with_filters(linear, linear, MipFilter::Nearest),
            Gap::NearestAnisotropy,
        ),
        (
            &*GPU,
            bordered.with_border([255, 0, 0, 255]),
            Gap::BorderColor,
        ),
        (&*GPU, bordered, Gap::BorderAroundBc1),
        (&plain_gpu(), bordered, Gap::Border),
    ] {
        let bound = gpu.bind(&gpu.upload(&texture, Way::Hardware).unwrap(), &sampler);
        assert!(
            matches!(bound, Err(Error::Unsupported(found)) if found == gap),
            "{gap:?}: {bound:?}"
        );

        let [exact, hardware] = Way::ALL.map(|way| {
            let (mut painter, mut pixels) = (Painter::new(gpu, way), [0; 4 * 8 * 8]);
            let paint = Paint {
                sampler,
                ..Paint::new(TargetFormat::RGBA8)
            };
            painter
                .affine(&texture, &paint, [0.4, 0.0, 0.0, 0.02, 0.17, -0.2])
                .unwrap();
            painter
                .render(&mut Target::new(paint.target, 8, 8, &mut pixels).unwrap())
                .unwrap();
            (pixels, Vec::from_iter(painter.gaps().clone()))
        });
        assert_eq!(hardware, (exact.0, vec![gap]));
        assert!(exact.0 != [0; _] && exact.1.is_empty());
    }
}

#[test]
fn regions_and_held_edges_are_left_to_the_exact_way() {
    let cube = Cube::new(&[Texture::BLANK; 6], CubeLayout::SeenFromOutside).unwrap();
    let held = GPU
        .upload(&cube.with_edges(CubeEdges::Held), Way::Hardware)
        .unwrap();
    assert!(matches!(
        GPU.bind(&held, &Sampler::DEFAULT),
        Err(Error::Unsupported(Gap::HeldCubeEdges))
    ));

    let mut painter = Painter::new(&GPU, Way::Hardware);
    let sprite = Sprite {
        region: Some(Rect::new(0, 0, 1, 1)),
        ..Sprite::DEFAULT
    };
    painter
        .sprite(&Texture::BLANK, &Paint::new(TargetFormat::L8), &sprite)
        .unwrap();
    assert!(painter.gaps().contains(&Gap::Region));

    let mismatch = painter.render(&mut Target::new(TargetFormat::RGB8, 1, 1, &mut [0; 3]).unwrap());
    assert!(matches!(
        mismatch,
        Err(Error::Texlet(texlet::Error::TargetMismatch))
    ));
}

#[test]
fn nan_reads_as_zero_and_huge_numbers_read_some_texel() {
    let stored = Picture {
        levels: 3,
        ..Picture::plain(Format::RGB8, [5, 3])
    }
    .store();
    let texture = stored.texture();
    let sampler = Sampler::DEFAULT.with_anisotropy(16).unwrap();
    let binding = GPU
        .bind(&GPU.upload(&texture, Way::Exact).unwrap(), &sampler)
        .unwrap();
    assert!(GPU.sample(&binding, &[]).unwrap().is_empty());

    let numbers = [
        f32::NAN,
        0.0,
        1e-42,
        1000.25,
        -0.75,
        f32::MAX,
        f32::NEG_INFINITY,
    ];
    for number in numbers {
        let (place, along) = ([number, 0.3, 0.0], [number, number, 0.0]);
        let reads = [
            Read::Level(place, number),
            Read::Grad(place, along, [0.0; 3]),
        ];
        let answers = GPU.sample(&binding, &reads).unwrap();
        assert!(
            answers
                .as_flattened()
                .iter()
                .all(|part| (0.0..=1.001).contains(part)),
            "{number}: {answers:?}"
        );
        if number.is_nan() || number.abs() < 2000.0 {
            let expected = texture.sample_level(&sampler, [number, 0.3], number);
            assert!(
                (0..4).all(|c| (answers[0][c] - expected[c]).abs() < 1e-3),
                "{number}"
            );
        }
    }
}
