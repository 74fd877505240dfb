"""What is taken for a secret. Each `@@` is one, and is a word that no shape gives away."""

import pytest

from codemem.indexer.registry import BY_LANGUAGE
from codemem.indexer.source import masked_source
from codemem.text.masking import blotted, masked

IN_CODE = [
    'DB_PASSWORD = "@@"',
    "connect(user='ada', password='@@')",
    'def connect(name: str = "ada", password: str | None = "@@"): ...',
    'api_key: SecretStr = SecretStr("@@")',
    'SECRET_KEY = (\n    "@@"\n    "@@"\n)',
    'API_KEYS = ["@@", "@@"]',
    'settings["client_secret"] = b"@@"',
    'os.getenv("DB_PASSWORD", "@@")',
    'if password == "@@": ...',
    'const token = process.env.TOKEN ?? "@@";',
    "const options = { accessToken: `@@`, retries: 3 };",
    "$config = ['db_pass' => '@@'];",
    "define('DB_PASSWORD', '@@');",
    '#define WIFI_PSK "@@"',
    'static char password[] = "@@";',
    'const apiKey string = "@@"',
    'signingKey := []byte("@@")',
    'static API_TOKEN: &str = "@@";',
    'source.setPassword("@@");',
    '  config.password "@@"',
    'options = [("user", "ada"), ("password", "@@")]',
    'const password = <string>"@@";',
    '\tPassword string `env:"PASS" default:"@@"`',
    'password.equals("@@")',
    'Open("Server=db;Password=@@;Pooling=true")',
    'get("https://example.com/items?page=2&access_token=@@")',
    'URL = "postgres://ada:@@@db/shop"',
    'sql.Open("mysql", "ada:@@@tcp(db)/shop")',
    'run("deploy --password @@ --fast")',
    """body = '{"password": "@@"}'""",
    r'body = "{\"password\": \"@@\"}";',
    '# password = "@@"',
    'public string ApiKey { get; set; } = "@@";',
    'ENV.fetch("API_KEY") { "@@" }',
    'get(url, auth=("ada", "@@"))',
    'headers = {"Authorization": "Bearer @@"}',
    '@Value("${db.password:@@}")',
    'std::string password{"@@"};',
    "mailer({ user: 'ada', pass: '@@' })",
    '"jdbc:oracle:thin:ada/@@@db"',
    'f"postgres://ada:@@@{host}/shop"',
    'password = os.environ["PASSWORD_1"] if live else "@@"',
    'const password = mode === "live1" ? "@@" : "@@";',
    "const dbPassword = process.env.DB\n  || '@@';",
    'password = os.environ.get("first1") or "@@"',
    'password = os.getenv("first1", "@@")',
    'let password = env::var("first1").unwrap_or("@@".to_string());',
    'env::var("DB_PASSWORD").unwrap_or_else(|_| "@@".into())',
    'user, password = name, "@@"',
    'const [password, user] = ["@@", "adalovelace"];',
    'PASSWORDS = {\n    "first1": "@@",\n    "second2": "@@",\n}',
    "$passwords = array('first1' => '@@');",
    'var apiKeys = map[string]string{"first1": "@@"}',
    'List<String> apiKeys = List.of("@@", "@@");',
    'smtp.login("adalovelace", "@@")',
    'await login(page, user, "@@")',
    'new NetworkCredential(user, "@@")',
    'DriverManager.getConnection(url, "adalovelace", "@@")',
    'jwt.sign(payload, "@@")',
    'builder.setApiKey("@@")',
    'set :password, "@@"',
    'mapOf("password" to "@@")',
    'strcpy(password, "@@");',
    'func password() string { return "@@" }',
    'parser.add_argument("--password", default="@@")',
    'flag.String("password", "@@", "what to log in with")',
    'auto password = u8"@@";',
    'password = _T("@@");',
    'var password = $"@@";',
    "const password = String.raw`@@`;",
    'const SECRET: [u8; 9] = *b"@@";',
    'local password <const> = "@@"',
    'db:set_password "@@"',
    '@password "@@"',
    r'def connect(password \\ "@@")',
    'config :shop, secret_key_base: ~s"@@"',
    'Map("password" -> "@@")',
    'val password by lazy { "@@" }',
    '<Login password={"@@"} />',
]
ELSEWHERE = [
    "| `DB_PASSWORD` | `@@` | Rotated |",
    "| User | Password | Role |\n|---|---|---|\n| adalovelace | @@ | admin |",
    "user,password\nadalovelace,@@",
    "passwords:\n  - @@\n  - @@",
    "INSERT INTO users (name, password) VALUES ('adalovelace', '@@');",
    "**Password:** @@",
    'ConvertTo-SecureString "@@" -AsPlainText',
    '<input type="password" value="@@">',
    "export STRIPE_KEY=@@",
    'curl -H "X-Api-Key: @@" https://example.com',
    "echo @@ | docker login --password-stdin",
    "openssl rsa -passin pass:@@",
    "keytool -storepass @@",
    "htpasswd -cb users ada @@",
    "<key>ApiKey</key>\n<string>@@</string>",
    '<setting value="@@" name="password"/>',
    "<param-name>password</param-name><param-value>@@</param-value>",
    "export DB_PASSWORD=@@",
    "PGPASSWORD='@@' psql shop",
    ": ${PW:-@@}",
    "mysql -u ada -p@@ shop",
    "sshpass -p @@ ssh host",
    "docker login -u ada -p @@ registry",
    "redis-cli -a @@ ping",
    "curl -u ada:@@ https://example.com",
    'curl -H "Authorization: Bearer @@" https://example.com',
    'RUN echo "root:@@" | chpasswd',
    "ENV API_TOKEN @@",
    "ARG NPM_TOKEN=@@ MODE=fast",
    "<password>@@</password>",
    "<db:password>\n  <![CDATA[@@]]>\n</db:password>",
    '<Resource username="ada" password="@@"/>',
    '<add key="ApiKey" value="@@"/>',
    '<property name="hibernate.password">@@</property>',
    "<name>db.password</name>\n<value>@@</value>",
    "- name: DB_PASSWORD\n  value: @@",
    "password: |\n  @@\nuser: ada",
    "  secret: @@ # rotated",
    "password = @@ # rotated",
    "requirepass @@",
    "machine example.com login ada password @@",
    'variable "db_password" {\n  default = "@@"\n}',
    "private_key = <<EOF\n@@\nEOF",
    "CREATE USER ada IDENTIFIED BY '@@';",
    "ALTER ROLE ada PASSWORD '@@';",
    "ALTER ROLE ada PASSWORD E'@@';",
    'docker login --password-stdin <<< "@@"',
    "print $$;\nconnect(password => qq{@@})",
    "$password = @'\n@@\n'@",
    "password = ''\n  @@\n'';",
]
WITHOUT_PLAIN_QUOTES = [
    ("ruby", "password = %q(@@)"),
    ("ruby", "connect(password: ENV['DB'] || %Q|@@|)"),
    ("ruby", "connect(name: %q(O'Hara), password: %q(@@))"),
    ("ruby", "smtp.login(name, %{@@})"),
    ("ruby", "API_KEYS = [\n  %q(@@),\n  %q<@@>\n]"),
    ("ruby", "connect(password: <<-'TEXT'.strip, retries: 1)\n  @@\n  TEXT"),
    ("ruby", "settings = <<~YAML\n  user: ada\n  password: @@\nYAML"),
    ("ruby", "=begin\npassword=@@\n=end"),
    ("php", "$password = <<<EOT\n@@\nEOT;"),
    ("lua", "local password = [[@@]]"),
    ("lua", 'log("[[")\ndb:setPassword([==[\n@@\n]==])'),
    ("lua", "-- https://example.com/?token=@@"),
    ("elixir", "@api_key ~S|@@|"),
    ("cpp", 'auto password = u8R"end(@@)end";'),
    ("rust", 'let url = r#"a"b\nPassword=@@;"#;'),
    ("swift", 'let password = #"@@"#'),
    ("csharp", 'var source = @"Server=db;\nPassword=@@;";'),
    ("shell", "PASSWORD=$(cat <<EOF\n@@\nEOF\n)"),
    ("shell", "deploy --password $'@@'"),
    ("sql", "ALTER ROLE ada PASSWORD $text$@@$text$;"),
    ("terraform", "password = <<-EOT\n  @@\n  EOT"),
]
RANDOM = [
    'secret = {"live": "@@", "kind": "shared"}',
    'if "@@" == password: ...',
    'STRIPE_KEY = "@@"',
    "# The password is @@",
    'URL = "https://@@@example.com/shop.git"',
    'URL = "https://example.com/blob?sig=@@"',
]
HARMLESS_CODE = [
    'key: str = ""',
    'password: str = ""',
    "password: SecretStr",
    "login(password=hashed1, token=token)",
    'sorted(rows, key="name")',
    'STORAGE_KEY = "theme"',
    'TOKEN_URL = "/api/v2/token"',
    'ACCESS_TOKEN = "access_token"',
    'PASSWORD = os.environ["DB_PASSWORD"]',
    'password_variable = "DB_PASSWORD"',
    'INVALID_TOKEN = "This token has expired."',
    'token = f"Bearer {sign(user)}"',
    'log("token: " + describe(token) + " is old")',
    'fields = ("password", "email")',
    'class Token:\n    """One word."""',
    'if token == "(": ...',
    'TOKEN_TTL = "30min"',
    '<Login :token="readToken()" @reset-password="reset" />',
    'if token == "not in": ...',
    """<input name="set-password" value="{% translate 'Save' %}">""",
    'post "/login/reset_password" => "login#reset"',
    'url = "/feed?token=#{user.token}"',
    "'reset_password' => 'Změnit heslo',",
    'urls = [path("reset/<str:token>/", reset), path("users/<int:id>/", show)]',
    '<input type="password" name="confirmation">',
    'Cookie{Name: "auth-token", Value: c.token}',
    'form = {"token": token1}',
    "`UPDATE users SET api_token=$17, name=$18`",
    'PASSWORD_HASHERS = ["auth.hashers.Argon2Hasher"]',
    'labels = { password: "label.password", credentials: "omit", jsonwebtoken: "^9.0.2" }',
    'password = form["field1"] or ask("Prompt1")',
    'password: { type: "hidden", widget: "PasswordInput" }',
    'const resetPassword = (user) => user ? "first1" : "second2"',
    'connect(password, mode="fast1")',
    'login(user, "/home")',
    'PASSWORDS = {"table": "password_resets", "sent": "We have sent a link."}',
]
HARMLESS_ELSEWHERE = [
    "| `DB_PASSWORD` | required | What the database asks for |",
    "export DB_PASSWORD=$PASSWORD",
    'TOKEN="$(vault read token)"',
    "ENV API_TOKEN ${API_TOKEN}",
    "<password>${env.PASSWORD}</password>",
    "password = var.db_password",
    "let token = lexer.next()",
    "Reset your password often.",
    "Token refresh",
    "password validators.",
]


