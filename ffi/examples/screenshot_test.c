/* A unit test for a screen. texlet draws the same bytes on the host as on the microcontroller, so
 * a saved picture checks what the panel will show.
 *
 *     screenshot_test gauge.ppm             compare
 *     screenshot_test gauge.ppm --update    save, once you have changed the screen on purpose */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "texlet.h"

/* Another release of texlet may round a channel differently, by a step or two. */
enum { SIDE = 48, TOLERANCE = 2 };

struct screenshot {
    char header[13];
    uint8_t pixels[SIDE * SIDE * 3];
};

/* The code under test. */
static texlet_status draw_gauge(texlet_target *screen, const texlet_target_format *format,
                                float percent) {
    const uint8_t navy[4] = {10, 20, 60, 255};
    const texlet_texture *bar = &texlet_texture_blank;
    texlet_paint paint = texlet_paint_default(format);
    texlet_sprite sprite = texlet_sprite_centered(bar, SIDE / 2.0F, SIDE / 2.0F);
    texlet_draw draw;
    TEXLET_TRY(texlet_target_clear(screen, navy));

    sprite.scale[0] = 2;
    sprite.scale[1] = 4;
    sprite.pivot[1] = 5.5F;
    for (int tick = -4; tick <= 4; tick++) {
        sprite.angle = texlet_degrees(30.0F * (float)tick);
        TEXLET_TRY(texlet_draw_init_sprite(&draw, bar, &paint, &sprite));
        TEXLET_TRY(texlet_draw_render(&draw, screen));
    }
    paint.tint[1] = paint.tint[2] = 60;
    sprite.scale[1] = 20;
    sprite.pivot[1] = 0.8F;
    sprite.angle = texlet_degrees(2.4F * percent - 120);
    TEXLET_TRY(texlet_draw_init_sprite(&draw, bar, &paint, &sprite));
    return texlet_draw_render(&draw, screen);
}

static texlet_status take(struct screenshot *shot) {
    const texlet_target_format *format = &texlet_target_rgb8;
    texlet_target screen;
    memcpy(shot->header, "P6 48 48 255\n", sizeof shot->header);
    TEXLET_TRY(texlet_target_init(&screen, format, SIDE, SIDE, shot->pixels, sizeof shot->pixels));
    return draw_gauge(&screen, format, 70);
}

static int fail(const char *why) {
    (void)fprintf(stderr, "screenshot_test: %s\n", why);
    return EXIT_FAILURE;
}

int main(int argc, char **argv) {
    static struct screenshot now, saved;
    const int update = argc == 3 && strcmp(argv[2], "--update") == 0;
    if (argc != 2 && !update) {
        return fail("usage: screenshot_test PICTURE.ppm [--update]");
    }
    const texlet_status status = take(&now);
    if (status != TEXLET_OK) {
        return fail(texlet_status_name(status));
    }

    FILE *file = fopen(argv[1], update ? "wb" : "rb");
    if (file == NULL) {
        return fail("cannot open the picture");
    }
    const size_t done =
        update ? fwrite(&now, sizeof now, 1, file) : fread(&saved, sizeof saved, 1, file);
    if (fclose(file) != 0 || done != 1) {
        return fail("the picture is cut short");
    }
    for (size_t at = 0; !update && at < sizeof now.pixels; at++) {
        if (abs(now.pixels[at] - saved.pixels[at]) > TOLERANCE) {
            return fail("the screen differs from the saved picture");
        }
    }
    return EXIT_SUCCESS;
}
