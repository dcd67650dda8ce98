//! `--cliffs`: a search for slow corners, over every format, target and colour space, with seeded
//! choices of everything else.

use anyhow::{Context, Result};
use oorandom::Rand32;
use texlet_reference::{AlphaMode, ColorSpace, Filter, Format, MipFilter, Sampler, Shape, Wrap};

use crate::case::{Case, Work};
use crate::program::{self, Builder, Library};
use crate::workloads::{self, FRAME};

const SOURCES: &str =
    "rgba8 bgra8 bgrx8 rgb8 bgr8 rg8 r8 l8 a8 rgb565 rgb565-be rgb565a8 i4 i8 bc1 bc1a bc2 bc3";
const TARGETS: &str = "rgb565 rgb565-be rgb8 bgr8 rgba8 bgra8 bgrx8 l8";
const SHOWN: usize = 10;
/// Checking every pixel of so many frames would take far longer than drawing them.
const CHECKED_PIXEL_STEP: usize = 61;

/// The question that a case helps to answer.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Frame,
    Icon,
    Strips,
    Other,
}

const HEADINGS: [(Kind, &str); 4] = [
    (
        Kind::Frame,
        "Bilinear full frames at scales from 1/2: at most 172 in Linear, 260 in Srgb",
    ),
    (Kind::Icon, "32x32 icons: at most twice a full frame"),
    (
        Kind::Strips,
        "10-row strips: at most 15% above a full frame",
    ),
    (
        Kind::Other,
        "Any filter, scale and strip, and 16x16 icons: no limit",
    ),
];

struct Finding {
    kind: Kind,
    per_pixel: f64,
    limit: Option<f64>,
    description: String,
}

/// Prints the worst rows of each kind.
pub fn print(builder: &mut Builder, library: Library, seed: u64) -> Result<()> {
    let (core, elf) = (builder.core, builder.harness(library)?);
    let mut combinations = Vec::new();
    for source in SOURCES.split(' ').map(Format::from_name) {
        for target in TARGETS.split(' ').map(Format::from_name) {
            for space in [ColorSpace::Linear, ColorSpace::Srgb] {
                combinations.push((
                    source,
                    target,
                    space,
                    Rand32::new(seed << 32 | combinations.len() as u64),
                ));
            }
        }
    }
    let measure = |case: &Case| -> Result<f64> {
        let prepared = case.prepare();
        let measured = program::measure(core, &elf, &prepared.input)?;
        prepared.check_pixels(&measured.output, CHECKED_PIXEL_STEP)?;
        Ok(f64::from(measured.instructions) / prepared.units())
    };
    let findings = xtask::in_parallel(
        builder.sh,
        &combinations,
        |_, &(source, target, space, mut random)| {
            explore(source, target, space, &mut random, |case| {
                measure(case).with_context(|| describe(case))
            })
        },
    )?;

    let mut findings: Vec<_> = findings.into_iter().flatten().collect();
    let badness = |finding: &Finding| finding.per_pixel / finding.limit.unwrap_or(1.0);
    findings.sort_by(|a, b| badness(b).total_cmp(&badness(a)));
    for (kind, heading) in HEADINGS {
        let rows: Vec<_> = findings
            .iter()
            .filter(|finding| finding.kind == kind)
            .collect();
        let over = rows
            .iter()
            .filter(|row| row.limit.is_some_and(|limit| row.per_pixel > limit))
            .count();
        println!(
            "\n{} {}. {heading}. {over} of {} are over.",
            core.name,
            library.name(),
            rows.len()
        );
        for row in rows.iter().take(SHOWN) {
            let limit = row
                .limit
                .map_or(String::new(), |limit| format!("{limit:.1}"));
            println!("{:8.1} {limit:>7}  {}", row.per_pixel, row.description);
        }
    }
    Ok(())
}

