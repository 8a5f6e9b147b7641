"""Rule packs in the browser."""

from playwright.sync_api import expect

ODD = "<b>{name}</b>"
PACK = f'name = "{ODD} pack"\n[rules.keen]\nname = "{ODD}"\ntext = "All hit {{0}} better."\neffects = ["ATT +1"]\n'


def upload(page, text):
    page.locator("input[type=file]").set_input_files(
        {"name": "my.toml", "mimeType": "text/plain", "buffer": text.encode()}
    )


def test_a_pack_is_installed_switched_on_and_played_with(server, new_page):
    page = new_page(expected=["400"])
    page.goto(server.host_url)
    page.get_by_role("link", name="Packs").click()
    expect(page.get_by_role("heading", name="Mists of the Fen")).to_be_visible()
    upload(page, PACK.replace("ATT +1", "ATK +1"))
    expect(page.get_by_role("alert")).to_contain_text('line 5, at rules.keen.effects[1]: "ATK +1" is not one of')
    upload(page, PACK)
    expect(page.get_by_role("heading", name=f"{ODD} pack")).to_be_visible()
    page.goto(f"{server.url}#/new/hot-seat")
    page.get_by_role("button", name="Packs: none").click()
    page.get_by_label(f"{ODD} pack").click()
    expect(page.get_by_role("button", name=f"Packs: {ODD} pack")).to_be_visible()
    page.locator("form button.primary").click()
    expect(page.locator("#status")).to_contain_text(f"{ODD} pack")
