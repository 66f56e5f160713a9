//! The instruction table, and the indices over it. All of them are built at compile time.

mod conversion;
mod info;
mod matrix;
mod meaning;
mod rows;

pub use conversion::Conversion;
pub use info::{Flag, Format, OpInfo};
pub use matrix::{Element, Matrix, MatrixFamily};
pub use meaning::{Access, AtomicOp, CompareType, Data, Predicate, Space};
use rows::FAMILIES;
pub use rows::Opcode;

use crate::{Feature, Generation, Target};

/// `for` over a range, which constant evaluation does not have.
macro_rules! each {
    ($index:ident in $start:expr, $end:expr => $body:block) => {
        let mut $index = $start;
        while $index < $end {
            $body
            $index += 1;
        }
    };
}

const GENERATIONS: usize = Generation::Gfx12 as usize + 1;

/// How one generation encodes an opcode.
#[derive(Clone, Copy)]
pub(crate) struct Code {
    pub number: u16,
    pub format: Format,
    needs: Feature,
    lacks: Option<Feature>,
}

impl Opcode {
    pub const COUNT: usize = {
        let mut count = 0;
        each!(family in 0, FAMILIES.len() => { count += FAMILIES[family].len() });
        count
    };

    pub fn all() -> impl Iterator<Item = Opcode> {
        INFO.iter().map(|info| info.op)
    }

    #[inline]
    pub const fn info(self) -> &'static OpInfo {
        &INFO[self as usize]
    }

    #[inline]
    pub const fn is(self, flag: Flag) -> bool {
        self.info().is(flag)
    }

    /// The opcode for an access, if any processor has one. An LDS atomic is the one that returns the old value.
    #[inline]
    pub const fn memory(space: Space, access: Access) -> Option<Opcode> {
        if let Some(index) = access.index() { MEMORY[space as usize][index] } else { None }
    }

    /// The same atomic for when its result is unused. Only in LDS is that another opcode, and a swap there has none.
    #[inline]
    pub const fn without_result(self) -> Option<Opcode> {
        match self.info().access {
            Some(access) if self.is(Flag::Returns) => MEMORY[LDS_WITHOUT_RESULT][access.index().unwrap()],
            _ => Some(self),
        }
    }

    /// `v_cmp`
    #[inline]
    pub const fn vector_compare(ty: CompareType, predicate: Predicate) -> Option<Opcode> {
        COMPARES[CompareKind::Vector as usize][predicate.index(ty)]
    }

    /// `v_cmpx`
    #[inline]
    pub const fn exec_compare(ty: CompareType, predicate: Predicate) -> Option<Opcode> {
        COMPARES[CompareKind::Exec as usize][predicate.index(ty)]
    }

    /// `s_cmp`
    #[inline]
    pub const fn scalar_compare(ty: CompareType, predicate: Predicate) -> Option<Opcode> {
        COMPARES[CompareKind::Scalar as usize][predicate.index(ty)]
    }

    /// `s_cmpk`
    #[inline]
    pub const fn short_constant_compare(ty: CompareType, predicate: Predicate) -> Option<Opcode> {
        COMPARES[CompareKind::ShortConstant as usize][predicate.index(ty)]
    }

    /// The compare with the opposite result.
    pub const fn negated(self) -> Option<Opcode> {
        let info = self.info();
        let (Some(predicate), Some(ty)) = (info.predicate, info.compare_type) else { return None };
        COMPARES[CompareKind::of(info) as usize][predicate.negated().index(ty)]
    }
}

impl Target {
    #[inline]
    pub fn has(self, op: Opcode) -> bool {
        self.code(op).is_some()
    }

    /// The shortest format in which this target has `op`.
    #[inline]
    pub fn format(self, op: Opcode) -> Option<Format> {
        self.code(op).map(|code| code.format)
    }

    /// The opcode with which this target loads `data` straight into LDS.
    pub fn load_to_lds(self, space: Space, data: Data) -> Option<Opcode> {
        let does = |info: &&OpInfo| info.access == Some(Access::LoadToLds(data)) && info.space() == Some(space);
        rows::TO_LDS.iter().filter(does).map(|info| info.op).find(|&op| self.has(op))
    }

    /// The opcode with which this target converts so many components of so many bits.
    pub fn formatted_access(self, is_store: bool, is_typed: bool, components: u8, bits: u8) -> Option<Opcode> {
        let data = Data::of_bytes((u32::from(components) * u32::from(bits)).div_ceil(32) * 4)?;
        let access = if is_store { Access::StoreFormat } else { Access::LoadFormat }(data, components, bits);
        let does = |info: &&OpInfo| info.access == Some(access) && info.is(Flag::Typed) == is_typed;
        rows::FORMATTED.iter().find(does).map(|info| info.op).filter(|&op| self.has(op))
    }

