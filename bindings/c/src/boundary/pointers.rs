//! Reading and writing the caller's memory.

use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;

use super::{Outcome, SurefootResult};

/// The size of a `reason`, with its final zero.
pub const SUREFOOT_REASON_SIZE: usize = 256;

pub fn required<T>(name: &str, pointer: Option<T>) -> Outcome<T> {
    pointer.ok_or_else(|| SurefootResult::NullPointer.because(format!("{name} is null")))
}

/// Writes a result that the caller must take. `make` runs only if there is a place for it.
pub fn give<T>(name: &str, place: Option<&mut MaybeUninit<T>>, make: impl FnOnce() -> Outcome<T>) -> Outcome {
    required(name, place)?.write(make()?);
    Ok(())
}

/// Writes a result that the caller may do without.
pub fn offer<T>(place: Option<&mut MaybeUninit<T>>, value: impl Into<T>) -> Outcome {
    if let Some(place) = place {
        place.write(value.into());
    }
    Ok(())
}

/// Writes whether a search found anything, and what if so.
pub fn answer<T>(
    (name, place): (&str, Option<&mut MaybeUninit<T>>),
    found: Option<&mut MaybeUninit<bool>>,
    value: Option<T>,
) -> Outcome {
    let place = required(name, place)?;
    required("found", found)?.write(value.is_some());
    value.map_or(Ok(()), |value| offer(Some(place), value))
}

/// Refuses a struct that did not start from its default, or that sets a field of a later version.
pub fn check_reserved(name: &str, reserved: &[u32]) -> Outcome {
    if reserved.iter().all(|&word| word == 0) {
        return Ok(());
    }
    let advice = "start from its default function, and use a library as new as the header";
    Err(SurefootResult::InvalidValue.because(format!("{name} has reserved words that are not 0: {advice}")))
}

fn check_array<T>(name: &str, first: *const T, count: usize) -> Outcome {
    required(name, (count == 0 || !first.is_null()).then_some(()))?;
    let fits = std::alloc::Layout::array::<T>(count).is_ok();
    fits.then_some(()).ok_or_else(|| SurefootResult::TooMany.because(format!("{name} is longer than memory")))
}

/// # Safety
/// `first` is null, or points to `count` items that outlive `'a`.
pub unsafe fn items<'a, T>(name: &str, first: *const T, count: usize) -> Outcome<&'a [T]> {
    check_array(name, first, count)?;
    // SAFETY: it is not null, and the rest is the caller's promise.
    Ok(if count == 0 { &[] } else { unsafe { std::slice::from_raw_parts(first, count) } })
}

/// # Safety
/// As for [`items`].
pub unsafe fn list<T: Copy + Into<U>, U>(name: &str, first: *const T, count: usize) -> Outcome<Vec<U>> {
    // SAFETY: the promise is the same.
    Ok(unsafe { items(name, first, count) }?.iter().map(|&item| item.into()).collect())
}

/// # Safety
/// `first` is null, or points to room for `capacity` items that nothing else uses during `'a`.
pub unsafe fn room<'a, T>(name: &str, first: *mut T, capacity: usize) -> Outcome<&'a mut [MaybeUninit<T>]> {
    check_array(name, first, capacity)?;
    // SAFETY: it is not null, and the rest is the caller's promise.
    Ok(if capacity == 0 { &mut [] } else { unsafe { std::slice::from_raw_parts_mut(first.cast(), capacity) } })
}

/// Writes the values that fit, and counts them all.
pub fn fill<T>(room: &mut [MaybeUninit<T>], values: impl IntoIterator<Item = T>) -> usize {
    values.into_iter().enumerate().map(|(index, value)| offer(room.get_mut(index), value)).count()
}

/// Writes a whole answer into the caller's array, as far as that reaches, and its length into `count`.
///
/// # Safety
/// As for [`room`].
pub unsafe fn give_all<T>(
    (name, first, capacity): (&str, *mut T, usize),
    count: Option<&mut MaybeUninit<usize>>,
    values: impl IntoIterator<Item = impl Into<T>>,
) -> Outcome {
    // SAFETY: the promise is the same.
    give("count", count, || Ok(fill(unsafe { room(name, first, capacity) }?, values.into_iter().map(Into::into))))
}

/// # Safety
/// `first` is null, or points to bytes that end in a zero and outlive `'a`.
pub unsafe fn text<'a>(name: &str, first: *const c_char) -> Outcome<&'a str> {
    check_array(name, first, 1)?;
    // SAFETY: it is not null, and the rest is the caller's promise.
    let bytes = unsafe { CStr::from_ptr(first) };
    bytes.to_str().map_err(|_| SurefootResult::InvalidValue.because(format!("{name} is not UTF-8")))
}

/// A sentence for the caller's struct, cut between two characters if it is too long.
pub fn reason(sentence: impl ToString) -> [c_char; SUREFOOT_REASON_SIZE] {
    let sentence = sentence.to_string();
    let kept = &sentence.as_bytes()[..sentence.floor_char_boundary(SUREFOOT_REASON_SIZE - 1)];
    std::array::from_fn(|index| kept.get(index).map_or(0, |&byte| byte as c_char))
}
