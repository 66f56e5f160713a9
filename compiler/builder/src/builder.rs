//! Starting a function, its parameters, and calls.

use std::cell::{Cell, RefCell};
use std::fmt;
use std::marker::PhantomData;

use wavejit_ir::quoted;

use crate::body::Body;
use crate::scalar::Kind;
use crate::value::Source;
use crate::{Number, Operand, Scalar, Val};

/// Appends to one kernel. The lifetime is that kernel's own, and marks all that belongs to it.
#[derive(Clone, Copy)]
pub struct Builder<'k> {
    pub(crate) body: &'k RefCell<Body>,
    /// Invariant, so that the lifetimes of two kernels never pass for each other.
    brand: PhantomData<Cell<&'k ()>>,
}

/// LLVM IR for a module with one kernel.
pub fn kernel(name: &str, build: impl FnOnce(Builder<'_>)) -> String {
    let body = RefCell::new(Body::named(name));
    let k = Builder { body: &body, brand: PhantomData };
    build(k);
    k.statement(format_args!("ret void"));
    body.into_inner().finish("amdgpu_kernel void")
}

/// LLVM IR for a module with one function, which kernels that are linked with it can call.
pub fn function<R: Scalar>(name: &str, build: impl for<'k> FnOnce(Builder<'k>) -> Val<'k, R>) -> String {
    let body = RefCell::new(Body::named(name));
    let k = Builder { body: &body, brand: PhantomData };
    let result = build(k);
    k.statement(format_args!("ret {}", result.typed()));
    body.into_inner().finish(R::KIND.name())
}

/// A value of any type, for [`Builder::call`]. It is made with `into`.
#[derive(Clone, Copy)]
pub struct Argument<'k> {
    kind: Kind,
    source: Source,
    brand: PhantomData<Builder<'k>>,
}

impl<'k, T: Scalar> From<Val<'k, T>> for Argument<'k> {
    fn from(value: Val<'k, T>) -> Self {
        Self { kind: T::KIND, source: value.source, brand: PhantomData }
    }
}

impl<'k> Builder<'k> {
    /// Adds a parameter that is passed by value.
    pub fn scalar<T: Number>(self) -> Val<'k, T> {
        Val::new(self, Source::Parameter(self.parameter(T::KIND.name())))
    }

    /// Adds a `bool` parameter. Functions take these, and kernels do not.
    #[doc(hidden)]
    pub fn flag(self) -> Val<'k, bool> {
        Val::new(self, Source::Parameter(self.parameter("i1")))
    }

    /// A host value as a constant. Operators and most methods take host values as they are.
    pub fn constant<T: Scalar>(self, value: impl Operand<'k, T>) -> Val<'k, T> {
        value.in_kernel(self)
    }

    /// Calls an intrinsic, a function of the device library, or one of a module that is linked with this one.
    ///
    /// The signature is checked when the kernel is compiled.
    pub fn call<R: Scalar>(self, name: &str, args: &[Argument<'k>]) -> Val<'k, R> {
        Val::new(self, self.call_for(R::KIND.name(), name, args))
    }

    pub(crate) fn call_for(self, result: &str, name: &str, args: &[Argument<'k>]) -> Source {
        let (name, separator) = (quoted(name.as_bytes()), |index| if index > 0 { ", " } else { "" });
        let list = |with_values: bool| {
            fmt::from_fn(move |out| {
                args.iter().enumerate().try_for_each(|(index, Argument { kind, source, .. })| {
                    write!(out, "{}{}", separator(index), kind.name())?;
                    if with_values { write!(out, " {}", source.text(*kind)) } else { Ok(()) }
                })
            })
        };
        self.body.borrow_mut().declarations.insert(format!("declare {result} @{name}({})", list(false)));
        let call = format_args!("call {result} @{name}({})", list(true));
        if result != "void" {
            return self.register(call);
        }
        self.statement(call);
        Source::Constant(0)
    }

    /// Adds a parameter, and gives its index.
    pub(crate) fn parameter(self, ty: &str) -> usize {
        let params = &mut self.body.borrow_mut().params;
        params.push(ty.into());
        params.len() - 1
    }

    /// Appends an instruction that gives a result of any type.
    pub(crate) fn register(self, instruction: fmt::Arguments<'_>) -> Source {
        let mut body = self.body.borrow_mut();
        let number = body.next_number();
        body.line(format_args!("  %v{number} = {instruction}"));
        Source::Register(number)
    }

    pub(crate) fn value<T: Scalar>(self, instruction: fmt::Arguments<'_>) -> Val<'k, T> {
        Val::new(self, self.register(instruction))
    }

    pub(crate) fn statement(self, instruction: fmt::Arguments<'_>) {
        self.body.borrow_mut().line(format_args!("  {instruction}"));
    }
}
