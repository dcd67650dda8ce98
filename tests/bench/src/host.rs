//! The host's rows: one thread's speed on 1024×1024 pictures, beside peers timed in the same run.
//!
//! They take the CPU's widest vectors. `TEXLET_VECTOR_BITS=256` in the environment times AVX2.

use std::collections::{BTreeMap, HashMap};
use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use serde::Serialize;
use texlet_reference::{AlphaMode, Blend, ColorSpace, Format, Sampler, Shape, Sprite};
use xshell::{Shell, cmd};
use xtask::{dist, firmware, out_dir, root};

use crate::case::{Case, Work};
use crate::program::{bcdec_archive, c_file, figures_and_output};
use crate::report::rounded;
use crate::summary::figure;
use crate::workloads;

const SIDE: usize = 1024;

/// Code that can do a job on the host.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Library {
    Texlet,
    OpenCv,
    Pixman,
    Lavapipe,
    Bcdec,
}

impl Library {
    fn name(self) -> &'static str {
        match self {
            Self::Texlet => "texlet",
            Self::OpenCv => "OpenCV",
            Self::Pixman => "pixman",
            Self::Lavapipe => "lavapipe",
            Self::Bcdec => "bcdec_rs",
        }
    }
}

pub struct Workload {
    pub name: &'static str,
    case: Case,
    peers: &'static [Library],
    /// The limit and the goal, as multiples of the best peer's speed.
    aim: Option<[f64; 2]>,
}

/// One workload's speeds, in millions of pixels a second.
#[derive(Serialize)]
pub struct Row {
    pub workload: &'static str,
    core: &'static str,
    pub mpixel_s: f64,
    pub peers: BTreeMap<&'static str, f64>,
    pub limit: Option<f64>,
    pub goal: Option<f64>,
}

#[rustfmt::skip]
pub fn workloads() -> Vec<Workload> {
    use Library::{Bcdec, Lavapipe, OpenCv, Pixman};
    // Peers filter four separate channels and replace the target, so texlet is asked for the same.
    let plain = |format, work| Case {
        format, size: [SIDE; 2], alpha_mode: AlphaMode::Separate, blend: Blend::Replace,
        target: Format::Rgba8, frame: [SIDE; 2], strip_rows: SIDE, ..workloads::plain(work)
    };
    let rotate = |format| plain(format, Work::Draw(workloads::turned([SIDE; 2], SIDE, 30.0, 1.5)));
    let floor = |anisotropy, color_space| Case {
        has_chain: true, color_space, sampler: Sampler { anisotropy, ..Sampler::TRILINEAR },
        ..plain(Format::Rgba8, Work::Draw(Shape::Perspective([1.0, 0.0, -512.0, 0.0, 0.0, 1024.0, 0.0, 1.0, 32.0])))
    };
    // The same floor, with its horizon turned 15° about the centre.
    let (sin, cos) = 15_f64.to_radians().sin_cos();
    let rolled = [cos, sin, -512.0 * (cos + sin), 0.0, 0.0, 1024.0, -sin, cos, 544.0 - 512.0 * (cos - sin)];
    let rolled = Work::Draw(Shape::Perspective(rolled.map(|part| f64::from(part as f32))));
    let sprite = |target| {
        let (position, pivot) = ([SIDE as f64 / 2.0; 2], [500.0; 2]);
        let sprite = Sprite { position, pivot, angle: 30_f64.to_radians(), scale: [1.5; 2], flip: [false; 2], region: None };
        Case {
            size: [1000; 2], color_space: ColorSpace::Srgb, alpha_mode: AlphaMode::Coverage, blend: Blend::Over, target,
            ..plain(Format::Bgra8, Work::Draw(Shape::Sprite(sprite)))
        }
    };
    let row = |name, case, peers, aim| Workload { name, case, peers, aim: Some(aim) };
    let watched = |name, case, peers| Workload { name, case, peers, aim: None };
    vec![
        row("rotate-bilinear", rotate(Format::Rgba8), &[OpenCv, Pixman, Lavapipe][..], [1.2, 2.0]),
        row("floor-trilinear", floor(1, ColorSpace::Linear), &[Lavapipe], [2.0, 3.0]),
        row("floor-trilinear-srgb", floor(1, ColorSpace::Srgb), &[Lavapipe], [1.5, 2.0]),
        row("floor-aniso16", floor(16, ColorSpace::Linear), &[Lavapipe], [2.0, 3.0]),
        row("rotate-bilinear-bc1", rotate(Format::Bc1), &[Lavapipe], [2.0, 3.0]),
        row("decode-bc1", plain(Format::Bc1, Work::Decode), &[Bcdec], [2.0, 3.0]),
        row("decode-bc3", plain(Format::Bc3, Work::Decode), &[Bcdec], [2.0, 3.0]),
        watched("floor-trilinear-rolled", Case { work: rolled, ..floor(1, ColorSpace::Linear) }, &[Lavapipe]),
        watched("sprite-srgb", sprite(Format::Bgra8), &[]),
        watched("sprite-srgb-rgb565", sprite(Format::Rgb565), &[]),
    ]
}