@pytest.mark.parametrize(
    ("text", "secret", "is_code"),
    [(text, "marmalade", True) for text in IN_CODE]
    + [(text, "marmalade", False) for text in ELSEWHERE]
    + [('password = "@@"', odd, True) for odd in ("a{b}cd", "mar(malade", "%marmalade")]
    + [("PASSWORD=@@", odd, False) for odd in (r"mar\ malade", "mar;malade")]
    + [('STRIPE_KEY = "@@"', "hunter2", True)]
    + [(text, "x7Kq2Lm9Zp4Rt8Vw", True) for text in RANDOM],
)
def test_only_the_secret_goes(text, secret, is_code):
    planted = text.replace("@@", secret)
    assert masked(planted, is_code=is_code) == text.replace("@@", "[redacted]")


@pytest.mark.parametrize(("language", "text"), WITHOUT_PLAIN_QUOTES)
def test_a_secret_goes_from_any_kind_of_string(language, text):
    shown = masked_source(BY_LANGUAGE[language], text.replace("@@", "marmalade"))
    assert shown == text.replace("@@", "[redacted]")


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("python", "passwords = [[first], [second]]"),
        ("ruby", "token = count%(limit)"),
        ("ruby", "token = %(Bearer #{sign(user)})"),
        ("lua", 'password = "" -- asked for later'),
    ],
)
def test_what_is_no_string_or_no_secret_in_its_language_is_left_alone(language, text):
    assert masked_source(BY_LANGUAGE[language], text) == text


@pytest.mark.parametrize("text", HARMLESS_CODE)
def test_code_about_secrets_is_left_alone(text):
    assert masked(text, is_code=True) == text


@pytest.mark.parametrize("text", HARMLESS_ELSEWHERE)
def test_a_reference_to_a_secret_is_left_alone(text):
    assert masked(text) == text


def test_lines_keep_their_numbers():
    text = 'PASSWORD = """one\ntwo"""\nnext = 1'
    assert masked(text, is_code=True) == 'PASSWORD = """[redacted]\n"""\nnext = 1'


def test_blots_keep_every_byte_in_place():
    assert (
        blotted('é = 1; token = "sésame"'.encode()) == f'é = 1; token = "{chr(127) * 7}"'.encode()
    )
