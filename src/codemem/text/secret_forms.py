"""The ways in which a secret is written down, as patterns. They are compiled when first needed."""

from typing import NamedTuple


class Form(NamedTuple):
    """What stands around a secret's name."""

    before: str  # On its line. It ends where the name starts, and may look ahead at it.
    after: str


_STRING = (
    r'"""(?s:.*?)(?:"""|\Z)'
    r"|'''(?s:.*?)(?:'''|\Z)"
    r"""|"(?:\\.|[^"\\\n])*+"?|'(?:\\.|[^'\\\n])*+'?|`[^`]*+`?"""
)
STRING_OR_COMMENT = rf"(?=[\"'`#/])(?:{_STRING}|(?:#|//)[^\n]*|/\*(?s:.*?)(?:\*/|\Z))"
# The brackets of `R"(…)"` must stay, or it would not parse. `string_forms` reads it.
_PREFIX = r"""(?!\w{0,2}R"[^(\s"]*\()[~$*]?(?:[A-Za-z@]{1,2}#*|u8|raw|String\.raw)?"""
QUOTED = rf"{_PREFIX}(?P<string>{_STRING})"
NEXT_JOINED = rf"[\s\\+.]*+{QUOTED}"
NEXT_LISTED = rf"\s*+,\s*+{QUOTED}"

_END_OF_NAME = (
    r"""["'`][\])]?|\??[ \t]*:(?:[\w&'|?.<> ]|\[[\w,; .|]*\]){1,40}|[ \t]+<?\w+>?|\[\w*\]"""
)
_GIVEN = (
    r"[ \t]*(?:\{ get;[\w; ]*\} )?"
    r"(?:=\{|[:?!]?=+>?|\?\?=?|\|\|=?|\?:|(?<!<)<-|\\\\ |\bor\b|by lazy \{)[\s\\(]*+"
)
_WRAPPER = (
    r"(?:new |\[\])?[\w.:]*?(?:Secret\w*|String(?:Literal)?|from|byte|Some|Field|dedent|_T|TEXT)"
    r"\(\s*(?:default=)?|\$\(cat "
)
_WORD = r"""(?P<value>[^\s"'`;<\\]{1,500}(?<![},]))"""
_REST_OF_LINE = r"(?=[ \t]*(?:#|\n|\Z))"

