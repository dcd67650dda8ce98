// Where a task's texels go on the screen.
//
// The pivot is the top-left corner of its pixel, as it is for the boxes that LVGL lays out,
// repaints and hit-tests. LVGL's renderer takes the pixel's centre, and so misses those boxes.

// The unit of a matrix's fixed point.
enum { ONE = 1 << 16 };

typedef struct {
    // Where the pivot lands.
    lv_point_t position;
    // In texels from the source's corner.
    lv_point_t pivot;
    // Of the source, in texels.
    lv_point_t size;
    // The scale on each axis is so many pixels to so many texels.
    lv_point_t pixels, texels;
    // In tenths of a degree.
    int32_t rotation;
    lv_point_t skew;
} placement_t;

// Its rows take a step in texels to one in pixels.
typedef struct {
    int64_t at[2][2];
} matrix_t;

static bool is_skewed(const lv_draw_image_dsc_t *image) { return image->skew_x || image->skew_y; }

static bool is_transformed(const lv_draw_image_dsc_t *image) {
    return image->rotation != 0 || image->scale_x != LV_SCALE_NONE ||
           image->scale_y != LV_SCALE_NONE || is_skewed(image);
}

#if LV_USE_IMAGE
// The image widget whose own picture this is, or null.
static const lv_image_t *image_widget(const lv_draw_image_dsc_t *image) {
    const lv_image_t *widget = (const lv_image_t *)image->base.obj;
    const bool is_image = widget && lv_obj_has_class(&widget->obj, &lv_image_class);
    return is_image && widget->src == image->src ? widget : NULL;
}

// LVGL fits an image to its widget by a scale that is rounded down to 256ths, which leaves a gap.
// On each axis that it meant to fill, this takes the exact scale.
static void fill_widget(placement_t *placement, const lv_image_t *widget) {
    if (widget->align < LV_IMAGE_ALIGN_STRETCH || widget->align == LV_IMAGE_ALIGN_TILE) {
        return;
    }
    const bool is_centered = widget->align != LV_IMAGE_ALIGN_STRETCH;
    const lv_point_t box = size_of(&widget->obj.coords);
    const lv_point_t offset = is_centered ? widget->offset : (lv_point_t){0, 0};
    if (!placement->pivot.x && placement->pixels.x == box.x * LV_SCALE_NONE / placement->size.x) {
        placement->position.x = widget->obj.coords.x1 + offset.x;
        placement->pixels.x = box.x;
        placement->texels.x = placement->size.x;
    }
    if (!placement->pivot.y && placement->pixels.y == box.y * LV_SCALE_NONE / placement->size.y) {
        placement->position.y = widget->obj.coords.y1 + offset.y;
        placement->pixels.y = box.y;
        placement->texels.y = placement->size.y;
    }
}
#endif

// After 9.5, LVGL takes a percentage of one texel less than the image's size. That puts the middle
// of an even side a whole texel from where it is.
static lv_point_t pivot_of(const lv_draw_image_dsc_t *image) {
#if LV_USE_IMAGE && LVGL_VERSION_MINOR > 5
    const lv_image_t *widget = image_widget(image);
    if (widget && image->pivot.x == lv_pct_to_px(widget->pivot.x, widget->w - 1) &&
        image->pivot.y == lv_pct_to_px(widget->pivot.y, widget->h - 1)) {
        return (lv_point_t){lv_pct_to_px(widget->pivot.x, widget->w),
                            lv_pct_to_px(widget->pivot.y, widget->h)};
    }
#endif
    return image->pivot;
}

static placement_t place(const lv_draw_task_t *task) {
    const lv_draw_image_dsc_t *image = task->draw_dsc;
    const lv_area_t area = source_area(task);
    const lv_area_t *from = image->tile ? &area : &task->area;
    const lv_point_t pivot = pivot_of(image);
    const lv_point_t position = {from->x1 + pivot.x, from->y1 + pivot.y};
    placement_t placement = {
        .position = position,
        .pivot = {position.x - area.x1, position.y - area.y1},
        .size = size_of(&area),
        .pixels = {image->scale_x, image->scale_y},
        .texels = {LV_SCALE_NONE, LV_SCALE_NONE},
        .rotation = image->rotation,
        .skew = {image->skew_x, image->skew_y},
    };
#if LV_USE_IMAGE
    const lv_image_t *widget = image->rotation == 0 ? image_widget(image) : NULL;
    if (widget) {
        fill_widget(&placement, widget);
    }
#endif
    return placement;
}

// Out of `ONE`. It divides by multiplying, since some cores have no divider.
static int32_t sine(int32_t tenths) {
    const int32_t turned = tenths >= 0 && tenths < 7200 ? tenths : tenths % 3600 + 3600;
    const int32_t degrees = turned * (ONE / 10 + 1) / ONE;
    const int32_t below = lv_trigo_sin((int16_t)degrees);
    const int32_t above = lv_trigo_sin((int16_t)(degrees + 1));
    return 2 * below + (above - below) * (turned - 10 * degrees) * (ONE / 5) / ONE;
}

// Out of `ONE`, and held within 64 either way.
static int32_t tangent(int32_t tenths) {
    const int32_t run = sine(tenths + 900);
    return sine(tenths) * (ONE / 4) / LV_MAX(LV_ABS(run), ONE / 64) * (run < 0 ? -4 : 4);
}

