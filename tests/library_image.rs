//! The checked-in image of the library is the one that this compiler makes. `SLANGISH_RENEW=1` writes it afresh.

#[test]
fn the_library_is_right_and_its_image_is_fresh() {
    let fresh = slangish::library_image().unwrap_or_else(|faults| {
        faults.iter().for_each(|fault| eprintln!("{fault}"));
        panic!("the library is wrong")
    });
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/stdlib/library.image");
    if std::fs::read(path).unwrap() == fresh {
        return;
    }
    assert!(std::env::var_os("SLANGISH_RENEW").is_some(), "it is stale: run this test with SLANGISH_RENEW=1");
    std::fs::write(path, fresh).unwrap();
}
