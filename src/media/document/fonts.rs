//! The letters that a PDF uses of one face, embedded so that its text can be searched.

use std::collections::BTreeMap;

use ab_glyph::Font;
use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Filter, Finish, Name, Pdf, Rect, Ref, Str};
use subsetter::GlyphRemapper;

use crate::files::Diagnostic;
use crate::media::picture::shapes::deflated;
use crate::media::picture::{Face, undrawable};
use crate::random::stable_hash;

const SYSTEM: SystemInfo<'static> =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

/// Each letter has a code of its own, so even one that the font lacks can be found and copied.
#[derive(Default)]
pub struct Subset {
    codes: BTreeMap<char, u16>,
    /// In the order of their codes, which start at 1.
    letters: Vec<char>,
}

impl Subset {
    pub fn encode(&mut self, text: &str) -> Vec<u8> {
        let code = |letter| {
            *self.codes.entry(letter).or_insert_with(|| {
                self.letters.push(letter);
                u16::try_from(self.letters.len()).unwrap_or(0)
            })
        };
        text.chars().map(code).flat_map(u16::to_be_bytes).collect()
    }

    pub fn is_empty(&self) -> bool {
        self.letters.is_empty()
    }

    pub fn embed(&self, face: Face, pdf: &mut Pdf, ids: &mut Ref) -> Result<Ref, Diagnostic> {
        let font = face.font();
        let thousandths = |units: f32| units * 1000.0 / Face::UNITS as f32;
        let glyphs = || self.letters.iter().map(|&letter| font.glyph_id(letter));
        let mut kept = GlyphRemapper::new();
        let places = [0].into_iter().chain(glyphs().map(|glyph| kept.remap(glyph.0)));
        let places: Vec<_> = places.flat_map(u16::to_be_bytes).collect();
        let file = subsetter::subset(face.file(), 0, &kept).map_err(undrawable)?;
        let name = self.name(face);
        let name = Name(name.as_bytes());
        let [root, descendant, descriptor, program, glyph_map, unicode] =
            [(); 6].map(|()| ids.bump());

        pdf.type0_font(root)
            .base_font(name)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(descendant)
            .to_unicode(unicode);
        let mut inner = pdf.cid_font(descendant);
        inner.subtype(CidFontType::Type2).base_font(name).system_info(SYSTEM);
        inner.font_descriptor(descriptor).cid_to_gid_map_stream(glyph_map);
        inner.widths().consecutive(1, glyphs().map(|it| thousandths(font.h_advance_unscaled(it))));
        inner.finish();
        pdf.font_descriptor(descriptor)
            .name(name)
            .flags(FontFlags::SERIF | FontFlags::SYMBOLIC)
            .bbox(Rect::new(-850.0, -400.0, 2100.0, 1150.0))
            .italic_angle(if face == Face::Italic { -11.0 } else { 0.0 })
            .ascent(thousandths(font.ascent_unscaled()))
            .descent(thousandths(font.descent_unscaled()))
            .cap_height(729.0)
            .stem_v(if face == Face::Bold { 160.0 } else { 90.0 })
            .font_file2(program);
        pdf.stream(program, &deflated(&file))
            .filter(Filter::FlateDecode)
            .pair(Name(b"Length1"), file.len() as i32);
        pdf.stream(glyph_map, &places);

        let mut meanings = UnicodeCmap::new(Name(b"Custom"), SYSTEM);
        (1..=u16::MAX).zip(&self.letters).for_each(|(code, &letter)| meanings.pair(code, letter));
        pdf.cmap(unicode, &meanings.finish());
        Ok(root)
    }

    /// A subset's name starts with six capitals that tell it from other subsets of the font.
    fn name(&self, face: Face) -> String {
        let hash = stable_hash(String::from_iter(&self.letters).into_bytes()).to_le_bytes();
        let tag: String = hash[..6].iter().map(|byte| char::from(b'A' + byte % 26)).collect();
        format!("{tag}+DejaVuSerif{}", ["", "-Bold", "-Italic"][face as usize])
    }
}
