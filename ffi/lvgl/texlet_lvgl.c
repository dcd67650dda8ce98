// texlet as a draw unit of LVGL 9. MIT OR Apache-2.0.
#include "texlet_lvgl.h"

#include "lvgl_private.h"

#if LVGL_VERSION_MAJOR != 9 || LVGL_VERSION_MINOR < 4
#error "texlet_lvgl.c needs LVGL 9.4 or a later 9.x"
#endif

enum {
    // Clear of those of LVGL's own units.
    UNIT_ID = 116,
    // The lowest wins: LVGL's software renderer bids 100, and its GPUs 80 or less.
    SCORE = 90,
    // Marks an image whose data is a `texlet_texture`. No renderer accepts it as pixels.
    TEXTURE_FORMAT = 0xD7,
};

// Decoding runs on LVGL's draw threads, whose stacks are too small for a host's vector kernels.
#if defined(__x86_64__) || defined(__aarch64__)
#define DECODING_PIPELINE (&texlet_pipeline_general)
#else
#define DECODING_PIPELINE NULL
#endif

typedef struct {
    lv_draw_unit_t base;
    const texlet_pipeline *pipeline;
    uint32_t color_space;
} unit_t;

// A format that lv_conf.h turns off is not linked.
static const texlet_format *source_format(lv_color_format_t format) {
    switch (format) {
#if LV_DRAW_SW_SUPPORT_RGB565
    case LV_COLOR_FORMAT_RGB565:
        return &texlet_format_rgb565;
#endif
#if LV_DRAW_SW_SUPPORT_RGB565_SWAPPED
    case LV_COLOR_FORMAT_RGB565_SWAPPED:
        return &texlet_format_rgb565_be;
#endif
#if LV_DRAW_SW_SUPPORT_RGB565A8
    case LV_COLOR_FORMAT_RGB565A8:
        return &texlet_format_rgb565a8;
#endif
#if LV_DRAW_SW_SUPPORT_RGB888
    case LV_COLOR_FORMAT_RGB888:
        return &texlet_format_bgr8;
#endif
#if LV_DRAW_SW_SUPPORT_XRGB8888
    case LV_COLOR_FORMAT_XRGB8888:
        return &texlet_format_bgrx8;
#endif
    case LV_COLOR_FORMAT_ARGB8888:
    case LV_COLOR_FORMAT_ARGB8888_PREMULTIPLIED:
        return &texlet_format_bgra8;
    case LV_COLOR_FORMAT_I4:
        return &texlet_format_i4;
    case LV_COLOR_FORMAT_I8:
        return &texlet_format_i8;
    default:
        return NULL;
    }
}

// L8 is absent because LVGL weighs the channels differently.
static const texlet_target_format *target_format(lv_color_format_t format) {
    switch (format) {
#if LV_DRAW_SW_SUPPORT_RGB565
    case LV_COLOR_FORMAT_RGB565:
        return &texlet_target_rgb565;
#endif
#if LV_DRAW_SW_SUPPORT_RGB565_SWAPPED
    case LV_COLOR_FORMAT_RGB565_SWAPPED:
        return &texlet_target_rgb565_be;
#endif
#if LV_DRAW_SW_SUPPORT_RGB888
    case LV_COLOR_FORMAT_RGB888:
        return &texlet_target_bgr8;
#endif
#if LV_DRAW_SW_SUPPORT_XRGB8888
    case LV_COLOR_FORMAT_XRGB8888:
        return &texlet_target_bgrx8;
#endif
    case LV_COLOR_FORMAT_ARGB8888:
        return &texlet_target_bgra8;
    default:
        return NULL;
    }
}

// The texture behind an image source from `texlet_lvgl_image_init`, or null.
static const texlet_texture *wrapped_texture(const void *source) {
    if (lv_image_src_get_type(source) != LV_IMAGE_SRC_VARIABLE) {
        return NULL;
    }
    const lv_image_dsc_t *image = source;
    return image->header.cf == TEXTURE_FORMAT ? (const void *)image->data : NULL;
}

