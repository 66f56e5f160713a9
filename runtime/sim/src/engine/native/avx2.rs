//! Writes a run as a function of AVX2 code, which takes the address of the wave's rows in `rdi`.
//!
//! It is a loop over the lanes, eight at a time. The host's registers are a write-back cache of the rows, so a value
//! that is soon overwritten never reaches memory. The one that gives way is that with the furthest next use.

use super::Computation;
use super::formula::{Host, Place};
use crate::engine::RowSlot;

/// The last of the host's sixteen is the temporary.
const CACHED: usize = 15;

/// An instruction's opcode map, implied prefix and opcode (Intel's manual, volume 2, section 2.3.5, "The VEX Prefix").
#[derive(Clone, Copy)]
struct Vex(u8, u8, u8);

const VMOVAPS_LOAD: Vex = Vex(1, 0, 0x28);
const VMOVAPS_STORE: Vex = Vex(1, 0, 0x29);
const VADDPS: Vex = Vex(1, 0, 0x58);
const VMULPS: Vex = Vex(1, 0, 0x59);
const VSUBPS: Vex = Vex(1, 0, 0x5c);
const VPAND: Vex = Vex(1, 1, 0xdb);
const VPOR: Vex = Vex(1, 1, 0xeb);
const VPXOR: Vex = Vex(1, 1, 0xef);
const VPSUBD: Vex = Vex(1, 1, 0xfa);
const VPADDD: Vex = Vex(1, 1, 0xfe);
const VPMULLD: Vex = Vex(2, 1, 0x40);
const VFMADD231PS: Vex = Vex(2, 1, 0xb8);
/// The shifts by an immediate, and what tells them apart in the place of a register.
const SHIFT: Vex = Vex(1, 1, 0x72);
const VPSRLD: u8 = 2;
const VPSRAD: u8 = 4;
const VPSLLD: u8 = 6;

const RDI: u8 = 7;
const MOV_ECX_4: [u8; 5] = [0xb9, 4, 0, 0, 0];
const ADD_RDI_32: [u8; 4] = [0x48, 0x83, 0xc7, 32];
const DEC_ECX: [u8; 2] = [0xff, 0xc9];
const JNZ: [u8; 2] = [0x0f, 0x85];
const VZEROUPPER: [u8; 3] = [0xc5, 0xf8, 0x77];
const RET: [u8; 1] = [0xc3];

#[derive(Clone, Copy)]
struct Cached {
    row: RowSlot,
    is_dirty: bool,
}

#[derive(Default)]
struct Writer {
    code: Vec<u8>,
    registers: [Option<Cached>; CACHED],
}

pub(super) fn compile(run: &[Computation]) -> Vec<u8> {
    let mut writer = Writer { code: MOV_ECX_4.into(), ..Writer::default() };
    (0..run.len()).for_each(|at| writer.compute(&run[at..]));
    (0..CACHED).for_each(|register| writer.evict(register, &[]));

    let mut code = [&writer.code[..], &ADD_RDI_32, &DEC_ECX, &JNZ].concat();
    code.extend((MOV_ECX_4.len() as i32 - (code.len() + 4) as i32).to_le_bytes());
    code.extend(VZEROUPPER.into_iter().chain(RET));
    code
}

/// The first of `rest` to read what `row` holds, or their number if it outlasts them. None if nothing can read it.
fn next_use(row: RowSlot, rest: &[Computation]) -> Option<usize> {
    match rest.iter().position(|it| it.sources().contains(&row) || it.dst == row) {
        Some(at) => rest[at].sources().contains(&row).then_some(at),
        None => Some(rest.len()),
    }
}

impl Writer {
    /// Writes the first of `rest`.
    fn compute(&mut self, rest: &[Computation]) {
        let (computation, mut registers) = (&rest[0], [CACHED as u8; 5]);
        for (register, &row) in registers.iter_mut().zip(computation.sources()) {
            *register = self.read(row, rest) as u8;
        }
        let result = self.vacate(rest);
        registers[Place::D as usize] = result as u8;
        computation.formula.insts.iter().for_each(|&inst| self.inst(inst, |place| registers[place as usize]));
        if let Some(old) = self.find(computation.dst) {
            self.registers[old] = None;
        }
        self.registers[result] = Some(Cached { row: computation.dst, is_dirty: true });
    }

