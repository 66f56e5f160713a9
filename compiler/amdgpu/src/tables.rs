//! Vectors as working memory.

/// Empties a reused table and gives it `len` entries.
pub fn reset<T: Clone>(table: &mut Vec<T>, len: usize, value: T) {
    table.clear();
    table.resize(len, value);
}
