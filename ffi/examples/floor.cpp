// Bare-metal C++: a chequered floor that runs to the horizon without shimmer, sent out in strips.
// On the emulated board, `board_write` stands in for the panel.
#include "board.h"
#include "texlet.hpp"

namespace {

constexpr int32_t width = 240, height = 240, strip_rows = 16;
constexpr uint32_t tile_size = 64;

std::array<uint16_t, size_t{tile_size} * tile_size + TEXLET_MIP_TEXELS(tile_size, tile_size)>
    texels;
std::array<uint16_t, size_t{width} * strip_rows> pixels;

texlet::Status show() {
    texlet::Checkerboard board = texlet_checkerboard_default(tile_size, 2);
    board.format = &texlet_format_rgb565;
    const auto tile = texlet::Texture::checkerboard(board, texels);
    if (!tile) {
        return tile.status();
    }

    texlet::Paint paint(texlet_target_rgb565);
    if (const auto status = paint.sampler.set_anisotropy(8); !status) {
        return status;
    }
    // The horizon is row 60, where w is 0.
    const auto floor = texlet::Draw::perspective(*tile, paint, {2, 0, -240, 0, 0, 400, 0, 1, -60});
    if (!floor) {
        return floor.status();
    }

    auto strip = texlet::Target::make(texlet_target_rgb565, width, strip_rows, pixels);
    texlet::Status status = strip.status();
    for (int32_t y = 0; status && y < height; y += strip_rows) {
        status = strip->set_origin(0, y);
        status = status ? strip->clear({110, 170, 240, 255}) : status;
        status = status ? floor->render(*strip) : status;
        board_write(pixels.data(), sizeof pixels);
    }
    return status;
}

} // namespace

int main() {
    const texlet::Status status = show();
    board_print(status.name());
    return status ? 0 : 1;
}
