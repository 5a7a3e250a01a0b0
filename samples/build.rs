fn main() {
    slangish::build_manifest("shaders.toml");
}
