//! The interface of `wavejit_amdgpu::Compiler`, which is still being written. Every module is refused.

use wavejit_ir::{Error, Loc, Module};
use wavejit_isa::Target;

pub enum Triple {
    Hsa,
    Mesa,
    Bare,
}

pub struct Options {
    target: Target,
    pub triple: Option<Triple>,
}

impl Options {
    pub fn new(target: Target) -> Self {
        Self { target, triple: None }
    }
}

#[derive(Default)]
pub struct Compiler {}

impl Compiler {
    pub fn code_object(&mut self, _: Module, options: &Options) -> Result<Vec<u8>, Error> {
        Err(Error::new(Loc(0), format!("cannot yet make code for {}", options.target)))
    }

    pub fn assembly(&mut self, module: Module, options: &Options) -> Result<String, Error> {
        self.code_object(module, options).map(|_| String::new())
    }
}
