//! The firm that signs the deliverables.

/// Every part is optional.
#[derive(Clone, Debug, Default)]
pub struct Firm {
    pub name: Option<String>,
    pub assessor: Option<String>,
    /// Such as `Confidential`. It stands on every page.
    pub marking: Option<String>,
    pub logo: Option<Logo>,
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

impl Firm {
    pub(crate) const NONE: &Self = &Self { name: None, assessor: None, marking: None, logo: None };
}
