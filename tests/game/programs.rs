//! The outside programs that some tests need.

use std::io::Write;

/// A test that needs a missing program is skipped, and says so. In CI it fails instead.
pub fn is_installed(program: &str) -> bool {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let is_found = std::env::split_paths(&path).any(|folder| folder.join(program).is_file());
    if !is_found {
        assert!(std::env::var_os("CI").is_none(), "{program} is not installed");
        // Unlike `eprintln!`, this is shown for a test that passes.
        _ = writeln!(std::io::stderr(), "skipped a test: {program} is not installed");
    }
    is_found
}
