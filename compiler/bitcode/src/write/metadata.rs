//! Metadata, written where it is attached.

use super::{Locals, Writer, is_bare_name, put, quoted};
use crate::Result;
use crate::metadata::Node;
use crate::values::{Origin, numbered};

/// The parser looks no deeper into tuples, and a loop's refers to itself.
const DEPTH: u32 = 2;
/// Kinds that are bulky, and that the parser has no use for.
const UNUSED: [&[u8]; 6] = [b"dbg", b"tbaa", b"tbaa.struct", b"alias.scope", b"noalias", b"prof"];

/// Where an instruction came from.
#[derive(Clone, Copy)]
pub struct Location {
    pub line: u64,
    pub column: u64,
    pub scope: u64,
}

impl<'m, 'a> Writer<'m, 'a> {
    fn node<'l>(&self, locals: &'l Locals<'a>, reference: u64) -> Option<&'l Node<'a>>
    where
        'm: 'l,
    {
        numbered(&self.module.metadata.nodes, &locals.metadata.nodes, reference.checked_sub(1)?).ok()
    }

    /// `pairs` are kinds and the numbers of nodes.
    pub(super) fn attachments(&mut self, locals: &Locals<'a>, separator: &str, pairs: &[u64]) -> Result<()> {
        for &[kind, node] in pairs.as_chunks().0 {
            let kind = self.module.metadata_kinds.get(&kind).map_or(&[][..], Vec::as_slice);
            if kind.len() < 64 && is_bare_name(kind) && !UNUSED.contains(&kind) {
                self.text += separator;
                self.name('!', kind);
                self.text += " ";
                self.numbered_tuple(locals, node)?;
            }
        }
        self.check_size()
    }

    /// Any other node is written as an empty one.
    pub(super) fn numbered_tuple(&mut self, locals: &Locals<'a>, number: u64) -> Result<()> {
        match self.node(locals, number.wrapping_add(1)) {
            Some(Node::Tuple(items)) => self.tuple(locals, items, DEPTH),
            _ => self.tuple(locals, &[], DEPTH),
        }
    }

    fn tuple(&mut self, locals: &Locals<'a>, items: &[u64], depth: u32) -> Result<()> {
        self.text += "!{";
        self.list(items, |writer, &item| {
            match writer.node(locals, item) {
                Some(Node::Tuple(items)) if depth > 1 => writer.tuple(locals, items, depth - 1)?,
                Some(Node::String(text)) => put!(writer, "!{}", quoted(text)),
                Some(&Node::Value(id)) if writer.is_constant(locals, id) => writer.typed_constant(locals, id)?,
                _ => writer.text += "null",
            }
            Ok(())
        })?;
        self.text += "}";
        Ok(())
    }

    fn is_constant(&self, locals: &Locals, id: u64) -> bool {
        numbered(&self.module.values, &locals.values, id).is_ok_and(|value| matches!(value.origin, Origin::Constant(_)))
    }

    pub(super) fn module_flags(&mut self) -> Result<()> {
        let flags: Vec<_> = self.module.metadata.module_flags.iter().map(|node| node.wrapping_add(1)).collect();
        self.text += "!llvm.module.flags = ";
        self.tuple(&Locals::default(), &flags, DEPTH)?;
        self.text += "\n";
        Ok(())
    }

    pub(super) fn location(&mut self, locals: &Locals<'a>, Location { line, column, scope }: Location) {
        if let Some(&Node::Scope { file }) = self.node(locals, scope)
            && let Some(&Node::File { name }) = self.node(locals, file)
            && let Some(&Node::String(name)) = self.node(locals, name)
        {
            let fresh = 2 * self.files.len();
            let scope = *self.files.entry(&name[..name.len().min(4096)]).or_insert(fresh);
            put!(self, ", !dbg !DILocation(line: {line}, column: {column}, scope: !{scope})");
        }
    }

    /// One scope stands for all those of a file.
    pub(super) fn source_files(&mut self) -> Result<()> {
        for (name, scope) in std::mem::take(&mut self.files) {
            let file = scope + 1;
            put!(self, "!{scope} = !DISubprogram(file: !{file})\n!{file} = !DIFile(filename: {})\n", quoted(name));
            self.check_size()?;
        }
        Ok(())
    }
}
