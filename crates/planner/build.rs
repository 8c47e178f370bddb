//! Compiles clingo with the C++ compiler alone, from the source in the crate `clingo-sys`.
//! That crate's own build needs CMake, so cargo only downloads it.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// The binding's own piece of C++.
const SEARCH: &str = "src/clingo/search.cc";

const SOURCE_FOLDERS: [&str; 6] = [
    "libgringo/src",
    "libgringo/gen/src",
    "libclingo/src",
    "libreify/src",
    "clasp/src",
    "clasp/libpotassco/src",
];

const INCLUDE_FOLDERS: [&str; 11] = [
    "clasp",
    "clasp/libpotassco",
    "libgringo",
    "libgringo/gen/src",
    "libreify",
    "libclingo",
    "third_party/hopscotch-map/include",
    "third_party/ordered-map/include",
    "third_party/sparse-map/include",
    "third_party/optional/include",
    "third_party/variant/include",
];

/// What CMake would put into `clasp/config.h`.
const CLASP_SETTINGS: [(&str, &str); 8] = [
    ("@CLASP_VERSION@", "3.3.9"),
    ("@CLASP_VERSION_MAJOR@", "3"),
    ("@CLASP_VERSION_MINOR@", "3"),
    ("@CLASP_VERSION_PATCH@", "9"),
    ("#cmakedefine01 CLASP_HAS_THREADS", "#define CLASP_HAS_THREADS 1"),
    ("@CLASP_USE_STD_VECTOR@", "0"),
    ("@CLASP_ATOMIC_TYPE@", "std::atomic"),
    ("@CLASP_DEFINE_ATOMIC@", "namespace mt { using std::atomic; }"),
];

/// A package of its own, so that `cargo metadata` neither resolves the user's workspace nor
/// touches its lock file.
const LOCATOR: &str = r#"
[package]
name = "locate-clingo"
edition = "2021"
[lib]
path = "lib.rs"
[dependencies]
clingo-sys = "=0.7.2"
[workspace]
"#;

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rerun-if-changed={SEARCH}");
    // Clippy links nothing.
    if cfg!(clippy) {
        return Ok(());
    }
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let clingo = locate_clingo(&out.join("locator"))?;

    let generated = out.join("include");
    fill_in(
        &clingo.join("clasp/clasp/config.h.in"),
        &generated.join("clasp/config.h"),
        &CLASP_SETTINGS,
    )?;
    fill_in(
        &clingo.join("libgringo/src/input/clingopath.hh.in"),
        &generated.join("input/clingopath.hh"),
        &[("@CLINGO_CLINGOPATH@", "")],
    )?;

    let mut sources = vec![PathBuf::from(SEARCH)];
    for folder in SOURCE_FOLDERS {
        collect_sources(&clingo.join(folder), &mut sources)?;
    }
    sources.sort();

    // Optimised in every profile: an unoptimised solver is too slow to play with.
    cc::Build::new()
        .cpp(true)
        .std("c++14")
        .opt_level(2)
        .debug(false)
        .inherit_rustflags(false)
        .warnings(false)
        .cargo_warnings(false)
        .flag_if_supported("/EHsc")
        .flag_if_supported("/bigobj")
        .define("CLINGO_NO_VISIBILITY", None)
        .define("CLINGO_BUILD_LIBRARY", None)
        .define("CLINGO_MAP_TYPE", "0")
        .define("NDEBUG", None)
        .include(generated)
        .includes(INCLUDE_FOLDERS.map(|folder| clingo.join(folder)))
        .files(sources)
        .try_compile("clingo")
        .map_err(|error| format!("cannot compile clingo, which needs a C++14 compiler: {error}"))?;
    Ok(())
}

fn locate_clingo(scratch: &Path) -> Result<PathBuf> {
    fs::create_dir_all(scratch)?;
    fs::write(scratch.join("Cargo.toml"), LOCATOR)?;
    fs::write(scratch.join("lib.rs"), "")?;
    let cargo = env::var("CARGO")?;
    let metadata = |options: &[&str]| {
        Command::new(&cargo)
            .args(["metadata", "--format-version=1", "--manifest-path"])
            .arg(scratch.join("Cargo.toml"))
            .args(options)
            .output()
    };
    // Offline first, so that a build after `cargo fetch` or `cargo vendor` needs no network.
    let mut output = metadata(&["--offline"])?;
    if !output.status.success() {
        output = metadata(&[])?;
    }
    if !output.status.success() {
        return Err(format!(
            "cannot download clingo's source: {}",
            String::from_utf8_lossy(&output.stderr)
        )
        .into());
    }
    let metadata: serde_json::Value = serde_json::from_slice(&output.stdout)?;
    let manifest = metadata["packages"]
        .as_array()
        .and_then(|packages| packages.iter().find(|package| package["name"] == "clingo-sys"))
        .and_then(|package| package["manifest_path"].as_str())
        .ok_or("cargo does not list the crate clingo-sys")?;
    Ok(Path::new(manifest).with_file_name("clingo"))
}

fn fill_in(template: &Path, header: &Path, settings: &[(&str, &str)]) -> Result<()> {
    let text = settings
        .iter()
        .fold(fs::read_to_string(template)?, |text, (name, value)| text.replace(name, value));
    fs::create_dir_all(header.parent().ok_or("a header needs a folder")?)?;
    Ok(fs::write(header, text)?)
}

fn collect_sources(folder: &Path, sources: &mut Vec<PathBuf>) -> Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            collect_sources(&path, sources)?;
        } else if path.extension().is_some_and(|extension| extension == "cc" || extension == "cpp")
        {
            sources.push(path);
        }
    }
    Ok(())
}
