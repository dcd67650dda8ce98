//! The demo scenes' second backend.

use std::collections::BTreeSet;

use texlet::{DepthBuffer, Target};
use texlet_scenes::{Command, Renderer, Shape, Surface};

use crate::{Depth, Error, Gap, Gpu, Painter, Way};

/// Draws `texlet_scenes` on a GPU.
///
/// ```
/// use texlet_gpu::{Gpu, SceneRenderer, Way};
/// use texlet_scenes::{SCREEN_BYTES, Scene, Settings, render};
///
/// let mut renderer = SceneRenderer::new(&Gpu::new()?, Way::Exact);
/// render(&Settings::new(Scene::Wrap), 0, &mut renderer, &mut [0; SCREEN_BYTES])?;
/// assert!(renderer.gaps().is_empty());
/// # Ok::<(), texlet_gpu::Error>(())
/// ```
#[derive(Debug)]
pub struct SceneRenderer {
    gpu: Gpu,
    way: Way,
    gaps: BTreeSet<Gap>,
}

impl SceneRenderer {
    /// A renderer that reads textures in the given way.
    pub fn new(gpu: &Gpu, way: Way) -> Self {
        Self {
            gpu: gpu.clone(),
            way,
            gaps: BTreeSet::new(),
        }
    }

    /// The [`Painter::gaps`] of every pass so far.
    pub fn gaps(&self) -> &BTreeSet<Gap> {
        &self.gaps
    }
}

impl Renderer for SceneRenderer {
    type Error = Error;

    fn render(&mut self, commands: &[Command<'_>], surface: Surface<'_>) -> Result<(), Error> {
        let mut painter = Painter::new(&self.gpu, self.way);
        for command in commands {
            let (Command::Fill { area: clip, .. }
            | Command::Draw { clip, .. }
            | Command::Sky { clip, .. }) = command;
            painter.set_clip(*clip);
            match command {
                Command::Fill { color, .. } => painter.clear(surface.format, *color),
                Command::Sky {
                    cube, paint, view, ..
                } => painter.skybox(cube, paint, view),
                Command::Draw {
                    texture,
                    paint,
                    shape,
                    ..
                } => match shape {
                    Shape::Affine(matrix) => painter.affine(texture, paint, *matrix),
                    Shape::Perspective(matrix) => painter.perspective(texture, paint, *matrix),
                    Shape::Sprite(sprite) => painter.sprite(texture, paint, sprite),
                    Shape::Quad(corners) => painter.quad(texture, paint, *corners),
                    Shape::Mesh(mesh) => mesh
                        .triangles()
                        .try_for_each(|it| painter.triangle(texture, paint, &it)),
                },
            }?;
        }
        self.gaps.extend(painter.gaps());

        let mut target = Target::new(
            surface.format,
            surface.width,
            surface.height,
            surface.pixels,
        )?;
        match surface.depth {
            None => painter.render(&mut target),
            Some(texlet_scenes::Depth { values, near, far }) => {
                values.fill(DepthBuffer::FAR);
                painter.render_with_depth(&mut target, Depth { values, near, far })
            }
        }
    }
}
