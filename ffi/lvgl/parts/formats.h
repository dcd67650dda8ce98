// LVGL's colour formats as texlet's.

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
#if LV_DRAW_SW_SUPPORT_A8
    case LV_COLOR_FORMAT_A8:
        return &texlet_format_a8;
#endif
#if LV_DRAW_SW_SUPPORT_L8
    case LV_COLOR_FORMAT_L8:
        return &texlet_format_l8;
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
