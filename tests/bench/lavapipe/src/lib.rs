//! The affine and perspective tasks on lavapipe, as a shared library for `c/host_harness.c`.
//! Only the render pass is timed: the upload comes before it, and the read-back after.
#![expect(unsafe_code, reason = "it is called from C")]

use std::sync::OnceLock;

use pollster::block_on;
use texlet_bench_firmware::{Job, RawBuffers, Task};
use wgpu::util::DeviceExt;
use wgpu::{TextureFormat, TextureUsages};

const RGBA8: u32 = 0;
const SRGB: u32 = 0;

struct Scene {
    device: wgpu::Device,
    queue: wgpu::Queue,
    pipeline: wgpu::RenderPipeline,
    bindings: wgpu::BindGroup,
    target: wgpu::Texture,
}

static SCENE: OnceLock<Scene> = OnceLock::new();

#[unsafe(no_mangle)]
extern "C" fn job_prepare(job: &Job, buffers: &mut RawBuffers) {
    SCENE.get_or_init(|| Scene::new(job, buffers.as_slices().source));
}

#[unsafe(no_mangle)]
extern "C" fn job_run(_: &Job, _: &mut RawBuffers) -> bool {
    SCENE.get().map(Scene::render).is_some()
}

#[unsafe(no_mangle)]
extern "C" fn job_finish(_: &Job, buffers: &mut RawBuffers) {
    SCENE.wait().read_back(buffers.as_slices().output);
}

impl Scene {
    fn new(job: &Job, payload: &[u8]) -> Self {
        let instance = wgpu::Instance::default();
        let adapters = block_on(instance.enumerate_adapters(wgpu::Backends::VULKAN));
        let lavapipe = adapters
            .iter()
            .find(|adapter| adapter.get_info().driver == "llvmpipe");
        let wanted = wgpu::DeviceDescriptor {
            required_features: wgpu::Features::TEXTURE_COMPRESSION_BC,
            ..Default::default()
        };
        let opened = block_on(
            lavapipe
                .expect("lavapipe is installed")
                .request_device(&wanted),
        );
        let (device, queue) = opened.expect("lavapipe opens");

        let describe = |format: TextureFormat, width, height, mip_level_count, usage| {
            wgpu::TextureDescriptor {
                label: None,
                size: wgpu::Extent3d {
                    width,
                    height,
                    depth_or_array_layers: 1,
                },
                mip_level_count,
                sample_count: 1,
                dimension: wgpu::TextureDimension::D2,
                format: if job.color_space == SRGB {
                    format.add_srgb_suffix()
                } else {
                    format
                },
                usage,
                view_formats: &[],
                texture_binding_view_dimension: None,
            }
        };
        let format = if job.format == RGBA8 {
            TextureFormat::Rgba8Unorm
        } else {
            TextureFormat::Bc1RgbaUnorm
        };
        let source = describe(
            format,
            job.width,
            job.height,
            job.levels,
            TextureUsages::TEXTURE_BINDING,
        );
        let source = device.create_texture_with_data(&queue, &source, Default::default(), payload);
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
        let target = device.create_texture(&describe(
            TextureFormat::Rgba8Unorm,
            job.target_width,
            job.target_height,
            1,
            usage,
        ));
        let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
            address_mode_u: wgpu::AddressMode::Repeat,
            address_mode_v: wgpu::AddressMode::Repeat,
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            mipmap_filter: if job.levels > 1 {
                wgpu::MipmapFilterMode::Linear
            } else {
                wgpu::MipmapFilterMode::Nearest
            },
            anisotropy_clamp: job.anisotropy as u16,
            ..Default::default()
        });

        let pipeline = pipeline(&device, job, target.format());
        let view = source.create_view(&Default::default());
        let entry = |binding, resource| wgpu::BindGroupEntry { binding, resource };
        let bindings = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &pipeline.get_bind_group_layout(0),
            entries: &[
                entry(0, wgpu::BindingResource::TextureView(&view)),
                entry(1, wgpu::BindingResource::Sampler(&sampler)),
            ],
        });
        Self {
            device,
            queue,
            pipeline,
            bindings,
            target,
        }
    }

    fn render(&self) {
        self.submit(|encoder| {
            let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                    view: &self.target.create_view(&Default::default()),
                    depth_slice: None,
                    resolve_target: None,
                    ops: wgpu::Operations {
                        load: wgpu::LoadOp::Load,
                        store: wgpu::StoreOp::Store,
                    },
                })],
                ..Default::default()
            });
            pass.set_pipeline(&self.pipeline);
            pass.set_bind_group(0, &self.bindings, &[]);
            pass.draw(0..3, 0..1);
        });
    }

    fn read_back(&self, output: &mut [u8]) {
        let buffer = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: output.len() as u64,
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        self.submit(|encoder| {
            let layout = wgpu::TexelCopyBufferLayout {
                bytes_per_row: Some(4 * self.target.width()),
                ..Default::default()
            };
            let destination = wgpu::TexelCopyBufferInfo {
                buffer: &buffer,
                layout,
            };
            encoder.copy_texture_to_buffer(
                self.target.as_image_copy(),
                destination,
                self.target.size(),
            );
            encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., |mapped| {
                mapped.expect("it maps")
            });
        });
        output.copy_from_slice(&buffer.get_mapped_range(..).expect("it is mapped"));
    }

    fn submit(&self, record: impl FnOnce(&mut wgpu::CommandEncoder)) {
        let mut encoder = self.device.create_command_encoder(&Default::default());
        record(&mut encoder);
        self.queue.submit([encoder.finish()]);
        self.device
            .poll(wgpu::PollType::wait_indefinitely())
            .expect("lavapipe finishes");
    }
}

fn pipeline(device: &wgpu::Device, job: &Job, target: TextureFormat) -> wgpu::RenderPipeline {
    let mut rows = job.shape.as_chunks::<3>().0.to_vec();
    if let Task::Affine = job.task {
        rows[2] = [0.0, 0.0, 1.0];
    }
    let constants = ["ROW_U", "ROW_V", "ROW_W"]
        .iter()
        .zip(rows)
        .map(|(name, [x, y, one])| format!("const {name} = vec3f({x:?}, {y:?}, {one:?});\n"));
    let source = constants.collect::<String>() + include_str!("fill.wgsl");
    let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor {
        label: None,
        source: wgpu::ShaderSource::Wgsl(source.into()),
    });
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &[],
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(target.into())],
        }),
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}
