//! Prompts and tool payloads expire by policy, and by default never.

use attesta_testkit::Attesta;
use serde_json::json;

use super::{case::Case, erasure::with_a_model};

fn expire(case: &Case, policy: &str) -> serde_json::Value {
    case.attesta.write("home/config/retention.yml", policy);
    case.attesta.json(&["expire"])
}

fn expires_by_its_own_tenants_policy_alone(attesta: Attesta, has_prompts: bool) {
    let (case, nothing) =
        (Case::at_gaps(attesta), json!({ "assessments": 0, "runs": 0, "prompts": 0 }));
    assert_eq!(case.attesta.json(&["expire"]), nothing);
    assert_eq!(expire(&case, "# Nothing yet\n"), nothing);
    let others =
        "tenants:\n  default: { expire_after_days: 1 }\n  acme: { expire_after_days: 0 }\n";
    assert_eq!(expire(&case, others), nothing);
    let before = case.verify(&[&case.id]);
    assert!(before["payloads"].as_u64() > Some(20));

    let at_once = "tenants:\n  default: { expire_after_days: 0 }\n";
    let expired = expire(&case, at_once);
    assert_eq!((&expired["runs"], expired["prompts"] != 0), (&before["runs"], has_prompts));
    assert_eq!(expire(&case, at_once), nothing);
    assert_eq!(case.verify(&[&case.id])["payloads"], 0);
    assert!(case.text("history", &["--type", "expired"]).contains("Retention removed"));
    assert!(case.json("why", &[&case.control])["runs"][0]["calls"][0]["input_hash"].is_string());
    case.approve_to_the_end();
    case.assert_intact();

    case.attesta.write("home/config/retention.yml", "tenants:\n  default: { days: 3 }\n");
    assert!(case.attesta.refused(&["expire"]).contains("expire_after_days"));
}

#[test]
fn prompts_and_payloads_expire_and_their_hashes_stay() {
    expires_by_its_own_tenants_policy_alone(with_a_model(), true);
}

mod servers {
    #[test]
    #[ignore = "needs Postgres"]
    fn payloads_expire_in_postgres() {
        super::expires_by_its_own_tenants_policy_alone(super::super::case::on_postgres(), false);
    }
}
