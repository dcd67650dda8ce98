// texlet 0.2.0: a GPU's texture unit for microcontrollers. MIT OR Apache-2.0.
//
//     #include "texlet.h"
//
//     // Draws a 32x32 RGB565 image, turned about its centre, in the middle of a 240x240 frame.
//     texlet_status draw_turned(uint16_t *frame, const uint16_t *texels, float degrees) {
//         texlet_texture image;
//         texlet_target screen;
//         TEXLET_TRY(texlet_texture_init(&image, &texlet_format_rgb565, 32, 32, texels, 32 * 32 * 2));
//         TEXLET_TRY(texlet_target_init(&screen, &texlet_target_rgb565, 240, 240, frame, 240 * 240 * 2));
//
//         texlet_paint paint = texlet_paint_default(&texlet_target_rgb565);
//         texlet_sprite sprite = texlet_sprite_centered(&image, 120, 120);
//         sprite.angle = texlet_degrees(degrees);
//         texlet_draw draw;
//         TEXLET_TRY(texlet_draw_init_sprite(&draw, &image, &paint, &sprite));
//         return texlet_draw_render(&draw, &screen);
//     }
//
// - You own every struct and buffer. There is no heap, no global state and nothing to initialise
//   or free, so any call may run in an interrupt or on a second core. Several may read one struct
//   or buffer at once, as long as none writes it.
// - A struct whose fields are `opaque` is filled by an `_init` call, and may then be copied by
//   assignment. It refers to the buffers that it was given, which must outlive it, but not to the
//   structs that it was made from, unless the call says so.
// - Arguments go: the receiver, inputs, outputs. Sizes of buffers are in bytes, counts in elements.
//   Colours are red, green, blue, alpha. Flags are 0 or 1.
// - A call that fails says why, and leaves every output untouched.
// - A later version may add statuses and fields, so start a struct from its `_default` or other
//   maker. A header links only with the archives that came with it.
//
// `cargo xtask header` generates this file from ffi/. Do not edit it.
#ifndef TEXLET_H
#define TEXLET_H

#include <stddef.h>
#include <stdint.h>

// The version of this header and of the archives that came with it.
#define TEXLET_VERSION "0.2.0"

// Packing would move the fields that the archive expects, so it is a compile error.
#if SIZE_MAX > 0xFFFF && !defined(__i386__)
struct texlet_alignment_ {
    char narrow;
    uint64_t wide;
};
typedef char texlet_cannot_be_used_with_fpack_struct_or_pragma_pack
    [sizeof(struct texlet_alignment_) == 2 * sizeof(uint64_t) ? 1 : -1];
#endif

// Returns from the calling function with the status of `call`, if that is an error.
#define TEXLET_TRY(call) \
    do { \
        const texlet_status texlet_tried = (call); \
        if (texlet_tried != TEXLET_OK) { \
            return texlet_tried; \
        } \
    } while (0)

// The initialiser of a `texlet_sampler`, from constants. A mode that does not exist, or an anisotropy
// outside 1 to 16, does not compile.
//
//     static const texlet_sampler tiles = TEXLET_SAMPLER(TEXLET_WRAP_REPEAT, TEXLET_WRAP_REPEAT,
//         TEXLET_FILTER_LINEAR, TEXLET_FILTER_LINEAR, TEXLET_MIP_NEAREST, 4);
#define TEXLET_SAMPLER(wrap_u, wrap_v, mag_filter, min_filter, mip_filter, anisotropy) \
    TEXLET_SAMPLER_WITH(wrap_u, wrap_v, mag_filter, min_filter, mip_filter, anisotropy, \
                        TEXLET_ORIGIN_TOP_LEFT, 0, 0)
// The same, with the origin, the border colour as 0xRRGGBBAA, and the bias.
#define TEXLET_SAMPLER_WITH(wrap_u, wrap_v, mag, min, mip, anisotropy, origin, border, bias) \
    { \
        0xb700b700U, \
            {TEXLET_BELOW_(wrap_u, 4),  TEXLET_BELOW_(wrap_v, 4), \
             TEXLET_BYTE_(border, 24),  TEXLET_BYTE_(border, 16), \
             TEXLET_BYTE_(border, 8),   TEXLET_BYTE_(border, 0), \
             TEXLET_BELOW_(mag, 2),     TEXLET_BELOW_(min, 2), \
             (TEXLET_BELOW_(mip, 3) + 1) % 3, TEXLET_BELOW_(origin, 2), \
             TEXLET_BELOW_((anisotropy)-1, 16) + 1, 0}, \
            {(int32_t)(((bias) < -63 ? -63 : (bias) > 63 ? 63 : (bias)) * 16777216.0), 0, 63L << 24, 0}, \
    }
#define TEXLET_BELOW_(value, count) (sizeof(char[(uint32_t)(value) < (count) ? (int)(value) + 1 : -1]) - 1)
#define TEXLET_BYTE_(word, shift) ((uint8_t)((uint32_t)(word) >> (shift)))

// The texels in all the levels after the first, as a constant that can size a static buffer.
#define TEXLET_MIP_TEXELS(width, height) \
    (TEXLET_LEVEL_PAIR_(width, height, 1) + TEXLET_LEVEL_PAIR_(width, height, 3) + \
     TEXLET_LEVEL_PAIR_(width, height, 5) + TEXLET_LEVEL_PAIR_(width, height, 7) + \
     TEXLET_LEVEL_PAIR_(width, height, 9) + TEXLET_LEVEL_PAIR_(width, height, 11) + \
     TEXLET_LEVEL_PAIR_(width, height, 13))
#define TEXLET_LEVEL_PAIR_(w, h, k) \
    (TEXLET_LEVEL_((w) >> (k), (h) >> (k)) + TEXLET_LEVEL_((w) >> (k) >> 1, (h) >> (k) >> 1))
#define TEXLET_LEVEL_(w, h) ((size_t)((w) && (h) ? (w) * (h) : (w) + (h)))

// The greatest width or height of a texture or a target.
#define TEXLET_MAX_SIZE 16384

// A texture's width as a fixed-point u, and its height as a v.
#define TEXLET_UV_ONE 65536

// What a call reports. A call that fails leaves every output untouched.
enum texlet_status
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // Success.
    TEXLET_OK = 0,
    // A pointer is null. Only a buffer of size 0 may be, unless the call says otherwise.
    TEXLET_ERROR_NULL_POINTER = 1,
    // A struct with private contents has not been through a successful `_init` call.
    TEXLET_ERROR_UNINITIALIZED = 2,
    // An integer is none of its enum's values, or a flag is neither 0 nor 1.
    TEXLET_ERROR_UNKNOWN_MODE = 3,
    // A buffer to be written overlaps another that the call uses.
    TEXLET_ERROR_OVERLAP = 4,
    // An error that has no value of its own in this version of the header.
    TEXLET_ERROR_OTHER = 5,
    // A width or height is zero.
    TEXLET_ERROR_ZERO_SIZE = 6,
    // A width or height is over `TEXLET_MAX_SIZE`, or a size cannot be addressed.
    TEXLET_ERROR_TOO_LARGE = 7,
    // A buffer is shorter than its contents need.
    TEXLET_ERROR_BUFFER_TOO_SHORT = 8,
    // A payload is not exactly as long as its size and format make it.
    TEXLET_ERROR_PAYLOAD_LENGTH = 9,
    // A stride is shorter than a row.
    TEXLET_ERROR_STRIDE = 10,
    // The count of levels is zero, or more than a chain down to 1x1 has.
    TEXLET_ERROR_LEVEL_COUNT = 11,
    // The texture has no such level.
    TEXLET_ERROR_NO_SUCH_LEVEL = 12,
    // The texel lies outside its level.
    TEXLET_ERROR_NO_SUCH_TEXEL = 13,
    // Anisotropy is not within 1 to 16.
    TEXLET_ERROR_ANISOTROPY = 14,
    // The lowest level is above the highest, or one is NaN.
    TEXLET_ERROR_LEVEL_RANGE = 15,
    // A matrix, shape, angle or other number is infinite or NaN.
    TEXLET_ERROR_NOT_FINITE = 16,
    // The format stores blocks or palette indices, which this call cannot write.
    TEXLET_ERROR_NOT_WRITABLE = 17,
    // A region does not lie inside its texture.
    TEXLET_ERROR_REGION = 18,
    // A target reaches more than 32768 pixels from the screen's origin.
    TEXLET_ERROR_SCREEN_RANGE = 19,
    // The draw was prepared for another format than the target's.
    TEXLET_ERROR_TARGET_MISMATCH = 20,
    // The paint's pipeline lacks code that this draw needs. Name a larger pipeline.
    TEXLET_ERROR_PIPELINE_TOO_SMALL = 21,
    // The depth planes are not finite with 0 < near < far.
    TEXLET_ERROR_DEPTH_PLANES = 22,
    // The depth buffer and the target differ in size.
    TEXLET_ERROR_DEPTH_MISMATCH = 23,
    // The draw is not a triangle, so it cannot be depth tested.
    TEXLET_ERROR_NO_DEPTH = 24,
    // A footprint has no taps, or more than 16.
    TEXLET_ERROR_TAPS = 25,
    // A file's colour space is unknown, and the caller has not named one.
    TEXLET_ERROR_UNKNOWN_COLOR_SPACE = 26,
    // The bytes do not start as a DDS file does.
    TEXLET_ERROR_NOT_DDS = 27,
    // A DDS file holds a format that texlet lacks.
    TEXLET_ERROR_DDS_FORMAT = 28,
    // A DDS file is premultiplied on encoded bytes, as DXT2 and DXT4 are.
    TEXLET_ERROR_DDS_PREMULTIPLIED = 29,
    // A DDS file holds a volume, an array, part of a cube, or several images with padded rows.
    TEXLET_ERROR_DDS_LAYOUT = 30,
    // A DDS file holds a cube, where a texture was asked for.
    TEXLET_ERROR_DDS_IS_CUBE = 31,
    // A DDS file holds a single texture, where a cube was asked for.
    TEXLET_ERROR_DDS_NOT_CUBE = 32,
    // A cube's face is not square.
    TEXLET_ERROR_FACE_NOT_SQUARE = 33,
    // A cube's faces differ in size.
    TEXLET_ERROR_FACE_SIZES = 34,
    // A cube's faces differ in format.
    TEXLET_ERROR_FACE_FORMATS = 35,
    // A cube's faces differ in colour space or alpha mode.
    TEXLET_ERROR_FACE_ENCODINGS = 36,
    // A checkerboard's count of squares does not divide its size.
    TEXLET_ERROR_SQUARES = 37,
    // A data texture does not have 1 to 4 channels.
    TEXLET_ERROR_CHANNELS = 38,
    // The store has no room for another.
    TEXLET_ERROR_STORE_FULL = 39,
    // The store holds no texture with that id.
    TEXLET_ERROR_NO_SUCH_TEXTURE = 40,
    // The store holds no cube with that id.
    TEXLET_ERROR_NO_SUCH_CUBE = 41,
    // The id is the special one that means "no cube".
    TEXLET_ERROR_NO_CUBE = 42,
    // The id is the marker for the environment, which must be resolved first.
    TEXLET_ERROR_UNRESOLVED_ENVIRONMENT = 43,
    // An emissive map does not ignore alpha.
    TEXLET_ERROR_EMISSIVE_MAP = 44,
    // An alpha map is not linear with alpha ignored.
    TEXLET_ERROR_ALPHA_MAP = 45,
    // A material's maps have different UV transforms.
    TEXLET_ERROR_MAP_TRANSFORMS = 46,
    // A mesh's count of indices is not a multiple of three.
    TEXLET_ERROR_INDEX_COUNT = 47,
    // A mesh has an index past its last vertex.
    TEXLET_ERROR_NO_SUCH_VERTEX = 48,
    // A quad's sides cross, so its corners are not in order around it.
    TEXLET_ERROR_QUAD_CROSSED = 49,
    // The area filter was given a turn that is not by quarters, or a UV transform.
    TEXLET_ERROR_NOT_UPRIGHT = 50,
    // A table of coordinates does not have exactly as many points as its area and spacing make it.
    TEXLET_ERROR_TABLE_LENGTH = 51,
    // A table's spacing is not a power of two from 1 to 64.
    TEXLET_ERROR_TABLE_SPACING = 52,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum texlet_status texlet_status;
