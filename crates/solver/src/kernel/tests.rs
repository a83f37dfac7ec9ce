//! The vector kernels, against plain arithmetic.

#[path = "../../../../tests/engine/textbook.rs"]
mod textbook;

use polydle_core::words::Word;

use super::Columns;

#[test]
fn the_kernels_agree_with_the_two_pass_rule_on_every_pair() {
    let list = crate::testing::english();
    let accepted: Vec<Word> = list.accepted().collect();
    let letters: Vec<[u8; 5]> =
        accepted.iter().map(|&it| list.text(it).as_bytes().try_into().unwrap()).collect();
    let guesses = Columns::new(&list, &accepted);
    let answers = Columns::new(&list, list.answers()).for_many_guesses();
    let mut codes = vec![0_u8; list.answers().len()];
    for guess in &letters {
        answers.color_guess(&guess.map(|letter| letter - b'a'), &mut codes);
        let expected =
            list.answers().iter().map(|it| textbook::colors(guess, &letters[it.index()]));
        assert!(codes.iter().map(|&code| u32::from(code)).eq(expected));
    }

    for answer in list.answers() {
        let answer = &letters[answer.index()];
        let rows = guesses.color_answer(&answer.map(|letter| letter - b'a'));
        let mut codes = letters.iter().zip(rows.iter().flat_map(|row| row.0));
        assert!(codes.all(|(guess, code)| u32::from(code) == textbook::colors(guess, answer)));
    }
}
