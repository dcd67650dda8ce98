//! Running the crate's own shaders: a buffer goes in, passes run, and a buffer comes back.
//!
//! They are fragment shaders, since some drivers have anisotropy only there. They write to a
//! buffer, since no blend state can follow a target's encoding and straight alpha.

use std::sync::{PoisonError, mpsc};

use bytemuck::Pod;
use texlet::Rect;
use wgpu::util::{BufferInitDescriptor, DeviceExt};
use wgpu::{BufferUsages, TextureFormat};

use crate::binding::Binding;
use crate::error::Error;
use crate::gpu::Gpu;
use crate::shader::{Kind, Program, Way};

/// A render pass must have an attachment, though nothing reads this one.
const ATTACHMENT: TextureFormat = TextureFormat::R8Unorm;

/// The most passes that are encoded before the GPU has finished those before them. wgpu takes about
/// two command buffers a pass, and its Metal back end loses the device at 4096.
const MOST_PENDING_PASSES: usize = 256;

/// One run of a program over at least `area`, which lies at or past (0, 0). Each pass sees what
/// those before it wrote, and is told its own index.
pub(crate) struct Pass<'a> {
    pub binding: &'a Binding,
    pub area: Rect,
}

impl Pass<'_> {
    /// Its area in whole groups of 2×2 pixels, which is how a GPU finds derivatives.
    fn scissor(&self) -> Rect {
        let even = |range: std::ops::Range<i32>| {
            let start = range.start & !1;
            (start, range.end.abs_diff(start).next_multiple_of(2))
        };
        let ((x, width), (y, height)) = (even(self.area.columns()), even(self.area.rows()));
        Rect::new(x, y, width, height)
    }
}

impl Gpu {
    /// Runs the passes, of which there is at least one, and waits for them.
    pub(crate) fn run<In: Pod, Out: Pod>(
        &self,
        program: Program,
        passes: &[Pass<'_>],
        input: &[In],
        output: &mut [Out],
    ) -> Result<(), Error> {
        let output: &mut [u8] = bytemuck::cast_slice_mut(output);
        let (group, view, written, copy) = self.guarded(|| {
            let buffer = |contents, usage| {
                self.device.create_buffer_init(&BufferInitDescriptor {
                    label: Some("texlet"),
                    contents,
                    usage,
                })
            };
            let read = buffer(bytemuck::cast_slice(input), BufferUsages::STORAGE);
            let written = buffer(output, BufferUsages::STORAGE | BufferUsages::COPY_SRC);
            let copy = buffer(output, BufferUsages::MAP_READ | BufferUsages::COPY_DST);
            let buffers = [read.as_entire_binding(), written.as_entire_binding()];
            let group = self.group_of(&self.job_layout(), buffers);
            (group, self.attachment_for(passes), written, copy)
        })?;
        for (first, batch) in (0..)
            .step_by(MOST_PENDING_PASSES)
            .zip(passes.chunks(MOST_PENDING_PASSES))
        {
            self.submit_and_wait(|encoder| {
                self.encode(encoder, program, first, batch, &group, &view)
            })?;
        }
        let (sender, mapped) = mpsc::channel();
        self.submit_and_wait(|encoder| {
            encoder.copy_buffer_to_buffer(&written, 0, &copy, 0, None);
            encoder.map_buffer_on_submit(&copy, wgpu::MapMode::Read, .., move |outcome| {
                // The receiver is gone only if the job has already failed.
                let _ = sender.send(outcome);
            });
        })?;
        mapped
            .recv()
            .map_err(Error::device)?
            .map_err(Error::device)?;
        output.copy_from_slice(&copy.get_mapped_range(..).map_err(Error::device)?);
        Ok(())
    }

    fn submit_and_wait(&self, encode: impl FnOnce(&mut wgpu::CommandEncoder)) -> Result<(), Error> {
        self.guarded(|| {
            let mut encoder = self.device.create_command_encoder(&Default::default());
            encode(&mut encoder);
            self.queue.submit([encoder.finish()]);
        })?;
        (self.device.poll(wgpu::PollType::wait_indefinitely())).map_err(Error::device)?;
        Ok(())
    }

    /// One that holds every pass's area.
    fn attachment_for(&self, passes: &[Pass<'_>]) -> wgpu::TextureView {
        let extent = (passes.iter().map(Pass::scissor)).fold(Rect::new(0, 0, 2, 2), Rect::union);
        let attachment = self.device.create_texture(&wgpu::TextureDescriptor {
            label: Some("texlet"),
            size: wgpu::Extent3d {
                width: extent.width,
                height: extent.height,
                depth_or_array_layers: 1,
            },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: ATTACHMENT,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        attachment.create_view(&Default::default())
    }

    /// `first` is the index of the first of `passes` in the whole job.
    fn encode(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        program: Program,
        first: u32,
        passes: &[Pass<'_>],
        buffers: &wgpu::BindGroup,
        view: &wgpu::TextureView,
    ) {
        let extent = view.texture().size();
        for (item, pass) in (first..).zip(passes) {
            let mut render = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                    view,
                    depth_slice: None,
                    resolve_target: None,
                    ops: wgpu::Operations {
                        load: wgpu::LoadOp::Load,
                        store: wgpu::StoreOp::Store,
                    },
                })],
                ..Default::default()
            });
            let area = pass.scissor();
            render.set_pipeline(&self.pipeline(program, pass.binding.way, pass.binding.kind));
            render.set_bind_group(0, &pass.binding.group, &[]);
            render.set_bind_group(1, buffers, &[]);
            let side = (extent.width + extent.height) as f32;
            render.set_viewport(0.0, 0.0, side, side, 0.0, 1.0);
            render.set_scissor_rect(area.x as u32, area.y as u32, area.width, area.height);
            render.draw(0..3, item..item + 1);
        }
    }

    fn job_layout(&self) -> wgpu::BindGroupLayout {
        let storage = |read_only| wgpu::BindingType::Buffer {
            ty: wgpu::BufferBindingType::Storage { read_only },
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        self.layout_of(wgpu::ShaderStages::FRAGMENT, &[true, false].map(storage))
    }

    fn pipeline(&self, program: Program, way: Way, kind: Kind) -> wgpu::RenderPipeline {
        let mut pipelines = (self.pipelines.lock()).unwrap_or_else(PoisonError::into_inner);
        let entry = pipelines.entry((program, way, kind));
        entry
            .or_insert_with(|| self.compile(program, way, kind))
            .clone()
    }

    fn compile(&self, program: Program, way: Way, kind: Kind) -> wgpu::RenderPipeline {
        let device = &self.device;
        let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: Some("texlet"),
            source: wgpu::ShaderSource::Wgsl(program.source(way, kind).into()),
        });
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(&self.layout(way, kind)), Some(&self.job_layout())],
            ..Default::default()
        });
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("texlet"),
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module: &module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[],
            },
            fragment: Some(wgpu::FragmentState {
                module: &module,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some(ATTACHMENT.into())],
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        })
    }
}
