"""The words of the C5 catalogues, which mix English and Italian, as the third edition's."""

import re
from collections.abc import Mapping
from functools import lru_cache

from aarklash.cards import french
from aarklash.cards.profiles import slug


@lru_cache(maxsize=4096)
def key(name: str) -> str:
    return slug(name).removeprefix("the-").replace("-", "")


def _table(text: str) -> dict[str, str]:
    """The name for each spelling, from rows such as "Name = other, other"."""
    rows = [[word.strip() for word in re.split("[=,]", row)] for row in text.split(";")]
    return {key(word): row[0] for row in rows for word in row}


def nearest(word: str, table: Mapping[str, str], likeness: int = 84) -> str | None:
    """What a word means, allowing for a slip of the keyboard."""
    if (plain := key(word)) in table or len(plain) < 5:
        return table.get(plain)
    from rapidfuzz import fuzz, process  # slow to import

    found = process.extractOne(plain, list(table), scorer=fuzz.ratio, score_cutoff=likeness)
    return table[found[0]] if found else None


ABILITIES = _table("""
    Additional limb; Alliance; Ambidextrous; Artefact = Artifact; Assassin; Assault fire = Assault shot; Authority;
    Bane; Being of Darkness; Being of Destiny; Being of Light; Blood brother = Blood sister; Born killer; Bravery;
    Brutal; Brutish charge = Bestial charge; Bull's-eye; Charging strength = Charging STR, STR in charge; Colossal;
    Concentration; Consciousness; Construct; Counter-attack; Cure = Healing; Cursed; Desperate; Devotion;
    Disengagement = Disengage; Dodge; Dreadful = Abominable; Enormous; Ephemeral; Ethereal; Exalted;
    Fanaticism = Fanatic; Feint; Fencer; Ferocious; Fierce; Fine blade; Flight = Fly; Focus; Gigantic; Harassment;
    Hard-boiled; Hardened; Hyperian; Iconoclast; Illuminated; Immortal; Immunity = Immune; Impact; Implacable;
    Inalterable; Infiltration; Insensitive; Instinctive firing = Instinctive shot, Instinctive fire; Irrepressible;
    Leadership; Leap; Living-dead = Undead; Loved by the gods; Loyal; Luck; Martyr; Master archer; Master crossbowman;
    Master strike; Mastery of the arcana; Mechanic; Mercenary; Minelayer; Mowing; Mutagenic; Negation; Parade; Pariah;
    Personal enemy; Piety; Possessed; Precision; Predictable; Rallying cry; Rampart; Rapid reloading = Rapid reload;
    Rapidity; Recovery; Reflexes; Regeneration = Regen; Reinforcement; Reorientation; Resolution = Resolute; Righteous;
    Rigour; Ruthless; Sapper; Scout; Selenite; Sequence; Sharp shooter; Spirit of; Stateless; Steadfast; Strategist;
    Summoner; Survival instinct; Target; Thaumaturgist; Toxic; Transport; Vivacity; Vulnerable; War cry; War fury;
    War-horse = War steed, Destrier; Warrior-mage = War-mage; Warrior-monk = War-monk; Wild""")
ELEMENTS = _table("""
    air = aria; water = acqua; fire = fuoco; earth = terra; light = luce; darkness = tenebra, tenebre""")
PATHS = _table("""
    biopsy = biopsia; black = black magic, nera; cabala; cartomancy = cartomanzia; chronomancy = cronomanzia;
    chthonian = ctonia, chtoninan; circaeus; corruption = corruzione; curses = maledizioni; druidism = druidismo;
    enchantment; exorcism = esorcismo; fayery = fayry, faery, fatata; forge = forgia; hermetism = ermetism, ermetismo;
    howls = ululati; instinctive = istintiva; lamentations; lithomancy = litomanzia; mutations = mutazioni;
    necromancy = necromanzia; redemption = redenzione; selenism; shamanism = sciamanesimo, shamanesim; solaris;
    sorcery = stregoneria; symbiosis = simbiosi; technomancy = technomanzia, tecnomanzia; telluric = tellurica;
    theurgy = teurgia; torments = tormenti; typhonism = tifonismo; whispers = mormorii""")
# In the order that they are looked for: the dwarves of Mid-Nor are not those of Tir-Nâ-Bor.
_PEOPLES = _table("""
    mid-nor; devourers = devourer, divoratori, vile-tis; drune = druni; sessairs = sessair; daikinee; cynwall;
    akkyshan; acheron; alahan = lion, leoni; akkylannie = griffin, grifoni, griffon; dirz = scorpion, alchemist;
    tir-na-bor = dwarves; no-dan-kar = goblin; bran-o-kor = orcs; wolfen; ophidian = ofidi; sphinx""")
WAYS = {
    "light": ("alahan", "akkylannie", "sessairs", "cynwall", "sphinx"),
    "darkness": ("acheron", "dirz", "drune", "mid-nor", "akkyshan", "ophidian"),
    "destiny": ("tir-na-bor", "no-dan-kar", "bran-o-kor", "wolfen", "devourers", "daikinee"),
}
# The book's spells, miracles and virtues.
ITALIAN = _table("""
    Arrow of Mana = Freccia di mana; Aura of Authority = Aura d'autorità; Forced March = Marcia forzata;
    Minor Cure = Guarigione minore; Minor Teleportation = Teletrasporto minore; Demonic Will = Volontà demoniaca;
    Vow of Torment = Promessa dei tormenti; Devotion of the Dead = Devozione dei morti;
    Clutch of the Necromant = Stretta del necromante; Respite of the Dead = Respiro dei morti;
    Diversion of the Shadows = Diversione delle ombre; Defiance of Death = Sfida della morte;
    Force from the Beyond = Forza dell'aldilà; Embrace of the Tarantula = Stretta della tarantola;
    Miraculous Reprieve = Proroga miracolosa; Blood of the Abyss = Sangue degli abissi;
    Force of Darkness = Forza delle tenebre; Eye of Darkness = Occhio delle tenebre;
    Elusive Shadow = Ombra inafferrabile; Meditation = Raccoglimento; Veneration = Venerazione; Will = Volontà;
    Devotion = Dedizione; Perseverance = Perseveranza; Inspiration = Ispirazione; Divine Favour = Favore divino""")
# The fields of a profile, by the names of its characteristics.
FIELDS = _table("""
    mov = mou, move, movement; ini; att = atk; strength = str, for; defence = def, dif; res; aim = tir;
    cou = cor, courage; fear = fea, peu, peur, pau; dis; pow = pou, pot; abilities = competences, abilita, skills;
    aspects = fervour, fervor, fervore, aspetti, faith; equipment = equipement; rank = rang; size = taille""")


def people_in(name: str) -> str | None:
    letters = key(name)
    return next((people for word, people in _PEOPLES.items() if word in letters), None) or french.people_named(name)


def untagged(name: str) -> str:
    """A catalogue's name without its edition, or an entry's without its army: "Lions [C5]" is "Lions"."""
    return re.sub(r"^\[[^]]*\]|\[[^]]*\]$", "", name).strip() or name


def is_bookkeeping(name: str) -> bool:
    """Whether an entry is there only to steer BattleScribe's own checks."""
    return bool(re.match(r"(?i)[_\[]|rule: total|unaffiliated$|\w+ per card", name))


def holder_of(name: str) -> str:
    """The fighter of "[Army] Name Spells", of "[Army] Name Miracles (1 0 1)" and of the marker "[Army] Name"."""
    return re.sub(r"(?i)^\[[^]]*\]|\b(spells|miracles)\b.*", "", name).strip() or name
