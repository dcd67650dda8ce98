fn main() {
    let _ = texlet::Texture::new(3, 1, 1, &[0; 4]);
}
