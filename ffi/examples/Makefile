# Plain Make, with the prebuilt bundle at $(TEXLET).
TEXLET ?= ../../target/dist
BOARD ?= ../../boards/bare
CPU ?= -mthumb -mcpu=cortex-m0plus

.PHONY: all test
all: rotate.elf test

# Firmware: ask the compiler which archive suits its flags, or just name one.
ARCHIVE = $(shell arm-none-eabi-gcc $(CPU) -E -P $(TEXLET)/lib/cmake/texlet/which_archive.c | cut -s -d'"' -f4)
BOARD_FLAGS = -I$(BOARD) $(BOARD)/board.c -T$(BOARD)/board.ld -nostartfiles \
	--specs=nano.specs --specs=nosys.specs -Wl,--defsym=board_memory=0x21000000,--no-warn-rwx-segments

rotate.elf: rotate.c
	arm-none-eabi-gcc $(CPU) -O2 $(BOARD_FLAGS) -I$(TEXLET)/include $< \
		$(TEXLET)/lib/$(ARCHIVE)/libtexlet.a -Wl,--gc-sections -o $@

# The host: pkg-config knows the paths.
screenshot_test: screenshot_test.c
	$(CC) $< $$(PKG_CONFIG_PATH=$(TEXLET)/lib/pkgconfig pkg-config --cflags --libs texlet) -o $@

test: screenshot_test
	./screenshot_test gauge.ppm
