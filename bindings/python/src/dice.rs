//! Lending Rust's dice to a Python function.

use std::sync::{Mutex, MutexGuard, PoisonError};

use pyo3::prelude::*;

use crate::error::error;
use crate::job::check_wanted;

type Borrowed<'a> = &'a mut (dyn nextpiece::Dice + 'a);

struct Loan(*mut dyn nextpiece::Dice);

// SAFETY: the trait is sealed, and each of its dice is plain data that belongs to no thread.
#[allow(unsafe_code)]
unsafe impl Send for Loan {}

/// Dice for one call of a rule. Python may keep the object, but it is empty after the call.
#[pyclass(frozen, module = "nextpiece._native")]
pub struct Dice(Mutex<Option<Loan>>);

impl Dice {
    #[allow(unsafe_code)]
    pub fn lend<'py, T>(
        py: Python<'py>,
        dice: Borrowed<'_>,
        borrower: impl FnOnce(&Bound<'py, Self>) -> PyResult<T>,
    ) -> PyResult<T> {
        struct Recall<'a>(&'a Dice);

        impl Drop for Recall<'_> {
            fn drop(&mut self) {
                *self.0.loan() = None;
            }
        }

        // SAFETY: only the lifetime changes, and `Recall` removes the pointer before the borrow ends.
        let pointer = unsafe { std::mem::transmute::<Borrowed<'_>, Borrowed<'static>>(dice) };
        let lent = Bound::new(py, Self(Mutex::new(Some(Loan(pointer)))))?;
        let _recall = Recall(lent.get());
        borrower(&lent)
    }

    fn loan(&self) -> MutexGuard<'_, Option<Loan>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[allow(unsafe_code)]
    fn cast(&self, roll: impl FnOnce(Borrowed<'_>) -> usize) -> PyResult<usize> {
        check_wanted()?;
        let loan = self.loan();
        let Some(Loan(dice)) = *loan else {
            return Err(error("these dice are from an earlier call; roll the ones passed to this"));
        };
        // SAFETY: the borrow in `lend` lasts while the loan is there, and the lock makes it ours alone.
        Ok(roll(unsafe { &mut *dice }))
    }
}

/// The number, if it is from 1 to `most`.
fn from_one_to(most: u32, what: &str, number: &Bound<'_, PyAny>) -> PyResult<u32> {
    let fitting = number.extract().ok().filter(|number| (1..=most).contains(number));
    fitting
        .ok_or_else(|| error(format!("{what} is a whole number from 1 to {most}, not {number:?}")))
}

#[pymethods]
impl Dice {
    fn roll(&self, sides: &Bound<'_, PyAny>) -> PyResult<usize> {
        let sides = from_one_to(u32::MAX, "dice.roll: sides", sides)?;
        self.cast(|dice| dice.roll(sides as usize))
    }

    fn weighted(&self, weights: &Bound<'_, PyAny>) -> PyResult<usize> {
        let has_sound_total = |weights: &Vec<u64>| {
            weights.iter().try_fold(0u64, |total, &weight| total.checked_add(weight)) > Some(0)
        };
        let Some(weights) = weights.extract().ok().filter(has_sound_total) else {
            return Err(error(
                "dice.weighted: give weights of 0 or more that add up to between 1 and 2**64 - 1",
            ));
        };
        self.cast(|dice| dice.weighted(&weights))
    }

    fn roll_avoiding(
        &self,
        sides: &Bound<'_, PyAny>,
        refused: &Bound<'_, PyAny>,
        tries: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<usize> {
        let sides = from_one_to(32, "dice.roll_avoiding: sides", sides)?;
        let tries = tries.map(|tries| from_one_to(1_000_000, "dice.roll_avoiding: tries", tries));
        let (tries, mut mask) = (tries.transpose()?, 0);
        for face in refused.try_iter()? {
            let face = face?;
            let Some(bit) = face.extract::<u32>().ok().filter(|&face| face < sides) else {
                let last = sides - 1;
                return Err(error(format!(
                    "dice.roll_avoiding: refused holds {face:?}, but the faces are 0 to {last}"
                )));
            };
            mask |= 1 << bit;
        }
        self.cast(|dice| dice.roll_avoiding(sides as usize, mask, tries))
    }
}
