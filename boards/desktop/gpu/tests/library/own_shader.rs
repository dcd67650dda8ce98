//! The example of a user's own shader.

#[path = "../../examples/own_shader.rs"]
#[expect(dead_code, reason = "its `main` only prints")]
mod example;

use texlet_gpu::Way;

#[test]
fn a_user_s_compute_shader_reads_as_the_core_does() {
    for way in Way::ALL {
        let bytes = example::stretch(&crate::GPU, way)
            .unwrap()
            .map(|light| (light * 255.0).round() as u8);
        assert!(
            crate::largest_difference(&bytes, &[0, 64, 191, 255]) <= 1,
            "{way:?}: {bytes:?}"
        );
    }
}
