//! Any bytes as a DDS file.
#![no_main]

use texlet_conformance::properties::viewing::dds_is_refused_or_whole;

libfuzzer_sys::fuzz_target!(|file: &[u8]| dds_is_refused_or_whole(file).unwrap());
