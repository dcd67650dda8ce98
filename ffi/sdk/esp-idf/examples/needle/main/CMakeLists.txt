idf_component_register(SRCS main.c needle.c PRIV_REQUIRES texlet)
