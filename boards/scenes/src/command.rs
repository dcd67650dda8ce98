//! What a scene asks to have drawn, in a form that any backend can carry out.

use texlet::{Blend, Cube, Error, Mesh, Paint, Rect, Sampler, Sprite, TargetFormat, Texture, View};

use crate::SCREEN;

/// Where a texture goes. Each but a mesh is the argument of the [`texlet::Draw`] constructor of its name.
///
/// ```
/// use texlet::{Paint, Sprite, Texture};
/// use texlet_scenes::{Command, FORMAT, SCREEN, Shape};
///
/// let shape = Shape::Sprite(Sprite::at([120.0, 120.0]));
/// let dot = Command::Draw { texture: Texture::BLANK, paint: Paint::new(FORMAT), shape, clip: SCREEN };
/// ```
#[derive(Clone, Copy, Debug)]
pub enum Shape<'a> {
    /// Fills the clip.
    Affine([f32; 6]),
    /// Fills the clip where w is positive.
    Perspective([f32; 9]),
    /// Has smooth edges.
    Sprite(Sprite),
    /// Is upright, and averages the texels under each pixel.
    AreaSprite(Sprite),
    /// The corners that show (0,0), (1,0), (1,1) and (0,1).
    Quad([[f32; 2]; 4]),
    /// The same, with smooth edges.
    SmoothQuad([[f32; 2]; 4]),
    /// The only shape that tests and writes a surface's depth.
    Mesh(Mesh<'a>),
}

/// One step of a pass.
///
/// ```
/// use texlet::{Rect, TargetFormat};
/// use texlet_scenes::{Command, Cpu, Renderer, Surface};
///
/// let mut pixels = [0; 2];
/// let surface = Surface { format: TargetFormat::RGB565, width: 1, height: 1, pixels: &mut pixels, depth: None };
/// Cpu.render(&[Command::Fill { area: Rect::new(0, 0, 1, 1), color: [0, 0, 255, 255] }], surface)?;
/// assert_eq!(pixels, [0x1f, 0]);
/// # Ok::<(), texlet::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub enum Command<'a> {
    /// Sets an area to a colour.
    Fill {
        /// The pixels to set.
        area: Rect,
        /// Red, green, blue and alpha.
        color: [u8; 4],
    },
    /// Keeps the commands that follow within a rectangle with round corners, as
    /// [`texlet::Target::set_rounded_clip`] does.
    Round {
        /// On the screen.
        rect: Rect,
        /// In pixels.
        radius: u32,
    },
    /// Draws a texture.
    Draw {
        /// What to read.
        texture: Texture<'a>,
        /// How to read and blend it.
        paint: Paint,
        /// Where it goes.
        shape: Shape<'a>,
        /// Nothing outside this is touched.
        clip: Rect,
    },
    /// Fills the clip with what a camera inside a cube sees.
    Sky {
        /// What to read.
        cube: &'a Cube<'a>,
        /// How to read and blend it.
        paint: Paint,
        /// The camera.
        view: View,
        /// The pixels to fill.
        clip: Rect,
    },
}

/// What a pass draws into: the screen, or memory that a later pass reads as a texture.
///
/// ```
/// use texlet_scenes::{FORMAT, SCREEN_BYTES, SIZE, Surface};
///
/// let pixels = &mut [0; SCREEN_BYTES];
/// let screen = Surface { format: FORMAT, width: SIZE, height: SIZE, pixels, depth: None };
/// ```
#[derive(Debug)]
pub struct Surface<'a> {
    /// RGB565 in either order.
    pub format: TargetFormat,
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
    /// Packed rows. A pass covers all of them, so what they held does not matter.
    pub pixels: &'a mut [u8],
    /// Present if triangles are to hide one another.
    pub depth: Option<Depth<'a>>,
}

/// A surface's depth, as in [`texlet::DepthBuffer`]. A pass starts by clearing it.
///
/// ```
/// use texlet_scenes::{Cpu, Depth, FORMAT, Renderer, Surface};
///
/// let mut values = [0];
/// let depth = Some(Depth { values: &mut values, near: 0.1, far: 100.0 });
/// Cpu.render(&[], Surface { format: FORMAT, width: 1, height: 1, pixels: &mut [0; 2], depth })?;
/// assert_eq!(values, [texlet::DepthBuffer::FAR]);
/// # Ok::<(), texlet::Error>(())
/// ```
#[derive(Debug)]
pub struct Depth<'a> {
    /// One for each pixel.
    pub values: &'a mut [u16],
    /// The w that gives 0.
    pub near: f32,
    /// The w that gives 65535.
    pub far: f32,
}

