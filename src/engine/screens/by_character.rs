//! A screen shows thousands of cells, of only a few materials.

/// What has been worked out for each of a map's characters.
pub struct ByCharacter<T, F> {
    work_out: F,
    known: Vec<(char, T)>,
    /// Where in `known` the last character with each low byte is.
    places: [u32; 256],
}

impl<T, F: Fn(char) -> T> ByCharacter<T, F> {
    pub fn new(work_out: F) -> Self {
        Self { work_out, known: Vec::new(), places: [0; 256] }
    }

    #[inline]
    pub fn get(&mut self, character: char) -> &T {
        let mut place = self.places[usize::from(character as u8)] as usize;
        if self.known.get(place).is_none_or(|(known, _)| *known != character) {
            place = self.find_or_add(character);
        }
        &self.known[place].1
    }

    #[cold]
    fn find_or_add(&mut self, character: char) -> usize {
        let place = self.known.iter().position(|(known, _)| *known == character);
        let place = place.unwrap_or_else(|| {
            self.known.push((character, (self.work_out)(character)));
            self.known.len() - 1
        });
        self.places[usize::from(character as u8)] = place as u32;
        place
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn characters_that_share_a_low_byte_are_told_apart() {
        let mut codes = ByCharacter::new(u32::from);
        let found = ['#', '┣', '#', '\0', '┣'].map(|it| *codes.get(it));
        assert_eq!(found, [0x23, 0x2523, 0x23, 0, 0x2523]);
        assert_eq!(codes.known.len(), 3);
    }
}