    fn find(&self, row: RowSlot) -> Option<usize> {
        self.registers.iter().position(|cached| cached.is_some_and(|cached| cached.row == row))
    }

    fn read(&mut self, row: RowSlot, rest: &[Computation]) -> usize {
        self.find(row).unwrap_or_else(|| {
            let register = self.vacate(rest);
            self.on_row(VMOVAPS_LOAD, register, row);
            self.registers[register] = Some(Cached { row, is_dirty: false });
            register
        })
    }

    /// A register that is none of the sources of the first of `rest`, since their next use is the nearest.
    fn vacate(&mut self, rest: &[Computation]) -> usize {
        let distance =
            |&register: &usize| self.registers[register].and_then(|it| next_use(it.row, rest)).unwrap_or(usize::MAX);
        let register = (0..CACHED).max_by_key(distance).expect("there are registers");
        self.evict(register, rest);
        register
    }

    fn evict(&mut self, register: usize, rest: &[Computation]) {
        if let Some(Cached { row, is_dirty: true }) = self.registers[register].take()
            && next_use(row, rest).is_some()
        {
            self.on_row(VMOVAPS_STORE, register, row);
        }
    }

    fn inst(&mut self, inst: Host, register: impl Fn(Place) -> u8) {
        let binary = |vex, places: [Place; 3]| (vex, places.map(&register), None);
        let shift = |kind, dst, src, count| (SHIFT, [kind, register(dst), register(src)], Some(count));
        let (vex, [reg, second, rm], immediate) = match inst {
            Host::Copy(d, a) => (VMOVAPS_LOAD, [register(d), 0, register(a)], None),
            Host::Add(d, a, b) => binary(VPADDD, [d, a, b]),
            Host::Sub(d, a, b) => binary(VPSUBD, [d, a, b]),
            Host::Mul(d, a, b) => binary(VPMULLD, [d, a, b]),
            Host::And(d, a, b) => binary(VPAND, [d, a, b]),
            Host::Or(d, a, b) => binary(VPOR, [d, a, b]),
            Host::Xor(d, a, b) => binary(VPXOR, [d, a, b]),
            Host::ShiftLeft(d, a, count) => shift(VPSLLD, d, a, count),
            Host::ShiftRight(d, a, count) => shift(VPSRLD, d, a, count),
            Host::ShiftSigned(d, a, count) => shift(VPSRAD, d, a, count),
            Host::AddFloat(d, a, b) => binary(VADDPS, [d, a, b]),
            Host::SubFloat(d, a, b) => binary(VSUBPS, [d, a, b]),
            Host::MulFloat(d, a, b) => binary(VMULPS, [d, a, b]),
            Host::Fma(d, a, b) => binary(VFMADD231PS, [d, a, b]),
        };
        self.encode(vex, 0b11, [reg, second, rm]);
        self.code.extend(immediate);
    }

    fn on_row(&mut self, vex: Vex, register: usize, row: RowSlot) {
        self.encode(vex, 0b10, [register as u8, 0, RDI]);
        self.code.extend(row.offset().to_le_bytes());
    }

    /// On 256 bits. In `mode` 3, `rm` is a vector register. In mode 2 it is a base, whose displacement must follow.
    fn encode(&mut self, Vex(map, prefix, opcode): Vex, mode: u8, [reg, second, rm]: [u8; 3]) {
        let extensions = !(reg >> 3 << 2 | rm >> 3) << 5;
        let operands = mode << 6 | (reg % 8) << 3 | (rm % 8);
        self.code.extend([0xc4, extensions | map, (15 - second) << 3 | 1 << 2 | prefix, opcode, operands]);
    }
}