/// A backend: [`Cpu`](crate::Cpu), or a GPU that reads its result back.
///
/// ```
/// use texlet_scenes::{Command, Cpu, Renderer, SCREEN_BYTES, Scene, Settings, Surface, render};
///
/// struct Counter(usize);
///
/// impl Renderer for Counter {
///     type Error = texlet::Error;
///
///     fn render(&mut self, commands: &[Command], surface: Surface) -> Result<(), Self::Error> {
///         self.0 += commands.len();
///         Cpu.render(commands, surface)
///     }
/// }
///
/// let mut counter = Counter(0);
/// render(&Settings::new(Scene::Wrap), 0, &mut counter, &mut [0; SCREEN_BYTES])?;
/// assert!(counter.0 >= 4);
/// # Ok::<(), texlet::Error>(())
/// ```
pub trait Renderer {
    /// Why a pass failed.
    type Error: From<Error>;

    /// Carries out `commands` in order, and leaves the pixels and depth in `surface`.
    ///
    /// # Errors
    /// If the backend cannot.
    fn render(&mut self, commands: &[Command<'_>], surface: Surface<'_>)
    -> Result<(), Self::Error>;

    /// Reads level 0 of a cube towards each direction, as [`Cube::read_bytes`] does.
    ///
    /// # Errors
    /// If the backend cannot.
    fn read_cube(
        &mut self,
        cube: &Cube<'_>,
        sampler: &Sampler,
        directions: &[[i32; 3]],
        out: &mut [[u8; 4]],
    ) -> Result<(), Self::Error> {
        Ok(cube.read_bytes(sampler, directions, 0, out)?)
    }
}

pub(crate) const MAX_COMMANDS: usize = 40;

/// Collects the commands of a pass.
pub(crate) struct Pass<'a> {
    format: TargetFormat,
    pub commands: heapless::Vec<Command<'a>, MAX_COMMANDS>,
    /// Applies to the commands that follow.
    pub clip: Rect,
}

impl<'a> Pass<'a> {
    pub fn new(format: TargetFormat) -> Self {
        Self {
            format,
            commands: heapless::Vec::new(),
            clip: SCREEN,
        }
    }

    pub fn paint(&self, sampler: Sampler) -> Paint {
        Paint {
            sampler,
            ..Paint::new(self.format)
        }
    }

    pub fn fill(&mut self, area: Rect, color: [u8; 4]) {
        self.push(Command::Fill { area, color });
    }

    pub fn round(&mut self, rect: Rect, radius: u32) {
        self.push(Command::Round { rect, radius });
    }

    pub fn draw(&mut self, texture: &Texture<'a>, paint: Paint, shape: Shape<'a>) {
        self.push(Command::Draw {
            texture: *texture,
            paint,
            shape,
            clip: self.clip,
        });
    }

    /// Draws a texture pixel for pixel, with its corner at `position`.
    pub fn copy(&mut self, texture: &Texture<'a>, position: [f32; 2]) {
        self.draw(
            texture,
            self.paint(Sampler::NEAREST),
            Shape::Sprite(Sprite {
                position,
                ..Sprite::DEFAULT
            }),
        );
    }

    pub fn sky(&mut self, cube: &'a Cube<'a>, sampler: Sampler, view: View) {
        let paint = Paint {
            blend: Blend::Replace,
            ..self.paint(sampler)
        };
        self.push(Command::Sky {
            cube,
            paint,
            view,
            clip: self.clip,
        });
    }

    /// Renders into `pixels`, which are a texture of that `size` afterwards.
    pub fn render<R: Renderer>(
        &self,
        renderer: &mut R,
        [width, height]: [u32; 2],
        pixels: &mut [u8],
        depth: Option<Depth<'_>>,
    ) -> Result<(), R::Error> {
        renderer.render(
            &self.commands,
            Surface {
                format: self.format,
                width,
                height,
                pixels,
                depth,
            },
        )
    }

    fn push(&mut self, command: Command<'a>) {
        assert!(self.commands.push(command).is_ok(), "raise MAX_COMMANDS");
    }
}
