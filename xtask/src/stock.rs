//! Builds the stock listeners, which are committed so that installing needs nothing but Rust.

use std::env;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use wit_component::ComponentEncoder;

use crate::stamp::{Stamp, entries};

const TARGET: &str = "wasm32-unknown-unknown";
/// The folder in `listeners` that holds shared code, and no listener.
const LIBRARY: &str = "labels";

pub(crate) const STAMP: Stamp = Stamp {
    folder: "runtime/emberbus/stock",
    sources: &[
        "listeners",
        "sdk/rust/src",
        "sdk/rust/Cargo.toml",
        "sdk/rust/packed.wit",
        "wit",
    ],
    extensions: &["rs", "toml", "wit"],
    task: "listeners",
};

pub(crate) fn build(root: &Path) -> Result<()> {
    STAMP.renew(root, |folder| build_into(root, folder))
}

fn build_into(root: &Path, folder: &Path) -> Result<()> {
    let names = listeners(root)?;
    let target_dir = env::var_os("CARGO_TARGET_DIR")
        .map_or_else(|| root.join("target"), PathBuf::from)
        .join("stock");
    let status = Command::new(root.join("scripts/with-wasm-rust"))
        .arg("cargo")
        .current_dir(root)
        .args([
            "build",
            "--profile",
            "guest",
            "--target",
            TARGET,
            "--target-dir",
        ])
        .arg(&target_dir)
        .args(names.iter().flat_map(|name| ["--package", name]))
        .env("CARGO_ENCODED_RUSTFLAGS", path_remapping()?.join("\x1f"))
        .status()
        .context("cannot run scripts/with-wasm-rust")?;
    ensure!(status.success(), "the stock listeners did not build");

    for name in names {
        let file = format!("{name}.wasm");
        let module = fs::read(target_dir.join(TARGET).join("guest").join(&file))?;
        let component = ComponentEncoder::default()
            .validate(true)
            .module(&module)?
            .encode()?;
        fs::write(folder.join(file), component)?;
    }
    Ok(())
}

fn listeners(root: &Path) -> Result<Vec<String>> {
    let folders = entries(&root.join("listeners"))?;
    let names = folders
        .iter()
        .filter_map(|folder| folder.file_name()?.to_str())
        .filter(|name| *name != LIBRARY);
    Ok(names.map(str::to_owned).collect())
}

/// Keeps the builder's own folders out of the panic messages in the components.
fn path_remapping() -> Result<Vec<String>> {
    let cargo_home = env::var_os("CARGO_HOME")
        .map(PathBuf::from)
        .or_else(|| Some(env::home_dir()?.join(".cargo")))
        .context("neither CARGO_HOME nor HOME is set")?;
    let registries = entries(&cargo_home.join("registry/src"))?;
    Ok(registries
        .iter()
        .map(|path| format!("--remap-path-prefix={}=crates", path.display()))
        .collect())
}
