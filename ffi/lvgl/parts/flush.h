// Turns a flushed area for a rotated display, and converts it for the panel in the same pass.

// LVGL is the faster where pixels of three or four bytes only move. Says whether it took them.
static bool rotate_by_lvgl(const texlet_planes *from, lv_color_format_t format,
                           lv_display_rotation_t rotation, void *out, size_t out_stride) {
#if LV_USE_DRAW_SW && LV_DRAW_SW_SUPPORT_ARGB8888
    const uintptr_t first = (uintptr_t)from->pixels, to = (uintptr_t)out;
    const size_t pixel_bytes = lv_color_format_get_size(format);
    const bool is_apart =
        to >= first + from->pixels_size || first >= to + pixel_bytes * from->width * from->height;
    const bool is_aligned = pixel_bytes == 3 || (pixel_bytes == 4 && to % 4 == 0);
    if (rotation != LV_DISPLAY_ROTATION_0 && is_aligned && is_apart) {
        lv_draw_sw_rotate(from->pixels, out, (int32_t)from->width, (int32_t)from->height,
                          (int32_t)from->stride, (int32_t)out_stride, rotation, format);
        return true;
    }
#else
    LV_UNUSED(from), LV_UNUSED(format), LV_UNUSED(rotation), LV_UNUSED(out), LV_UNUSED(out_stride);
#endif
    return false;
}

static texlet_status rotate_by_texlet(texlet_target *target,
                                      const texlet_target_format *panel_format, texlet_rect rect,
                                      const texlet_planes *from, lv_display_rotation_t rotation) {
    texlet_texture texture;
    TEXLET_TRY(texlet_texture_init_planes(&texture, from));
    TEXLET_TRY(texlet_texture_set_color_space(&texture, TEXLET_COLOR_LINEAR));

    texlet_paint paint = texlet_paint_with_pipeline(panel_format, &texlet_pipeline_linear);
    paint.sampler = &texlet_sampler_data;
    paint.blend = TEXLET_BLEND_REPLACE;
    texlet_sprite sprite =
        texlet_sprite_centered(&texture, (float)rect.width / 2, (float)rect.height / 2);
    // LVGL counts a display's quarters counter-clockwise.
    sprite.angle = texlet_degrees((float)(-90 * (int)rotation));
    texlet_draw draw;
    TEXLET_TRY(texlet_draw_init_sprite(&draw, &texture, &paint, &sprite));
    return texlet_draw_render(&draw, target);
}

texlet_status texlet_lvgl_rotate_for_panel(lv_display_t *display, const lv_area_t *area,
                                           const uint8_t *pixels,
                                           const texlet_target_format *panel_format, void *out,
                                           size_t out_size, lv_area_t *area_out) {
    if (!display || !area || !pixels || !area_out) {
        return TEXLET_ERROR_NULL_POINTER;
    }
    const lv_color_format_t format = display->color_format;
    if (!source_format(format) || LV_COLOR_FORMAT_IS_INDEXED(format)) {
        return TEXLET_ERROR_TARGET_MISMATCH;
    }
    const lv_point_t size = size_of(area);
    if (size.x <= 0 || size.y <= 0) {
        return TEXLET_ERROR_ZERO_SIZE;
    }

    // Unless the refresh is partial, `pixels` is the whole screen.
    const bool is_partial = display->render_mode == LV_DISPLAY_RENDER_MODE_PARTIAL;
    const size_t pixel_bytes = lv_color_format_get_size(format);
    size_t stride = lv_draw_buf_width_to_stride((uint32_t)size.x, format);
    if (!is_partial) {
        stride = display->buf_act->header.stride;
        pixels += (size_t)(area->y1 - display->offset_y) * stride +
                  (size_t)(area->x1 - display->offset_x) * pixel_bytes;
    }
    const texlet_planes planes = {
        .format = source_format(format),
        .width = (uint32_t)size.x,
        .height = (uint32_t)size.y,
        .pixels = pixels,
        .pixels_size = stride * (size_t)(size.y - 1) + pixel_bytes * (size_t)size.x,
        .stride = stride,
    };
    lv_area_t turned = *area;
    lv_display_rotate_area(display, &turned);
    const texlet_rect rect = rect_of(&turned);
    texlet_target target;
    TEXLET_TRY(texlet_target_init(&target, panel_format, rect.width, rect.height, out, out_size));

    const lv_display_rotation_t rotation = lv_display_get_rotation(display);
    if (panel_format != target_format(format) ||
        !rotate_by_lvgl(&planes, format, rotation, out, rect.width * pixel_bytes)) {
        TEXLET_TRY(rotate_by_texlet(&target, panel_format, rect, &planes, rotation));
    }
    *area_out = turned;
    return TEXLET_OK;
}
