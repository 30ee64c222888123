"""Takes secrets and terminal controls out of free text.

Error messages cannot be allow-listed, so secrets are recognised in three ways: by the key before
them, by a vendor's prefix, and by looking random. Every pattern starts at a literal or a word
boundary and is bounded, so that no message can make one run long.
"""

import base64
import re
import zlib
from functools import cached_property, lru_cache

REDACTED = "[redacted]"
MAX_MESSAGE = 8_000
MAX_READ = 32_000
MAX_UNPACKED = 256_000
MAX_PAYLOADS = 10

_CONTROLS = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_PAYLOAD = re.compile(
    r"""(?:To see the full error run: )?(?:echo \\?["']?)?(H4sI[A-Za-z0-9+/=]{16,})"""
    r"""(?:\\?["']? \| base64 -d \| gunzip)?"""
)
_PRIVATE_KEY = re.compile(
    r"-----BEGIN [A-Z ]{0,30}PRIVATE KEY.*?(?:-----END [A-Z ]{1,50}-----|\Z)", re.DOTALL
)
_VENDOR_TOKEN = re.compile(
    r"""\b(?:
        (?:AKIA|ASIA)[A-Z0-9]{16}
      | eyJ[\w-]{10,}(?:\.[\w-]*){0,4}
      | (?:gh[pousr]_|github_pat_|glpat-|glsa_|glc_|xox[a-z]-|[sr]k_live_|hv[sb]\.|ya29\.|dop_v1_)[\w.=-]{12,}
      | (?:AIza|AKCp|cmVmdGtu|GOCSPX-|SG\.|dckr_pat_|pypi-AgE|sk-(?:ant|proj)-)[\w.=-]{20,}
      | [\w~.-]{3}\dQ~[\w~.-]{30,}
    )""",
    re.VERBOSE,
)

# No group is possessive: before 3.11.5, Python matched those wrongly.
_QUOTED = r"""(?:\\"(?:(?!\\").){1,4000}\\"|"(?:[^"\\]|\\.){1,4000}"|'[^']{1,4000}+')"""
_QUOTE = r'\\?"?'  # none, JSON's, or that of JSON inside a Go string
_SCHEME = "(?:Bearer|Basic|token|ApiKey|Bot|GenieKey|SSWS)"
_PASSWORD = r"pass(?:word|wd|phrase)(?:\d|_wo|_?hash)?|pwd"
_KEY = (
    rf"(?:{_PASSWORD}|secret(?:[_-]?(?:string|value)|_key_base)?|token|credentials?|authorization|cookie"
    r"|signature|(?<![a-z])(?:sig|pass|auth)|connection[_-]?string|external[_-]?id|referer|jfrog-art-api"
    r"|(?:api|access|account|app|auth|client|encryption|license|master|private|secret|shared|signing)[_-]?key"
    r"|(?<=[?&])(?:key|code))"
)
_KEY_HINT = "auth|[?&]code|connection|cookie|credential|external|jfrog|key|pass|pwd|referer|secret|sig|token"
_VALUE = rf"""(?:
    {_QUOTED}(?:\ ->\ {_QUOTED})?                                # a plan shows the old and the new
  | (?:\[\]string)?[\[{{]\\?"[^\]}}]{{1,1000}}+[\]}}]            # a list or an object
  | \\*+["']?(?:[^\s"'&;]++|[&;](?![\w\ .-]{{0,40}}=|\s))+       # up to the next parameter
)"""
_NO_VALUE = r"YES|NO|true|false|null|Required\ value|Forbidden|cannot|failed|required\ field|not\ a|must\ be"
_HIDDEN = rf"(?!\[?{_QUOTE}(?:{_SCHEME}\ )?\[redacted\])"


class _HintedPattern:
    """A slow pattern, and a quick one for lower case that is found wherever the slow one matches."""

    def __init__(self, hint: str, pattern: str) -> None:
        self.hint, self._source = re.compile(hint), pattern

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        """Most processes never need most of them, and compiling them all slows a cold start."""
        return re.compile(self._source, re.VERBOSE | re.IGNORECASE | re.ASCII)


