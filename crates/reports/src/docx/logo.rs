//! The firm's logo, wherever a document shows it.

use roxmltree::Node;

use super::{
    markup::RELATIONSHIPS,
    package::{Package, is},
};
use crate::Logo;

const DRAWING: &str = "http://schemas.openxmlformats.org/drawingml/2006";
const UNITS_PER_MILLIMETRE: f64 = 36_000.0;
/// Each drawing needs an id of its own, and Word numbers a template's from 1 or at random.
const FIRST_ID: u32 = 9100;

/// The most that it may take across and down, in millimetres.
pub(super) type Room = (f64, f64);
pub(super) const ON_A_COVER: Room = (60.0, 22.0);
const IN_A_MARGIN: Room = (40.0, 8.0);

pub(super) fn fitting(part: Node) -> Room {
    if is(&part, "document") { ON_A_COVER } else { IN_A_MARGIN }
}

pub(super) struct Logos<'a> {
    logo: Option<&'a Logo>,
    drawn: u32,
    attached: u32,
}

impl<'a> Logos<'a> {
    pub fn new(logo: Option<&'a Logo>) -> Self {
        Self { logo, drawn: 0, attached: 0 }
    }

    /// For the inside of a run. Empty, with no logo.
    pub fn drawing(&mut self, (across, down): Room) -> String {
        let Some(logo) = self.logo else { return String::new() };
        self.drawn += 1;
        let (width, height) = (f64::from(logo.width), f64::from(logo.height));
        let scale = (across / width).min(down / height) * UNITS_PER_MILLIMETRE;
        let size = format!(r#"cx="{:.0}" cy="{:.0}""#, width * scale, height * scale);
        let (id, file) = (FIRST_ID + self.drawn, file_of(logo));
        format!(
            r#"<w:drawing><wp:inline xmlns:wp="{DRAWING}/wordprocessingDrawing" xmlns:a="{DRAWING}/main" xmlns:pic="{DRAWING}/picture" xmlns:r="{RELATIONSHIPS}" distT="0" distB="0" distL="0" distR="0"><wp:extent {size}/><wp:docPr id="{id}" name="Logo" descr="The firm's logo"/><a:graphic><a:graphicData uri="{DRAWING}/picture"><pic:pic><pic:nvPicPr><pic:cNvPr id="{id}" name="Logo"/><pic:cNvPicPr/></pic:nvPicPr><pic:blipFill><a:blip r:embed="{file}"/><a:stretch><a:fillRect/></a:stretch></pic:blipFill><pic:spPr><a:xfrm><a:off x="0" y="0"/><a:ext {size}/></a:xfrm><a:prstGeom prst="rect"><a:avLst/></a:prstGeom></pic:spPr></pic:pic></a:graphicData></a:graphic></wp:inline></w:drawing>"#
        )
    }

    /// Gives the image to the part in which the last drawings stand, if there were any.
    pub fn attach(&mut self, package: &mut Package, part: &str) -> Result<(), String> {
        if let Some(logo) = self.logo.filter(|_| self.attached < self.drawn) {
            package.attach(part, "image", (&file_of(logo), logo.media_type), &*logo.bytes)?;
        }
        self.attached = self.drawn;
        Ok(())
    }
}

fn file_of(logo: &Logo) -> String {
    logo.media_type.replace("image/", "attesta-logo.")
}
