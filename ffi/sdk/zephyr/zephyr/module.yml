name: texlet
build:
  cmake: zephyr
  kconfig: zephyr/Kconfig
samples:
  - samples
