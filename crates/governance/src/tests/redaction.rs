//! Secrets are generated as the test runs, so that the repository holds none for a scanner to flag.

use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use serde_json::json;

use crate::{MASK, redact, redact_json};

const ALPHANUMERIC: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
const BASE32: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567";
const HEX: &str = "0123456789abcdef";

const PROSE: &str = r#"Password: at least 12 characters
**Password:** minimum 14 characters, with MFA
| Password | 12-character minimum | Token | FIDO2 |
Password: Complex
Passwords: 1Password or another approved manager
Password: 1Password vault, shared with nobody
Secret: information whose disclosure would cause serious damage.
Classification is Secret: need-to-know applies.
Token: YubiKey or similar. The token is revoked within 24 hours.
Encryption key: AES-256-GCM, rotated yearly. The private key is RSA-2048.
API key: rotated every 90 days. The password is 16-characters long.
Bearer tokens expire, and the bearer of a badge is responsible for it.
Authorization: Basic training is required first.
password_min_length=12 PasswordAuthentication=no token_lifetime=3600s
password = ${DB_PASSWORD} and api_key=<your key> and token: "{{ vault_token }}"
require_password: true
"password": "must be at least 12 characters"
Reset your password: https://id.example.com/reset?step=2
Credentials: [Access policy](access-2024.md)
Our risk-based-approach-to-vendor-management covers ASIA and ssh://git@example.com:22/a@b.
Last change of the master key: 2026-03-31
A key file starts with -----BEGIN RSA PRIVATE KEY----- and is never emailed.
SHA-256 e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"#;

struct Maker(StdRng);

impl Maker {
    fn of(&mut self, alphabet: &str, length: usize) -> String {
        (0..length).map(|_| char::from(*alphabet.as_bytes().choose(&mut self.0).unwrap())).collect()
    }

    fn random(&mut self, length: usize) -> String {
        self.of(ALPHANUMERIC, length)
    }

    /// Secrets that are known by their shape, wherever they stand.
    fn shaped(&mut self) -> Vec<String> {
        let prefixes = [
            ("ghp_", 36),
            ("github_pat_11", 70),
            ("glpat-", 20),
            ("xoxb-2048-", 36),
            ("sk-", 48),
            ("sk-proj-", 100),
            ("sk-ant-api03-", 90),
            ("sk_live_", 24),
            ("whsec_", 32),
            ("npm_", 36),
            ("hf_", 34),
            ("AIza", 35),
            ("GOCSPX-", 28),
            ("ya29.", 120),
            ("hvs.", 90),
        ];
        let mut all: Vec<_> =
            prefixes.map(|(it, length)| it.to_owned() + &self.random(length)).into();
        let lines = [(); 5].map(|()| self.random(64));
        let key = |kind, end| {
            format!("-----BEGIN {kind}-----{end}{}{end}-----END {kind}-----", lines.join(end))
        };
        all.extend([
            format!("AKIA{}", self.of(BASE32, 16)),
            format!("SUA{}", self.of(BASE32, 55)),
            format!("attesta_default.{}", self.of("0123456789abcdef", 64)),
            format!("SG.{}.{}", self.random(22), self.random(43)),
            format!("eyJ{}.eyJ{}.{}", self.random(33), self.random(80), self.random(43)),
            key("RSA PRIVATE KEY", "\n"),
            key("PRIVATE KEY", "\\n"),
            key("OPENSSH PRIVATE KEY", " "),
            format!("-----BEGIN EC PRIVATE KEY-----\r\n{}", lines.join("\r\n")),
        ]);
        all
    }

    /// Secrets that only a label gives away.
    fn plain(&mut self) -> Vec<String> {
        let word = *["Summer", "hunter", "Welcome", "Tr0ubador"].choose(&mut self.0).unwrap();
        vec![
            self.random(24),
            self.of(HEX, 40),
            format!("{}+{}==", self.random(20), self.random(21)),
            format!("{}-{}-4{}", self.of(HEX, 8), self.of(HEX, 4), self.of(HEX, 12)),
            format!("{word}{}!", self.0.random_range(10..3000)),
            format!("{}#{}&{}", self.random(4), self.random(5), self.random(3)),
        ]
    }
}