static texlet_status view_texture(const unit_t *unit, const texlet_texture *wrapped,
                                  texlet_texture *texture) {
    texlet_texture_info info;
    TEXLET_TRY(texlet_texture_get_info(wrapped, &info));
    *texture = *wrapped;
    // Premultiplied colour is right only in the space where it was multiplied.
    return info.alpha_mode == TEXLET_ALPHA_PREMULTIPLIED
               ? TEXLET_OK
               : texlet_texture_set_color_space(texture, unit->color_space);
}

static texlet_status view_pixels(const unit_t *unit, const lv_image_header_t *header,
                                 const uint8_t *data, size_t size, texlet_texture *texture) {
    const lv_color_format_t format = header->cf;
    const size_t palette = LV_COLOR_INDEXED_PALETTE_SIZE(format) * sizeof(lv_color32_t);
    const size_t stride = header->stride
                              ? header->stride
                              : ((size_t)header->w * lv_color_format_get_bpp(format) + 7) / 8;
    const size_t plane = stride * header->h;
    const bool has_alpha_plane = format == LV_COLOR_FORMAT_RGB565A8;
    if (size < (has_alpha_plane ? plane : palette)) {
        return TEXLET_ERROR_BUFFER_TOO_SHORT;
    }
    texlet_planes planes = {
        .format = source_format(format),
        .width = header->w,
        .height = header->h,
        .pixels = data + palette,
        .pixels_size = size - palette,
        .stride = stride,
        .extra = palette ? data : NULL,
        .extra_size = palette,
    };
    if (has_alpha_plane) {
        planes.extra = data + plane;
        planes.extra_size = size - plane;
        planes.extra_stride = stride / 2;
    }
    TEXLET_TRY(texlet_texture_init_planes(texture, &planes));
    if (format == LV_COLOR_FORMAT_ARGB8888_PREMULTIPLIED ||
        (header->flags & LV_IMAGE_FLAGS_PREMULTIPLIED)) {
        // LVGL multiplies the stored bytes.
        TEXLET_TRY(texlet_texture_set_alpha_mode(texture, TEXLET_ALPHA_PREMULTIPLIED));
        return texlet_texture_set_color_space(texture, TEXLET_COLOR_LINEAR);
    }
    return texlet_texture_set_color_space(texture, unit->color_space);
}

static bool is_transformed(const lv_draw_image_dsc_t *image) {
    return image->rotation != 0 || image->scale_x != LV_SCALE_NONE ||
           image->scale_y != LV_SCALE_NONE;
}

// One row of the matrix from the screen to an image that is only scaled. Whole numbers up to the
// last division keep it the same on every CPU.
static void scaled_axis(int32_t corner, int32_t pivot, int32_t scale, int32_t size, float *step,
                        float *start) {
    const int64_t half_texels = 2 * (int64_t)pivot + 1;
    const int64_t half_pixels = 2 * (int64_t)corner + half_texels;
    const float span = (float)scale * (float)size;
    *step = LV_SCALE_NONE / span;
    *start = (float)(half_texels * scale - half_pixels * LV_SCALE_NONE) / (2 * span);
}

