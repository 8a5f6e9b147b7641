import httpx
import pytest
from playwright.sync_api import expect
from starlette.datastructures import Headers

from aarklash.cards import shelves
from aarklash.cards.profiles import Profile
from aarklash.web.shared.languages import language_of
from tests.web.player import Player


@pytest.mark.parametrize(
    ("headers", "code"),
    [
        ({}, "en"),
        ({"accept-language": "de, fr-CH;q=0.8, en;q=0.5"}, "fr"),
        ({"accept-language": "fr;q=0.2, en-GB"}, "en"),
        ({"accept-language": "fr;q=0, ;q=x, *"}, "en"),
        ({"accept-language": "fr", "cookie": "other=1; aarklash-language=en"}, "en"),
        ({"accept-language": "fr", "cookie": "aarklash-language=tlh"}, "fr"),
    ],
)
def test_the_switch_comes_before_the_browser(headers, code):
    assert language_of(Headers(headers)) == code


def test_two_players_each_read_their_own_language(server, new_page):
    host, guest = Player(new_page(locale="fr-FR")), Player(new_page())
    host.page.goto(server.host_url)
    host.page.get_by_role("button", name="Jouer en ligne").click()
    guest.page.goto(host.page.get_by_label("Envoyez cette invitation").input_value())
    for player, ready in ((guest, "I am ready"), (host, "Je suis prêt")):
        player.page.select_option("[name=army]", "alahan-150")
        player.button(ready)
    expect(host.panel).to_contain_text("Ordonnez vos cartes")
    expect(host.panel).to_contain_text("Lancier du gué")
    expect(guest.panel).to_contain_text("Order your cards")
    expect(guest.panel).to_contain_text("Ford spearman")
    expect(host.page.locator("html")).to_have_attribute("lang", "fr")

    ((game, token),) = host.page.evaluate("JSON.parse(localStorage['aarklash.1.games'])").items()
    for code, refusal in (("fr", "déjà reçu une réponse"), ("en", "already been answered")):
        reply = httpx.post(
            f"{server.url}api/games/{game}/answers",
            json={"decision": 98, "answer": {"verb": "pass"}},
            headers={"Accept-Language": code, "Authorization": f"Bearer {token}"},
            trust_env=False,
            timeout=30,
        )
        assert refusal in reply.json()["detail"] and "Accept-Language" in reply.headers["Vary"]

    guest.button("FR (Français)")
    expect(guest.panel).to_contain_text("Ordonnez vos cartes")
    host.button("EN (English)")
    expect(host.panel).to_contain_text("Order your cards")
    host.page.reload()
    expect(host.page.locator("html")).to_have_attribute("lang", "en")
    host.page.goto(f"{server.url}#/rules")
    host.page.locator("main input[type=search]").fill("dur a cuire")
    expect(host.page.locator("main .rule-head h3:visible").first).to_have_text("Hard-boiled")


def test_the_editors_show_french_and_a_card_keeps_english(server, new_page):
    abilities = ("Brutal", "Leadership/12.5", "Spirit of Light", "Concentration/1 (STR, AIM)")
    dwarf = Profile(name="Nain", people="alahan", cost=9, mov=7.5, abilities=abilities)
    shelves.put_away(shelves.Shelf(source="own", fighters={"own/nain": dwarf}))
    page = new_page(locale="fr-FR")
    player = Player(page, server.host_url)
    page.get_by_role("link", name="Éditeur").click()
    page.get_by_label("Ouvrir une table").first.select_option(label="Le marais noir")
    page.get_by_role("button", name="Ouvrir", exact=True).first.click()
    expect(page.get_by_label("Sélection")).to_contain_text("Mare profonde")

    page.goto(f"{server.url}#/cards/browse")
    page.get_by_role("searchbox").fill("nain brute epaisse commandement")
    shown = "Commandement/12,5, Esprit de Lumière, Concentration/1 (FOR, TIR)"
    page.locator(".library-row", has_text=shown).get_by_role("button", name="Modifier").click()
    expect(page.get_by_label("MOU", exact=True)).to_have_value("7,5")
    lines = page.locator("[data-field=abilities] input")
    expect(lines.first).to_have_value("Brute épaisse")
    lines.last.press_sequentially("Brutal\ndur a cuire")
    player.button("Enregistrer la carte")
    expect(page.locator(".library-actions [role=status]")).to_contain_text("Nain")
    assert shelves.shelf("own").fighters["own/nain"].abilities == (*abilities, "Ruthless", "Hard-boiled")

    page.goto(f"{server.url}#/odds/matchup/v=1&a=alahan-150&b=acheron-150&plain=1")
    expect(page.locator(".odds-matchup")).to_contain_text("Lancier du gué")
