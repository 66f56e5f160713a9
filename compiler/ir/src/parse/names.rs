//! A table from names to what they stand for.

use rustc_hash::FxHashMap;

use super::cursor::Name;

/// Numbers, which compilers use for nearly everything, index a vector.
pub struct Names<'a, T> {
    numbered: Vec<Option<T>>,
    /// Numbers from here on are hashed, so that a large one costs no memory.
    dense_limit: u32,
    hashed: FxHashMap<Name<'a>, Option<T>>,
}

impl<'a, T: Copy> Names<'a, T> {
    pub fn new(dense_limit: u32) -> Self {
        Self { numbered: Vec::new(), dense_limit, hashed: FxHashMap::default() }
    }

    pub fn reset(&mut self, dense_limit: u32) {
        self.numbered.clear();
        self.hashed.clear();
        self.dense_limit = dense_limit;
    }

    #[inline(always)]
    pub fn get(&self, name: Name<'a>) -> Option<T> {
        match name {
            Name::Number(number) if number < self.dense_limit => *self.numbered.get(number as usize)?,
            _ => self.get_hashed(name),
        }
    }

    #[inline(always)]
    pub fn slot(&mut self, name: Name<'a>) -> &mut Option<T> {
        match name {
            Name::Number(number) if (number as usize) < self.numbered.len() => &mut self.numbered[number as usize],
            _ => self.new_or_hashed_slot(name),
        }
    }

    #[inline(never)]
    fn get_hashed(&self, name: Name<'a>) -> Option<T> {
        *self.hashed.get(&name)?
    }

    #[inline(never)]
    fn new_or_hashed_slot(&mut self, name: Name<'a>) -> &mut Option<T> {
        match name {
            Name::Number(number) if number < self.dense_limit => {
                self.numbered.resize((2 * number + 128).min(self.dense_limit) as usize, None);
                &mut self.numbered[number as usize]
            }
            _ => self.hashed.entry(name).or_default(),
        }
    }
}
