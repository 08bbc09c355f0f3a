//! Runs a page's drawing instructions, and keeps its words and ruled lines.

use std::collections::HashSet;
use std::f64::consts::FRAC_PI_2;

use hayro_interpret::font::{Glyph, GlyphRun};
use hayro_interpret::hayro_cmap::BfString;
use hayro_interpret::hayro_syntax::page::Page as PdfPage;
use hayro_interpret::kurbo::{Affine, BezPath, PathSeg, Point, Rect, Shape};
use hayro_interpret::{
    BlendMode, ClipPath, Context, Device, DrawMode, DrawProps, Image, ImageDrawProps,
    InterpreterCache, InterpreterSettings, SoftMask, TransformExt, interpret_page,
};
use unicode_normalization::UnicodeNormalization;

use super::grid;
use super::piece::{Page, Piece, stretches};

const UNITS_PER_EM: f64 = 1000.0;
/// The narrowest gap between glyphs, in ems, that is a space.
const SPACE: f64 = 0.13;

/// Why a page's text is missing.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fault {
    Scanned,
    UnmappedFonts,
    Damaged,
}

#[derive(Default)]
pub(super) struct Drawing {
    page: Rect,
    /// By the number of quarter turns of their baseline, each turned upright.
    words: [Vec<Piece>; 4],
    is_after_space: bool,
    /// The last glyph's text and where it starts.
    last_glyph: (String, Point),
    rules: Vec<Rect>,
    letters: usize,
    unmapped: usize,
    pictured_area: f64,
    curved_shapes: usize,
    has_lost_contents: bool,
}

pub(super) fn draw<'a>(page: &PdfPage<'a>, cache: &InterpreterCache<'a>) -> Drawing {
    let (width, height) = page.render_dimensions();
    let bounds = Rect::new(0.0, 0.0, width.into(), height.into());
    let upright = page.initial_transform(true).to_kurbo();
    let mut context =
        Context::new(upright, bounds, cache, page.xref(), InterpreterSettings::default());
    let has_lost_contents = page.raw().contains_key(b"Contents") && page.page_stream().is_none();
    let mut drawing = Drawing { page: bounds, has_lost_contents, ..Drawing::default() };
    interpret_page(page, &mut context, &mut drawing);
    drawing
}

impl Drawing {
    pub(super) fn fault(&self) -> Option<Fault> {
        /// A scanner's stamp or a page number does not make a text layer.
        const STAMP_LETTERS: usize = 40;
        let pictured = self.pictured_area / self.page.area();
        let is_drawn = pictured > 0.0 || self.curved_shapes > 100;
        if self.unmapped > self.letters {
            Some(Fault::UnmappedFonts)
        } else if self.letters == 0 && is_drawn || self.letters < STAMP_LETTERS && pictured > 0.5 {
            Some(Fault::Scanned)
        } else {
            self.has_lost_contents.then_some(Fault::Damaged)
        }
    }

    pub(super) fn into_page(mut self) -> Page {
        let turns = (0..4).rev().max_by_key(|&turns| self.words[turns].len()).unwrap_or(0);
        let turn = |area| upright(turns).transform_rect_bbox(area);
        let corner = turn(self.page).origin().to_vec2();
        let mut words = without_overprints(std::mem::take(&mut self.words[turns]));
        words.iter_mut().for_each(|word| word.area = word.area - corner);
        let rules: Vec<_> = self.rules.iter().map(|&rule| turn(rule) - corner).collect();
        let (rows, rest) = grid::take_rows(words, &rules);
        let mut pieces = stretches(rest);
        pieces.extend(rows);
        let sideways = self.words.into_iter().flat_map(stretches).collect();
        Page { height: turn(self.page).height(), pieces, sideways }
    }

