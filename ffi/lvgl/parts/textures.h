// Makes a texture an image source.
//
// The rest of LVGL sees it as an ARGB8888 image. It is decoded only for the few things that read an
// image with no image task, such as an arc.

// Decoding runs on LVGL's draw threads, whose stacks are too small for a host's vector kernels.
#if defined(__x86_64__) || defined(__aarch64__)
#define DECODING_PIPELINE (&texlet_pipeline_general)
#else
#define DECODING_PIPELINE NULL
#endif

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
static texlet_status prepare_decoding(texlet_draw *draw, const texlet_texture *wrapped,
                                      const texlet_pipeline *pipeline) {
    const unit_t *unit = registered_unit();
    if (!unit) {
        return TEXLET_ERROR_UNINITIALIZED;
    }
    source_t source;
    TEXLET_TRY(view_texture(&source, &unit->settings, wrapped));
    return prepare_copy(draw, &source.texture, pipeline ? pipeline : unit->settings.pipeline);
}

static texlet_status decode(const texlet_texture *wrapped, lv_draw_buf_t *pixels) {
    texlet_draw draw;
    texlet_target target;
    TEXLET_TRY(prepare_decoding(&draw, wrapped, DECODING_PIPELINE));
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
        LV_LOG_WARN("texlet: the heap has no room to decode a texture");
        return LV_RESULT_INVALID;
    }
    const texlet_status status = decode(wrapped_texture(session->src), pixels);
    if (status != TEXLET_OK) {
        LV_LOG_WARN("texlet: cannot decode a texture: %s", texlet_status_name(status));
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
    TEXLET_TRY(prepare_decoding(&trial, texture, NULL));
    // Firmware with no textures neither links the decoder nor offers it each image.
    lv_image_decoder_t *decoder = registered_unit()->decoder;
    lv_image_decoder_set_info_cb(decoder, decoder_info);
    lv_image_decoder_set_open_cb(decoder, decoder_open);
    lv_image_decoder_set_close_cb(decoder, decoder_close);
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
