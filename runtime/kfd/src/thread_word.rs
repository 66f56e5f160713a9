//! A word of each thread's own, which can be taken without allocating.
//!
//! `thread_local!` cannot promise that in a shared library. Once a program has loaded more libraries, glibc's
//! `__tls_get_addr` may grow the thread's table (`_dl_resize_dtv` in `elf/dl-tls.c`).

use std::ptr;
use std::sync::OnceLock;

pub struct ThreadWord(OnceLock<libc::pthread_key_t>);

impl ThreadWord {
    pub const fn new() -> Self {
        Self(OnceLock::new())
    }

    /// This may allocate. Zero stands for none.
    pub fn set(&self, word: usize) {
        let key = self.0.get_or_init(|| {
            let mut key = 0;
            // SAFETY: it only fills `key`.
            assert_eq!(unsafe { libc::pthread_key_create(&mut key, None) }, 0, "the program has taken all keys");
            key
        });
        // SAFETY: the key is never deleted, and its values are never followed.
        unsafe { libc::pthread_setspecific(*key, ptr::without_provenance(word)) };
    }

    pub fn take(&self) -> Option<usize> {
        // SAFETY: the key is never deleted.
        let word = unsafe { libc::pthread_getspecific(*self.0.get()?) }.addr();
        // A thread that holds a word has its slot already.
        Some(word).filter(|&word| word != 0).inspect(|_| self.set(0))
    }
}
