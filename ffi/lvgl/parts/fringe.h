// Has LVGL repaint the pixels that texlet draws just outside LVGL's box for a transformed image.
//
// That box is rounded down, so an edge that is cut at it jumps by a whole pixel in a slow zoom or
// turn. But LVGL repaints only the box when an image turns. So a display remembers where texlet has
// drawn, and grows each invalid area that touches the place.

// A right or bottom edge passes the box by up to a pixel, and LVGL's sines are coarse.
enum { LEAST_REACH = 2 };

typedef struct {
    // The screen that was active. Loading another repaints everything.
    const lv_obj_t *screen;
    // Round all that texlet has transformed on it.
    lv_area_t drawn;
    // How far any of that lies outside its box.
    int32_t reach;
} fringe_t;

static void on_display_event(lv_event_t *event) {
    fringe_t *fringe = lv_event_get_user_data(event);
    const lv_event_code_t code = lv_event_get_code(event);
    if (code == LV_EVENT_DELETE) {
        lv_free(fringe);
    } else if (code == LV_EVENT_INVALIDATE_AREA) {
        lv_display_t *display = lv_event_get_current_target(event);
        lv_area_t *area = lv_event_get_param(event);
        // While rendering, LVGL sends this event only to learn how a strip would be rounded.
        if (display->rendering_in_progress || display->act_scr != fringe->screen ||
            !lv_area_is_on(area, &fringe->drawn)) {
            return;
        }
        const lv_area_t screen = {0, 0, lv_display_get_horizontal_resolution(display) - 1,
                                  lv_display_get_vertical_resolution(display) - 1};
        lv_area_increase(area, fringe->reach, fringe->reach);
        lv_area_intersect(area, area, &screen);
    }
}

// It is null if the heap has no room for it.
static fringe_t *fringe_of(lv_display_t *display) {
    for (uint32_t at = lv_display_get_event_count(display); at-- > 0;) {
        lv_event_dsc_t *handler = lv_display_get_event_dsc(display, at);
        if (lv_event_dsc_get_cb(handler) == on_display_event) {
            return lv_event_dsc_get_user_data(handler);
        }
    }
    fringe_t *fringe = lv_malloc_zeroed(sizeof *fringe);
    // It runs before a driver's own handler, which may round areas for its panel.
    const lv_event_code_t filter = (lv_event_code_t)(LV_EVENT_ALL | LV_EVENT_PREPROCESS);
    if (fringe && !lv_event_add(&display->event_list, on_display_event, filter, fringe)) {
        lv_free(fringe);
        return NULL;
    }
    return fringe;
}

// Widens the area that a task may change from LVGL's box to these bounds, if that is safe.
static void allow_fringe(lv_draw_task_t *task, const lv_area_t *bounds) {
    lv_area_t *box = &task->_real_area;
    lv_display_t *display = lv_refr_get_disp_refreshing();
    lv_area_t drawn;
    // Nothing repaints a canvas or a snapshot.
    if (display && display->rendering_in_progress &&
        lv_area_intersect(&drawn, bounds, &task->clip_area)) {
        // A display of single bits has aligned its areas before they could be grown.
        fringe_t *fringe = display->color_format == LV_COLOR_FORMAT_I1 ? NULL : fringe_of(display);
        if (!fringe) {
            return;
        }
        if (fringe->screen != display->act_scr) {
            *fringe = (fringe_t){display->act_scr, drawn, LEAST_REACH};
        }
        lv_area_join(&fringe->drawn, &fringe->drawn, &drawn);
        const int32_t reach = LV_MAX4(box->x1 - bounds->x1, box->y1 - bounds->y1,
                                      bounds->x2 - box->x2, bounds->y2 - box->y2);
        fringe->reach = LV_MAX(fringe->reach, reach);
    }
    lv_area_join(box, box, bounds);
}
