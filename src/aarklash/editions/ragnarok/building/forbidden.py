"""The cards of Confrontation that cannot be used in Rag'Narok (10-3.2.6)."""

from aarklash.editions.common.names import key_of

_SPELLS = """
    Angel of Fire; Blazing Rage; Chthonian Wave; The Cunning of the Jackal; For the Glory of the Bold;
    The Hands of Oxyde; Hateful Rambling; Illusion of the God Rat; Immobilization; The Lunar Gift; Martyr of Yllia;
    Mask of the Condemned; Merin's Justice; Murmur of Pain; Premonitory Vision; Psalm of the Doleful;
    Psalms of Insanity; Rift; Spark of Life; Strident Whistle; Tenebrous Swelling; Virtue of Sacrifice;
    Wave of Fervour; Word of Pain
"""
_MIRACLES = """
    Army of Destiny; Claws of Arh-Tolth; Convocation; The Demon's Sympathy; Divine Clemency; Divine Engagement;
    Extenuating Touch; Incarnation of Justice; Justice of Balance; Sacred Design
"""
_OBJECTS = """
    The Banner of the Pacifier; The Excoriator; The Obsidian Skull; Staff of the Puppeteer
"""
_EXPERIENCE = """
    Alone Against All Others; Bad Omen; Blade of Pain; Dance of the Dervish; Deafening Clamour; A Great Strategist;
    Incarnation of Pain; The Mark of the Predator; Merin's Gaze; Sailor's Foot; The Screams of Darkness;
    Unreal Presence
"""
FORBIDDEN = tuple(name.strip() for names in (_SPELLS, _MIRACLES, _OBJECTS, _EXPERIENCE) for name in names.split(";"))
_KEYS = frozenset(map(key_of, (*FORBIDDEN, "Immobilisation", "Great Strategist")))


def is_forbidden(name: str) -> bool:
    """The article may come last, as in "Excoriator, The"."""
    return key_of(name) in _KEYS or key_of(name.rpartition(",")[0]) in _KEYS
