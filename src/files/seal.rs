//! A checksum in an output's comment, by which we know one that we made and nobody has changed.

use std::path::PathBuf;

use super::{Destination, Diagnostic, Written};

/// The formats that can hold a comment.
#[derive(Clone, Copy, Debug)]
pub enum Seal {
    Png,
    Gif,
    Pdf,
    /// SVG or HTML.
    Markup,
    /// Plain text, which gets a last line.
    Text,
    /// An object on one line, which gets a last field.
    Json,
}

impl Seal {
    /// Writes `file` with its seal. An earlier file whose seal is whole is replaced unasked.
    pub fn write(self, file: Vec<u8>, to: &Destination) -> Result<Written, Diagnostic> {
        self.write_with(file, Vec::new(), to)
    }

    /// [`Self::write`], with other files of the same kind `beside` it. All are written, or none.
    pub fn write_with(
        self,
        file: Vec<u8>,
        beside: Vec<(PathBuf, Vec<u8>)>,
        to: &Destination,
    ) -> Result<Written, Diagnostic> {
        let sealed = beside.into_iter().map(|(path, file)| (path, self.sealed(file)));
        let sealed: Vec<_> = sealed.collect();
        let beside: Vec<_> = sealed.iter().map(|(path, file)| (&**path, &**file)).collect();
        to.write(&self.sealed(file), &beside, |old| self.is_whole(old))
    }

    fn sealed(self, mut file: Vec<u8>) -> Vec<u8> {
        if let Some(place) = self.place(&file) {
            let comment = self.comment(&file[..place], &file[place..]);
            file.splice(place..place, comment);
        }
        file
    }

    fn is_whole(self, file: &[u8]) -> bool {
        let length = self.comment(&[], &[]).len();
        let Some(end) = self.place(file).filter(|&end| end >= length) else { return false };
        let start = end - length;
        file[start..end] == self.comment(&file[..start], &file[end..])
    }

    /// Where the comment goes: as late as it can, so that no offset in the file moves.
    fn place(self, file: &[u8]) -> Option<usize> {
        const PNG_END_CHUNK: usize = 12;
        const GIF_TRAILER: usize = 1;
        const PDF_END: &[u8] = b"startxref";
        const JSON_END: &[u8] = b"}\n";
        match self {
            Self::Png => file.len().checked_sub(PNG_END_CHUNK),
            Self::Gif => file.len().checked_sub(GIF_TRAILER),
            Self::Pdf => file.windows(PDF_END.len()).rposition(|bytes| bytes == PDF_END),
            Self::Markup | Self::Text => Some(file.len()),
            Self::Json => file.len().checked_sub(JSON_END.len()),
        }
    }

    fn comment(self, before: &[u8], after: &[u8]) -> Vec<u8> {
        let mut checksum = crc32fast::Hasher::new();
        checksum.update(before);
        checksum.update(after);
        let words = format!("duskcast {:08x}", checksum.finalize());
        match self {
            Self::Png => png_chunk(b"tEXt", format!("Software\0{words}").as_bytes()),
            Self::Gif => [&[0x21, 0xfe, words.len() as u8], words.as_bytes(), &[0]].concat(),
            Self::Pdf => format!("% {words}\n").into_bytes(),
            Self::Markup => format!("<!-- {words} -->\n").into_bytes(),
            Self::Text => format!("\n({words})\n").into_bytes(),
            Self::Json => format!(r#","checksum":"{words}""#).into_bytes(),
        }
    }
}

fn png_chunk(kind: &[u8; 4], data: &[u8]) -> Vec<u8> {
    let body = [kind, data].concat();
    let length = (data.len() as u32).to_be_bytes();
    [&length, &body[..], &crc32fast::hash(&body).to_be_bytes()].concat()
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_change_to_any_byte_breaks_the_seal() {
        let folder = tempfile::tempdir().unwrap();
        for seal in [Seal::Png, Seal::Gif, Seal::Pdf, Seal::Markup, Seal::Text, Seal::Json] {
            let path = folder.path().join(format!("{seal:?}"));
            seal.write(b"a picture\nstartxref\n9\n%%EOF".to_vec(), &Destination::new(&path))
                .unwrap();
            let sealed = fs::read(path).unwrap();
            assert!(seal.is_whole(&sealed));
            for index in 0..sealed.len() {
                let mut changed = sealed.clone();
                changed[index] ^= 1;
                assert!(!seal.is_whole(&changed) && !seal.is_whole(&sealed[..index]));
            }
        }
    }
}
