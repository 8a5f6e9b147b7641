"""The special cards of each people, as the appendices revise them. Every module here joins the edition."""