// LVGL's renderer turns and scales about the centre of the pivot's pixel.
static texlet_status prepare(const lv_draw_task_t *task, const texlet_texture *texture,
                             const texlet_paint *paint, texlet_draw *draw) {
    const lv_draw_image_dsc_t *image = task->draw_dsc;
    const lv_point_t pivot = image->pivot;
    if (image->rotation == 0) {
        // An upright image fills its whole area, so that no background shows round a wallpaper.
        float matrix[6] = {0};
        scaled_axis(task->area.x1, pivot.x, image->scale_x, (int32_t)image->header.w, &matrix[0],
                    &matrix[2]);
        scaled_axis(task->area.y1, pivot.y, image->scale_y, (int32_t)image->header.h, &matrix[4],
                    &matrix[5]);
        return texlet_draw_init_affine(draw, texture, paint, matrix);
    }
    const texlet_sprite sprite = {
        .position = {(float)(task->area.x1 + pivot.x) + 0.5f,
                     (float)(task->area.y1 + pivot.y) + 0.5f},
        .pivot = {(float)pivot.x + 0.5f, (float)pivot.y + 0.5f},
        .angle = texlet_degrees((float)image->rotation / 10),
        .scale = {(float)image->scale_x / LV_SCALE_NONE, (float)image->scale_y / LV_SCALE_NONE},
    };
    return texlet_draw_init_sprite(draw, texture, paint, &sprite);
}

static texlet_status render(const unit_t *unit, const lv_draw_task_t *task, const lv_area_t *area,
                            const texlet_texture *texture) {
    const lv_draw_image_dsc_t *image = task->draw_dsc;
    lv_layer_t *layer = task->target_layer;
    texlet_paint paint =
        texlet_paint_with_pipeline(target_format(layer->color_format), unit->pipeline);
    const bool is_filtered = image->antialias && is_transformed(image);
    paint.sampler = is_filtered ? &texlet_sampler_clamped : &texlet_sampler_data;
    paint.opacity = image->opa >= LV_OPA_MAX ? LV_OPA_COVER : image->opa;
    texlet_draw draw;
    TEXLET_TRY(prepare(task, texture, &paint, &draw));

    const uint32_t width = (uint32_t)lv_area_get_width(area);
    const uint32_t height = (uint32_t)lv_area_get_height(area);
    const size_t stride = layer->draw_buf->header.stride;
    const size_t row = (size_t)width * lv_color_format_get_size(layer->color_format);
    void *pixels =
        lv_draw_layer_go_to_xy(layer, area->x1 - layer->buf_area.x1, area->y1 - layer->buf_area.y1);
    texlet_target target;
    TEXLET_TRY(texlet_target_init_stride(&target, paint.target, width, height, stride, pixels,
                                         stride * (height - 1) + row));
    TEXLET_TRY(texlet_target_set_origin(&target, area->x1, area->y1));
    return texlet_draw_render(&draw, &target);
}

// Says whether a source's bytes are its pixels, and if so gives their header. The source's own
// header cannot tell: a PNG may be labelled ARGB8888, and LVGL goes by which decoder claims it.
static bool holds_pixels(const void *source, lv_image_header_t *header) {
    lv_image_decoder_dsc_t session = {.src = source, .src_type = lv_image_src_get_type(source)};
    if (session.src_type != LV_IMAGE_SRC_VARIABLE) {
        return false;
    }
    lv_image_decoder_t *decoder = NULL;
    while ((decoder = lv_image_decoder_get_next(decoder)) != NULL) {
        if (decoder->info_cb && decoder->open_cb &&
            decoder->info_cb(decoder, &session, header) == LV_RESULT_OK) {
            return decoder->info_cb == lv_bin_decoder_info &&
                   !(header->flags & LV_IMAGE_FLAGS_COMPRESSED);
        }
    }
    return false;
}

// An LV_EVENT_DRAW_TASK_ADDED handler can swap a task's source, and leave its header as it was.
static bool fits(const lv_draw_task_t *task, const lv_image_header_t *header) {
    return lv_area_get_width(&task->area) == (int32_t)header->w &&
           lv_area_get_height(&task->area) == (int32_t)header->h;
}

