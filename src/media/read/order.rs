//! Natural order, in which `2` comes before `10`.

/// A run of digits or of other characters.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum Piece {
    /// Digits with no leading zeros, so that a number of any length compares by its length first.
    Number(usize, Vec<u8>),
    Word(Vec<u8>),
}

/// A key to sort names by.
pub fn natural(name: &str) -> Vec<Piece> {
    let name = name.to_lowercase();
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let piece = |run: &[u8]| {
        if !run[0].is_ascii_digit() {
            return Piece::Word(run.to_vec());
        }
        let digits: Vec<_> = run.iter().copied().skip_while(|&digit| digit == b'0').collect();
        Piece::Number(digits.len(), digits)
    };
    runs.map(piece).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn numbers_sort_by_value_and_letters_in_any_case() {
        let sorted =
            ["a1", "A2", "a009", "a10", "a10b2", "a10b11", "a99999999999999999999999", "b"];
        assert!(sorted.is_sorted_by_key(|name| super::natural(name)));
    }
}
