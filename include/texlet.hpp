// texlet for C++17: a thin wrapper over texlet.h, which documents each call. It uses no heap,
// exceptions or RTTI.
//
//     auto image = texlet::Texture::make(texlet_format_rgb565, 32, 32, texels);
//     auto screen = texlet::Target::make(texlet_target_rgb565, 240, 240, frame);
//     auto sprite = texlet::Sprite::centered(*image, 120, 120);
//     sprite.angle = texlet::degrees(30);
//     auto draw = texlet::Draw::sprite(*image, texlet::Paint(texlet_target_rgb565), sprite);
//     return draw ? draw->render(*screen) : draw.status();
//
// The value of a failed Result is zeroed, so using it is an error and never a fault. Every
// wrapper's `c()` gives the C struct, for code that mixes the two.
#ifndef TEXLET_HPP
#define TEXLET_HPP

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <type_traits>
#include <utility>

#include "texlet.h"

namespace texlet {

enum class ColorSpace : uint32_t { srgb = TEXLET_COLOR_SRGB, linear = TEXLET_COLOR_LINEAR };
enum class AlphaMode : uint32_t {
    coverage = TEXLET_ALPHA_COVERAGE,
    premultiplied = TEXLET_ALPHA_PREMULTIPLIED,
    separate = TEXLET_ALPHA_SEPARATE,
    ignored = TEXLET_ALPHA_IGNORED,
};
enum class Wrap : uint32_t {
    repeat = TEXLET_WRAP_REPEAT,
    mirror = TEXLET_WRAP_MIRROR,
    clamp = TEXLET_WRAP_CLAMP,
    border = TEXLET_WRAP_BORDER,
};
enum class Filter : uint32_t { nearest = TEXLET_FILTER_NEAREST, linear = TEXLET_FILTER_LINEAR };
enum class MipFilter : uint32_t {
    nearest = TEXLET_MIP_NEAREST,
    linear = TEXLET_MIP_LINEAR,
    none = TEXLET_MIP_NONE,
};
enum class Origin : uint32_t {
    top_left = TEXLET_ORIGIN_TOP_LEFT,
    bottom_left = TEXLET_ORIGIN_BOTTOM_LEFT,
};
enum class Blend : uint32_t {
    over = TEXLET_BLEND_OVER,
    replace = TEXLET_BLEND_REPLACE,
    add = TEXLET_BLEND_ADD,
    multiply = TEXLET_BLEND_MULTIPLY,
};
enum class Cull : uint32_t {
    none = TEXLET_CULL_NONE,
    clockwise = TEXLET_CULL_CLOCKWISE,
    counter_clockwise = TEXLET_CULL_COUNTER_CLOCKWISE,
};
enum class Mips : uint32_t { full = TEXLET_MIPS_FULL, none = TEXLET_MIPS_NONE };
enum class CubeLayout : uint32_t {
    seen_from_inside = TEXLET_CUBE_SEEN_FROM_INSIDE,
    seen_from_outside = TEXLET_CUBE_SEEN_FROM_OUTSIDE,
};
enum class CubeEdges : uint32_t { seamless = TEXLET_EDGES_SEAMLESS, held = TEXLET_EDGES_HELD };
enum class CubeFace : uint32_t {
    positive_x = TEXLET_FACE_POSITIVE_X,
    negative_x = TEXLET_FACE_NEGATIVE_X,
    positive_y = TEXLET_FACE_POSITIVE_Y,
    negative_y = TEXLET_FACE_NEGATIVE_Y,
    positive_z = TEXLET_FACE_POSITIVE_Z,
    negative_z = TEXLET_FACE_NEGATIVE_Z,
};

using Angle = texlet_angle;
using Checkerboard = texlet_checkerboard;
using CubeId = texlet_cube_id;
using Footprint = texlet_footprint;
using Format = texlet_format;
using Pipeline = texlet_pipeline;
using Planes = texlet_planes;
using Rect = texlet_rect;
using Surface = texlet_surface;
using TargetFormat = texlet_target_format;
using TextureId = texlet_texture_id;
using UvTransform = texlet_uv_transform;
using Vertex = texlet_vertex;
using View = texlet_view;
using Color = std::array<float, 4>;
using Color8 = std::array<uint8_t, 4>;
using Vec2 = std::array<float, 2>;
using Vec3 = std::array<float, 3>;
using IntVec2 = std::array<int32_t, 2>;
using IntVec3 = std::array<int32_t, 3>;

constexpr Angle degrees(float value) { return {value, TEXLET_DEGREES}; }
constexpr Angle radians(float value) { return {value, TEXLET_RADIANS}; }

// Whether a call succeeded, and if not, why.
class [[nodiscard]] Status {
public:
    constexpr Status(texlet_status code = TEXLET_OK) : code_(code) {}
    constexpr explicit operator bool() const { return code_ == TEXLET_OK; }
    [[nodiscard]] constexpr texlet_status code() const { return code_; }
    [[nodiscard]] const char *name() const { return texlet_status_name(code_); }

private:
    texlet_status code_;
};

// A value, or the reason why there is none.
template <class T> class [[nodiscard]] Result {
public:
    // `fill` is a C call that writes the value.
    template <class Fill, class = std::invoke_result_t<Fill, T &>>
    explicit Result(Fill fill) : status_(fill(value_)) {}

    explicit operator bool() const { return static_cast<bool>(status_); }
    Status status() const { return status_; }
    T &operator*() { return value_; }
    const T &operator*() const { return value_; }
    T *operator->() { return &value_; }
    const T *operator->() const { return &value_; }

private:
    T value_{};
    Status status_;
};

// A view of an array, or of anything with data() and size(). A span of void counts bytes.
template <class T> class Span {
    template <class U> using IfFits = std::enable_if_t<std::is_convertible_v<U *, T *>>;

public:
    constexpr Span(T *data, size_t size) : data_(data), size_(size) {}
    template <class U, size_t N, class = IfFits<U>>
    constexpr Span(U (&array)[N]) : Span(array, std::is_void_v<T> ? sizeof array : N) {}
    template <class C, class U = std::remove_pointer_t<decltype(std::declval<C &>().data())>,
              class = IfFits<U>, class = decltype(sizeof(U))>
    constexpr Span(C &range)
        : Span(range.data(), range.size() * (std::is_void_v<T> ? sizeof(U) : 1)) {}

    [[nodiscard]] constexpr T *data() const { return data_; }
    [[nodiscard]] constexpr size_t size() const { return size_; }

private:
    T *data_;
    size_t size_;
};
using Bytes = Span<const void>;
using Buffer = Span<void>;

namespace detail {

template <class C> class Wrapper {
public:
    [[nodiscard]] C *c() { return &c_; }
    [[nodiscard]] const C *c() const { return &c_; }

private:
    C c_{};
};

template <class Enum> constexpr uint32_t number(Enum value) { return static_cast<uint32_t>(value); }

// Calls a C function whose first parameter receives a wrapper's struct.
template <class T, class Init, class... Args> Result<T> make(Init init, const Args &...args) {
    return Result<T>([&](T &value) { return init(value.c(), args...); });
}

// Calls a C function whose last parameter receives a plain value.
template <class T, class Get, class... Args> Result<T> get(Get call, const Args &...args) {
    return Result<T>([&](T &value) { return call(args..., &value); });
}

// Calls a C function whose last parameter receives an array.
template <class T, class Read, class... Args> Result<T> read(Read call, const Args &...args) {
    return Result<T>([&](T &value) { return call(args..., value.data()); });
}

// Calls a C function that reads a colour for each of many places.
template <class Read, class C, class Part, size_t Parts, class Level, class Channel>
Status batch(Read read, const C *source, const texlet_sampler *sampler,
             Span<const std::array<Part, Parts>> places, Level level,
             Span<std::array<Channel, 4>> out) {
    static_assert(sizeof *places.data() == Parts * sizeof(Part) &&
                  sizeof *out.data() == 4 * sizeof(Channel));
    if (out.size() < places.size()) {
        return TEXLET_ERROR_BUFFER_TOO_SHORT;
    }
    return read(source, sampler, reinterpret_cast<const Part *>(places.data()), places.size(),
                level, reinterpret_cast<Channel *>(out.data()));
}

// The C store refers to the slots beside it, so this can be neither copied nor moved.
template <class Item, class Id, class C, size_t Capacity, auto Init, auto Add, auto Replace,
          auto Get>
class Store : public Wrapper<C> {
public:
    Store() { Init(this->c(), slots_.data(), Capacity); }
    Store(const Store &) = delete;
    Store &operator=(const Store &) = delete;

