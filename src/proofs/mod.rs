//! Promises about the shipped tables, each shown by a seeded run. A test whose name starts with
//! `proof_` backs a figure in docs/performance.md, which has the command for the slow ones.

mod balance;
mod containment;
mod determinism;
mod feel;
mod nudging;
mod robustness;
mod scale;