BEFORE_A_STRING = (
    # An assignment, a pair or a comparison, with or without a type.
    Form(
        "",
        rf"""(?:(?:{_END_OF_NAME})?{_GIVEN}|["'`]?[ \t]*:[ \t]*)"""
        rf"(?P<list>\[\s*+)?(?:{_WRAPPER}|<string>)?",
    ),
    Form(r"#\s*define\s+", r"[ \t]+"),
    # `getenv("TOKEN", "…")`
    Form(
        r"""(?i)(?:env|get|set|put|define|fetch|header)\w*\(\s*["']""",
        r"""["'](?:,\s*(?:default=)?|\) \{ )""",
    ),
    # `setPassword("…")`
    Form("", r"(?:(?<=[Pp]assword)|\.equals)[({]\s*"),
    Form(r"(?i)\b(?=(?:\w+\.)*(?:set|with|client|api))", r"\(\s*"),
    # `set :password, "…"`, `let(:password) { "…" }` and `"password" to "…"`
    Form(r"\b(?:set |let!?\():", r"(?:, |\) \{ )"),
    Form('"', '" (?:to|->) '),
    # `config.password "…"`, `("password", "…")` among pairs, and a field's tag `default:"…"`
    Form(r"^\s*(?:@|\w+:)?(?=(?:\w+\.)*\w*(?:assword|secret|token|_key)$)", " "),
    Form(r"""(?:\[|\), )\(["'](?=\w*(?i:password|secret))""", r"""["'], (?=["'][^"'\n]*["']\))"""),
    Form(r"^\s*", r"[ \t]+string[ \t]+`[^`\n]{0,200}?\b(?:envD|d)efault:"),
    Form(r"""\b(?:strn?cpy\(|Map\.of\(")""", '"?, '),
    Form("", r"\(\)(?: string \{|:| \{)\s*return "),
    # An option's default, and that of a variable which is looked up.
    Form("", r"""["'](?:,[^()\n]{0,100}?\bdefault=|\)\.(?:unwrap_or|orElse)\w*\((?:\|_\| )?)"""),
    Form(r'\bflag\.String\("', '", '),
)
IN_ANY_TEXT = (
    # A variable of the shell, a part of a URL or a connection string, or JSON within a string.
    Form("", rf"""(?:\\?["'])?(?:[ ]?[:=][ ]?(?=\\")|=|:-)(?:\\")?{_WORD}"""),
    Form(r"(?<!\S)(?=-)", rf"""[ ]["']?(?!-){_WORD}"""),  # An option.
    Form(r"\$\{", r":(?![?+=-])(?P<value>[^\s}]{1,500})\}"),  # A default, as Spring writes it.
    Form(r"""-H ["']""", rf": {_WORD}"),
    Form(
        r"<(?:\w+:)?",
        r"(?: [^<>]{0,200})?>\s*(?:<!\[CDATA\[)?(?P<value>[^<]{1,5000}?)(?:\]\]>)?\s*</",
    ),
    # A name and a value that stand side by side, in XML, YAML or JSON.
    Form(
        r"""(?i)(?<![\w-])(?:param-)?(?:name|key)["']?\s*[=:>]\s*["']?""",
        r"""(?i)(?:["']?,?|</[\w-]+>)\s*+(?:["']?value["']?\s*[=:]\s*["']?"""
        r"""|>?\s*<(?:(?:param-)?value|string)>|>)(?P<value>[^"'<\n]{1,500})""",
    ),
)
OUTSIDE_CODE = (
    Form(r"^\s*(?:export )?", r"""=(?P<value>(?:\\.|[^\s"'`\\]){1,500}(?<!;))"""),
    Form("", rf"""["']?[ \t]*[:?+]?=[ \t]+(?!<<)(?P<value>[^\s"'`].{{0,500}}?){_REST_OF_LINE}"""),
    Form("", rf"""["']?:[ \t]+{_WORD}{_REST_OF_LINE}"""),
    Form(r"(?i)^\s*(?:ENV|set(?:env)?(?: -\w+)*)\s+", r"""[ \t]+["']?(?P<value>[^"'\n]+)"""),
    # A directive of a server, or a line of `.netrc`.
    Form(
        r"(?:^\s*|\blogin \S+ )(?=[a-z_-]*(?:pass|auth))",
        rf"[ \t]+{_WORD}(?<!\.)(?=[ \t]*(?:;|\n|\Z))",
    ),
    Form(r"(?i)\b(?=\w*pass)", r"""[ \t]+[EN]?["'](?P<value>[^"'\n]+)["']"""),
    Form(r"\*\*", rf"(?::\*\*|\*\*:) `?{_WORD}`?{_REST_OF_LINE}"),  # Markdown.
    Form('type="', r'"[^<>]{0,200}? value="(?P<value>[^"\n]+)"'),
    Form('variable "', r'"\s*\{[^{}]{0,500}?\bdefault\s*=\s*"(?P<value>[^"\n]+)"'),  # Terraform.
    Form(r"^ *", r":[ \t]*[|>][-+]?\n(?P<indent> +)(?P<value>.+(?:\n(?P=indent).*)*)"),  # YAML.
)


def _argument(call: str, position: int) -> str:
    """The string at a position among a call's arguments."""
    others = r"""\s*(?:"[^"\n]*"|'[^'\n]*'|[^,()"'\n]*(?:\(\))?),""" * position
    return rf"""{call}\({others}\s*b?["'](?P<value>[^\s"'/][^\s"']*)["']\s*[,)]"""


