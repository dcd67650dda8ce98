//! The WGSL that reads a texture, put together for each way and kind.

/// How a GPU reads a texture.
///
/// ```
/// use texlet_gpu::{Kind, Way, wgsl};
///
/// assert!(wgsl(Way::Exact, Kind::Flat, 0).contains("textureLoad"));
/// assert!(wgsl(Way::Hardware, Kind::Flat, 0).contains("textureSampleGrad"));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Way {
    /// texlet's rules in WGSL, over texel loads: the device's picture on any GPU.
    #[default]
    Exact,
    /// The GPU's own sampler: faster, with the driver's rounding and anisotropy.
    Hardware,
}

impl Way {
    /// Both ways.
    pub const ALL: [Self; 2] = [Self::Exact, Self::Hardware];

    /// `exact` or `hardware`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Exact => "exact",
            Self::Hardware => "hardware",
        }
    }
}

/// What a shader reads.
///
/// ```
/// use texlet_gpu::{Kind, Way, wgsl};
///
/// let mine = "fn sky(direction: vec3f) -> vec4f { return texlet_sample_level(direction, 0.0); }";
/// let source = wgsl(Way::Hardware, Kind::Cube, 0) + mine;
/// assert!(texlet_gpu::wgpu::naga::front::wgsl::parse_str(&source).is_ok());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// A texture or a chain, at a `vec2f` of u and v.
    Flat,
    /// A cube, in a `vec3f` direction.
    Cube,
}

/// WGSL to put in front of your own. It reads the [`Binding`](crate::Binding) that is set as bind
/// group `group`, and gives linear light with straight alpha, as `Texture::sample` does:
///
/// ```wgsl
/// fn texlet_sample_level(place: TexletPlace, level: f32) -> vec4f
/// fn texlet_sample_grad(place: TexletPlace, ddx: TexletPlace, ddy: TexletPlace) -> vec4f
/// ```
///
/// `TexletPlace` is `vec2f`, or `vec3f` for a cube. Every name that it declares starts with
/// `texlet`, in one case or another.
pub fn wgsl(way: Way, kind: Kind, group: u32) -> String {
    let places = match kind {
        Kind::Flat => include_str!("wgsl/flat.wgsl"),
        Kind::Cube => include_str!("wgsl/cube.wgsl"),
    };
    let filter = match way {
        Way::Exact => include_str!("wgsl/exact.wgsl"),
        Way::Hardware => include_str!("wgsl/hardware.wgsl"),
    };
    let addressing = match (way, kind) {
        (Way::Exact, Kind::Flat) => include_str!("wgsl/exact_flat.wgsl"),
        (Way::Exact, Kind::Cube) => include_str!("wgsl/exact_cube.wgsl"),
        (Way::Hardware, Kind::Flat) => "alias TexletSampled = texture_2d<f32>;\n",
        (Way::Hardware, Kind::Cube) => "alias TexletSampled = texture_cube<f32>;\n",
    };
    let common = include_str!("wgsl/common.wgsl");
    format!("const TEXLET_GROUP = {group}u;\n{common}\n{places}\n{filter}\n{addressing}")
}

/// The crate's own shaders. Each reads bind group 0, and finds its job's buffers in group 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Program {
    Read,
    Draw,
}

/// How many reads [`Program::Read`] answers in each row of its pixels.
pub(crate) const READS_IN_ROW: u32 = 64;

/// The most pixels along each side of what [`Program::Draw`] draws into.
pub(crate) const TILE: u32 = 512;

impl Program {
    pub fn source(self, way: Way, kind: Kind) -> String {
        let body = match self {
            Self::Read => include_str!("wgsl/read.wgsl"),
            Self::Draw => concat!(
                include_str!("wgsl/draw.wgsl"),
                include_str!("wgsl/table.wgsl")
            ),
        };
        let filter = match (self, way, kind) {
            (Self::Read, ..) => "",
            (Self::Draw, Way::Exact, Kind::Flat) => include_str!("wgsl/area.wgsl"),
            (Self::Draw, ..) => include_str!("wgsl/no_area.wgsl"),
        };
        let (library, job) = (wgsl(way, kind, 0), include_str!("wgsl/job.wgsl"));
        format!(
            "const READS_IN_ROW = {READS_IN_ROW}u;\nconst TILE = {TILE};\n{library}\n{job}\n{body}\n{filter}"
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use wgpu::naga::front::wgsl::parse_str;
    use wgpu::naga::valid::{Capabilities, ValidationFlags, Validator};

    fn variants() -> impl Iterator<Item = (Way, Kind)> {
        Way::ALL
            .into_iter()
            .flat_map(|way| [(way, Kind::Flat), (way, Kind::Cube)])
    }

    #[test]
    fn every_shader_is_valid_with_no_optional_capability() {
        for (way, kind) in variants() {
            for program in [Program::Read, Program::Draw] {
                let source = program.source(way, kind);
                let module = parse_str(&source)
                    .unwrap_or_else(|error| panic!("{}", error.emit_to_string(&source)));
                Validator::new(ValidationFlags::all(), Capabilities::empty())
                    .validate(&module)
                    .unwrap_or_else(|error| panic!("{}", error.emit_to_string(&source)));
            }
        }
    }

    #[test]
    fn the_library_takes_no_name_that_a_user_might() {
        for (way, kind) in variants() {
            let module = parse_str(&wgsl(way, kind, 3)).unwrap();
            let names = (module.functions.iter().map(|(_, item)| &item.name))
                .chain(module.constants.iter().map(|(_, item)| &item.name))
                .chain(module.global_variables.iter().map(|(_, item)| &item.name))
                .chain(module.types.iter().map(|(_, item)| &item.name));
            for name in names.flatten() {
                assert!(name.to_lowercase().starts_with("texlet"), "{name}");
            }
        }
    }
}
