//! The header that is checked in must be what the code gives. `SLANGISH_RENEW=1` writes it afresh.

use std::path::Path;

#[test]
fn the_header_is_fresh() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let config = cbindgen::Config::from_file(root.join("cbindgen.toml")).unwrap();
    let mut fresh = Vec::new();
    cbindgen::Builder::new().with_config(config).with_src(root.join("lib.rs")).generate().unwrap().write(&mut fresh);
    let path = root.join("include/slangish.h");
    if std::env::var_os("SLANGISH_RENEW").is_some() {
        std::fs::write(&path, &fresh).unwrap();
    }
    assert!(std::fs::read(path).unwrap() == fresh, "the header is stale; run this test with SLANGISH_RENEW=1");
}