#else
typedef int32_t texlet_status;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How colour bytes are read.
enum texlet_color_space
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // Decoded to linear light before any filtering or blending. The default.
    TEXLET_COLOR_SRGB = 0,
    // Used as stored: for data, and for drawing as LVGL does. It is the faster.
    TEXLET_COLOR_LINEAR = 1,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum texlet_color_space texlet_color_space;
#else
typedef uint32_t texlet_color_space;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a texture's alpha means.
enum texlet_alpha_mode
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // Stored straight; blends are weighted by it, so hidden colour never shows. The default.
    TEXLET_ALPHA_COVERAGE = 0,
    // The stored colour already includes it.
    TEXLET_ALPHA_PREMULTIPLIED = 1,
    // A fourth channel, filtered apart from the others, as a GPU does.
    TEXLET_ALPHA_SEPARATE = 2,
    // Counts as 255.
    TEXLET_ALPHA_IGNORED = 3,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum texlet_alpha_mode texlet_alpha_mode;
#else
typedef uint32_t texlet_alpha_mode;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What lies beyond a texture's edge.
enum texlet_wrap
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // The texture again. The default.
    TEXLET_WRAP_REPEAT = 0,
    // The texture again, every other copy mirrored.
    TEXLET_WRAP_MIRROR = 1,
    // The edge texel.
    TEXLET_WRAP_CLAMP = 2,
    // The sampler's border colour.
    TEXLET_WRAP_BORDER = 3,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum texlet_wrap texlet_wrap;
#else
typedef uint32_t texlet_wrap;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How one level is read.
enum texlet_filter
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // The texel under the point.
    TEXLET_FILTER_NEAREST = 0,
    // The four texels around the point, by distance. The default.
    TEXLET_FILTER_LINEAR = 1,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum texlet_filter texlet_filter;
#else
typedef uint32_t texlet_filter;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How levels are chosen. Its first two values are those of `texlet_filter`.
enum texlet_mip_filter
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // The nearest level.
    TEXLET_MIP_NEAREST = 0,
    // The two nearest levels, blended. The default.
    TEXLET_MIP_LINEAR = 1,
    // Level 0 only.
    TEXLET_MIP_NONE = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum texlet_mip_filter texlet_mip_filter;
#else
typedef uint32_t texlet_mip_filter;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Which corner of the image is (0, 0).
enum texlet_origin
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // As in Direct3D and image files. The default.
    TEXLET_ORIGIN_TOP_LEFT = 0,
    // As in OpenGL and three.js: reads at 1 - v.
    TEXLET_ORIGIN_BOTTOM_LEFT = 1,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum texlet_origin texlet_origin;
#else
typedef uint32_t texlet_origin;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What an angle is measured in.
enum texlet_angle_unit
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // 360 to a turn.
    TEXLET_DEGREES = 0,
    // Two pi to a turn.
    TEXLET_RADIANS = 1,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum texlet_angle_unit texlet_angle_unit;
#else
typedef uint32_t texlet_angle_unit;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How a drawn pixel is combined with the one in the target.
enum texlet_blend
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // It covers the target's pixel in proportion to its alpha. The default.
    TEXLET_BLEND_OVER = 0,
    // It replaces the target's pixel.
    TEXLET_BLEND_REPLACE = 1,
    // Its colour, times its alpha, is added to the target's: for glows.
    TEXLET_BLEND_ADD = 2,
    // It multiplies the target's colour, as coloured glass would: for shadows.
    TEXLET_BLEND_MULTIPLY = 3,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum texlet_blend texlet_blend;
#else
typedef uint32_t texlet_blend;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Which triangles of a mesh are left out, by the way that their corners go round on the screen.
enum texlet_cull
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // Every triangle is drawn.
    TEXLET_CULL_NONE = 0,
    // Those that go clockwise: the back faces of a model made for OpenGL, glTF or three.js.
    TEXLET_CULL_CLOCKWISE = 1,
    // Those that go counter-clockwise.
    TEXLET_CULL_COUNTER_CLOCKWISE = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum texlet_cull texlet_cull;
#else
typedef uint32_t texlet_cull;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Which levels a builder makes.
enum texlet_mips
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // A chain down to 1x1. The default.
    TEXLET_MIPS_FULL = 0,
    // Level 0 only.
    TEXLET_MIPS_NONE = 1,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum texlet_mips texlet_mips;
#else
typedef uint32_t texlet_mips;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// One face of a cube. Arrays of six are in this order.
enum texlet_cube_face
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // Towards +x, with +y up.
    TEXLET_FACE_POSITIVE_X = 0,
    // Towards -x, with +y up.
    TEXLET_FACE_NEGATIVE_X = 1,
    // Towards +y, with -z up.
    TEXLET_FACE_POSITIVE_Y = 2,
    // Towards -y, with +z up.
    TEXLET_FACE_NEGATIVE_Y = 3,
    // Towards +z, with +y up.
    TEXLET_FACE_POSITIVE_Z = 4,
    // Towards -z, with +y up.
    TEXLET_FACE_NEGATIVE_Z = 5,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum texlet_cube_face texlet_cube_face;
#else
typedef uint32_t texlet_cube_face;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Which way round a cube's faces are stored.
enum texlet_cube_layout
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // As a camera at the centre sees them: the usual layout of six images.
    TEXLET_CUBE_SEEN_FROM_INSIDE = 0,
    // Each mirrored left to right, as in DDS files and on GPUs.
    TEXLET_CUBE_SEEN_FROM_OUTSIDE = 1,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum texlet_cube_layout texlet_cube_layout;
#else
typedef uint32_t texlet_cube_layout;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a filter reads past the edge of a cube's face.
enum texlet_cube_edges
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // The neighbouring face. The default.
    TEXLET_EDGES_SEAMLESS = 0,
    // The face's own edge.
    TEXLET_EDGES_HELD = 1,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum texlet_cube_edges texlet_cube_edges;
#else
typedef uint32_t texlet_cube_edges;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How texels are stored. Pass the address of a constant, as in `&texlet_format_rgb565`:
// firmware links only the formats that it names.
typedef struct texlet_format texlet_format;

// The drawing code that gets linked. Every pipeline that accepts a draw gives the same bytes:
// they differ in speed and size. Pass the address of a constant.
typedef struct texlet_pipeline texlet_pipeline;

// How a target stores pixels. Pass the address of a constant, as in `&texlet_target_rgb565`:
// firmware links only those that it names.
typedef struct texlet_target_format texlet_target_format;

// A view of an image and its mip levels, in flash or RAM and at any alignment. It starts as
// `TEXLET_COLOR_SRGB` with `TEXLET_ALPHA_COVERAGE`.
typedef struct texlet_texture {
    size_t opaque[20];
} texlet_texture;

// Where the parts of an image lie, for one with padded rows or with its planes apart.
typedef struct texlet_planes {
    // How texels are stored.
    const struct texlet_format *format;
    // In texels.
    uint32_t width;
    // In texels.
    uint32_t height;
    // The texels, indices or blocks, top row first.
    const void *pixels;
    // In bytes. The last row needs no padding.
    size_t pixels_size;
    // Bytes from one row of texels, or of blocks, to the next.
    size_t stride;
    // The whole palette, or the alpha plane. Null for other formats.
    const void *extra;
    // In bytes.
    size_t extra_size;
    // Bytes from one row of the alpha plane to the next.
    size_t extra_stride;
} texlet_planes;

