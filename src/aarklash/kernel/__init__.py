"""Running rules, and what every layer needs: files, languages and errors. Knows no edition and no fighter."""
