//! Each numbering is a bijection between its numbers and just the states that it is for.

use fbound::abstraction::{Digits, Multisets, Numbering, Permutations};

use crate::network::Dice;

/// Goes through all lists of up to five bytes below 6, and returns the numbers in that order.
fn numbers_just(
    numbering: impl Numbering<State = Vec<u8>>,
    is_state: impl Fn(&[u8]) -> bool,
) -> Vec<u64> {
    let list = |len, code: u32| {
        Vec::from_iter((0..len).rev().map(|place| (code / 6_u32.pow(place) % 6) as u8))
    };
    let mut numbers = Vec::new();
    for list in (0..=5).flat_map(|len| (0..6_u32.pow(len)).map(move |code| list(len, code))) {
        let number = numbering.number(&list);
        assert_eq!(number.is_some(), is_state(&list), "{list:?}");
        assert!(number.is_none_or(|number| numbering.state(number) == Some(list)));
        numbers.extend(number);
    }
    assert_eq!(numbers.len() as u64, numbering.size());
    assert!(numbers.iter().all(|&number| number < numbering.size()));
    numbers
}

fn count(list: &[u8], item: u8) -> usize {
    list.iter().filter(|&&other| other == item).count()
}

#[test]
fn permutations_and_digits_are_numbered_in_lexicographic_order() {
    for (n, k) in (0..=5).flat_map(|n| (0..=5).map(move |k| (n, k))) {
        let is_state = |list: &[u8]| {
            list.len() == usize::from(k)
                && list.iter().all(|&item| item < n && count(list, item) == 1)
        };
        assert!(numbers_just(Permutations::new(n, k), is_state).is_sorted());
    }
    for bases in [&[][..], &[4], &[2, 5, 1, 3], &[3, 0]] {
        let is_state = |list: &[u8]| {
            list.len() == bases.len() && list.iter().zip(bases).all(|(digit, base)| digit < base)
        };
        assert!(numbers_just(Digits::new(bases), is_state).is_sorted());
    }
}

#[test]
fn multisets_are_numbered_without_gaps() {
    for counts in [&[][..], &[3], &[2, 2], &[1, 1, 1, 1], &[2, 0, 1, 2], &[0, 1, 4, 0]] {
        let sorted =
            Vec::from_iter((0..).zip(counts).flat_map(|(kind, &count)| vec![kind; count.into()]));
        let is_state = |list: &[u8]| (0..6).all(|kind| count(list, kind) == count(&sorted, kind));
        numbers_just(Multisets::new(counts), is_state);
    }
}

#[test]
fn big_numberings_lead_back_to_their_numbers() {
    fn check(numbering: impl Numbering, size: u64) {
        assert_eq!(numbering.size(), size);
        let mut dice = Dice::new(size);
        for number in (0..200).map(|_| dice.below(size as usize) as u64).chain([0, size - 1]) {
            assert_eq!(numbering.number(&numbering.state(number).unwrap()), Some(number));
        }
    }
    check(Permutations::<[u8; 20]>::new(20, 20), 2_432_902_008_176_640_000);
    check(Permutations::<[u8; 3]>::new(64, 3), 64 * 63 * 62);
    check(Permutations::<[u8; 3]>::new(255, 3), 255 * 254 * 253);
    check(Multisets::<[u8; 16]>::new(&[1, 5, 5, 5]), 12_108_096);
    check(Multisets::<Vec<u8>>::new(&[254, 2]), 32_640);
    check((Permutations::<[u8; 7]>::new(7, 7), Digits::<[u8; 6]>::new(&[3; 6])), 3_674_160);
    assert_eq!(Permutations::new(64, 2).number(&[64, 1]), None);
    assert_eq!(Permutations::new(100, 2).number(&[70, 70]), None);
}
