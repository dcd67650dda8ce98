// The draw unit: how it bids for tasks, and takes them.

enum {
    // Clear of those of LVGL's own units.
    UNIT_ID = 116,
    // The lowest wins: LVGL's software renderer bids 100, and its GPUs 80 or less.
    SCORE = 90,
    // Marks a task that is drawn into the layer beneath its own.
    BYPASS_SCORE = 89,
};

typedef struct {
    lv_draw_unit_t base;
    settings_t settings;
    // How many tasks it has won and not yet drawn.
    uint32_t waiting;
    // It has no callbacks until `texlet_lvgl_image_init` has made an image.
    lv_image_decoder_t *decoder;
} unit_t;

static bool wants(const unit_t *unit, const lv_draw_task_t *task) {
    const lv_draw_image_dsc_t *image = task->draw_dsc;
#if LV_DRAW_TRANSFORM_USE_MATRIX
    if (!lv_matrix_is_identity(&task->matrix)) {
        return false;
    }
#endif
    // To a GPU's unit a texture looks like ARGB8888, but it has no pixels to transfer.
    if (unit->decoder->info_cb && task->type == LV_DRAW_TASK_TYPE_IMAGE &&
        wrapped_texture(image->src)) {
        return true;
    }
    return is_transformed(image) && task->preference_score > SCORE && gains_on_transform(task);
}

OWN_FRAME static void bid(unit_t *unit, lv_draw_task_t *task) {
    const lv_draw_image_dsc_t *image = task->draw_dsc;
    const lv_area_t area = source_area(task);
    if (area.x2 < area.x1 || area.y2 < area.y1) {
        return;
    }
    task->preference_score = can_bypass_layer(task) ? BYPASS_SCORE : SCORE;
    task->preferred_draw_unit_id = UNIT_ID;
    unit->waiting++;
    if (is_transformed(image) && !image->tile) {
        const placement_t placement = place(task);
        const lv_area_t bounds = bounds_of(&placement);
        allow_fringe(task, &bounds);
    } else {
        // An LV_EVENT_DRAW_TASK_ADDED handler may have taken the transform away.
        task->_real_area = task->area;
    }
}

OWN_FRAME static void evaluate_image(unit_t *unit, lv_draw_task_t *task) {
    if (task->type == LV_DRAW_TASK_TYPE_LAYER) {
        trim_layer_task(task);
    }
    if (wants(unit, task)) {
        bid(unit, task);
    }
}

// Takes a shape that LVGL draws into an ARGB8888 layer of a widget.
OWN_FRAME static void evaluate_shape(lv_draw_task_t *task) {
    lv_layer_t *layer = task->target_layer;
    if (task->type == LV_DRAW_TASK_TYPE_BORDER) {
        round_down_for_screen(&((lv_draw_border_dsc_t *)task->draw_dsc)->color, task);
    } else if (task->type == LV_DRAW_TASK_TYPE_FILL) {
        round_down_for_screen(&((lv_draw_fill_dsc_t *)task->draw_dsc)->color, task);
        if (!layer->draw_buf && task == layer->draw_task_head && task->preference_score > SCORE &&
            !LV_DRAW_TRANSFORM_USE_MATRIX) {
            trim_layer(layer, task);
        }
    }
}

static int32_t evaluate(lv_draw_unit_t *unit, lv_draw_task_t *task) {
    const lv_layer_t *layer = task->target_layer;
    if (task->type == LV_DRAW_TASK_TYPE_IMAGE || task->type == LV_DRAW_TASK_TYPE_LAYER) {
        evaluate_image((unit_t *)unit, task);
    } else if (layer->parent && layer->color_format == LV_COLOR_FORMAT_ARGB8888) {
        evaluate_shape(task);
    }
    return 0;
}

static lv_draw_global_info_t *draw_info(void) { return &LV_GLOBAL_DEFAULT()->draw_info; }