// An angle. Make one with `texlet_degrees` or `texlet_radians`; a zeroed one is no turn.
typedef struct texlet_angle {
    // How many units.
    float value;
    // A `texlet_angle_unit`.
    uint32_t unit;
} texlet_angle;

// Moves, repeats and turns a texture's coordinates, as three.js does: subtract the centre, turn,
// multiply by `repeat`, add the centre and the offset. Start from `texlet_uv_transform_identity`.
typedef struct texlet_uv_transform {
    // In uv units, added last.
    float offset[2];
    // How many times the image fits along u and v.
    float repeat[2];
    // Turns the image clockwise under the top-left origin, counter-clockwise under the other.
    struct texlet_angle rotation;
    // In uv units, the point that turning and repeating leave in place.
    float center[2];
} texlet_uv_transform;

// What a texture holds.
typedef struct texlet_texture_info {
    // Of level 0, in texels.
    uint32_t width;
    // Of level 0, in texels.
    uint32_t height;
    // How many levels: at least 1.
    uint32_t levels;
    // A `texlet_color_space`.
    uint32_t color_space;
    // A `texlet_alpha_mode`.
    uint32_t alpha_mode;
    // As `texlet_uv_transform_matrix` gives it.
    float uv_matrix[6];
} texlet_texture_info;

// How to read a texture; any sampler reads any texture. Use one of the constants, or copy one
// (`texlet_sampler floor = texlet_sampler_default;`) and change the copy. `TEXLET_SAMPLER` makes one
// that is `static const`.
typedef struct texlet_sampler {
    uint32_t opaque;
    uint8_t opaque_modes[12];
    int32_t opaque_levels[4];
} texlet_sampler;

// A rectangle of whole pixels or texels. Y points down.
typedef struct texlet_rect {
    // The leftmost column.
    int32_t x;
    // The top row.
    int32_t y;
    // How many columns.
    uint32_t width;
    // How many rows.
    uint32_t height;
} texlet_rect;

// A row of reads along the long axis of the area that a pixel covers. Tap i of n is a read at
// uv + (i - (n - 1) / 2) * step.
typedef struct texlet_footprint {
    // How many reads: 1 to 16.
    uint32_t taps;
    // The level of each read. The sampler's bias is not added to it.
    float level;
    // From one read to the next, in uv units.
    float step[2];
} texlet_footprint;

// A buffer of pixels to draw into, at any alignment: a whole frame or one strip of it. It starts
// at (0, 0) on the screen, unclipped.
typedef struct texlet_target {
    size_t opaque[20];
} texlet_target;

// Window-space depth for each pixel of a target: 0 at the near plane, 65535 at the far plane and
// where nothing has been drawn.
typedef struct texlet_depth_buffer {
    size_t opaque[12];
} texlet_depth_buffer;

// How a draw's pixels are made and stored. Start from `texlet_paint_default`.
typedef struct texlet_paint {
    // The format of the targets that the draw will be rendered to.
    const struct texlet_target_format *target;
    // The drawing code to use.
    const struct texlet_pipeline *pipeline;
    // How the texture is read. Preparing a draw copies it.
    const struct texlet_sampler *sampler;
    // A `texlet_blend`.
    uint32_t blend;
    // Scales alpha: from 0, invisible, to 255.
    uint8_t opacity;
    // Scales red, green and blue: 255 leaves a channel as it is.
    uint8_t tint[3];
    // A flag: ordered dither, fixed to the screen, on RGB565 targets.
    uint32_t dither;
    // A colour to mix towards before the tint, and then the amount: 0 for none, 255 for all.
    uint8_t recolor[4];
    // Unless it is 0, a pixel with less alpha is left out, and any other is made opaque.
    // `TEXLET_BLEND_REPLACE` then acts as `TEXLET_BLEND_OVER`.
    uint8_t alpha_cutoff;
} texlet_paint;

// Places an image once, with smooth edges. Start from `texlet_sprite_at` or
// `texlet_sprite_centered`. Each pair is x, then y.
typedef struct texlet_sprite {
    // Where the pivot lands, in screen pixels.
    float position[2];
    // The point that it turns and scales about, in texels from the image's or the region's corner.
    float pivot[2];
    // Clockwise.
    struct texlet_angle angle;
    // Pixels for each texel: 2 doubles the size.
    float scale[2];
    // Flags: mirror the picture within its rectangle.
    uint32_t flip[2];
    // The cell of an atlas, in texels; null for the whole image. Preparing a draw copies it.
    const struct texlet_rect *region;
} texlet_sprite;

// A texture, a paint and a shape, prepared once and then rendered into any number of strips. The
// bytes depend neither on the CPU nor on how the frame is cut up. A shape that is degenerate or
// off the screen draws nothing and succeeds.
typedef struct texlet_draw {
    uint64_t opaque[48];
    size_t opaque_pointers[36];
} texlet_draw;

// A corner of a triangle.
typedef struct texlet_vertex {
    // In screen pixels, after the division by `w`.
    float position[2];
    // The distance along the view, which is clip-space w. Use 1 throughout for no perspective.
    // It may be negative: divide by it all the same, and what lies behind the camera is left out.
    // If it is exactly 0 the corner has no position, and the triangle draws nothing.
    float w;
    // Where it reads the texture.
    float uv[2];
} texlet_vertex;

// Triangles that share their vertices, checked once and then rendered into any number of strips.
// It refers to its vertices and indices: initialise it again after changing either.
// Rendering works inside it, to spare the stack, so calls that run at once each need a copy.
typedef struct texlet_mesh {
    uint64_t opaque[48];
    size_t opaque_pointers[42];
} texlet_mesh;

// A prepared draw in which a table says where each pixel reads: for lens correction, ripples and
// polar dials. It reads one mip level: the nearest to the sampler's bias.
typedef struct texlet_remap {
    uint64_t opaque[24];
    size_t opaque_pointers[36];
} texlet_remap;

// Where each pixel of a rectangle reads.
typedef struct texlet_remap_table {
    // The pixels that are drawn, on the screen.
    struct texlet_rect area;
    // Pixels from one point to the next, across and down: 1, or another power of two up to 64.
    // Pixels between points read between their coordinates.
    uint32_t spacing;
    // A u and then a v for each point, out of `TEXLET_UV_ONE`, row by row. The first point is for
    // the area's first pixel.
    const int32_t *points;
    // How many points there are: the columns times the rows that `texlet_remap_grid_size` gives.
    size_t point_count;
} texlet_remap_table;

// A square of squares in two colours. Start from `texlet_checkerboard_default`.
typedef struct texlet_checkerboard {
    // Texels along a side.
    uint32_t size;
    // Squares along a side. It must divide `size`.
    uint32_t squares;
    // RGBA bytes. The top-left square has the first.
    uint8_t colors[2][4];
    // Any format without blocks or a palette.
    const struct texlet_format *format;
    // A `texlet_color_space`.
    uint32_t color_space;
    // A `texlet_mips`.
    uint32_t mips;
} texlet_checkerboard;

// Six square textures around a point, read by direction. Reads use a sampler's filters, bias and
// level range, but neither its wrap modes and origin nor the faces' transforms.
typedef struct texlet_cube {
    size_t opaque[112];
} texlet_cube;

// A prepared fill of the target with what a view sees of a cube.
typedef struct texlet_skybox {
    uint64_t opaque[28];
    size_t opaque_pointers[36];
} texlet_skybox;

// A pinhole camera at the centre of a cube.
typedef struct texlet_view {
    // The rows of the matrix from the view's directions to the world's. The view looks along its
    // own -z, with x to the right and y up.
    float rotation[3][3];
    // In pixels: half the screen's height over the tangent of half its field of view.
    float focal_length;
    // In screen pixels, the place that lies straight ahead.
    float center[2];
} texlet_view;

// Textures by id, in an array of yours.
typedef struct texlet_texture_store {
    size_t opaque[4];
} texlet_texture_store;

// Names a texture in a store. A zeroed id means no texture, and gives the blank one.
typedef struct texlet_texture_id {
    // Counts from 1.
    uint32_t number;
} texlet_texture_id;

// Cubes by id, in an array of yours.
typedef struct texlet_cube_store {
    size_t opaque[4];
} texlet_cube_store;

// Names a cube in a store. A zeroed id means no cube.
typedef struct texlet_cube_id {
    // Counts from 1.
    uint32_t number;
} texlet_cube_id;

// A colour map, an emissive map and an alpha map, each with its sampler.
typedef struct texlet_material {
    size_t opaque[76];
} texlet_material;

// What a material's maps hold at one point, in linear light from 0 to 1.
typedef struct texlet_surface {
    // The colour map, with its own straight alpha.
    float color[4];
    // The emissive map.
    float emissive[3];
    // The alpha map's green channel.
    float alpha;
} texlet_surface;

// Two textures, each with its sampler, blended by a factor.
typedef struct texlet_mix {
    size_t opaque[52];
} texlet_mix;

