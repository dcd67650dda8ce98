//! `--cliffs`: a search for slow corners, over every format, target and colour space, with seeded
//! choices of everything else.

use anyhow::{Context, Result, ensure};
use oorandom::Rand32;
use texlet_reference::{AlphaMode, ColorSpace, Filter, Format, MipFilter, Sampler, Shape, Wrap};
use xshell::Shell;
use xtask::cores;

use crate::case::{Case, Work};
use crate::options::Options;
use crate::program::{self, Builder, Library};
use crate::workloads::{self, FRAME};
use crate::{manual, profile, report};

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

#[rustfmt::skip]
const HEADINGS: [(Kind, &str, &str); 4] = [
    (Kind::Frame, "Bilinear full frames at scales from ½", "172 in `Linear`, 260 in `Srgb`"),
    (Kind::Icon, "32×32 icons", "twice a full frame"),
    (Kind::Strips, "10-row strips", "15% above a full frame"),
    (Kind::Other, "Any filter, scale and strip, and 16×16 icons", "none"),
];

struct Finding {
    kind: Kind,
    case: Case,
    per_pixel: f64,
    limit: Option<f64>,
}

/// Prints the worst rows of each kind.
pub fn run(builder: &mut Builder, library: Library, seed: u64, options: &Options) -> Result<()> {
    let (sh, core, elf) = (builder.sh, builder.core, builder.harness(library)?);
    let findings = search(sh, seed, &options.cases, |case| {
        let prepared = case.prepare();
        let measured = program::measure(core, &elf, &prepared.input)?;
        prepared.check_pixels(&measured.output, CHECKED_PIXEL_STEP)?;
        Ok(f64::from(measured.instructions) / prepared.units())
    })?;

    if options.json {
        let row = |finding: &Finding| {
            serde_json::to_string(&serde_json::json!({
                "case": describe(&finding.case),
                "core": core.name,
                "interface": library.name(),
                "per_pixel": finding.per_pixel,
                "limit": finding.limit,
            }))
        };
        print!("{}", report::json_array(findings.iter().map(row))?);
        return Ok(());
    }

    let mut summary = vec![manual::cells(&[
        "Kind",
        "Limit",
        "Cases",
        "Over the limit",
        "Worst case",
    ])];
    for (kind, heading, limit) in HEADINGS {
        let rows: Vec<_> = findings
            .iter()
            .filter(|finding| finding.kind == kind)
            .collect();
        let is_over = |row: &&&Finding| row.limit.is_some_and(|limit| row.per_pixel > limit);
        let [cases, over] =
            [rows.len(), rows.iter().filter(is_over).count()].map(|count| count.to_string());
        println!(
            "\n{} {}. {heading}. Limit: {limit}; {over} of {cases} are over.",
            core.name,
            library.name()
        );
        for row in rows.iter().take(SHOWN) {
            let limit = manual::figure(row.limit);
            println!("{:8.1} {limit:>7}  {}", row.per_pixel, describe(&row.case));
        }
        let Some(worst) = rows.first() else { continue };
        if options.profile {
            println!("The first of those, by function:");
            profile::print(sh, core, &elf, &worst.case.prepare())?;
        }
        let worst = format!("{:.0}: {}", worst.per_pixel, describe(&worst.case));
        summary.push(vec![heading.into(), limit.into(), cases, over, worst]);
    }
    if options.record && options.cases.is_empty() && *core == cores::M4F {
        manual::write_table(sh, "cliffs", &summary)?;
    }
    Ok(())
}

/// Every finding, or those whose description holds one of `only`, worst first.
fn search(
    sh: &Shell,
    seed: u64,
    only: &[String],
    measure: impl Fn(&Case) -> Result<f64> + Sync,
) -> Result<Vec<Finding>> {
    let mut combinations = Vec::new();
    for source in SOURCES.split(' ') {
        for target in TARGETS.split(' ') {
            for space in [ColorSpace::Linear, ColorSpace::Srgb] {
                let random = Rand32::new(seed << 32 | combinations.len() as u64);
                combinations.push((source, target, space, random));
            }
        }
    }
    let is_chosen =
        |case: &Case| only.is_empty() || only.iter().any(|text| describe(case).contains(text));

    let findings = xtask::in_parallel(
        sh,
        &combinations,
        |_, &(source, target, space, mut random)| {
            let [source, target] = [source, target].map(Format::from_name);
            explore(source, target, space, &mut random, is_chosen, |case| {
                measure(case).with_context(|| describe(case))
            })
        },
    )?;
    let mut findings: Vec<_> = findings.into_iter().flatten().collect();
    ensure!(!findings.is_empty(), "no case holds any of {only:?}");
    let badness = |finding: &Finding| finding.per_pixel / finding.limit.unwrap_or(1.0);
    findings.sort_by(|a, b| badness(b).total_cmp(&badness(a)));
    Ok(findings)
}

fn explore(
    format: Format,
    target: Format,
    color_space: ColorSpace,
    random: &mut Rand32,
    is_chosen: impl Fn(&Case) -> bool,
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
        if is_chosen(&case) {
            findings.push(Finding {
                kind,
                per_pixel: measure(&case)?,
                limit,
                case,
            });
        }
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
        let icon = styled(workloads::sprite([32; 2], degrees, 1.0));
        let strips = Case {
            strip_rows: 10,
            ..whole.clone()
        };
        if !is_chosen(&icon) && !is_chosen(&strips) {
            return Ok(findings);
        }
        let per_pixel = measure(&whole)?;
        add(Kind::Icon, Some(2.0 * per_pixel), icon)?;
        add(Kind::Strips, Some(1.15 * per_pixel), strips)?;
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
