//! Finding and opening ROCm's libraries.

use std::path::{Path, PathBuf};

use wavejit_hal::{Error, Result};

/// A library that stays loaded: ROCm starts threads that outlive every handle to it.
pub struct Library {
    handle: &'static libloading::Library,
    path: PathBuf,
}

impl Library {
    /// Opens the first of `names` under `ROCM_PATH`, else on the loader's path, else in the usual folders.
    pub fn open(names: &[&str]) -> Result<Self> {
        let under = |root: PathBuf| [root.join("lib"), root.join("lib64")];
        let chosen = std::env::var_os("ROCM_PATH").filter(|root| !root.is_empty()).map(PathBuf::from);
        let loaders_path = PathBuf::new();
        let folders = chosen.into_iter().flat_map(under).chain([loaders_path]).chain(installations().flat_map(under));

        let mut broken = None;
        for path in folders.flat_map(|folder| names.iter().map(move |name| folder.join(name))) {
            // SAFETY: ROCm's initialisers ask nothing of the program that loads them.
            match unsafe { libloading::Library::new(&path) } {
                Ok(handle) => return Ok(Self { handle: Box::leak(Box::new(handle)), path }),
                Err(error) if broken.is_none() && path.exists() => {
                    let cause = std::error::Error::source(&error).unwrap_or(&error);
                    broken = Some(format!("{path:?} does not load: {cause}"));
                }
                Err(_) => {}
            }
        }
        let stem = Path::new(names[0]).file_prefix().unwrap_or_default().display();
        Err(Error::Unavailable(broken.unwrap_or_else(|| format!("{stem} is not installed, nor under ROCM_PATH"))))
    }

    /// # Safety
    ///
    /// `F` is the type of the function `name`.
    pub unsafe fn function<F: Copy>(&self, name: &str) -> Result<F> {
        // SAFETY: the caller's promise; and the pointer stays valid, as the library stays loaded.
        let symbol = unsafe { self.handle.get::<F>(name) };
        let missing = |_| Error::Unavailable(format!("{:?} lacks {name}; ROCm 5.7 or later is needed", self.path));
        symbol.map(|symbol| *symbol).map_err(missing)
    }
}

/// `/opt/rocm`, then each `/opt/rocm-VERSION` from the newest down.
fn installations() -> impl Iterator<Item = PathBuf> {
    let versioned = |entry: std::fs::DirEntry| {
        let name = entry.file_name();
        let numbers = name.to_str()?.strip_prefix("rocm-")?.split('.').map_while(|part| part.parse().ok());
        Some((numbers.collect::<Vec<u32>>(), entry.path()))
    };
    let mut found: Vec<_> = std::fs::read_dir("/opt").into_iter().flatten().flatten().filter_map(versioned).collect();
    found.sort();
    std::iter::once("/opt/rocm".into()).chain(found.into_iter().rev().map(|(_, path)| path))
}
