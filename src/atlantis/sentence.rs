//! Text put together piece by piece. A turn writes millions of pieces, and `format!` takes
//! several times as long over each.

pub struct Sentence(pub String);

pub trait Piece {
    fn add_to(&self, sentence: &mut Sentence);
}

/// With room for most sentences.
impl Default for Sentence {
    fn default() -> Self {
        Self(String::with_capacity(100))
    }
}

impl Sentence {
    pub fn of(piece: impl Piece) -> Self {
        let mut sentence = Self::default();
        sentence.put(piece);
        sentence
    }

    pub fn put(&mut self, piece: impl Piece) -> &mut Self {
        piece.add_to(self);
        self
    }

    /// "a, b, c", or "none".
    pub fn list(&mut self, pieces: &[impl Piece]) -> &mut Self {
        let Some((first, others)) = pieces.split_first() else { return self.put("none") };
        self.put(first).each(", ", others)
    }

    /// Puts `before` ahead of each.
    pub fn each(&mut self, before: &str, pieces: impl IntoIterator<Item: Piece>) -> &mut Self {
        for piece in pieces {
            self.put(before).put(piece);
        }
        self
    }

    /// "Name (140)".
    pub fn numbered(&mut self, name: &str, number: u32) -> &mut Self {
        self.put(name).put(" (").put(i64::from(number)).put(")")
    }

    /// "sword \[SWOR\]".
    pub fn tagged(&mut self, name: &str, tag: &str) -> &mut Self {
        self.put(name).put(" [").put(tag).put("]")
    }

    /// "plain (3,5) in Name", or "cavern (3,5,underworld) in Name".
    pub fn place(
        &mut self,
        terrain: &str,
        (x, y): (i32, i32),
        level: Option<&str>,
        province: &str,
    ) -> &mut Self {
        self.put(terrain).put(" (").put(i64::from(x)).put(",").put(i64::from(y));
        self.each(",", level).put(") in ").put(province)
    }

    pub fn end(&mut self) -> String {
        std::mem::take(&mut self.0)
    }
}

impl AsRef<str> for Sentence {
    fn as_ref(&self) -> &str {
        &self.0
    }
}

impl Piece for str {
    #[inline]
    fn add_to(&self, sentence: &mut Sentence) {
        sentence.0 += self;
    }
}

impl Piece for String {
    #[inline]
    fn add_to(&self, sentence: &mut Sentence) {
        sentence.0 += self.as_str();
    }
}

impl<T: Piece + ?Sized> Piece for &T {
    #[inline]
    fn add_to(&self, sentence: &mut Sentence) {
        T::add_to(self, sentence);
    }
}

impl Piece for i64 {
    fn add_to(&self, sentence: &mut Sentence) {
        fn digits(number: u64, text: &mut String) {
            if number >= 1000 {
                digits(number / 1000, text);
            }
            for place in [100, 10] {
                if number >= place {
                    text.push(char::from(b'0' + (number / place % 10) as u8));
                }
            }
            text.push(char::from(b'0' + (number % 10) as u8));
        }
        if *self < 0 {
            sentence.0.push('-');
        }
        digits(self.unsigned_abs(), &mut sentence.0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_written_as_the_standard_library_writes_them() {
        for number in (-1001..1001).chain([i64::MIN, i64::MAX]) {
            assert_eq!(Sentence::of(number).0, number.to_string());
        }
    }
}