    Result<Id> add(const Item &item) { return detail::get<Id>(Add, this->c(), item.c()); }
    Status replace(Id id, const Item &item) { return Replace(this->c(), id, item.c()); }
    Result<Item> get(Id id) const {
        return Result<Item>([&](Item &item) { return Get(this->c(), id, item.c()); });
    }

private:
    std::array<std::remove_pointer_t<decltype(std::declval<Item &>().c())>, Capacity> slots_{};
};

} // namespace detail

[[nodiscard]] inline uint32_t full_chain_levels(uint32_t width, uint32_t height) {
    return texlet_full_chain_levels(width, height);
}
inline Result<size_t> payload_bytes(const Format &format, uint32_t width, uint32_t height,
                                    uint32_t levels = 1) {
    return detail::get<size_t>(texlet_format_payload_bytes, &format, width, height, levels);
}
inline Result<size_t> buffer_bytes(const TargetFormat &format, uint32_t width, uint32_t height) {
    return detail::get<size_t>(texlet_target_format_buffer_bytes, &format, width, height);
}
inline Result<size_t> buffer_bytes(const Checkerboard &board) {
    return detail::get<size_t>(texlet_checkerboard_bytes, &board);
}
inline Status encode(const Format &format, Bytes rgba, Buffer out) {
    return texlet_format_encode(&format, rgba.data(), rgba.size(), out.data(), out.size());
}
inline Result<std::array<float, 6>> matrix(const UvTransform &transform) {
    return detail::read<std::array<float, 6>>(texlet_uv_transform_matrix, &transform);
}

class Sampler : public detail::Wrapper<texlet_sampler> {
public:
    Sampler(const texlet_sampler &preset = texlet_sampler_default) { *c() = preset; }

