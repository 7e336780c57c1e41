//! Sets `cfg(simd)` on targets that have vector instructions.

fn main() {
    let setting = |name| std::env::var(name).unwrap_or_default();
    let has_vectors = matches!(setting("CARGO_CFG_TARGET_ARCH").as_str(), "x86" | "x86_64" | "aarch64")
        || setting("CARGO_CFG_TARGET_FEATURE").split(',').any(|feature| feature == "simd128");
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(simd)");
    if has_vectors {
        println!("cargo::rustc-cfg=simd");
    }
}