// In an archive, each name ends with the release and a hash of this file's declarations. If the
// linker misses such a name, the archive did not come with this header. Only the Rust crate
// `texlet-ffi`, linked with no archive, has the plain names.
#ifndef TEXLET_PLAIN_NAMES
#define TEXLET_LINK_NAME(name) name##_v0_2_0_9df07446
#define texlet_format_rgba8 TEXLET_LINK_NAME(texlet_format_rgba8)
#define texlet_format_bgra8 TEXLET_LINK_NAME(texlet_format_bgra8)
#define texlet_format_bgrx8 TEXLET_LINK_NAME(texlet_format_bgrx8)
#define texlet_format_rgb8 TEXLET_LINK_NAME(texlet_format_rgb8)
#define texlet_format_bgr8 TEXLET_LINK_NAME(texlet_format_bgr8)
#define texlet_format_rg8 TEXLET_LINK_NAME(texlet_format_rg8)
#define texlet_format_r8 TEXLET_LINK_NAME(texlet_format_r8)
#define texlet_format_l8 TEXLET_LINK_NAME(texlet_format_l8)
#define texlet_format_a8 TEXLET_LINK_NAME(texlet_format_a8)
#define texlet_format_rgb565 TEXLET_LINK_NAME(texlet_format_rgb565)
#define texlet_format_rgb565_be TEXLET_LINK_NAME(texlet_format_rgb565_be)
#define texlet_format_rgb565a8 TEXLET_LINK_NAME(texlet_format_rgb565a8)
#define texlet_format_i4 TEXLET_LINK_NAME(texlet_format_i4)
#define texlet_format_i8 TEXLET_LINK_NAME(texlet_format_i8)
#define texlet_format_bc1 TEXLET_LINK_NAME(texlet_format_bc1)
#define texlet_format_bc1a TEXLET_LINK_NAME(texlet_format_bc1a)
#define texlet_format_bc2 TEXLET_LINK_NAME(texlet_format_bc2)
#define texlet_format_bc3 TEXLET_LINK_NAME(texlet_format_bc3)
#define texlet_sampler_default TEXLET_LINK_NAME(texlet_sampler_default)
#define texlet_sampler_bilinear TEXLET_LINK_NAME(texlet_sampler_bilinear)
#define texlet_sampler_nearest TEXLET_LINK_NAME(texlet_sampler_nearest)
#define texlet_sampler_clamped TEXLET_LINK_NAME(texlet_sampler_clamped)
#define texlet_sampler_data TEXLET_LINK_NAME(texlet_sampler_data)
#define texlet_target_rgb565 TEXLET_LINK_NAME(texlet_target_rgb565)
#define texlet_target_rgb565_be TEXLET_LINK_NAME(texlet_target_rgb565_be)
#define texlet_target_rgb8 TEXLET_LINK_NAME(texlet_target_rgb8)
#define texlet_target_bgr8 TEXLET_LINK_NAME(texlet_target_bgr8)
#define texlet_target_rgba8 TEXLET_LINK_NAME(texlet_target_rgba8)
#define texlet_target_bgra8 TEXLET_LINK_NAME(texlet_target_bgra8)
#define texlet_target_bgrx8 TEXLET_LINK_NAME(texlet_target_bgrx8)
#define texlet_target_l8 TEXLET_LINK_NAME(texlet_target_l8)
#define texlet_pipeline_all TEXLET_LINK_NAME(texlet_pipeline_all)
#define texlet_pipeline_linear TEXLET_LINK_NAME(texlet_pipeline_linear)
#define texlet_pipeline_rgb565_nearest TEXLET_LINK_NAME(texlet_pipeline_rgb565_nearest)
#define texlet_pipeline_rgb565_bilinear TEXLET_LINK_NAME(texlet_pipeline_rgb565_bilinear)
#define texlet_pipeline_general TEXLET_LINK_NAME(texlet_pipeline_general)
#define texlet_texture_blank TEXLET_LINK_NAME(texlet_texture_blank)
#define texlet_cube_id_environment TEXLET_LINK_NAME(texlet_cube_id_environment)
#define texlet_status_name TEXLET_LINK_NAME(texlet_status_name)
#define texlet_full_chain_levels TEXLET_LINK_NAME(texlet_full_chain_levels)
#define texlet_format_payload_bytes TEXLET_LINK_NAME(texlet_format_payload_bytes)
#define texlet_format_encode TEXLET_LINK_NAME(texlet_format_encode)
#define texlet_texture_init TEXLET_LINK_NAME(texlet_texture_init)
#define texlet_texture_init_levels TEXLET_LINK_NAME(texlet_texture_init_levels)
#define texlet_texture_init_planes TEXLET_LINK_NAME(texlet_texture_init_planes)
#define texlet_texture_set_mips TEXLET_LINK_NAME(texlet_texture_set_mips)
#define texlet_texture_set_color_space TEXLET_LINK_NAME(texlet_texture_set_color_space)
#define texlet_texture_set_alpha_mode TEXLET_LINK_NAME(texlet_texture_set_alpha_mode)
#define texlet_texture_set_transform TEXLET_LINK_NAME(texlet_texture_set_transform)
#define texlet_texture_get_info TEXLET_LINK_NAME(texlet_texture_get_info)
#define texlet_texture_get_level TEXLET_LINK_NAME(texlet_texture_get_level)
#define texlet_texture_fetch TEXLET_LINK_NAME(texlet_texture_fetch)
#define texlet_texture_decode TEXLET_LINK_NAME(texlet_texture_decode)
#define texlet_sampler_set_wrap TEXLET_LINK_NAME(texlet_sampler_set_wrap)
#define texlet_sampler_set_border TEXLET_LINK_NAME(texlet_sampler_set_border)
#define texlet_sampler_set_filters TEXLET_LINK_NAME(texlet_sampler_set_filters)
#define texlet_sampler_set_origin TEXLET_LINK_NAME(texlet_sampler_set_origin)
#define texlet_sampler_set_anisotropy TEXLET_LINK_NAME(texlet_sampler_set_anisotropy)
#define texlet_sampler_set_bias TEXLET_LINK_NAME(texlet_sampler_set_bias)
#define texlet_sampler_set_level_range TEXLET_LINK_NAME(texlet_sampler_set_level_range)
#define texlet_degrees TEXLET_LINK_NAME(texlet_degrees)
#define texlet_radians TEXLET_LINK_NAME(texlet_radians)
#define texlet_rect_intersection TEXLET_LINK_NAME(texlet_rect_intersection)
#define texlet_rect_union TEXLET_LINK_NAME(texlet_rect_union)
#define texlet_uv_transform_identity TEXLET_LINK_NAME(texlet_uv_transform_identity)
#define texlet_uv_transform_matrix TEXLET_LINK_NAME(texlet_uv_transform_matrix)
#define texlet_texture_sample TEXLET_LINK_NAME(texlet_texture_sample)
#define texlet_texture_sample_level TEXLET_LINK_NAME(texlet_texture_sample_level)
#define texlet_texture_sample_grad TEXLET_LINK_NAME(texlet_texture_sample_grad)
#define texlet_texture_footprint TEXLET_LINK_NAME(texlet_texture_footprint)
#define texlet_texture_sample_footprint TEXLET_LINK_NAME(texlet_texture_sample_footprint)
#define texlet_texture_read_bytes TEXLET_LINK_NAME(texlet_texture_read_bytes)
#define texlet_target_format_buffer_bytes TEXLET_LINK_NAME(texlet_target_format_buffer_bytes)
#define texlet_target_init TEXLET_LINK_NAME(texlet_target_init)
#define texlet_target_init_stride TEXLET_LINK_NAME(texlet_target_init_stride)
#define texlet_target_set_origin TEXLET_LINK_NAME(texlet_target_set_origin)
#define texlet_target_set_clip TEXLET_LINK_NAME(texlet_target_set_clip)
#define texlet_target_set_rounded_clip TEXLET_LINK_NAME(texlet_target_set_rounded_clip)
#define texlet_target_remove_rounded_clip TEXLET_LINK_NAME(texlet_target_remove_rounded_clip)
#define texlet_target_get_area TEXLET_LINK_NAME(texlet_target_get_area)
#define texlet_target_clear TEXLET_LINK_NAME(texlet_target_clear)
#define texlet_target_fill TEXLET_LINK_NAME(texlet_target_fill)
#define texlet_depth_buffer_init TEXLET_LINK_NAME(texlet_depth_buffer_init)
#define texlet_depth_buffer_clear TEXLET_LINK_NAME(texlet_depth_buffer_clear)
#define texlet_depth_buffer_set_write TEXLET_LINK_NAME(texlet_depth_buffer_set_write)
#define texlet_paint_default TEXLET_LINK_NAME(texlet_paint_default)
#define texlet_paint_with_pipeline TEXLET_LINK_NAME(texlet_paint_with_pipeline)
#define texlet_sprite_at TEXLET_LINK_NAME(texlet_sprite_at)
#define texlet_sprite_centered TEXLET_LINK_NAME(texlet_sprite_centered)
#define texlet_sprite_bounds TEXLET_LINK_NAME(texlet_sprite_bounds)
#define texlet_draw_init_affine TEXLET_LINK_NAME(texlet_draw_init_affine)
#define texlet_draw_init_perspective TEXLET_LINK_NAME(texlet_draw_init_perspective)
#define texlet_draw_init_sprite TEXLET_LINK_NAME(texlet_draw_init_sprite)
#define texlet_draw_init_hard_sprite TEXLET_LINK_NAME(texlet_draw_init_hard_sprite)
#define texlet_draw_init_area_sprite TEXLET_LINK_NAME(texlet_draw_init_area_sprite)
#define texlet_draw_init_matrix_sprite TEXLET_LINK_NAME(texlet_draw_init_matrix_sprite)
#define texlet_draw_init_hard_matrix_sprite TEXLET_LINK_NAME(texlet_draw_init_hard_matrix_sprite)
#define texlet_draw_init_quad TEXLET_LINK_NAME(texlet_draw_init_quad)
#define texlet_draw_init_smooth_quad TEXLET_LINK_NAME(texlet_draw_init_smooth_quad)
#define texlet_draw_init_triangle TEXLET_LINK_NAME(texlet_draw_init_triangle)
#define texlet_draw_get_bounds TEXLET_LINK_NAME(texlet_draw_get_bounds)
#define texlet_draw_render TEXLET_LINK_NAME(texlet_draw_render)
#define texlet_draw_render_span TEXLET_LINK_NAME(texlet_draw_render_span)
#define texlet_draw_render_with_depth TEXLET_LINK_NAME(texlet_draw_render_with_depth)
#define texlet_mesh_init TEXLET_LINK_NAME(texlet_mesh_init)
#define texlet_mesh_render TEXLET_LINK_NAME(texlet_mesh_render)
#define texlet_mesh_render_with_depth TEXLET_LINK_NAME(texlet_mesh_render_with_depth)
#define texlet_remap_grid_size TEXLET_LINK_NAME(texlet_remap_grid_size)
#define texlet_remap_init TEXLET_LINK_NAME(texlet_remap_init)
#define texlet_remap_get_bounds TEXLET_LINK_NAME(texlet_remap_get_bounds)
#define texlet_remap_render TEXLET_LINK_NAME(texlet_remap_render)
#define texlet_texture_is_blank TEXLET_LINK_NAME(texlet_texture_is_blank)
#define texlet_texture_mips_bytes TEXLET_LINK_NAME(texlet_texture_mips_bytes)
#define texlet_texture_build_mips TEXLET_LINK_NAME(texlet_texture_build_mips)
#define texlet_checkerboard_default TEXLET_LINK_NAME(texlet_checkerboard_default)
#define texlet_checkerboard_bytes TEXLET_LINK_NAME(texlet_checkerboard_bytes)
#define texlet_texture_init_checkerboard TEXLET_LINK_NAME(texlet_texture_init_checkerboard)
#define texlet_texture_init_fractions TEXLET_LINK_NAME(texlet_texture_init_fractions)
#define texlet_texture_init_target TEXLET_LINK_NAME(texlet_texture_init_target)
#define texlet_texture_init_snapshot TEXLET_LINK_NAME(texlet_texture_init_snapshot)
#define texlet_texture_init_depth_preview TEXLET_LINK_NAME(texlet_texture_init_depth_preview)
#define texlet_texture_init_decompressed TEXLET_LINK_NAME(texlet_texture_init_decompressed)
#define texlet_texture_ignoring_alpha_bytes TEXLET_LINK_NAME(texlet_texture_ignoring_alpha_bytes)
#define texlet_texture_init_ignoring_alpha TEXLET_LINK_NAME(texlet_texture_init_ignoring_alpha)
#define texlet_cube_init TEXLET_LINK_NAME(texlet_cube_init)
#define texlet_cube_init_targets TEXLET_LINK_NAME(texlet_cube_init_targets)
#define texlet_cube_set_layout TEXLET_LINK_NAME(texlet_cube_set_layout)
#define texlet_cube_set_edges TEXLET_LINK_NAME(texlet_cube_set_edges)
#define texlet_cube_get_face TEXLET_LINK_NAME(texlet_cube_get_face)
#define texlet_cube_face_locate TEXLET_LINK_NAME(texlet_cube_face_locate)
#define texlet_cube_face_axes TEXLET_LINK_NAME(texlet_cube_face_axes)
#define texlet_cube_sample TEXLET_LINK_NAME(texlet_cube_sample)
#define texlet_cube_sample_level TEXLET_LINK_NAME(texlet_cube_sample_level)
#define texlet_cube_sample_batch TEXLET_LINK_NAME(texlet_cube_sample_batch)
#define texlet_cube_read_bytes TEXLET_LINK_NAME(texlet_cube_read_bytes)
#define texlet_skybox_init TEXLET_LINK_NAME(texlet_skybox_init)
#define texlet_skybox_render TEXLET_LINK_NAME(texlet_skybox_render)
#define texlet_texture_init_dds TEXLET_LINK_NAME(texlet_texture_init_dds)
#define texlet_texture_init_dds_as TEXLET_LINK_NAME(texlet_texture_init_dds_as)
#define texlet_cube_init_dds TEXLET_LINK_NAME(texlet_cube_init_dds)
#define texlet_cube_init_dds_as TEXLET_LINK_NAME(texlet_cube_init_dds_as)
#define texlet_texture_store_init TEXLET_LINK_NAME(texlet_texture_store_init)
#define texlet_texture_store_add TEXLET_LINK_NAME(texlet_texture_store_add)
#define texlet_texture_store_replace TEXLET_LINK_NAME(texlet_texture_store_replace)
#define texlet_texture_store_get TEXLET_LINK_NAME(texlet_texture_store_get)
#define texlet_cube_store_init TEXLET_LINK_NAME(texlet_cube_store_init)
#define texlet_cube_store_add TEXLET_LINK_NAME(texlet_cube_store_add)
#define texlet_cube_store_replace TEXLET_LINK_NAME(texlet_cube_store_replace)
#define texlet_cube_store_get TEXLET_LINK_NAME(texlet_cube_store_get)
#define texlet_cube_id_resolve TEXLET_LINK_NAME(texlet_cube_id_resolve)
#define texlet_material_init TEXLET_LINK_NAME(texlet_material_init)
#define texlet_material_sample TEXLET_LINK_NAME(texlet_material_sample)
#define texlet_material_sample_grad TEXLET_LINK_NAME(texlet_material_sample_grad)
#define texlet_mix_init TEXLET_LINK_NAME(texlet_mix_init)
#define texlet_mix_sample TEXLET_LINK_NAME(texlet_mix_sample)
#define texlet_mix_sample_grad TEXLET_LINK_NAME(texlet_mix_sample_grad)
#endif

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The bytes red, green, blue, alpha.
extern const struct texlet_format texlet_format_rgba8;

