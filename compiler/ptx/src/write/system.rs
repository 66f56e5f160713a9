//! Intrinsics that concern the launch, the wave and the machine.

use wavejit_ir::{Error, Intrinsic, Type, Value};

use super::function::Writer;
use super::no_counterpart;
use super::registers::{Class, Reg};
use crate::Interface;
use crate::launch::{Table, Word};

const GWS_RESOURCE_BYTES: u32 = 16;
/// `s_sleep` counts in 64 cycles.
const NANOSECONDS_PER_SLEEP: u64 = 32;

/// The routine of `gws.ptx` behind an intrinsic, and its count unless that is the first operand.
pub(super) fn gws_routine(intrinsic: Intrinsic) -> Option<(&'static str, Option<u32>)> {
    Some(match intrinsic {
        Intrinsic::GwsInit => ("init", None),
        Intrinsic::GwsBarrier => ("barrier", None),
        Intrinsic::GwsSemaBr => ("post", None),
        Intrinsic::GwsSemaV => ("post", Some(1)),
        Intrinsic::GwsSemaP => ("wait", Some(0)),
        Intrinsic::GwsSemaReleaseAll => ("init", Some(0)),
        _ => return None,
    })
}

impl Writer<'_> {
    pub fn system(&mut self, intrinsic: Intrinsic, inst: Value) -> Result<(), Error> {
        use Intrinsic::*;
        match intrinsic {
            Barrier => emit!(self, "barrier.sync 0"),
            WaveBarrier => emit!(self, "bar.warp.sync %active"),
            Trap | UbsanTrap => emit!(self, "trap"),
            // Without a debugger it does nothing on an AMD GPU, and `brkpt` would end the launch.
            DebugTrap => {}
            SetPriority | ScheduleBarrier | ScheduleGroup => {}
            EndPgm => emit!(self, "exit"),
            Sleep => {
                let units = self.func.as_constant(self.func.args(inst)[0]).unwrap_or(0) & 0x7f;
                emit!(self, "nanosleep.u32 {}", units * NANOSECONDS_PER_SLEEP);
            }
            StackRestore => {
                let (pointer, bits) = (self.arg(inst, 0)?, self.types.bits(self.arg_type(inst, 0)));
                emit!(self, "stackrestore.u{bits} {pointer}");
            }
            _ if let Some((routine, count)) = gws_routine(intrinsic) => self.gws(routine, count, inst)?,
            _ if self.func[inst].ty == Type::VOID => return Err(no_counterpart(self.loc, intrinsic)),
            _ => self.query(intrinsic, inst)?,
        }
        Ok(())
    }

    fn query(&mut self, intrinsic: Intrinsic, inst: Value) -> Result<(), Error> {
        use Intrinsic::*;
        let result = self.result(inst);
        match intrinsic {
            WorkItemIdX => emit!(self, "mov.u32 {result}, %tid.x"),
            WorkItemIdY => emit!(self, "mov.u32 {result}, %tid.y"),
            WorkItemIdZ => emit!(self, "mov.u32 {result}, %tid.z"),
            WorkGroupIdX => emit!(self, "mov.u32 {result}, %ctaid.x"),
            WorkGroupIdY => emit!(self, "mov.u32 {result}, %ctaid.y"),
            WorkGroupIdZ => emit!(self, "mov.u32 {result}, %ctaid.z"),
            // `%warpid` names a place in the hardware, and may change.
            WaveId => {
                let [size, id] = [(); 2].map(|()| self.temporary(super::registers::Class::B32));
                emit!(self, "mov.u32 {result}, %tid.z");
                for axis in ['y', 'x'] {
                    emit!(self, "mov.u32 {size}, %ntid.{axis}");
                    emit!(self, "mov.u32 {id}, %tid.{axis}");
                    emit!(self, "mul.lo.s32 {result}, {result}, {size}");
                    emit!(self, "add.s32 {result}, {result}, {id}");
                }
                emit!(self, "shr.u32 {result}, {result}, 5");
            }
            DispatchId => emit!(self, "mov.u64 {result}, %gridid"),
            ReadCycleCounter => emit!(self, "mov.u64 {result}, %clock64"),
            ReadSteadyCounter => emit!(self, "mov.u64 {result}, %globaltimer"),
            GroupStaticSize => {
                let bytes = self.lds.fixed_bytes();
                emit!(self, "mov.u32 {result}, {bytes}");
            }
            // The window of the parameters lies within global memory.
            KernargSegmentPtr if self.func.is_kernel => emit!(self, "cvta.param.u64 {result}, $args"),
            KernargSegmentPtr => emit!(self, "mov.u64 {result}, 0"),
            StackSave => {
                let bits = self.types.bits(self.func[inst].ty);
                emit!(self, "stacksave.u{bits} {result}");
            }
            IsShared | IsPrivate => {
                let (pointer, space) = (self.arg(inst, 0)?, if intrinsic == IsShared { "shared" } else { "local" });
                emit!(self, "isspacep.{space} {result}, {pointer}");
            }
            MbcntLo => {
                let (mask, start) = (self.integer(inst, 0)?, self.integer(inst, 1)?);
                emit!(self, "mov.u32 {result}, %lanemask_lt");
                emit!(self, "and.b32 {result}, {result}, {mask}");
                emit!(self, "popc.b32 {result}, {result}");
                emit!(self, "add.s32 {result}, {result}, {start}");
            }
            Ballot if self.func.as_constant(self.func.args(inst)[0]) == Some(1) => {
                emit!(self, "mov.b32 {result}, %active");
            }
            Ballot => {
                let vote = self.arg(inst, 0)?;
                emit!(self, "vote.sync.ballot.b32 {result}, {vote}, %active");
            }
            ReadLane => {
                let (word, lane) = (self.arg(inst, 0)?, self.arg(inst, 1)?);
                emit!(self, "shfl.sync.idx.b32 {result}, {word}, {lane}, 31, %active");
            }
            _ => return Err(no_counterpart(self.loc, intrinsic)),
        }
        Ok(())
    }

    /// The first lane acts for the wave, after all that the others have done and before all that they will do.
    fn gws(&mut self, routine: &str, count: Option<u32>, inst: Value) -> Result<(), Error> {
        let index = self.arg(inst, self.func.args(inst).len() - 1)?;
        let count = count.map_or_else(|| Ok(self.arg(inst, 0)?.to_string()), |count| Ok(count.to_string()))?;
        let [is_first, word, resource] = [Class::Pred, Class::B32, Class::B64].map(|class| self.temporary(class));
        emit!(self, "and.b32 {word}, {index}, {}", Interface::GWS_RESOURCES - 1);
        emit!(self, "mov.u64 {resource}, {}", Interface::GWS);
        emit!(self, "mad.wide.u32 {resource}, {word}, {GWS_RESOURCE_BYTES}, {resource}");
        emit!(self, "mov.u32 {word}, %lanemask_lt");
        emit!(self, "and.b32 {word}, {word}, %active");
        emit!(self, "setp.eq.u32 {is_first}, {word}, 0");
        emit!(self, "bar.warp.sync %active");
        emit!(self, "@{is_first} call $gws_{routine}, ({resource}, {count})");
        emit!(self, "bar.warp.sync %active");
        Ok(())
    }

    /// Loads a word of a table, or a part of one.
    pub fn read_table(&mut self, result: Reg, table: Table, offset: i64) -> Result<(), Error> {
        let fits = result.class == Class::B16 || offset % 4 == 0;
        let Some(contents) = table.word(offset & !3).filter(|_| fits) else {
            let name = if table == Table::Packet { "dispatch packet" } else { "hidden arguments" };
            return Err(Error::new(self.loc, format!("byte {offset} of the {name} has no counterpart on NVIDIA GPUs")));
        };
        let [word, other] = [(); 2].map(|()| self.temporary(Class::B32));
        match contents {
            Word::Zero => emit!(self, "mov.u32 {word}, 0"),
            Word::GroupCount(axis) => emit!(self, "mov.u32 {word}, %nctaid.{axis}"),
            Word::GridSize(axis) => self.grid_size(word, axis),
            Word::GroupSizeXy => {
                emit!(self, "mov.u32 {word}, %ntid.x");
                emit!(self, "mov.u32 {other}, %ntid.y");
                emit!(self, "shl.b32 {other}, {other}, 16");
                emit!(self, "or.b32 {word}, {word}, {other}");
            }
            Word::GroupSizeZ => emit!(self, "mov.u32 {word}, %ntid.z"),
            Word::Dimensions(shift) => {
                let is_used = self.temporary(Class::Pred);
                emit!(self, "mov.u32 {word}, {}", 1 << shift);
                for (axis, dimensions) in [('y', 2), ('z', 3)] {
                    self.grid_size(other, axis);
                    emit!(self, "setp.gt.u32 {is_used}, {other}, 1");
                    emit!(self, "selp.b32 {word}, {}, {word}, {is_used}", dimensions << shift);
                }
            }
            Word::AllLds => emit!(self, "mov.u32 {word}, %dynamic_smem_size"),
            Word::DynamicLds => {
                let fixed = self.lds.fixed_bytes();
                emit!(self, "mov.u32 {word}, %dynamic_smem_size");
                emit!(self, "sub.s32 {word}, {word}, {fixed}");
            }
        }
        if result.class == Class::B16 {
            emit!(self, "shr.u32 {word}, {word}, {}", 8 * (offset % 4));
            emit!(self, "cvt.u16.u32 {result}, {word}");
        } else {
            self.copy(&[result], &[word]);
        }
        Ok(())
    }

    fn grid_size(&mut self, result: Reg, axis: char) {
        let size = self.temporary(Class::B32);
        emit!(self, "mov.u32 {size}, %ntid.{axis}");
        emit!(self, "mov.u32 {result}, %nctaid.{axis}");
        emit!(self, "mul.lo.s32 {result}, {result}, {size}");
    }
}
