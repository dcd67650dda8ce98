//! The workloads, with the figures that each must reach.

use oorandom::Rand32;
use texlet_bench_firmware::Task;
use texlet_reference::{AlphaMode, Blend, ColorSpace, Format, Sampler, Shape, Sprite, Table, View};
use xtask::cores::{self, Core};

use crate::aim::{Aim, Bounds, by_class};
use crate::case::{Case, Work};
use crate::program::Library;

/// The side of the frame, in pixels.
pub const FRAME: usize = 240;
const CENTER: f64 = FRAME as f64 / 2.0;

/// A named case and its targets.
pub struct Workload {
    pub name: String,
    pub case: Case,
    /// The ways to run it with texlet, each a row of the report.
    pub libraries: &'static [Library],
    /// The peer that is run beside it.
    pub peer: Option<Library>,
    /// Cores, and what the best peer takes on each, where that is quoted and not run.
    pub quoted_peers: Vec<(&'static str, f64)>,
    pub aim: Aim,
    /// The M55's own aim.
    pub m55: Option<Bounds>,
    /// The PSNR that its picture must reach, in dB.
    pub least_psnr: Option<f64>,
}

impl Workload {
    pub fn new(name: impl Into<String>, case: Case) -> Self {
        Self {
            name: name.into(),
            case,
            libraries: &[Library::Rust, Library::C],
            peer: None,
            quoted_peers: Vec::new(),
            aim: Aim::None,
            m55: None,
            least_psnr: None,
        }
    }

    fn aim(self, m4f: [f64; 2], m0: [f64; 2]) -> Self {
        let [m4f, m0] = [m4f, m0].map(Bounds::new);
        Self {
            aim: Aim::Fixed { m4f, m0 },
            ..self
        }
    }

    fn limits(self, m4f: f64, m0: f64) -> Self {
        let [m4f, m0] = [m4f, m0].map(Bounds::limit);
        Self {
            aim: Aim::Fixed { m4f, m0 },
            ..self
        }
    }

    fn on_m55(self, bounds: Bounds) -> Self {
        Self {
            m55: Some(bounds),
            ..self
        }
    }

    fn times(self, factors: Bounds, other: &'static str) -> Self {
        Self {
            aim: Aim::Times(factors, other),
            ..self
        }
    }

    fn only_in_rust(self) -> Self {
        Self {
            libraries: &[Library::Rust],
            ..self
        }
    }

    fn beside(self, peer: Library) -> Self {
        Self {
            peer: Some(peer),
            ..self
        }
    }

    fn least_psnr(self, decibels: f64) -> Self {
        Self {
            least_psnr: Some(decibels),
            ..self
        }
    }

