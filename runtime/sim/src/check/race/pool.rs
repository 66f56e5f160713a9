//! Blocks of shadow memory, cut from huge pages: faulting small pages in can cost as much as checking them.

use std::cell::RefCell;
use std::ops::{Deref, DerefMut};
use std::ptr::NonNull;
use std::rc::Rc;

use memmap2::{MmapMut, MmapRaw};

use super::shadow::{PAGE_WORDS, Word};

type Words = [Word; PAGE_WORDS];

const HUGE_PAGE: usize = 2 << 20;

#[derive(Clone, Default)]
pub(super) struct Pool(Rc<RefCell<FreeLists>>);

#[derive(Default)]
struct FreeLists {
    slabs: Vec<MmapRaw>,
    /// The parts of the slabs that no block has had, and those that blocks have given back.
    fresh: Vec<NonNull<Words>>,
    used: Vec<NonNull<Words>>,
}

impl FreeLists {
    fn grow(&mut self) {
        let Ok(slab) = MmapMut::map_anon(HUGE_PAGE).map(MmapRaw::from) else {
            std::alloc::handle_alloc_error(std::alloc::Layout::new::<[u8; HUGE_PAGE]>());
        };
        // Only advice: small pages do as well, more slowly.
        #[cfg(target_os = "linux")]
        let _ = slab.advise(memmap2::Advice::HugePage);
        let parts = (0..HUGE_PAGE / size_of::<Words>()).rev();
        self.fresh.extend(parts.filter_map(|part| NonNull::new(slab.as_mut_ptr().cast::<Words>().wrapping_add(part))));
        self.slabs.push(slab);
    }
}

impl Pool {
    pub fn zeroed(&self) -> Block {
        let mut lists = self.0.borrow_mut();
        if let Some(words) = lists.used.pop() {
            let mut block = Block { words, pool: self.clone() };
            block.fill(Word::default());
            return block;
        }
        if lists.fresh.is_empty() {
            lists.grow();
        }
        Block { words: lists.fresh.pop().expect("it has just grown"), pool: self.clone() }
    }
}

pub(super) struct Block {
    words: NonNull<Words>,
    pool: Pool,
}

impl Deref for Block {
    type Target = Words;

    #[inline]
    fn deref(&self) -> &Words {
        // SAFETY: `pool` keeps the words mapped, they are aligned and initialised, and no other block has them.
        unsafe { self.words.as_ref() }
    }
}

impl DerefMut for Block {
    #[inline]
    fn deref_mut(&mut self) -> &mut Words {
        // SAFETY: as in `deref`.
        unsafe { self.words.as_mut() }
    }
}

impl Drop for Block {
    fn drop(&mut self) {
        self.pool.0.borrow_mut().used.push(self.words);
    }
}