# The first group of each stays, and the rest of the match goes.
_PREFIXES = (
    _HintedPattern(
        "@", r"""(://)(?:[^\s/@:"']{0,200}:(?!\d{1,5}/)[^\s"']{1,300}|[^\s/@"']{12,300})(?=@[\w\[])"""
    ),
    _HintedPattern("@", r"""(\b\w{1,60}:)[^\s:"']{1,200}(?=@(?:tcp|unix)\()"""),
    _HintedPattern(
        "pass|identified", r"""(\b(?:password|identified\ by)\ )(?:'[^']{1,300}'|\\?"[^"]{1,300}")"""
    ),
    _HintedPattern("token|key", r"""(\b(?:token|api\ ?key)\ \\?["'])(?=[^"']{0,60}\d)[^\s"'\\]{8,}"""),
    _HintedPattern("pass|secret|token|key", r"(<\w{0,30}(?:password|secret|token|key)>)[^<]{1,4000}"),
    _HintedPattern("auth", rf"""(\bauthorization{_QUOTE}[:=]\ ?\[?{_QUOTE}{_SCHEME}\ )[^\s"'\[\]]+"""),
    _HintedPattern("bearer |basic ", r"(\b(?:Bearer|Basic)\ )(?=\S{0,40}[\d=_]|\S{20})[\w.~+/=-]{6,}"),
    _HintedPattern("cookie", r"""(\bcookie:\ )[^\s"';]{1,4000}+(?:;\ [\w-]{1,60}=[^\s"';]*+)+"""),
    _HintedPattern("hook", r"""(hooks\.slack\.com/|/api/webhooks/|webhook\.office\.com/)[^\s"']+"""),
    _HintedPattern("telegram", r"""(api\.telegram\.org/)[^\s"']+"""),
    _HintedPattern("--", r"(--[\w-]{0,30}(?:password|token|secret|key)\ )(?!-)(?=\S{0,40}\d)\S+"),
    _HintedPattern(" -u |--", r"(\ (?:-u|--user)\ [^\s:]{1,60}:)\S+"),
    # The contents of a Secret: in JSON or Go's formats, then in YAML.
    _HintedPattern(
        "data",
        rf"""(\b(?:string)?data{_QUOTE}:\ ?(?:map\[string\][\w ]{{1,12}}(?:\{{\}})?)?(?:\{{|map\[))
        (?!\[redacted)[^}}]{{1,4000}}""",
    ),
    _HintedPattern("data", r"(\n(\ {0,40})(?:string)?data:)(?:\n\2\ .*)+"),
    # A YAML value runs to the end of its line, or of its block.
    _HintedPattern(_KEY_HINT, rf"(\n(\ {{1,40}})[\w.-]{{0,60}}{_KEY}:\ ++)(?:[|>][+-]?(?:\n\2\ .*)+|.+)"),
    # An environment variable, as a name and a value.
    _HintedPattern(
        _KEY_HINT,
        rf"""(name{_QUOTE}:\ ?{_QUOTE}[\w.-]{{0,60}}{_KEY}{_QUOTE},?\s{{0,40}}{_QUOTE}value{_QUOTE}:\ ?+)
        {_HIDDEN}{_VALUE}""",
    ),
    # How AWS, Terraform and upjet quote a value that they refuse or compare.
    _HintedPattern(_KEY_HINT, rf"(\bvalue\ ')[^']{{1,4000}}+(?='\ at\ '[\w.]{{0,80}}{_KEY}')"),
    _HintedPattern(
        _KEY_HINT, rf"(expected\ [\w\ .\\\"]{{0,80}}{_KEY}{_QUOTE}\ to\ .{{1,120}}?,\ got:?\ )\S+"
    ),
    _HintedPattern(
        "argument ",
        rf"""(argument\ \\?"[\w.]{{0,80}}(?:{_KEY}|data|value|content)\\?"\ from\ )
        (?:{_QUOTED}|\\?"\\?")\ to\ {_QUOTED}""",
    ),
    _HintedPattern("attrdiff", rf"""(AttrDiff\{{)Old:(?:{_QUOTED}|\\?"\\?"),\ New:(?:{_QUOTED}|\\?"\\?")"""),
)
_ASSIGNMENT = _HintedPattern(
    _KEY_HINT,
    rf"""(?!(?<=:)(?:secret|auth|token):\S|(?<=eks-)auth:)       # part of an ARN, a user or an IAM action
    (?P<key>{_KEY})
    (?P<sign>(?:\\{{0,7}}["'])?(?:\ {{0,40}}=>?|%3D|\ ?:(?>\ Invalid\ value:|))[\ \t]{{0,40}}+)
    {_HIDDEN}(?!(?-i:{_NO_VALUE})(?![^\s),:}}]))
    (?P<value>{_VALUE})""",
)
_PATTERNS = (*_PREFIXES, _ASSIGNMENT)
_ANY_HINT = re.compile(
    "|".join(sorted({word for sign in _PATTERNS for word in sign.hint.pattern.split("|")}))
)

_LONG_WORD = re.compile(r"(?<![A-Za-z0-9+/])[A-Za-z0-9+/]{32,}={0,2}")
_CHARACTER_RUN = re.compile(r"[a-z]+|[A-Z]+|\d+|[+/]")
_SYLLABLES = re.compile(r"[A-Za-z][a-z]*[aeiouy][a-z]+|[AEIOU][a-z]{2,}|[A-Z][a-z]+[aeiouy]")
_FOLDER = re.compile(r"|v\d|[A-Za-z][a-z]{1,19}(?:[A-Z][a-z]{2,19}){0,4}")
# Most names are a time, or in lower case and without the few words that could make such a one a secret.
_PLAIN_NAME = re.compile(
    r"""\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ
      | (?!.*(?:xox|glpat-|hv[sb]\.|ya29\.|sk-|hook|telegram))
        (?:arn:aws:[a-z0-9-]{1,30}:(?:[a-z]{2}-[a-z]{4,9}-\d)?:(?:\d{12})?:)?[a-z0-9/.-]{1,253}""",
    re.VERBOSE | re.ASCII,
)
_PROSE = re.compile(r"[A-Za-z]?[a-z]{0,14}(?:[A-Z][a-z]{1,14}){0,6}[.,:]?|\d{1,3}|(?:https?|arn):\S+")


