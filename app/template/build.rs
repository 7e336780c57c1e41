//! `embed!` cannot tell cargo that a file has been added to a folder.

fn main() {
    println!("cargo::rerun-if-changed=assets");
}
