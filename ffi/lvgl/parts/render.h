// Draws a task's source into its layer, with the task's effects.

// A task, ready to be drawn into any area.
typedef struct {
    lv_draw_task_t *task;
    const source_t *source;
    placement_t placement;
    texlet_paint paint;
} job_t;

// Says whether texlet can blend into the task's layer as LVGL would, and if so how.
static bool blends_directly(const lv_draw_task_t *task, uint32_t *blend) {
    const lv_draw_image_dsc_t *image = task->draw_dsc;
    const lv_color_format_t format = task->target_layer->color_format;
    if (!target_format(format)) {
        return false;
    }
    // LVGL's modes ignore a layer's own alpha, and it fades a sum after clamping it.
    const bool is_opaque = format != LV_COLOR_FORMAT_ARGB8888;
    switch (image->blend_mode) {
    case LV_BLEND_MODE_NORMAL:
        *blend = TEXLET_BLEND_OVER;
        return true;
    case LV_BLEND_MODE_ADDITIVE:
        *blend = TEXLET_BLEND_ADD;
        return is_opaque && image->opa >= LV_OPA_MAX;
    case LV_BLEND_MODE_MULTIPLY:
        *blend = TEXLET_BLEND_MULTIPLY;
        return is_opaque;
    default:
        return false;
    }
}

static void set_colors(texlet_paint *paint, const lv_draw_image_dsc_t *image,
                       lv_color_format_t format) {
    paint->opacity = image->opa >= LV_OPA_MAX ? LV_OPA_COVER : image->opa;
    // LVGL gives a mask the whole of the colour, and a grey image none.
    const bool is_mask = format == LV_COLOR_FORMAT_A8;
    const bool is_grey = format == LV_COLOR_FORMAT_L8 || format == LV_COLOR_FORMAT_AL88;
    if (!is_mask && (is_grey || image->recolor_opa <= LV_OPA_MIN)) {
        return;
    }
    uint8_t *color = is_mask ? paint->tint : paint->recolor;
    color[0] = image->recolor.red;
    color[1] = image->recolor.green;
    color[2] = image->recolor.blue;
    if (!is_mask) {
        color[3] = image->recolor_opa >= LV_OPA_MAX ? LV_OPA_COVER : image->recolor_opa;
    }
}

// LVGL rounds no corners of a transformed image.
static bool has_own_corners(const lv_draw_image_dsc_t *image) {
    return image->clip_radius > 0 && !is_transformed(image);
}

static texlet_status round_corners(texlet_target *target, const lv_draw_task_t *task) {
    const lv_draw_image_dsc_t *image = task->draw_dsc;
    // A task that bypasses its layer takes the corners that the layer would have got.
    if (task->target_layer != image->base.layer) {
        const lv_obj_t *parent = image->base.obj->parent;
        const int32_t radius = lv_obj_get_style_radius(parent, LV_PART_MAIN);
        return texlet_target_set_rounded_clip(target, rect_of(&parent->coords), (uint32_t)radius);
    }
    if (!has_own_corners(image)) {
        return TEXLET_OK;
    }
    const lv_area_t *area = &image->image_area;
#if LV_USE_IMAGE
    // A tiled widget gives only its first tile as the image's area.
    if (image->tile && image_widget(image)) {
        area = &image->base.obj->coords;
    }
#endif
    return texlet_target_set_rounded_clip(target, rect_of(area), (uint32_t)image->clip_radius);
}

static texlet_status draw_once(const job_t *job, const placement_t *placement,
                               texlet_target *target, const lv_area_t *area) {
    const lv_draw_image_dsc_t *image = job->task->draw_dsc;
    if (needs_windows(job->source, image)) {
        return draw_by_windows(target, area, job->source, &job->paint, placement, image->colorkey);
    }
    lv_display_t *display = rendering_display();
    const bool is_lasting = job->task->type == LV_DRAW_TASK_TYPE_IMAGE && !image->tile;
    display_state_t *state = display && is_lasting ? state_of(display) : NULL;
    const bool goes_on = state && !display->last_part && job->task->_real_area.y2 > area->y2;
    kept_draw_t **slot = goes_on || (state && has_draws(&state->kept))
                             ? find_draw(&state->kept, job->source, &job->paint, placement, goes_on)
                             : NULL;
    if (!slot) {
        return draw_placed(target, &job->source->texture, &job->paint, placement);
    }
    const texlet_status status = texlet_draw_render(&(*slot)->draw, target);
    if (!goes_on) {
        drop_draw(slot);
    }
    return status;
}