    Status set_wrap(Wrap u, Wrap v) {
        return texlet_sampler_set_wrap(c(), detail::number(u), detail::number(v));
    }
    Status set_border(Color8 color) { return texlet_sampler_set_border(c(), color.data()); }
    Status set_filters(Filter mag, Filter min, MipFilter mip) {
        using detail::number;
        return texlet_sampler_set_filters(c(), number(mag), number(min), number(mip));
    }
    Status set_origin(Origin origin) {
        return texlet_sampler_set_origin(c(), detail::number(origin));
    }
    Status set_anisotropy(uint32_t taps) { return texlet_sampler_set_anisotropy(c(), taps); }
    Status set_bias(float levels) { return texlet_sampler_set_bias(c(), levels); }
    Status set_level_range(float least, float greatest) {
        return texlet_sampler_set_level_range(c(), least, greatest);
    }
};

class Texture : public detail::Wrapper<texlet_texture> {
public:
    Texture() = default;
    Texture(const texlet_texture &texture) { *c() = texture; }

    static Result<Texture> make(const Format &format, uint32_t width, uint32_t height,
                                Bytes payload, uint32_t levels = 1) {
        return detail::make<Texture>(texlet_texture_init_levels, &format, width, height, levels,
                                     payload.data(), payload.size());
    }
    static Result<Texture> from_planes(const Planes &planes) {
        return detail::make<Texture>(texlet_texture_init_planes, &planes);
    }
    static Result<Texture> from_dds(Bytes file) {
        return detail::make<Texture>(texlet_texture_init_dds, file.data(), file.size());
    }
    static Result<Texture> from_dds(Bytes file, ColorSpace space) {
        return detail::make<Texture>(texlet_texture_init_dds_as, detail::number(space), file.data(),
                                     file.size());
    }
    static Result<Texture> checkerboard(const Checkerboard &board, Buffer out) {
        return detail::make<Texture>(texlet_texture_init_checkerboard, &board, out.data(),
                                     out.size(), nullptr);
    }
    static Result<Texture> from_fractions(uint32_t width, uint32_t height, uint32_t channels,
                                          Span<const float> fractions, Buffer out) {
        return detail::make<Texture>(texlet_texture_init_fractions, width, height, channels,
                                     fractions.data(), fractions.size(), out.data(), out.size(),
                                     nullptr);
    }
    Result<Texture> decompress(Buffer out, Mips mips = Mips::full) const {
        return detail::make<Texture>(texlet_texture_init_decompressed, c(), detail::number(mips),
                                     out.data(), out.size(), nullptr);
    }
    Result<Texture> ignoring_alpha(Buffer out) const {
        return detail::make<Texture>(texlet_texture_init_ignoring_alpha, c(), out.data(),
                                     out.size(), nullptr);
    }

