// Areas of the screen, and the scratch memory to work through one piece by piece.

static lv_point_t size_of(const lv_area_t *area) {
    return (lv_point_t){area->x2 - area->x1 + 1, area->y2 - area->y1 + 1};
}

static texlet_rect rect_of(const lv_area_t *area) {
    const lv_point_t size = size_of(area);
    return (texlet_rect){area->x1, area->y1, (uint32_t)size.x, (uint32_t)size.y};
}

// Cuts an area into cells of one size, in rows from the top left.
typedef struct {
    lv_area_t whole;
    lv_point_t size;
    lv_point_t next;
} cells_t;

static cells_t cells_of(const lv_area_t *whole, lv_point_t size) {
    return (cells_t){*whole, size, {whole->x1, whole->y1}};
}

static bool next_cell(cells_t *cells, lv_area_t *cell) {
    const lv_point_t at = cells->next;
    *cell = (lv_area_t){at.x, at.y, LV_MIN(at.x + cells->size.x - 1, cells->whole.x2),
                        LV_MIN(at.y + cells->size.y - 1, cells->whole.y2)};
    cells->next = cell->x2 < cells->whole.x2 ? (lv_point_t){cell->x2 + 1, at.y}
                                             : (lv_point_t){cells->whole.x1, cell->y2 + 1};
    return at.y <= cells->whole.y2;
}

// ARGB8888 pixels from LVGL's heap.
typedef struct {
    lv_color32_t *pixels;
    int32_t count;
} scratch_t;

// Takes less when the heap is short, which costs only time.
static texlet_status borrow_scratch(scratch_t *scratch, int32_t most) {
    for (scratch->count = most; scratch->count >= 64; scratch->count /= 2) {
        scratch->pixels = lv_malloc((size_t)scratch->count * sizeof *scratch->pixels);
        if (scratch->pixels) {
            return TEXLET_OK;
        }
    }
    LV_LOG_WARN("texlet: an image's effect needs 256 bytes, which the heap lacks");
    return TEXLET_ERROR_OTHER;
}

// A target whose first pixel is the area's.
static texlet_status init_target(texlet_target *target, const texlet_target_format *format,
                                 const lv_area_t *area, void *pixels, size_t pixel_bytes,
                                 size_t stride) {
    const texlet_rect rect = rect_of(area);
    TEXLET_TRY(texlet_target_init_stride(target, format, rect.width, rect.height, stride, pixels,
                                         stride * (rect.height - 1) + rect.width * pixel_bytes));
    return texlet_target_set_origin(target, rect.x, rect.y);
}

// The area must fit the scratch.
static texlet_status init_scratch_target(texlet_target *target, const scratch_t *scratch,
                                         const lv_area_t *area) {
    return init_target(target, &texlet_target_bgra8, area, scratch->pixels, sizeof(lv_color32_t),
                       (size_t)size_of(area).x * sizeof(lv_color32_t));
}
