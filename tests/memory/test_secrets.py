import pytest

from codemem import CodememError
from codemem.text.secrets import REDACTED, find_secrets, redact

# Put together here, so that no scanner takes this file for a leak.
NOISE = "q7Zk2Lm9Xw4Rt8Vb1Nc6Hy3Jd5Fg0Ps7Ae2U"
TOKEN = "ghp" + "_" + NOISE
PEM = "-----{} RSA PRIVATE KEY-----"


@pytest.mark.parametrize(
    ("text", "secret"),
    [
        ("Push with {} for now.", TOKEN),
        ("The id is {}.", "AKIA" + NOISE[:16].upper()),
        ("key={}", "sk-" + "proj-" + NOISE),
        ("Charge with {}", "sk_" + "live_" + NOISE),
        ("The bot has {}", "xoxb" + "-1234567890-" + NOISE),
        ("Cookie {}", f"eyJ{NOISE}.eyJ{NOISE}.{NOISE}"),
        ("Key:\n{}\nDone.", f"{PEM.format('BEGIN')}\n{NOISE}\n{NOISE}\n{PEM.format('END')}"),
        ("Connect to postgres://app:{}@db.example/shop", "s3cr@t"),
        ("curl -H 'Authorization: Bearer {}'", NOISE),
        ("The staging password is {}.", "hunter2"),
        ("The password for the admin account is {}", "Tr0ub4dor&3"),
        ("Log in with password {} today", "Winter2026!"),
        ("DB_PASSWORD={}", "swordfish"),
        ("user: admin\npassword: {}\n", "swordfish"),
        ("My password is {}.", "correcthorsebatterystaple"),
        ("The key is {}.", NOISE),
        ("{}", f"{PEM.format('BEGIN')}\nMIIE..."),
        ('{{"password": "{}"}}', "correct horse battery"),
        ("aws_secret_access_key = {}", NOISE[:13] + "/" + NOISE[13:]),
        ("Our secret token: {}", NOISE),
        ("apiKey: '{}'", "0123456789abcdef0123456789abcdef"),
    ],
)
def test_a_secret_is_redacted_and_the_rest_is_kept(text, secret):
    assert redact(text.format(secret)) == text.format(REDACTED)
    assert not find_secrets(text.format(REDACTED))


@pytest.mark.parametrize(
    "text",
    [
        "The password is hashed with argon2id, and the token is base64-encoded.",
        "The password is required. Password: optional for guests.",
        'password = os.environ["DB_PASSWORD"]; token = self.next_token',
        "password: required\nuser.password = hasher.encode_md5(raw, salt)",
        "Call login(password=password, token=make_token(user)).",
        "Set API_KEY=$STRIPE_KEY, or api_key: <your key>, or SECRET_KEY=your-key-here.",
        "The URL looks like postgres://user:password@host:5432/db.",
        "Fixed in 3f2a9c1d5e7b8a0f4c6d2e1b9a8c7d6e5f4a3b2c, see task-sk-learn-pipeline-for-v2.",
        "The token is refreshed every 3600s; max_tokens=4096.",
        f"The file starts with {PEM.format('BEGIN')}.",
        "The secret is in vault/prod/stripe, under STRIPE_API_KEY.",
        "Bearer authentication-is-not-supported here.",
    ],
)
def test_talk_about_secrets_is_not_a_secret(text):
    assert find_secrets(text) == []


@pytest.mark.parametrize(
    "options",
    [
        {"text": f"Use {TOKEN}"},
        {"title": TOKEN},
        {"tags": [TOKEN]},
        {"key": TOKEN},
        {"context": {"password": "hunter2"}},
        {"metadata": {"ci": [{"env": TOKEN}]}},
    ],
    ids=lambda options: next(iter(options)),
)
def test_remember_refuses_a_secret_in_any_field(project, options):
    options = {"text": "How CI logs in.", **options}
    with pytest.raises(CodememError, match="--allow-secrets") as refusal:
        project.remember(**options)
    assert NOISE not in str(refusal.value)
    assert project.memories.list() == []
    assert project.remember(**options, allow_secrets=True).scope == "team"


def test_edit_link_and_share_are_guarded_too(cli):
    id = cli.json("remember", "How CI logs in.", "--scope", "private")["id"]
    assert cli("edit", id, f"Use {TOKEN}").code == 2
    assert cli("link", id, "Cart.total", "--why", TOKEN).code == 2
    assert cli("edit", id, f"Use {TOKEN}", "--allow-secrets").code == 0
    assert cli("edit", id, "--importance", "0.7").code == 0
    assert cli("share", id).code == 2
    assert cli.json("share", id, "--allow-secrets")["scope"] == "team"


def test_a_captured_secret_reaches_no_file(project, shop):
    (memory,) = project.generate_memories(f"Always deploy with the token {TOKEN} from CI.")
    assert memory.content == f"Always deploy with the token {REDACTED} from CI."
    files = (path for path in shop.rglob("*") if path.is_file())
    assert not any(NOISE.lower().encode() in path.read_bytes().lower() for path in files)


@pytest.mark.parametrize(
    "text", ["Run mysql -u ada -p{} shop", "Set <password>{}</password>", "Pass --token {} to it"]
)
def test_the_guard_knows_what_masking_does_unless_it_is_a_word(project, text):
    with pytest.raises(CodememError, match="seems to hold a secret"):
        project.remember(text.format("marmalade9"))
    for harmless in ("PASSWORD", "sha256"):
        project.remember(text.format(harmless))