    Status set_color_space(ColorSpace space) {
        return texlet_texture_set_color_space(c(), detail::number(space));
    }
    Status set_alpha_mode(AlphaMode mode) {
        return texlet_texture_set_alpha_mode(c(), detail::number(mode));
    }
    Status set_transform(const UvTransform &transform) {
        return texlet_texture_set_transform(c(), &transform);
    }
    Status set_mips(uint32_t levels, Bytes mips) {
        return texlet_texture_set_mips(c(), levels, mips.data(), mips.size());
    }
    Status build_mips(Buffer out) { return texlet_texture_build_mips(c(), out.data(), out.size()); }

    Result<texlet_texture_info> info() const {
        return detail::get<texlet_texture_info>(texlet_texture_get_info, c());
    }
    [[nodiscard]] bool is_blank() const { return texlet_texture_is_blank(c()) != 0; }
    Result<Planes> level(uint32_t index) const {
        return detail::get<Planes>(texlet_texture_get_level, c(), index);
    }
    Result<size_t> mips_bytes() const {
        return detail::get<size_t>(texlet_texture_mips_bytes, c());
    }
    Result<size_t> ignoring_alpha_bytes() const {
        return detail::get<size_t>(texlet_texture_ignoring_alpha_bytes, c());
    }
    Status decode(uint32_t level, Buffer out) const {
        return texlet_texture_decode(c(), level, out.data(), out.size());
    }
    Result<Color8> fetch(uint32_t x, uint32_t y, uint32_t level = 0) const {
        return detail::read<Color8>(texlet_texture_fetch, c(), x, y, level);
    }
    Result<Color> sample(const Sampler &sampler, Vec2 uv, float level = 0) const {
        return detail::read<Color>(texlet_texture_sample_level, c(), sampler.c(), uv[0], uv[1],
                                   level);
    }
    Result<Color> sample_grad(const Sampler &sampler, Vec2 uv, Vec2 ddx, Vec2 ddy) const {
        return detail::read<Color>(texlet_texture_sample_grad, c(), sampler.c(), uv[0], uv[1],
                                   ddx.data(), ddy.data());
    }
    Result<Footprint> footprint(const Sampler &sampler, Vec2 ddx, Vec2 ddy) const {
        return detail::get<Footprint>(texlet_texture_footprint, c(), sampler.c(), ddx.data(),
                                      ddy.data());
    }
    Result<Color> sample_footprint(const Sampler &sampler, Vec2 uv, const Footprint &taps) const {
        return detail::read<Color>(texlet_texture_sample_footprint, c(), sampler.c(), uv[0], uv[1],
                                   &taps);
    }
    // `out` needs a colour for each point.
    Status read_bytes(const Sampler &sampler, Span<const IntVec2> uvs, Span<Color8> out,
                      uint32_t level = 0) const {
        return detail::batch(texlet_texture_read_bytes, c(), sampler.c(), uvs, level, out);
    }
};

struct Paint {
    explicit Paint(const TargetFormat &format, const Pipeline &code = texlet_pipeline_all)
        : target(&format), pipeline(&code) {}