// Says whether the task is done. If not, no pixel has changed.
static bool draw_task(const unit_t *unit, const lv_draw_task_t *task) {
    const lv_draw_image_dsc_t *image = task->draw_dsc;
    lv_image_header_t header = image->header;

    // LVGL repaints only this area when the image moves, so a pixel outside it would stay behind.
    lv_area_t area;
    lv_image_buf_get_transformed_area(&area, (int32_t)header.w, (int32_t)header.h, image->rotation,
                                      (uint16_t)image->scale_x, (uint16_t)image->scale_y,
                                      &image->pivot);
    lv_area_move(&area, task->area.x1, task->area.y1);
    if (!lv_area_intersect(&area, &area, &task->clip_area) ||
        !lv_area_intersect(&area, &area, &task->target_layer->buf_area)) {
        return true;
    }

    texlet_texture texture;
    texlet_status viewed = TEXLET_ERROR_OTHER;
    const texlet_texture *wrapped = wrapped_texture(image->src);
    if (wrapped) {
        viewed = view_texture(unit, wrapped, &texture);
    } else if (holds_pixels(image->src, &header) && fits(task, &header)) {
        const lv_image_dsc_t *source = image->src;
        viewed = view_pixels(unit, &header, source->data, source->data_size, &texture);
    }
    if (viewed == TEXLET_OK) {
        return render(unit, task, &area, &texture) == TEXLET_OK;
    }

    // A file, or a packed image such as a PNG. Some decoders give only a row at a time.
    lv_image_decoder_dsc_t decoder;
    if (lv_image_decoder_open(&decoder, image->src, NULL) != LV_RESULT_OK) {
        return false;
    }
    const lv_draw_buf_t *whole = decoder.decoded;
    const bool is_drawn =
        whole && fits(task, &whole->header) &&
        view_pixels(unit, &whole->header, whole->data, whole->data_size, &texture) == TEXLET_OK &&
        render(unit, task, &area, &texture) == TEXLET_OK;
    lv_image_decoder_close(&decoder);
    return is_drawn;
}

static bool has_effects(const lv_draw_task_t *task) {
    const lv_draw_image_dsc_t *image = task->draw_dsc;
#if LV_DRAW_TRANSFORM_USE_MATRIX
    if (!lv_matrix_is_identity(&task->matrix)) {
        return true;
    }
#endif
    // LVGL rounds no corners of a transformed image.
    return image->tile || image->colorkey || image->bitmap_mask_src || image->skew_x ||
           image->skew_y || image->blend_mode != LV_BLEND_MODE_NORMAL ||
           (image->clip_radius > 0 && !is_transformed(image)) || image->recolor_opa > LV_OPA_MIN;
}

// LVGL keeps what it draws faster with no loss of quality, and what texlet would only hand back.
static bool gains_by_texlet(const lv_draw_task_t *task) {
    const lv_draw_image_dsc_t *image = task->draw_dsc;
    if (!is_transformed(image)) {
        return false;
    }
    switch (image->header.cf) {
    case LV_COLOR_FORMAT_I4:
    case LV_COLOR_FORMAT_I8:
        return true;
    case LV_COLOR_FORMAT_L8:
    case LV_COLOR_FORMAT_AL88:
        return false;
    case LV_COLOR_FORMAT_RGB565:
    case LV_COLOR_FORMAT_RGB565_SWAPPED:
        return image->antialias || lv_color_format_get_size(task->target_layer->color_format) == 2;
    default:
        return image->antialias && !LV_COLOR_FORMAT_IS_ALPHA_ONLY(image->header.cf);
    }
}

static int32_t evaluate(lv_draw_unit_t *unit, lv_draw_task_t *task) {
    LV_UNUSED(unit);
    if (task->type != LV_DRAW_TASK_TYPE_IMAGE || task->preference_score <= SCORE) {
        return 0;
    }
    const lv_draw_image_dsc_t *image = task->draw_dsc;
    if ((gains_by_texlet(task) || wrapped_texture(image->src)) && !has_effects(task) &&
        target_format(task->target_layer->color_format) && fits(task, &image->header)) {
        task->preference_score = SCORE;
        task->preferred_draw_unit_id = UNIT_ID;
    }
    return 0;
}

