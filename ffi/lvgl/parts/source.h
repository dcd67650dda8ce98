// Finds the texels that a task draws, wherever LVGL keeps them.

// Marks an image whose data is a `texlet_texture`. No renderer accepts it as pixels.
enum { TEXTURE_FORMAT = 0xD7 };

// What `texlet_lvgl_init_with` was given.
typedef struct {
    const texlet_pipeline *pipeline;
    uint32_t color_space;
} settings_t;

typedef struct {
    // Unset for AL88, which texlet cannot read in place.
    texlet_texture texture;
    lv_color_format_t format;
    uint32_t color_space;
    // Its bytes, or the texture that it wraps.
    const void *data;
    // It is 0 for a wrapped texture.
    size_t stride;
} source_t;

// The texture behind an image source from `texlet_lvgl_image_init`, or null.
static const texlet_texture *wrapped_texture(const void *source) {
    if (lv_image_src_get_type(source) != LV_IMAGE_SRC_VARIABLE) {
        return NULL;
    }
    const lv_image_dsc_t *image = source;
    return image->header.cf == TEXTURE_FORMAT ? (const void *)image->data : NULL;
}

// Where a task's texels lie before they are transformed. LVGL pads a widget's layer with clear
// pixels, which would only cost time and blur the widget's edges.
static lv_area_t source_area(const lv_draw_task_t *task) {
    const lv_draw_image_dsc_t *image = task->draw_dsc;
    lv_area_t area;
    const bool is_cropped = task->type == LV_DRAW_TASK_TYPE_LAYER && !image->tile &&
                            lv_area_intersect(&area, &task->area, &image->image_area);
    if (!is_cropped) {
        area = task->area;
    }
    if (image->tile) {
        const lv_area_t *first = &image->image_area;
        area = (lv_area_t){first->x1, first->y1, first->x1 + (int32_t)image->header.w - 1,
                           first->y1 + (int32_t)image->header.h - 1};
    }
    return area;
}

static texlet_status view_texture(source_t *source, const settings_t *settings,
                                  const texlet_texture *wrapped) {
    texlet_texture_info info;
    TEXLET_TRY(texlet_texture_get_info(wrapped, &info));
    source->texture = *wrapped;
    source->format = LV_COLOR_FORMAT_ARGB8888;
    source->data = wrapped;
    source->stride = 0;
    // Premultiplied colour is right only in the space where it was multiplied.
    source->color_space =
        info.alpha_mode == TEXLET_ALPHA_PREMULTIPLIED ? info.color_space : settings->color_space;
    return texlet_texture_set_color_space(&source->texture, source->color_space);
}

// `LV_IMAGE_FLAGS_PREMULTIPLIED` is ignored, as it is by LVGL's renderer, which draws the image
// whenever it is not transformed.
static texlet_status view_pixels(source_t *source, const settings_t *settings,
                                 const lv_image_header_t *header, const uint8_t *data,
                                 size_t size) {
    const lv_color_format_t format = header->cf;
    const size_t palette = LV_COLOR_INDEXED_PALETTE_SIZE(format) * sizeof(lv_color32_t);
    const size_t stride = header->stride
                              ? header->stride
                              : ((size_t)header->w * lv_color_format_get_bpp(format) + 7) / 8;
    const size_t plane = stride * header->h;
    const bool has_alpha_plane = format == LV_COLOR_FORMAT_RGB565A8;
    const bool is_premultiplied = format == LV_COLOR_FORMAT_ARGB8888_PREMULTIPLIED;
    source->format = format;
    source->data = data;
    source->stride = stride;
    // LVGL multiplies the stored bytes.
    source->color_space = is_premultiplied ? TEXLET_COLOR_LINEAR : settings->color_space;
    if (format == LV_COLOR_FORMAT_AL88) {
        const bool is_whole = size >= plane && stride >= header->w * sizeof(lv_color16a_t);
        return is_whole ? TEXLET_OK : TEXLET_ERROR_BUFFER_TOO_SHORT;
    }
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
    TEXLET_TRY(texlet_texture_init_planes(&source->texture, &planes));
    if (is_premultiplied) {
        TEXLET_TRY(texlet_texture_set_alpha_mode(&source->texture, TEXLET_ALPHA_PREMULTIPLIED));
    }
    return texlet_texture_set_color_space(&source->texture, source->color_space);
}

// An LV_EVENT_DRAW_TASK_ADDED handler can swap a task's source, and leave its header as it was.
static bool fits(const lv_draw_task_t *task, const lv_image_header_t *header) {
    const lv_draw_image_dsc_t *image = task->draw_dsc;
    const lv_point_t size = image->tile
                                ? (lv_point_t){(int32_t)image->header.w, (int32_t)image->header.h}
                                : size_of(&task->area);
    return size.x == (int32_t)header->w && size.y == (int32_t)header->h;
}

static texlet_status view_layer(source_t *source, const settings_t *settings,
                                const lv_draw_task_t *task, const lv_draw_buf_t *buffer) {
    if (!fits(task, &buffer->header)) {
        return TEXLET_ERROR_REGION;
    }
    const lv_area_t area = source_area(task);
    const uint8_t *first = lv_draw_buf_goto_xy(buffer, (uint32_t)(area.x1 - task->area.x1),
                                               (uint32_t)(area.y1 - task->area.y1));
    lv_image_header_t header = buffer->header;
    header.w = (uint16_t)size_of(&area).x;
    header.h = (uint16_t)size_of(&area).y;
    return view_pixels(source, settings, &header, first,
                       buffer->data_size - (size_t)(first - buffer->data));
}

OWN_FRAME static bool claims(lv_image_decoder_t *decoder, const lv_image_dsc_t *image) {
    lv_image_decoder_dsc_t session = {.src = image, .src_type = LV_IMAGE_SRC_VARIABLE};
    return decoder->info_cb(decoder, &session, &session.header) == LV_RESULT_OK;
}

// Says whether a source's bytes are its pixels. Its header cannot tell: a PNG may be labelled
// ARGB8888, and LVGL goes by which decoder claims it.
static bool holds_pixels(const lv_image_dsc_t *image) {
    if (lv_image_src_get_type(image) != LV_IMAGE_SRC_VARIABLE) {
        return false;
    }
    lv_image_decoder_t *decoder = NULL;
    while ((decoder = lv_image_decoder_get_next(decoder)) != NULL) {
        if (decoder->info_cb == lv_bin_decoder_info) {
            return !(image->header.flags & LV_IMAGE_FLAGS_COMPRESSED);
        }
        if (decoder->info_cb && decoder->open_cb && claims(decoder, image)) {
            break;
        }
    }
    return false;
}

// Says whether an image can be read with no decoder.
static bool view_in_place(source_t *source, const settings_t *settings,
                          const lv_draw_task_t *task) {
    const lv_image_dsc_t *image = ((const lv_draw_image_dsc_t *)task->draw_dsc)->src;
    const texlet_texture *wrapped = wrapped_texture(image);
    if (wrapped) {
        return fits(task, &image->header) && view_texture(source, settings, wrapped) == TEXLET_OK;
    }
    return holds_pixels(image) && fits(task, &image->header) &&
           view_pixels(source, settings, &image->header, image->data, image->data_size) ==
               TEXLET_OK;
}
