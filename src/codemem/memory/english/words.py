"""Splits a sentence into words, and knows the classes of words that give it its shape."""

import re
from collections.abc import Sequence


def listed(words: str) -> frozenset[str]:
    return frozenset(words.split())


BE = listed("am is are was were be been being")
HAVE = listed("have has had")
DO = listed("do does did")
MODALS = listed("must should shall may can could will would might ought")
AUXILIARIES = BE | HAVE | DO | MODALS
ARTICLES = listed("the a an")
POINTERS = listed("this that these those it they them he she there here")
POSSESSIVES = listed("my our your its their his her")
QUANTIFIERS = listed("all every each any no only nothing nobody anything anyone")
DETERMINERS = ARTICLES | POSSESSIVES | listed("this that these those some all every each any")
PERSONS = listed("i we you me us")
PREPOSITIONS = listed(
    "about across after against as at before behind between by during for from in inside into of "
    "off on onto out outside over per through throughout to under up via with within without"
)
SUBORDINATORS = listed("when whenever if unless before after once while until because since so")
QUESTION_WORDS = listed("what why how where which who whose whether")
NEGATIONS = listed("not never no nothing nobody neither nor")
ALWAYS = listed("always never ever usually generally normally typically")
WANTS = listed("need want get see think know understand mean wonder guess hope")
# Talk of these is nearly always about the screen in front of the speaker.
ON_SCREEN = listed(
    "button buttons page modal dropdown menu icon icons logo font title header footer sidebar "
    "navbar screen screenshot spinner chart panel popup click clicks clicking hover scroll "
    "bigger smaller color colour"
)
_ADVERBS = listed("not never always ever also just still already even often only now then first")
# The verbs of a developer's day. Others are known by their endings, or by the word that follows.
VERBS = listed("""
accept access add adjust allow annotate answer appear apply arrive ask assume avoid belong block
break bring build bump cache call cast catch center change check choose clean clear click close
come commit compare configure connect contain continue convert copy cost count cover create cut
debug declare define delete deliver depend deploy describe design disable display document draw drop
edit emit enable encrypt enforce ensure escape exclude expect expire explain export expose extract
fail favor favour fetch finish find fix follow force forget format generate get give go handle
happen hardcode hash hate help hide hit hold host ignore implement import improve include increase
indent inject insert install introduce keep know last leave let like limit link lint list live load
lock log look love maintain make manage mark match mean merge mock modify move mutate name need
open own parse pass pin place point prefer prefix print provide publish pull push put quote raise
read rebase receive reduce refactor refresh regenerate reject release rely remove rename render
replace reply require reset resolve respond restart retry return reuse revert review rewrite rotate
round run sanitize save say see seem send serve set share ship show sign sit skip sort speak split
squash start stay stick stop store suggest summarise summarize support swallow switch sync tag take
talk target tell test think throw touch track treat trigger trust try turn update upgrade use
validate verify wait want work wrap write
""")
_IRREGULAR_PAST = listed(
    "broke brought built came chose forgot found froze gave went got kept knew left lost made "
    "meant ran said saw sent spent thought threw told took wrote"
)
_IRREGULAR_PARTICIPLES = listed(
    "built chosen cut done given held hidden kept known made put read reset run sent set shown "
    "split taken thrown written forbidden frozen"
)
_WORD = re.compile(r"`[^`]{1,200}`|\w+(?:[-'./+#]+\w+)*|[,:;]")
_SHORTENED = {"n't": "not", "'re": "are", "'m": "am", "'ve": "have", "'ll": "will", "'d": "would"}
_SPELLED_OUT = {
    **dict.fromkeys(("can't", "cant", "cannot"), "can not"),
    **dict.fromkeys(("won't", "wont"), "will not"),
    **dict.fromkeys(("let's", "lets"), "let us"),
    **{f"{verb}nt": f"{verb} not" for verb in ("do", "does", "did", "is", "are", "should")},
    **{f"{word}'s": f"{word} is" for word in ("it", "that", "there", "here", "what")},
    "im": "i am",
    "ive": "i have",
    "thats": "that is",
}


def words_of(sentence: str) -> list[str]:
    """Return words and inner punctuation in lower case, with "don't" and the like spelled out."""
    words: list[str] = []
    for word in _WORD.findall(sentence.lower().replace("\u2019", "'")):
        ending = next((ending for ending in _SHORTENED if word.endswith(ending)), None)
        if word in _SPELLED_OUT:
            words += _SPELLED_OUT[word].split()
        elif ending:
            words += [word.removesuffix(ending), _SHORTENED[ending]]
        else:
            words.append(word)
    return words


def has_phrase(words: Sequence[str], phrases: str) -> bool:
    """Say whether the words hold one of these phrases, which commas separate."""
    spaced = f" {' '.join(words)} "
    return any(f" {phrase.strip()} " in spaced for phrase in phrases.split(","))


def is_adverb(word: str) -> bool:
    return word in _ADVERBS or (word.endswith("ly") and word not in VERBS)


def is_past(word: str) -> bool:
    is_regular = word.endswith("ed") and not word.endswith("eed") and len(word) > 3
    return is_regular or word in _IRREGULAR_PAST or word == "agreed"


def is_participle(word: str) -> bool:
    return is_past(word) or word in _IRREGULAR_PARTICIPLES


def ends_in_s(word: str) -> bool:
    """A plural, or a verb in the third person."""
    return word.endswith("s") and not word.endswith(("ss", "us", "is", "'s")) and len(word) > 2


def base_form(word: str) -> str:
    """Return the known verb that a word is a form of, or else the word."""
    for ending, restored in (("ies", "y"), ("ied", "y"), ("s", ""), ("es", ""), ("d", "")):
        if word.endswith(ending) and (verb := word.removesuffix(ending) + restored) in VERBS:
            return verb
    stem = word.removesuffix("ed") if word.endswith("ed") else word.removesuffix("ing")
    forms = (stem, stem + "e", stem[:-1]) if stem != word else ()
    return next((form for form in forms if form in VERBS), word)
