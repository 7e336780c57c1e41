//! Starts each target's corpus with valid inputs.

fn main() -> std::io::Result<()> {
    for (name, _, seeds) in verbatick_fuzz::checks::TARGETS {
        let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(name);
        std::fs::create_dir_all(&folder)?;
        for (index, seed) in seeds().iter().enumerate() {
            std::fs::write(folder.join(format!("seed-{index}")), seed)?;
        }
    }
    Ok(())
}
