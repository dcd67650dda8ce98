//! What all assembly for the Arm DSP extension shares.

/// The Armv8-M targets do not tell the assembler of the extension.
#[cfg(arm_v8m)]
macro_rules! allow_dsp {
    () => {
        ".cpu cortex-m33"
    };
}

#[cfg(not(arm_v8m))]
macro_rules! allow_dsp {
    () => {
        ""
    };
}

pub(crate) use allow_dsp;