    /// The limit and goal on `core`, unless they follow from another figure.
    pub fn fixed_bounds(&self, core: &Core) -> Option<Bounds> {
        match (self.aim, self.m55) {
            (_, Some(own)) if *core == cores::M55 => Some(own),
            (Aim::Fixed { m0, .. }, _) if *core == cores::XTENSA => Some(match &*self.name {
                "rotate-bilinear" => Bounds::limit(78.0),
                _ => m0.times(crate::aim::XTENSA_FACTOR),
            }),
            (Aim::Fixed { m4f, m0 }, _) => Some(by_class(core, m4f, m0)),
            _ => None,
        }
    }
}

#[rustfmt::skip]
pub fn all() -> Vec<Workload> {
    use Library::{Bcdec, Lvgl};
    let row = Workload::new;
    let srgb = |case| Case { color_space: ColorSpace::Srgb, ..case };
    let nearest = |case| Case { sampler: Sampler::NEAREST, ..case };
    let mipped = |anisotropy, case| Case { has_chain: true, sampler: Sampler { anisotropy, ..Sampler::TRILINEAR }, ..case };
    let of = |format, case| Case { format, ..case };
    let rotate = || sprite([256; 2], 30.0, 1.5);
    let hand = |degrees| of(Format::Bgra8, sprite([100, 9], degrees, 1.0));
    let tile = |side| Case { size: [side; 2], ..plain(Work::Draw(turned([side; 2], FRAME, 30.0, 1.0))) };
    vec![
        row("rotate-nearest", nearest(rotate())).aim([9.2, 7.0], [17.0, 12.0]).on_m55(Bounds::new([4.4, 3.3])).beside(Lvgl),
        row("rotate-bilinear", rotate()).aim([42.0, 34.0], [75.0, 56.0]).on_m55(Bounds::new([12.8, 9.6])).beside(Lvgl).least_psnr(41.0),
        row("sprite", of(Format::Bgra8, rotate())).aim([86.0, 57.0], [138.0, 110.0]).on_m55(Bounds::new([26.0, 19.6])).beside(Lvgl),
        row("floor-nearest", nearest(floor(0.0))).aim([12.0, 8.5], [24.0, 17.0]),
        row("floor-bilinear", floor(0.0)).aim([50.0, 37.0], [88.0, 65.0]),
        row("decode-bc1", of(Format::Bc1, plain(Work::Decode))).aim([6.5, 4.0], [11.0, 6.6]).beside(Bcdec),
        row("decode-bc3", of(Format::Bc3, plain(Work::Decode))).aim([11.5, 6.7], [18.0, 10.8]).beside(Bcdec),
        row("rotate-bilinear-srgb", srgb(rotate())).aim([68.0, 52.0], [132.0, 110.0]),
        row("rotate-bilinear-bc1", of(Format::Bc1, rotate())).aim([60.0, 45.0], [105.0, 80.0]),
        row("sprite-srgb", srgb(of(Format::Bgra8, rotate()))).aim([172.0, 120.0], [276.0, 220.0]),
        row("floor-rolled", floor(15.0)).aim([75.0, 50.0], [150.0, 90.0]),
        row("floor-trilinear", mipped(1, floor(0.0))).aim([95.0, 65.0], [165.0, 120.0]),
        row("floor-trilinear-srgb", srgb(mipped(1, floor(0.0)))).aim([150.0, 100.0], [290.0, 200.0]),
        row("wall-trilinear", mipped(1, wall())).times(Bounds::new([2.0, 1.3]), "floor-trilinear"),
        row("floor-aniso8", mipped(8, floor(0.0))).aim([65.0, 45.0], [130.0, 90.0]),
        row("skybox", skybox()).times(Bounds::limit(1.5), "floor-bilinear").on_m55(Bounds::limit(45.0)),
        row("tile-64", tile(64)),
        row("tile-4", tile(4)).times(Bounds::limit(1.5), "tile-64"),
        row("tile-2", tile(2)).times(Bounds::limit(1.5), "tile-64"),
        // A thin sprite's cost must follow its pixels, and not its bounding box.
        row("hand-0", hand(0.0)),
        row("hand-45", hand(45.0)).times(Bounds::limit(2.0), "hand-0"),
        lvgl_rotate(),
        row("embedded-graphics", plain(Work::Picture(centred([256; 2], 30.0, 1.5)))).limits(55.0, 100.0).only_in_rust(),
        row("remap", barrel(1)).aim([60.0, 40.0], [115.0, 75.0]),
        row("remap-grid", barrel(8)).aim([60.0, 40.0], [115.0, 75.0]),
        row("shrink-area", thumbnail()).limits(12.0, 22.0),
        row("read-bilinear", reads(Task::Read)).aim([300.0, 200.0], [2500.0, 1500.0]),
        row("read-trilinear", mipped(1, reads(Task::ReadLevel))).limits(600.0, 5000.0),
        row("read-aniso8", mipped(8, reads(Task::ReadGrad))),
        row("read-cube", reads(Task::ReadCube)),
        row("read-bytes", read_bytes()),
        row("build-mips", plain(Work::BuildMips)),
        row("build-mips-srgb", srgb(of(Format::Bgra8, plain(Work::BuildMips)))),
    ]
}

/// `rotate-bilinear` as a whole LVGL refresh, in the ten strips that LVGL advises.
fn lvgl_rotate() -> Workload {
    let case = Case {
        strip_rows: FRAME / 10,
        ..sprite([256; 2], 30.0, 1.5)
    };
    Workload {
        libraries: &[Library::CInLvgl],
        aim: Aim::HalfOfPeer,
        ..Workload::new("lvgl-rotate", case).beside(Library::LvglRefresh)
    }
}

/// Bilinear work on a 256×256 `Linear` RGB565 picture, into one RGB565 frame.
pub fn plain(work: Work) -> Case {
    Case {
        work,
        art: None,
        format: Format::Rgb565,
        size: [256; 2],
        has_chain: false,
        color_space: ColorSpace::Linear,
        alpha_mode: AlphaMode::Coverage,
        sampler: Sampler::BILINEAR,
        blend: Blend::Over,
        opacity: 255,
        tint: [255; 3],
        dither: false,
        recolor: [0; 4],
        alpha_cutoff: 0,
        target: Format::Rgb565,
        frame: [FRAME; 2],
        strip_rows: FRAME,
        span_pixels: 0,
    }
}

/// A picture of `size`, centre on centre.
pub fn centred(size: [usize; 2], degrees: f64, scale: f64) -> Sprite {
    Sprite {
        position: [CENTER; 2],
        pivot: size.map(|side| side as f64 / 2.0),
        angle: degrees.to_radians(),
        scale: [scale; 2],
        flip: [false; 2],
        region: None,
    }
}

/// A draw of such a sprite.
pub fn sprite(size: [usize; 2], degrees: f64, scale: f64) -> Case {
    Case {
        size,
        ..plain(Work::Draw(Shape::Sprite(centred(size, degrees, scale))))
    }
}

/// A fill of a square frame with a picture of `size`, turned and scaled about the centres.
pub fn turned(size: [usize; 2], frame: usize, degrees: f64, scale: f64) -> Shape {
    turned_about(0.5, size, frame, degrees, scale)
}

/// The same, where u and v are `middle` at the frame's centre.
pub fn turned_about(
    middle: f64,
    size: [usize; 2],
    frame: usize,
    degrees: f64,
    scale: f64,
) -> Shape {
    let (sin, cos) = degrees.to_radians().sin_cos();
    let row = |steps: [f64; 2], side: usize| {
        let [across, down] = steps.map(|step| step / scale / side as f64);
        [across, down, middle - (across + down) * frame as f64 / 2.0]
            .map(|part| f64::from(part as f32))
    };
    let rows = [row([cos, sin], size[0]), row([-sin, cos], size[1])];
    Shape::Affine(std::array::from_fn(|index| rows[index / 3][index % 3]))
}

/// Floors and the skybox are seen with a 60° field of view.
fn focal_length() -> f64 {
    CENTER / 30_f64.to_radians().tan()
}

/// An endless floor, seen 40° below the horizon and 30° off its grid, by a camera rolled by `roll`.
pub fn floor(roll: f64) -> Case {
    let [roll, pitch, yaw] = [roll, 40.0, 30.0].map(|degrees| degrees.to_radians().sin_cos());
    let project = |across: f64, down: f64| {
        let (x, y) = (
            (across - CENTER) / focal_length(),
            (CENTER - down) / focal_length(),
        );
        let (x, y) = (x * roll.1 - y * roll.0, x * roll.0 + y * roll.1);
        let (w, z) = (pitch.0 - y * pitch.1, pitch.1 + y * pitch.0);
        [
            8.0 * w + (x * yaw.1 + z * yaw.0) / 2.0,
            8.0 * w + (z * yaw.1 - x * yaw.0) / 2.0,
            w,
        ]
    };
    let [origin, right, below] = [project(0.0, 0.0), project(1.0, 0.0), project(0.0, 1.0)];
    let matrix = std::array::from_fn(|index| {
        let row = index / 3;
        let exact = [
            right[row] - origin[row],
            below[row] - origin[row],
            origin[row],
        ][index % 3];
        f64::from(exact as f32)
    });
    plain(Work::Draw(Shape::Perspective(matrix)))
}

/// The floor with x and y swapped, so that the level changes along a row.
fn wall() -> Case {
    let mut case = floor(0.0);
    if let Work::Draw(Shape::Perspective(matrix)) = &mut case.work {
        matrix.chunks_mut(3).for_each(|row| row.swap(0, 1));
    }
    case
}

/// A view turned 30° and raised 20°, which takes in three faces and the corner where they meet.
fn skybox() -> Case {
    let [(sin_yaw, cos_yaw), (sin_pitch, cos_pitch)] =
        [30_f64, 20.0].map(|degrees| degrees.to_radians().sin_cos());
    let rotation = [
        [cos_yaw, sin_yaw * sin_pitch, sin_yaw * cos_pitch],
        [0.0, cos_pitch, -sin_pitch],
        [-sin_yaw, cos_yaw * sin_pitch, cos_yaw * cos_pitch],
    ];
    plain(Work::Skybox(View {
        rotation,
        focal_length: focal_length(),
        center: [CENTER; 2],
    }))
}

/// A camera's frame shrunk to 96×72 by the area filter. It is counted by the texel.
fn thumbnail() -> Case {
    let size = [320, 240];
    Case {
        size,
        ..plain(Work::Draw(Shape::AreaSprite(centred(size, 0.0, 0.3))))
    }
}

/// Straightens a picture from a lens that pulls its corners in by a fifth.
fn barrel(spacing: usize) -> Case {
    let table = Table::from_fn([0; 2], [FRAME; 2], spacing, |center| {
        let [x, y] = center.map(|at| at / CENTER - 1.0);
        [x, y].map(|part| 0.5 + 0.5 * part * (1.0 - 0.1 * (x * x + y * y)))
    });
    plain(Work::Remap(table))
}

/// Scattered reads in one batch.
fn read_bytes() -> Case {
    let mut random = Rand32::new(1);
    let mut point = || [(); 2].map(|()| random.rand_range(0..1 << 16) as i32);
    plain(Work::ReadBytes((0..1024).map(|_| point()).collect()))
}

/// Scattered reads. With derivatives, each footprint is 7.5 by 2.2 texels: four trilinear taps.
fn reads(task: Task) -> Case {
    let mut random = Rand32::new(1);
    let mut point = || {
        let [a, b, c] = [(); 3].map(|()| random.rand_float());
        let (sin, cos) = (c * std::f32::consts::TAU).sin_cos();
        let [major, minor] = [7.5 / 256.0, 2.2 / 256.0];
        match task {
            Task::ReadGrad => [a, b, major * cos, major * sin, -minor * sin, minor * cos],
            Task::ReadCube => [a - 0.5, b - 0.5, c - 0.5, 0.0, 0.0, 0.0],
            _ => [a, b, 4.0 * c, 0.0, 0.0, 0.0],
        }
    };
    plain(Work::Read(task, (0..1024).map(|_| point()).collect()))
}
