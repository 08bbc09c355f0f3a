//! Divides any JSON into parts of the same shape. Lists break between their items. Only an item
//! that is too large by itself is divided, and each of its parts repeats its short fields.

use serde_json::{Map, Value};

/// Weights are in quarters of a token.
const TOKEN: usize = 4;
const SEPARATOR: usize = 2;
/// With less room than this, as deep within a value, its parts are stretches of its JSON text.
const LEAST_ROOM: usize = 64 * TOKEN;
const MOST_EMPTY_LISTS: usize = 16;
const LONGEST_LIST_NAME: usize = 64;

/// At least one. Each has all of the output's lists, though some may be empty.
pub(super) fn pages(output: Value, tokens: usize) -> Vec<Value> {
    let lists = output.as_object().into_iter().flatten();
    let lists = lists.filter(|(name, it)| it.is_array() && name.len() <= LONGEST_LIST_NAME);
    let lists: Vec<_> = lists.take(MOST_EMPTY_LISTS).map(|(name, _)| name.clone()).collect();
    let mut pages = parts(output, tokens * TOKEN);
    for page in pages.iter_mut().filter_map(Value::as_object_mut) {
        for name in &lists {
            page.entry(name).or_insert(Value::Array(Vec::new()));
        }
    }
    pages
}

/// Tokenizers join Latin letters, but seldom digits, signs or the letters of other scripts.
fn letter_weight(letter: char) -> usize {
    match letter {
        'a'..='z' | ' ' => 1,
        'A'..='Z' => 2,
        '\n' | '"' | '\\' => 2 * TOKEN,
        '\0'..='\x1f' => 4 * TOKEN,
        _ => [TOKEN, 3, 6, 12][letter.len_utf8() - 1],
    }
}

fn text_weight(text: &str) -> usize {
    text.chars().map(letter_weight).sum::<usize>() + SEPARATOR
}

fn field_weight(name: &str, value: &Value) -> usize {
    text_weight(name) + weight(value) + 2 * SEPARATOR
}

fn weight(value: &Value) -> usize {
    match value {
        Value::String(text) => text_weight(text),
        Value::Array(items) => TOKEN + items.iter().map(|it| weight(it) + SEPARATOR).sum::<usize>(),
        Value::Object(fields) => {
            TOKEN + fields.iter().map(|(name, it)| field_weight(name, it)).sum::<usize>()
        }
        // As `f32`, so that reading it back from the record cannot move a page's end.
        Value::Number(number) => text_weight(&(number.as_f64().unwrap_or(0.0) as f32).to_string()),
        _ => TOKEN,
    }
}

fn parts(value: Value, room: usize) -> Vec<Value> {
    if weight(&value) <= room {
        return vec![value];
    }
    let is_roomy = |name: &String| text_weight(name) < room / 4;
    match value {
        Value::String(text) => stretches(&text, room),
        Value::Array(items) if room >= LEAST_ROOM => {
            let items = items.into_iter().flat_map(|item| parts(item, room - 2 * TOKEN));
            let lots = packed(items.map(|item| (weight(&item) + SEPARATOR, item)), room - TOKEN);
            lots.into_iter().map(Value::Array).collect()
        }
        Value::Object(fields) if room >= LEAST_ROOM && fields.keys().all(is_roomy) => {
            object_parts(fields, room - TOKEN)
        }
        other => stretches(&other.to_string(), room),
    }
}

