//! `--flash-reads`: misses of the cache in front of a texture, which instruction counts hide.

use anyhow::{Result, ensure};
use texlet_reference::{Format, Sampler};
use xshell::Shell;
use xtask::cores;

use crate::case::Case;
use crate::cycles::{self, Cache};
use crate::everyday::STRIP_ROWS;
use crate::manual;
use crate::program::{Builder, Library};
use crate::workloads::{self, FRAME};

const RP2040: Cache = Cache {
    bytes: 16 << 10,
    line_bytes: 8,
    holds_code: true,
};
/// The ESP32's shape. With no code in it, its counts do not move with the linker's layout.
const LARGE: Cache = Cache {
    bytes: 32 << 10,
    line_bytes: 32,
    holds_code: false,
};

/// No angle may miss more than this times as often as 0°.
const MOST_RATIO: f64 = 2.0;
const ANGLES: [f64; 9] = [0.0, 20.0, 45.0, 61.0, 77.0, 88.0, 90.0, 110.0, 135.0];

/// A sprite that covers the frame at any angle.
#[derive(Clone, Copy)]
struct Source {
    format: Format,
    size: [usize; 2],
    scale: f64,
    sampler: Sampler,
}

const fn source(format: Format, size: [usize; 2], scale: f64, sampler: Sampler) -> Source {
    Source {
        format,
        size,
        scale,
        sampler,
    }
}

const OF_RP2040: [Source; 3] = [
    source(Format::Rgb565, [256; 2], 1.5, Sampler::NEAREST),
    source(Format::Rgb565, [256; 2], 1.5, Sampler::BILINEAR),
    source(Format::Bc1, [256; 2], 1.5, Sampler::BILINEAR),
];

/// The nearest ones are quick enough for [`check`]. At 90° they are quarter turns.
const OF_LARGE: [Source; 10] = [
    source(Format::Rgb565, [480, 344], 1.0, Sampler::NEAREST),
    source(Format::Rgb565, [512, 344], 1.0, Sampler::NEAREST),
    source(Format::Rgb565, [1024, 344], 1.0, Sampler::NEAREST),
    source(Format::Rgb565, [256; 2], 1.5, Sampler::BILINEAR),
    source(Format::Rgb565, [400; 2], 1.0, Sampler::BILINEAR),
    source(Format::Rgb565, [512; 2], 0.75, Sampler::BILINEAR),
    source(Format::Rgb565A8, [512, 344], 1.0, Sampler::BILINEAR),
    source(Format::Bgra8, [512, 344], 1.0, Sampler::BILINEAR),
    source(Format::I8, [512, 344], 1.0, Sampler::BILINEAR),
    source(Format::Bc1, [512, 344], 1.0, Sampler::BILINEAR),
];

/// Figures for each pixel.
struct Cost {
    misses: f64,
    cycles: f64,
}

impl Source {
    fn name(&self) -> String {
        let ([width, height], scale) = (self.size, self.scale);
        let format = format!("{:?}", self.format).to_uppercase();
        let filter = if self.is_nearest() {
            "nearest"
        } else {
            "bilinear"
        };
        format!("{format} {width}×{height}, {scale}×, {filter}")
    }

    fn is_nearest(&self) -> bool {
        self.sampler.mag == Sampler::NEAREST.mag
    }

    /// The cost at each angle, in strips of so many rows.
    fn costs(
        &self,
        builder: &mut Builder,
        cache: Cache,
        angles: &[f64],
        strip_rows: usize,
    ) -> Result<Vec<Cost>> {
        let cases = Vec::from_iter(angles.iter().map(|&degrees| {
            Case {
                format: self.format,
                sampler: self.sampler,
                strip_rows,
                ..workloads::sprite(self.size, degrees, self.scale)
            }
            .prepare()
        }));
        let elf = builder.harness(Library::C)?;
        let counts = cycles::count(builder.sh, &elf, &Vec::from_iter(&cases), Some(cache))?;
        let costs = cases.iter().zip(counts).map(|(case, counted)| {
            case.check(&counted.output)?;
            Ok(Cost {
                misses: f64::from(counted.misses) / case.units,
                cycles: f64::from(counted.cycles) / case.units,
            })
        });
        costs.collect()
    }
}

/// The most that an angle misses, over what the first does, and that angle.
fn worst_ratio(costs: &[Cost], angles: &[f64]) -> (f64, f64) {
    let ratios = costs.iter().map(|cost| cost.misses / costs[0].misses);
    let worst = ratios.zip(angles).max_by(|a, b| a.0.total_cmp(&b.0));
    worst.map_or((1.0, 0.0), |(ratio, &degrees)| (ratio, degrees))
}

/// Prints the tables, and writes them to the manual if `record`.
pub fn run(sh: &Shell, record: bool) -> Result<()> {
    let builder = &mut Builder::new(sh, &cores::M0);
    for (name, table) in [
        ("flash reads", rp2040_table(builder)?),
        ("cache misses", large_table(builder)?),
    ] {
        for line in &table {
            println!("{}", line.join("; "));
        }
        if record {
            manual::write_table(sh, name, &table)?;
        }
    }
    Ok(())
}

fn rp2040_table(builder: &mut Builder) -> Result<Vec<Vec<String>>> {
    let mut table = vec![manual::cells(&["Source", "Angle", "Misses", "Cycles"])];
    let angles = [0.0, 45.0, 90.0];
    for source in OF_RP2040 {
        let costs = source.costs(builder, RP2040, &angles, FRAME)?;
        table.extend(angles.iter().zip(costs).map(|(degrees, cost)| {
            vec![
                source.name(),
                format!("{degrees}°"),
                format!("{:.2}", cost.misses),
                format!("{:.1}", cost.cycles),
            ]
        }));
    }
    Ok(table)
}

fn large_table(builder: &mut Builder) -> Result<Vec<Vec<String>>> {
    let mut table = vec![manual::cells(&[
        "Source",
        "Misses at 0°",
        "Worst ratio, whole frame",
        "Worst ratio, 24-row strips",
    ])];
    for source in OF_LARGE {
        let whole = source.costs(builder, LARGE, &ANGLES, FRAME)?;
        let strips = source.costs(builder, LARGE, &ANGLES, STRIP_ROWS)?;
        let mut line = vec![source.name(), format!("{:.3}", whole[0].misses)];
        line.extend(
            [whole, strips].map(|costs| match worst_ratio(&costs, &ANGLES) {
                (ratio, degrees) if ratio > MOST_RATIO => {
                    format!("**{ratio:.2}** (missed) at {degrees}°")
                }
                (ratio, degrees) => format!("{ratio:.2} at {degrees}°"),
            }),
        );
        table.push(line);
    }
    Ok(table)
}

/// Fails if a steep draw or a quarter turn misses either cache too often.
pub fn check(builder: &mut Builder) -> Result<()> {
    let angles = [0.0, 61.0, 88.0, 90.0];
    let quick = OF_LARGE.into_iter().filter(Source::is_nearest);
    for (source, cache) in quick
        .map(|source| (source, LARGE))
        .chain([(OF_RP2040[0], RP2040)])
    {
        let (ratio, degrees) = worst_ratio(&source.costs(builder, cache, &angles, FRAME)?, &angles);
        ensure!(
            ratio <= MOST_RATIO,
            "{} misses a cache of {} bytes {ratio:.2} times as often at {degrees}° as at 0°",
            source.name(),
            cache.bytes
        );
    }
    Ok(())
}