    const TargetFormat *target;
    const Pipeline *pipeline;
    Sampler sampler;
    Blend blend = Blend::over;
    uint8_t opacity = 255;
    std::array<uint8_t, 3> tint{255, 255, 255};
    bool dither = false;
    std::array<uint8_t, 4> recolor{};
    uint8_t alpha_cutoff = 0;

    // The C struct refers to this one's sampler.
    [[nodiscard]] texlet_paint c() const {
        return {target,      pipeline,
                sampler.c(), detail::number(blend),
                opacity,     {tint[0], tint[1], tint[2]},
                dither,      {recolor[0], recolor[1], recolor[2], recolor[3]},
                alpha_cutoff};
    }
};

struct Sprite {
    Vec2 position{};
    Vec2 pivot{};
    Angle angle{};
    Vec2 scale{1, 1};
    std::array<bool, 2> flip{};
    std::optional<Rect> region{};

    [[nodiscard]] static Sprite centered(const Texture &texture, float x, float y) {
        const texlet_sprite sprite = texlet_sprite_centered(texture.c(), x, y);
        return {{x, y}, {sprite.pivot[0], sprite.pivot[1]}};
    }
    Result<Rect> bounds(const Texture &texture) const {
        const texlet_sprite sprite = c();
        return detail::get<Rect>(texlet_sprite_bounds, &sprite, texture.c());
    }
    // The C struct refers to this one's region.
    [[nodiscard]] texlet_sprite c() const {
        return {{position[0], position[1]}, {pivot[0], pivot[1]}, angle,
                {scale[0], scale[1]},       {flip[0], flip[1]},   region ? &*region : nullptr};
    }
};

class Target : public detail::Wrapper<texlet_target> {
public:
    static Result<Target> make(const TargetFormat &format, uint32_t width, uint32_t height,
                               Buffer pixels) {
        return detail::make<Target>(texlet_target_init, &format, width, height, pixels.data(),
                                    pixels.size());
    }
    static Result<Target> with_stride(const TargetFormat &format, uint32_t width, uint32_t height,
                                      size_t stride, Buffer pixels) {
        return detail::make<Target>(texlet_target_init_stride, &format, width, height, stride,
                                    pixels.data(), pixels.size());
    }

    Status set_origin(int32_t x, int32_t y) { return texlet_target_set_origin(c(), x, y); }
    Status set_clip(Rect clip) { return texlet_target_set_clip(c(), clip); }
    Status set_rounded_clip(Rect rect, uint32_t radius) {
        return texlet_target_set_rounded_clip(c(), rect, radius);
    }
    Status remove_rounded_clip() { return texlet_target_remove_rounded_clip(c()); }
    Status clear(Color8 color) { return texlet_target_clear(c(), color.data()); }
    Status fill(Rect rect, Color8 color) { return texlet_target_fill(c(), rect, color.data()); }

    Result<Rect> area() const { return detail::get<Rect>(texlet_target_get_area, c()); }
    Result<Texture> as_texture(ColorSpace space) const {
        return detail::make<Texture>(texlet_texture_init_target, c(), detail::number(space),
                                     nullptr);
    }
    Result<Texture> snapshot(ColorSpace space, Buffer out, Mips mips = Mips::full) const {
        return detail::make<Texture>(texlet_texture_init_snapshot, c(), detail::number(space),
                                     detail::number(mips), out.data(), out.size(), nullptr);
    }
};

class DepthBuffer : public detail::Wrapper<texlet_depth_buffer> {
public:
    static Result<DepthBuffer> make(uint32_t width, uint32_t height, float near_plane,
                                    float far_plane, Span<uint16_t> values) {
        return detail::make<DepthBuffer>(texlet_depth_buffer_init, width, height, near_plane,
                                         far_plane, values.data(), values.size());
    }

