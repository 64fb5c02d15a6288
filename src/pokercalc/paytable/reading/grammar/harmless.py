"""What plainly says nothing about the game: a casino's name, a date, a page number, a helpline.

Such text is short, and has no word of play or pay and no other figure. Its words are those of titles, footers and
office notes. Any other must be a name, as its capital and its neighbours show. So an unforeseen word is refused,
whatever its language.
"""

import re
from functools import lru_cache
from itertools import pairwise

from pokercalc.paytable.reading.grammar.typography import tidy
from pokercalc.paytable.words import RANK_OF, phrases, word_set, words_of

_MOST_WORDS, _MOST_NAMES, _MOST_OTHERS = 24, 6, 2
_LONGEST_NAME = 4
_BEFORE_A_NAME = word_set("at by from ask contact")

VENUES = word_set("casino casinos hotel resort resorts spa club cruise cruises racetrack lodge saloon cardroom")
_PLACES = word_set(
    "vegas reno tahoe laughlin biloxi tunica atlantic nevada jersey pennsylvania washington massachusetts maryland "
    "city valley creek lake lakes harbor harbour island bay beach springs mountain park downs palace plaza grand inn "
    "riverboat station"
)
_OF_PAPERS = word_set(
    "prepared confirmed checked corporation page updated revised rev revision version effective printed exported "
    "generated created approved published source copyright trademark trademarks patent patents gambling gaming "
    "commissioners board department division regulation regulations chapter appendix exhibit inc llc ltd responsibly "
    "helpline pokercalc"
)
_ANCHORS = VENUES | _PLACES | _OF_PAPERS
USUAL_WORDS = _ANCHORS | word_set(
    "on de del la le as year month before felt sign signage layout floor regulator vendor manager very most least "
    "hardest rarest frequent unlikely original proposed usual typical guide review overview a an the of and at by in "
    "to from for our your you we us this please call text visit see ask contact about home menu search login help "
    "problem information info details more privacy policy terms use rights reserved last date dated draft final "
    "confidential internal copy sheet note notes comment comments welcome good luck thank thanks unchanged same "
    "standard current new old ok checked verified confirmed rare common best top sample example test registered "
    "licensed pending prepared written made with code state control office report document data export skip content "
    "back next previous print share january february march april june july august september october november december "
    "jan feb mar apr jun jul aug sep sept oct nov dec am pm utc have fun enjoy stay come again soon today it its so "
    "far since here there i my me his her their own mine room pit desk staff team boss supervisor director management "
    "marketing compliance audit finance operations guest guests services service customer support hours location "
    "directions news events dining website web site online app photo picture scan brochure leaflet pamphlet placard "
    "poster flyer file email memo letter manual reference ref summary list section attachment figure contents "
    "introduction archive record records filing filed posted seen copied typed entered taken quoted listed shown "
    "stated given reviewed signed agreed audited updated submitted issued supplied provided received noted observed "
    "measured matches match correct fine okay nice great lucky popular favorite favourite rarely seldom often quite "
    "fairly uncommon normal regular default baseline existing present prior earlier latest recent spring summer autumn "
    "winter edition public private property proprietary distribution purposes informational confidentially available "
    "request responsible safely smart ahead need needs been has had still yet also todo tbd conditions status yes y "
    "follow facebook book join rewards"
)
# These may stand in a casino's name, as in Royal River Casino, and nowhere else.
_IN_NAMES = word_set(
    "royal diamond diamonds heart hearts spade spades clubs red black high low house two three four five six seven "
    "eight nine ten river street"
) | {word for word in RANK_OF if len(word) > 2}
OF_THE_GAME = _IN_NAMES | word_set(
    "pay pays paid paying payout payouts payoff payoffs payment payments odds win wins winning winnings winner winners "
    "won lose loses losing loss losses lost push pushes tie ties bet bets betting wager wagers stake stakes ante antes "
    "blind raise raises fold folds check draw draws redraw redraws stand stands qualify qualifies qualifier deal deals "
    "dealt dealer dealers player players bank banker hand hands card cards deck decks shoe suit suits suited unsuited "
    "rank ranks wild wilds joker jokers bug flush flushes straight straights pair pairs kind trips quads wheel face "
    "faces kicker natural bonus side progressive jackpot jackpots meter envy prize prizes award awards max maximum min "
    "minimum cap caps limit limits aggregate ceiling commission vig vigorish rake fee fees tax taxes charge charges "
    "percent cent cents dollar dollars money cash chips return returns refund rebate surrender insurance half halves "
    "double doubles triple triples twice thrice times multiplier multiply quarter third fifth tenth one eleven twelve "
    "twenty thirty forty fifty hundred thousand million zero even evens extra plus minus less fewer higher lower "
    "better worse over under above below net gross inclusive exclusive incl excl including excluding includes excludes "
    "void voids off dead free action no not none never nothing only except unless if when otherwise but without per "
    "each every any all both is are was were be must may can cannot shall will do does dont count counts beat beats "
    "apply applies vary varies keep keeps take takes get gets up down open stud poker holdem hold em blackjack "
    "baccarat mulligan ride variant variation rule rules special promo promotion obsolete invalid wrong ignore instead "
    "war total payback decimal moneyline coin coins credit credits returned"
)

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
# A pattern takes longer to compile than a table takes to read, so each has cues, one of which the text must hold.
_REFERENCES = {
    r"(?:https?://|www\.)\S+|\b[\w.@-]+\.(?:com|org|gov|net)\b\S*": "://, www., .com, .org, .gov, .net",
    r"\b(?:page|sheet|pit) ?\d+(?: ?(?:of|/) ?\d+)?": "page, sheet, pit",
    r"^- \d\d? -$|^\d of \d\d$": "- ,  of ",
    r"\d{4}-\d\d-\d\d(?:t[\d:.]+z?)?": "-0, -1",
    r"\b(?:p\.|rev\.?|revision|version|v|chapter|section|appendix|exhibit|form) ?\d[\w.:-]*": "p., v, ch, se, x, fo",
    r"\b(?:\d+ cmr|wac|n\.j\.a\.c\.|comar) \d[\w.:-]*|^\d\d:\d\d-\d+\.\d+": "cmr, wac, n.j, comar, :",
    r"\b\d+ (?:[a-z.]+ ){1,3}(?:drive|dr|road|rd|avenue|ave|boulevard|blvd|way)\b": " dr, road, rd, av, vd, way",
    r"(?<=[,|] )[a-z]{2} \d{5}$": ",, |",
    r"\b\d\d?[./-]\d\d?[./-](?:19|20)?\d\d\b": "/, ., -",
    r"\b\d\d?:\d\d(?::\d\d)?\b(?<!:01)": ":",
    r"(?:\b\d+ [a-z. ]{2,12}|\b[a-z. ]{2,12} code )?§+ ?\d[\w.:-]*|\bpatents?(?: no\.?)? \d[\d,]{6,}": "§, patent",
    r"(?:\b1[ -])?\(?\b\d{3}\)?[ .-](?:\d{3}[ .-]\d{4}|gambler|[a-z\d]{3,4}-[a-z]{4})\b|\b1-8\d\d-[\w-]+": "-, ., 00 ",
    rf"\b(?:\d\d? )?{_MONTH} (?:\d\d?(?:,| \|)? )?(?:19|20)\d\d\b": "19, 20",
    r"(?<![$\d,.])(?<!top )\b(?:199|20[1-9])\d\b(?![,.]\d)": "19, 20",
}
_AGE = (
    r"(?:(?:you|players|guests) )?must be (?:at least )?(?:18|19|21)\+?(?: years)?(?: of age| old)?"
    r"(?: or (?:older|over))?(?: to (?:play|gamble|enter|participate))?|(?<!\d)(?:18|19|21)\+(?: only)?"
)
_STOCK_PHRASES = phrases(
    "play responsibly, gamble responsibly, bet responsibly, all rights reserved, bet with your head, not over it, how "
    "to play, if you or someone you know has a, know when to stop, before you start, gaming commission, control "
    "commission, is a registered trademark, is a trademark, are trademarks, are registered trademarks, no changes, no "
    "change, table games, rack card, wizard of odds, dealer for details, management reserves all rights, top hand, "
    "best hand, best possible hand, highest hand, per regulator, gambling commission, for playing, rules of play, "
    "conditions apply, my table, high limit room, know your limit, play within it, should be fun"
)
_ENDS_A_NAME = VENUES | {"gaming", "corporation", "entertainment", "inc", "llc", "ltd"}


