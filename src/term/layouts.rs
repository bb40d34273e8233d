//! Where the letters of other keyboards lie on a Latin one.

/// Letters, and what a US keyboard has on the same keys.
const PLACES: [(&str, &str); 6] = [
    // Russian.
    ("ёйцукенгшщзхъфывапролджэячсмитьбю", "`qwertyuiop[]asdfghjkl;'zxcvbnm,."),
    ("ЁЙЦУКЕНГШЩЗХЪФЫВАПРОЛДЖЭЯЧСМИТЬБЮ", "~QWERTYUIOP{}ASDFGHJKL:\"ZXCVBNM<>"),
    // What Ukrainian and Belarusian have in place of some of those.
    ("іїєґў", "s]'\\o"),
    ("ІЇЄҐЎ", "S}\"|O"),
    // Greek.
    ("ςερτυθιοπασδφγηξκλζχψωβνμ", "wertyuiopasdfghjklzxcvbnm"),
    ("ΕΡΤΥΘΙΟΠΑΣΔΦΓΗΞΚΛΖΧΨΩΒΝΜ", "ERTYUIOPASDFGHJKLZXCVBNM"),
];

/// What a US keyboard has on the key of this letter.
pub fn latin(letter: char) -> Option<char> {
    let mut pairs = PLACES.iter().flat_map(|(letters, latin)| letters.chars().zip(latin.chars()));
    pairs.find(|&(it, _)| it == letter).map(|(_, latin)| latin)
}

pub fn is_greek(letter: char) -> bool {
    matches!(letter, 'Α'..='ω')
}

/// A Greek keyboard has punctuation on the key of Q, which only the letters typed before can tell.
pub fn latin_among_greek(c: char) -> Option<char> {
    match c {
        ';' => Some('q'),
        ':' => Some('Q'),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_keys_that_walk_are_where_a_latin_keyboard_has_them() {
        for (letters, expected) in [
            ("цфыв ЦФЫВ ролд хъбю", "wasd WASD hjkl [],."),
            ("цфів ЦФІВ", "wasd WASD"),
            ("ςασδ ΑΣΔ ηξκλ ΗΞΚΛ", "wasd ASD hjkl HJKL"),
        ] {
            assert_eq!(String::from_iter(letters.chars().map(|c| latin(c).unwrap_or(c))), expected);
        }
        assert!(PLACES.iter().all(|(letters, latin)| letters.chars().count() == latin.len()));
    }
}
