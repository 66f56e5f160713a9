//! Vectors as working memory.

/// Empties a reused table and gives it `len` entries.
pub fn reset<T: Clone>(table: &mut Vec<T>, len: usize, value: T) {
    table.clear();
    table.resize(len, value);
}

/// `Vec::push` would make a large element on the stack and then copy it, which costs more than making it.
#[inline(always)]
pub fn push_in_place<T>(table: &mut Vec<T>, make: impl FnOnce() -> T) -> &mut T {
    table.extend(std::iter::once_with(make));
    table.last_mut().expect("one was just added")
}
