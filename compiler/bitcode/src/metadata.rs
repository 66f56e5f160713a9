//! Metadata: tuples, and of debug information what leads from a scope to its file.

use llvm_bitcode::Cursor;
use llvm_bitcode::schema::blocks::MetadataCode as Code;

use crate::Result;
use crate::stream::{Bits, Block, CUT_SHORT, Record, Stream};

/// A reference is a node's number plus one, or zero for none.
pub enum Node<'a> {
    String(&'a [u8]),
    /// By its number.
    Value(u64),
    Tuple(Vec<u64>),
    File {
        name: u64,
    },
    Scope {
        file: u64,
    },
    Other,
}

#[derive(Default)]
pub struct Metadata<'a> {
    pub nodes: Vec<Node<'a>>,
    /// The numbers of the nodes in `llvm.module.flags`.
    pub module_flags: Vec<u64>,
}

impl<'a> Metadata<'a> {
    pub fn read(&mut self, block: Block<'a>, stream: &Stream) -> Result<()> {
        let mut name = Vec::new();
        block.records(stream, |record| {
            let field = |index: usize| record.operands.get(index).copied().unwrap_or(0);
            match record.kind() {
                Some(Code::Name) => name = record.operands().string(),
                Some(Code::NamedNode) if name == b"llvm.module.flags" => self.module_flags = record.operands,
                Some(Code::NamedNode | Code::Kind | Code::GlobalDeclAttachment | Code::IndexOffset | Code::Index) => {}
                Some(Code::Strings) => self.read_strings(&record)?,
                Some(Code::Value) => self.nodes.push(Node::Value(field(1))),
                Some(Code::Node | Code::DistinctNode) => self.nodes.push(Node::Tuple(record.operands)),
                Some(Code::File) => self.nodes.push(Node::File { name: field(1) }),
                Some(Code::Subprogram) => self.nodes.push(Node::Scope { file: field(4) }),
                Some(Code::LexicalBlock | Code::LexicalBlockFile) => self.nodes.push(Node::Scope { file: field(2) }),
                _ => self.nodes.push(Node::Other),
            }
            Ok(())
        })
    }

    /// Their lengths come first, and then their characters.
    fn read_strings(&mut self, record: &Record<'a>) -> Result<()> {
        let [count, start] = record.operands().take()?;
        let (lengths, mut characters) = record.blob.split_at_checked(start as usize).ok_or(CUT_SHORT)?;
        let mut lengths = Bits(Cursor::new(lengths));
        for _ in 0..count {
            self.nodes.push(Node::String(characters.split_off(..lengths.variable(6)? as usize).ok_or(CUT_SHORT)?));
        }
        Ok(())
    }
}
