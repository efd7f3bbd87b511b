//! Both ways between the game and a terminal.

mod input;
mod output;
