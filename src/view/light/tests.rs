//! How paint and light come out in cells.