def strip_controls(text: str) -> str:
    """Text that cannot move a cursor or reorder a line. Newlines and tabs stay."""
    return _CONTROLS.sub("\ufffd", text.replace("\r\n", "\n"))


def redact(text: str) -> str:
    """A message fit to leave the cluster: unpacked, without secrets, printable and of bounded length."""
    return _redact_short(text) if len(text) < 2_000 else _redact(text)


@lru_cache(maxsize=4096)
def redact_name(name: str) -> str:
    """A name or id, whole or not at all: a lookup by half of one would find nothing, and be believed."""
    if _PLAIN_NAME.fullmatch(name):
        return name
    harmless = len(name) <= MAX_MESSAGE and not _CONTROLS.search(name) and _redact_secrets(name) == name
    return name if harmless else REDACTED


def _redact(text: str) -> str:
    text = _PAYLOAD.sub(_unpack, text, count=MAX_PAYLOADS)
    # The first cut bounds the work. It is made far inside the second, which takes any secret that it split.
    return _shorten(_redact_secrets(strip_controls(_shorten(text, MAX_READ))), MAX_MESSAGE)


_redact_short = lru_cache(maxsize=1024)(_redact)


def _unpack(payload: re.Match[str]) -> str:
    """provider-terraform packs its whole output with gzip and base64, secrets and all."""
    try:
        packed = base64.b64decode(payload[1])
        output = zlib.decompressobj(wbits=31).decompress(packed, MAX_UNPACKED)
    except (ValueError, zlib.error):
        return REDACTED
    text = re.sub(r"\x1b\[[\d;]*m", "", output.decode(errors="replace"))
    return "Full error: " + (text if len(output) < MAX_UNPACKED else text[:MAX_READ].rpartition(" ")[0])


def _redact_secrets(text: str) -> str:
    text = _PRIVATE_KEY.sub(REDACTED, text)
    text = _VENDOR_TOKEN.sub(REDACTED, text)
    if _ANY_HINT.search(lowered := text.lower()):
        for prefix in _PREFIXES:
            text = prefix.pattern.sub(rf"\1{REDACTED}", text) if prefix.hint.search(lowered) else text
        text = _redact_assignments(text) if _ASSIGNMENT.hint.search(lowered) else text
    return _LONG_WORD.sub(_redact_random, text)


def _redact_assignments(text: str) -> str:
    kept: list[str] = []
    copied = position = 0
    while found := _ASSIGNMENT.pattern.search(text, position):
        if _is_error_chain(found):
            position = found.start("value")  # the next link may be a real assignment
        else:
            kept += text[copied : found.start("value")], REDACTED
            copied = position = found.end()
    return "".join(kept) + text[copied:]


def _is_error_chain(found: re.Match[str]) -> bool:
    """Go joins errors with colons, so `cannot get token: context canceled` assigns nothing."""
    key, sign, value = found.group("key", "sign", "value")
    before = found.string[max(found.start() - 80, 0) : found.start()]
    if not sign.endswith(": ") or re.fullmatch(_PASSWORD, key, re.IGNORECASE):
        return False
    starts_a_line = re.search(r"(?:\n|\\n)[ \t]*[\w-]*\Z", before)  # YAML, or an HTTP header
    assigns_again = re.fullmatch(rf"\w{{0,60}}{_KEY}(?:=.*)?", value, re.IGNORECASE)
    return not starts_a_line and bool(_PROSE.fullmatch(value) or value.endswith(":") or assigns_again)


def _redact_random(word: re.Match[str]) -> str:
    """A slash may be base64's or a path's, so plain words at either end stay and what is between goes."""
    segments = word[0].split("/")
    odd = [place for place, segment in enumerate(segments) if not _FOLDER.fullmatch(segment)]
    if not odd:
        return word[0]
    start, end = odd[0], odd[-1] + 1
    core = "/".join(segments[start:end])
    if _is_random(core) and (len(core) >= 32 or _is_random(word[0])):
        return "/".join([*segments[:start], REDACTED, *segments[end:]])
    return word[0]


def _is_random(word: str) -> bool:
    """Random base64 switches between cases and digits more often than CamelCase, and has few syllables."""
    mixed = word != word.lower() and word != word.upper()
    changes_often = mixed and len(_CHARACTER_RUN.findall(word)) >= 0.4 * len(word)
    return changes_often and sum(map(len, _SYLLABLES.findall(word))) < 0.65 * len(word)


def _shorten(text: str, limit: int) -> str:
    """Wrappers come first and the cause comes last, so the middle goes."""
    if len(text) <= limit:
        return text
    keep = limit // 2 - 20
    return f"{text[:keep]} [...] {text[-keep:]}"
