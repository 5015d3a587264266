//! The real binary, over real SSH. One test crate, so that it is linked once.

mod admin;
mod clients;
mod compatibility;
mod faults;
mod full_screen;
mod hosting;
mod layout;
mod limits;
mod line_mode;
mod reconnect;
mod screens;
mod sessions;
mod social;
mod start_up;
mod support;
