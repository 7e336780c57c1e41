//! Takes a window's presenters through what a desktop cannot be made to do: a size of zero, and a lost device.
//! The window is red at first, and green once all of that has gone well.

use std::sync::Arc;

use verbatick::backend::{Backend, Preparer, Presented, Presenter};
use verbatick::draw::{Color, DrawList, Images};
use verbatick::math::{UVec2, Vec2, uvec2};
use verbatick_backend_software::SoftwarePresenter;
use verbatick_backend_wgpu::WgpuPresenter;
use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Window, WindowId};

const SIZE: UVec2 = uvec2(64, 64);

fn show(presenter: &mut dyn Presenter, color: Color, size: UVec2) -> Presented {
    let (mut preparer, list) = (Preparer::new(), DrawList::new(Vec2::ONE, color));
    presenter.present(preparer.prepare(&list, &Images::new(), size).unwrap()).unwrap()
}

fn minimise_and_restore(presenter: &mut dyn Presenter) {
    let shown = [SIZE, UVec2::ZERO, uvec2(64, 0), SIZE].map(|size| show(presenter, Color::RED, size));
    assert_eq!(shown, [Presented::Shown, Presented::Skipped, Presented::Skipped, Presented::Shown]);
}

struct Trial(Option<WgpuPresenter>);

impl ApplicationHandler for Trial {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let wanted = Window::default_attributes().with_title("presenters").with_inner_size(PhysicalSize::new(64, 64));
        let window = Arc::new(event_loop.create_window(wanted).unwrap());
        minimise_and_restore(&mut SoftwarePresenter::new(window.clone()).unwrap());
        let gpu = self.0.insert(WgpuPresenter::new(window).unwrap());
        for (losses, vsync) in [(1, false), (2, true)] {
            gpu.set_vsync(vsync);
            gpu.lose_device();
            minimise_and_restore(gpu);
            assert_eq!(gpu.counters().device_resets, losses);
        }
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, _: WindowEvent) {
        self.0.iter_mut().for_each(|gpu| _ = show(gpu, Color::hex(0x00ff00), SIZE));
    }
}

fn main() {
    EventLoop::new().unwrap().run_app(&mut Trial(None)).unwrap();
}
