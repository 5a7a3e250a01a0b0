//! `cargo run -p slangish-samples --features wgpu --example wgpu`

mod simulation;

use simulation::{Particle, Step};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let particles = [1.0, 4.0, 9.0].map(|height| Particle { position: [0.0, height, 0.0], ..Default::default() });
    for particle in simulation::advance(&particles, Step { gravity: [0.0, -10.0, 0.0], seconds: 0.5 })? {
        println!("at {:?}, moving by {:?}", particle.position, particle.velocity);
    }
    Ok(())
}