static lv_draw_unit_t *first_unit(void) { return LV_GLOBAL_DEFAULT()->draw_info.unit_head; }

// Lets the other units bid for a task, as if texlet were not there.
static void hand_back(lv_draw_task_t *task) {
    task->state = LV_DRAW_TASK_STATE_WAITING;
    task->preference_score = 100;
    task->preferred_draw_unit_id = LV_DRAW_UNIT_NONE;
    for (lv_draw_unit_t *other = first_unit(); other; other = other->next) {
        if (other->evaluate_cb && other->evaluate_cb != evaluate) {
            other->evaluate_cb(other, task);
        }
    }
    if (task->preferred_draw_unit_id == LV_DRAW_UNIT_NONE) {
        task->state = LV_DRAW_TASK_STATE_FINISHED;
    }
}

static int32_t dispatch(lv_draw_unit_t *unit, lv_layer_t *layer) {
    // LVGL also offers the tasks that nobody has bid for.
    lv_draw_task_t *task = NULL;
    do {
        task = lv_draw_get_next_available_task(layer, task, UNIT_ID);
    } while (task && task->preferred_draw_unit_id != UNIT_ID);
    if (!task || !lv_draw_layer_alloc_buf(layer)) {
        return LV_DRAW_UNIT_IDLE;
    }
    task->state = LV_DRAW_TASK_STATE_IN_PROGRESS;
    task->draw_unit = unit;
    if (draw_task((const unit_t *)unit, task)) {
        task->state = LV_DRAW_TASK_STATE_FINISHED;
    } else {
        hand_back(task);
    }
    lv_draw_dispatch_request();
    return 1;
}

static unit_t *registered_unit(void) {
    lv_draw_unit_t *unit = lv_is_initialized() ? first_unit() : NULL;
    while (unit && unit->evaluate_cb != evaluate) {
        unit = unit->next;
    }
    return (unit_t *)unit;
}

// The rest of LVGL sees a texture as an ARGB8888 image, which is decoded only for an effect that
// texlet lacks.
static lv_result_t decoder_info(lv_image_decoder_t *decoder, lv_image_decoder_dsc_t *session,
                                lv_image_header_t *header) {
    LV_UNUSED(decoder);
    if (!wrapped_texture(session->src)) {
        return LV_RESULT_INVALID;
    }
    *header = ((const lv_image_dsc_t *)session->src)->header;
    header->cf = LV_COLOR_FORMAT_ARGB8888;
    return LV_RESULT_OK;
}

// A null pipeline stands for the unit's.
static texlet_status prepare_decoding(const texlet_texture *wrapped,
                                      const texlet_pipeline *pipeline, texlet_draw *draw) {
    const unit_t *unit = registered_unit();
    if (!unit) {
        return TEXLET_ERROR_UNINITIALIZED;
    }
    texlet_texture texture;
    TEXLET_TRY(view_texture(unit, wrapped, &texture));
    texlet_paint paint =
        texlet_paint_with_pipeline(&texlet_target_bgra8, pipeline ? pipeline : unit->pipeline);
    paint.sampler = &texlet_sampler_data;
    paint.blend = TEXLET_BLEND_REPLACE;
    const texlet_sprite in_place = texlet_sprite_at(0, 0);
    return texlet_draw_init_sprite(draw, &texture, &paint, &in_place);
}

static texlet_status decode(const texlet_texture *wrapped, lv_draw_buf_t *pixels) {
    texlet_draw draw;
    texlet_target target;
    TEXLET_TRY(prepare_decoding(wrapped, DECODING_PIPELINE, &draw));
    TEXLET_TRY(texlet_target_init_stride(&target, &texlet_target_bgra8, pixels->header.w,
                                         pixels->header.h, pixels->header.stride, pixels->data,
                                         pixels->data_size));
    return texlet_draw_render(&draw, &target);
}

