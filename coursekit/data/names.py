"""What a heading says about its row or column, in the languages that such tables are kept in."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache


@lru_cache(maxsize=10_000)
def plain(name: str) -> str:
    """A name as lower-case words with no accents.

    >>> plain("Höhe_[m]"), plain("CoreDepth")
    ('hohe m', 'core depth')
    """
    name = re.sub(r"(?<=[a-z]{2})(?=[A-Z])", " ", unicodedata.normalize("NFKD", name))
    name = re.sub("[\u0300-\u036f]", "", name).casefold()
    return " ".join(re.findall(r"[^\W_]+|[%#∑]", name))


def as_known(typed: str, known: Iterable[str]) -> str:
    """The one name that was meant, whatever its letter case, accents or unit. Else what was typed.

    >>> as_known("ooides", ["Ooïdes [%]", "Algues [%]"])
    'Ooïdes [%]'
    """
    names = list(known)
    for same in (str, str.casefold, plain, lambda name: plain(re.sub(r"[(\[%].*", "", name))):
        wanted = same(typed.strip())
        found = [name for name in names if wanted and same(name.strip()) == wanted]
        if len(found) == 1:
            return found[0]
    return typed


class Names:
    """Words that mean the same thing in a heading. Each is a regular expression."""

    def __init__(self, words: str) -> None:
        self.pattern = re.compile(rf"(?<!\S)(?:{'|'.join(words.split())})(?!\S)")

    def within(self, name: str) -> bool:
        return bool(self.pattern.search(plain(name)))

    def cover(self, name: str, *others: "Names") -> bool:
        """Whether the name has one of these words, and otherwise only words from the others."""
        rest = plain(name)
        for names in (self, *others):
            rest = names.pattern.sub("", rest)
        return self.within(name) and not rest.strip()


SAMPLE = Names(
    r"samples? sample(id|no|name) thin\s?sections? slides? releves? quadrats? echantillons? "
    r"lames?(\sminces?)? proben?(nummer|nr)? (dunn)?schliff muestras? amostras? campion[ei] monster"
)
IDENTIFIER = Names(r"id no nr num number numero nummer # n\s?o name nom label code index row")
SECTION = Names(
    "sections? cores? wells? holes? boreholes? sites? stations? locality location outcrop transect "
    "plot profile? coupe carotte forage bohrung kern seccion sondeo sezione year annee jahr date"
)
COMPONENT = Names(
    "components? constituents? species taxon taxa grains? allochems? variable category otu "
    "composants? especes? komponenten? art arten componentes? especies? specie"
)
COUNT = Names(
    "counts? counted n no number points? abundance value frequency freq cover individuals "
    "nombre effectif anzahl conteo"
)
PERCENT = Names("% pct perc percent percentages? prozent pourcentages? porcentajes?")
TOTAL = Names(
    r"(sub|sous|grand)?\s?tota(ls?|le|les|li|al|ux|lt) sums? summ[ae] somm[ae] suma soma "
    "gesamt(summe|zahl)? insgesamt zwischensumme razem итого всего σ ∑"
)
POINTS = Names("points? counted counts?")
OF_ALL = Names("of all per row column sample")
STATISTIC = Names(
    r"mean average avg median std stdev standard\s(deviation|error) st\sdev variance "
    "min max minimum maximum moyenne mediane ecart\\stype mittel(wert)? durchschnitt "
    "standardabweichung media promedio gemiddelde"
)
SHORT_STATISTIC = Names("n sd se cv count range")
UNIT = Names("units? unites? einheit(en)? m cm mm ft g ka ma yr vol wt")

HEIGHT = Names(
    "heights? elevation level metres? meters? metrage hauteur niveau cote hoe?he profilmeter "
    "altura altezza quota cota hoogte wysokosc высота"
)
DEPTH = Names(
    r"depths? depth(cm|m) [cm]?mbsf mcd mbgl csf ccsf tvd(ss)? ^md(?=$|\s(m|ft)$) "
    "profondeur tiefe teufe "
    "profundidade? profondita diepte djup dybde dyp syvyys głebokosc hloubka derinlik глубина"
)
AGE = Names(r"ages? alter edad idade eta [km]yr (?<=\s)(ka|ma|bp)")
TOP = Names("top toit sommet oben techo")
BASE = Names("base bottom unten muro")
INTERVAL = Names("from to von bis mid middle midpoint position interval")
NOT_IN_A_SECTION = Names(r"(pala?eo)?water wasser eau agua sea plant tree canopy vegetation")
DESCRIPTION = Names(
    "(micro|litho|bio|mikro)?fa[cz]ies mft? litholog(y|ie|ia) texture formation member bed unit "
    "zone biozone layer horizon cycle group class cluster treatment replicate rep block habitat "
    "colou?r preservation notes? remarks? comments? description observer operator month day season "
    r"sorting roundness rounding packing bioturbation(\sindex)?"
)
MEASUREMENT = Names(
    r"lat latitude lon long longitude easting northing utm altitude thickness epaisseur "
    r"machtigkeit distance weight mass volume area temp temperature salinity toc caco3 "
    r"(d|δ|delta)\s?(13\s?c|18\s?o)\w* richness diversity shannon evenness ratio "
    r"(grain|clast|crystal)\s?size granulometrie korngrosse permeability gamma(\sray)?"
)
QUALIFIER = Names(
    "water air soil sea surface dry wet mean median max min "
    "grid coord dunham type scientific deg dd c n e s w"
)
COORDINATE = Names("x y z")
_LENGTH_UNIT = re.compile(r"(^|[(\[_,/]\s*|\b(in|en) )(m|cm|mm|ft)[)\]]?$", re.IGNORECASE)


def vertical_sense(name: str) -> str | None:
    """Whether the name is that of a "height" or "depth" in a section, or of an "age"."""
    if NOT_IN_A_SECTION.within(name):
        return None
    if DEPTH.within(name):
        return "depth"
    if HEIGHT.within(name):
        return "depth" if "below" in plain(name) else "height"
    return "age" if AGE.within(name) else None


def is_position(name: str) -> bool:
    """Whether the name is that of a height, depth or age, or ends in a unit of length."""
    return (
        any(names.within(name) for names in (HEIGHT, DEPTH, AGE))
        or any(names.cover(name, UNIT, SAMPLE, INTERVAL) for names in (TOP, BASE, INTERVAL))
        or bool(_LENGTH_UNIT.search(name))
    )


def is_sample_name(name: str) -> bool:
    return SAMPLE.cover(name, IDENTIFIER)


def may_be_total(name: str) -> bool:
    """Whether the name is like "Total grains" or "Points counted"."""
    return TOTAL.within(name) or POINTS.cover(name, COUNT, COMPONENT, OF_ALL)


def is_total(name: str) -> bool:
    """Whether the name can mean nothing but a total, unlike "Total organic carbon"."""
    return TOTAL.cover(name, COUNT, PERCENT, OF_ALL)
