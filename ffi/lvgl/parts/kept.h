// Keeps a prepared draw from one strip of a refresh to the next. Preparing a small image's draw
// takes as long as rendering a strip of it.

enum {
    // As many as a watch has hands.
    MOST_KEPT = 3,
    KEY_WORDS = 21,
    SPARE_BYTES = 8192,
};

// All that a draw is prepared from and that can differ within a refresh.
typedef struct {
    uintptr_t words[KEY_WORDS];
} draw_key_t;

typedef struct {
    draw_key_t key;
    texlet_draw draw;
} kept_draw_t;

// Each is null or a block of LVGL's heap.
typedef struct {
    kept_draw_t *slots[MOST_KEPT];
} kept_draws_t;

static uintptr_t word_of(const uint8_t first_three[3], uint8_t fourth) {
    return (uintptr_t)first_three[0] << 24 | (uintptr_t)first_three[1] << 16 |
           (uintptr_t)first_three[2] << 8 | fourth;
}

static draw_key_t key_of(const source_t *source, const texlet_paint *paint, const placement_t *at) {
    return (draw_key_t){{
        (uintptr_t)at->position.x,
        (uintptr_t)at->position.y,
        (uintptr_t)at->pivot.x,
        (uintptr_t)at->pivot.y,
        (uintptr_t)at->size.x,
        (uintptr_t)at->size.y,
        (uintptr_t)at->pixels.x,
        (uintptr_t)at->pixels.y,
        (uintptr_t)at->texels.x,
        (uintptr_t)at->texels.y,
        (uintptr_t)at->rotation,
        (uintptr_t)at->skew.x,
        (uintptr_t)at->skew.y,
        (uintptr_t)source->data,
        source->stride,
        source->format,
        (uintptr_t)paint->target,
        (uintptr_t)paint->sampler,
        paint->blend,
        word_of(paint->tint, paint->opacity),
        word_of(paint->recolor, paint->recolor[3]),
    }};
}

static bool is_same_key(const draw_key_t *a, const draw_key_t *b) {
    int at = 0;
    while (at < KEY_WORDS && a->words[at] == b->words[at]) {
        at++;
    }
    return at == KEY_WORDS;
}

static bool has_draws(const kept_draws_t *kept) {
    for (int at = 0; at < MOST_KEPT; at++) {
        if (kept->slots[at]) {
            return true;
        }
    }
    return false;
}

static void drop_draw(kept_draw_t **slot) {
    if (*slot) {
        lv_free(*slot);
        *slot = NULL;
    }
}

static void drop_draws(kept_draws_t *kept) {
    for (int at = 0; at < MOST_KEPT; at++) {
        drop_draw(&kept->slots[at]);
    }
}

// LVGL halts if it cannot allocate a task. Only its own heap can say how full it is.
static bool heap_has_room(void) {
#if LV_USE_STDLIB_MALLOC == LV_STDLIB_BUILTIN
    return LV_GLOBAL_DEFAULT()->tlsf_state.cur_used + SPARE_BYTES < LV_MEM_SIZE / 8 * 7;
#else
    return true;
#endif
}

// The slot that holds this draw. One that is not there yet is prepared only if it is worth keeping.
// It is null if there is none, or no room.
OWN_FRAME static kept_draw_t **find_draw(kept_draws_t *kept, const source_t *source,
                                         const texlet_paint *paint, const placement_t *placement,
                                         bool is_worth_keeping) {
    const draw_key_t key = key_of(source, paint, placement);
    kept_draw_t **vacant = NULL;
    for (kept_draw_t **slot = kept->slots; slot != kept->slots + MOST_KEPT; slot++) {
        if (*slot && is_same_key(&(*slot)->key, &key)) {
            return slot;
        }
        vacant = *slot ? vacant : slot;
    }
    if (!vacant || !is_worth_keeping || !heap_has_room()) {
        return NULL;
    }
    *vacant = lv_malloc(sizeof **vacant);
    if (!*vacant) {
        return NULL;
    }
    (*vacant)->key = key;
    if (prepare(&(*vacant)->draw, &source->texture, paint, placement) != TEXLET_OK) {
        drop_draw(vacant);
        return NULL;
    }
    return vacant;
}
