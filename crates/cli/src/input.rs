//! The files and values that people name on the command line.

use std::{fmt::Debug, io::Read, path::Path, str::FromStr};

use anyhow::{Context, Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use strum::VariantNames;

/// No workflow, scenario or command comes near this.
const MAX_TEXT_BYTES: u64 = 4 << 20;

pub fn read_file(path: &Path, max_bytes: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let file = std::fs::File::open(path);
    file.and_then(|file| file.take(max_bytes + 1).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {} (check the path)", path.display()))?;
    let (shown, limit) = (path.display(), max_bytes >> 20);
    ensure!(
        bytes.len() as u64 <= max_bytes,
        "{shown} is over the limit of {limit} MiB; check that it is the right file"
    );
    Ok(bytes)
}

/// UTF-8, or UTF-16 with a byte order mark, as Windows editors save it.
pub fn read_text(path: &Path) -> Result<String> {
    let bytes = read_file(path, MAX_TEXT_BYTES)?;
    let (text, _, garbled) = encoding_rs::UTF_8.decode(&bytes);
    ensure!(!garbled, "{} is not UTF-8 text; save it as UTF-8", path.display());
    Ok(text.into_owned())
}

/// One of an enum's names, which `--help` then lists.
pub fn one_of<T>() -> impl TypedValueParser<Value = T>
where
    T: VariantNames + FromStr<Err: Debug> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(T::VARIANTS).map(|name| {
        name.to_lowercase().parse().expect("the parser let only a variant's name through")
    })
}

/// Without a slash at its end, so that a path can follow.
pub fn web_address(text: &str) -> Result<String, &'static str> {
    let url = url::Url::parse(text).ok().filter(|url| ["http", "https"].contains(&url.scheme()));
    let url = url.ok_or("give the whole address, such as https://attesta.example.com")?;
    Ok(url.as_str().trim_end_matches('/').into())
}
