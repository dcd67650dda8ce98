// A remap's coordinates. paint/table.rs puts them after the tile's pixels.

fn table_point(index: u32) -> vec2f {
    return vec2f(bitcast<vec2i>(vec2u(tile[index].rgba, tile[index].depth))) / 65536.0;
}

// Takes a point and its two derivatives. If the shape has a table, the point is a place in its grid
// and becomes the coordinate there, with no derivatives.
fn through_table(item: u32, mapped: mat3x3f) -> mat3x3f {
    let heading = tile[arrayLength(&tile) - 1u - item];
    let columns = heading.depth;
    if columns == 0u {
        return mapped;
    }
    let cell = vec2u(mapped[0].xy);
    let share = fract(mapped[0].xy);
    let first = heading.rgba + cell.y * columns + cell.x;
    // A pixel on the last column or row has no point after it.
    let next = select(vec2u(), vec2u(1u, columns), share > vec2f());
    let upper = mix(table_point(first), table_point(first + next.x), share.x);
    let lower = mix(table_point(first + next.y), table_point(first + next.y + next.x), share.x);
    return mat3x3f(vec3f(mix(upper, lower, share.y), 1.0), vec3f(), vec3f());
}