fn object_parts(fields: Map<String, Value>, whole: usize) -> Vec<Value> {
    let mut fields: Vec<_> =
        fields.into_iter().map(|(name, it)| (field_weight(&name, &it), name, it)).collect();
    // What describes the answer is light, and so comes before its rows.
    fields.sort_by(|left, right| (left.0, &left.1).cmp(&(right.0, &right.1)));
    let (mut repeated, mut room, mut divided) = (Map::new(), whole, Vec::new());
    for (weight, name, value) in fields {
        if !value.is_array() && !value.is_object() && weight + whole * 7 / 8 <= room {
            room -= weight;
            repeated.insert(name, value);
        } else {
            divided.push((weight, name, value));
        }
    }
    // The first part leaves room for the light fields, so that it has rows too.
    let light = divided.iter().scan(0, |sum, (weight, ..)| {
        *sum += weight;
        Some(*sum)
    });
    let light = light.take_while(|sum| *sum <= room / 4).last().unwrap_or(0);
    let mut pieces = Vec::new();
    for (_, name, value) in divided {
        let named = text_weight(&name) + 2 * SEPARATOR;
        for (at, part) in parts(value, room - light - named).into_iter().enumerate() {
            // Two parts of one field cannot share an object.
            pieces.push((at > 0, field_weight(&name, &part), name.clone(), part));
        }
    }
    let (mut objects, mut left) = (Vec::<Map<_, _>>::new(), 0);
    for (continues, weight, name, part) in pieces {
        if continues || weight > left {
            objects.push(repeated.clone());
            left = room;
        }
        left = left.saturating_sub(weight);
        objects.last_mut().expect("the first piece finds no room").insert(name, part);
    }
    objects.into_iter().map(Value::Object).collect()
}

fn stretches(text: &str, room: usize) -> Vec<Value> {
    let lots = packed(text.chars().map(|it| (letter_weight(it), it)), room - SEPARATOR);
    lots.into_iter().map(|letters| String::from_iter(letters).into()).collect()
}

fn packed<T>(weighed: impl Iterator<Item = (usize, T)>, room: usize) -> Vec<Vec<T>> {
    let (mut lots, mut left) = (Vec::<Vec<T>>::new(), 0);
    for (weight, item) in weighed {
        match lots.last_mut().filter(|_| weight <= left) {
            Some(lot) => lot.push(item),
            None => {
                lots.push(vec![item]);
                left = room;
            }
        }
        left = left.saturating_sub(weight);
    }
    lots
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn any_shape_fits_and_loses_nothing() {
        let long = "ж".repeat(20_000);
        let deep = (0..100).fold(json!(long), |inner, _| json!({ "id": 1, "in": [inner] }));
        let wide: Map<_, _> = (0..5000).map(|at| (format!("k{at}"), json!("ж"))).collect();
        let rows = json!({ "version": 1, "rows": vec![json!({ "text": "жж" }); 5000] });
        for whole in [json!(long), json!({ &long: 1 }), deep, wide.into(), rows] {
            let letters = |it: &Value| it.to_string().matches('ж').count();
            let parts = parts(whole.clone(), 4000);
            assert!(parts.len() > 1 && parts.iter().all(|part| weight(part) <= 4000));
            // Short fields are repeated.
            assert!(parts.iter().map(letters).sum::<usize>() >= letters(&whole));
        }
    }

    #[test]
    fn rows_stay_whole_and_in_order_and_a_huge_one_keeps_its_id() {
        let mut rows: Vec<_> = (0..300).map(|id| json!({ "id": id, "list": [1, 2] })).collect();
        let output = json!({ "version": 3, "notes": ["One"], "rows": rows });
        let pages = pages(output, 1000);
        assert!(pages.iter().all(|page| page["version"] == 3 && page["rows"] != json!([])));
        assert_eq!(json!([pages[0]["notes"], pages[1]["notes"]]), json!([["One"], []]));
        let joined = pages.iter().flat_map(|page| page["rows"].as_array().unwrap());
        assert!(joined.eq(&rows));

        rows[0]["list"] = (0..2000).collect();
        let pages = super::pages(json!({ "rows": rows }), 1000);
        let first = pages.iter().flat_map(|page| page["rows"].as_array().unwrap());
        let first =
            first.filter(|row| row["id"] == 0).flat_map(|it| it["list"].as_array().unwrap());
        assert!(first.eq(rows[0]["list"].as_array().unwrap()));
    }
}
