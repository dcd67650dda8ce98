//! The device, and turning its failures into errors.

use std::collections::HashMap;
use std::fmt;
use std::sync::{Arc, Mutex};

use pollster::block_on;

use crate::error::Error;
use crate::shader::{Kind, Program, Way};

pub(crate) type Pipelines = HashMap<(Program, Way, Kind), wgpu::RenderPipeline>;

/// A wgpu device and its queue. Clones share them, and the shaders compiled so far.
///
/// It displays as its adapter's name, backend and driver.
///
/// ```
/// let gpu = texlet_gpu::Gpu::new()?;
/// println!("{gpu} takes sides of up to {}", gpu.device().limits().max_texture_dimension_2d);
/// # Ok::<(), texlet_gpu::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Gpu {
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
    pub(crate) pipelines: Arc<Mutex<Pipelines>>,
}

impl Gpu {
    /// The features that are used where a device has them. Without them, blocks are decoded
    /// before they are uploaded and the hardware way has no border.
    pub const OPTIONAL_FEATURES: wgpu::Features =
        wgpu::Features::TEXTURE_COMPRESSION_BC.union(wgpu::Features::ADDRESS_MODE_CLAMP_TO_BORDER);

    /// Opens the default adapter, with no window. `WGPU_BACKEND` and `WGPU_POWER_PREF` steer the
    /// choice.
    ///
    /// # Errors
    /// [`Error::NoAdapter`] or [`Error::Device`].
    pub fn new() -> Result<Self, Error> {
        let instance =
            wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let adapter = block_on(instance.request_adapter(&wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::from_env().unwrap_or_default(),
            ..Default::default()
        }))
        .map_err(|_| Error::NoAdapter)?;
        let (device, queue) = block_on(adapter.request_device(&wgpu::DeviceDescriptor {
            required_features: adapter.features() & Self::OPTIONAL_FEATURES,
            required_limits: adapter.limits(),
            ..Default::default()
        }))
        .map_err(Error::device)?;
        Ok(Self::from_device(device, queue))
    }

    /// Uses a device that the application already has.
    pub fn from_device(device: wgpu::Device, queue: wgpu::Queue) -> Self {
        Self {
            device,
            queue,
            pipelines: Arc::default(),
        }
    }

    /// The device.
    pub fn device(&self) -> &wgpu::Device {
        &self.device
    }

    /// Its queue.
    pub fn queue(&self) -> &wgpu::Queue {
        &self.queue
    }

    /// Runs wgpu calls so that what would be its panic comes back as [`Error::Device`].
    pub(crate) fn guarded<T>(&self, calls: impl FnOnce() -> T) -> Result<T, Error> {
        use wgpu::ErrorFilter::{Internal, OutOfMemory, Validation};
        let scopes = [Validation, Internal, OutOfMemory].map(|of| self.device.push_error_scope(of));
        let value = calls();
        // Scopes must close in reverse, and all of them.
        let errors: Vec<_> = (scopes.into_iter().rev())
            .filter_map(|scope| block_on(scope.pop()))
            .collect();
        errors.first().map(Error::device).map_or(Ok(value), Err)
    }
}

impl fmt::Display for Gpu {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let info = self.device.adapter_info();
        let line = format!("{} on {} {}", info.name, info.backend, info.driver_info);
        f.write_str(line.trim_end())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_validation_failure_is_an_error_of_one_line() {
        let gpu = Gpu::new().unwrap();
        let refused = wgpu::SamplerDescriptor {
            anisotropy_clamp: 0,
            ..Default::default()
        };
        let outcome = gpu.guarded(|| gpu.device.create_sampler(&refused));
        let message = outcome.unwrap_err().to_string();
        assert!(message.contains("anisotropic clamp") && !message.contains('\n'));
    }
}