// The bytes blue, green, red, alpha: LVGL's `ARGB8888`.
extern const struct texlet_format texlet_format_bgra8;

// The bytes blue, green, red and an unused one: LVGL's `XRGB8888`.
extern const struct texlet_format texlet_format_bgrx8;

// The bytes red, green, blue.
extern const struct texlet_format texlet_format_rgb8;

// The bytes blue, green, red: LVGL's `RGB888`.
extern const struct texlet_format texlet_format_bgr8;

// The bytes red, green.
extern const struct texlet_format texlet_format_rg8;

// One byte of red.
extern const struct texlet_format texlet_format_r8;

// One byte of grey.
extern const struct texlet_format texlet_format_l8;

// White, with one byte of alpha.
extern const struct texlet_format texlet_format_a8;

// Sixteen bits, red highest, low byte first.
extern const struct texlet_format texlet_format_rgb565;

// RGB565 with the high byte first, as SPI panels take it.
extern const struct texlet_format texlet_format_rgb565_be;

// A plane of RGB565, then a plane of alpha bytes.
extern const struct texlet_format texlet_format_rgb565a8;

// Indices into 16 colours of blue, green, red, alpha. A byte's high half comes first.
extern const struct texlet_format texlet_format_i4;

// Indices into 256 colours of blue, green, red, alpha.
extern const struct texlet_format texlet_format_i8;

// DXT1, opaque: 8 bytes for 4x4 texels.
extern const struct texlet_format texlet_format_bc1;

// DXT1 with transparent texels.
extern const struct texlet_format texlet_format_bc1a;

// DXT3: 16 bytes for 4x4 texels, with four bits of alpha each.
extern const struct texlet_format texlet_format_bc2;

// DXT5: 16 bytes for 4x4 texels, with interpolated alpha.
extern const struct texlet_format texlet_format_bc3;

// Trilinear and repeating, with anisotropy 1.
extern const struct texlet_sampler texlet_sampler_default;

// Bilinear reads of level 0, repeating.
extern const struct texlet_sampler texlet_sampler_bilinear;

// Single texels of level 0, repeating.
extern const struct texlet_sampler texlet_sampler_nearest;

// Trilinear and clamped.
extern const struct texlet_sampler texlet_sampler_clamped;

// Single texels of level 0, clamped: for tables of numbers.
extern const struct texlet_sampler texlet_sampler_data;

// Sixteen bits, red highest, low byte first.
extern const struct texlet_target_format texlet_target_rgb565;

// RGB565 with the high byte first, as SPI panels take it.
extern const struct texlet_target_format texlet_target_rgb565_be;

// The bytes red, green, blue.
extern const struct texlet_target_format texlet_target_rgb8;

// The bytes blue, green, red.
extern const struct texlet_target_format texlet_target_bgr8;

// The bytes red, green, blue and straight alpha.
extern const struct texlet_target_format texlet_target_rgba8;

// The bytes blue, green, red and straight alpha.
extern const struct texlet_target_format texlet_target_bgra8;

// The bytes blue, green, red and one that is written as 255.
extern const struct texlet_target_format texlet_target_bgrx8;

// One byte of Rec. 709 luma.
extern const struct texlet_target_format texlet_target_l8;

// Everything: the fastest and the largest.
extern const struct texlet_pipeline texlet_pipeline_all;

// As `texlet_pipeline_all`, for `TEXLET_COLOR_LINEAR` textures only.
extern const struct texlet_pipeline texlet_pipeline_linear;

// Only nearest reads of linear RGB565 into RGB565: one level, and no border, tint, opacity,
// dither, recolour, cut-off, add or multiply.
extern const struct texlet_pipeline texlet_pipeline_rgb565_nearest;

// As `texlet_pipeline_rgb565_nearest`, for bilinear reads.
extern const struct texlet_pipeline texlet_pipeline_rgb565_bilinear;

// Any draw, without the faster loops for copies, upright images and common formats: smaller.
extern const struct texlet_pipeline texlet_pipeline_general;

// Reads opaque white: the stand-in for no texture.
extern const struct texlet_texture texlet_texture_blank;

// Stands for a scene's environment, whichever cube that is. See `texlet_cube_id_resolve`.
extern const struct texlet_cube_id texlet_cube_id_environment;

// The name of a status without its prefix, such as "OK" or "ZERO_SIZE". Any integer gives a
// constant string.
const char *texlet_status_name(int32_t status);

// How many levels a chain down to 1x1 has.
uint32_t texlet_full_chain_levels(uint32_t width, uint32_t height);

// The size in bytes of a payload: the palette if the format has one, then each level, with no
// padding. An RGB565A8 level is its colour plane, then its alpha plane.
texlet_status texlet_format_payload_bytes(const struct texlet_format *format,
                                          uint32_t width,
                                          uint32_t height,
                                          uint32_t levels,
                                          size_t *bytes_out);

// Writes RGBA8 texels in a format without blocks or a palette, rounding to nearest. `out` needs
// the size of a one-level payload.
texlet_status texlet_format_encode(const struct texlet_format *format,
                                   const void *rgba,
                                   size_t rgba_size,
                                   void *out,
                                   size_t out_size);

