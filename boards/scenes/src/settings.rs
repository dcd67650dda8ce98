//! Which scene to show, and what its viewer can change.

use core::fmt;
use core::str::FromStr;

use texlet::{Error, MAX_ANISOTROPY, Sampler};

/// One of the demos.
///
/// ```
/// use texlet_scenes::Scene;
///
/// assert_eq!("watch".parse(), Ok(Scene::Watch));
/// assert_eq!(Scene::Cards.next().name(), "crate");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scene {
    /// A spinning box, with a face mixed over the wood.
    Crate,
    /// Four filters side by side, under a rolling camera.
    Floor,
    /// A DXT1 dial and anti-aliased hands. Only what changed is redrawn.
    Watch,
    /// A small target's picture and depth, on two screens.
    Television,
    /// A chrome ball that reflects a cube rendered each frame.
    Mirror,
    /// The wrap modes, per axis, under a moving UV transform.
    Wrap,
    /// A round screen with a cover flow, its reflection, and icons that shrink.
    Cards,
}

impl Scene {
    /// Every scene, in the order that boards show them.
    pub const ALL: [Self; 7] = [
        Self::Crate,
        Self::Floor,
        Self::Watch,
        Self::Television,
        Self::Mirror,
        Self::Wrap,
        Self::Cards,
    ];

    /// Its name on command lines.
    pub const fn name(self) -> &'static str {
        [
            "crate",
            "floor",
            "watch",
            "television",
            "mirror",
            "wrap",
            "cards",
        ][self as usize]
    }

    /// The one after it, and the first after the last.
    #[must_use]
    pub const fn next(self) -> Self {
        Self::ALL[(self as usize + 1) % Self::ALL.len()]
    }
}

/// No scene has that name.
///
/// ```
/// let error = "teapot".parse::<texlet_scenes::Scene>().unwrap_err();
/// assert!(error.to_string().starts_with("the scenes are: crate"));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UnknownScene;

impl fmt::Display for UnknownScene {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the scenes are:")?;
        Scene::ALL
            .iter()
            .try_for_each(|scene| write!(f, " {}", scene.name()))
    }
}

impl core::error::Error for UnknownScene {}

impl FromStr for Scene {
    type Err = UnknownScene;

    fn from_str(name: &str) -> Result<Self, UnknownScene> {
        Self::ALL
            .into_iter()
            .find(|scene| scene.name() == name)
            .ok_or(UnknownScene)
    }
}

/// How textures are filtered.
///
/// ```
/// use texlet_scenes::{Filtering, Scene, Settings};
///
/// let mut settings = Settings::new(Scene::Crate);
/// settings.cycle_filtering();
/// assert_eq!(settings.filtering, Filtering::Trilinear);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Filtering {
    /// One texel of level 0.
    Nearest,
    /// Four texels of level 0.
    Bilinear,
    /// Four texels of each of two levels.
    Trilinear,
    /// Up to [`Settings::anisotropy`] trilinear reads.
    Anisotropic,
}

impl Filtering {
    /// From the cheapest to the best.
    pub const ALL: [Self; 4] = [
        Self::Nearest,
        Self::Bilinear,
        Self::Trilinear,
        Self::Anisotropic,
    ];
}

/// A scene and its controls.
///
/// ```
/// use texlet_scenes::{Scene, Settings};
///
/// let mut settings = Settings { anisotropy: 16, ..Settings::new(Scene::Floor) };
/// settings.cycle_anisotropy();
/// assert_eq!(settings.anisotropy, 1);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    /// What to show.
    pub scene: Scene,
    /// The filter of each scene's subject. `floor` shows all four instead.
    pub filtering: Filtering,
    /// The most taps of [`Filtering::Anisotropic`], 1 to 16.
    pub anisotropy: u32,
    /// In `wrap`, how many modes each panel's v axis has been stepped on.
    pub wrap_offset: u8,
    /// In `crate`, how much of the face shows, in percent. More than 100 counts as 100.
    pub mix: u8,
}

impl Settings {
    /// A scene as every board first shows it.
    pub const fn new(scene: Scene) -> Self {
        Self {
            scene,
            filtering: Filtering::Bilinear,
            anisotropy: 4,
            wrap_offset: 0,
            mix: 80,
        }
    }

    /// Steps to the next filter.
    pub fn cycle_filtering(&mut self) {
        self.filtering = Filtering::ALL[(self.filtering as usize + 1) % Filtering::ALL.len()];
    }

    /// Doubles the anisotropy, and returns to 1 after 16.
    pub fn cycle_anisotropy(&mut self) {
        self.anisotropy = if self.anisotropy < MAX_ANISOTROPY {
            self.anisotropy * 2
        } else {
            1
        };
    }

    /// Steps to the next pairing of wrap modes.
    pub fn cycle_wrap(&mut self) {
        self.wrap_offset = self.wrap_offset.wrapping_add(1) % 4;
    }

    /// Shows a fifth more of the face, and none after all of it.
    pub fn cycle_mix(&mut self) {
        self.mix = if self.mix < 100 { self.mix + 20 } else { 0 };
    }

    pub(crate) fn sampler(&self) -> Result<Sampler, Error> {
        match self.filtering {
            Filtering::Nearest => Ok(Sampler::NEAREST),
            Filtering::Bilinear => Ok(Sampler::BILINEAR),
            Filtering::Trilinear => Ok(Sampler::TRILINEAR),
            Filtering::Anisotropic => Sampler::TRILINEAR.with_anisotropy(self.anisotropy),
        }
    }

    pub(crate) fn filter_name(self) -> impl fmt::Display {
        fmt::from_fn(move |f| match self.filtering {
            Filtering::Nearest => f.write_str("nearest"),
            Filtering::Bilinear => f.write_str("bilinear"),
            Filtering::Trilinear => f.write_str("trilinear"),
            Filtering::Anisotropic => write!(f, "aniso {}x", self.anisotropy),
        })
    }
}