// An image that is not transformed has no edge within its area, so it is a fill. That is quicker to
// prepare than a sprite, and repeats for tiles.
OWN_FRAME static texlet_status draw_untransformed(const job_t *job, texlet_target *target) {
    const lv_draw_image_dsc_t *image = job->task->draw_dsc;
    const lv_area_t first = source_area(job->task);
    const float across = 1 / (float)job->placement.size.x, down = 1 / (float)job->placement.size.y;
    const float matrix[6] = {across, 0,    (float)-first.x1 * across,
                             0,      down, (float)-first.y1 * down};
    texlet_paint paint = job->paint;
    paint.sampler = image->tile ? &texlet_sampler_nearest : &texlet_sampler_data;
    texlet_draw draw;
    TEXLET_TRY(texlet_draw_init_affine(&draw, &job->source->texture, &paint, matrix));
    return texlet_draw_render(&draw, target);
}

// As in LVGL, each tile is transformed about its own pivot and kept within its own place.
OWN_FRAME static texlet_status draw_tiles(const job_t *job, texlet_target *target,
                                          const lv_area_t *area) {
    const lv_area_t first = source_area(job->task);
    const lv_point_t size = job->placement.size;
    const lv_area_t tiled = {area->x1 - (area->x1 - first.x1) % size.x,
                             area->y1 - (area->y1 - first.y1) % size.y, area->x2, area->y2};
    lv_area_t tile;
    for (cells_t tiles = cells_of(&tiled, size); next_cell(&tiles, &tile);) {
        placement_t placement = job->placement;
        placement.position.x += tile.x1 - first.x1;
        placement.position.y += tile.y1 - first.y1;
        lv_area_intersect(&tile, &tile, area);
        TEXLET_TRY(texlet_target_set_clip(target, rect_of(&tile)));
        TEXLET_TRY(draw_once(job, &placement, target, &tile));
    }
    return TEXLET_OK;
}

// The target holds just this area.
static texlet_status draw_area(const job_t *job, texlet_target *target, const lv_area_t *area) {
    const lv_draw_image_dsc_t *image = job->task->draw_dsc;
    TEXLET_TRY(round_corners(target, job->task));
    if (!is_transformed(image) && !needs_windows(job->source, image)) {
        return draw_untransformed(job, target);
    }
    return image->tile ? draw_tiles(job, target, area)
                       : draw_once(job, &job->placement, target, area);
}

// For a blend mode or a layer that texlet lacks: it draws a few clear rows at a time, and LVGL
// blends them.
OWN_FRAME static texlet_status draw_by_rows(const job_t *job, const lv_area_t *area) {
#if LV_USE_DRAW_SW && LV_DRAW_SW_SUPPORT_ARGB8888
    scratch_t scratch;
    TEXLET_TRY(borrow_scratch(&scratch, 1024));
    const int32_t width = LV_MIN(size_of(area).x, scratch.count);
    cells_t bands = cells_of(area, (lv_point_t){width, scratch.count / width});
    texlet_status status = TEXLET_OK;
    for (lv_area_t band; status == TEXLET_OK && next_cell(&bands, &band);) {
        const lv_draw_sw_blend_dsc_t blend = {
            .blend_area = &band,
            .src_area = &band,
            .src_buf = scratch.pixels,
            .src_stride = (uint32_t)size_of(&band).x * (uint32_t)sizeof *scratch.pixels,
            .src_color_format = LV_COLOR_FORMAT_ARGB8888,
            .opa = LV_OPA_COVER,
            .blend_mode = ((const lv_draw_image_dsc_t *)job->task->draw_dsc)->blend_mode,
        };
        lv_memzero(scratch.pixels, lv_area_get_size(&band) * sizeof *scratch.pixels);
        texlet_target target;
        status = init_scratch_target(&target, &scratch, &band);
        status = status == TEXLET_OK ? draw_area(job, &target, &band) : status;
        if (status == TEXLET_OK) {
            lv_draw_sw_blend(job->task, &blend);
        }
    }
    lv_free(scratch.pixels);
    return status;
#else
    LV_UNUSED(job);
    LV_UNUSED(area);
    return TEXLET_ERROR_TARGET_MISMATCH;
#endif
}