// Views `size` bytes as a texture of one level: see `texlet_format_payload_bytes`. Blocks must
// have exactly that size; other formats at least that size.
texlet_status texlet_texture_init(struct texlet_texture *texture,
                                  const struct texlet_format *format,
                                  uint32_t width,
                                  uint32_t height,
                                  const void *payload,
                                  size_t size);

// As `texlet_texture_init`, for a payload of `levels` levels.
texlet_status texlet_texture_init_levels(struct texlet_texture *texture,
                                         const struct texlet_format *format,
                                         uint32_t width,
                                         uint32_t height,
                                         uint32_t levels,
                                         const void *payload,
                                         size_t size);

// Views planes with strides as a texture of one level.
texlet_status texlet_texture_init_planes(struct texlet_texture *texture,
                                         const struct texlet_planes *planes);

// Replaces the levels after the first with those packed in the `size` bytes at `mips`. `levels`
// counts level 0 too.
texlet_status texlet_texture_set_mips(struct texlet_texture *texture,
                                      uint32_t levels,
                                      const void *mips,
                                      size_t size);

// Sets the `texlet_color_space`. It changes no texel.
texlet_status texlet_texture_set_color_space(struct texlet_texture *texture, uint32_t color_space);

// Sets the `texlet_alpha_mode`. It changes no texel, so levels built under another mode stay so.
texlet_status texlet_texture_set_alpha_mode(struct texlet_texture *texture, uint32_t alpha_mode);

// Sets the transform that every read and draw applies to its coordinates.
texlet_status texlet_texture_set_transform(struct texlet_texture *texture,
                                           const struct texlet_uv_transform *transform);

// Describes a texture.
texlet_status texlet_texture_get_info(const struct texlet_texture *texture,
                                      struct texlet_texture_info *info_out);

// The format, size and bytes of one level. This call links every format.
texlet_status texlet_texture_get_level(const struct texlet_texture *texture,
                                       uint32_t level,
                                       struct texlet_planes *planes_out);

// The stored texel at (x, y) of a level: no wrapping, filter or transfer curve.
texlet_status texlet_texture_fetch(const struct texlet_texture *texture,
                                   uint32_t x,
                                   uint32_t y,
                                   uint32_t level,
                                   uint8_t rgba_out[4]);

// Writes a whole level as packed RGBA8: `size` must be at least 4 bytes a texel. Blocks decode
// fastest to a buffer that is aligned to 4 bytes.
texlet_status texlet_texture_decode(const struct texlet_texture *texture,
                                    uint32_t level,
                                    void *rgba_out,
                                    size_t size);

// Sets each axis's `texlet_wrap`.
texlet_status texlet_sampler_set_wrap(struct texlet_sampler *sampler,
                                      uint32_t wrap_u,
                                      uint32_t wrap_v);

// Sets what `TEXLET_WRAP_BORDER` reads: a texel in the texture's own encoding. It starts as
// transparent black.
texlet_status texlet_sampler_set_border(struct texlet_sampler *sampler, const uint8_t rgba[4]);

// Sets the `texlet_filter` for magnifying and for minifying, and the `texlet_mip_filter`.
texlet_status texlet_sampler_set_filters(struct texlet_sampler *sampler,
                                         uint32_t mag_filter,
                                         uint32_t min_filter,
                                         uint32_t mip_filter);

// Sets the `texlet_origin`.
texlet_status texlet_sampler_set_origin(struct texlet_sampler *sampler, uint32_t origin);

// Sets the most taps that a read may take along its footprint: 1 to 16.
texlet_status texlet_sampler_set_anisotropy(struct texlet_sampler *sampler, uint32_t anisotropy);

// Sets the bias, in levels: it scales derivatives by 2^bias and is added to an explicit level.
texlet_status texlet_sampler_set_bias(struct texlet_sampler *sampler, float bias);

// Sets the lowest and the highest level that may be read.
texlet_status texlet_sampler_set_level_range(struct texlet_sampler *sampler,
                                             float least,
                                             float greatest);

// An angle of so many degrees.
struct texlet_angle texlet_degrees(float value);

// An angle of so many radians.
struct texlet_angle texlet_radians(float value);

// What lies in both rectangles.
struct texlet_rect texlet_rect_intersection(struct texlet_rect a, struct texlet_rect b);

// The smallest rectangle that holds both: what to repaint when a sprite has moved.
struct texlet_rect texlet_rect_union(struct texlet_rect a, struct texlet_rect b);

// The transform that changes nothing.
struct texlet_uv_transform texlet_uv_transform_identity(void);

// The row-major 2x3 matrix that takes (u, v, 1) to the transformed (u, v).
texlet_status texlet_uv_transform_matrix(const struct texlet_uv_transform *transform,
                                         float matrix_out[6]);

// Reads at (u, v) and at level 0 plus the sampler's bias. The result is linear light with straight
// alpha, each from 0 to 1. A coordinate that is NaN counts as 0. Reads use floats; draws do not.
texlet_status texlet_texture_sample(const struct texlet_texture *texture,
                                    const struct texlet_sampler *sampler,
                                    float u,
                                    float v,
                                    float rgba_out[4]);

// As `texlet_texture_sample`, at `level` plus the sampler's bias.
texlet_status texlet_texture_sample_level(const struct texlet_texture *texture,
                                          const struct texlet_sampler *sampler,
                                          float u,
                                          float v,
                                          float level,
                                          float rgba_out[4]);

// As `texlet_texture_sample`, over the footprint of a pixel whose (u, v) changes by `ddx` towards
// its right neighbour and by `ddy` towards the one below.
texlet_status texlet_texture_sample_grad(const struct texlet_texture *texture,
                                         const struct texlet_sampler *sampler,
                                         float u,
                                         float v,
                                         const float ddx[2],
                                         const float ddy[2],
                                         float rgba_out[4]);

// The footprint that `texlet_texture_sample_grad` would read, with the sampler's bias included.
texlet_status texlet_texture_footprint(const struct texlet_texture *texture,
                                       const struct texlet_sampler *sampler,
                                       const float ddx[2],
                                       const float ddy[2],
                                       struct texlet_footprint *footprint_out);

// As `texlet_texture_sample`, the mean of a footprint's taps.
texlet_status texlet_texture_sample_footprint(const struct texlet_texture *texture,
                                              const struct texlet_sampler *sampler,
                                              float u,
                                              float v,
                                              const struct texlet_footprint *footprint,
                                              float rgba_out[4]);

// A batch read with no floats, at `count` points of 2 integers: u and v, out of `TEXLET_UV_ONE`.
// `rgba_out` takes 4 bytes each, in the texture's own colour space and alpha mode. It reads one
// level: the nearest to `level` plus the sampler's bias.
texlet_status texlet_texture_read_bytes(const struct texlet_texture *texture,
                                        const struct texlet_sampler *sampler,
                                        const int32_t *uvs,
                                        size_t count,
                                        uint32_t level,
                                        uint8_t *rgba_out);

// The size in bytes of a target with no padding.
texlet_status texlet_target_format_buffer_bytes(const struct texlet_target_format *format,
                                                uint32_t width,
                                                uint32_t height,
                                                size_t *bytes_out);

// Makes a target of `size` bytes, whose rows have no padding.
texlet_status texlet_target_init(struct texlet_target *target,
                                 const struct texlet_target_format *format,
                                 uint32_t width,
                                 uint32_t height,
                                 void *pixels,
                                 size_t size);

// As `texlet_target_init`, with `stride` bytes from one row to the next. The last row needs no
// padding, and padding is never touched.
texlet_status texlet_target_init_stride(struct texlet_target *target,
                                        const struct texlet_target_format *format,
                                        uint32_t width,
                                        uint32_t height,
                                        size_t stride,
                                        void *pixels,
                                        size_t size);

// Sets the screen position, in pixels, of the buffer's first pixel: call it for each strip.
texlet_status texlet_target_set_origin(struct texlet_target *target, int32_t x, int32_t y);

// Keeps draws and clears within a rectangle of the screen.
texlet_status texlet_target_set_clip(struct texlet_target *target, struct texlet_rect clip);

// Adds a second clip: a rectangle whose corners are round and smooth. The radius is limited to
// half the shorter side, so `UINT32_MAX` makes a square a circle. Pixels outside cost nothing.
texlet_status texlet_target_set_rounded_clip(struct texlet_target *target,
                                             struct texlet_rect rect,
                                             uint32_t radius);

// Undoes `texlet_target_set_rounded_clip`.
texlet_status texlet_target_remove_rounded_clip(struct texlet_target *target);

// The part of the screen that the buffer holds.
texlet_status texlet_target_get_area(const struct texlet_target *target,
                                     struct texlet_rect *area_out);

// Fills what lies within the clip with one colour.
texlet_status texlet_target_clear(struct texlet_target *target, const uint8_t rgba[4]);

// Fills what lies within both the clip and a rectangle of the screen with one colour.
texlet_status texlet_target_fill(struct texlet_target *target,
                                 struct texlet_rect rect,
                                 const uint8_t rgba[4]);

// Makes a depth buffer of `count` values, at least one a pixel, and leaves them as they are. The
// planes are distances in the units of a vertex's `w`.
texlet_status texlet_depth_buffer_init(struct texlet_depth_buffer *depth,
                                       uint32_t width,
                                       uint32_t height,
                                       float near_plane,
                                       float far_plane,
                                       uint16_t *values,
                                       size_t count);

// Sets every value to 65535.
texlet_status texlet_depth_buffer_clear(struct texlet_depth_buffer *depth);

// Says whether draws write their depth (1, the default) or only test it (0).
texlet_status texlet_depth_buffer_set_write(struct texlet_depth_buffer *depth, uint32_t write);

// Opaque, untinted and undithered, blended over, with `texlet_sampler_default` and
// `texlet_pipeline_all`.
struct texlet_paint texlet_paint_default(const struct texlet_target_format *target);

