//! The keys that a private server lets in, from a file as sshd(8) describes it.

mod addresses;
mod file;
mod line;
mod options;

#[cfg(test)]
mod tests;

pub use file::AuthorizedKeys;
pub use options::Grant;