static lv_result_t decoder_open(lv_image_decoder_t *decoder, lv_image_decoder_dsc_t *session) {
    lv_draw_buf_t *pixels =
        lv_draw_buf_create_ex(lv_draw_buf_get_image_handlers(), session->header.w,
                              session->header.h, LV_COLOR_FORMAT_ARGB8888, LV_STRIDE_AUTO);
    if (!pixels) {
        return LV_RESULT_INVALID;
    }
    if (decode(wrapped_texture(session->src), pixels) != TEXLET_OK) {
        lv_draw_buf_destroy(pixels);
        return LV_RESULT_INVALID;
    }
    if (session->args.premultiply) {
        lv_draw_buf_premultiply(pixels);
    }
    session->decoded = pixels;
    if (lv_image_cache_is_enabled() && !session->args.no_cache) {
        lv_image_cache_data_t key = {
            .slot.size = pixels->data_size, .src = session->src, .src_type = session->src_type};
        session->cache_entry = lv_image_decoder_add_to_cache(decoder, &key, pixels, NULL);
    }
    return LV_RESULT_OK;
}

static void decoder_close(lv_image_decoder_t *decoder, lv_image_decoder_dsc_t *session) {
    LV_UNUSED(decoder);
    if (!session->cache_entry) {
        lv_draw_buf_destroy((lv_draw_buf_t *)session->decoded);
    }
}

texlet_status texlet_lvgl_init(void) {
    return texlet_lvgl_init_with(&texlet_pipeline_linear, TEXLET_COLOR_LINEAR);
}

texlet_status texlet_lvgl_init_with(const texlet_pipeline *pipeline, uint32_t color_space) {
    if (!pipeline) {
        return TEXLET_ERROR_NULL_POINTER;
    }
    if (color_space != TEXLET_COLOR_LINEAR && color_space != TEXLET_COLOR_SRGB) {
        return TEXLET_ERROR_UNKNOWN_MODE;
    }
    if (!lv_is_initialized()) {
        return TEXLET_ERROR_UNINITIALIZED;
    }
    unit_t *unit = registered_unit();
    if (!unit) {
        lv_image_decoder_t *decoder = lv_image_decoder_create();
        if (!decoder) {
            return TEXLET_ERROR_OTHER;
        }
        lv_image_decoder_set_info_cb(decoder, decoder_info);
        lv_image_decoder_set_open_cb(decoder, decoder_open);
        lv_image_decoder_set_close_cb(decoder, decoder_close);
        unit = lv_draw_create_unit(sizeof *unit);
        unit->base.name = decoder->name = "TEXLET";
        unit->base.evaluate_cb = evaluate;
        unit->base.dispatch_cb = dispatch;
    }
    unit->pipeline = pipeline;
    unit->color_space = color_space;
    return TEXLET_OK;
}

texlet_status texlet_lvgl_image_init(lv_image_dsc_t *image, const texlet_texture *texture) {
    if (!image) {
        return TEXLET_ERROR_NULL_POINTER;
    }
    texlet_texture_info info;
    TEXLET_TRY(texlet_texture_get_info(texture, &info));
    const uint32_t stride = info.width * sizeof(lv_color32_t);
    if (stride > UINT16_MAX) {
        return TEXLET_ERROR_TOO_LARGE;
    }
    // Nothing else can draw it, so find out now whether the pipeline can.
    texlet_draw trial;
    TEXLET_TRY(prepare_decoding(texture, NULL, &trial));
    lv_image_cache_drop(image);
    *image = (lv_image_dsc_t){
        .header = {.magic = LV_IMAGE_HEADER_MAGIC,
                   .cf = TEXTURE_FORMAT,
                   .w = (uint16_t)info.width,
                   .h = (uint16_t)info.height,
                   .stride = (uint16_t)stride},
        .data = (const uint8_t *)texture,
        .data_size = sizeof *texture,
    };
    return TEXLET_OK;
}
