fn main() {
    slangish::build_manifest("shaders.toml");
    #[cfg(feature = "wgpu")]
    slangish::build_manifest("wgpu/shaders.toml");
}
