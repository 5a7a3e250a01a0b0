fn main() {
    slangish::build_shaders(".", &slangish::Options::default());
}
