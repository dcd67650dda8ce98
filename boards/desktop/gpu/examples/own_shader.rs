//! Reads a texlet texture from a shader of your own.

use std::error::Error;

use texlet::{Format, Sampler, Texture, Wrap};
use texlet_gpu::{Gpu, Kind, Way, wgpu};

const SHADER: &str = "
    @group(1) @binding(0) var<storage, read_write> reds: array<f32, 4>;

    @compute @workgroup_size(4)
    fn main(@builtin(local_invocation_index) index: u32) {
        reds[index] = texlet_sample_level(vec2f((f32(index) + 0.5) / 4.0, 0.5), 0.0).r;
    }
";

/// The light at four points across a black and a white texel.
pub fn stretch(gpu: &Gpu, way: Way) -> Result<[f32; 4], Box<dyn Error>> {
    let texture = Texture::new(Format::L8, 2, 1, &[0, 255])?;
    let sampler = Sampler::BILINEAR.with_wrap(Wrap::Clamp, Wrap::Clamp);
    let binding = gpu.bind(&gpu.upload(&texture, way)?, &sampler)?;
    let source = texlet_gpu::wgsl(way, Kind::Flat, 0) + SHADER;

    // The rest is ordinary wgpu, with `gpu.layout` and `binding.group` as bind group 0.
    let device = gpu.device();
    let output_layout = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: None,
        entries: &[wgpu::BindGroupLayoutEntry {
            binding: 0,
            visibility: wgpu::ShaderStages::COMPUTE,
            ty: wgpu::BindingType::Buffer {
                ty: wgpu::BufferBindingType::Storage { read_only: false },
                has_dynamic_offset: false,
                min_binding_size: None,
            },
            count: None,
        }],
    });
    let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        bind_group_layouts: &[Some(&gpu.layout(way, Kind::Flat)), Some(&output_layout)],
        ..Default::default()
    });
    let pipeline = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: None,
        layout: Some(&layout),
        module: &device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: None,
            source: wgpu::ShaderSource::Wgsl(source.into()),
        }),
        entry_point: None,
        compilation_options: Default::default(),
        cache: None,
    });
    let buffer = |usage| {
        device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: 16,
            usage,
            mapped_at_creation: false,
        })
    };
    let reds = buffer(wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_SRC);
    let copy = buffer(wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST);
    let output = device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout: &output_layout,
        entries: &[wgpu::BindGroupEntry {
            binding: 0,
            resource: reds.as_entire_binding(),
        }],
    });

    let mut encoder = device.create_command_encoder(&Default::default());
    let mut pass = encoder.begin_compute_pass(&Default::default());
    pass.set_pipeline(&pipeline);
    pass.set_bind_group(0, binding.group(), &[]);
    pass.set_bind_group(1, &output, &[]);
    pass.dispatch_workgroups(1, 1, 1);
    drop(pass);
    encoder.copy_buffer_to_buffer(&reds, 0, &copy, 0, None);
    encoder.map_buffer_on_submit(&copy, wgpu::MapMode::Read, .., drop);
    gpu.queue().submit([encoder.finish()]);
    device.poll(wgpu::PollType::wait_indefinitely())?;
    Ok(bytemuck::pod_read_unaligned(&copy.get_mapped_range(..)?))
}

fn main() -> Result<(), Box<dyn Error>> {
    let gpu = Gpu::new()?;
    for way in Way::ALL {
        println!("{}: {:?}", way.name(), stretch(&gpu, way)?);
    }
    Ok(())
}
