use texlet::{Format, Texture};

fn main() {
    let texture = {
        let bytes = vec![0; 4];
        Texture::new(Format::RGBA8, 1, 1, &bytes).unwrap()
    };
    texture.width();
}