fn explore(
    format: Format,
    target: Format,
    color_space: ColorSpace,
    random: &mut Rand32,
    measure: impl Fn(&Case) -> Result<f64>,
) -> Result<Vec<Finding>> {
    use AlphaMode::{Coverage, Ignored, Premultiplied, Separate};
    let alpha_mode = pick(
        random,
        &[Coverage, Coverage, Premultiplied, Separate, Ignored],
    );
    let wrap = [pick(
        random,
        &[Wrap::Repeat, Wrap::Mirror, Wrap::Clamp, Wrap::Border],
    ); 2];
    let degrees = f64::from(random.rand_range(0..72) * 5);
    let size = pick(random, &[[256, 256], [64, 64], [250, 190], [75, 100]]);
    let styled = |case| Case {
        format,
        target,
        color_space,
        alpha_mode,
        sampler: Sampler {
            wrap,
            ..Sampler::BILINEAR
        },
        ..case
    };

    let mut findings = Vec::new();
    let mut add = |kind, limit, case: Case| -> Result<()> {
        findings.push(Finding {
            kind,
            per_pixel: measure(&case)?,
            limit,
            description: describe(&case),
        });
        Ok(())
    };
    let frame_limit = Some(if color_space == ColorSpace::Linear {
        172.0
    } else {
        260.0
    });
    add(
        Kind::Frame,
        frame_limit,
        styled(fill(
            size,
            degrees,
            pick(random, &[0.5, 0.7, 1.0, 1.5, 3.0, 8.0]),
        )),
    )?;

    if random.rand_range(0..3) == 0 {
        let sampler = Sampler {
            wrap,
            ..pick(
                random,
                &[Sampler::NEAREST, Sampler::BILINEAR, Sampler::TRILINEAR],
            )
        };
        let scale = pick(random, &[0.125, 0.3, 0.7, 1.0, 8.0]);
        let shapes = [
            fill(size, degrees, scale),
            workloads::sprite([16; 2], degrees, 1.0),
        ];
        let case = styled(shapes[random.rand_range(0..2) as usize].clone());
        add(
            Kind::Other,
            None,
            Case {
                sampler,
                has_chain: true,
                strip_rows: pick(random, &[1, 4, 16, 40]),
                ..case
            },
        )?;
    }
    if random.rand_range(0..3) == 0 {
        // It is just large enough to cover the frame at any angle.
        let whole = styled(workloads::sprite([344; 2], degrees, 1.0));
        let per_pixel = measure(&whole)?;
        add(
            Kind::Icon,
            Some(2.0 * per_pixel),
            styled(workloads::sprite([32; 2], degrees, 1.0)),
        )?;
        add(
            Kind::Strips,
            Some(1.15 * per_pixel),
            Case {
                strip_rows: 10,
                ..whole
            },
        )?;
    }
    Ok(findings)
}

fn fill(size: [usize; 2], degrees: f64, scale: f64) -> Case {
    Case {
        size,
        ..workloads::plain(Work::Draw(workloads::turned(size, FRAME, degrees, scale)))
    }
}

fn describe(case: &Case) -> String {
    let Case {
        format,
        size: [width, height],
        target,
        color_space,
        alpha_mode,
        sampler,
        strip_rows,
        ..
    } = case;
    let shape = match case.work {
        Work::Draw(Shape::Sprite(sprite)) => format!("sprite at {:.0}°", sprite.angle.to_degrees()),
        Work::Draw(Shape::Affine([cos, sin, ..])) => {
            let scale = 1.0 / (cos.hypot(sin) * *width as f64);
            format!(
                "{:?} fill at {:.0}°, scale {scale:.2}",
                sampler.wrap[0],
                sin.atan2(cos).to_degrees()
            )
        }
        _ => unreachable!("the search makes only sprites and fills"),
    };
    let filter = match (sampler.mag, sampler.mip) {
        (Filter::Nearest, _) => "nearest",
        (_, MipFilter::None) => "bilinear",
        _ => "trilinear",
    };
    format!(
        "{format:?} {width}x{height} to {target:?}, {color_space:?}, {alpha_mode:?}, {filter}, {shape}, {strip_rows}-row strips"
    )
}

fn pick<T: Copy>(random: &mut Rand32, choices: &[T]) -> T {
    choices[random.rand_range(0..choices.len() as u32) as usize]
}
