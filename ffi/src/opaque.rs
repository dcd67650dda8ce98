//! Rust values kept in C structs whose contents are private.
//!
//! A tag goes before the value, so that a struct which was zeroed, or whose initialisation was
//! refused and went unchecked, is an error rather than a fault.

use core::mem::{ManuallyDrop, MaybeUninit};
use core::ptr;

use crate::args::borrow;
use crate::status::{Outcome, Refusal, run, texlet_status};

/// Unlikely by chance, yet a pattern that fits in one Thumb-2 instruction.
const TAG: u32 = 0xb700_b700;

#[repr(C)]
pub(crate) struct Tagged<T> {
    tag: u32,
    value: MaybeUninit<T>,
}

/// A C struct that holds a Rust value.
///
/// # Safety
/// `Self` must be made of `MaybeUninit`s, as large and as aligned as `Tagged<Self::Value>`.
pub(crate) unsafe trait Opaque {
    type Value;
}

macro_rules! opaque {
    ($c_struct:ty, $value:ty) => {
        const _: () = {
            use $crate::opaque::Tagged;
            assert!(
                size_of::<Tagged<$value>>() <= size_of::<$c_struct>(),
                "enlarge the C struct, then run `cargo xtask header`"
            );
            assert!(align_of::<Tagged<$value>>() <= align_of::<$c_struct>());
        };
        // SAFETY: the assertions above check the size and the alignment.
        unsafe impl $crate::opaque::Opaque for $c_struct {
            type Value = $value;
        }
    };
}

/// The C struct that holds `value`.
pub(crate) const fn wrap<C: Opaque>(value: C::Value) -> C {
    #[repr(C)]
    union Both<C: Opaque> {
        c_struct: ManuallyDrop<C>,
        tagged: ManuallyDrop<Tagged<C::Value>>,
    }
    let value = MaybeUninit::new(value);
    let both = Both {
        tagged: ManuallyDrop::new(Tagged { tag: TAG, value }),
    };
    // SAFETY: any bytes are a valid `C`.
    ManuallyDrop::into_inner(unsafe { both.c_struct })
}

/// Makes `out` hold `value`.
#[inline(always)]
pub(crate) fn init<C: Opaque>(out: Option<&mut MaybeUninit<C>>, value: C::Value) -> Outcome {
    let out = out.ok_or(Refusal::NULL_POINTER)?;
    // SAFETY: a `C` has the room and the alignment.
    let tagged = unsafe { &mut *out.as_mut_ptr().cast::<Tagged<C::Value>>() };
    tagged.tag = TAG;
    tagged.value.write(value);
    Ok(())
}

/// Has `fill` make the value where `out` is to hold it.
///
/// # Safety
/// `fill` either succeeds and has written a value, or fails and has written nothing.
#[inline(always)]
pub(crate) unsafe fn init_in_place<C: Opaque>(
    out: Option<&mut MaybeUninit<C>>,
    fill: impl FnOnce(&mut MaybeUninit<C::Value>) -> Outcome,
) -> Outcome {
    let tagged = out
        .ok_or(Refusal::NULL_POINTER)?
        .as_mut_ptr()
        .cast::<Tagged<C::Value>>();
    // SAFETY: a `C` has the room and the alignment, and the tag is written only after a value.
    unsafe {
        fill(&mut (*tagged).value)?;
        (*tagged).tag = TAG;
    }
    Ok(())
}

/// As `init`, for a large result. Taking it by reference spares the stack a second copy.
#[inline(never)]
pub(crate) fn init_large<C: Opaque<Value: Copy>>(
    out: Option<&mut MaybeUninit<C>>,
    result: &Result<C::Value, texlet::Error>,
) -> Outcome {
    init(out, *borrow(result)?)
}

/// The value that a C struct holds.
#[inline(always)]
pub(crate) fn get<C: Opaque>(c_struct: Option<&C>) -> Outcome<&C::Value> {
    let c_struct = c_struct.ok_or(Refusal::NULL_POINTER)?;
    // SAFETY: a `C` has the room and the alignment.
    let tagged = unsafe { &*ptr::from_ref(c_struct).cast::<Tagged<C::Value>>() };
    if tagged.tag != TAG {
        return Err(Refusal::UNINITIALIZED);
    }
    // SAFETY: the tag is only ever written together with a value.
    Ok(unsafe { tagged.value.assume_init_ref() })
}

/// The value that a C struct holds, to change.
#[inline(always)]
pub(crate) fn get_mut<C: Opaque>(c_struct: Option<&mut C>) -> Outcome<&mut C::Value> {
    let c_struct = c_struct.ok_or(Refusal::NULL_POINTER)?;
    get(Some(&*c_struct))?;
    let tagged = ptr::from_mut(c_struct).cast::<Tagged<C::Value>>();
    // SAFETY: `get` has found a value there.
    Ok(unsafe { (*tagged).value.assume_init_mut() })
}

/// Changes the value that a C struct holds.
#[inline(always)]
pub(crate) fn update<C: Opaque>(
    c_struct: Option<&mut C>,
    change: impl FnOnce(&mut C::Value) -> Outcome,
) -> texlet_status {
    run(|| change(get_mut(c_struct)?))
}

/// Replaces a value, unless its replacement was refused.
#[inline(never)]
pub(crate) fn replace<T: Copy>(value: &mut T, result: &Result<T, texlet::Error>) -> Outcome {
    *value = *borrow(result)?;
    Ok(())
}
