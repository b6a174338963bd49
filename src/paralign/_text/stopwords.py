"""Stop words by language."""

from functools import cache

import stopwordsiso

# The collected English list holds content words such as "research" and "world", so English keeps to
# the closed word classes.
_ENGLISH = """
    a an the this that these those each every either neither some any no all both such another other
    i me my mine myself we us our ours ourselves you your yours yourself yourselves he him his himself
    she her hers herself it its itself they them their theirs themselves
    who whom whose which what when where why how there here
    am is are was were be been being have has had having do does did doing
    can cannot could may might must shall should will would ought
    and or but nor so yet if then than because as while although though unless whether since until
    of to in on at by for with from into onto upon about above below over under between among through
    during before after against without within up down out off
    not also too very just only more most much many again even now ever still thus however therefore
    s t d m ll re ve don doesn didn isn aren wasn weren hasn haven hadn couldn wouldn shouldn
"""


@cache
def stop_words(lang: str) -> frozenset[str]:
    """The lower-case words of a language that say little about a topic; none for an unknown language."""
    return frozenset(_ENGLISH.split() if lang == "en" else stopwordsiso.stopwords(lang))
