//! Pads the code before a short loop, where that saves instruction fetches each time round.
//!
//! The rules follow LLVM's `SITargetLowering::getPrefLoopAlignment`. The padding is executed, so a loop gets it only if
//! it lies badly without.

use wavejit_isa::{Feature, Generation, Target, decode};

/// RDNA's prefetcher keeps one line behind the current one, so a loop within two lines is fetched only once.
const LINE_WORDS: usize = 16;
/// On gfx950, a branch to an instruction that straddles two of these windows waits for both.
const WINDOW_WORDS: usize = 8;
pub(super) const LONGEST_LOOP: usize = 2 * LINE_WORDS;

/// The words to put before a loop that starts at the word `start`.
pub(super) fn padding(target: Target, start: usize, body: &[u32]) -> usize {
    match target.generation() {
        // The prefetcher of gfx10.1 has a bug, and that of gfx12 works otherwise.
        Generation::Gfx10 | Generation::Gfx11 if target.supports(Feature::Rdna2Insts) => {
            let skew = start % LINE_WORDS;
            if skew + body.len() > 2 * LINE_WORDS { LINE_WORDS - skew } else { 0 }
        }
        _ if target.supports(Feature::Cdna4Insts) && start % WINDOW_WORDS == WINDOW_WORDS - 1 => {
            let bytes = Vec::from_iter(body.iter().flat_map(|word| word.to_le_bytes()));
            usize::from(decode(target, &bytes).is_ok_and(|first| first.size > 4))
        }
        _ => 0,
    }
}
