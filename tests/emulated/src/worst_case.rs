use std::fmt;
use texlet_emulated_firmware::Load;
use xtask::cores::Core;
pub struct Counted<'a> {
    pub load: Load,
    pub instructions: u32,
    pub description: &'a str,
}
impl fmt::Display for Counted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} instructions for {:?}: {}",
            self.instructions, self.load, self.description
        )
    }
}
pub fn nearest<'a>(core: &Core, draws: &'a [Counted]) -> Option<(f64, &'a Counted<'a>)> {
    std::fs::write(
        format!("/tmp/lim_{}.txt", core.name),
        draws.iter().map(|d| format!("{d}\n")).collect::<String>(),
    )
    .unwrap();
    Some((0.5, draws.first()?))
}
