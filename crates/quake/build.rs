//! Builds the game module with `rustc`, for the library to embed.

use std::{env, fs, path::PathBuf, process::Command};

fn main() {
    println!("cargo::rerun-if-changed=module");
    let variable = |name: &str| env::var(name).unwrap_or_else(|_| panic!("cargo sets {name}"));
    let module = PathBuf::from(variable("OUT_DIR")).join("qagame.so");

    // The module relies on this platform's calling convention. Elsewhere it is left empty, and the library says so.
    if variable("CARGO_CFG_TARGET_OS") != "linux" || variable("CARGO_CFG_TARGET_ARCH") != "x86_64" {
        fs::write(&module, []).expect("OUT_DIR is writable");
        return;
    }

    let status = Command::new(variable("RUSTC"))
        .args(["module/lib.rs", "--crate-name=qagame", "--crate-type=cdylib", "--edition=2024"])
        .args([
            "-Copt-level=2",
            "-Cpanic=abort",
            "-Cstrip=debuginfo",
            "--target",
            &variable("TARGET"),
        ])
        // The engine looks for the module's entry points by name, so the C runtime must stay shared.
        .arg("-Ctarget-feature=-crt-static")
        .arg("-o")
        .arg(&module)
        .status()
        .expect("rustc runs");
    assert!(status.success(), "the game module does not compile");
}