static texlet_status render(lv_draw_task_t *task, const lv_area_t *area, const source_t *source,
                            const settings_t *settings) {
    const lv_draw_image_dsc_t *image = task->draw_dsc;
    lv_layer_t *layer = task->target_layer;
    job_t job;
    job.task = task;
    job.source = source;
    job.placement = place(task);
    job.paint = texlet_paint_with_pipeline(&texlet_target_bgra8, settings->pipeline);
    const bool is_filtered = image->antialias && is_transformed(image);
    job.paint.sampler = is_filtered ? &texlet_sampler_clamped : &texlet_sampler_data;
    set_colors(&job.paint, image, source->format);
    uint32_t blend;
    if (!blends_directly(task, &blend)) {
        return draw_by_rows(&job, area);
    }

    job.paint.blend = blend;
    job.paint.target = target_format(layer->color_format);
    void *pixels =
        lv_draw_layer_go_to_xy(layer, area->x1 - layer->buf_area.x1, area->y1 - layer->buf_area.y1);
    texlet_target target;
    TEXLET_TRY(init_target(&target, job.paint.target, area, pixels,
                           lv_color_format_get_size(layer->color_format),
                           layer->draw_buf->header.stride));
    return draw_area(&job, &target, area);
}

// A file, or a packed image such as a PNG. Some decoders give only a row at a time.
OWN_FRAME static texlet_status render_decoded(lv_draw_task_t *task, const lv_area_t *area,
                                              source_t *source, const settings_t *settings) {
    const lv_draw_image_dsc_t *image = task->draw_dsc;
    lv_image_decoder_dsc_t decoder;
    if (lv_image_decoder_open(&decoder, image->src, NULL) != LV_RESULT_OK) {
        return TEXLET_ERROR_OTHER;
    }
    const lv_draw_buf_t *whole = decoder.decoded;
    texlet_status status = TEXLET_ERROR_REGION;
    if (whole && fits(task, &whole->header)) {
        status = view_pixels(source, settings, &whole->header, whole->data, whole->data_size);
    }
    status = status == TEXLET_OK ? render(task, area, source, settings) : status;
    lv_image_decoder_close(&decoder);
    return status;
}

static texlet_status draw_task(lv_draw_task_t *task, const settings_t *settings) {
    const lv_draw_image_dsc_t *image = task->draw_dsc;
    lv_area_t area;
    if (!lv_area_intersect(&area, &task->_real_area, &task->clip_area) ||
        !lv_area_intersect(&area, &area, &task->target_layer->buf_area)) {
        return TEXLET_OK;
    }
    // Tiles run only rightwards and down from the first.
    const lv_area_t tiled = {image->image_area.x1, image->image_area.y1, area.x2, area.y2};
    if (image->tile && !lv_area_intersect(&area, &area, &tiled)) {
        return TEXLET_OK;
    }

    source_t source;
    if (task->type == LV_DRAW_TASK_TYPE_LAYER) {
        // A layer that nothing was drawn into has no buffer.
        const lv_draw_buf_t *buffer = ((const lv_layer_t *)image->src)->draw_buf;
        if (!buffer) {
            return TEXLET_OK;
        }
        TEXLET_TRY(view_layer(&source, settings, task, buffer));
    } else if (!view_in_place(&source, settings, task)) {
        return render_decoded(task, &area, &source, settings);
    }
    return render(task, &area, &source, settings);
}