    Status clear() { return texlet_depth_buffer_clear(c()); }
    Status set_write(bool write) { return texlet_depth_buffer_set_write(c(), write); }
    Result<Texture> preview(Buffer out) const {
        return detail::make<Texture>(texlet_texture_init_depth_preview, c(), out.data(), out.size(),
                                     nullptr);
    }
};

class Draw : public detail::Wrapper<texlet_draw> {
public:
    static Result<Draw> affine(const Texture &texture, const Paint &paint,
                               const std::array<float, 6> &matrix) {
        return make(texlet_draw_init_affine, texture, paint, matrix.data());
    }
    static Result<Draw> perspective(const Texture &texture, const Paint &paint,
                                    const std::array<float, 9> &matrix) {
        return make(texlet_draw_init_perspective, texture, paint, matrix.data());
    }
    static Result<Draw> sprite(const Texture &texture, const Paint &paint, const Sprite &sprite) {
        const texlet_sprite shape = sprite.c();
        return make(texlet_draw_init_sprite, texture, paint, &shape);
    }
    static Result<Draw> hard_sprite(const Texture &texture, const Paint &paint,
                                    const Sprite &sprite) {
        const texlet_sprite shape = sprite.c();
        return make(texlet_draw_init_hard_sprite, texture, paint, &shape);
    }
    static Result<Draw> area_sprite(const Texture &texture, const Paint &paint,
                                    const Sprite &sprite) {
        const texlet_sprite shape = sprite.c();
        return make(texlet_draw_init_area_sprite, texture, paint, &shape);
    }
    static Result<Draw> matrix_sprite(const Texture &texture, const Paint &paint,
                                      const std::array<float, 6> &matrix,
                                      const Rect *region = nullptr) {
        return make(texlet_draw_init_matrix_sprite, texture, paint, matrix.data(), region);
    }
    static Result<Draw> hard_matrix_sprite(const Texture &texture, const Paint &paint,
                                           const std::array<float, 6> &matrix,
                                           const Rect *region = nullptr) {
        return make(texlet_draw_init_hard_matrix_sprite, texture, paint, matrix.data(), region);
    }
    static Result<Draw> smooth_quad(const Texture &texture, const Paint &paint,
                                    const std::array<float, 8> &corners) {
        return make(texlet_draw_init_smooth_quad, texture, paint, corners.data());
    }
    static Result<Draw> quad(const Texture &texture, const Paint &paint,
                             const std::array<float, 8> &corners) {
        return make(texlet_draw_init_quad, texture, paint, corners.data());
    }
    static Result<Draw> triangle(const Texture &texture, const Paint &paint,
                                 const std::array<Vertex, 3> &vertices) {
        return make(texlet_draw_init_triangle, texture, paint, vertices.data());
    }

    Result<Rect> bounds() const { return detail::get<Rect>(texlet_draw_get_bounds, c()); }
    Status render(Target &target) const { return texlet_draw_render(c(), target.c()); }
    Status render(Target &target, DepthBuffer &depth) const {
        return texlet_draw_render_with_depth(c(), target.c(), depth.c());
    }
    Status render_span(int32_t y, int32_t x_start, int32_t x_end, Target &target) const {
        return texlet_draw_render_span(c(), y, x_start, x_end, target.c());
    }

private:
    template <class Init, class... Shape>
    static Result<Draw> make(Init init, const Texture &texture, const Paint &paint,
                             Shape... shape) {
        const texlet_paint c_paint = paint.c();
        return detail::make<Draw>(init, texture.c(), &c_paint, shape...);
    }
};

// It refers to its vertices and indices: make it again after changing either.
class Mesh : public detail::Wrapper<texlet_mesh> {
public:
    static Result<Mesh> make(Span<const Vertex> vertices, Span<const uint16_t> indices,
                             Cull cull = Cull::none) {
        return detail::make<Mesh>(texlet_mesh_init, vertices.data(), vertices.size(),
                                  indices.data(), indices.size(), detail::number(cull));
    }