// As `texlet_paint_default`, but it links no pipeline other than the given one.
struct texlet_paint texlet_paint_with_pipeline(const struct texlet_target_format *target,
                                               const struct texlet_pipeline *pipeline);

// A sprite at its own size, unturned, with its top-left corner as the pivot, at (x, y).
struct texlet_sprite texlet_sprite_at(float x, float y);

// As `texlet_sprite_at`, with the centre of `texture` as the pivot.
struct texlet_sprite texlet_sprite_centered(const struct texlet_texture *texture, float x, float y);

// The smallest rectangle of the screen that holds every pixel which drawing the sprite can change.
texlet_status texlet_sprite_bounds(const struct texlet_sprite *sprite,
                                   const struct texlet_texture *texture,
                                   struct texlet_rect *bounds_out);

// Prepares a fill of the whole target. The row-major 2x3 `matrix` takes a pixel's centre,
// (x + 0.5, y + 0.5, 1), to its (u, v).
texlet_status texlet_draw_init_affine(struct texlet_draw *draw,
                                      const struct texlet_texture *texture,
                                      const struct texlet_paint *paint,
                                      const float matrix[6]);

// Prepares a fill in perspective. The row-major 3x3 `matrix` takes a pixel's centre to its
// (u * w, v * w, w). Pixels where w is not positive are left alone.
texlet_status texlet_draw_init_perspective(struct texlet_draw *draw,
                                           const struct texlet_texture *texture,
                                           const struct texlet_paint *paint,
                                           const float matrix[9]);

// Prepares a sprite. It clamps to its image or region, whatever the sampler's wrap modes.
texlet_status texlet_draw_init_sprite(struct texlet_draw *draw,
                                      const struct texlet_texture *texture,
                                      const struct texlet_paint *paint,
                                      const struct texlet_sprite *sprite);

// Prepares a sprite with hard edges, by the top-left rule: for the tiles of a map. Tiles that differ
// only in their pivots meet with no gap, and share no pixel.
texlet_status texlet_draw_init_hard_sprite(struct texlet_draw *draw,
                                           const struct texlet_texture *texture,
                                           const struct texlet_paint *paint,
                                           const struct texlet_sprite *sprite);

// Prepares a sprite whose pixels are each the mean of all the texels of level 0 under them: for
// shrinking an image that has no mip chain. It may be turned only by quarters.
texlet_status texlet_draw_init_area_sprite(struct texlet_draw *draw,
                                           const struct texlet_texture *texture,
                                           const struct texlet_paint *paint,
                                           const struct texlet_sprite *sprite);

// Prepares a sprite that a row-major 2x3 `matrix` places. That takes (x, y, 1), in texels from the
// top-left corner of the image, to the screen. `region` is a cell of an atlas to take as the image,
// or null. A singular matrix draws nothing.
texlet_status texlet_draw_init_matrix_sprite(struct texlet_draw *draw,
                                             const struct texlet_texture *texture,
                                             const struct texlet_paint *paint,
                                             const float matrix[6],
                                             const struct texlet_rect *region);

// As `texlet_draw_init_matrix_sprite`, with hard edges.
texlet_status texlet_draw_init_hard_matrix_sprite(struct texlet_draw *draw,
                                                  const struct texlet_texture *texture,
                                                  const struct texlet_paint *paint,
                                                  const float matrix[6],
                                                  const struct texlet_rect *region);

// Prepares the image in perspective, with hard edges, between four `corners`: the x and y in
// screen pixels of those that read (0, 0), (1, 0), (1, 1) and (0, 1). A concave quad
// draws nothing, and sides that cross are an error.
// It clamps to the image, unless the texture has a UV transform: then the wrap modes apply.
texlet_status texlet_draw_init_quad(struct texlet_draw *draw,
                                    const struct texlet_texture *texture,
                                    const struct texlet_paint *paint,
                                    const float corners[8]);

// As `texlet_draw_init_quad`, with edges that fade as a sprite's do.
texlet_status texlet_draw_init_smooth_quad(struct texlet_draw *draw,
                                           const struct texlet_texture *texture,
                                           const struct texlet_paint *paint,
                                           const float corners[8]);

// Prepares a triangle of either winding. A mesh of them has no gaps and blends no pixel twice.
// The order of its corners changes no pixel.
texlet_status texlet_draw_init_triangle(struct texlet_draw *draw,
                                        const struct texlet_texture *texture,
                                        const struct texlet_paint *paint,
                                        const struct texlet_vertex vertices[3]);

// A rectangle of the screen that holds every pixel which rendering can change.
texlet_status texlet_draw_get_bounds(const struct texlet_draw *draw,
                                     struct texlet_rect *bounds_out);

// Draws whatever part of the shape lies within the target and its clip.
texlet_status texlet_draw_render(const struct texlet_draw *draw, struct texlet_target *target);

// Draws screen row `y` from `x_start` up to but not including `x_end`, within the clip but
// whatever the shape's edges: for a rasteriser of your own.
texlet_status texlet_draw_render_span(const struct texlet_draw *draw,
                                      int32_t y,
                                      int32_t x_start,
                                      int32_t x_end,
                                      struct texlet_target *target);

// As `texlet_draw_render`, for those pixels of a triangle that lie between the depth buffer's
// planes and are no farther than it says. The depth buffer has the target's size and origin.
// A pixel whose alpha is 0 writes no depth, unless `TEXLET_BLEND_REPLACE` draws it opaque into a
// target without alpha.
texlet_status texlet_draw_render_with_depth(const struct texlet_draw *draw,
                                            struct texlet_target *target,
                                            struct texlet_depth_buffer *depth);

// Makes a mesh in which each three `indices` into `vertices` are a triangle. Every vertex must be
// finite, whether or not a triangle uses it. `cull` is a `texlet_cull`.
texlet_status texlet_mesh_init(struct texlet_mesh *mesh,
                               const struct texlet_vertex *vertices,
                               size_t vertex_count,
                               const uint16_t *indices,
                               size_t index_count,
                               uint32_t cull);

// Draws whatever part of the mesh lies within the target and its clip. It gives the bytes of
// `texlet_draw_init_triangle` and `texlet_draw_render` for each triangle in turn.
texlet_status texlet_mesh_render(struct texlet_mesh *mesh,
                                 const struct texlet_texture *texture,
                                 const struct texlet_paint *paint,
                                 struct texlet_target *target);

// As `texlet_mesh_render`, with the depth test of `texlet_draw_render_with_depth`.
texlet_status texlet_mesh_render_with_depth(struct texlet_mesh *mesh,
                                            const struct texlet_texture *texture,
                                            const struct texlet_paint *paint,
                                            struct texlet_target *target,
                                            struct texlet_depth_buffer *depth);

// The columns and the rows of points for an area of this size: just enough to reach its last pixel.
texlet_status texlet_remap_grid_size(uint32_t width,
                                     uint32_t height,
                                     uint32_t spacing,
                                     uint32_t size_out[2]);

// Prepares a remap. Coordinates go through the texture's transform, and the sampler's origin and
// wrap modes. It refers to the table's points, which may be given other values between renders.
texlet_status texlet_remap_init(struct texlet_remap *remap,
                                const struct texlet_texture *texture,
                                const struct texlet_paint *paint,
                                const struct texlet_remap_table *table);

// The part of the table's area that lies on the screen.
texlet_status texlet_remap_get_bounds(const struct texlet_remap *remap,
                                      struct texlet_rect *bounds_out);

// Draws whatever part of the table's area lies within the target and its clip.
texlet_status texlet_remap_render(const struct texlet_remap *remap, struct texlet_target *target);

// 1 for `texlet_texture_blank` or a copy of it, and 0 for anything else.
uint32_t texlet_texture_is_blank(const struct texlet_texture *texture);

// The size in bytes that `texlet_texture_build_mips` needs. See also `TEXLET_MIP_TEXELS`.
texlet_status texlet_texture_mips_bytes(const struct texlet_texture *texture, size_t *bytes_out);

// Builds the levels after the first in `buffer`, and gives them to the texture. Set its colour
// space and alpha mode first. Blocks and palettes are refused.
texlet_status texlet_texture_build_mips(struct texlet_texture *texture, void *buffer, size_t size);

// A black and white board in sRGB RGBA8, with a chain.
struct texlet_checkerboard texlet_checkerboard_default(uint32_t size, uint32_t squares);

// The size in bytes that `texlet_texture_init_checkerboard` needs.
texlet_status texlet_checkerboard_bytes(const struct texlet_checkerboard *board, size_t *bytes_out);

// Builds a checkerboard in `buffer`. Here and below, `sampler_out` may be null; otherwise it
// gets the sampler that suits the texture. This one's is `texlet_sampler_default`.
texlet_status texlet_texture_init_checkerboard(struct texlet_texture *texture,
                                               const struct texlet_checkerboard *board,
                                               void *buffer,
                                               size_t size,
                                               struct texlet_sampler *sampler_out);

// Builds a table of numbers from `count` fractions, row by row, with 1 to 4 `channels` a texel.
// Each is clamped to 0 to 1 and rounded to one byte of `buffer`. The texture is linear, with
// separate alpha and one level. Its sampler is `texlet_sampler_data`.
texlet_status texlet_texture_init_fractions(struct texlet_texture *texture,
                                            uint32_t width,
                                            uint32_t height,
                                            uint32_t channels,
                                            const float *fractions,
                                            size_t count,
                                            void *buffer,
                                            size_t size,
                                            struct texlet_sampler *sampler_out);

// Views a target's buffer as a texture. `color_space` is the `texlet_color_space` of the textures
// that were drawn into it. Its sampler is `texlet_sampler_clamped`.
texlet_status texlet_texture_init_target(struct texlet_texture *texture,
                                         const struct texlet_target *target,
                                         uint32_t color_space,
                                         struct texlet_sampler *sampler_out);

