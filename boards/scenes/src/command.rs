//! What a scene asks to have drawn, in a form that any backend can carry out.

use texlet::{
    Blend, Cube, Error, Paint, Rect, Sampler, Sprite, TargetFormat, Texture, Vertex, View,
};

use crate::SCREEN;

/// Where a texture goes. Each is the argument of the [`texlet::Draw`] constructor of its name.
#[derive(Clone, Copy, Debug)]
pub enum Shape<'a> {
    /// Fills the clip.
    Affine([f32; 6]),
    /// Fills the clip where w is positive.
    Perspective([f32; 9]),
    /// Has smooth edges.
    Sprite(Sprite),
    /// The corners that show (0,0), (1,0), (1,1) and (0,1).
    Quad([[f32; 2]; 4]),
    /// The only shape that tests and writes a surface's depth.
    Triangles(&'a [[Vertex; 3]]),
}

/// One step of a pass.
#[derive(Clone, Copy, Debug)]
pub enum Command<'a> {
    /// Sets an area to a colour.
    Fill {
        /// The pixels to set.
        area: Rect,
        /// Red, green, blue and alpha.
        color: [u8; 4],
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
