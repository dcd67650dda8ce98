//! The demo scenes' second backend.

use std::collections::BTreeSet;

use texlet::{DepthBuffer, Target, TargetFormat};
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
        let Surface {
            format,
            width,
            height,
            pixels,
            mut depth,
        } = surface;
        let mut target = Target::new(format, width, height, pixels)?;
        if let Some(depth) = &mut depth {
            depth.values.fill(DepthBuffer::FAR);
        }
        // A rounded clip is the target's, so the commands before each are rendered first.
        for part in commands.split_inclusive(|command| matches!(command, Command::Round { .. })) {
            let mut painter = Painter::new(&self.gpu, self.way);
            for command in part {
                add(&mut painter, command, format)?;
            }
            self.gaps.extend(painter.gaps());
            match &mut depth {
                None => painter.render(&mut target),
                Some(texlet_scenes::Depth { values, near, far }) => {
                    let (near, far) = (*near, *far);
                    painter.render_with_depth(&mut target, Depth { values, near, far })
                }
            }?;
            if let Some(&Command::Round { rect, radius }) = part.last() {
                target.set_rounded_clip(rect, radius);
            }
        }
        Ok(())
    }
}

/// Adds whatever a command draws to a painter's list.
fn add<'a>(
    painter: &mut Painter<'a>,
    command: &Command<'a>,
    format: TargetFormat,
) -> Result<(), Error> {
    match command {
        Command::Round { .. } => Ok(()),
        Command::Fill { area, color } => {
            painter.set_clip(*area);
            painter.clear(format, *color)
        }
        Command::Sky {
            cube,
            paint,
            view,
            clip,
        } => {
            painter.set_clip(*clip);
            painter.skybox(cube, paint, view)
        }
        Command::Draw {
            texture,
            paint,
            shape,
            clip,
        } => {
            painter.set_clip(*clip);
            match shape {
                Shape::Affine(matrix) => painter.affine(texture, paint, *matrix),
                Shape::Perspective(matrix) => painter.perspective(texture, paint, *matrix),
                Shape::Sprite(sprite) => painter.sprite(texture, paint, sprite),
                Shape::AreaSprite(sprite) => painter.area_sprite(texture, paint, sprite),
                Shape::Quad(corners) => painter.quad(texture, paint, *corners),
                Shape::SmoothQuad(corners) => painter.smooth_quad(texture, paint, *corners),
                Shape::Mesh(mesh) => mesh
                    .triangles()
                    .try_for_each(|it| painter.triangle(texture, paint, &it)),
            }
        }
    }
}