    Status render(const Texture &texture, const Paint &paint, Target &target) {
        const texlet_paint c_paint = paint.c();
        return texlet_mesh_render(c(), texture.c(), &c_paint, target.c());
    }
    Status render(const Texture &texture, const Paint &paint, Target &target, DepthBuffer &depth) {
        const texlet_paint c_paint = paint.c();
        return texlet_mesh_render_with_depth(c(), texture.c(), &c_paint, target.c(), depth.c());
    }
};

// It refers to its points, which may be given other values between renders.
class Remap : public detail::Wrapper<texlet_remap> {
public:
    static Result<std::array<uint32_t, 2>> grid_size(uint32_t width, uint32_t height,
                                                     uint32_t spacing) {
        return detail::read<std::array<uint32_t, 2>>(texlet_remap_grid_size, width, height,
                                                     spacing);
    }
    static Result<Remap> make(const Texture &texture, const Paint &paint, Rect area,
                              Span<const IntVec2> points, uint32_t spacing = 1) {
        const texlet_paint c_paint = paint.c();
        const texlet_remap_table table{
            area, spacing, reinterpret_cast<const int32_t *>(points.data()), points.size()};
        return detail::make<Remap>(texlet_remap_init, texture.c(), &c_paint, &table);
    }

    Result<Rect> bounds() const { return detail::get<Rect>(texlet_remap_get_bounds, c()); }
    Status render(Target &target) const { return texlet_remap_render(c(), target.c()); }
};

// Where a direction meets a cube: the face, and the place on it seen from inside.
struct CubePlace {
    CubeFace face;
    Vec2 place;
};
inline Result<CubePlace> locate(Vec3 direction) {
    return Result<CubePlace>([&](CubePlace &found) {
        uint32_t face = 0;
        const texlet_status status =
            texlet_cube_face_locate(direction.data(), &face, found.place.data());
        found.face = CubeFace{face};
        return status;
    });
}

struct CubeAxes {
    Vec3 forward;
    Vec3 up;
};
inline Result<CubeAxes> axes(CubeFace face) {
    return Result<CubeAxes>([&](CubeAxes &found) {
        return texlet_cube_face_axes(detail::number(face), found.forward.data(), found.up.data());
    });
}

class Cube : public detail::Wrapper<texlet_cube> {
public:
    static Result<Cube> make(const std::array<Texture, 6> &faces,
                             CubeLayout layout = CubeLayout::seen_from_inside) {
        static_assert(sizeof faces == 6 * sizeof(texlet_texture));
        return detail::make<Cube>(texlet_cube_init, faces[0].c(), detail::number(layout));
    }
    static Result<Cube> from_dds(Bytes file) {
        return detail::make<Cube>(texlet_cube_init_dds, file.data(), file.size());
    }
    static Result<Cube> from_dds(Bytes file, ColorSpace space) {
        return detail::make<Cube>(texlet_cube_init_dds_as, detail::number(space), file.data(),
                                  file.size());
    }
    static Result<Cube> from_targets(const std::array<Target, 6> &targets, ColorSpace space) {
        static_assert(sizeof targets == 6 * sizeof(texlet_target));
        return detail::make<Cube>(texlet_cube_init_targets, targets[0].c(), detail::number(space));
    }

