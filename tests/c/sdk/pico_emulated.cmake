# Fits the pico-sdk example to the emulator, once the example has defined its target.

# The emulator has no boot ROM, so the compiler's helpers replace those that lie there.
cmake_language(DEFER CALL pico_set_float_implementation needle compiler)
cmake_language(DEFER CALL pico_set_double_implementation needle compiler)
cmake_language(DEFER CALL pico_set_mem_ops_implementation needle compiler)
cmake_language(DEFER CALL pico_set_bit_ops_implementation needle compiler)

# It knows the stack's ends by cortex-m-rt's names.
cmake_language(DEFER CALL target_link_options needle PRIVATE
    LINKER:--defsym=_stack_start=__StackTop,--defsym=_stack_end=__StackBottom)