    fn add_glyph(&mut self, text: &str, advance: f64, place: Affine, is_bold: bool) {
        let [a, b, c, d, ..] = place.as_coeffs();
        let quarters = b.atan2(a) / FRAC_PI_2;
        let size = (a * d - b * c).abs() / a.hypot(b) * UNITS_PER_EM;
        // Slanted text is a watermark or a stamp, which would cut through the lines under it.
        if (quarters - quarters.round()).abs() > 0.15 || !size.is_normal() {
            return;
        }
        if text.trim().is_empty() {
            self.is_after_space = true;
            return;
        }
        let turns = quarters.round().rem_euclid(4.0) as usize;
        let place = upright(turns) * place;
        let (start, end) = (place * Point::ZERO, place * Point::new(advance, 0.0));
        let area = Rect::new(start.x, start.y - 0.75 * size, end.x, start.y + 0.2 * size);
        let (last_text, last_start) = &mut self.last_glyph;
        if last_text == text && last_start.distance(start) < 0.08 * size {
            return;
        }
        text.clone_into(last_text);
        *last_start = start;
        self.letters += text.chars().filter(|c| c.is_alphanumeric()).count();
        let is_after_space = std::mem::take(&mut self.is_after_space);
        let words = &mut self.words[turns];
        let continues = |word: &&mut Piece| {
            let gap = (area.x0 - word.area.x1) / size;
            !is_after_space
                && (-0.8..SPACE).contains(&gap)
                && (word.area.y1 - area.y1).abs() < 0.5 * size
        };
        if let Some(word) = words.last_mut().filter(continues) {
            word.text.push_str(text);
            word.area.x1 = word.area.x1.max(area.x1);
        } else {
            let order = words.len();
            words.push(Piece {
                text: text.to_owned(),
                area,
                size,
                is_bold,
                is_after_space,
                is_row: false,
                order,
            });
        }
    }
}

fn upright(turns: usize) -> Affine {
    let (cos, sin) = [(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)][turns];
    Affine::new([cos, -sin, sin, cos, 0.0, 0.0])
}

/// Shadows and imitated bold draw a word, or else each glyph, twice in nearly the same place.
fn without_overprints(mut words: Vec<Piece>) -> Vec<Piece> {
    let mut seen = HashSet::new();
    words.retain(|word| {
        let (x, y) = (word.area.x0 as i32, word.area.y0 as i32);
        let mut near = (x - 1..=x + 1).flat_map(|x| (y - 1..=y + 1).map(move |y| (x, y)));
        let mark = (word.text.len(), word.text.chars().next());
        !near.any(|place| seen.contains(&(place, mark))) && seen.insert(((x, y), mark))
    });
    words
}

fn letters_of(glyph: &Glyph<'_>) -> Option<String> {
    let text = match glyph.as_unicode()? {
        BfString::Char(letter) => letter.to_string(),
        BfString::String(letters) => letters,
    };
    let is_ligature = text.contains(|c| ('\u{fb00}'..='\u{fb06}').contains(&c));
    let is_unmapped = text.contains(['\0', char::REPLACEMENT_CHARACTER]);
    (!is_unmapped).then(|| if is_ligature { text.nfkc().collect() } else { text })
}

fn is_bold(glyph: &Glyph<'_>) -> bool {
    let Glyph::Outline(glyph) = glyph else { return false };
    glyph.font_data().is_some_and(|font| {
        font.weight >= Some(600) || font.postscript_name.is_some_and(|name| name.contains("Bold"))
    })
}

impl<'a> Device<'a> for Drawing {
    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, _: &DrawMode) {
        let is_bold = run.glyphs().first().is_some_and(|glyph| is_bold(glyph));
        for glyph in run.glyphs() {
            let advance = match &**glyph {
                Glyph::Outline(glyph) => glyph.advance_width(),
                Glyph::Type3(glyph) => glyph.advance_width(),
            };
            let advance = advance.map_or(UNITS_PER_EM / 2.0, f64::from);
            match letters_of(glyph) {
                Some(text) => {
                    self.add_glyph(&text, advance, props.transform * glyph.transform(), is_bold);
                }
                None => self.unmapped += 1,
            }
        }
    }

    /// A rule is a stroked line or a thin filled shape. The edge of a shaded area is not one.
    fn draw_path(&mut self, path: &BezPath, props: DrawProps<'a>, mode: &DrawMode) {
        if path.segments().any(|segment| matches!(segment, PathSeg::Cubic(_))) {
            self.curved_shapes += 1;
            return;
        }
        let placed = |area| props.transform.transform_rect_bbox(area);
        let is_thin = |area: &Rect| area.width().min(area.height()) < grid::TOLERANCE;
        if matches!(mode, DrawMode::Fill(_)) {
            self.rules.extend(Some(placed(path.bounding_box())).filter(is_thin));
        } else {
            let sides = path.segments().map(|side| placed(side.bounding_box()));
            self.rules.extend(sides.filter(is_thin));
        }
    }

    fn draw_image(&mut self, image: Image<'a, '_>, props: ImageDrawProps<'a>) {
        let pixels = f64::from(image.width()) * f64::from(image.height());
        self.pictured_area += pixels * props.transform.determinant().abs();
    }

    fn push_clip_path(&mut self, _: &ClipPath) {}

    fn pop_clip(&mut self) {}

    fn push_transparency_group(
        &mut self,
        _: f32,
        _: Option<SoftMask<'a>>,
        _: BlendMode,
        _: bool,
        _: bool,
    ) {
    }

    fn pop_transparency_group(&mut self) {}
}
