//! The colouring rule as it is usually written, for quicker code to be held to and timed against.

/// Two passes: greens, then yellows from the left. Gives a base-3 code with the first tile highest.
pub fn colors<const LENGTH: usize>(guess: &[u8; LENGTH], answer: &[u8; LENGTH]) -> u32 {
    let mut digits = [0; LENGTH];
    let mut unused = [0_u8; 32];
    for place in 0..LENGTH {
        if guess[place] == answer[place] {
            digits[place] = 2;
        } else {
            unused[usize::from(answer[place] % 32)] += 1;
        }
    }
    for place in 0..LENGTH {
        let copies = &mut unused[usize::from(guess[place] % 32)];
        if digits[place] == 0 && *copies > 0 {
            digits[place] = 1;
            *copies -= 1;
        }
    }
    digits.into_iter().fold(0, |code, digit| code * 3 + digit)
}
