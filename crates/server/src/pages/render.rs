//! The templates, and the filters that put values into words. Every value is escaped.

use std::sync::LazyLock;

use attesta_domain::{
    artifact::{ArtifactKind, Documented, Fieldwork, GapRow, Grade},
    catalog::CatalogRef,
    count, words,
};
use axum::response::{Html, IntoResponse};
use include_dir::{Dir, include_dir};
use minijinja::{
    Environment, UndefinedBehavior, Value, escape_formatter,
    value::{Serde, merge_maps},
};

use super::{
    failure::{Answer, Failure},
    wording,
};

type Filter = fn(&str) -> String;

static TEMPLATES: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/pages/templates");

static ENVIRONMENT: LazyLock<Environment> = LazyLock::new(|| {
    let mut environment = Environment::new();
    environment.set_loader(|name| {
        Ok(TEMPLATES.get_file(name).and_then(|file| file.contents_utf8()).map(String::from))
    });
    environment.set_undefined_behavior(UndefinedBehavior::Chainable);
    environment.set_formatter(|out, state, value| {
        if value.is_none() { Ok(()) } else { escape_formatter(out, state, value) }
    });
    let filters: [(_, Filter); 8] = [
        ("words", label),
        ("sentence", sentence),
        ("artifact", artifact),
        ("day", wording::day),
        ("plain", wording::plain),
        ("moment", moment),
        ("short", |hash| hash.chars().take(12).collect()),
        ("query", |text| url::form_urlencoded::byte_serialize(text.as_bytes()).collect()),
    ];
    for (name, filter) in filters {
        environment.add_filter(name, move |text: Option<String>| text.map(|text| filter(&text)));
    }
    environment.add_global("max_file_bytes", attesta_reading::MAX_FILE_BYTES);
    environment.add_filter("catalog_name", |version: String| {
        CatalogRef { sample: version == "sample", version, ..CatalogRef::default() }.name()
    });
    environment.add_filter("quoted", |quote: &str, document: &str| {
        attesta_reports::plain_text(quote, document)
    });
    environment.add_filter("fieldwork", |Serde(work): Serde<Fieldwork>| work.describe());
    environment
        .add_filter("graded", |Serde(row): Serde<GapRow>| row.graded().map(|it| it.to_string()));
    environment.add_filter("documentation", |Serde(row): Serde<GapRow>| {
        row.documentation().map(|it| it.to_string())
    });
    environment.add_filter("counted", |number: u64, noun: String| count(number, &noun));
    environment
});

/// Renders a template with the fields of all the `contexts`.
pub(super) fn page<const N: usize>(name: &str, contexts: [serde_json::Value; N]) -> Answer {
    let context = merge_maps(contexts.map(|context| Value::from(Serde(context))));
    let html = ENVIRONMENT.get_template(&format!("{name}.html")).and_then(|it| it.render(context));
    Ok(Html(html.map_err(Failure::internal)?).into_response())
}

fn label(name: &str) -> String {
    let known = name.parse().map(Grade::label).or(name.parse().map(Documented::label));
    known.map_or_else(|_| words::label(name), Into::into)
}

fn sentence(message: &str) -> String {
    format!("{}.", words::capitalized(message.trim_end_matches('.')))
}

fn artifact(name: &str) -> String {
    name.parse().map_or(name, |kind| ArtifactKind::title(kind)).into()
}

fn moment(text: &str) -> String {
    text.parse().map_or(text.into(), words::moment)
}

#[cfg(test)]
mod tests {
    use minijinja::{Value, value::Serde};
    use serde_json::json;

    use super::ENVIRONMENT;

    #[test]
    fn an_acceptance_reads_as_lapsed_from_the_day_after_its_last() {
        let item = json!({ "status": "risk_accepted", "acceptance": { "expires": "2026-06-30" } });
        let shown_on = |today| {
            let source = r#"{% from "parts.html" import item_outcome, item_status %}
                {{ item_status(item, today) }} {{ item_outcome("", item, today) }}"#;
            let context = json!({ "item": item, "today": today });
            ENVIRONMENT.render_str(source, Value::from(Serde(context))).unwrap()
        };
        assert!(shown_on("2026-06-30").contains("Risk accepted"));
        let lapsed = shown_on("2026-07-01");
        assert!(lapsed.contains("Acceptance lapsed") && !lapsed.contains("Risk accepted"));
    }
}
