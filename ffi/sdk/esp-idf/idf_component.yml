version: "@VERSION@"
description: "@DESCRIPTION@"
license: "MIT OR Apache-2.0"
tags: [graphics, lvgl, rotation, texture]
dependencies:
  idf: ">=5.0"