// Lets the other units bid for a task, as if texlet were not there. Says whether one took it.
static bool hand_back(lv_draw_task_t *task) {
    task->preference_score = 100;
    task->preferred_draw_unit_id = LV_DRAW_UNIT_NONE;
    for (lv_draw_unit_t *other = draw_info()->unit_head; other; other = other->next) {
        if (other->evaluate_cb && other->evaluate_cb != evaluate) {
            other->evaluate_cb(other, task);
        }
    }
    return task->preferred_draw_unit_id != LV_DRAW_UNIT_NONE;
}

// Up to 9.5, LVGL's own units wait for another layer's memory. Later ones drop the task, so the
// refresh would never end if texlet waited.
static bool waits_for_memory(void) {
    return LVGL_VERSION_MINOR <= 5 && draw_info()->used_memory_for_layers > 0;
}

OWN_FRAME static int32_t take_task(unit_t *unit, lv_layer_t *layer) {
    // LVGL also offers the tasks that nobody has bid for.
    lv_draw_task_t *task = NULL;
    do {
        task = lv_draw_get_next_available_task(layer, task, UNIT_ID);
    } while (task && task->preferred_draw_unit_id != UNIT_ID);
    const bool bypasses = task && task->preference_score == BYPASS_SCORE;
    if (!task || (bypasses && !is_ready_beneath(layer))) {
        return LV_DRAW_UNIT_IDLE;
    }
    lv_layer_t *target = bypasses ? layer->parent : layer;
    const bool has_buffer = lv_draw_layer_alloc_buf(target);
    if (!has_buffer && waits_for_memory()) {
        return LV_DRAW_UNIT_IDLE;
    }
    unit->waiting--;
    task->state = LV_DRAW_TASK_STATE_IN_PROGRESS;
    task->draw_unit = &unit->base;
    int state = LV_DRAW_TASK_STATE_FINISHED;
    if (!has_buffer) {
        LV_LOG_WARN("texlet: an image is not drawn, since the heap has no room for its layer");
    } else {
        task->target_layer = target;
        const texlet_status status = draw_task(task, &unit->settings);
        task->target_layer = layer;
        if (status != TEXLET_OK && hand_back(task)) {
            state = LV_DRAW_TASK_STATE_WAITING;
        } else if (status != TEXLET_OK) {
            LV_LOG_WARN("texlet: no unit can draw an image: %s", texlet_status_name(status));
        }
    }
    task->state = state;
    lv_draw_dispatch_request();
    return 1;
}

static int32_t dispatch(lv_draw_unit_t *unit, lv_layer_t *layer) {
    return ((unit_t *)unit)->waiting ? take_task((unit_t *)unit, layer) : LV_DRAW_UNIT_IDLE;
}

static unit_t *registered_unit(void) {
    lv_draw_unit_t *unit = lv_is_initialized() ? draw_info()->unit_head : NULL;
    while (unit && unit->evaluate_cb != evaluate) {
        unit = unit->next;
    }
    return (unit_t *)unit;
}

// LVGL puts a new unit first. texlet's must bid last, since DMA2D's and Dave2D's overwrite any bid
// that came before theirs.
static unit_t *register_unit(void) {
    lv_image_decoder_t *decoder = lv_image_decoder_create();
    if (!decoder) {
        return NULL;
    }
    unit_t *unit = lv_draw_create_unit(sizeof *unit);
    unit->decoder = decoder;
    unit->base.name = decoder->name = "TEXLET";
    unit->base.evaluate_cb = evaluate;
    unit->base.dispatch_cb = dispatch;
    lv_draw_unit_t **link = &draw_info()->unit_head;
    *link = unit->base.next;
    while (*link) {
        link = &(*link)->next;
    }
    *link = &unit->base;
    unit->base.next = NULL;
    return unit;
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
    unit = unit ? unit : register_unit();
    if (!unit) {
        return TEXLET_ERROR_OTHER;
    }
    unit->settings = (settings_t){pipeline, color_space};
    return TEXLET_OK;
}