const LABELS: &str = r#"api_key=§
token=§
password=§
export AWS_SECRET_ACCESS_KEY="§"
DB_PASS='§'
  client_secret: §
{"refreshToken": "§", "user": "svc"}
{\"password\":\"§\"}
Password: § (change it after the first login)
**API key:** `§`
| Admin password | § |
The admin password is § until Friday.
Server=db;User Id=svc;Pwd=§;Encrypt=true
https://example.com/hook?access_token=§&page=2
postgres://svc:§@db.example.com/app
Authorization: Bearer §
Authorization: Basic §
curl -H "X-Api-Key: §" https://example.com
mysql --password § app
<password>§</password>
:secret_key_base => "§",
AccountKey=§;EndpointSuffix=example.com"#;

#[test]
fn generated_secrets_are_masked_and_their_surroundings_kept() {
    let mut maker = Maker(StdRng::seed_from_u64(7));
    let mut cases = Vec::new();
    for _ in 0..20 {
        for frame in ["§", "Use (§), then log in.", "«§»"] {
            cases.extend(maker.shaped().into_iter().map(|secret| (frame, secret)));
        }
        for frame in LABELS.lines() {
            cases.extend(maker.plain().into_iter().map(|secret| (frame, secret)));
        }
    }
    let mut wrong = Vec::new();
    for (frame, secret) in &cases {
        let text = frame.replace('§', secret);
        if redact(&text) != frame.replace('§', MASK) {
            wrong.push(format!("{text} -> {}", redact(&text)));
        }
    }
    assert_eq!(cases.len(), 4080);
    assert!(wrong.is_empty(), "{} wrong: {:#?}", wrong.len(), &wrong[..wrong.len().min(20)]);
}

#[test]
fn plain_words_are_secrets_in_configuration() {
    for frame in ["password=§", "db_password: §", "passphrase: \"§\""] {
        assert_eq!(redact(&frame.replace('§', "swordfish")), frame.replace('§', MASK));
    }
    assert_eq!(redact("passphrase: 'correct horse staple'"), format!("passphrase: '{MASK}'"));
}

#[test]
fn prose_about_secrets_survives() {
    let changed: Vec<_> = PROSE.lines().filter(|it| redact(it) != *it).map(redact).collect();
    assert!(changed.is_empty(), "{changed:#?}");
    assert_eq!(redact(PROSE), PROSE);
}

#[test]
fn the_name_of_an_algorithm_or_a_product_is_no_secret() {
    let names = "ECDSA-P256 ChaCha20-Poly1305 XChaCha20 YubiKey5 YubiKey5C AES-256-GCM secp256r1 \
                 RSA-4096-OAEP Curve25519 HMAC-SHA256 ML-KEM-768 BLAKE2b";
    for name in names.split(' ') {
        for text in [format!("The signing key is {name}."), format!("Encryption key: {name}")] {
            assert_eq!(redact(&text), text);
        }
    }
    assert_eq!(redact("Token: YubiKey5!x9Q"), format!("Token: {MASK}"));
}

#[test]
fn any_jumble_is_redacted_to_a_fixed_point() {
    let mut maker = Maker(StdRng::seed_from_u64(11));
    let fragments = "password|token|=|: | |\"|'|\\|\n|é|“|://|@|&|;|**|Bearer |</| is |$|\t";
    let mut parts: Vec<_> = fragments.split('|').chain([MASK]).map(str::to_owned).collect();
    parts.extend(maker.plain());
    parts.extend(maker.shaped().into_iter().step_by(7));
    for _ in 0..5000 {
        let text: String = (0..12).map(|_| parts.choose(&mut maker.0).unwrap().as_str()).collect();
        let once = redact(&text);
        assert_eq!(redact(&once), once, "{text}");
    }
}

#[test]
fn json_is_redacted_by_key_and_by_content() {
    let token = Maker(StdRng::seed_from_u64(3)).shaped().remove(0);
    let mut value = json!({
        "user": { "Password": "swordfish", "passcode": 482913, "password_policy": "strict" },
        "log": [format!("sent {token}")],
        "seen": { token: true },
        "input_tokens": 120000,
        "secret": "must not be shared",
    });
    assert!(redact_json(&mut value));
    let expected = json!({
        "user": { "Password": MASK, "passcode": MASK, "password_policy": "strict" },
        "log": [format!("sent {MASK}")],
        "seen": { MASK: true },
        "input_tokens": 120000,
        "secret": "must not be shared",
    });
    assert_eq!(value, expected);
    assert!(!redact_json(&mut value));
}
