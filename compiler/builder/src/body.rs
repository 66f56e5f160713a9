//! The text of the function that is being built.

use std::collections::BTreeSet;
use std::fmt::{self, Write};

use wavejit_ir::quoted;

#[derive(Default)]
pub struct Body {
    pub name: String,
    /// Each parameter's type and attributes.
    pub params: Vec<String>,
    /// The lines of variables, and of declarations.
    pub globals: Vec<String>,
    pub declarations: BTreeSet<String>,
    pub required_block: Option<[u32; 3]>,
    /// The stack slots, which open the entry block.
    pub slots: String,
    instructions: String,
    /// Registers and labels count together.
    numbers: u32,
}

impl Body {
    pub fn named(name: &str) -> Self {
        Self { name: name.into(), instructions: String::with_capacity(4096), ..Self::default() }
    }

    pub fn next_number(&mut self) -> u32 {
        self.numbers += 1;
        self.numbers
    }

    pub fn line(&mut self, text: fmt::Arguments<'_>) {
        writeln!(self.instructions, "{text}").expect("a string takes any text");
    }

    /// The whole module. `head` is what stands between `define` and the name.
    pub fn finish(self, head: &str) -> String {
        let Self { name, params, globals, declarations, required_block, slots, instructions, .. } = self;
        let text = fmt::from_fn(|out| {
            globals.iter().chain(&declarations).try_for_each(|line| writeln!(out, "{line}"))?;
            write!(out, "define {head} @{}(", quoted(name.as_bytes()))?;
            for (index, param) in params.iter().enumerate() {
                write!(out, "{}{param} %p{index}", if index > 0 { ", " } else { "" })?;
            }
            out.write_char(')')?;
            if let Some([x, y, z]) = required_block {
                write!(out, " !reqd_work_group_size !{{i32 {x}, i32 {y}, i32 {z}}}")?;
            }
            write!(out, " {{\n{slots}{instructions}}}\n")
        });
        text.to_string()
    }
}
