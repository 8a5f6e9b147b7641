"""An army as a PDF: its list, its cards, or both."""

from aarklash.printing.booklet import Printout, army_pdf, print_army

__all__ = ["Printout", "army_pdf", "print_army"]
