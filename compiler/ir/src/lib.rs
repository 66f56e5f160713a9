//! LLVM IR for wavejit: parser, verifier and printer.
