//! Which role usually owns a domain.

/// By a word of the domain's name, so that it holds across catalogs. The first match wins.
const OWNERS: &[(&str, &[&str])] = &[
    ("Security lead", &["governance", "awareness", "threat", "incident", "monitoring"]),
    ("Privacy lead", &["privacy"]),
    ("Compliance lead", &["compliance", "risk", "assurance"]),
    ("People lead", &["human", "people", "personnel"]),
    ("Facilities lead", &["physical", "facilities"]),
    ("Procurement lead", &["third-party", "supplier", "vendor"]),
    ("Engineering lead", &["development", "engineering", "change", "web", "embedded", "crypto"]),
    ("Operations lead", &["continuity", "capacity", "resilience", "project"]),
    ("IT lead", &["asset", "access", "authentication", "endpoint", "mobile", "maintenance"]),
    ("Infrastructure lead", &["cloud", "network", "configuration", "vulnerability"]),
];

pub fn role(domain: &str) -> &'static str {
    let domain = domain.to_lowercase();
    let owner = OWNERS.iter().find(|(_, words)| words.iter().any(|word| domain.contains(word)));
    owner.map_or("Security lead", |(role, _)| role)
}
