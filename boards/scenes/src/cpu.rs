//! Carries out commands with texlet.

use texlet::{DepthBuffer, Draw, Error, Mesh, Paint, Rect, Skybox, Target, Texture};

use crate::command::{Command, Depth, Renderer, Shape, Surface};
use crate::screen::SCREEN;

/// The [`Renderer`] that every board uses: texlet itself.
///
/// ```
/// use texlet_scenes::{Cpu, SCREEN_BYTES, Scene, Settings, render};
///
/// let mut pixels = [0; SCREEN_BYTES];
/// render(&Settings::new(Scene::Wrap), 0, &mut Cpu, &mut pixels)?;
/// assert!(pixels.iter().any(|&byte| byte != 0));
/// # Ok::<(), texlet::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Cpu;

impl Renderer for Cpu {
    type Error = Error;

    fn render(&mut self, commands: &[Command<'_>], surface: Surface<'_>) -> Result<(), Error> {
        let Surface {
            format,
            width,
            height,
            pixels,
            depth,
        } = surface;
        let mut target = Target::new(format, width, height, pixels)?;
        let buffer =
            |Depth { values, near, far }| DepthBuffer::new(width, height, values, near, far);
        let mut depth = depth.map(buffer).transpose()?;
        if let Some(depth) = &mut depth {
            depth.clear();
        }
        commands
            .iter()
            .try_for_each(|command| Step::new(command)?.render(&mut target, depth.as_mut()))
    }
}

/// A command with its set-up done, ready for any strip.
pub(crate) struct Step<'a> {
    work: Work<'a>,
    clip: Rect,
}

enum Work<'a> {
    Fill([u8; 4]),
    Round(Rect, u32),
    Draw(Draw<'a>),
    Sky(Skybox<'a>),
    Mesh(&'a Texture<'a>, &'a Paint, &'a Mesh<'a>),
}

impl<'a> Step<'a> {
    pub fn new(command: &'a Command<'a>) -> Result<Self, Error> {
        let (work, clip) = match command {
            Command::Fill { area, color } => (Work::Fill(*color), area),
            Command::Round { rect, radius } => (Work::Round(*rect, *radius), &SCREEN),
            Command::Sky {
                cube,
                paint,
                view,
                clip,
            } => (Work::Sky(Skybox::new(cube, paint, view)?), clip),
            Command::Draw {
                texture,
                paint,
                shape,
                clip,
            } => {
                let work = match shape {
                    Shape::Affine(matrix) => Work::Draw(Draw::affine(texture, paint, *matrix)?),
                    Shape::Perspective(matrix) => {
                        Work::Draw(Draw::perspective(texture, paint, *matrix)?)
                    }
                    Shape::Sprite(sprite) => Work::Draw(Draw::sprite(texture, paint, sprite)?),
                    Shape::AreaSprite(sprite) => {
                        Work::Draw(Draw::area_sprite(texture, paint, sprite)?)
                    }
                    Shape::SmoothQuad(corners) => {
                        Work::Draw(Draw::smooth_quad(texture, paint, *corners)?)
                    }
                    Shape::Quad(corners) => Work::Draw(Draw::quad(texture, paint, *corners)?),
                    Shape::Mesh(mesh) => Work::Mesh(texture, paint, mesh),
                };
                (work, clip)
            }
        };
        Ok(Self { work, clip: *clip })
    }

    pub fn render(
        &self,
        target: &mut Target<'_>,
        depth: Option<&mut DepthBuffer<'_>>,
    ) -> Result<(), Error> {
        let area = self.clip.intersection(target.area());
        if area.is_empty() {
            return Ok(());
        }
        target.set_clip(area);
        match &self.work {
            Work::Fill(color) => target.clear(*color),
            Work::Round(rect, radius) => target.set_rounded_clip(*rect, *radius),
            Work::Draw(draw) => draw.render(target)?,
            Work::Sky(sky) => sky.render(target)?,
            Work::Mesh(texture, paint, mesh) => match depth {
                Some(depth) => mesh.render_with_depth(texture, paint, target, depth)?,
                None => mesh.render(texture, paint, target)?,
            },
        }
        Ok(())
    }
}
