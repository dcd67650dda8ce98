#include "st7789.h"

#include "hardware/spi.h"
#include "pico/stdlib.h"

enum { DATA_COMMAND = 8, CHIP_SELECT = 9, CLOCK = 10, DATA = 11, RESET = 12, BACKLIGHT = 13 };
/* High while a frame is being drawn, for an oscilloscope or an emulator. */
enum { BUSY = 22 };
enum { SLPOUT = 0x11, INVON = 0x21, DISPON = 0x29, CASET = 0x2A, RASET = 0x2B, RAMWR = 0x2C };
enum { MADCTL = 0x36, COLMOD = 0x3A, SPI_HZ = 62500000 };

static void make_output(uint pin, bool level) {
    gpio_init(pin);
    gpio_put(pin, level);
    gpio_set_dir(pin, GPIO_OUT);
}

static void command(uint8_t code, const uint8_t *parameters, size_t count) {
    gpio_put(DATA_COMMAND, false);
    spi_write_blocking(spi1, &code, 1);
    gpio_put(DATA_COMMAND, true);
    spi_write_blocking(spi1, parameters, count);
}

void st7789_init(void) {
    static const uint8_t on_its_side = 0x60, sixteen_bits = 0x55;
    static const uint8_t all[4] = {0, 0, 0, ST7789_SIDE - 1};
    make_output(BACKLIGHT, false);
    make_output(BUSY, false);
    make_output(DATA_COMMAND, false);
    make_output(CHIP_SELECT, true);
    spi_init(spi1, SPI_HZ);
    /* Only with the clock idling high does the controller send bytes with no gap between. */
    spi_set_format(spi1, 8, SPI_CPOL_1, SPI_CPHA_1, SPI_MSB_FIRST);
    gpio_set_function(CLOCK, GPIO_FUNC_SPI);
    gpio_set_function(DATA, GPIO_FUNC_SPI);

    make_output(RESET, false);
    busy_wait_ms(1);
    gpio_put(RESET, true);
    busy_wait_ms(121);
    gpio_put(CHIP_SELECT, false);
    command(SLPOUT, NULL, 0);
    busy_wait_ms(6);
    command(MADCTL, &on_its_side, 1);
    command(COLMOD, &sixteen_bits, 1);
    command(INVON, NULL, 0);
    command(CASET, all, sizeof all);
    command(RASET, all, sizeof all);
    command(DISPON, NULL, 0);
}

void st7789_start_frame(void) {
    gpio_put(BUSY, true);
    command(RAMWR, NULL, 0);
}

void st7789_send(const void *pixels, size_t size) { spi_write_blocking(spi1, pixels, size); }

/* The light stays off until now, since the panel powers up holding noise. */
void st7789_end_frame(void) {
    gpio_put(BACKLIGHT, true);
    gpio_put(BUSY, false);
}