    /// How this target spells `op`.
    pub fn mnemonic(self, op: Opcode) -> &'static str {
        let info = op.info();
        let number = info.numbers.iter().find(|number| (number.first..=number.last).contains(&self.generation()));
        number.map_or(info.name, |number| number.name)
    }

    /// Whether a vector instruction with a 16-bit result keeps the other half of its register, or clears it.
    pub fn keeps_other_half(self, op: Opcode) -> bool {
        match self.generation() {
            Generation::Gfx6 | Generation::Gfx7 | Generation::Gfx8 => false,
            Generation::Gfx9 => {
                op.is(Flag::OpSel)
                    || op.is(Flag::PartialDst)
                    || matches!(op, Opcode::VMacF16 | Opcode::VMadakF16 | Opcode::VMadmkF16)
            }
            Generation::Gfx10 | Generation::Gfx11 | Generation::Gfx12 => true,
        }
    }

    #[inline]
    pub(crate) fn code(self, op: Opcode) -> Option<Code> {
        CODES[self.generation() as usize][op as usize]
            .filter(|code| self.supports(code.needs) && !code.lacks.is_some_and(|feature| self.supports(feature)))
    }

    /// The opcode that has `number` in `format`.
    pub(crate) fn opcode(self, format: Format, number: u32) -> Option<Opcode> {
        let numbers = &OPCODES[self.generation() as usize][NUMBERS[format as usize]..NUMBERS[format as usize + 1]];
        numbers.get(number as usize)?.iter().flatten().copied().find(|&op| self.has(op))
    }
}

static ROWS: [OpInfo; Opcode::COUNT] = {
    let mut rows = [FAMILIES[0][0]; Opcode::COUNT];
    each!(family in 0, FAMILIES.len() => {
        each!(row in 0, FAMILIES[family].len() => {
            rows[FAMILIES[family][row].op as usize] = FAMILIES[family][row];
        });
    });
    rows
};

/// The rows, with each swapped twin pointing back, and compares given theirs.
static INFO: [OpInfo; Opcode::COUNT] = {
    let mut rows = ROWS;
    each!(row in 0, Opcode::COUNT => {
        let info = rows[row];
        rows[row].is_common = crate::encode::is_common(&info);
        if let (Some(predicate), Some(ty)) = (info.predicate, info.compare_type) {
            let kind = CompareKind::of(&info);
            if !matches!(kind, CompareKind::ShortConstant) {
                rows[row].swapped = COMPARES[kind as usize][predicate.swapped().index(ty)];
                if predicate.swapped() as u8 == predicate as u8 {
                    rows[row] = rows[row].with(Flag::Commutes);
                }
            }
        } else if let Some(twin) = info.swapped {
            rows[twin as usize].swapped = Some(info.op);
        }
    });
    rows
};

static CODES: [[Option<Code>; Opcode::COUNT]; GENERATIONS] = {
    let mut codes = [[None; Opcode::COUNT]; GENERATIONS];
    each!(row in 0, Opcode::COUNT => {
        each!(range in 0, INFO[row].numbers.len() => {
            let info::Number { first, last, number, format, needs, lacks, .. } = INFO[row].numbers[range];
            each!(generation in first as usize, last as usize + 1 => {
                codes[generation][row] = Some(Code { number, format, needs, lacks });
            });
        });
    });
    codes
};

/// Where each format's numbers start in [`OPCODES`].
const NUMBERS: [usize; Format::COUNT + 1] = {
    let mut starts = [0; Format::COUNT + 1];
    each!(format in 0, Format::COUNT => {
        starts[format + 1] = starts[format] + if format == Format::Vop3 as usize { 1024 } else { 256 };
    });
    starts
};

/// Within a generation, a number may mean one thing on some processors and another on the rest.
static OPCODES: [[[Option<Opcode>; 2]; NUMBERS[Format::COUNT]]; GENERATIONS] = {
    let mut opcodes = [[[None; 2]; NUMBERS[Format::COUNT]]; GENERATIONS];
    each!(generation in 0, GENERATIONS => {
        each!(row in 0, Opcode::COUNT => {
            if let Some(code) = CODES[generation][row] && !INFO[row].is(Flag::LdsBit) {
                let meanings = &mut opcodes[generation][NUMBERS[code.format as usize] + code.number as usize];
                assert!(meanings[1].is_none());
                *meanings = [Some(INFO[row].op), meanings[0]];
            }
        });
    });
    opcodes
};

const LDS_WITHOUT_RESULT: usize = Space::Buffer as usize + 1;

static MEMORY: [[Option<Opcode>; Access::COUNT]; LDS_WITHOUT_RESULT + 1] = {
    let mut opcodes = [[None; Access::COUNT]; LDS_WITHOUT_RESULT + 1];
    each!(row in 0, Opcode::COUNT => {
        let info = &INFO[row];
        if let (Some(space), Some(access)) = (info.space(), info.access) && let Some(index) = access.index() {
            let without_result = matches!(space, Space::Lds) && info.is(Flag::Atomic) && !info.is(Flag::Returns);
            opcodes[if without_result { LDS_WITHOUT_RESULT } else { space as usize }][index] = Some(info.op);
        }
    });
    opcodes
};

#[derive(Clone, Copy)]
enum CompareKind {
    Vector,
    Exec,
    Scalar,
    ShortConstant,
}

impl CompareKind {
    const fn of(info: &OpInfo) -> CompareKind {
        match info.format {
            Format::Sopk => CompareKind::ShortConstant,
            Format::Sopc => CompareKind::Scalar,
            _ if info.is(Flag::WritesExec) => CompareKind::Exec,
            _ => CompareKind::Vector,
        }
    }
}

static COMPARES: [[Option<Opcode>; CompareType::COUNT * 16]; 4] = {
    let mut opcodes = [[None; CompareType::COUNT * 16]; 4];
    let rows = &ROWS;
    each!(row in 0, Opcode::COUNT => {
        if let (Some(predicate), Some(ty)) = (rows[row].predicate, rows[row].compare_type) {
            opcodes[CompareKind::of(&rows[row]) as usize][predicate.index(ty)] = Some(rows[row].op);
        }
    });
    opcodes
};
