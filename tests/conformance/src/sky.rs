//! Generated cubes and skyboxes.

use crate::{Canvas, Dice, Picture};
use core::array::from_fn;
use texlet::{
    ColorSpace, Cube, CubeEdges, CubeLayout, Error, Format, Paint, TargetFormat, Texture, View,
};

/// The recipe for a cube: six faces alike but for their texels.
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs, reason = "the types say it all")]
pub struct Cubemap {
    pub picture: Picture,
    pub layout: CubeLayout,
    pub edges: CubeEdges,
}

impl Cubemap {
    /// Any cube of up to 40 texels a side.
    pub fn roll(dice: &mut Dice) -> Self {
        let any = dice.between(1, 40);
        let side = dice.pick(&[any, any, 1, 2, 4, 32]);
        let picture = Picture::roll(dice);
        let picture = Picture {
            format: dice.pick(&[picture.format, picture.format, Format::RGB565]),
            size: [side; 2],
            levels: dice.pick(&[1, side.ilog2() + 1]),
            transform: None,
            ..picture
        };
        Self::of(dice, picture)
    }

    fn of(dice: &mut Dice, picture: Picture) -> Self {
        Self {
            picture,
            layout: dice.pick(&[CubeLayout::SeenFromInside, CubeLayout::SeenFromOutside]),
            edges: dice.pick(&[CubeEdges::Seamless, CubeEdges::Seamless, CubeEdges::Held]),
        }
    }

    /// The recipe for each face.
    pub fn pictures(&self) -> [Picture; 6] {
        from_fn(|face| Picture {
            seed: self.picture.seed.wrapping_add(4 * face as u8),
            ..self.picture
        })
    }

    /// The core's cube of those faces.
    pub fn cube<'a>(&self, faces: &[Texture<'a>; 6]) -> Result<Cube<'a>, Error> {
        Ok(Cube::new(faces, self.layout)?.with_edges(self.edges))
    }
}

/// A cube, a paint, a view and a target.
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs, reason = "the types say it all")]
pub struct Sky {
    pub faces: Cubemap,
    pub paint: Paint,
    pub view: View,
    pub canvas: Canvas,
}

impl Sky {
    /// Any skybox.
    pub fn any(dice: &mut Dice) -> Self {
        if dice.one_in(4) {
            return Self::sharp(dice);
        }
        let faces = Cubemap::roll(dice);
        let target = dice.rarely(2, TargetFormat::RGB565, |dice| dice.pick(TargetFormat::ALL));
        let (paint, canvas) = (dice.paint(target), Canvas::roll(dice, target));
        Self {
            faces,
            paint,
            view: view(dice, &canvas),
            canvas,
        }
    }

    /// About a texel to a pixel, with one read each: where chords have least room to stray.
    fn sharp(dice: &mut Dice) -> Self {
        let side = dice.between(24, 200);
        let picture = Picture {
            color_space: dice.rarely(4, ColorSpace::Linear, |_| ColorSpace::Srgb),
            ..Picture::plain(dice.pick(&[Format::RGB565, Format::RGB565_BE]), [side; 2])
        };
        let target = dice.pick(&[TargetFormat::RGB565, TargetFormat::RGB565_BE]);
        let (mut paint, canvas) = (Paint::new(target), Canvas::roll(dice, target));
        paint.opacity = dice.rarely(4, 255, Dice::byte);
        let mut view = view(dice, &canvas);
        view.focal_length = side as f32 * dice.factor(1.5) / 2.0;
        view.center = (view.center).map(|at| at + dice.signed(1.0) * view.focal_length);
        Self {
            faces: Cubemap::of(dice, picture),
            paint,
            view,
            canvas,
        }
    }
}

fn view(dice: &mut Dice, canvas: &Canvas) -> View {
    // Whole eighths of a turn look straight at faces, edges and corners.
    let turn = |dice: &mut Dice| {
        let (any, eighth) = (dice.signed(180.0), 45.0 * dice.around_zero(4) as f32);
        libm::sincos(f64::from(dice.pick(&[eighth, any, any])).to_radians())
    };
    let [(sy, cy), (sp, cp), (sr, cr)] = [(); 3].map(|()| turn(dice));
    let rows = [
        [cy, sy * sp, sy * cp],
        [0.0, cp, -sp],
        [-sy, cy * sp, cy * cp],
    ];
    let rotation =
        rows.map(|[x, y, z]| [x * cr + y * sr, y * cr - x * sr, z].map(|entry| entry as f32));
    View {
        rotation,
        focal_length: 20.0 * dice.factor(3.0),
        center: canvas.point(dice, 4.0),
    }
}
