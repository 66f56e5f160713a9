//! Names the functions, takes in the variables that are needed, and resolves references to both.

use rustc_hash::{FxHashMap, FxHashSet};
use wavejit_ir::{AddrSpace, Error, FuncId, Global, GlobalId, Initializer, Linkage, Loc, Module, Symbol};
use wavejit_object::{Contents, Item, PcRelative, Pointer, Variable};

use super::Reference;

pub(super) fn link(
    module: &Module,
    ids: &[FuncId],
    function_places: &FxHashMap<FuncId, u32>,
    references: &[Reference],
    contents: &mut Contents,
) -> Result<(), Error> {
    let mut linker =
        Linker { module, function_places, variable_places: vec![None; module.globals.len()], taken: Vec::new() };
    for (id, global) in module.globals.iter() {
        let is_defined = !matches!(global.initializer, Initializer::External);
        // Lists such as `llvm.used` are notes to the compiler.
        if global.linkage == Linkage::External && is_defined && is_in_image(global) && !global.name.starts_with("llvm.")
        {
            linker.item(Symbol::Global(id), global.loc)?;
        }
    }
    for &Reference { offset, half, symbol, addend, loc } in references {
        contents.pc_relative.push(PcRelative { offset, half, target: linker.item(symbol, loc)?, addend });
    }
    while let Some(&id) = linker.taken.get(contents.variables.len()) {
        contents.variables.push(linker.variable(&module.globals[id])?);
    }

    for (function, &id) in contents.functions.iter_mut().zip(ids) {
        function.name = module.functions[id].name.to_string();
        if let Some(kernel) = &mut function.kernel {
            kernel.metadata.name.clone_from(&function.name);
        }
    }
    let functions = ids.iter().map(|&id| (&*module.functions[id].name, module.functions[id].loc));
    let variables = linker.taken.iter().map(|&id| (&*module.globals[id].name, module.globals[id].loc));
    check_names(functions.chain(variables), contents)
}

fn is_in_image(global: &Global) -> bool {
    !matches!(global.space, AddrSpace::Local | AddrSpace::Region | AddrSpace::Private)
}

fn check_names<'a>(names: impl Iterator<Item = (&'a str, Loc)>, contents: &Contents) -> Result<(), Error> {
    let mut kernels = None;
    for (name, loc) in names {
        if name.is_empty() || name.contains('\0') {
            return Err(Error::new(loc, format!("{name:?} cannot be the name of a symbol in a code object")));
        }
        if let Some(stem) = name.strip_suffix(".kd") {
            let names = || contents.kernels().map(|(function, _)| &*function.name).collect::<FxHashSet<_>>();
            if kernels.get_or_insert_with(names).contains(stem) {
                return Err(Error::new(
                    loc,
                    format!("the name {name:?} is taken by the descriptor of the kernel {stem:?}"),
                ));
            }
        }
    }
    Ok(())
}

struct Linker<'a> {
    module: &'a Module,
    function_places: &'a FxHashMap<FuncId, u32>,
    variable_places: Vec<Option<u32>>,
    /// The variables of the code object, in order.
    taken: Vec<GlobalId>,
}

impl Linker<'_> {
    fn item(&mut self, symbol: Symbol, used_at: Loc) -> Result<Item, Error> {
        match symbol {
            Symbol::Func(id) => {
                let place = self.function_places.get(&id).copied();
                let name = &self.module.functions[id].name;
                place
                    .map(Item::Function)
                    .ok_or_else(|| Error::new(used_at, format!("the function {name:?} has no code here")))
            }
            Symbol::Global(id) => {
                let global = &self.module.globals[id];
                let name = &global.name;
                if !is_in_image(global) {
                    return Err(Error::new(
                        used_at,
                        format!("{name:?} is not in global memory, so it has no fixed address"),
                    ));
                }
                if matches!(global.initializer, Initializer::External) {
                    return Err(Error::new(used_at, format!("the variable {name:?} is declared but not defined")));
                }
                Ok(Item::Variable(*self.variable_places[id.as_u32() as usize].get_or_insert_with(|| {
                    self.taken.push(id);
                    self.taken.len() as u32 - 1
                })))
            }
        }
    }

    fn variable(&mut self, global: &Global) -> Result<Variable, Error> {
        if global.align > Variable::MAX_ALIGN.into() {
            let (name, align, limit) = (&global.name, global.align, Variable::MAX_ALIGN);
            return Err(Error::new(
                global.loc,
                format!("{name:?} is aligned to {align} bytes, over the limit of {limit}"),
            ));
        }
        let (mut bytes, mut pointers) = (Vec::new(), Vec::new());
        if let Initializer::Data { bytes: data, relocations } = &global.initializer {
            bytes.clone_from(data);
            for relocation in relocations {
                let target = self.item(relocation.symbol, global.loc)?;
                pointers.push(Pointer { offset: relocation.offset, target, addend: relocation.addend });
            }
            pointers.sort_by_key(|pointer| pointer.offset);
        }
        Ok(Variable {
            name: global.name.to_string(),
            exported: global.linkage == Linkage::External,
            read_only: global.is_constant && !global.externally_initialized,
            // Scalar loads read whole dwords.
            align: global.align.max(4) as u32,
            size: global.size,
            bytes,
            pointers,
        })
    }
}
