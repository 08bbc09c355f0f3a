//! Events that a write builds on. The database itself refuses the write unless it has them.

use attesta_domain::views::Head;
use sqlx::{Arguments, SqliteConnection, postgres::PgArguments};

use crate::{Result, StoreError};

#[derive(Clone, Debug)]
pub(crate) struct Anchor {
    pub aggregate_type: String,
    pub stream: String,
    pub head: Head,
}

/// A query that fails unless Postgres has them all. Its values go after those in `arguments`.
pub(super) fn requirement(anchors: &[Anchor], arguments: &mut PgArguments) -> Result<String> {
    let (first, each) = (arguments.len() + 1, || anchors.iter());
    (arguments.add(Vec::from_iter(each().map(|it| &*it.aggregate_type))))
        .and(arguments.add(Vec::from_iter(each().map(|it| &*it.stream))))
        .and(arguments.add(Vec::from_iter(each().map(|it| it.head.sequence as i64))))
        .and(arguments.add(Vec::from_iter(each().map(|it| it.head.hash.to_string()))))
        .map_err(|error| StoreError::Corrupt(error.to_string()))?;
    let places = Vec::from_iter((first..=arguments.len()).map(|number| format!("${number}")));
    Ok(format!("SELECT require_events({})", places.join(", ")))
}

pub(super) async fn require_of_sqlite(
    anchors: &[Anchor],
    connection: &mut SqliteConnection,
) -> Result<()> {
    const LACKS_ONE: &str = "SELECT EXISTS (SELECT 1 FROM json_each($1) AS wanted \
        WHERE NOT EXISTS (SELECT 1 FROM events WHERE aggregate_type = wanted.value->>0 \
        AND aggregate_id = wanted.value->>1 AND sequence = wanted.value->>2 \
        AND CASE WHEN json_valid(metadata) THEN metadata->>'hash' END = wanted.value->>3))";
    if anchors.is_empty() {
        return Ok(());
    }
    let wanted =
        anchors.iter().map(|it| (&it.aggregate_type, &it.stream, it.head.sequence, it.head.hash));
    let query = sqlx::query_scalar(LACKS_ONE).bind(serde_json::to_string(&Vec::from_iter(wanted))?);
    if query.fetch_one(connection).await? { Err(StoreError::Unfounded) } else { Ok(()) }
}
