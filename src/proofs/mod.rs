//! Promises about the shipped tables, each shown by a seeded run. A test whose name starts with
//! `proof_` is the full-size version of its neighbour; docs/performance.md has the command.

mod containment;
mod determinism;
mod feel;
mod robustness;
