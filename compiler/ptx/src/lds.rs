//! Places variables in LDS.
//!
//! A plain function may run under any kernel that makes calls, so its variables come first in all of those. If it
//! needs to know where the fixed part ends, that is the same in all of them too.

use cranelift_entity::SecondaryMap;
use wavejit_ir::{AddrSpace, Error, FuncId, Function, GlobalId, Initializer, Intrinsic, Module, Op};

/// No GPU has as much for one workgroup.
const MAX_BYTES: u64 = 256 << 10;

#[derive(Clone, Default)]
pub(crate) struct Lds {
    offsets: SecondaryMap<GlobalId, Option<u64>>,
    /// Where the fixed part ends, and variables without a size begin.
    end: u64,
    /// What those need.
    dynamic_align: u64,
}

impl Lds {
    pub fn offset_of(&self, variable: GlobalId) -> u32 {
        self.offsets[variable].unwrap_or(self.end) as u32
    }

    pub fn fixed_bytes(&self) -> u32 {
        self.end as u32
    }

    fn add(&mut self, module: &Module, func: &Function) -> Result<(), Error> {
        for &arg in func.blocks.values().flatten().flat_map(|&inst| func.args(inst)) {
            let Op::Global(id) = func[arg].op else { continue };
            let variable = &module.globals[id];
            match variable.initializer {
                _ if variable.space != AddrSpace::Local || self.offsets[id].is_some() => {}
                Initializer::External => self.dynamic_align = self.dynamic_align.max(variable.align),
                Initializer::Undef => {
                    let offset = self.end.next_multiple_of(variable.align.max(1));
                    (self.offsets[id], self.end) = (Some(offset), offset + variable.size);
                }
                Initializer::Data { .. } => return Err(Error::new(variable.loc, "LDS cannot have an initial value")),
            }
            if self.end.max(self.dynamic_align) > MAX_BYTES {
                return Err(Error::new(func.loc, format!("`{}` needs more LDS than any GPU has", func.name)));
            }
        }
        Ok(())
    }
}

/// The layouts of all functions.
pub(crate) struct Layouts {
    of_functions: Lds,
    of_kernels: SecondaryMap<FuncId, Option<Lds>>,
}

impl Layouts {
    pub fn new(module: &Module) -> Result<Self, Error> {
        let has =
            |func: &Function, wanted: fn(Op) -> bool| func.blocks.values().flatten().any(|&inst| wanted(func[inst].op));
        let (mut of_functions, mut shares_end) = (Lds::default(), false);
        for func in module.functions.values().filter(|func| !func.is_kernel) {
            of_functions.add(module, func)?;
            shares_end |= of_functions.dynamic_align > 0;
            shares_end |=
                has(func, |op| matches!(op, Op::Intrinsic(Intrinsic::GroupStaticSize | Intrinsic::ImplicitArgPtr)));
        }

        let (mut of_kernels, mut callers) = (SecondaryMap::<FuncId, Option<Lds>>::new(), Vec::new());
        let mut widest = (of_functions.end, 1);
        for (id, kernel) in module.functions.iter().filter(|(_, func)| func.is_kernel) {
            let calls = has(kernel, |op| matches!(op, Op::Call(_) | Op::CallIndirect));
            let lds = of_kernels[id].insert(if calls { of_functions.clone() } else { Lds::default() });
            lds.add(module, kernel)?;
            lds.end = lds.end.next_multiple_of(lds.dynamic_align.max(1));
            if calls && shares_end {
                widest = (widest.0.max(lds.end), widest.1.max(lds.dynamic_align));
                callers.push(id);
            }
        }
        of_functions.end = widest.0.next_multiple_of(widest.1);
        for id in callers {
            of_kernels[id].iter_mut().for_each(|lds| lds.end = of_functions.end);
        }
        Ok(Self { of_functions, of_kernels })
    }

    pub fn of(&self, func: FuncId) -> &Lds {
        self.of_kernels[func].as_ref().unwrap_or(&self.of_functions)
    }
}
