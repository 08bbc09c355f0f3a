//! The firm that signs the deliverables.

mod settings;

pub use self::settings::{FirmError, FirmSettings, Firms};
use crate::docx::Template;

/// Every part is optional.
#[derive(Clone, Debug, Default)]
pub struct Firm {
    pub name: Option<String>,
    pub assessor: Option<String>,
    /// Such as `Confidential`. It stands on every page.
    pub marking: Option<String>,
    pub logo: Option<Logo>,
    pub template: Option<Template>,
}

impl Firm {
    pub const NONE: &Self =
        &Self { name: None, assessor: None, marking: None, logo: None, template: None };
}

#[derive(Clone, Debug)]
pub struct Logo {
    /// `image/png` or `image/jpeg`.
    pub media_type: &'static str,
    pub bytes: Vec<u8>,
    /// In pixels, and never 0.
    pub width: u32,
    pub height: u32,
}

impl Logo {
    pub const MAX_BYTES: u64 = 2 << 20;

    /// The content decides the format, whatever the file is called.
    pub fn read(bytes: Vec<u8>) -> Result<Self, String> {
        let unusable = || "it is no PNG or JPEG image. Save the logo as one of those".to_owned();
        let media_type = match imagesize::image_type(&bytes) {
            Ok(imagesize::ImageType::Png) => "image/png",
            Ok(imagesize::ImageType::Jpeg) => "image/jpeg",
            _ => return Err(unusable()),
        };
        let size = imagesize::blob_size(&bytes).map_err(|_| unusable())?;
        let side = |pixels| u32::try_from(pixels).ok().filter(|it| *it > 0).ok_or_else(unusable);
        Ok(Self { media_type, width: side(size.width)?, height: side(size.height)?, bytes })
    }
}
