//! Work on several threads, or on one without the `parallel` feature. Results keep their order either way.

#[cfg(feature = "parallel")]
use rayon::prelude::*;

/// Maps `items`, lending each call scratch space that is reused between calls.
pub(crate) fn map<T: Sync, S: Default, R: Send>(items: &[T], work: impl Fn(&mut S, &T) -> R + Send + Sync) -> Vec<R> {
    #[cfg(feature = "parallel")]
    if items.len() > 1 && rayon::current_num_threads() > 1 {
        /// Small enough that a thread with the dense part of a level does not finish long after the others.
        const BATCHES_PER_THREAD: usize = 16;
        let batch = items.len().div_ceil(BATCHES_PER_THREAD * rayon::current_num_threads());
        return items.par_iter().with_max_len(batch).map_init(S::default, work).collect();
    }
    let mut scratch = S::default();
    items.iter().map(|item| work(&mut scratch, item)).collect()
}

/// Runs two jobs, side by side if `size` (a count of triangles or the like) repays waking a thread.
pub(crate) fn join<A: Send, B: Send>(
    size: usize,
    first: impl FnOnce() -> A + Send,
    second: impl FnOnce() -> B + Send,
) -> (A, B) {
    const WORTH_A_THREAD: usize = 4096;
    if size >= WORTH_A_THREAD {
        #[cfg(feature = "parallel")]
        return rayon::join(first, second);
    }
    (first(), second())
}

/// Works on each of `items`, and puts the results in `results`.
pub(crate) fn map_into<T: Send, R: Send>(
    items: &mut [T],
    results: &mut Vec<R>,
    work: impl Fn(usize, &mut T) -> R + Send + Sync,
) {
    /// Fewer are not worth waking a thread for.
    const BATCH: usize = 64;
    if items.len() >= 2 * BATCH {
        #[cfg(feature = "parallel")]
        if rayon::current_num_threads() > 1 {
            return items
                .par_iter_mut()
                .enumerate()
                .with_min_len(BATCH)
                .map(|(i, item)| work(i, item))
                .collect_into_vec(results);
        }
    }
    results.clear();
    results.extend(items.iter_mut().enumerate().map(|(i, item)| work(i, item)));
}
