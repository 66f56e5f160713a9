//! Compiles IR, and runs the machine code on the simulator with its checks on.

mod abi;
mod address_spaces;
mod arithmetic;
mod assembly;
mod atomics;
mod calls;
mod growth;
mod guards;
mod gws;
mod harness;
mod indexing;
mod intrinsics;
mod modules;
mod numbers;
mod pressure;
mod schedule;
mod selection;
mod targets;
mod whole_wave;