// As `texlet_texture_init_target`, but a copy in `buffer` that later draws do not change. It
// needs a payload in the target's format, with the levels that the `texlet_mips` asks for.
texlet_status texlet_texture_init_snapshot(struct texlet_texture *texture,
                                           const struct texlet_target *target,
                                           uint32_t color_space,
                                           uint32_t mips,
                                           void *buffer,
                                           size_t size,
                                           struct texlet_sampler *sampler_out);

// Builds a picture of a depth buffer, one grey byte of `buffer` a pixel: 0 at the near plane, 255
// at the far plane and where nothing was drawn. Its sampler is `texlet_sampler_data`.
texlet_status texlet_texture_init_depth_preview(struct texlet_texture *texture,
                                                const struct texlet_depth_buffer *depth,
                                                void *buffer,
                                                size_t size,
                                                struct texlet_sampler *sampler_out);

// Decodes level 0 of `source`, which may be `texture` itself, to an RGBA8 payload in `buffer`
// with the levels that the `texlet_mips` asks for. Its sampler is `texlet_sampler_clamped`.
texlet_status texlet_texture_init_decompressed(struct texlet_texture *texture,
                                               const struct texlet_texture *source,
                                               uint32_t mips,
                                               void *buffer,
                                               size_t size,
                                               struct texlet_sampler *sampler_out);

// The size in bytes that `texlet_texture_init_ignoring_alpha` needs.
texlet_status texlet_texture_ignoring_alpha_bytes(const struct texlet_texture *source,
                                                  size_t *bytes_out);

// Builds in `buffer` a copy of `source`, which may be `texture` itself, whose alpha counts as 255.
// Its transform is kept and any chain is built anew. Blocks and palettes become RGBA8. Its
// sampler is `texlet_sampler_clamped`.
texlet_status texlet_texture_init_ignoring_alpha(struct texlet_texture *texture,
                                                 const struct texlet_texture *source,
                                                 void *buffer,
                                                 size_t size,
                                                 struct texlet_sampler *sampler_out);

// Makes a cube of six square `faces` of one size, format, colour space and alpha mode, in a
// `texlet_cube_layout`. It has the levels that all of them have.
texlet_status texlet_cube_init(struct texlet_cube *cube,
                               const struct texlet_texture faces[6],
                               uint32_t layout);

// Views six targets as a cube, each drawn by a camera at the centre with a field of 90 degrees
// and the axes of `texlet_cube_face_axes`. See `texlet_texture_init_target`.
texlet_status texlet_cube_init_targets(struct texlet_cube *cube,
                                       const struct texlet_target targets[6],
                                       uint32_t color_space);

// Sets the `texlet_cube_layout`. It changes no texel.
texlet_status texlet_cube_set_layout(struct texlet_cube *cube, uint32_t layout);

// Sets the `texlet_cube_edges`.
texlet_status texlet_cube_set_edges(struct texlet_cube *cube, uint32_t edges);

// One `texlet_cube_face`, as it is stored.
texlet_status texlet_cube_get_face(const struct texlet_cube *cube,
                                   uint32_t face,
                                   struct texlet_texture *texture_out);

// The `texlet_cube_face` that a direction of any length meets, and the place on it from the left
// and the top, 0 to 1, seen from inside.
texlet_status texlet_cube_face_locate(const float direction[3],
                                      uint32_t *face_out,
                                      float place_out[2]);

// The direction of a `texlet_cube_face`'s centre, and that from its centre to its top. Its right,
// seen from inside, is the cross product of the two.
texlet_status texlet_cube_face_axes(uint32_t face, float forward_out[3], float up_out[3]);

// Reads towards a direction of any length, at level 0 plus the sampler's bias. The result is as
// `texlet_texture_sample`'s.
texlet_status texlet_cube_sample(const struct texlet_cube *cube,
                                 const struct texlet_sampler *sampler,
                                 const float direction[3],
                                 float rgba_out[4]);

// As `texlet_cube_sample`, at `level` plus the sampler's bias.
texlet_status texlet_cube_sample_level(const struct texlet_cube *cube,
                                       const struct texlet_sampler *sampler,
                                       const float direction[3],
                                       float level,
                                       float rgba_out[4]);

// `texlet_cube_sample_level` for `count` directions of 3 floats. `rgba_out` takes 4 floats each.
texlet_status texlet_cube_sample_batch(const struct texlet_cube *cube,
                                       const struct texlet_sampler *sampler,
                                       const float *directions,
                                       size_t count,
                                       float level,
                                       float *rgba_out);

// A batch read with no floats, for reflections: `count` directions of 3 integers, of any length.
// `rgba_out` takes 4 bytes each, in the faces' own colour space and alpha mode. It reads one level.
texlet_status texlet_cube_read_bytes(const struct texlet_cube *cube,
                                     const struct texlet_sampler *sampler,
                                     const int32_t *directions,
                                     size_t count,
                                     uint32_t level,
                                     uint8_t *rgba_out);

// Prepares a skybox. It refers to the struct at `cube`, which must stay where and as it is.
texlet_status texlet_skybox_init(struct texlet_skybox *skybox,
                                 const struct texlet_cube *cube,
                                 const struct texlet_paint *paint,
                                 const struct texlet_view *view);

// Fills the target, within its clip.
texlet_status texlet_skybox_render(const struct texlet_skybox *skybox,
                                   struct texlet_target *target);

// Views the `size` bytes of a DDS file in place, with its levels, colour space and alpha mode.
// This call links every format that DDS can hold.
texlet_status texlet_texture_init_dds(struct texlet_texture *texture,
                                      const void *file,
                                      size_t size);

// As `texlet_texture_init_dds`, in a given `texlet_color_space`: the answer to
// `TEXLET_ERROR_UNKNOWN_COLOR_SPACE`.
texlet_status texlet_texture_init_dds_as(struct texlet_texture *texture,
                                         uint32_t color_space,
                                         const void *file,
                                         size_t size);

// As `texlet_texture_init_dds`, for a file that holds a cube.
texlet_status texlet_cube_init_dds(struct texlet_cube *cube, const void *file, size_t size);

// As `texlet_texture_init_dds_as`, for a file that holds a cube.
texlet_status texlet_cube_init_dds_as(struct texlet_cube *cube,
                                      uint32_t color_space,
                                      const void *file,
                                      size_t size);

// Makes an empty store in `capacity` slots, whose contents are from then on the store's own.
texlet_status texlet_texture_store_init(struct texlet_texture_store *store,
                                        struct texlet_texture *slots,
                                        size_t capacity);

// Adds a copy of a texture.
texlet_status texlet_texture_store_add(struct texlet_texture_store *store,
                                       const struct texlet_texture *texture,
                                       struct texlet_texture_id *id_out);

// Puts a texture in the place of one that the store holds.
texlet_status texlet_texture_store_replace(struct texlet_texture_store *store,
                                           struct texlet_texture_id id,
                                           const struct texlet_texture *texture);

// Copies out the texture with an id.
texlet_status texlet_texture_store_get(const struct texlet_texture_store *store,
                                       struct texlet_texture_id id,
                                       struct texlet_texture *texture_out);

// As `texlet_texture_store_init`.
texlet_status texlet_cube_store_init(struct texlet_cube_store *store,
                                     struct texlet_cube *slots,
                                     size_t capacity);

// Adds a copy of a cube.
texlet_status texlet_cube_store_add(struct texlet_cube_store *store,
                                    const struct texlet_cube *cube,
                                    struct texlet_cube_id *id_out);

// Puts a cube in the place of one that the store holds.
texlet_status texlet_cube_store_replace(struct texlet_cube_store *store,
                                        struct texlet_cube_id id,
                                        const struct texlet_cube *cube);

// Copies out the cube with an id. A zeroed id and the environment's are refused.
texlet_status texlet_cube_store_get(const struct texlet_cube_store *store,
                                    struct texlet_cube_id id,
                                    struct texlet_cube *cube_out);

// `environment` if `id` is `texlet_cube_id_environment`, and otherwise `id`.
struct texlet_cube_id texlet_cube_id_resolve(struct texlet_cube_id id,
                                             struct texlet_cube_id environment);

// Makes a material. Pass `&texlet_texture_blank` for a map that it lacks. An emissive map must
// ignore alpha, an alpha map must also be linear, and all must have the same transform.
texlet_status texlet_material_init(struct texlet_material *material,
                                   const struct texlet_texture *color,
                                   const struct texlet_sampler *color_sampler,
                                   const struct texlet_texture *emissive,
                                   const struct texlet_sampler *emissive_sampler,
                                   const struct texlet_texture *alpha,
                                   const struct texlet_sampler *alpha_sampler);

// Reads each map as `texlet_texture_sample` does.
texlet_status texlet_material_sample(const struct texlet_material *material,
                                     float u,
                                     float v,
                                     struct texlet_surface *surface_out);

// Reads each map as `texlet_texture_sample_grad` does.
texlet_status texlet_material_sample_grad(const struct texlet_material *material,
                                          float u,
                                          float v,
                                          const float ddx[2],
                                          const float ddy[2],
                                          struct texlet_surface *surface_out);

// Makes a mix. `factor` is clamped to 0, the first texture alone, and 1, the second alone.
texlet_status texlet_mix_init(struct texlet_mix *mix,
                              const struct texlet_texture *first,
                              const struct texlet_sampler *first_sampler,
                              const struct texlet_texture *second,
                              const struct texlet_sampler *second_sampler,
                              float factor);

// Blends what `texlet_texture_sample` reads from each texture.
texlet_status texlet_mix_sample(const struct texlet_mix *mix, float u, float v, float rgba_out[4]);

// Blends what `texlet_texture_sample_grad` reads from each texture.
texlet_status texlet_mix_sample_grad(const struct texlet_mix *mix,
                                     float u,
                                     float v,
                                     const float ddx[2],
                                     const float ddy[2],
                                     float rgba_out[4]);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif // TEXLET_H
