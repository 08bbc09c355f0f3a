//! The styles, the script and the icon.

use attesta_domain::Hash;
use axum::{
    extract::Path,
    http::{HeaderMap, StatusCode, header},
    response::IntoResponse,
};
use include_dir::{Dir, include_dir};

use super::failure::{Answer, Failure};

static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/pages/assets");

pub(super) async fn serve(Path(path): Path<String>, request: HeaderMap) -> Answer {
    let bytes = ASSETS.get_file(&path).ok_or(Failure::not_found("file"))?.contents();
    let tag = format!("\"{}\"", Hash::of(bytes).short());
    let kind = match path.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    let headers =
        [(header::CONTENT_TYPE, kind), (header::ETAG, &tag), (header::CACHE_CONTROL, "no-cache")];
    Ok(if request.get(header::IF_NONE_MATCH).is_some_and(|known| *known == tag) {
        (StatusCode::NOT_MODIFIED, headers).into_response()
    } else {
        (headers, bytes).into_response()
    })
}
