//! The 16-bit shift register of Nintendo's Tetris and Dr. Mario.
//!
//! Bit 0 never reaches the output, and the 32,767 other live states lie on one cycle.

/// Its value when the console is switched on.
pub(crate) const POWER_ON: u16 = 0x8988;
/// The steps after which it repeats.
pub(crate) const PERIOD: u32 = 32_767;
/// The taps are bits 1 and 9, so this many new bits can be read before one of them reaches a tap.
const STEPS_AT_ONCE: u32 = 7;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Register(pub(crate) u16);

impl Register {
    /// Shifts right `steps` times, each time feeding in bit 1 xor bit 9.
    #[inline]
    pub(crate) fn advance(&mut self, mut steps: u32) {
        if steps > PERIOD {
            // One step is kept, since the first may be needed to reach the cycle.
            steps = 1 + (steps - 1) % PERIOD;
        }
        while steps > 0 {
            let now = steps.min(STEPS_AT_ONCE);
            let fed = (self.0 >> 1) ^ (self.0 >> 9);
            self.0 = (self.0 >> now) | (fed << (16 - now));
            steps -= now;
        }
    }

    #[inline]
    pub(crate) fn high_byte(self) -> u8 {
        (self.0 >> 8) as u8
    }
}

#[cfg(feature = "analysis")]
impl Register {
    /// The even state from which `steps` steps lead here, bit 0 aside.
    pub(crate) fn rewound(self, steps: u32) -> Self {
        let back = |state: u16, _| (state << 1) & !2 | ((state >> 15) ^ (state >> 8)) << 1 & 2;
        Self((0..steps).fold(self.0, back) & !1)
    }

    pub(super) fn flaw(self) -> Option<&'static str> {
        (self.0 < 2).then_some("its generator is stuck at 0, so the pieces are not random at all")
    }
}

#[cfg(all(test, feature = "analysis"))]
mod tests {
    use super::*;

    #[test]
    fn a_jump_equals_its_single_steps_and_can_be_undone() {
        let step = |state: u16, _| (state >> 1) | ((state >> 1) ^ (state >> 9)) << 15;
        for start in [0, 1, 2, 0x8001, POWER_ON, 0x1235, u16::MAX] {
            for steps in (0..40).chain([PERIOD, PERIOD + 1, 3 * PERIOD]) {
                let mut register = Register(start);
                register.advance(steps);
                assert_eq!(register.0, (0..steps).fold(start, step));
                assert_eq!(register.rewound(steps).0, start & !1);
            }
        }
    }
}
