// Stands in for area.wgsl where there is no area filter.

fn filtered(place: TexletPlace, ddx: TexletPlace, ddy: TexletPlace, flags: u32) -> TexletColor {
    return texlet_color_grad(place, ddx, ddy);
}