// Each avoids the division for LVGL's own scales.
static int64_t fixed_ratio(int32_t pixels, int32_t texels) {
    return texels == LV_SCALE_NONE ? (int64_t)pixels * (ONE / LV_SCALE_NONE)
                                   : (uint32_t)pixels * ONE / (uint32_t)texels;
}

static float float_ratio(int32_t pixels, int32_t texels) {
    return pixels == texels          ? 1
           : texels == LV_SCALE_NONE ? (float)pixels * (1.0f / LV_SCALE_NONE)
                                     : (float)pixels / (float)texels;
}

// It skews, then scales, then turns, as LVGL's own matrices do.
static matrix_t matrix_of(const placement_t *placement) {
    const int64_t turn[2] = {sine(placement->rotation + 900), sine(placement->rotation)};
    const int64_t scale[2] = {fixed_ratio(placement->pixels.x, placement->texels.x),
                              fixed_ratio(placement->pixels.y, placement->texels.y)};
    matrix_t matrix = {{{turn[0] * scale[0] / ONE, -turn[1] * scale[1] / ONE},
                        {turn[1] * scale[0] / ONE, turn[0] * scale[1] / ONE}}};
    for (int row = 0; row < 2 && (placement->skew.x || placement->skew.y); row++) {
        int64_t *at = matrix.at[row];
        const int64_t across = at[0];
        at[0] += at[1] * tangent(placement->skew.y) / ONE;
        at[1] += across * tangent(placement->skew.x) / ONE;
    }
    return matrix;
}

// The whole number at or below a fixed-point one, held far enough from overflow to add places to.
static int32_t whole_part(int64_t value) {
    const int64_t far = (int64_t)ONE << 20;
    return (int32_t)((LV_CLAMP(-far, value, far) + far) / ONE - far / ONE);
}

// In two parts, since converting 64 bits at once links double precision on some cores.
static float to_float(int64_t value) {
    return (float)whole_part(value) + (float)(int32_t)(value & (ONE - 1)) / ONE;
}

// The cells that a matrix spreads a box over, and those within `margin` out of `ONE` of them. The
// box has its corner at `corner`.
static lv_area_t map_box(const matrix_t *matrix, lv_point_t corner, lv_point_t size,
                         int32_t margin) {
    int32_t ends[2][2];
    for (int row = 0; row < 2; row++) {
        const int64_t *at = matrix->at[row];
        const int64_t start = at[0] * corner.x + at[1] * corner.y;
        const int64_t across = at[0] * size.x, down = at[1] * size.y;
        ends[row][0] = whole_part(start + LV_MIN(across, 0) + LV_MIN(down, 0) - margin);
        ends[row][1] = whole_part(start + LV_MAX(across, 0) + LV_MAX(down, 0) + margin);
    }
    return (lv_area_t){ends[0][0], ends[1][0], ends[0][1], ends[1][1]};
}

// Every pixel that the draw can change. A smooth corner reaches a little past the shape.
static lv_area_t bounds_of(const placement_t *placement) {
    const matrix_t matrix = matrix_of(placement);
    const lv_point_t corner = {-placement->pivot.x, -placement->pivot.y};
    lv_area_t bounds = map_box(&matrix, corner, placement->size, ONE / 4);
    lv_area_move(&bounds, placement->position.x, placement->position.y);
    return bounds;
}

OWN_FRAME static texlet_status prepare_skewed(texlet_draw *draw, const texlet_texture *texture,
                                              const texlet_paint *paint,
                                              const placement_t *placement) {
    const matrix_t matrix = matrix_of(placement);
    const int64_t position[2] = {placement->position.x, placement->position.y};
    float rows[6];
    for (size_t row = 0; row < 2; row++) {
        const int64_t *at = matrix.at[row];
        const int64_t start =
            position[row] * ONE - at[0] * placement->pivot.x - at[1] * placement->pivot.y;
        rows[3 * row] = to_float(at[0]);
        rows[3 * row + 1] = to_float(at[1]);
        rows[3 * row + 2] = to_float(start);
    }
    return texlet_draw_init_matrix_sprite(draw, texture, paint, rows, NULL);
}

// Edges are smooth even with antialiasing off, as LVGL's are, so a slow zoom does not jump.
static texlet_status prepare(texlet_draw *draw, const texlet_texture *texture,
                             const texlet_paint *paint, const placement_t *placement) {
    if (placement->skew.x || placement->skew.y) {
        return prepare_skewed(draw, texture, paint, placement);
    }
    const texlet_sprite sprite = {
        .position = {(float)placement->position.x, (float)placement->position.y},
        .pivot = {(float)placement->pivot.x, (float)placement->pivot.y},
        .angle = {(float)placement->rotation * 0.1f, TEXLET_DEGREES},
        .scale = {float_ratio(placement->pixels.x, placement->texels.x),
                  float_ratio(placement->pixels.y, placement->texels.y)},
    };
    return texlet_draw_init_sprite(draw, texture, paint, &sprite);
}

OWN_FRAME static texlet_status draw_placed(texlet_target *target, const texlet_texture *texture,
                                           const texlet_paint *paint,
                                           const placement_t *placement) {
    texlet_draw draw;
    TEXLET_TRY(prepare(&draw, texture, paint, placement));
    return texlet_draw_render(&draw, target);
}
