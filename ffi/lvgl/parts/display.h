// What texlet remembers of a display: the draws that its next strip needs, and its fringes.
//
// A fringe is the pixels that texlet draws just outside LVGL's box for a transformed image. That
// box is rounded down, so an edge that is cut at it jumps by a whole pixel in a slow zoom or turn.
// But LVGL repaints only the box when an image turns, so each invalid area that touches a fringe is
// grown.

// A right or bottom edge passes the box by up to a pixel, and LVGL's sines are coarse.
enum { LEAST_REACH = 2 };

typedef struct {
    kept_draws_t kept;
    // The screen that was active. Loading another repaints everything.
    const lv_obj_t *screen;
    // Round all that texlet has transformed on it.
    lv_area_t drawn;
    // How far any of that lies outside its box.
    int32_t reach;
    // LVGL's own handler.
    lv_event_dsc_t wrapped;
} display_state_t;

static void grow_invalid_area(const display_state_t *state, const lv_display_t *display,
                              lv_area_t *area) {
    // While rendering, LVGL asks only to learn how a strip would be rounded.
    if (display->rendering_in_progress || display->act_scr != state->screen ||
        !lv_area_is_on(area, &state->drawn)) {
        return;
    }
    const lv_area_t screen = {0, 0, lv_display_get_horizontal_resolution(display) - 1,
                              lv_display_get_vertical_resolution(display) - 1};
    lv_area_increase(area, state->reach, state->reach);
    lv_area_intersect(area, area, &screen);
}

static void on_display_event(lv_event_t *event) {
    display_state_t *state = event->user_data;
    switch (event->code) {
    case LV_EVENT_INVALIDATE_AREA:
        grow_invalid_area(state, event->current_target, event->param);
        break;
    case LV_EVENT_REFR_REQUEST:
        state->wrapped.cb(event);
        break;
    case LV_EVENT_REFR_READY:
        drop_draws(&state->kept);
        break;
    case LV_EVENT_DELETE:
        // A later handler may still invalidate something.
        *lv_display_get_event_dsc(event->current_target, 0) = state->wrapped;
        drop_draws(&state->kept);
        lv_free(state);
        break;
    default:
        break;
    }
}

// The display whose refresh is making tasks. It is null for a canvas or a snapshot.
static lv_display_t *rendering_display(void) {
    lv_display_t *display = lv_refr_get_disp_refreshing();
    return display && display->rendering_in_progress ? display : NULL;
}

// It is null until texlet has transformed something on the display.
static display_state_t *state_of(lv_display_t *display) {
    const lv_event_dsc_t *handler = lv_display_get_event_dsc(display, 0);
    return handler && handler->cb == on_display_event ? handler->user_data : NULL;
}

// It wraps the one handler that LVGL gives each display. That runs before a driver's handler can
// round an area, and a second handler would add 500 instructions to each strip.
static display_state_t *add_state(lv_display_t *display) {
    lv_event_dsc_t *handler = lv_display_get_event_dsc(display, 0);
    const bool is_lvgls =
        handler && handler->filter == LV_EVENT_REFR_REQUEST && !handler->user_data;
    display_state_t *state = is_lvgls ? lv_malloc_zeroed(sizeof *state) : NULL;
    if (state) {
        state->wrapped = *handler;
        handler->cb = on_display_event;
        handler->filter = LV_EVENT_ALL;
        handler->user_data = state;
    }
    return state;
}

// Widens the area that a task may change from LVGL's box to these bounds, if that is safe.
static void allow_fringe(lv_draw_task_t *task, const lv_area_t *bounds) {
    lv_area_t *box = &task->_real_area;
    lv_display_t *display = rendering_display();
    lv_area_t drawn;
    if (display && lv_area_intersect(&drawn, bounds, &task->clip_area)) {
        display_state_t *state = state_of(display);
        state = state ? state : add_state(display);
        // A display of single bits has aligned its areas before they could be grown.
        if (!state || display->color_format == LV_COLOR_FORMAT_I1) {
            return;
        }
        if (state->screen != display->act_scr) {
            state->screen = display->act_scr;
            state->drawn = drawn;
            state->reach = LEAST_REACH;
        }
        lv_area_join(&state->drawn, &state->drawn, &drawn);
        const int32_t reach = LV_MAX4(box->x1 - bounds->x1, box->y1 - bounds->y1,
                                      bounds->x2 - box->x2, bounds->y2 - box->y2);
        state->reach = LV_MAX(state->reach, reach);
    }
    lv_area_join(box, box, bounds);
}
