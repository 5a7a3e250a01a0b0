//! Shows the scene with its lamps moving, and reloads the shader when its files change.

use std::error::Error;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::{Instant, SystemTime};

use slangish::reflect::Reflection;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Window, WindowId};

use super::render::Renderer;
use super::scene::{self, SIZE};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

struct App {
    renderer: Renderer,
    surface: Option<softbuffer::Surface<Rc<Window>, Rc<Window>>>,
    started: Instant,
    /// The shader first, each file with when it was last changed.
    files: Vec<(PathBuf, Option<SystemTime>)>,
    /// What the host code relies on, from the first shader that compiled.
    first: Option<Reflection>,
    failure: Option<Box<dyn Error>>,
}

pub fn show(renderer: Renderer, shader: Option<PathBuf>) -> Result<()> {
    let shader = shader.unwrap_or(concat!(env!("CARGO_MANIFEST_DIR"), "/lights/lights.slang").into());
    let mut app = App {
        renderer,
        surface: None,
        started: Instant::now(),
        files: vec![(shader, None)],
        first: None,
        failure: None,
    };
    EventLoop::new()?.run_app(&mut app)?;
    app.failure.map_or(Ok(()), Err)
}

fn changed_at(path: &PathBuf) -> Option<SystemTime> {
    std::fs::metadata(path).and_then(|it| it.modified()).ok()
}

fn interface(reflection: &Reflection) -> String {
    let entry_points: Vec<_> = reflection.entry_points.iter().map(|it| (&it.name, it.stage)).collect();
    let resources: Vec<_> = reflection.resources.iter().map(|it| (it.kind, it.binding, &it.contents)).collect();
    let fields: Vec<_> = reflection.structs.iter().flat_map(|it| &it.fields).map(|it| (it.offset, &it.ty)).collect();
    format!("{entry_points:?} {resources:?} {fields:?}")
}

/// Whether the layouts that were made for `first` serve `new`, whose stages may use less of them but not more.
fn fits(first: &Reflection, new: &Reflection) -> bool {
    let stage = |&entry_point: &usize| first.entry_points[entry_point].stage;
    let mut resources = first.resources.iter().zip(&new.resources);
    interface(first) == interface(new)
        && resources
            .all(|(old, new)| new.used_by.iter().all(|user| old.used_by.iter().any(|it| stage(it) == stage(user))))
}

impl App {
    fn reload(&mut self) -> Result<()> {
        let shader = (self.files[0].0.clone(), changed_at(&self.files[0].0));
        let compiled = slangish::compile(&shader.0, &Default::default());
        compiled.diagnostics.iter().for_each(|diagnostic| eprint!("{diagnostic}"));
        self.files =
            [shader].into_iter().chain(compiled.files.iter().skip(1).map(|it| (it.clone(), changed_at(it)))).collect();
        let (spirv, reflection) = compiled.spirv.zip(compiled.reflection).ok_or("it has errors")?;
        if !fits(self.first.get_or_insert_with(|| reflection.clone()), &reflection) {
            return Err("its layouts or entry points have changed, so the program must be built again".into());
        }
        self.renderer.use_shader(&spirv)
    }

    fn frame(&mut self) -> Result<()> {
        if self.files.iter().any(|(path, known)| changed_at(path) != *known) {
            match self.reload() {
                Ok(()) => eprintln!("loaded the shader"),
                Err(why) => eprintln!("kept the last good shader: {why}"),
            }
        }
        let Some(surface) = &mut self.surface else { return Ok(()) };
        let pixels = self.renderer.draw(&scene::balls(), &scene::lamps(self.started.elapsed().as_secs_f32()))?;
        let mut screen = surface.buffer_mut()?;
        for (shown, &[red, green, blue, _]) in screen.iter_mut().zip(pixels.as_chunks().0) {
            *shown = u32::from_be_bytes([0, red, green, blue]);
        }
        screen.present()?;
        surface.window().request_redraw();
        Ok(())
    }

    fn open(&mut self, events: &ActiveEventLoop) -> Result<()> {
        let size = winit::dpi::PhysicalSize::new(SIZE[0], SIZE[1]);
        let attributes = Window::default_attributes().with_title("lights").with_inner_size(size).with_resizable(false);
        let window = Rc::new(events.create_window(attributes)?);
        let surface =
            self.surface.insert(softbuffer::Surface::new(&softbuffer::Context::new(window.clone())?, window)?);
        Ok(surface.resize(SIZE[0].try_into()?, SIZE[1].try_into()?)?)
    }
}

impl ApplicationHandler for App {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        self.failure = self.open(events).inspect_err(|_| events.exit()).err();
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested => events.exit(),
            WindowEvent::RedrawRequested => self.failure = self.frame().inspect_err(|_| events.exit()).err(),
            _ => {}
        }
    }
}
