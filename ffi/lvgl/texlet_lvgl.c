// texlet as a draw unit of LVGL 9. MIT OR Apache-2.0.
#include "texlet_lvgl.h"

#include "lvgl_private.h"

#if LVGL_VERSION_MAJOR != 9 || LVGL_VERSION_MINOR < 4
#error "texlet_lvgl.c needs LVGL 9.4 or a later 9.x"
#endif

// Keeps a large frame off the stack of the draws that do not need it.
#ifdef __GNUC__
#define OWN_FRAME __attribute__((noinline))
#else
#define OWN_FRAME
#endif

// Each part uses only those before it.
// clang-format off
#include "parts/areas.h"
#include "parts/formats.h"
#include "parts/source.h"
#include "parts/placement.h"
#include "parts/windows.h"
#include "parts/kept.h"
#include "parts/display.h"
#include "parts/render.h"
#include "parts/layers.h"
#include "parts/bids.h"
#include "parts/unit.h"
#include "parts/textures.h"
#include "parts/flush.h"
// clang-format on
