//! The real binary, over real SSH. One test crate, so that it is linked once.

mod admin;
mod any_client;
mod boards;
mod clients;
mod compatibility;
mod dailies;
mod dares;
mod data_files;
mod fair_play;
mod faults;
mod full_screen;
mod hosting;
mod layout;
mod limits;
mod line_mode;
mod one_key;
mod outages;
mod reconnect;
mod screens;
mod sessions;
mod social;
mod start_up;
mod support;
mod typing;
