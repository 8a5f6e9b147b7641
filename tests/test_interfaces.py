from tests.interfaces import offered, promised


def test_all_that_was_released_is_still_there_and_all_that_is_there_is_listed():
    now, before = offered(), promised()
    assert sorted(before - now) == [], "programs rely on these"
    assert sorted(now - before) == [], "run `python -m tests.interfaces`"


def test_the_first_manuals_example_of_printing_still_runs():
    from aarklash.cards.library import load_army
    from aarklash.editions.lookup import edition_of, ruleset_for
    from aarklash.printing import army_pdf, print_army

    army = load_army("wolfen-150")
    edition = edition_of(ruleset_for(army.edition))
    assert army_pdf(edition, army, what="cards", paper="a4").startswith(b"%PDF")
    printout = print_army(edition, army, what="cards", paper="a4")
    assert printout.pdf and printout.pages and printout.cards and not printout.warnings
