// LVGL's ARGB8888 layers, which are slow to fill, to filter and to blend, and so are best avoided.

// On an RGB565 screen LVGL rounds colours down, and texlet to the nearest. A flat colour in a
// transformed layer would differ by a step from itself in the next strip, whose layer may be
// RGB565.
static void round_down_for_screen(lv_color_t *color, const lv_draw_task_t *task) {
    const lv_layer_t *root = task->target_layer;
    while (root->parent) {
        root = root->parent;
    }
    const lv_obj_t *widget = ((const lv_draw_dsc_base_t *)task->draw_dsc)->obj;
    while (widget && lv_obj_get_layer_type(widget) != LV_LAYER_TYPE_TRANSFORM) {
        widget = widget->parent;
    }
    if (widget && (root->color_format == LV_COLOR_FORMAT_RGB565 ||
                   root->color_format == LV_COLOR_FORMAT_RGB565_SWAPPED)) {
        color->red = (uint8_t)((color->red & 0xF8) | color->red >> 5);
        color->green = (uint8_t)((color->green & 0xFC) | color->green >> 6);
        color->blue = (uint8_t)((color->blue & 0xF8) | color->blue >> 5);
    }
}

// LVGL pads a transformed widget's layer with clear pixels. Without them, an opaque widget's can
// have the format of the layer beneath. This takes a fill that is the first task of a child layer.
OWN_FRAME static void trim_layer(lv_layer_t *layer, const lv_draw_task_t *task) {
    const lv_draw_fill_dsc_t *fill = task->draw_dsc;
    const lv_obj_t *widget = fill->base.obj;
    const lv_color_format_t format = layer->parent->color_format;
    lv_area_t used;
    const bool is_background = widget && lv_obj_get_layer_type(widget) == LV_LAYER_TYPE_TRANSFORM &&
                               lv_area_is_equal(&task->area, &widget->coords) &&
                               lv_obj_get_ext_draw_size(widget) == 0 &&
                               lv_area_intersect(&used, &widget->coords, &layer->buf_area);
    if (is_background && target_format(format) && format != LV_COLOR_FORMAT_ARGB8888 &&
        fill->opa >= LV_OPA_MAX && fill->grad.dir == LV_GRAD_DIR_NONE &&
        lv_area_is_equal(&used, &task->clip_area) &&
        lv_area_is_in(&used, &task->area, fill->radius) &&
        !lv_obj_get_style_bitmap_mask_src(widget, LV_PART_MAIN)) {
        layer->buf_area = layer->phy_clip_area = used;
        layer->color_format = format;
    }
}

// LVGL takes the pivot of a layer's task from the layer, but its area from before the trim.
static void trim_layer_task(lv_draw_task_t *task) {
    const lv_draw_image_dsc_t *image = task->draw_dsc;
    const lv_area_t *used = &((const lv_layer_t *)image->src)->buf_area;
    if (lv_area_is_equal(used, &task->area) || !lv_area_is_in(used, &task->area, 0)) {
        return;
    }
    const lv_point_t size = size_of(used);
    task->area = *used;
    lv_image_buf_get_transformed_area(&task->_real_area, size.x, size.y, image->rotation,
                                      (uint16_t)image->scale_x, (uint16_t)image->scale_y,
                                      &image->pivot);
    lv_area_move(&task->_real_area, used->x1, used->y1);
}

// Says whether this is a widget's picture, and the first thing in a layer that LVGL has made only
// to round the corners of the widget's parent. It can then go straight to the layer beneath.
static bool can_bypass_layer(const lv_draw_task_t *task) {
#if LV_USE_IMAGE
    const lv_draw_image_dsc_t *image = task->draw_dsc;
    const lv_layer_t *layer = task->target_layer;
    if (layer->draw_buf || !layer->parent || layer->draw_task_head != task ||
        layer->color_format != LV_COLOR_FORMAT_ARGB8888 || !image_widget(image) ||
        image->blend_mode != LV_BLEND_MODE_NORMAL || has_own_corners(image)) {
        return false;
    }
    const lv_obj_t *widget = image->base.obj, *parent = widget->parent;
    if (!parent || lv_obj_get_child(parent, 0) != widget ||
        lv_obj_get_layer_type(widget) != LV_LAYER_TYPE_NONE ||
        !lv_obj_get_style_clip_corner(parent, LV_PART_MAIN)) {
        return false;
    }
    // LVGL draws the rows between the corners with no such layer.
    const lv_point_t size = size_of(&parent->coords);
    const int32_t radius =
        LV_MIN3(lv_obj_get_style_radius(parent, LV_PART_MAIN), size.x / 2, size.y / 2);
    return radius > 0 && (task->clip_area.y2 < parent->coords.y1 + radius ||
                          task->clip_area.y1 > parent->coords.y2 - radius);
#else
    LV_UNUSED(task);
    return false;
#endif
}

// Says whether all that lies beneath a layer has been drawn.
static bool is_ready_beneath(const lv_layer_t *layer) {
    for (const lv_draw_task_t *task = layer->parent->draw_task_head; task; task = task->next) {
        if (task->type == LV_DRAW_TASK_TYPE_LAYER &&
            ((const lv_draw_image_dsc_t *)task->draw_dsc)->src == layer) {
            break;
        }
        if (task->state != LV_DRAW_TASK_STATE_FINISHED) {
            return false;
        }
    }
    return true;
}
