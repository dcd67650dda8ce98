use texlet::{Draw, Format, Paint, Sprite, Target, TargetFormat, Texture};

fn main() -> Result<(), texlet::Error> {
    let mut bytes = [0; 4];
    let texture = Texture::new(Format::RGBA8, 1, 1, &bytes)?;
    let draw = Draw::sprite(&texture, &Paint::new(TargetFormat::RGBA8), &Sprite::DEFAULT)?;
    draw.render(&mut Target::new(TargetFormat::RGBA8, 1, 1, &mut bytes)?)
}