/// Times each workload, beside its peers if `with_peers`.
pub fn measure(sh: &Shell, workloads: &[Workload], with_peers: bool) -> Result<Vec<Row>> {
    let mut harnesses = HashMap::new();
    let mut rows = Vec::new();
    for workload in workloads {
        let case = workload.case.prepare();
        let mut speed = |library: Library| -> Result<f64> {
            let harness = match harnesses.get(&library) {
                Some(built) => built,
                None => &*harnesses.entry(library).or_insert(build(sh, library)?),
            };
            let run = cmd!(sh, "{harness}")
                .env("LP_NUM_THREADS", "1")
                .stdin(&case.input)
                .ignore_status()
                .output()?;
            ensure!(
                run.status.success(),
                "it failed: {}",
                String::from_utf8_lossy(&run.stderr)
            );
            let ([microseconds, _], output) = figures_and_output(&run.stdout)?;
            match library {
                Library::Texlet => case.check(output)?,
                _ => case.check_peer(output)?,
            }
            Ok(rounded((SIDE * SIDE) as f64 / f64::from(microseconds)))
        };
        let mut named_speed = |&library: &Library| {
            let figure = speed(library)
                .with_context(|| format!("{} by {}", workload.name, library.name()))?;
            Ok((library.name(), figure))
        };
        let (_, mpixel_s) = named_speed(&Library::Texlet)?;
        let peers: BTreeMap<_, _> = workload
            .peers
            .iter()
            .filter(|_| with_peers)
            .map(named_speed)
            .collect::<Result<_>>()?;
        let best = peers.values().copied().reduce(f64::max);
        let [limit, goal] = [0, 1].map(|index| Some(rounded(workload.aim?[index] * best?)));
        rows.push(Row {
            workload: workload.name,
            core: "host",
            mpixel_s,
            peers,
            limit,
            goal,
        });
    }
    Ok(rows)
}

impl Row {
    pub fn is_slow(&self) -> bool {
        self.limit.is_some_and(|limit| self.mpixel_s < limit)
    }

    /// Each peer's name and speed.
    pub fn peers_text(&self) -> String {
        let texts: Vec<_> = self
            .peers
            .iter()
            .map(|(name, speed)| format!("{name} {speed:.1}"))
            .collect();
        texts.join(", ")
    }
}

pub fn print(rows: &[Row]) {
    println!(
        "\n{:<28}{:>10} {:>7} {:>7}",
        "host", "Mpixel/s", "limit", "goal"
    );
    for row @ Row {
        workload,
        mpixel_s,
        limit,
        goal,
        ..
    } in rows
    {
        let verdict = match goal {
            None => "",
            Some(goal) if mpixel_s >= goal => "goal",
            _ if row.is_slow() => "SLOW",
            _ => "ok",
        };
        let (limit, goal) = (figure(*limit), figure(*goal));
        println!(
            "{workload:<28}{mpixel_s:>10.1} {limit:>7} {goal:>7}  {verdict:<4}  {}",
            row.peers_text()
        );
    }
}

/// Links the host's harness with `library`.
fn build(sh: &Shell, library: Library) -> Result<PathBuf> {
    let parts: Vec<OsString> = match library {
        Library::Texlet => vec![
            "-Iinclude".into(),
            c_file("texlet_job.c"),
            dist::archive(sh, None)?.into(),
            "-lm".into(),
        ],
        Library::OpenCv => {
            let libraries = ["-lopencv_imgproc", "-lopencv_core", "-lstdc++"].map(OsString::from);
            [
                &[
                    "-isystem/usr/include/opencv4".into(),
                    c_file("opencv_job.cpp"),
                ][..],
                &libraries,
            ]
            .concat()
        }
        Library::Pixman => vec![
            "-isystem/usr/include/pixman-1".into(),
            c_file("pixman_job.c"),
            "-lpixman-1".into(),
        ],
        Library::Lavapipe => {
            // The work is done in the driver, so wgpu needs no optimising.
            cmd!(
                sh,
                "cargo rustc --quiet --package texlet-bench-lavapipe --crate-type cdylib"
            )
            .quiet()
            .run()?;
            vec![
                root()
                    .join("target/debug/libtexlet_bench_lavapipe.so")
                    .into(),
            ]
        }
        Library::Bcdec => vec![bcdec_archive(sh, &dist::Archive::host(sh)?.rust_target)?.into()],
    };
    let (program, main) = (
        out_dir("bench/host")?.join(library.name()),
        c_file("host_harness.c"),
    );
    cmd!(
        sh,
        "cc -O2 -Wl,--gc-sections -o {program} {main} {parts...}"
    )
    .args(firmware::WARNINGS)
    .quiet()
    .run()?;
    Ok(program)
}
