// Which tasks texlet draws faster than LVGL's renderer does. The sizes are where the two break even
// on a Cortex-M4F: texlet takes longer to start, and less for each pixel.

// In place of a size.
enum { NEVER = INT32_MAX };

// An upright draw's start takes many long multiplies, which Thumb-1 lacks.
#if defined(__ARM_ARCH_ISA_THUMB) && __ARM_ARCH_ISA_THUMB == 1
enum { LEAST_UPRIGHT_SIDE = 28 };
#else
enum { LEAST_UPRIGHT_SIDE = 16 };
#endif

// The longer side, in pixels, from which texlet gains on a transformed image of this format.
static int32_t least_side(const lv_draw_task_t *task, lv_color_format_t format) {
    const lv_draw_image_dsc_t *image = task->draw_dsc;
    uint32_t blend;
    const bool is_direct = blends_directly(task, &blend);
    const bool is_plain = is_direct && blend == TEXLET_BLEND_OVER;
    // LVGL has little to do for a pixel of one channel.
    const bool is_thin = LV_COLOR_FORMAT_IS_ALPHA_ONLY(format) || format == LV_COLOR_FORMAT_L8;

    // A window's texels are each converted, so shrinking multiplies the work.
    if (image->colorkey || format == LV_COLOR_FORMAT_AL88) {
        const bool shrinks = image->scale_x < LV_SCALE_NONE || image->scale_y < LV_SCALE_NONE;
        const bool converts_slowly = is_thin || format == LV_COLOR_FORMAT_RGB565A8;
        return is_plain && image->antialias && !shrinks && !converts_slowly ? 32 : NEVER;
    }
    if (!is_plain && (is_thin || (!is_direct && !image->antialias))) {
        return NEVER;
    }
    if (!image->antialias) {
        return image->rotation == 0 && lv_color_format_has_alpha(format) ? 64 : 32;
    }
    return is_thin || !is_direct ? 32 : image->rotation == 0 ? LEAST_UPRIGHT_SIDE : 16;
}

static bool gains_on_transform(const lv_draw_task_t *task) {
    const lv_draw_image_dsc_t *image = task->draw_dsc;
    const bool is_layer = task->type == LV_DRAW_TASK_TYPE_LAYER;
    // A layer's own size and format differ from strip to strip, and all strips must agree.
    const lv_color_format_t format = is_layer ? LV_COLOR_FORMAT_ARGB8888 : image->header.cf;
    const lv_point_t size = size_of(is_layer ? &image->image_area : &task->area);

    // LVGL's renderer masks only layers, and has no public call for it.
    if (is_layer && (image->bitmap_mask_src || image->tile)) {
        return false;
    }
    // texlet lacks these, unless LVGL's decoder expands them.
    if (format == LV_COLOR_FORMAT_I1 || format == LV_COLOR_FORMAT_I2) {
        return LV_BIN_DECODER_RAM_LOAD;
    }
    // LVGL cannot draw these.
    if (is_skewed(image) || LV_COLOR_FORMAT_IS_INDEXED(format) ||
        (format == LV_COLOR_FORMAT_AL88 && LVGL_VERSION_MINOR == 4)) {
        return true;
    }
    // Past 2x, LVGL would be more than half a pixel out.
    const int32_t least = least_side(task, format);
    return least != NEVER && (LV_MAX(image->scale_x, image->scale_y) > 2 * LV_SCALE_NONE ||
                              size.x * image->scale_x >= least * LV_SCALE_NONE ||
                              size.y * image->scale_y >= least * LV_SCALE_NONE);
}
