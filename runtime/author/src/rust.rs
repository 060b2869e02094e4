//! Listeners in Rust, built by the author's own cargo.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail};
use include_dir::{Dir, include_dir};
use serde::Deserialize;

use crate::command::run;
use crate::project::Project;
use crate::{component, embedded};

static SDK: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/../../sdk/rust/src");
static SDK_MANIFEST: &str = include_str!("../../../sdk/rust/Cargo.toml");
static PACKED_WIT: &str = include_str!("../../../sdk/rust/packed.wit");
static TEMPLATE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/../../sdk/templates/rust");

/// The best first: with WASI, printing and the clocks of the standard library work.
const TARGETS: [&str; 3] = ["wasm32-wasip2", "wasm32-wasip1", "wasm32-unknown-unknown"];
const INSTALL_RUST: &str =
    "install Rust from https://rustup.rs, then run `rustup target add wasm32-wasip2`";

/// One of cargo's messages; only those about artifacts have files.
#[derive(Deserialize)]
struct Message {
    #[serde(default)]
    filenames: Vec<PathBuf>,
}

/// The project gets its own copy of the SDK, so that it also builds with cargo alone.
pub(crate) fn scaffold(project: &Project) -> Result<()> {
    project.write_template(&TEMPLATE)?;
    let sdk = project.folder.join("emberbus-sdk");
    embedded::write(&sdk.join("Cargo.toml"), SDK_MANIFEST)?;
    embedded::write(&sdk.join("packed.wit"), PACKED_WIT)?;
    embedded::extract(&SDK, &sdk.join("src"))?;
    embedded::extract(&embedded::WIT, &sdk.join("wit"))
}

pub(crate) fn build(source: &Path) -> Result<Vec<u8>> {
    let Some(folder) = source
        .ancestors()
        .find(|folder| folder.join("Cargo.toml").is_file())
    else {
        bail!(
            "{} is in no cargo project; make one with `emberbus new NAME --lang rust`",
            source.display()
        );
    };
    let target = installed_target(folder)?;
    log::info!("building with cargo for {target}");
    let mut cargo = Command::new("cargo");
    cargo
        .current_dir(folder)
        .args(["build", "--release", "--lib", "--quiet", "--target", target]);
    // Built once for the errors as people read them, and then only asked what it made.
    run(&mut cargo, INSTALL_RUST)?;
    let messages = run(cargo.arg("--message-format=json"), INSTALL_RUST)?;

    let artifact = messages
        .lines()
        .filter_map(|line| serde_json::from_str::<Message>(line).ok())
        .flat_map(|message| message.filenames)
        .rfind(|file| {
            file.extension()
                .is_some_and(|extension| extension == "wasm")
        })
        .context(
            "cargo made no .wasm file; add `crate-type = [\"cdylib\"]` under [lib] in Cargo.toml",
        )?;
    let wasm =
        fs::read(&artifact).with_context(|| format!("cannot read {}", artifact.display()))?;
    if target == "wasm32-wasip2" {
        return Ok(wasm);
    }
    component::encode(&wasm)
}

fn installed_target(folder: &Path) -> Result<&'static str> {
    for target in TARGETS {
        let mut rustc = Command::new("rustc");
        rustc
            .current_dir(folder)
            .args(["--print", "target-libdir", "--target", target]);
        if Path::new(run(&mut rustc, INSTALL_RUST)?.trim()).is_dir() {
            return Ok(target);
        }
    }
    bail!(
        "this Rust cannot build WebAssembly; run `rustup target add wasm32-wasip2`, or with conda \
         `conda install -c conda-forge rust rust-std-wasm32-unknown-unknown`"
    )
}
