"""Language codes: checked where given, detected where not."""

import re
import unicodedata

from paralign._errors import ParalignError
from paralign._text.stopwords import stop_words

# ISO 639-1, then languages without a two-letter code, and "und" for none in particular.
_CODES = """
    aa ab ae af ak am an ar as av ay az ba be bg bi bm bn bo br bs ca ce ch co cr cs cu cv cy da de dv dz ee
    el en eo es et eu fa ff fi fj fo fr fy ga gd gl gn gu gv ha he hi ho hr ht hu hy hz ia id ie ig ii ik io
    is it iu ja jv ka kg ki kj kk kl km kn ko kr ks ku kv kw ky la lb lg li ln lo lt lu lv mg mh mi mk ml mn
    mr ms mt my na nd ne ng nl no nr nv ny oc oj om or os pa pi pl ps pt qu rm rn ro ru rw sa sc sd se sg si
    sk sl sm sn so sq sr ss st su sv sw ta te tg th ti tk tl tn to tr ts tt tw ty ug uk ur uz ve vi vo wa wo
    xh yi yo za zh zu
    ast ceb ckb grc gsw haw und
"""
_ALIASES = {
    "ar": "ara arabic ary arz",
    "cs": "ces cze czech",
    "da": "dan danish",
    "de": "deu ger german",
    "el": "ell gre greek",
    "en": "eng english",
    "es": "spa spanish",
    "fa": "fas per persian",
    "fi": "fin finnish",
    "fr": "fra fre french",
    "he": "heb iw hebrew",
    "hi": "hin hindi",
    "hu": "hun hungarian",
    "id": "ind in indonesian",
    "it": "ita italian",
    "ja": "jpn japanese",
    "ko": "kor korean",
    "nl": "nld dut dutch",
    "no": "nor nob nno nb nn norwegian",
    "pl": "pol polish",
    "pt": "por portuguese",
    "ro": "ron rum romanian",
    "ru": "rus russian",
    "sv": "swe swedish",
    "th": "tha thai",
    "tl": "tgl fil tagalog",
    "tr": "tur turkish",
    "uk": "ukr ukrainian",
    "vi": "vie vietnamese",
    "zh": "zho chi cmn yue wuu chinese",
}
_KNOWN = {code: code for code in _CODES.split()} | {
    alias: code for code, aliases in _ALIASES.items() for alias in aliases.split()
}

# Frequent in English, and words in hardly any other language.
_ONLY_ENGLISH = re.compile(
    r"\b(?:the|and|that|with|this|you|are|from|they|have|which|were|what|would|there|their|his|she|it|been)\b"
)
_WORD = re.compile(r"[^\W\d_]+")
_HAN = re.compile(r"[\u4e00-\u9fff]")
_KANA = re.compile(r"[\u3040-\u30ff]")
# Log odds that settle short texts, and count for little in long ones.
_WIDELY_USED_ODDS, _ENGLISH_ODDS = 12, 6
_SAMPLES, _SAMPLE_CHARS = 8, 500


def language_code(tag: str) -> str:
    """The code that a tag such as ``en-US``, ``zh_Hans`` or ``deu`` stands for."""
    code = _KNOWN.get(re.split(r"[-_]", str(tag).strip().lower())[0])
    if code is None:
        raise ParalignError(
            f"Unknown language {tag!r}. Give a two-letter code such as en, de, ja or zh, "
            "or und for a language without one; or leave it out to have it detected."
        )
    return code


def detect_language(text: str) -> str:
    """The code of a text's main language; English where there is too little to tell."""
    sample = unicodedata.normalize("NFC", _sample(text)).lower()
    words = _WORD.findall(sample)
    if 3 * len(_HAN.findall(sample)) + 3 * len(_KANA.findall(sample)) > len(sample):
        return "ja" if 10 * len(_KANA.findall(sample)) > len(_HAN.findall(sample)) else "zh"
    # The classifier takes half a second to load, which plain English need not wait for.
    evident = len(_ONLY_ENGLISH.findall(sample)) >= 0.04 * len(words) and _function_share(words, "en") >= 0.25
    if evident or not words or (sample.isascii() and len(words) < 3):
        return "en"
    code = _classify(sample)
    # Names, jargon and key words resemble any language, so a verdict needs accents or function words.
    return "en" if sample.isascii() and _function_share(words, code) < 0.04 else code


def _function_share(words: list[str], lang: str) -> float:
    return sum(word in stop_words(lang) for word in words if len(word) > 1) / max(len(words), 1)


def _sample(text: str) -> str:
    """Stretches from all over the text, since its opening may be a licence or a title page."""
    if len(text) <= _SAMPLES * _SAMPLE_CHARS:
        return text
    step = len(text) // _SAMPLES
    return " ".join(text[n * step : n * step + _SAMPLE_CHARS] for n in range(_SAMPLES))


def _classify(sample: str) -> str:
    import py3langid

    scores = {_KNOWN[code]: score for code, score in reversed(py3langid.rank(sample)) if code in _KNOWN}
    for code in scores.keys() & _ALIASES.keys():
        scores[code] += _WIDELY_USED_ODDS
    scores["en"] += _ENGLISH_ODDS
    return max(scores, key=scores.__getitem__)