def without_references(text: str) -> str:
    """Tidied text with its dates, page numbers, addresses and phone numbers each turned into the word "page"."""
    for at, (pattern, cues) in enumerate(_REFERENCES.items()):
        # All but the first have a figure.
        if (at == 0 or any(map(str.isdigit, text))) and any(cue in text for cue in phrases(cues)):
            text = re.sub(pattern, " page ", text)
    return text.replace("©", " copyright ")


@lru_cache(maxsize=64)
def _footer_words(text: str) -> tuple[str, ...]:
    plain = without_references(tidy(text))
    if any(age in plain for age in ("18", "19", "21")):
        plain = re.sub(_AGE, " page ", plain)
    for phrase in _STOCK_PHRASES:
        plain = plain.replace(phrase, " page ")
    return tuple(words_of(plain))


def is_anchored(text: str) -> bool:
    """Whether the text has a word that marks a title or a footer."""
    return not _ANCHORS.isdisjoint(_footer_words(text))


def _is_verb_form(word: str) -> bool:
    return word.endswith(("ed", "ing")) and len(word) > 4


def _is_latin_word(word: str) -> bool:
    return word.isalpha() and max(word) < "\u0250"


def is_code(text: str) -> bool:
    """Match a maker's name for a table, such as MS-01 or PT-FLT-3CB2."""
    if not text[-1:].isdigit() or not re.fullmatch(r"\d?[A-Z]{2,}[A-Z\d]*(-[A-Z\d]+)*", text):
        return False
    return OF_THE_GAME.isdisjoint(re.findall("[a-z]+", text.lower()))


