"""The army themes: houses, baronies and packs. Every module here joins the edition."""