    Status set_layout(CubeLayout layout) {
        return texlet_cube_set_layout(c(), detail::number(layout));
    }
    Status set_edges(CubeEdges edges) { return texlet_cube_set_edges(c(), detail::number(edges)); }
    Result<Color> sample(const Sampler &sampler, Vec3 direction, float level = 0) const {
        return detail::read<Color>(texlet_cube_sample_level, c(), sampler.c(), direction.data(),
                                   level);
    }
    // `out` needs a colour for each direction.
    Status sample_batch(const Sampler &sampler, Span<const Vec3> directions, Span<Color> out,
                        float level = 0) const {
        return detail::batch(texlet_cube_sample_batch, c(), sampler.c(), directions, level, out);
    }
    Status read_bytes(const Sampler &sampler, Span<const IntVec3> directions, Span<Color8> out,
                      uint32_t level = 0) const {
        return detail::batch(texlet_cube_read_bytes, c(), sampler.c(), directions, level, out);
    }
    Result<Texture> face(CubeFace which) const {
        return Result<Texture>([&](Texture &texture) {
            return texlet_cube_get_face(c(), detail::number(which), texture.c());
        });
    }
};

template <size_t Capacity>
using TextureStore =
    detail::Store<Texture, TextureId, texlet_texture_store, Capacity, texlet_texture_store_init,
                  texlet_texture_store_add, texlet_texture_store_replace, texlet_texture_store_get>;
template <size_t Capacity>
using CubeStore =
    detail::Store<Cube, CubeId, texlet_cube_store, Capacity, texlet_cube_store_init,
                  texlet_cube_store_add, texlet_cube_store_replace, texlet_cube_store_get>;

// `environment` if `id` is `texlet_cube_id_environment`, and otherwise `id`.
[[nodiscard]] inline CubeId resolve(CubeId id, CubeId environment) {
    return texlet_cube_id_resolve(id, environment);
}

class Skybox : public detail::Wrapper<texlet_skybox> {
public:
    // It refers to `cube`, which must stay where it is.
    static Result<Skybox> make(const Cube &cube, const Paint &paint, const View &view) {
        const texlet_paint c_paint = paint.c();
        return detail::make<Skybox>(texlet_skybox_init, cube.c(), &c_paint, &view);
    }
    static Result<Skybox> make(const Cube &&, const Paint &, const View &) = delete;

    Status render(Target &target) const { return texlet_skybox_render(c(), target.c()); }
};

// A texture with its sampler. An empty one stands for a map that a material lacks.
struct Map {
    Texture texture = texlet_texture_blank;
    Sampler sampler{};
};

class Material : public detail::Wrapper<texlet_material> {
public:
    static Result<Material> make(const Map &color, const Map &emissive, const Map &alpha) {
        return detail::make<Material>(texlet_material_init, color.texture.c(), color.sampler.c(),
                                      emissive.texture.c(), emissive.sampler.c(), alpha.texture.c(),
                                      alpha.sampler.c());
    }

    Result<Surface> sample(Vec2 uv) const {
        return detail::get<Surface>(texlet_material_sample, c(), uv[0], uv[1]);
    }
    Result<Surface> sample_grad(Vec2 uv, Vec2 ddx, Vec2 ddy) const {
        return detail::get<Surface>(texlet_material_sample_grad, c(), uv[0], uv[1], ddx.data(),
                                    ddy.data());
    }
};

class Mix : public detail::Wrapper<texlet_mix> {
public:
    static Result<Mix> make(const Map &first, const Map &second, float factor) {
        return detail::make<Mix>(texlet_mix_init, first.texture.c(), first.sampler.c(),
                                 second.texture.c(), second.sampler.c(), factor);
    }

    Result<Color> sample(Vec2 uv) const {
        return detail::read<Color>(texlet_mix_sample, c(), uv[0], uv[1]);
    }
    Result<Color> sample_grad(Vec2 uv, Vec2 ddx, Vec2 ddy) const {
        return detail::read<Color>(texlet_mix_sample_grad, c(), uv[0], uv[1], ddx.data(),
                                   ddy.data());
    }
};

} // namespace texlet

#endif // TEXLET_HPP
