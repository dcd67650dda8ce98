// Draws what texlet cannot read in place: AL88, and any image with a colour key.
//
// The screen is cut into cells. The window of texels that a cell reads is converted to ARGB8888,
// and drawn clipped to the cell. A key is thus applied before filtering, and leaves no fringe.

static bool needs_windows(const source_t *source, const lv_draw_image_dsc_t *image) {
    return source->format == LV_COLOR_FORMAT_AL88 || image->colorkey;
}

// A draw that copies texel (x, y) to pixel (x, y) of an ARGB8888 target.
static texlet_status prepare_copy(texlet_draw *draw, const texlet_texture *texture,
                                  const texlet_pipeline *pipeline) {
    texlet_paint paint = texlet_paint_with_pipeline(&texlet_target_bgra8, pipeline);
    paint.sampler = &texlet_sampler_data;
    paint.blend = TEXLET_BLEND_REPLACE;
    const texlet_sprite in_place = texlet_sprite_at(0, 0);
    return texlet_draw_init_sprite(draw, texture, &paint, &in_place);
}

// LVGL's own AL88 and ARGB8888 need no draw to convert them.
static bool is_copied_here(const source_t *source) {
    return source->stride != 0 &&
           (source->format == LV_COLOR_FORMAT_AL88 || source->format == LV_COLOR_FORMAT_ARGB8888);
}

static void copy_window(const source_t *source, const lv_area_t *window, lv_color32_t *texels) {
    // LVGL's heap aligns its blocks, and its pixels are little-endian.
    uint32_t *to = (void *)texels;
    const size_t width = (size_t)size_of(window).x;
    const size_t texel_bytes = source->format == LV_COLOR_FORMAT_AL88 ? 2 : 4;
    const uint8_t *row = source->data;
    row += (size_t)window->y1 * source->stride + texel_bytes * (size_t)window->x1;
    for (int32_t y = window->y1; y <= window->y2; y++, row += source->stride) {
        if (texel_bytes == 4) {
            lv_memcpy(to, row, 4 * width);
            to += width;
            continue;
        }
        for (const uint8_t *from = row; from != row + 2 * width; from += 2) {
            *to++ = from[0] * UINT32_C(0x010101) | (uint32_t)from[1] << 24;
        }
    }
}

static void key_out(lv_color32_t *texels, int32_t count, lv_image_colorkey_t key) {
    for (lv_color32_t *texel = texels; texel != texels + count; texel++) {
        if (texel->green >= key.low.green && texel->green <= key.high.green &&
            texel->red >= key.low.red && texel->red <= key.high.red &&
            texel->blue >= key.low.blue && texel->blue <= key.high.blue) {
            texel->alpha = 0;
        }
    }
}

// Says whether there is one.
static bool invert(const matrix_t *matrix, matrix_t *inverse) {
    const float terms[4] = {to_float(matrix->at[1][1]), -to_float(matrix->at[0][1]),
                            -to_float(matrix->at[1][0]), to_float(matrix->at[0][0])};
    const float determinant = terms[0] * terms[3] - terms[1] * terms[2];
    for (int at = 0; at < 4; at++) {
        const float term = terms[at] / determinant;
        if (!(term > -1024 && term < 1024)) {
            return false;
        }
        inverse->at[at / 2][at % 2] = (int32_t)(term * ONE);
    }
    return true;
}

// A bilinear read reaches half a texel. The rest is for the rounding of the matrix.
enum { WINDOW_MARGIN = 3 * ONE / 4 };

// Shrinks a cell until its window fits the scratch wherever it lies, and says whether it does.
static bool fit_cell(lv_point_t *cell, const matrix_t *inverse, lv_point_t texels, int32_t room) {
    for (;;) {
        const lv_area_t window = map_box(inverse, (lv_point_t){0, 0}, *cell, WINDOW_MARGIN);
        const lv_point_t most = size_of(&window);
        if (LV_MIN(most.x + 1, texels.x) <= room / LV_MIN(most.y + 1, texels.y)) {
            return true;
        }
        int32_t *longer = cell->x > cell->y ? &cell->x : &cell->y;
        if (*longer == 1) {
            return false;
        }
        *longer -= (*longer + 3) / 4;
    }
}

OWN_FRAME static texlet_status draw_cells(texlet_target *target, const lv_area_t *area,
                                          const source_t *source, const texlet_paint *paint,
                                          const placement_t *placement,
                                          const lv_image_colorkey_t *key,
                                          const scratch_t *scratch) {
    const matrix_t matrix = matrix_of(placement);
    matrix_t inverse;
    lv_point_t cell_size = size_of(area);
    if (!invert(&matrix, &inverse) ||
        !fit_cell(&cell_size, &inverse, placement->size, scratch->count)) {
        return TEXLET_ERROR_TOO_LARGE;
    }
    texlet_draw copy;
    if (!is_copied_here(source)) {
        TEXLET_TRY(prepare_copy(&copy, &source->texture, paint->pipeline));
    }
    const lv_area_t texels = {0, 0, placement->size.x - 1, placement->size.y - 1};
    lv_area_t cell;
    for (cells_t cells = cells_of(area, cell_size); next_cell(&cells, &cell);) {
        const lv_point_t corner = {cell.x1 - placement->position.x,
                                   cell.y1 - placement->position.y};
        lv_area_t window = map_box(&inverse, corner, size_of(&cell), WINDOW_MARGIN);
        lv_area_move(&window, placement->pivot.x, placement->pivot.y);
        if (!lv_area_intersect(&window, &window, &texels)) {
            continue;
        }
        placement_t part = *placement;
        part.size = size_of(&window);
        part.pivot = (lv_point_t){part.pivot.x - window.x1, part.pivot.y - window.y1};
        const int32_t count = part.size.x * part.size.y;

        if (is_copied_here(source)) {
            copy_window(source, &window, scratch->pixels);
        } else {
            texlet_target converted;
            TEXLET_TRY(init_scratch_target(&converted, scratch, &window));
            TEXLET_TRY(texlet_draw_render(&copy, &converted));
        }
        if (key) {
            key_out(scratch->pixels, count, *key);
        }

        texlet_texture texture;
        TEXLET_TRY(texlet_texture_init(&texture, &texlet_format_bgra8, (uint32_t)part.size.x,
                                       (uint32_t)part.size.y, scratch->pixels,
                                       (size_t)count * sizeof *scratch->pixels));
        TEXLET_TRY(texlet_texture_set_color_space(&texture, source->color_space));
        TEXLET_TRY(texlet_target_set_clip(target, rect_of(&cell)));
        TEXLET_TRY(draw_placed(target, &texture, paint, &part));
    }
    return TEXLET_OK;
}

static texlet_status draw_by_windows(texlet_target *target, const lv_area_t *area,
                                     const source_t *source, const texlet_paint *paint,
                                     const placement_t *placement, const lv_image_colorkey_t *key) {
    scratch_t scratch;
    TEXLET_TRY(borrow_scratch(&scratch, 2048));
    const texlet_status status = draw_cells(target, area, source, paint, placement, key, &scratch);
    lv_free(scratch.pixels);
    return status;
}