# Secrets that no name comes before, each with something that any match must hold.
UNNAMED = (
    ("login(", _argument("og[iI]n", 1)),
    ("login(", _argument("og[iI]n", 2)),
    ("signin", _argument("ignIn(?:With\\w+Password)?", 1)),
    ("authenticat", _argument("uthenticat(?:e|ion)", 1)),
    ("credential", _argument("redentials?", 1)),
    ("jwt.", _argument(r"jwt\.(?:sign|verify|encode|decode)", 1)),
    ("hmac", _argument(r"hmac\.new", 0)),
    ("hmac", _argument("createHmac", 1)),
    ("getconnection(", _argument("getConnection", 2)),
    ("new pdo(", _argument("new PDO", 2)),
    ("mysql", _argument("mysqli?(?:_connect)?", 2)),
    ("convertto-securestring", r"""(?i)-SecureString (?:-String )?["'](?P<value>[^"'\n]+)"""),
    ("mysql", r"""\bmysql\w* [^\n|;]{0,200}?(?<= )-p["']?(?P<value>[^\s"']+)"""),
    ("sshpass", r"""\bsshpass -p ?["']?(?P<value>[^\s"']+)"""),
    ("htpasswd -", r"""htpasswd -\w{0,9}b\w{0,9} \S+ \S+ ["']?(?P<value>[^\s"']+)"""),
    (" login ", r""" login [^\n|;]{0,200}?(?<= )-p ["']?(?P<value>[^\s"']+)"""),
    ("redis-cli", r"""redis-cli [^\n|;]{0,200}?(?<= )-a ["']?(?P<value>[^\s"']+)"""),
    ("curl", r""" (?:-u|--user)[ =]["']?[^\s:"']{0,99}:(?P<value>[^\s"']+)"""),
    ("chpasswd", r"""echo ["']?\w+:(?P<value>[^\s"']+)["']? *\| *(?:sudo )?chpasswd"""),
    ("password-stdin", r"""echo ["']?(?P<value>[^\s"']+)["']? *\|.{0,200}--password-stdin"""),
    ("password-stdin", r"""--password-stdin.{0,200}?<<< ?["']?(?P<value>[^\s"']+)"""),
    (" pass:", r"""-pass\w* pass:(?P<value>[^\s"']+)"""),
    ("identified ", r"(?i)identified (?:with \w+ )?by '(?P<value>[^'\n]+)'"),
    ("authorization", r"(?i)authorization\W{1,6}(?:bearer|basic|token) (?P<value>[\w.~+/=-]{6,})"),
    ("auth", r"""[Aa]uth=?\(["'][^"'\n]*["'], ?["'](?P<value>[^"'\n]+)["']\)"""),
    (
        'value="',
        r"""(?i)value="(?P<value>[^"\n]+)" (?:name|key)="""
        r'"[\w.-]*(?:password|secret|token|key)" ?/?>',
    ),
    ("://", r"://(?P<value>(?=[a-zA-Z_-]*\d)[\w-]{16,})@"),
    ("://", r"""://[^\s/:@]{0,200}:(?P<value>[^\s/"']{1,200})@[{$#%"']"""),  # Before a variable.
    ("@tcp(", r":(?P<value>[^\s:@]{1,99})@tcp\("),
    ("jdbc:oracle", r"jdbc:oracle:\w+:\w+/(?P<value>[^\s@]{1,99})@"),
    (":aa", r"(?<!\d)(?P<value>\d{8,10}:AA[\w-]{30,})"),  # A bot of Telegram.
    ("/api/webhooks/", r"/api/webhooks/\d+/(?P<value>[\w-]{30,})"),
    ("sig=", r"[?&;]sig=(?P<value>[\w%+/=]{16,})"),
)

# Nothing, a switch, a dotted name, a range of versions, or a reference to where the secret is.
NO_SECRET = (
    r"(?s)\W*|.*\[redacted\].*|[A-Z]+(?:_[A-Z]+)+|(?i:none|null|nil|true|false|yes|no|str(?:ing)?)"
    r"|[a-z_]+(?:\.[A-Za-z_]\w*){2,}"
    r"|omit|include|same-origin|[~^][\d.x]+|\{[\w.]*\}?|\s*\{[{%].*|<.*>|%\w+%|%s"
    r"|\$(?:\d+|[A-Z_]+\d?|[a-z_]+|\{[\w.]+(?::\?.*)?\}?|[({][({]?\s.*|\(.*)\W?"
)
BARE_VALUE = r"(?![/.#:-]|\w+://|\d+\Z|(?i:required|optional|text|boolean)\Z)[^\s\\|<]{5,}"
MIXED = r"[A-Za-z]{4}.*\d|\d.*[A-Za-z]{4}|\w[!$%^&*]|(?:[A-Za-z]\d.*){2}"
MANY_SECRETS = r"(?i:password|secret|key|(?<=.)token)(?i:s)\Z|TOKENS\Z"
EXPRESSION = r"[\w.:]+[(\[]|(?:var|local|self|this|env|process|config|settings|secrets)\."
INTERPOLATION = r"(?<![A-Za-z0-9])\{[^{}]*\}|\{[^{}]*\}?\Z|[$#]\{|%[s(]"
