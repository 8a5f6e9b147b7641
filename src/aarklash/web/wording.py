"""The page's own texts. The rules' messages are the edition's."""

import tomllib
from functools import cache
from pathlib import Path


@cache
def page_words() -> dict[str, str]:
    """The English templates of every file in `words/`, by `section.key`."""
    files = sorted((Path(__file__).parent / "words").glob("*.toml"))
    sections = [section for path in files for section in tomllib.loads(path.read_text(encoding="utf-8")).items()]
    return {f"{name}.{key}": text for name, texts in sections for key, text in texts.items()}
