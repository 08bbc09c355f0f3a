//! Draws a [`Chart`] with presentation attributes alone.

use std::fmt::{self, Display, Formatter};

use super::{Bar, Chart};
use crate::{
    palette::{MUTED, NAVY, TRACK},
    text::{Escaped, one_line, shortened},
};

const WIDTH: f64 = 860.0;
const PLOT_LEFT: f64 = 310.0;
const PLOT_WIDTH: f64 = 330.0;
const ROW: f64 = 23.0;
const LABEL_CHARACTERS: usize = 44;
/// A generous mean for 12-point text, since nothing here can measure a font.
const CHARACTER_WIDTH: f64 = 6.6;

fn x(position: f64) -> f64 {
    PLOT_LEFT + PLOT_WIDTH * position.clamp(0.0, 1.0)
}

impl Display for Chart {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let top = if self.ticks.is_empty() { 30.0 } else { 48.0 };
        let height = top + ROW * self.bars.len() as f64;
        let figures: Vec<_> =
            self.bars.iter().map(|bar| format!("{}: {}.", bar.label, bar.figures)).collect();
        write!(
            f,
            r##"<svg xmlns="http://www.w3.org/2000/svg" class="chart" role="img" aria-label="{}" viewBox="0 0 {WIDTH} {height}" font-family="system-ui, sans-serif" font-size="12" fill="#{NAVY:06x}"><desc>{}</desc>"##,
            Escaped(&self.title),
            Escaped(&figures.join(" ")),
        )?;
        self.draw_legend(f)?;
        for (position, text) in &self.ticks {
            let (x, text) = (x(*position), Escaped(text));
            write!(
                f,
                r##"<text x="{x:.1}" y="40" text-anchor="middle" font-size="11" fill="#{MUTED:06x}">{text}</text><path d="M{x:.1} 44V{height}" stroke="#d5dbe1"/>"##
            )?;
        }
        for (index, bar) in self.bars.iter().enumerate() {
            bar.draw(f, top + ROW * index as f64)?;
        }
        f.write_str("</svg>")
    }
}

impl Chart {
    fn draw_legend(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let keys = self.legend.iter().map(|(tone, text)| (tone.fill(), 11.0, text.as_str()));
        let mut left = 0.0;
        for (colour, width, text) in keys.chain(self.marker.map(|text| (NAVY, 2.0, text))) {
            write!(
                f,
                r##"<rect x="{left:.1}" y="5" width="{width}" height="11" fill="#{colour:06x}"/><text x="{:.1}" y="15" fill="#{MUTED:06x}">{}</text>"##,
                left + width + 5.0,
                Escaped(text),
            )?;
            left += width + 22.0 + CHARACTER_WIDTH * text.len() as f64;
        }
        Ok(())
    }
}

impl Bar {
    fn draw(&self, f: &mut Formatter<'_>, top: f64) -> fmt::Result {
        write!(
            f,
            r##"<g transform="translate(0 {top})"><title>{}</title><text y="15">{}</text><rect x="{PLOT_LEFT}" y="4" width="{PLOT_WIDTH}" height="14" fill="#{TRACK:06x}"/>"##,
            Escaped(&self.label),
            Escaped(&shortened(&one_line(&self.label), LABEL_CHARACTERS)),
        )?;
        for span in &self.spans {
            write!(
                f,
                r##"<rect x="{:.1}" y="4" width="{:.1}" height="14" fill="#{:06x}"><title>{}</title></rect>"##,
                x(span.from),
                x(span.to) - x(span.from),
                span.tone.fill(),
                Escaped(&span.meaning),
            )?;
        }
        for marker in &self.markers {
            write!(f, r#"<rect x="{:.1}" y="2" width="2" height="18"/>"#, x(*marker) - 1.0)?;
        }
        let (left, figures) = (x(1.0) + 12.0, Escaped(&self.figures));
        write!(f, r##"<text x="{left}" y="15" fill="#{MUTED:06x}">{figures}</text></g>"##)
    }
}
