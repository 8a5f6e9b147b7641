"""War machines (chapter 9, appendix 6), and steam and naphtha equipment."""