def could_be_a_name(text: str, longest: int = _LONGEST_NAME) -> bool:
    """Golden Heron may as well be a game or a rule, so only its place in the file can show that it is a name."""
    words = words_of(tidy(text))
    is_capitalised = all(part[0].isupper() for part in text.split())
    is_unknown = OF_THE_GAME.isdisjoint(words) and all(word.isascii() and word.isalpha() for word in words)
    return is_capitalised and is_unknown and 0 < len(words) <= longest and not any(map(_is_verb_form, words))


def is_harmless(text: str) -> bool:
    """Judge text as the user wrote it, since capitals tell a name from a sentence."""
    words = _footer_words(text)
    if len(words) > _MOST_WORDS or not all(map(_is_latin_word, words)):
        return False
    if words[-1:] in (("for",), ("to",)):
        # Beside a pay, it is the basis of the odds.
        return False
    name_length = max((at for at, word in enumerate(words) if word in _ENDS_A_NAME), default=0)
    name, rest = words[:name_length], words[name_length:]
    # As the first word of a casino's name, these state no rule.
    if len(name) > 1 and name[0] in ("wild", "double") and name[1] not in USUAL_WORDS:
        name = name[1:]
    in_name = [word for word in name if word not in USUAL_WORDS]
    if len(in_name) > _MOST_NAMES or (OF_THE_GAME - _IN_NAMES).intersection(name) or OF_THE_GAME.intersection(rest):
        return False
    capitalised = {word for part in text.split() if part != part.lower() for word in words_of(tidy(part))}
    if not capitalised.issuperset(in_name) and (len(words) > _MOST_OTHERS + 1 or _IN_NAMES.intersection(name)):
        return False
    # What is left may be a town or an author, beside a title or after a word such as "by".
    others = [word for word in rest if word not in USUAL_WORDS]
    if not others:
        return True
    is_placed = not _ANCHORS.isdisjoint(words) or any(
        before in _BEFORE_A_NAME for before, word in pairwise(words) if word == others[0]
    )
    are_names = capitalised.issuperset(others) and not any(map(_is_verb_form, others))
    return is_placed and are_names and len(others) <= _MOST_OTHERS
