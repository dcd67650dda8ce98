use texlet::UvTransform;

fn main() {
    let _ = UvTransform { rotation: 90.0, ..UvTransform::IDENTITY };
}
