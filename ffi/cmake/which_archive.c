/* Names the archive that suits a compiler's CPU and float flags. CMake compiles this file;
 * from any other build system:
 *
 *     $(CC) $(CFLAGS) -E -P which_archive.c | cut -s -d'"' -f4
 *
 * Add -DTEXLET_STRICT_ALIGN for a Cortex-M7, which looks like an M4 from here unless its FPU has
 * double precision, and for clang with -mno-unaligned-access, which looks like clang without it.
 */
#if defined(__ARM_ARCH_PROFILE) && __ARM_ARCH_PROFILE == 'M' && !defined(__ARM_BIG_ENDIAN)
#define CORTEX_M __ARM_ARCH
#else
#define CORTEX_M 0
#endif

#if defined(TEXLET_STRICT_ALIGN) ||                                                                \
    (!defined(__ARM_FEATURE_UNALIGNED) && defined(__GNUC__) && !defined(__clang__))
#define STRICT_ALIGN
/* An M7 faults on an unaligned access to SDRAM, under its default memory map. */
#elif CORTEX_M == 7 && defined(__ARM_FP) && (__ARM_FP & 8)
#define STRICT_ALIGN
#endif

#if defined(__riscv) && __riscv_xlen == 32 && !defined(__riscv_32e)
#if defined(__riscv_muldiv) && defined(__riscv_compressed)
#define RV32IMC
#endif
#endif

#if CORTEX_M && __ARM_ARCH_ISA_THUMB == 1
#define ARCHIVE "thumbv6m-none-eabi"

#elif CORTEX_M && !defined(__ARM_PCS_VFP)
#if defined(STRICT_ALIGN)
#define ARCHIVE "thumbv7m-none-eabi-strict-align"
#elif CORTEX_M == 7 && defined(__ARM_FEATURE_DSP)
#define ARCHIVE "thumbv7em-none-eabi"
#elif CORTEX_M == 7
#define ARCHIVE "thumbv7m-none-eabi"
#elif defined(__ARM_FEATURE_DSP)
#define ARCHIVE "thumbv8m.main-none-eabi-dsp"
#else
#define ARCHIVE "thumbv8m.main-none-eabi"
#endif

/* Integer-only Helium has the hard-float calling convention but no float instructions. */
#elif CORTEX_M && defined(__ARM_FP)
#if CORTEX_M == 7 && defined(__ARM_FEATURE_DSP) && defined(STRICT_ALIGN)
#define ARCHIVE "thumbv7em-none-eabihf-strict-align"
#elif CORTEX_M == 7 && defined(__ARM_FEATURE_DSP)
#define ARCHIVE "thumbv7em-none-eabihf"
#elif CORTEX_M > 7 && defined(STRICT_ALIGN)
#define ARCHIVE "thumbv8m.main-none-eabihf-strict-align"
#elif defined(__ARM_FEATURE_MVE)
#define ARCHIVE "thumbv8m.main-none-eabihf-helium"
#elif CORTEX_M > 7 && defined(__ARM_FEATURE_DSP)
#define ARCHIVE "thumbv8m.main-none-eabihf-dsp"
#elif CORTEX_M > 7
#define ARCHIVE "thumbv8m.main-none-eabihf"
#endif

#elif defined(RV32IMC) && defined(__riscv_float_abi_soft) && !defined(__riscv_atomic)
#define ARCHIVE "riscv32imc-unknown-none-elf"
#elif defined(RV32IMC) && defined(__riscv_float_abi_soft)
#define ARCHIVE "riscv32imac-unknown-none-elf"
#elif defined(RV32IMC) && defined(__riscv_float_abi_single) && defined(__riscv_atomic)
#define ARCHIVE "riscv32imafc-unknown-none-elf"

#elif defined(__XTENSA_WINDOWED_ABI__) && defined(__XTENSA_EL__)
#define ARCHIVE "xtensa-esp32-none-elf"

#elif defined(__linux__) && defined(__LP64__) && defined(__x86_64__)
#define ARCHIVE "x86_64-unknown-linux-gnu"
#elif defined(__linux__) && defined(__LP64__) && defined(__aarch64__)
#define ARCHIVE "aarch64-unknown-linux-gnu"
#elif defined(__APPLE__) && defined(__x86_64__)
#define ARCHIVE "x86_64-apple-darwin"
#elif defined(__APPLE__) && defined(__aarch64__)
#define ARCHIVE "aarch64-apple-darwin"
#endif

#ifndef ARCHIVE
#define ARCHIVE "none"
#define NO_ARCHIVE
#endif

extern const char texlet_which_archive[];
const char texlet_which_archive[] = "texlet archive:" ARCHIVE ":";
