//! Every shortcut of the engine, against brute force on small random rules.

mod brute_force;
mod random_rules;
mod sampling;
mod shortcuts;
